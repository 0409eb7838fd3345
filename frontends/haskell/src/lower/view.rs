//! The pattern synonyms of Data.Sequence, which stand for a function when they build a sequence,
//! and for a view when they match one.

use crate::entity::{Constructor, Representation};

/// A pattern synonym. All of these names are from Data.Sequence.
pub(crate) struct View {
    pub(crate) name: &'static str,
    pub(crate) arity: usize,
    /// The function that it is in an expression.
    pub(crate) builder: &'static str,
    /// The function that it applies to a value that it matches.
    pub(crate) viewer: &'static str,
    /// The constructor that the viewer must then give.
    pub(crate) seen: &'static str,
}

pub(super) const VIEWS: &[View] = &[
    View { name: "Empty", arity: 0, builder: "empty", viewer: "viewl", seen: "EmptyL" },
    View { name: ":<|", arity: 2, builder: "<|", viewer: "viewl", seen: ":<" },
    View { name: ":|>", arity: 2, builder: "|>", viewer: "viewr", seen: ":>" },
];

impl View {
    pub(crate) fn of(constructor: &Constructor) -> Option<&'static Self> {
        if constructor.representation != Representation::View {
            return None;
        }
        VIEWS.iter().find(|view| view.name == &*constructor.global.name)
    }
}
