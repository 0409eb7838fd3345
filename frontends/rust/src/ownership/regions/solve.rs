//! Bounds and associated types, with regions.
//!
//! Inference has shown that each bound holds, and the trait solver says by which impl. What is left
//! is to match that impl again with the regions in place.

use super::declared::Variance;
use super::{Regions, binders};
use crate::hir::DefId;
use crate::traits::Source;
use crate::ty::{Args, Clause, Flags, Fold, Region, Signature, TraitRef, Ty, TyKind};

impl Regions<'_> {
    /// Replaces each associated type by its value, where that is known.
    pub(in crate::ownership) fn normalise<T: Fold>(&mut self, value: T) -> T {
        value.fold(&mut |ty: Ty| match ty.kind() {
            _ if !ty.has(Flags::PROJECTION) => ty,
            TyKind::Closure(..) => ty,
            TyKind::Projection(def, args) => {
                let args = self.normalise(args);
                self.project(def, args)
            }
            _ => ty.fold_children(&mut |child: Ty| self.normalise(child)),
        })
    }

    /// The type with regions, if it agrees with what inference found, or else that with new regions.
    pub(in crate::ownership) fn conform(&mut self, ty: Ty, erased: Ty) -> Ty {
        if ty.erased() == erased { ty } else { self.fresh(erased) }
    }

    /// The arguments for one use of a function or constant, whose bounds are required.
    pub(in crate::ownership) fn use_item(&mut self, def: DefId, types: &'static [Ty]) -> Args {
        let regions: Vec<_> =
            self.cx.generics(def).regions.iter().map(|_| self.variable()).collect();
        let args = Args::new(&regions, types);
        self.cx.predicates(def).iter().for_each(|clause| self.prove(clause.subst(args)));
        args
    }

    /// The signature of one call of a function item, a function pointer or a closure.
    pub(in crate::ownership) fn call(&mut self, callee: Ty) -> Option<Signature> {
        let signature = match callee.kind() {
            TyKind::FnDef(def, args) => {
                let args = self.use_item(def, args.types);
                self.normalise(self.cx.signature(def).subst(args))
            }
            TyKind::FnPtr(signature) => self.instantiate(signature),
            TyKind::Closure(id, _, erased) => {
                let signature = self.closure(id, erased).signature;
                self.instantiate(signature)
            }
            _ => return None,
        };
        self.well_formed(signature);
        Some(signature)
    }

    pub(in crate::ownership) fn prove(&mut self, clause: Clause) {
        match clause {
            Clause::RegionOutlives(longer, shorter) => self.require(longer, shorter),
            Clause::TypeOutlives(ty, region) => {
                let ty = self.normalise(ty);
                self.type_outlives(ty, region);
            }
            Clause::Projection(def, args, expected) => {
                let (args, expected) = (self.normalise(args), self.normalise(expected));
                let actual = self.project(def, args);
                self.relate(actual, expected, Variance::IN);
            }
            // A bound by one of the `Fn` traits always comes with one on its `Output`.
            Clause::Trait(goal) if binders::is_call_trait(self.cx, goal.def) => {}
            Clause::Trait(goal) if self.cx.is_lang(goal.def, "sized") => {}
            Clause::Trait(goal) => {
                let goal = self.normalise(goal);
                if self.mentions_regions(goal.args) && self.by_impl(goal).is_none() {
                    self.by_assumption(goal.args, |clause| match clause {
                        Clause::Trait(it) if it.def == goal.def => Some(it.args),
                        _ => None,
                    });
                }
            }
        }
    }

    fn mentions_regions(&self, args: Args) -> bool {
        !args.regions.is_empty() || args.types.iter().any(|&ty| self.has_regions(ty))
    }

    /// The value of an associated type, whose arguments are normalised.
    fn project(&mut self, def: DefId, args: Args) -> Ty {
        let projection = Ty::new(TyKind::Projection(def, args));
        if let Some(&known) = self.projections.get(&projection) {
            return known;
        }
        let erased = self.cx.normalize(self.env, projection.erased());
        // This ends a search that leads back here.
        self.projections.insert(projection, erased);
        if !self.mentions_regions(args) && !self.has_regions(erased) {
            return erased;
        }
        let value = self.value_of(def, args).unwrap_or(projection);
        let value = self.conform(value, erased);
        self.projections.insert(projection, value);
        value
    }

    fn value_of(&mut self, def: DefId, args: Args) -> Option<Ty> {
        let trait_ = self.cx.trait_of(def)?;
        if binders::is_call_trait(self.cx, trait_)
            && let Some(signature) = self.call(args.types[0])
        {
            self.subtype(args.types[1], Ty::tuple(signature.inputs));
            return Some(signature.output);
        }
        let assumed = self.by_assumption(args, |clause| match clause {
            Clause::Projection(other, args, _) if other == def => Some(args),
            _ => None,
        });
        if let Some(Clause::Projection(_, _, value)) = assumed {
            return Some(self.normalise(value));
        }

        let generics = self.cx.generics(def);
        let (regions, own_regions) = args.regions.split_at_checked(generics.parent_regions)?;
        let (types, own_types) = args.types.split_at(generics.parent_types);
        let (impl_, args) =
            self.by_impl(TraitRef { def: trait_, args: Args { regions, types } })?;
        let item = self.cx.program.member(impl_, self.cx.program[def].ident.name)?;
        let args =
            Args::new(&[args.regions, own_regions].concat(), &[args.types, own_types].concat());
        Some(self.normalise(self.cx.type_of(item).subst(args)))
    }

    /// Matches a goal with the one clause that is known of its `Self` and fits it. `args_of` gives
    /// the arguments of a clause of the right sort.
    fn by_assumption(
        &mut self,
        goal: Args,
        args_of: impl Fn(Clause) -> Option<Args>,
    ) -> Option<Clause> {
        let (cx, self_ty) = (self.cx, goal.types[0]);
        let own = match self_ty.kind() {
            TyKind::Opaque(def, args) | TyKind::Projection(def, args) => {
                cx.item_bounds(def).iter().map(|clause| clause.subst(args)).collect()
            }
            TyKind::Dyn(object) => binders::object_clauses(cx, object, self_ty),
            _ => Vec::new(),
        };
        let (erased, own) = (goal.erased(), cx.elaborate(&own));
        let mut fitting = own.iter().chain(&*self.assumptions).copied().filter(|&clause| {
            args_of(clause).is_some_and(|args| cx.normalize(self.env, args.erased()) == erased)
        });
        let clause = fitting.next()?;
        if fitting.any(|other| other != clause) {
            return None;
        }
        let clause = self.instantiate(clause);
        let args = self.normalise(args_of(clause)?);
        self.equate_args(goal, args);
        Some(clause)
    }

    /// The impl that proves a goal, and its arguments. Its own bounds are required.
    fn by_impl(&mut self, goal: TraitRef) -> Option<(DefId, Args)> {
        let Source::Impl(impl_, erased) = self.cx.select(self.env, goal.erased())? else {
            return None;
        };
        if let Some(&known) = self.impls.get(&goal) {
            return Some((impl_, known));
        }
        let header = self.cx.impl_trait(impl_)?;
        let mut matched = Matched {
            regions: vec![None; self.cx.generics(impl_).regions.len()],
            types: vec![None; erased.types.len()],
        };
        matched.args(header.args, goal.args);
        let regions: Vec<_> =
            matched.regions.iter().map(|it| it.unwrap_or_else(|| self.variable())).collect();
        let types = matched.types.iter().zip(erased.types);
        let types: Vec<_> = types.map(|(it, &ty)| it.unwrap_or_else(|| self.fresh(ty))).collect();
        let args = Args::new(&regions, &types);
        self.impls.insert(goal, args);

        let header = self.normalise(header.args.subst(args));
        self.equate_args(goal.args, header);
        self.cx.predicates(impl_).iter().for_each(|clause| self.prove(clause.subst(args)));
        Some((impl_, args))
    }
}

