//! Arrays, strings and parallel arrays. Those that were captured become tables on the device.

use frontdoor_core::ir::Shape;
use frontdoor_core::offload::Header;
use frontdoor_surface::Primitive as P;

use super::object::Origin;
use super::value::Value;
use super::{Compiler, Flow};
use crate::element::{Layout, Number};
use crate::operator::Operand::{self, Constant};
use crate::operator::{Expression, Table, TableId};
use crate::reason::Reason;
use crate::request::{self, Answer, Verb};

/// The longest array that an operator may make. Its elements are registers.
const MAX_LOCAL_LENGTH: i64 = 16;

impl Compiler<'_> {
    fn table(&mut self, table: Table) -> TableId {
        TableId::new(self.tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        }))
    }

    fn element_of(&mut self, table: Table, layout: &Layout, index: Operand) -> Value {
        let table = self.table(table);
        self.assemble(layout, &mut 0, &|word| Expression::Load { table, index, word })
    }

    /// Reads a captured array at an index that varies. Gives `None` for any other load.
    pub(super) fn load_from_table(&mut self, array: &Value, index: Operand) -> Option<Flow<Value>> {
        let memory = self.context.memory;
        let &Value::Heap(address) = array else { return None };
        if matches!(index, Constant(_)) || memory.header(address) != Header::Made(Shape::Array) {
            return None;
        }
        Some(match Layout::of(memory, memory.slot(address, 0), self.context.sharing) {
            Ok(layout) => {
                Ok(self.element_of(Table::Array(address, layout.clone()), &layout, index))
            }
            Err(_) if memory.length(address) as i64 <= MAX_LOCAL_LENGTH => return None,
            Err(reason) => Err(self.refuse(reason)),
        })
    }

    pub(super) fn length(&mut self, sequence: &Value) -> Flow<Operand> {
        let is_object = |this: &Self, value: &Value| this.outside(value).is_some();
        let length = self.split(sequence.clone(), &is_object, &mut |this, sequence| {
            let length = this.outside(&sequence).map_or(0, |(_, length)| length as i64);
            Ok(Value::Number(
                Number::Int,
                match sequence {
                    Value::Heap(address) if length > 0 => {
                        this.capture(length, Origin::Length(address))
                    }
                    _ => Constant(length),
                },
            ))
        })?;
        self.operand(&length, Number::Int)
    }

    /// Checks an index into a sequence that is seen as groups of `1 << shift` slots or bytes.
    pub(super) fn index(&mut self, sequence: &Value, index: &Value, shift: i64) -> Flow<Operand> {
        let (index, mut length) = (self.operand(index, Number::Int)?, self.length(sequence)?);
        if shift > 0 {
            length = self.calculate(P::I64Shr, &[length, Constant(shift)]);
        }
        // The lengths are compared here too, so that a sure failure reads no slot.
        let test = match (index, self.pinned(length)) {
            (Constant(index), Constant(length)) => Constant((0..length).contains(&index).into()),
            (_, Constant(0)) => Constant(0),
            _ => self.calculate(P::I64Ult, &[index, length]),
        };
        self.require(test)?;
        Ok(index)
    }

    pub(super) fn make_array(&mut self, length: &Value, element: &Value) -> Flow<Value> {
        match self.operand(length, Number::Int)? {
            Constant(length @ 0..=MAX_LOCAL_LENGTH) => {
                let slots = vec![element.clone(); length as usize];
                Ok(self.new_cell(Header::Made(Shape::Array), slots))
            }
            _ => Err(self.refuse(Reason::Allocates)),
        }
    }

    /// Reads the group of `1 << shift` bytes at an index. A lone byte is unsigned.
    pub(super) fn bytes(&mut self, string: &Value, index: &Value, shift: i64) -> Flow<Operand> {
        let index = self.index(string, index, shift)?;
        let is_string =
            |this: &Self, value: &Value| matches!(this.outside(value), Some((Header::String, _)));
        let group = self.calculate(P::I64Shr, &[index, Constant(3 - shift)]);
        let word = self.split(string.clone(), &is_string, &mut |this, string| match string {
            Value::Heap(address) => {
                Ok(this.element_of(Table::String(address), &Layout::INDEX, group))
            }
            _ => Err(this.refuse(Reason::Allocates)),
        })?;
        let word = self.operand(&word, Number::Int)?;
        // A shift's count is taken modulo 64.
        let below = self.calculate(P::I64Shl, &[index, Constant(3 + shift)]);
        let lowest = self.calculate(P::I64Shr, &[word, below]);
        let spare = Constant(64 - (8 << shift));
        let highest = self.calculate(P::I64Shl, &[lowest, spare]);
        Ok(self.calculate(if shift == 0 { P::I64Ushr } else { P::I64Shr }, &[highest, spare]))
    }

    /// Answers the library from inside an operator. A nested operation is declined, so that its
    /// sequential code becomes part of this one.
    pub(super) fn ask(&mut self, request: &Value) -> Flow<Value> {
        let verb = match self.outside(request) {
            Some((Header::Made(Shape::Block { tag, .. }), _)) => Verb::of(tag),
            _ => None,
        };
        let verb = match verb {
            Some(verb @ (Verb::Get | Verb::Read)) => verb,
            _ => return Ok(Value::int(Answer::DECLINED)),
        };
        let (handle, index) = (self.slot(request, 0), self.slot(request, 1));
        let index = self.operand(&index, Number::Int)?;
        let is_handle = |_: &Self, value: &Value| matches!(value, Value::Heap(_));
        let element = self.split(handle, &is_handle, &mut |this, handle| {
            let Value::Heap(handle) = handle else { unreachable!("only those apply") };
            let array = request::array_of(this.context.memory, handle);
            let layout = &this.context.arrays[array].layout;
            Ok(this.element_of(Table::Resident(array), layout, index))
        })?;
        Ok(match verb {
            Verb::Read => Value::Object(Header::Made(Shape::Array), [element].into()),
            _ => element,
        })
    }
}
