//! Which places hold a value at each point, and the uses of those that may not.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::ActionIndex;
use super::layout::{Layout, Point, Position};
use super::paths::{Path, Paths, first_immovable};
use super::{Action, Finding, Graph, Loan, Move, Place, Step, Variable};

/// What holds on some way to a point, for each path.
#[derive(Clone, PartialEq)]
struct State {
    empty: FixedBitSet,
    full: FixedBitSet,
    /// It has been written since its scope began, whether or not it has been moved since.
    written: FixedBitSet,
}

impl State {
    fn unreached(paths: &Paths) -> Self {
        let none = FixedBitSet::with_capacity(paths.len());
        Self { empty: none.clone(), full: none.clone(), written: none }
    }

    fn apply(&mut self, action: &Action, paths: &Paths) {
        let (changed, is_write) = (paths.changed_by(action), matches!(action, Action::Write(_)));
        if changed.is_empty() {
            return;
        }
        self.empty.set_range(changed.clone(), !is_write);
        self.full.set_range(changed.clone(), is_write);
        if !matches!(action, Action::Move(_)) {
            self.written.set_range(changed, is_write);
        }
    }

    fn join(&mut self, other: &Self) {
        self.empty.union_with(&other.empty);
        self.full.union_with(&other.full);
        self.written.union_with(&other.written);
    }
}

/// Where variables may hold something, and so have something to drop.
pub(super) struct Initialised {
    paths: Paths,
    exits: Vec<State>,
    effective_drops: FxHashSet<ActionIndex>,
}

impl Initialised {
    pub(super) fn at_end_of(&self, block: Position, variable: Variable) -> bool {
        self.exits[block].full.contains_any_in_range(self.paths.of_variable(variable))
    }

    pub(super) fn at_drop(&self, action: ActionIndex) -> bool {
        self.effective_drops.contains(&action)
    }
}

fn state_on_entry(block: Position, layout: &Layout, paths: &Paths, exits: &[State]) -> State {
    let mut state = State::unreached(paths);
    if block == 0 {
        state.empty.insert_range(..);
    }
    layout.blocks[block].predecessors.iter().for_each(|&before| state.join(&exits[before]));
    state
}

/// The state at the end of each block.
fn solve<T>(graph: &Graph<T>, layout: &Layout, paths: &Paths) -> Vec<State> {
    let mut exits = vec![State::unreached(paths); layout.blocks.len()];
    let mut stale = FixedBitSet::with_capacity(layout.blocks.len());
    stale.insert_range(..);
    while let Some(block) = stale.minimum() {
        stale.remove(block);
        let mut state = state_on_entry(block, layout, paths, &exits);
        for action in layout.blocks[block].points.clone().flat_map(|point| layout.actions(point)) {
            state.apply(&graph.actions[action].0, paths);
        }
        if state != exits[block] {
            exits[block] = state;
            stale.extend(layout.blocks[block].successors.iter().copied());
        }
    }
    exits
}

pub(super) fn check<T: Copy>(
    graph: &Graph<T>,
    layout: &Layout,
) -> (Initialised, Vec<(ActionIndex, Finding<T>)>) {
    let paths = Paths::of(graph);
    let exits = solve(graph, layout, &paths);
    let mut checker = Checker {
        graph,
        layout,
        paths: &paths,
        findings: Vec::new(),
        reported_moves: FxHashMap::default(),
        reported_variables: FxHashSet::default(),
    };
    let mut effective_drops = FxHashSet::default();
    for (position, block) in layout.blocks.iter().enumerate() {
        let mut state = state_on_entry(position, layout, &paths, &exits);
        for point in block.points.clone() {
            for index in layout.actions(point) {
                let action = &graph.actions[index].0;
                checker.action(Site { point, action: index }, &state);
                if let Action::Drop(place) = action
                    && state.full.contains_any_in_range(paths.of_variable(place.variable))
                {
                    effective_drops.insert(index);
                }
                state.apply(action, &paths);
            }
        }
    }
    let findings = checker.findings;
    (Initialised { paths, exits, effective_drops }, findings)
}

#[derive(Clone, Copy)]
struct Site {
    point: Point,
    action: ActionIndex,
}

struct Checker<'a, T> {
    graph: &'a Graph<T>,
    layout: &'a Layout,
    paths: &'a Paths,
    findings: Vec<(ActionIndex, Finding<T>)>,
    /// For a set of moves, the position of its finding and the place that was used.
    reported_moves: FxHashMap<Vec<ActionIndex>, (usize, Place)>,
    reported_variables: FxHashSet<Variable>,
}

