//! How far each loan lasts, and the actions that it forbids on the way.
//!
//! Each loan is followed forward from its borrow, for as long as a variable that may hold it is live.
//! Most last for a few points, so no set of loans is kept for each point.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::graph::ActionIndex;
use super::layout::{Layout, Marks, Point};
use super::liveness::{Fate, Holder, Liveness};
use super::moves::Initialised;
use super::regions::Search;
use super::{Action, Finding, Graph, Loan, Need, Place, Region, Step, Variable};

#[derive(Clone, Copy)]
struct Borrow<'a> {
    action: ActionIndex,
    point: Point,
    place: &'a Place,
    loan: Loan,
    region: Region,
}

/// How much of a place an action touches.
#[derive(Clone, Copy)]
enum Depth {
    /// Its own storage.
    Shallow,
    /// What it owns, and what its destructors can reach.
    Owned,
    /// All that can be reached from it.
    Deep,
}

impl Borrow<'_> {
    /// Whether an access to a place touches what is lent.
    fn is_touched(&self, place: &Place, depth: Depth) -> bool {
        if !self.place.may_meet(place) {
            return false;
        }
        let Some(beyond) = self.place.steps.get(place.steps.len()..) else {
            return self.loan != Loan::Shallow;
        };
        match depth {
            Depth::Shallow => !beyond.iter().any(Step::is_indirect),
            Depth::Owned => {
                let mut before_destructor =
                    beyond.iter().take_while(|step| !matches!(step, Step::Member(_)));
                !before_destructor.any(|step| matches!(step, Step::Shared(_) | Step::Unique(_)))
            }
            Depth::Deep => true,
        }
    }

    /// Whether the lent place means something else after an action, so that the loan is no longer
    /// of it.
    fn is_ended_by(&self, action: &Action) -> bool {
        match action {
            Action::Write(place) => self.place.must_meet(place),
            Action::Leave(variable) => self.place.variable == *variable,
            _ => false,
        }
    }
}

pub(super) fn check<T: Copy>(
    graph: &Graph<T>,
    layout: &Layout,
    initialised: &Initialised,
) -> Vec<(ActionIndex, Finding<T>)> {
    let mut borrows = Vec::new();
    for point in layout.points() {
        for action in layout.actions(point) {
            // A place behind a shared reference cannot change, and does not die with the reference.
            if let Action::Borrow(place, loan, region) = &graph.actions[action].0
                && !place.steps.iter().any(|step| matches!(step, Step::Shared(_)))
            {
                borrows.push(Borrow { action, point, place, loan: *loan, region: *region });
            }
        }
    }
    let reserved = borrows.iter().filter(|it| it.loan == Loan::Reserved);
    let mut checker = Checker {
        graph,
        layout,
        reserved: reserved.map(|it| (it.region, *it)).collect(),
        holders: holders(graph),
        liveness: Liveness::new(graph, layout, initialised),
        search: Search::new(graph),
        live: Marks::new(layout.points().len()),
        visited: Marks::new(2 * layout.points().len()),
        conflicts: BTreeMap::new(),
    };
    borrows.iter().for_each(|borrow| checker.follow(borrow));
    checker.finish()
}

/// For each region, the variables that need it.
fn holders<T>(graph: &Graph<T>) -> Vec<Vec<Holder>> {
    let mut holders = vec![Vec::new(); graph.regions.len()];
    for (declaration, variable) in graph.variables.iter().zip((0..).map(Variable)) {
        let needs =
            [(Fate::Used, &declaration.regions), (Fate::Dropped, &declaration.drop_regions)];
        for (fate, regions) in needs {
            regions.iter().for_each(|it| holders[it.index()].push(Holder { variable, fate }));
        }
    }
    holders
}

struct Checker<'a, T> {
    graph: &'a Graph<T>,
    layout: &'a Layout,
    reserved: FxHashMap<Region, Borrow<'a>>,
    holders: Vec<Vec<Holder>>,
    liveness: Liveness<'a, T>,
    /// The regions that the current loan must outlive.
    search: Search<'a, T>,
    /// The points at which one of those is needed.
    live: Marks,
    /// The points that the current loan has reached, as a unique loan and otherwise.
    visited: Marks,
    /// By action, and also by borrow if the loan escapes from the function.
    conflicts: BTreeMap<(ActionIndex, Option<ActionIndex>), Finding<T>>,
}

