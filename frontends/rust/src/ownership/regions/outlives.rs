//! The regions in a type: those that bound it, those that a use needs and those that a drop needs.

use super::Regions;
use crate::hir::{CrateId, DefId, ParamKind};
use crate::ty::{Args, Clause, Fold, Region, Signature, Ty, TyKind};

/// Why a type's regions are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The type outlives whatever they all do.
    Outliving,
    /// They must hold wherever a value of the type may yet be used.
    Use,
}

impl Regions<'_> {
    pub(in crate::ownership) fn type_outlives(&mut self, ty: Ty, region: Region) {
        let mut found = Vec::new();
        self.collect(ty, Purpose::Outliving, &mut found);
        found.into_iter().for_each(|longer| self.require(longer, region));
    }

    /// Requires what a function may assume merely from the types in its signature.
    pub(in crate::ownership) fn well_formed(&mut self, signature: Signature) {
        let mut implied = Vec::new();
        for &ty in signature.inputs.iter().chain([&signature.output]) {
            self.declared.implied_by(ty, &mut implied);
        }
        implied.into_iter().for_each(|clause| self.prove(clause));
    }

    /// Requires what an impl's items may assume merely from the types in its header.
    pub(in crate::ownership) fn header_well_formed(&mut self, impl_: DefId) {
        let inputs = self.cx.impl_trait(impl_).map_or(&[][..], |it| it.args.types);
        self.well_formed(Signature { inputs, output: self.cx.type_of(impl_) });
    }

    /// Requires the owner's own bounds on regions, so that they can be taken as assumptions.
    pub(in crate::ownership) fn owners_bounds(&mut self) {
        for &clause in self.assumptions.clone().iter() {
            if let Clause::TypeOutlives(..) | Clause::RegionOutlives(..) = clause {
                self.prove(clause);
            }
        }
    }

    /// Requires that what an `impl Trait` may mention outlive a region.
    pub(in crate::ownership) fn captures_outlive(&mut self, opaque: DefId, region: Region) {
        let captured = self.declared.captured(opaque, self.cx.identity(opaque));
        captured.regions.iter().for_each(|&longer| self.require(longer, region));
        captured.types.iter().for_each(|&ty| self.type_outlives(ty, region));
    }

    pub(in crate::ownership) fn needed_by_use(&mut self, ty: Ty) -> Vec<Region> {
        let mut found = Vec::new();
        self.collect(ty, Purpose::Use, &mut found);
        found
    }

    pub(in crate::ownership) fn needed_by_drop(&mut self, ty: Ty) -> Vec<Region> {
        let mut found = Vec::new();
        self.collect_dropped(ty, &mut Vec::new(), &mut found);
        found
    }

    fn collect(&mut self, ty: Ty, purpose: Purpose, found: &mut Vec<Region>) {
        let mut add = |region| {
            if !matches!(region, Region::Bound(_) | Region::Erased) && !found.contains(&region) {
                found.push(region);
            }
        };
        match ty.kind() {
            TyKind::Param(id, index) => {
                let is_type = matches!(self.cx.program[id].kind, ParamKind::Type { .. });
                if is_type && purpose == Purpose::Outliving {
                    add(Region::Var(index));
                }
            }
            // Its trait, or a `where` clause, may bound it more closely than its arguments do.
            TyKind::Projection(..) if purpose == Purpose::Outliving => {}
            TyKind::Opaque(def, args) => match self.declared_bound(def, args) {
                Some(region) => add(region),
                None => {
                    let captured = self.declared.captured(def, args);
                    captured.regions.iter().copied().for_each(add);
                    captured.types.iter().for_each(|&it| self.collect(it, purpose, found));
                }
            },
            TyKind::Closure(id, _, erased) => {
                let closure = self.closure(id, erased);
                closure.fields.iter().for_each(|&field| self.collect(field, purpose, found));
                if purpose == Purpose::Use {
                    self.collect(Ty::new(TyKind::FnPtr(closure.signature)), purpose, found);
                }
            }
            kind => {
                match kind {
                    TyKind::Ref(region, ..) => add(region),
                    TyKind::Dyn(object) => add(self.declared.region_of(object)),
                    _ => {}
                }
                kind.args().unwrap_or_default().regions.iter().copied().for_each(add);
                kind.for_each_child(|child| self.collect(child, purpose, found));
            }
        }
    }

    /// The `'a` of `impl Trait + 'a`.
    fn declared_bound(&self, opaque: DefId, args: Args) -> Option<Region> {
        self.cx.item_bounds(opaque).iter().find_map(|clause| match clause.subst(args) {
            Clause::TypeOutlives(_, region) => Some(region),
            _ => None,
        })
    }

    /// `open` holds the types whose fields are being searched.
    fn collect_dropped(&mut self, ty: Ty, open: &mut Vec<Ty>, found: &mut Vec<Region>) {
        const DEEPEST: usize = 32;
        match ty.kind() {
            _ if !self.has_regions(ty) || open.contains(&ty) || open.len() > DEEPEST => {}
            TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Slice(_) => {
                ty.kind().for_each_child(|child| self.collect_dropped(child, open, found));
            }
            TyKind::Closure(id, _, erased) => {
                for &field in &self.closure(id, erased).fields {
                    self.collect_dropped(field, open, found);
                }
            }
            TyKind::Dyn(_) | TyKind::Opaque(..) | TyKind::Projection(..) => {
                self.collect(ty, Purpose::Use, found);
            }
            TyKind::Adt(def, args) => {
                let has_destructor = self.cx.drop_impl(ty.erased()).is_some();
                let parts: Vec<_> = if has_destructor && !self.may_dangle(def, args) {
                    return self.collect(ty, Purpose::Use, found);
                } else if has_destructor || self.cx.is_lang(def, "owned_box") {
                    args.types.to_vec()
                } else {
                    self.declared.fields(def).map(|field| field.subst(args)).collect()
                };
                open.push(ty);
                for part in parts {
                    let part = self.normalise(part);
                    self.collect_dropped(part, open, found);
                }
                open.pop();
            }
            _ => {}
        }
    }

    /// Whether a destructor does no more with its type's arguments than drop values of them. That is
    /// so of the library's containers, and not of its types that borrow or that need a trait.
    fn may_dangle(&self, adt: DefId, args: Args) -> bool {
        let is_plain = |clause: &Clause| matches!(clause, Clause::Trait(it) if self.cx.is_lang(it.def, "sized"));
        adt.krate == CrateId::STD
            && args.regions.is_empty()
            && self.cx.predicates(adt).iter().all(is_plain)
    }

    /// Whether a type has regions, erased or not.
    pub(super) fn has_regions(&self, ty: Ty) -> bool {
        let mut found = match ty.kind() {
            TyKind::Ref(..) | TyKind::Dyn(_) | TyKind::Closure(..) => true,
            TyKind::Adt(def, _) | TyKind::Projection(def, _) | TyKind::Opaque(def, _) => {
                !self.cx.generics(def).regions.is_empty()
            }
            _ => false,
        };
        ty.kind().for_each_child(|child| found = found || self.has_regions(child));
        found
    }
}
