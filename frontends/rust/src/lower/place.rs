//! Places: reading them, writing them, borrowing them, and finding the places inside them.
//!
//! The expressions in a [`Place`] have no effects, so it can be used any number of times.

use frontdoor_sdk::surface::{
    self, Arm, Builtin, Constructor, Expr, FieldRef, Item, Name, Primitive,
};

use super::Lowerer;
use super::closure::Outer;
use super::job::{Defined, Job};
use super::layout::{Form, Packing, Repr};
use super::scope::{MovePath, Step};
use super::term::Terms;
use crate::hir::Mutability;
use crate::ty::{Ty, TyKind};

#[derive(Clone)]
pub(super) struct Place {
    pub(super) ty: Ty,
    pub(super) kind: PlaceKind,
    /// Present if it is, or is part of, something that this function has to drop.
    pub(super) path: Option<MovePath>,
    /// Whether nothing else can see it, so that its value can be taken without a copy.
    pub(super) is_temporary: bool,
    /// Its value, while a pattern is being matched against it.
    pub(super) known: Option<Expr>,
}

#[derive(Clone)]
pub(super) enum PlaceKind {
    /// Only its value is at hand, which is enough to read it, or to change an object.
    Value(Expr),
    Variable(Name),
    /// A field of an object of this type.
    Field(Expr, Ty, FieldRef),
    /// What a `&mut` to a scalar or a word leads to.
    Behind(Expr),
    /// Storage, and an index that is within it.
    Element(Expr, Expr),
    Uncaptured(Outer),
}

impl Place {
    pub(super) fn new(ty: Ty, kind: PlaceKind) -> Self {
        Self { ty, kind, path: None, is_temporary: false, known: None }
    }

    pub(super) fn value(ty: Ty, value: Expr) -> Self {
        Self::new(ty, PlaceKind::Value(value))
    }

    /// A part of it that is somewhere else.
    pub(super) fn part(&self, step: Step, ty: Ty, kind: PlaceKind) -> Self {
        let path = self.path.as_ref().map(|path| path.then(step));
        Self { path, is_temporary: self.is_temporary, ..Self::new(ty, kind) }
    }

    /// A part of it that is the whole of its representation.
    fn unwrapped(&self, step: Step, ty: Ty) -> Self {
        Self { known: self.known.clone(), ..self.part(step, ty, self.kind.clone()) }
    }
}

impl Lowerer<'_, '_> {
    /// What a place holds, neither moved nor copied. This is also a shared reference to it.
    pub(super) fn read(&mut self, place: &Place) -> Expr {
        let at = self.at;
        match (&place.kind, &place.known) {
            (_, Some(value)) | (PlaceKind::Value(value), _) => value.clone(),
            (PlaceKind::Variable(name), _) => at.name(name),
            (PlaceKind::Field(object, _, field), _) => at.field(object.clone(), field.clone()),
            (PlaceKind::Behind(pointer), _) => match self.repr(place.ty) {
                Repr::Scalar(packing) => self.call_job(Job::Read(packing), [pointer.clone()]),
                _ => at.op(Primitive::ReferenceGet, [pointer.clone()]),
            },
            (PlaceKind::Element(storage, index), _) => {
                let packing = self.packing(place.ty);
                self.load(packing, storage.clone(), index.clone())
            }
            (PlaceKind::Uncaptured(_), _) => unreachable!("a closure captures all that it reads"),
        }
    }

    /// Stores a value, without dropping the one that was there.
    pub(super) fn write(&mut self, place: &Place, value: Expr) {
        let (at, repr) = (self.at, self.repr(place.ty));
        let store = match (&place.kind, repr) {
            (_, Repr::Unit) => value,
            (PlaceKind::Value(object), _) => {
                let value = self.hold(value);
                return self.overwrite(place.ty, object, &value);
            }
            (PlaceKind::Behind(pointer), Repr::Scalar(packing)) => {
                self.call_job(Job::Write(packing), [pointer.clone(), value])
            }
            (PlaceKind::Behind(pointer), _) => {
                at.op(Primitive::ReferenceSet, [pointer.clone(), value])
            }
            (PlaceKind::Element(storage, index), _) => {
                let packing = self.packing(place.ty);
                self.store(packing, storage.clone(), index.clone(), value)
            }
            _ => at.assign(self.assignable(place), value),
        };
        self.emit(store);
    }

