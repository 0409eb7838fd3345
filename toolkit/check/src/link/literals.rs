//! Gives literals the small keys by which coverage compares them.

use std::ops::RangeInclusive;

use frontdoor_core::typed::{Head, ModuleId};
use frontdoor_surface::{Builtin, Literal};
use rustc_hash::FxHashMap;

use super::Linker;
use super::members::Header;
use super::types::Template;
use crate::layout::ENDLESS;

/// For each ordered type, its values cut into segments: one for each of a module's literals and
/// one for each gap. A segment's number is its key, and it is stored as its first value.
#[derive(Default)]
pub(crate) struct Scales(FxHashMap<Builtin, Vec<i128>>);

/// A literal's value, and all values of its type, if they can be counted.
fn ordinal(literal: &Literal) -> Option<(i128, RangeInclusive<i128>)> {
    match *literal {
        Literal::Bool(value) => Some((value.into(), 0..=1)),
        Literal::Int(ty, value) => Some((value, ty.range())),
        Literal::Float(_) | Literal::String(_) => None,
    }
}

impl Scales {
    fn new(literals: &[Literal]) -> Self {
        let mut scales: FxHashMap<Builtin, Vec<i128>> = FxHashMap::default();
        for (literal, (value, all)) in literals.iter().filter_map(|it| Some((it, ordinal(it)?))) {
            let starts =
                [*all.start(), value, value + 1].into_iter().filter(|start| all.contains(start));
            scales.entry(literal.ty()).or_default().extend(starts);
        }
        for starts in scales.values_mut() {
            starts.sort_unstable();
            starts.dedup();
        }
        Self(scales)
    }

    /// The key of a literal that can be counted, and the last of its type.
    fn key(&self, literal: &Literal) -> Option<(u32, u32)> {
        let ((value, _), starts) = (ordinal(literal)?, &self.0[&literal.ty()]);
        Some((starts.partition_point(|&start| start < value) as u32, starts.len() as u32 - 1))
    }

    /// The values of a literal's type that have these keys, if they can be counted.
    pub(crate) fn values(
        &self,
        literal: &Literal,
        low: u32,
        high: u32,
    ) -> Option<RangeInclusive<i128>> {
        let ((_, all), starts) = (ordinal(literal)?, &self.0[&literal.ty()]);
        Some(
            starts[low as usize]
                ..=starts.get(high as usize + 1).map_or(*all.end(), |next| next - 1),
        )
    }
}

impl Linker<'_> {
    /// A member for each of a module's constants.
    pub(super) fn link_constants(&mut self, module: ModuleId) -> Vec<u32> {
        let constants = &self.module(module).unit.packed.constants;
        let scales = Scales::new(constants);
        let members = (1..).zip(constants).map(|(row, literal)| {
            let (key, last) = scales.key(literal).unwrap_or((row, ENDLESS));
            let head = self.constant(Head::Builtin(literal.ty()));
            self.member_scheme(Header { head, key, last, count: 0 }, Template::default(), head, 0)
        });
        let members = members.collect();
        self.module_mut(module).scales = scales;
        members
    }
}
