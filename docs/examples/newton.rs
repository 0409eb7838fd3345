//! # Newton's method
//!
//! This page is a [Rust](../rust.md) program, [`newton.rs`](newton.rs), as
//! [`frontdoor literate`](../literate.md) writes it.
//!
//! To find a root of a polynomial, guess, and keep sliding down the tangent. It works for complex
//! numbers too.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, Debug)]
struct Complex(f64, f64);

impl Add for Complex {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Complex(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Complex {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Complex(self.0 - other.0, self.1 - other.1)
    }
}

impl Complex {
    fn size(self) -> f64 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    fn inverse(self) -> Self {
        let square = self.0 * self.0 + self.1 * self.1;
        Complex(self.0 / square, -self.1 / square)
    }
}

// We know the polynomial by its roots, which makes a step short to write.

fn guesses(roots: &[Complex], first: Complex) -> impl Iterator<Item = Complex> + '_ {
    std::iter::successors(Some(first), move |&z| {
        let slope = roots.iter().fold(Complex(0.0, 0.0), |sum, &root| sum + (z - root).inverse());
        Some(z - slope.inverse())
    })
}

const PLUS_OR_MINUS_ONE: [Complex; 2] = [Complex(1.0, 0.0), Complex(-1.0, 0.0)];

// Values print by their `Debug`.

// > guesses(&PLUS_OR_MINUS_ONE, Complex(2.0, 1.0)).nth(3)
// > :type guesses(&PLUS_OR_MINUS_ONE, Complex(2.0, 1.0)).map(Complex::size).collect::<Vec<_>>()

// Once a guess is close, each step doubles the number of correct digits.

fn digits(first: f64) -> Vec<f64> {
    let errors = guesses(&PLUS_OR_MINUS_ONE, Complex(first, 0.0)).map(|z| (z.0 - 1.0).abs());
    errors.take_while(|&error| error > 1e-15).map(|error| -error.log10()).collect()
}

// > :plot2d [2.0, 10.0, 100.0].map(|first| (format!("from {first}"), digits(first)))

// ## Basins
//
// Colour each first guess by the root that it leads to, and darken it by the number of steps. The
// roots come from a data file, [`roots.in`](roots.in), which only a directive can read.

const COLOURS: [u32; 5] = [0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7, 0xf0e442];

fn colour(roots: &[Complex], first: Complex) -> u32 {
    for (steps, z) in (0..24).zip(guesses(roots, first)) {
        if let Some(index) = roots.iter().position(|&root| (z - root).size() < 0.01) {
            let shade = |shift: u32| ((COLOURS[index] >> shift & 255) * (24 - steps) / 24) << shift;
            return 0xff000000 | shade(16) | shade(8) | shade(0);
        }
    }
    0xff000000
}

fn basins(size: u32, roots: Vec<Vec<f64>>) -> Vec<Vec<u32>> {
    let roots: Vec<_> = roots.iter().map(|root| Complex(root[0], root[1])).collect();
    let place = |index: u32| (f64::from(index) + 0.5) / f64::from(size) * 4.0 - 2.0;
    let row = |y| (0..size).map(|x| colour(&roots, Complex(place(x), place(y)))).collect();
    (0..size).map(row).collect()
}

// > :img basins(320, io::load_value("roots.in"))

fn main() {
    println!("{:?}", digits(2.0));
}
