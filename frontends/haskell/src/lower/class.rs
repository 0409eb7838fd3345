//! Classes and instances.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Class, Defaulting, Ident, Instance, ItemKind, Method, Predicate};

use super::interface::InstanceHead;
use super::{Lowerer, shape};
use crate::entity::{Sort, TypeName};
use crate::extension::Extension;
use crate::library;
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
                    self.check_method(member, &signature, &parameters);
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
        let signatures = methods.iter().map(|it| (it.name.name.text.clone(), it.signature.clone()));
        let variables = parameters.iter().map(|parameter| parameter.name.clone()).collect();
        self.facts.classes.insert(name.name.text.clone(), (variables, signatures.collect()));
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
        let (context, head) = self.instance_head(node);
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
        methods.iter().for_each(|method| self.check_member(&class, &method.name));
        self.check_termination(&context, &head);
        self.check_head(&class, &head, &arguments);
        let instance = Instance { context, head, methods };
        self.record_instance(&instance);
        self.push(node.at(), ItemKind::Instance(instance));
    }

    /// An instance's context and what it is for. It leaves their variables in scope.
    pub(super) fn instance_head(&mut self, node: Node) -> (Vec<Predicate>, Option<Predicate>) {
        let (name, arguments) = shape::head(node);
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
        (context, self.predicate(name.at(), name, &arguments))
    }

    /// An instance can define only the methods that are in scope, under whatever qualifier.
    fn check_member(&mut self, class: &TypeName, method: &Ident) {
        let text = &method.name.text;
        let mut visible = self.top.variables.spelt(text).iter();
        if visible.any(|it| it.entity.parent.as_ref() == Some(&class.global)) {
            return;
        }
        match &class.sort {
            Sort::Class { methods } if methods.contains(text) => {
                if !self.source.is_library {
                    let message = format!("the method `{text}` is not in scope");
                    self.error(Code::UNBOUND, method.span, message);
                }
            }
            _ if library::has_method(&class.global, text) => {
                let message = format!("defining `{text}` in an instance is not supported");
                self.error(Code::UNSUPPORTED, method.span, message);
            }
            _ => self.not_a_method(method, &class.global.name),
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
