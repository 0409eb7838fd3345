//! The wording of the type errors that arise in many places.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::Inference;
use crate::error::rustc;
use crate::hir::{CrateId, Mutability};
use crate::traits::{Failure, Table};
use crate::ty::{Clause, Context, Flags, Fold, TraitRef, Ty, TyKind};

/// "1 field" or "2 fields".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Reports why `root` does not hold.
pub(super) fn unsatisfied(cx: &Context, table: &Table, failure: Failure, root: Clause, span: Span) {
    let show = |ty| cx.show(table.resolve(ty));
    let root = table.resolve(root);
    if root.has(Flags::ERROR) {
        return;
    }
    cx.report(match failure {
        Failure::Unimplemented(goal) => {
            let root = match root {
                Clause::Trait(root) => root,
                Clause::Projection(item, args, _) => cx.trait_ref_of(item, args),
                _ => goal,
            };
            unimplemented(cx, table.resolve(goal), root, span)
        }
        Failure::Unequal { projection, expected, found } => {
            let (expected, found) = (show(expected), show(found));
            let message = match projection.kind() {
                TyKind::Projection(item, args) if cx.trait_of(item) == Some(cx.lang("fn_once")) => {
                    let callee = show(args.types[0]);
                    format!("expected `{callee}` to return `{expected}`, but it returns `{found}`")
                }
                _ => format!(
                    "expected `{}` to be `{expected}`, but it is `{found}`",
                    show(projection)
                ),
            };
            rustc("E0271", Code::MISMATCH, span, message)
        }
        Failure::Inputs { callee, expected, found } => {
            let arity = |ty| match table.resolve::<Ty>(ty).kind() {
                TyKind::Tuple(parts) => parts.len(),
                _ => 0,
            };
            let number = if arity(expected) == arity(found) { "E0631" } else { "E0593" };
            let (callee, expected, found) = (show(callee), show(expected), show(found));
            let message = format!("`{callee}` takes `{found}`, but will be given `{expected}`");
            rustc(number, Code::MISMATCH, span, message)
        }
        Failure::Overflow(goal) => {
            let goal = match table.resolve(goal) {
                Clause::Trait(it) => cx.show_trait(it),
                Clause::Projection(item, ..) => cx.name(item).to_string(),
                _ => String::new(),
            };
            rustc("E0275", Code::NO_INSTANCE, span, format!("the requirement `{goal}` never ends"))
        }
    });
}

/// `goal` is a condition of `root`, or the same.
fn unimplemented(cx: &Context, goal: TraitRef, root: TraitRef, span: Span) -> Diagnostic {
    let error = |message| rustc("E0277", Code::NO_INSTANCE, span, message);
    let known_as =
        |it: TraitRef| if it.def.krate == CrateId::STD { cx.name(it.def).as_str() } else { "" };
    let argument = |it: TraitRef, index: usize| cx.show(it.args.types[index]);
    let (subject, trait_) = (argument(goal, 0), cx.show_trait(goal));
    match (known_as(root), known_as(goal)) {
        ("FromResidual", "From") => {
            let message =
                format!("`?` cannot convert the error `{}` to `{subject}`", argument(goal, 1));
            return error(message).note(format!("implement `{trait_}` for it, or use `map_err`"));
        }
        ("FromResidual", _) => {
            let message =
                format!("`?` cannot be used on this in a function that returns `{subject}`");
            return error(message)
                .note("`?` passes on an `Err` in a `Result`, or `None` in an `Option`");
        }
        ("Try", _) => return error(format!("`?` cannot be applied to a `{subject}`")),
        ("Index" | "IndexMut", _) => {
            return error(format!(
                "`{}` cannot be indexed by `{}`",
                argument(root, 0),
                argument(root, 1)
            ));
        }
        ("IntoIterator", "Iterator") => return error(format!("`{subject}` is not an iterator")),
        _ => {}
    }
    let diagnostic = error(match known_as(goal) {
        "Sized" => format!("the size of `{subject}` is not known at compile time"),
        "Iterator" => format!("`{subject}` is not an iterator"),
        "PartialEq" | "PartialOrd" => {
            format!("cannot compare `{subject}` with `{}`", argument(goal, 1))
        }
        "FromIterator" => {
            format!("`{subject}` cannot be built from items of type `{}`", argument(goal, 1))
        }
        "Add" | "Sub" | "Mul" | "Div" | "Rem" => {
            let sign = match known_as(goal) {
                "Add" => '+',
                "Sub" => '-',
                "Mul" => '*',
                "Div" => '/',
                _ => '%',
            };
            format!("there is no `{subject} {sign} {}`", argument(goal, 1))
        }
        _ => format!("`{subject}` does not implement `{trait_}`"),
    });
    let diagnostic = match root == goal {
        true => diagnostic,
        false => {
            let (subject, trait_) = (argument(root, 0), cx.show_trait(root));
            diagnostic.note(format!("that is needed for `{subject}` to implement `{trait_}`"))
        }
    };
    const DERIVABLE: [&str; 9] =
        ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];
    match (goal.self_ty().kind(), known_as(goal)) {
        (_, "Sized") => diagnostic.note("put it behind a reference or in a `Box`"),
        (TyKind::Param(..), _) => diagnostic.note(format!("add the bound `{subject}: {trait_}`")),
        (TyKind::Adt(def, _), name) if def.krate != CrateId::STD && DERIVABLE.contains(&name) => {
            diagnostic.note(format!("add `#[derive({name})]` to `{}`", cx.name(def)))
        }
        (_, "Display") => diagnostic.note("`{:?}` prints a value that implements `Debug`"),
        _ => diagnostic,
    }
}

