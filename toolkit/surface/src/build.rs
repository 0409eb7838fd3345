//! The builder: one short call for each construct, with its span.

use crate::{
    Argument, Arm, Builtin, Constructor, Definition, Expr, ExprKind, Field, FieldRef, Ident,
    IntType, Item, ItemKind, Label, Literal, Name, Parameter, Path, Pattern, PatternKind, Place,
    Primitive, Span, Statement, Type, TypeKind,
};

/// Builds Surface at one span.
///
/// ```
/// use frontdoor_surface::{At, Primitive, Span};
///
/// let at = At(Span::new(0, 14));
/// let body = at.primitive(Primitive::IntAdd, [at.variable(at.path("n")), at.int(1)]);
/// let successor = at.lambda([at.bind(at.ident("n"))], body);
/// assert_eq!(successor.span, Span::new(0, 14));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct At(pub Span);

/// Names and items.
impl At {
    /// A name being bound.
    pub fn ident(self, name: impl Into<Name>) -> Ident {
        Ident { span: self.0, name: name.into() }
    }

    /// A name being used.
    pub fn path(self, name: impl Into<Name>) -> Path {
        self.ident(name).into()
    }

    /// A name from an imported module.
    pub fn qualified(self, module: &str, name: impl Into<Name>) -> Path {
        Path { module: Some(module.into()), ..self.path(name) }
    }

    /// An exported item.
    pub fn item(self, kind: ItemKind) -> Item {
        Item { span: self.0, exported: true, kind }
    }

    /// An exported definition whose type is inferred.
    pub fn define(self, name: Ident, value: Expr) -> Item {
        self.item(ItemKind::Define(vec![Definition::new(name, value)]))
    }
}

/// Expressions.
impl At {
    /// An expression of any form.
    pub fn expr(self, kind: ExprKind) -> Expr {
        Expr { span: self.0, kind }
    }

    /// A constant.
    pub fn literal(self, literal: Literal) -> Expr {
        self.expr(ExprKind::Literal(literal))
    }

    /// A native integer.
    pub fn int(self, value: i64) -> Expr {
        self.literal(Literal::Int(IntType::Int, value.into()))
    }

    /// A truth value.
    pub fn bool(self, value: bool) -> Expr {
        self.literal(Literal::Bool(value))
    }

    /// A string.
    pub fn string(self, bytes: impl Into<Vec<u8>>) -> Expr {
        self.literal(Literal::String(bytes.into()))
    }

    /// The unit value.
    pub fn unit(self) -> Expr {
        self.tuple([])
    }

    /// A tuple.
    pub fn tuple(self, items: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::Tuple(Vec::from_iter(items)))
    }

    /// A use of a variable or definition.
    pub fn variable(self, path: impl Into<Path>) -> Expr {
        self.expr(ExprKind::Variable(path.into()))
    }

    /// A primitive applied to some or all of its operands.
    pub fn primitive(self, primitive: Primitive, operands: impl IntoIterator<Item = Expr>) -> Expr {
        self.apply(self.expr(ExprKind::Primitive(primitive)), operands)
    }

    /// A curried function, or just the body if there are no parameters.
    pub fn lambda(self, parameters: impl IntoIterator<Item = Pattern>, body: Expr) -> Expr {
        let parameters: Vec<Parameter> = parameters.into_iter().map(Parameter::from).collect();
        if parameters.is_empty() {
            body
        } else {
            self.expr(ExprKind::Lambda(parameters, body.into()))
        }
    }

    /// A curried call, or just the function if there are no arguments.
    pub fn apply(self, function: Expr, arguments: impl IntoIterator<Item = Expr>) -> Expr {
        let arguments: Vec<Argument> = arguments.into_iter().map(Argument::from).collect();
        if arguments.is_empty() {
            function
        } else {
            self.expr(ExprKind::Apply(function.into(), arguments))
        }
    }

    /// Statements and a result, or just the result if there are none.
    pub fn block(self, statements: impl IntoIterator<Item = Statement>, result: Expr) -> Expr {
        let statements = Vec::from_iter(statements);
        if statements.is_empty() {
            result
        } else {
            self.expr(ExprKind::Block(statements, result.into()))
        }
    }

    /// A conditional.
    pub fn if_(self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        self.expr(ExprKind::If(condition.into(), then.into(), otherwise.into()))
    }

    /// Conjunction, which evaluates `right` only if `left` is true.
    pub fn and(self, left: Expr, right: Expr) -> Expr {
        self.if_(left, self.annotate(right, self.builtin(Builtin::Bool, [])), self.bool(false))
    }

    /// Disjunction, which evaluates `right` only if `left` is false.
    pub fn or(self, left: Expr, right: Expr) -> Expr {
        self.if_(left, self.bool(true), right)
    }

    /// Negation.
    pub fn not(self, condition: Expr) -> Expr {
        self.if_(condition, self.bool(false), self.bool(true))
    }

    /// A constructor applied to its fields.
    pub fn construct(self, constructor: Path, fields: impl IntoIterator<Item = Expr>) -> Expr {
        self.expr(ExprKind::Construct(vec![constructor], Vec::from_iter(fields)))
    }

    /// A read of a field.
    pub fn field(self, record: Expr, field: FieldRef) -> Expr {
        self.expr(ExprKind::Field(record.into(), field))
    }

    /// An assignment.
    pub fn assign(self, place: Place, value: Expr) -> Expr {
        self.expr(ExprKind::Assign(place, value.into()))
    }

    /// A reference to a place.
    pub fn reference(self, place: Place) -> Expr {
        self.expr(ExprKind::Reference(place))
    }

    /// A match whose coverage is checked.
    pub fn match_(self, scrutinee: Expr, arms: impl IntoIterator<Item = Arm>) -> Expr {
        let arms = Vec::from_iter(arms);
        self.expr(ExprKind::Match { scrutinee: scrutinee.into(), arms, quiet: false })
    }

    /// An expression that `exit` can leave by this label.
    pub fn labelled(self, label: impl Into<Name>, body: Expr) -> Expr {
        self.expr(ExprKind::Labelled(self.ident(label), body.into()))
    }

    /// Leaves the expression with this label.
    pub fn exit(self, label: impl Into<Name>, value: Expr) -> Expr {
        self.expr(ExprKind::Exit(self.ident(label), value.into()))
    }

    /// Repeats `body` while `condition` holds. The body can leave early by `label`.
    pub fn while_(self, label: Name, condition: Expr, body: Expr) -> Expr {
        let step = self.if_(condition, body, self.exit(label.clone(), self.unit()));
        self.labelled(label, self.expr(ExprKind::Loop(step.into())))
    }

    /// An expression that must have type `ty`.
    pub fn annotate(self, value: Expr, ty: Type) -> Expr {
        self.expr(ExprKind::Annotate { value: value.into(), unknowns: Vec::new(), ty })
    }

    /// What stands for an expression whose error has been reported.
    pub fn error(self) -> Expr {
        self.expr(ExprKind::Error)
    }
}

