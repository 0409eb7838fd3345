//! Words the findings about one function or closure, under rustc's codes and at rustc's spans.

mod conflict;
mod dangling;
mod lifetime;
mod moved;
mod name;
mod read_only;

use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::flow::{self, Finding};
use frontdoor_sdk::surface::Span;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) use self::read_only::unfit_closures;
use super::event::{Act, Event, EventId, Outer, ReadOnly};
use super::place::Place;
use crate::hir::DefId;
use crate::ty::{ClosureKind, Context, Region};
use crate::typed::Body;

pub(super) struct Reporter<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) owner: DefId,
    pub(super) body: &'a Body,
    pub(super) events: &'a [Event],
    pub(super) outer: &'a FxHashMap<flow::Region, (Region, Outer)>,
    /// The kind and header of the closure, if it is one that was checked.
    pub(super) closure: Option<(ClosureKind, Span)>,
}

/// An event that touches a place.
#[derive(Clone, Copy)]
struct Access<'a> {
    span: Span,
    act: Act,
    place: &'a Place,
    captured_at: Option<Span>,
}

/// The requirement in a chain that best explains it: the last of the most telling kind.
pub(super) fn blame(events: &[Event], chain: &[EventId]) -> Option<EventId> {
    chain.iter().copied().max_by_key(|event| match events[event.0].act {
        Act::Return => 4,
        Act::Hide => 3,
        Act::Annotation => 2,
        Act::Call | Act::Assign | Act::Cast | Act::Capture => 1,
        _ => 0,
    })
}

impl<'a> Reporter<'a> {
    pub(super) fn report(
        &self,
        findings: Vec<Finding<EventId>>,
        read_only: &[(EventId, ReadOnly)],
    ) -> Vec<Diagnostic> {
        let (mut diagnostics, mut unassigned) = (Vec::new(), Vec::new());
        let (mut regions, mut conflicts) = (FxHashSet::default(), FxHashSet::default());
        let mut immovable = FxHashSet::default();
        for finding in findings {
            diagnostics.extend(match finding {
                Finding::Uninitialised { at, is_sometimes_assigned } => self.access(at).map(|at| {
                    unassigned.extend((!is_sometimes_assigned).then_some(at.place.root));
                    self.uninitialised(at, is_sometimes_assigned)
                }),
                Finding::Moved { at, moves } => {
                    self.access(at).and_then(|at| self.moved(at, &moves))
                }
                Finding::Immovable { at, .. } => {
                    // A pattern may move several parts of its scrutinee.
                    let error = self.access(at).map(|at| self.immovable(at));
                    error.filter(|error| immovable.insert(error.span))
                }
                Finding::Reassigned { at, first } => self.reassigned(at, first),
                Finding::Conflict { at, loan, need } => {
                    let (Some(access), Some(borrow)) = (self.access(at), self.access(loan)) else {
                        continue;
                    };
                    // A scope may be left in many ways, and one expression may make several accesses.
                    let is_end = access.act == Act::End;
                    let key = if is_end { borrow.span } else { access.span };
                    conflicts.insert((key, is_end, self.name(access.place))).then(|| match is_end {
                        true => self.dangling(access, borrow, &need),
                        false => self.conflict(access, borrow, &need),
                    })
                }
                Finding::Unproved { longer, shorter, chain } if regions.insert(longer) => {
                    let cause = blame(self.events, &chain).map(|it| &self.events[it.0]);
                    cause.map(|cause| {
                        self.unproved(self.outer[&longer].1, self.outer[&shorter].1, cause)
                    })
                }
                Finding::Unproved { .. } => None,
            });
        }
        let changes = read_only.iter().filter_map(|&(at, reason)| Some((self.access(at)?, reason)));
        let changes: Vec<_> =
            changes.filter(|(at, _)| !unassigned.contains(&at.place.root)).collect();
        [self.read_only(&changes), diagnostics].concat()
    }

    fn access(&self, event: EventId) -> Option<Access<'a>> {
        let Event { span, act, ref place, captured_at } = self.events[event.0];
        Some(Access { span, act, place: place.as_ref()?, captured_at })
    }

    /// Points at the use inside a closure that an access stands for, if it does.
    fn show_capture(&self, diagnostic: Diagnostic, access: Access) -> Diagnostic {
        match access.captured_at {
            Some(span) => {
                let name = self.quoted(access.place);
                diagnostic.label(span, format!("the closure captures {name} for this use"))
            }
            None => diagnostic,
        }
    }

    /// What has the body that was checked.
    fn noun(&self) -> &'static str {
        if self.closure.is_some() { "closure" } else { "function" }
    }
}
