//! Expressions.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Builtin, Expr, ExprKind, IntType, Literal, Primitive, Span, Type,
};

use super::Lowerer;
use super::external::cast;
use super::lookup::Mention;
use super::variant::tag;
use crate::env::Value;
use crate::format::{self, Argument};
use crate::literal;
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    pub(super) fn expr(&mut self, node: Node<'t>) -> Expr {
        // As in OCaml, an expression's span takes in its parentheses.
        let at = node.at();
        self.enclosed(|this| this.try_expr(at, node.bare()).unwrap_or_else(|| at.error()))
    }

    pub(super) fn exprs(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<Expr> {
        nodes.into_iter().map(|node| self.expr(node)).collect()
    }

    pub(super) fn child(&mut self, node: Node<'t>, field: Field) -> Expr {
        self.expr(node.required(field))
    }

    /// Gives `None` only after something has been reported.
    fn try_expr(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        Some(match node.kind() {
            Kind::ValuePath if let Some(location) = self.location(at, node.text()) => location,
            Kind::ValuePath => self.variable(at, Mention::of(node)),
            Kind::Unit => at.unit(),
            Kind::Boolean | Kind::Number | Kind::Character | Kind::String | Kind::QuotedString => {
                match self.constant(node)? {
                    Literal::String(bytes) => self.string_or_format(at, bytes),
                    constant => at.literal(constant),
                }
            }
            Kind::TupleExpression => at.tuple(self.exprs(node.children())),
            Kind::ArrayExpression => at.expr(ExprKind::Array(self.exprs(node.children()))),
            Kind::ListExpression => self.list(at, node)?,
            Kind::ConsExpression => {
                let fields = vec![self.child(node, Field::Left), self.child(node, Field::Right)];
                at.expr(ExprKind::Construct(self.list_constructor(at, "::")?, fields))
            }
            Kind::ConstructorPath | Kind::EmptyList => self.construct(at, node, None)?,
            Kind::Tag => at.expr(ExprKind::Tag(tag(node), None)),
            Kind::RecordExpression => self.record(at, node)?,
            Kind::FieldGetExpression => {
                let (record, field) = self.field_access(node, false)?;
                at.field(record, field)
            }
            Kind::ArrayGetExpression | Kind::StringGetExpression | Kind::BigarrayGetExpression => {
                self.element(at, node, None)?
            }
            Kind::SetExpression => self.assignment(at, node)?,

            Kind::ApplicationExpression => self.application(at, node)?,
            Kind::InfixExpression | Kind::HashExpression => {
                let operands = vec![node.required(Field::Left), node.required(Field::Right)];
                self.call(at, Mention::of(node.required(Field::Operator)), operands)
            }
            Kind::PrefixExpression => {
                let operands = vec![node.required(Field::Expression)];
                self.call(at, Mention::of(node.required(Field::Operator)), operands)
            }
            Kind::SignExpression => self.signed(at, node)?,
            Kind::FunExpression => self.function(at, node),
            Kind::FunctionExpression => {
                let argument = self.fresh(at);
                let body = at.match_(at.variable(argument.clone()), self.arms(node));
                at.lambda([at.bind(argument)], body)
            }

            Kind::LetExpression | Kind::SequenceExpression => self.block(at, node),
            Kind::LocalOpenExpression => self.scoped(|this| {
                this.open(node.first());
                this.child(node, Field::Expression)
            }),
            Kind::TypedExpression => {
                let value = self.child(node, Field::Expression);
                self.annotated(at, node, value)
            }
            Kind::PackageExpression => self.packed(at, node)?,
            Kind::IfExpression => self.conditional(at, node),
            Kind::WhileExpression => self.while_loop(at, node),
            Kind::ForExpression => self.for_loop(at, node)?,
            Kind::MatchExpression => self.matching(at, node),
            Kind::TryExpression => {
                at.expr(ExprKind::Try(self.child(node, Field::Expression).into(), self.arms(node)))
            }
            Kind::RefutationCase => {
                at.primitive(Primitive::Fail, [at.string("a refuted case was reached")])
            }
            Kind::AssertExpression => self.assertion(at, node),
            Kind::LazyExpression => {
                at.expr(ExprKind::Delay(self.child(node, Field::Expression).into()))
            }
            _ => {
                self.unsupported(node);
                return None;
            }
        })
    }

    pub(super) fn variable(&mut self, at: At, mention: Mention<'t>) -> Expr {
        match self.find(mention) {
            Some(value) => self.value(at, mention.span, value),
            None => at.error(),
        }
    }

    /// A use, at `span`, of a value that has been found.
    pub(super) fn value(&mut self, at: At, span: Span, value: Value) -> Expr {
        let path = match value {
            Value::Local(name) => At(span).path(name),
            Value::Global(global) => self.path(At(span), &global),
            Value::Narrowed(name, ty) => {
                let variable = self.value(at, span, Value::Local(name));
                return at.annotate(cast(at, variable), ty);
            }
            Value::Indirect(indirect) => {
                let contents = self.fetch(at, &indirect.access);
                return self.like(at, &indirect, contents);
            }
            Value::Retyped(name, pattern) => {
                let variable = self.value(at, span, Value::Local(name));
                return self.retyped(at, variable, &pattern);
            }
            Value::Inline(..) => {
                self.escaping_record(span);
                return at.error();
            }
        };
        if let Some(uses) = self.uses.as_mut().filter(|_| path.module.is_none()) {
            uses.push((path.name.clone(), span));
        }
        at.variable(path)
    }

    /// `value` under any annotation and coercion that `node` has.
    pub(super) fn annotated(&mut self, at: At, node: Node<'t>, mut value: Expr) -> Expr {
        if let Some(ty) = node.field(Field::Type).filter(|ty| ty.kind() != Kind::PolymorphicType) {
            value = at.annotate(value, self.annotation(ty));
        }
        match node.field(Field::Coercion) {
            Some(ty) => {
                let ty = self.annotation(ty);
                let value = self.revealed(at, value, &ty);
                at.annotate(self.widened(at, value, &ty), ty)
            }
            None => value,
        }
    }

    /// A sign is part of the number that it stands before, and otherwise an operator.
    fn signed(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        if let Some((number, negative)) = signed_number(node) {
            return Some(at.literal(self.number(number, negative)?));
        }
        let sign = node.required(Field::Operator);
        let text = match sign.text() {
            "-" => "~-",
            "-." => "~-.",
            "+" => "~+",
            _ => "~+.",
        };
        Some(self.call(
            at,
            Mention::implied(text, sign.span()),
            vec![node.required(Field::Expression)],
        ))
    }

    pub(super) fn constant(&mut self, node: Node<'t>) -> Option<Literal> {
        let text = self.written(node);
        match node.kind() {
            Kind::Boolean => Some(Literal::Bool(text == b"true")),
            Kind::Number | Kind::SignedNumber => self.number(node, text[0] == b'-'),
            Kind::QuotedString => Some(Literal::String(literal::quoted(text))),
            kind => {
                let inside = Span::new(node.span().start + 1, node.span().end - 1);
                let bytes = literal::unescape(&text[1..text.len() - 1]);
                match (kind, bytes.map_err(|error| self.report(error.at(inside))).ok()?) {
                    (Kind::String, bytes) => Some(Literal::String(bytes)),
                    (_, bytes) if bytes.len() == 1 => {
                        Some(Literal::Int(IntType::U8, bytes[0].into()))
                    }
                    _ => {
                        self.error(Code::LITERAL, node, "a character is one byte; use a string");
                        None
                    }
                }
            }
        }
    }

    fn number(&mut self, node: Node<'t>, negative: bool) -> Option<Literal> {
        let digits = node.text().trim_start_matches(['+', '-']).trim_start();

        literal::number(digits, negative).map_err(|error| self.report(error.at(node.span()))).ok()
    }

    /// A string literal is a format where one is expected.
    fn string_or_format(&mut self, at: At, bytes: Vec<u8>) -> Expr {
        let then = match format::arguments(&bytes) {
            Ok(arguments) => self.format(at, &arguments, cast(at, at.string(bytes.clone()))),
            Err(error) => {
                let unsupported = matches!(error, format::Error::Unsupported(_));
                at.expr(ExprKind::Reject { message: error.to_string(), unsupported })
            }
        };
        let head = self.predefined(at, "format6");
        at.expr(ExprKind::Choose { head, then: then.into(), otherwise: at.string(bytes).into() })
    }

    /// `value`, with the type of a format that takes `arguments`.
    fn format(&mut self, at: At, arguments: &[Argument], value: Expr) -> Expr {
        let mut unknowns = Vec::new();
        let mut unknown = |this: &mut Self| -> Type {
            let name = this.fresh(at);
            unknowns.push(name.clone());
            at.type_variable(name.name)
        };
        let [channel, printed, readers, result] = [(); 4].map(|()| unknown(self));
        let builtin = |builtin| at.builtin(builtin, []);
        let (mut parameters, mut reading) = (Vec::new(), Vec::new());
        for argument in arguments {
            let parameter = match argument {
                Argument::Int => builtin(Builtin::INT),
                Argument::Int32 => builtin(Builtin::Int(IntType::I32)),
                Argument::Int64 => builtin(Builtin::Int(IntType::I64)),
                Argument::Nativeint => builtin(Builtin::Int(IntType::U64)),
                Argument::Float => builtin(Builtin::Float),
                Argument::Char => builtin(Builtin::Int(IntType::U8)),
                Argument::String => builtin(Builtin::String),
                Argument::Bool => builtin(Builtin::Bool),
                Argument::Printer => at.function([channel.clone()], printed.clone()),
                Argument::Read { is_ignored } => {
                    let value = unknown(self);
                    reading.push(at.function([channel.clone()], value.clone()));
                    if *is_ignored {
                        continue;
                    }
                    value
                }
                Argument::Printed => {
                    let value = unknown(self);
                    parameters.push(at.function([channel.clone(), value.clone()], printed.clone()));
                    value
                }
            };
            parameters.push(parameter);
        }
        let function = at.function(parameters, result.clone());
        let six =
            [function, channel, printed, at.function(reading, readers.clone()), readers, result];
        let ty = at.named(self.predefined(at, "format6"), six);
        at.expr(ExprKind::Annotate { value: value.into(), unknowns, ty })
    }
}

/// The number under some signs, and whether they negate it. A dotted sign needs a float.
fn signed_number(mut node: Node<'_>) -> Option<(Node<'_>, bool)> {
    let (mut negative, mut dotted) = (false, false);
    // A bound keeps a long run of signs from being walked once for each of them.
    for _ in 0..8 {
        match node.kind() {
            Kind::Number => {
                return (!dotted || literal::is_float(node.text())).then_some((node, negative));
            }
            Kind::SignExpression => {
                let sign = node.required(Field::Operator).text();
                negative ^= sign.starts_with('-');
                dotted |= sign.ends_with('.');
                node = node.required(Field::Expression).bare();
            }
            _ => break,
        }
    }
    None
}
