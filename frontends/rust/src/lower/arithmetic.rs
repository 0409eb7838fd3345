//! Operators on scalars.
//!
//! An integer of up to 32 bits is an `int`, which has room for any sum, so overflow is a test of
//! the result's range. An `f32` is a `float` that is rounded after each operation.

use frontdoor_sdk::surface::{Expr, Primitive as P};

use super::Lowerer;
use super::job::{Defined, Job};
use super::layout::INT128;
use super::term::{Terms, constant};
use crate::hir::{BinaryOp as Op, FloatType, IntType, UnaryOp};
use crate::ty::{Ty, TyKind};

pub(super) const INT64: &str = "runtime.int64";

/// The bits of a type's least value, sign-extended.
pub(super) fn least(int: IntType) -> u128 {
    if int.is_signed() { u128::MAX << (int.bits() - 1) } else { 0 }
}

pub(super) fn greatest(int: IntType) -> u128 {
    u128::MAX >> (128 - int.bits() + u32::from(int.is_signed()))
}

/// The name of a runtime function that has a twin for unsigned integers.
pub(super) fn for_sign(int: IntType, name: &str) -> String {
    if int.is_signed() { name.into() } else { format!("unsigned-{name}") }
}

fn verb(op: Op) -> &'static str {
    match op {
        Op::Add => "add",
        Op::Sub => "subtract",
        Op::Mul => "multiply",
        Op::Div => "divide",
        Op::Rem => "calculate the remainder",
        Op::Shl => "shift left",
        _ => "shift right",
    }
}

impl Lowerer<'_, '_> {
    /// An integer, a character or a truth value, from its sign-extended bits.
    pub(super) fn scalar(&mut self, bits: u128, ty: Ty) -> Expr {
        let at = self.at;
        match ty.kind() {
            TyKind::Bool => at.bool(bits != 0),
            TyKind::Int(int) if int.bits() == 64 => at.i64(bits as i64),
            TyKind::Int(int) if int.bits() == 128 => {
                self.runtime.insert(INT128);
                let halves = [bits >> 64, bits].map(|half| at.i64(half as i64));
                at.construct(at.qualified(INT128, "Int128"), halves)
            }
            _ => at.int(bits as i64),
        }
    }

    pub(super) fn float(&self, text: &str, ty: Ty) -> Expr {
        let value = match ty.kind() {
            TyKind::Float(FloatType::F32) => text.parse::<f32>().map(f64::from),
            _ => text.parse(),
        };
        value.map_or(self.at.error(), |value| self.at.float(value))
    }

    pub(super) fn unary(&mut self, op: UnaryOp, ty: Ty, operand: Expr) -> Expr {
        match (op, ty.kind()) {
            (UnaryOp::Neg, TyKind::Int(int)) => self.call_job(Job::Negate(int), [operand]),
            (UnaryOp::Neg, _) => self.at.op(P::FloatNeg, [operand]),
            (_, TyKind::Int(int)) => {
                let ones = self.scalar(least(int) | greatest(int), ty);
                self.unchecked(Op::BitXor, int, [operand, ones])
            }
            _ => self.at.not(operand),
        }
    }

