//! Reading and writing bytes: the standard streams, buffers and memory.

mod entry;
mod error;
mod read;
mod standard;
mod write;

pub use self::entry::{load_audio, load_bytes, load_image, load_value};
pub use self::error::{Error, ErrorKind};
pub use self::read::{BufRead, BufReader, Bytes, Cursor, Lines, Read, Split, read_to_string};
pub use self::standard::{Stderr, StderrLock, Stdin, StdinLock, Stdout, StdoutLock};
pub use self::standard::{stderr, stdin, stdout};
pub use self::write::{BufWriter, Sink, Write, sink};

pub type Result<T> = crate::result::Result<T, Error>;

pub mod prelude {
    pub use super::{BufRead, Read, Write};
}

/// The size of a buffer, unless one is asked for.
const BUFFER_SIZE: usize = 8192;

pub fn copy<R: Read + ?Sized, W: Write + ?Sized>(from: &mut R, to: &mut W) -> Result<u64> {
    let mut bytes: Vec<u8> = Vec::new();
    R::read_to_end(from, &mut bytes)?;
    W::write_all(to, &bytes)?;
    Ok(bytes.len() as u64)
}
