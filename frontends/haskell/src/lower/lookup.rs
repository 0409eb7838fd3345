//! What a name means, and how Surface refers to it.

use std::sync::Arc;

use frontdoor_sdk::surface::{
    At, Expr, Ident, Literal, Name, Path, Pattern, PatternKind, Span, Type,
};
use frontdoor_sdk::{Code, Diagnostic, Mark, suggest};

use super::{Lowerer, View};
use crate::entity::{
    Associativity, Constructor, DEFAULT_FIXITY, Fixity, Global, Representation, Sort, TypeName,
    Variable,
};
use crate::library::{self, BUILTIN, SEQUENCE};
use crate::scope::Entity;
use crate::syntax::{Field, Node, Written};

/// Each suggestion looks at every name in scope, so only the first errors of a file get one.
const MAX_SUGGESTIONS: usize = 20;

/// What a variable refers to.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Local(Name),
    Global(Arc<Variable>),
}

/// A point to which local variables and type variables can go back.
#[derive(Clone, Copy)]
#[must_use]
pub(crate) struct Scoped(Mark, Mark);

impl Lowerer<'_> {
    // Local scope.

    pub(crate) fn enter(&self) -> Scoped {
        Scoped(self.locals.mark(), self.type_variables.mark())
    }

    pub(crate) fn leave(&mut self, Scoped(locals, type_variables): Scoped) {
        self.locals.restore(locals);
        self.type_variables.restore(type_variables);
    }

    /// Brings a local variable into scope, under a Surface name that captures nothing.
    pub(crate) fn bind(&mut self, span: Span, text: &str) -> Ident {
        let name = self.names.fresh(text);
        self.bind_as(name.clone(), DEFAULT_FIXITY);
        Ident { span, name }
    }

    /// Makes a name's spelling mean that name.
    pub(crate) fn bind_as(&mut self, name: Name, fixity: Fixity) {
        self.locals.bind(Arc::clone(&name.text), (name, fixity));
    }

    /// Makes a spelling mean a variable that has another.
    pub(crate) fn alias(&mut self, text: &str, name: Name) {
        self.locals.bind(text, (name, DEFAULT_FIXITY));
    }

    /// The local variable of this spelling.
    pub(crate) fn local(&self, text: &str) -> Option<&Name> {
        self.locals.get(text).map(|(name, _)| name)
    }

    /// A generated variable, which no source text can refer to.
    pub(crate) fn fresh(&mut self, at: At, hint: &str) -> Ident {
        at.ident(self.names.fresh(hint))
    }

    // Lookup. Each of these reports a name that is unbound or ambiguous.

    pub(crate) fn value(&mut self, span: Span, name: Written) -> Option<Value> {
        match self.local(name.text).filter(|_| name.qualifier.is_none()) {
            Some(local) => Some(Value::Local(local.clone())),
            None => self.resolve(span, name).map(Value::Global),
        }
    }

    /// A named constructor, or `:`.
    pub(crate) fn constructor(&mut self, node: Node) -> Option<Arc<Constructor>> {
        self.resolve(node.span(), Written::of(node))
    }

    /// A record's field, which no local variable hides.
    pub(crate) fn field(&mut self, node: Node) -> Option<Arc<Variable>> {
        let name = Written::of(node);
        let field = self.resolve::<Variable>(node.span(), name)?;
        if field.field_of.is_empty() {
            self.error(Code::RECORD, node.span(), format!("`{name}` is not a record field"));
            return None;
        }
        Some(field)
    }

    pub(crate) fn resolve<T: Entity>(&mut self, span: Span, name: Written) -> Option<Arc<T>> {
        let diagnostic = match T::table(&self.top).meanings(name)[..] {
            [entity] => return Some(Arc::clone(entity)),
            [] => self.unbound::<T>(span, name),
            ref several => self.ambiguous(span, name, several),
        };
        self.report(diagnostic);
        None
    }

    /// The one top-level meaning of a name, if it has one. It reports nothing.
    pub(crate) fn find<T: Entity>(&self, name: Written) -> Option<Arc<T>> {
        match T::table(&self.top).meanings(name)[..] {
            [entity] => Some(Arc::clone(entity)),
            _ => None,
        }
    }

    fn unbound<T: Entity>(&self, span: Span, name: Written) -> Diagnostic {
        let lacking = self.opened.iter().find(|(module, route, hidden)| {
            route.admits(name.qualifier)
                && !hidden.iter().any(|it| &**it == name.text)
                && library::lacks(module, T::KEY, name.text)
        });
        if let Some((module, ..)) = lacking {
            return library::refusal(span, module, name.text);
        }
        let message = format!("{} not in scope: `{name}`", T::NOUN);
        let error = Diagnostic::error(Code::UNBOUND, span, message);
        if self.diagnostics.len() >= MAX_SUGGESTIONS {
            return error;
        }
        let globals = T::table(&self.top).under(name.qualifier).map(|it| &*it.global().name);
        let locals = self.locals.since(Mark::default()).map(|(text, _)| &**text);
        let locals = locals.filter(|_| name.qualifier.is_none() && !name.is_constructor());
        error.suggestion(suggest(name.text, locals.chain(globals)))
    }

    fn ambiguous<T: Entity>(&self, span: Span, name: Written, meanings: &[&Arc<T>]) -> Diagnostic {
        let entries = T::table(&self.top).spelt(name.text);
        let choices = meanings.iter().filter_map(|meaning| {
            let entry = entries.iter().find(|entry| Arc::ptr_eq(&entry.entity, meaning))?;
            Some(format!("`{}.{}`", entry.route.qualifier, name.text))
        });
        Diagnostic::error(Code::DUPLICATE, span, format!("ambiguous occurrence of `{name}`"))
            .note(format!("it could refer to {}", choices.collect::<Vec<_>>().join(" or ")))
    }

    // Fixities.

    /// The fixity of a variable or constructor that is used as an operator. It reports nothing.
    pub(crate) fn fixity(&self, name: Written) -> Fixity {
        let fixity = match self.locals.get(name.text).filter(|_| name.qualifier.is_none()) {
            Some(&(_, fixity)) => Some(fixity),
            None if name.is_constructor() => self.find::<Constructor>(name).map(|it| it.fixity),
            None => self.find::<Variable>(name).map(|it| it.fixity),
        };
        fixity.unwrap_or(DEFAULT_FIXITY)
    }

    /// Reads a fixity declaration: the fixity, and the operators that are given it.
    pub(crate) fn fixity_declaration<'t>(&mut self, node: Node<'t>) -> (Fixity, Vec<Node<'t>>) {
        let associativity = match node.required(Field::Associativity).text() {
            "infixl" => Associativity::Left,
            "infixr" => Associativity::Right,
            _ => Associativity::None,
        };
        let precedence = node.field(Field::Precedence).map_or(9, |number| {
            number.text().parse().ok().filter(|&precedence| precedence <= 9).unwrap_or_else(|| {
                self.error(Code::SYNTAX, number.span(), "a precedence must be from 0 to 9");
                9
            })
        });
        let operators = node.fields(Field::Operator).filter(|operator| operator.text() != ",");
        (Fixity { associativity, precedence }, operators.collect())
    }

    // References.

    pub(crate) fn path(&mut self, at: At, global: &Global) -> Path {
        self.library(at, &global.module, &global.name)
    }

    /// The path of something that a [library](crate::library) module defines, in scope or not.
    pub(crate) fn library(&mut self, at: At, module: &str, name: &str) -> Path {
        if module == &*self.module {
            return at.path(name);
        }
        if !self.reachable.contains_key(module) {
            let message = format!("this needs `{name}`, but {module} is not imported");
            self.error(Code::UNBOUND, at.0, message);
        }
        at.qualified(module, name)
    }

    /// A library function applied to arguments, if there are any.
    pub(crate) fn call(
        &mut self,
        at: At,
        module: &str,
        name: &str,
        arguments: impl IntoIterator<Item = Expr>,
    ) -> Expr {
        at.apply(at.variable(self.library(at, module, name)), arguments)
    }

    pub(crate) fn reference(&mut self, at: At, value: &Value) -> Expr {
        match value {
            Value::Local(name) => at.variable(at.path(name.clone())),
            Value::Global(variable) => at.variable(self.path(at, &variable.global)),
        }
    }

    /// A constructor with all of its fields.
    pub(crate) fn construct(&mut self, at: At, it: &Constructor, fields: Vec<Expr>) -> Expr {
        if let Some(view) = View::of(it) {
            return self.call(at, SEQUENCE, view.builder, fields);
        }
        match it.representation {
            Representation::Bool(value) => at.bool(value),
            _ => at.construct(self.path(at, &it.global), fields),
        }
    }

    /// A constructor's pattern, with all of its fields.
    pub(crate) fn deconstruct(
        &mut self,
        at: At,
        it: &Constructor,
        fields: Vec<Pattern>,
    ) -> Pattern {
        match it.representation {
            Representation::Bool(value) => at.pattern(PatternKind::Literal(Literal::Bool(value))),
            _ => at.constructor_pattern(self.path(at, &it.global), fields),
        }
    }

    /// The constructor `[]`.
    pub(crate) fn nil(&mut self, at: At) -> Path {
        self.library(at, BUILTIN, "[]")
    }

    /// The constructor `:`.
    pub(crate) fn cons(&mut self, at: At) -> Path {
        self.library(at, BUILTIN, ":")
    }

    /// The list type, applied to its element type or to nothing.
    pub(crate) fn list_type(&mut self, at: At, element: Option<Type>) -> Type {
        at.named(self.library(at, BUILTIN, "[]"), element)
    }

    /// A type that is built into Surface, or a declared one, applied to arguments.
    pub(crate) fn type_application(
        &mut self,
        at: At,
        name: &TypeName,
        arguments: Vec<Type>,
    ) -> Type {
        match name.sort {
            Sort::Builtin(builtin) => at.builtin(builtin, arguments),
            _ => at.named(self.path(at, &name.global), arguments),
        }
    }
}
