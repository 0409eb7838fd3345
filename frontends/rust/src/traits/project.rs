//! Replacing associated types by what they stand for.

use super::candidate::Selection;
use super::{Env, Failure, Instance, Solver, Source};
use crate::hir::DefId;
use crate::ty::{Args, Clause, Flags, Fold, Sort, Ty, TyKind};

impl Solver<'_> {
    /// Replaces each associated type whose value is known. One that depends on variables becomes a
    /// variable, and a goal that will decide it is added to `goals`. One that is known only by a
    /// bound, such as `I::Item`, stays.
    pub(crate) fn normalize<T: Fold>(&mut self, value: T, goals: &mut Vec<Clause>) -> T {
        value.fold(&mut |ty: Ty| self.normalize_ty(ty, goals))
    }

    /// As `normalize`, where nothing may be left to decide.
    pub(crate) fn normalize_fully<T: Fold>(&mut self, value: T) -> Option<T> {
        let mut goals = Vec::new();
        let value = self.normalize(value, &mut goals);
        self.solve(goals).ok()?;
        Some(self.table.resolve(value)).filter(|it| !it.has(Flags::INFER))
    }

    fn normalize_ty(&mut self, ty: Ty, goals: &mut Vec<Clause>) -> Ty {
        let reveals = matches!(self.env, Env::Revealed(_));
        if !(ty.has(Flags::PROJECTION) || reveals && ty.has(Flags::OPAQUE)) {
            return ty;
        }
        let ty = ty.fold_children(&mut |child: Ty| self.normalize_ty(child, goals));
        match ty.kind() {
            TyKind::Projection(item, args) => {
                let args = self.table.resolve(args);
                if let Ok(Some(value)) = self.project(item, args, goals) {
                    return value;
                }
                // A failure is left for the goal to find again, where it can be reported.
                let variable = self.table.fresh(Sort::Any);
                goals.push(Clause::Projection(item, args, variable));
                variable
            }
            TyKind::Opaque(def, args) if reveals => {
                let Some(hidden) = self.hidden_type(def, self.table.resolve(args)) else {
                    return ty;
                };
                let goal = Clause::Projection(def, args, hidden);
                self.nested(goal, |this| Ok(this.normalize_ty(hidden, goals))).unwrap_or(ty)
            }
            _ => ty,
        }
    }

    pub(super) fn prove_projection(
        &mut self,
        item: DefId,
        args: Args,
        expected: Ty,
        waiting: &mut Vec<Clause>,
    ) -> Result<(), Failure> {
        let mut goals = Vec::new();
        match self.project(item, args, &mut goals)? {
            None => waiting.push(Clause::Projection(item, args, expected)),
            Some(found) if self.table.unify(found, expected) => {}
            Some(found) => {
                let projection = Ty::new(TyKind::Projection(item, args));
                return Err(Failure::Unequal { projection, expected, found });
            }
        }
        let goal = Clause::Projection(item, args, expected);
        self.nested(goal, |this| goals.into_iter().try_for_each(|it| this.prove(it, waiting)))
    }

    /// The normalised value of an associated type, or nothing if that cannot be decided yet.
    fn project(
        &mut self,
        item: DefId,
        args: Args,
        goals: &mut Vec<Clause>,
    ) -> Result<Option<Ty>, Failure> {
        if args.has(Flags::ERROR) {
            return Ok(Some(Ty::error()));
        }
        if args.types[0].is_unknown() {
            return Ok(None);
        }
        let key = Clause::Projection(item, args, Ty::unit());
        if let Some(&known) = self.settled.get(&key) {
            return Ok(Some(known));
        }
        let settled = self.settled.len();
        let mut conditions = Vec::new();
        let value = self.nested(key, |this| this.project_afresh(item, args, &mut conditions));
        match value {
            Ok(Some(value)) => {
                goals.extend(conditions);
                self.settled.insert(self.table.resolve(key), value);
            }
            // The goals that were handed back are dropped, so what rests on them must go too.
            _ if !conditions.is_empty() => self.settled.truncate(settled),
            _ => {}
        }
        value
    }

    fn project_afresh(
        &mut self,
        item: DefId,
        args: Args,
        goals: &mut Vec<Clause>,
    ) -> Result<Option<Ty>, Failure> {
        let (cx, rigid) = (self.cx, Ty::new(TyKind::Projection(item, args)));
        let assumptions = self.assumptions.clone();
        let mut stated = self.stated_values(item, args, &assumptions);
        if stated.is_empty() {
            let promises = self.promises(args.types[0]);
            stated = self.stated_values(item, args, &promises);
        }
        match stated[..] {
            [] => {}
            [_, _, ..] if args.has(Flags::INFER) => return Ok(None),
            [(bound, value), ..] => {
                let types = self.bound_types(bound, args, goals);
                self.table.unify_all(&types, args.types);
                return Ok(Some(if value == rigid { value } else { self.normalize(value, goals) }));
            }
        }

        let goal = cx.trait_ref_of(item, args);
        let candidate = match self.select(goal) {
            Selection::One(candidate) => candidate,
            Selection::Undecided => return Ok(None),
            Selection::None => return Err(Failure::Unimplemented(goal)),
        };
        let (source, conditions) = self.confirm(goal, candidate)?;
        // Whoever names the type must prove the trait, so only what can decide a parameter of the
        // impl is needed here.
        for condition in conditions.into_iter().filter(|it| matches!(it, Clause::Projection(..))) {
            self.prove_unnormalized(condition, goals)?;
        }
        let value = match source {
            Source::Impl(def, impl_args) => {
                let own = &args.types[goal.args.types.len()..];
                let args = Args::of(&[impl_args.types, own].concat());
                let member = cx.associated_types(def).find(|&it| cx.name(it) == cx.name(item));
                member.map_or_else(Ty::error, |it| cx.type_of(it).erased().subst(args))
            }
            Source::Builtin => self.callable(goal.self_ty()).map_or_else(Ty::error, |it| it.output),
            Source::Bound | Source::Object => return Ok(Some(rigid)),
        };
        Ok(Some(self.normalize(self.table.resolve(value), goals)))
    }

    /// The different clauses that might give the value of an associated type.
    fn stated_values(&mut self, item: DefId, args: Args, clauses: &[Clause]) -> Vec<(Args, Ty)> {
        let mut found: Vec<(Args, Ty)> = Vec::new();
        for &clause in clauses {
            if let Clause::Projection(it, bound, value) = clause
                && it == item
                && found.iter().all(|it| it.0 != bound)
                && self.probe(|this| {
                    let types = this.bound_types(bound, args, &mut Vec::new());
                    this.table.unify_all(&types, args.types)
                })
            {
                found.push((bound, value));
            }
        }
        found
    }

    /// The type behind an `impl Trait`. In a trait's method it depends on the impl.
    fn hidden_type(&mut self, opaque: DefId, args: Args) -> Option<Ty> {
        let cx = self.cx;
        let function = cx.program.ancestors(opaque).find(|&it| cx.is_function(it))?;
        let Instance::Item(chosen, chosen_args) = cx.resolve(self.env, function, args) else {
            return None;
        };
        if chosen == function {
            let body = cx.body(function)?;
            return body.hidden.iter().find(|it| it.0 == opaque).map(|it| it.1.subst(args));
        }
        let mut goals = Vec::new();
        let (declared, opaques) = self.open_opaques(function, args, &mut goals);
        let actual =
            self.normalize(cx.signature(chosen).output.erased().subst(chosen_args), &mut goals);
        self.table.unify(declared, actual);
        self.solve(goals).ok()?;
        opaques.iter().find(|it| it.0 == opaque).map(|it| self.table.resolve(it.1))
    }

    /// A function's result with a variable for each `impl Trait` in it. Their bounds become goals.
    pub(crate) fn open_opaques(
        &mut self,
        function: DefId,
        args: Args,
        goals: &mut Vec<Clause>,
    ) -> (Ty, Vec<(DefId, Ty)>) {
        let cx = self.cx;
        let mut opened = Vec::new();
        let output = self.open(cx.signature(function).output.erased(), args, &mut opened);
        let mut next = 0;
        while let Some(&(def, _)) = opened.get(next) {
            for bound in super::index::without_regions(&cx.item_bounds(def)) {
                let bound = bound.fold(&mut |ty: Ty| self.open(ty, args, &mut opened));
                let bound = self.normalize(bound, goals);
                goals.push(bound);
            }
            next += 1;
        }
        (self.normalize(output, goals), opened)
    }

    fn open(&mut self, ty: Ty, args: Args, opened: &mut Vec<(DefId, Ty)>) -> Ty {
        match ty.kind() {
            TyKind::Opaque(def, _) => {
                if opened.iter().all(|it| it.0 != def) {
                    opened.push((def, self.table.fresh(Sort::Any)));
                }
                opened.iter().find(|it| it.0 == def).map_or(ty, |it| it.1)
            }
            _ if !ty.has(Flags::OPAQUE) => ty.subst(args),
            _ => ty.fold_children(&mut |child: Ty| self.open(child, args, opened)),
        }
    }
}
