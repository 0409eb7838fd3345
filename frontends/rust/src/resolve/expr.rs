//! Expressions.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, suggest};

use super::lexical::{Target, TargetKind};
use super::path::Value;
use super::unknown::Wanted;
use super::{Resolver, Stage};
use crate::error::rustc;
use crate::hir::{self, ExprId, ExprKind as Hir, LabelId, LoopSource, MatchSource};
use crate::syntax::ast::{self, Expr, ExprKind, Name};
use crate::syntax::error;

/// Where an expression is: see [`hir::Expr`].
#[derive(Clone, Copy)]
pub(super) struct At {
    pub span: Span,
    pub site: Span,
}

impl At {
    pub(super) fn of(expr: &Expr) -> Self {
        Self { span: expr.span, site: expr.site }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Break,
    BreakWithValue,
    Continue,
}

impl Resolver<'_> {
    pub(super) fn add(&mut self, At { span, site }: At, kind: Hir) -> ExprId {
        self.body.exprs.push(hir::Expr { span, site, kind });
        ExprId(self.body.exprs.len() as u32 - 1)
    }

    fn exprs(&mut self, exprs: Vec<Expr>) -> Vec<ExprId> {
        exprs.into_iter().map(|it| self.expr(it)).collect()
    }

    pub(super) fn expr(&mut self, expr: Expr) -> ExprId {
        let expr = self.expand_expr(expr);
        let at = At::of(&expr);
        let kind = self.expr_kind(at, expr.kind).unwrap_or(Hir::Error);
        self.add(at, kind)
    }

