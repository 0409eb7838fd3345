//! Stopping a panic's unwinding.

use crate::fmt::{self, Debug, Formatter};
use crate::intrinsics::catch_panic;

/// What a caught panic leaves. Its message has been printed, and is not kept.
pub struct Payload(());

impl Debug for Payload {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Any").finish_non_exhaustive()
    }
}

/// Nothing here tracks unwind safety, so asserting it changes nothing.
pub fn AssertUnwindSafe<F: FnOnce() -> R, R>(body: F) -> F {
    body
}

pub fn catch_unwind<F: FnOnce() -> R, R>(body: F) -> Result<R, Payload> {
    let mut body = Some(body);
    let mut result: Option<R> = None;
    catch_panic(&mut || result = Some(body.take().unwrap()()));
    result.ok_or(Payload(()))
}
