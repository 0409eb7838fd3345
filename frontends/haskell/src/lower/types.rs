//! Types, contexts and signatures.

use std::sync::Arc;

use frontdoor_sdk::surface::{At, Builtin, Ident, Name, Predicate, Scheme, Type, TypeKind};
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use crate::entity::{Sort, TypeName};
use crate::extension::Extension;
use crate::syntax::{Field, Kind, Node, Written, is_operator};

impl Lowerer<'_> {
    /// The type in a pattern's signature, which binds any variable that is not yet in scope.
    pub(crate) fn ty(&mut self, node: Node) -> Type {
        for variable in self.free_type_variables([node]) {
            let name = self.names.fresh(variable.text());
            self.type_variables.bind(variable.text(), name);
        }
        self.closed_type(node)
    }

    /// A signature's type. Without a `forall`, it quantifies every variable that is not in scope.
    pub(crate) fn scheme(&mut self, node: Node) -> Scheme {
        let outside = self.enter();
        let free =
            if node.kind() == Kind::Forall { Vec::new() } else { self.free_type_variables([node]) };
        let implicit = self.bind_type_variables(free);
        let mut scheme = self.quantified(node);
        scheme.variables.splice(0..0, implicit);
        self.check_ambiguity(node.span(), &scheme);
        self.leave(outside);
        scheme
    }

    /// Brings the variables of a signature's own `forall` into scope, for the body that it types.
    pub(crate) fn scope_signature(&mut self, node: Node) {
        if node.kind() == Kind::Forall && self.has(Extension::ScopedTypeVariables) {
            for variable in binders(node).map(binder) {
                self.type_variables.bind(variable.text(), variable.text().into());
            }
        }
    }

    /// The first occurrence of each variable that neither the types nor the scope bind.
    pub(super) fn free_type_variables<'t>(
        &self,
        types: impl IntoIterator<Item = Node<'t>>,
    ) -> Vec<Node<'t>> {
        fn collect<'t>(node: Node<'t>, bound: &mut Vec<&'t str>, free: &mut Vec<Node<'t>>) {
            let outside = bound.len();
            if node.kind() == Kind::Forall {
                bound.extend(binders(node).map(|it| binder(it).text()));
            } else if node.kind() == Kind::Variable
                && !bound.contains(&node.text())
                && free.iter().all(|seen| seen.text() != node.text())
            {
                free.push(node);
            }
            node.children().for_each(|child| collect(child, bound, free));
            bound.truncate(outside);
        }
        let mut free = Vec::new();
        types.into_iter().for_each(|node| collect(node, &mut Vec::new(), &mut free));
        free.retain(|variable| self.type_variables.get(variable.text()).is_none());
        free
    }

    /// Brings parameters into scope.
    pub(super) fn bind_type_variables<'t>(
        &mut self,
        parameters: impl IntoIterator<Item = Node<'t>>,
    ) -> Vec<Ident> {
        let mut bound: Vec<Ident> = Vec::new();
        for parameter in parameters {
            let variable = binder(parameter);
            if variable.kind() != Kind::Variable {
                self.error(Code::SYNTAX, parameter.span(), "expected a type variable");
            } else if parameter.descendants().any(|it| it.kind() == Kind::Annotated) {
                self.require(Extension::KindSignatures, parameter.span(), "a kind signature");
            }
            let ident = variable.ident();
            if let Some(first) = bound.iter().find(|first| first.name == ident.name) {
                let message = format!("the type variable `{}` is bound twice", variable.text());
                self.duplicate(first.span, ident.span, message);
            }
            self.type_variables.bind(variable.text(), ident.name.clone());
            bound.push(ident);
        }
        bound
    }

    /// Binds the variables of a `forall`.
    pub(super) fn forall(&mut self, node: Node) -> Vec<Ident> {
        self.bind_type_variables(binders(node))
    }

    /// A type with the quantifiers and contexts at its top gathered. It leaves them in scope.
    fn quantified(&mut self, mut node: Node) -> Scheme {
        let (mut variables, mut context) = (Vec::new(), Vec::new());
        loop {
            match (node.kind(), node.field(Field::Type)) {
                (Kind::Forall, Some(inner)) => {
                    self.require(Extension::ExplicitForAll, node.span(), "`forall`");
                    variables.extend(self.forall(node));
                    node = inner;
                }
                (Kind::Context, Some(inner)) => {
                    context.extend(self.context(Some(node)));
                    node = inner;
                }
                (Kind::Parens, Some(inner)) => node = inner,
                _ => return Scheme { variables, context, ty: self.closed_type(node) },
            }
        }
    }

    /// The constraints before a `=>`.
    pub(super) fn context(&mut self, node: Option<Node>) -> Vec<Predicate> {
        let mut context = Vec::new();
        for node in node.map(|node| constraints(node.required(Field::Context))).unwrap_or_default()
        {
            let (class, arguments) = spine(node);
            let Some(predicate) = self.predicate(node.at(), class, &arguments) else { continue };
            let is_concrete =
                |ty| !matches!(self.expand(ty).kind, TypeKind::Variable(..) | TypeKind::Error);
            if predicate.arguments.iter().any(is_concrete) && !self.has(Extension::GADTs) {
                self.require_for_types(Extension::FlexibleContexts, node, "this constraint");
            }
            context.push(predicate);
        }
        context
    }

    pub(super) fn predicate(
        &mut self,
        at: At,
        name: Node,
        arguments: &[Node],
    ) -> Option<Predicate> {
        let class = self.class_name(name)?;
        if class.arity != arguments.len() {
            self.wrong_arity(at, "class", &class, arguments.len());
            return None;
        }
        let arguments = arguments.iter().map(|&argument| self.closed_type(argument)).collect();
        Some(Predicate { class: self.path(at, &class.global), arguments })
    }

    pub(super) fn class_name(&mut self, node: Node) -> Option<Arc<TypeName>> {
        if matches!(node.kind(), Kind::Operator | Kind::ConstructorOperator)
            && (self.has(Extension::TypeOperators) || self.has(Extension::GADTs))
        {
            self.unsupported(node.span(), "operators in constraints");
            return None;
        }
        if !matches!(node.kind(), Kind::Name | Kind::Qualified) {
            self.error(Code::SYNTAX, node.span(), "expected the name of a class");
            return None;
        }
        let class = self.resolve::<TypeName>(node.span(), Written::of(node))?;
        if !matches!(class.sort, Sort::Class { .. }) {
            self.error(
                Code::KIND,
                node.span(),
                format!("`{}` is a type, not a class", node.text()),
            );
            return None;
        }
        Some(class)
    }

    pub(super) fn wrong_arity(&mut self, at: At, noun: &str, name: &TypeName, found: usize) {
        let (TypeName { global, arity, .. }, s) = (name, if name.arity == 1 { "" } else { "s" });
        let message =
            format!("the {noun} `{}` takes {arity} argument{s}, but is given {found}", global.name);
        self.error(Code::KIND, at.0, message);
    }

    /// Like [`require`](Self::require), for what is well formed but not well typed without it.
    pub(super) fn require_for_types(&mut self, extension: Extension, node: Node, thing: &str) {
        if !self.has(extension) {
            self.report(Diagnostic {
                code: Code::REJECTED,
                ..extension.missing(node.span(), thing)
            });
        }
    }

    /// A type whose variables must be in scope.
    pub(crate) fn closed_type(&mut self, node: Node) -> Type {
        let at = node.at();
        let (head, arguments) = spine(node);
        if self.has(Extension::TypeOperators) && arguments.iter().any(|it| it.kind() == Kind::Infix)
        {
            self.unsupported(at.0, "several type operators without parentheses");
        }
        let mut arguments = Vec::from_iter(arguments.into_iter().map(|it| self.monotype(it)));
        let applied = match head.kind() {
            Kind::Variable => {
                self.type_variable(head).map(|name| at.ty(TypeKind::Variable(name, arguments)))
            }
            Kind::PrefixId if Written::of(head).text == "->" => {
                Some(match <[Type; 2]>::try_from(arguments) {
                    Ok([from, to]) => at.function([from], to),
                    Err(arguments) => at.builtin(Builtin::Arrow, arguments),
                })
            }
            Kind::Name | Kind::Qualified | Kind::PrefixId | Kind::InfixId => {
                self.named_type(at, head, arguments)
            }
            Kind::ConstructorOperator | Kind::Operator => self.named_type(at, head, arguments),
            Kind::PrefixTuple => {
                let commas = head.tokens().filter(|token| token.kind_name() == ",").count();
                Some(at.builtin(Builtin::Tuple(commas as u32 + 1), arguments))
            }
            Kind::PrefixList if arguments.len() <= 1 => Some(self.list_type(at, arguments.pop())),
            _ if !arguments.is_empty() => {
                self.error(Code::KIND, at.0, "this type is given too many arguments");
                None
            }
            _ => self.plain_type(head),
        };
        applied.unwrap_or(at.ty(TypeKind::Error))
    }

    /// A type's argument.
    fn monotype(&mut self, node: Node) -> Type {
        let ty = self.closed_type(node);
        if matches!(self.expand(&ty).kind, TypeKind::Forall(_)) {
            self.error(Code::REJECTED, ty.span, "a type's argument cannot be polymorphic");
        }
        ty
    }

    /// A type that can take no arguments.
    fn plain_type(&mut self, node: Node) -> Option<Type> {
        let at = node.at();
        Some(match node.kind() {
            Kind::Unit => at.builtin(Builtin::UNIT, []),
            Kind::Tuple => at.tuple_type(node.children().map(|item| self.monotype(item))),
            Kind::List if node.children().count() == 1 => {
                let element = self.monotype(node.required(Field::Element));
                self.list_type(at, Some(element))
            }
            Kind::Function => {
                let parameter = self.closed_type(node.required(Field::Parameter));
                at.function([parameter], self.closed_type(node.required(Field::Result)))
            }
            Kind::Forall | Kind::Context if node.field(Field::Type).is_some() => {
                self.require_for_types(Extension::RankNTypes, node, "a polymorphic type here");
                let outside = self.enter();
                let scheme = self.quantified(node);
                self.leave(outside);
                at.ty(TypeKind::Forall(Box::new(scheme)))
            }
            Kind::Signature if node.field(Field::Kind).is_some() => {
                self.require(Extension::KindSignatures, at.0, "a kind signature");
                self.closed_type(node.required(Field::Type))
            }
            Kind::LazyField if self.has(Extension::StrictData) => {
                self.unsupported(at.0, "lazy fields");
                return None;
            }
            _ => {
                self.error(Code::SYNTAX, at.0, "this is not a type");
                return None;
            }
        })
    }

    fn type_variable(&mut self, node: Node) -> Option<Name> {
        let name = self.type_variables.get(node.text()).cloned();
        if name.is_none() {
            let message = format!("type variable not in scope: `{}`", node.text());
            let error = Diagnostic::error(Code::UNBOUND, node.span(), message);
            self.report(error.suggestion(self.type_variables.suggest(node.text())));
        }
        name
    }

    fn named_type(&mut self, at: At, node: Node, arguments: Vec<Type>) -> Option<Type> {
        let written = Written::of(node);
        if (is_operator(written.text) || node.kind() == Kind::InfixId)
            && !self.has(Extension::TypeOperators)
        {
            self.require(Extension::TypeOperators, node.span(), "a type operator");
            return None;
        }
        let name = self.resolve::<TypeName>(node.span(), written)?;
        match name.sort {
            Sort::Class { .. } => {
                self.error(Code::KIND, at.0, format!("`{written}` is a class, not a type"));
            }
            Sort::Synonym if arguments.len() < name.arity => {
                self.wrong_arity(at, "type synonym", &name, arguments.len());
            }
            _ => return Some(self.type_application(at, &name, arguments)),
        }
        None
    }
}

