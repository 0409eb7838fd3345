//! Export lists.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::import::{children, listed};
use super::interface::Entities;
use super::{Lowerer, builtin};
use crate::entity::{Constructor, TypeName, Variable};
use crate::library::PRELUDE;
use crate::scope::{Entity, Table};
use crate::syntax::{Field, Kind, Node, Written};

/// One namespace of the exports, in which a spelling has one meaning.
type Exported<T> = BTreeMap<Arc<str>, Arc<T>>;

impl Lowerer<'_> {
    /// What the module exports. With no list, that is its `own` declarations.
    pub(super) fn exports(&mut self, header: Option<Node>, own: Entities) -> Entities {
        let Some(list) = header.and_then(|header| header.field(Field::Exports)) else { return own };
        let in_scope = Entities {
            variables: self.top.variables.entries().map(|it| it.entity.clone()).collect(),
            constructors: self.top.constructors.entries().map(|it| it.entity.clone()).collect(),
            types: Vec::new(),
        };
        let mut items = Vec::new();
        for item in list.children() {
            items.push((item.span(), self.export(item, &in_scope)));
        }
        if self.source.is_library && &*self.module == PRELUDE {
            items.push((list.span(), builtin::public()));
        }
        let mut variables = Exported::<Variable>::new();
        let mut constructors = Exported::<Constructor>::new();
        let mut types = Exported::<TypeName>::new();
        for (span, entities) in items {
            self.add_exports(span, &mut variables, entities.variables);
            self.add_exports(span, &mut constructors, entities.constructors);
            self.add_exports(span, &mut types, entities.types);
        }
        Entities {
            variables: variables.into_values().collect(),
            constructors: constructors.into_values().collect(),
            types: types.into_values().collect(),
        }
    }

    fn export(&mut self, item: Node, in_scope: &Entities) -> Entities {
        if item.kind() == Kind::ModuleExport {
            let module = item.required(Field::Module).text();
            if !self.qualifiers.iter().any(|qualifier| &**qualifier == module) {
                self.error(Code::UNBOUND, item.span(), format!("{module} is not imported"));
            }
            return Entities {
                variables: whole(&self.top.variables, module),
                constructors: whole(&self.top.constructors, module),
                types: whole(&self.top.types, module),
            };
        }
        let (node, mut found) = (listed(item), Entities::default());
        let name = Written::of(node);
        if !name.is_constructor() {
            found.variables.extend(self.resolve(node.span(), name));
        } else if let Some(parent) = self.resolve::<TypeName>(node.span(), name) {
            let missing;
            (found, missing) = children(item, &parent, in_scope);
            found.types.push(parent);
            for child in missing {
                let text = Written::of(child).text;
                let message = format!("`{text}` is not a constructor, field or method of `{name}`");
                self.error(Code::UNBOUND, child.span(), message);
            }
        }
        found
    }

    fn add_exports<T: Entity>(&mut self, span: Span, all: &mut Exported<T>, new: Vec<Arc<T>>) {
        for entity in new {
            let global = entity.global().clone();
            if all.insert(global.name.clone(), entity).is_some_and(|old| *old.global() != global) {
                let message = format!("two different things are exported as `{}`", global.name);
                self.error(Code::DUPLICATE, span, message);
            }
        }
    }
}

/// What `module M` exports: all that is in scope both as `x` and as `M.x`.
fn whole<T: Entity>(table: &Table<T>, module: &str) -> Vec<Arc<T>> {
    let is_unqualified = |entity: &&Arc<T>| {
        let meanings = table.meanings((*entity.global().name).into());
        meanings.iter().any(|meaning| meaning.global() == entity.global())
    };
    let mut entities = Vec::from_iter(table.under(Some(module)).filter(is_unqualified).cloned());
    entities.sort_by(|left, right| left.global().cmp(right.global()));
    entities
}