    pub(super) fn binary(&mut self, op: Op, [(left, ty), (right, count)]: [(Expr, Ty); 2]) -> Expr {
        let at = self.at;
        match (op, ty.kind()) {
            (Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge, _) => {
                self.compare(op, ty, left, right)
            }
            (_, TyKind::Float(float)) => {
                let operands = [left, right];
                let exact = match op {
                    Op::Add => at.op(P::FloatAdd, operands),
                    Op::Sub => at.op(P::FloatSub, operands),
                    Op::Mul => at.op(P::FloatMul, operands),
                    Op::Div => at.op(P::FloatDiv, operands),
                    _ => self.runtime("runtime.math", "fmod", operands),
                };
                if float == FloatType::F32 { at.op(P::FloatSingle, [exact]) } else { exact }
            }
            (Op::BitAnd | Op::BitOr | Op::BitXor, TyKind::Int(int)) => {
                self.unchecked(op, int, [left, right])
            }
            (Op::Div | Op::Rem, TyKind::Int(int)) if matches!(constant(&right), Some(1..)) => {
                self.unchecked(op, int, [left, right])
            }
            (Op::Shl | Op::Shr, TyKind::Int(int)) => match constant(&right) {
                Some(count) if (0..int.bits().into()).contains(&count) => {
                    self.wrapping(op, int, [left, at.int(count as i64)])
                }
                _ => {
                    let count =
                        self.block(|this| this.convert(right, count, Ty::int(IntType::I64)));
                    self.call_job(Job::Checked(op, int), [left, count])
                }
            },
            (_, TyKind::Int(int)) => self.call_job(Job::Checked(op, int), [left, right]),
            _ => at.cast(self.unchecked(op, IntType::U8, [at.cast(left), at.cast(right)])),
        }
    }

    fn compare(&mut self, op: Op, ty: Ty, left: Expr, right: Expr) -> Expr {
        let at = self.at;
        let mut operands = [left, right];
        let is_float = matches!(ty.kind(), TyKind::Float(_));
        if op == Op::Gt || op == if is_float { Op::Ge } else { Op::Le } {
            operands = operands.map(|operand| self.hold(operand));
            operands.reverse();
        }
        let is_equality = matches!(op, Op::Eq | Op::Ne);
        let relation = |equal, less| if is_equality { equal } else { less };
        let holds = match ty.kind() {
            TyKind::Float(_) if matches!(op, Op::Le | Op::Ge) => {
                return at.op(P::FloatLe, operands);
            }
            TyKind::Float(_) => at.op(relation(P::FloatEq, P::FloatLt), operands),
            TyKind::Int(int) if int.bits() == 128 => {
                let name = if is_equality { "equal?".into() } else { for_sign(int, "less?") };
                self.runtime(INT128, &name, operands)
            }
            TyKind::Int(int) if int.bits() == 64 => {
                let less = if int.is_signed() { P::I64Lt } else { P::I64Ult };
                at.op(relation(P::I64Eq, less), operands)
            }
            TyKind::Bool => at.op(relation(P::IntEq, P::IntLt), operands.map(|it| at.cast(it))),
            _ => at.op(relation(P::IntEq, P::IntLt), operands),
        };
        if matches!(op, Op::Ne | Op::Le | Op::Ge) { at.not(holds) } else { holds }
    }

    /// An operation in the representation's own width. A shift's count is an `int`.
    fn unchecked(&mut self, op: Op, int: IntType, operands: [Expr; 2]) -> Expr {
        let signed = |signed, unsigned| if int.is_signed() { signed } else { unsigned };
        let (narrow, wide, name) = match op {
            Op::Add => (P::IntAdd, P::I64Add, "add".into()),
            Op::Sub => (P::IntSub, P::I64Sub, "subtract".into()),
            Op::Mul => (P::IntMul, P::I64Mul, "multiply".into()),
            Op::Div => (P::IntDiv, signed(P::I64Div, P::I64Udiv), for_sign(int, "divide")),
            Op::Rem => (P::IntRem, signed(P::I64Rem, P::I64Urem), for_sign(int, "remainder")),
            Op::BitAnd => (P::IntAnd, P::I64And, "bit-and".into()),
            Op::BitOr => (P::IntOr, P::I64Or, "bit-or".into()),
            Op::BitXor => (P::IntXor, P::I64Xor, "bit-xor".into()),
            Op::Shl => (P::IntShl, P::I64Shl, "shift-left".into()),
            _ => (P::IntShr, signed(P::I64Shr, P::I64Ushr), for_sign(int, "shift-right")),
        };
        match int.bits() {
            128 => self.runtime(INT128, &name, operands),
            64 => self.at.op(wide, operands),
            _ => self.at.op(narrow, operands),
        }
    }