impl Inference<'_> {
    pub(super) fn mismatch(&mut self, expected: Ty, found: Ty, span: Span) {
        // A goal that has already failed is the earlier error, and may be the cause.
        self.settle();
        self.report_mismatch("mismatched types", expected, found, span);
    }

    pub(super) fn report_mismatch(&mut self, title: &str, expected: Ty, found: Ty, span: Span) {
        let (expected, found) = (self.resolve(expected), self.resolve(found));
        if expected.has(Flags::ERROR) || found.has(Flags::ERROR) {
            return;
        }
        let (wanted, given) = (self.show(expected), self.show(found));
        let message = format!("{title}: expected `{wanted}`, found `{given}`");
        let error = rustc("E0308", Code::MISMATCH, span, message);
        self.cx.report(match self.advice(expected, found) {
            _ if wanted == given => {
                error.note("each closure and each `impl Trait` is a type of its own")
            }
            Some(advice) => error.note(advice),
            None => error,
        });
    }

    fn advice(&mut self, expected: Ty, found: Ty) -> Option<String> {
        let cx = self.cx;
        let mut fits = |a, b| self.solver.probe(|it| it.table.unify(a, b));
        let is_number = |ty: Ty| ty.is_integral() || ty.is_floating();
        let wrapped = |ty: Ty| match ty.kind() {
            TyKind::Adt(def, args) if cx.is_lang(def, "option") => Some(("Some", args.types[0])),
            TyKind::Adt(def, args) if cx.is_lang(def, "result") => Some(("Ok", args.types[0])),
            _ => None,
        };
        Some(match (expected.kind(), found.kind()) {
            (TyKind::Ref(_, Mutability::Not, it), _) if fits(it, found) => {
                "borrow it with `&`".into()
            }
            (TyKind::Ref(_, _, it), _) if fits(it, found) => "borrow it with `&mut`".into(),
            (_, TyKind::Ref(_, _, it)) if fits(expected, it) => "dereference it with `*`".into(),
            (TyKind::Adt(def, _), TyKind::Ref(_, _, it))
                if cx.is_lang(def, "string") && it.kind() == TyKind::Str =>
            {
                "convert it with `.to_string()`".into()
            }
            (TyKind::Int(_) | TyKind::Float(_), _) if is_number(found) => {
                format!("numbers are never converted implicitly; use `as {}`", cx.show(expected))
            }
            _ if let Some((name, inner)) = wrapped(expected)
                && fits(inner, found) =>
            {
                format!("wrap it in `{name}`")
            }
            _ if wrapped(found).is_some_and(|(_, inner)| fits(expected, inner)) => {
                "get the value out with `match`, `?` or `.unwrap()`".into()
            }
            _ => return None,
        })
    }

    /// Reports that a type is not known, at the first variable whose annotation would give it.
    pub(super) fn annotation_needed(&mut self, number: &str, ty: Ty, span: Span) {
        if self.cx.has_errors() {
            return;
        }
        let mut unknown = Vec::new();
        self.resolve(ty).walk(&mut |part| unknown.extend(part.is_unknown().then_some(part)));
        let local = self.hir.locals.iter().zip(&self.locals).find_map(|(local, &ty)| {
            let (ty, mut found) = (self.resolve(ty?), false);
            ty.walk(&mut |part| found |= unknown.first() == Some(&part));
            found.then_some((local.ident, ty))
        });
        self.cx.report(match local {
            Some((ident, ty)) => {
                let message = format!("the type of `{}` needs an annotation", ident.name);
                rustc(number, Code::AMBIGUOUS, ident.span, message)
                    .caption(format!("all that is known is `{}`", self.show(ty)))
            }
            None => rustc(number, Code::AMBIGUOUS, span, "a type annotation is needed here"),
        });
    }
}
