//! Floats as text.

use super::{Debug, Display, Formatter, LowerExp, Result, UpperExp};
use crate::intrinsics::{float_fixed, float_scientific, float_shortest, single_shortest};

/// A float of either size.
#[derive(Clone, Copy)]
struct Float {
    value: f64,
    is_single: bool,
}

impl Float {
    /// The fewest digits that identify it, and the number of them before the point.
    fn shortest(self) -> (&'static str, i32) {
        let magnitude = self.value.abs();
        if magnitude == 0.0 {
            ("0", 1)
        } else if self.is_single {
            single_shortest(magnitude as f32)
        } else {
            float_shortest(magnitude)
        }
    }

    fn pad(self, f: &mut Formatter<'_>, magnitude: &str) -> Result {
        let sign = if self.value.is_nan() { "" } else { f.sign(self.value.is_sign_negative()) };
        f.pad_number(sign, "", magnitude)
    }

    fn positional(self, f: &mut Formatter<'_>, after_whole: &str) -> Result {
        if !self.value.is_finite() {
            return self.pad(f, if self.value.is_nan() { "NaN" } else { "inf" });
        }
        if let Some(precision) = f.precision() {
            return self.pad(f, float_fixed(precision, self.value.abs()));
        }
        let (digits, point) = self.shortest();
        let places = point.unsigned_abs() as usize;
        let mut text = String::new();
        if point <= 0 {
            text.push_str("0.");
            text.push_str("0".repeat(places).as_str());
            text.push_str(digits);
        } else if places < digits.len() {
            text.push_str(digits.between(0, places));
            text.push_str(".");
            text.push_str(digits.after(places));
        } else {
            text.push_str(digits);
            text.push_str("0".repeat(places - digits.len()).as_str());
            text.push_str(after_whole);
        }
        self.pad(f, text.as_str())
    }

    fn scientific(self, f: &mut Formatter<'_>, letter: &str) -> Result {
        if !self.value.is_finite() {
            return self.positional(f, "");
        }
        let Some(precision) = f.precision() else { return self.shortest_scientific(f, letter) };
        let in_c = float_scientific(precision, self.value.abs());
        let (significand, exponent) = in_c.split_once('e').unwrap();
        let exponent = i32::from_str_radix(exponent, 10).unwrap_or(0);
        self.pad(f, format!("{}{}{}", significand, letter, exponent).as_str())
    }

    fn shortest_scientific(self, f: &mut Formatter<'_>, letter: &str) -> Result {
        let (digits, point) = self.shortest();
        self.pad(f, with_exponent(digits, point - 1, letter).as_str())
    }

    fn debug(self, f: &mut Formatter<'_>) -> Result {
        let magnitude = self.value.abs();
        let least: f64 = if self.is_single { 1e-4_f32 as f64 } else { 1e-4 };
        let is_extreme = magnitude >= 1e16 || magnitude > 0.0 && magnitude < least;
        if is_extreme && magnitude.is_finite() && f.precision().is_none() {
            self.shortest_scientific(f, "e")
        } else {
            self.positional(f, ".0")
        }
    }
}

pub(super) fn with_exponent(digits: &str, exponent: i32, letter: &str) -> String {
    let point = if digits.len() > 1 { "." } else { "" };
    format!("{}{}{}{}{}", digits.between(0, 1), point, digits.after(1), letter, exponent)
}

macro_rules! floats {
    ($($t:ident $is_single:expr;)*) => {$(
        impl Display for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                Float { value: *self as f64, is_single: $is_single }.positional(f, "")
            }
        }

        impl Debug for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                Float { value: *self as f64, is_single: $is_single }.debug(f)
            }
        }

        impl LowerExp for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                Float { value: *self as f64, is_single: $is_single }.scientific(f, "e")
            }
        }

        impl UpperExp for $t {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                Float { value: *self as f64, is_single: $is_single }.scientific(f, "E")
            }
        }
    )*};
}

floats! {
    f32 true;
    f64 false;
}
