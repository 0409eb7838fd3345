//! The methods of `f32` and `f64`. Single precision computes in double, and rounds.

use super::limits;
use crate::cmp::Ordering;
use crate::intrinsics::{self, fabs, float_from_bits, float_to_bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

impl f64 {
    pub const MAX: f64 = 1.7976931348623157e308;
    pub const MIN_POSITIVE: f64 = 2.2250738585072014e-308;
    pub const EPSILON: f64 = 2.220446049250313e-16;
    pub const DIGITS: u32 = 15;
    pub const MANTISSA_DIGITS: u32 = 53;
    pub const MIN_EXP: i32 = -1021;
    pub const MAX_EXP: i32 = 1024;
    pub const MIN_10_EXP: i32 = -307;
    pub const MAX_10_EXP: i32 = 308;

    pub fn to_bits(self) -> u64 {
        float_to_bits(self)
    }

    pub fn from_bits(bits: u64) -> f64 {
        float_from_bits(bits)
    }

    /// Rounds once, by carrying the exact errors of the product and of the sum.
    pub fn mul_add(self, factor: f64, term: f64) -> f64 {
        let product = self * factor;
        let (a, b) = (halves(self), halves(factor));
        let product_error = a.0 * b.0 - product + a.0 * b.1 + a.1 * b.0 + a.1 * b.1;
        let (sum, sum_error) = exact_sum(product, term);
        let (mut rest, rest_error) = exact_sum(sum_error, product_error);
        if !rest.is_finite() || rest == 0.0 {
            return sum;
        }
        // Rounding the small part to odd keeps the last sum from meeting a false tie.
        if rest_error != 0.0 && rest.to_bits() & 1 == 0 {
            let step: i64 = if (rest_error > 0.0) == (rest > 0.0) { 1 } else { -1 };
            rest = f64::from_bits(rest.to_bits().wrapping_add_signed(step));
        }
        sum + rest
    }

    pub fn to_degrees(self) -> f64 {
        self * (180.0 / limits::f64::consts::PI)
    }
}

/// Two numbers of at most 26 bits that add up to `x`.
fn halves(x: f64) -> (f64, f64) {
    let scaled = x * 134217729.0;
    let high = scaled - (scaled - x);
    (high, x - high)
}

/// A rounded sum and its error.
fn exact_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let part = sum - a;
    (sum, (a - (sum - part)) + (b - part))
}

impl f32 {
    pub const MAX: f32 = 3.4028235e38;
    pub const MIN_POSITIVE: f32 = 1.1754944e-38;
    pub const EPSILON: f32 = 1.1920929e-7;
    pub const DIGITS: u32 = 6;
    pub const MANTISSA_DIGITS: u32 = 24;
    pub const MIN_EXP: i32 = -125;
    pub const MAX_EXP: i32 = 128;
    pub const MIN_10_EXP: i32 = -37;
    pub const MAX_10_EXP: i32 = 38;

    // Scaling by 2^-896 gives a double the exponent field of the single, subnormal or not.
    pub fn to_bits(self) -> u32 {
        let bits = float_to_bits(self as f64 * float_from_bits(127 << 52));
        (bits >> 32) as u32 & 0x8000_0000 | (bits >> 29) as u32 & 0x7fff_ffff
    }

    pub fn from_bits(bits: u32) -> f32 {
        let wide = bits as u64;
        let special: u64 = if bits & 0x7f80_0000 == 0x7f80_0000 { 0x7ff << 52 } else { 0 };
        let scaled = (wide & 0x8000_0000) << 32 | (wide & 0x7fff_ffff) << 29 | special;
        (float_from_bits(scaled) / float_from_bits(127 << 52)) as f32
    }

    pub fn mul_add(self, factor: f32, term: f32) -> f32 {
        (self as f64 * factor as f64 + term as f64) as f32
    }

    pub fn to_degrees(self) -> f32 {
        self * 57.29578
    }
}

macro_rules! from_intrinsics {
    ($t:ident: $($method:ident $function:ident),*) => {
        impl $t {
            $(pub fn $method(self) -> $t {
                intrinsics::$function(self as f64) as $t
            })*
        }
    };
}