    /// Resolves something, whose variables then go out of scope.
    pub(super) fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.body.variables.count();
        let result = inside(self);
        self.body.variables.truncate(count);
        result
    }

    fn expr_kind(&mut self, at: At, kind: ExprKind) -> Option<Hir> {
        Some(match kind {
            ExprKind::Literal(literal) => Hir::Literal(literal),
            ExprKind::Path(path) => match self.value_path(path, Wanted::Value)? {
                Value::Local(local) => Hir::Local(local),
                Value::Path(path) => Hir::Path(path),
            },
            ExprKind::Wild => {
                self.report(
                    Stage::Rules,
                    error(at.span, "`_` can stand only on the left of an assignment"),
                );
                return None;
            }
            ExprKind::Tuple(parts) => Hir::Tuple(self.exprs(parts)),
            ExprKind::Array(parts) => Hir::Array(self.exprs(parts)),
            ExprKind::Repeat(value, length) if matches!(value.kind, ExprKind::Const(_)) => {
                self.repeat_constant(at, *value, *length)?
            }
            ExprKind::Repeat(value, length) => {
                Hir::Repeat(self.expr(*value), self.const_arg(*length))
            }
            ExprKind::Struct { path, fields, base } => {
                let path = self.item_path(*path, Wanted::Struct);
                let fields = fields
                    .into_iter()
                    .map(|(name, value)| (name.ident(), self.expr(value)))
                    .collect();
                Hir::Struct { fields, base: base.map(|it| self.expr(*it)), path: path? }
            }
            ExprKind::Call(callee, args) => Hir::Call(self.expr(*callee), self.exprs(args)),
            ExprKind::MethodCall(receiver, method, args) => Hir::MethodCall {
                receiver: self.expr(*receiver),
                method: method.name.ident(),
                generics: self.generic_args(method.args, &mut Vec::new()).into(),
                args: self.exprs(args),
            },
            ExprKind::Field(owner, name) => Hir::Field(self.expr(*owner), name.ident()),
            ExprKind::Index(owner, index) => Hir::Index(self.expr(*owner), self.expr(*index)),
            ExprKind::Unary(operator, operand) => Hir::Unary(operator, self.expr(*operand)),
            ExprKind::Binary(operator, span, left, right) => {
                Hir::Binary(operator, span, self.expr(*left), self.expr(*right))
            }
            ExprKind::Assign(place, value) => self.assignment(at, *place, *value),
            ExprKind::AssignOp(operator, span, place, value) => {
                Hir::AssignOp(operator, span, self.expr(*place), self.expr(*value))
            }
            ExprKind::Borrow(mutability, place) => Hir::Borrow(mutability, self.expr(*place)),
            ExprKind::Cast(value, ty) => Hir::Cast(self.expr(*value), self.ty(*ty).into()),
            ExprKind::Range { start, end, inclusive } => self.range(at, [start, end], inclusive)?,
            ExprKind::Try(value) => self.try_operator(at, *value)?,
            ExprKind::Block(label, stmts) => Hir::Block(self.block(label, stmts)),
            ExprKind::Const(block) => self.expr_kind(at, block.kind)?,
            ExprKind::If(condition, then, otherwise) => {
                let (condition, then) = self.scoped(|it| (it.expr(*condition), it.expr(*then)));
                Hir::If(condition, then, otherwise.map(|it| self.expr(*it)))
            }
            ExprKind::Let(pat, value) => {
                let value = self.expr(*value);
                Hir::Let(self.pattern(*pat), value)
            }
            ExprKind::Match(value, arms) => Hir::Match(
                self.expr(*value),
                arms.into_iter().map(|it| self.arm(it)).collect(),
                MatchSource::Match,
            ),
            ExprKind::Loop(label, body) => self.with_target(label, TargetKind::Loop, |it, id| {
                Hir::Loop(id, it.expr(*body), LoopSource::Loop)
            }),
            ExprKind::While(label, condition, body) => {
                self.while_loop(at, label, *condition, *body)
            }
            ExprKind::For(label, pat, values, body) => {
                self.for_loop(at, label, *pat, *values, *body)?
            }
            ExprKind::Break(label, value) => {
                let value = value.map(|it| self.expr(*it));
                Hir::Break(
                    self.target_of(
                        at.span,
                        label,
                        value.map_or(Exit::Break, |_| Exit::BreakWithValue),
                    )?,
                    value,
                )
            }
            ExprKind::Continue(label) => {
                Hir::Continue(self.target_of(at.span, label, Exit::Continue)?)
            }
            ExprKind::Return(value) => Hir::Return(value.map(|it| self.expr(*it))),
            ExprKind::Closure(closure) => Hir::Closure(self.closure(*closure).into()),
            ExprKind::Format(format) => self.format(at, format)?,
            ExprKind::Macro(_) | ExprKind::Error => return None,
        })
    }

    fn arm(&mut self, ast::Arm { pat, guard, body }: ast::Arm) -> hir::Arm {
        self.scoped(|it| hir::Arm {
            pat: it.pattern(pat),
            guard: guard.map(|guard| it.expr(guard)),
            body: it.expr(body),
        })
    }

    fn closure(
        &mut self,
        ast::Closure { is_move, header, params, output, body }: ast::Closure,
    ) -> hir::Closure {
        let (pats, types): (Vec<_>, Vec<_>) =
            params.into_iter().map(|(pat, ty)| (pat, ty.map(|it| self.ty(it)))).unzip();
        let output = output.map(|it| self.ty(it));
        let (pats, body) = self.with_target(None, TargetKind::Closure, |it, _| {
            it.scoped(|it| (it.parameters(pats), it.expr(body)))
        });
        hir::Closure {
            is_move,
            header,
            params: pats.into_iter().zip(types).collect(),
            output,
            body,
        }
    }

    /// Resolves the inside of something that `break` can leave, or cannot.
    pub(super) fn with_target<T>(
        &mut self,
        name: Option<Name>,
        kind: TargetKind,
        inside: impl FnOnce(&mut Self, LabelId) -> T,
    ) -> T {
        let id = LabelId(self.body.labels);
        self.body.labels += 1;
        self.body.targets.push(Target { name, id, kind });
        let result = inside(self, id);
        self.body.targets.pop();
        result
    }

    fn target_of(&mut self, span: Span, label: Option<Name>, exit: Exit) -> Option<LabelId> {
        let targets = &self.body.targets;
        let index = targets.iter().rposition(|target| match label {
            Some(label) => target.name.is_some_and(|it| self.is_same_label(label, it)),
            None => target.kind != TargetKind::Closure,
        });
        let word = if exit == Exit::Continue { "continue" } else { "break" };
        let refusal = |number, message: String| rustc(number, Code::DISTANT_EXIT, span, message);
        let leaves_closure =
            targets[index.unwrap_or(0)..].iter().any(|it| it.kind == TargetKind::Closure);
        let error = match (index.map(|it| &targets[it]), label) {
            (None, Some(Name { text, span, .. })) => {
                let similar =
                    suggest(&text, targets.iter().filter_map(|it| Some(it.name?.text.as_str())));
                let error = rustc(
                    "E0426",
                    Code::UNBOUND,
                    span,
                    format!("the label `{text}` is not declared"),
                );
                self.report(Stage::Names, error.suggestion(similar));
                return None;
            }
            (_, Some(_)) if leaves_closure => {
                refusal("E0767", format!("`{word}` cannot leave a closure"))
            }
            (_, None) if leaves_closure => {
                refusal("E0267", format!("`{word}` cannot leave a closure"))
                    .note("use `return`, or a `for` loop instead of the closure")
            }
            (None, None) => refusal("E0268", format!("`{word}` is outside any loop")),
            (Some(Target { kind: TargetKind::Block, .. }), None) => {
                refusal("E0695", format!("`{word}` needs a label inside a labelled block"))
            }
            (Some(Target { kind: TargetKind::Block, .. }), _) if exit == Exit::Continue => {
                refusal("E0696", "`continue` cannot go to a block".into())
            }
            (Some(Target { kind: TargetKind::Conditional, .. }), _)
                if exit == Exit::BreakWithValue =>
            {
                refusal("E0571", "`break` cannot give a value to `while` or `for`".into())
                    .note("only `loop` and a labelled block have a value")
            }
            (Some(target), _) => return Some(target.id),
        };
        self.report(Stage::Rules, error);
        None
    }
}
