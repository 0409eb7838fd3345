//! Destinations for bytes.

use super::{BUFFER_SIZE, Cursor, Error, ErrorKind, Result};
use crate::fmt::{self, Arguments};
use crate::intrinsics::slice_move;

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;
    fn flush(&mut self) -> Result<()>;

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let count = Self::write(self, rest)?;
            if count == 0 {
                let message = "failed to write whole buffer";
                return Err(Error::with_message(ErrorKind::WriteZero, message));
            }
            rest = &rest[count..];
        }
        Ok(())
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result<()> {
        let mut text = Text { out: self, result: Ok(()) };
        let _ = fmt::write(&mut text, arguments);
        text.result
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }
}

/// Passes formatted text on as bytes, and keeps the error that `fmt` has no room for.
struct Text<'a, W: ?Sized> {
    out: &'a mut W,
    result: Result<()>,
}

impl<W: Write + ?Sized> fmt::Write for Text<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.result = W::write_all(self.out, text.as_bytes());
        if self.result.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

macro_rules! through_pointer {
    ($($pointer:ty),*) => {$(
        impl<W: Write + ?Sized> Write for $pointer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                W::write(&mut **self, bytes)
            }

            fn flush(&mut self) -> Result<()> {
                W::flush(&mut **self)
            }
        }
    )*};
}

through_pointer!(&mut W, Box<W>);

impl Write for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.push_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Write for &mut [u8] {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let count = bytes.len().min(self.len());
        let (written, rest) = crate::mem::take(self).split_at_mut(count);
        written.copy_from_slice(&bytes[..count]);
        *self = rest;
        Ok(count)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Write for Cursor<Vec<u8>> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let start = self.position() as usize;
        let end = start + bytes.len();
        let stored = self.get_mut();
        stored.resize(end.max(stored.len()), 0);
        slice_move(bytes, &mut stored[start..]);
        self.set_position(end as u64);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

pub struct Sink(());

pub fn sink() -> Sink {
    Sink(())
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

pub struct BufWriter<W: Write> {
    bytes: Vec<u8>,
    /// Absent only once `into_inner` has taken it.
    out: Option<W>,
}

impl<W: Write> BufWriter<W> {
    pub fn new(out: W) -> BufWriter<W> {
        BufWriter::with_capacity(BUFFER_SIZE, out)
    }

    pub fn with_capacity(capacity: usize, out: W) -> BufWriter<W> {
        BufWriter { bytes: Vec::with_capacity(capacity), out: Some(out) }
    }

    pub fn buffer(&self) -> &[u8] {
        self.bytes.as_slice()
    }

    pub fn get_ref(&self) -> &W {
        self.out.as_ref().unwrap()
    }

    pub fn get_mut(&mut self) -> &mut W {
        self.out.as_mut().unwrap()
    }

    pub fn into_inner(mut self) -> Result<W> {
        self.empty()?;
        Ok(self.out.take().unwrap())
    }

    fn empty(&mut self) -> Result<()> {
        if let Some(out) = &mut self.out {
            W::write_all(out, self.bytes.as_slice())?;
        }
        self.bytes.clear();
        Ok(())
    }
}

impl<W: Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.bytes.len() + bytes.len() > self.bytes.capacity() {
            self.empty()?;
        }
        if bytes.len() >= self.bytes.capacity() {
            return W::write(self.get_mut(), bytes);
        }
        self.bytes.push_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.empty()?;
        W::flush(self.get_mut())
    }
}

impl<W: Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        let _ = self.empty();
    }
}
