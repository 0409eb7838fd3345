//! `let`, in a structure and in an expression.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    At, Definition, Expr, ExprKind, Ident, Namespace, Pattern, Statement,
};

use super::item::Place;
use super::lookup::Mention;
use super::pattern::Binders;
use super::recursion::is_function;
use super::signature::Role;
use super::{GENERATED, HIDDEN, Lowerer};
use crate::env::{Entry, Value};
use crate::syntax::{Field, Kind, Node, Shape};

/// One binding of a `let` without `rec`.
enum Binding<'t> {
    /// It binds one name.
    Name(Node<'t>, Value, Definition),
    Pattern(Binders<'t>, Pattern, Expr),
}

impl<'t> Lowerer<'t> {
    pub(super) fn value_item(&mut self, node: Node<'t>) {
        let at = node.at();
        if let Some(operator) = node.child(Kind::LetOperator) {
            self.error(Code::SYNTAX, operator, "a binding operator needs an `in`");
            return self.forget_names(node);
        }
        if node.has("rec") {
            let (definitions, knots) = self.recursive_group(node, Place::Structure);
            self.emit(at, definitions, true);
            return knots.into_iter().for_each(|knot| self.run(at, knot));
        }
        if let Some(hook) = node.child(Kind::LetBinding).and_then(|binding| self.hook(binding)) {
            return self.items.push(at.item(hook));
        }
        for binding in self.bindings(node, Place::Structure) {
            match binding {
                Binding::Name(name, meaning, definition) => {
                    self.emit(at, vec![definition], false);
                    self.define(name.spelling(), Entry::Known(meaning));
                }
                Binding::Pattern(binders, pattern, value) => {
                    self.pattern_item(at, &binders, Statement::let_(pattern, value));
                }
            }
        }
    }

    /// An item binds one name, so a pattern's variables are gathered in a tuple and taken out again.
    fn pattern_item(&mut self, at: At, binders: &Binders<'t>, matching: Statement) {
        let mut variables = Vec::new();
        for (name, entry) in binders.iter() {
            match entry {
                Entry::Known(
                    Value::Local(local) | Value::Retyped(local, _) | Value::Narrowed(local, _),
                ) => variables.push((name, at.ident(local.clone()))),
                Entry::Known(_) => self.escaping_record(name.span()),
                _ => self.define::<Value>(name.spelling(), Entry::Reported),
            }
        }
        let locals = variables.iter().map(|(_, local)| at.variable(local.clone()));
        match variables.as_slice() {
            [] => self.run(at, at.block([matching], at.unit())),
            [(name, local)] => {
                self.define_value(at, *name, at.block([matching], at.variable(local.clone())));
            }
            _ => {
                let (tuple, all) = self.allot(at, GENERATED, false);
                let value = at.block([matching], at.tuple(locals));
                self.emit(at, vec![Definition::new(tuple, value)], false);
                for (name, local) in &variables {
                    let only = variables.iter().map(|(other, _)| match other == name {
                        true => at.bind(local.clone()),
                        false => at.wildcard(),
                    });
                    let taking =
                        Statement::let_(at.tuple_pattern(only), self.value(at, at.0, all.clone()));
                    self.define_value(at, *name, at.block([taking], at.variable(local.clone())));
                }
            }
        }
    }

    fn define_value(&mut self, at: At, written: Node<'t>, value: Expr) {
        let (name, meaning) = self.value_name(written, Place::Structure, false);
        self.emit(at, vec![Definition::new(name, value)], false);
        self.define(written.spelling(), Entry::Known(meaning));
    }

    /// How a value of the current structure is listed.
    pub(super) fn value_text(&self, text: &str) -> String {
        format!("{}{}{text}", if self.is_hidden { HIDDEN } else { "" }, self.prefix)
    }

    /// A name for a value, and what its uses will mean.
    pub(super) fn value_name(
        &mut self,
        name: Node<'t>,
        place: Place,
        is_function: bool,
    ) -> (Ident, Value) {
        match place {
            Place::Structure => {
                self.allot(name.at(), &self.value_text(name.spelling()), is_function)
            }
            Place::Expression => {
                let local = self.names.declare(name.spelling());
                (name.at().ident(local.clone()), Value::Local(local))
            }
        }
    }

    /// A run of `let`s and `;`s, as one flat block.
    pub(super) fn block(&mut self, at: At, mut node: Node<'t>) -> Expr {
        let mut statements = Vec::new();
        let result = self.scoped(|this| {
            loop {
                node = match node.kind() {
                    Kind::SequenceExpression => {
                        let mut steps = Vec::from_iter(node.children());
                        let last = steps.pop().expect("a sequence has a first step");
                        statements.extend(steps.into_iter().map(|it| Statement::Do(this.expr(it))));
                        last
                    }
                    Kind::LetExpression => {
                        let (head, body) = (node.first(), node.required(Field::Body));
                        if head.first().kind() == Kind::LetOperator {
                            return this.binding_operators(node.at(), head, body);
                        }
                        this.local_item(head, &mut statements);
                        body
                    }
                    _ => return this.expr(node),
                }
            }
        });
        at.block(statements, result)
    }

    fn local_item(&mut self, node: Node<'t>, statements: &mut Vec<Statement>) {
        match node.kind() {
            Kind::ValueDefinition if node.has("rec") => {
                let (definitions, knots) = self.recursive_group(node, Place::Expression);
                statements.extend((!definitions.is_empty()).then_some(Statement::Rec(definitions)));
                statements.extend(knots.into_iter().map(Statement::Do));
            }
            Kind::ValueDefinition => {
                for binding in self.bindings(node, Place::Expression) {
                    statements.push(self.local_binding(binding));
                }
            }
            _ => statements.extend(self.local(|this| this.local_declaration(node)).0),
        }
    }

    fn local_declaration(&mut self, node: Node<'t>) {
        match node.kind() {
            Kind::OpenModule => self.open(node.required(Field::Module)),
            Kind::ModuleDefinition => {
                for (text, entry) in self.module_definition(node) {
                    self.bind(text, entry);
                }
            }
            Kind::ExceptionDefinition
                if let Some(it) = node.child(Kind::ConstructorDeclaration) =>
            {
                let entry = self.extension(it, None, Role::Definition);
                self.bind(it.first().spelling(), entry);
            }
            _ => {
                self.error(Code::SYNTAX, node, "this can be declared only in a structure");
                self.damaged = true;
            }
        }
    }

    fn local_binding(&mut self, binding: Binding<'t>) -> Statement {
        match binding {
            Binding::Name(written, meaning, definition) => {
                self.bind(written.spelling(), Entry::Known(meaning));
                match definition.signature {
                    // Only a group's members have signatures. Its name is new, so it captures nothing.
                    Some(_) => Statement::Rec(vec![definition]),
                    None => Statement::let_(written.at().bind(definition.name), definition.value),
                }
            }
            Binding::Pattern(binders, pattern, value) => {
                self.enter(&binders);
                Statement::let_(pattern, value)
            }
        }
    }

    /// The bindings of a `let ... and ...`, none of which sees another.
    fn bindings(&mut self, node: Node<'t>, place: Place) -> Vec<Binding<'t>> {
        let nodes = Vec::from_iter(node.children_of(Kind::LetBinding));
        let outside = self.defining.len();
        self.defining.extend(nodes.iter().filter_map(|&binding| bound_name(binding)));
        let bindings = Vec::from_iter(nodes.into_iter().map(|binding| match bound_name(binding) {
            Some(written) => {
                let (name, meaning) = self.value_name(written, place, is_function(binding));
                Binding::Name(written, meaning, self.named(name, binding))
            }
            None => {
                let mut binders = Binders::default();
                let pattern = self.pattern(binding.required(Field::Pattern), &mut binders);
                Binding::Pattern(binders, pattern, self.bound_value(binding))
            }
        }));
        self.defining.truncate(outside);

        if bindings.len() > 1 {
            let names = bindings.iter().flat_map(|binding| match binding {
                Binding::Name(name, ..) => vec![*name],
                Binding::Pattern(binders, ..) => binders.iter().map(|(name, _)| name).collect(),
            });
            self.distinct(Namespace::Value, names);
        }
        bindings
    }

    /// The definition that a binding of one name makes.
    pub(super) fn named(&mut self, name: Ident, binding: Node<'t>) -> Definition {
        let polymorphic =
            binding.field(Field::Type).filter(|ty| ty.kind() == Kind::PolymorphicType);
        let (signature, mut value) = self.scoped(|this| {
            (polymorphic.map(|scheme| this.scheme(scheme)), this.bound_value(binding))
        });
        let pattern = binding.required(Field::Pattern).bare();
        if pattern.kind() == Kind::TypedPattern {
            value = self.annotated(At(value.span), pattern, value);
        }
        if let ExprKind::Annotate { ty, .. } = &value.kind {
            self.annotations.insert(name.name.clone(), ty.clone());
        }
        Definition { signature, ..Definition::new(name, value) }
    }

    /// What a binding binds its pattern to.
    fn bound_value(&mut self, binding: Node<'t>) -> Expr {
        let (pattern, body) = (binding.required(Field::Pattern), binding.required(Field::Body));
        let parameter = binding.child(Kind::Parameter);
        if parameter.is_some() && bound_name(binding) != Some(pattern) {
            self.error(Code::SYNTAX, pattern, "only a name can be given parameters");
            return body.at().error();
        }
        let at = At(parameter.unwrap_or(body).span().to(body.span()));
        self.enclosed(|this| this.function(at, binding))
    }

    /// `let* p = a and* q = b in e` is `( let* ) (( and* ) a b) (fun (p, q) -> e)`.
    fn binding_operators(&mut self, at: At, definition: Node<'t>, body: Node<'t>) -> Expr {
        let operator =
            |this: &mut Self, node: Node<'t>| this.variable(node.at(), Mention::of(node));
        let bind = operator(self, definition.first());
        let mut binders = Binders::default();
        let mut joined: Option<(Pattern, Expr)> = None;
        let mut conjunction = None;
        for part in definition.children().skip(1) {
            if part.kind() == Kind::LetAndOperator {
                conjunction = Some(operator(self, part));
                continue;
            }
            let written = part.required(Field::Pattern);
            let pattern = self.pattern(written, &mut binders);
            let value = match part.field(Field::Body) {
                Some(_) => self.bound_value(part),
                None => self.variable(written.at(), Mention::of(written)),
            };
            joined = Some(match (joined, conjunction.take()) {
                (Some((earlier, values)), Some(and)) => {
                    (at.tuple_pattern([earlier, pattern]), at.apply(and, [values, value]))
                }
                (Some(_), None) => {
                    self.error(Code::SYNTAX, part, "this needs an operator such as `and*`");
                    (pattern, part.at().error())
                }
                (None, _) => (pattern, value),
            });
        }
        let (pattern, value) = joined.expect("a `let` has a binding");
        self.enter(&binders);
        let rest = body.at().lambda([pattern], self.expr(body));
        at.apply(bind, [value, rest])
    }
}

/// The one name that a binding binds, if its pattern is no more than that and a type.
pub(super) fn bound_name(binding: Node<'_>) -> Option<Node<'_>> {
    let pattern = binding.required(Field::Pattern).bare();
    let name = match pattern.kind() {
        Kind::TypedPattern => pattern.required(Field::Pattern).bare(),
        _ => pattern,
    };
    matches!(name.kind(), Kind::ValueName | Kind::ParenthesizedOperator).then_some(name)
}
