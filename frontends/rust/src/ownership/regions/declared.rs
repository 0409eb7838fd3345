//! What follows for regions from the declaration of a type. It is shared by all bodies.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::hir::{DefId, DefKind, Mutability};
use crate::ty::{Args, Clause, Context, Fold, Folder, Object, Region, TraitRef, Ty, TyKind};

/// The directions in which subtyping passes through a position.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Variance {
    pub(super) is_co: bool,
    pub(super) is_contra: bool,
}

impl Variance {
    pub(super) const CO: Self = Self { is_co: true, is_contra: false };
    pub(super) const CONTRA: Self = Self { is_co: false, is_contra: true };
    pub(super) const IN: Self = Self { is_co: true, is_contra: true };

    /// The variance of a position inside this one.
    pub(super) fn then(self, inner: Self) -> Self {
        Self {
            is_co: self.is_co && inner.is_co || self.is_contra && inner.is_contra,
            is_contra: self.is_co && inner.is_contra || self.is_contra && inner.is_co,
        }
    }

    fn add(&mut self, other: Self) {
        self.is_co |= other.is_co;
        self.is_contra |= other.is_contra;
    }
}

/// The variance of each of a type's parameters.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Variances {
    pub(super) regions: Vec<Variance>,
    pub(super) types: Vec<Variance>,
}

type Memo<K, V> = RefCell<FxHashMap<K, V>>;

pub(in crate::ownership) struct Declared<'a> {
    pub(super) cx: &'a Context<'a>,
    variances: Memo<DefId, Rc<Variances>>,
    implied: Memo<DefId, Rc<[Clause]>>,
    captured: Memo<DefId, Rc<[usize]>>,
    static_traits: Memo<DefId, bool>,
}

impl<'a> Declared<'a> {
    pub(in crate::ownership) fn new(cx: &'a Context<'a>) -> Self {
        let (variances, implied, captured, static_traits) = Default::default();
        Self { cx, variances, implied, captured, static_traits }
    }

    /// The types of the fields of all a type's variants.
    pub(super) fn fields(&self, adt: DefId) -> impl Iterator<Item = Ty> {
        self.cx.variants(adt).into_iter().flat_map(|variant| self.cx.fields(variant)).copied()
    }

    pub(super) fn variances(&self, adt: DefId) -> Rc<Variances> {
        if let Some(known) = self.variances.borrow().get(&adt) {
            return known.clone();
        }
        // Types may mention each other, so all that are met are revised until none changes.
        let (mut open, mut is_stale) = (Vec::new(), true);
        let mut result = self.variances_so_far(adt, &mut open);
        while std::mem::take(&mut is_stale) {
            for position in 0.. {
                let Some(&def) = open.get(position) else { break };
                let before = self.variances_so_far(def, &mut open);
                let mut after = Variances::clone(&before);
                self.fields(def).for_each(|ty| self.visit(ty, Variance::CO, &mut after, &mut open));
                is_stale |= after != *before;
                self.variances.borrow_mut().insert(def, Rc::new(after));
            }
            result = self.variances_so_far(adt, &mut open);
        }
        result
    }

    fn variances_so_far(&self, adt: DefId, open: &mut Vec<DefId>) -> Rc<Variances> {
        let start = || {
            open.push(adt);
            let cx = self.cx;
            let built_in = if cx.is_lang(adt, "unsafe_cell") {
                Variance::IN
            } else if cx.is_lang(adt, "phantom_data") || cx.program[adt].attributes.intrinsic {
                Variance::CO
            } else {
                Variance::default()
            };
            let generics = cx.generics(adt);
            let regions = vec![built_in; generics.regions.len()];
            Rc::new(Variances { regions, types: vec![built_in; generics.types.len()] })
        };
        self.variances.borrow_mut().entry(adt).or_insert_with(start).clone()
    }

    /// Adds the uses that a field's type makes of its owner's parameters.
    fn visit(&self, ty: Ty, at: Variance, found: &mut Variances, open: &mut Vec<DefId>) {
        let mut region = |region, variance| {
            if let Region::Param(_, index) = region {
                found.regions[index as usize].add(variance);
            }
        };
        let fixed = at.then(Variance::IN);
        match ty.kind() {
            TyKind::Param(_, index) => found.types[index as usize].add(at),
            TyKind::Ref(own, mutability, target) => {
                region(own, at);
                self.visit(
                    target,
                    if mutability == Mutability::Mut { fixed } else { at },
                    found,
                    open,
                );
            }
            TyKind::Adt(def, args) => {
                let inner = self.variances_so_far(def, open);
                args.regions
                    .iter()
                    .zip(&inner.regions)
                    .for_each(|(&it, &own)| region(it, at.then(own)));
                for (&argument, &own) in args.types.iter().zip(&inner.types) {
                    self.visit(argument, at.then(own), found, open);
                }
            }
            TyKind::FnPtr(signature) => {
                for &input in signature.inputs {
                    self.visit(input, at.then(Variance::CONTRA), found, open);
                }
                self.visit(signature.output, at, found, open);
            }
            kind @ (TyKind::Dyn(_) | TyKind::Projection(..)) => {
                if let TyKind::Dyn(object) = kind {
                    region(object.region, at);
                }
                kind.args().unwrap_or_default().regions.iter().for_each(|&it| region(it, fixed));
                kind.for_each_child(|child| self.visit(child, fixed, found, open));
            }
            kind => kind.for_each_child(|child| self.visit(child, at, found, open)),
        }
    }