/// What is applied and its arguments, looking through parentheses.
pub(super) fn spine(mut node: Node<'_>) -> (Node<'_>, Vec<Node<'_>>) {
    let mut arguments = Vec::new();
    loop {
        match (node.kind(), node.children().next()) {
            (Kind::Parens, Some(inner)) if node.field(Field::Kind).is_none() => node = inner,
            (Kind::Apply, Some(function)) => {
                arguments.push(node.required(Field::Argument));
                node = function;
            }
            (Kind::Infix, _) => {
                let operands = [Field::RightOperand, Field::LeftOperand];
                arguments.extend(operands.into_iter().filter_map(|field| node.field(field)));
                node = node.required(Field::Operator);
            }
            _ => {
                arguments.reverse();
                return (node, arguments);
            }
        }
    }
}

/// The members of a context or of a deriving clause.
pub(super) fn constraints(node: Node<'_>) -> Vec<Node<'_>> {
    match node.kind() {
        Kind::Unit | Kind::Parens | Kind::Tuple => node.children().flat_map(constraints).collect(),
        _ => vec![node],
    }
}

fn binders<'t>(forall: Node<'t>) -> impl Iterator<Item = Node<'t>> {
    forall.field(Field::Variables).into_iter().flat_map(Node::children)
}

/// The variable of `a` or `(a :: kind)`.
fn binder(node: Node<'_>) -> Node<'_> {
    match (node.kind(), node.children().next()) {
        (Kind::Parens | Kind::Annotated, Some(inner)) => binder(inner),
        _ => node,
    }
}
