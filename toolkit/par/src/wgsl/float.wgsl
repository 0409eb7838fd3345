// The primitives on floats, which are held as their bits.
//
// A driver may fuse a product with a sum, regroup sums, or assume that there is no NaN. Each would
// change results. So every operand passes through an integer operation that the driver cannot see
// through, and the comparisons find a NaN by its bits.

fn real(a: i64) -> f64 { return bitcast<f64>(a ^ i64(settings.zero)); }
fn bits(x: f64) -> i64 { return bitcast<i64>(x); }
fn is_number(a: i64) -> bool { return float_abs(a) <= 0x7ff0000000000000li; }
fn are_numbers(a: i64, b: i64) -> bool { return is_number(a) & is_number(b); }

// Rounding never changes a sign, not even that of zero.
fn signed_as(a: i64, x: f64) -> i64 { return float_abs(bits(x)) | (a ^ float_abs(a)); }

fn float_add(a: i64, b: i64) -> i64 { return bits(real(a) + real(b)); }
fn float_sub(a: i64, b: i64) -> i64 { return bits(real(a) - real(b)); }
fn float_mul(a: i64, b: i64) -> i64 { return bits(real(a) * real(b)); }
fn float_div(a: i64, b: i64) -> i64 { return bits(real(a) / real(b)); }
fn float_neg(a: i64) -> i64 { return a ^ ~0x7fffffffffffffffli; }
fn float_abs(a: i64) -> i64 { return a & 0x7fffffffffffffffli; }
fn float_sqrt(a: i64) -> i64 { return bits(sqrt(real(a))); }
fn float_floor(a: i64) -> i64 { return signed_as(a, floor(real(a))); }
fn float_ceil(a: i64) -> i64 { return signed_as(a, ceil(real(a))); }
fn float_trunc(a: i64) -> i64 { return signed_as(a, trunc(real(a))); }
fn float_nearest(a: i64) -> i64 { return round_below(a, 0x4330000000000000li); }
fn float_eq(a: i64, b: i64) -> i64 { return i64(are_numbers(a, b) & (real(a) == real(b))); }
fn float_lt(a: i64, b: i64) -> i64 { return i64(are_numbers(a, b) & (real(a) < real(b))); }
fn float_le(a: i64, b: i64) -> i64 { return i64(are_numbers(a, b) & (real(a) <= real(b))); }
fn float_of_i64(a: i64) -> i64 { return bits(f64(a)); }

// Rounds to a multiple of the last place of a larger power of two, by adding it and taking it away.
fn round_below(a: i64, power: i64) -> i64 {
    let rounded = float_sub(float_add(float_abs(a), power), power);
    return select(a, rounded | (a ^ float_abs(a)), float_abs(a) < power);
}

// Done without f32, whose subnormal numbers a driver may flush to zero.
fn float_single(a: i64) -> i64 {
    if float_abs(a) >= 0x47effffff0000000li {
        return select(a, signed_as(a, real(0x7ff0000000000000li)), is_number(a));
    }
    let exponent = max(a & 0x7ff0000000000000li, 0x3810000000000000li);
    return round_below(a, exponent + (29li << 52u));
}

fn float_to_i64(a: i64) -> i64 {
    if float_abs(a) >= 0x43e0000000000000li {
        return select(0li, 0x7fffffffffffffffli ^ (a >> 63u), is_number(a));
    }
    return i64(real(a));
}
