//! Why an operation runs sequentially.

use frontdoor_core::ir::Site;

/// Each reads as the end of "it ran on the CPU because".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Reason {
    #[error("the CPU was asked for")]
    Asked,
    #[error("it is too small to repay a GPU")]
    Small,
    #[error("the operator allocates")]
    Allocates,
    #[error("the operator writes to memory that outlives it")]
    Writes,
    #[error("the operator does input or output")]
    Io,
    #[error("the operator calls itself other than by a tail call")]
    Recursion,
    #[error("the operator handles an exception")]
    Catches,
    #[error("the operator always fails")]
    AlwaysFails,
    #[error("the operator uses `{0}` in a way that a kernel cannot")]
    Primitive(&'static str),
    #[error("the operator needs a lazy value that fails or may take too long")]
    Lazy,
    #[error("the operator builds or walks a recursive data structure")]
    Structure,
    #[error("the operator keeps two references to one new object")]
    Aliases,
    #[error("the operator is too large")]
    Large,
    #[error("an element is not made of numbers, truth values, tuples and records")]
    Element,
    #[error("an element has a mutable field")]
    MutableElement,
    #[error("an element has too many numbers")]
    WideElement,
    #[error("the elements do not all have the same constructors")]
    MixedElements,
    #[error("the adapter has no {0}")]
    Lacks(&'static str),
    #[error("its arrays need more buffers than the adapter allows a kernel")]
    Buffers,
    #[error(transparent)]
    Device(#[from] frontdoor_gpu::Error),
}

/// A reason, with the place in the operator that gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) reason: Reason,
    pub(crate) site: Option<Site>,
}

impl<R: Into<Reason>> From<R> for Refusal {
    fn from(reason: R) -> Self {
        Self { reason: reason.into(), site: None }
    }
}
