//! The meaning of the primitives on numbers, for the interpreter and for constant folding.

use frontdoor_surface::{Fault, Primitive};

use crate::ir::Atom;

/// Applies a primitive to constant numbers. Gives `None` for any other primitive or operands.
pub fn calculate(primitive: Primitive, operands: &[Atom]) -> Option<Result<Atom, Fault>> {
    use Atom::{F64, I64, Int};
    use Primitive as P;
    let int = |value: i64| Int(value << 1 >> 1);
    let truth = |value: bool| Int(value.into());
    let float = |value: f64| F64(value.to_bits());
    let of_bits = f64::from_bits;
    Some(Ok(match *operands {
        [Int(a), Int(b)] => match primitive {
            P::IntDiv | P::IntRem if b == 0 => return Some(Err(Fault::DivisionByZero)),
            P::IntAdd => int(a + b),
            P::IntSub => int(a - b),
            P::IntMul => int(a.wrapping_mul(b)),
            P::IntDiv => int(a / b),
            P::IntRem => int(a % b),
            P::IntAnd => Int(a & b),
            P::IntOr => Int(a | b),
            P::IntXor => Int(a ^ b),
            P::IntShl => int(a << (b & 63)),
            P::IntShr => Int(a >> (b & 63)),
            P::IntUshr => int((a & i64::MAX) >> (b & 63)),
            P::IntEq => truth(a == b),
            P::IntLt => truth(a < b),
            P::IntLe => truth(a <= b),
            _ => return None,
        },
        [I64(a), I64(b)] => match primitive {
            P::I64Div | P::I64Rem | P::I64Udiv | P::I64Urem if b == 0 => {
                return Some(Err(Fault::DivisionByZero));
            }
            P::I64Add => I64(a.wrapping_add(b)),
            P::I64Sub => I64(a.wrapping_sub(b)),
            P::I64Mul => I64(a.wrapping_mul(b)),
            P::I64Div => I64(a.wrapping_div(b)),
            P::I64Rem => I64(a.wrapping_rem(b)),
            P::I64Udiv => I64((a.cast_unsigned() / b.cast_unsigned()).cast_signed()),
            P::I64Urem => I64((a.cast_unsigned() % b.cast_unsigned()).cast_signed()),
            P::I64And => I64(a & b),
            P::I64Or => I64(a | b),
            P::I64Xor => I64(a ^ b),
            P::I64Eq => truth(a == b),
            P::I64Lt => truth(a < b),
            P::I64Ult => truth(a.cast_unsigned() < b.cast_unsigned()),
            _ => return None,
        },
        [I64(a), Int(count)] => match primitive {
            P::I64Shl => I64(a << (count & 63)),
            P::I64Shr => I64(a >> (count & 63)),
            P::I64Ushr => I64((a.cast_unsigned() >> (count & 63)).cast_signed()),
            _ => return None,
        },
        [F64(a), F64(b)] => match (primitive, of_bits(a), of_bits(b)) {
            (P::FloatAdd, a, b) => float(a + b),
            (P::FloatSub, a, b) => float(a - b),
            (P::FloatMul, a, b) => float(a * b),
            (P::FloatDiv, a, b) => float(a / b),
            (P::FloatEq, a, b) => truth(a == b),
            (P::FloatLt, a, b) => truth(a < b),
            (P::FloatLe, a, b) => truth(a <= b),
            _ => return None,
        },
        [F64(bits)] => match (primitive, of_bits(bits)) {
            (P::FloatNeg, a) => float(-a),
            (P::FloatAbs, a) => float(a.abs()),
            (P::FloatSqrt, a) => float(a.sqrt()),
            (P::FloatFloor, a) => float(a.floor()),
            (P::FloatCeil, a) => float(a.ceil()),
            (P::FloatTrunc, a) => float(a.trunc()),
            (P::FloatNearest, a) => float(a.round_ties_even()),
            (P::FloatSingle, a) => float(f64::from(a as f32)),
            (P::FloatToI64, a) => I64(a as i64),
            (P::FloatToBits, _) => I64(bits.cast_signed()),
            _ => return None,
        },
        [I64(a)] => match primitive {
            P::I64Clz => Int(a.leading_zeros().into()),
            P::I64ToInt => int(a),
            P::FloatOfI64 => float(a as f64),
            P::FloatOfBits => F64(a.cast_unsigned()),
            _ => return None,
        },
        [Int(a)] if primitive == P::I64OfInt => I64(a),
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAX: i64 = (1 << 62) - 1;
    const MIN: i64 = -(1 << 62);

    fn ints(primitive: Primitive, a: i64, b: i64) -> Option<Result<Atom, Fault>> {
        calculate(primitive, &[Atom::Int(a), Atom::Int(b)])
    }

    #[test]
    fn integers_wrap_at_63_bits() {
        assert_eq!(ints(Primitive::IntAdd, MAX, 1), Some(Ok(Atom::Int(MIN))));
        assert_eq!(ints(Primitive::IntMul, MAX, 2), Some(Ok(Atom::Int(-2))));
        assert_eq!(ints(Primitive::IntDiv, MIN, -1), Some(Ok(Atom::Int(MIN))));
        assert_eq!(ints(Primitive::IntShl, 1, 62), Some(Ok(Atom::Int(MIN))));
    }

    #[test]
    fn a_logical_shift_sees_63_bits() {
        assert_eq!(ints(Primitive::IntUshr, -1, 1), Some(Ok(Atom::Int(MAX))));
        assert_eq!(ints(Primitive::IntUshr, -1, 0), Some(Ok(Atom::Int(-1))));
        assert_eq!(ints(Primitive::IntUshr, -1, 63), Some(Ok(Atom::Int(0))));
    }

    #[test]
    fn dividing_by_zero_faults() {
        assert_eq!(ints(Primitive::IntRem, 1, 0), Some(Err(Fault::DivisionByZero)));
    }
}
