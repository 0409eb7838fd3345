//! Finds which tag patterns close their variant: those at a place where no arm matches anything.

use indexmap::{IndexMap, IndexSet};

use super::Packer;
use crate::packed::{Case, Choice};
use crate::{Ident, Name, Path, Pattern, PatternKind};

/// What the patterns at one place must share for their parts to be at the same places.
#[derive(PartialEq, Eq, Hash)]
enum Outside<'p> {
    Width(usize),
    Named(Option<&'p Name>),
}

#[derive(PartialEq, Eq, Hash)]
enum Part<'p> {
    Position(usize),
    Field(&'p Name),
}

fn case(tag: &Ident, has_argument: bool) -> Case {
    Case { name: tag.name.clone(), has_argument }
}

impl Packer<'_> {
    /// The choice for a tag whose variant may have any other cases.
    pub(super) fn open_tag(&mut self, tag: &Ident, has_argument: bool) -> u32 {
        self.choices.intern(Choice::Tag(case(tag, has_argument), Vec::new()))
    }

    /// Looks ahead at patterns that are tried against one value.
    pub(super) fn close_variants<'p>(
        &mut self,
        patterns: impl IntoIterator<Item = &'p Pattern, IntoIter: Clone>,
    ) {
        let patterns = patterns.into_iter();
        if patterns.clone().any(has_tag) {
            self.close_place(patterns.collect());
        }
    }

    fn close_place(&mut self, mut patterns: Vec<&Pattern>) {
        let (mut tags, mut groups) =
            (Vec::new(), IndexMap::<_, (usize, IndexMap<_, Vec<_>>)>::new());
        patterns.reverse();
        while let Some(pattern) = patterns.pop() {
            match &pattern.kind {
                PatternKind::Wildcard | PatternKind::Bind(_) | PatternKind::Error => return,
                PatternKind::Or(first, second) => patterns.extend([&**second, first]),
                PatternKind::As(inner, _) | PatternKind::Annotate(inner, _) => patterns.push(inner),
                kind => {
                    if let PatternKind::Tag(tag, argument) = kind {
                        tags.push((pattern, case(tag, argument.is_some())));
                    }
                    let (outside, parts) = split(kind);
                    let (count, places) = groups.entry(outside).or_default();
                    *count += 1;
                    parts
                        .into_iter()
                        .for_each(|(part, inner)| places.entry(part).or_default().push(inner));
                }
            }
        }
        let among: IndexSet<&Case> = tags.iter().map(|(_, case)| case).collect();
        let among: Vec<Case> = among.into_iter().cloned().collect();
        for (pattern, case) in tags {
            let choice = self.choices.intern(Choice::Tag(case, among.clone()));
            self.closed.insert(pattern, choice);
        }
        // A record pattern matches anything in a field that it leaves out.
        for (count, places) in groups.into_values() {
            places
                .into_values()
                .filter(|place| place.len() == count)
                .for_each(|place| self.close_place(place));
        }
    }
}

fn split<'p>(kind: &'p PatternKind) -> (Outside<'p>, Vec<(Part<'p>, &'p Pattern)>) {
    let named = |choice: &'p [Path]| Outside::Named(choice.first().map(|path| &path.name));
    let by_position = |parts: &'p [Pattern]| (0..).map(Part::Position).zip(parts).collect();
    match kind {
        PatternKind::Tuple(parts) | PatternKind::Array(parts) => {
            (Outside::Width(parts.len()), by_position(parts))
        }
        PatternKind::Construct(choice, parts) => (named(choice), by_position(parts)),
        PatternKind::Record(choice, fields) => (
            named(choice),
            fields.iter().map(|(field, inner)| (Part::Field(&field.name), inner)).collect(),
        ),
        PatternKind::Tag(tag, argument) => (
            Outside::Named(Some(&tag.name)),
            argument.iter().map(|it| (Part::Position(0), &**it)).collect(),
        ),
        _ => (Outside::Named(None), Vec::new()),
    }
}

fn has_tag(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Tag(..) => true,
        PatternKind::Tuple(parts)
        | PatternKind::Array(parts)
        | PatternKind::Construct(_, parts) => parts.iter().any(has_tag),
        PatternKind::Record(_, fields) => fields.iter().any(|(_, inner)| has_tag(inner)),
        PatternKind::Or(first, second) => has_tag(first) || has_tag(second),
        PatternKind::As(inner, _) | PatternKind::Annotate(inner, _) => has_tag(inner),
        _ => false,
    }
}
