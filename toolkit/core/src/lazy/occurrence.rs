//! How the variables of a definition are used.

use rustc_hash::FxHashMap;

use crate::tree::binders;
use crate::typed::{BinderId, ExprId, ExprKind, Module, PatternId, Statement};

/// The uses of a variable that a lambda, a match or a block binds.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    pub(super) count: usize,
    /// How many lambdas and loops lie between the binding and the last use.
    pub(super) lambdas: usize,
    /// Whether the last use is a call of it.
    pub(super) called: bool,
    /// Whether it is used in its own recursive group.
    pub(super) recursive: bool,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Occurrences {
    uses: FxHashMap<BinderId, Uses>,
    /// The number of expressions, but for names and constants.
    pub(super) size: usize,
}

impl Occurrences {
    pub(super) fn new(module: &Module, root: ExprId) -> Self {
        let mut this = Self::default();
        this.expr(module, root, 0, false);
        this
    }

    pub(super) fn of(&self, binder: BinderId) -> Uses {
        self.uses[&binder]
    }

    /// Whether it calls any of its variables.
    pub(super) fn applies(&self) -> bool {
        self.uses.values().any(|uses| uses.called)
    }

    fn declare(&mut self, module: &Module, pattern: PatternId, depth: usize) {
        let fresh = Uses { depth, ..Uses::default() };
        self.uses.extend(binders(module, pattern).into_iter().map(|binder| (binder, fresh)));
    }

    fn expr(&mut self, module: &Module, expr: ExprId, mut depth: usize, called: bool) {
        let kind = &module[expr].kind;
        match kind {
            ExprKind::Literal(_) | ExprKind::Global(..) | ExprKind::Primitive(_) => return,
            ExprKind::Local(binder, _) => {
                if let Some(uses) = self.uses.get_mut(binder) {
                    uses.count += 1;
                    (uses.lambdas, uses.called) = (depth - uses.depth, called);
                }
                return;
            }
            ExprKind::Lambda(_, pattern, _) => {
                depth += 1;
                self.declare(module, *pattern, depth);
            }
            ExprKind::Loop(_) | ExprKind::Delay(_) => depth += 1,
            ExprKind::Match(_, arms) | ExprKind::Try(_, arms) => {
                arms.iter().for_each(|arm| self.declare(module, arm.pattern, depth));
                self.size += arms.len().saturating_sub(1);
            }
            ExprKind::Block(statements, result) => {
                statements.iter().for_each(|statement| self.statement(module, statement, depth));
                return self.expr(module, *result, depth, false);
            }
            _ => {}
        }
        self.size += usize::from(!matches!(kind, ExprKind::Lambda(..)) || depth > 4);
        let mut is_head = matches!(kind, ExprKind::Apply(..));
        for part in kind.parts() {
            self.expr(module, part, depth, std::mem::take(&mut is_head));
        }
    }

    fn statement(&mut self, module: &Module, statement: &Statement, depth: usize) {
        self.size += 1;
        match statement {
            Statement::Let(pattern, operand) => {
                self.declare(module, *pattern, depth);
                self.expr(module, operand.value, depth, false);
            }
            Statement::Do(expr) => self.expr(module, *expr, depth, false),
            Statement::Rec(group) => {
                let fresh = Uses { depth, ..Uses::default() };
                self.uses.extend(group.iter().map(|binding| (binding.binder, fresh)));
                group.iter().for_each(|it| self.expr(module, it.operand.value, depth, false));
                for binding in group {
                    self.uses.entry(binding.binder).and_modify(|it| it.recursive = it.count > 0);
                }
            }
        }
    }
}
