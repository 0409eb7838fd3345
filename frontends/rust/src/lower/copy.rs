//! Value semantics over objects that are changed in place.
//!
//! Moving an object hands over the pointer. Copying one must make a new object, unless the program
//! never changes a value of its type in place, which is known only once all of it has been lowered.

use frontdoor_sdk::surface::Expr;

use super::layout::Form;
use super::place::Place;
use super::term::Terms;
use super::{CONCRETE, Lowerer};
use crate::ty::Ty;

impl Lowerer<'_, '_> {
    /// Moves or copies a value out of a place.
    pub(super) fn take(&mut self, place: &Place) -> Expr {
        let value = self.read(place);
        if self.needs_drop(place.ty) {
            self.note_move(place);
        } else if !place.is_temporary
            && self.has_parts(place.ty)
            && self.cx.is_copy(CONCRETE, place.ty)
        {
            return self.copy(place.ty, value);
        }
        value
    }

    fn has_parts(&mut self, ty: Ty) -> bool {
        let ty = self.representative(ty);
        match self.form(ty) {
            Form::Record | Form::Array(..) => true,
            Form::Enum => (0..self.variant_count(ty)).any(|it| !self.fields(ty, it).is_empty()),
            _ => false,
        }
    }

    /// Copies a value of a type that is `Copy`.
    pub(super) fn copy(&mut self, ty: Ty, value: Expr) -> Expr {
        if !self.has_parts(ty) {
            return value;
        }
        let ty = self.representative(ty);
        if !self.layouts.copies.contains_key(&ty) {
            let name = self.fresh("copy");
            self.layouts.copies.insert(ty, name);
        }
        self.at.call(self.at.name(&self.layouts.copies[&ty]), [value])
    }

    /// Whether two owners of one value could tell that they share it.
    fn is_changed_in_place(&mut self, ty: Ty) -> bool {
        let ty = self.representative(ty);
        match self.form(ty) {
            Form::Array(..) => true,
            Form::Record | Form::Enum => {
                self.layouts.mutated.contains(&ty)
                    || (0..self.variant_count(ty)).any(|variant| {
                        self.fields(ty, variant).iter().any(|&it| self.is_changed_in_place(it))
                    })
            }
            _ => false,
        }
    }

    pub(super) fn define_copies(&mut self) {
        self.at = self.library;
        let mut next = 0;
        while let Some((&ty, name)) = self.layouts.copies.get_index(next) {
            let name = name.clone();
            let copier = self.function(None, (&[ty], ty), |this, mut arguments| {
                this.deep_copy(ty, arguments.remove(0))
            });
            self.define(name, copier);
            next += 1;
        }
    }

    fn deep_copy(&mut self, ty: Ty, value: Expr) -> Expr {
        if !self.is_changed_in_place(ty) {
            return value;
        }
        let Form::Array(element, _) = self.form(ty) else {
            return self.for_variant(&Place::value(ty, value), |this, variant, fields| {
                let fields = fields.iter().map(|field| this.copy_of(field)).collect();
                this.construct(ty, variant, fields)
            });
        };
        let copy = self.shallow_copy(ty, &value);
        if self.is_changed_in_place(element) {
            let run = self.run(ty, copy.clone());
            self.repeat(run.length.clone(), |this, index| {
                let element = this.element(&run, index);
                let own = this.copy_of(&element);
                this.write(&element, own);
            });
        }
        copy
    }

    fn copy_of(&mut self, place: &Place) -> Expr {
        let value = self.read(place);
        self.copy(place.ty, value)
    }

    /// A new object with the same parts, which keeps them while the first is overwritten.
    pub(super) fn shallow_copy(&mut self, ty: Ty, object: &Expr) -> Expr {
        let ty = self.representative(ty);
        if let Form::Array(..) = self.form(ty) {
            let run = self.run(ty, object.clone());
            return self.duplicate(run);
        }
        let copy = self.for_variant(&Place::value(ty, object.clone()), |this, _, fields| {
            let fields = fields.iter().map(|field| this.read(field)).collect();
            this.construct(ty, 0, fields)
        });
        self.hold(copy)
    }

    /// Gives one object the parts of another, where no one can be told to point elsewhere.
    pub(super) fn overwrite(&mut self, ty: Ty, object: &Expr, value: &Expr) {
        let ty = self.representative(ty);
        match self.form(ty) {
            Form::Array(..) => {
                let [from, to] = [value, object].map(|it| self.run(ty, it.clone()));
                let transfer = self.transfer(from, to);
                self.emit(transfer);
            }
            Form::Record => {
                let [from, to] = [value, object].map(|it| Place::value(ty, it.clone()));
                for index in 0..self.fields(ty, 0).len() {
                    let [from, to] = [&from, &to].map(|whole| self.field(whole, 0, index));
                    let part = self.read(&from);
                    self.write(&to, part);
                }
            }
            // Anything else is only a bare value where it is a temporary that is not seen again.
            _ => {}
        }
    }
}
