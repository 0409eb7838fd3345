//! Local variables, and the closures and thunks that capture them.

use std::sync::Arc;

use frontdoor_surface::{Evaluation, Fault, Span};
use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::call::{Known, uncurry};
use super::control::{Barrier, Destination, Target};
use crate::ir::{Atom, Builder, Draft, FunctionId, Op, Repr, Shape, Slot, Statement, Tail, Var};
use crate::tree::{binders, uncast, walk};
use crate::typed::{BinderId, Binding, ExprId, ExprKind, Operand, PatternId, PatternKind};

/// A function that is being written.
pub(super) struct Frame {
    pub(super) name: Arc<str>,
    pub(super) draft: Draft,
    pub(super) closure: Option<Var>,
    pub(super) captures: IndexSet<BinderId>,
    /// The loads of the captures, where they are all made on entry.
    pub(super) prologue: Vec<Statement>,
    /// The variable that names this very closure or thunk.
    itself: Option<BinderId>,
    pub(super) targets: FxHashMap<BinderId, Target>,
    /// What an exit from here would have to pass through, outermost first.
    pub(super) barriers: Vec<Barrier>,
}

impl Frame {
    pub(super) fn new(name: Arc<str>, itself: Option<BinderId>) -> Self {
        Self {
            name,
            draft: Draft::default(),
            closure: None,
            captures: IndexSet::new(),
            prologue: Vec::new(),
            itself,
            targets: FxHashMap::default(),
            barriers: Vec::new(),
        }
    }

    pub(super) fn closure(&mut self) -> Atom {
        let closure = self.closure.unwrap_or_else(|| self.variable(Repr::Word));
        self.closure = Some(closure);
        Atom::Var(closure)
    }
}

