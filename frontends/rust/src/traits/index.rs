//! Finding the few impls that might fit a type among the thousands that there are.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::hir::{DefId, FloatType, IntType, Mutability};
use crate::ty::{Clause, Context, Fold, Sort, Ty, TyKind, Tys, Variable, list};

/// The outermost constructor of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Bool,
    Char,
    Str,
    Int(IntType),
    Float(FloatType),
    Never,
    Tuple(usize),
    Array,
    Slice,
    Ref(Mutability),
    Adt(DefId),
    FnPtr(usize),
    Dyn(DefId),
}

impl Head {
    /// A type that no impl can name, or that may stand for any other, has none.
    pub(crate) fn of(ty: Ty) -> Option<Self> {
        Some(match ty.kind() {
            TyKind::Bool => Self::Bool,
            TyKind::Char => Self::Char,
            TyKind::Str => Self::Str,
            TyKind::Int(int) => Self::Int(int),
            TyKind::Float(float) => Self::Float(float),
            TyKind::Never => Self::Never,
            TyKind::Tuple(parts) => Self::Tuple(parts.len()),
            TyKind::Array(..) => Self::Array,
            TyKind::Slice(_) => Self::Slice,
            TyKind::Ref(_, mutability, _) => Self::Ref(mutability),
            TyKind::Adt(def, _) => Self::Adt(def),
            TyKind::FnPtr(signature) => Self::FnPtr(signature.inputs.len()),
            TyKind::Dyn(object) => Self::Dyn(object.trait_),
            _ => return None,
        })
    }
}

/// The impls of one trait, by the head of their `Self`.
#[derive(Default)]
pub(super) struct Impls {
    by_head: FxHashMap<Head, Vec<DefId>>,
    integers: Vec<DefId>,
    floats: Vec<DefId>,
    blanket: Vec<DefId>,
}

/// What the solver needs of an impl, with regions erased.
pub(crate) struct Header {
    /// The arguments of its trait, or only `Self` if it has none.
    pub types: Tys,
    pub conditions: Vec<Clause>,
}

impl Context<'_> {
    /// The impls of a trait that might be for this type.
    pub(crate) fn impls_for(&self, trait_: DefId, self_ty: Ty) -> Vec<DefId> {
        let impls = self.traits.impls.get(trait_, || Rc::new(self.index(trait_)));
        let specific = match self_ty.kind() {
            TyKind::Infer(Variable(_, Sort::Integer)) => Some(&impls.integers),
            TyKind::Infer(Variable(_, Sort::Float)) => Some(&impls.floats),
            _ => Head::of(self_ty).and_then(|head| impls.by_head.get(&head)),
        };
        specific.into_iter().flatten().chain(&impls.blanket).copied().collect()
    }

    fn index(&self, trait_: DefId) -> Impls {
        let mut impls = Impls::default();
        for def in self.program.impls_of(trait_) {
            let head = Head::of(self.type_of(def));
            match head {
                Some(Head::Int(_)) => impls.integers.push(def),
                Some(Head::Float(_)) => impls.floats.push(def),
                _ => {}
            }
            head.map_or(&mut impls.blanket, |it| impls.by_head.entry(it).or_default()).push(def);
        }
        impls
    }

    pub(crate) fn header(&self, def: DefId) -> Rc<Header> {
        self.traits.headers.get(def, || {
            let types =
                self.impl_trait(def).map_or_else(|| list(&[self.type_of(def)]), |it| it.args.types);
            Rc::new(Header { types: types.erased(), conditions: self.conditions(def) })
        })
    }

    /// A definition's predicates, but for those about regions.
    pub(crate) fn conditions(&self, def: DefId) -> Vec<Clause> {
        without_regions(&self.predicates(def))
    }
}

pub(super) fn without_regions(clauses: &[Clause]) -> Vec<Clause> {
    let kept = clauses.iter().filter(|it| matches!(it, Clause::Trait(_) | Clause::Projection(..)));
    kept.map(|it| it.erased()).collect()
}

/// A quick test, with no false refusals, of whether a type in an impl's header can equal another.
pub(super) fn may_match(pattern: Ty, ty: Ty) -> bool {
    let all =
        |a: Tys, b: Tys| a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| may_match(a, b));
    match (pattern.kind(), ty.kind()) {
        (TyKind::Param(..) | TyKind::Projection(..) | TyKind::Error, _) => true,
        (_, TyKind::Infer(Variable(_, Sort::Integer))) => pattern.is_integral(),
        (_, TyKind::Infer(Variable(_, Sort::Float))) => pattern.is_floating(),
        (_, TyKind::Infer(_) | TyKind::Error) => true,
        (TyKind::Ref(_, m, a), TyKind::Ref(_, n, b)) => m == n && may_match(a, b),
        (TyKind::Adt(f, a), TyKind::Adt(g, b)) => f == g && all(a.types, b.types),
        (TyKind::Tuple(a), TyKind::Tuple(b)) => all(a, b),
        _ => Head::of(pattern) == Head::of(ty),
    }
}
