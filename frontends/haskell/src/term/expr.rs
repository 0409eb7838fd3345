//! Expressions: the choice among their forms, and those that need little.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{At, Definition, Expr, Statement};

use super::matching::no_match;
use super::variable;
use crate::extension::Extension;
use crate::library::NUMBER;
use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node};

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, node: Node) -> Expr {
        let at = node.at();
        match node.kind() {
            Kind::Variable
            | Kind::Constructor
            | Kind::Qualified
            | Kind::PrefixId
            | Kind::PrefixTuple
            | Kind::Apply
            | Kind::Infix
            | Kind::Negation => self.application(node),
            Kind::LeftSection | Kind::RightSection => self.section(node),
            Kind::Literal => self.literal(node),
            Kind::Parens => self.child(node, Field::Expression),
            Kind::Signature => self.annotated(node),
            Kind::Unit => at.unit(),
            Kind::Tuple => self.tuple(node),
            Kind::List => {
                let items = node.children().map(|item| self.expr(item)).collect();
                self.list(at, items)
            }
            Kind::ArithmeticSequence => self.range(node),
            Kind::ListComprehension => self.comprehension(node),
            Kind::Record => self.record(node),
            Kind::Do => self.do_block(node),
            Kind::Lambda => self.lambda(node),
            Kind::Conditional => at.if_(
                self.child(node, Field::If),
                self.child(node, Field::Then),
                self.child(node, Field::Else),
            ),
            Kind::MultiWayIf => {
                self.require(Extension::MultiWayIf, at.0, "a multi-way `if`");
                let body = self.guarded_results(node);
                self.attempt(at, Vec::new(), body, no_match(at))
            }
            Kind::Case => {
                let value = self.only_child(node);
                self.case(node, value)
            }
            Kind::LambdaCase => {
                self.require(Extension::LambdaCase, at.0, "`\\case`");
                let subject = self.fresh(at, "subject");
                at.lambda([at.bind(subject.clone())], self.case(node, variable(&subject)))
            }
            Kind::LetIn => self.scoped(|this| {
                let bindings = this.local_bindings(node);
                at.block(bindings, this.child(node, Field::Expression))
            }),
            _ => {
                self.misplaced(node, "an expression");
                at.error()
            }
        }
    }

    pub(super) fn child(&mut self, node: Node, field: Field) -> Expr {
        match node.field(field) {
            Some(child) => self.expr(child),
            None => {
                self.misplaced(node, "an expression");
                node.at().error()
            }
        }
    }

    /// The expression that is a node's first child, which the grammar gives no field.
    pub(super) fn only_child(&mut self, node: Node) -> Expr {
        node.children().next().map_or_else(|| node.at().error(), |child| self.expr(child))
    }

    /// Reports syntax that the grammar accepts only for the sake of other extensions.
    pub(super) fn misplaced(&mut self, node: Node, expected: &str) {
        self.error(Code::SYNTAX, node.span(), format!("this is not {expected}"));
    }

    /// Forgets, afterwards, the variables that `lower` binds.
    pub(super) fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.enter();
        let result = lower(self);
        self.leave(outside);
        result
    }

    pub(crate) fn list(&mut self, at: At, items: Vec<Expr>) -> Expr {
        let (nil, cons) = (self.nil(at), self.cons(at));
        items
            .into_iter()
            .rfold(at.construct(nil, []), |rest, item| at.construct(cons.clone(), [item, rest]))
    }

    fn range(&mut self, node: Node) -> Expr {
        let bounds = [Field::From, Field::Step, Field::To].map(|field| node.field(field));
        let method = match bounds {
            [_, None, None] => "enumFrom",
            [_, Some(_), None] => "enumFromThen",
            [_, None, Some(_)] => "enumFromTo",
            [_, Some(_), Some(_)] => "enumFromThenTo",
        };
        let bounds: Vec<_> = bounds.into_iter().flatten().map(|bound| self.expr(bound)).collect();
        self.call(node.at(), NUMBER, method, bounds)
    }

    /// `e :: t`. Only a definition can be polymorphic, so such an `e` is given a name.
    fn annotated(&mut self, node: Node) -> Expr {
        let at = node.at();
        let (Some(value), Some(ty)) = (node.field(Field::Expression), node.field(Field::Type))
        else {
            self.misplaced(node, "an expression");
            return at.error();
        };
        let scheme = self.scheme(ty);
        if scheme.variables.is_empty() && scheme.context.is_empty() {
            return match self.constant(value, &scheme.ty) {
                Some(constant) => at.literal(constant),
                None => at.annotate(self.expr(value), scheme.ty),
            };
        }
        let value = self.scoped(|this| {
            this.scope_signature(ty);
            this.expr(value)
        });
        let name = self.fresh(at, "expression");
        self.with_signature(Definition { signature: Some(scheme), ..Definition::new(name, value) })
    }

    /// A definition's value, by way of its signature. Its name must be fresh.
    pub(super) fn with_signature(&self, definition: Definition) -> Expr {
        let (at, result) = (At(definition.name.span), variable(&definition.name));
        at.block([Statement::Rec(vec![definition])], result)
    }
}
