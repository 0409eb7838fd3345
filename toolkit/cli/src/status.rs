//! How a command ends.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Mutex;

use crate::console;

/// An exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Status(pub(crate) u8);

impl Status {
    pub(crate) const SUCCESS: Self = Self(0);
    /// The program has errors.
    pub(crate) const ERRORS: Self = Self(1);
    /// Bad usage or environment.
    pub(crate) const USAGE: Self = Self(2);
    /// `EX_SOFTWARE`.
    pub(crate) const BUG: Self = Self(70);
    /// What the `timeout` command gives.
    pub(crate) const TIMEOUT: Self = Self(124);
    /// What a shell reports after Ctrl-C.
    pub(crate) const INTERRUPTED: Self = Self(130);
    /// What a shell reports for a native program whose reader has gone.
    pub(crate) const BROKEN_PIPE: Self = Self(141);
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.0.into()
    }
}

/// Why a command could not finish.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// Bad usage or environment.
    Usage(String),
    /// The program was stopped by `--timeout`.
    Timeout(String),
    /// The toolkit is at fault.
    Bug(String),
}

impl From<frontdoor_driver::Error> for Failure {
    fn from(error: frontdoor_driver::Error) -> Self {
        use frontdoor_driver::Error::Gpu;
        match error {
            _ if error.is_bug() => Self::Bug(error.to_string()),
            Gpu(_) => Self::Usage(format!("{error}; `--backend cpu` gives the same results")),
            _ => Self::Usage(error.to_string()),
        }
    }
}

impl Failure {
    /// Tells the user.
    pub(crate) fn report(self) -> Status {
        match self {
            Self::Usage(message) => {
                console::eprint(format!("error: {message}\n"));
                Status::USAGE
            }
            Self::Timeout(message) => {
                console::eprint(format!("error: {message}\n"));
                Status::TIMEOUT
            }
            Self::Bug(message) => {
                console::eprint(format!(
                    "internal compiler error: {message}\n\
                     This is a bug in frontdoor {}. Please report it, with the program.\n",
                    env!("CARGO_PKG_VERSION")
                ));
                Status::BUG
            }
        }
    }
}

/// Turns a panic into a failure. The hook only takes notes, because some panics are caught on the
/// way and become ordinary errors, such as that of a lost GPU.
pub(crate) fn catching_panics(
    work: impl FnOnce() -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    static LATEST: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|info| {
        let mut note = info.payload_as_str().unwrap_or("a panic").to_owned();
        note.extend(info.location().map(|location| format!(" ({location})")));
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            note += &format!("\n{backtrace}");
        }
        if let Ok(mut latest) = LATEST.lock() {
            *latest = note;
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    drop(panic::take_hook());
    result.unwrap_or_else(|_| {
        Err(Failure::Bug(LATEST.lock().map(|it| it.clone()).unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_the_compilers_thread_is_an_internal_error() {
        let result = catching_panics(|| frontdoor_driver::on_large_stack(|| panic!("oh no"))?);
        let Err(Failure::Bug(message)) = result else { panic!("{result:?}") };
        assert!(message.starts_with("oh no (") && message.contains("status.rs"), "{message}");
        assert_eq!(Failure::Bug(message).report(), Status(70));
    }
}
