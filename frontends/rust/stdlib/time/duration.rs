//! Spans of time.

use crate::fmt::{self, Debug, Formatter};
use crate::iter::Sum;
use crate::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

const SECOND: u128 = 1_000_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Duration {
    nanos: u128,
}

impl Duration {
    pub const ZERO: Duration = Duration { nanos: 0 };
    pub const MAX: Duration = Duration { nanos: (SECOND << 64) - 1 };

    pub fn new(secs: u64, nanos: u32) -> Duration {
        Duration { nanos: secs as u128 * SECOND + nanos as u128 }
    }

    pub fn from_secs(secs: u64) -> Duration {
        Duration::new(secs, 0)
    }

    pub fn from_millis(millis: u64) -> Duration {
        Duration { nanos: millis as u128 * 1_000_000 }
    }

    pub fn from_micros(micros: u64) -> Duration {
        Duration { nanos: micros as u128 * 1_000 }
    }

    pub fn from_nanos(nanos: u64) -> Duration {
        Duration { nanos: nanos as u128 }
    }

    #[track_caller]
    pub fn from_secs_f64(secs: f64) -> Duration {
        assert!(secs >= 0.0, "cannot convert float seconds to Duration: value is negative");
        Duration::new(secs as u64, (secs.fract() * 1e9).round_ties_even() as u32)
    }

    #[track_caller]
    pub fn from_secs_f32(secs: f32) -> Duration {
        Duration::from_secs_f64(secs as f64)
    }

    pub fn is_zero(&self) -> bool {
        self.nanos == 0
    }

    pub fn as_secs(&self) -> u64 {
        (self.nanos / SECOND) as u64
    }

    pub fn as_millis(&self) -> u128 {
        self.nanos / 1_000_000
    }

    pub fn as_micros(&self) -> u128 {
        self.nanos / 1_000
    }

    pub fn as_nanos(&self) -> u128 {
        self.nanos
    }

    pub fn as_secs_f64(&self) -> f64 {
        self.as_secs() as f64 + self.subsec_nanos() as f64 / 1e9
    }

    pub fn as_secs_f32(&self) -> f32 {
        self.as_secs() as f32 + self.subsec_nanos() as f32 / 1e9
    }

    pub fn subsec_millis(&self) -> u32 {
        self.subsec_nanos() / 1_000_000
    }

    pub fn subsec_micros(&self) -> u32 {
        self.subsec_nanos() / 1_000
    }

    pub fn subsec_nanos(&self) -> u32 {
        (self.nanos % SECOND) as u32
    }

    pub fn checked_add(self, other: Duration) -> Option<Duration> {
        Duration::within_range(self.nanos + other.nanos)
    }

    pub fn checked_sub(self, other: Duration) -> Option<Duration> {
        Duration::within_range(self.nanos.checked_sub(other.nanos)?)
    }

    pub fn checked_mul(self, factor: u32) -> Option<Duration> {
        Duration::within_range(self.nanos * factor as u128)
    }

    pub fn checked_div(self, divisor: u32) -> Option<Duration> {
        Duration::within_range(self.nanos.checked_div(divisor as u128)?)
    }

    pub fn saturating_sub(self, other: Duration) -> Duration {
        self.checked_sub(other).unwrap_or(Duration::ZERO)
    }

    pub fn saturating_add(self, other: Duration) -> Duration {
        self.checked_add(other).unwrap_or(Duration::MAX)
    }

    pub fn abs_diff(self, other: Duration) -> Duration {
        Duration { nanos: self.nanos.abs_diff(other.nanos) }
    }

    #[track_caller]
    pub fn mul_f64(self, factor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() * factor)
    }

    #[track_caller]
    pub fn div_f64(self, divisor: f64) -> Duration {
        Duration::from_secs_f64(self.as_secs_f64() / divisor)
    }

    fn within_range(nanos: u128) -> Option<Duration> {
        (nanos <= Duration::MAX.nanos).then_some(Duration { nanos })
    }
}

macro_rules! operators {
    ($($Trait:ident $method:ident $checked:ident $rhs:ty: $message:expr;)*) => {$(
        impl $Trait<$rhs> for Duration {
            type Output = Duration;

            #[track_caller]
            fn $method(self, rhs: $rhs) -> Duration {
                self.$checked(rhs).expect($message)
            }
        }
    )*};
}

operators! {
    Add add checked_add Duration: "overflow when adding durations";
    Sub sub checked_sub Duration: "overflow when subtracting durations";
    Mul mul checked_mul u32: "overflow when multiplying duration by scalar";
    Div div checked_div u32: "divide by zero error when dividing duration by scalar";
}

impl Mul<Duration> for u32 {
    type Output = Duration;

    #[track_caller]
    fn mul(self, span: Duration) -> Duration {
        span * self
    }
}

impl AddAssign for Duration {
    fn add_assign(&mut self, rhs: Duration) {
        *self = *self + rhs;
    }
}

impl SubAssign for Duration {
    fn sub_assign(&mut self, rhs: Duration) {
        *self = *self - rhs;
    }
}

impl Sum for Duration {
    fn sum<I: Iterator<Item = Duration>>(items: I) -> Duration {
        items.fold(Duration::ZERO, |total, item| total + item)
    }
}

impl<'a> Sum<&'a Duration> for Duration {
    fn sum<I: Iterator<Item = &'a Duration>>(items: I) -> Duration {
        items.fold(Duration::ZERO, |total, item| total + *item)
    }
}

impl Debug for Duration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (places, unit): (usize, &str) = match self.nanos.min(SECOND) as u32 {
            0..=999 => (0, "ns"),
            1_000..=999_999 => (3, "µs"),
            1_000_000..=999_999_999 => (6, "ms"),
            _ => (9, "s"),
        };
        let shown = f.precision().unwrap_or(places);
        let kept = shown.min(places);
        let step = u128::pow(10, (places - kept) as u32);
        let rounded =
            (self.nanos + (step - 1 + self.nanos / step % 2 * (step > 1) as u128) / 2) / step;
        let digits = format!("{:01$}", rounded, kept + 1);
        let (whole, fraction) = digits.split_at(digits.len() - kept);
        let fraction = fraction.trim_end_matches('0');
        let width = f.precision().unwrap_or(fraction.len());
        let point = if width > 0 { "." } else { "" };
        f.pad_whole(&format!("{}{}{:0<width$}{}", whole, point, fraction, unit))
    }
}