impl Builder for Frame {
    fn draft(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

/// A variable in scope.
#[derive(Clone)]
pub(super) struct Local {
    /// The frame in which `atom` has its meaning.
    frame: usize,
    atom: Atom,
    pub(super) holds: Holds,
}

/// What a variable's atom is.
#[derive(Clone)]
pub(super) enum Holds {
    /// Its value.
    Value,
    /// Its value, which is this function.
    Function(Known),
    /// Its value, or a thunk.
    Suspension,
    /// A cell with its value. The optimiser removes those that no closure captures.
    Cell,
    /// A cell with its value and then whether that has been computed.
    Promise,
}

const VALUE: Slot = Slot::Field(0);
const READY: Slot = Slot::Field(1);

impl Lowerer<'_> {
    pub(super) fn declare(&mut self, binder: BinderId, atom: Atom, holds: Holds) {
        self.locals.insert(binder, Local { frame: self.frames.len() - 1, atom, holds });
    }

    /// Brings a variable into scope with a word that is a value, unless `may_be_thunk`.
    pub(super) fn introduce(&mut self, binder: BinderId, atom: Atom, may_be_thunk: bool) {
        let name = &self.module()[binder];
        if name.mutable {
            let value = if may_be_thunk { self.evaluate(atom, name.name.span) } else { atom };
            let cell = self.bind(Op::New(Shape::CELL, vec![value]));
            self.declare(binder, cell, Holds::Cell);
        } else {
            self.declare(binder, atom, if may_be_thunk { Holds::Suspension } else { Holds::Value });
        }
    }

    /// A variable's atom as this function sees it, capturing it if need be.
    pub(super) fn reach(&mut self, binder: BinderId) -> Atom {
        let Local { frame, atom, .. } = self.locals[&binder];
        if frame == self.frames.len() - 1 || atom.is_constant_word() {
            return atom;
        }
        let (lazy, frame) = (self.schedule.lazy, self.frame());
        let closure = frame.closure();
        if frame.itself == Some(binder) {
            return closure;
        }
        let (index, _) = frame.captures.insert_full(binder);
        let load = Op::Load(closure, Slot::Capture(index as u32));
        if !lazy {
            return frame.bind(load);
        }
        // To keep the closure for a later load would keep the head of any stream that it captures.
        if let Some(&Statement::Let(var, _)) = frame.prologue.get(index) {
            return Atom::Var(var);
        }
        let var = frame.variable(Repr::Word);
        frame.prologue.push(Statement::Let(var, load));
        Atom::Var(var)
    }

    pub(super) fn read_local(&mut self, binder: BinderId, span: Span) -> Atom {
        let atom = self.reach(binder);
        match self.locals[&binder].holds {
            Holds::Value | Holds::Function(_) => atom,
            Holds::Suspension => self.evaluate(atom, span),
            Holds::Cell => self.bind(Op::Load(atom, VALUE)),
            Holds::Promise => {
                let ready = self.bind(Op::Load(atom, READY));
                self.require(ready, true, |this| this.fault(Fault::Uninitialised, span));
                self.bind(Op::Load(atom, VALUE))
            }
        }
    }

    pub(super) fn write_local(&mut self, binder: BinderId, value: Atom) {
        let cell = self.reach(binder);
        self.bind(Op::Store(cell, VALUE, value));
    }

    pub(super) fn refer_to_local(&mut self, binder: BinderId) -> Atom {
        let cell = self.reach(binder);
        self.reference(cell, VALUE)
    }

    fn inner_frame(&mut self, name: &str, itself: Option<BinderId>) -> Frame {
        Frame::new(format!("{}.{name}", self.frames[0].name).into(), itself)
    }

    fn named_frame(&mut self, binder: BinderId) -> Frame {
        self.inner_frame(&self.module()[binder].name.name.text, Some(binder))
    }

    /// Writes the code of a lambda, and gives what it captures.
    pub(super) fn lambda_code(
        &mut self,
        frame: Frame,
        id: FunctionId,
        expr: ExprId,
    ) -> Vec<BinderId> {
        self.frames.push(frame);
        let (patterns, body) = uncurry(self.program, self.module(), expr);
        let parameters = self.words(patterns.len());
        let body = self.block(|this| {
            let mut arguments = Vec::new();
            for (&(evaluation, _, span), &parameter) in patterns.iter().zip(&parameters) {
                arguments.push(match evaluation {
                    Evaluation::Eager => this.evaluate(Atom::Var(parameter), span),
                    Evaluation::Lazy => Atom::Var(parameter),
                });
            }
            for (&(evaluation, pattern, span), argument) in patterns.iter().zip(arguments) {
                let may_be_thunk = this.schedule.lazy && evaluation == Evaluation::Lazy;
                this.destructure(pattern, argument, may_be_thunk, span);
            }
            this.tail(body, Destination::Return)
        });
        let site = self.site(self.module()[expr].span);
        self.finish(id, site, parameters, body)
    }

    /// Writes code without parameters that stands for `expr`, and gives what it captures.
    pub(super) fn suspended_code(
        &mut self,
        frame: Frame,
        id: FunctionId,
        expr: ExprId,
        body: impl FnOnce(&mut Self) -> Tail,
    ) -> Vec<BinderId> {
        self.frames.push(frame);
        let body = self.block(body);
        let site = self.site(self.module()[expr].span);
        self.finish(id, site, Vec::new(), body)
    }

    fn capture(&mut self, shape: Shape, captures: &[BinderId]) -> Atom {
        let slots = captures.iter().map(|&binder| self.reach(binder)).collect();
        self.allocate(shape, slots)
    }

    /// The closure of a lambda that is not recursive.
    pub(super) fn closure(&mut self, name: &str, expr: ExprId) -> (Atom, Known) {
        let (frame, id) = (self.inner_frame(name, None), self.reserve_function());
        let captures = self.lambda_code(frame, id, expr);
        let known = Known::new(self.program, self.module(), expr, id, !captures.is_empty());
        (self.capture(Shape::Closure(id), &captures), known)
    }

    /// A thunk or a lazy value, which stands for `expr`.
    pub(super) fn suspension(
        &mut self,
        shape: fn(FunctionId) -> Shape,
        expr: ExprId,
        body: impl FnOnce(&mut Self) -> Tail,
    ) -> Atom {
        let (frame, id) = (self.inner_frame("thunk", None), self.reserve_function());
        let captures = self.suspended_code(frame, id, expr, body);
        self.capture(shape(id), &captures)
    }

    pub(super) fn let_(&mut self, pattern: PatternId, operand: Operand) {
        let module = self.module();
        let (value, span) = (uncast(module, operand.value), module[pattern].span);
        match (&module[pattern].kind, operand.evaluation) {
            (&PatternKind::Bind(binder), _)
                if !module[binder].mutable
                    && matches!(module[value].kind, ExprKind::Lambda(..)) =>
            {
                let (closure, known) = self.closure(&module[binder].name.name.text, value);
                self.declare(binder, closure, Holds::Function(known));
            }
            (_, Evaluation::Eager) => {
                let value = self.value(value);
                self.destructure(pattern, value, false, span);
            }
            (&PatternKind::Bind(binder), Evaluation::Lazy) => {
                let suspension = self.suspend(value);
                self.introduce(binder, suspension, true);
            }
            (_, Evaluation::Lazy) => self.lazy_destructure(pattern, value),
        }
    }

    /// One thunk matches the pattern and gives a tuple of its variables, each of which is then a
    /// thunk that selects from that tuple.
    fn lazy_destructure(&mut self, pattern: PatternId, value: ExprId) {
        let (binders, span) = (binders(self.module(), pattern), self.module()[pattern].span);
        if binders.is_empty() {
            return;
        }
        let tuple = self.suspension(Shape::Thunk, value, |this| {
            let value = this.value(value);
            this.destructure(pattern, value, false, span);
            let fields = binders.iter().map(|&binder| this.reach(binder)).collect();
            Tail::Return(this.allocate(Shape::TUPLE, fields))
        });
        for (index, &binder) in (0..).zip(&binders) {
            let (frame, id) = (self.inner_frame("select", None), self.reserve_function());
            self.suspended_code(frame, id, value, |this| {
                let thunk = this.frame().closure();
                let tuple = this.bind(Op::Load(thunk, Slot::Capture(0)));
                let tuple = this.evaluate(tuple, span);
                let field = this.bind(Op::Load(tuple, Slot::Field(index)));
                Tail::Return(this.evaluate(field, span))
            });
            let selector = self.bind(Op::New(Shape::Thunk(id), vec![tuple]));
            self.introduce(binder, selector, true);
        }
    }

    /// Functions and thunks are made first, all at once. The other values follow in order.
    pub(super) fn recursive_group(&mut self, group: &[Binding]) {
        let module = self.module();
        let is_lambda = |binding: &Binding| {
            matches!(module[uncast(module, binding.operand.value)].kind, ExprKind::Lambda(..))
        };
        let (objects, computed): (Vec<&Binding>, Vec<_>) = group.iter().partition(|binding| {
            is_lambda(binding) || binding.operand.evaluation == Evaluation::Lazy
        });
        let closed = group.iter().all(is_lambda) && self.is_closed(group);

        for binding in &computed {
            let promise = self.bind(Op::New(Shape::CELL, vec![Atom::UNIT, Atom::Int(0)]));
            self.declare(binding.binder, promise, Holds::Promise);
        }
        let mut members = Vec::new();
        for binding in objects {
            let (id, value) = (self.reserve_function(), uncast(module, binding.operand.value));
            let atom = if closed {
                self.statics.closure(id)
            } else {
                Atom::Var(self.variable(Repr::Word))
            };
            let (shape, holds) = if is_lambda(binding) {
                let known = Known::new(self.program, module, value, id, !closed);
                (Shape::Closure(id), Holds::Function(known))
            } else {
                (Shape::Thunk(id), Holds::Suspension)
            };
            self.declare(binding.binder, atom, holds);
            members.push((binding.binder, atom, shape, id, value));
        }

        let mut unmade: FxHashSet<_> = members.iter().map(|member| member.0).collect();
        let mut knots = Vec::new();
        for (binder, atom, shape, id, value) in members {
            let mut frame = self.named_frame(binder);
            if !closed {
                frame.closure();
            }
            let captures = match shape {
                Shape::Closure(_) => self.lambda_code(frame, id, value),
                _ => {
                    self.suspended_code(frame, id, value, |it| it.tail(value, Destination::Return))
                }
            };
            let Atom::Var(var) = atom else { continue };
            let mut slots = Vec::new();
            for (index, captured) in (0..).zip(captures) {
                if unmade.contains(&captured) {
                    knots.push((atom, Slot::Capture(index), captured));
                    slots.push(Atom::Hole);
                } else {
                    slots.push(self.reach(captured));
                }
            }
            self.push(Statement::Let(var, Op::New(shape, slots)));
            unmade.remove(&binder);
        }
        for (object, slot, captured) in knots {
            let captured = self.reach(captured);
            self.bind(Op::Store(object, slot, captured));
        }

        for binding in computed {
            let (value, promise) = (self.value(binding.operand.value), self.reach(binding.binder));
            self.bind(Op::Store(promise, VALUE, value));
            self.bind(Op::Store(promise, READY, Atom::Int(1)));
            self.declare(binding.binder, value, Holds::Value);
        }
    }

    /// Whether a group would capture nothing. Its own variables are not yet in scope.
    fn is_closed(&self, group: &[Binding]) -> bool {
        let mut closed = self.identified.is_empty();
        for binding in group {
            walk(self.module(), binding.operand.value, |kind| {
                if let ExprKind::Local(binder, _)
                | ExprKind::SetLocal(binder, _)
                | ExprKind::ReferToLocal(binder) = kind
                {
                    closed &= self.locals.get(binder).is_none_or(|it| it.atom.is_constant_word());
                }
            });
        }
        closed
    }
}
