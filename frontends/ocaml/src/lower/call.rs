//! Calls, operators and assignments.

use frontdoor_sdk::surface::{At, Builtin, Expr, ExprKind, IntType, Place, Primitive};
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use super::external::cast;
use super::lookup::Mention;
use super::variant::tag;
use crate::env::{Entry, Value};
use crate::library::STDLIB;
use crate::module::Module;
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    pub(super) fn application(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let function = node.required(Field::Function);
        let arguments = Vec::from_iter(node.children().skip(1));
        let is_labelled = arguments.iter().any(|it| it.kind() == Kind::LabeledArgument);
        match (function.kind(), arguments.as_slice()) {
            _ if is_labelled => {
                let (function, arguments) =
                    (self.expr(function), arguments.into_iter().map(|it| self.argument(it)));
                Some(at.expr(ExprKind::Apply(function.into(), arguments.collect())))
            }
            (Kind::Tag, &[argument]) => {
                Some(at.expr(ExprKind::Tag(tag(function), Some(self.expr(argument).into()))))
            }
            (Kind::ConstructorPath, &[argument]) => self.construct(at, function, Some(argument)),
            (Kind::ConstructorPath | Kind::Tag, &[_, extra, ..]) => {
                let message = "a constructor takes one argument, or several in a tuple";
                let diagnostic = Diagnostic::error(Code::SYNTAX, extra.span(), message);
                self.report(diagnostic.label(function.span(), "this is the constructor"));
                None
            }
            (Kind::ValuePath, _) => Some(self.call(at, Mention::of(function), arguments)),
            _ => Some(at.apply(self.expr(function), self.exprs(arguments))),
        }
    }

    /// A call of a named function. Four of the library's are no functions once fully applied: two
    /// cut evaluation short, and two are applications, with the order and the typing of one.
    pub(super) fn call(&mut self, at: At, function: Mention<'t>, arguments: Vec<Node<'t>>) -> Expr {
        let value = self.find(function);
        let special = match &value {
            Some(Value::Global(global)) if &*global.module == STDLIB => &*global.name.text,
            _ => "",
        };
        match (special, arguments.as_slice()) {
            ("&&" | "&", &[left, right]) => {
                let (left, right) = (self.expr(left), self.condition(right));
                boolean(at, at.if_(left, right, at.bool(false)))
            }
            ("||" | "or", &[left, right]) => {
                let (left, right) = (self.expr(left), self.condition(right));
                boolean(at, at.if_(left, at.bool(true), right))
            }
            ("@@", &[function, argument]) if is_inferred(function) => {
                at.apply(self.expr(function), [self.expr(argument)])
            }
            ("|>", &[argument, function]) if is_inferred(function) => {
                let argument = self.expr(argument);
                at.apply(self.expr(function), [argument])
            }
            _ => {
                let name = At(function.span);
                let function = value.map_or(name.error(), |value| self.value(name, name.0, value));
                at.apply(function, self.exprs(arguments))
            }
        }
    }

    fn condition(&mut self, node: Node<'t>) -> Expr {
        boolean(node.at(), self.expr(node))
    }

    pub(super) fn assignment(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let (target, value) = (node.first(), node.required(Field::Body));
        match target.kind() {
            Kind::FieldGetExpression => {
                let (access, value) = (self.field_access(target, true), self.expr(value));
                let (record, field) = access?;
                Some(at.assign(Place::Field(record.into(), field), value))
            }
            Kind::ArrayGetExpression | Kind::StringGetExpression | Kind::BigarrayGetExpression => {
                self.element(at, target, Some(value))
            }
            _ => {
                let message =
                    format!("`{}` is a variable, so `<-` cannot assign to it", target.text());
                let diagnostic = Diagnostic::error(Code::IMMUTABLE, node.span(), message);
                self.report(diagnostic.note("bind it to a `ref`, and assign to that with `:=`"));
                None
            }
        }
    }

    /// Reads `a.(i)` or `s.[i]`, or stores a value there.
    pub(super) fn element(
        &mut self,
        at: At,
        node: Node<'t>,
        value: Option<Node<'t>>,
    ) -> Option<Expr> {
        if let Some(operator) = node.child(Kind::IndexingOperatorPath) {
            return self.indexed(at, node, operator, value);
        }
        if node.kind() == Kind::BigarrayGetExpression {
            self.unsupported(node);
            return None;
        }
        let module = if node.kind() == Kind::ArrayGetExpression { "Array" } else { "String" };
        let bound: Option<Entry<Module>> = self.env.all(module, self.viewer).next().cloned();
        if let Some(Entry::Known(own)) = bound {
            let own = self.structure_of(node, &own)?;
            // The syntax means `Array.get`, whichever module has that name.
            let text = if value.is_some() { "set" } else { "get" };
            let function = self.find_in(Some(&own), Mention::implied(text, at.0))?;
            let operands = [node.required(Field::Sequence), node.required(Field::Index)]
                .into_iter()
                .chain(value);
            return Some(at.apply(self.value(at, at.0, function), self.exprs(operands)));
        }
        let (sequence, index) = (self.child(node, Field::Sequence), self.child(node, Field::Index));
        let char = at.builtin(Builtin::Int(IntType::U8), []);
        Some(match (node.kind(), value.map(|value| self.expr(value))) {
            (Kind::ArrayGetExpression, None) => {
                at.primitive(Primitive::ArrayGet, [sequence, index])
            }
            (Kind::ArrayGetExpression, Some(value)) => {
                at.primitive(Primitive::ArraySet, [sequence, index, value])
            }
            (_, None) => {
                at.annotate(cast(at, at.primitive(Primitive::StringGet, [sequence, index])), char)
            }
            (_, Some(value)) => {
                let bytes = at.named(self.predefined(at, "bytes"), []);
                let (string, byte) = (at.annotate(sequence, bytes), at.annotate(value, char));
                at.primitive(Primitive::StringSet, [cast(at, string), index, cast(at, byte)])
            }
        })
    }

    /// `a.%(i)` is `( .%() ) a i`, and `a.%(i; j) <- v` is `( .%(;..)<- ) a [|i; j|] v`.
    fn indexed(
        &mut self,
        at: At,
        node: Node<'t>,
        path: Node<'t>,
        value: Option<Node<'t>>,
    ) -> Option<Expr> {
        let (mention, index) = (Mention::of(path), node.required(Field::Index));
        let is_multiple = index.kind() == Kind::SequenceExpression && index.children().count() > 1;
        let (open, close) = match node.kind() {
            Kind::ArrayGetExpression => ('(', ')'),
            Kind::StringGetExpression => ('[', ']'),
            _ => ('{', '}'),
        };
        let dots = if is_multiple { ";.." } else { "" };
        let arrow = if value.is_some() { "<-" } else { "" };
        let name = format!("{}{open}{dots}{close}{arrow}", mention.text);

        let module = self.qualifier(mention)?;
        let env = module.as_deref().unwrap_or(&self.env);
        // Its definition may have spaces between these parts.
        let spelling = env.spellings::<Value>().filter(|it| it.replace(' ', "") == name).last();
        let entry = spelling.and_then(|it| env.all::<Value>(it, self.viewer).next().cloned());
        let function = match entry {
            Some(Entry::Known(function)) => function,
            None if !env.is_foggy() && !self.damaged => {
                self.error(Code::UNBOUND, node, format!("the operator `{name}` is not defined"));
                return None;
            }
            _ => return None,
        };
        let function = self.value(At(mention.span), mention.span, function);
        let sequence = self.child(node, Field::Sequence);
        let index = match is_multiple {
            true => index.at().expr(ExprKind::Array(self.exprs(index.children()))),
            false => self.expr(index),
        };
        let value = value.map(|value| self.expr(value));
        Some(at.apply(function, [sequence, index].into_iter().chain(value)))
    }
}

fn boolean(at: At, value: Expr) -> Expr {
    at.annotate(value, at.builtin(Builtin::Bool, []))
}

/// Whether OCaml finds an expression's type without help from its surroundings.
fn is_inferred(node: Node<'_>) -> bool {
    let node = node.bare();
    match node.kind() {
        Kind::ApplicationExpression => {
            !matches!(node.required(Field::Function).kind(), Kind::ConstructorPath | Kind::Tag)
        }
        Kind::LocalOpenExpression => is_inferred(node.required(Field::Expression)),
        kind => matches!(
            kind,
            Kind::ValuePath
                | Kind::InfixExpression
                | Kind::PrefixExpression
                | Kind::ArrayGetExpression
                | Kind::FieldGetExpression
                | Kind::TypedExpression
        ),
    }
}
