//! Functions and their parameters, and the labels of parameters and arguments.

use frontdoor_sdk::surface::{
    Argument, Arm, At, Expr, ExprKind, Label, Parameter, Pattern, PatternKind, Statement, Type,
    TypeKind,
};

use super::Lowerer;
use super::lookup::Mention;
use super::pattern::Binders;
use crate::syntax::{Field, Kind, Node};

impl<'t> Lowerer<'t> {
    /// The body of a `fun` or a binding, under its parameters and its result's type.
    pub(super) fn function(&mut self, at: At, node: Node<'t>) -> Expr {
        let is_parameter =
            |it: &Node<'_>| matches!(it.kind(), Kind::Parameter | Kind::AbstractType);
        let parameters = Vec::from_iter(node.children().filter(is_parameter));
        self.scoped(|this| this.under_parameters(at, node, &parameters, Vec::new()))
    }

    /// As in OCaml, defaults are computed once all the parameters have come: in the `prologue`.
    fn under_parameters(
        &mut self,
        at: At,
        node: Node<'t>,
        written: &[Node<'t>],
        mut prologue: Vec<Statement>,
    ) -> Expr {
        let values = written.iter().take_while(|it| it.kind() == Kind::Parameter);
        let parameters = Vec::from_iter(values.map(|&it| self.value_parameter(it, &mut prologue)));
        let body = match &written[parameters.len()..] {
            [] => {
                let body = self.child(node, Field::Body);
                let inside = At(body.span);
                let body = self.annotated(inside, node, body);
                if prologue.is_empty() { body } else { inside.block(prologue, body) }
            }
            [types, rest @ ..] => {
                let variables = Vec::from_iter(types.children().map(|it| self.bind_rigid(it)));
                let body = self.under_parameters(at, node, rest, prologue);
                variables.into_iter().rfold(body, |body, variable| {
                    at.expr(ExprKind::Abstract(variable, body.into()))
                })
            }
        };
        if parameters.is_empty() {
            body
        } else {
            at.expr(ExprKind::Lambda(parameters, body.into()))
        }
    }

    fn value_parameter(&mut self, node: Node<'t>, prologue: &mut Vec<Statement>) -> Parameter {
        let (at, written) = (node.at(), node.required(Field::Pattern));
        let default = node.field(Field::Default).map(|it| self.expr(it));
        let mut binders = Binders::forcing();
        let mut pattern = self.pattern(written, &mut binders);
        if let Some(ty) = node.field(Field::Type) {
            pattern = annotated(pattern, self.annotation(ty));
        }
        self.enter(&binders);
        let label = label(node, node.child(Kind::LabelName).unwrap_or(written));
        if let Some(default) = default {
            let [option, value] = [(); 2].map(|()| self.fresh(at));
            let given =
                at.constructor_pattern(self.predefined(at, "Some"), [at.bind(value.clone())]);
            let arms = [Arm::new(given, at.variable(value)), Arm::new(at.wildcard(), default)];
            let value = at.match_(at.variable(option.clone()), Vec::from(arms));
            prologue.push(Statement::let_(std::mem::replace(&mut pattern, at.bind(option)), value));
        }
        prologue.extend(binders.forced());
        if let Label::Optional(_) = label {
            pattern = annotated(pattern, self.option_of(at.ty(TypeKind::Hole)));
        }
        Parameter { label, evaluation: None, pattern }
    }

    pub(super) fn argument(&mut self, node: Node<'t>) -> Argument {
        let Some(name) =
            node.child(Kind::LabelName).filter(|_| node.kind() == Kind::LabeledArgument)
        else {
            return self.expr(node).into();
        };
        let (at, label) = (node.at(), label(node, name));
        let value = match node.field(Field::Expression) {
            Some(value) => self.expr(value),
            None => self.variable(name.at(), Mention::implied(name.text(), name.span())),
        };
        let mut value = self.annotated(at, node, value);
        if let Label::Optional(_) = label {
            value = at.annotate(value, self.option_of(at.ty(TypeKind::Hole)));
        }
        Argument { label, evaluation: None, value }
    }

    pub(super) fn option_of(&mut self, ty: Type) -> Type {
        let at = At(ty.span);
        at.named(self.predefined(at, "option"), [ty])
    }
}

/// The label of a parameter or an argument, which has this name if it has a label at all.
fn label(node: Node<'_>, name: Node<'_>) -> Label {
    match node.tokens().next().map(Node::text) {
        Some("~") => Label::Named(name.text().into()),
        Some("?") => Label::Optional(name.text().into()),
        _ => Label::None,
    }
}

fn annotated(pattern: Pattern, ty: Type) -> Pattern {
    At(pattern.span).pattern(PatternKind::Annotate(pattern.into(), ty))
}
