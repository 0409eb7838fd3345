//! Arrays, buffers and slices.
//!
//! Their *storage* is a string if the elements are scalars, and otherwise an array. A slice is
//! storage, a start and a length. Positions here are `int`s, not `usize`s.

use frontdoor_sdk::surface::{
    self, Builtin, Constructor, Expr, ExprKind, Item, Literal, Primitive as P,
};

use super::job::{Defined, Job};
use super::layout::{Form, Packing, Repr};
use super::place::{Place, PlaceKind};
use super::term::{Terms, constant};
use super::{Lowerer, lang};
use crate::ty::{Args, Ty};

/// Up to this many elements are stored one by one, rather than by a loop or from a table.
pub(super) const FEW: usize = 8;

/// The parts of an array or a slice.
#[derive(Clone)]
pub(super) struct Run {
    pub(super) element: Ty,
    pub(super) storage: Expr,
    pub(super) start: Expr,
    pub(super) length: Expr,
}

impl Packing {
    /// The logarithm of an element's size in bytes.
    fn scale(self) -> i64 {
        match self {
            Self::Truth | Self::Byte => 0,
            Self::Small | Self::U32 => 2,
            Self::I64 | Self::Float => 3,
        }
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn packing(&mut self, element: Ty) -> Option<Packing> {
        if let Repr::Scalar(packing) = self.repr(element) { Some(packing) } else { None }
    }

    pub(super) fn load(&self, packing: Option<Packing>, storage: Expr, index: Expr) -> Expr {
        let (at, place) = (self.at, [storage, index]);
        match packing {
            None => at.op(P::ArrayGet, place),
            Some(Packing::Truth) => at.cast(at.op(P::StringGet, place)),
            Some(Packing::Byte) => at.op(P::StringGet, place),
            Some(Packing::Small) => at.op(P::StringGet32, place),
            Some(Packing::U32) => {
                at.op(P::IntAnd, [at.op(P::StringGet32, place), at.int(u32::MAX.into())])
            }
            Some(Packing::I64) => at.op(P::StringGet64, place),
            Some(Packing::Float) => at.op(P::FloatOfBits, [at.op(P::StringGet64, place)]),
        }
    }

    pub(super) fn store(
        &self,
        packing: Option<Packing>,
        storage: Expr,
        index: Expr,
        value: Expr,
    ) -> Expr {
        let at = self.at;
        let (primitive, value) = match packing {
            None => (P::ArraySet, value),
            Some(Packing::Truth) => (P::StringSet, at.cast(value)),
            Some(Packing::Byte) => (P::StringSet, value),
            Some(Packing::Small | Packing::U32) => (P::StringSet32, value),
            Some(Packing::I64) => (P::StringSet64, value),
            Some(Packing::Float) => (P::StringSet64, at.op(P::FloatToBits, [value])),
        };
        at.op(primitive, [storage, index, value])
    }

    /// A number of elements, in the units that their storage is measured in.
    fn scaled(&self, packing: Option<Packing>, count: Expr) -> Expr {
        match packing.map_or(0, Packing::scale) {
            0 => count,
            scale => self.at.op(P::IntShl, [count, self.at.int(scale)]),
        }
    }

    /// Storage that is all zeros, or all empty.
    pub(super) fn new_storage(&mut self, element: Ty, count: Expr) -> Expr {
        match self.packing(element) {
            None => self.at.op(P::ArrayMake, [count, self.placeholder(element)]),
            packing => self.at.op(P::StringMake, [self.scaled(packing, count)]),
        }
    }

    pub(super) fn capacity(&mut self, element: Ty, storage: Expr) -> Expr {
        let at = self.at;
        match self.packing(element) {
            None => at.op(P::ArrayLength, [storage]),
            Some(Packing::Truth | Packing::Byte) => at.op(P::StringLength, [storage]),
            Some(it) => at.op(P::IntShr, [at.op(P::StringLength, [storage]), at.int(it.scale())]),
        }
    }

    /// Moves the elements of one run to the start of another.
    pub(super) fn transfer(&mut self, from: Run, to: Run) -> Expr {
        let packing = self.packing(from.element);
        let [source, target, count] =
            [from.start, to.start, from.length].map(|it| self.scaled(packing, it));
        let copy = if packing.is_some() { P::StringCopy } else { P::ArrayCopy };
        self.at.op(copy, [from.storage, source, to.storage, target, count])
    }

    /// New storage with the same elements.
    pub(super) fn duplicate(&mut self, run: Run) -> Expr {
        let storage = self.new_storage(run.element, run.length.clone());
        let storage = self.hold(storage);
        let copy = Run { storage: storage.clone(), start: self.at.int(0), ..run.clone() };
        let transfer = self.transfer(run, copy);
        self.emit(transfer);
        storage
    }

    pub(super) fn array(&mut self, element: Ty, values: Vec<Expr>) -> Expr {
        let at = self.at;
        let Some(packing) = self.packing(element) else { return at.expr(ExprKind::Array(values)) };
        let (start, length) = (at.int(0), at.int(values.len() as i64));
        if let Some(bytes) = table(packing, &values).filter(|_| values.len() > FEW) {
            return self.duplicate(Run { element, storage: at.string(bytes), start, length });
        }
        let storage = self.new_storage(element, length);
        let storage = self.hold(storage);
        for (index, value) in (0..).zip(values) {
            self.emit(self.store(Some(packing), storage.clone(), at.int(index), value));
        }
        storage
    }

    /// Runs code for each position below a count.
    pub(super) fn repeat(&mut self, count: Expr, mut body: impl FnMut(&mut Self, Expr)) {
        let at = self.at;
        if let Some(count) = constant(&count).filter(|&count| count <= FEW as i128) {
            return (0..count as i64).for_each(|index| body(self, at.int(index)));
        }
        let index = self.variable("index", at.int(0));
        self.frame.assigned.insert(index.clone());
        let step = self.effects(|this| {
            body(this, at.name(&index));
            this.emit(at.set(&index, at.op(P::IntAdd, [at.name(&index), at.int(1)])));
        });
        self.emit(at.while_("repeat".into(), at.op(P::IntLt, [at.name(&index), count]), step));
    }

    pub(super) fn slice_type(&self) -> Item {
        let at = self.at;
        let int = || at.builtin(Builtin::INT, []);
        let fields = [("storage", at.type_variable("a")), ("start", int()), ("length", int())];
        let fields = fields.map(|(name, ty)| at.declare_field(name, false, ty));
        at.data("slice".into(), &["a".into()], vec![Constructor::new(at.ident("Slice"), fields)])
    }

    pub(super) fn slice(&self, storage: Expr, start: Expr, length: Expr) -> Expr {
        self.at.construct(self.at.path("Slice"), [storage, start, length])
    }

    pub(super) fn text(&self, text: &str) -> Expr {
        self.slice(self.at.string(text), self.at.int(0), self.at.int(text.len() as i64))
    }

    /// The slice of all of a string.
    pub(super) fn whole_text(&mut self, string: Expr) -> Expr {
        let string = self.hold(string);
        self.slice(string.clone(), self.at.int(0), self.at.op(P::StringLength, [string]))
    }

    /// Takes apart an array or a slice, given as an expression without effects.
    pub(super) fn run(&mut self, ty: Ty, value: Expr) -> Run {
        let at = self.at;
        match self.form(ty) {
            Form::Array(element, length) => {
                Run { element, storage: value, start: at.int(0), length: at.int(length as i64) }
            }
            Form::Slice(element) => {
                let [storage, start, length] = ["storage", "start", "length"]
                    .map(|part| at.field(value.clone(), at.field_of("Slice", part)));
                Run { element, storage, start, length }
            }
            _ => unreachable!("only an array or a slice has elements"),
        }
    }

    /// The position in its storage of a run's element.
    pub(super) fn offset(&self, run: &Run, index: Expr) -> Expr {
        match constant(&run.start) {
            Some(0) => index,
            _ => self.at.op(P::IntAdd, [run.start.clone(), index]),
        }
    }

    pub(super) fn element(&self, run: &Run, index: Expr) -> Place {
        Place::new(run.element, PlaceKind::Element(run.storage.clone(), self.offset(run, index)))
    }

    /// The element at a `usize`, or else a panic.
    pub(super) fn checked_element(&mut self, run: &Run, index: Expr) -> Place {
        let position = match (constant(&index), constant(&run.length)) {
            (Some(index), Some(length)) if (0..length).contains(&index) => {
                self.at.int(index as i64)
            }
            _ => self.call_job(Job::CheckIndex, [index, run.length.clone()]),
        };
        let position = self.hold(position);
        self.element(run, position)
    }

    pub(super) fn index_check(&mut self) -> Defined {
        let at = self.at;
        self.helper(|this, [index, length]| {
            let length = this.hold(at.op(P::I64OfInt, [length]));
            let report = Job::Function(lang(this.cx, "panic_bounds_check"), Args::default());
            let panic = at.cast(this.call_job(report, [index.clone(), length.clone()]));
            at.if_(at.op(P::I64Ult, [index.clone(), length]), at.op(P::I64ToInt, [index]), panic)
        })
    }
}

/// The bytes of an array whose elements are all literals.
fn table(packing: Packing, values: &[surface::Expr]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for value in values {
        let bits = match value.kind {
            ExprKind::Literal(Literal::Bool(value)) => value.into(),
            ExprKind::Literal(Literal::Int(_, value)) => value as u64,
            ExprKind::Literal(Literal::Float(bits)) => bits,
            _ => return None,
        };
        bytes.extend(&bits.to_le_bytes()[..1 << packing.scale()]);
    }
    Some(bytes)
}
