//! What the macros and the compiler's own code call.

use crate::fmt::{self, Arguments, Debug};
use crate::intrinsics::{self, digits, panic};
use crate::process::Termination;

/// Standard output or standard error, by its number.
struct Stream(u32);

impl fmt::Write for Stream {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        intrinsics::write(self.0, intrinsics::str_as_bytes(text));
        Ok(())
    }
}

fn print_to(stream: u32, arguments: Arguments<'_>) {
    if let Err(_) = fmt::write(&mut Stream(stream), arguments) {
        panic("a formatting trait implementation returned an error");
    }
}

pub fn print(arguments: Arguments<'_>) {
    print_to(1, arguments);
}

pub fn print_line(arguments: Arguments<'_>) {
    print_to(1, arguments);
    intrinsics::write(1, intrinsics::str_as_bytes("\n"));
}

pub fn print_error(arguments: Arguments<'_>) {
    print_to(2, arguments);
}

pub fn print_error_line(arguments: Arguments<'_>) {
    print_to(2, arguments);
    intrinsics::write(2, intrinsics::str_as_bytes("\n"));
}

#[track_caller]
pub fn panic_with(message: Arguments<'_>) -> ! {
    panic(fmt::format(message).as_str())
}

#[track_caller]
pub fn panic_about(subject: &str, detail: Arguments<'_>) -> ! {
    panic!("{}: {}", subject, detail)
}

/// Panics with two numbers in the message, which most programs can then do without `fmt`.
#[track_caller]
pub(crate) fn panic_between(before: &str, a: usize, between: &str, b: usize, after: &str) -> ! {
    let mut message = String::new();
    message.push_str(before);
    message.push_str(digits(a as u64, 10));
    message.push_str(between);
    message.push_str(digits(b as u64, 10));
    message.push_str(after);
    panic(message.as_str())
}

#[lang = "panic_bounds_check"]
#[track_caller]
pub fn panic_bounds_check(index: usize, len: usize) -> ! {
    panic_between("index out of bounds: the len is ", len, " but the index is ", index, "")
}

#[track_caller]
pub fn comparison_failed(
    operator: &str,
    left: &dyn Debug,
    right: &dyn Debug,
    message: Arguments<'_>,
) -> ! {
    let message = fmt::format(message);
    let colon = if message.is_empty() { "" } else { ": " };
    panic!(
        "assertion `left {} right` failed{}{}\n  left: {:?}\n right: {:?}",
        operator, colon, message, left, right
    )
}

/// The exit status for what `main` returned.
#[lang = "report"]
pub fn report<T: Termination>(result: T) -> i32 {
    result.report().0 as i32
}
