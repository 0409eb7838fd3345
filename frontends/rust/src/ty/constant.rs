//! The values that types and patterns depend on: lengths, const arguments, discriminants, and named
//! constants that are matched against. Every other constant is evaluated when the program runs.

use std::cell::Cell;
use std::cmp::Ordering;
use std::rc::Rc;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::value::{bytes, is_signed, round};
use super::{Args, Context, Fold, Memo, Ty, TyKind, Value, wrap};
use crate::error::{rustc, unsupported};
use crate::hir::{BinaryOp, CrateId, DefId, DefKind, IntType, LabelId, Mutability, UnaryOp};
use crate::traits::{Env, Instance};
use crate::typed::{Arm, Block, Body, Expr, ExprKind, Literal, Pat, PatKind, Stmt};

#[derive(Default)]
pub(super) struct Memos {
    values: Memo<(DefId, Args), Option<Value>>,
    discriminants: Memo<DefId, Rc<[i128]>>,
}

/// Why evaluation left an expression early.
enum Exit {
    Break(LabelId, Value),
    Continue(LabelId),
    Return(Value),
    /// With the error, unless it has been reported.
    Failed(Option<Box<Diagnostic>>),
}

impl From<Diagnostic> for Exit {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(Some(Box::new(error)))
    }
}

type Outcome<T = Value> = Result<T, Exit>;

const UNIT: Value = Value::Parts(Vec::new());
const MOST_STEPS: u32 = 2_000_000;
/// The most for a constant whose value is not needed until the program runs.
const MOST_IDLE_STEPS: u32 = 10_000;
const DEEPEST_CALL: u32 = 128;

impl Context<'_> {
    /// The value of a constant, or nothing if an error was reported. `span` is the use that needs it.
    pub(crate) fn evaluate(&self, def: DefId, args: Args, span: Span) -> Option<Value> {
        let compute = || {
            let steps = Cell::new(0);
            let frame = Frame { cx: self, args, locals: Vec::new(), steps: &steps, depth: 0, span };
            match frame.call(def, args, Vec::new()) {
                Ok(value) => return Some(value),
                Err(Exit::Failed(Some(error))) => self.report(*error),
                Err(_) => {}
            }
            None
        };
        self.constants.values.get_acyclic((def, args), compute).unwrap_or_else(|| {
            self.report_cycle(def);
            None
        })
    }

    /// Reports a constant that is certain to fail, whether or not anything needs its value.
    pub(crate) fn check_constant(&self, def: DefId) {
        let (steps, args) = (Cell::new(MOST_STEPS - MOST_IDLE_STEPS), Args::default());
        let span = self.program[def].span;
        let frame = Frame { cx: self, args, locals: Vec::new(), steps: &steps, depth: 0, span };
        if let Err(Exit::Failed(Some(error))) = frame.call(def, args, Vec::new())
            && error.code != Code::UNSUPPORTED
        {
            self.report(*error);
        }
    }

    /// An anonymous constant of type `ty`, as a generic argument.
    pub(super) fn const_argument(&self, def: DefId, ty: Ty) -> Ty {
        self.demand_type(def, ty);
        let body = self.body(def);
        let mut value = body.as_ref().map(|body| &body.value);
        while let Some(ExprKind::Block(Block { stmts, tail, .. })) = value.map(|it| &it.kind) {
            value = tail.as_deref().filter(|_| stmts.is_empty());
        }
        if let Some(ExprKind::ConstParam(param)) = value.map(|it| &it.kind) {
            return *param;
        }
        match self.evaluate(def, self.identity(def).erased(), self.program[def].span) {
            Some(Value::Bits(bits)) => Ty::constant(bits),
            _ => Ty::error(),
        }
    }

    pub(crate) fn discriminant(&self, variant: DefId) -> i128 {
        let DefKind::Variant(it) = &self.program[variant].kind else { return 0 };
        let adt = self.adt_of(variant);
        let compute = || {
            let ty = Ty::int(self.program[adt].attributes.repr.unwrap_or(IntType::Isize));
            let mut last = -1i128;
            let next = |&variant: &DefId| {
                let written = match &self.program[variant].kind {
                    DefKind::Variant(it) => it.discriminant,
                    _ => None,
                };
                last = match written.map(|def| self.const_argument(def, ty).kind()) {
                    Some(TyKind::Const(bits)) => bits as i128,
                    _ => last.wrapping_add(1),
                };
                last
            };
            self.program[adt].kind.members().iter().map(next).collect()
        };
        // One variant may be defined in terms of an earlier one, so this is not a cycle by itself.
        match self.constants.discriminants.get_acyclic(adt, compute) {
            Some(all) => all[it.index as usize],
            None => self.unfinished_discriminant(adt, it.index as usize),
        }
    }

    fn unfinished_discriminant(&self, adt: DefId, index: usize) -> i128 {
        let ty = Ty::int(self.program[adt].attributes.repr.unwrap_or(IntType::Isize));
        let earlier = self.program[adt].kind.members()[..=index].iter().rev();
        let written = (0..).zip(earlier).find_map(|(distance, &it)| match &self.program[it].kind {
            DefKind::Variant(it) => Some((distance, self.const_argument(it.discriminant?, ty))),
            _ => None,
        });
        match written.map(|(distance, value)| (distance, value.kind())) {
            Some((distance, TyKind::Const(bits))) => (bits as i128).wrapping_add(distance),
            _ => index as i128,
        }
    }
}