/// Patterns.
impl At {
    /// A pattern of any form.
    pub fn pattern(self, kind: PatternKind) -> Pattern {
        Pattern { span: self.0, kind }
    }

    /// Matches anything.
    pub fn wildcard(self) -> Pattern {
        self.pattern(PatternKind::Wildcard)
    }

    /// Matches anything, and names it.
    pub fn bind(self, name: Ident) -> Pattern {
        self.pattern(PatternKind::Bind(name))
    }

    /// Matches a tuple, or unit.
    pub fn tuple_pattern(self, items: impl IntoIterator<Item = Pattern>) -> Pattern {
        self.pattern(PatternKind::Tuple(Vec::from_iter(items)))
    }

    /// Matches a constructor and its fields.
    pub fn constructor_pattern(
        self,
        constructor: Path,
        fields: impl IntoIterator<Item = Pattern>,
    ) -> Pattern {
        self.pattern(PatternKind::Construct(vec![constructor], Vec::from_iter(fields)))
    }
}

/// Types.
impl At {
    /// A type of any form.
    pub fn ty(self, kind: TypeKind) -> Type {
        Type { span: self.0, kind }
    }

    /// A built-in type.
    pub fn builtin(self, builtin: Builtin, arguments: impl IntoIterator<Item = Type>) -> Type {
        self.ty(TypeKind::Builtin(builtin, Vec::from_iter(arguments)))
    }

    /// A declared type.
    pub fn named(self, path: Path, arguments: impl IntoIterator<Item = Type>) -> Type {
        self.ty(TypeKind::Named(path, Vec::from_iter(arguments)))
    }

    /// A type variable.
    pub fn type_variable(self, name: impl Into<Name>) -> Type {
        self.ty(TypeKind::Variable(name.into(), Vec::new()))
    }

    /// A tuple type, or unit.
    pub fn tuple_type(self, items: impl IntoIterator<Item = Type>) -> Type {
        let items = Vec::from_iter(items);
        self.builtin(Builtin::Tuple(items.len() as u32), items)
    }

    /// A curried function type.
    pub fn function(self, parameters: impl IntoIterator<Item = Type>, result: Type) -> Type {
        Vec::from_iter(parameters).into_iter().rfold(result, |result, parameter| {
            self.ty(TypeKind::Function(Label::None, parameter.into(), result.into()))
        })
    }
}

impl Definition {
    /// A definition whose type is inferred and whose evaluation follows the profile.
    pub fn new(name: Ident, value: Expr) -> Self {
        Self { name, signature: None, restricted: false, evaluation: None, value }
    }
}

impl Statement {
    /// A `let` whose evaluation follows the profile.
    pub fn let_(pattern: Pattern, value: Expr) -> Self {
        Self::Let { evaluation: None, pattern, value }
    }
}

impl Arm {
    /// An arm without a guard.
    pub fn new(pattern: Pattern, body: Expr) -> Self {
        Self { pattern, guard: None, body }
    }
}

impl Constructor {
    /// A constructor with no existentials and the usual result.
    pub fn new(name: Ident, fields: impl IntoIterator<Item = Field>) -> Self {
        Self {
            name,
            existentials: Vec::new(),
            context: Vec::new(),
            fields: Vec::from_iter(fields),
            result: None,
        }
    }
}
