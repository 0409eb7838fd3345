//! The program's objects, as the interpreter sees and makes them.
//!
//! The interpreter's closures and thunks are the program's own kinds of object. Their code is a
//! routine that calls the host, and the other half of that word says what the host is to run.

use frontdoor_core::ir::{FunctionId, Shape};
use frontdoor_core::{Header, Heap, Host, Outcome, Reply, Value};

use super::guest::{Guest, Word};
use super::{Handle, read, write};
use crate::image::closure_shape;
use crate::layout::{self, DONE, FIELDS, HEADER, LENGTH, RAW, TAG_SHIFT};

/// The first field of a closure or thunk of the host's. To the collector it is an immediate.
pub(super) fn code_word(table_index: u32, number: u32) -> i64 {
    i64::from(table_index) << 32 | i64::from(number) << 1
}

impl Guest<'_> {
    fn half(&self, object: &Handle, offset: u32) -> u32 {
        u32::from_le_bytes(read(self.memory(), self.held(object) as u32 + offset))
    }

    fn first_field(&self, object: &Handle) -> i64 {
        i64::from_le_bytes(read(self.memory(), self.held(object) as u32 + FIELDS))
    }

    /// The low byte of an object's shape.
    fn kind(&self, object: &Handle) -> u32 {
        self.half(object, HEADER) & ((1 << TAG_SHIFT) - 1)
    }

    /// The host's number for the code of a closure or thunk. Compiled code has zero.
    pub(super) fn code_number(&self, object: &Handle) -> u32 {
        self.half(object, FIELDS) >> 1
    }

    /// The code of a closure or thunk of the unit that is being interpreted.
    pub(super) fn function_of(&self, object: &Handle) -> Option<FunctionId> {
        let number = self.code_number(object);
        (self.own.start < number && number < self.own.end)
            .then(|| FunctionId(number - self.own.start - 1))
    }

    fn slot_address(&self, object: &Handle, slot: usize) -> Option<u32> {
        let kind = self.kind(object);
        let has_code = matches!(kind, layout::CLOSURE | layout::THUNK | layout::LAZY);
        let field = u32::try_from(slot).ok()?.checked_add(has_code.into())?;
        (kind & RAW == 0 && field < self.half(object, LENGTH))
            .then(|| self.held(object) as u32 + FIELDS + 8 * field)
    }

    fn string_range(&self, string: &Handle) -> Option<std::ops::Range<usize>> {
        let start = (self.held(string) as u32 + FIELDS) as usize;
        (self.kind(string) == layout::STRING).then(|| start..start + self.length(string))
    }

    fn raw(&mut self, shape: u32, bytes: &[u8]) -> Result<Handle, Outcome> {
        let arguments = (self.stack, shape, bytes.len() as u32, bytes.len() as u64);
        let object = self.collecting(&self.shared.routines.allocate, arguments)?;
        self.memory_mut()[(object + FIELDS) as usize..][..bytes.len()].copy_from_slice(bytes);
        self.hold(object.into())
    }

    fn object(&mut self, shape: u32, code: Option<i64>, slots: &[Word]) -> Result<Handle, Outcome> {
        let length = usize::from(code.is_some()) + slots.len();
        let arguments = (self.stack, shape, length as u32, 8 * length as u64);
        let object = self.collecting(&self.shared.routines.allocate, arguments)?;
        // The slots are read only now, since allocating may have moved them.
        let mut addresses = (object + FIELDS..).step_by(8);
        for (code, address) in code.into_iter().zip(&mut addresses) {
            write(self.memory_mut(), address, code.to_le_bytes());
        }
        for (slot, address) in slots.iter().zip(addresses) {
            let word = self.bits(slot);
            write(self.memory_mut(), address, word.to_le_bytes());
        }
        self.hold(object.into())
    }

    pub(super) fn closure(&mut self, number: u32, slots: &[Word]) -> Result<Handle, Outcome> {
        self.object(closure_shape(1), Some(code_word(self.shared.apply_host, number)), slots)
    }

    /// Whether a thunk or lazy value has its result.
    pub fn is_evaluated(&self, delayed: &Handle) -> bool {
        self.held(delayed) & 1 == 0 || self.half(delayed, HEADER) & DONE != 0
    }
}

