//! Shorthands for the Surface that lowering writes most.

use frontdoor_sdk::surface::{
    Arm, At, Constructor, DataType, Expr, ExprKind, Field, FieldRef, IntType, Item, ItemKind,
    Literal, Name, Pattern, Place, Primitive, Type,
};

pub(super) trait Terms {
    fn name(self, name: &Name) -> Expr;
    fn binder(self, name: &Name) -> Pattern;
    fn set(self, name: &Name, value: Expr) -> Expr;
    fn op<const N: usize>(self, primitive: Primitive, operands: [Expr; N]) -> Expr;
    fn cast(self, value: Expr) -> Expr;
    fn i64(self, value: i64) -> Expr;
    fn float(self, value: f64) -> Expr;
    /// Panics with a fixed message.
    fn fail(self, message: &str) -> Expr;
    /// Surface has no call without arguments, so one passes unit.
    fn call(self, function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr;
    fn when(self, condition: Expr, then: Expr) -> Expr;
    fn all(self, conditions: Vec<Expr>) -> Expr;
    /// A match whose coverage is not checked.
    fn switch(self, scrutinee: Expr, arms: Vec<Arm>) -> Expr;
    fn field_of(self, constructor: impl Into<Name>, field: &str) -> FieldRef;
    fn declare_field(self, name: &str, mutable: bool, ty: Type) -> Field;
    fn data(self, name: Name, parameters: &[Name], constructors: Vec<Constructor>) -> Item;
}

impl Terms for At {
    fn name(self, name: &Name) -> Expr {
        self.variable(self.path(name.clone()))
    }

    fn binder(self, name: &Name) -> Pattern {
        self.bind(self.ident(name.clone()))
    }

    fn set(self, name: &Name, value: Expr) -> Expr {
        self.assign(Place::Variable(self.ident(name.clone())), value)
    }

    fn op<const N: usize>(self, primitive: Primitive, operands: [Expr; N]) -> Expr {
        self.primitive(primitive, operands)
    }

    fn cast(self, value: Expr) -> Expr {
        self.op(Primitive::Cast, [value])
    }

    fn i64(self, value: i64) -> Expr {
        self.literal(Literal::Int(IntType::I64, value.into()))
    }

    fn float(self, value: f64) -> Expr {
        self.literal(Literal::float(value))
    }

    fn fail(self, message: &str) -> Expr {
        self.op(Primitive::Fail, [self.string(message)])
    }

    fn call(self, function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let mut arguments = Vec::from_iter(arguments);
        if arguments.is_empty() {
            arguments.push(self.unit());
        }
        self.apply(function, arguments)
    }

    fn when(self, condition: Expr, then: Expr) -> Expr {
        self.if_(condition, then, self.unit())
    }

    fn all(self, conditions: Vec<Expr>) -> Expr {
        let both = |rest, first| self.if_(first, rest, self.bool(false));
        conditions.into_iter().rev().reduce(both).unwrap_or_else(|| self.bool(true))
    }

    fn switch(self, scrutinee: Expr, arms: Vec<Arm>) -> Expr {
        self.expr(ExprKind::Match { scrutinee: scrutinee.into(), arms, quiet: true })
    }

    fn field_of(self, constructor: impl Into<Name>, field: &str) -> FieldRef {
        FieldRef { name: self.ident(field), constructors: vec![self.path(constructor)] }
    }

    fn declare_field(self, name: &str, mutable: bool, ty: Type) -> Field {
        Field { name: Some(self.ident(name)), mutable, ..ty.into() }
    }

    fn data(self, name: Name, parameters: &[Name], constructors: Vec<Constructor>) -> Item {
        let name = self.ident(name);
        let parameters = parameters.iter().map(|it| self.ident(it.clone())).collect();
        self.item(ItemKind::Data(DataType { name, parameters, constructors, transparent: false }))
    }
}

/// The value of an integer literal.
pub(super) fn constant(expr: &Expr) -> Option<i128> {
    match expr.kind {
        ExprKind::Literal(Literal::Int(_, value)) => Some(value),
        _ => None,
    }
}
