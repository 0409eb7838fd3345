//! Module expressions, and the bindings that name them.

use std::sync::Arc;
use std::{iter, mem};

use frontdoor_sdk::surface::{At, Definition, Namespace};
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use crate::env::{Constructor, Entry, Env, Record, Value};
use crate::module::{Access, Indirect, Module, Signature, Variable};
use crate::syntax::{Field, Kind, Node, Shape};

const MAX_SUBMODULES: usize = 5_000;

impl<'t> Lowerer<'t> {
    /// The modules that a definition binds.
    pub(super) fn module_definition(&mut self, node: Node<'t>) -> Vec<(&'t str, Entry<Module>)> {
        let is_recursive = node.token("rec").inspect(|&it| self.refuse(it, "recursive modules"));
        let bindings = node.children_of(Kind::ModuleBinding).map(|binding| {
            let module = if is_recursive.is_some() { None } else { self.module_binding(binding) };
            module.iter().for_each(|module| self.note_members(module));
            (binding.first().text(), module.map_or(Entry::Reported, Entry::Known))
        });
        bindings.collect()
    }

    fn module_binding(&mut self, binding: Node<'t>) -> Option<Module> {
        let (name, signature) = (binding.first(), binding.field(Field::ModuleType));
        let Some(body) = binding.field(Field::Body).filter(|_| binding.has("=")) else {
            self.error(Code::SYNTAX, name, "expected `=` and a module after this name");
            return None;
        };
        let parameters = Vec::from_iter(binding.children_of(Kind::ModuleParameter));
        let module = self.within(name.text(), |this| {
            this.functors(&parameters, &mut |this| this.named_module(body, signature))
        })?;
        Some(self.identified(name.at(), name.text(), module))
    }

    /// Lowers a part of the module of this name.
    pub(super) fn within<T>(&mut self, name: &str, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.prefix.len();
        self.prefix.extend([name, "."]);
        let result = lower(self);
        self.prefix.truncate(outer);
        result
    }

