//! The tiles of `scan.wgsl`, each a single actor, with a window of one tile.

use super::{Protocol, Random};

const TILES: usize = 4;
const PATIENCE: u32 = 2;
const TOTAL: usize = 0;
const PREFIX: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Safeguard {
    /// A tile that fails, or meets a failure, says so.
    PublishFailure,
    /// A tile that has waited long enough computes the missing total.
    Help,
    /// A value is read only if each of its pieces is marked as ready.
    MarkEveryPiece,
}

/// Two pieces, which are added separately. `None` is a failure.
type Value = Option<[u32; 2]>;

#[derive(Clone, Copy, Default, PartialEq)]
enum Piece {
    #[default]
    Empty,
    Ready(u32),
    Poison,
}

#[derive(Clone, Default)]
enum Phase {
    #[default]
    Unstarted,
    LookingBack {
        end: usize,
        before: [u32; 2],
        patience: u32,
    },
    Done(Value),
}

pub(super) struct Scan {
    without: Option<Safeguard>,
    totals: [Value; TILES],
    board: [[[Piece; 2]; 2]; TILES],
    phases: [Phase; TILES],
    /// The stores that each tile has still to make, in any order: a tile, a slot, a piece.
    stores: [Vec<(usize, usize, usize, Piece)>; TILES],
}

fn add(a: Value, b: Value) -> Value {
    Some([a?[0] + b?[0], a?[1] + b?[1]])
}

impl Scan {
    fn publish(&mut self, actor: usize, tile: usize, slot: usize, value: Value) {
        if value.is_some() || self.without != Some(Safeguard::PublishFailure) {
            let piece = |it: usize| value.map_or(Piece::Poison, |value| Piece::Ready(value[it]));
            self.stores[actor].extend([0, 1].map(|it| (tile, slot, it, piece(it))));
        }
    }

    fn peek(&self, tile: usize, slot: usize) -> Option<Value> {
        match self.board[tile][slot] {
            [Piece::Poison, _] | [_, Piece::Poison] => Some(None),
            [Piece::Ready(a), Piece::Ready(b)] => Some(Some([a, b])),
            [Piece::Ready(a), _] if self.without == Some(Safeguard::MarkEveryPiece) => {
                Some(Some([a, 0]))
            }
            _ => None,
        }
    }

    fn finish(&mut self, tile: usize, before: Value) -> Phase {
        let prefix = add(before, self.totals[tile]);
        self.publish(tile, tile, PREFIX, prefix);
        Phase::Done(prefix)
    }

    fn look_back(&mut self, tile: usize, end: usize, before: [u32; 2], patience: u32) -> Phase {
        let Some(seen) = end.checked_sub(1).filter(|_| self.totals[tile].is_some()) else {
            return self.finish(tile, Some(before));
        };
        if let Some(prefix) = self.peek(seen, PREFIX) {
            return self.finish(tile, add(prefix, Some(before)));
        }
        match self.peek(seen, TOTAL).map(|total| add(total, Some(before))) {
            Some(Some(before)) => Phase::LookingBack { end: seen, before, patience },
            Some(None) => self.finish(tile, None),
            None if patience > 0 || self.without == Some(Safeguard::Help) => {
                Phase::LookingBack { end, before, patience: patience.saturating_sub(1) }
            }
            None => {
                self.publish(tile, seen, TOTAL, self.totals[seen]);
                match self.totals[seen] {
                    Some(_) => Phase::LookingBack { end, before, patience },
                    None => self.finish(tile, None),
                }
            }
        }
    }
}

impl Protocol for Scan {
    type Safeguard = Safeguard;
    const SAFEGUARDS: &[Safeguard] =
        &[Safeguard::PublishFailure, Safeguard::Help, Safeguard::MarkEveryPiece];
    const ACTORS: usize = TILES;

    fn new(without: Option<Safeguard>, random: &mut Random) -> Self {
        let total =
            |()| (random.below(8) > 0).then(|| [(); 2].map(|()| 1 + random.below(99) as u32));
        let (board, phases, stores) = Default::default();
        Self { without, totals: [(); TILES].map(total), board, phases, stores }
    }

    fn step(&mut self, tile: usize, random: &mut Random) -> bool {
        if let waiting @ 1.. = self.stores[tile].len() {
            let (tile, slot, piece, word) = self.stores[tile].swap_remove(random.below(waiting));
            self.board[tile][slot][piece] = word;
            return true;
        }
        self.phases[tile] = match self.phases[tile] {
            Phase::Unstarted => {
                self.publish(tile, tile, TOTAL, self.totals[tile]);
                Phase::LookingBack { end: tile, before: [0; 2], patience: PATIENCE }
            }
            Phase::LookingBack { end, before, patience } => {
                self.look_back(tile, end, before, patience)
            }
            Phase::Done(_) => return false,
        };
        true
    }

    fn verdict(&self) -> Result<(), &'static str> {
        let mut expected = Some([0; 2]);
        for tile in 0..TILES {
            expected = add(expected, self.totals[tile]);
            if !matches!(self.phases[tile], Phase::Done(prefix) if prefix == expected) {
                return Err("a prefix is wrong");
            }
            self.peek(tile, PREFIX).ok_or("a tile is left unpublished")?;
        }
        Ok(())
    }
}
