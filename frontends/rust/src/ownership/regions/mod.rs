//! Types with their regions put back, and what must outlive what for them to fit together.
//!
//! Inference erased every region in a body. Here each erased one becomes a variable, and relating
//! two types, or proving a bound, leaves requirements for the graph's builder to collect.

mod binders;
mod declared;
mod outlives;
mod solve;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::binders::Binders;
pub(super) use self::declared::Declared;
use self::declared::Variance;
use crate::capture::Captures;
use crate::hir::{DefId, Mutability};
use crate::traits::Env;
use crate::ty::{
    Args, Clause, ClosureId, Context, Fold, Folder, Object, Region, Signature, TraitRef, Ty, TyKind,
};
use crate::typed::Body;

/// The first region must outlive the second.
pub(super) type Outlives = (Region, Region);

/// The regions of a closure. No closure's type is a subtype of another, so all its uses share them.
pub(super) struct ClosureType {
    /// What it stores for each capture.
    pub(super) fields: Vec<Ty>,
    pub(super) signature: Signature,
    /// Whether it is only a guess that the regions in its inputs are chosen afresh by each call.
    pub(super) is_guess: bool,
}

pub(super) struct Regions<'a> {
    cx: &'a Context<'a>,
    env: Env,
    declared: &'a Declared<'a>,
    captures: &'a FxHashMap<ClosureId, Captures>,
    binders: Binders,
    /// The owner's bounds, and those that follow from them.
    assumptions: Rc<[Clause]>,
    closures: FxHashMap<ClosureId, Rc<ClosureType>>,
    projections: FxHashMap<Ty, Ty>,
    impls: FxHashMap<TraitRef, Args>,
    /// The number of variables. Variable `n` stands for the regions in type parameter `n`, if any.
    count: u32,
    required: Vec<Outlives>,
}

/// Puts a region wherever one has been erased.
struct Filler<'a, F> {
    cx: &'a Context<'a>,
    next: F,
    /// What to do first with each closure, function pointer and object.
    prepare: &'a mut dyn FnMut(Ty) -> Ty,
}

impl<F: FnMut() -> Region> Folder for Filler<'_, F> {
    fn ty(&mut self, ty: Ty) -> Ty {
        let cx = self.cx;
        let mut fill = |def, args: Args| match args.regions {
            [] => {
                let regions: Vec<_> =
                    cx.generics(def).regions.iter().map(|_| (self.next)()).collect();
                Args::new(&regions, args.types)
            }
            _ => args,
        };
        let filled = match ty.kind() {
            TyKind::Adt(def, args) => TyKind::Adt(def, fill(def, args)),
            TyKind::Projection(def, args) => TyKind::Projection(def, fill(def, args)),
            TyKind::Opaque(def, args) => TyKind::Opaque(def, fill(def, args)),
            TyKind::Closure(..) => return (self.prepare)(ty),
            TyKind::FnPtr(_) | TyKind::Dyn(_) => match (self.prepare)(ty).kind() {
                TyKind::Dyn(it) => TyKind::Dyn(Object { args: fill(it.trait_, it.args), ..it }),
                kind => kind,
            },
            kind => kind,
        };
        if filled == ty.kind() { ty } else { Ty::new(filled) }.fold_children(self)
    }

    fn region(&mut self, region: Region) -> Region {
        if region == Region::Erased { (self.next)() } else { region }
    }
}

impl<'a> Regions<'a> {
    pub(super) fn new(
        declared: &'a Declared<'a>,
        owner: DefId,
        body: &Body,
        captures: &'a FxHashMap<ClosureId, Captures>,
    ) -> Self {
        let cx = declared.cx;
        Self {
            cx,
            env: Env::Of(owner),
            declared,
            captures,
            binders: Binders::of(cx, owner, body),
            assumptions: cx.elaborate(&cx.predicates(owner)).into(),
            closures: FxHashMap::default(),
            projections: FxHashMap::default(),
            impls: FxHashMap::default(),
            count: cx.generics(owner).types.len() as u32,
            required: Vec::new(),
        }
    }

    /// The number of variables so far.
    pub(super) fn count(&self) -> u32 {
        self.count
    }

    pub(super) fn variable(&mut self) -> Region {
        self.count += 1;
        Region::Var(self.count - 1)
    }

    /// What has been required since this was last called.
    pub(super) fn take_required(&mut self) -> Vec<Outlives> {
        std::mem::take(&mut self.required)
    }

    /// Forgets what has been solved, which means nothing outside the graph that took its requirements.
    pub(super) fn forget_solutions(&mut self) {
        self.projections.clear();
        self.impls.clear();
    }

    /// Gives each erased region a variable of its own.
    pub(super) fn fresh<T: Fold>(&mut self, value: T) -> T {
        let (mut count, mut closures) = (self.count, Vec::new());
        let next = || {
            count += 1;
            Region::Var(count - 1)
        };
        let prepare = &mut |ty: Ty| match ty.kind() {
            TyKind::Closure(id, _, signature) => {
                closures.push((id, signature));
                ty
            }
            _ => self.binders.restore(self.cx, ty).0,
        };
        let filled = value.fold(&mut Filler { cx: self.cx, next, prepare });
        self.count = count;
        // A closure's variables belong to the outermost body in which its type appears.
        for (id, signature) in closures {
            self.closure(id, signature);
        }
        filled
    }

