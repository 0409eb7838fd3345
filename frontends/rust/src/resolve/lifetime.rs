//! Lifetimes, written and elided.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, suggest};

use super::scope::{Meaning, Namespace};
use super::types::Setting;
use super::{Resolver, Stage};
use crate::error::rustc;
use crate::hir::{self, BoundLifetime, DefId, DefKind, Lifetime, ParamKind, Symbol, TypeKind};
use crate::syntax::ast::{self, Name};

/// What a lifetime that is left out means.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Elision {
    /// Nothing: it must be written.
    #[default]
    Forbidden,
    /// Nothing, in the result of a function whose inputs have no lifetime or several.
    Undecided,
    Is(Lifetime),
    /// A new parameter of this function or impl.
    Parameter(DefId),
    /// A new lifetime of the innermost `fn(..)` or `Fn(..)`.
    Bound,
}

/// What stands for the lifetime arguments that a path leaves out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hidden {
    Elided,
    Inferred,
}

#[derive(Default)]
pub(super) struct Lifetimes {
    /// Those that a `for<...>` has put in scope.
    named: Vec<(Symbol, BoundLifetime)>,
    bound_so_far: u32,
    /// Those that have been made under [`Elision::Bound`].
    fresh: Vec<BoundLifetime>,
    /// Those that occur in the input that is being resolved.
    pub seen: Vec<Lifetime>,
}

impl Lifetimes {
    fn bind(&mut self) -> BoundLifetime {
        self.bound_so_far += 1;
        BoundLifetime(self.bound_so_far)
    }
}

/// The lifetime of the reference to `Self` in the type of `self`.
fn receiver_lifetime(ty: &hir::Type) -> Option<Lifetime> {
    match &ty.kind {
        TypeKind::Reference(lifetime, ..) => Some(*lifetime),
        TypeKind::Named(_, args) if let [hir::GenericArg::Type(inner)] = &args.args[..] => {
            receiver_lifetime(inner)
        }
        _ => None,
    }
}

