//! From S-expressions to indented text.

use std::fmt;

use super::{Kind, Sexp, is_bare, number};
use crate::{Literal, Name};

const WIDTH: usize = 100;
/// Indentation stops here, so that the text of a deep tree is linear in its size.
const MAX_INDENT: usize = 60;

/// Appends `sexp` and a newline to `text`.
///
/// A list too long for its line keeps as many items on that line as `header` says, and gives each
/// of the others a line of its own.
pub fn write(text: &mut String, sexp: &Sexp, header: fn(&[Sexp]) -> usize) {
    let line_start = text.len();
    Writer { text, line_start, header }.sexp(sexp, false);
    text.push('\n');
}

/// Writes it on one line, however long.
impl fmt::Display for Sexp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        Writer { text: &mut text, line_start: 0, header: <[_]>::len }.sexp(self, true);
        formatter.write_str(&text)
    }
}

struct Writer<'a> {
    text: &'a mut String,
    line_start: usize,
    header: fn(&[Sexp]) -> usize,
}

impl Writer<'_> {
    fn sexp(&mut self, sexp: &Sexp, flat: bool) {
        match &sexp.kind {
            Kind::List(items) => self.list(items, flat || self.fits(sexp)),
            Kind::Symbol(symbol) => {
                if let Some(module) = &symbol.module {
                    self.spelling(module, false);
                    self.text.push(':');
                }
                self.name(&symbol.name, symbol.quoted);
            }
            Kind::TypeVariable(name) => {
                self.text.push('\'');
                self.name(name, false);
            }
            Kind::Keyword(keyword) => self.text.push_str(keyword),
            Kind::Literal(literal) => self.literal(literal),
        }
        for span in &sexp.spans {
            self.text.push_str(&format!("@{}..{}", span.start, span.end));
        }
    }

    fn list(&mut self, items: &[Sexp], flat: bool) {
        let header = if flat { items.len() } else { (self.header)(items) };
        let hang = if items.first().is_some_and(|head| head.items().is_some()) { 1 } else { 2 };
        let indent = (self.column() + hang).min(MAX_INDENT);
        let only_atoms = items.iter().all(|item| item.items().is_none());
        self.text.push('(');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                let in_header = index < header && (flat || self.column() < WIDTH);
                let is_option = items[index - 1].keyword().is_some();
                if in_header || (only_atoms || is_option) && self.fits(item) {
                    self.text.push(' ');
                } else {
                    self.new_line(indent);
                }
            }
            self.sexp(item, flat);
        }
        self.text.push(')');
    }

    /// Whether `sexp` fits on the rest of the line. It looks no further than that, so it takes
    /// constant time, apart from single long atoms.
    fn fits(&self, sexp: &Sexp) -> bool {
        room_after(sexp, WIDTH.saturating_sub(self.column())).is_some()
    }

    fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    fn new_line(&mut self, indent: usize) {
        self.text.push('\n');
        self.line_start = self.text.len();
        self.text.extend(std::iter::repeat_n(' ', indent));
    }

    fn name(&mut self, name: &Name, quoted: bool) {
        self.spelling(&name.text, quoted);
        if name.serial != 0 {
            self.text.push_str(&format!("#{}", name.serial));
        }
    }

    fn spelling(&mut self, text: &str, quoted: bool) {
        if quoted || !is_bare(text) {
            self.delimited(text.as_bytes(), '|');
        } else {
            self.text.push_str(text);
        }
    }

    fn literal(&mut self, literal: &Literal) {
        match literal {
            Literal::Bool(value) => self.text.push_str(&value.to_string()),
            Literal::Int(ty, value) => self.text.push_str(&number::write_integer(*ty, *value)),
            Literal::Float(bits) => self.text.push_str(&number::write_float(*bits)),
            Literal::String(bytes) => self.delimited(bytes, '"'),
        }
    }

    fn delimited(&mut self, bytes: &[u8], delimiter: char) {
        self.text.push(delimiter);
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '\n' | '\r' | '\t' | '\\' => self.text.extend(character.escape_default()),
                    _ if character == delimiter => self.text.extend(['\\', delimiter]),
                    _ if character.is_control() => self.escaped(character.to_string().as_bytes()),
                    _ => self.text.push(character),
                }
            }
            self.escaped(chunk.invalid());
        }
        self.text.push(delimiter);
    }

    fn escaped(&mut self, bytes: &[u8]) {
        self.text.extend(bytes.iter().map(|byte| format!("\\x{byte:02x}")));
    }
}

/// About how much of `room` is left after writing `sexp` on one line, if it fits.
fn room_after(sexp: &Sexp, room: usize) -> Option<usize> {
    let digits = |number: u128| number.checked_ilog10().map_or(1, |log| log as usize + 1);
    let name = |name: &Name| match name.serial {
        0 => name.text.len(),
        serial => name.text.len() + 1 + digits(serial.into()),
    };
    let spans: usize = sexp.spans.iter().map(|span| 3 + 2 * digits(span.end.into())).sum();
    let room = room.checked_sub(spans)?;
    let width = match &sexp.kind {
        Kind::List(items) => {
            let inside = room.checked_sub(items.len().max(1) + 1)?;
            return items.iter().try_fold(inside, |room, item| room_after(item, room));
        }
        Kind::Symbol(symbol) => {
            symbol.module.as_ref().map_or(0, |module| module.len() + 1) + name(&symbol.name)
        }
        Kind::TypeVariable(variable) => 1 + name(variable),
        Kind::Keyword(keyword) => keyword.len(),
        Kind::Literal(Literal::Bool(_)) => "false".len(),
        Kind::Literal(Literal::Int(_, value)) => digits(value.unsigned_abs()),
        Kind::Literal(Literal::Float(bits)) => number::write_float(*bits).len(),
        Kind::Literal(Literal::String(bytes)) => bytes.len() + 2,
    };
    room.checked_sub(width)
}
