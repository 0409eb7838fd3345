//! Makes eager the operands that cost less to compute than to put off, and cannot fail.

use frontdoor_surface::{Effect, Evaluation, Primitive};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::strictness::looks_inside;
use super::{Definition, arity, is_lazy, is_plain};
use crate::tree::lazy;
use crate::typed::{BinderId, Expr, ExprId, ExprKind, Module, ModuleId, Operand, PatternId};
use crate::typed::{PatternKind, Program, Statement};

/// How deeply cheap expressions may nest, which keeps the test for them linear.
const MAX_DEPTH: usize = 6;
/// How many objects one nest of constructors may allocate at once. The rest of a longer one waits
/// in a thunk, because engines are slow on huge functions.
const MAX_NEST: usize = 64;

pub(super) fn mark_cheap(program: &mut Program, definitions: &[Definition]) {
    for &id in definitions {
        if is_lazy(&program[id.module]) {
            let value = program[id].value;
            let (evaluated, nests) = Default::default();
            Speculator { program, id: id.module, evaluated, nests }.expr(value);
        }
    }
}

struct Speculator<'a> {
    program: &'a mut Program,
    id: ModuleId,
    /// The variables that have been evaluated on the way here.
    evaluated: IndexSet<BinderId>,
    /// How many objects each constructor or partial application allocates. A constant allocates none.
    nests: FxHashMap<ExprId, usize>,
}

