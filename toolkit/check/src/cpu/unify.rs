//! The operations on types: unification, generalisation and instantiation.
//!
//! They visit the parts of a type in the kernel's order, function before argument, and charge the
//! same work, so that both fail at the same point and leave the same types behind.

use std::ops::Range;

use crate::image::{Table, View};
use crate::layout::*;

/// The status with which a group fails.
pub(super) type Failure = u32;

/// What a pattern has taught about a rigid variable, and the nodes for which it holds.
struct Equation {
    variable: u32,
    ty: u32,
    reach: Range<u32>,
}

pub(super) struct Types<'a> {
    pub(super) heap: &'a mut Table<u32>,
    /// How much more work the current group may do.
    budget: u32,
    /// The node on whose behalf types are being compared.
    pub(super) node: u32,
    /// The current group's equations, and where the host will find them on the heap.
    equations: Vec<Equation>,
    list: u32,
    /// Whether a tag pattern is being compared with what it matches.
    pub(super) is_tolerant: bool,
    pub(super) pairs: Vec<(u32, u32)>,
    /// The parts still to visit, and what each is within.
    parts: Vec<(u32, u32)>,
}

impl<'a> Types<'a> {
    pub(super) fn new(heap: &'a mut Table<u32>) -> Self {
        Self {
            heap,
            budget: 0,
            node: 0,
            equations: Vec::new(),
            list: 0,
            is_tolerant: false,
            pairs: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub(super) fn variable(&mut self, level: u32) -> u32 {
        self.heap.append([VARIABLE | level, 0])
    }

    /// A function type between two new variables.
    pub(super) fn arrow(&mut self, arrow: u32, level: u32) -> u32 {
        let (domain, codomain) = (self.variable(level), self.variable(level));
        let partial = self.heap.append([arrow, domain]);
        self.heap.append([partial, codomain])
    }

    /// What a type applies, under all its arguments.
    pub(super) fn head(&self, mut ty: u32) -> u32 {
        loop {
            ty = match self.heap.view(ty) {
                (_, View::Apply(function, _)) => function,
                (head, _) => match self.rewritten(head, 0) {
                    Some((known, _)) => known,
                    None => return head,
                },
            };
        }
    }

    /// A pair of types, with one replaced by what the newest equation that holds here says of it.
    fn rewritten(&self, left: u32, right: u32) -> Option<(u32, u32)> {
        let mut holding = self.equations.iter().rev().filter(|it| it.reach.contains(&self.node));
        let equation = holding.find(|it| it.variable == left || it.variable == right)?;
        Some(if equation.variable == left { (equation.ty, right) } else { (left, equation.ty) })
    }

    pub(super) fn unify(&mut self, left: u32, right: u32) -> Result<(), Failure> {
        self.refine(left, right, None)
    }

    /// Unifies two types. For a pattern that reaches some nodes, the constructor's own variables
    /// take whatever they meet, and any other rigid variable gets an equation for those nodes.
    pub(super) fn refine(
        &mut self,
        left: u32,
        right: u32,
        reach: Option<Range<u32>>,
    ) -> Result<(), Failure> {
        let own = reach.as_ref().map(|reach| level_of(reach.start));
        self.pairs.clear();
        self.pairs.push((left, right));
        while let Some((left, right)) = self.pairs.pop() {
            // A variable takes the other type under the name that it has here.
            let ((left_name, _), (right_name, _)) = (self.heap.named(left), self.heap.named(right));
            let ((left, left_view), (right, right_view)) =
                (self.heap.view(left_name), self.heap.view(right_name));
            match (left_view, right_view) {
                _ if left == right => {}
                (_, View::Rigid { level }) if own == Some(level) => {
                    self.bind(right, MATCH_LEVEL, left_name)?
                }
                // The younger variable links to the older, which keeps chains of links short.
                (View::Variable { level }, View::Variable { level: other }) if other > level => {
                    self.bind(right, other, left)?;
                }
                // The matched value takes the constructor's form, but none of its own variables.
                (View::Variable { level }, View::Apply(f, x))
                    if own.is_some() && right_name == right =>
                {
                    let parts = [f, x].map(|part| {
                        if part & TYPE_KIND == CONSTANT { part } else { self.variable(level) }
                    });
                    (self.heap[left], self.heap[left + 1]) = (LINK, self.heap.append(parts));
                    self.pairs.push((left, right));
                }
                (View::Variable { level }, _) => self.bind(left, level, right_name)?,
                (_, View::Variable { level }) => self.bind(right, level, left_name)?,
                (View::Variant { .. }, View::Variant { .. }) => self.merge(left, right)?,
                (View::Apply(f, x), View::Apply(g, y)) => {
                    self.spend(1)?;
                    self.pairs.extend([(x, y), (f, g)]);
                }
                _ if left == ERROR || right == ERROR => {}
                _ if let Some(pair) = self.rewritten(left, right) => self.pairs.push(pair),
                (View::Rigid { .. }, _) if let Some(reach) = &reach => {
                    self.equate(left, right, reach)?
                }
                (_, View::Rigid { .. }) if let Some(reach) = &reach => {
                    self.equate(right, left, reach)?
                }
                _ => return Err(DIFFERENT),
            }
        }
        Ok(())
    }

    fn equate(&mut self, variable: u32, ty: u32, reach: &Range<u32>) -> Result<(), Failure> {
        self.lower(ty, MATCH_LEVEL, variable)?;
        self.heap[self.list] = self.heap.append([variable, reach.start, self.heap[self.list], ty]);
        self.equations.push(Equation { variable, ty, reach: reach.clone() });
        Ok(())
    }

    /// Starts on another group.
    pub(super) fn enter(&mut self, group: &Group) {
        (self.budget, self.list) = (group.budget, group.claims + EQUAL);
        self.equations.clear();
    }

    fn bind(&mut self, variable: u32, level: u32, ty: u32) -> Result<(), Failure> {
        self.lower(ty, level, variable)?;
        (self.heap[variable], self.heap[variable + 1]) = (LINK, ty);
        Ok(())
    }

    /// Lowers a type's variables to a level, and makes sure that `forbidden` is among them only
    /// inside a variant.
    pub(super) fn lower(&mut self, ty: u32, limit: u32, forbidden: u32) -> Result<(), Failure> {
        self.walk(ty, |heap, part, view, within| match view {
            _ if part == forbidden && within == 0 => Err(INFINITE),
            // The name would make a cycle that its meaning need not, so the alias loses it.
            _ if part == forbidden && within != IN_VARIANT && heap[within] == ALIAS => {
                (heap[within], heap[within + 1]) = (LINK, heap[heap[within + 1] + 1]);
                Ok(false)
            }
            View::Rigid { level } | View::Variant { level, is_fixed: true } if level > limit => {
                Err(ESCAPE)
            }
            _ => Ok(heap.lower(part, view, limit)),
        })
    }

    /// Lowers the variables that occur in a type's inputs. The others can only be those of values
    /// that do not exist, such as an empty list's elements, so they are safe to generalise.
    pub(super) fn restrict(&mut self, ty: u32, limit: u32) -> Result<(), Failure> {
        if let (variant, View::Variant { level, is_fixed: false }) = self.heap.view(ty) {
            let stamp = STAMP_WANTED | self.node;
            let is_new =
                level > limit && std::mem::replace(&mut self.heap[variant + 1], stamp) != stamp;
            return if is_new {
                self.restrict(self.heap[variant + VARIANT_CASES], limit)
            } else {
                Ok(())
            };
        }
        let head = self.head(ty);
        let like = if is_arrow(head) { ARROW } else { head };
        let inputs = match like & NAMED_KIND {
            CONSTANT => self.heap[self.heap[INPUTS] + (like & !NAMED_KIND)],
            CASE => 0,
            _ => u32::MAX,
        };
        self.restrict_arguments(ty, inputs, limit)
    }

    fn restrict_arguments(&mut self, ty: u32, inputs: u32, limit: u32) -> Result<(), Failure> {
        let (ty, View::Apply(function, argument)) = self.heap.view(ty) else { return Ok(()) };
        if inputs == u32::MAX {
            return self.lower(ty, limit, 0);
        }
        self.spend(1)?;
        self.restrict_arguments(function, inputs >> 1 | 1 << 31, limit)?;
        if inputs & 1 != 0 {
            self.lower(argument, limit, 0)
        } else {
            self.restrict(argument, limit)
        }
    }

    /// Whether `pattern` can be made equal to `ty` by binding only an instance's own variables.
    pub(super) fn matches(&mut self, pattern: u32, ty: u32) -> Result<bool, Failure> {
        self.pairs.clear();
        self.pairs.push((pattern, ty));
        while let Some((pattern, ty)) = self.pairs.pop() {
            match (self.heap.view(pattern), self.heap.view(ty)) {
                ((pattern, _), (ty, _)) if pattern == ty => {}
                ((variable, View::Variable { level: MATCH_LEVEL }), _) => {
                    (self.heap[variable], self.heap[variable + 1]) = (LINK, self.heap.named(ty).0);
                }
                ((_, View::Apply(f, x)), (_, View::Apply(g, y))) => {
                    self.spend(1)?;
                    self.pairs.extend([(x, y), (f, g)]);
                }
                ((pattern, _), (ty, _)) => match self.rewritten(pattern, ty) {
                    Some(pair) => self.pairs.push(pair),
                    None => return Ok(false),
                },
            }
        }
        Ok(true)
    }

    /// Makes a scheme for a binder, which quantifies a type's variables above a level.
    pub(super) fn generalise(
        &mut self,
        binder: u32,
        ty: u32,
        limit: u32,
        mut flags: u32,
    ) -> Result<u32, Failure> {
        let mut is_polymorphic = false;
        let stamp = STAMP_BOUND | binder;
        self.walk(ty, |heap, part, view, _| {
            let (View::Variable { level } | View::Variant { level, is_fixed: false }) = view else {
                return Ok(false);
            };
            is_polymorphic |= level > limit;
            flags |= if level == WEAK_LEVEL { OPEN } else { 0 };
            let is_variant = matches!(view, View::Variant { .. });
            Ok(is_variant
                && level > limit
                && std::mem::replace(&mut heap[part + 1], stamp) != stamp)
        })?;
        let scheme = self.heap.append([0, ty, flags, 0]);
        if is_polymorphic {
            self.capture(scheme, limit);
        }
        Ok(scheme)
    }

    /// Replaces the root of the scheme at the heap's end by a copy that is relative to the scheme.
    fn capture(&mut self, scheme: u32, limit: u32) {
        let cells = scheme + SCHEME_CELLS;
        let mut words = vec![scheme + SCHEME_ROOT];
        while let Some(word) = words.pop() {
            let (ty, alias) = self.heap.named(self.heap[word]);
            let is_copied = |heap: &Table<u32>| (cells..heap.len()).contains(&heap[ty + 1]);
            let copy = match self.heap.view(ty).1 {
                _ if let Some(pair) = alias => {
                    let copy = self.heap.append([ALIAS, pair]);
                    words.push(copy + 1);
                    copy
                }
                View::Apply(function, argument) => {
                    let copy = self.heap.append([function, argument]);
                    words.extend([copy + 1, copy]);
                    copy
                }
                View::Variable { level } if level > limit => {
                    if !is_copied(self.heap) {
                        self.heap[ty + 1] = self.heap.append([VARIABLE, ty]);
                    }
                    self.heap[ty + 1]
                }
                View::Variant { level, is_fixed: false } if level > limit => {
                    if !is_copied(self.heap) {
                        let [cases, bounds] =
                            [VARIANT_CASES, VARIANT_BOUNDS].map(|it| self.heap[ty + it]);
                        self.heap[ty + 1] = self.heap.append([VARIANT, ty, cases, bounds]);
                        words.push(self.heap[ty + 1] + VARIANT_CASES);
                    }
                    self.heap[ty + 1]
                }
                _ => {
                    self.heap[word] = ty;
                    continue;
                }
            };
            self.heap[word] = RELATIVE | (copy - cells);
        }
        self.heap[scheme + SCHEME_SIZE] = self.heap.len() - cells;
    }

    /// Copies a scheme's cells. Gives where the copy starts, and its type.
    pub(super) fn instantiate(
        &mut self,
        scheme: u32,
        level: u32,
        is_assumed: bool,
    ) -> Result<(u32, u32), Failure> {
        let (size, base) = (self.heap[scheme + SCHEME_SIZE], self.heap.len());
        self.spend(size / 2)?;
        let relocate = |word: u32| match word {
            RIGID if is_assumed => RIGID | level,
            VARIABLE | RIGID => VARIABLE | level,
            VARIANT => VARIANT | level,
            _ if word & TYPE_KIND == RELATIVE => base + (word & !TYPE_KIND),
            _ => word,
        };
        let cells = (scheme + SCHEME_CELLS) as usize;
        self.heap.0.extend_from_within(cells..cells + size as usize);
        self.heap.0[base as usize..].iter_mut().for_each(|word| *word = relocate(*word));
        Ok((base, relocate(self.heap[scheme + SCHEME_ROOT])))
    }

    /// Visits the leaves of a type and of the aliases in it. The visitor is told what each is within:
    /// nothing, a variant, or the name of an alias. It says whether to go into a variant.
    pub(super) fn walk(
        &mut self,
        ty: u32,
        mut visit: impl FnMut(&mut Table<u32>, u32, View, u32) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        self.parts.clear();
        self.parts.push((ty, 0));
        while let Some((part, within)) = self.parts.pop() {
            let (part, alias) = self.heap.named(part);
            match self.heap.view(alias.unwrap_or(part)) {
                (_, View::Apply(function, argument)) => {
                    self.spend(1)?;
                    let first = if alias.is_some() && within == 0 { part } else { within };
                    self.parts.extend([(argument, within), (function, first)]);
                }
                (leaf, view) => {
                    if visit(self.heap, leaf, view, within)? {
                        self.parts.push((self.heap[leaf + VARIANT_CASES], IN_VARIANT));
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn spend(&mut self, work: u32) -> Result<(), Failure> {
        self.budget = self.budget.checked_sub(work).ok_or(TOO_LARGE)?;
        Ok(())
    }
}

impl Table<u32> {
    /// Lowers a leaf to a level, and says whether it is a variant whose cases must follow.
    pub(super) fn lower(&mut self, leaf: u32, view: View, limit: u32) -> bool {
        let (View::Variable { level } | View::Variant { level, is_fixed: false }) = view else {
            return false;
        };
        if level > limit {
            self[leaf] = self[leaf] & MARKER | limit;
        }
        level > limit && matches!(view, View::Variant { .. })
    }
}