impl<T: Copy> Checker<'_, T> {
    fn follow(&mut self, borrow: &Borrow) {
        self.search.start_from(borrow.region);
        let is_endless = self.search.outer_regions().next().is_some();
        self.live.clear();
        if !is_endless {
            for &holder in self.search.regions().flat_map(|it| &self.holders[it.index()]) {
                for &point in self.liveness.points(holder) {
                    self.live.insert(point);
                }
            }
        }

        let (graph, layout) = (self.graph, self.layout);
        let actions = |point| layout.actions(point).map(|index| (index, &graph.actions[index].0));
        if actions(borrow.point).any(|(index, it)| index > borrow.action && borrow.is_ended_by(it))
        {
            return;
        }
        self.visited.clear();
        let mut pending = vec![(borrow.point + 1, borrow.loan == Loan::Unique)];
        while let Some((point, mut is_unique)) = pending.pop() {
            if !(is_endless || self.live.contains(point))
                || !self.visited.insert(2 * point + usize::from(is_unique))
            {
                continue;
            }
            let mut is_ended = false;
            for (index, action) in actions(point) {
                if *action == Action::Activate(borrow.region) {
                    is_unique = true;
                } else if self.forbids(borrow, is_unique, action) {
                    self.report(borrow, point, index);
                }
                is_ended |= borrow.is_ended_by(action);
            }
            if !is_ended {
                pending.extend(layout.successors(point).map(|next| (next, is_unique)));
            }
        }
    }

    fn forbids(&self, borrow: &Borrow, is_unique: bool, action: &Action) -> bool {
        match action {
            Action::Mention(_) | Action::Borrow(_, Loan::Shallow, _) => false,
            Action::Inspect(place) => is_unique && borrow.is_touched(place, Depth::Shallow),
            Action::Read(place) | Action::Borrow(place, Loan::Shared, _) => {
                is_unique && borrow.is_touched(place, Depth::Deep)
            }
            Action::Borrow(place, Loan::Reserved, _) => {
                matches!(borrow.loan, Loan::Unique | Loan::Reserved)
                    && borrow.is_touched(place, Depth::Deep)
            }
            Action::Move(place) | Action::Borrow(place, Loan::Unique, _) => {
                borrow.is_touched(place, Depth::Deep)
            }
            Action::Activate(region) => {
                self.reserved.get(region).is_some_and(|it| borrow.is_touched(it.place, Depth::Deep))
            }
            Action::Write(place) => borrow.is_touched(place, Depth::Shallow),
            Action::Drop(place) => borrow.is_touched(place, Depth::Owned),
            Action::Leave(variable) => {
                borrow.loan != Loan::Shallow && borrow.is_touched(&(*variable).into(), Depth::Owned)
            }
        }
    }

    fn report(&mut self, borrow: &Borrow, point: Point, action: ActionIndex) {
        let is_leave = matches!(self.graph.actions[action].0, Action::Leave(_));
        let escapes = is_leave && self.search.outer_regions().next().is_some();
        let key = (action, escapes.then_some(borrow.action));
        if !self.conflicts.contains_key(&key)
            && let Some(need) = self.need(point)
        {
            let (at, loan) = (self.graph.tag(action), self.graph.tag(borrow.action));
            self.conflicts.insert(key, Finding::Conflict { at, loan, need });
        }
    }

    /// Why the current loan lasts until a point. There is a reason for every point that it reaches.
    fn need(&mut self, point: Point) -> Option<Need<T>> {
        if let Some(region) = self.search.outer_regions().next() {
            return Some(Need::Outer { region, chain: self.search.chain_to(region) });
        }
        let mut holders = self.search.regions().flat_map(|it| &self.holders[it.index()]);
        let action = holders.find_map(|&holder| {
            let is_live = self.liveness.points(holder).contains(&point);
            is_live.then(|| self.liveness.next_fate(point, holder)).flatten()
        });
        action.map(|action| Need::Use(self.graph.tag(action)))
    }

    fn finish(self) -> Vec<(ActionIndex, Finding<T>)> {
        // If reserving a place was wrong, activating the loan is the same fault.
        let is_repeat = |action: ActionIndex| match &self.graph.actions[action].0 {
            Action::Activate(region) => {
                self.conflicts.contains_key(&(self.reserved[region].action, None))
            }
            _ => false,
        };
        let conflicts = self.conflicts.iter().filter(|((action, _), _)| !is_repeat(*action));
        conflicts.map(|((action, _), finding)| (*action, finding.clone())).collect()
    }
}
