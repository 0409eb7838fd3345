//! Classes and instances.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    Class, Defaulting, Ident, Instance, ItemKind, Method, Name, Predicate, Type, TypeKind,
};

use super::interface::InstanceHead;
use super::synonym::has_variable;
use super::{Lowerer, shape};
use crate::entity::{Sort, TypeName};
use crate::extension::Extension;
use crate::library::{self, EXCEPTION};
use crate::syntax::{Field, Kind, Node, Written};

const NUMERIC_CLASSES: &[&str] =
    &["Num", "Real", "Integral", "Fractional", "Floating", "RealFrac", "RealFloat"];
/// The other classes that do not stand in the way of defaulting.
const STANDARD_CLASSES: &[&str] = &[
    "Eq",
    "Ord",
    "Enum",
    "Ix",
    "Bounded",
    "Show",
    "Read",
    "Semigroup",
    "Monoid",
    "Functor",
    "Applicative",
    "Alternative",
    "Monad",
    "MonadPlus",
    "Foldable",
    "Traversable",
    "IsString",
];

impl Lowerer<'_> {
    pub(super) fn class(&mut self, node: Node) {
        let (name, parameters) = shape::head(node);
        if parameters.len() != 1 {
            let thing = "a class with other than one parameter";
            self.require_for_types(Extension::MultiParamTypeClasses, node, thing);
        }
        let outside = self.enter();
        let parameters = self.bind_type_variables(parameters);
        let superclasses = self.context(node.field(Field::Context));
        let determines = self.dependencies(node);
        let (mut methods, mut defaults) = (Vec::new(), Vec::new());
        for member in shape::body(node) {
            match member.kind() {
                Kind::Signature => {
                    let signature = self.scheme(member.required(Field::Type));
                    let is_mentioned =
                        |it: &Ident| has_variable(&signature.ty, |name| *name == it.name);
                    if determines.is_empty() && !parameters.iter().all(is_mentioned) {
                        let message = "a method's type must mention every parameter of its class";
                        self.error(Code::AMBIGUOUS, member.span(), message);
                    }
                    methods.extend(shape::names(member).into_iter().map(|name| Method {
                        name: name.at().ident(Written::of(name).text),
                        signature: signature.clone(),
                        default: None,
                    }));
                }
                Kind::Bind | Kind::Function => defaults.push(member),
                Kind::Fixity => {}
                _ => self.unsupported_declaration(member),
            }
        }
        if !self.has(Extension::ScopedTypeVariables) {
            self.leave(outside);
        }
        for definition in self.method_bindings(&defaults) {
            match methods.iter_mut().find(|method| method.name.name == definition.name.name) {
                Some(method) => method.default = Some(definition.value),
                None => self.not_a_method(&definition.name, name.text()),
            }
        }
        self.leave(outside);

        let defaulting = match name.text() {
            name if self.source.is_library && NUMERIC_CLASSES.contains(&name) => Defaulting::Asks,
            name if self.source.is_library && STANDARD_CLASSES.contains(&name) => {
                Defaulting::Allows
            }
            _ => Defaulting::Forbids,
        };
        let name = name.at().ident(Written::of(name).text);
        if let [parameter] = &parameters[..] {
            let signatures =
                methods.iter().map(|it| (it.name.name.text.clone(), it.signature.clone()));
            let methods = (parameter.name.clone(), signatures.collect());
            self.facts.classes.insert(name.name.text.clone(), methods);
        }
        let class = Class { name, parameters, defaulting, determines, superclasses, methods };
        self.push(node.at(), ItemKind::Class(class));
    }

    fn dependencies(&mut self, class: Node) -> Vec<(Vec<Ident>, Vec<Ident>)> {
        let Some(list) = class.field(Field::Fundeps) else { return Vec::new() };
        self.require(Extension::FunctionalDependencies, list.span(), "a functional dependency");
        let side = |node: Node, field| node.fields(field).map(Node::ident).collect();
        list.children().map(|it| (side(it, Field::Matched), side(it, Field::Determined))).collect()
    }

    pub(super) fn instance(&mut self, node: Node) {
        let (name, arguments) = shape::head(node);
        let outside = self.enter();
        match node.field(Field::Forall) {
            Some(forall) => {
                self.require(Extension::ExplicitForAll, forall.span(), "`forall`");
                self.forall(forall);
            }
            None => {
                let types = node.field(Field::Context).into_iter().chain(arguments.iter().copied());
                self.bind_type_variables(self.free_type_variables(types));
            }
        }
        let context = self.context(node.field(Field::Context));
        let head = self.predicate(name.at(), name, &arguments);
        if !self.has(Extension::ScopedTypeVariables) {
            self.leave(outside);
        }
        let mut members = Vec::new();
        for member in shape::body(node) {
            match member.kind() {
                Kind::Bind | Kind::Function | Kind::Signature => members.push(member),
                _ => self.unsupported_declaration(member),
            }
        }
        if let Some(signature) = members.iter().find(|member| member.kind() == Kind::Signature) {
            self.require(Extension::InstanceSigs, signature.span(), "a signature in an instance");
        }
        let methods = self.method_bindings(&members);
        self.leave(outside);

        let (Some(head), Some(class)) = (head, self.find::<TypeName>(Written::of(name))) else {
            return;
        };
        let Sort::Class { methods: known } = &class.sort else { return };
        for Ident { span, name: method } in methods.iter().map(|method| &method.name) {
            if known.contains(&method.text) {
            } else if library::has_method(&class.global, &method.text) {
                let message = format!("defining `{}` in an instance is not supported", method.text);
                self.error(Code::UNSUPPORTED, *span, message);
            } else {
                self.not_a_method(&Ident { span: *span, name: method.clone() }, name.text());
            }
        }
        self.check_head(&class, &head, &arguments);
        let instance = Instance { context, head, methods };
        self.record_instance(&instance);
        self.push(node.at(), ItemKind::Instance(instance));
    }

    fn check_head(&mut self, class: &TypeName, head: &Predicate, written: &[Node]) {
        if class.arity != 1 {
            let thing = "an instance of a class with other than one parameter";
            let node = written.first().copied();
            node.inspect(|&it| self.require_for_types(Extension::MultiParamTypeClasses, it, thing));
        }
        for (ty, &node) in head.arguments.iter().zip(written) {
            let expanded = self.expand(ty);
            if !is_simple(&expanded) {
                let thing = "an instance for this type";
                self.require_for_types(Extension::FlexibleInstances, node, thing);
            } else if expanded != *ty {
                let thing = "an instance for a type synonym";
                self.require_for_types(Extension::TypeSynonymInstances, node, thing);
            }
            // Without `Typeable`, an instance cannot tell its type's arguments apart.
            if class.global.is(EXCEPTION, "Exception") && has_variable(ty, |_| true) {
                self.unsupported(node.span(), "exception types with parameters");
            }
        }
    }

    pub(super) fn record_instance(&mut self, Instance { context, head, .. }: &Instance) {
        self.facts.instances.push(InstanceHead { context: context.clone(), head: head.clone() });
    }

    fn not_a_method(&mut self, name: &Ident, class: &str) {
        let message = format!("`{}` is not a method of the class `{class}`", name.name.text);
        self.error(Code::UNBOUND, name.span, message);
    }
}

/// Whether a type is a constructor applied to distinct variables.
fn is_simple(ty: &Type) -> bool {
    let arguments: Vec<&Type> = match &ty.kind {
        TypeKind::Builtin(_, arguments) | TypeKind::Named(_, arguments) => {
            arguments.iter().collect()
        }
        TypeKind::Function(_, from, to) => vec![from, to],
        kind => return *kind == TypeKind::Error,
    };
    let mut seen: Vec<&Name> = Vec::new();
    arguments.into_iter().all(|argument| match &argument.kind {
        TypeKind::Variable(name, applied) if applied.is_empty() && !seen.contains(&name) => {
            seen.push(name);
            true
        }
        kind => *kind == TypeKind::Error,
    })
}
