//! Blocks, branches, loops and jumps.

use frontdoor_sdk::flow::{Action, Block};

use super::scope::Exit;
use super::{Builder, Destination};
use crate::hir::{BinaryOp, LabelId, MatchSource, UnaryOp};
use crate::ownership::event::Act;
use crate::typed::{self, Coercion, Expr, ExprKind, Stmt};

/// The block at which some paths meet. It is made when the first of them arrives.
pub(super) type Join = Option<Block>;

/// A loop or labelled block that is open.
pub(super) struct Target {
    label: LabelId,
    /// The number of scopes that are open outside it.
    depth: usize,
    destination: Destination,
    start: Join,
    end: Join,
}

impl Builder<'_> {
    /// Lets the current path go to a join as well.
    pub(super) fn branch(&mut self, join: &mut Join) {
        if let Some(block) = self.frame.block {
            let target = *join.get_or_insert_with(|| self.frame.graph.block());
            self.frame.graph.edge(block, target);
        }
    }

    /// Ends the current path at a join.
    pub(super) fn jump(&mut self, join: &mut Join) {
        self.branch(join);
        self.frame.block = None;
    }

    /// Splits the current path, and goes on along one half. The other ends at the join.
    pub(super) fn fork(&mut self, other: &mut Join) {
        let mut own = None;
        self.branch(&mut own);
        self.branch(other);
        self.frame.block = own;
    }

    /// Evaluates an expression, and puts its value in a destination on each path.
    pub(super) fn store(&mut self, expr: &Expr, destination: Destination) {
        match &expr.kind {
            _ if self.frame.block.is_none() => {}
            ExprKind::Block(block) => self.block(expr, block, destination),
            ExprKind::If(condition, then, otherwise) => {
                let (mut end, mut failed) = (None, None);
                self.open_scope(then.span, false);
                self.test(condition, &mut failed);
                self.with_temporaries(then.span, |this| this.store(then, destination));
                self.close_scope();
                self.jump(&mut end);
                self.frame.block = failed;
                if let Some(otherwise) = otherwise {
                    self.with_temporaries(otherwise.span, |this| {
                        this.store(otherwise, destination)
                    });
                }
                self.jump(&mut end);
                self.frame.block = end;
            }
            ExprKind::Match(scrutinee, arms, source) => {
                self.open_scope(expr.span, *source == MatchSource::For);
                self.match_(scrutinee, arms, destination);
                self.close_scope();
            }
            ExprKind::Loop(label, body) => self.loop_(*label, body, destination),
            ExprKind::Break(label, value) => self.exit(*label, value.as_deref(), false),
            ExprKind::Continue(label) => self.exit(*label, None, true),
            ExprKind::Return(value) => {
                value.iter().for_each(|value| self.store(value, self.return_place()));
                self.exit_function(Exit::Return);
            }
            ExprKind::Coerce(Coercion::Never, inner) => {
                self.value(inner);
                self.frame.block = None;
            }
            _ => {
                let value = self.value(expr);
                self.regions.subtype(value.ty, destination.ty);
                let event = self.note(expr.span, destination.act);
                let mut actions = self.consume(&[value], event);
                actions.extend(destination.holder.map(|it| (Action::Write(it.into()), event)));
                self.push(actions);
            }
        }
    }

    /// Goes on where the condition of an `if` or a guard holds. What it binds is put in the
    /// innermost scope.
    pub(super) fn test(&mut self, condition: &Expr, failed: &mut Join) {
        if let ExprKind::Let(pat, scrutinee) = &condition.kind {
            return self.if_let(pat, scrutinee, failed);
        }
        let mut held = None;
        self.condition(condition, &mut held, failed);
        self.frame.block = held;
    }

    /// Ends the current path at one join where a `bool` is true, and at another where it is false.
    pub(super) fn condition(&mut self, expr: &Expr, held: &mut Join, failed: &mut Join) {
        let mut undecided = None;
        match &expr.kind {
            ExprKind::Binary(BinaryOp::And, left, right) => {
                self.condition(left, &mut undecided, failed);
                self.frame.block = undecided;
                self.condition(right, held, failed);
            }
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                self.condition(left, held, &mut undecided);
                self.frame.block = undecided;
                self.condition(right, held, failed);
            }
            ExprKind::Unary(UnaryOp::Not, inner) => self.condition(inner, failed, held),
            _ => {
                self.with_temporaries(expr.span, |this| this.value(expr));
                self.branch(failed);
                self.jump(held);
            }
        }
    }

    fn block(&mut self, expr: &Expr, block: &typed::Block, destination: Destination) {
        let depth = self.frame.scopes.len();
        let target = |label| Target { label, depth, destination, start: None, end: None };
        self.frame.targets.extend(block.label.map(target));
        self.open_scope(expr.span, false);
        for stmt in &block.stmts {
            match stmt {
                _ if self.frame.block.is_none() => break,
                Stmt::Let { span, pat, written, init, otherwise } => {
                    self.let_(*span, pat, *written, init.as_ref(), otherwise.as_ref());
                }
                Stmt::Expr(expr) => self.with_temporaries(expr.span, |this| this.discard(expr)),
            }
        }
        block.tail.iter().for_each(|tail| self.store(tail, destination));
        self.close_scope();
        if let Some(mut target) = block.label.and_then(|_| self.frame.targets.pop()) {
            self.jump(&mut target.end);
            self.frame.block = target.end;
        }
    }

    /// Evaluates an expression whose value is only dropped.
    fn discard(&mut self, expr: &Expr) {
        let value = self.value(expr);
        if value.holder.is_some() && !self.regions.needed_by_drop(value.ty).is_empty() {
            self.temporary(expr, value);
        }
    }

    fn loop_(&mut self, label: LabelId, body: &Expr, destination: Destination) {
        let (depth, mut start, mut panicked) = (self.frame.scopes.len(), None, None);
        self.jump(&mut start);
        self.frame.block = start;
        self.fork(&mut panicked);
        self.frame.targets.push(Target { label, depth, destination, start, end: None });
        let nothing = Destination { ty: body.ty, holder: None, act: Act::Use };
        self.with_temporaries(body.span, |this| this.store(body, nothing));
        self.jump(&mut start);
        let end = self.frame.targets.pop().and_then(|target| target.end);
        if end.is_none() {
            self.frame.block = panicked;
            self.exit_function(Exit::Panic);
        }
        self.frame.block = end;
    }

    fn exit(&mut self, label: LabelId, value: Option<&Expr>, is_continue: bool) {
        let Some(position) = self.frame.targets.iter().rposition(|it| it.label == label) else {
            return;
        };
        value.iter().for_each(|value| self.store(value, self.frame.targets[position].destination));
        let Target { depth, mut start, mut end, .. } = self.frame.targets[position];
        self.leave_scopes(depth);
        self.jump(if is_continue { &mut start } else { &mut end });
        self.frame.targets[position].end = end;
    }
}
