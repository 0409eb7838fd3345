//! Type applications. Surface has none, so `f @t` is `f` annotated with an instance of its signature.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Expr, ExprKind};

use crate::extension::Extension;
use crate::lower::{Lowerer, Value, rewrite, substitute};
use crate::syntax::{Field, Kind, Node, Written};

/// The `t` of `f @t`.
pub(super) fn type_argument(node: Node<'_>) -> Option<Node<'_>> {
    let argument = node.field(Field::Argument).filter(|_| node.kind() == Kind::Apply)?;
    argument.field(Field::Type).filter(|_| argument.kind() == Kind::TypeApplication)
}

impl Lowerer<'_> {
    /// A name and all of its type arguments.
    pub(super) fn instantiated(&mut self, node: Node) -> Expr {
        let at = node.at();
        if !self.has(Extension::TypeApplications) {
            self.require(Extension::TypeApplications, at.0, "a type argument");
            return at.error();
        }
        let (mut head, mut arguments) = (node, Vec::new());
        while let Some(argument) = type_argument(head) {
            arguments.insert(0, argument);
            head = head.required(Field::Function);
        }
        let name = Written::of(head);
        let is_name = matches!(head.kind(), Kind::Variable | Kind::Qualified | Kind::PrefixId);
        let signature = if is_name && !name.is_constructor() {
            match self.value(head.span(), name) {
                Some(Value::Global(variable)) => self.signature_of(&variable),
                Some(Value::Local(_)) => None,
                None => return at.error(),
            }
        } else {
            None
        };
        let Some((variables, mut ty)) = signature else {
            self.unsupported(head.span(), "type arguments to this");
            return at.error();
        };
        if let Some(surplus) = arguments.get(variables.len()) {
            let message = format!("`{name}` is given too many type arguments");
            self.error(Code::REJECTED, surplus.span(), message);
        }

        let (mut meanings, mut unknowns) = (Vec::new(), Vec::new());
        for (index, variable) in variables.iter().enumerate() {
            meanings.push(match arguments.get(index).filter(|it| it.kind() != Kind::Wildcard) {
                Some(&argument) => self.closed_type(argument),
                None => {
                    let unknown = self.names.fresh(&variable.text);
                    unknowns.push(at.ident(unknown.clone()));
                    at.type_variable(unknown)
                }
            });
        }
        rewrite(&mut ty, &mut |part| part.span = at.0);
        substitute(&mut ty, &Vec::from_iter(variables.iter().zip(&meanings)));
        let value = self.expr(head).into();
        at.expr(ExprKind::Annotate { value, unknowns, ty })
    }
}
