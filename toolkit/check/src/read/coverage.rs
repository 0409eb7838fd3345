//! Reports coverage verdicts, replaying an incomplete match on the CPU for an example.

use frontdoor_core::typed::{ConstructorId, Global};
use frontdoor_surface::packed::Tag;
use frontdoor_surface::{At, Finding, IntType, Literal, Pattern, PatternKind, Problem, Span};
use rustc_hash::FxHashMap;

use super::Reader;
use crate::cpu::cover::{self, Address, Knowledge};
use crate::layout::*;
use crate::link::Member;

type Known = FxHashMap<Address, Knowledge>;

const AT: At = At(Span::new(0, 0));

impl Reader<'_> {
    pub(super) fn report_coverage(&mut self, node: u32) {
        let image = self.image;
        let tag = self.tag(node);
        let has_arms = matches!(tag, Tag::Match | Tag::Try);
        let arms = || image.chain(if has_arms { image.nodes[node].children[1] } else { NONE }, 2);
        let span = self.span(if has_arms { node } else { node + 1 });
        match image.facts[node].mark {
            GAVE_UP => {
                let problem =
                    Problem::Limit("this match is too intricate to check for coverage".into());
                return self.findings.push(Finding { span, problem });
            }
            INCOMPLETE
                if tag != Tag::Try
                    && let Some(known) = self.certain_gap(node) =>
            {
                let example = self.example(&known, cover::WHOLE);
                let guarded =
                    arms().any(|arm| image.nodes[image.nodes[arm].children[1]].is(Tag::Guard));
                self.findings
                    .push(Finding { span, problem: Problem::Incomplete { example, guarded } });
            }
            _ if let Some(missed) = self.unmatched.remove(&node).filter(|_| tag != Tag::Try) => {
                let example = AT.pattern(PatternKind::Tag(
                    AT.ident(missed.name),
                    missed.argument.map(|_| AT.wildcard().into()),
                ));
                self.findings.push(Finding {
                    span,
                    problem: Problem::Incomplete { example, guarded: false },
                });
            }
            _ => {}
        }
        for arm in arms().filter(|&arm| image.facts[arm].mark != REACHED) {
            self.findings.push(Finding { span: self.span(arm + 1), problem: Problem::Unreachable });
        }
    }

    /// Values that a match misses, unless their indexed constructors may be impossible at its types.
    fn certain_gap(&self, node: u32) -> Option<Known> {
        let known = cover::counterexample(self.image, node);
        let is_indexed = |it: &Knowledge| match self.member(it.pattern) {
            Some(Member::Constructor(tested)) => {
                let missed =
                    self.links.constructor(tested).declaration.constructors().get(it.low as usize);
                missed.is_some_and(|it| it.result.is_some())
            }
            _ => false,
        };
        (!known.values().any(is_indexed)).then_some(known)
    }

    /// A pattern for values that agree with what is known at an address.
    fn example(&self, known: &Known, address: Address) -> Pattern {
        let Some(&Knowledge { pattern, position, low, high }) = known.get(&address) else {
            return AT.wildcard();
        };
        let fields = |count: usize| -> Vec<Pattern> {
            (1..=count as u32).rev().map(|field| self.example(known, (position, field))).collect()
        };
        AT.pattern(match (self.tag(pattern), self.member(pattern)) {
            (Tag::ArrayPattern, _) => PatternKind::Array(fields(low as usize)),
            (Tag::ConstantPattern, _) => {
                PatternKind::Literal(self.literal_between(pattern, low, high))
            }
            (Tag::RangePattern, _) => {
                PatternKind::Literal(self.literal_between(pattern + 1, low, high))
            }
            (_, Some(Member::Tag))
                if let Some(case) = self.tag_choice(pattern).1.get(low as usize) =>
            {
                PatternKind::Tag(
                    AT.ident(case.name.clone()),
                    fields(case.has_argument.into()).pop().map(Box::new),
                )
            }
            (_, Some(Member::Tuple(width))) => PatternKind::Tuple(fields(width as usize)),
            (_, Some(Member::Constructor(tested)))
                if self.links.constructor(tested).owner.is_some() =>
            {
                let id = ConstructorId(tested.id.0 - self.links.constructor(tested).key + low);
                let missed = self.links.constructor(Global { id, ..tested }).packed;
                let path =
                    vec![AT.qualified(&self.program[tested.module].name, missed.name.name.clone())];
                let fields = fields(missed.fields.len());
                let names: Option<Vec<_>> =
                    missed.fields.iter().map(|it| Some(AT.ident(it.name.clone()?.name))).collect();
                match names.filter(|names| !names.is_empty()) {
                    Some(names) => {
                        PatternKind::Record(path, names.into_iter().zip(fields).collect())
                    }
                    None => PatternKind::Construct(path, fields),
                }
            }
            _ => PatternKind::Wildcard,
        })
    }

    /// A plain literal of a pattern's type, with a key from `low` to `high`.
    fn literal_between(&self, pattern: u32, low: u32, high: u32) -> Literal {
        let like = self.constant(pattern);
        let constants = &self.linked.unit.packed.constants;
        match (like, self.linked.scales.values(like, low, high)) {
            (Literal::Int(ty, _), Some(values)) => {
                // Bytes are most often characters.
                let plainest = if *ty == IntType::U8 { b'a'.into() } else { 0 };
                Literal::Int(*ty, plainest.max(*values.start()).min(*values.end()))
            }
            (_, Some(values)) => Literal::Bool(*values.start() == 1),
            // Other keys are rows of the constants, counted from one, and zero is all other values.
            (_, None) => {
                let nth = |n: u32| match like {
                    Literal::Float(_) => Literal::float(n.into()),
                    _ => Literal::String(vec![b'*'; n as usize]),
                };
                let listed =
                    constants.get((low as usize).wrapping_sub(1)).filter(|it| it.ty() == like.ty());
                listed
                    .cloned()
                    .or_else(|| (0..).map(nth).find(|other| !constants.contains(other)))
                    .expect("constants are finite")
            }
        }
    }
}
