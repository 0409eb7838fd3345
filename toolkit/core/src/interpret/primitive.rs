//! The primitives that touch objects or the outside world.

use std::ops::Range;

use frontdoor_surface::{Fault, Primitive, ValueKind};

use super::heap::{Header, Heap, Value};
use super::{Machine, Stop, TRAP, Word};
use crate::arithmetic::calculate;
use crate::ir::{Atom, MAX_ARRAY_LENGTH, MAX_STRING_LENGTH, Shape};
use crate::{Outcome, Stream};

impl<H: Heap> Machine<'_, H> {
    pub(super) fn primitive(
        &mut self,
        primitive: Primitive,
        atoms: &[Atom],
    ) -> Result<Word<H>, Stop> {
        use Primitive as P;
        let one = Atom::Int(1);
        let number = match (primitive, atoms) {
            (P::StringMake, &[length]) => {
                let bytes = filled(self.heap, 0, self.int(length)?, MAX_STRING_LENGTH)?;
                return Ok(Value::Object(self.heap.allocate_string(bytes)?));
            }
            (P::ArrayMake, &[length, element]) => {
                let slots =
                    filled(self.heap, self.value(element), self.int(length)?, MAX_ARRAY_LENGTH)?;
                return self.allocate(Header::Made(Shape::Array), slots);
            }
            (P::StringLength | P::ArrayLength, &[object]) => {
                self.heap.length(&self.object(object)?) as i64
            }
            (P::StringGet, &[string, index]) => {
                let (string, range) = self.part(string, index, one)?;
                self.heap.bytes(&string, |bytes| bytes[range.start]).ok_or(TRAP)?.into()
            }
            (P::StringSet, &[string, index, byte]) => {
                let ((string, range), byte) = (self.part(string, index, one)?, self.int(byte)?);
                self.heap
                    .bytes_mut(&string, |bytes| bytes[range.start] = byte as u8)
                    .ok_or(TRAP)?;
                0
            }
            (P::StringGet32, &[string, index]) => {
                i32::from_le_bytes(self.get_packed(string, index)?).into()
            }
            (P::StringGet64, &[string, index]) => {
                return Ok(Value::I64(i64::from_le_bytes(self.get_packed(string, index)?)));
            }
            (P::StringSet32, &[string, index, value]) => {
                self.set_packed(string, index, (self.int(value)? as i32).to_le_bytes())?;
                0
            }
            (P::StringSet64, &[string, index, value]) => {
                let Value::I64(value) = self.value(value) else { return Err(TRAP) };
                self.set_packed(string, index, value.to_le_bytes())?;
                0
            }
            (P::StringCopy, &[source, from, target, to, count]) => {
                let (source, from) = self.part(source, from, count)?;
                let (target, to) = self.part(target, to, count)?;
                let copy = self.heap.bytes(&source, |bytes| bytes[from].to_vec()).ok_or(TRAP)?;
                self.heap
                    .bytes_mut(&target, |bytes| bytes[to].copy_from_slice(&copy))
                    .ok_or(TRAP)?;
                0
            }
            (P::StringCompare, &[a, b]) => {
                let (a, b) = (self.object(a)?, self.object(b)?);
                let order = self.heap.bytes(&a, |a| self.heap.bytes(&b, |b| a.cmp(b)));
                order.flatten().ok_or(TRAP)? as i64
            }
            (P::ArrayGet, &[array, index]) => {
                let (array, range) = self.part(array, index, one)?;
                return self.heap.load(&array, range.start).ok_or(TRAP);
            }
            (P::ArraySet, &[array, index, element]) => {
                let (array, range) = self.part(array, index, one)?;
                self.heap.store(&array, range.start, self.value(element)).ok_or(TRAP)?;
                0
            }
            (P::ArrayCopy, &[source, from, target, to, count]) => {
                let (source, from) = self.part(source, from, count)?;
                let (target, to) = self.part(target, to, count)?;
                let copy: Option<Vec<_>> = from.map(|slot| self.heap.load(&source, slot)).collect();
                for (slot, element) in to.zip(copy.ok_or(TRAP)?) {
                    self.heap.store(&target, slot, element).ok_or(TRAP)?;
                }
                0
            }

            (P::Same, &[a, b]) => i64::from(match (self.value(a), self.value(b)) {
                (Value::Int(a), Value::Int(b)) => a == b,
                (Value::Object(a), Value::Object(b)) => self.heap.same(&a, &b),
                _ => false,
            }),
            (P::IsImmediate, &[word]) => (self.kind(word) == ValueKind::Immediate).into(),
            (P::IsForced, &[lazy]) => {
                matches!(self.heap.header(&self.object(lazy)?), Header::Finished(_)).into()
            }
            (P::Clock, _) => self.heap.host().now().as_nanos() as i64,
            (P::ValueKind, &[word]) => self.kind(word) as i64,
            (P::ValueTag, &[word]) => self.tag(word).ok_or(TRAP)?,
            (P::ValueSize, &[word]) => self.fields(&self.object(word)?).len() as i64,
            (P::ValueField, &[word, index]) => {
                let object = self.object(word)?;
                let index = usize::try_from(self.int(index)?).ok();
                let slot = index.and_then(|index| self.fields(&object).nth(index));
                let slot = slot.ok_or(Stop::Fault(Fault::OutOfBounds))?;
                return self.heap.load(&object, slot).ok_or(TRAP);
            }

            (P::Write, &[stream, string, index, count]) => {
                let stream = if self.int(stream)? == 1 { Stream::Output } else { Stream::Error };
                let (string, range) = self.part(string, index, count)?;
                let bytes = self.heap.bytes(&string, |it| it[range].to_vec()).ok_or(TRAP)?;
                self.write(stream, &bytes)?;
                0
            }
            (P::Flush, _) => self.flush().map(|()| 0)?,
            (P::Read, &[string, index, count]) => {
                let (string, range) = self.part(string, index, count)?;
                let read = self.read(range.len())?;
                let fill = |bytes: &mut [u8]| bytes[range][..read.len()].copy_from_slice(&read);
                self.heap.bytes_mut(&string, fill).ok_or(TRAP)?;
                read.len() as i64
            }
            (P::Arguments, _) => {
                let arguments = self.arguments();
                return Ok(Value::Object(self.heap.allocate_string(arguments)?));
            }
            (P::Exit, &[status]) => {
                return Err(Stop::End(Outcome::Exited(self.int(status)? as u8)));
            }
            _ => return self.arithmetic(primitive, atoms),
        };
        Ok(Value::Int(number))
    }

    fn arithmetic(&self, primitive: Primitive, atoms: &[Atom]) -> Result<Word<H>, Stop> {
        let mut numbers = [Atom::Hole; 2];
        for (number, &atom) in numbers.iter_mut().zip(atoms) {
            *number = match self.value(atom) {
                Value::Int(value) => Atom::Int(value),
                Value::F64(bits) => Atom::F64(bits),
                Value::I64(value) => Atom::I64(value),
                Value::Object(_) => return Err(TRAP),
            };
        }
        let result = calculate(primitive, numbers.get(..atoms.len()).ok_or(TRAP)?).ok_or(TRAP)?;
        Ok(self.value(result.map_err(Stop::Fault)?))
    }

    /// The bytes at an index, in a string seen as a row of groups of `N`.
    fn get_packed<const N: usize>(&self, string: Atom, index: Atom) -> Result<[u8; N], Stop> {
        let (string, index) = (self.object(string)?, self.int(index)? as usize);
        let group = self.heap.bytes(&string, |bytes| bytes.as_chunks().0.get(index).copied());
        group.ok_or(TRAP)?.ok_or(Stop::Fault(Fault::OutOfBounds))
    }

    fn set_packed<const N: usize>(
        &mut self,
        string: Atom,
        index: Atom,
        group: [u8; N],
    ) -> Result<(), Stop> {
        let (string, index) = (self.object(string)?, self.int(index)? as usize);
        let store = |bytes: &mut [u8]| bytes.as_chunks_mut().0.get_mut(index).map(|it| *it = group);
        self.heap.bytes_mut(&string, store).ok_or(TRAP)?.ok_or(Stop::Fault(Fault::OutOfBounds))
    }

    /// A string or array, and a range that lies within it.
    fn part(
        &self,
        object: Atom,
        start: Atom,
        count: Atom,
    ) -> Result<(H::Handle, Range<usize>), Stop> {
        let (object, start, count) = (self.object(object)?, self.int(start)?, self.int(count)?);
        if start < 0 || count < 0 || start + count > self.heap.length(&object) as i64 {
            return Err(Stop::Fault(Fault::OutOfBounds));
        }
        Ok((object, start as usize..(start + count) as usize))
    }

    fn kind(&self, word: Atom) -> ValueKind {
        self.object(word).map_or(ValueKind::Immediate, |object| self.heap.header(&object).kind())
    }

    fn tag(&mut self, word: Atom) -> Option<i64> {
        let object = self.object(word).ok()?;
        match self.heap.header(&object) {
            Header::Made(Shape::Block { tag, .. }) => Some(tag.into()),
            Header::Made(Shape::Exception) => {
                let Value::Object(identity) = self.heap.load(&object, 0)? else { return None };
                let Value::Int(number) = self.heap.load(&identity, 0)? else { return None };
                Some(number)
            }
            _ => Some(0),
        }
    }

    /// The slots that `value.field` can see.
    fn fields(&self, object: &H::Handle) -> Range<usize> {
        match self.heap.header(object) {
            Header::Made(Shape::Block { .. } | Shape::Array) => 0..self.heap.length(object),
            Header::Made(Shape::Exception) => 1..self.heap.length(object),
            _ => 0..0,
        }
    }
}

fn filled<T: Clone>(heap: &impl Heap, element: T, length: i64, limit: i64) -> Result<Vec<T>, Stop> {
    if !(0..=limit).contains(&length) {
        return Err(Stop::Fault(Fault::InvalidLength));
    }
    heap.reserve(length as u64 * size_of::<T>() as u64)?;
    let mut elements = Vec::new();
    elements.try_reserve_exact(length as usize).map_err(|_| Stop::End(Outcome::Exhausted))?;
    elements.resize(length as usize, element);
    Ok(elements)
}
