//! Class constraints: records the predicates that are wanted and given, and settles the wanted ones
//! where a binding is generalised.
//!
//! Settling decides types only. The host builds the dictionaries afterwards, from the log.

use super::solve::Solver;
use super::unify::Failure;
use crate::image::View;
use crate::layout::*;

/// The bindings at which predicates are being settled.
#[derive(Clone, Copy)]
struct Site {
    /// The `let`, recursive group or first definition, or `NONE` at the end of a module.
    node: u32,
    /// Predicates wanted by nodes from here on are within it.
    start: u32,
    level: u32,
    abstracts: bool,
}

impl Solver<'_> {
    /// Logs a context, and makes its predicates given or wanted at a node.
    pub(super) fn claim(&mut self, context: u32, node: u32, reason: u32) -> Result<(), Failure> {
        self.insert(self.group.claims + LOG, context, node, reason);
        if reason == ASSUMED {
            return self.give(context, self.nodes.scope_of_givens(self.places, node));
        }
        self.want(self.group.claims + WANTED, context, node);
        Ok(())
    }

    fn insert(&mut self, link: u32, claimed: u32, node: u32, reason: u32) {
        let heap = &mut self.types.heap;
        heap[link] = heap.append([claimed, node, heap[link], reason]);
    }

    fn want(&mut self, link: u32, mut context: u32, node: u32) {
        while context != UNIT {
            self.insert(link, self.types.heap[context], node, NEEDED);
            context = self.types.heap[context + 1];
        }
    }

    /// Gives a context's predicates, and their superclasses, within a node. Zero is everywhere.
    fn give(&mut self, mut context: u32, scope: u32) -> Result<(), Failure> {
        while context != UNIT {
            let predicate = self.types.heap[context];
            self.insert(self.group.claims + GIVEN, predicate, scope, ASSUMED);
            let supers = self.types.heap[self.class_of(predicate) + CLASS_SUPERS];
            if supers != 0 {
                let (_, root) = self.types.instantiate(supers, MATCH_LEVEL, false)?;
                self.types.matches(self.types.heap[root + 1], predicate)?;
                self.give(self.types.heap[root], scope)?;
            }
            context = self.types.heap[context + 1];
        }
        Ok(())
    }

    fn class_of(&self, predicate: u32) -> u32 {
        let heap = &self.types.heap;
        heap[self.group.classes + (heap[heap[predicate]] & !CONSTANT_KIND)]
    }

    fn subject_of(&self, predicate: u32) -> u32 {
        self.types.heap[self.types.heap[predicate] + 1]
    }

    /// Settles the predicates wanted within a `let`, a recursive group or a top-level group.
    pub(super) fn settle(&mut self, node: u32, abstracts: bool) -> Result<(), Failure> {
        let is_top = self.nodes[node].parent == NONE;
        let (start, level) = if is_top { (0, WEAK_LEVEL) } else { (node, level_of(node)) };
        let site = Site { node, start, level, abstracts };
        if !self.is_within(self.types.heap[self.group.claims + WANTED], site) {
            return Ok(());
        }
        self.stage(SIMPLIFY, site)?;
        let mut binding = if is_top { node } else { self.nodes.first_binding(node) };
        while binding != NONE {
            self.stamp(self.facts[binding].ty, site)?;
            binding = if is_top {
                self.definitions[self.nodes[binding].payload].next
            } else {
                self.nodes.next_binding(node, binding)
            };
        }
        (QUANTIFY..=if is_top { VERIFY } else { QUANTIFY })
            .try_for_each(|stage| self.stage(stage, site))
    }

    /// Settles what a module's groups have left about its weak variables.
    pub(super) fn close(&mut self, groups: &[Group]) -> Result<(), Failure> {
        let heap = &mut self.types.heap;
        let mut link = self.group.claims + WANTED;
        for group in groups.iter().filter(|group| group.status == SOLVED) {
            heap[link] = heap[group.claims + WANTED];
            while heap[link] != 0 {
                link = heap[link] + CLAIM_NEXT;
            }
        }
        let site = Site { node: NONE, start: 0, level: WEAK_LEVEL, abstracts: false };
        (GATHER..=VERIFY).try_for_each(|stage| self.stage(stage, site))
    }

    fn is_within(&self, claim: u32, site: Site) -> bool {
        claim != 0 && self.types.heap[claim + CLAIM_NODE] >= site.start
    }

    /// Passes over the site's predicates until nothing more is learnt.
    fn stage(&mut self, stage: u32, site: Site) -> Result<(), Failure> {
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            let mut link = self.group.claims + WANTED;
            while self.is_within(self.types.heap[link], site) {
                let claim = self.types.heap[link];
                let predicate = self.types.heap[claim];
                self.group.claimant = self.types.heap[claim + CLAIM_NODE];
                self.types.node = self.group.claimant;
                self.types.spend(1)?;
                let head = self.types.head(self.subject_of(predicate));
                if let Some((context, provided)) = self.provider(predicate, head)? {
                    self.types.heap[link] = self.types.heap[claim + CLAIM_NEXT];
                    is_changed |= self.types.heap[predicate + 1] != UNIT;
                    self.unify(self.types.heap[predicate + 1], self.types.heap[provided + 1])?;
                    self.want(link, context, self.group.claimant);
                } else if self.advance(stage, site, predicate, head)? {
                    // It is tried again, and now something provides it.
                    is_changed |= stage == QUANTIFY;
                } else {
                    link = claim + CLAIM_NEXT;
                }
            }
        }
        self.group.claimant = 0;
        Ok(())
    }

    /// The given or instance that matches a predicate: its context, and the predicate that it provides.
    fn provider(&mut self, predicate: u32, head: u32) -> Result<Option<(u32, u32)>, Failure> {
        if head == ERROR {
            return Ok(Some((UNIT, predicate)));
        }
        let (class, subject, node) =
            (self.class_of(predicate), self.subject_of(predicate), self.group.claimant);
        let mut claim = self.types.heap[self.group.claims + GIVEN];
        while claim != 0 {
            let (given, scope) = (self.types.heap[claim], self.types.heap[claim + CLAIM_NODE]);
            let is_in_scope = scope == 0 || (scope..self.places[scope].end).contains(&node);
            if is_in_scope
                && self.class_of(given) == class
                && self.types.matches(self.subject_of(given), subject)?
            {
                return Ok(Some((UNIT, given)));
            }
            claim = self.types.heap[claim + CLAIM_NEXT];
        }
        if head & TYPE_KIND != CONSTANT && self.types.heap[class + CLASS_FLEXIBLE] == 0 {
            return Ok(None);
        }
        for index in 1..=self.types.heap[class + CLASS_INSTANCES] {
            let instance = self.types.heap[class + CLASS_INSTANCES + index];
            if [0, head].contains(&self.types.heap[instance - MEMBER_HEAD]) {
                let (_, root) = self.types.instantiate(instance, MATCH_LEVEL, false)?;
                let (context, provided) = (self.types.heap[root], self.types.heap[root + 1]);
                if self.types.matches(self.subject_of(provided), subject)? {
                    return Ok(Some((context, provided)));
                }
            }
        }
        Ok(None)
    }

    /// Does what a stage does with a predicate that nothing provides, and says whether to try it again.
    fn advance(
        &mut self,
        stage: u32,
        site: Site,
        predicate: u32,
        head: u32,
    ) -> Result<bool, Failure> {
        let class = self.class_of(predicate);
        match stage {
            SIMPLIFY => {}
            QUANTIFY if !self.survey(predicate, site)?.0 => {}
            QUANTIFY if !site.abstracts => self.withhold(predicate, site.level)?,
            QUANTIFY
                if head & TYPE_KIND == CONSTANT && self.types.heap[class + CLASS_FLEXIBLE] == 0 => {
            }
            QUANTIFY => return self.quantify(predicate, site).map(|()| true),
            VERIFY if self.survey(predicate, site)?.1 && site.node != NONE => {}
            VERIFY => {
                self.group.left = predicate;
                return Err(UNPROVEN);
            }
            _ => return Ok(self.default(stage, site, class, head)),
        }
        Ok(false)
    }

    /// Whether a type has a variable that the site binds, and whether it has a weak one.
    fn survey(&mut self, ty: u32, site: Site) -> Result<(bool, bool), Failure> {
        let (mut is_bound, mut is_open) = (false, false);
        self.types.walk(ty, |heap, part, view, _| {
            if let View::Variable { level } = view {
                is_bound |= level > site.level && heap[part + 1] == STAMP_BOUND | site.node;
                is_open |= level == WEAK_LEVEL;
            }
            Ok(false)
        })?;
        Ok((is_bound, is_open))
    }

    /// Stamps the variables of a type that the site would generalise.
    fn stamp(&mut self, ty: u32, site: Site) -> Result<(), Failure> {
        self.types.walk(ty, |heap, part, view, _| {
            if matches!(view, View::Variable { level } if level > site.level) {
                heap[part + 1] = STAMP_BOUND | site.node;
            }
            Ok(false)
        })
    }

    /// Keeps a type's variables from being generalised at a level.
    fn withhold(&mut self, ty: u32, limit: u32) -> Result<(), Failure> {
        self.types.walk(ty, |heap, part, view, _| Ok(heap.lower(part, view, limit)))
    }

    /// Adds a predicate to the context of the site's bindings, within which it is then given.
    fn quantify(&mut self, predicate: u32, site: Site) -> Result<(), Failure> {
        let (heap, context) = (&mut self.types.heap, &mut self.facts[site.node].shape);
        *context = heap.append([predicate, if *context == 0 { UNIT } else { *context }]);
        let alone = heap.append([predicate, UNIT]);
        self.give(alone, if site.start == 0 { 0 } else { site.node + 1 })?;
        self.stamp(predicate, site)
    }

    /// Gathers a class's say in a variable's default, or takes the default. Says whether it did that.
    fn default(&mut self, stage: u32, site: Site, class: u32, head: u32) -> bool {
        let heap = &mut self.types.heap;
        if !matches!(heap.view(head).1, View::Variable { level } if level != WEAK_LEVEL || site.node == NONE)
        {
            return false;
        }
        let note =
            if heap[head + 1] & MARKER == STAMP_WANTED { heap[head + 1] } else { STAMP_WANTED };
        heap[head + 1] = note | heap[class + CLASS_DEFAULTING];
        let is_defaulted = stage == DEFAULT
            && heap[head + 1] & ASKS != 0
            && heap[head + 1] & NO_DEFAULT != NO_DEFAULT;
        if is_defaulted {
            (heap[head], heap[head + 1]) =
                (LINK, heap[heap[class + CLASS_DEFAULTS] + heap[head + 1].trailing_ones()]);
        }
        is_defaulted
    }
}