/// One call of a function, or one evaluation of a constant.
struct Frame<'a> {
    cx: &'a Context<'a>,
    args: Args,
    locals: Vec<Value>,
    steps: &'a Cell<u32>,
    depth: u32,
    /// Where the user needs the value.
    span: Span,
}

impl Frame<'_> {
    fn unsupported<T>(&self) -> Outcome<T> {
        Err(unsupported(self.span, "a constant this complex in a type or pattern").into())
    }

    fn failed<T>(&self, reason: &str) -> Outcome<T> {
        let message = format!("this constant cannot be evaluated: {reason}");
        Err(rustc("E0080", Code::REJECTED, self.span, message).into())
    }

    fn ty(&self, ty: Ty) -> Ty {
        self.cx.normalize(Env::Revealed(None), ty.subst(self.args))
    }

    fn call(&self, def: DefId, args: Args, inputs: Vec<Value>) -> Outcome {
        let Instance::Item(def, args) = self.cx.resolve(Env::Revealed(None), def, args) else {
            return self.failed("it depends on a generic parameter");
        };
        if self.depth == DEEPEST_CALL {
            return self.unsupported();
        }
        let Some(body) = self.cx.body(def) else { return self.builtin(def, args, &inputs) };
        let Body { has_errors: false, params, value, locals, .. } = &*body else {
            return Err(Exit::Failed(None));
        };
        let locals = vec![UNIT; locals.len()];
        // A failure is shown in the innermost constant that the user wrote.
        let is_shown = def.krate != CrateId::STD && !self.cx.is_function(def);
        let span = if is_shown { value.span } else { self.span };
        let mut frame = Frame { args, locals, depth: self.depth + 1, span, ..*self };
        for (param, input) in params.iter().zip(&inputs) {
            frame.matches(&param.pat, input)?;
        }
        match frame.expr(value) {
            Err(Exit::Return(value)) => Ok(value),
            outcome => outcome,
        }
    }

    /// A function whose body is not there to be run.
    fn builtin(&self, def: DefId, args: Args, inputs: &[Value]) -> Outcome {
        if !self.cx.program[def].attributes.intrinsic {
            self.cx.report_cycle(def);
            return Err(Exit::Failed(None));
        }
        let scalar_size = |ty: Ty| match ty.kind() {
            TyKind::Int(int) => Some(int.bits() / 8),
            TyKind::Float(float) => Some(4 << float as u32),
            TyKind::Char => Some(4),
            TyKind::Bool => Some(1),
            _ => None,
        };
        let wrapped = |bits| Ok(Value::Bits(wrap(bits, args.types[0])));
        let overflows = |op, a: &Value, b: &Value| {
            Ok(Value::Bits(Value::binary(op, args.types[0], a.clone(), b.clone()).is_err().into()))
        };
        match (self.cx.name(def).as_str(), inputs) {
            ("slice_len", [Value::Parts(parts)]) => Ok(Value::Bits(parts.len() as u128)),
            ("str_as_bytes", [Value::Str(text)]) => Ok(bytes(text.as_bytes())),
            ("size_of", []) if let Some(size) = scalar_size(args.types[0]) => {
                Ok(Value::Bits(size.into()))
            }
            ("wrapping_add", &[Value::Bits(a), Value::Bits(b)]) => wrapped(a.wrapping_add(b)),
            ("wrapping_sub", &[Value::Bits(a), Value::Bits(b)]) => wrapped(a.wrapping_sub(b)),
            ("wrapping_mul", &[Value::Bits(a), Value::Bits(b)]) => wrapped(a.wrapping_mul(b)),
            ("add_overflows", [a, b]) => overflows(BinaryOp::Add, a, b),
            ("sub_overflows", [a, b]) => overflows(BinaryOp::Sub, a, b),
            ("mul_overflows", [a, b]) => overflows(BinaryOp::Mul, a, b),
            ("leading_zeros", &[Value::Bits(bits)]) => {
                Ok(Value::Bits((bits as u64).leading_zeros().into()))
            }
            ("panic", _) => self.failed("it panics"),
            _ => self.unsupported(),
        }
    }

    fn bits(&mut self, expr: &Expr) -> Outcome<u128> {
        match self.expr(expr)? {
            Value::Bits(bits) => Ok(bits),
            _ => self.unsupported(),
        }
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Outcome<Vec<Value>> {
        exprs.iter().map(|it| self.expr(it)).collect()
    }

    fn optional(&mut self, expr: &Option<Box<Expr>>) -> Outcome {
        expr.as_ref().map_or(Ok(UNIT), |it| self.expr(it))
    }

    fn spend(&self, steps: u128) -> Outcome<()> {
        let total = steps.saturating_add(self.steps.get().into());
        self.steps.set(total.min(MOST_STEPS.into()) as u32);
        if total >= MOST_STEPS.into() { self.unsupported() } else { Ok(()) }
    }

    fn expr(&mut self, expr: &Expr) -> Outcome {
        self.spend(1)?;
        Ok(match &expr.kind {
            ExprKind::Local(id) => self.locals[id.0 as usize].clone(),
            ExprKind::Literal(it) => it.into(),
            ExprKind::Const(def, args) => self.call(*def, args.subst(self.args), Vec::new())?,
            ExprKind::ConstParam(param) => match self.ty(*param).kind() {
                TyKind::Const(bits) => Value::Bits(bits),
                _ => return self.failed("it depends on a generic parameter"),
            },
            ExprKind::Field(base, index) => self.part(base, *index as u128)?,
            ExprKind::Index(base, index) => {
                let index = self.bits(index)?;
                self.part(base, index)?
            }
            ExprKind::Deref(inner)
            | ExprKind::Borrow { mutability: Mutability::Not, place: inner, .. }
            | ExprKind::Coerce(_, inner)
            | ExprKind::Ascribe(inner, _) => self.expr(inner)?,
            ExprKind::Tuple(parts) | ExprKind::Array(parts) => Value::Parts(self.exprs(parts)?),
            ExprKind::Repeat(element) => {
                let TyKind::Array(_, length) = self.ty(expr.ty).kind() else {
                    return self.unsupported();
                };
                let TyKind::Const(length) = length.kind() else { return self.unsupported() };
                self.spend(length)?;
                Value::Parts(vec![self.expr(element)?; length as usize])
            }
            ExprKind::Construct { variant, fields, base } => {
                let mut parts = match self.optional(base)? {
                    Value::Variant(_, parts) => parts,
                    _ => vec![UNIT; fields.len()],
                };
                for (index, field) in fields {
                    parts[*index] = self.expr(field)?;
                }
                Value::Variant(*variant, parts)
            }
            ExprKind::Call { callee, generics, args, .. } => {
                let inputs = self.exprs(args)?;
                self.call(*callee, generics.subst(self.args), inputs)?
            }
            ExprKind::Unary(op, operand) => match (op, self.expr(operand)?) {
                (_, Value::Float(value)) => Value::Float(-value),
                (UnaryOp::Neg, value) => {
                    self.binary(BinaryOp::Sub, expr.ty, Value::Bits(0), value)?
                }
                (_, Value::Bits(bits)) => Value::Bits(wrap(!bits, expr.ty)),
                _ => return self.unsupported(),
            },
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                let left = self.bits(left)?;
                let is_decided = (left == 1) == (*op == BinaryOp::Or);
                if is_decided { Value::Bits(left) } else { self.expr(right)? }
            }
            ExprKind::Binary(op, left, right) => {
                let (ty, left, right) = (left.ty, self.expr(left)?, self.expr(right)?);
                self.binary(*op, ty, left, right)?
            }
            ExprKind::Assign(place, value) => {
                let value = self.expr(value)?;
                *self.place(place)? = value;
                UNIT
            }
            ExprKind::AssignOp(op, place, value) => {
                let (right, left) = (self.expr(value)?, self.place(place)?.clone());
                let value = self.binary(*op, place.ty, left, right)?;
                *self.place(place)? = value;
                UNIT
            }
            ExprKind::Cast(operand) => self.cast(operand, expr.ty)?,
            ExprKind::Block(block) => match self.block(block) {
                Err(Exit::Break(label, value)) if Some(label) == block.label => value,
                outcome => outcome?,
            },
            ExprKind::If(condition, then, otherwise) => match self.bits(condition)? {
                0 => self.optional(otherwise)?,
                _ => self.expr(then)?,
            },
            ExprKind::Let(pat, value) => {
                let value = self.expr(value)?;
                Value::Bits(self.matches(pat, &value)?.into())
            }
            ExprKind::Match(scrutinee, arms, _) => self.arms(scrutinee, arms)?,
            ExprKind::Loop(label, body) => loop {
                match self.expr(body) {
                    Err(Exit::Break(target, value)) if target == *label => break value,
                    Err(Exit::Continue(target)) if target == *label => {}
                    outcome => drop(outcome?),
                }
            },
            ExprKind::Break(label, value) => {
                return Err(Exit::Break(*label, self.optional(value)?));
            }
            ExprKind::Continue(label) => return Err(Exit::Continue(*label)),
            ExprKind::Return(value) => return Err(Exit::Return(self.optional(value)?)),
            _ => return self.unsupported(),
        })
    }

    fn part(&mut self, base: &Expr, index: u128) -> Outcome {
        match self.expr(base)? {
            Value::Parts(mut parts) | Value::Variant(_, mut parts)
                if index < parts.len() as u128 =>
            {
                self.spend(parts.len() as u128 / 16)?;
                Ok(parts.swap_remove(index as usize))
            }
            _ => self.failed("an index is out of bounds"),
        }
    }

    fn place(&mut self, place: &Expr) -> Outcome<&mut Value> {
        let (base, index) = match &place.kind {
            ExprKind::Local(id) => return Ok(&mut self.locals[id.0 as usize]),
            ExprKind::Field(base, index) => (base, *index),
            ExprKind::Index(base, index) => (base, self.bits(index)? as usize),
            _ => return self.unsupported(),
        };
        let outside = self.failed("an index is out of bounds");
        match self.place(base)? {
            Value::Parts(parts) | Value::Variant(_, parts) => {
                parts.get_mut(index).map_or(outside, Ok)
            }
            _ => outside,
        }
    }

    fn block(&mut self, block: &Block) -> Outcome {
        for stmt in &block.stmts {
            match stmt {
                Stmt::Let { pat, init: Some(init), otherwise, .. } => {
                    let value = self.expr(init)?;
                    if let (false, Some(otherwise)) = (self.matches(pat, &value)?, otherwise) {
                        self.expr(otherwise)?;
                    }
                }
                Stmt::Let { .. } => {}
                Stmt::Expr(expr) => drop(self.expr(expr)?),
            }
        }
        self.optional(&block.tail)
    }

    fn arms(&mut self, scrutinee: &Expr, arms: &[Arm]) -> Outcome {
        let value = self.expr(scrutinee)?;
        for Arm { pat, guard, body } in arms {
            if self.matches(pat, &value)? && guard.as_ref().map_or(Ok(1), |it| self.bits(it))? == 1
            {
                return self.expr(body);
            }
        }
        self.failed("no arm matches")
    }

    fn matches(&mut self, pat: &Pat, value: &Value) -> Outcome<bool> {
        Ok(match (&pat.kind, value) {
            (PatKind::Wild, _) => true,
            (PatKind::Bind { local, sub, by_ref: None | Some(Mutability::Not) }, _) => {
                self.locals[local.0 as usize] = value.clone();
                sub.as_ref().map_or(Ok(true), |sub| self.matches(sub, value))?
            }
            (PatKind::Deref(inner), _) => self.matches(inner, value)?,
            (PatKind::Variant(wanted, _), Value::Variant(found, _)) if wanted != found => false,
            (PatKind::Tuple(pats), Value::Parts(parts))
            | (PatKind::Variant(_, pats), Value::Variant(_, parts)) => {
                let mut pairs = pats.iter().zip(parts);
                pairs.try_fold(true, |all, (pat, part)| {
                    Outcome::Ok(all && self.matches(pat, part)?)
                })?
            }
            (PatKind::Literal(it), _) => Value::from(it) == *value,
            (PatKind::Range { start, end, inclusive }, _) => {
                let order = |bound: &Literal| value.compare(&bound.into(), pat.ty);
                let is_below = |it: Ordering| it.is_lt() || *inclusive && it.is_eq();
                start.as_ref().is_none_or(|it| order(it).is_some_and(Ordering::is_ge))
                    && end.as_ref().is_none_or(|it| order(it).is_some_and(is_below))
            }
            (PatKind::Or(pats), _) => pats
                .iter()
                .try_fold(false, |any, pat| Outcome::Ok(any || self.matches(pat, value)?))?,
            _ => return self.unsupported(),
        })
    }

    fn cast(&mut self, operand: &Expr, to: Ty) -> Outcome {
        Ok(match (self.expr(operand)?, to.kind()) {
            (Value::Variant(variant, _), _) => {
                Value::Bits(wrap(self.cx.discriminant(variant) as u128, to))
            }
            (Value::Bits(bits), TyKind::Float(_)) if is_signed(operand.ty) => {
                round(bits as i128 as f64, to)
            }
            (Value::Bits(bits), TyKind::Float(_)) => round(bits as f64, to),
            (Value::Bits(bits), _) => Value::Bits(wrap(bits, to)),
            (Value::Float(value), TyKind::Int(int)) if int.is_signed() => {
                let most = i128::MAX >> (128 - int.bits());
                Value::Bits((value as i128).clamp(!most, most) as u128)
            }
            (Value::Float(value), TyKind::Int(_)) => Value::Bits((value as u128).min(wrap(!0, to))),
            (Value::Float(value), _) => round(value, to),
            _ => return self.unsupported(),
        })
    }

    fn binary(&self, op: BinaryOp, ty: Ty, left: Value, right: Value) -> Outcome {
        Value::binary(op, ty, left, right).or_else(|reason| self.failed(reason))
    }
}
