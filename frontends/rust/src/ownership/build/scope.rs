//! Where variables and temporaries end.

use frontdoor_sdk::flow::{Action, Declaration, Variable};
use frontdoor_sdk::surface::Span;

use super::Builder;
use super::control::Join;
use crate::ownership::event::{Act, EventId};
use crate::ownership::place::Place;
use crate::ty::Ty;

pub(super) struct Scope {
    /// Its last character.
    end: Span,
    /// Whether the temporaries made inside it end with it.
    ends_temporaries: bool,
    entries: Vec<Entry>,
    /// For each kind of exit, a path that ends so many of the entries and then all outer scopes.
    exits: [(usize, Join); 2],
}

/// A way to leave a function early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Return,
    /// It runs every destructor before any storage is freed. Any call may panic, but that finds
    /// nothing new where the function can also go on and return.
    Panic,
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
        // The paths out of inner scopes pass it by.
        self.frame.scopes[scope + 1..]
            .iter_mut()
            .for_each(|inner| inner.exits = Default::default());
    }

    pub(super) fn innermost_scope(&self) -> usize {
        self.frame.scopes.len() - 1
    }

    pub(super) fn scope_of_temporaries(&self) -> usize {
        self.frame.scopes.iter().rposition(|scope| scope.ends_temporaries).unwrap_or(0)
    }

    pub(super) fn open_scope(&mut self, span: Span, ends_temporaries: bool) {
        let end = Span::new(span.end.saturating_sub(1).max(span.start), span.end);
        self.frame.scopes.push(Scope {
            end,
            ends_temporaries,
            entries: Vec::new(),
            exits: Default::default(),
        });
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

    /// Ends a scope and those inside it, on the current path.
    pub(super) fn leave_scopes(&mut self, outermost: usize) {
        for scope in (outermost..self.frame.scopes.len()).rev() {
            self.end_entries(scope, 0, Exit::Return);
        }
    }

    /// Ends a scope's entries from the last back to this one.
    fn end_entries(&mut self, scope: usize, first: usize, exit: Exit) {
        for position in (first..self.frame.scopes[scope].entries.len()).rev() {
            let Entry { variable, uses_regions, is_copy, end } =
                self.frame.scopes[scope].entries[position];
            if uses_regions || exit == Exit::Panic && !is_copy {
                self.push([(Action::Drop(variable.into()), end)]);
            }
            match exit {
                Exit::Return => self.push([(Action::Leave(variable), end)]),
                Exit::Panic => self.frame.unwound.push((Action::Leave(variable), end)),
            }
        }
    }

    /// Ends the current path by leaving the function. Such paths join as soon as they have the same
    /// left to end, which keeps the graph's size linear.
    pub(super) fn exit_function(&mut self, exit: Exit) {
        for scope in (0..self.frame.scopes.len()).rev() {
            let (covered, mut known) = self.frame.scopes[scope].exits[exit as usize];
            let count = self.frame.scopes[scope].entries.len();
            if count > covered && self.frame.block.is_some() {
                let mut start = None;
                self.jump(&mut start);
                self.frame.block = start;
                self.frame.scopes[scope].exits[exit as usize] = (count, start);
                self.end_entries(scope, covered, exit);
            }
            if known.is_some() {
                return self.jump(&mut known);
            }
        }
        if exit == Exit::Panic {
            let mut end = self.frame.panicked;
            self.jump(&mut end);
            self.frame.panicked = end;
        }
        self.frame.block = None;
    }

    /// Frees the function's storage at the end of every panic.
    pub(super) fn finish_panics(&mut self) {
        self.frame.block = self.frame.panicked;
        let actions = std::mem::take(&mut self.frame.unwound);
        self.push(actions);
    }
}
