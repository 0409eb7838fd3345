//! Reads patterns, and checks that each binds its names once on every path.

use frontdoor_core::typed::{BinderId, Case, Head, Pattern, PatternId, PatternKind};
use frontdoor_surface::packed::Tag;
use frontdoor_surface::{Literal, Namespace, Problem};
use rustc_hash::FxHashMap;

use super::Reader;
use crate::layout::ASSUMED;
use crate::link::Member;

/// The binder nodes met so far on one path through a pattern, by the first node of their name.
type Bound = FxHashMap<u32, u32>;

impl Reader<'_> {
    pub(super) fn whole_pattern(&mut self, node: u32) -> PatternId {
        self.pattern(node, &mut Bound::default())
    }

    fn pattern(&mut self, node: u32, bound: &mut Bound) -> PatternId {
        if self.tag(node) == Tag::AnnotatePattern {
            return self.pattern(node + 1, bound);
        }
        let kind = self.pattern_kind(node, bound).unwrap_or_else(|| {
            self.is_broken = true;
            PatternKind::Wildcard
        });
        self.push_pattern(node, self.image.facts[node].ty, kind)
    }

    fn push_pattern(&mut self, node: u32, ty: u32, kind: PatternKind) -> PatternId {
        let ty = self.ty(ty);
        self.module.patterns.push(Pattern { span: self.span(node), ty, kind });
        PatternId::new(self.module.patterns.len() - 1)
    }

    /// What a node is in Core, unless it did not check.
    fn pattern_kind(&mut self, node: u32, bound: &mut Bound) -> Option<PatternKind> {
        let [first, second, _] = self.image.nodes[node].children;
        let mut parts = |reader: &mut Self| -> Vec<PatternId> {
            reader.image.chain(first, 1).map(|link| reader.pattern(link + 1, bound)).collect()
        };
        Some(match self.tag(node) {
            Tag::Wildcard => PatternKind::Wildcard,
            Tag::Binder => PatternKind::Bind(self.bind(node, bound)),
            Tag::ConstantPattern => PatternKind::Literal(self.constant(node).clone()),
            Tag::RangePattern => match (self.constant(first), self.constant(second)) {
                (low @ Literal::Int(..), high) => PatternKind::Range(low.clone(), high.clone()),
                _ => {
                    self.report(
                        node,
                        Problem::Rejected("the bounds of a range must be integers".into()),
                    );
                    return None;
                }
            },
            Tag::ConstructPattern => match (parts(self), self.member(node)?) {
                (mut fields, Member::Constructor(constructor)) => {
                    fields.extend(self.dictionaries(node));
                    PatternKind::Construct(constructor, fields)
                }
                (mut fields, Member::Tag) => PatternKind::Tag(self.tested_tag(node), fields.pop()),
                (fields, _) => PatternKind::Tuple(fields),
            },
            Tag::ArrayPattern => PatternKind::Array(parts(self)),
            Tag::RecordPattern => {
                let (constructor, fields) =
                    self.by_position(node, first, |reader, link| reader.pattern(link + 1, bound))?;
                // The constructor's instance is `owner -> field -> ...`, which types the fields left out.
                let heap = &self.image.heap;
                let mut rest = self.image.facts[node].shape;
                let fields = fields.into_iter().map(|field| {
                    rest = heap[rest + 1];
                    field.unwrap_or_else(|| {
                        self.push_pattern(node, heap[heap[rest] + 1], PatternKind::Wildcard)
                    })
                });
                let fields: Vec<PatternId> = fields.collect();
                PatternKind::Construct(constructor, [fields, self.dictionaries(node)].concat())
            }
            Tag::OrPattern => self.alternatives(first, second, bound),
            Tag::AsPattern => PatternKind::As(self.pattern(first, bound), self.bind(second, bound)),
            _ => return None,
        })
    }

    /// The hash of a pattern's tag. Notes any case that its variant has and its arms leave out.
    fn tested_tag(&mut self, node: u32) -> i32 {
        let ((tested, among), ty) = (self.tag_choice(node), self.ty(self.image.facts[node].ty));
        let hash = Case::hash(&tested.name);
        let Head::Variant(variant) = self.module[ty].head else { return hash };
        let cases = &self.module[variant].cases;
        let is_listed =
            |case: &&Case| among.is_empty() || among.iter().any(|it| it.name == case.name);
        if let Some(missed) = cases.iter().find(|case| !is_listed(case)) {
            let (nodes, places) = (&self.image.nodes, &self.image.places);
            let owner = places[node].owner;
            let covered = if nodes[owner].is(Tag::Arm) { places[owner].owner } else { owner };
            self.unmatched.entry(covered).or_insert_with(|| missed.clone());
        }
        if let Some(twin) =
            cases.iter().find(|it| it.name != tested.name && Case::hash(&it.name) == hash)
        {
            let message = format!(
                "the tags `{}` and `{}` have the same hash; rename one",
                tested.name.text, twin.name.text
            );
            self.report(node, Problem::Rejected(message));
        }
        hash
    }

    /// Patterns that bind the dictionaries which a constructor holds.
    fn dictionaries(&mut self, node: u32) -> Vec<PatternId> {
        let predicates = self.predicates(self.logged(node, ASSUMED).pop().unwrap_or(0));
        let binders = self.assume(&predicates, self.span(node));
        let patterns = binders.into_iter().zip(predicates).map(|(binder, ty)| {
            self.module.patterns.push(Pattern {
                span: self.span(node),
                ty,
                kind: PatternKind::Bind(binder),
            });
            PatternId::new(self.module.patterns.len() - 1)
        });
        patterns.collect()
    }

    fn alternatives(&mut self, first: u32, second: u32, bound: &mut Bound) -> PatternKind {
        let (mut left, mut right) = (Bound::default(), Bound::default());
        let scope = self.givens.len();
        let both = first..self.image.places[second].end;
        let kind =
            PatternKind::Or(self.pattern(first, &mut left), self.pattern(second, &mut right));
        if self.givens.len() > scope
            || self.equations.iter().any(|(reach, ..)| both.contains(&reach.start))
        {
            self.report(
                first,
                Problem::Unsupported(
                    "constructors that hold instances or refine types are not supported in or-patterns".into(),
                ),
            );
        }
        for (name, binder) in left {
            if right.remove(&name).is_none() {
                self.report(binder, Problem::OneSided(self.name(binder).clone()));
            }
            self.bind(binder, bound);
        }
        for binder in right.into_values() {
            self.report(binder, Problem::OneSided(self.name(binder).clone()));
        }
        kind
    }

    fn bind(&mut self, node: u32, bound: &mut Bound) -> BinderId {
        let first = self.image.places[node].referent;
        if let Some(earlier) = bound.insert(first, node) {
            self.report_duplicate(Namespace::Value, self.name(node), earlier, node);
        }
        self.binder(first)
    }
}
