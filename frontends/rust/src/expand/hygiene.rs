//! Which macro wrote a token.

use crate::hir::DefId;
use crate::syntax::token::Context;

/// Every [`Context`] of a crate but the root. Each is an earlier one with one more macro's mark.
#[derive(Default)]
pub(crate) struct Hygiene {
    marks: Vec<(Context, DefId)>,
}

impl Hygiene {
    /// A new context, for tokens of `definition` that have the context `inner` there.
    pub(crate) fn mark(&mut self, inner: Context, definition: DefId) -> Context {
        self.marks.push((inner, definition));
        Context(self.marks.len() as u32)
    }

    /// The macro that last wrote a token, and the context that the token had in its definition.
    pub(crate) fn unmark(&self, context: Context) -> Option<(Context, DefId)> {
        context.0.checked_sub(1).map(|index| self.marks[index as usize])
    }
}