    /// A variable or a field as Surface has them, which must therefore be declared mutable.
    fn assignable(&mut self, place: &Place) -> surface::Place {
        match &place.kind {
            PlaceKind::Variable(name) => {
                self.frame.assigned.insert(name.clone());
                surface::Place::Variable(self.at.ident(name.clone()))
            }
            PlaceKind::Field(object, owner, field) => {
                self.layouts.mutated.insert(*owner);
                surface::Place::Field(object.clone().into(), field.clone())
            }
            _ => unreachable!("a closure captures all that it changes"),
        }
    }

    pub(super) fn borrow(&mut self, place: &Place, mutability: Mutability) -> Expr {
        let (at, repr) = (self.at, self.repr(place.ty));
        if mutability == Mutability::Not || !matches!(repr, Repr::Scalar(_) | Repr::Word) {
            return self.read(place);
        }
        match (place.kind.clone(), repr) {
            (PlaceKind::Behind(pointer), _) => pointer,
            (PlaceKind::Value(value), _) => self.allocate(place.ty, value),
            (PlaceKind::Element(storage, index), Repr::Word) => {
                at.op(Primitive::ArrayReference, [storage, index])
            }
            (PlaceKind::Element(storage, index), _) => {
                at.construct(at.path("Packed"), [storage, index])
            }
            (_, Repr::Word) => at.reference(self.assignable(place)),
            _ => at.construct(at.path("Slot"), [at.reference(self.assignable(place))]),
        }
    }

    /// A `&mut` to a new place that holds a value.
    pub(super) fn allocate(&mut self, ty: Ty, value: Expr) -> Expr {
        match self.repr(ty) {
            Repr::Scalar(_) => self.at.construct(self.at.path("Cell"), [value]),
            Repr::Word => self.block(|this| {
                let cell = Place::new(ty, PlaceKind::Variable(this.variable("cell", value)));
                this.borrow(&cell, Mutability::Mut)
            }),
            Repr::Unit | Repr::Object | Repr::Unsized => value,
        }
    }

    pub(super) fn behind_exclusive(&mut self, pointer: Expr, target: Ty) -> Place {
        match self.repr(target) {
            Repr::Scalar(_) | Repr::Word => Place::new(target, PlaceKind::Behind(pointer)),
            Repr::Unit | Repr::Object | Repr::Unsized => Place::value(target, pointer),
        }
    }

    /// What a reference or a box leads to.
    pub(super) fn deref(&mut self, place: &Place) -> Place {
        let form = self.form(place.ty);
        let (Form::Shared(target) | Form::Exclusive(target) | Form::Box(target)) = form else {
            unreachable!("only a pointer is dereferenced")
        };
        if let PlaceKind::Uncaptured(whole) = &place.kind {
            return self.captured_part(whole, Step::Contents, target);
        }
        let pointer = self.read(place);
        match form {
            Form::Shared(_) => Place::value(target, pointer),
            Form::Exclusive(_) => self.behind_exclusive(pointer, target),
            _ if self.repr(target) == Repr::Unsized => {
                place.part(Step::Contents, target, PlaceKind::Value(pointer))
            }
            _ => place.unwrapped(Step::Contents, target),
        }
    }

    pub(super) fn field(&mut self, place: &Place, variant: usize, index: usize) -> Place {
        let (step, ty) = (Step::Field(variant, index), self.fields(place.ty, variant)[index]);
        if let PlaceKind::Uncaptured(whole) = &place.kind {
            return self.captured_part(whole, step, ty);
        }
        match self.form(place.ty) {
            Form::Wrapper(filled) if filled == index => place.unwrapped(step, ty),
            Form::Wrapper(_) | Form::Nothing => {
                place.part(step, ty, PlaceKind::Value(self.at.unit()))
            }
            // The library declares a box as a struct that holds a pointer.
            Form::Box(_) => {
                let contents = self.deref(place);
                Place::value(ty, self.borrow(&contents, Mutability::Mut))
            }
            _ => {
                let (object, field) = (self.read(place), self.field_ref(place.ty, variant, index));
                place.part(step, ty, PlaceKind::Field(object, place.ty, field))
            }
        }
    }