    /// Lowers something whose values no program can name.
    pub(super) fn hidden<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.is_hidden, true);
        let result = lower(self);
        self.is_hidden = outer;
        result
    }

    /// Lets a known type find a module's constructors and fields, even where it is not open.
    pub(super) fn note_members(&mut self, module: &Module) {
        let Some(env) = module.structure() else { return };
        for (text, constructor) in
            env.members::<Constructor>().filter(|it| it.1.extension.is_none())
        {
            self.nested.bind(text, Entry::Known(constructor.clone()), self.viewer);
        }
        for (text, record) in env.members::<Record>() {
            self.nested.bind(text, Entry::Known(record.clone()), self.viewer);
        }
        env.members::<Module>().for_each(|(_, inner)| self.note_members(inner));
    }

    /// A module whose members take the current prefix.
    pub(super) fn named_module(
        &mut self,
        body: Node<'t>,
        signature: Option<Node<'t>>,
    ) -> Option<Module> {
        let module = match (signature, body.bare().kind()) {
            (Some(signature), _) => self.ascription(body, signature)?,
            (None, Kind::Structure | Kind::ModulePath) => return self.module_expression(body),
            (None, _) => self.module_expression(body)?,
        };
        Some(self.published(heading(body), &module))
    }

    /// Gives each indirect value a definition of its own, so that its type is worked out once and
    /// can be listed under its name.
    pub(super) fn published(&mut self, at: At, module: &Module) -> Module {
        let Some(original) = module.structure().filter(|_| self.block.is_none()) else {
            return module.clone();
        };
        module.edited(|env| {
            for (text, value) in original.members::<Value>() {
                let Value::Indirect(indirect) = value else { continue };
                env.bind(text, Entry::Known(self.publish(at, text, indirect)), self.viewer);
            }
            for (text, inner) in original.members::<Module>() {
                let inner = self.within(text, |this| this.published(at, inner));
                env.bind(text, Entry::Known(inner), self.viewer);
            }
        })
    }

    pub(super) fn publish(&mut self, at: At, text: &str, indirect: &Indirect) -> Value {
        let (name, variable) = self.declare_variable(at, &self.value_text(text));
        let is_static = matches!(indirect.access, Access::Variable(Variable::Global(_)));
        // In a functor, even a static value's type may depend on the application.
        let (contents, value) = if is_static && self.frames.is_empty() {
            (self.fetch(at, &indirect.access), variable.into())
        } else {
            (at.unit(), Indirect::new(variable, indirect.access.clone()).into())
        };
        let definition = Definition::new(name, self.like(at, indirect, contents));
        self.emit_plain(at, vec![definition], false);
        value
    }

    /// Gives `None` only after something has been reported.
    pub(super) fn module_expression(&mut self, node: Node<'t>) -> Option<Module> {
        self.unbounded_module(node.bare()).filter(|module| self.is_within_limit(node, module))
    }

    /// Each use of a functor or a signature copies it, so a line can double the size of a module.
    pub(super) fn is_within_limit(&mut self, node: Node<'t>, module: &Module) -> bool {
        let fits = module.room_after(MAX_SUBMODULES).is_some();
        if !fits {
            let message = format!("this has more than {MAX_SUBMODULES} modules inside it");
            self.report(Diagnostic::error(Code::LIMIT, heading(node).0, message));
        }
        fits
    }

    fn unbounded_module(&mut self, node: Node<'t>) -> Option<Module> {
        match node.kind() {
            Kind::ModulePath | Kind::ExtendedModulePath => self.module(node),
            Kind::Structure => {
                self.distinct_items(node);
                Some(self.gathered(|this| node.children().for_each(|it| this.item(it))).into())
            }
            Kind::Functor => {
                let parameters = Vec::from_iter(node.children_of(Kind::ModuleParameter));
                let body = node.required(Field::Body);
                self.functors(&parameters, &mut |this| this.named_module(body, None))
            }
            Kind::ModuleApplication => self.module_application(node),
            Kind::TypedModuleExpression if let Some(signature) = node.field(Field::ModuleType) => {
                self.ascription(node.required(Field::Module), signature)
            }
            Kind::PackedModule => self.unpacked(node),
            _ => {
                self.unsupported(node);
                None
            }
        }
    }

    /// What `lower` defines, which is forgotten afterwards.
    pub(super) fn gathered(&mut self, lower: impl FnOnce(&mut Self)) -> Env {
        let (outer, outside) = (mem::take(&mut self.exports), self.env.point());
        lower(self);
        self.env.restore(outside);
        mem::replace(&mut self.exports, outer)
    }

    /// A structure or a signature may shadow its values, but not its types or modules.
    pub(super) fn distinct_items(&mut self, items: Node<'t>) {
        let parts = || items.children().flat_map(Node::children).filter(|it| !it.has(":="));
        let types = parts().filter(|it| it.kind() == Kind::TypeBinding && !it.has("+="));
        self.distinct(Namespace::Type, types.map(|it| it.required(Field::Name)));
        let modules = parts().filter(|it| it.kind() == Kind::ModuleBinding).map(Shape::first);
        self.distinct(Namespace::Module, modules.filter(|name| name.text() != "_"));
        self.distinct(Namespace::Module, parts().filter(|it| it.kind() == Kind::ModuleTypeName));
    }

    fn ascription(&mut self, body: Node<'t>, signature: Node<'t>) -> Option<Module> {
        let module = self.hidden(|this| this.module_expression(body));
        let signature = self.module_type(signature)?;
        Some(self.sealed(heading(body), module.as_ref(), &signature))
    }

    /// A module as a signature shows it. One that has been reported still has the signature.
    pub(super) fn sealed(&mut self, at: At, module: Option<&Module>, to: &Signature) -> Module {
        let parts = module.map(|module| self.conform(at, module, to).1).unwrap_or_default();
        self.instance(at, to).located(&mut parts.into_iter().chain(iter::repeat(Access::Nowhere)))
    }

    /// The members of a module, or any members at all if it has been reported.
    pub(super) fn members_of(&mut self, node: Node<'t>, module: Option<Module>) -> Arc<Env> {
        let env = module.and_then(|module| self.structure_of(node, &module));
        env.unwrap_or_else(|| Env::unknown().into())
    }

    pub(super) fn structure_of(&mut self, node: Node<'t>, module: &Module) -> Option<Arc<Env>> {
        if module.structure().is_none() {
            self.error(Code::MISMATCH, node, "this is a functor, where a structure is needed");
        }
        module.structure().cloned()
    }

    pub(super) fn open(&mut self, node: Node<'t>) {
        let module = self.hidden(|this| this.module_expression(node));
        let env = self.members_of(node, module);
        self.env.open(&env, self.viewer);
    }

    pub(super) fn include(&mut self, node: Node<'t>) {
        let mut module = self.named_module(node, None);
        if node.bare().kind() == Kind::ModulePath {
            module = module.map(|module| module.borrowed());
            // Only the entry's definitions are ever listed.
            if let Some(module) = module.as_ref().filter(|_| self.source.is_entry) {
                self.published(node.at(), &module.located(&mut iter::empty()));
            }
        }
        let env = self.members_of(node, module);
        self.define_all(&env);
    }

    pub(super) fn define_all(&mut self, env: &Env) {
        self.exports.open(env, self.viewer);
        self.env.open(env, self.viewer);
    }
}

/// Where a module that does not fit is reported: all of it, or the first word of a long one.
pub(super) fn heading(module: Node<'_>) -> At {
    let mut heading = module;
    while heading.bytes().contains(&b'\n')
        && let Some(first) = heading.parts().next()
    {
        heading = first;
    }
    heading.at()
}
