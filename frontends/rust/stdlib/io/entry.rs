//! Files, for directives and the REPL, and what the compiler calls on behalf of their entries.
//! A path is relative to the document.

use crate::fmt::{self, Debug, Write};
use crate::intrinsics::{file_audio, file_bytes, file_image, file_value};

/// More bytes than a session ever shows of a value.
const MOST_SHOWN: usize = 10_000;

#[lang = "load_bytes"]
pub fn load_bytes(path: &str) -> Vec<u8> {
    file_bytes(path)
}

/// Rows of ARGB.
#[lang = "load_image"]
pub fn load_image(path: &str) -> Vec<Vec<u32>> {
    file_image(path)
}

/// A row for each channel.
#[lang = "load_audio"]
pub fn load_audio(path: &str) -> Vec<Vec<f64>> {
    file_audio(path)
}

#[lang = "load_value"]
pub fn load_value<T>(path: &str) -> T {
    file_value(path)
}

/// Refuses to be written to once it is long enough, which ends the printing of a cyclic value.
struct Start(String);

impl Write for Start {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() > MOST_SHOWN { Err(fmt::Error) } else { Ok(()) }
    }
}

#[lang = "entry_text"]
fn text<T: Debug + ?Sized>(value: &T) -> &'static str {
    let mut start = Start(String::new());
    let _ = write!(start, "{:?}", value);
    start.0.leak()
}

#[lang = "entry_str"]
fn as_str(text: &String) -> &str {
    text.as_str()
}

#[lang = "entry_string"]
fn to_string(text: &str) -> String {
    String::from(text)
}

#[lang = "entry_slice"]
fn as_slice<T>(items: &Vec<T>) -> &[T] {
    items.as_slice()
}

#[lang = "entry_vec"]
fn tabulate<T>(count: usize, item: fn(usize) -> T) -> Vec<T> {
    let mut items = Vec::with_capacity(count);
    while items.len() < count {
        items.push(item(items.len()));
    }
    items
}
