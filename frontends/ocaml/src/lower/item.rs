//! The items of a structure.

use frontdoor_sdk::Diagnostic;

use super::Lowerer;
use super::signature::Role;
use crate::env::{Constructor, Entry, Record, TypeName, Value};
use crate::module::{Module, ModuleType};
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
                let (before, after) = (item.previous(), item.next());
                let above = &self.source.bytes[..item.range().start];
                self.damaged |= before.is_some_and(|before| before.has_error());
                item.has_error()
                    || after.is_some_and(|after| after.kind() == Kind::Error)
                    || self.damaged && above.last().is_some_and(|&it| it != b'\n')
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
                Kind::ModuleTypeName => self.define::<ModuleType>(text, Entry::Reported),
                _ => {}
            }
        }
    }

    pub(super) fn item(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::ValueDefinition => self.value_item(node),
            Kind::ExpressionItem => {
                let effect = self.expr(node.first());
                self.run(node.at(), effect);
            }
            Kind::External => self.external(node),
            Kind::TypeDefinition => self.type_definition(node, Role::Definition),
            Kind::ExceptionDefinition => self.exception_definition(node, Role::Definition),
            Kind::ModuleDefinition => {
                for (text, entry) in self.module_definition(node) {
                    self.define(text, entry);
                }
            }
            Kind::ModuleTypeDefinition => self.module_type_definition(node),
            Kind::OpenModule => self.open(node.required(Field::Module)),
            Kind::IncludeModule => self.include(node.required(Field::Module)),
            _ => self.other_item(node),
        }
    }

    /// An item that means nothing, or is not supported.
    pub(super) fn other_item(&mut self, item: Node<'t>) {
        if matches!(item.kind(), Kind::Shebang | Kind::FloatingAttribute) {
            return;
        }
        self.unsupported(item);
        // A class also defines a type, and a directive or an extension may define anything.
        if !matches!(item.kind_name(), "class_definition" | "class_type_definition") {
            self.damaged = true;
            return;
        }
        let names = item.children().flat_map(Node::children);
        for name in names.filter(|name| name.kind_name().ends_with("_name")) {
            self.define::<TypeName>(name.text(), Entry::Reported);
        }
    }
}

/// Where a `let` is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Structure,
    Expression,
}
