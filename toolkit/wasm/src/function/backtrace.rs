//! What a function does for backtraces. All of it is on the paths that exceptions and faults take.

use frontdoor_core::ir::{Atom, Site};

use super::Compiler;
use crate::layout::RAISED;

impl Compiler<'_, '_> {
    fn keeps_backtraces(&self) -> bool {
        self.context.program.inlined.is_some()
    }

    /// Writes the function's body, and after it the way out that all of its calls share.
    pub(super) fn traced(&mut self, body: impl FnOnce(&mut Self)) {
        if !self.keeps_backtraces() {
            return body(self);
        }
        self.way_out = Some(self.code.block_i32());
        body(self);
        self.emit().unreachable();
        self.code.end();
        let unwound = self.context.routine("unwound");
        self.emit().return_call(unwound);
    }

    /// Pushes the point of a site, if there is to be one, and tells whether it did.
    pub(super) fn push_point(&mut self, site: Option<Site>) -> bool {
        let Some(site) = site.filter(|_| self.keeps_backtraces()) else { return false };
        let point = self.context.points.of(site);
        self.emit().i32_const(point);
        true
    }

    /// Sets the current site, just before a fault or a raise.
    pub(super) fn blame(&mut self, site: Option<Site>) {
        self.set_site(site);
        if self.push_point(site.filter(|it| *it != it.place())) {
            self.set_register("origin");
        }
    }

    pub(super) fn start_trail(&mut self) {
        if self.keeps_backtraces() {
            self.emit().i32_const(0);
            self.set_register("trail");
        }
    }

    /// Keeps a handler from running in a program that has stopped.
    pub(super) fn leave_if_aborting(&mut self) {
        if self.keeps_backtraces() {
            self.get_register("aborting");
            self.code.unlikely().if_();
            self.emit().i64_const(RAISED).return_();
            self.code.end();
        }
    }

    /// Takes the cue that the program has failed, and pushes unit.
    pub(super) fn failing(&mut self, cue: i64) {
        if self.keeps_backtraces() {
            self.call_routine(match cue {
                Site::FAULTED => "faulted",
                Site::UNCAUGHT => "uncaught",
                _ => "reported",
            });
        }
        self.emit().i64_const(0);
        self.set_register("site");
        self.push(Atom::UNIT);
    }

    /// The primitive `exit`.
    pub(super) fn exit(&mut self, status: Atom) {
        self.push(status);
        self.call_routine(if self.keeps_backtraces() { "exit_or_abort" } else { "exit" });
        self.leave_if_aborting();
        self.push(Atom::UNIT);
    }
}