impl Heap for Guest<'_> {
    type Handle = Handle;

    fn allocate(&mut self, header: Header, slots: Vec<Word>) -> Result<Handle, Outcome> {
        let first = self.own.start;
        let delayed = |id: FunctionId| Some(code_word(self.shared.evaluate_host, first + 1 + id.0));
        let (shape, code) = match header {
            Header::Float(bits) => return self.raw(layout::FLOAT, &bits.to_le_bytes()),
            Header::I64(value) => return self.raw(layout::I64, &value.to_le_bytes()),
            Header::Partial => return self.closure(first, &slots),
            Header::Made(Shape::Closure(id)) => return self.closure(first + 1 + id.0, &slots),
            Header::Made(Shape::Block { tag, .. }) => (layout::BLOCK | tag << TAG_SHIFT, None),
            Header::Made(Shape::Array) => (layout::ARRAY, None),
            Header::Made(Shape::Exception) => (layout::EXCEPTION, None),
            Header::Made(Shape::Thunk(id)) => (layout::THUNK, delayed(id)),
            Header::Made(Shape::Lazy(id)) => (layout::LAZY, delayed(id)),
            _ => return Err(Outcome::Trapped),
        };
        self.object(shape, code, &slots)
    }

    fn allocate_string(&mut self, bytes: Vec<u8>) -> Result<Handle, Outcome> {
        self.raw(layout::STRING, &bytes)
    }

    fn same(&self, a: &Handle, b: &Handle) -> bool {
        self.held(a) == self.held(b)
    }

    fn header(&self, object: &Handle) -> Header {
        // The collector has put a thunk's result in its place, and that is an immediate.
        if self.held(object) & 1 == 0 {
            return Header::Suspended { is_implicit: true };
        }
        let shape = self.half(object, HEADER);
        match self.kind(object) {
            // No word says whether a block is mutable, and only the optimiser asks.
            layout::BLOCK => Header::Made(Shape::Block { tag: shape >> TAG_SHIFT, mutable: true }),
            layout::ARRAY => Header::Made(Shape::Array),
            layout::EXCEPTION => Header::Made(Shape::Exception),
            layout::STRING => Header::String,
            layout::FLOAT => Header::Float(self.first_field(object).cast_unsigned()),
            layout::I64 => Header::I64(self.first_field(object)),
            layout::CLOSURE
                if shape == closure_shape(1) && self.own.contains(&self.code_number(object)) =>
            {
                let code = self.function_of(object);
                code.map_or(Header::Partial, |code| Header::Made(Shape::Closure(code)))
            }
            layout::CLOSURE => Header::Foreign,
            kind => Header::Suspended { is_implicit: kind == layout::THUNK },
        }
    }

    fn length(&self, object: &Handle) -> usize {
        self.half(object, LENGTH) as usize
    }

    fn load(&mut self, object: &Handle, slot: usize) -> Option<Word> {
        let address = self.slot_address(object, slot)?;
        self.value(i64::from_le_bytes(read(self.memory(), address))).ok()
    }

    fn store(&mut self, object: &Handle, slot: usize, value: Word) -> Option<()> {
        let (address, word) = (self.slot_address(object, slot)?, self.bits(&value));
        if let Value::Int(_) = value {
            write(self.memory_mut(), address, word.to_le_bytes());
            return Some(());
        }
        self.call(&self.shared.routines.store, (self.held(object) as u32, address, word)).ok()
    }

    fn bytes<R>(&self, string: &Handle, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        Some(read(&self.memory()[self.string_range(string)?]))
    }

    fn bytes_mut<R>(&mut self, string: &Handle, write: impl FnOnce(&mut [u8]) -> R) -> Option<R> {
        let range = self.string_range(string)?;
        Some(write(&mut self.memory_mut()[range]))
    }

    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn site(&mut self) -> &mut i64 {
        &mut self.site
    }

    fn apply(&mut self, function: &Handle, arguments: &[Word]) -> Result<Reply<Handle>, Outcome> {
        let count = self.stack_arguments(arguments);
        self.run(&self.shared.routines.apply, (self.stack, self.held(function) as u32, count))
    }

    fn force(&mut self, thunk: &Handle) -> Result<Reply<Handle>, Outcome> {
        let word = self.held(thunk);
        if !self.is_evaluated(thunk) {
            return self.run(&self.shared.routines.evaluate, (self.stack, word as u32));
        }
        self.value(if word & 1 == 0 { word } else { self.first_field(thunk) }).map(Reply::Return)
    }

    fn is_interrupted(&self) -> bool {
        self.shared.interrupter.is_set()
    }
}
