//! The functions of a library, each behind a definition that takes and gives plain data.

use frontdoor_sdk::surface::{At, Expr, Item, Name};

use super::Lowerer;
use super::term::Terms;
use crate::error;
use crate::hir::{DefId, DefKind};
use crate::ty::{Args, Signature};
use crate::typed::PatKind;

impl Lowerer<'_, '_> {
    /// A name that is not a function of the crate's root is left for the driver to report.
    pub(super) fn library(&mut self, exports: &[String]) {
        let program = self.cx.program;
        let is_exported = |&id: &DefId| {
            let def = &program[id];
            matches!(def.kind, DefKind::Function(_))
                && def.parent.is_some_and(|parent| program[parent].parent.is_none())
                && exports.iter().any(|name| def.ident.name == name.as_str())
        };
        let functions = program.defs(program.local()).filter(is_exported);
        let definitions = Vec::from_iter(functions.map(|function| self.export(function)));
        self.at = self.library;
        let panics = self.panics();
        self.finish_program();
        self.items.extend(panics.into_iter().chain(definitions));
    }

    fn export(&mut self, function: DefId) -> Item {
        let ident = self.cx.program[function].ident;
        self.at = At(ident.span);
        let value = self.wrapper(function).unwrap_or_else(|what| {
            self.refuse(error::unsupported(ident.span, format!("exporting {what}")))
        });
        At(ident.span).define(At(ident.span).ident(ident.name.as_str()), value)
    }

    fn wrapper(&mut self, function: DefId) -> Result<Expr, String> {
        let at = self.at;
        if !self.cx.generics(function).types.is_empty() {
            return Err("a generic function".into());
        }
        let Signature { inputs, output } = self.signature(function, Args::default());
        let mut types = Vec::new();
        for (index, &ty) in inputs.iter().chain([&output]).enumerate() {
            let plain = self.plain_type(ty).filter(|_| index == inputs.len() || self.can_own(ty));
            let what = || format!("a function of the type `{}`", self.cx.show(ty));
            types.push(plain.ok_or_else(what)?);
        }
        let result = types.pop().expect("the result is last");
        let names = self.parameter_names(function);
        let body = self.block(|this| {
            let argument = |(name, &ty)| {
                let value = this.owned(ty, at.name(name));
                this.hold(value)
            };
            let arguments = names.iter().zip(inputs).map(argument).collect();
            let value = this.call(function, Args::default(), arguments);
            let value = this.hold(value);
            this.plain(output, value)
        });
        let mut patterns = Vec::from_iter(names.iter().map(|name| at.binder(name)));
        if patterns.is_empty() {
            patterns.push(at.wildcard());
            types.push(at.tuple_type([]));
        }
        let lambda = at.lambda(patterns, self.exit_on_panic(body));
        Ok(at.annotate(lambda, at.function(types, result)))
    }

    /// They are spelt as in the source, for the declarations that are made from them.
    fn parameter_names(&mut self, function: DefId) -> Vec<Name> {
        let Some(body) = self.cx.body(function) else { return Vec::new() };
        let spellings = body.params.iter().map(|param| match param.pat.kind {
            PatKind::Bind { local, .. } => body.locals[local.0 as usize].name.as_str(),
            _ => "argument",
        });
        spellings.map(|spelling| self.fresh(spelling)).collect()
    }
}
