//! Building and walking Core, for the passes that rewrite it. What they build has no types.

use frontdoor_surface::{Evaluation, Ident, Primitive, Span};

use crate::typed::{Arm, Binder, BinderId, Expr, ExprId, ExprKind, Module, Operand, Pattern};
use crate::typed::{PatternId, PatternKind, Scheme, Statement, TypeId};

/// The only row in the table of types of a rewritten module.
fn untyped() -> TypeId {
    TypeId::new(0)
}

pub(crate) fn untyped_scheme() -> Scheme {
    Scheme { variables: Vec::new(), context: Vec::new(), ty: untyped(), written: untyped() }
}

pub(crate) fn lazy(value: ExprId) -> Operand {
    Operand { evaluation: Evaluation::Lazy, value }
}

impl Module {
    pub(crate) fn add_expr(&mut self, span: Span, kind: ExprKind) -> ExprId {
        self.exprs.push(Expr { span, ty: untyped(), kind });
        ExprId::new(self.exprs.len() - 1)
    }

    pub(crate) fn add_pattern(&mut self, span: Span, kind: PatternKind) -> PatternId {
        self.patterns.push(Pattern { span, ty: untyped(), kind });
        PatternId::new(self.patterns.len() - 1)
    }

    pub(crate) fn add_binder(&mut self, name: Ident, mutable: bool) -> BinderId {
        self.binders.push(Binder { name, depth: 0, mutable, scheme: untyped_scheme() });
        BinderId::new(self.binders.len() - 1)
    }

    pub(crate) fn add_local(&mut self, span: Span, binder: BinderId) -> ExprId {
        self.add_expr(span, ExprKind::Local(binder, Vec::new()))
    }

    /// A function of lazy parameters, or the body itself if there are none.
    pub(crate) fn add_function(&mut self, parameters: &[BinderId], body: ExprId) -> ExprId {
        let span = self[body].span;
        parameters.iter().rfold(body, |body, &binder| {
            let pattern = self.add_pattern(span, PatternKind::Bind(binder));
            self.add_expr(span, ExprKind::Lambda(Evaluation::Lazy, pattern, body))
        })
    }

    /// A call, or the head itself if there are no operands. A head that is a call of lazy operands
    /// takes more lazy ones, so that lowering sees them all at once.
    pub(crate) fn add_call(&mut self, span: Span, head: ExprId, operands: Vec<Operand>) -> ExprId {
        let all_lazy = |all: &[Operand]| all.iter().all(|it| it.evaluation == Evaluation::Lazy);
        let kind = match &self[head].kind {
            _ if operands.is_empty() => return head,
            ExprKind::Apply(head, first) if all_lazy(first) && all_lazy(&operands) => {
                ExprKind::Apply(*head, [&first[..], &operands].concat())
            }
            _ => ExprKind::Apply(head, operands),
        };
        self.add_expr(span, kind)
    }
}

impl PatternKind {
    /// Replaces each pattern directly inside, telling whether it repeats an earlier one's variables.
    pub(crate) fn map_parts(&mut self, mut replace: impl FnMut(PatternId, bool) -> PatternId) {
        match self {
            Self::Wildcard
            | Self::Bind(_)
            | Self::Literal(_)
            | Self::Range(..)
            | Self::Tag(_, None) => {}
            Self::Tuple(parts) | Self::Array(parts) | Self::Construct(_, parts) => {
                parts.iter_mut().for_each(|part| *part = replace(*part, false));
            }
            Self::Or(a, b) => (*a, *b) = (replace(*a, false), replace(*b, true)),
            Self::As(inner, _) | Self::Tag(_, Some(inner)) => *inner = replace(*inner, false),
        }
    }
}

impl ExprKind {
    /// The expressions directly inside, in the order in which they are written.
    pub(crate) fn parts(&self) -> Vec<ExprId> {
        let mut parts = Vec::new();
        if !matches!(self, Self::Literal(_) | Self::Local(..) | Self::Global(..)) {
            self.clone().map_parts(|part| {
                parts.push(part);
                part
            });
        }
        parts
    }

