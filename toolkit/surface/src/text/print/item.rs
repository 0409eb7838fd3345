//! Declarations. Each function gives what follows the form's first word.

use super::list::{List, each, form, word};
use super::{NEVER, Printer, TYPE, VARIABLE};
use crate::text::sexp::Sexp;
use crate::text::words::{HOOKS, spelling};
use crate::{
    Alias, Class, Constructor, DataType, Defaulting, Definition, ExprKind, Field, Ident, Instance,
    Item, ItemKind,
};

impl Printer {
    pub(super) fn item(self, item: &Item) -> Sexp {
        let (head, rest) = match &item.kind {
            ItemKind::Define(definitions) => match &definitions[..] {
                [only] => ("define", self.definition(only)),
                _ => ("group", self.definitions(definitions)),
            },
            ItemKind::Run(body) => ("run", self.body(body)),
            ItemKind::Hook(hook, function) => {
                ("hook", List::of(word(spelling(HOOKS, *hook))).all(self.body(function)))
            }
            ItemKind::Data(data) => ("data", self.data(data)),
            ItemKind::Alias(alias) => ("alias", self.alias(alias)),
            ItemKind::Exception(constructor) => ("exception", self.constructor(constructor)),
            ItemKind::Class(class) => ("class", self.class(class)),
            ItemKind::Instance(instance) => ("instance", self.instance(instance)),
            ItemKind::Defaults(types) => ("defaults", each(types, |ty| self.ty(ty))),
        };
        self.at(item.span, form(head).flag(":private", !item.exported).all(rest))
    }

    pub(super) fn definitions(self, definitions: &[Definition]) -> List {
        each(definitions, |definition| form("define").all(self.definition(definition)))
    }

    fn definition(self, definition: &Definition) -> List {
        let Definition { name, signature, restricted, evaluation, value } = definition;
        let (parameters, body) = match &value.kind {
            ExprKind::Lambda(parameters, body) if !self.spans && !parameters.is_empty() => {
                (&parameters[..], &**body)
            }
            _ => (&[][..], value),
        };
        List::default()
            .evaluation(*evaluation)
            .flag(":restricted", *restricted)
            .with(List::of(self.ident(name, VARIABLE)).all(self.parameters(parameters)).or_only())
            .option(":", signature.as_ref().map(|scheme| self.scheme(scheme)))
            .all(self.body(body))
    }

    fn declared_type(self, name: &Ident, parameters: &[Ident]) -> List {
        List::of(List::of(self.ident(name, TYPE)).all(self.type_variables(parameters)).or_only())
    }

    fn data(self, data: &DataType) -> List {
        let constructors = each(&data.constructors, |it| self.constructor(it).or_only());
        List::default()
            .flag(":transparent", data.transparent)
            .all(self.declared_type(&data.name, &data.parameters))
            .all(constructors)
    }

    pub(super) fn constructor(self, constructor: &Constructor) -> List {
        List::of(self.ident(&constructor.name, NEVER))
            .list_option(":exists", self.type_variables(&constructor.existentials))
            .list_option(":given", self.predicates(&constructor.context))
            .option(":result", constructor.result.as_ref().map(|ty| self.ty(ty)))
            .all(each(&constructor.fields, |field| self.declared_field(field)))
    }

    fn declared_field(self, field: &Field) -> Sexp {
        List::default()
            .option(":named", field.name.as_ref().map(|name| self.ident(name, NEVER)))
            .flag(":mutable", field.mutable)
            .flag(":strict", field.strict)
            .with(self.ty(&field.ty))
            .or_only()
    }

    fn alias(self, alias: &Alias) -> List {
        self.declared_type(&alias.name, &alias.parameters).with(self.ty(&alias.ty))
    }

    fn class(self, class: &Class) -> List {
        let determines = each(&class.determines, |(from, to)| {
            List::of(self.type_variables(from)).with(self.type_variables(to))
        });
        let methods = each(&class.methods, |method| {
            form("method")
                .with(self.ident(&method.name, VARIABLE))
                .with(self.scheme(&method.signature))
                .all(method.default.as_ref().map(|default| self.expr(default)))
        });
        self.declared_type(&class.name, &class.parameters)
            .flag(":asks-defaults", class.defaulting == Defaulting::Asks)
            .flag(":allows-defaults", class.defaulting == Defaulting::Allows)
            .list_option(":determines", determines)
            .list_option(":given", self.predicates(&class.superclasses))
            .all(methods)
    }

    fn instance(self, instance: &Instance) -> List {
        List::of(self.predicate(&instance.head))
            .list_option(":given", self.predicates(&instance.context))
            .all(self.definitions(&instance.methods))
    }
}
