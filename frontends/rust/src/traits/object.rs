//! Trait objects: what they implement, and which traits can have one.

use crate::hir::{DefId, DefKind};
use crate::ty::{Clause, Context, Flags, Fold, Object, Ty, TyKind};

impl Context<'_> {
    /// What it takes for `self_ty` to be made this object, and so what holds of the object itself.
    pub(crate) fn object_clauses(&self, object: Object, self_ty: Ty) -> Vec<Clause> {
        let traits = self.supertraits(object.trait_ref(self_ty).erased());
        let items = self.object_associated_types(object.trait_);
        let bindings = items.iter().zip(object.bindings).filter_map(|(&item, &value)| {
            let owner = traits.iter().find(|it| Some(it.def) == self.trait_of(item))?;
            Some(Clause::Projection(item, owner.args, value))
        });
        traits.iter().copied().map(Clause::Trait).chain(bindings).map(Fold::erased).collect()
    }

    /// Whether a trait, or an item of one, is only for types that are `Sized`.
    pub(crate) fn requires_sized_self(&self, def: DefId) -> bool {
        let sized = self.sized(self.identity(def).types[0]);
        self.elaborate(&self.conditions(def)).contains(&sized)
    }

    /// Why there can be no `dyn` of a trait.
    pub(crate) fn dyn_obstacle(&self, trait_: DefId) -> Option<String> {
        if self.requires_sized_self(trait_) {
            return Some("it requires `Self: Sized`".into());
        }
        self.supertrait_defs(trait_).into_iter().find_map(|def| {
            let this = self.identity(def).types[0];
            let takes_self = |clause: &Clause| {
                matches!(clause, Clause::Trait(it) if it.args.types[1..].iter().any(|&ty| exposes(ty, this)))
            };
            if self.implied_clauses(def).iter().any(takes_self) {
                return Some("a supertrait has `Self` as an argument".into());
            }
            self.program[def].kind.members().iter().find_map(|&item| {
                Some(format!("`{}` {}", self.name(item), self.item_obstacle(item, this)?))
            })
        })
    }

    fn item_obstacle(&self, item: DefId, this: Ty) -> Option<&'static str> {
        let generics = self.generics(item);
        let is_generic = generics.types.len() > generics.parent_types;
        match &self.program[item].kind {
            DefKind::Const(_) => Some("is an associated constant"),
            _ if self.requires_sized_self(item) => None,
            _ if is_generic => Some("has generic parameters"),
            DefKind::Function(function) if !function.has_self => Some("has no `self` parameter"),
            DefKind::Function(_) => {
                let signature = self.signature(item);
                let mut types = signature.inputs[1..].iter().chain([&signature.output]);
                match signature.output.has(Flags::OPAQUE) {
                    true => Some("returns an `impl Trait`"),
                    false => types.any(|&ty| exposes(ty, this)).then_some("uses the type `Self`"),
                }
            }
            _ => None,
        }
    }
}

/// Whether `Self` occurs other than as the owner of an associated type.
fn exposes(ty: Ty, this: Ty) -> bool {
    let mut found = ty == this;
    if !matches!(ty.kind(), TyKind::Projection(..)) {
        ty.kind().for_each_child(|child| found |= exposes(child, this));
    }
    found
}