    /// Adds what must outlive what for a type to make sense: `&'a T` needs `T: 'a`.
    pub(super) fn implied_by(&self, ty: Ty, found: &mut Vec<Clause>) {
        match ty.kind() {
            TyKind::Ref(region, _, target) => found.push(Clause::TypeOutlives(target, region)),
            TyKind::Adt(def, args) if !args.regions.is_empty() => {
                found.extend(self.implied_by_fields(def).iter().map(|clause| clause.subst(args)));
            }
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Slice(_) => {}
            _ => return,
        }
        ty.kind().for_each_child(|child| self.implied_by(child, found));
    }

    fn implied_by_fields(&self, adt: DefId) -> Rc<[Clause]> {
        if let Some(known) = self.implied.borrow().get(&adt) {
            return known.clone();
        }
        // A type that contains itself learns nothing more from doing so.
        self.implied.borrow_mut().insert(adt, Rc::new([]));
        let mut found = self.cx.predicates(adt).to_vec();
        found.retain(|it| matches!(it, Clause::TypeOutlives(..) | Clause::RegionOutlives(..)));
        self.fields(adt).for_each(|field| self.implied_by(field, &mut found));
        let distinct: indexmap::IndexSet<_> = found.into_iter().collect();
        let found: Rc<[Clause]> = distinct.into_iter().collect();
        self.implied.borrow_mut().insert(adt, found.clone());
        found
    }

    /// The region that an object outlives. Its trait may demand `'static`, whatever is written.
    pub(super) fn region_of(&self, object: Object) -> Region {
        let mut memo = self.static_traits.borrow_mut();
        let is_static = memo.entry(object.trait_).or_insert_with(|| {
            let own = TraitRef { def: object.trait_, args: self.cx.identity(object.trait_) };
            let demand = Clause::TypeOutlives(own.self_ty(), Region::Static);
            self.cx.elaborate(&[Clause::Trait(own)]).contains(&demand)
        });
        if *is_static { Region::Static } else { object.region }
    }

    /// The arguments that the type behind an `impl Trait` may mention: all its types, and those of
    /// its regions that its bounds name. In a trait or a trait's impl it may mention them all.
    pub(super) fn captured(&self, opaque: DefId, args: Args) -> Args {
        let mut memo = self.captured.borrow_mut();
        let positions = memo.entry(opaque).or_insert_with(|| {
            let program = self.cx.program;
            let mut owners = std::iter::successors(Some(opaque), |&it| program.generic_parent(it));
            let is_in_trait = owners.any(|it| match &program[it].kind {
                DefKind::Impl(it) => it.trait_ref.is_some(),
                kind => matches!(kind, DefKind::Trait(_)),
            });
            let is_named = vec![is_in_trait; self.cx.generics(opaque).regions.len()];
            let mut named = Named { cx: self.cx, seen: Vec::new(), is_named };
            named.in_bounds_of(opaque);
            (0..named.is_named.len()).filter(|&it| named.is_named[it]).collect()
        });
        let regions: Vec<_> =
            positions.iter().filter_map(|&it| args.regions.get(it).copied()).collect();
        Args::new(&regions, args.types)
    }
}

/// Finds the lifetime parameters that the bounds of an `impl Trait` name.
struct Named<'a> {
    cx: &'a Context<'a>,
    seen: Vec<DefId>,
    is_named: Vec<bool>,
}

impl Named<'_> {
    fn in_bounds_of(&mut self, opaque: DefId) {
        if !self.seen.contains(&opaque) {
            self.seen.push(opaque);
            for clause in self.cx.item_bounds(opaque).iter() {
                clause.fold(self);
            }
        }
    }
}

impl Folder for Named<'_> {
    fn ty(&mut self, ty: Ty) -> Ty {
        match ty.kind() {
            TyKind::Opaque(def, _) => {
                self.in_bounds_of(def);
                ty
            }
            _ => ty.fold_children(self),
        }
    }

    fn region(&mut self, region: Region) -> Region {
        if let Region::Param(_, index) = region
            && let Some(is_named) = self.is_named.get_mut(index as usize)
        {
            *is_named = true;
        }
        region
    }
}
