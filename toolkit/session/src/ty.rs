//! Core's types, as a guide to the values that have them.

use std::rc::Rc;

use frontdoor_core::typed::{ConstructorId, DataId, Global, Head, Module, ModuleId, Program};
use frontdoor_core::typed::{TypeId, VariableId};

/// A type of some module, with what its variables stand for. It is expanded only as far as it is
/// looked into, since a data type may be recursive.
#[derive(Clone)]
pub(crate) struct Ty<'p> {
    pub(crate) program: &'p Program,
    module: ModuleId,
    id: TypeId,
    bindings: Rc<[(VariableId, Ty<'p>)]>,
}

/// The outermost layer of a [`Ty`].
pub(crate) struct View<'p> {
    pub(crate) head: Head,
    pub(crate) arguments: Vec<Ty<'p>>,
    /// The type that has the head, for the tables of its module.
    pub(crate) owner: Ty<'p>,
}

impl<'p> Ty<'p> {
    pub(crate) fn new(program: &'p Program, module: ModuleId, id: TypeId) -> Self {
        Self { program, module, id, bindings: Rc::default() }
    }

    pub(crate) fn module(&self) -> &'p Module {
        &self.program[self.module]
    }

    /// Another type of the same module, in which variables mean the same.
    pub(crate) fn beside(&self, id: TypeId) -> Self {
        Self { id, ..self.clone() }
    }

    /// Sees through variables that are bound.
    pub(crate) fn view(&self) -> View<'p> {
        let ty = &self.module()[self.id];
        let arguments = ty.arguments.iter().map(|&id| self.beside(id));
        let bound = self.bindings.iter().find(|it| ty.head == Head::Variable(it.0));
        let Some((_, bound)) = bound else {
            return View { head: ty.head, arguments: arguments.collect(), owner: self.clone() };
        };
        let mut view = bound.view();
        view.arguments.extend(arguments);
        view
    }

    /// The types of a constructor's fields, in a value of this type.
    pub(crate) fn fields(&self, id: Global<ConstructorId>) -> Vec<Self> {
        let (constructor, mut bindings) = (&self.program[id], Vec::new());
        self.bind(&self.program[id.module], constructor.result, &mut bindings);
        let inside = Self { module: id.module, bindings: bindings.into(), ..self.clone() };
        let types = constructor.fields.iter().map(|field| inside.beside(field.ty));
        types.filter(|ty| !matches!(ty.view().head, Head::Class(_))).collect()
    }

    fn bind(&self, module: &Module, pattern: TypeId, bindings: &mut Vec<(VariableId, Self)>) {
        let pattern = &module[pattern];
        match pattern.head {
            Head::Variable(variable) if pattern.arguments.is_empty() => {
                bindings.push((variable, self.clone()));
            }
            _ => {
                for (part, &pattern) in self.view().arguments.iter().zip(&pattern.arguments) {
                    part.bind(module, pattern, bindings);
                }
            }
        }
    }
}

/// A data type's constructors that have fields, or those that have none, in the order of their tags.
pub(crate) fn constructors(
    program: &Program,
    data: Global<DataId>,
    with_fields: bool,
) -> impl Iterator<Item = Global<ConstructorId>> {
    let all = program[data].constructors.iter().map(move |&id| Global { module: data.module, id });
    all.filter(move |&id| program[id].fields.is_empty() != with_fields)
}
