//! Entries of a session, each of which starts in the scope in which an earlier module ended.

use std::collections::BTreeSet;
use std::sync::Arc;

use frontdoor_sdk::surface::{At, Definition, ItemKind};
use frontdoor_sdk::{Code, Interfaces, Request};

use super::Lowerer;
use super::interface::{Entities, Interface};
use crate::entity::Variable;
use crate::extension::Extensions;
use crate::interactive::Shape;
use crate::library::{self, ENTRY};
use crate::read::Syntax;
use crate::scope::{Entity, Route, Table, TopLevel};
use crate::syntax::{Field, Kind, Node, Written};

/// The interface of a session's file or entry, with all that was in scope at its end.
pub(crate) struct Ending {
    pub(super) interface: Interface,
    pub(super) top: TopLevel,
    pub(super) qualifiers: BTreeSet<Arc<str>>,
    pub(super) opened: Vec<(Arc<str>, Route, Vec<Arc<str>>)>,
    pub(super) extensions: Extensions,
}

impl Ending {
    /// Every way to write a name.
    pub(crate) fn names(&self) -> Vec<String> {
        fn of<T: Entity>(table: &Table<T>) -> impl Iterator<Item = String> {
            table.entries().flat_map(|entry| {
                let (name, route) = (&entry.entity.global().name, &entry.route);
                let plain = (!route.needs_qualifier).then(|| name.to_string());
                plain.into_iter().chain([format!("{}.{name}", route.qualifier)])
            })
        }
        let TopLevel { variables, constructors, types } = &self.top;
        of(variables).chain(of(constructors)).chain(of(types)).collect()
    }
}

/// The library's modules that an entry uses as qualifiers. As in GHCi, they need no import.
pub(crate) fn implicit_requests(syntax: &Syntax) -> Vec<Request> {
    let names = syntax.tree.root().descendants().filter(|node| node.kind() == Kind::Qualified);
    let qualifiers = names.filter_map(|node| Written::of(node).qualifier);
    let public = qualifiers.filter(|&it| library::public_modules().any(|module| module == it));
    let span = syntax.tree.source().span(0..0);
    let request = |module: &str| Request { span, module: module.into(), files: Vec::new() };
    BTreeSet::from_iter(public.chain([ENTRY])).into_iter().map(request).collect()
}

impl Lowerer<'_> {
    /// Takes up the scope in which a module ended.
    pub(super) fn resume(&mut self, syntax: &Syntax, scope: &str, interfaces: &Interfaces) {
        let Some(ending) = interfaces.get(scope).and_then(|it| it.downcast_ref::<Ending>()) else {
            return;
        };
        (self.top, self.qualifiers) = (ending.top.clone(), ending.qualifiers.clone());
        (self.opened, self.extensions) = (ending.opened.clone(), ending.extensions);
        self.reachable = ending.interface.reachable.clone();
        // The Prelude is there already, and must not uncover what has hidden its names.
        self.extensions.enable("NoImplicitPrelude");
        self.extensions.enable("NoMonomorphismRestriction");
        for Request { module, .. } in implicit_requests(syntax) {
            let Some(interface) = interfaces.get(&module).and_then(Interface::of) else { continue };
            self.reachable.extend(interface.reachable.clone());
            if &*module != ENTRY && !self.qualifiers.contains(&module) {
                self.bring(&interface.exports, &Route { qualifier: module, needs_qualifier: true });
            }
        }
    }

    /// Lets an entry's own names hide earlier ones.
    pub(super) fn shadow(&mut self, own: &Entities) {
        own.variables.iter().for_each(|it| self.top.variables.shadow(it));
        own.constructors.iter().for_each(|it| self.top.constructors.shadow(it));
        own.types.iter().for_each(|it| self.top.types.shadow(it));
    }

    /// Makes an entry's one binding what its shape calls for.
    pub(super) fn adapt(&mut self, definition: Definition, shape: Shape) -> Definition {
        let at = At(definition.value.span);
        let wrapper = match shape {
            Shape::Declarations | Shape::General => return definition,
            Shape::Defaulted(wrapper) => wrapper,
            Shape::Binding => {
                self.push(at, ItemKind::Run(at.variable(definition.name.clone())));
                Some("performed")
            }
        };
        let value = match wrapper {
            Some(wrapper) => self.call(at, ENTRY, wrapper, [definition.value]),
            None => definition.value,
        };
        Definition { value, restricted: true, ..definition }
    }

    /// `f :: a -> b` could be an expression, but it is far likelier to have equations coming.
    pub(super) fn await_equations(&mut self, declarations: &[Node]) {
        let signature = match *declarations {
            [node] if node.kind() == Kind::Bind => {
                node.child(Kind::Match).and_then(|it| it.field(Field::Expression))
            }
            [node] => Some(node),
            _ => None,
        };
        let Some(signature) = signature.filter(|it| it.kind() == Kind::Signature) else { return };
        let Some((name, ty)) = signature.text().split_once("::") else { return };
        let name = name.trim();
        let is_name = name.starts_with(char::is_lowercase)
            && name.chars().all(|it| it.is_alphanumeric() || matches!(it, '_' | '\''));
        if is_name && (ty.contains("->") || self.find::<Variable>(name.into()).is_none()) {
            let end = self.source.bytes.len();
            let message = format!("expected the definition of `{name}` after its signature");
            self.error(Code::SYNTAX, self.source.span(end..end), message);
        }
    }
}
