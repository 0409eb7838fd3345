//! Sources of bytes and of lines.

use super::{BUFFER_SIZE, Error, ErrorKind, Result};
use crate::intrinsics::slice_move;

pub trait Read {
    fn read(&mut self, into: &mut [u8]) -> Result<usize>;

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        let mut chunk: Vec<u8> = vec![0; BUFFER_SIZE];
        loop {
            match Self::read(self, &mut chunk)? {
                0 => return Ok(bytes.len() - start),
                count => bytes.push_bytes(&chunk[..count]),
            }
        }
    }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes: Vec<u8> = Vec::new();
        Self::read_to_end(self, &mut bytes)?;
        append_text(text, &bytes)
    }

    fn read_exact(&mut self, into: &mut [u8]) -> Result<()> {
        let mut filled: usize = 0;
        while filled < into.len() {
            let count = Self::read(self, &mut into[filled..])?;
            if count == 0 {
                let message = "failed to fill whole buffer";
                return Err(Error::with_message(ErrorKind::UnexpectedEof, message));
            }
            filled += count;
        }
        Ok(())
    }

    fn by_ref(&mut self) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    fn bytes(self) -> Bytes<Self>
    where
        Self: Sized,
    {
        Bytes(self)
    }
}

pub trait BufRead: Read {
    fn fill_buf(&mut self) -> Result<&[u8]>;
    fn consume(&mut self, count: usize);

    fn read_until(&mut self, last: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let available = Self::fill_buf(self)?;
            let found = available.iter().position(|byte| *byte == last);
            let count = found.map_or(available.len(), |at| at + 1);
            bytes.push_bytes(&available[..count]);
            Self::consume(self, count);
            if found.is_some() || count == 0 {
                return Ok(bytes.len() - start);
            }
        }
    }

    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes: Vec<u8> = Vec::new();
        Self::read_until(self, b'\n', &mut bytes)?;
        append_text(text, &bytes)
    }

    fn lines(self) -> Lines<Self>
    where
        Self: Sized,
    {
        Lines(self)
    }

    fn split(self, separator: u8) -> Split<Self>
    where
        Self: Sized,
    {
        Split { source: self, separator }
    }
}

fn append_text(text: &mut String, bytes: &[u8]) -> Result<usize> {
    let Ok(more) = crate::str::from_utf8(bytes) else {
        let message = "stream did not contain valid UTF-8";
        return Err(Error::with_message(ErrorKind::InvalidData, message));
    };
    text.push_str(more);
    Ok(more.len())
}

pub fn read_to_string<R: Read>(mut reader: R) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}

/// What `read` is for a source that has a buffer.
pub(super) fn read_buffered<B: BufRead>(source: &mut B, into: &mut [u8]) -> Result<usize> {
    let available = B::fill_buf(source)?;
    let count = available.len().min(into.len());
    slice_move(&available[..count], into);
    B::consume(source, count);
    Ok(count)
}

macro_rules! through_pointer {
    ($($pointer:ty),*) => {$(
        impl<R: Read + ?Sized> Read for $pointer {
            fn read(&mut self, into: &mut [u8]) -> Result<usize> {
                R::read(&mut **self, into)
            }
        }

        impl<R: BufRead + ?Sized> BufRead for $pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> {
                R::fill_buf(&mut **self)
            }

            fn consume(&mut self, count: usize) {
                R::consume(&mut **self, count)
            }
        }
    )*};
}

through_pointer!(&mut R, Box<R>);

impl Read for &[u8] {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        read_buffered(self, into)
    }
}

impl BufRead for &[u8] {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        Ok(*self)
    }

    fn consume(&mut self, count: usize) {
        *self = &self[count..];
    }
}

pub struct Bytes<R>(R);

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte: [u8; 1] = [0];
        match self.0.read(&mut byte) {
            Ok(0) => None,
            Ok(_) => Some(Ok(byte[0])),
            Err(error) => Some(Err(error)),
        }
    }
}

pub struct Lines<B>(B);

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        if let Err(error) = self.0.read_line(&mut line) {
            return Some(Err(error));
        }
        let len = line.as_str().lines().next()?.len();
        line.truncate(len);
        Some(Ok(line))
    }
}

pub struct Split<B> {
    source: B,
    separator: u8,
}

impl<B: BufRead> Iterator for Split<B> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Result<Vec<u8>>> {
        let mut part: Vec<u8> = Vec::new();
        if let Err(error) = self.source.read_until(self.separator, &mut part) {
            return Some(Err(error));
        }
        if *part.last()? == self.separator {
            part.pop();
        }
        Some(Ok(part))
    }
}

pub struct BufReader<R> {
    source: R,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R: Read> BufReader<R> {
    pub fn new(source: R) -> BufReader<R> {
        BufReader::with_capacity(BUFFER_SIZE, source)
    }

    pub fn with_capacity(capacity: usize, source: R) -> BufReader<R> {
        BufReader { source, bytes: vec![0; capacity], start: 0, end: 0 }
    }

    pub fn get_ref(&self) -> &R {
        &self.source
    }

    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source
    }

    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<R: Read> Read for BufReader<R> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        read_buffered(self, into)
    }
}

impl<R: Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.end = self.source.read(&mut self.bytes)?;
            self.start = 0;
        }
        Ok(&self.bytes[self.start..self.end])
    }

    fn consume(&mut self, count: usize) {
        self.start = self.end.min(self.start + count);
    }
}

#[derive(Clone, Debug)]
pub struct Cursor<T> {
    inner: T,
    pos: u64,
}

impl<T> Cursor<T> {
    pub fn new(inner: T) -> Cursor<T> {
        Cursor { inner, pos: 0 }
    }

    pub fn position(&self) -> u64 {
        self.pos
    }

    pub fn set_position(&mut self, position: u64) {
        self.pos = position;
    }

    pub fn get_ref(&self) -> &T {
        &self.inner
    }

    pub fn get_mut(&mut self) -> &mut T {
        &mut self.inner
    }

    pub fn into_inner(self) -> T {
        self.inner
    }
}

impl<T: AsRef<[u8]>> Read for Cursor<T> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        read_buffered(self, into)
    }
}

impl<T: AsRef<[u8]>> BufRead for Cursor<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let bytes = T::as_ref(&self.inner);
        Ok(&bytes[bytes.len().min(self.pos as usize)..])
    }

    fn consume(&mut self, count: usize) {
        self.pos += count as u64;
    }
}
