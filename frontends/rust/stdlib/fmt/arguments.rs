//! What `format_args!` expands to: a row of pieces, each text or a value with its style.

use super::formatter::Style;
use super::{Binary, Debug, Display, LowerExp, LowerHex, Octal, UpperExp, UpperHex};
use super::{Formatter, Result, Write};
use crate::intrinsics::{pointer_get, pointer_new, slice_get, slice_len};

#[derive(Clone, Copy)]
pub struct Arguments<'a>(Template<'a>);

#[derive(Clone, Copy)]
enum Template<'a> {
    Text(&'static str),
    Pieces(&'a [Piece<'a>]),
}

impl<'a> Arguments<'a> {
    pub fn text(text: &'static str) -> Arguments<'a> {
        Arguments(Template::Text(text))
    }

    #[lang = "format_arguments"]
    pub fn new(pieces: &'a [Piece<'a>]) -> Arguments<'a> {
        Arguments(Template::Pieces(pieces))
    }

    pub fn as_str(&self) -> Option<&'static str> {
        match self.0 {
            Template::Text(text) => Some(text),
            Template::Pieces(_) => None,
        }
    }
}

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

impl Debug for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_fmt(*self)
    }
}

#[derive(Clone, Copy)]
pub struct Piece<'a>(Content<'a>);

#[derive(Clone, Copy)]
enum Content<'a> {
    Text(&'static str),
    Plain(&'a dyn Show),
    Styled(&'a dyn Show, Style),
}

/// A value together with the choice of one formatting trait.
trait Show {
    fn show(&self, f: &mut Formatter<'_>) -> Result;
}

macro_rules! choices {
    ($($constructor:ident $Choice:ident $Trait:ident;)*) => {$(
        struct $Choice<'a, T: ?Sized>(&'a T);

        impl<T: $Trait + ?Sized> Show for $Choice<'_, T> {
            fn show(&self, f: &mut Formatter<'_>) -> Result {
                <T as $Trait>::fmt(self.0, f)
            }
        }

        impl<'a> Piece<'a> {
            pub fn $constructor<T: $Trait + ?Sized>(value: &'a T) -> Piece<'a> {
                let choice: &'a $Choice<'a, T> = pointer_get(pointer_new($Choice(value)));
                Piece(Content::Plain(choice))
            }
        }
    )*};
}

choices! {
    display AsDisplay Display;
    debug AsDebug Debug;
    binary AsBinary Binary;
    octal AsOctal Octal;
    lower_hex AsLowerHex LowerHex;
    upper_hex AsUpperHex UpperHex;
    lower_exp AsLowerExp LowerExp;
    upper_exp AsUpperExp UpperExp;
}

impl<'a> Piece<'a> {
    pub fn text(text: &'static str) -> Piece<'a> {
        Piece(Content::Text(text))
    }

    pub fn style(self, fill: char, align: u8, flags: u8) -> Piece<'a> {
        self.restyled(|style| Style { fill, align, flags, ..style })
    }

    pub fn width(self, width: usize) -> Piece<'a> {
        self.restyled(|style| Style { width: Some(width), ..style })
    }

    pub fn precision(self, precision: usize) -> Piece<'a> {
        self.restyled(|style| Style { precision: Some(precision), ..style })
    }

    fn restyled<F: FnOnce(Style) -> Style>(self, change: F) -> Piece<'a> {
        match self.0 {
            Content::Text(_) => self,
            Content::Plain(value) => Piece(Content::Styled(value, change(Style::plain()))),
            Content::Styled(value, style) => Piece(Content::Styled(value, change(style))),
        }
    }
}

pub fn write(out: &mut dyn Write, arguments: Arguments<'_>) -> Result {
    let pieces = match arguments.0 {
        Template::Text(text) => return out.write_str(text),
        Template::Pieces(pieces) => pieces,
    };
    let mut index: usize = 0;
    while index < slice_len(pieces) {
        let written = match slice_get(pieces, index).0 {
            Content::Text(text) => out.write_str(text),
            Content::Plain(value) => value.show(&mut Formatter::new(out, Style::plain())),
            Content::Styled(value, style) => value.show(&mut Formatter::new(out, style)),
        };
        if let Err(_) = written {
            return written;
        }
        index += 1;
    }
    Ok(())
}

pub fn format(arguments: Arguments<'_>) -> String {
    let mut text = String::new();
    if write(&mut text, arguments).is_err() {
        crate::intrinsics::panic("a formatting trait implementation returned an error");
    }
    text
}
