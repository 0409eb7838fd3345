//! Reads types from the heap. Variables are numbered as they are met, so Core does not depend on
//! where a checker happened to put its cells.

use frontdoor_core::typed::{Head, Scheme, Type, TypeId, TypeVariable, VariableId};

use rustc_hash::FxHashMap;

use super::Reader;
use crate::image::View;
use crate::layout::*;

#[derive(Default)]
pub(super) struct Memo {
    by_word: FxHashMap<u32, TypeId>,
    by_structure: FxHashMap<Type, TypeId>,
}

impl Reader<'_> {
    /// The type for a word. A node that solving never reached has none, and gets the error type.
    pub(super) fn ty(&mut self, word: u32) -> TypeId {
        let heap = &self.image.heap;
        let (word, mut view) = heap.view(if word == 0 { ERROR } else { word });
        if let Some(&id) = self.types.by_word.get(&word) {
            return id;
        }
        let (mut head, mut arguments) = (word, Vec::new());
        while let View::Apply(function, argument) = view {
            arguments.push(argument);
            (head, view) = heap.view(function);
        }
        let mut arguments: Vec<TypeId> =
            arguments.into_iter().rev().map(|argument| self.ty(argument)).collect();
        let number = (head & !CONSTANT_KIND) as usize;
        let head = match view {
            View::Constant if head & CONSTANT_KIND == CLASS => {
                let class = &self.links.classes[number];
                arguments =
                    self.class_arguments(&class.packed.determined, arguments[0], arguments[1]);
                Head::Class(class.id)
            }
            View::Constant if head & CONSTANT_KIND == FORALL => {
                let mut sites = self.links.foralls[&(number as u32)].iter();
                sites
                    .find(|site| self.linked.closure.contains(&site.module))
                    .map_or(Head::Error, |&site| Head::Forall(site))
            }
            View::Constant => self.links.heads[number],
            _ if head != word => {
                let variable = self.ty(head);
                self.module[variable].head
            }
            View::Variable { level: WEAK_LEVEL } | View::Rigid { level: WEAK_LEVEL } => {
                self.variable(TypeVariable::Weak)
            }
            View::Rigid { .. } => self.variable(TypeVariable::Rigid(
                self.links.rigid_names[heap[head + 1] as usize].clone(),
            )),
            _ => self.variable(TypeVariable::Inferred),
        };
        let id = self.intern(Type { head, arguments });
        self.types.by_word.insert(word, id);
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
        let (heap, ty) = (&self.image.heap, self.ty(ty));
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
        Scheme { variables: variables.collect(), context, ty }
    }

    /// What a use put for each variable of its scheme.
    pub(super) fn type_arguments(&mut self, node: u32) -> Vec<TypeId> {
        let Fact { scheme, mark: instance, .. } = self.image.facts[node];
        self.image.heap.quantified(scheme).map(|(offset, _)| self.ty(instance + offset)).collect()
    }
}
