//! The kernels' protocols as small state machines, run under schedules that a real device seldom
//! shows: unfair ones, in which stores arrive late and out of order.
//!
//! Each protocol must survive every schedule, and must fail under some schedule once any one of its
//! safeguards is taken away. The models mirror the WGSL by hand, so change the two together.

mod barrier;
mod lock;
mod look_back;

use std::fmt::Debug;

const SEEDS: u64 = 3000;
/// Far more than any sound run takes.
const MAX_STEPS: usize = 5000;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound
    }
}

trait Protocol: Sized {
    type Safeguard: Copy + Debug + 'static;
    const SAFEGUARDS: &[Self::Safeguard];
    const ACTORS: usize;

    /// A new run, whose failures `random` places.
    fn new(without: Option<Self::Safeguard>, random: &mut Random) -> Self;
    /// Takes one indivisible step of an actor, if it can take any.
    fn step(&mut self, actor: usize, random: &mut Random) -> bool;
    /// Called when no actor can step. Gives whether the host has launched more work.
    fn relaunch(&mut self) -> bool {
        false
    }
    fn verdict(&self) -> Result<(), &'static str>;
}

/// Always runs the first actor that can run, so the others starve; and reorders them at random,
/// though only for a while.
fn run<P: Protocol>(without: Option<P::Safeguard>, seed: u64) -> Result<(), &'static str> {
    let random = &mut Random(seed);
    let mut protocol = P::new(without, random);
    let mut order: Vec<_> = (0..P::ACTORS).collect();
    let (calm, turmoil) = (1 + random.below(8), random.below(200));
    for step in 0..MAX_STEPS {
        if step == 0 || step < turmoil && random.below(calm) == 0 {
            (1..P::ACTORS).for_each(|last| order.swap(last, random.below(last + 1)));
        }
        if !order.iter().any(|&actor| protocol.step(actor, random)) && !protocol.relaunch() {
            return protocol.verdict();
        }
    }
    Err("it hangs")
}

fn assert_sound_and_minimal<P: Protocol>() {
    for seed in 0..SEEDS {
        assert_eq!(run::<P>(None, seed), Ok(()), "seed {seed}");
    }
    for &safeguard in P::SAFEGUARDS {
        let is_needed = (0..SEEDS).any(|seed| run::<P>(Some(safeguard), seed).is_err());
        assert!(is_needed, "nothing goes wrong without {safeguard:?}");
    }
}

#[test]
fn workgroups_fail_together_and_only_with_every_safeguard() {
    assert_sound_and_minimal::<barrier::Queue>();
}

#[test]
fn a_scan_ends_rightly_and_only_with_every_safeguard() {
    assert_sound_and_minimal::<look_back::Scan>();
}

#[test]
fn a_locked_histogram_ends_rightly_and_only_with_every_safeguard() {
    assert_sound_and_minimal::<lock::Histogram>();
}
