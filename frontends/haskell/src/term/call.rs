//! Names, applications, operators and sections.

use std::sync::Arc;

use frontdoor_sdk::fixity::Grouped;
use frontdoor_sdk::surface::{At, Expr, Span, Statement};

use super::chain::Chain;
use super::instantiate::type_argument;
use super::{binder, eagerly, is_atom, variable};
use crate::entity::Constructor;
use crate::extension::Extension;
use crate::library::{CORE, NUMBER};
use crate::lower::{Lowerer, Value};
use crate::syntax::{Field, Kind, Node, Written};

/// An application that may yet be given more arguments.
struct Call {
    span: Span,
    head: Head,
    /// Where the head is written.
    head_at: At,
    arguments: Vec<Expr>,
}

enum Head {
    Variable(Value),
    Constructor(Arc<Constructor>),
    Tuple(usize),
    Other(Expr),
}

impl Call {
    fn new(at: At, head: Head) -> Self {
        Self { span: at.0, head, head_at: at, arguments: Vec::new() }
    }

    fn of(function: Expr) -> Self {
        Self::new(At(function.span), Head::Other(function))
    }

    fn with(mut self, span: Span, arguments: impl IntoIterator<Item = Expr>) -> Self {
        self.arguments.extend(arguments);
        Self { span, ..self }
    }

    /// Whether its head is this function of the library's core.
    fn calls(&self, name: &str) -> bool {
        matches!(&self.head, Head::Variable(Value::Global(it)) if it.global.is(CORE, name))
    }
}

