//! Turning values into text.

mod arguments;
mod builders;
mod float;
mod formatter;
mod integer;
mod text;

pub use self::arguments::{Arguments, Piece, format, write};
pub use self::builders::{DebugList, DebugMap, DebugSet, DebugStruct, DebugTuple};
pub use self::formatter::{Alignment, Formatter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Error;

pub type Result = crate::result::Result<(), Error>;

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;

    fn write_char(&mut self, c: char) -> Result {
        let mut bytes: [u8; 4] = [0; 4];
        self.write_str(c.encode_utf8(&mut bytes))
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        write(&mut Forward(self), arguments)
    }
}

/// A sized writer for one that may not be.
struct Forward<'a, W: ?Sized>(&'a mut W);

impl<W: Write + ?Sized> Write for Forward<'_, W> {
    fn write_str(&mut self, text: &str) -> Result {
        W::write_str(self.0, text)
    }

    // The default would wrap this in another `Forward`, without end.
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        write(self, arguments)
    }
}

impl<W: Write + ?Sized> Write for &mut W {
    fn write_str(&mut self, text: &str) -> Result {
        W::write_str(&mut **self, text)
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        W::write_fmt(&mut **self, arguments)
    }
}

macro_rules! formats {
    ($($Trait:ident)*) => {$(
        pub trait $Trait {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result;
        }

        impl<T: $Trait + ?Sized> $Trait for &T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                <T as $Trait>::fmt(&**self, f)
            }
        }

        impl<T: $Trait + ?Sized> $Trait for &mut T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                <T as $Trait>::fmt(&**self, f)
            }
        }
    )*};
}

formats!(Display Debug Binary Octal LowerHex UpperHex LowerExp UpperExp);

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad("an error occurred when formatting an argument")
    }
}