impl<T: Copy> Checker<'_, T> {
    fn action(&mut self, site: Site, state: &State) {
        let (action, at) = &self.graph.actions[site.action];
        match action {
            Action::Borrow(_, Loan::Shallow, _) => {}
            Action::Read(place) | Action::Borrow(place, ..) => self.whole(site, place, state),
            Action::Move(place) => {
                if let Some(step) = first_immovable(&place.steps) {
                    self.findings.push((site.action, Finding::Immovable { at: *at, step }));
                }
                self.whole(site, place, state);
            }
            Action::Inspect(place) => self.outside(site, place.variable, &place.steps, state),
            Action::Write(place) => match place.steps.split_last() {
                Some((_, container)) => self.outside(site, place.variable, container, state),
                None => self.assignment(site, place.variable, state),
            },
            _ => {}
        }
    }

    fn assignment(&mut self, site: Site, variable: Variable, state: &State) {
        if self.graph.variables[variable.index()].is_assigned_once
            && state.written.contains(self.paths.of_variable(variable).start)
        {
            let (write, at) = &self.graph.actions[site.action];
            let first = self.graph.actions.iter().find(|it| it.0 == *write).map_or(*at, |it| it.1);
            self.findings.push((site.action, Finding::Reassigned { at: *at, first }));
        }
    }

    /// Checks that a place and all its parts hold values.
    fn whole(&mut self, site: Site, place: &Place, state: &State) {
        let (path, is_exact) = self.paths.closest(place.variable, &place.steps);
        let mut needed = if is_exact { self.paths.within(path) } else { path..path + 1 };
        if let Some(empty) = needed.find(|&it| state.empty.contains(it)) {
            self.report(site, place.clone(), empty, state);
        }
    }

    /// Checks that a place holds a value, though parts may have been moved out of it.
    fn outside(&mut self, site: Site, variable: Variable, steps: &[Step], state: &State) {
        let (path, _) = self.paths.closest(variable, steps);
        if state.empty.contains(path) {
            self.report(site, Place { variable, steps: steps.to_vec() }, path, state);
        }
    }

    fn report(&mut self, site: Site, used: Place, empty: Path, state: &State) {
        let at = self.graph.tag(site.action);
        let (moves, is_in_earlier_iteration) = self.moves_reaching(site, empty);
        if moves.is_empty() {
            if self.reported_variables.insert(used.variable) {
                let is_sometimes_assigned = state.full.contains(empty);
                let finding = Finding::Uninitialised { at, is_sometimes_assigned };
                self.findings.push((site.action, finding));
            }
            return;
        }
        let describe = |&it| Move { at: self.graph.tag(it), is_in_earlier_iteration };
        let finding = Finding::Moved { at, moves: moves.iter().map(describe).collect() };
        match self.reported_moves.get_mut(&moves) {
            Some((_, reported)) if used.contains(reported) => {}
            // The use of a more particular place is the better one to show.
            Some((position, reported)) => {
                self.findings[*position] = (site.action, finding);
                *reported = used;
            }
            None => {
                self.reported_moves.insert(moves, (self.findings.len(), used));
                self.findings.push((site.action, finding));
            }
        }
    }

    /// The moves that leave a path empty at a site, and whether they must go round a loop to do so.
    /// Such moves are blamed only if nothing else explains it.
    fn moves_reaching(&self, site: Site, path: Path) -> (Vec<ActionIndex>, bool) {
        let earlier = self.layout.actions(site.point).start..site.action;
        let mut pending = vec![(site.point, earlier)];
        let (mut moves, mut round_loops) = (Vec::new(), Vec::new());
        let (mut seen, mut reaches_entry) = (FxHashSet::default(), false);
        for is_round_loop in [false, true] {
            while let Some((point, actions)) = pending.pop() {
                if let Some(change) = self.last_change(actions, path) {
                    if let Action::Move(_) = self.graph.actions[change].0 {
                        moves.push(change);
                    }
                    continue;
                }
                reaches_entry |= point == 0;
                for before in self.layout.predecessors(point).filter(|&it| seen.insert(it)) {
                    let is_deferred = before >= point && !is_round_loop;
                    let list = if is_deferred { &mut round_loops } else { &mut pending };
                    list.push((before, self.layout.actions(before)));
                }
            }
            if reaches_entry || !moves.is_empty() {
                moves.sort_unstable();
                moves.dedup();
                return (moves, is_round_loop);
            }
            pending.append(&mut round_loops);
        }
        (moves, false)
    }

    /// The last of some actions that moves or writes a path.
    fn last_change(&self, actions: Range<ActionIndex>, path: Path) -> Option<ActionIndex> {
        actions.rev().find(|&index| {
            let action = &self.graph.actions[index].0;
            !matches!(action, Action::Leave(_)) && self.paths.changed_by(action).contains(&path)
        })
    }
}
