//! Deciding whether a type implements a trait, by which impl, and with what associated types.
//!
//! Regions play no part. The same solver serves inference, where goals have variables and may have
//! to wait, and later phases, whose questions are about known types.

mod candidate;
mod index;
mod instance;
mod object;
mod project;
mod solver;
mod table;

use std::rc::Rc;

pub(crate) use candidate::Source;
pub(crate) use index::Head;
pub(crate) use instance::Instance;
pub(crate) use solver::{Answer, Failure, Solver};
pub(crate) use table::Table;

use crate::hir::DefId;
use crate::ty::{Args, Clause, ClosureId, Memo, TraitRef, Ty};

/// What may be assumed while a question is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Env {
    /// The bounds of this definition. An `impl Trait` is known by its bounds alone.
    Of(DefId),
    /// The bounds of this definition, if any. An `impl Trait` is the type behind it.
    Revealed(Option<DefId>),
}

/// What the context remembers for this module.
#[derive(Default)]
pub(crate) struct Memos {
    impls: Memo<DefId, Rc<index::Impls>>,
    headers: Memo<DefId, Rc<index::Header>>,
    assumptions: Memo<Env, Rc<[Clause]>>,
    /// Goals without variables or closures that are known to hold.
    proved: Memo<(Env, TraitRef), ()>,
    normal_forms: Memo<(Env, Ty), Ty>,
    instances: Memo<(Env, DefId, Args), Instance>,
    captures: Memo<ClosureId, Rc<[Ty]>>,
}
