//! When a GPU pays.
//!
//! Opening a device and compiling a kernel cost far more than most operations take. So each operator
//! runs on the CPU until the time that the GPU would have saved it adds up to those costs: a program
//! then never takes much more than twice as long as it would with the better choice.

use rustc_hash::FxHashMap;

use crate::operator::Operator;

// Estimates, in nanoseconds.
const OPEN: u64 = 200_000_000;
const COMPILE: u64 = 100_000_000;
const LAUNCH: u64 = 300_000;
const UPLOAD_PER_WORD: u64 = 8;
const CPU_PER_ELEMENT: u64 = 4;
const CPU_STEPS_PER_NANOSECOND: u64 = 3;
/// How often a loop is taken to go round.
const ITERATIONS: u64 = 100;

/// An operation on fewer elements is not worth looking at.
pub(crate) const MIN_LENGTH: usize = 1024;

/// What each operation has lost by staying on the CPU, by its site.
#[derive(Debug, Default)]
pub(crate) struct Policy(FxHashMap<i64, u64>);

impl Policy {
    /// `uploads` counts the words that would first have to be copied to the device.
    pub(crate) fn pays(
        &mut self,
        site: i64,
        operator: &Operator,
        (length, uploads): (usize, usize),
        is_open: bool,
    ) -> bool {
        let steps = operator.size() as u64 * if operator.has_loops() { ITERATIONS } else { 1 };
        let on_cpu = length as u64 * (CPU_PER_ELEMENT + steps / CPU_STEPS_PER_NANOSECOND);
        let saving = on_cpu.saturating_sub(LAUNCH + uploads as u64 * UPLOAD_PER_WORD);
        let lost = self.0.entry(site).or_default();
        *lost = lost.saturating_add(saving);
        saving > 0 && *lost >= COMPILE + if is_open { 0 } else { OPEN }
    }
}
