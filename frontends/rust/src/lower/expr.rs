//! Expressions, as values and as places.

use frontdoor_sdk::surface::{At, Expr, ExprKind as Surface, Primitive as P};

use super::job::Job;
use super::layout::{Form, constant};
use super::place::Place;
use super::term::Terms;
use super::{CONCRETE, Lowerer};
use crate::hir::{BinaryOp, DefId, DefKind, Mutability};
use crate::traits::{Env, Instance};
use crate::ty::{Args, Ty, TyKind};
use crate::typed::{self, Coercion, ExprKind, Literal};

impl Lowerer<'_, '_> {
    /// An expression's value, which the receiver owns. It relies on no statement outside it.
    pub(super) fn value(&mut self, expr: &typed::Expr) -> Expr {
        let outer = std::mem::replace(&mut self.at, At(expr.site));
        let value = self.block(|this| this.compute(expr));
        self.at = outer;
        value
    }

    fn compute(&mut self, expr: &typed::Expr) -> Expr {
        let (at, ty) = (self.at, self.concrete(expr.ty));
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Deref(_)
            | ExprKind::Index(..) => {
                let place = self.place(expr, Mutability::Not);
                let is_temporary = place.is_temporary || self.is_moved_parameter(expr.ty);
                self.take(&Place { is_temporary, ..place })
            }
            ExprKind::Literal(literal) => self.literal(literal, ty),
            ExprKind::Const(def, args) => match self.constant(*def, *args, ty) {
                (value, true) => self.copy(ty, value),
                (value, false) => value,
            },
            ExprKind::ConstParam(parameter) => self.scalar(constant(self.concrete(*parameter)), ty),
            ExprKind::Function => at.unit(),
            ExprKind::Tuple(parts) => {
                let parts = self.operands(parts);
                self.construct(ty, 0, parts)
            }
            ExprKind::Array(elements) => {
                let elements = self.operands(elements);
                self.array(ty.element().unwrap_or(ty), elements)
            }
            ExprKind::Repeat(element) => self.repetition(element, ty),
            ExprKind::Construct { variant, fields, base } => {
                self.record(ty, self.variant_index(*variant), fields, base.as_deref())
            }
            ExprKind::Closure(closure) => self.closure(closure, ty),
            ExprKind::Borrow { mutability, place, .. } => {
                let place = self.place(place, *mutability);
                self.borrow(&place, *mutability)
            }
            ExprKind::Call { callee, generics, args, .. } => {
                let arguments = self.operands(args);
                self.call(*callee, self.concrete(*generics), arguments)
            }
            ExprKind::CallValue(callee, args) => {
                let callee = self.place(callee, Mutability::Mut);
                let arguments = self.operands(args);
                self.call_value(&callee, arguments)
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.unary(*op, ty, operand)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                let [left, right] = [left, right].map(|operand| self.enclosed(operand));
                if *op == BinaryOp::And { at.all(vec![left, right]) } else { at.or(left, right) }
            }
            ExprKind::Binary(op, left, right) => {
                let operands = [left, right].map(|it| (self.value(it), self.concrete(it.ty)));
                self.binary(*op, operands)
            }
            ExprKind::Assign(place, value) => {
                let value = self.operand(value, place.is_place() && !is_plain(place));
                let place = self.place(place, Mutability::Mut);
                let value = self.finish_operand(value);
                self.drop_place(&place);
                self.write(&place, value);
                self.note_filled(&place);
                at.unit()
            }
            ExprKind::AssignOp(op, place, operand) => {
                let value = self.value(operand);
                let right = (self.hold(value), self.concrete(operand.ty));
                let place = self.place(place, Mutability::Mut);
                let left = (self.read(&place), place.ty);
                let result = self.binary(*op, [left, right]);
                self.write(&place, result);
                at.unit()
            }
            ExprKind::Cast(operand) => {
                let value = self.value(operand);
                self.convert(value, self.concrete(operand.ty), ty)
            }
            ExprKind::Coerce(coercion, operand) => {
                let (value, from) = (self.value(operand), self.concrete(operand.ty));
                match coercion {
                    Coercion::Never => at.cast(value),
                    Coercion::Unsize => self.resize(value, from, ty),
                    Coercion::FnPointer => {
                        self.emit(value);
                        self.require(Job::Pointer(from, ty))
                    }
                }
            }
            ExprKind::Ascribe(operand, _) => self.value(operand),
            ExprKind::Block(block) => self.rust_block(block, ty),
            ExprKind::If(condition, then, otherwise) => {
                self.conditional(condition, then, otherwise.as_deref())
            }
            ExprKind::Match(scrutinee, arms, _) => self.match_(scrutinee, arms),
            ExprKind::Loop(label, body) => self.loop_(*label, body),
            ExprKind::Break(label, value) => self.break_(*label, value.as_deref()),
            ExprKind::Continue(label) => self.continue_(*label),
            ExprKind::Return(value) => self.return_(value.as_deref()),
            ExprKind::Let(..) | ExprKind::Error => at.error(),
        }
    }

    /// An expression whose temporaries end with it.
    pub(super) fn enclosed(&mut self, expr: &typed::Expr) -> Expr {
        self.with_temporaries(|this| this.value(expr))
    }

    /// Whether a type is a parameter that need not be `Copy`, so that using a value moves it even
    /// in an instance where it is.
    fn is_moved_parameter(&self, generic: Ty) -> bool {
        matches!(generic.kind(), TyKind::Param(..) | TyKind::Projection(..))
            && !self.cx.is_copy(Env::Of(self.source().owner), generic)
    }

    /// The place that an expression names, or else a temporary with its value. `access` says
    /// whether it may be changed.
    pub(super) fn place(&mut self, expr: &typed::Expr, access: Mutability) -> Place {
        let outer = std::mem::replace(&mut self.at, At(expr.site));
        let place = match &expr.kind {
            ExprKind::Local(local) => self.local(*local),
            ExprKind::Static(def) => {
                let global = self.require(Job::Global(*def, Args::default()));
                let value = self.hold(self.at.op(P::Force, [global]));
                Place::value(self.concrete(expr.ty), value)
            }
            ExprKind::Const(def, args) if access == Mutability::Not => {
                let ty = self.concrete(expr.ty);
                match self.constant(*def, *args, ty) {
                    (value, true) => Place::value(ty, self.hold(value)),
                    (_, false) => self.materialise(expr),
                }
            }
            ExprKind::Field(whole, index) => {
                let whole = self.place(whole, access);
                self.field(&whole, 0, *index)
            }
            ExprKind::Deref(pointer) => {
                let pointer = self.place(pointer, access);
                self.deref(&pointer)
            }
            ExprKind::Index(whole, index) => {
                let whole = self.place(whole, access);
                let sequence = self.read(&whole);
                let sequence = self.hold(sequence);
                let (run, index) = (self.run(whole.ty, sequence), self.value(index));
                self.checked_element(&run, index)
            }
            _ => self.materialise(expr),
        };
        self.at = outer;
        place
    }

    /// Values to be evaluated in order. Each is dropped if a later one panics or leaves.
    pub(super) fn operands<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e typed::Expr>,
    ) -> Vec<Expr> {
        let exprs = Vec::from_iter(exprs);
        let last_risk = exprs.iter().rposition(|expr| !is_plain(expr)).unwrap_or(0);
        if !exprs[..last_risk].iter().any(|expr| self.needs_drop(self.concrete(expr.ty))) {
            return exprs.into_iter().map(|expr| self.value(expr)).collect();
        }
        let operands =
            exprs.iter().enumerate().map(|(at, expr)| self.operand(expr, at < last_risk));
        Vec::from_iter(operands).into_iter().map(|it| self.finish_operand(it)).collect()
    }

    /// Evaluates an operand now. If it is `at_risk`, a temporary owns it until it is finished.
    pub(super) fn operand(&mut self, expr: &typed::Expr, at_risk: bool) -> Place {
        let (ty, value) = (self.concrete(expr.ty), self.value(expr));
        if at_risk && self.needs_drop(ty) {
            self.temporary(ty, value)
        } else {
            Place::value(ty, self.hold(value))
        }
    }

    pub(super) fn finish_operand(&mut self, operand: Place) -> Expr {
        self.note_move(&operand);
        self.read(&operand)
    }

    pub(super) fn variant_index(&self, variant: DefId) -> usize {
        match &self.cx.program[variant].kind {
            DefKind::Variant(variant) => variant.index as usize,
            _ => 0,
        }
    }

    fn record(
        &mut self,
        ty: Ty,
        variant: usize,
        fields: &[(usize, typed::Expr)],
        base: Option<&typed::Expr>,
    ) -> Expr {
        let values = self.operands(fields.iter().map(|(_, value)| value));
        if base.is_none() && fields.is_sorted_by_key(|(index, _)| index) {
            return self.construct(ty, variant, values);
        }
        let mut by_position = vec![None; self.fields(ty, variant).len()];
        for ((index, _), value) in fields.iter().zip(self.hold_all(values)) {
            by_position[*index] = Some(value);
        }
        let base = base.map(|base| self.place(base, Mutability::Not));
        let values = by_position.into_iter().enumerate().filter_map(|(index, given)| {
            given.or_else(|| {
                let kept = self.field(base.as_ref()?, variant, index);
                Some(self.take(&kept))
            })
        });
        let values = values.collect();
        self.construct(ty, variant, values)
    }

    fn repetition(&mut self, element: &typed::Expr, array: Ty) -> Expr {
        let Form::Array(ty, length) = self.form(array) else { return self.at.error() };
        // What cannot be copied is a constant, or is needed only once.
        let original = self.cx.is_copy(CONCRETE, ty).then(|| self.operand(element, false));
        let storage = self.new_storage(ty, self.at.int(length as i64));
        let storage = self.hold(storage);
        let is_zero = match &element.kind {
            ExprKind::Literal(Literal::Float(text)) => text.parse().map(f64::to_bits) == Ok(0),
            kind => matches!(kind, ExprKind::Literal(Literal::Int(0) | Literal::Bool(false))),
        };
        if !is_zero || self.packing(ty).is_none() {
            let run = self.run(array, storage.clone());
            self.repeat(run.length.clone(), |this, index| {
                let value = match &original {
                    Some(original) => this.take(original),
                    None => this.enclosed(element),
                };
                this.write(&this.element(&run, index), value);
            });
        }
        storage
    }

    pub(super) fn literal(&mut self, literal: &Literal, ty: Ty) -> Expr {
        match literal {
            Literal::Bool(value) => self.at.bool(*value),
            Literal::Char(value) => self.scalar((*value).into(), ty),
            Literal::Int(bits) => self.scalar(*bits, ty),
            Literal::Float(text) => self.float(text, ty),
            Literal::Str(text) => self.text(text),
            Literal::ByteStr(bytes) => self.at.string(bytes.clone()),
        }
    }

    /// A constant's value, and whether other uses share it.
    ///
    /// A scalar that takes no call to compute is left for the optimiser to fold. What is not `Copy`
    /// may hold a cell or a buffer, and each use must have its own.
    fn constant(&mut self, def: DefId, args: Args, ty: Ty) -> (Expr, bool) {
        let Instance::Item(def, args) = self.cx.resolve(CONCRETE, def, self.concrete(args)) else {
            return (self.at.error(), false);
        };
        let Some(body) = self.cx.body(def) else { return (self.at.error(), false) };
        match &body.value.kind {
            ExprKind::Literal(literal) => (self.literal(literal, ty), false),
            _ if ty.is_scalar() && !has_call(&body.value) || !self.cx.is_copy(CONCRETE, ty) => {
                (self.call_job(Job::Function(def, args), []), false)
            }
            _ => (self.at.op(P::Force, [self.require(Job::Global(def, args))]), true),
        }
    }

    pub(super) fn global(&mut self, def: DefId, args: Args) -> super::job::Defined {
        let value = self.call_job(Job::Function(def, args), []);
        super::job::Defined { signature: None, value: self.at.expr(Surface::Delay(value.into())) }
    }
}

/// Whether evaluating an expression plainly cannot panic or leave.
fn is_plain(expr: &typed::Expr) -> bool {
    match &expr.kind {
        ExprKind::Local(_) | ExprKind::Literal(_) | ExprKind::Function | ExprKind::Closure(_) => {
            true
        }
        ExprKind::Field(inner, _)
        | ExprKind::Deref(inner)
        | ExprKind::Borrow { place: inner, .. }
        | ExprKind::Coerce(_, inner) => is_plain(inner),
        ExprKind::Tuple(parts) => parts.iter().all(is_plain),
        ExprKind::Construct { fields, base: None, .. } => fields.iter().all(|it| is_plain(&it.1)),
        _ => false,
    }
}

fn has_call(expr: &typed::Expr) -> bool {
    let mut found = matches!(expr.kind, ExprKind::Call { .. } | ExprKind::Loop(..));
    expr.for_each_child(|child| found = found || has_call(child));
    found
}
