//! Packs classes and instances. Their methods become definitions of the module.

use super::Packer;
use super::types::predicate;
use crate::packed::{self, DeclarationKind, Role};
use crate::{
    At, Class, Evaluation, Ident, Instance, Item, Method, Predicate, Primitive, Problem, Scheme,
};

impl Packer<'_> {
    pub(super) fn class(&mut self, item: &Item, class: &Class) {
        let methods = class.methods.iter().map(|method| self.method(item, class, method)).collect();
        let determined = self.determined(class);
        self.declaration(item, &class.name, &class.parameters, |packer| {
            let superclasses =
                class.superclasses.iter().map(|it| packer.closed_type(&predicate(it))).collect();
            DeclarationKind::Class(packed::Class {
                defaulting: class.defaulting,
                determined,
                superclasses,
                methods,
            })
        });
    }

    /// Packs a method as a definition whose value is its default, and gives its row.
    fn method(
        &mut self,
        item: &Item,
        class: &Class,
        Method { name, signature, default }: &Method,
    ) -> u32 {
        let at = At(name.span);
        let arguments =
            class.parameters.iter().map(|it| at.type_variable(it.name.clone())).collect();
        let own = Predicate { class: at.path(class.name.name.clone()), arguments };
        let signature = Scheme {
            variables: [&class.parameters[..], &signature.variables].concat(),
            context: [&[own], &signature.context[..]].concat(),
            ty: signature.ty.clone(),
        };
        let missing = at.primitive(
            Primitive::Fail,
            [at.string(format!("an instance lacks the method `{}`", name.name.text))],
        );
        let header = packed::Definition {
            exported: item.exported,
            ..self.method_header(name, Role::Method)
        };
        self.definition(header, Some(&signature), default.as_ref().unwrap_or(&missing));
        self.out.definitions.len() as u32 - 1
    }

    /// For each parameter, whether the class's functional dependency determines it.
    fn determined(&mut self, class: &Class) -> Vec<bool> {
        let among =
            |names: &[Ident], parameter: &Ident| names.iter().any(|it| it.name == parameter.name);
        match &class.determines[..] {
            [] => {}
            [(from, to)] if class.parameters.iter().all(|it| among(from, it) != among(to, it)) => {
                return class.parameters.iter().map(|it| among(to, it)).collect();
            }
            _ => self.unsupported(class.name.span, "several or partial functional dependencies"),
        }
        vec![false; class.parameters.len()]
    }

    pub(super) fn instance(&mut self, instance: &Instance) {
        let row = self.out.instances.len() as u32;
        let scheme = Scheme {
            variables: Vec::new(),
            context: instance.context.clone(),
            ty: predicate(&instance.head),
        };
        let scheme = self.signature(&scheme);
        self.out.instances.push(scheme);
        for method in &instance.methods {
            if method.signature.is_some() {
                self.report(
                    method.name.span,
                    Problem::Rejected("a method takes its type from its class".into()),
                );
            }
            let header = self.method_header(&method.name, |name| Role::Implementation(name, row));
            self.definition(header, None, &method.value);
        }
        self.bound.clear();
    }

    /// Methods are lazy under any profile, since a dictionary may refer to itself.
    fn method_header(
        &mut self,
        name: &Ident,
        role: impl FnOnce(packed::SymbolId) -> Role,
    ) -> packed::Definition {
        let header = packed::Definition::new(role(self.symbol(&name.name)), 0);
        packed::Definition { span: name.span, evaluation: Evaluation::Lazy, ..header }
    }
}
