//! Two ways to look for faults with mutated files. `docs/testing.md` says how to run them.
//!
//! Under cargo-fuzz, this feeds one [target](target::Target) until it panics or hangs. Built
//! plainly, it [compares](compare) what is accepted with what the reference compilers accept.

#![cfg_attr(fuzzing, no_main)]

#[cfg_attr(fuzzing, expect(dead_code))]
mod compare;
mod compiler;
mod mutate;
#[cfg_attr(not(fuzzing), expect(dead_code))]
mod target;

#[cfg(not(fuzzing))]
fn main() -> std::process::ExitCode {
    compare::main()
}

#[cfg(fuzzing)]
mod engine {
    use std::sync::LazyLock;

    use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

    use crate::mutate::mutate;
    use crate::target::Target;

    static TARGET: LazyLock<Target> = LazyLock::new(Target::chosen);

    fuzz_target!(init: TARGET.sow(), |bytes: &[u8]| TARGET.feed(bytes));

    fuzz_mutator!(|buffer: &mut [u8], size: usize, room: usize, seed: u32| {
        let mut random = fastrand::Rng::with_seed(seed.into());
        // A change to a byte seldom gets past a parser.
        if !TARGET.is_code() || random.u8(..4) == 0 {
            return fuzzer_mutate(buffer, size, room);
        }
        let mutant = mutate(&buffer[..size], &mut random);
        let size = mutant.len().min(room);
        buffer[..size].copy_from_slice(&mutant[..size]);
        size
    });
}