impl Speculator<'_> {
    fn module(&self) -> &Module {
        &self.program[self.id]
    }

    fn pure(&self, head: ExprId, operands: usize) -> bool {
        matches!(self.module()[head].kind, ExprKind::Primitive(primitive)
            if primitive.effect() == Effect::Pure
                && primitive != Primitive::ValueField
                && primitive.operands().len() == operands)
    }

    fn is_cheap(&self, expr: ExprId, depth: usize) -> bool {
        let (module, Some(depth)) = (self.module(), depth.checked_sub(1)) else { return false };
        let waits =
            |it: &Operand| it.evaluation == Evaluation::Lazy || self.is_cheap(it.value, depth);
        match &module[expr].kind {
            ExprKind::Literal(_) | ExprKind::Primitive(_) | ExprKind::Lambda(..) => true,
            ExprKind::Local(binder, _) => {
                self.evaluated.contains(binder) && !module[*binder].mutable
            }
            ExprKind::Tuple(fields) => fields.iter().all(waits),
            ExprKind::Construct(id, fields) => {
                fields.iter().zip(&self.program[*id].fields).all(|(operand, field)| {
                    if field.strict { self.is_cheap(operand.value, depth) } else { waits(operand) }
                })
            }
            ExprKind::Apply(head, operands) if self.pure(*head, operands.len()) => {
                operands.iter().all(|operand| self.is_cheap(operand.value, depth))
            }
            ExprKind::Apply(head, operands) => {
                operands.len() < arity(self.program, module, *head) && operands.iter().all(waits)
            }
            ExprKind::If(a, b, c) => [a, b, c].into_iter().all(|&it| self.is_cheap(it, depth)),
            ExprKind::Block(statements, result) => {
                let binds = |statement: &Statement| {
                    matches!(statement,
                    Statement::Let(pattern, operand) if is_plain(module, *pattern) && waits(operand))
                };
                statements.iter().all(binds) && self.is_cheap(*result, depth)
            }
            _ => false,
        }
    }

    /// Visits code that may not run, and forgets what it evaluates.
    fn aside(&mut self, visit: impl FnOnce(&mut Self)) {
        let mark = self.evaluated.len();
        visit(self);
        self.evaluated.truncate(mark);
    }

    fn operand(&mut self, operand: &mut Operand) {
        if self.is_cheap(operand.value, MAX_DEPTH) {
            operand.evaluation = Evaluation::Eager;
        }
        self.aside(|this| this.expr(operand.value));
    }

    /// Visits a constructor's field, and tells how many objects it allocates.
    fn field(&mut self, field: &mut Operand) -> usize {
        let may_wait = field.evaluation == Evaluation::Lazy;
        self.operand(field);
        let Expr { span, ref kind, .. } = self.module()[field.value];
        match self.nests.get(&field.value) {
            Some(&count) if count <= MAX_NEST || !may_wait => count,
            Some(_) => {
                // Lowering builds a bare constructor at once, but not a block.
                let block = ExprKind::Block(Vec::new(), field.value);
                *field = lazy(self.program.modules[self.id.index()].add_expr(span, block));
                1
            }
            None => usize::from(!matches!(kind, ExprKind::Literal(_))),
        }
    }

    /// Notes the variables of a pattern that has matched, which are values if its subject is.
    fn pattern(&mut self, pattern: PatternId, is_value: bool) {
        match self.module()[pattern].kind.clone() {
            PatternKind::Bind(binder) if is_value => _ = self.evaluated.insert(binder),
            PatternKind::Construct(id, parts) => {
                for (index, part) in parts.into_iter().enumerate() {
                    self.pattern(part, self.program[id].fields[index].strict);
                }
            }
            PatternKind::Tuple(parts) => parts.into_iter().for_each(|it| self.pattern(it, false)),
            PatternKind::As(inner, _) => self.pattern(inner, is_value),
            _ => {}
        }
    }

    /// Visits the subject of a match on several variables, noting those that the arm shows are values.
    fn columns(&mut self, scrutinee: ExprId, pattern: PatternId) {
        let module = &self.program[self.id];
        if let (ExprKind::Tuple(columns), PatternKind::Tuple(parts)) =
            (&module[scrutinee].kind, &module[pattern].kind)
        {
            for (column, &part) in columns.iter().zip(parts) {
                if let ExprKind::Local(binder, _) = module[column.value].kind
                    && self.evaluated.contains(&binder)
                    && let PatternKind::Bind(alias) = module[part].kind
                {
                    self.evaluated.insert(alias);
                }
            }
        }
    }

    fn expr(&mut self, expr: ExprId) {
        let mut kind = self.module()[expr].kind.clone();
        match &mut kind {
            ExprKind::Local(binder, _) => _ = self.evaluated.insert(*binder),
            &mut ExprKind::Lambda(evaluation, pattern, body) => self.aside(|this| {
                this.pattern(pattern, evaluation == Evaluation::Eager);
                this.expr(body);
            }),
            ExprKind::Apply(head, operands) if self.pure(*head, operands.len()) => {
                let ordered = super::all_lazy(operands);
                for operand in operands {
                    if ordered { self.expr(operand.value) } else { self.operand(operand) }
                }
            }
            ExprKind::Apply(head, operands) => {
                self.aside(|this| this.expr(*head));
                if operands.len() < arity(self.program, self.module(), *head) {
                    let parts: usize = operands.iter_mut().map(|it| self.field(it)).sum();
                    self.nests.insert(expr, parts + 1);
                } else {
                    operands.iter_mut().for_each(|operand| self.operand(operand));
                }
            }
            ExprKind::Tuple(operands) | ExprKind::Construct(_, operands) => {
                let parts: usize = operands.iter_mut().map(|it| self.field(it)).sum();
                self.nests.insert(expr, parts + usize::from(parts > 0));
            }
            &mut ExprKind::If(condition, then, otherwise) => {
                self.expr(condition);
                [then, otherwise].into_iter().for_each(|it| self.aside(|this| this.expr(it)));
            }
            ExprKind::Match(scrutinee, arms) => {
                let forced = arms.first().is_some_and(|it| looks_inside(self.module(), it.pattern));
                if forced {
                    self.expr(*scrutinee)
                } else {
                    self.aside(|it| it.expr(*scrutinee))
                }
                for arm in arms {
                    self.aside(|this| {
                        this.pattern(arm.pattern, forced);
                        this.columns(*scrutinee, arm.pattern);
                        arm.guard.into_iter().chain([arm.body]).for_each(|it| this.expr(it));
                    });
                }
            }
            ExprKind::Block(statements, result) => {
                statements.iter_mut().for_each(|statement| self.statement(statement));
                self.expr(*result);
            }
            other => other.parts().into_iter().for_each(|it| self.aside(|this| this.expr(it))),
        }
        self.program.modules[self.id.index()].exprs[expr.index()].kind = kind;
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Do(expr) => self.expr(*expr),
            Statement::Let(pattern, operand) => {
                if operand.evaluation == Evaluation::Eager {
                    self.expr(operand.value);
                } else if is_plain(self.module(), *pattern) {
                    self.operand(operand);
                } else {
                    self.aside(|this| this.expr(operand.value));
                }
                if operand.evaluation == Evaluation::Eager {
                    self.pattern(*pattern, true);
                }
            }
            Statement::Rec(group) => {
                group.iter().for_each(|it| self.aside(|this| this.expr(it.operand.value)));
            }
        }
    }
}
