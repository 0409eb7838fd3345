//! Elements as the device holds them: a row of 64-bit words, one for each number in the value.

use frontdoor_core::ir::Shape;
use frontdoor_core::offload::{Address, Datum, Header, Memory, Word};

use crate::reason::Reason;

/// The most words in an element, which keeps a tile within any device's workgroup memory.
pub(crate) const MAX_WORDS: usize = 24;
/// How deeply tuples and records may nest. Anything deeper is taken for a list or a tree.
pub(crate) const MAX_DEPTH: usize = 6;

/// What a word's bits stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    /// An immediate; or any 64-bit integer, in an engine that packs those that fit.
    Int,
    I64,
    Float,
}

impl Number {
    /// What a boxed 64-bit integer counts as.
    pub(crate) fn wide(memory: &dyn Memory) -> Self {
        if memory.packs_integers() { Self::Int } else { Self::I64 }
    }
}

/// The form that all of an array's elements share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Number(Number),
    Block { tag: u32, fields: Vec<Layout> },
}

/// Whether an element may be replaced by a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// Only if it is immutable, for the program could tell otherwise.
    Shared,
    /// Always: the language copies such values itself.
    Copied,
}

impl Sharing {
    /// The tag of an object that can be part of an element.
    pub(crate) fn admit(self, header: Header) -> Result<u32, Reason> {
        match header {
            Header::Made(Shape::Block { mutable: true, .. }) if self == Self::Shared => {
                Err(Reason::MutableElement)
            }
            Header::Made(Shape::Block { tag, .. }) => Ok(tag),
            _ => Err(Reason::Element),
        }
    }
}

/// What a word holds, seen through any box or finished thunk.
pub(crate) enum Content {
    Number(Number, i64),
    Object(Address),
}

pub(crate) fn content(memory: &dyn Memory, mut word: Word) -> Content {
    loop {
        let address = match word {
            Word::Int(value) => return Content::Number(Number::Int, value),
            Word::Object(address) => address,
        };
        match memory.header(address) {
            Header::Float(bits) => return Content::Number(Number::Float, bits.cast_signed()),
            Header::I64(value) => return Content::Number(Number::wide(memory), value),
            Header::Finished(Shape::Thunk(_)) => word = memory.slot(address, 0),
            _ => return Content::Object(address),
        }
    }
}

impl Layout {
    pub(crate) const INDEX: Self = Self::Number(Number::Int);

    /// The layout of a value in the program's memory.
    pub(crate) fn of(memory: &dyn Memory, word: Word, sharing: Sharing) -> Result<Self, Reason> {
        Self::within(memory, word, sharing, MAX_DEPTH)
    }

    fn within(
        memory: &dyn Memory,
        word: Word,
        sharing: Sharing,
        depth: usize,
    ) -> Result<Self, Reason> {
        let address = match content(memory, word) {
            Content::Number(number, _) => return Ok(Self::Number(number)),
            Content::Object(address) => address,
        };
        let tag = sharing.admit(memory.header(address))?;
        let depth = depth.checked_sub(1).ok_or(Reason::Element)?;
        let field = |slot| Self::within(memory, memory.slot(address, slot), sharing, depth);
        let fields = (0..memory.length(address)).map(field).collect::<Result<_, _>>()?;
        Self::Block { tag, fields }.bounded()
    }

    pub(crate) fn bounded(self) -> Result<Self, Reason> {
        match self.words() {
            0 => Err(Reason::Element),
            1..=MAX_WORDS => Ok(self),
            _ => Err(Reason::WideElement),
        }
    }

    pub(crate) fn words(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::Block { fields, .. } => fields.iter().map(Self::words).sum(),
        }
    }

    /// Appends the words of a value, which must have this layout.
    pub(crate) fn encode(
        &self,
        memory: &dyn Memory,
        word: Word,
        words: &mut Vec<i64>,
    ) -> Result<(), Reason> {
        match (self, content(memory, word)) {
            (&Self::Number(expected), Content::Number(number, bits)) if number == expected => {
                words.push(bits);
                Ok(())
            }
            (Self::Block { tag, fields }, Content::Object(address))
                if Sharing::Copied.admit(memory.header(address)) == Ok(*tag)
                    && memory.length(address) == fields.len() =>
            {
                let mut fields = fields.iter().enumerate();
                fields
                    .try_for_each(|(slot, it)| it.encode(memory, memory.slot(address, slot), words))
            }
            _ => Err(Reason::MixedElements),
        }
    }

    /// The value that starts these words.
    pub(crate) fn decode(&self, words: &mut dyn Iterator<Item = i64>) -> Datum {
        match self {
            Self::Number(number) => match (number, words.next().expect("a whole element")) {
                (Number::Int, value) if value << 1 >> 1 == value => Datum::Int(value),
                (Number::Int | Number::I64, value) => Datum::I64(value),
                (Number::Float, bits) => Datum::Float(bits.cast_unsigned()),
            },
            Self::Block { tag, fields } => {
                Datum::Block(*tag, fields.iter().map(|field| field.decode(words)).collect())
            }
        }
    }

    /// The most words that such a value takes on the program's heap, with the word that holds it.
    pub(crate) fn heap_words(&self) -> usize {
        match self {
            Self::Number(_) => 3,
            Self::Block { fields, .. } => 2 + fields.iter().map(Self::heap_words).sum::<usize>(),
        }
    }
}
