//! One bin of `hist.wgsl` and `lock.wgsl`. The actors are two warps, whose lanes run in lockstep,
//! and the memory system, which delivers a bin's stores whenever it likes.

use super::{Protocol, Random};

const WARP: usize = 2;
const WARPS: usize = 2;
const FUEL: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Safeguard {
    /// A lane whose operator fails gives the lock back.
    ReleaseOnFailure,
    /// So does one that resumes to find that another has failed.
    ReleaseOnResuming,
    /// A holder reads the bin again until its pieces go with the lock.
    MarkPieces,
    /// A holder goes on without waiting for the rest of its warp to acquire.
    WaitAsAStep,
    /// A lane is paused after so many steps.
    Fuel,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Acquiring,
    Reading,
    /// With the bin's pieces, and the steps that the operator has still to take.
    Combining([u32; 2], usize),
    Done,
}

pub(super) struct Histogram {
    without: Option<Safeguard>,
    /// What each lane adds to both pieces, unless it fails.
    values: [Option<u32>; WARP * WARPS],
    phases: [Phase; WARP * WARPS],
    fuel: [u32; WARPS],
    lock: u32,
    /// Each with its mark.
    pieces: [(u32, u32); 2],
    in_transit: Vec<(usize, (u32, u32))>,
    failed: bool,
}

impl Histogram {
    fn has(&self, safeguard: Safeguard) -> bool {
        self.without != Some(safeguard)
    }

    fn advance(&mut self, lane: usize, random: &mut Random) -> Phase {
        let is_current = self.pieces.iter().all(|piece| piece.0 == self.lock / 2);
        match (self.phases[lane], self.values[lane]) {
            (Phase::Acquiring, _) if self.lock.is_multiple_of(2) => {
                self.lock += 1;
                Phase::Reading
            }
            (Phase::Reading, _) if is_current || !self.has(Safeguard::MarkPieces) => {
                Phase::Combining(self.pieces.map(|piece| piece.1), random.below(6))
            }
            (Phase::Combining(held, steps @ 1..), _) => Phase::Combining(held, steps - 1),
            (Phase::Combining(held, _), Some(value)) => {
                self.lock += 1;
                self.in_transit.extend([0, 1].map(|it| (it, (self.lock / 2, held[it] + value))));
                Phase::Done
            }
            (Phase::Combining(..), None) => {
                self.lock -= u32::from(self.has(Safeguard::ReleaseOnFailure));
                self.failed = true;
                Phase::Done
            }
            (phase, _) => phase,
        }
    }
}

impl Protocol for Histogram {
    type Safeguard = Safeguard;
    const SAFEGUARDS: &[Safeguard] = &[
        Safeguard::ReleaseOnFailure,
        Safeguard::ReleaseOnResuming,
        Safeguard::MarkPieces,
        Safeguard::WaitAsAStep,
        Safeguard::Fuel,
    ];
    const ACTORS: usize = WARPS + 1;

    fn new(without: Option<Safeguard>, random: &mut Random) -> Self {
        Self {
            without,
            values: [1, 2, 4, 8].map(|value| (random.below(8) > 0).then_some(value)),
            phases: [Phase::Acquiring; WARP * WARPS],
            fuel: [FUEL; WARPS],
            lock: 0,
            pieces: [(0, 0); 2],
            in_transit: Vec::new(),
            failed: false,
        }
    }

    fn step(&mut self, warp: usize, random: &mut Random) -> bool {
        if warp == WARPS {
            let waiting @ 1.. = self.in_transit.len() else { return false };
            let (piece, word) = self.in_transit.remove(random.below(waiting));
            self.pieces[piece] = word;
            return true;
        }
        let lanes = warp * WARP..(warp + 1) * WARP;
        let phases = &self.phases[lanes.clone()];
        if self.fuel[warp] == 0 || phases.iter().all(|&phase| phase == Phase::Done) {
            return false;
        }
        let spins = !self.has(Safeguard::WaitAsAStep) && phases.contains(&Phase::Acquiring);
        self.fuel[warp] -= u32::from(self.has(Safeguard::Fuel));
        for lane in lanes {
            if !spins || self.phases[lane] == Phase::Acquiring {
                self.phases[lane] = self.advance(lane, random);
            }
        }
        true
    }

    fn relaunch(&mut self) -> bool {
        if self.failed {
            let holds = |phase: &Phase| matches!(phase, Phase::Reading | Phase::Combining(..));
            self.lock -=
                u32::from(self.phases.iter().any(holds) && self.has(Safeguard::ReleaseOnResuming));
            self.phases.fill(Phase::Done);
        }
        self.fuel = [FUEL; WARPS];
        self.phases.iter().any(|&phase| phase != Phase::Done)
    }

    fn verdict(&self) -> Result<(), &'static str> {
        let result = (!self.failed).then_some(self.pieces.map(|piece| piece.1));
        let sum: Option<u32> = self.values.into_iter().sum();
        if !self.lock.is_multiple_of(2) {
            Err("the lock is left held")
        } else if result != sum.map(|sum| [sum; 2]) {
            Err("an update is lost")
        } else {
            Ok(())
        }
    }
}
