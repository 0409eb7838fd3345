//! Places as the program names them, with their regions erased.

use std::ops::Range;

use frontdoor_sdk::flow;
use frontdoor_sdk::surface::Span;

use crate::hir::{DefId, LocalId, Mutability};
use crate::ty::{Ty, TyKind};
use crate::typed::CallOrigin;

#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pub(super) root: Root,
    /// Each step, with the type of what it starts from.
    pub(super) path: Vec<(Step, Ty)>,
    pub(super) ty: Ty,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Root {
    /// It may be outside the closure that is being checked.
    Local(LocalId),
    Static(DefId),
    Temporary(Temporary),
    /// A constant that is borrowed for ever. The type has its regions.
    Promoted(Ty),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Temporary {
    pub(super) variable: flow::Variable,
    /// With its regions.
    pub(super) ty: Ty,
    pub(super) span: Span,
    /// If it is the result of an overloaded `*` or `[]`: which, and the type of the operand.
    pub(super) overloaded: Option<(CallOrigin, Ty)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Step {
    /// Of a struct or variant, or else of a tuple or array.
    Field(Option<DefId>, usize),
    Deref,
    /// An element whose index is computed.
    Index,
    /// What a slice pattern matches: its distances from the front and from the back.
    Elements(Range<u32>, Range<u32>),
}

impl Place {
    pub(super) fn new(root: Root, ty: Ty) -> Self {
        Self { root, path: Vec::new(), ty }
    }

    pub(super) fn then(mut self, step: Step, ty: Ty) -> Self {
        self.path.push((step, self.ty));
        Self { ty, ..self }
    }

    /// The place that its first steps lead to.
    pub(super) fn prefix(&self, length: usize) -> Self {
        let ty = self.path.get(length).map_or(self.ty, |it| it.1);
        Self { root: self.root, path: self.path[..length].to_vec(), ty }
    }

    /// The variable, if it is the whole of one.
    pub(super) fn as_local(&self) -> Option<LocalId> {
        match self.root {
            Root::Local(local) if self.path.is_empty() => Some(local),
            _ => None,
        }
    }

    /// The position of each step that follows a reference, and that reference's kind.
    pub(super) fn references(&self) -> impl DoubleEndedIterator<Item = (usize, Mutability)> {
        self.path.iter().enumerate().filter_map(|(position, (_, base))| match base.kind() {
            TyKind::Ref(_, mutability, _) => Some((position, mutability)),
            _ => None,
        })
    }
}
