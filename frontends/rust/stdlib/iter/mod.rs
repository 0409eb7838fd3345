//! Iteration: its traits, its sources and its adaptors.

mod accumulate;
mod combine;
mod flatten;
mod iterator;
mod range;
mod select;
mod sources;
mod traits;
mod transform;

pub(crate) use self::accumulate::until_error;
pub use self::accumulate::{Product, Sum};
pub use self::combine::{Chain, Cycle, Zip, zip};
pub use self::flatten::{FlatMap, Flatten};
pub use self::iterator::Iterator;
pub use self::range::Step;
pub use self::select::{Filter, FilterMap, Fuse, MapWhile, Skip, SkipWhile};
pub use self::select::{StepBy, Take, TakeWhile};
pub use self::sources::{Empty, FromFn, Once, OnceWith, Repeat, RepeatN, RepeatWith, Successors};
pub use self::sources::{empty, from_fn, once, once_with};
pub use self::sources::{repeat, repeat_n, repeat_with, successors};
pub use self::traits::{DoubleEndedIterator, ExactSizeIterator, Extend};
pub use self::traits::{FromIterator, FusedIterator, IntoIterator};
pub use self::transform::{Cloned, Copied, Enumerate, Inspect, Map, Peekable, Rev, Scan};
