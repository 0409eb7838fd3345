//! Reads types from the heap. Variables are numbered as they are met, so Core does not depend on
//! where a checker happened to put its cells.

use frontdoor_core::typed::{
    Case, Global, Head, LabelId, Scheme, Type, TypeId, TypeVariable, VariableId, Variant, VariantId,
};
use frontdoor_surface::{Builtin, Name};

use rustc_hash::FxHashMap;

use super::Reader;
use crate::image::View;
use crate::layout::*;

#[derive(Default)]
pub(super) struct Memo {
    /// With aliases expanded, and then with their names kept.
    by_word: [FxHashMap<u32, TypeId>; 2],
    labels: FxHashMap<u32, LabelId>,
    by_structure: FxHashMap<Type, TypeId>,
}

impl Reader<'_> {
    /// The type for a word. A node that solving never reached has none, and gets the error type.
    pub(super) fn ty(&mut self, word: u32) -> TypeId {
        self.read_type(word, false)
    }

    /// The same, with the aliases that it was written with.
    pub(super) fn written(&mut self, word: u32) -> TypeId {
        self.read_type(word, self.links.has_aliases)
    }

    fn read_type(&mut self, word: u32, keeps_aliases: bool) -> TypeId {
        let heap = &self.image.heap;
        let (word, alias) = heap.named(if word == 0 { ERROR } else { word });
        let alias = alias.filter(|_| keeps_aliases);
        let (word, mut view) = heap.view(alias.unwrap_or(word));
        // A variable is the same however it is reached.
        let memo =
            usize::from(keeps_aliases && matches!(view, View::Apply(..) | View::Variant { .. }));
        if let Some(&id) = self.types.by_word[memo].get(&word) {
            return id;
        }
        if let View::Variant { level, .. } = view {
            return self.variant(word, level, keeps_aliases);
        }
        let (mut head, mut arguments) = (word, Vec::new());
        while let View::Apply(function, argument) = view {
            arguments.push(argument);
            (head, view) = heap.view(function);
        }
        let mut arguments: Vec<TypeId> = arguments
            .into_iter()
            .rev()
            .map(|argument| self.read_type(argument, keeps_aliases))
            .collect();
        let number = (head & !CONSTANT_KIND) as usize;
        let head = match view {
            View::Constant if head & CONSTANT_KIND == CLASS => {
                let class = &self.links.classes[number];
                arguments =
                    self.class_arguments(&class.packed.determined, arguments[0], arguments[1]);
                Head::Class(class.id)
            }
            View::Constant if head & CONSTANT_KIND == FORALL => {
                self.first_site(number as u32).map_or(Head::Error, |(site, _)| Head::Forall(site))
            }
            View::Constant if head != ARROW && is_arrow(head) => {
                let label = Head::Label(self.label(head));
                if let Some(parameter) = arguments.first_mut() {
                    *parameter = self.intern(Type { head: label, arguments: vec![*parameter] });
                }
                Head::Builtin(Builtin::Arrow)
            }
            View::Constant => self.links.heads[number],
            _ if head != word => {
                let variable = self.ty(head);
                self.module[variable].head
            }
            View::Variable { level: WEAK_LEVEL } | View::Rigid { level: WEAK_LEVEL } => {
                self.variable(TypeVariable::Weak)
            }
            View::Rigid { .. } if heap[head + 1] != NONE => {
                self.variable(self.rigid(heap[head + 1]))
            }
            _ => self.variable(TypeVariable::Inferred),
        };
        let id = self.intern(Type { head, arguments });
        self.types.by_word[memo].insert(word, id);
        id
    }

    /// The first place within this module's reach where a form of polymorphic type is written.
    fn first_site(&self, form: u32) -> Option<(Global<u32>, &[Name])> {
        let mut sites = self.links.foralls[&form].iter().map(|(&site, &names)| (site, names));
        sites.find(|(site, _)| self.linked.closure.contains(&site.module))
    }

    fn rigid(&self, number: u32) -> TypeVariable {
        let bound = self.links.bound_by_form.get(&number);
        let own = bound.and_then(|&(form, at)| self.first_site(form)?.1.get(at));
        TypeVariable::Rigid(own.unwrap_or(self.links.rigid_names[number as usize]).clone())
    }

    fn label(&mut self, arrow: u32) -> LabelId {
        *self.types.labels.entry(arrow).or_insert_with(|| {
            self.module.labels.push(self.links.label(arrow));
            LabelId::new(self.module.labels.len() - 1)
        })
    }

    fn variant(&mut self, word: u32, level: u32, keeps_aliases: bool) -> TypeId {
        let (heap, links, row) = (&self.image.heap, self.links, self.module.variants.len());
        self.module.variants.push(Variant::default());
        let id =
            self.intern(Type { head: Head::Variant(VariantId::new(row)), arguments: Vec::new() });
        self.types.by_word[usize::from(keeps_aliases)].insert(word, id);
        let mut cases = Vec::from_iter(heap.cases(word));
        cases.sort_by_key(|&(case, _)| &links.name(case).text);
        let cases = cases.into_iter().map(|(case, argument)| Case {
            name: links.name(case).clone(),
            is_needed: case & PRESENT != 0,
            argument: (case & HAS_ARGUMENT != 0).then(|| self.read_type(argument, keeps_aliases)),
        });
        let is_closed = heap[word + VARIANT_BOUNDS] & CLOSED != 0;
        self.module.variants[row] =
            Variant { cases: cases.collect(), is_closed, is_weak: level == WEAK_LEVEL };
        id
    }

    pub(super) fn intern(&mut self, ty: Type) -> TypeId {
        *self.types.by_structure.entry(ty).or_insert_with_key(|ty| {
            self.module.types.push(ty.clone());
            TypeId::new(self.module.types.len() - 1)
        })
    }

    /// A predicate's arguments in the order of its class's parameters.
    fn class_arguments(
        &self,
        is_determined: &[bool],
        subject: TypeId,
        determined: TypeId,
    ) -> Vec<TypeId> {
        let is_single = is_determined.iter().filter(|&&it| !it).count() == 1;
        let subjects = if is_single { &[subject] } else { &self.module[subject].arguments[..] };
        let mut halves = [subjects.iter(), self.module[determined].arguments.iter()];
        is_determined.iter().filter_map(|&it| halves[usize::from(it)].next().copied()).collect()
    }

    fn variable(&mut self, variable: TypeVariable) -> Head {
        self.module.variables.push(variable);
        Head::Variable(VariableId::new(self.module.variables.len() - 1))
    }

    /// A type with the variables that the scheme at `scheme`, if any, was made from, and with
    /// its signature's context or else the inferred one.
    pub(super) fn scheme(&mut self, scheme: u32, ty: u32, inferred: u32) -> Scheme {
        let (heap, ty, written) = (&self.image.heap, self.ty(ty), self.written(ty));
        let is_declared =
            heap[scheme + SCHEME_FLAGS] & QUALIFIED != 0 && heap[scheme + SCHEME_INSIDE] != 0;
        let context = self.predicates(if is_declared {
            heap[heap[scheme + SCHEME_INSIDE]]
        } else {
            inferred
        });
        let variables = self.image.heap.quantified(scheme).filter_map(|(_, original)| {
            let variable = self.ty(original);
            match self.module[variable].head {
                Head::Variable(variable) => Some(variable),
                _ => None,
            }
        });
        Scheme { variables: variables.collect(), context, ty, written }
    }

    /// What a use put for each variable of its scheme.
    pub(super) fn type_arguments(&mut self, node: u32) -> Vec<TypeId> {
        let Fact { scheme, mark: instance, .. } = self.image.facts[node];
        self.image.heap.quantified(scheme).map(|(offset, _)| self.ty(instance + offset)).collect()
    }
}