macro_rules! float {
    ($t:ident $bits:ident $signed:ident $bytes:tt) => {
        from_intrinsics! { $t:
            abs fabs, sqrt sqrt, cbrt cbrt, floor floor, ceil ceil, trunc trunc, round round,
            round_ties_even nearbyint, exp exp, exp2 exp2, exp_m1 expm1, ln log, ln_1p log1p,
            log2 log2, log10 log10, sin sin, cos cos, tan tan, asin asin, acos acos, atan atan,
            sinh sinh, cosh cosh, tanh tanh, asinh asinh, acosh acosh, atanh atanh
        }

        impl $t {
            pub const RADIX: u32 = 2;
            pub const MIN: $t = -$t::MAX;
            pub const INFINITY: $t = 1.0 / 0.0;
            pub const NEG_INFINITY: $t = -1.0 / 0.0;
            pub const NAN: $t = fabs(0.0 / 0.0) as $t;

            pub fn is_nan(self) -> bool {
                self != self
            }

            pub fn is_infinite(self) -> bool {
                self.abs() == $t::INFINITY
            }

            pub fn is_finite(self) -> bool {
                self.abs() < $t::INFINITY
            }

            pub fn is_normal(self) -> bool {
                matches!(self.classify(), FpCategory::Normal)
            }

            pub fn is_subnormal(self) -> bool {
                matches!(self.classify(), FpCategory::Subnormal)
            }

            pub fn classify(self) -> FpCategory {
                if self.is_nan() {
                    FpCategory::Nan
                } else if self.is_infinite() {
                    FpCategory::Infinite
                } else if self == 0.0 {
                    FpCategory::Zero
                } else if self.abs() < $t::MIN_POSITIVE {
                    FpCategory::Subnormal
                } else {
                    FpCategory::Normal
                }
            }

            pub fn is_sign_negative(self) -> bool {
                float_to_bits(self as f64) >> 63 == 1
            }

            pub fn is_sign_positive(self) -> bool {
                !self.is_sign_negative()
            }

            pub fn copysign(self, sign: $t) -> $t {
                if sign.is_sign_negative() { -self.abs() } else { self.abs() }
            }

            pub fn signum(self) -> $t {
                if self.is_nan() { self } else { $t::copysign(1.0, self) }
            }

            pub fn fract(self) -> $t {
                self - self.trunc()
            }

            pub fn recip(self) -> $t {
                1.0 / self
            }

            pub fn powi(self, exponent: i32) -> $t {
                let mut base = self;
                let mut power: $t = 1.0;
                let mut rest = exponent.unsigned_abs();
                while rest > 0 {
                    if rest & 1 == 1 {
                        power *= base;
                    }
                    base *= base;
                    rest >>= 1;
                }
                if exponent < 0 { 1.0 / power } else { power }
            }

            pub fn powf(self, exponent: $t) -> $t {
                intrinsics::pow(self as f64, exponent as f64) as $t
            }

            pub fn log(self, base: $t) -> $t {
                self.ln() / base.ln()
            }

            pub fn hypot(self, other: $t) -> $t {
                intrinsics::hypot(self as f64, other as f64) as $t
            }

            pub fn atan2(self, other: $t) -> $t {
                intrinsics::atan2(self as f64, other as f64) as $t
            }

            pub fn sin_cos(self) -> ($t, $t) {
                (self.sin(), self.cos())
            }

            pub fn to_radians(self) -> $t {
                self * (limits::$t::consts::PI / 180.0)
            }

            pub fn div_euclid(self, rhs: $t) -> $t {
                let quotient = (self / rhs).trunc();
                if self % rhs < 0.0 { quotient - rhs.signum() } else { quotient }
            }

            pub fn rem_euclid(self, rhs: $t) -> $t {
                let remainder = self % rhs;
                if remainder < 0.0 { remainder + rhs.abs() } else { remainder }
            }

            pub fn max(self, other: $t) -> $t {
                if self < other || self != self { other } else { self }
            }

            pub fn min(self, other: $t) -> $t {
                if other < self || self != self { other } else { self }
            }

            pub fn midpoint(self, other: $t) -> $t {
                let sum = self + other;
                if sum.is_finite() { sum / 2.0 } else { self / 2.0 + other / 2.0 }
            }

            #[track_caller]
            pub fn clamp(self, min: $t, max: $t) -> $t {
                if !(min <= max) {
                    intrinsics::panic("min > max, or either was NaN");
                }
                if self < min {
                    min
                } else if self > max {
                    max
                } else {
                    self
                }
            }

            pub fn total_cmp(&self, other: &$t) -> Ordering {
                Ord::cmp(&$t::total_rank(*self), &$t::total_rank(*other))
            }

            pub fn to_le_bytes(self) -> [u8; $bytes] {
                self.to_bits().to_le_bytes()
            }

            pub fn to_be_bytes(self) -> [u8; $bytes] {
                self.to_bits().to_be_bytes()
            }

            pub fn from_le_bytes(bytes: [u8; $bytes]) -> $t {
                $t::from_bits($bits::from_le_bytes(bytes))
            }

            pub fn from_be_bytes(bytes: [u8; $bytes]) -> $t {
                $t::from_bits($bits::from_be_bytes(bytes))
            }

            fn total_rank(x: $t) -> $signed {
                let bits = x.to_bits() as $signed;
                if bits < 0 { bits ^ $signed::MAX } else { bits }
            }
        }
    };
}

float!(f32 u32 i32 4);
float!(f64 u64 i64 8);
