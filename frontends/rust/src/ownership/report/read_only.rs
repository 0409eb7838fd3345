//! Changes to what cannot be changed.

use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::{Access, Reporter};
use crate::capture::Captures;
use crate::error::rustc;
use crate::ownership::event::{Act, EventId, ReadOnly};
use crate::ownership::place::{Root, Temporary};
use crate::ty::{ClosureId, ClosureKind};
use crate::typed::{Body, CallOrigin, Expr, ExprKind, Local};

/// Finds the closures that do more to their captures than a bound on them allows.
pub(in crate::ownership) fn unfit_closures(
    body: &Body,
    captures: &FxHashMap<ClosureId, Captures>,
) -> Vec<Diagnostic> {
    let (mut pending, mut found): (Vec<&Expr>, _) = (vec![&body.value], Vec::new());
    while let Some(expr) = pending.pop() {
        expr.for_each_child(|child| pending.push(child));
        if let ExprKind::Closure(closure) = &expr.kind
            && let Some((required, bound)) = closure.required_kind
            && let Captures { kind, cause: Some((span, local)), .. } = captures[&closure.id]
            && kind > required
        {
            let name = body.locals[local.0 as usize].name;
            let (verb, advice) = match kind {
                ClosureKind::FnOnce => ("moves", "use a clone of it inside the closure"),
                _ => ("changes", "keep it in a `Cell` or `RefCell`"),
            };
            let message = format!("this closure must be `{required:?}`, but it is only `{kind:?}`");
            let error = rustc("E0525", Code::READ_ONLY, closure.header, message)
                .label(span, format!("it {verb} `{name}` here"))
                .label(bound, format!("`{required:?}` is required here"));
            found.push(error.note(format!("{advice}, or ask only for `{kind:?}`")));
        }
    }
    found
}

fn declare_mutable(error: Diagnostic, variable: &Local) -> Diagnostic {
    error.note(format!("declare it as `mut {}`", variable.name))
}

impl Reporter<'_> {
    pub(super) fn reassigned(&self, at: EventId, first: EventId) -> Option<Diagnostic> {
        let (at, first) = (self.access(at)?, self.access(first)?);
        let variable = self.variable(at.place)?;
        let message = format!("cannot assign twice to immutable variable `{}`", variable.name);
        let error = rustc("E0384", Code::READ_ONLY, at.span, message);
        let error = match first.span == at.span {
            true => error.caption("assigned here in each iteration of the loop"),
            false => error.caption("assigned again here").label(first.span, "first assigned here"),
        };
        Some(declare_mutable(error, variable))
    }

    /// Several mutable borrows of a variable that is not `mut` are one fault, in its declaration.
    pub(super) fn read_only(&self, changes: &[(Access, ReadOnly)]) -> Vec<Diagnostic> {
        let is_grouped = |(at, reason): &(Access, ReadOnly)| {
            at.act != Act::Assign && *reason == ReadOnly::Variable { is_captured: false }
        };
        let mut errors = Vec::new();
        for change @ &(at, reason) in changes {
            let group =
                changes.iter().filter(|it| is_grouped(it) && it.0.place.root == at.place.root);
            let spans: Vec<_> = group.map(|it| it.0.span).collect();
            match self.variable(at.place) {
                Some(variable) if is_grouped(change) && spans.len() > 1 => {
                    errors.extend((spans[0] == at.span).then(|| {
                        let name = variable.name;
                        let message = format!(
                            "cannot borrow `{name}` as mutable, as it is not declared `mut`"
                        );
                        let error = rustc("E0596", Code::READ_ONLY, variable.span, message);
                        let label = |error: Diagnostic, &span| {
                            error.label(span, "borrowed as mutable here")
                        };
                        declare_mutable(
                            spans.iter().fold(error.caption("not mutable"), label),
                            variable,
                        )
                    }));
                }
                _ => errors.push(self.change(at, reason)),
            }
        }
        errors
    }

    fn change(&self, at: Access, reason: ReadOnly) -> Diagnostic {
        let name = self.quoted(at.place);
        let error = |because: &str| {
            let (number, attempt, caption) = match (at.act, reason) {
                (Act::Assign, ReadOnly::Guard) => {
                    ("E0510", format!("assign to {name}"), "assigned here")
                }
                (Act::Assign, _) => ("E0594", format!("assign to {name}"), "assigned here"),
                _ => ("E0596", format!("borrow {name} as mutable"), "borrowed as mutable here"),
            };
            let message = format!("cannot {attempt}, as {because}");
            self.show_capture(rustc(number, Code::READ_ONLY, at.span, message).caption(caption), at)
        };
        match (reason, at.place.root) {
            (ReadOnly::Variable { .. }, Root::Local(local)) => {
                let variable = self.local(local);
                let subject = if at.place.path.is_empty() {
                    "it".into()
                } else {
                    format!("`{}`", variable.name)
                };
                let error = error(&format!("{subject} is not declared `mut`"));
                declare_mutable(error.label(variable.span, "declared here"), variable)
            }
            (
                ReadOnly::Reference(0),
                Root::Temporary(Temporary { overloaded: Some((origin, operand)), .. }),
            ) => {
                let (trait_, advice) = match origin {
                    CallOrigin::Index => ("IndexMut", "use a method such as `get_mut` or `insert`"),
                    _ => ("DerefMut", "to change what is shared, keep it in a `Cell` or `RefCell`"),
                };
                error(&format!("`{}` does not implement `{trait_}`", self.cx.show(operand)))
                    .note(advice)
            }
            (ReadOnly::Reference(position), _) => {
                let (error, pointer) =
                    (error("it is behind a `&` reference"), at.place.prefix(position));
                let error = match pointer.as_local().map(|local| self.local(local)) {
                    Some(it) => error.label(it.span, format!("`{}` is a `&` reference", it.name)),
                    None => error,
                };
                let target = self.cx.show(at.place.prefix(position + 1).ty);
                error.note(format!("make that reference a `&mut {target}`"))
            }
            (ReadOnly::Closure, _) => {
                let error = error("it is captured by an `Fn` closure");
                let headers = self.closure.iter();
                headers
                    .fold(error, |error, it| error.label(it.1, "this closure must be `Fn`"))
                    .note("ask only for `FnMut`, or keep the value in a `Cell` or `RefCell`")
            }
            (ReadOnly::Guard, _) => {
                error("this is the guard of its pattern").note("change it in the body of the arm")
            }
            _ => error("it is static").note("keep it in a type such as `Mutex` or `AtomicUsize`"),
        }
    }
}
