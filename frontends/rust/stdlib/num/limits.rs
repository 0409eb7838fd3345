//! The modules of constants that are named after numeric types, such as `std::f64::consts`.

macro_rules! integer_modules {
    ($($t:ident)*) => {$(
        pub mod $t {
            pub const MIN: $t = <$t>::MIN;
            pub const MAX: $t = <$t>::MAX;
        }
    )*};
}

integer_modules!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! float_modules {
    ($($t:ident)*) => {$(
        pub mod $t {
            pub const MIN: $t = <$t>::MIN;
            pub const MAX: $t = <$t>::MAX;
            pub const MIN_POSITIVE: $t = <$t>::MIN_POSITIVE;
            pub const EPSILON: $t = <$t>::EPSILON;
            pub const INFINITY: $t = <$t>::INFINITY;
            pub const NEG_INFINITY: $t = <$t>::NEG_INFINITY;
            pub const NAN: $t = <$t>::NAN;
            pub const DIGITS: u32 = <$t>::DIGITS;
            pub const MANTISSA_DIGITS: u32 = <$t>::MANTISSA_DIGITS;

            pub mod consts {
                pub const PI: $t = 3.141592653589793;
                pub const TAU: $t = 6.283185307179586;
                pub const E: $t = 2.718281828459045;
                pub const SQRT_2: $t = 1.4142135623730951;
                pub const LN_2: $t = 0.6931471805599453;
                pub const LN_10: $t = 2.302585092994046;
                pub const LOG2_E: $t = 1.4426950408889634;
                pub const LOG2_10: $t = 3.321928094887362;
                pub const LOG10_E: $t = 0.4342944819032518;
                pub const LOG10_2: $t = 0.3010299956639812;
                pub const FRAC_PI_2: $t = 1.5707963267948966;
                pub const FRAC_PI_3: $t = 1.0471975511965979;
                pub const FRAC_PI_4: $t = 0.7853981633974483;
                pub const FRAC_PI_6: $t = 0.5235987755982989;
                pub const FRAC_PI_8: $t = 0.39269908169872414;
                pub const FRAC_1_PI: $t = 0.3183098861837907;
                pub const FRAC_2_PI: $t = 0.6366197723675814;
                pub const FRAC_2_SQRT_PI: $t = 1.1283791670955126;
                pub const FRAC_1_SQRT_2: $t = 0.7071067811865476;
            }
        }
    )*};
}

float_modules!(f32 f64);
