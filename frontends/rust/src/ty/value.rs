//! The values of constants that are evaluated during type checking.

use std::cmp::Ordering;

use super::{Ty, TyKind};
use crate::hir::{BinaryOp, DefId, Symbol};
use crate::typed::Literal;

/// A shared reference is the value that it refers to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    /// A sign-extended integer, a `bool` or a `char`.
    Bits(u128),
    Float(f64),
    Str(String),
    /// A tuple or an array.
    Parts(Vec<Value>),
    Variant(DefId, Vec<Value>),
}

pub(super) fn is_signed(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Int(int) if int.is_signed())
}

/// The low bits that fit the type, sign-extended.
pub(crate) fn wrap(bits: u128, ty: Ty) -> u128 {
    match ty.kind() {
        TyKind::Int(int) => {
            let spare = 128 - int.bits();
            if int.is_signed() {
                ((bits << spare) as i128 >> spare) as u128
            } else {
                bits << spare >> spare
            }
        }
        TyKind::Bool => bits & 1,
        _ => bits,
    }
}

pub(super) fn round(value: f64, ty: Ty) -> Value {
    let is_single = ty.kind() == TyKind::Float(crate::hir::FloatType::F32);
    Value::Float(if is_single { (value as f32).into() } else { value })
}

pub(super) fn bytes(bytes: &[u8]) -> Value {
    Value::Parts(bytes.iter().map(|&byte| Value::Bits(byte.into())).collect())
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Self {
        match literal {
            Literal::Bool(it) => Value::Bits((*it).into()),
            Literal::Char(it) => Value::Bits((*it).into()),
            Literal::Int(bits) => Value::Bits(*bits),
            Literal::Float(text) => Value::Float(text.parse().unwrap_or(f64::NAN)),
            Literal::Str(text) => Value::Str(text.clone()),
            Literal::ByteStr(it) => bytes(it),
        }
    }
}

impl Value {
    /// Applies an operator to scalars, or says why that panics. `ty` is the left operand's.
    pub(crate) fn binary(
        op: BinaryOp,
        ty: Ty,
        left: Self,
        right: Self,
    ) -> Result<Self, &'static str> {
        use BinaryOp::*;
        if op.is_comparison() {
            let holds = left.compare(&right, ty).map_or(op == Ne, |order| match op {
                Eq => order.is_eq(),
                Ne => order.is_ne(),
                Lt => order.is_lt(),
                Le => order.is_le(),
                Gt => order.is_gt(),
                _ => order.is_ge(),
            });
            return Ok(Self::Bits(holds.into()));
        }
        let (a, b) = match (left, right) {
            (Self::Bits(a), Self::Bits(b)) => (a, b),
            (Self::Float(a), Self::Float(b)) => {
                let all = [(Add, a + b), (Sub, a - b), (Mul, a * b), (Div, a / b)];
                return Ok(round(all.iter().find(|it| it.0 == op).map_or(a % b, |it| it.1), ty));
            }
            _ => return Err("an operand is not a number"),
        };
        macro_rules! checked {
            ($method:ident) => {
                match is_signed(ty) {
                    true => (a as i128).$method(b as i128).map(|it| it as u128),
                    false => a.$method(b),
                }
            };
        }
        let width = if let TyKind::Int(int) = ty.kind() { int.bits() } else { 1 };
        let result = match op {
            Div | Rem if b == 0 => return Err("it divides by zero"),
            Shl | Shr if b >= width.into() => None,
            Add => checked!(checked_add),
            Sub => checked!(checked_sub),
            Mul => checked!(checked_mul),
            Div => checked!(checked_div),
            Rem => checked!(checked_rem),
            Shl => Some(wrap(a << b, ty)),
            Shr if is_signed(ty) => Some((a as i128 >> b) as u128),
            Shr => Some(a >> b),
            BitAnd => Some(a & b),
            BitOr => Some(a | b),
            _ => Some(a ^ b),
        };
        match result {
            Some(bits) if wrap(bits, ty) == bits => Ok(Self::Bits(bits)),
            _ => Err("it overflows"),
        }
    }

    /// The order of two scalars of type `ty`.
    pub(crate) fn compare(&self, other: &Self, ty: Ty) -> Option<Ordering> {
        match (self, other) {
            (&Self::Bits(a), &Self::Bits(b)) if is_signed(ty) => {
                Some((a as i128).cmp(&(b as i128)))
            }
            (Self::Bits(a), Self::Bits(b)) => Some(a.cmp(b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            _ => None,
        }
    }

    /// The literal of type `ty` that has this value.
    pub(crate) fn to_literal(&self, ty: Ty) -> Option<Literal> {
        Some(match (self, ty.kind()) {
            (Self::Bits(bits), TyKind::Bool) => Literal::Bool(*bits == 1),
            (Self::Bits(bits), TyKind::Char) => Literal::Char(char::from_u32(*bits as u32)?),
            (Self::Bits(bits), TyKind::Int(_)) => Literal::Int(*bits),
            (Self::Float(it), TyKind::Float(_)) => Literal::Float(Symbol::new(&format!("{it:?}"))),
            (Self::Str(text), TyKind::Ref(_, _, target)) if target.kind() == TyKind::Str => {
                Literal::Str(text.clone())
            }
            _ => return None,
        })
    }
}
