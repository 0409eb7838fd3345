//! Shows on a terminal how far a large check has come.

use std::time::Duration;

use frontdoor_driver::Input;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// About a second's work for one core.
const LARGE_BYTES: usize = 1 << 20;

/// A bar that counts the inputs, and is cleared when it is dropped. It is hidden for a small batch.
pub(crate) fn for_batch(inputs: &[Input]) -> ProgressBar {
    if inputs.iter().map(|input| input.bytes.len()).sum::<usize>() < LARGE_BYTES {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{spinner} {pos}/{len} files read; {msg}");
    let bar = ProgressBar::new(inputs.len() as u64)
        .with_style(style.expect("the template is well formed"))
        .with_message("parsing")
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}
