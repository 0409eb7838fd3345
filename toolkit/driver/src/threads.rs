//! Threads with room for the compiler's recursion over trees. A stack is only address space until
//! it is used.

use std::sync::LazyLock;
use std::{panic, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::Error;

const STACK_BYTES: usize = 1 << 30;

static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());

/// Runs `work` on a thread with a 1 GiB stack. Anything that builds, walks or drops a program's
/// trees belongs inside. A panic passes through to the caller.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).map_err(|e| Error::Thread(e.to_string()))?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// Runs `work` so that its parallel iterators have large stacks too.
pub(crate) fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    let pool = POOL.as_ref().map_err(|error| Error::Thread(error.to_string()))?;
    Ok(pool.install(work))
}

/// Maps in parallel, and keeps the order.
pub(crate) fn parallel_map<T: Send, U: Send>(
    items: Vec<T>,
    work: impl Fn(T) -> U + Send + Sync,
) -> Result<Vec<U>, Error> {
    in_pool(|| items.into_par_iter().map(work).collect())
}
