//! Where a value's text goes, and the padding that its style asks for.

use super::{Arguments, Result, Write};

const LEFT: u8 = 1;
const CENTER: u8 = 2;
const RIGHT: u8 = 3;

const PLUS: u8 = 1;
const MINUS: u8 = 2;
const ALTERNATE: u8 = 4;
const ZERO: u8 = 8;
pub(super) const DEBUG_LOWER_HEX: u8 = 16;
pub(super) const DEBUG_UPPER_HEX: u8 = 32;

/// What follows the colon in a format string's hole.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(super) fill: char,
    pub(super) align: u8,
    pub(super) flags: u8,
    pub(super) width: Option<usize>,
    pub(super) precision: Option<usize>,
}

impl Style {
    pub(super) fn plain() -> Style {
        Style { fill: ' ', align: 0, flags: 0, width: None, precision: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

pub struct Formatter<'a> {
    pub(super) out: &'a mut (dyn Write + 'a),
    pub(super) style: Style,
}

impl<'a> Formatter<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + 'a), style: Style) -> Formatter<'a> {
        Formatter { out, style }
    }

    pub fn write_str(&mut self, text: &str) -> Result {
        self.out.write_str(text)
    }

    pub fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        super::write(self.out, arguments)
    }

    pub fn fill(&self) -> char {
        self.style.fill
    }

    pub fn align(&self) -> Option<Alignment> {
        match self.style.align {
            LEFT => Some(Alignment::Left),
            CENTER => Some(Alignment::Center),
            RIGHT => Some(Alignment::Right),
            _ => None,
        }
    }

    pub fn width(&self) -> Option<usize> {
        self.style.width
    }

    pub fn precision(&self) -> Option<usize> {
        self.style.precision
    }

    pub fn sign_plus(&self) -> bool {
        self.has_flag(PLUS)
    }

    pub fn sign_minus(&self) -> bool {
        self.has_flag(MINUS)
    }

    pub fn alternate(&self) -> bool {
        self.has_flag(ALTERNATE)
    }

    pub fn sign_aware_zero_pad(&self) -> bool {
        self.has_flag(ZERO)
    }

    pub(super) fn has_flag(&self, flag: u8) -> bool {
        self.style.flags & flag != 0
    }

    /// Writes text, cut to the precision and filled to the width.
    pub fn pad(&mut self, text: &str) -> Result {
        match self.style.precision {
            Some(precision) => self.pad_whole(text.first_chars(precision)),
            None => self.pad_whole(text),
        }
    }

    pub(crate) fn pad_whole(&mut self, text: &str) -> Result {
        let Some(width) = self.style.width else { return self.out.write_str(text) };
        let after = self.fill_before(width.saturating_sub(text.char_count()), LEFT)?;
        self.out.write_str(text)?;
        self.repeat(self.style.fill, after)
    }

    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        let prefix = if self.alternate() { prefix } else { "" };
        self.pad_number(self.sign(!is_nonnegative), prefix, digits)
    }

    pub(super) fn sign(&self, is_negative: bool) -> &'static str {
        if is_negative {
            "-"
        } else if self.sign_plus() {
            "+"
        } else {
            ""
        }
    }

    pub(super) fn pad_number(&mut self, sign: &str, prefix: &str, digits: &str) -> Result {
        let len = sign.len() + prefix.len() + digits.len();
        let missing = self.style.width.unwrap_or(0).saturating_sub(len);
        if missing == 0 && len == digits.len() {
            return self.out.write_str(digits);
        }
        let zeros = if self.sign_aware_zero_pad() { missing } else { 0 };
        let after = self.fill_before(missing - zeros, RIGHT)?;
        self.out.write_str(sign)?;
        self.out.write_str(prefix)?;
        self.repeat('0', zeros)?;
        self.out.write_str(digits)?;
        self.repeat(self.style.fill, after)
    }

    /// Writes the share of some filling that goes before a value, and gives the rest.
    fn fill_before(
        &mut self,
        count: usize,
        usual: u8,
    ) -> crate::result::Result<usize, super::Error> {
        let before = match if self.style.align == 0 { usual } else { self.style.align } {
            LEFT => 0,
            CENTER => count / 2,
            _ => count,
        };
        self.repeat(self.style.fill, before)?;
        Ok(count - before)
    }

    fn repeat(&mut self, c: char, count: usize) -> Result {
        for _ in 0..count {
            self.out.write_char(c)?;
        }
        Ok(())
    }
}

impl Write for Formatter<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        self.out.write_str(text)
    }

    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result {
        super::write(self.out, arguments)
    }
}
