//! Expressions that compute a value in a straight line, and operands that put it off.

use frontdoor_surface::{Evaluation, IntType, Literal, Order, Span};

use super::Lowerer;
use super::control::Destination;
use super::definition::{Linked, Meaning};
use super::scope::Holds;
use crate::ir::{Atom, Builder, Op, Shape, Static};
use crate::tree::uncast;
use crate::typed::{DefinitionId, ExprId, ExprKind, Global, Operand};

impl Lowerer<'_> {
    /// Evaluates an expression to a word that is not a thunk.
    pub(super) fn value(&mut self, expr: ExprId) -> Atom {
        let module = self.module();
        let span = module[expr].span;
        match &module[expr].kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Local(binder, _) => self.read_local(*binder, span),
            ExprKind::Global(id, _) => match self.global(*id, span) {
                (atom, Evaluation::Eager) => atom,
                (atom, Evaluation::Lazy) => self.evaluate(atom, span),
            },
            ExprKind::Primitive(primitive) => self.wrapper(*primitive),
            ExprKind::Lambda(..) => self.closure("lambda", expr).0,
            ExprKind::Apply(..) => {
                let application = self.apply(expr);
                self.complete(application)
            }
            // The join point goes around the statements too, which leaves the match's first test
            // right after what computes its scrutinee, where the optimiser looks for it.
            ExprKind::Block(_, result) if matches!(module[*result].kind, ExprKind::Match(..)) => {
                self.join(1, |this, done| this.tail(expr, Destination::Jump(done)))[0]
            }
            ExprKind::Block(statements, result) => {
                self.statements(statements);
                self.value(*result)
            }
            ExprKind::Tuple(fields) if fields.is_empty() => Atom::UNIT,
            ExprKind::Tuple(fields) => {
                let fields = self.operands(fields, |_| false);
                self.allocate(Shape::TUPLE, fields)
            }
            ExprKind::Array(elements) => {
                let eager = |&value| Operand { evaluation: Evaluation::Eager, value };
                let elements = self.operands(&Vec::from_iter(elements.iter().map(eager)), |_| true);
                self.allocate(Shape::Array, elements)
            }
            ExprKind::Construct(constructor, fields) => self.construct(*constructor, fields),
            ExprKind::Update(base, constructor, fields) => {
                self.update(*base, *constructor, fields, span)
            }
            ExprKind::Field(object, constructor, index) => {
                self.field(*object, *constructor, *index, span)
            }
            ExprKind::SetField(object, constructor, index, value) => {
                self.set_field([*object, *value], *constructor, *index, span)
            }
            ExprKind::SetLocal(binder, value) => {
                let value = self.value(*value);
                self.write_local(*binder, value);
                Atom::UNIT
            }
            ExprKind::ReferToField(object, constructor, index) => {
                self.refer_to_field(*object, *constructor, *index, span)
            }
            ExprKind::ReferToLocal(binder) => self.refer_to_local(*binder),
            ExprKind::Delay(body) => {
                self.suspension(Shape::Lazy, *body, |this| this.tail(*body, Destination::Return))
            }
            ExprKind::If(..)
            | ExprKind::Match(..)
            | ExprKind::Try(..)
            | ExprKind::Identify(..)
            | ExprKind::Finally(..)
            | ExprKind::Loop(_)
            | ExprKind::Labelled(..)
            | ExprKind::Exit(..) => {
                self.join(1, |this, done| this.tail(expr, Destination::Jump(done)))[0]
            }
            ExprKind::Abstract(..)
            | ExprKind::Supply(..)
            | ExprKind::Method(..)
            | ExprKind::Dictionary(_)
            | ExprKind::Error => panic!("module {} has errors, and cannot be linked", module.name),
        }
    }

    /// A word that stands for an expression, without doing anything that could be observed.
    pub(super) fn suspend(&mut self, expr: ExprId) -> Atom {
        let module = self.module();
        let expr = uncast(module, expr);
        let lazy = |operand: &Operand| operand.evaluation == Evaluation::Lazy;
        match &module[expr].kind {
            ExprKind::Literal(_)
            | ExprKind::Primitive(_)
            | ExprKind::Lambda(..)
            | ExprKind::Delay(_) => self.value(expr),
            ExprKind::Tuple(fields) if fields.iter().all(lazy) => self.value(expr),
            ExprKind::Construct(id, fields)
                if fields.iter().all(lazy)
                    && self.program[*id].fields.iter().all(|field| !field.strict) =>
            {
                self.value(expr)
            }
            ExprKind::Local(binder, _)
                if !matches!(self.locals[binder].holds, Holds::Cell | Holds::Promise) =>
            {
                self.reach(*binder)
            }
            ExprKind::Global(id, _) if !self.is_early(*id) => self.global(*id, module[expr].span).0,
            _ => self.suspension(Shape::Thunk, expr, |this| this.tail(expr, Destination::Return)),
        }
    }

    /// Lowers operands. The eager ones are evaluated in the profile's order, and then the lazy ones
    /// that the receiver would evaluate at once, which are those that `strict` picks by position.
    pub(super) fn operands(
        &mut self,
        operands: &[Operand],
        strict: impl Fn(usize) -> bool,
    ) -> Vec<Atom> {
        let mut atoms = self.eager_operands(operands);
        self.lazy_operands(operands, &mut atoms, strict);
        atoms
    }

    pub(super) fn eager_operands(&mut self, operands: &[Operand]) -> Vec<Atom> {
        let mut atoms = vec![Atom::Hole; operands.len()];
        for step in 0..operands.len() {
            let index = match self.module().profile.order {
                Order::LeftToRight => step,
                Order::RightToLeft => operands.len() - 1 - step,
            };
            if operands[index].evaluation == Evaluation::Eager {
                atoms[index] = self.value(operands[index].value);
            }
        }
        atoms
    }

    pub(super) fn lazy_operands(
        &mut self,
        operands: &[Operand],
        atoms: &mut [Atom],
        strict: impl Fn(usize) -> bool,
    ) {
        for (index, (operand, atom)) in operands.iter().zip(atoms).enumerate() {
            if operand.evaluation == Evaluation::Lazy {
                let lower = if strict(index) { Self::value } else { Self::suspend };
                *atom = lower(self, operand.value);
            }
        }
    }

    /// Sees through a thunk, in a program that can have any.
    pub(super) fn evaluate(&mut self, atom: Atom, span: Span) -> Atom {
        if !self.schedule.lazy || atom.is_constant_word() {
            return atom;
        }
        let site = self.site(span);
        self.bind(Op::Evaluate(atom, site))
    }

    pub(super) fn allocate(&mut self, shape: Shape, slots: Vec<Atom>) -> Atom {
        self.statics.object(shape, &slots).unwrap_or_else(|| self.bind(Op::New(shape, slots)))
    }

    fn literal(&mut self, literal: &Literal) -> Atom {
        match (scalar(literal), literal) {
            (_, Literal::String(bytes)) => self.statics.add(Static::String(bytes.clone())),
            (Atom::F64(bits), _) => self.statics.share(Static::Float(bits)),
            (Atom::I64(value), _) => self.statics.share(Static::I64(value)),
            (immediate, _) => immediate,
        }
    }

    /// A definition's word, and whether it may still be a thunk.
    fn global(&mut self, id: Global<DefinitionId>, span: Span) -> (Atom, Evaluation) {
        self.require_ready(id, span);
        let id = match self.meaning(id) {
            Meaning::Primitive(primitive) => return (self.wrapper(primitive), Evaluation::Eager),
            Meaning::Definition(id) => id,
        };
        match self.demand(id) {
            Linked::Function(known) => (self.statics.closure(known.function), Evaluation::Eager),
            Linked::Eager(global, _) => (self.bind(Op::GetGlobal(global)), Evaluation::Eager),
            Linked::Lazy(global, _) => (self.bind(Op::GetGlobal(global)), Evaluation::Lazy),
        }
    }
}

/// A literal as an immediate or a raw number. A string is neither, and gives a hole.
pub(super) fn scalar(literal: &Literal) -> Atom {
    match *literal {
        Literal::Bool(value) => Atom::Int(value.into()),
        Literal::Int(IntType::I64 | IntType::U64, value) => Atom::I64(value as i64),
        Literal::Int(_, value) => Atom::Int(value as i64),
        Literal::Float(bits) => Atom::F64(bits),
        Literal::String(_) => Atom::Hole,
    }
}
