//! Reads plain data out of the running program, evaluating it as it goes.

use std::sync::Arc;

use frontdoor_core::ir::Shape;
use frontdoor_core::{Header, Heap, Outcome, Value};
use frontdoor_surface::IntType;
use frontdoor_wasm::Handle;

use crate::Failure;
use crate::inspect::MAX_TEXT;
use crate::layout::Layout;
use crate::running::{Reader, Word};

/// The most cells of one list. It may be endless, and what has been read of it stays in memory.
const MAX_CELLS: usize = 1 << 22;
/// The most elements of all the sequences of one value.
const MAX_ELEMENTS: usize = 1 << 26;

/// Plain data, outside the program.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    Number(f64),
    /// A sequence of floats or of truth values.
    Floats(Vec<f64>),
    /// A sequence of integers.
    Ints(Vec<i64>),
    /// A string, or a list of code points.
    Text(String),
    /// Any other sequence.
    Sequence(Vec<Data>),
    /// A tuple or a record.
    Block(Vec<(Option<Arc<str>>, Data)>),
}

impl Data {
    /// Any sequence of numbers.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::Floats(floats) => Some(floats.clone()),
            Self::Ints(ints) => Some(ints.iter().map(|&int| int as f64).collect()),
            _ => None,
        }
    }
}

fn character(code: i64) -> char {
    u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

impl Reader<'_, '_> {
    pub(crate) fn data(&mut self, word: Word, layout: &Layout) -> Result<Data, Failure> {
        self.data_within(word, layout, &mut { MAX_ELEMENTS })
    }

    fn data_within(
        &mut self,
        word: Word,
        layout: &Layout,
        room: &mut usize,
    ) -> Result<Data, Failure> {
        Ok(match layout {
            _ if layout.is_text() => Data::Text(self.text(word, MAX_TEXT)?.0),
            Layout::Block(fields) => {
                let (block, mut parts) = (self.object(word)?, Vec::new());
                for (slot, (name, layout)) in fields.iter().enumerate() {
                    let field = self.field(&block, slot)?;
                    parts.push((name.clone(), self.data_within(field, layout, room)?));
                }
                Data::Block(parts)
            }
            Layout::Array(element) | Layout::List(element) => match **element {
                Layout::Bool | Layout::Float => {
                    let read = |this: &mut Self, word, _: &mut _| this.number(word, element);
                    Data::Floats(self.sequence(word, layout, room, read)?)
                }
                Layout::Int(_) | Layout::Unbounded(_) => {
                    let read = |this: &mut Self, word, _: &mut _| this.integer(word, element);
                    Data::Ints(self.sequence(word, layout, room, read)?)
                }
                _ => {
                    let read =
                        |this: &mut Self, it, room: &mut _| this.data_within(it, element, room);
                    Data::Sequence(self.sequence(word, layout, room, read)?)
                }
            },
            number => Data::Number(self.number(word, number)?),
        })
    }

    fn sequence<T>(
        &mut self,
        word: Word,
        layout: &Layout,
        room: &mut usize,
        mut read: impl FnMut(&mut Self, Word, &mut usize) -> Result<T, Failure>,
    ) -> Result<Vec<T>, Failure> {
        let too_long = |most| Failure::Unsuitable(format!("this has more than {most} elements"));
        let mut items = Vec::new();
        let mut push = |this: &mut Self, item| {
            *room = room.checked_sub(1).ok_or_else(|| too_long(MAX_ELEMENTS))?;
            read(this, item, room).map(|item| items.push(item))
        };
        if let Layout::Array(_) = layout {
            let array = self.object(word)?;
            for slot in 0..self.guest.length(&array) {
                let item = self.field(&array, slot)?;
                push(self, item)?;
            }
        } else if !self.each_item(word, MAX_CELLS, push)? {
            return Err(too_long(MAX_CELLS));
        }
        Ok(items)
    }

    /// Visits at most this many elements of a list, and tells whether that was all.
    fn each_item(
        &mut self,
        mut list: Word,
        most: usize,
        mut visit: impl FnMut(&mut Self, Word) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        for count in 0..=most {
            let Value::Object(cell) = self.evaluate(list)? else { return Ok(true) };
            list = self.field(&cell, 1)?;
            if count < most {
                let item = self.field(&cell, 0)?;
                visit(self, item)?;
            }
        }
        Ok(false)
    }

    /// The first characters of a string or of a list of code points, and whether that is all.
    pub(crate) fn text(&mut self, word: Word, most: usize) -> Result<(String, bool), Failure> {
        let word = self.evaluate(word)?;
        if matches!(&word, Value::Object(it) if self.guest.header(it) == Header::String) {
            let bytes = self.bytes(word, 4 * (most + 1))?;
            let text = String::from_utf8_lossy(&bytes);
            return Ok((text.chars().take(most).collect(), text.chars().count() <= most));
        }
        let mut text = String::new();
        let is_whole = self.each_item(word, most, |this, code| {
            text.push(character(this.int(code)?));
            Ok(())
        })?;
        Ok((text, is_whole))
    }

    fn number(&mut self, word: Word, layout: &Layout) -> Result<f64, Failure> {
        match layout {
            Layout::Float => Ok(f64::from_bits(self.float(word)?)),
            Layout::Int(IntType::U64) => Ok(self.int(word)?.cast_unsigned() as f64),
            _ => Ok(self.integer(word, layout)? as f64),
        }
    }

    fn integer(&mut self, mut word: Word, layout: &Layout) -> Result<i64, Failure> {
        if let Layout::Unbounded(_) = layout {
            let object = self.object(word)?;
            if self.tag(&object)? != 0 {
                return Err(Failure::Unsuitable("this has an integer of more than 64 bits".into()));
            }
            word = self.field(&object, 0)?;
        }
        Ok(self.int(word)?)
    }

    pub(crate) fn int(&mut self, word: Word) -> Result<i64, Outcome> {
        match self.evaluate(word)? {
            Value::Int(value) => Ok(value),
            Value::Object(it) if let Header::I64(value) = self.guest.header(&it) => Ok(value),
            _ => Err(Outcome::Trapped),
        }
    }

    /// A float's bits.
    pub(crate) fn float(&mut self, word: Word) -> Result<u64, Outcome> {
        let object = self.object(word)?;
        let Header::Float(bits) = self.guest.header(&object) else { return Err(Outcome::Trapped) };
        Ok(bits)
    }

    /// At most this many bytes of a string.
    pub(crate) fn bytes(&mut self, word: Word, most: usize) -> Result<Vec<u8>, Outcome> {
        let string = self.object(word)?;
        let start = |bytes: &[u8]| bytes[..bytes.len().min(most)].to_vec();
        self.guest.bytes(&string, start).ok_or(Outcome::Trapped)
    }

    pub(crate) fn tag(&self, block: &Handle) -> Result<u32, Outcome> {
        match self.guest.header(block) {
            Header::Made(Shape::Block { tag, .. }) => Ok(tag),
            _ => Err(Outcome::Trapped),
        }
    }
}
