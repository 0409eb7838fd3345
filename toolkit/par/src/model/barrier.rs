//! Two queued launches of two workgroups, as in `status.wgsl` and `tile.wgsl`.

use super::{Protocol, Random};

const GROUP: usize = 2;
const LANES: usize = 2 * GROUP;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Safeguard {
    /// A launch does nothing after an earlier one has failed.
    CheckEarlier,
    /// That check ignores a failure of the launch's own.
    IgnoreOwn,
    /// A lane that fails goes on to the barrier.
    MeetBarrier,
    /// After it, every lane knows of the failure.
    FailTogether,
    /// Of several failures, the lowest index's is kept.
    KeepLowest,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Checking,
    Working,
    Waiting,
    Gone,
    Finished,
}

pub(super) struct Queue {
    without: Option<Safeguard>,
    /// For each launch, the lanes that fail in it.
    failing: [[bool; LANES]; 2],
    launch: usize,
    phases: [Phase; LANES],
    /// The launch and the lane.
    failure: Option<(usize, usize)>,
    has_used_garbage: bool,
}

impl Protocol for Queue {
    type Safeguard = Safeguard;
    const SAFEGUARDS: &[Safeguard] = &[
        Safeguard::CheckEarlier,
        Safeguard::IgnoreOwn,
        Safeguard::MeetBarrier,
        Safeguard::FailTogether,
        Safeguard::KeepLowest,
    ];
    const ACTORS: usize = LANES;

    fn new(without: Option<Safeguard>, random: &mut Random) -> Self {
        let failing = [(); 2].map(|()| [(); LANES].map(|()| random.below(4) == 0));
        let phases = [Phase::Checking; LANES];
        Self { without, failing, launch: 0, phases, failure: None, has_used_garbage: false }
    }

    fn step(&mut self, lane: usize, _: &mut Random) -> bool {
        let has = |safeguard| self.without != Some(safeguard);
        let (failing, group) =
            (self.failing[self.launch], lane - lane % GROUP..lane - lane % GROUP + GROUP);
        self.phases[lane] = match self.phases[lane] {
            Phase::Checking => {
                let blocks = |(launch, _)| launch != self.launch || !has(Safeguard::IgnoreOwn);
                let is_blocked = has(Safeguard::CheckEarlier) && self.failure.is_some_and(blocks);
                if is_blocked { Phase::Gone } else { Phase::Working }
            }
            Phase::Working if failing[lane] => {
                let kept = self.failure.filter(|it| it.1 < lane && has(Safeguard::KeepLowest));
                self.failure = Some((self.launch, kept.map_or(lane, |it| it.1)));
                if has(Safeguard::MeetBarrier) { Phase::Waiting } else { Phase::Gone }
            }
            Phase::Working => Phase::Waiting,
            Phase::Waiting
                if group
                    .clone()
                    .all(|it| matches!(self.phases[it], Phase::Waiting | Phase::Finished)) =>
            {
                let is_broken = group.into_iter().any(|it| failing[it]);
                let knows = failing[lane] || has(Safeguard::FailTogether);
                self.has_used_garbage |= is_broken && !knows;
                Phase::Finished
            }
            Phase::Waiting | Phase::Gone | Phase::Finished => return false,
        };
        true
    }

    fn relaunch(&mut self) -> bool {
        let goes_on = self.launch == 0 && !self.phases.contains(&Phase::Waiting);
        if goes_on {
            (self.launch, self.phases) = (1, [Phase::Checking; LANES]);
        }
        goes_on
    }

    fn verdict(&self) -> Result<(), &'static str> {
        let first = self.failing.as_flattened().iter().position(|&fails| fails);
        if self.phases.contains(&Phase::Waiting) {
            Err("a lane waits at a barrier for ever")
        } else if self.has_used_garbage {
            Err("a lane went on with a failed neighbour's value")
        } else if self.failure != first.map(|it| (it / LANES, it % LANES)) {
            Err("the wrong failure is reported")
        } else {
            Ok(())
        }
    }
}
