//! Data types and newtypes, and the selectors of their fields.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    self, Alias, Arm, At, Builtin, DataType, Definition, ExprKind, Ident, ItemKind, Name, Scheme,
    Type, TypeKind,
};
use std::sync::Arc;

use super::shape::{self, Variant};
use super::synonym::{has_variable, substitute};
use super::types::spine;
use super::{Deriving, Lowerer};
use crate::entity::Constructor;
use crate::extension::Extension;
use crate::library::CORE;
use crate::syntax::{Field, Kind, Node, Written};

impl Lowerer<'_> {
    /// Declares a type. There is nothing to derive from one that has errors.
    pub(super) fn data_type(&mut self, node: Node) -> Option<Deriving> {
        let errors = self.diagnostics.len();
        if let Some(context) = node.field(Field::Context) {
            self.error(Code::SYNTAX, context.span(), "a data type cannot have a context");
        }
        let ((name, parameters), variants) = (shape::head(node), shape::variants(node));
        let outside = self.enter();
        let mut data = DataType {
            name: name.at().ident(Written::of(name).text),
            parameters: self.bind_type_variables(parameters.iter().copied()),
            constructors: Vec::new(),
            transparent: node.kind() == Kind::Newtype,
        };
        let mut kinds = Vec::from_iter(
            parameters.iter().map(|it| it.child(Kind::Annotated)?.field(Field::Kind)),
        );
        if let Some(kind) = node.fields(Field::Kind).next() {
            self.require(Extension::KindSignatures, kind.span(), "a kind signature");
            for kind in kind_parameters(kind) {
                data.parameters.push(self.fresh(kind.at(), "a"));
                kinds.push(Some(kind));
            }
        }
        self.pin_kinds(&data, &kinds);
        for variant in variants.iter().filter(|variant| variant.result.is_none()) {
            data.constructors.push(self.plain_constructor(variant));
        }
        let classes =
            node.fields(Field::Deriving).flat_map(|it| self.deriving_clause(it)).collect();
        self.leave(outside);
        for variant in &variants {
            data.constructors
                .extend(variant.result.map(|it| self.gadt_constructor(variant, it, &data)));
        }
        if data.transparent {
            self.check_newtype(node, &data);
        } else if self.has(Extension::StrictData) {
            let fields = data.constructors.iter_mut().flat_map(|it| &mut it.fields);
            fields.for_each(|field| field.strict = true);
        }

        let is_own = |it: &&Arc<Constructor>| it.global.module == self.module;
        let constructors = data.constructors.iter().map(|constructor| {
            let entries = self.top.constructors.spelt(&constructor.name.name.text);
            entries.iter().map(|entry| &entry.entity).find(is_own).cloned()
        });
        let constructors: Option<Vec<_>> = constructors.collect();
        self.selectors(&data, &variants);
        self.push(node.at(), ItemKind::Data(data.clone()));
        let is_sound = self.diagnostics.len() == errors && !self.has_duplicates;
        Some(Deriving { data, constructors: constructors.filter(|_| is_sound)?, classes })
    }

    /// Surface has no kind annotations, so this uses the type at arguments of the kinds written.
    fn pin_kinds(&mut self, data: &DataType, kinds: &[Option<Node>]) {
        let Some(at) = kinds.iter().flatten().next().map(|kind| kind.at()) else { return };
        let mut parameters = Vec::new();
        let arguments =
            Vec::from_iter(data.parameters.iter().zip(kinds).map(|(parameter, kind)| {
                kind.and_then(first_order).map(|arity| at.builtin(arity, [])).unwrap_or_else(|| {
                    parameters.push(parameter.clone());
                    at.type_variable(parameter.name.clone())
                })
            }));
        let ty = at.named(data.name.clone().into(), arguments);
        let name = self.fresh(at, &data.name.name.text);
        self.push(at, ItemKind::Alias(Alias { name, parameters, ty }));
    }

    fn plain_constructor(&mut self, variant: &Variant) -> surface::Constructor {
        let (forall, context) =
            (variant.node.field(Field::Forall), variant.node.field(Field::Context));
        let outside = self.enter();
        let existentials = forall.map(|forall| self.forall(forall)).unwrap_or_default();
        let constructor = self.constructor_of(variant, existentials);
        self.leave(outside);
        if forall.or(context).is_some() {
            self.require_existentials(variant);
        }
        constructor
    }

    fn require_existentials(&mut self, variant: &Variant) {
        if !self.has(Extension::GADTs) {
            let thing = "a constructor with a context or hidden type variables";
            self.require_for_types(Extension::ExistentialQuantification, variant.node, thing);
        }
    }

    fn constructor_of(
        &mut self,
        variant: &Variant,
        existentials: Vec<Ident>,
    ) -> surface::Constructor {
        let fields = variant.fields.iter().map(|&field| {
            let strict = field.kind() == Kind::StrictField;
            let ty = self.closed_type(if strict { field.required(Field::Type) } else { field });
            surface::Field { strict, ..ty.into() }
        });
        let fields = fields.collect();
        let name = variant.name.at().ident(Written::of(variant.name).text);
        let context = self.context(variant.node.field(Field::Context));
        surface::Constructor { name, existentials, context, fields, result: None }
    }

    /// A constructor given by its signature, whose variables are its own. Where its result is the
    /// type at distinct variables, they stand for the parameters.
    fn gadt_constructor(
        &mut self,
        variant: &Variant,
        result: Node,
        data: &DataType,
    ) -> surface::Constructor {
        self.require(Extension::GADTSyntax, variant.node.span(), "a constructor's signature");
        let outside = self.enter();
        let variables = match variant.node.field(Field::Forall) {
            Some(forall) => self.forall(forall),
            None => {
                let types = variant.node.field(Field::Context).into_iter().chain([result]);
                let free = self.free_type_variables(types.chain(variant.fields.iter().copied()));
                self.bind_type_variables(free)
            }
        };
        let mut constructor = self.constructor_of(variant, Vec::new());
        let result = self.closed_type(result);
        self.leave(outside);

        let indices = match self.expand(&result).kind {
            TypeKind::Named(path, indices)
                if path.module.is_none() && path.name == data.name.name =>
            {
                indices
            }
            TypeKind::Error => return constructor,
            _ => {
                let message =
                    format!("a constructor of `{0}` must return a `{0}`", data.name.name.text);
                self.error(Code::REJECTED, result.span, message);
                return constructor;
            }
        };
        let parameters = parameter_of(&indices, &data.parameters);
        let mut renamed = Vec::new();
        for variable in variables {
            let parameter = parameters.iter().flatten().find(|(name, _)| **name == variable.name);
            let ident = parameter.map(|(_, parameter)| (*parameter).clone()).unwrap_or_else(|| {
                let hidden = self.fresh(At(variable.span), &variable.name.text);
                constructor.existentials.push(hidden.clone());
                hidden
            });
            renamed.push((variable.name, At(variable.span).type_variable(ident.name)));
        }
        constructor.result = parameters.is_none().then_some(result);
        if !(constructor.existentials.is_empty() && constructor.context.is_empty())
            || constructor.result.is_some()
        {
            self.require_existentials(variant);
        }
        let renamed = Vec::from_iter(renamed.iter().map(|(name, ty)| (name, ty)));
        let fields = constructor.fields.iter_mut().map(|field| &mut field.ty);
        let context = constructor.context.iter_mut().flat_map(|it| &mut it.arguments);
        for ty in fields.chain(context).chain(&mut constructor.result) {
            substitute(ty, &renamed);
        }
        constructor
    }

    fn check_newtype(&mut self, node: Node, data: &DataType) {
        let fault = match &data.constructors[..] {
            [it] if it.fields.len() != 1 => "a newtype's constructor must have exactly one field",
            [it] if it.fields[0].strict => "a newtype's field cannot be strict",
            [it] if !(it.existentials.is_empty()
                && it.context.is_empty()
                && it.result.is_none()) =>
            {
                "a newtype's constructor cannot have a context or hidden type variables"
            }
            [_] => return,
            _ => "a newtype must have exactly one constructor",
        };
        self.error(Code::REJECTED, node.span(), fault);
    }

    fn selectors(&mut self, data: &DataType, variants: &[Variant]) {
        let mut fields: Vec<(Node, Vec<(&surface::Constructor, usize)>)> = Vec::new();
        for (variant, constructor) in variants.iter().zip(&data.constructors) {
            for (index, &label) in variant.labels.iter().flatten().enumerate() {
                match fields.iter_mut().find(|(first, _)| first.text() == label.text()) {
                    Some((_, places)) => places.push((constructor, index)),
                    None => fields.push((label, vec![(constructor, index)])),
                }
            }
        }
        for (label, places) in fields {
            self.selector(data, label, &places);
        }
    }

    /// Defines a field's function, from the constructors that have it and its position in each.
    fn selector(
        &mut self,
        data: &DataType,
        label: Node,
        places: &[(&surface::Constructor, usize)],
    ) {
        let (at, (first, index)) = (label.at(), places[0]);
        let ty = &first.fields[index].ty;
        // A field of a hidden type can be reached only by matching.
        let is_hidden = |name: &Name| {
            first.existentials.iter().any(|variable| variable.name == *name)
                && !first.result.iter().any(|result| has_variable(result, |it| it == name))
        };
        if has_variable(ty, is_hidden) {
            return;
        }
        let (record, value) = (self.fresh(at, "record"), self.fresh(at, "value"));
        let mut arms = Vec::from_iter(places.iter().map(|&(constructor, index)| {
            let field = |it| if it == index { at.bind(value.clone()) } else { at.wildcard() };
            let fields = (0..constructor.fields.len()).map(field);
            let pattern = at.constructor_pattern(constructor.name.clone().into(), fields);
            Arm::new(pattern, at.variable(value.clone()))
        }));
        if places.len() < data.constructors.len() {
            let message = at.string(format!("No match in record selector {}", label.text()));
            let message = self.call(at, CORE, "unpackString", [message]);
            arms.push(Arm::new(at.wildcard(), self.call(at, CORE, "error", [message])));
        }
        let scrutinee = Box::new(at.variable(record.clone()));
        let body = at.expr(ExprKind::Match { scrutinee, arms, quiet: true });

        let mut signature = match &ty.kind {
            TypeKind::Forall(scheme) => Scheme::clone(scheme),
            _ => ty.clone().into(),
        };
        let parameters = data.parameters.iter().map(|it| at.type_variable(it.name.clone()));
        let whole = at.named(data.name.clone().into(), parameters);
        signature.ty = at.function([first.result.clone().unwrap_or(whole)], signature.ty);
        let definition = Definition::new(label.ident(), at.lambda([at.bind(record)], body));
        let definition = Definition { signature: Some(signature), ..definition };
        self.push(at, ItemKind::Define(vec![definition]));
    }
}

