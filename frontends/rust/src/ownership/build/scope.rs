//! Where variables and temporaries end.

use frontdoor_sdk::flow::{Action, Declaration, Variable};
use frontdoor_sdk::surface::Span;

use super::Builder;
use crate::ownership::event::{Act, EventId};
use crate::ownership::place::Place;
use crate::ty::Ty;

pub(super) struct Scope {
    /// Its last character.
    end: Span,
    /// Whether the temporaries made inside it end with it.
    ends_temporaries: bool,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    variable: Variable,
    /// Whether dropping it may use a reference.
    uses_regions: bool,
    is_copy: bool,
    end: EventId,
}

/// A variable that is not in any scope yet.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub(super) variable: Variable,
    uses_regions: bool,
}

impl Builder<'_> {
    pub(super) fn declare(&mut self, ty: Ty, is_assigned_once: bool) -> Declared {
        let (used, dropped) = (self.regions.needed_by_use(ty), self.regions.needed_by_drop(ty));
        let (regions, drop_regions) = (self.flow_regions(used), self.flow_regions(dropped));
        let uses_regions = !drop_regions.is_empty();
        let declaration = Declaration { is_assigned_once, regions, drop_regions };
        Declared { variable: self.frame.graph.variable(declaration), uses_regions }
    }

    /// Has a variable, which is the place, end with a scope.
    pub(super) fn schedule(&mut self, declared: Declared, place: &Place, scope: usize) {
        let Declared { variable, uses_regions } = declared;
        let end = self.event(self.frame.scopes[scope].end, Act::End, place);
        let is_copy = self.cx.is_copy(self.env(), place.ty);
        self.frame.scopes[scope].entries.push(Entry { variable, uses_regions, is_copy, end });
    }

    pub(super) fn innermost_scope(&self) -> usize {
        self.frame.scopes.len() - 1
    }

    pub(super) fn scope_of_temporaries(&self) -> usize {
        self.frame.scopes.iter().rposition(|scope| scope.ends_temporaries).unwrap_or(0)
    }

    pub(super) fn open_scope(&mut self, span: Span, ends_temporaries: bool) {
        let end = Span::new(span.end.saturating_sub(1).max(span.start), span.end);
        self.frame.scopes.push(Scope { end, ends_temporaries, entries: Vec::new() });
    }

    pub(super) fn close_scope(&mut self) {
        self.leave_scopes(self.innermost_scope());
        self.frame.scopes.pop();
    }

    /// Builds something whose temporaries end with it.
    pub(super) fn with_temporaries<T>(
        &mut self,
        span: Span,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.open_scope(span, true);
        let result = build(self);
        self.close_scope();
        result
    }

    /// What is in a scope or those inside it, in the order in which it ends.
    fn entries_from(&self, scope: usize) -> Vec<Entry> {
        self.frame.scopes[scope..].iter().flat_map(|it| &it.entries).rev().copied().collect()
    }

    /// Ends a scope and those inside it, on the current path.
    pub(super) fn leave_scopes(&mut self, outermost: usize) {
        for Entry { variable, uses_regions, end, .. } in self.entries_from(outermost) {
            if uses_regions {
                self.push([(Action::Drop(variable.into()), end)]);
            }
            self.push([(Action::Leave(variable), end)]);
        }
    }

    /// Ends the current path with a panic, which runs every destructor before any storage is freed.
    ///
    /// Any call may panic, but that finds nothing new where the function can also go on and return.
    pub(super) fn unwind(&mut self) {
        let entries = self.entries_from(0);
        for entry in entries.iter().filter(|entry| !entry.is_copy) {
            self.push([(Action::Drop(entry.variable.into()), entry.end)]);
        }
        self.push(entries.iter().map(|entry| (Action::Leave(entry.variable), entry.end)));
        self.frame.block = None;
    }
}