impl Resolver<'_> {
    /// Resolves something under `for<names>`, and gives it those lifetimes.
    pub(super) fn with_binder<T>(
        &mut self,
        names: &[Name],
        inside: impl FnOnce(&mut Self, Vec<BoundLifetime>) -> T,
    ) -> T {
        let (outer, binder) = (
            self.lifetimes.named.len(),
            Vec::from_iter(names.iter().map(|_| self.lifetimes.bind())),
        );
        self.lifetimes.named.extend(names.iter().map(|it| it.text).zip(binder.iter().copied()));
        let result = inside(self, binder);
        self.lifetimes.named.truncate(outer);
        result
    }

    pub(super) fn lifetime(&mut self, Name { text, span, .. }: Name) -> Lifetime {
        let bound = self.lifetimes.named.iter().rfind(|it| it.0 == text);
        let lifetime = match (
            &*text,
            bound,
            self.generic_owners().find_map(|it| self.generic(it, text, Namespace::Type)),
        ) {
            ("'_", ..) => None,
            ("'static", ..) => Some(Lifetime::Static),
            (_, Some(&(_, bound)), _) => Some(Lifetime::Bound(bound)),
            (_, _, Some(Meaning::Param(param))) => Some(Lifetime::Param(param)),
            _ => Some(Lifetime::Infer),
        };
        let Some(lifetime) = lifetime else { return self.elided(span) };
        if lifetime == Lifetime::Infer {
            let declared = self
                .generic_owners()
                .flat_map(|it| &self.def(it).generics.params)
                .map(|it| it.ident.name.as_str());
            let number =
                if self.is_outer_generic(text, Namespace::Type) { "E0401" } else { "E0261" };
            let error = rustc(
                number,
                Code::UNBOUND,
                span,
                format!("the lifetime `{text}` is not declared"),
            );
            let error = match suggest(&text, declared.chain(["'static"])) {
                None => error
                    .note(format!("declare it with `<{text}>` after `impl` or the item's name")),
                similar => error.suggestion(similar),
            };
            self.report(Stage::Names, error);
        }
        self.lifetimes.seen.push(lifetime);
        lifetime
    }

    pub(super) fn elided(&mut self, span: Span) -> Lifetime {
        let lifetime = match self.types.elision {
            Elision::Is(lifetime) => lifetime,
            Elision::Parameter(owner) => {
                Lifetime::Param(self.add_implied(owner, Name::new("'_", span), ParamKind::Lifetime))
            }
            Elision::Bound => {
                let bound = self.lifetimes.bind();
                self.lifetimes.fresh.push(bound);
                Lifetime::Bound(bound)
            }
            Elision::Forbidden | Elision::Undecided => {
                let note = match self.types.elision {
                    Elision::Undecided => {
                        "a result takes its lifetime from `&self`, or from the only one among the parameters"
                    }
                    _ => "a lifetime can be left out only in a function's signature or body",
                };
                let error = rustc("E0106", Code::UNBOUND, span, "this needs a lifetime").note(note);
                self.report(
                    Stage::Names,
                    error.note("declare one with `<'a>` and write it here, or use an owned type"),
                );
                Lifetime::Infer
            }
        };
        self.lifetimes.seen.push(lifetime);
        lifetime
    }

    /// Gives a type or a trait its lifetime arguments, if they are left out.
    pub(super) fn supply_lifetimes(
        &mut self,
        def: DefId,
        args: &mut hir::GenericArgs,
        span: Span,
        hidden: Hidden,
    ) {
        let owner = self
            .def(def)
            .parent
            .filter(|_| matches!(self.def(def).kind, DefKind::Variant(_)))
            .unwrap_or(def);
        let count = self
            .def(owner)
            .generics
            .params
            .iter()
            .filter(|it| matches!(it.kind, ParamKind::Lifetime))
            .count();
        if count == 0 || !args.lifetimes.is_empty() {
            return;
        }
        if matches!(self.types.elision, Elision::Parameter(it) if matches!(self.def(it).kind, DefKind::Impl(_)))
        {
            let error = rustc(
                "E0726",
                Code::UNBOUND,
                span,
                "the header of an impl cannot leave out a lifetime",
            );
            self.report(Stage::Names, error.note("write `<'_>` after this name"));
        }
        args.lifetimes.extend(
            (0..count).map(|_| {
                if hidden == Hidden::Elided { self.elided(span) } else { Lifetime::Infer }
            }),
        );
    }

    /// Resolves a function's inputs under one setting, and then its result with the lifetime that
    /// they give to any that is left out.
    pub(super) fn signature(
        &mut self,
        (inputs, input_setting): (Vec<ast::Type>, Setting),
        (output, output_setting): (ast::Type, Setting),
        has_self: bool,
    ) -> (Vec<hir::Type>, hir::Type) {
        let outer = std::mem::take(&mut self.lifetimes.seen);
        let (mut types, mut candidates) = (Vec::new(), Vec::new());
        for input in inputs {
            types.push(self.with_setting(input_setting, |it| it.ty(input)));
            let mut seen = std::mem::take(&mut self.lifetimes.seen);
            seen.dedup();
            candidates.extend(seen.into_iter().filter(|_| !has_self || types.len() > 1));
        }
        let elision =
            match (types.first().filter(|_| has_self).and_then(receiver_lifetime), &candidates[..])
            {
                (Some(lifetime), _) | (None, &[lifetime]) => Elision::Is(lifetime),
                _ => Elision::Undecided,
            };
        let output = self.with_setting(Setting { elision, ..output_setting }, |it| it.ty(output));
        self.lifetimes.seen = outer;
        (types, output)
    }

    /// Resolves `fn(..) -> R` or `Fn(..) -> R`, and adds the lifetimes that it elides to `binder`.
    pub(super) fn bound_signature(
        &mut self,
        inputs: Vec<ast::Type>,
        output: ast::Type,
        binder: &mut Vec<BoundLifetime>,
    ) -> (Vec<hir::Type>, hir::Type) {
        let (first, setting) = (
            self.lifetimes.fresh.len(),
            Setting { elision: Elision::Bound, opaque: None, ..self.types },
        );
        let signature = self.signature((inputs, setting), (output, setting), false);
        binder.extend(self.lifetimes.fresh.drain(first..));
        signature
    }
}