/// Pairs the variables of a constructor's result with the type's parameters, if it refines none.
fn parameter_of<'a>(
    indices: &'a [Type],
    parameters: &'a [Ident],
) -> Option<Vec<(&'a Name, &'a Ident)>> {
    let mut pairs: Vec<(&Name, &Ident)> = Vec::new();
    for (index, parameter) in indices.iter().zip(parameters) {
        match &index.kind {
            TypeKind::Variable(name, arguments)
                if arguments.is_empty() && pairs.iter().all(|(seen, _)| *seen != name) =>
            {
                pairs.push((name, parameter));
            }
            _ => return None,
        }
    }
    (indices.len() == parameters.len()).then_some(pairs)
}

/// The kinds of the arguments that a type of some kind takes.
fn kind_parameters<'t>(kind: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    let arrows = std::iter::successors(Some(spine(kind).0), |kind| kind.field(Field::Result));
    arrows.filter_map(|arrow| arrow.field(Field::Parameter))
}

/// A type constructor of some kind, if all of that kind's arguments are plain types.
fn first_order(kind: Node) -> Option<Builtin> {
    match kind_parameters(kind).try_fold(0, |count, it| {
        (it.kind() == Kind::Star || it.text() == "Type").then_some(count + 1)
    })? {
        1 => Some(Builtin::Array),
        width => Some(Builtin::Tuple(width)),
    }
}
