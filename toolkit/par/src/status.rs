//! The words through which kernels tell each other, and the host, how the queue is going.

use crate::element::MAX_WORDS;
use crate::operator::{TRAP_BITS, TrapId};

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: usize = $value;)*

        /// Every constant, under the name that kernels know it by.
        pub(crate) const CONSTANTS: &[(&str, usize)] = &[$((stringify!($name), $name),)*];
    };
}

constants! {
    /// The number of the launch that has failed, or zero.
    FAILED_IN = 0;
    /// The same for one that has lanes left to resume.
    PAUSED_IN = 1;
    /// The lowest index that has trapped, and its trap, inverted.
    LOWEST = 2;
    /// Whether a lane has the right to leave its operands.
    CLAIMED = 3;
    // Counters, which the host takes and clears with the words above.
    TILES_STARTED = 4;
    TILES_PUBLISHED = 5;
    TILES_HELPED = 6;
    LOCKS_TAKEN = 7;
    LOCKS_RELEASED = 8;
    /// The two arguments on which an operator has trapped.
    OPERANDS = 10;

    // The modes of kernels, besides 0.
    /// A reduction reads the totals of the level below it.
    FROM_PARTIALS = 1;
    /// A fold starts from a carry, and stores each step.
    EVERY_PREFIX = 1;
}

pub(crate) const WORDS: usize = OPERANDS + 4 * MAX_WORDS;

/// What the first launch to fail has left.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) index: usize,
    pub(crate) trap: TrapId,
    pub(crate) operands: Vec<i64>,
}

impl Failure {
    pub(crate) fn read(status: &[u32]) -> Self {
        let lowest = !status[LOWEST];
        Self {
            index: (lowest >> TRAP_BITS) as usize,
            trap: TrapId((lowest & ((1 << TRAP_BITS) - 1)) - 1),
            operands: bytemuck::pod_collect_to_vec(&status[OPERANDS..]),
        }
    }
}