    pub(super) fn closure(&mut self, id: ClosureId, erased: Signature) -> Rc<ClosureType> {
        if let Some(known) = self.closures.get(&id) {
            return known.clone();
        }
        let captures = self.captures.get(&id).map_or(&[][..], |it| &it.list);
        let fields = captures.iter().map(|capture| self.fresh(capture.field_ty())).collect();
        let (shape, is_guess) = self.binders.of_closure(id).unwrap_or((erased, false));
        let closure = Rc::new(ClosureType { fields, signature: self.fresh(shape), is_guess });
        self.closures.insert(id, closure.clone());
        closure
    }

    /// Replaces the regions that a signature or bound binds by variables.
    pub(super) fn instantiate<T: Fold>(&mut self, value: T) -> T {
        binders::replace_bound(self.cx, value, || {
            self.count += 1;
            Region::Var(self.count - 1)
        })
    }

    pub(super) fn require(&mut self, longer: Region, shorter: Region) {
        let is_free = |region| !matches!(region, Region::Bound(_) | Region::Erased);
        if longer != shorter && longer != Region::Static && is_free(longer) && is_free(shorter) {
            self.required.push((longer, shorter));
        }
    }

    /// Lets a value of the first type be used as one of the second.
    pub(super) fn subtype(&mut self, sub: Ty, sup: Ty) {
        self.relate(sub, sup, Variance::CO);
    }

    fn relate_regions(&mut self, a: Region, b: Region, variance: Variance) {
        if variance.is_co {
            self.require(a, b);
        }
        if variance.is_contra {
            self.require(b, a);
        }
    }

    fn equate_args(&mut self, a: Args, b: Args) {
        for (&a, &b) in a.regions.iter().zip(b.regions) {
            self.relate_regions(a, b, Variance::IN);
        }
        self.relate_all(a.types, b.types, Variance::IN);
    }

    fn relate_all(&mut self, a: &[Ty], b: &[Ty], variance: Variance) {
        a.iter().zip(b).for_each(|(&a, &b)| self.relate(a, b, variance));
    }

    /// The types are the same but for their regions, or else one stands for the other unopened.
    fn relate(&mut self, a: Ty, b: Ty, variance: Variance) {
        match (a.kind(), b.kind()) {
            _ if a == b => {}
            (TyKind::Ref(region_a, mutability, a), TyKind::Ref(region_b, _, b)) => {
                self.relate_regions(region_a, region_b, variance);
                let own = if mutability == Mutability::Mut { Variance::IN } else { Variance::CO };
                self.relate_inner(a, b, variance, own);
            }
            (TyKind::Tuple(a), TyKind::Tuple(b)) => self.relate_all(a, b, variance),
            (TyKind::Array(a, _) | TyKind::Slice(a), TyKind::Array(b, _) | TyKind::Slice(b)) => {
                self.relate(a, b, variance);
            }
            (TyKind::Adt(def, a), TyKind::Adt(other, b)) if def == other => {
                let declared = self.declared.variances(def);
                for ((&a, &b), &own) in a.regions.iter().zip(b.regions).zip(&declared.regions) {
                    self.relate_regions(a, b, variance.then(own));
                }
                for ((&a, &b), &own) in a.types.iter().zip(b.types).zip(&declared.types) {
                    self.relate_inner(a, b, variance, own);
                }
            }
            (TyKind::FnPtr(a), TyKind::FnPtr(b)) => {
                let a = if variance == Variance::CO { self.instantiate(a) } else { a };
                self.relate_all(a.inputs, b.inputs, variance.then(Variance::CONTRA));
                self.relate(a.output, b.output, variance);
            }
            (TyKind::Dyn(a), TyKind::Dyn(b)) => {
                let regions = [a, b].map(|object| self.declared.region_of(object));
                self.relate_regions(regions[0], regions[1], variance);
                if a.trait_ == b.trait_ {
                    self.equate_args(a.args, b.args);
                    self.relate_all(a.bindings, b.bindings, Variance::IN);
                }
            }
            (TyKind::Opaque(def, a), TyKind::Opaque(other, b)) if def == other => {
                self.equate_args(self.declared.captured(def, a), self.declared.captured(def, b));
            }
            (TyKind::Projection(def, a), TyKind::Projection(other, b))
            | (TyKind::FnDef(def, a), TyKind::FnDef(other, b))
                if def == other =>
            {
                self.equate_args(a, b);
            }
            _ => {}
        }
    }

    /// Even behind `&mut` or in a cell, a coercion can shorten the region of an object.
    fn relate_inner(&mut self, a: Ty, b: Ty, outer: Variance, own: Variance) {
        self.relate(a, b, if let TyKind::Dyn(_) = a.kind() { outer } else { outer.then(own) });
    }

    /// Relates a pointer to the one that unsizing makes of it.
    pub(super) fn unsize(&mut self, from: Ty, to: Ty) {
        self.subtype(from, to);
        if let Some((concrete, object)) = binders::hidden_by_object(from, to) {
            self.type_outlives(concrete, self.declared.region_of(object));
            for clause in binders::object_clauses(self.cx, object, concrete) {
                self.prove(clause);
            }
        }
    }
}
