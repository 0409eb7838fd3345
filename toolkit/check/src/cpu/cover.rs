//! Finds the arms that can be reached, and whether some value reaches none.
//!
//! The search starts knowing nothing about the value and tries the arms in order. Every test is a
//! range of keys; when what is known of a position does not decide it, the position's interval is
//! cut in two and both halves are explored. The trail of cuts describes the values that got there.

use frontdoor_surface::packed::Tag;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::image::Image;
use crate::layout::*;
use crate::rules::rule_of;

/// How many patterns one match may try. Coverage is NP-hard, so some limit is needed.
const TRIES: u32 = 120_000_000;

/// A part of the value: a field, counted from the end, of the part first met at a step of the trail.
pub(crate) type Address = (u32, u32);

/// The whole value.
pub(crate) const WHOLE: Address = (0, 0);

/// What is known of one part of the value.
#[derive(Clone, Copy)]
pub(crate) struct Knowledge {
    /// The pattern that first tested it.
    pub(crate) pattern: u32,
    /// The step at which that was, which names it in the addresses of its fields.
    pub(crate) position: u32,
    pub(crate) low: u32,
    pub(crate) high: u32,
}

struct Step {
    address: Address,
    /// What was known before.
    before: Option<Knowledge>,
    /// The half still to explore, and the arm at which to take it up.
    pending: Option<(Knowledge, u32)>,
}

/// Covers a node, if it has patterns.
pub(crate) fn cover(image: &mut Image, node: u32) {
    if rule_of(&image.nodes[node]).has(COVERS_ARMS | COVERS_PATTERN) {
        let mut search = Search::new(image);
        let verdict = search.run(node, false);
        for arm in search.reached {
            image.facts[arm].mark = REACHED;
        }
        image.facts[node].mark = verdict;
    }
}

/// Describes values that an incomplete match misses.
pub(crate) fn counterexample(image: &Image, node: u32) -> FxHashMap<Address, Knowledge> {
    let mut search = Search::new(image);
    search.run(node, true);
    search.known
}

struct Search<'a> {
    image: &'a Image,
    known: FxHashMap<Address, Knowledge>,
    trail: Vec<Step>,
    arm: u32,
    reached: FxHashSet<u32>,
    tries: u32,
}

impl<'a> Search<'a> {
    fn new(image: &'a Image) -> Self {
        let (known, reached) = Default::default();
        Self { image, known, trail: Vec::new(), arm: NONE, reached, tries: 0 }
    }

    fn run(&mut self, node: u32, stop_at_gap: bool) -> u32 {
        let nodes = &self.image.nodes;
        // A parameter or a `let` is its own only arm.
        let has_arms = rule_of(&nodes[node]).has(COVERS_ARMS);
        if !has_arms && nodes[node + 1].is(Tag::Binder) {
            return COMPLETE;
        }
        self.arm = if has_arms { nodes[node].children[1] } else { node };
        let mut verdict = COMPLETE;
        while self.tries < TRIES {
            if self.arm == NONE {
                verdict = INCOMPLETE;
                if stop_at_gap {
                    return verdict;
                }
            } else {
                let [pattern, body, next] = nodes[self.arm].children;
                let is_matched = self.matches(pattern, WHOLE);
                if is_matched {
                    self.reached.insert(self.arm);
                }
                if !is_matched || nodes[body].is(Tag::Guard) {
                    self.arm = if has_arms { next } else { NONE };
                    continue;
                }
            }
            if !self.backtrack() {
                return verdict;
            }
        }
        GAVE_UP
    }

    /// Takes up the latest unexplored half, if there is one.
    fn backtrack(&mut self) -> bool {
        while let Some(step) = self.trail.last_mut() {
            if let Some((half, arm)) = step.pending.take() {
                self.known.insert(step.address, half);
                self.arm = arm;
                return true;
            }
            match step.before {
                Some(before) => self.known.insert(step.address, before),
                None => self.known.remove(&step.address),
            };
            self.trail.pop();
        }
        false
    }

    fn matches(&mut self, pattern: u32, address: Address) -> bool {
        self.tries = self.tries.saturating_add(1);
        let image = self.image;
        let node = &image.nodes[pattern];
        let [first, second, _] = node.children;
        let member = |node: u32, word: u32| image.heap[image.facts[node].scheme - word];
        let (low, high, last) = match Tag::of(node.tag) {
            Some(Tag::OrPattern) => {
                return self.matches(first, address) || self.matches(second, address);
            }
            Some(Tag::AsPattern | Tag::AnnotatePattern) => return self.matches(first, address),
            Some(Tag::RangePattern) if image.facts[second].scheme != 0 => {
                (member(first, MEMBER_KEY), member(second, MEMBER_KEY), member(first, MEMBER_LAST))
            }
            Some(Tag::ArrayPattern) => {
                (image.nodes.chain_length(first), image.nodes.chain_length(first), ENDLESS)
            }
            Some(Tag::ConstantPattern | Tag::ConstructPattern | Tag::RecordPattern)
                if image.facts[pattern].scheme != 0 =>
            {
                (
                    member(pattern, MEMBER_KEY),
                    member(pattern, MEMBER_KEY),
                    member(pattern, MEMBER_LAST),
                )
            }
            // Wildcards, binders, and patterns that did not check, whose verdict will be ignored.
            _ => return true,
        };
        let Some(position) = self.test(pattern, address, low..=high, last) else { return false };
        node.is(Tag::RangePattern)
            || image.chain(first, 1).all(|link| {
                let is_named =
                    image.nodes[link].is(Tag::NamedPattern) && image.facts[link].scheme != 0;
                let field =
                    if is_named { member(link, MEMBER_COUNT) } else { image.nodes[link].payload };
                self.matches(link + 1, (position, field))
            })
    }

    /// Narrows what is known of a part until it decides a test. Gives the part's position if it passes.
    fn test(
        &mut self,
        pattern: u32,
        address: Address,
        keys: std::ops::RangeInclusive<u32>,
        last: u32,
    ) -> Option<u32> {
        let (low, high) = keys.into_inner();
        let mut known = *self.known.entry(address).or_insert_with(|| {
            self.trail.push(Step { address, before: None, pending: None });
            Knowledge { pattern, position: self.trail.len() as u32 - 1, low: 0, high: last }
        });
        loop {
            if low > high || high < known.low || known.high < low {
                return None;
            }
            if low <= known.low && known.high <= high {
                return Some(known.position);
            }
            let cut = if known.low < low { low } else { high + 1 };
            let pending = Some((Knowledge { low: cut, ..known }, self.arm));
            self.trail.push(Step { address, before: Some(known), pending });
            known.high = cut - 1;
            self.known.insert(address, known);
        }
    }
}
