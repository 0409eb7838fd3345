//! Standard input, output and error. With one thread, locking them does nothing.

use super::read::read_buffered;
use super::{BufRead, BufReader, Lines, Read, Result, Write};
use crate::interior::UnsafeCell;
use crate::intrinsics;
use crate::marker::PhantomData;

struct Unbuffered;

impl Read for Unbuffered {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        Ok(intrinsics::read(into))
    }
}

static INPUT: UnsafeCell<BufReader<Unbuffered>> = UnsafeCell::new(BufReader::new(Unbuffered));

pub struct Stdin(());

pub struct StdinLock<'a>(PhantomData<&'a ()>);

pub fn stdin() -> Stdin {
    Stdin(())
}

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(PhantomData)
    }

    pub fn read_line(&self, text: &mut String) -> Result<usize> {
        self.lock().read_line(text)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        self.lock().read(into)
    }
}

impl Read for StdinLock<'_> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize> {
        read_buffered(self, into)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        BufReader::fill_buf(INPUT.get())
    }

    fn consume(&mut self, count: usize) {
        BufReader::consume(INPUT.get(), count)
    }
}

macro_rules! output {
    ($stream:tt $open:ident $Handle:ident $Lock:ident) => {
        pub struct $Handle(());

        pub struct $Lock<'a>(PhantomData<&'a ()>);

        pub fn $open() -> $Handle {
            $Handle(())
        }

        impl $Handle {
            pub fn lock(&self) -> $Lock<'static> {
                $Lock(PhantomData)
            }
        }

        writes_to!($stream: $Handle, &$Handle, $Lock<'_>);
    };
}

macro_rules! writes_to {
    ($stream:tt: $($type:ty),*) => {$(
        impl Write for $type {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                intrinsics::write($stream, bytes);
                Ok(bytes.len())
            }

            fn flush(&mut self) -> Result<()> {
                intrinsics::flush();
                Ok(())
            }
        }
    )*};
}

output!(1 stdout Stdout StdoutLock);
output!(2 stderr Stderr StderrLock);
