//! Statements and expressions.

use frontdoor_sdk::surface::Span;

use super::{Reader, first, last, mutability};
use crate::hir::{BinaryOp, Literal, UnaryOp};
use crate::syntax::ast::*;
use crate::syntax::grammar::{Field, Kind, Node};
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::{Result, error, literal};

impl Reader<'_> {
    pub(super) fn stmts(&self, block: Node) -> Result<Vec<Stmt>> {
        self.placed_rightly(block)?;
        let mut stmts = Vec::new();
        let mut nodes = self.members(block).peekable();
        while let Some(node) = nodes.next() {
            stmts.push(match node.kind() {
                Kind::Label => continue,
                Kind::EmptyStatement => {
                    if let Some(Stmt::Expr { semicolon, .. }) = stmts.last_mut() {
                        *semicolon = true;
                    }
                    continue;
                }
                Kind::LetDeclaration => Stmt::Let(Box::new(Let {
                    span: self.span(node),
                    pat: self.declared(node)?,
                    ty: self.optional(node, Field::Type, Self::ty)?,
                    init: self.optional(node, Field::Value, Self::expr)?,
                    otherwise: self.optional(node, Field::Alternative, Self::expr)?,
                })),
                Kind::ExpressionStatement => {
                    Stmt::Expr { expr: self.expr(first(node))?, semicolon: node.has(";") }
                }
                Kind::MacroInvocation => {
                    let semicolon = self.macro_semicolon(node, nodes.peek().is_none())?;
                    Stmt::Expr { expr: self.expr(node)?, semicolon }
                }
                Kind::AssociatedType
                | Kind::ConstItem
                | Kind::EnumItem
                | Kind::ExternCrateDeclaration
                | Kind::ForeignModItem
                | Kind::FunctionItem
                | Kind::FunctionSignatureItem
                | Kind::ImplItem
                | Kind::MacroDefinition
                | Kind::ModItem
                | Kind::StaticItem
                | Kind::StructItem
                | Kind::TraitItem
                | Kind::TypeItem
                | Kind::UnionItem
                | Kind::UseDeclaration => Stmt::Item(self.item(node)?.into()),
                _ => Stmt::Expr { expr: self.expr(node)?, semicolon: false },
            });
        }
        Ok(stmts)
    }

    pub(super) fn boxed(&self, node: Node) -> Result<Box<Expr>> {
        self.expr(node).map(Box::new)
    }

    pub(super) fn expr(&self, node: Node) -> Result<Expr> {
        let (span, context) = self.extent(node, node);
        Ok(Expr { span, site: self.parser.site_of(span, context), kind: self.expr_kind(node)? })
    }

    fn expr_kind(&self, node: Node) -> Result<ExprKind> {
        let part = |field| self.boxed(node.required(field));
        let label = || node.child(Kind::Label).map(|it| self.name(it)).transpose();
        let operand = || node.children().next().map(|it| self.boxed(it)).transpose();
        Ok(match node.kind() {
            _ if self.is_wild(node) => ExprKind::Wild,
            Kind::BooleanLiteral => ExprKind::Literal(Literal::Bool(node.bytes() == b"true")),
            Kind::CharLiteral | Kind::IntegerLiteral | Kind::StringLiteral
                if let Token { kind: TokenKind::Literal(text), span, .. } = self.token(node) =>
            {
                ExprKind::Literal(literal::decode(text, *span)?)
            }
            Kind::Identifier | Kind::SelfValue | Kind::ScopedIdentifier | Kind::GenericFunction => {
                ExprKind::Path(self.path(node)?)
            }
            Kind::ParenthesizedExpression => self.expr_kind(first(node))?,
            Kind::UnitExpression | Kind::TupleExpression => {
                ExprKind::Tuple(self.each(node, Self::expr)?)
            }
            Kind::ArrayExpression => match self.optional(node, Field::Length, Self::boxed)? {
                Some(length) => ExprKind::Repeat(self.boxed(first(node))?, length),
                None => ExprKind::Array(self.each(node, Self::expr)?),
            },
            Kind::StructExpression => self.struct_literal(node)?,
            Kind::CallExpression => self.call(node)?,
            Kind::FieldExpression => {
                ExprKind::Field(part(Field::Value)?, self.name(node.required(Field::Member))?)
            }
            Kind::IndexExpression => {
                let index = node.children().last().expect("it has an index");
                ExprKind::Index(self.boxed(first(node))?, self.boxed(index)?)
            }
            Kind::UnaryExpression | Kind::NegativeLiteral => {
                let operator = match self.token(node).text() {
                    "-" => UnaryOp::Neg,
                    "*" => UnaryOp::Deref,
                    _ => UnaryOp::Not,
                };
                ExprKind::Unary(operator, self.boxed(first(node))?)
            }
            Kind::BinaryExpression => {
                let (operator, span) = self.operator(node);
                let left = node.required(Field::Left);
                if operator.is_comparison()
                    && left.kind() == Kind::BinaryExpression
                    && let (inner, inner_span) = self.operator(left)
                    && inner.is_comparison()
                {
                    let error = error(inner_span, "comparisons cannot be chained")
                        .label(span, "the second");
                    return Err(error
                        .note("join two with `&&`, or write `::<` before generic arguments")
                        .into());
                }
                ExprKind::Binary(operator, span, part(Field::Left)?, part(Field::Right)?)
            }
            Kind::AssignmentExpression => ExprKind::Assign(part(Field::Left)?, part(Field::Right)?),
            Kind::CompoundAssignmentExpr => {
                let (operator, span) = self.operator(node);
                ExprKind::AssignOp(operator, span, part(Field::Left)?, part(Field::Right)?)
            }
            Kind::ReferenceExpression if node.has("raw") => {
                return self.unsupported("a raw pointer", node);
            }
            Kind::ReferenceExpression => ExprKind::Borrow(mutability(node), part(Field::Value)?),
            Kind::TypeCastExpression => {
                ExprKind::Cast(part(Field::Value)?, self.ty(node.required(Field::Type))?.into())
            }
            Kind::RangeExpression => {
                let end = |it: Option<Node>| {
                    it.filter(|it| it.is_named()).map(|it| self.boxed(it)).transpose()
                };
                let (start, end) = (end(node.parts().next())?, end(node.parts().last())?);
                ExprKind::Range { start, end, inclusive: self.is_inclusive(node)? }
            }
            Kind::TryExpression => ExprKind::Try(self.boxed(first(node))?),
            Kind::Block => ExprKind::Block(label()?, self.stmts(node)?),
            Kind::ConstBlock => ExprKind::Const(part(Field::Body)?),
            Kind::IfExpression => {
                let (condition, then) = (part(Field::Condition)?, part(Field::Consequence)?);
                let otherwise =
                    self.optional(node, Field::Alternative, |this, it| this.boxed(first(it)))?;
                ExprKind::If(condition, then, otherwise)
            }
            Kind::LetCondition => {
                ExprKind::Let(self.pat(node.required(Field::Pattern))?.into(), part(Field::Value)?)
            }
            Kind::LetChain => {
                let error =
                    error(self.span(node), "a `let` cannot be joined with `&&` in Rust 2021");
                return Err(error.note("put one `if` inside another").into());
            }
            Kind::MatchExpression => ExprKind::Match(
                part(Field::Value)?,
                self.each(node.required(Field::Body), Self::arm)?,
            ),
            Kind::LoopExpression => ExprKind::Loop(label()?, part(Field::Body)?),
            Kind::WhileExpression => {
                ExprKind::While(label()?, part(Field::Condition)?, part(Field::Body)?)
            }
            Kind::ForExpression => {
                let pat = self.pat(node.required(Field::Pattern))?.into();
                ExprKind::For(label()?, pat, part(Field::Value)?, part(Field::Body)?)
            }
            Kind::YieldExpression if self.token(node).is("break") => {
                let label = self.text.after(node.range().start).and_then(|it| match it.kind {
                    TokenKind::Lifetime(text) => {
                        Some(Name { text, span: it.span, context: it.context })
                    }
                    _ => None,
                });
                ExprKind::Break(label, operand()?)
            }
            Kind::ContinueExpression => ExprKind::Continue(label()?),
            Kind::ReturnExpression => ExprKind::Return(operand()?),
            Kind::ClosureExpression => ExprKind::Closure(self.closure(node)?.into()),
            Kind::MacroInvocation => ExprKind::Macro(self.macro_call(node)?.into()),
            Kind::UnsafeBlock => {
                return self.unsupported("`unsafe`", node.token("unsafe").unwrap_or(node));
            }
            Kind::AsyncBlock | Kind::AwaitExpression => return self.unsupported("`async`", node),
            _ => return self.expected("an expression", node),
        })
    }

    /// The operator of a binary expression or a compound assignment.
    fn operator(&self, node: Node) -> (BinaryOp, Span) {
        use BinaryOp::*;
        let token = self.token(node.required(Field::Operator));
        let text = match node.kind() {
            Kind::CompoundAssignmentExpr => token.text().trim_end_matches('='),
            _ => token.text(),
        };
        let all = [
            Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge, And,
            Or,
        ];
        let spelt = |text: &str| all.into_iter().find(|it| it.spelling() == text);
        // The grammar splits a token such as `>>` if its first half ends generic arguments.
        let operator = spelt(text).or(spelt(node.required(Field::Operator).text()));
        (operator.expect("the grammar has no other operator"), token.span)
    }

    fn call(&self, node: Node) -> Result<ExprKind> {
        let callee = node.required(Field::Function);
        let generic = Some(callee).filter(|it| it.kind() == Kind::GenericFunction);
        let field = generic.map_or(callee, first);
        let args = || self.each(node.required(Field::Arguments), Self::expr);
        if field.kind() != Kind::FieldExpression || last(field).kind() == Kind::IntegerLiteral {
            return Ok(ExprKind::Call(self.boxed(callee)?, args()?));
        }
        let mut method = Segment::from(self.name(last(field))?);
        if let Some(generic) = generic {
            method.args = self.args(generic.required(Field::TypeArguments))?;
        }
        Ok(ExprKind::MethodCall(self.boxed(first(field))?, method.into(), args()?))
    }

    fn struct_literal(&self, node: Node) -> Result<ExprKind> {
        let (mut fields, mut base) = (Vec::new(), None);
        for field in self.members(node.required(Field::Body)) {
            match field.kind() {
                _ if base.is_some() => return self.expected("`}` after the base", field),
                Kind::BaseFieldInitializer => base = Some(self.boxed(first(field))?),
                Kind::ShorthandFieldInitializer => {
                    fields.push((self.name(field)?, self.expr(first(field))?))
                }
                _ => fields.push((self.name(field)?, self.expr(field.required(Field::Value))?)),
            }
        }
        Ok(ExprKind::Struct { path: self.path(node.required(Field::Name))?.into(), fields, base })
    }

    fn arm(&self, node: Node) -> Result<Arm> {
        let head = node.required(Field::Pattern);
        let guard = head.field(Field::Condition);
        if let Some(guard) =
            guard.filter(|it| matches!(it.kind(), Kind::LetCondition | Kind::LetChain))
        {
            return self.unsupported("an `if let` guard", guard);
        }
        Ok(Arm {
            pat: self.pat(head.parts().next().expect("an arm has a pattern"))?,
            guard: guard.map(|it| self.expr(it)).transpose()?,
            body: self.expr(node.required(Field::Value))?,
        })
    }

    fn closure(&self, node: Node) -> Result<Closure> {
        if let Some(word) = node.token("async").or(node.token("static")) {
            return self.unsupported(&format!("`{}`", word.text()), word);
        }
        let list = node.required(Field::Parameters);
        Ok(Closure {
            is_move: node.has("move"),
            header: self.extent(node, list).0,
            params: self.each(list, |this, param| match param.kind() {
                Kind::Parameter => {
                    Ok((this.declared(param)?, this.optional(param, Field::Type, Self::ty)?))
                }
                _ => Ok((this.pat(param)?, None)),
            })?,
            output: self.optional(node, Field::ReturnType, Self::ty)?,
            body: self.expr(node.required(Field::Body))?,
        })
    }
}
