//! Imports: which modules a file needs, and which of their names it can use.

use std::sync::Arc;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, Interfaces, Request, suggest};

use super::interface::{Entities, Interface};
use super::{Lowerer, builtin};
use crate::entity::{Constructor, Global, TypeName, Variable};
use crate::extension::Extension;
use crate::library::{self, BUILTIN, PRELUDE};
use crate::read::Syntax;
use crate::scope::{Entity, Route};
use crate::syntax::{Field, Kind, Node, Written};

fn written<'t>(syntax: &'t Syntax) -> impl Iterator<Item = Node<'t>> {
    syntax.tree.root().field(Field::Imports).into_iter().flat_map(Node::children)
}

fn module_of(import: Node<'_>) -> &str {
    import.required(Field::Module).text()
}

/// The module that holds all that desugaring refers to, as far as a file may depend on it.
fn foundation(syntax: &Syntax) -> &'static str {
    let source = syntax.tree.source();
    let mut modules = written(syntax).map(module_of).chain([&*source.module]);
    if source.is_library && modules.any(|module| module.starts_with("Base.")) {
        BUILTIN
    } else {
        PRELUDE
    }
}

pub(crate) fn requests(syntax: &Syntax) -> Vec<Request> {
    let source = syntax.tree.source();
    if source.is_library && &*source.module == BUILTIN {
        return Vec::new();
    }
    let implicit =
        Request { span: source.span(0..0), module: foundation(syntax).into(), files: Vec::new() };
    let explicit = written(syntax).filter(|&import| module_of(import) != PRELUDE).map(|import| {
        let module = module_of(import);
        let files = ["hs", "lhs"].map(|suffix| format!("{}.{suffix}", module.replace('.', "/")));
        let files = if library::is_internal(module) { Vec::new() } else { files.into() };
        Request { span: import.span(), module: module.into(), files }
    });
    let prelude = written(syntax).find(|&import| module_of(import) == PRELUDE);
    let prelude = prelude.map(|_| Request { module: PRELUDE.into(), ..implicit.clone() });
    [implicit].into_iter().chain(prelude).chain(explicit).collect()
}

