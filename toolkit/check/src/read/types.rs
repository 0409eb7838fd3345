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
        let head = match view {
            View::Constant => self.links.heads[(head & !TYPE_KIND) as usize],
            _ if head != word => {
                let variable = self.ty(head);
                self.module[variable].head
            }
            View::Variable { level: WEAK_LEVEL } | View::Rigid { level: WEAK_LEVEL } => {
                self.variable(TypeVariable::Weak)
            }
            View::Rigid { .. } => {
                let name = &self.linked.unit.packed.type_variables[heap[head + 1] as usize];
                self.variable(TypeVariable::Rigid(name.clone()))
            }
            _ => self.variable(TypeVariable::Inferred),
        };
        let ty = Type {
            head,
            arguments: arguments.into_iter().rev().map(|argument| self.ty(argument)).collect(),
        };
        let id = *self.types.by_structure.entry(ty).or_insert_with_key(|ty| {
            self.module.types.push(ty.clone());
            TypeId::new(self.module.types.len() - 1)
        });
        self.types.by_word.insert(word, id);
        id
    }

    fn variable(&mut self, variable: TypeVariable) -> Head {
        self.module.variables.push(variable);
        Head::Variable(VariableId::new(self.module.variables.len() - 1))
    }

    /// A type with the variables that the scheme at `scheme`, if any, was made from.
    pub(super) fn scheme(&mut self, scheme: u32, ty: u32) -> Scheme {
        let ty = self.ty(ty);
        let variables = self.image.heap.quantified(scheme).filter_map(|(_, original)| {
            let variable = self.ty(original);
            match self.module[variable].head {
                Head::Variable(variable) => Some(variable),
                _ => None,
            }
        });
        Scheme { variables: variables.collect(), ty }
    }

    /// What a use put for each variable of its scheme.
    pub(super) fn type_arguments(&mut self, node: u32) -> Vec<TypeId> {
        let Fact { scheme, mark: instance, .. } = self.image.facts[node];
        self.image.heap.quantified(scheme).map(|(offset, _)| self.ty(instance + offset)).collect()
    }
}
