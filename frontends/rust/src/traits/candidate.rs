//! Choosing the one reason why a trait might be implemented.

use super::index::may_match;
use super::{Answer, Failure, Solver};
use crate::hir::{CrateId, DefId, DefKind};
use crate::ty::{Args, Clause, ClosureKind, Context, Flags, Fold, Signature, TraitRef, Ty, TyKind};

/// Why a trait is implemented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Impl(DefId, Args),
    /// A `where` clause, or a bound on an associated type or an `impl Trait`.
    Bound,
    /// The type is a `dyn` of the trait or of a subtrait.
    Object,
    Builtin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Candidate {
    Builtin,
    Bound(TraitRef),
    Object(TraitRef),
    Impl(DefId),
}

pub(super) enum Selection {
    None,
    One(Candidate),
    Undecided,
}

impl Context<'_> {
    /// Which of the `Fn` traits this is.
    pub(crate) fn closure_kind(&self, trait_: DefId) -> Option<ClosureKind> {
        match self.lang_name(trait_) {
            "fn" => Some(ClosureKind::Fn),
            "fn_mut" => Some(ClosureKind::FnMut),
            "fn_once" => Some(ClosureKind::FnOnce),
            _ => None,
        }
    }
}

impl Solver<'_> {
    /// The signature of a closure, function item or function pointer, not yet normalised.
    pub(crate) fn callable(&self, ty: Ty) -> Option<Signature> {
        match ty.kind() {
            TyKind::FnDef(def, args) => Some(self.cx.signature(def).erased().subst(args)),
            TyKind::FnPtr(signature) | TyKind::Closure(_, _, signature) => Some(signature),
            _ => None,
        }
    }

    /// As in rustc, a bound wins over an impl even if that decides a variable, and the conditions
    /// of impls are looked at only to choose between several.
    pub(super) fn select(&mut self, goal: TraitRef) -> Selection {
        let self_ty = goal.self_ty();
        if self_ty.is_unknown() {
            return Selection::Undecided;
        }
        if self.builtin_conditions(goal).is_some() {
            return Selection::One(Candidate::Builtin);
        }
        let assumptions = self.assumptions.clone();
        let mut assumed = self.fitting(goal, &assumptions);
        let is_global = |it: &TraitRef| !it.has(Flags::PARAM);
        let global: Vec<_> = assumed.extract_if(.., |it| is_global(it)).collect();
        if assumed.is_empty() {
            let promised = self.promises(self_ty);
            assumed = self.fitting(goal, &promised);
        }
        let is_object = matches!(self_ty.kind(), TyKind::Dyn(_));
        match assumed[..] {
            [] => {}
            [only] if is_object => return Selection::One(Candidate::Object(only)),
            [only] => return Selection::One(Candidate::Bound(only)),
            [first, ..] if !goal.has(Flags::INFER) => {
                return Selection::One(Candidate::Bound(first));
            }
            _ => return Selection::Undecided,
        }
        match (self.select_impl(goal), global.first()) {
            (Selection::None, Some(&bound)) => Selection::One(Candidate::Bound(bound)),
            (selection, _) => selection,
        }
    }

    fn select_impl(&mut self, goal: TraitRef) -> Selection {
        let cx = self.cx;
        let mut impls = cx.impls_for(goal.def, goal.self_ty());
        impls.retain(|&def| {
            cx.header(def).types.iter().zip(goal.args.types).all(|(&a, &b)| may_match(a, b))
        });
        if let [only] = impls[..] {
            return Selection::One(Candidate::Impl(only));
        }
        let mut found = None;
        for def in impls {
            let answer = self.probe(|this| match this.confirm(goal, Candidate::Impl(def)) {
                Ok((_, conditions)) => {
                    let mut goals = Vec::new();
                    for condition in conditions {
                        let condition = this.normalize(condition, &mut goals);
                        goals.push(condition);
                    }
                    this.answer(goals)
                }
                Err(_) => Answer::No,
            });
            // Impls do not overlap, so the first that fits known types is the only one.
            if answer == Answer::Yes && !goal.has(Flags::INFER) {
                return Selection::One(Candidate::Impl(def));
            }
            if answer != Answer::No && found.replace(def).is_some() {
                return Selection::Undecided;
            }
        }
        found.map_or(Selection::None, |def| Selection::One(Candidate::Impl(def)))
    }

    /// The different clauses that might be the goal.
    fn fitting(&mut self, goal: TraitRef, clauses: &[Clause]) -> Vec<TraitRef> {
        let mut found = Vec::new();
        for &clause in clauses {
            if let Clause::Trait(it) = clause
                && it.def == goal.def
                && !found.contains(&it)
                && self.probe(|this| this.confirm(goal, Candidate::Bound(it)).is_ok())
            {
                found.push(it);
            }
        }
        found
    }

    /// What is known of a type that hides another, not yet normalised.
    pub(crate) fn promises(&self, ty: Ty) -> Vec<Clause> {
        let cx = self.cx;
        match ty.kind() {
            TyKind::Projection(def, args) | TyKind::Opaque(def, args) => {
                let bounds = super::index::without_regions(&cx.item_bounds(def));
                let mut all =
                    cx.elaborate(&bounds.iter().map(|it| it.subst(args)).collect::<Vec<_>>());
                all.iter_mut().for_each(|it| *it = it.erased());
                // `impl Iterator<Item: Debug>` makes a promise about a type other than itself.
                if let TyKind::Projection(..) = ty.kind() {
                    all.extend(self.promises(args.types[0]));
                }
                all
            }
            TyKind::Dyn(object) => cx.object_clauses(object, ty),
            _ => Vec::new(),
        }
    }

    /// What it takes, if the compiler itself implements the trait for this kind of type.
    fn builtin_conditions(&self, goal: TraitRef) -> Option<Vec<Clause>> {
        let (cx, ty) = (self.cx, goal.self_ty());
        let same_of = |part: Ty| Clause::Trait(TraitRef::new(goal.def, &[part]));
        match (cx.lang_name(goal.def), ty.kind()) {
            ("sized", TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(_)) => None,
            ("sized", TyKind::Param(..) | TyKind::Projection(..)) => None,
            ("sized", TyKind::Tuple([.., last])) => Some(vec![same_of(*last)]),
            ("sized", TyKind::Adt(def, args)) => {
                Some(Vec::from_iter(cx.unsized_tail(def).map(|it| same_of(it.subst(args)))))
            }
            ("sized", _) => Some(Vec::new()),
            (name @ ("send" | "sync" | "unpin"), _) => {
                Some(self.auto_parts(goal, name)?.into_iter().map(same_of).collect())
            }
            ("copy" | "clone", _) if ty.is_scalar() && ty.has(Flags::INFER) => Some(Vec::new()),
            ("copy" | "clone", TyKind::Closure(id, args, _)) => {
                let captures = cx.traits.captures.peek(id).unwrap_or_default();
                Some(captures.iter().map(|it| same_of(it.erased().subst(args))).collect())
            }
            ("copy" | "clone", TyKind::FnDef(..) | TyKind::FnPtr(_))
            | (
                "fn" | "fn_mut" | "fn_once",
                TyKind::FnDef(..) | TyKind::FnPtr(_) | TyKind::Closure(..),
            ) => Some(Vec::new()),
            _ => None,
        }
    }

    /// The types that must have an auto trait for this one to have it, unless an impl or a bound
    /// must say. A `dyn` or an `impl Trait` is given the benefit of the doubt.
    fn auto_parts(&self, goal: TraitRef, name: &str) -> Option<Vec<Ty>> {
        let (cx, ty) = (self.cx, goal.self_ty());
        Some(match ty.kind() {
            TyKind::Param(..) | TyKind::Projection(..) => return None,
            TyKind::Adt(..) if !cx.impls_for(goal.def, ty).is_empty() => return None,
            // The library's types are made of handles, so their arguments stand for their fields.
            TyKind::Adt(def, args) if def.krate == CrateId::STD => {
                match (cx.lang_name(def), name) {
                    ("rc" | "rc_weak", "send" | "sync") | ("cell" | "ref_cell", "sync") => {
                        return None;
                    }
                    ("mutex" | "rw_lock", _) => Vec::new(),
                    _ => args.types.to_vec(),
                }
            }
            TyKind::Adt(def, args) => {
                let fields = cx.variants(def).into_iter().flat_map(|it| cx.fields(it));
                fields.map(|it| it.erased().subst(args)).collect()
            }
            TyKind::Tuple(parts) => parts.to_vec(),
            TyKind::Array(inner, _) | TyKind::Slice(inner) | TyKind::Ref(_, _, inner) => {
                vec![inner]
            }
            _ => Vec::new(),
        })
    }

    /// Commits to a candidate, and gives its conditions, which are not yet normalised.
    pub(super) fn confirm(
        &mut self,
        goal: TraitRef,
        candidate: Candidate,
    ) -> Result<(Source, Vec<Clause>), Failure> {
        let mut conditions = Vec::new();
        let (source, types) = match candidate {
            Candidate::Builtin => return self.confirm_builtin(goal),
            Candidate::Bound(it) => {
                (Source::Bound, self.bound_types(it.args, goal.args, &mut conditions))
            }
            Candidate::Object(it) => {
                (Source::Object, self.bound_types(it.args, goal.args, &mut conditions))
            }
            Candidate::Impl(def) => {
                let (header, args) = (self.cx.header(def), self.fresh_args(def));
                let types = self.normalize(header.types.subst(args), &mut conditions);
                conditions.extend(header.conditions.iter().map(|it| it.subst(args)));
                (Source::Impl(def, args), types.to_vec())
            }
        };
        match self.table.unify_all(&types, goal.args.types) {
            true => Ok((source, conditions)),
            false => Err(Failure::Unimplemented(goal)),
        }
    }

    /// The arguments of a bound, for matching against those of a goal. Its `Self` is left alone,
    /// since normalising that could need the very bound.
    pub(super) fn bound_types(
        &mut self,
        bound: Args,
        goal: Args,
        goals: &mut Vec<Clause>,
    ) -> Vec<Ty> {
        let this = bound.types[0];
        let is_relevant = self.probe(|it| it.table.unify(this, goal.types[0]));
        let normal =
            |&ty: &Ty| if ty == this || !is_relevant { ty } else { self.normalize(ty, goals) };
        bound.types.iter().map(normal).collect()
    }

    fn confirm_builtin(&mut self, goal: TraitRef) -> Result<(Source, Vec<Clause>), Failure> {
        let mut conditions = self.builtin_conditions(goal).unwrap_or_default();
        let callee = goal.self_ty();
        if let (Some(kind), Some(signature)) =
            (self.cx.closure_kind(goal.def), self.callable(callee))
        {
            let found = self.normalize(Ty::tuple(signature.inputs), &mut conditions);
            if !self.table.unify(found, goal.args.types[1]) {
                return Err(Failure::Inputs { callee, expected: goal.args.types[1], found });
            }
            if let TyKind::Closure(id, ..) = callee.kind() {
                self.closure_uses.push((id, kind));
            }
        }
        Ok((Source::Builtin, conditions))
    }
}

impl Context<'_> {
    /// The type in a struct's last field on which it depends whether the struct is `Sized`.
    pub(crate) fn unsized_tail(&self, adt: DefId) -> Option<Ty> {
        let (mut def, mut args, mut seen) = (adt, self.identity(adt), Vec::new());
        // A struct that contains itself has been reported.
        while matches!(self.program[def].kind, DefKind::Struct(_)) && !seen.contains(&def) {
            seen.push(def);
            let tail = self.fields(def).last()?.subst(args).erased();
            match tail.kind() {
                TyKind::Adt(inner, inner_args) => (def, args) = (inner, inner_args),
                TyKind::Str
                | TyKind::Slice(_)
                | TyKind::Dyn(_)
                | TyKind::Param(..)
                | TyKind::Projection(..) => return Some(tail),
                _ => break,
            }
        }
        None
    }
}
