//! Moments. Both kinds are read from the host's one clock, as the time since 1970.

use super::Duration;
use crate::fmt::{self, Display, Formatter};
use crate::intrinsics::clock;
use crate::ops::{Add, AddAssign, Sub, SubAssign};

macro_rules! moment {
    ($Moment:ident) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $Moment(Duration);

        impl $Moment {
            pub fn now() -> $Moment {
                $Moment(Duration::from_nanos(clock()))
            }

            pub fn checked_add(&self, span: Duration) -> Option<$Moment> {
                self.0.checked_add(span).map($Moment)
            }

            pub fn checked_sub(&self, span: Duration) -> Option<$Moment> {
                self.0.checked_sub(span).map($Moment)
            }
        }

        impl Add<Duration> for $Moment {
            type Output = $Moment;

            #[track_caller]
            fn add(self, span: Duration) -> $Moment {
                $Moment(self.0 + span)
            }
        }

        impl Sub<Duration> for $Moment {
            type Output = $Moment;

            #[track_caller]
            fn sub(self, span: Duration) -> $Moment {
                $Moment(self.0 - span)
            }
        }

        impl AddAssign<Duration> for $Moment {
            fn add_assign(&mut self, span: Duration) {
                self.0 += span;
            }
        }

        impl SubAssign<Duration> for $Moment {
            fn sub_assign(&mut self, span: Duration) {
                self.0 -= span;
            }
        }
    };
}

moment!(Instant);
moment!(SystemTime);

impl Instant {
    pub fn elapsed(&self) -> Duration {
        Instant::now().duration_since(*self)
    }

    pub fn duration_since(&self, earlier: Instant) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub fn checked_duration_since(&self, earlier: Instant) -> Option<Duration> {
        self.0.checked_sub(earlier.0)
    }

    pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

impl Sub<Instant> for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        self.duration_since(earlier)
    }
}

pub const UNIX_EPOCH: SystemTime = SystemTime(Duration::ZERO);

impl SystemTime {
    pub const UNIX_EPOCH: SystemTime = UNIX_EPOCH;

    pub fn elapsed(&self) -> Result<Duration, SystemTimeError> {
        SystemTime::now().duration_since(*self)
    }

    pub fn duration_since(&self, earlier: SystemTime) -> Result<Duration, SystemTimeError> {
        self.0.checked_sub(earlier.0).ok_or_else(|| SystemTimeError(earlier.0 - self.0))
    }
}

#[derive(Clone, Debug)]
pub struct SystemTimeError(Duration);

impl SystemTimeError {
    pub fn duration(&self) -> Duration {
        self.0
    }
}

impl Display for SystemTimeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("second time provided was later than self")
    }
}

impl crate::error::Error for SystemTimeError {}
