//! The questions that later phases ask about types that have no variables.

use super::candidate::Selection;
use super::{Answer, Env, Solver, Source};
use crate::hir::{DefId, DefKind};
use crate::ty::{Args, Clause, ClosureId, ClosureKind, Context, Flags, Fold, TraitRef, Ty, TyKind};

/// The code that a function or constant is at some arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Instance {
    /// Something with a body, or an intrinsic.
    Item(DefId, Args),
    /// A method in the vtable of `Self`, which is a `dyn` type.
    Virtual(DefId, Args),
    /// `call`, `call_mut` or `call_once` of this closure, function item or function pointer.
    Call(ClosureKind, Ty),
    /// `clone` of this closure, function item or function pointer.
    Clone(Ty),
    /// It depends on a parameter.
    Unknown,
}

impl Context<'_> {
    /// Erases regions and replaces associated types, as far as the environment allows.
    pub(crate) fn normalize<T: Fold>(&self, env: Env, value: T) -> T {
        value.erased().fold(&mut |ty: Ty| {
            if !ty.has(Flags::PROJECTION | Flags::OPAQUE) {
                return ty;
            }
            let compute = || Solver::new(self, env).normalize_fully(ty).unwrap_or(ty);
            self.traits.normal_forms.get((env, ty), compute)
        })
    }

    pub(crate) fn holds(&self, env: Env, goal: TraitRef) -> bool {
        let goal = Clause::Trait(self.normalize(env, goal));
        Solver::new(self, env).answer(vec![goal]) == Answer::Yes
    }

    pub(crate) fn is_copy(&self, env: Env, ty: Ty) -> bool {
        ty.is_scalar() || self.holds(env, TraitRef::new(self.lang("copy"), &[ty]))
    }

    /// Why a trait is implemented, given that it is.
    pub(crate) fn select(&self, env: Env, goal: TraitRef) -> Option<Source> {
        let (goal, mut solver) = (self.normalize(env, goal), Solver::new(self, env));
        let Selection::One(candidate) = solver.select(goal) else { return None };
        let (source, conditions) = solver.confirm(goal, candidate).ok()?;
        let Source::Impl(def, args) = source else { return Some(source) };
        if solver.table.resolve(args).has(Flags::INFER) {
            let mut waiting = Vec::new();
            for condition in
                conditions.into_iter().filter(|it| matches!(it, Clause::Projection(..)))
            {
                solver.prove_unnormalized(condition, &mut waiting).ok()?;
            }
            solver.solve(waiting).ok()?;
        }
        let args = solver.table.resolve(args);
        (!args.has(Flags::INFER)).then_some(Source::Impl(def, args))
    }

    /// Finds the impl's version of a trait's function or constant. Any other is itself.
    pub(crate) fn resolve(&self, env: Env, item: DefId, args: Args) -> Instance {
        let args = self.normalize(env, args);
        let Some(trait_) = self.trait_of(item) else { return Instance::Item(item, args) };
        self.traits.instances.get((env, item, args), || {
            let goal = self.trait_ref_of(item, args);
            let (name, self_ty) = (self.name(item), goal.self_ty());
            match (self.select(env, goal), self.closure_kind(trait_)) {
                (Some(Source::Impl(def, impl_args)), _) => {
                    let own = &args.types[goal.args.types.len()..];
                    let is_it = |it: &&DefId| {
                        self.name(**it) == name
                            && !matches!(self.program[**it].kind, DefKind::AssociatedType { .. })
                    };
                    match self.program[def].kind.members().iter().find(is_it) {
                        Some(&it) => Instance::Item(it, Args::of(&[impl_args.types, own].concat())),
                        None => Instance::Item(item, args),
                    }
                }
                (Some(Source::Object), _) => Instance::Virtual(item, args),
                (Some(Source::Builtin), Some(kind)) => Instance::Call(kind, self_ty),
                (Some(Source::Builtin), None) if name == "clone" => Instance::Clone(self_ty),
                (Some(Source::Builtin), None) => Instance::Item(item, args),
                (Some(Source::Bound) | None, _) => Instance::Unknown,
            }
        })
    }

    /// The `drop` method of a struct or enum that implements `Drop`.
    pub(crate) fn drop_impl(&self, ty: Ty) -> Option<(DefId, Args)> {
        let TyKind::Adt(..) = ty.kind() else { return None };
        let def = *self.impls_for(self.lang("drop"), ty).first()?;
        let mut solver = Solver::new(self, Env::Revealed(None));
        let args = solver.fresh_args(def);
        solver.table.unify(self.header(def).types[0].subst(args), ty.erased());
        Some((*self.program[def].kind.members().first()?, solver.table.resolve(args)))
    }

    /// From now on the closure is `Copy` or `Clone` only if these types are.
    pub(crate) fn record_captures(&self, closure: ClosureId, types: Vec<Ty>) {
        self.traits.captures.set(closure, types.into());
    }

    pub(crate) fn is_function(&self, def: DefId) -> bool {
        matches!(self.program[def].kind, DefKind::Function(_))
    }

    /// Whether it is a function that takes `self`.
    pub(crate) fn is_method(&self, def: DefId) -> bool {
        matches!(&self.program[def].kind, DefKind::Function(it) if it.has_self)
    }
}