/// What stands in a goal where each of an impl's parameters first appears in its header. Using
/// these rather than new variables makes equal goals look equal, so that each is solved once.
struct Matched {
    regions: Vec<Option<Region>>,
    types: Vec<Option<Ty>>,
}

impl Matched {
    fn args(&mut self, header: Args, goal: Args) {
        header.regions.iter().zip(goal.regions).for_each(|(&a, &b)| self.region(a, b));
        header.types.iter().zip(goal.types).for_each(|(&a, &b)| self.ty(a, b));
    }

    fn region(&mut self, header: Region, goal: Region) {
        if let Region::Param(_, index) = header {
            self.regions[index as usize].get_or_insert(goal);
        }
    }

    fn ty(&mut self, header: Ty, goal: Ty) {
        match (header.kind(), goal.kind()) {
            (TyKind::Param(_, index), _) => _ = self.types[index as usize].get_or_insert(goal),
            (TyKind::Ref(region, _, target), TyKind::Ref(actual, _, goal)) => {
                self.region(region, actual);
                self.ty(target, goal);
            }
            (TyKind::Adt(_, header), TyKind::Adt(_, goal)) => self.args(header, goal),
            (TyKind::Tuple(header), TyKind::Tuple(goal)) => {
                header.iter().zip(goal).for_each(|(&a, &b)| self.ty(a, b));
            }
            (TyKind::Array(a, _), TyKind::Array(b, _)) | (TyKind::Slice(a), TyKind::Slice(b)) => {
                self.ty(a, b);
            }
            _ => {}
        }
    }
}
