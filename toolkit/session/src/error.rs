//! Why an entry has no answer.

use frontdoor_core::{Incompatible, Outcome};

/// Why an entry has no answer. The session goes on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// It has errors, which are among the diagnostics.
    #[error("it has errors")]
    Rejected,
    /// The program stopped. If that was a fault or an exception, it has written its own report.
    #[error("{}", stopped(*.0))]
    Stopped(Outcome),
    /// Its value cannot be used as was asked, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    /// It needs a module that cannot join the running program.
    #[error(transparent)]
    Incompatible(#[from] Incompatible),
    /// The environment or the toolkit has failed.
    #[error(transparent)]
    Driver(#[from] frontdoor_driver::Error),
}

impl From<Outcome> for Failure {
    fn from(outcome: Outcome) -> Self {
        Self::Stopped(outcome)
    }
}

impl From<frontdoor_wasm::Error> for Failure {
    fn from(error: frontdoor_wasm::Error) -> Self {
        Self::Driver(error.into())
    }
}

fn stopped(outcome: Outcome) -> String {
    match outcome {
        Outcome::Exited(status) => format!("the evaluation stopped with status {status}"),
        Outcome::OutputFailed(kind) => format!("cannot write the output: {kind}"),
        Outcome::Exhausted => "the evaluation ran out of memory".into(),
        Outcome::Trapped => "a value was used as one of another type".into(),
        Outcome::Interrupted => "the evaluation was interrupted".into(),
    }
}

/// A directive's name or option is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Unreadable {
    /// The word at fault.
    pub range: std::ops::Range<usize>,
    /// What is wrong with it.
    pub message: String,
}
