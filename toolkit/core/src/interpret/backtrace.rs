//! Telling the host where a program has failed.

use super::flatten::Action;
use super::{Continuation, Heap, Machine, Place};
use crate::Backtrace;
use crate::ir::{Op, Site};

impl Place<'_> {
    /// The site of the step that is waiting here.
    pub(super) fn site(self) -> Option<Site> {
        match &self.code.steps[self.step.checked_sub(1)?].action {
            Action::Compute(Op::Call(call)) => call.site,
            Action::Compute(Op::Evaluate(_, site) | Op::Primitive(_, _, site)) => *site,
            _ => None,
        }
    }
}

impl<H: Heap> Machine<'_, H> {
    /// Reports the frames that are waiting now.
    pub(super) fn fail_here(&mut self) {
        self.unwound = Backtrace::default();
        for continuation in self.continuations.iter().rev() {
            if let Continuation::Resume(place) = continuation {
                self.unwound.extend_to(place.site());
            }
        }
        self.keep_backtrace();
        self.fail();
    }

    pub(super) fn keep_backtrace(&mut self) {
        let blamed = Vec::from_iter(Site::from_bits(*self.heap.site()));
        self.kept = Some(std::mem::take(&mut self.unwound).starting_at(blamed));
    }

    /// Reports the frames that have been kept.
    pub(super) fn fail(&mut self) {
        if let Some(backtrace) = self.kept.take().filter(|_| self.unit.program.inlined.is_some()) {
            self.heap.host().failed(backtrace);
        }
    }
}
