//! Lays variant types out, and makes the members that build and match their cases.

use frontdoor_core::typed::Global;
use frontdoor_surface::packed::{self, Case, DeclarationKind, TypeId};
use frontdoor_surface::{Bound, Problem};

use super::members::Header;
use super::resolve::Applied;
use super::types::{Substitution, Template};
use super::{Linker, Member};
use crate::layout::*;

impl<'a> Linker<'a> {
    /// The constant for a case that a variant allows.
    pub(super) fn case(&mut self, Case { name, has_argument }: &Case) -> u32 {
        CASE | self.name_bits(name) | if *has_argument { HAS_ARGUMENT } else { 0 }
    }

    /// A variant without cases, so that they can refer to it.
    pub(super) fn start_variant(&mut self, template: &mut Template, bounds: u32) -> u32 {
        match template.level {
            Some(level) => self.image.heap.append([VARIANT | level, 0, UNIT, bounds]),
            None => {
                let variant = template.push([VARIANT, 0]);
                template.push([UNIT, bounds]);
                variant
            }
        }
    }

    /// Gives a variant its cases: the constant of each, and the type of its argument.
    pub(super) fn finish_variant(
        &mut self,
        template: &mut Template,
        variant: u32,
        mut cases: Vec<(u32, u32)>,
    ) {
        cases.sort_by_key(|(case, _)| case & NAME);
        cases.dedup_by_key(|(case, _)| *case & NAME);
        let list = cases
            .into_iter()
            .rfold(UNIT, |rest, (case, argument)| self.apply(template, case, [argument, rest]));
        match template.level {
            Some(_) => self.image.heap[variant + VARIANT_CASES] = list,
            None => template.cells[((variant & !TYPE_KIND) + VARIANT_CASES) as usize] = list,
        }
    }

    pub(super) fn expand_variant(
        &mut self,
        template: &mut Template,
        site: TypeId,
        under: Substitution<'_>,
    ) -> u32 {
        let key = (Global { module: under.module, id: site }, under.types.to_vec());
        if let Some(&variant) = template.variants.get(&key) {
            return variant;
        }
        let bound = &self.written_variant(key.0).bound;
        let closed = if *bound == Bound::AtLeast { 0 } else { CLOSED };
        let fixed = if *bound != Bound::Exactly && template.level.is_some() { FIXED } else { 0 };
        let variant = self.start_variant(template, closed | fixed);
        template.variants.insert(key, variant);

        let mut cases = Vec::new();
        self.gather_cases(template, site, under, &mut cases);
        for (case, _) in &mut cases {
            let is_optional =
                matches!(bound, Bound::AtMost(needed) if !needed.contains(self.links.name(*case)));
            *case |= if is_optional { 0 } else { PRESENT };
        }
        self.finish_variant(template, variant, cases);
        variant
    }

    fn written_variant(&self, site: Global<TypeId>) -> &'a packed::Variant {
        let packed = &self.module(site.module).unit.packed;
        match packed.types[site.id.index()].head {
            packed::Head::Variant(row) => &packed.variants[row.index()],
            _ => unreachable!("it was resolved as a variant"),
        }
    }

    /// Lists the cases of a variant, or of an alias for one, with those that it includes.
    fn gather_cases(
        &mut self,
        template: &mut Template,
        ty: TypeId,
        under: Substitution<'_>,
        cases: &mut Vec<(u32, u32)>,
    ) {
        let module = self.module(under.module);
        let written = &module.unit.packed.types[ty.index()];
        match module.type_heads[ty.index()] {
            Applied::Variant(site) if site == ty => {
                let variant = self.written_variant(Global { module: under.module, id: site });
                for (case, &argument) in variant.cases.iter().zip(&written.arguments) {
                    match case {
                        Some(case) => {
                            cases.push((self.case(case), self.expand(template, argument, under)))
                        }
                        None => self.gather_cases(template, argument, under, cases),
                    }
                }
            }
            Applied::Alias(Global { module, id: row }) => {
                let alias = &self.module(module).unit.packed.declarations[row];
                let DeclarationKind::Alias(body) = alias.kind else {
                    unreachable!("it was resolved as an alias")
                };
                let own: Vec<u32> =
                    written.arguments.iter().map(|&it| self.expand(template, it, under)).collect();
                self.gather_cases(
                    template,
                    body,
                    Substitution::closed(module, alias.parameters, &own),
                    cases,
                );
            }
            Applied::Error => {}
            _ => {
                let problem =
                    Problem::Rejected("only a variant's cases can be included in another".into());
                self.module_mut(under.module).report(written.span, problem);
            }
        }
    }

    /// The member for a case of a variant that has at most those `among`, or any if there are none.
    pub(super) fn tag_member(&mut self, case: &Case, among: &[Case]) -> u32 {
        let mut template = Template::default();
        let (listed, bounds, present) = if among.is_empty() {
            (std::slice::from_ref(case), 0, PRESENT)
        } else {
            (among, CLOSED, 0)
        };
        let cases = listed.iter().map(|it| {
            (self.case(it) | present, if it.has_argument { template.variable(0) } else { UNIT })
        });
        let cases: Vec<(u32, u32)> = cases.collect();
        let position = listed.iter().position(|it| it == case).expect("the tables are valid");
        let (constant, argument) = cases[position];

        let variant = self.start_variant(&mut template, bounds);
        self.finish_variant(&mut template, variant, cases);
        let parameters = &[variant, argument][..1 + usize::from(case.has_argument)];
        let root = self.function(&mut template, parameters, UNIT);
        let (key, last) = match among.len() as u32 {
            0 => (1 + (constant & NAME), ENDLESS),
            count => (position as u32, count - 1),
        };
        let header = Header { head: 0, key, last, count: case.has_argument.into() };
        let scheme = self.member_scheme(header, template, root, TOLERANT);
        self.links.members.insert(scheme, Member::Tag);
        scheme
    }
}
