//! The reachable blocks, laid end to end as numbered points.

use std::ops::Range;

use super::Graph;
use super::graph::ActionIndex;

/// The moment before an operation, or the end of a block.
pub(super) type Point = usize;

/// A reachable block's position in reverse postorder. An edge that does not lead to a later
/// position closes a loop.
pub(super) type Position = usize;

pub(super) struct Stretch {
    /// Its points. The last is its end, where nothing happens.
    pub(super) points: Range<Point>,
    pub(super) successors: Vec<Position>,
    pub(super) predecessors: Vec<Position>,
}

pub(super) struct Layout {
    pub(super) blocks: Vec<Stretch>,
    points: Vec<(Position, Range<ActionIndex>)>,
}

impl Layout {
    pub(super) fn of<T>(graph: &Graph<T>) -> Self {
        let order = reverse_postorder(graph);
        let mut positions = vec![0; graph.blocks.len()];
        order.iter().enumerate().for_each(|(position, &block)| positions[block] = position);
        let mut layout = Self { blocks: Vec::new(), points: Vec::new() };
        for (position, &block) in order.iter().enumerate() {
            let (data, start) = (&graph.blocks[block], layout.points.len());
            let points = data.points.iter().cloned().chain(std::iter::once(0..0));
            layout.points.extend(points.map(|actions| (position, actions)));
            layout.blocks.push(Stretch {
                points: start..layout.points.len(),
                successors: data.successors.iter().map(|it| positions[it.index()]).collect(),
                predecessors: Vec::new(),
            });
        }
        for position in 0..order.len() {
            for successor in layout.blocks[position].successors.clone() {
                layout.blocks[successor].predecessors.push(position);
            }
        }
        layout
    }

    pub(super) fn points(&self) -> Range<Point> {
        0..self.points.len()
    }

    pub(super) fn actions(&self, point: Point) -> Range<ActionIndex> {
        self.points[point].1.clone()
    }

    /// The block that ends at this point, if one does.
    pub(super) fn ending_at(&self, point: Point) -> Option<Position> {
        let position = self.points[point].0;
        (point + 1 == self.blocks[position].points.end).then_some(position)
    }

    pub(super) fn successors(&self, point: Point) -> impl Iterator<Item = Point> {
        let (within, blocks) = match self.ending_at(point) {
            Some(position) => (None, &self.blocks[position].successors[..]),
            None => (Some(point + 1), &[][..]),
        };
        within.into_iter().chain(blocks.iter().map(|&block| self.blocks[block].points.start))
    }

    /// One that is not less than the point itself is reached by going back round a loop.
    pub(super) fn predecessors(&self, point: Point) -> impl Iterator<Item = Point> {
        let block = &self.blocks[self.points[point].0];
        let (within, blocks) = match point == block.points.start {
            true => (None, &block.predecessors[..]),
            false => (Some(point - 1), &[][..]),
        };
        within.into_iter().chain(blocks.iter().map(|&block| self.blocks[block].points.end - 1))
    }
}

fn reverse_postorder<T>(graph: &Graph<T>) -> Vec<usize> {
    let mut is_seen = vec![false; graph.blocks.len()];
    is_seen[0] = true;
    let (mut order, mut path) = (Vec::new(), vec![(0, graph.blocks[0].successors.iter())]);
    while let Some((block, unexplored)) = path.last_mut() {
        // Exploring the last successor first puts the first one first in the result.
        match unexplored.next_back().map(|it| it.index()) {
            Some(next) if is_seen[next] => {}
            Some(next) => {
                is_seen[next] = true;
                path.push((next, graph.blocks[next].successors.iter()));
            }
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

/// A set of small numbers that is emptied in constant time, for searches that are run many times.
pub(super) struct Marks {
    stamps: Vec<u32>,
    current: u32,
}

impl Marks {
    pub(super) fn new(length: usize) -> Self {
        Self { stamps: vec![0; length], current: 1 }
    }

    pub(super) fn clear(&mut self) {
        self.current += 1;
    }

    /// Returns whether it is new.
    pub(super) fn insert(&mut self, index: usize) -> bool {
        std::mem::replace(&mut self.stamps[index], self.current) != self.current
    }

    pub(super) fn contains(&self, index: usize) -> bool {
        self.stamps[index] == self.current
    }
}
