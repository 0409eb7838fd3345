//! Structures, and the module language.

use std::mem;

use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::surface::ItemKind;

use super::Lowerer;
use crate::env::{Constructor, Entry, Env, Module, Record, TypeName, Value};
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    /// Lowers the items that the parser's recovery from `errors` has surely left whole.
    pub(super) fn compilation_unit(&mut self, errors: Vec<Diagnostic>, refusals: Vec<Diagnostic>) {
        let items = Vec::from_iter(self.root.children());
        let containing = |diagnostic: &Diagnostic| {
            items.partition_point(|item| item.span().start <= diagnostic.span.start).checked_sub(1)
        };
        let mut broken = vec![false; items.len()];
        for index in errors.iter().chain(&refusals).filter_map(containing) {
            broken[index] = true;
        }
        let has_errors = !errors.is_empty();
        self.diagnostics = if has_errors { errors } else { refusals };
        if self.root.kind() == Kind::Error {
            self.damaged = true;
            return;
        }

        for (index, &item) in items.iter().enumerate() {
            let is_doubtful = has_errors && {
                let (before, after) = (item.raw().prev_sibling(), item.raw().next_sibling());
                self.damaged |= before.is_some_and(|before| before.has_error());
                item.has_error()
                    || after.is_some_and(|after| after.is_error())
                    || self.damaged && item.raw().start_position().column > 0
            };
            if broken[index] || is_doubtful {
                self.damaged = true;
                self.forget_names(item);
            } else {
                self.item(item);
            }
        }
    }

    /// Silences the uses of whatever an item that is left out may define.
    pub(super) fn forget_names(&mut self, item: Node<'t>) {
        for name in item.descendants() {
            let text = name.spelling();
            match name.kind() {
                Kind::ValueName | Kind::ParenthesizedOperator => {
                    self.define::<Value>(text, Entry::Reported);
                }
                Kind::TypeConstructor => self.define::<TypeName>(text, Entry::Reported),
                Kind::ConstructorName => self.define::<Constructor>(text, Entry::Reported),
                Kind::FieldName => self.define::<Record>(text, Entry::Reported),
                Kind::ModuleName => self.define::<Module>(text, Entry::Reported),
                _ => {}
            }
        }
    }

    fn item(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::ValueDefinition => self.value_item(node),
            Kind::ExpressionItem => {
                let effect = self.expr(node.first());
                self.items.push(node.at().item(ItemKind::Run(effect)));
            }
            Kind::External => self.external(node),
            Kind::TypeDefinition => self.type_definition(node),
            Kind::ExceptionDefinition => self.exception_definition(node),
            Kind::ModuleDefinition => {
                for (text, entry) in self.module_definition(node, Place::Structure) {
                    self.define(text, entry);
                }
            }
            Kind::OpenModule => self.open(node.required(Field::Module), Place::Structure),
            Kind::IncludeModule => {
                let module = self.module_or_unknown(node.required(Field::Module), Place::Structure);
                self.exports.open(&module, self.viewer);
                self.env.open(&module, self.viewer);
            }
            Kind::Shebang | Kind::FloatingAttribute => {}
            _ => {
                self.unsupported(node);
                self.forget_classes(node);
            }
        }
    }

    /// A class also defines a type, and a directive or an extension may define anything.
    fn forget_classes(&mut self, item: Node<'t>) {
        match item.kind_name() {
            "module_type_definition" => {}
            "class_definition" | "class_type_definition" => {
                let names = item.children().flat_map(Node::children);
                for name in names.filter(|name| name.kind_name().ends_with("_name")) {
                    self.define::<TypeName>(name.text(), Entry::Reported);
                }
            }
            _ => self.damaged = true,
        }
    }

    pub(super) fn open(&mut self, module: Node<'t>, place: Place) {
        let module = self.module_or_unknown(module, place);
        self.env.open(&module, self.viewer);
    }

    /// The modules that a definition binds.
    pub(super) fn module_definition(
        &mut self,
        node: Node<'t>,
        place: Place,
    ) -> Vec<(&'t str, Entry<Module>)> {
        let is_recursive = node.token("rec").inspect(|&it| self.refuse(it, "recursive modules"));
        let bindings = node.children_of(Kind::ModuleBinding).map(|binding| {
            let name = binding.first();
            let module =
                if is_recursive.is_some() { None } else { self.module_binding(binding, place) };
            (name.text(), module.map_or(Entry::Reported, Entry::Known))
        });
        bindings.collect()
    }

    fn module_binding(&mut self, binding: Node<'t>, place: Place) -> Option<Module> {
        let name = binding.first();
        if let Some(parameter) = binding.child(Kind::ModuleParameter) {
            self.unsupported(parameter);
            return None;
        }
        let (None, Some(body)) = (binding.field(Field::ModuleType), binding.field(Field::Body))
        else {
            self.refuse(name, "signatures");
            return None;
        };
        let outer = self.prefix.len();
        self.prefix.extend([name.text(), "."]);
        let module = self.module_expression(body, place);
        self.prefix.truncate(outer);
        module
    }

    fn module_or_unknown(&mut self, node: Node<'t>, place: Place) -> Module {
        self.module_expression(node, place).unwrap_or_else(|| Env::unknown().into())
    }

    fn module_expression(&mut self, node: Node<'t>, place: Place) -> Option<Module> {
        let node = node.bare();
        match node.kind() {
            Kind::ModulePath => self.module(node),
            Kind::Structure if place == Place::Structure => {
                let outer = mem::take(&mut self.exports);
                self.scoped(|this| node.children().for_each(|item| this.item(item)));
                Some(mem::replace(&mut self.exports, outer).into())
            }
            _ => {
                self.unsupported(node);
                None
            }
        }
    }
}

/// Where a module is written. Only a structure's items can be flattened into the file's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Structure,
    Expression,
}
