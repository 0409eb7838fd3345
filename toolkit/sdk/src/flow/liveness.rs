//! Where each variable may yet be used or dropped. It is worked out only for those that hold loans.

use std::collections::VecDeque;

use super::graph::ActionIndex;
use super::layout::{Layout, Marks, Point};
use super::moves::Initialised;
use super::{Action, Graph, Variable};

/// A variable, and what it may yet undergo that needs a region.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Holder {
    pub(super) variable: Variable,
    pub(super) fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Used,
    Dropped,
}

pub(super) struct Liveness<'a, T> {
    graph: &'a Graph<T>,
    layout: &'a Layout,
    initialised: &'a Initialised,
    /// The points at which each variable appears.
    appearances: Vec<Vec<Point>>,
    /// For each variable and fate, the points before which it is live, once they are known.
    live: Vec<[Option<Vec<Point>>; 2]>,
    seen: Marks,
}

impl<'a, T> Liveness<'a, T> {
    pub(super) fn new(graph: &'a Graph<T>, layout: &'a Layout, held: &'a Initialised) -> Self {
        let mut appearances = vec![Vec::new(); graph.variables.len()];
        for point in layout.points() {
            for variable in layout.actions(point).filter_map(|it| graph.actions[it].0.variable()) {
                appearances[variable.index()].push(point);
            }
        }
        let live = vec![[None, None]; graph.variables.len()];
        let seen = Marks::new(layout.points().len());
        Self { graph, layout, initialised: held, appearances, live, seen }
    }

    /// The points from which a holder may meet its fate with the value that it has there.
    pub(super) fn points(&mut self, holder: Holder) -> &[Point] {
        let (variable, fate) = (holder.variable.index(), holder.fate as usize);
        let points = self.live[variable][fate].take().unwrap_or_else(|| self.search_back(holder));
        self.live[variable][fate].insert(points)
    }

    fn search_back(&mut self, holder: Holder) -> Vec<Point> {
        self.seen.clear();
        let mut pending = self.appearances[holder.variable.index()].clone();
        pending.retain(|&point| self.fate_at(point, holder).is_some());
        let mut live = Vec::new();
        while let Some(point) = pending.pop() {
            if self.seen.insert(point) {
                live.push(point);
                let earlier = self.layout.predecessors(point);
                pending.extend(earlier.filter(|&before| self.survives(before, holder)));
            }
        }
        live
    }

    /// The nearest action from a point on at which a holder meets its fate.
    pub(super) fn next_fate(&mut self, start: Point, holder: Holder) -> Option<ActionIndex> {
        self.seen.clear();
        let mut pending = VecDeque::from([start]);
        while let Some(point) = pending.pop_front() {
            if let Some(action) = self.fate_at(point, holder) {
                return Some(action);
            }
            if self.survives(point, holder) {
                pending.extend(self.layout.successors(point).filter(|&it| self.seen.insert(it)));
            }
        }
        None
    }

    fn fate_at(&self, point: Point, holder: Holder) -> Option<ActionIndex> {
        self.layout.actions(point).find(|&index| {
            let action = &self.graph.actions[index].0;
            action.variable() == Some(holder.variable)
                && match action {
                    Action::Drop(place) if place.steps.is_empty() => {
                        holder.fate == Fate::Dropped && self.initialised.at_drop(index)
                    }
                    _ => holder.fate == Fate::Used && !discards(action, holder.variable),
                }
        })
    }

    /// Whether the value that a holder has before a point is the one that it has after it.
    fn survives(&self, point: Point, Holder { variable, fate }: Holder) -> bool {
        match self.layout.ending_at(point) {
            Some(block) => fate == Fate::Used || self.initialised.at_end_of(block, variable),
            None => {
                !self.layout.actions(point).any(|it| discards(&self.graph.actions[it].0, variable))
            }
        }
    }
}

/// Whether an action ends the life of a variable's value without looking at it.
fn discards(action: &Action, variable: Variable) -> bool {
    match action {
        Action::Write(place) => place.variable == variable && place.steps.is_empty(),
        Action::Leave(left) => *left == variable,
        _ => false,
    }
}
