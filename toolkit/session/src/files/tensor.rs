//! Numbers in a regular shape, which is what every kind of data file comes down to.

use std::borrow::Cow;
use std::fmt;

use super::{Cause, cause};

/// Rows without elements take no room in a file, so nothing else bounds their number.
const MAX_EMPTY_ROWS: u64 = 1 << 16;
/// The longest array that a program can have.
const MAX_LENGTH: u64 = frontdoor_core::ir::MAX_ARRAY_LENGTH as u64;

/// The type of a tensor's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Element {
    pub(super) class: Class,
    pub(super) bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Bool,
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scalar {
    /// An integer, or a truth value.
    Int(i128),
    Float(f64),
}

#[derive(Debug)]
pub(super) struct Tensor<'b> {
    pub(super) element: Element,
    pub(super) shape: Vec<u64>,
    /// Exactly the elements that the shape calls for.
    data: Cow<'b, [u8]>,
    pub(super) is_big_endian: bool,
    pub(super) is_column_major: bool,
}

impl Element {
    pub(super) const BOOL: Self = Self { class: Class::Bool, bytes: 1 };
    pub(super) const U8: Self = Self { class: Class::Unsigned, bytes: 1 };
    pub(super) const U32: Self = Self { class: Class::Unsigned, bytes: 4 };
    pub(super) const I64: Self = Self { class: Class::Signed, bytes: 8 };
    pub(super) const F64: Self = Self { class: Class::Float, bytes: 8 };

    pub(super) fn new(class: Class, bytes: usize) -> Option<Self> {
        let exists = match class {
            Class::Bool => bytes == 1,
            Class::Signed | Class::Unsigned => matches!(bytes, 1 | 2 | 4 | 8),
            Class::Float => matches!(bytes, 2 | 4 | 8),
        };
        exists.then_some(Self { class, bytes })
    }

    /// The type with a name like `i32`.
    pub(super) fn named(name: &str) -> Option<Self> {
        let class = match name.split_at_checked(1)? {
            ("b", "ool") => return Some(Self::BOOL),
            ("i", _) => Class::Signed,
            ("u", _) => Class::Unsigned,
            ("f", _) => Class::Float,
            _ => return None,
        };
        Self::new(class, 1 << ["8", "16", "32", "64"].iter().position(|it| *it == &name[1..])?)
    }
}

impl fmt::Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.class {
            Class::Bool => return f.write_str("bool"),
            Class::Signed => 'i',
            Class::Unsigned => 'u',
            Class::Float => 'f',
        };
        write!(f, "{letter}{}", 8 * self.bytes)
    }
}

impl<'b> Tensor<'b> {
    /// Takes the elements from the start of `rest`, without believing the shape until they are there.
    pub(super) fn take(
        element: Element,
        shape: Vec<u64>,
        rest: &mut &'b [u8],
    ) -> Result<Self, Cause> {
        let mut tensor = Self::new(element, shape, Vec::new());
        let shape = &tensor.shape;
        let product =
            |lengths: &[u64]| lengths.iter().fold(1_u64, |all, &it| all.saturating_mul(it));
        let (claimed, held) = (product(shape), (rest.len() / element.bytes) as u64);
        if claimed > held {
            return cause(format!("it claims to be {tensor}, but has the bytes of only {held}"));
        }
        let rows = product(&shape[..shape.iter().position(|&it| it == 0).unwrap_or(0)]);
        if rows > MAX_EMPTY_ROWS || shape.iter().any(|&length| length > MAX_LENGTH) {
            return cause(format!("{tensor} is too large"));
        }
        let data;
        (data, *rest) = rest.split_at(claimed as usize * element.bytes);
        tensor.data = data.into();
        Ok(tensor)
    }

    /// `data` has the elements in little-endian form, row by row.
    pub(super) fn new(element: Element, shape: Vec<u64>, data: Vec<u8>) -> Self {
        Self { element, shape, data: data.into(), is_big_endian: false, is_column_major: false }
    }

    pub(super) fn scalars(&self) -> impl Iterator<Item = Scalar> {
        (0..self.data.len() / self.element.bytes).map(|index| self.get(index))
    }

    /// How far apart the elements of an axis are.
    pub(super) fn stride(&self, axis: usize) -> usize {
        let others =
            if self.is_column_major { &self.shape[..axis] } else { &self.shape[axis + 1..] };
        others.iter().fold(1, |all: usize, &length| all.saturating_mul(length as usize))
    }

    pub(super) fn get(&self, index: usize) -> Scalar {
        let (Element { class, bytes }, mut word) = (self.element, [0; 8]);
        word[..bytes].copy_from_slice(&self.data[index * bytes..][..bytes]);
        if self.is_big_endian {
            word[..bytes].reverse();
        }
        let (bits, spare) = (u64::from_le_bytes(word), 64 - 8 * bytes);
        match (class, bytes) {
            (Class::Bool, _) => Scalar::Int((bits != 0).into()),
            (Class::Unsigned, _) => Scalar::Int(bits.into()),
            (Class::Signed, _) => Scalar::Int(((bits << spare).cast_signed() >> spare).into()),
            (Class::Float, 2) => Scalar::Float(half(bits as u16)),
            (Class::Float, 4) => Scalar::Float(f32::from_bits(bits as u32).into()),
            (Class::Float, _) => Scalar::Float(f64::from_bits(bits)),
        }
    }
}

/// Its type, as Futhark writes it.
impl fmt::Display for Tensor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shape.iter().try_for_each(|length| write!(f, "[{length}]"))?;
        self.element.fmt(f)
    }
}

/// An IEEE 754 float of 16 bits.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 0x1f), f64::from(bits & 0x3ff));
    let size = match exponent {
        0 => fraction * 2_f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2_f64.powi(exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}
