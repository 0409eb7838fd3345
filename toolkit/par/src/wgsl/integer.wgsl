// The primitives on integers, each under its own name. Every value is an i64: an `int` has its sign
// extended, and a truth value is 0 or 1. A divisor has been checked, and is not zero.

fn int_wrap(a: i64) -> i64 { return (a << 1u) >> 1u; }
fn unsigned(a: i64) -> u64 { return bitcast<u64>(a); }
fn narrow(a: i64) -> u32 { return u32(a); }
// `i64(a)` extends the sign, and Mesa 22 compares the result of that wrongly with a constant.
fn widen(a: u32) -> i64 { return bitcast<i64>(u64(a)); }
fn shift_count(count: i64) -> u32 { return narrow(count) & 63u; }

fn int_add(a: i64, b: i64) -> i64 { return int_wrap(a + b); }
fn int_sub(a: i64, b: i64) -> i64 { return int_wrap(a - b); }
fn int_mul(a: i64, b: i64) -> i64 { return int_wrap(a * b); }
fn int_div(a: i64, b: i64) -> i64 { return int_wrap(a / b); }
fn int_rem(a: i64, b: i64) -> i64 { return i64_rem(a, b); }
fn int_and(a: i64, b: i64) -> i64 { return a & b; }
fn int_or(a: i64, b: i64) -> i64 { return a | b; }
fn int_xor(a: i64, b: i64) -> i64 { return a ^ b; }
fn int_shl(a: i64, b: i64) -> i64 { return int_wrap(a << shift_count(b)); }
fn int_shr(a: i64, b: i64) -> i64 { return a >> shift_count(b); }
fn int_ushr(a: i64, b: i64) -> i64 { return int_wrap((a & 0x7fffffffffffffffli) >> shift_count(b)); }
fn int_eq(a: i64, b: i64) -> i64 { return i64(a == b); }
fn int_lt(a: i64, b: i64) -> i64 { return i64(a < b); }
fn int_le(a: i64, b: i64) -> i64 { return i64(a <= b); }

fn i64_add(a: i64, b: i64) -> i64 { return a + b; }
fn i64_sub(a: i64, b: i64) -> i64 { return a - b; }
fn i64_mul(a: i64, b: i64) -> i64 { return a * b; }
fn i64_div(a: i64, b: i64) -> i64 { return a / b; }
// Drivers disagree about the remainder of a negative number, but not about the quotient.
fn i64_rem(a: i64, b: i64) -> i64 { return a - a / b * b; }
fn i64_udiv(a: i64, b: i64) -> i64 { return bitcast<i64>(unsigned(a) / unsigned(b)); }
fn i64_urem(a: i64, b: i64) -> i64 { return bitcast<i64>(unsigned(a) % unsigned(b)); }
fn i64_and(a: i64, b: i64) -> i64 { return a & b; }
fn i64_or(a: i64, b: i64) -> i64 { return a | b; }
fn i64_xor(a: i64, b: i64) -> i64 { return a ^ b; }
fn i64_shl(a: i64, b: i64) -> i64 { return a << shift_count(b); }
fn i64_shr(a: i64, b: i64) -> i64 { return a >> shift_count(b); }
fn i64_ushr(a: i64, b: i64) -> i64 { return bitcast<i64>(unsigned(a) >> shift_count(b)); }
fn i64_eq(a: i64, b: i64) -> i64 { return i64(a == b); }
fn i64_lt(a: i64, b: i64) -> i64 { return i64(a < b); }
fn i64_ult(a: i64, b: i64) -> i64 { return i64(unsigned(a) < unsigned(b)); }
fn i64_to_int(a: i64) -> i64 { return int_wrap(a); }

fn i64_clz(a: i64) -> i64 {
    let high = u32(a >> 32u);
    return widen(select(countLeadingZeros(high), 32u + countLeadingZeros(u32(a)), high == 0u));
}