/// The name in an item of an import or export list.
pub(super) fn listed(item: Node<'_>) -> Node<'_> {
    let name = [Field::Variable, Field::Operator, Field::Type].map(|field| item.field(field));
    name.into_iter().flatten().next().unwrap_or(item)
}

impl Lowerer<'_> {
    /// Brings the imports into scope. False if a module is missing, so that names cannot be judged.
    pub(super) fn imports(&mut self, syntax: &Syntax, interfaces: &Interfaces) -> bool {
        let open = |module: &str| Route { qualifier: module.into(), needs_qualifier: false };
        self.top.constructors.add(&builtin::cons(), &open(BUILTIN));
        if self.source.is_library {
            self.bring(&builtin::all(), &open(BUILTIN));
        }
        let (start, foundation) = (self.source.span(0..0), foundation(syntax));
        let Some(base) = self.reach(start, foundation, interfaces) else { return false };
        if foundation == PRELUDE
            && !self.has(Extension::NoImplicitPrelude)
            && written(syntax).all(|import| module_of(import) != PRELUDE)
        {
            self.bring(&base.exports, &open(PRELUDE));
            self.opened.push((PRELUDE.into(), open(PRELUDE), Vec::new()));
        }
        let mut is_complete = true;
        for import in written(syntax) {
            let name = import.required(Field::Module);
            match self.reach(name.span(), name.text(), interfaces) {
                Some(interface) => self.import(import, &interface.exports),
                None => is_complete = false,
            }
        }
        // An entry file's name is only its file's, and may well be that of a module that it needs.
        if self.reachable.contains_key(&self.module) {
            self.module = "Main".into();
        }
        is_complete && self.diagnostics.is_empty()
    }

    fn reach<'i>(
        &mut self,
        span: Span,
        module: &str,
        interfaces: &'i Interfaces,
    ) -> Option<&'i Interface> {
        let is_hidden = !self.source.is_library && library::is_internal(module);
        let Some(interface) = interfaces.get(module).filter(|_| !is_hidden) else {
            let file = module.replace('.', "/");
            self.report(match library::is_standard(module) {
                true => {
                    let message = format!("the module {module} is not supported");
                    Diagnostic::error(Code::UNSUPPORTED, span, message)
                }
                false => Diagnostic::error(
                    Code::UNBOUND,
                    span,
                    format!("cannot find the module {module}"),
                )
                .note(format!("it is not in the library, and there is no file {file}.hs"))
                .suggestion(suggest(module, library::public_modules())),
            });
            return None;
        };
        let interface = Interface::of(interface)?;
        self.reachable.extend(interface.reachable.clone());
        Some(interface)
    }

    fn import(&mut self, import: Node, exports: &Entities) {
        if let Some(package) = import.field(Field::Package) {
            self.unsupported(package.span(), "package imports");
        }
        let (module, is_hiding) = (import.required(Field::Module), import.has("hiding"));
        if let Some(late) =
            import.token("qualified").filter(|it| it.span().start > module.span().start)
            && !self.has(Extension::ImportQualifiedPost)
        {
            self.error(Code::SYNTAX, late.span(), "`qualified` belongs before the module's name");
        }
        let qualifier = import.field(Field::Alias).unwrap_or(module).text().into();
        let route = Route { qualifier, needs_qualifier: import.has("qualified") };
        let list = import.field(Field::Names);
        let items = Vec::from_iter(list.into_iter().flat_map(Node::children));
        let has_all = |item: &Node| item.descendants().any(|it| it.kind() == Kind::AllNames);
        if list.is_none() || is_hiding || items.iter().any(has_all) {
            let listed = items.iter().map(|&item| Written::of(listed(item)).text.into());
            let judged = listed.chain(list.iter().flat_map(|_| exports.names())).collect();
            self.opened.push((module.text().into(), route.clone(), judged));
        }

        let mut named = Entities::default();
        for item in items {
            named.append(self.import_item(module.text(), item, exports, is_hiding));
        }
        match list {
            None => self.bring(exports, &route),
            Some(_) if is_hiding => self.bring(&without(exports, &named), &route),
            Some(_) => self.bring(&named, &route),
        }
    }

    fn import_item(&mut self, module: &str, item: Node, from: &Entities, hides: bool) -> Entities {
        let (node, mut found) = (listed(item), Entities::default());
        let name = Written::of(node);
        if name.is_constructor() {
            found.types = spelt(&from.types, name.text);
            if hides {
                found.constructors = spelt(&from.constructors, name.text);
            }
        } else {
            found.variables = spelt(&from.variables, name.text);
        }
        // Hiding what is not there is allowed.
        if found.is_empty() && !hides {
            self.not_exported(module, node, from);
        }
        if let Some(parent) = found.types.first() {
            let (children, missing) = children(item, parent, from);
            found.append(children);
            for node in missing.into_iter().filter(|_| !hides) {
                self.not_exported(module, node, from);
            }
        }
        found
    }

    fn not_exported(&mut self, module: &str, node: Node, from: &Entities) {
        let name = Written::of(node).text;
        let constructor = spelt(&from.constructors, name).pop();
        let key = match node.kind() {
            Kind::Name => TypeName::KEY,
            _ if Written::of(node).is_constructor() => Constructor::KEY,
            _ => Variable::KEY,
        };
        if library::lacks(module, key, name) {
            return self.report(library::refusal(node.span(), module, name));
        }
        let message = format!("the module {module} does not export `{name}`");
        let error = Diagnostic::error(Code::UNBOUND, node.span(), message);
        let variables = from.variables.iter().map(|it| &*it.global.name);
        let names = variables.chain(from.types.iter().map(|it| &*it.global.name));
        self.report(match constructor {
            Some(it) => {
                error.note(format!("it is a constructor: write `{}({name})`", it.parent.name))
            }
            None => error.suggestion(suggest(name, names)),
        });
    }

    pub(super) fn bring(&mut self, entities: &Entities, route: &Route) {
        self.qualifiers.insert(Arc::clone(&route.qualifier));
        entities.variables.iter().for_each(|it| self.top.variables.add(it, route));
        entities.constructors.iter().for_each(|it| self.top.constructors.add(it, route));
        entities.types.iter().for_each(|it| self.top.types.add(it, route));
    }
}

/// The constructors, fields and methods that `T(..)` or `T(a, B)` names, and the names that are not
/// among those of `from`.
pub(super) fn children<'t>(
    item: Node<'t>,
    parent: &TypeName,
    from: &Entities,
) -> (Entities, Vec<Node<'t>>) {
    let variables = select(&from.variables, |it| it.parent.as_ref() == Some(&parent.global));
    let constructors = select(&from.constructors, |it| it.parent == parent.global);
    let (mut found, mut missing) = (Entities::default(), Vec::new());
    for child in item.field(Field::Children).into_iter().flat_map(Node::children) {
        let text = Written::of(child).text;
        let (variables, constructors) = match child.kind() {
            Kind::AllNames => (variables.clone(), constructors.clone()),
            _ => (spelt(&variables, text), spelt(&constructors, text)),
        };
        let named = Entities { variables, constructors, types: Vec::new() };
        if named.is_empty() && child.kind() != Kind::AllNames {
            missing.push(child);
        }
        found.append(named);
    }
    (found, missing)
}

fn without(all: &Entities, hidden: &Entities) -> Entities {
    fn rest<T: Entity>(all: &[Arc<T>], hidden: &[Arc<T>]) -> Vec<Arc<T>> {
        let is_hidden = |global: &Global| hidden.iter().any(|it| it.global() == global);
        select(all, |it| !is_hidden(it.global()))
    }
    Entities {
        variables: rest(&all.variables, &hidden.variables),
        constructors: rest(&all.constructors, &hidden.constructors),
        types: rest(&all.types, &hidden.types),
    }
}

fn spelt<T: Entity>(entities: &[Arc<T>], text: &str) -> Vec<Arc<T>> {
    select(entities, |it| &*it.global().name == text)
}

fn select<T>(entities: &[Arc<T>], wanted: impl Fn(&T) -> bool) -> Vec<Arc<T>> {
    entities.iter().filter(|it| wanted(it)).cloned().collect()
}
