//! `--max-memory` and `--timeout`.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{process, thread};

use frontdoor_core::Alarm;
use frontdoor_core::ir::DEPTH_BUDGET;

use crate::status::Failure;

/// The nursery and its survivors need this much before the program has kept anything.
const LEAST_MEMORY: u64 = 16 << 20;
/// About what a small call takes of the stacks.
const BYTES_PER_CALL: u64 = 160;
/// How long a program is given to stop of its own accord, and so to write what it has buffered.
const GRACE: Duration = Duration::from_millis(500);

/// What one run may use.
#[derive(Default)]
pub(crate) struct Limits {
    pub(crate) memory: Option<u64>,
    time: Option<(Duration, Alarm)>,
    /// Dropping it stops the clock.
    clock: Option<Sender<()>>,
}

impl Limits {
    pub(crate) fn new(memory: Option<u64>, time: Option<Duration>) -> Self {
        Self { memory, time: time.map(|time| (time, Alarm::default())), clock: None }
    }

    pub(crate) fn alarm(&self) -> Option<Alarm> {
        self.time.as_ref().map(|(_, alarm)| alarm.clone())
    }

    /// The stack may be as large as the heap.
    pub(crate) fn depth(&self) -> u32 {
        (self.memory.unwrap_or(u64::MAX) / BYTES_PER_CALL).min(DEPTH_BUDGET.into()) as u32
    }

    /// Rings the alarm when the time is up. A program that is waiting for its input, its reader or a
    /// driver cannot hear that, so the process is then ended.
    pub(crate) fn start_clock(&mut self) {
        let (Some((time, alarm)), None) = (self.time.clone(), &self.clock) else { return };
        let (clock, stopped) = mpsc::channel();
        let (failure, passes) = (self.out_of_time(), move |time| {
            stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
        });
        self.clock = Some(clock);
        thread::spawn(move || {
            if passes(time) {
                alarm.ring();
                if passes(GRACE) {
                    process::exit(failure.report().0.into());
                }
            }
        });
    }

    pub(crate) fn out_of_time(&self) -> Failure {
        let seconds = self.time.as_ref().map_or(0.0, |(time, _)| time.as_secs_f64());
        Failure::Timeout(format!("the program ran out of time: `--timeout` is {seconds} s"))
    }

    pub(crate) fn out_of_memory(&self) -> Failure {
        let limit = self.memory.map(|bytes| format!(": `--max-memory` is {} MiB", bytes >> 20));
        Failure::Usage(format!("the program ran out of memory{}", limit.unwrap_or_default()))
    }
}

/// A number and its unit, in lower case.
fn quantity(text: &str) -> Option<(f64, String)> {
    let number = text.trim_end_matches(char::is_alphabetic);
    Some((number.trim().parse().ok()?, text[number.len()..].to_lowercase()))
}

pub(crate) fn size(text: &str) -> Result<u64, String> {
    let bytes = quantity(text).and_then(|(number, unit)| {
        let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(&unit);
        let power = ["", "k", "m", "g", "t"].iter().position(|it| *it == prefix)?;
        Some((number * 1024f64.powi(power as i32)) as u64)
    });
    bytes.filter(|&bytes| bytes >= LEAST_MEMORY).ok_or_else(|| {
        format!("expected a size such as 512M or 2G, and at least {}M", LEAST_MEMORY >> 20)
    })
}

pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let time = quantity(text).and_then(|(number, unit)| {
        Duration::try_from_secs_f64(number * units.iter().find(|it| it.0 == unit)?.1).ok()
    });
    time.filter(|time| !time.is_zero()).ok_or("expected a time such as 10, 1.5s, 200ms or 2m")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantities_are_read_as_people_write_them() {
        for text in ["64M", "64mb", "64 MiB", "0.0625G", "67108864"] {
            assert_eq!(size(text), Ok(64 << 20), "{text}");
        }
        for text in ["1.5", "1.5s", "1500ms", "0.025m"] {
            assert_eq!(duration(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        assert!(["64", "-1G", "M", "1Q"].iter().all(|text| size(text).is_err()));
        assert!(["0", "-1", "nan", "1e99", "1d"].iter().all(|text| duration(text).is_err()));
    }
}