    /// Runs code for the fields of whichever variant a place holds.
    pub(super) fn for_variant(
        &mut self,
        place: &Place,
        mut write: impl FnMut(&mut Self, usize, Vec<Place>) -> Expr,
    ) -> Expr {
        let mut code = |this: &mut Self, variant| {
            let fields = 0..this.fields(place.ty, variant).len();
            let fields = fields.map(|index| this.field(place, variant, index)).collect();
            this.block(|this| write(this, variant, fields))
        };
        if !matches!((self.form(place.ty), place.ty.kind()), (Form::Enum, TyKind::Adt(..))) {
            return code(self, 0);
        }
        let arms = (0..self.variant_count(place.ty)).map(|variant| {
            let at = self.at;
            let fields = self.fields(place.ty, variant).iter().map(|_| at.wildcard());
            let constructor = at.path(self.constructor(place.ty, variant));
            Arm::new(at.constructor_pattern(constructor, fields), code(self, variant))
        });
        let arms = arms.collect();
        self.at.switch(self.read(place), arms)
    }

    /// A `&mut` to a scalar leads to a cell of its own, a variable or field, or packed storage.
    pub(super) fn place_type(&self) -> Item {
        let (at, held) = (self.at, self.at.type_variable("a"));
        let packed = [Builtin::String, Builtin::INT].map(|it| at.builtin(it, []).into());
        let constructors = vec![
            Constructor::new(at.ident("Cell"), [at.declare_field("value", true, held.clone())]),
            Constructor::new(at.ident("Slot"), [at.builtin(Builtin::Reference, [held]).into()]),
            Constructor::new(at.ident("Packed"), packed),
        ];
        at.data("place".into(), &["a".into()], constructors)
    }

    /// Matches a `&mut` to a scalar. The code for each case is given the fields.
    fn by_location(
        &mut self,
        pointer: Expr,
        cell: impl FnOnce(FieldRef) -> Expr,
        slot: impl FnOnce(Expr) -> Expr,
        packed: impl FnOnce(&mut Self, Expr, Expr) -> Expr,
    ) -> Expr {
        let (at, [first, second]) = (self.at, [self.held_name(), self.held_name()]);
        let case = |name, fields: &[_]| at.constructor_pattern(at.path(name), fields.to_vec());
        let binders = [at.binder(&first), at.binder(&second)];
        let arms = vec![
            Arm::new(case("Cell", &[at.wildcard()]), cell(at.field_of("Cell", "value"))),
            Arm::new(case("Slot", &binders[..1]), slot(at.name(&first))),
            Arm::new(case("Packed", &binders), packed(self, at.name(&first), at.name(&second))),
        ];
        at.switch(pointer, arms)
    }

    pub(super) fn scalar_reader(&mut self, packing: Packing) -> Defined {
        let at = self.at;
        self.helper(|this, [pointer]| {
            this.by_location(
                pointer.clone(),
                |field| at.field(pointer, field),
                |slot| at.op(Primitive::ReferenceGet, [slot]),
                |this, storage, index| this.load(Some(packing), storage, index),
            )
        })
    }

    pub(super) fn scalar_writer(&mut self, packing: Packing) -> Defined {
        let at = self.at;
        self.helper(|this, [pointer, value]| {
            this.by_location(
                pointer.clone(),
                |field| at.assign(surface::Place::Field(pointer.into(), field), value.clone()),
                |slot| at.op(Primitive::ReferenceSet, [slot, value.clone()]),
                |this, storage, index| this.store(Some(packing), storage, index, value.clone()),
            )
        })
    }
}
