//! The standard library that Rust programs see as `std`.
//!
//! It is safe Rust over the declarations in `intrinsics`. Its signatures are those that programs
//! are inferred and borrow-checked against, so they follow the documented ones.

#[macro_use]
mod macros;
#[macro_use]
mod delegation;

#[macro_use]
pub mod any;
pub mod array;
pub mod ascii;
pub mod borrow;
pub mod boxed;
pub mod cell;
pub mod char;
pub mod clone;
pub mod cmp;
pub mod collections;
pub mod convert;
pub mod default;
pub mod env;
pub mod error;
pub mod fmt;
pub mod hash;
pub mod hint;
pub mod intrinsics;
pub mod io;
pub mod iter;
pub mod marker;
pub mod mem;
pub mod num;
pub mod ops;
pub mod option;
pub mod panic;
pub mod par;
pub mod prelude;
pub mod process;
#[macro_use]
pub mod rc;
pub mod result;
pub mod rt;
pub mod slice;
pub mod str;
pub mod string;
pub mod sync;
pub mod thread;
pub mod time;
pub mod vec;

mod bool;
mod function_pointer;
mod interior;
mod tuple;

pub use crate::num::limits::{f32, f64, i8, i16, i32, i64, i128, isize};
pub use crate::num::limits::{u8, u16, u32, u64, u128, usize};
