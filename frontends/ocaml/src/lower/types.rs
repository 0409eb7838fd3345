//! Type expressions.

use frontdoor_sdk::surface::{Ident, Name, Namespace, Problem, Scheme, Type, TypeKind};

use super::lookup::Mention;
use super::{Lowerer, explained};
use crate::env::{Definition, Entry, Head, TypeName};
use crate::syntax::{Field, Kind, Node, Shape};

/// Which type variables a type may use.
#[derive(Clone, Copy)]
pub(super) enum Variables<'v> {
    /// Any, as in an annotation.
    Any,
    /// The parameters of a declaration.
    Parameters(&'v [Ident]),
    /// Those that a polymorphic annotation lists. Surface cannot mix these with unknown types.
    Quantified(&'v [Ident]),
}

impl<'t> Lowerer<'t> {
    pub(super) fn annotation(&mut self, node: Node<'t>) -> Type {
        self.ty(node, Variables::Any)
    }

    pub(super) fn ty(&mut self, node: Node<'t>, variables: Variables<'_>) -> Type {
        let (at, node) = (node.at(), node.bare());
        let ty = match node.kind() {
            Kind::TypeVariable | Kind::AnyType => self.type_variable(node, variables),
            Kind::TypeConstructorPath => self.constructed(node, node, Vec::new()),
            Kind::ConstructedType => {
                let mut parts = Vec::from_iter(node.children());
                let path = parts.pop().expect("a constructed type ends in its constructor");
                let arguments = parts.into_iter().map(|it| self.ty(it, variables)).collect();
                self.constructed(node, path, arguments)
            }
            Kind::FunctionType => {
                let from = self.ty(node.required(Field::Domain), variables);
                let to = self.ty(node.required(Field::Codomain), variables);
                Some(at.function([from], to))
            }
            Kind::TupleType => {
                Some(at.tuple_type(node.children().map(|it| self.ty(it, variables))))
            }
            _ => {
                self.unsupported(node);
                None
            }
        };
        ty.unwrap_or_else(|| at.ty(TypeKind::Error))
    }

    /// The scheme of `'a. t` or `type a. t`. The second leaves `a` in scope.
    pub(super) fn scheme(&mut self, node: Node<'t>) -> Scheme {
        let mut variables = Vec::new();
        for variable in node.children_of(Kind::TypeVariable) {
            if node.field(Field::Type) != Some(variable) {
                variables.push(variable.at().ident(self.names.fresh(variable_name(variable))));
            }
        }
        let quantified = variables.len();
        for rigid in node.child(Kind::AbstractType).into_iter().flat_map(Node::children) {
            let name = self.names.fresh(rigid.text());
            variables.push(rigid.at().ident(name.clone()));
            let (head, definition) = (Head::Rigid(name), Definition::Hidden);
            self.bind(rigid.text(), Entry::Known(TypeName { head, arity: 0, definition }));
        }
        let ty =
            self.ty(node.required(Field::Type), Variables::Quantified(&variables[..quantified]));
        Scheme { variables, context: Vec::new(), ty }
    }

    fn type_variable(&mut self, node: Node<'t>, variables: Variables<'_>) -> Option<Type> {
        let (at, text) = (node.at(), variable_name(node));
        let listed = match variables {
            Variables::Any if text == "_" => return Some(at.ty(TypeKind::Hole)),
            Variables::Any => return Some(at.type_variable(Name::from(text))),
            Variables::Parameters(listed) | Variables::Quantified(listed) => listed,
        };
        if let Some(variable) = listed.iter().find(|it| &*it.name.text == text && text != "_") {
            return Some(at.type_variable(variable.name.clone()));
        }
        if let Variables::Quantified(_) = variables {
            self.refuse(node, "unknown types inside polymorphic annotations");
        } else {
            let (namespace, name) = (Namespace::TypeVariable, node.text().into());
            let diagnostic =
                explained(node.span(), Problem::Unbound { namespace, name, suggestion: None });
            self.report(diagnostic.note("a declaration can use only its own parameters"));
        }
        None
    }

    fn constructed(
        &mut self,
        node: Node<'t>,
        path: Node<'t>,
        mut arguments: Vec<Type>,
    ) -> Option<Type> {
        let at = node.at();
        let TypeName { head, arity, .. } = self.find(Mention::of(path))?;
        if let [hole @ Type { kind: TypeKind::Hole, .. }] = arguments.as_slice() {
            arguments = vec![hole.clone(); arity.max(1)];
        }
        if arguments.len() != arity {
            let (name, found) = (path.text().into(), arguments.len());
            let problem =
                Problem::Arity { namespace: Namespace::Type, name, expected: arity, found };
            self.report(explained(node.span(), problem));
            return None;
        }
        Some(match head {
            Head::Builtin(builtin) => at.builtin(builtin, arguments),
            Head::Declared(global) => at.named(self.path(path.at(), &global), arguments),
            Head::Rigid(name) => at.type_variable(name),
        })
    }
}

/// A type variable's name, without its quote.
pub(super) fn variable_name(node: Node<'_>) -> &str {
    node.text().trim_start_matches('\'').trim_start()
}
