//! Spans of time, and the clock that measures them.

mod clock;
mod duration;

pub use self::clock::{Instant, SystemTime, SystemTimeError, UNIX_EPOCH};
pub use self::duration::Duration;
