//! The function that is being written, a statement at a time.
//!
//! An expression that lowering returns may rely on statements that it has emitted on the way, so
//! whatever runs conditionally, or after another operand, is lowered inside [`Lowerer::block`].

use std::rc::Rc;

use frontdoor_sdk::surface::{Expr, ExprKind, Name, PatternKind, Statement};
use rustc_hash::{FxHashMap, FxHashSet};

use super::closure::Outer;
use super::job::Defined;
use super::place::Place;
use super::scope::Owners;
use super::term::Terms;
use super::{CONCRETE, Lowerer};
use crate::hir::{DefId, LocalId};
use crate::ty::{Args, Flags, Fold, Ty};
use crate::typed::Body;

/// The spelling of the variables that are never assigned to, which no variable of Rust's has.
const HELD: &str = "_";

/// A body, and the arguments for its owner's parameters.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) owner: DefId,
    pub(super) args: Args,
    pub(super) body: Rc<Body>,
}

#[derive(Default)]
pub(super) struct Frame {
    /// Absent from functions that have no Rust source.
    pub(super) source: Option<Source>,
    pub(super) locals: FxHashMap<LocalId, Place>,
    /// In a closure, where each place that it has captured is.
    pub(super) captured: FxHashMap<Outer, Place>,
    /// The statements of every unfinished block, outermost first.
    pub(super) statements: Vec<Statement>,
    /// The variables that are assigned or referred to. The others are bound by a plain `let`.
    pub(super) assigned: FxHashSet<Name>,
    pub(super) owners: Owners,
    pub(super) has_return: bool,
}

impl Lowerer<'_, '_> {
    pub(super) fn source(&self) -> &Source {
        self.frame.source.as_ref().expect("Rust code is lowered in the frame of its body")
    }

    /// What something in the current body stands for in this instance of it.
    pub(super) fn concrete<T: Fold>(&self, generic: T) -> T {
        self.instantiate(generic, self.source().args)
    }

    pub(super) fn instantiate<T: Fold>(&self, generic: T, args: Args) -> T {
        let value = generic.subst(args);
        if value.has(Flags::PROJECTION | Flags::OPAQUE | Flags::REGION) {
            self.cx.normalize(CONCRETE, value)
        } else {
            value
        }
    }

    pub(super) fn emit(&mut self, effect: Expr) {
        if !matches!(&effect.kind, ExprKind::Tuple(parts) if parts.is_empty()) {
            self.frame.statements.push(Statement::Do(effect));
        }
    }

    /// Binds a new variable, which becomes a `var` if anything turns out to need that.
    pub(super) fn variable(&mut self, text: &str, value: Expr) -> Name {
        let name = self.fresh(text);
        self.frame.statements.push(Statement::let_(self.at.binder(&name), value));
        name
    }

    /// Evaluates an expression now, and gives one that can be repeated or left out.
    pub(super) fn hold(&mut self, value: Expr) -> Expr {
        match &value.kind {
            ExprKind::Literal(_) => value,
            ExprKind::Tuple(parts) if parts.is_empty() => value,
            ExprKind::Variable(path) if &*path.name.text == HELD => value,
            _ => {
                let name = self.variable(HELD, value);
                self.at.name(&name)
            }
        }
    }

    pub(super) fn hold_all(&mut self, values: Vec<Expr>) -> Vec<Expr> {
        values.into_iter().map(|value| self.hold(value)).collect()
    }

    /// A name for a pattern to bind, which [`hold`](Self::hold) need not bind again.
    pub(super) fn held_name(&mut self) -> Name {
        self.fresh(HELD)
    }

    /// Gathers what `write` emits and its result into one expression.
    pub(super) fn block(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let mark = self.frame.statements.len();
        let result = write(self);
        self.close_block(mark, result)
    }

    /// As [`block`](Self::block), for statements alone.
    pub(super) fn effects(&mut self, write: impl FnOnce(&mut Self)) -> Expr {
        self.block(|this| {
            write(this);
            this.at.unit()
        })
    }

    pub(super) fn close_block(&mut self, mark: usize, result: Expr) -> Expr {
        let Frame { statements, assigned, .. } = &mut self.frame;
        let statements = statements.drain(mark..).map(|statement| match statement {
            Statement::Let { pattern, value, .. } => match pattern.kind {
                PatternKind::Bind(it) if assigned.contains(&it.name) => Statement::Var(it, value),
                _ => Statement::let_(pattern, value),
            },
            other => other,
        });
        self.at.block(statements, result)
    }

    /// Writes a function of Rust values, in a frame of its own.
    ///
    /// A value that is moved out of in parts has a flag for each, which every assignment to it must
    /// set. Writing the body finds those parts, so if there are any it is written again.
    pub(super) fn function(
        &mut self,
        source: Option<Source>,
        (inputs, output): (&[Ty], Ty),
        body: impl Fn(&mut Self, Vec<Expr>) -> Expr,
    ) -> Defined {
        let (at, outer) = (self.at, std::mem::take(&mut self.frame));
        let parameters: Vec<Name> = inputs.iter().map(|_| self.held_name()).collect();
        let attempt = |this: &mut Self, owners| {
            this.frame = Frame { source: source.clone(), owners, ..Frame::default() };
            let arguments = parameters.iter().map(|it| at.name(it)).collect();
            this.with_variables(|this| this.with_temporaries(|this| body(this, arguments)))
        };
        let mut code = attempt(self, Owners::default());
        if let Some(owners) = self.frame.owners.for_second_attempt() {
            code = attempt(self, owners);
        }
        if std::mem::replace(&mut self.frame, outer).has_return {
            code = at.labelled("return", code);
        }
        let mut patterns: Vec<_> = parameters.iter().map(|it| at.binder(it)).collect();
        if patterns.is_empty() {
            patterns.push(at.wildcard());
        }
        let signature = Some(self.function_type(inputs, output).into());
        Defined { signature, value: at.lambda(patterns, code) }
    }

    /// Writes a function whose type is left to inference.
    pub(super) fn helper<const N: usize>(
        &mut self,
        body: impl FnOnce(&mut Self, [Expr; N]) -> Expr,
    ) -> Defined {
        let (at, parameters) = (self.at, [(); N].map(|()| self.held_name()));
        let code = self.block(|this| body(this, parameters.each_ref().map(|it| at.name(it))));
        Defined { signature: None, value: at.lambda(parameters.map(|it| at.binder(&it)), code) }
    }
}
