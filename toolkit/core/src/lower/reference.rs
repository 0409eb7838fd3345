//! References to places. One is a tuple of an object and the position of a field in it.
//!
//! The optimiser sees through the tuple wherever it has seen it made, so a reference that stays
//! within a function costs nothing, and the variable that it refers to needs no cell.

use frontdoor_surface::Primitive;

use super::Lowerer;
use crate::ir::{Atom, Builder, Op, Shape, Site, Slot};

impl Lowerer<'_> {
    pub(super) fn reference(&mut self, object: Atom, slot: Slot) -> Atom {
        let (Slot::Field(index) | Slot::Capture(index)) = slot;
        self.bind(Op::New(Shape::TUPLE, vec![object, Atom::Int(index.into())]))
    }

    pub(super) fn refer_to_element(&mut self, place: Vec<Atom>, site: Option<Site>) -> Atom {
        // Reading the element checks the index, once for every use of the reference.
        self.bind(Op::primitive(Primitive::ArrayGet, place.clone(), site));
        self.bind(Op::New(Shape::TUPLE, place))
    }

    fn object_and_index(&mut self, reference: Atom) -> [Atom; 2] {
        [0, 1].map(|part| self.bind(Op::Load(reference, Slot::Field(part))))
    }

    pub(super) fn read_through(&mut self, reference: Atom, site: Option<Site>) -> Atom {
        let place = self.object_and_index(reference);
        let word = self.bind(Op::LoadAt(place));
        if self.schedule.lazy { self.bind(Op::Evaluate(word, site)) } else { word }
    }

    pub(super) fn write_through(&mut self, reference: Atom, value: Atom) -> Atom {
        let [object, index] = self.object_and_index(reference);
        self.bind(Op::StoreAt([object, index, value]))
    }

    pub(super) fn is_same_place(&mut self, left: Atom, right: Atom) -> Atom {
        let (left, right) = (self.object_and_index(left), self.object_and_index(right));
        let same = [0, 1].map(|part| self.operate(Primitive::Same, [left[part], right[part]]));
        self.operate(Primitive::IntAnd, same)
    }
}
