//! Lifetimes that a signature does not promise to be long enough.

use frontdoor_sdk::{Code, Diagnostic};

use super::Reporter;
use crate::error::rustc;
use crate::hir::{DefKind, ParamId};
use crate::ownership::event::{Act, Event, Outer};
use crate::ty::{ClosureKind, Fold, Folder, Region, Ty};
use crate::typed::{Param, PatKind};

/// Whether a type mentions a lifetime parameter.
fn mentions(ty: Ty, lifetime: ParamId) -> bool {
    struct Search(ParamId, bool);

    impl Folder for Search {
        fn ty(&mut self, ty: Ty) -> Ty {
            ty.fold_children(self)
        }

        fn region(&mut self, region: Region) -> Region {
            self.1 |= matches!(region, Region::Param(id, _) if id == self.0);
            region
        }
    }

    let mut search = Search(lifetime, false);
    ty.fold(&mut search);
    search.1
}

impl Reporter<'_> {
    pub(super) fn unproved(&self, longer: Outer, shorter: Outer, cause: &Event) -> Diagnostic {
        let (long, short) = (self.region(longer, 1).0, self.region(shorter, 2).0);
        let needs = format!("{} needs `{long}` to outlive `{short}`", cause.act.as_subject());
        let both = |error| self.introduce(self.introduce(error, longer, 1), shorter, 2);
        if let Some(error) = self
            .lacks_name(longer, shorter, cause)
            .or_else(|| self.lacks_name(shorter, longer, cause))
        {
            return error;
        }
        match (longer, shorter, cause.act) {
            (Outer::Type(_), ..) => {
                let (number, bound) = match shorter {
                    Outer::Static => ("E0310", &*short),
                    Outer::Lifetime(id) if !self.is_elided(id) => ("E0309", &*short),
                    _ => ("E0311", "'a"),
                };
                let message = format!("the type parameter `{long}` may not live long enough");
                let error = both(rustc(number, Code::LIFETIME, cause.span, message).caption(needs));
                error.note(format!("add the bound `{long}: {bound}`"))
            }
            (_, Outer::Opaque(span), _) => {
                let message = "the result holds a lifetime that its `impl Trait` does not mention";
                let error = rustc("E0700", Code::LIFETIME, cause.span, message)
                    .caption(format!("this holds `{long}`"))
                    .label(span, "the type is declared here");
                let written = if let Outer::Lifetime(id) = longer {
                    &self.cx.program[id].ident.name
                } else {
                    "'_"
                };
                self.introduce(error, longer, 1).note(format!("add `+ {written}` to the type"))
            }
            (Outer::Environment(ClosureKind::FnMut), _, Act::Return) => {
                let message = "a captured variable cannot escape from an `FnMut` closure";
                Diagnostic::error(Code::LIFETIME, cause.span, message)
                    .caption("this refers to a captured variable")
                    .note("the next call could change it; return an owned value instead")
            }
            (
                Outer::Parameter(_) | Outer::Environment(_),
                Outer::Static | Outer::Enclosing | Outer::Lifetime(_),
                Act::Call | Act::Assign,
            )
            | (Outer::Lifetime(_), Outer::Static, Act::Call) => {
                let message = format!("borrowed data escapes from the {}", self.noun());
                let error =
                    both(rustc("E0521", Code::LIFETIME, cause.span, message).caption(needs));
                error.note(format!(
                    "the reference is valid only until the {} returns; hand over an owned value",
                    self.noun()
                ))
            }
            _ => {
                let error = Diagnostic::error(
                    Code::LIFETIME,
                    cause.span,
                    "lifetime may not live long enough",
                );
                both(error.caption(needs)).note(match (longer, shorter) {
                    (Outer::Lifetime(a), Outer::Lifetime(b)) if !self.is_elided(a) && !self.is_elided(b) => {
                        format!("add the bound `{long}: {short}`, or use one lifetime for both")
                    }
                    (Outer::Lifetime(_), Outer::Static) => {
                        "name the reference's lifetime where `'static` is needed, or use an owned value".into()
                    }
                    (Outer::Lifetime(_), _) => "declare one lifetime, and write it on both references".into(),
                    _ => "use an owned value, or a function whose signature relates the lifetimes".into(),
                })
            }
        }
    }

    fn is_elided(&self, lifetime: ParamId) -> bool {
        self.cx.program[lifetime].implied
    }

    /// The error for an elided lifetime in a parameter that should have been a named one.
    fn lacks_name(&self, elided: Outer, named: Outer, cause: &Event) -> Option<Diagnostic> {
        let (Outer::Lifetime(elided), Outer::Lifetime(named)) = (elided, named) else {
            return None;
        };
        let program = self.cx.program;
        let DefKind::Function(function) = &program[self.owner].kind else { return None };
        let signature = self.cx.signature(self.owner);
        let position = signature.inputs.iter().position(|&input| mentions(input, elided))?;
        let is_free_to_change = elided.owner == self.owner
            && !(function.has_self && position == 0)
            && !mentions(signature.output, elided);
        if !is_free_to_change || !self.is_elided(elided) || self.is_elided(named) {
            return None;
        }
        let Param { pat, .. } = &self.body.params[position];
        let parameter = match pat.kind {
            PatKind::Bind { local, .. } => format!("`{}`", self.local(local).name),
            _ => "a parameter".into(),
        };
        let name = program[named].ident.name;
        let message = format!("the type of {parameter} needs an explicit lifetime");
        let error = rustc("E0621", Code::LIFETIME, cause.span, message)
            .caption(format!("{} needs the lifetime `{name}`", cause.act.as_subject()))
            .label(function.inputs[position].span, "this has a lifetime of its own");
        Some(error.note(format!("write `{name}` in the type of {parameter}")))
    }
}
