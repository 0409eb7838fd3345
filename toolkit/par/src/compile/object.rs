//! Reads and writes objects, wherever they are.

use frontdoor_core::ir::{Atom, GlobalId, Repr, Static};
use frontdoor_core::offload::{Address, Header, Word};

use super::value::{CellId, Contents, Value};
use super::{Compiler, Flow};
use crate::element::{Content, Number, content};
use crate::operator::{CaptureId, Exit, Operand};
use crate::reason::Reason;

/// Where a word of the program's memory was read. Reading it again gives the same operand.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Operator,
    Global(GlobalId),
    Slot(Address, usize),
    Length(Address),
}

impl Compiler<'_> {
    pub(super) fn import(&mut self, word: Word, origin: Origin) -> Value {
        match content(self.context.memory, word) {
            Content::Number(number, bits) => Value::Number(number, self.capture(bits, origin)),
            Content::Object(address) => Value::Heap(address),
        }
    }

    pub(super) fn capture(&mut self, bits: i64, origin: Origin) -> Operand {
        Operand::Captured(*self.origins.entry(origin).or_insert_with(|| {
            self.captured.push(bits);
            CaptureId::new(self.captured.len() - 1)
        }))
    }

    /// Specialises the kernel on a captured number.
    pub(super) fn pinned(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Captured(capture) => Operand::Constant(self.captured[capture.index()]),
            _ => operand,
        }
    }

    pub(super) fn constant(&mut self, atom: Atom) -> Value {
        match atom {
            Atom::Int(value) => Value::int(value),
            Atom::I64(value) => Value::Number(self.number_for(Repr::I64), Operand::Constant(value)),
            Atom::F64(bits) => Value::Number(Number::Float, Operand::Constant(bits.cast_signed())),
            Atom::Static(id) => match self.context.program[id] {
                Static::Float(bits) => self.constant(Atom::F64(bits)),
                Static::I64(value) => self.constant(Atom::I64(value)),
                Static::Object(..) => Value::Static(id),
                Static::String(_) => {
                    self.import(self.context.memory.constant(id), Origin::Operator)
                }
            },
            Atom::Hole | Atom::Var(_) => Value::UNIT,
        }
    }

    pub(super) fn cell_id(&mut self) -> CellId {
        self.cells += 1;
        CellId::new(self.cells - 1)
    }

    pub(super) fn new_cell(&mut self, header: Header, slots: Vec<Value>) -> Value {
        let cell = self.cell_id();
        self.path.cells.insert(cell, Contents { header, slots: slots.into() });
        Value::Cell(cell)
    }

    /// An object's header, and its number of slots or bytes.
    pub(super) fn outside(&self, value: &Value) -> Option<(Header, usize)> {
        let memory = self.context.memory;
        match *value {
            Value::Heap(address) => Some((memory.header(address), memory.length(address))),
            Value::Static(id) => match &self.context.program[id] {
                Static::Object(shape, slots) => Some((Header::Made(*shape), slots.len())),
                _ => None,
            },
            Value::Object(header, ref slots) => Some((header, slots.len())),
            Value::Cell(cell) => self.path.cells.get(&cell).map(|it| (it.header, it.slots.len())),
            Value::Number(..) | Value::Choice(..) => None,
        }
    }

    /// A slot that an object is known to have.
    pub(super) fn slot(&mut self, object: &Value, slot: usize) -> Value {
        match *object {
            Value::Heap(address) => {
                self.import(self.context.memory.slot(address, slot), Origin::Slot(address, slot))
            }
            Value::Static(id) if let Static::Object(_, slots) = &self.context.program[id] => {
                self.constant(slots[slot])
            }
            Value::Object(_, ref slots) => slots[slot].clone(),
            Value::Cell(cell) => self.path.cells[&cell].slots[slot].clone(),
            _ => unreachable!("only an object has slots"),
        }
    }

    /// The bits of a value that is known to be such a number.
    pub(super) fn operand(&mut self, value: &Value, wanted: Number) -> Flow<Operand> {
        let cases = match value {
            Value::Choice(_, cases) => cases,
            value => std::slice::from_ref(value),
        };
        let operand = cases.iter().find_map(|case| match *case {
            Value::Number(number, operand) if number == wanted => Some(operand),
            _ => None,
        });
        operand.ok_or_else(|| self.end(Exit::Dead))
    }

    fn has_slot(&self, object: &Value, position: Operand) -> bool {
        self.outside(object).is_some_and(|(header, length)| {
            let least = if let Operand::Constant(position) = position { position } else { 0 };
            header != Header::String && (0..length as i64).contains(&least)
        })
    }

    /// Does something for each slot of an object that a position may stand for.
    fn at_slot(
        &mut self,
        object: &Value,
        position: Operand,
        each: &mut dyn FnMut(&mut Self, usize) -> Flow<Value>,
    ) -> Flow<Value> {
        if let Operand::Constant(position) = position {
            return each(self, position as usize);
        }
        let length = self.outside(object).map_or(0, |(_, length)| length);
        self.select(position, &Vec::from_iter(0..length as i64), each)
    }

    /// Reads the slot at a position that is in bounds.
    pub(super) fn load(&mut self, object: &Value, position: Operand) -> Flow<Value> {
        let applies = |this: &Self, object: &Value| this.has_slot(object, position);
        self.split(object.clone(), &applies, &mut |this, object| match this
            .load_from_table(&object, position)
        {
            Some(element) => element,
            None => this.at_slot(&object, position, &mut |this, it| Ok(this.slot(&object, it))),
        })
    }

    pub(super) fn store(
        &mut self,
        object: &Value,
        position: Operand,
        value: &Value,
    ) -> Flow<Value> {
        let applies = |this: &Self, object: &Value| this.has_slot(object, position);
        self.split(object.clone(), &applies, &mut |this, object| {
            let Value::Cell(cell) = object else { return Err(this.refuse(Reason::Writes)) };
            this.at_slot(&object, position, &mut |this, slot| {
                let contents = this.path.cells.get_mut(&cell).expect("the cell has this slot");
                std::rc::Rc::make_mut(&mut contents.slots)[slot] = value.clone();
                Ok(Value::UNIT)
            })
        })
    }
}
