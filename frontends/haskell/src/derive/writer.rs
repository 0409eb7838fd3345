//! Short ways to write the code of a derived instance.

use std::sync::Arc;

use frontdoor_sdk::surface::{Arm, At, Definition, Expr, Ident, Pattern, PatternKind, Type};

use super::{Derived, Outcome};
use crate::entity::Constructor;
use crate::library::CORE;
use crate::lower::{Deriving, Lowerer};
use crate::term::{binder, int, quiet_match, variable};

/// Writes code for one type. All of it is placed where the class is named, as GHC's errors are.
pub(super) struct Writer<'w, 'f> {
    pub(super) lowerer: &'w mut Lowerer<'f>,
    pub(super) at: At,
    pub(super) ty: &'w Deriving,
}

impl<'w> Writer<'w, '_> {
    pub(super) fn constructors(&self) -> &'w [Arc<Constructor>] {
        &self.ty.constructors
    }

    /// The type at its parameters, less the last few.
    pub(super) fn own_type(&self, omitted: usize) -> Type {
        let data = &self.ty.data;
        let kept = &data.parameters[..data.parameters.len() - omitted];
        let arguments = kept.iter().map(|it| self.at.type_variable(it.name.clone()));
        self.at.named(self.at.path(data.name.name.clone()), arguments)
    }

    /// An instance that needs its class of every field.
    pub(super) fn of_fields(&self, methods: Vec<Definition>) -> Outcome {
        let fields = self.ty.data.constructors.iter().flat_map(|it| &it.fields);
        Ok(Derived { omitted: 0, needs: fields.map(|field| field.ty.clone()).collect(), methods })
    }

    pub(super) fn call(
        &mut self,
        module: &str,
        name: &str,
        arguments: impl IntoIterator<Item = Expr>,
    ) -> Expr {
        self.lowerer.call(self.at, module, name, arguments)
    }

    pub(super) fn int(&self, value: usize) -> Expr {
        self.at.literal(int(value as i64))
    }

    pub(super) fn int_pattern(&self, value: usize) -> Pattern {
        self.at.pattern(PatternKind::Literal(int(value as i64)))
    }

    pub(super) fn error(&mut self, message: &str) -> Expr {
        let message = self.lowerer.string(self.at, message);
        self.call(CORE, "error", [message])
    }

    pub(super) fn names(&mut self, count: usize) -> Vec<Ident> {
        (0..count).map(|_| self.lowerer.fresh(self.at, "x")).collect()
    }

    pub(super) fn lambda<const N: usize>(
        &mut self,
        body: impl FnOnce(&mut Self, [Expr; N]) -> Expr,
    ) -> Expr {
        let names: [Ident; N] = std::array::from_fn(|_| self.lowerer.fresh(self.at, "x"));
        let body = body(self, names.each_ref().map(variable));
        self.at.lambda(names.iter().map(binder), body)
    }

    pub(super) fn method<const N: usize>(
        &mut self,
        name: &str,
        body: impl FnOnce(&mut Self, [Expr; N]) -> Expr,
    ) -> Definition {
        Definition::new(self.at.ident(name), self.lambda(body))
    }

    pub(super) fn construct(&mut self, it: &Constructor, fields: Vec<Expr>) -> Expr {
        self.lowerer.construct(self.at, it, fields)
    }

    /// A constructor's pattern, and the fields that it binds.
    pub(super) fn open(&mut self, it: &Constructor) -> (Pattern, Vec<Expr>) {
        let names = self.names(it.arity);
        let pattern = self.lowerer.deconstruct(self.at, it, names.iter().map(binder).collect());
        (pattern, names.iter().map(variable).collect())
    }

    /// Matches a value with an arm for each constructor, which is given its index and its fields.
    pub(super) fn cases(
        &mut self,
        value: Expr,
        mut arm: impl FnMut(&mut Self, usize, Vec<Expr>) -> Expr,
    ) -> Expr {
        let at = self.at;
        let arms = self.constructors().iter().enumerate().map(|(index, constructor)| {
            let (pattern, fields) = self.open(constructor);
            Arm::new(pattern, arm(self, index, fields))
        });
        quiet_match(at, value, arms)
    }

    /// The index of a value's constructor, as an `Int`.
    pub(super) fn index(&mut self, value: Expr) -> Expr {
        self.cases(value, |w, index, _| w.int(index))
    }
}
