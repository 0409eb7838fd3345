// Checked and wrapping widths, structs, a loop, captured data, and panics that can be caught.
use std::panic::catch_unwind;
use std::par::Par;

#[derive(Clone, Copy, Debug)]
struct Stats {
    count: u16,
    best: i64,
}

fn merge(mut a: Stats, b: Stats) -> Stats {
    a.count += b.count;
    a.best = a.best.max(b.best);
    a
}

fn escape(cx: f64, cy: f64) -> u32 {
    let (mut x, mut y) = (0.0, 0.0);
    for n in 0..50 {
        if x * x + y * y > 4.0 {
            return n;
        }
        (x, y) = (x * x - y * y + cx, 2.0 * x * y + cy);
    }
    50
}

fn bins(weight: u16) -> Vec<Stats> {
    let stats = Par::init(3000, |i| Stats { count: weight, best: (i * i % 97) as i64 });
    stats.hist(&Par::init(3000, |i| i % 3), 2, Stats { count: 0, best: 0 }, merge).to_vec()
}

fn main() {
    let depths =
        Par::init(4096, |i| escape((i % 64) as f64 / 32.0 - 1.5, (i / 64) as f64 / 32.0 - 1.0));
    println!("{}", depths.reduce(0, |a, b| a + b));
    println!("{}", depths.map(|n| n as u8).scan(0, |a, b| a.wrapping_add(b)).get(4095));
    for weight in [100, 1] {
        println!("{:?}", catch_unwind(move || bins(weight)).ok());
    }
    let table = vec![1, -2, i32::MAX];
    println!("{}", Par::init(3000, |i| table[i / 900] + 1).len());
}
