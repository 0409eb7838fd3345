//! What a module asks to have derived, in clauses and in declarations of their own.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Instance, ItemKind, TypeKind};

use super::types::{constraints, spine};
use super::{Derivation, Deriving, Lowerer, Strategy, shape};
use crate::entity::TypeName;
use crate::extension::Extension;
use crate::library::TYPEABLE;
use crate::syntax::{Field, Node, Written};

impl Lowerer<'_> {
    pub(super) fn deriving_clause(&mut self, clause: Node) -> Vec<Derivation> {
        let (strategy, mut classes) = (self.strategy(clause), Vec::new());
        for node in constraints(clause.required(Field::Classes)) {
            let (class, arguments) = spine(node);
            let Some(class) = self.class_name(class) else { continue };
            if class.arity != arguments.len() + 1 {
                self.wrong_arity(node.at(), "class", &class, arguments.len() + 1);
                continue;
            }
            let outside = self.enter();
            self.bind_type_variables(self.free_type_variables(arguments.iter().copied()));
            let leading = arguments.into_iter().map(|it| self.closed_type(it)).collect();
            self.leave(outside);
            if !is_universal(&class) {
                let span = node.span();
                classes.push(Derivation { span, class, leading, strategy, standalone: None });
            }
        }
        classes
    }

    /// `deriving instance`, whose context is written rather than inferred.
    pub(super) fn standalone_deriving(&mut self, node: Node, types: &[Deriving]) {
        self.require(Extension::StandaloneDeriving, node.span(), "`deriving instance`");
        let (strategy, (name, written)) = (self.strategy(node), shape::head(node));
        let outside = self.enter();
        let (context, head) = self.instance_head(node);
        self.leave(outside);
        let class = self.find::<TypeName>(Written::of(name)).filter(|it| !is_universal(it));
        let (Some(head), Some(class)) = (head, class) else { return };
        self.check_termination(&context, &head);
        self.check_head(&class, &head, &written);

        // A type that has errors is not among `types`.
        let mut leading = head.arguments.clone();
        let Some(subject) = leading.pop().filter(|_| self.diagnostics.is_empty()) else { return };
        let TypeKind::Named(path, arguments) = self.expand(&subject).kind else {
            return self.error(
                Code::REJECTED,
                subject.span,
                "this is not a data type or a newtype",
            );
        };
        let is_subject = |ty: &&Deriving| path.module.is_none() && path.name == ty.data.name.name;
        let Some(ty) = types.iter().find(is_subject) else {
            return self.unsupported(subject.span, "derived instances for another module's types");
        };
        let (span, standalone) = (node.span(), Some(arguments));
        let derivation = Derivation { span, class, leading, strategy, standalone };
        if let Some(methods) = self.derive_methods(ty, &derivation) {
            let instance = Instance { context, head, methods };
            self.record_instance(&instance);
            self.push(node.at(), ItemKind::Instance(instance));
        }
    }

    fn strategy(&mut self, node: Node) -> Option<Strategy> {
        if let Some(via) = node.field(Field::Via) {
            self.unsupported(via.span(), "`via` clauses");
        }
        let word = node.field(Field::Strategy)?;
        self.require(Extension::DerivingStrategies, word.span(), "a deriving strategy");
        Some(match word.text() {
            "newtype" => Strategy::Newtype,
            "anyclass" => Strategy::AnyClass,
            _ => Strategy::Stock,
        })
    }
}

/// Whether every type is an instance already, so that deriving the class does nothing.
fn is_universal(class: &TypeName) -> bool {
    class.global.is(TYPEABLE, "Typeable")
}
