//! Polymorphic types inside other types.
//!
//! Such a type is a constant, which stands for its form, applied to the parts of it that mention
//! none of its own variables. Two are then equal just if unification says so. The constant leads to
//! a scheme, `(context, (parts, body))`, that the solver instantiates to open one.

use frontdoor_core::typed::Global;
use frontdoor_surface::Problem;
use frontdoor_surface::packed::SchemeId;
use rustc_hash::FxHashSet;

use super::Linker;
use super::types::{Substitution, Template};
use crate::layout::*;

/// A constant kind that no type has, for a bound variable while its form is worked out.
const STAND_IN: u32 = CLASS | FORALL;

/// What is left of a polymorphic type without its free parts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Bound(u32),
    Free,
    /// A constant that the solver must find in place.
    Fixed(u32),
    Cell(Box<[Form; 2]>),
}

impl Linker<'_> {
    pub(super) fn forall(
        &mut self,
        template: &mut Template,
        site: Global<u32>,
        scheme: SchemeId,
        under: Substitution<'_>,
    ) -> u32 {
        let scheme = &self.module(site.module).unit.packed.schemes[scheme.index()];
        let bound = STAND_IN + self.stand_ins..STAND_IN + self.stand_ins + scheme.variables.count;
        self.stand_ins += scheme.variables.count;
        let stand_ins: Vec<u32> = bound.clone().collect();
        let under = under.with(scheme.variables, &stand_ins);
        template.foralls += 1;
        let (context, body) = (
            self.context(template, &scheme.context, under),
            self.expand(template, scheme.ty, under),
        );
        template.foralls -= 1;

        let mut splitter =
            Splitter { template, heap: &self.image.heap.0, bound, parts: Vec::new() };
        let context = context.iter().rfold(Form::Fixed(UNIT), |rest, &it| {
            Form::Cell([splitter.predicate(it), rest].into())
        });
        let form = Form::Cell([context, splitter.form(body)].into());
        if splitter.parts.iter().any(|&part| splitter.hides_bound(part, &mut FxHashSet::default()))
        {
            let span = self.module(site.module).unit.packed.types[site.id as usize].span;
            let message =
                "variants that mention a polymorphic field's own variables are not supported";
            self.module_mut(site.module).report(span, Problem::Unsupported(message.into()));
            return ERROR;
        }
        let parts = splitter.parts;

        if !self.forall_constants.contains_key(&form) {
            let (mut opener, first) = (Template::default(), self.links.rigid_names.len() as u32);
            let hidden = self.hidden_variables(&mut opener, site.module, scheme.variables);
            let mut free = Vec::new();
            let Form::Cell(halves) = &form else { unreachable!("it was built as a cell") };
            let [context, body] =
                halves.each_ref().map(|half| self.rebuild(&mut opener, half, &hidden, &mut free));
            let free = self.tuple(&mut opener, free);
            let pair = self.cell(&mut opener, [free, body]);
            let root = self.cell(&mut opener, [context, pair]);
            let scheme = self.scheme(opener, root, QUALIFIED);
            self.forall_constants.insert(form.clone(), FORALL | scheme);
            self.links
                .bound_by_form
                .extend((0..hidden.len()).map(|at| (first + at as u32, (scheme, at))));
        }
        let (constant, parts) = (self.forall_constants[&form], self.tuple(template, parts));
        let names =
            &self.module(site.module).unit.packed.type_variables[scheme.variables.first as usize..];
        self.links.foralls.entry(constant & !CONSTANT_KIND).or_default().insert(site, names);
        self.cell(template, [constant, parts])
    }

    /// A form as a type, with a new variable in `free` for each free part, right to left.
    fn rebuild(
        &mut self,
        template: &mut Template,
        form: &Form,
        hidden: &[u32],
        free: &mut Vec<u32>,
    ) -> u32 {
        match form {
            Form::Bound(index) => hidden[*index as usize],
            Form::Fixed(constant) => *constant,
            Form::Free => {
                free.push(template.variable(0));
                free[free.len() - 1]
            }
            Form::Cell(halves) => {
                let second = self.rebuild(template, &halves[1], hidden, free);
                let first = self.rebuild(template, &halves[0], hidden, free);
                self.cell(template, [first, second])
            }
        }
    }
}

/// Splits a type into its form and its free parts, which it lists right to left.
struct Splitter<'a> {
    template: &'a Template,
    heap: &'a [u32],
    bound: std::ops::Range<u32>,
    parts: Vec<u32>,
}

impl Splitter<'_> {
    fn application(&self, ty: u32) -> Option<[u32; 2]> {
        self.template
            .words(self.heap, ty)?
            .first_chunk()
            .copied()
            .filter(|&[first, _]| first < VARIABLE)
    }

    /// Whether a part that seems free has a variant that mentions a bound variable.
    fn hides_bound(&self, ty: u32, seen: &mut FxHashSet<u32>) -> bool {
        match self.template.words(self.heap, ty) {
            None => self.bound.contains(&ty),
            Some(_) if !seen.insert(ty) => false,
            Some(words) if words[0] & MARKER == VARIANT => {
                self.hides_bound(words[VARIANT_CASES as usize], seen)
            }
            Some(_) => self
                .application(ty)
                .is_some_and(|cell| cell.iter().any(|&it| self.hides_bound(it, seen))),
        }
    }

    fn is_free(&self, ty: u32) -> bool {
        !self.bound.contains(&ty)
            && self.application(ty).is_none_or(|cell| cell.iter().all(|&it| self.is_free(it)))
    }

    fn form(&mut self, ty: u32) -> Form {
        if is_arrow(ty) || ty & CONSTANT_KIND == FORALL {
            return Form::Fixed(ty);
        }
        match self.application(ty) {
            _ if self.is_free(ty) => {
                self.parts.push(ty);
                Form::Free
            }
            Some([first, second]) => {
                let second = self.form(second);
                Form::Cell([self.form(first), second].into())
            }
            None => Form::Bound(ty - self.bound.start),
        }
    }

    /// A predicate keeps its own cells and its class, free or not.
    fn predicate(&mut self, predicate: u32) -> Form {
        let [key, determined] = self.application(predicate).expect("a predicate is a cell");
        let [class, subject] = self.application(key).expect("and so is its key");
        let determined = if determined == UNIT { Form::Fixed(UNIT) } else { self.form(determined) };
        Form::Cell([Form::Cell([Form::Fixed(class), self.form(subject)].into()), determined].into())
    }
}
