//! The values of constants that are evaluated during type checking.

use std::cmp::Ordering;

use super::{Ty, TyKind};
use crate::hir::{DefId, Symbol};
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
