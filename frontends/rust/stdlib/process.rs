//! Ending the program.

use crate::fmt::Debug;
use crate::intrinsics;

pub fn exit(status: i32) -> ! {
    intrinsics::exit(status)
}

/// Ends with the status that a shell reports for the abort signal.
pub fn abort() -> ! {
    intrinsics::exit(134)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExitCode(pub(crate) u8);

impl ExitCode {
    pub const SUCCESS: ExitCode = ExitCode(0);
    pub const FAILURE: ExitCode = ExitCode(1);
}

impl From<u8> for ExitCode {
    fn from(status: u8) -> ExitCode {
        ExitCode(status)
    }
}

#[lang = "termination"]
pub trait Termination {
    fn report(self) -> ExitCode;
}

impl Termination for () {
    fn report(self) -> ExitCode {
        ExitCode::SUCCESS
    }
}

impl Termination for ! {
    fn report(self) -> ExitCode {
        self
    }
}

impl Termination for ExitCode {
    fn report(self) -> ExitCode {
        self
    }
}

impl<T: Termination, E: Debug> Termination for Result<T, E> {
    fn report(self) -> ExitCode {
        match self {
            Ok(value) => value.report(),
            Err(error) => {
                eprintln!("Error: {:?}", error);
                ExitCode::FAILURE
            }
        }
    }
}
