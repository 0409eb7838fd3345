use self::Turn::*;
use geometry::{self as geo, lengths::*};
use std::fmt::Write as _;
use std::{i32, u8};

#[derive(Debug)]
enum Turn {
    Left,
    Right(u8),
}

mod geometry {
    pub use self::lengths::METRE as UNIT;

    pub mod lengths {
        pub use super::*;
        pub const METRE: u32 = 100;
        pub fn shadowed() -> &'static str { "glob" }
        pub(in crate::geometry) fn secret() -> u32 { super::super::root() }
    }

    pub fn open() -> u32 { lengths::secret() }
}

fn root() -> u32 { 1 }
fn shadowed() -> &'static str { "own" }

fn main() {
    println!("{} {} {} {}", geo::UNIT, METRE, open(), shadowed());
    println!("{} {} {}", u8::MAX, i32::pow(2, 3), u8::from(true));

    let root = 5;
    {
        println!("{}", root());
        fn root() -> u32 { helper() + 1 }
        fn helper() -> u32 { crate::root() }
    }
    const FIVE: i32 = 5;
    let mut text = String::new();
    for turn in [Left, Right(2)] {
        match (turn, root) {
            (Left, FIVE) => write!(text, "left ").unwrap(),
            (other, five) => write!(text, "{other:?} {five}").unwrap(),
        }
    }
    println!("{text}");
}