    /// Replaces each expression directly inside, in the order in which they are written.
    pub(crate) fn map_parts(&mut self, mut replace: impl FnMut(ExprId) -> ExprId) {
        let mut update = |part: &mut ExprId| *part = replace(*part);
        match self {
            Self::Literal(_)
            | Self::Local(..)
            | Self::Global(..)
            | Self::Primitive(_)
            | Self::ReferToLocal(_)
            | Self::Method(..)
            | Self::Dictionary(_)
            | Self::Error => {}
            Self::Lambda(_, _, part)
            | Self::Abstract(_, part)
            | Self::Supply(part, _)
            | Self::Field(part, ..)
            | Self::ReferToField(part, ..)
            | Self::SetLocal(_, part)
            | Self::Loop(part)
            | Self::Labelled(_, part)
            | Self::Exit(_, part)
            | Self::Delay(part) => update(part),
            Self::SetField(a, _, _, b) | Self::Identify(_, a, b) | Self::Finally(a, b) => {
                [a, b].into_iter().for_each(update)
            }
            Self::If(a, b, c) => [a, b, c].into_iter().for_each(update),
            Self::Array(elements) => elements.iter_mut().for_each(update),
            Self::Tuple(operands) | Self::Construct(_, operands) => {
                operands.iter_mut().for_each(|it| update(&mut it.value));
            }
            Self::Apply(head, operands) => {
                update(head);
                operands.iter_mut().for_each(|it| update(&mut it.value));
            }
            Self::Update(base, _, operands) => {
                update(base);
                operands.iter_mut().flatten().for_each(|it| update(&mut it.value));
            }
            Self::Match(head, arms) | Self::Try(head, arms) => {
                update(head);
                for Arm { guard, body, .. } in arms {
                    guard.iter_mut().chain([body]).for_each(&mut update);
                }
            }
            Self::Block(statements, result) => {
                for statement in statements {
                    match statement {
                        Statement::Let(_, operand) => update(&mut operand.value),
                        Statement::Rec(group) => {
                            group.iter_mut().for_each(|it| update(&mut it.operand.value));
                        }
                        Statement::Do(part) => update(part),
                    }
                }
                update(result);
            }
        }
    }
}

/// Visits an expression and all of its parts, in no particular order.
pub(crate) fn walk(module: &Module, root: ExprId, mut visit: impl FnMut(&ExprKind)) {
    let mut pending = vec![root];
    while let Some(expr) = pending.pop() {
        visit(&module[expr].kind);
        pending.extend(module[expr].kind.parts());
    }
}

/// The expression inside any casts of it.
pub(crate) fn uncast(module: &Module, mut expr: ExprId) -> ExprId {
    while let ExprKind::Apply(head, operands) = &module[expr].kind
        && let (ExprKind::Primitive(Primitive::Cast), [operand]) =
            (&module[*head].kind, &operands[..])
    {
        expr = operand.value;
    }
    expr
}

/// The variables that a pattern binds.
pub(crate) fn binders(module: &Module, pattern: PatternId) -> Vec<BinderId> {
    let (mut found, mut pending) = (Vec::new(), vec![pattern]);
    while let Some(pattern) = pending.pop() {
        match &module[pattern].kind {
            PatternKind::Wildcard | PatternKind::Literal(_) | PatternKind::Range(..) => {}
            PatternKind::Bind(binder) => found.push(*binder),
            PatternKind::As(inner, binder) => {
                found.push(*binder);
                pending.push(*inner);
            }
            PatternKind::Or(first, _) => pending.push(*first),
            PatternKind::Tag(_, argument) => pending.extend(argument),
            PatternKind::Tuple(parts)
            | PatternKind::Array(parts)
            | PatternKind::Construct(_, parts) => pending.extend(parts),
        }
    }
    found.sort_unstable();
    found
}
