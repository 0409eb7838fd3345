//! Loans that outlast what they borrow.

use frontdoor_sdk::flow::Need;
use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::{Access, Reporter, blame};
use crate::error::rustc;
use crate::ownership::event::{Act, EventId, Outer};
use crate::ownership::place::Root;
use crate::ty::Ty;

impl Reporter<'_> {
    /// `end` is the end of the scope of the variable or temporary that the loan is of.
    pub(super) fn dangling(&self, end: Access, loan: Access, need: &Need<EventId>) -> Diagnostic {
        let name = self.quoted(loan.place);
        let borrowed = loan.captured_at.unwrap_or(loan.span);
        let has_destructor = |(_, base): &(_, Ty)| self.cx.drop_impl(*base).is_some();
        if loan.place.path.iter().any(has_destructor) {
            let message = "the borrow may still be in use when a destructor runs";
            let error = rustc("E0713", Code::BORROWED, borrowed, message)
                .caption(format!("{name} is borrowed here"))
                .label(
                    end.span,
                    format!("{} is dropped here, which needs sole access", self.quoted(end.place)),
                );
            return self
                .show_need(error, need)
                .note("take the value by reference, so that it is not dropped");
        }

        let escape = match need {
            Need::Outer { region, chain } => blame(self.events, chain)
                .map(|cause| (&self.events[cause.0], self.outer[region].1))
                .map(|(cause, region)| (cause.act, cause.span, region)),
            Need::Use(_) => None,
        };
        match (escape, loan.place.root) {
            (
                Some(
                    (Act::Return | Act::Hide | Act::Call, ..) | (Act::Capture, _, Outer::Enclosing),
                ),
                _,
            ) if loan.captured_at.is_some() => {
                let message =
                    format!("this closure may outlive the {}, but it borrows {name}", self.noun());
                let error = rustc("E0373", Code::DANGLING, loan.span, message)
                    .label(borrowed, format!("{name} is borrowed here"));
                self.show_need(error, need)
                    .note("write `move` before the closure, so that it owns what it uses")
            }
            (Some((Act::Return | Act::Hide, span, _)), _) => self.returned(span, loan),
            (Some((Act::Assign, span, Outer::Enclosing)), _) => {
                rustc("E0521", Code::DANGLING, span, "borrowed data escapes from the closure")
                    .caption("the reference is stored outside the closure here")
                    .label(
                        borrowed,
                        format!("{name} is borrowed here, and ends with the closure's body"),
                    )
                    .note("store the value itself")
            }
            (_, Root::Temporary(temporary)) => {
                let message = "a temporary value is dropped while it is borrowed";
                let error = rustc("E0716", Code::DANGLING, temporary.span, message)
                    .caption("this makes the temporary")
                    .label(end.span, "it is dropped here");
                self.show_need(error, need).note("bind it with `let`, so that it lives longer")
            }
            _ => {
                let variable = self.quoted(end.place);
                let error = rustc(
                    "E0597",
                    Code::DANGLING,
                    borrowed,
                    format!("{name} does not live long enough"),
                )
                .caption("borrowed here")
                .label(end.span, format!("{variable} is dropped here, while it is still borrowed"));
                self.show_need(error, need).note(match escape {
                    Some(_) => "no local variable lives that long; hand over an owned value instead".into(),
                    None => format!("declare {variable} before whatever holds the reference, or hand over the value itself"),
                })
            }
        }
    }

    fn returned(&self, span: Span, loan: Access) -> Diagnostic {
        let (target, borrowed) = match loan.place.root {
            Root::Temporary(temporary) => ("a temporary".into(), temporary.span),
            _ => (self.quoted(loan.place), loan.span),
        };
        let what = if span == loan.span { "a reference to" } else { "a value that borrows" };
        let error = rustc("E0515", Code::DANGLING, span, format!("cannot return {what} {target}"))
            .caption(format!("this refers to data that the {} owns", self.noun()));
        let error = match span == loan.span {
            true => error,
            false => error.label(borrowed, format!("{target} is borrowed here")),
        };
        error.note(format!(
            "it is dropped when the {} returns; return an owned value instead",
            self.noun()
        ))
    }
}
