//! Which regions must outlive which, and whether the outer ones are known to.

use super::layout::Marks;
use super::{Finding, Graph, Place, Region, Step};

/// The regions of the references that a borrow of a place depends on, which must outlive it.
///
/// A shared reference can be copied out of whatever holds it, so nothing before one matters.
pub(super) fn reborrowed(place: &Place) -> impl Iterator<Item = Region> {
    let last_shared = place.steps.iter().rposition(|step| matches!(step, Step::Shared(_)));
    place.steps[last_shared.unwrap_or(0)..].iter().filter_map(|step| match step {
        Step::Shared(region) | Step::Unique(region) => Some(*region),
        _ => None,
    })
}

/// A breadth-first search for the regions that one region must outlive.
pub(super) struct Search<'a, T> {
    graph: &'a Graph<T>,
    seen: Marks,
    /// Each region, with the position of the one that led to it and the requirement between them.
    reached: Vec<(Region, Option<(usize, T)>)>,
}

impl<'a, T: Copy> Search<'a, T> {
    pub(super) fn new(graph: &'a Graph<T>) -> Self {
        Self { graph, seen: Marks::new(graph.regions.len()), reached: Vec::new() }
    }

    /// Forgets the last search. It does not go past an outer region, which answers for itself.
    pub(super) fn start_from(&mut self, start: Region) {
        self.seen.clear();
        self.seen.insert(start.index());
        self.reached.clear();
        self.reached.push((start, None));
        let mut next = 0;
        while let Some(&(region, _)) = self.reached.get(next) {
            let data = &self.graph.regions[region.index()];
            if next == 0 || !data.is_outer {
                let unseen = data.required.iter().filter(|it| self.seen.insert(it.0.index()));
                self.reached.extend(unseen.map(|&(shorter, tag)| (shorter, Some((next, tag)))));
            }
            next += 1;
        }
    }

    /// The regions that were reached, the nearest first.
    pub(super) fn regions(&self) -> impl Iterator<Item = Region> {
        self.reached.iter().map(|it| it.0)
    }

    pub(super) fn outer_regions(&self) -> impl Iterator<Item = Region> {
        self.regions().filter(|region| self.graph.regions[region.index()].is_outer)
    }

    /// The requirements that lead to a region that was reached.
    pub(super) fn chain_to(&self, region: Region) -> Vec<T> {
        let last = self.reached.iter().find(|it| it.0 == region).and_then(|it| it.1);
        let links = std::iter::successors(last, |&(before, _)| self.reached[before].1);
        let mut chain: Vec<_> = links.map(|(_, tag)| tag).collect();
        chain.reverse();
        chain
    }
}

/// Finds the outer regions that must outlive others, and are not known to.
pub(super) fn check<T: Copy>(graph: &Graph<T>) -> Vec<Finding<T>> {
    let (mut search, mut known) = (Search::new(graph), Marks::new(graph.regions.len()));
    let mut findings = Vec::new();
    let regions = (0..graph.regions.len() as u32).map(Region);
    for longer in regions.filter(|it| graph.regions[it.index()].is_outer) {
        known.clear();
        let mut pending = vec![longer];
        while let Some(region) = pending.pop() {
            if known.insert(region.index()) {
                pending.extend(&graph.regions[region.index()].assumed);
            }
        }
        if known.contains(Region::FOREVER.index()) {
            continue;
        }
        search.start_from(longer);
        for shorter in search.outer_regions().filter(|it| !known.contains(it.index())) {
            findings.push(Finding::Unproved { longer, shorter, chain: search.chain_to(shorter) });
        }
    }
    findings
}
