//! Constants.

use serde::{Deserialize, Serialize};

use crate::Builtin;

/// A constant, in an expression or a pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Literal {
    /// A truth value.
    Bool(bool),
    /// An integer, which must lie in the range of its type.
    Int(IntType, i128),
    /// The bits of an IEEE 754 double. See [`Literal::float`].
    Float(u64),
    /// Bytes, in no particular encoding.
    String(Vec<u8>),
}

impl Literal {
    /// The literal for `value`.
    pub fn float(value: f64) -> Self {
        Self::Float(value.to_bits())
    }

    /// The literal's type.
    pub fn ty(&self) -> Builtin {
        match self {
            Self::Bool(_) => Builtin::Bool,
            Self::Int(ty, _) => Builtin::Int(*ty),
            Self::Float(_) => Builtin::Float,
            Self::String(_) => Builtin::String,
        }
    }

    /// Whether the literal is a value of its type.
    pub fn is_in_range(&self) -> bool {
        match self {
            Self::Int(ty, value) => ty.range().contains(value),
            _ => true,
        }
    }
}

/// An integer type.
///
/// Only `Int` and `I64` have primitives. The narrower types are represented as an `Int` and `U64`
/// as an `I64`, so a library gives them arithmetic, with its own overflow rule, through `cast`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the sized variants are as in Rust")]
pub enum IntType {
    /// The native integer: 63 bits, signed, never boxed.
    Int,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
}

impl IntType {
    /// Every integer type, in declaration order.
    pub const ALL: [Self; 9] = [
        Self::Int,
        Self::I8,
        Self::I16,
        Self::I32,
        Self::I64,
        Self::U8,
        Self::U16,
        Self::U32,
        Self::U64,
    ];

    /// The values of the type.
    pub fn range(self) -> std::ops::RangeInclusive<i128> {
        let signed = |bits: u32| -(1 << (bits - 1))..=(1 << (bits - 1)) - 1;
        let unsigned = |bits: u32| 0..=(1 << bits) - 1;
        match self {
            Self::Int => signed(63),
            Self::I8 => signed(8),
            Self::I16 => signed(16),
            Self::I32 => signed(32),
            Self::I64 => signed(64),
            Self::U8 => unsigned(8),
            Self::U16 => unsigned(16),
            Self::U32 => unsigned(32),
            Self::U64 => unsigned(64),
        }
    }
}
