//! What the compiler knows of a value.

use std::rc::Rc;

use frontdoor_core::ir::{Shape, StaticId};
use frontdoor_core::offload::{Address, Header};
use frontdoor_surface::ids;

use crate::element::Number;
use crate::operator::Operand;

ids! {
    /// Something that the operator has made and may change: a variable, an object or a thunk.
    pub(super) struct CellId;
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// A number, boxed or raw: the difference is only a matter of the heap.
    Number(Number, Operand),
    /// An object in the program's memory, which nothing changes while the operation runs.
    Heap(Address),
    /// One of the program's constant objects, whose numbers can go into the kernel's text.
    Static(StaticId),
    /// An object that the operator has made, with its slots.
    Object(Header, Rc<[Value]>),
    /// The same, but its slots are in the current path.
    Cell(CellId),
    /// The case at the position that the operand gives. No case is a choice or a thunk.
    Choice(Operand, Rc<[Value]>),
}

impl Value {
    pub(super) const UNIT: Self = Self::int(0);

    pub(super) const fn int(value: i64) -> Self {
        Self::Number(Number::Int, Operand::Constant(value))
    }

    pub(super) fn block(tag: u32, fields: Vec<Self>) -> Self {
        Self::Object(Header::Made(Shape::Block { tag, mutable: false }), fields.into())
    }
}

/// What a cell holds at one point of a path.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Contents {
    pub(super) header: Header,
    pub(super) slots: Rc<[Value]>,
}