    pub(super) fn wrapping(&mut self, op: Op, int: IntType, operands: [Expr; 2]) -> Expr {
        let result = self.unchecked(op, int, operands);
        if int.bits() > 32 || op == Op::Shr { result } else { self.truncate(result, int) }
    }

    /// The value of a narrow type that has the same low bits as an `int`.
    pub(super) fn truncate(&self, value: Expr, int: IntType) -> Expr {
        let at = self.at;
        if !int.is_signed() {
            return at.op(P::IntAnd, [value, at.int(greatest(int) as i64)]);
        }
        let spare = || at.int((63 - int.bits()).into());
        at.op(P::IntShr, [at.op(P::IntShl, [value, spare()]), spare()])
    }

    /// Whether a sum, a difference or a product is out of range.
    pub(super) fn overflows(&mut self, op: Op, int: IntType, operands: [Expr; 2]) -> Expr {
        let at = self.at;
        let name = for_sign(int, &format!("{}-overflows?", verb(op)));
        let (above_least, span) = match int.bits() {
            128 => return self.runtime(INT128, &name, operands),
            64 => return self.runtime(INT64, &name, operands),
            // An `int` is one bit short of this product.
            32 if op == Op::Mul && !int.is_signed() => {
                (at.op(P::I64Mul, operands.map(|it| at.op(P::I64OfInt, [it]))), greatest(int))
            }
            _ => {
                let mut exact = self.unchecked(op, int, operands);
                if int.is_signed() {
                    exact = at.op(P::IntSub, [exact, at.int(least(int) as i64)]);
                }
                (at.op(P::I64OfInt, [exact]), greatest(int).wrapping_sub(least(int)))
            }
        };
        at.op(P::I64Ult, [at.i64(span as i64), above_least])
    }

    fn panic_if(&mut self, condition: Expr, message: &str) {
        self.emit(self.at.when(condition, self.at.fail(message)));
    }

    fn is_constant(&mut self, value: &Expr, bits: u128, int: IntType) -> Expr {
        let other = self.scalar(bits, Ty::int(int));
        self.compare(Op::Eq, Ty::int(int), value.clone(), other)
    }

    /// An operator that can panic. A shift's count is an `i64`.
    pub(super) fn checked(&mut self, op: Op, int: IntType) -> Defined {
        let (at, overflow) = (self.at, format!("attempt to {} with overflow", verb(op)));
        self.helper(|this, [left, right]| {
            match op {
                Op::Shl | Op::Shr => {
                    let most = at.i64((int.bits() - 1).into());
                    this.panic_if(at.op(P::I64Ult, [most, right.clone()]), &overflow);
                    return this.wrapping(op, int, [left, at.op(P::I64ToInt, [right])]);
                }
                Op::Div | Op::Rem => {
                    let is_zero = this.is_constant(&right, 0, int);
                    let ending = if op == Op::Div { "by zero" } else { "with a divisor of zero" };
                    this.panic_if(is_zero, &format!("attempt to {} {ending}", verb(op)));
                    if int.is_signed() {
                        let tests = [(&right, u128::MAX), (&left, least(int))];
                        let tests = tests.map(|(value, bits)| this.is_constant(value, bits, int));
                        this.panic_if(at.all(tests.into()), &overflow);
                    }
                }
                _ => {
                    let overflows = this.overflows(op, int, [left.clone(), right.clone()]);
                    this.panic_if(overflows, &overflow);
                }
            }
            this.unchecked(op, int, [left, right])
        })
    }

    pub(super) fn checked_negation(&mut self, int: IntType) -> Defined {
        self.helper(|this, [operand]| {
            let is_least = this.is_constant(&operand, least(int), int);
            this.panic_if(is_least, "attempt to negate with overflow");
            let zero = this.scalar(0, Ty::int(int));
            this.unchecked(Op::Sub, int, [zero, operand])
        })
    }
}
