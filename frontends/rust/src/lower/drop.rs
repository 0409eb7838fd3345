//! What dropping a value does. Memory is collected, so for most types that is nothing.

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::job::{Defined, Job};
use super::layout::Form;
use super::place::Place;
use super::scope::Step;
use super::term::Terms;
use crate::hir::Mutability;
use crate::ty::{Ty, TyKind};

/// The library's types whose `Drop` only drops values of their arguments.
const CONTAINERS: [&str; 4] = ["vec", "vec_into_iter", "vec_deque", "unsafe_cell"];

/// A type that owns this many others contains itself at ever larger arguments.
const MAX_OWNED: usize = 5_000;

impl Lowerer<'_, '_> {
    /// Whether dropping a value could have an effect.
    pub(super) fn needs_drop(&mut self, ty: Ty) -> bool {
        if let Some(&known) = self.layouts.needs_drop.get(&ty) {
            return known;
        }
        let (mut seen, mut pending) = (FxHashSet::from_iter([ty]), vec![ty]);
        while let Some(next) = pending.pop().filter(|_| seen.len() < MAX_OWNED) {
            let owned = match self.layouts.needs_drop.get(&next) {
                Some(&known) => (!known).then(Vec::new),
                None => self.owned_types(next),
            };
            let Some(owned) = owned else {
                self.layouts.needs_drop.insert(ty, true);
                return true;
            };
            pending.extend(owned.into_iter().filter(|&it| seen.insert(it)));
        }
        self.layouts.needs_drop.extend(seen.into_iter().map(|it| (it, false)));
        false
    }

    /// The types that are dropped with this one, unless dropping it does more than that.
    fn owned_types(&mut self, ty: Ty) -> Option<Vec<Ty>> {
        match (self.form(ty), ty.kind()) {
            (Form::Dyn, _) => None,
            (Form::Box(part) | Form::Array(part, _) | Form::Slice(part), _) => Some(vec![part]),
            (_, TyKind::Adt(def, args)) if CONTAINERS.iter().any(|it| self.cx.is_lang(def, it)) => {
                Some(args.types.to_vec())
            }
            (_, TyKind::Adt(..)) if self.cx.drop_impl(ty).is_some() => None,
            _ => Some(
                (0..self.variant_count(ty)).flat_map(|it| self.fields(ty, it)).copied().collect(),
            ),
        }
    }

    /// Drops whatever has not been moved out of a place.
    pub(super) fn drop_place(&mut self, place: &Place) {
        if !self.needs_drop(place.ty) {
            return;
        }
        let path = place.path.as_ref();
        let drop = if path.is_some_and(|path| self.frame.owners.is_taken_apart(path)) {
            self.effects(|this| this.drop_parts(place))
        } else {
            let value = self.read(place);
            self.call_job(Job::Drop(place.ty), [value])
        };
        let at = self.at;
        self.emit(match path.and_then(|path| self.frame.owners.flag(path)) {
            Some(flag) => at.when(at.name(&flag), drop),
            None => drop,
        });
    }

    fn drop_parts(&mut self, place: &Place) {
        let whole = self.read(place);
        match self.form(place.ty) {
            Form::Dyn => {
                let drop = self.drop_object(place.ty, whole);
                self.emit(drop);
            }
            Form::Box(_) => {
                let contents = self.deref(place);
                self.drop_place(&contents);
            }
            Form::Array(element, length) if place.path.is_some() => {
                let run = self.run(place.ty, whole);
                for index in 0..length {
                    let kind = self.element(&run, self.at.int(index as i64)).kind;
                    self.drop_place(&place.part(Step::Element(index), element, kind));
                }
            }
            Form::Array(..) | Form::Slice(_) => {
                let run = self.run(place.ty, whole);
                self.repeat(run.length.clone(), |this, at| {
                    this.drop_place(&this.element(&run, at))
                });
            }
            _ => {
                let drop = self.for_variant(place, |this, _, fields| {
                    fields.iter().for_each(|field| this.drop_place(field));
                    this.at.unit()
                });
                self.emit(drop);
            }
        }
    }

    pub(super) fn drop_glue(&mut self, ty: Ty) -> Defined {
        self.function(None, (&[ty], Ty::unit()), |this, mut arguments| {
            let name = this.variable("dropped", arguments.remove(0));
            let place = Place::new(ty, super::place::PlaceKind::Variable(name));
            if let TyKind::Adt(..) = ty.kind()
                && let Some((method, args)) = this.cx.drop_impl(ty)
            {
                let receiver = this.borrow(&place, Mutability::Mut);
                let call = this.call_job(Job::Function(method, args), [receiver]);
                this.emit(call);
            }
            this.drop_parts(&place);
            this.at.unit()
        })
    }
}
