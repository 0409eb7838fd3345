//! Expressions that branch, loop, or leave early.

use indexmap::IndexSet;

use super::Lowerer;
use super::call::Application;
use crate::ir::{Atom, Builder, Label, Op, Tail};
use crate::tree::uncast;
use crate::typed::{Arm, BinderId, ExprId, ExprKind, Statement};

/// Where an expression's value goes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Return,
    Jump(Label),
}

impl Destination {
    fn deliver(self, value: Atom) -> Tail {
        match self {
            Self::Return => Tail::Return(value),
            Self::Jump(label) => Tail::Jump(label, vec![value]),
        }
    }
}

/// A labelled expression.
#[derive(Clone, Copy)]
pub(super) struct Target {
    destination: Destination,
    /// How many barriers enclose it.
    barriers: usize,
}

/// An enclosing expression that has work to do after its body.
pub(super) enum Barrier {
    Handler,
    /// The cleanup's join point, and the labels of the exits that pass through it.
    Cleanup(Label, IndexSet<BinderId>),
}

/// Why a cleanup is running. The exits that pass through it are numbered after these.
const FINISHED: i64 = 0;
const RAISED: i64 = 1;
const FIRST_EXIT: i64 = 2;

impl Lowerer<'_> {
    /// Evaluates an expression, and sends its value on.
    pub(super) fn tail(&mut self, expr: ExprId, destination: Destination) -> Tail {
        let module = self.module();
        let expr = uncast(module, expr);
        match &module[expr].kind {
            ExprKind::Apply(..) => match (self.apply(expr), destination) {
                (Application::Pending(call), Destination::Return) => Tail::Call(call),
                (application, _) => destination.deliver(self.complete(application)),
            },
            ExprKind::Block(statements, result) => {
                self.statements(statements);
                self.tail(*result, destination)
            }
            ExprKind::If(condition, then, otherwise) => {
                let condition = self.value(*condition);
                self.branch(
                    condition,
                    |this| this.tail(*then, destination),
                    |this| this.tail(*otherwise, destination),
                )
            }
            ExprKind::Match(scrutinee, arms) => {
                self.match_(*scrutinee, arms, module[expr].span, destination)
            }
            ExprKind::Try(body, arms) => self.try_(*body, arms, destination),
            ExprKind::Identify(exception, identity, body) => {
                self.identify(*exception, *identity, |this| this.tail(*body, destination))
            }
            ExprKind::Finally(body, cleanup) => self.finally(*body, *cleanup, destination),
            ExprKind::Loop(body) => {
                let label = self.label();
                let body = self.block(|this| {
                    this.value(*body);
                    Tail::Jump(label, Vec::new())
                });
                Tail::Loop(label, Vec::new(), Box::new(body))
            }
            ExprKind::Labelled(label, body) => {
                let frame = self.frame();
                frame
                    .targets
                    .insert(*label, Target { destination, barriers: frame.barriers.len() });
                self.tail(*body, destination)
            }
            ExprKind::Exit(label, value) => {
                let frame = self.frame();
                let target = frame.targets[label];
                if target.barriers == frame.barriers.len() {
                    return self.tail(*value, target.destination);
                }
                let value = self.value(*value);
                self.exit(*label, value)
            }
            _ => destination.deliver(self.value(expr)),
        }
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement {
                Statement::Let(pattern, operand) => self.let_(*pattern, *operand),
                Statement::Rec(group) => self.recursive_group(group),
                Statement::Do(expr) => {
                    self.value(*expr);
                }
            }
        }
    }

    /// Leaves a labelled expression, by way of the first cleanup in between.
    fn exit(&mut self, label: BinderId, value: Atom) -> Tail {
        let frame = self.frame();
        let target = frame.targets[&label];
        for barrier in frame.barriers[target.barriers..].iter_mut().rev() {
            if let Barrier::Cleanup(cleanup, exits) = barrier {
                let reason = FIRST_EXIT + exits.insert_full(label).0 as i64;
                return Tail::Jump(*cleanup, vec![Atom::Int(reason), value]);
            }
        }
        target.destination.deliver(value)
    }

    fn try_(&mut self, body: ExprId, arms: &[Arm], destination: Destination) -> Tail {
        self.frame().barriers.push(Barrier::Handler);
        let exception = self.catch(|this| destination.deliver(this.value(body)));
        self.frame().barriers.pop();
        // Only a guard can change the current site before the exception is raised again.
        let site = arms.iter().any(|arm| arm.guard.is_some()).then(|| self.bind(Op::GetSite));
        self.arms(exception, false, arms, destination);
        if let Some(site) = site {
            self.bind(Op::SetSite(site));
        }
        Tail::Reraise(exception)
    }

    fn finally(&mut self, body: ExprId, cleanup: ExprId, destination: Destination) -> Tail {
        let outcome = self.join(2, |this, label| {
            this.frame().barriers.push(Barrier::Cleanup(label, IndexSet::new()));
            let exception =
                this.catch(|this| Tail::Jump(label, vec![Atom::Int(FINISHED), this.value(body)]));
            Tail::Jump(label, vec![Atom::Int(RAISED), exception])
        });
        let (reason, value) = (outcome[0], outcome[1]);
        let Some(Barrier::Cleanup(_, exits)) = self.frame().barriers.pop() else {
            unreachable!("barriers nest")
        };
        let site = self.bind(Op::GetSite);
        self.value(cleanup);
        let raised = self.block(|this| {
            this.bind(Op::SetSite(site));
            Tail::Reraise(value)
        });
        let exits =
            (FIRST_EXIT..).zip(exits).map(|(key, label)| (key, self.exit(label, value).into()));
        let cases = std::iter::once((RAISED, raised)).chain(exits).collect();
        Tail::Switch(reason, cases, Box::new(destination.deliver(value).into()))
    }
}
