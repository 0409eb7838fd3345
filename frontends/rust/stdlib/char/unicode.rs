//! Looking characters up in `tables`.
//!
//! A table is a string of rows, sorted by their first cell. A cell is six hexadecimal digits and a
//! space. Strings cost the compiler and the program far less than arrays of this size would.

use super::Spelling;
use crate::intrinsics::char_from_code;

const CELL: usize = 7;

fn cell(table: &str, index: usize) -> u32 {
    let bytes = table.as_bytes();
    let mut value: u32 = 0;
    for at in index * CELL..index * CELL + CELL - 1 {
        let digit = if bytes[at] <= b'9' { bytes[at] - b'0' } else { bytes[at] - b'a' + 10 };
        value = value << 4 | digit as u32;
    }
    value
}

/// The number of rows of `width` cells that start with at most `code`.
fn rows_up_to(table: &str, width: usize, code: u32) -> usize {
    let mut low: usize = 0;
    let mut high = table.len() / (width * CELL);
    while low < high {
        let middle = (low + high) / 2;
        if cell(table, middle * width) <= code {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// Whether a character is in a set, given as the codes at which membership changes.
pub(super) fn has(set: &str, c: char) -> bool {
    rows_up_to(set, 1, c as u32) % 2 == 1
}

/// A character in another case. A row of `runs` is a first code, a last, a stride and the image of
/// the first. A row of `long` is a code and its two or three images, padded with zero.
pub(super) fn map(runs: &str, long: &str, c: char) -> Spelling {
    let code = c as u32;
    let end = rows_up_to(long, 4, code) * 4;
    if end > 0 && cell(long, end - 4) == code {
        let images = (end - 3..end).map(|index| char_from_code(cell(long, index)));
        return images.filter(|image| *image != '\0').collect();
    }
    let end = rows_up_to(runs, 4, code) * 4;
    if end > 0 && code <= cell(runs, end - 3) {
        let offset = code - cell(runs, end - 4);
        if offset % cell(runs, end - 2) == 0 {
            return Spelling::of(char_from_code(cell(runs, end - 1) + offset));
        }
    }
    Spelling::of(c)
}