impl Lowerer<'_> {
    /// A name, an application, a chain of operators or a negation.
    pub(super) fn application(&mut self, node: Node) -> Expr {
        let call = self.open_call(node);
        self.close_call(call)
    }

    /// A use of a variable, by its spelling.
    pub(super) fn mention(&mut self, at: At, name: Written) -> Expr {
        let call = self.named_variable(at, name);
        self.close_call(call)
    }

    /// `(e +)` or `(+ e)`.
    pub(super) fn section(&mut self, node: Node) -> Expr {
        let at = node.at();
        let operand = node.field(Field::LeftOperand).or(node.field(Field::RightOperand));
        let operator = node.field(Field::Operator).or(node.children().next());
        let Some((operator, operand)) = operator.zip(operand) else { return at.error() };
        let Some(chain) = self.section_operand(node, operator, operand) else { return at.error() };
        let (function, operand) = (self.named(operator), self.chain_expr(chain));
        if node.kind() == Kind::LeftSection {
            return self.close_call(function.with(at.0, [operand]));
        }
        let mut shared = Vec::new();
        let (left, right) = (self.fresh(at, "left"), self.share(operand, &mut shared));
        let body = self.close_call(function.with(at.0, [variable(&left), right]));
        at.block(shared, at.lambda([binder(&left)], body))
    }

    /// A tuple, or with gaps a function that fills them.
    pub(super) fn tuple(&mut self, node: Node) -> Expr {
        let at = node.at();
        let mut slots = vec![None];
        for part in node.parts() {
            match part.kind_name() {
                "(" | ")" => {}
                "," => slots.push(None),
                _ => {
                    slots.pop();
                    slots.push(Some(self.expr(part)));
                }
            }
        }
        if slots.iter().all(Option::is_some) {
            return at.tuple(slots.into_iter().flatten());
        }
        self.require(Extension::TupleSections, at.0, "a tuple section");
        let (mut shared, mut gaps) = (Vec::new(), Vec::new());
        let tuple = at.tuple(slots.into_iter().map(|slot| match slot {
            Some(item) => self.share(item, &mut shared),
            None => {
                let gap = self.fresh(at, "item");
                gaps.push(binder(&gap));
                variable(&gap)
            }
        }));
        at.block(shared, at.lambda(gaps, tuple))
    }

    /// An atom for a value, which is computed at most once however often the atom is used.
    pub(super) fn share(&mut self, value: Expr, bindings: &mut Vec<Statement>) -> Expr {
        if is_atom(&value) {
            return value;
        }
        let name = self.fresh(At(value.span), "shared");
        bindings.push(Statement::let_(binder(&name), value));
        variable(&name)
    }

    fn open_call(&mut self, node: Node) -> Call {
        match node.kind() {
            Kind::Variable | Kind::Constructor | Kind::Qualified | Kind::PrefixId => {
                self.named(node)
            }
            Kind::PrefixTuple => Call::new(node.at(), Head::Tuple(node.tokens().count() - 1)),
            Kind::Apply if type_argument(node).is_some() => Call::of(self.instantiated(node)),
            Kind::Apply => {
                let function = self.open_call(node.required(Field::Function));
                let argument = self.child(node, Field::Argument);
                function.with(node.span(), [argument])
            }
            Kind::Infix | Kind::Negation => match self.chain(node) {
                Some(chain) => self.chain_call(chain),
                None => Call::of(node.at().error()),
            },
            _ => Call::of(self.expr(node)),
        }
    }

    fn chain_expr(&mut self, chain: Chain) -> Expr {
        let call = self.chain_call(chain);
        self.close_call(call)
    }

    fn chain_call(&mut self, chain: Chain) -> Call {
        match chain {
            Grouped::Operand(node) => self.open_call(node),
            Grouped::Prefix(negation, operand) => {
                let operand = self.chain_expr(*operand);
                let at = At(negation.span().to(operand.span));
                Call::of(self.call(at, NUMBER, "negate", [operand]))
            }
            Grouped::Infix(left, operator, right) => {
                let (left, operator) = (self.chain_call(*left), self.named(operator));
                let right = self.chain_expr(*right);
                let span = left.span.to(right.span);
                // As in GHC, `f $ x` is typed as `f x`, so that `x` may be polymorphic.
                if operator.calls("$") {
                    return left.with(span, [right]);
                }
                operator.with(span, [self.close_call(left), right])
            }
        }
    }

    fn named(&mut self, node: Node) -> Call {
        let (at, name) = (node.at(), Written::of(node));
        if !name.is_constructor() {
            return self.named_variable(at, name);
        }
        match self.constructor(node) {
            Some(constructor) => Call::new(at, Head::Constructor(constructor)),
            None => Call::of(at.error()),
        }
    }

    fn named_variable(&mut self, at: At, name: Written) -> Call {
        let Some(value) = self.value(at.0, name) else { return Call::of(at.error()) };
        if let Value::Local(name) = &value {
            self.dependencies.note_use(name);
        }
        Call::new(at, Head::Variable(value))
    }

    fn close_call(&mut self, mut call: Call) -> Expr {
        let at = At(call.span);
        if let Some(control) = control_flow(&mut call) {
            return control;
        }
        let Call { head, head_at, arguments, .. } = call;
        match head {
            Head::Variable(value) => at.apply(self.reference(head_at, &value), arguments),
            Head::Other(function) => at.apply(function, arguments),
            Head::Tuple(width) => self.saturate(at, width, arguments, |_, items| at.tuple(items)),
            Head::Constructor(it) => self
                .saturate(at, it.arity, arguments, |this, fields| this.construct(at, &it, fields)),
        }
    }

    /// Applies a constructor, which in Surface takes exactly its fields.
    fn saturate(
        &mut self,
        at: At,
        arity: usize,
        mut arguments: Vec<Expr>,
        build: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        if arguments.len() >= arity {
            let surplus = arguments.split_off(arity);
            return at.apply(build(self, arguments), surplus);
        }
        let fields: Vec<_> = (0..arity).map(|_| self.fresh(at, "field")).collect();
        let body = build(self, fields.iter().map(variable).collect());
        at.apply(at.lambda(fields.iter().map(binder), body), arguments)
    }
}

/// The library functions that are really control flow, whose last operand is a tail call.
fn control_flow(call: &mut Call) -> Option<Expr> {
    let at = At(call.span);
    let build: fn(At, Expr, Expr) -> Expr = match call.arguments.len() {
        0 if call.calls("otherwise") => return Some(at.bool(true)),
        2 if call.calls("&&") => At::and,
        2 if call.calls("||") => At::or,
        2 if call.calls("seq") => |at, first, then| at.block([eagerly(at.wildcard(), first)], then),
        _ => return None,
    };
    let (second, first) = (call.arguments.pop()?, call.arguments.pop()?);
    Some(build(at, first, second))
}
