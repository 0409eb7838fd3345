//! Accesses that a loan forbids.

use frontdoor_sdk::flow::Need;
use frontdoor_sdk::{Code, Diagnostic};

use super::{Access, Reporter, blame};
use crate::error::rustc;
use crate::hir::Mutability;
use crate::ownership::event::{Act, EventId, Outer};
use crate::ownership::place::Step;

/// How a place is borrowed, as an adverb.
fn manner(act: Act) -> &'static str {
    match act {
        Act::Borrow(Mutability::Not) => "immutably",
        Act::BorrowUniquely => "uniquely",
        _ => "mutably",
    }
}

impl Reporter<'_> {
    pub(super) fn conflict(&self, at: Access, loan: Access, need: &Need<EventId>) -> Diagnostic {
        let (name, how, held) = (self.quoted(at.place), manner(at.act), manner(loan.act));
        if loan.act == Act::Guard {
            return rustc(
                "E0510",
                Code::BORROWED,
                at.span,
                format!("cannot change {name} in a match guard"),
            )
            .label(loan.span, "the match has already tested this")
            .note("change it in the body of the arm");
        }
        let twice = format!("cannot borrow {name} {how} while it is borrowed {held}");
        let (number, message) = match (at.act, loan.act) {
            (Act::Copy, _) => ("E0503", format!("cannot use {name} while it is borrowed {held}")),
            (Act::Move(_), _) => {
                ("E0505", format!("cannot move out of {name} while it is borrowed"))
            }
            (Act::Assign, _) => ("E0506", format!("cannot assign to {name} while it is borrowed")),
            (Act::BorrowUniquely, Act::BorrowUniquely) => {
                ("E0524", format!("two closures need unique access to {name} at once"))
            }
            (Act::BorrowUniquely, _) => ("E0500", twice),
            (_, Act::BorrowUniquely) => ("E0501", twice),
            _ if at.act == loan.act => {
                ("E0499", format!("cannot borrow {name} mutably more than once at a time"))
            }
            _ => ("E0502", twice),
        };
        let caption = match at.act {
            Act::Copy => "used here".into(),
            Act::Move(_) => "moved here".into(),
            Act::Assign => "assigned here".into(),
            _ if at.span == loan.span => {
                "still borrowed from an earlier iteration of the loop".into()
            }
            _ => format!("borrowed {how} here"),
        };
        let mut error =
            self.show_capture(rustc(number, Code::BORROWED, at.span, message).caption(caption), at);
        if at.span != loan.span {
            let label = format!("{} is borrowed {held} here", self.quoted(loan.place));
            error = self.show_capture(error.label(loan.span, label), loan);
        }
        let has_index = |access: Access| access.place.path.iter().any(|it| it.0 == Step::Index);
        let advice = match (at.act, need) {
            _ if has_index(at) && has_index(loan) => {
                "indices are not compared; use `split_at_mut` or `swap` to reach two elements"
            }
            (Act::Move(_), _) => "clone the value, or finish with the borrow before moving it",
            (_, Need::Outer { .. }) => "borrow it only on the path that hands the reference out",
            _ if loan.act == Act::Borrow(Mutability::Not) => {
                "finish with the borrow first, or copy or clone what is needed out of it"
            }
            _ => "finish with the first borrow before this, or go through it",
        };
        self.show_need(error, need).note(advice)
    }

    /// Shows why a loan still lasts.
    pub(super) fn show_need(&self, error: Diagnostic, need: &Need<EventId>) -> Diagnostic {
        match need {
            Need::Use(later) => {
                let later = &self.events[later.0];
                let label = match (later.act, &later.place) {
                    (Act::End, Some(place)) => {
                        format!(
                            "the borrow may be used here, when {} is dropped",
                            self.quoted(place)
                        )
                    }
                    (Act::Call, _) => "the borrow is still needed by this call".into(),
                    _ => "the borrow is used later here".into(),
                };
                error.label(later.captured_at.unwrap_or(later.span), label)
            }
            Need::Outer { region, chain } => {
                let (region, cause) = (self.outer[region].1, blame(self.events, chain));
                let Some(cause) = cause.map(|it| &self.events[it.0]) else { return error };
                let what = cause.act.as_subject();
                if let Outer::Opaque(_) | Outer::Enclosing = region {
                    let label = format!("{what} needs the borrow to outlast the {}", self.noun());
                    return error.label(cause.span, label);
                }
                let label =
                    format!("{what} needs the borrow to last for `{}`", self.region(region, 1).0);
                self.introduce(error.label(cause.span, label), region, 1)
            }
        }
    }
}
