//! Packs the forms from which a frontend builds modules with parameters.

use super::{Hole, Packer};
use crate::packed::{Declaration, DeclarationKind, Tag};
use crate::{At, Constructor, Evaluation, Expr, Ident, Replacement, Scheme, Span};

impl Packer<'_> {
    pub(super) fn rigid(&mut self, hole: Hole, span: Span, variables: &[Ident], body: &Expr) {
        let scope = self.bound.len();
        let scheme = Scheme { variables: variables.to_vec(), ..At(span).tuple_type([]).into() };
        let signature = self.signature(&scheme);
        let [body_hole, ..] = self.node(hole, Tag::Rigid, span, signature.0);
        self.expr(body_hole, body);
        self.bound.truncate(scope);
    }

    /// Gives the row of a new substitution.
    pub(super) fn substitution(&mut self, replacements: &[Replacement]) -> u32 {
        let schemes = replacements.iter().map(|Replacement { name, parameters, ty }| {
            let at = At(name.span);
            let arguments = parameters.iter().map(|it| at.type_variable(it.name.clone()));
            let replaced = at.named(name.clone(), arguments);
            self.annotation(parameters, &at.function([replaced], ty.clone()))
        });
        let schemes = schemes.collect();
        self.out.substitutions.push(schemes);
        self.out.substitutions.len() as u32 - 1
    }

    /// Declares an exception from inside a term, and gives the choice of it.
    pub(super) fn local_exception(&mut self, span: Span, exception: &Constructor) -> Option<u32> {
        // The passes over lazy code take two constructors to be different.
        if self.out.profile.evaluation == Evaluation::Lazy {
            self.unsupported(span, "local exceptions in a lazy module");
        }
        let (name, parameters) = (exception.name.clone(), self.bind_variables(&[]));
        let kind = DeclarationKind::Exception(self.constructor(exception));
        self.out.declarations.push(Declaration { name, exported: false, parameters, kind });
        self.constructors(span, &[exception.name.clone().into()])
    }
}
