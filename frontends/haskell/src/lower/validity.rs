//! GHC's rules for which signatures and instances may be written. The checker would accept more.

use frontdoor_sdk::surface::{Builtin, Ident, Name, Path, Predicate, Scheme, Span, Type, TypeKind};
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::synonym::{has_variable, rewrite};
use crate::entity::{Global, TypeName};
use crate::extension::Extension;
use crate::library::{EXCEPTION, NUMBER};
use crate::syntax::Node;

/// The type constructor at the head of a type.
#[derive(PartialEq, Eq, Hash)]
enum Head {
    Builtin(Builtin),
    Declared(Global),
}

impl Lowerer<'_> {
    /// Reports a constrained variable that no use of the signature could determine.
    pub(super) fn check_ambiguity(&mut self, span: Span, scheme: &Scheme) {
        // A functional dependency may determine it.
        if scheme.context.iter().any(|predicate| predicate.arguments.len() != 1) {
            return;
        }
        let ambiguous = scheme.variables.iter().find(|variable| {
            scheme.context.iter().any(|predicate| mentions(&predicate.arguments[0], variable))
                && !mentions(&scheme.ty, variable)
        });
        if let Some(variable) = ambiguous.filter(|_| self.diagnostics.is_empty()) {
            let message = format!("the type variable `{}` is ambiguous", variable.name.text);
            let error = Diagnostic::error(Code::AMBIGUOUS, span, message);
            self.report(error.note("it is in the context, but not in the type"));
        }
    }

    pub(super) fn check_method(&mut self, node: Node, scheme: &Scheme, parameters: &[Ident]) {
        if let [parameter] = parameters
            && !mentions(&scheme.ty, parameter)
            && self.diagnostics.is_empty()
        {
            let message = "a method's type must mention the parameter of its class";
            self.error(Code::AMBIGUOUS, node.span(), message);
        }
        let is_own = |ty| scheme.variables.iter().any(|variable| mentions(ty, variable));
        if scheme.context.iter().any(|predicate| !predicate.arguments.iter().any(is_own)) {
            let thing = "a method's constraint on the parameter of its class";
            self.require_for_types(Extension::ConstrainedClassMethods, node, thing);
        }
    }

    pub(super) fn check_head(&mut self, class: &TypeName, head: &Predicate, written: &[Node]) {
        if let [_, second, ..] = written {
            let thing = "an instance of a class with several parameters";
            self.require_for_types(Extension::MultiParamTypeClasses, *second, thing);
        }
        for (ty, &node) in head.arguments.iter().zip(written) {
            let expanded = self.expand(ty);
            if !is_simple(&expanded) {
                let thing = "an instance for this type";
                self.require_for_types(Extension::FlexibleInstances, node, thing);
            } else if expanded != *ty {
                let thing = "an instance for a type synonym";
                self.require_for_types(Extension::TypeSynonymInstances, node, thing);
            }
            // Without `Typeable`, an instance cannot tell its type's arguments apart.
            if class.global.is(EXCEPTION, "Exception") && has_variable(ty, |_| true) {
                self.unsupported(node.span(), "exception types with parameters");
            }
        }
    }

    /// Each constraint must be smaller than the head, so that the search for an instance ends.
    pub(super) fn check_termination(&mut self, context: &[Predicate], head: &Predicate) {
        if self.has(Extension::UndecidableInstances) || !self.diagnostics.is_empty() {
            return;
        }
        let (limit, available) = self.measure(head);
        for predicate in context {
            let (size, variables) = self.measure(predicate);
            let is_excess = |(name, count)| available.get(name).is_none_or(|most| count > most);
            if size >= limit || variables.iter().any(is_excess) {
                let message = "this constraint is no smaller than the instance that it is for";
                self.error(Code::REJECTED, predicate.class.span, message);
            }
        }
    }

    /// How many constructors and variables a predicate has, and how many of each variable.
    fn measure(&self, predicate: &Predicate) -> (usize, FxHashMap<Name, usize>) {
        let (mut size, mut variables) = (0, FxHashMap::default());
        for argument in &predicate.arguments {
            rewrite(&mut self.expand(argument), &mut |ty| {
                size += 1;
                if let TypeKind::Variable(name, _) = &ty.kind {
                    *variables.entry(name.clone()).or_default() += 1;
                }
            });
        }
        (size, variables)
    }

    /// Reports two instances of this module for one type, at the first, as GHC does.
    pub(super) fn check_duplicate_instances(&mut self) {
        let (mut seen, mut pairs) = (FxHashMap::<_, &Path>::default(), Vec::new());
        for instance in &self.facts.instances {
            if let Predicate { class, arguments } = &instance.head
                && let [ty] = &arguments[..]
                && is_simple(&self.expand(ty))
                && let Some(head) = self.head_of(ty)
                && let Some(other) = seen.insert((self.global_of(class), head), class)
            {
                pairs.push((class.clone(), other.span));
            }
        }
        for (class, other) in pairs {
            let mut spans = [class.span, other];
            spans.sort_by_key(|span| span.start);
            let message = format!("duplicate instances of `{}`", class.name.text);
            let error = Diagnostic::error(Code::DUPLICATE, spans[0], message);
            self.report(error.label(spans[1], "this is for the same type"));
        }
    }

    pub(super) fn check_default(&mut self, ty: &Type) {
        let instances = self.instances_of(&Global { module: NUMBER.into(), name: "Num".into() });
        let mut heads = instances.iter().map(|it| self.head_of(&it.head.arguments[0]));
        let wanted = self.head_of(ty);
        if wanted.is_some() && !heads.any(|head| head.is_none() || head == wanted) {
            self.error(Code::NO_INSTANCE, ty.span, "a default type must be an instance of `Num`");
        }
    }

    fn head_of(&self, ty: &Type) -> Option<Head> {
        match self.expand(ty).kind {
            TypeKind::Builtin(builtin, _) => Some(Head::Builtin(builtin)),
            TypeKind::Function(..) => Some(Head::Builtin(Builtin::Arrow)),
            TypeKind::Named(path, _) => Some(Head::Declared(self.global_of(&path))),
            _ => None,
        }
    }
}

fn mentions(ty: &Type, variable: &Ident) -> bool {
    has_variable(ty, |name| *name == variable.name)
}

/// Whether a type is a constructor applied to distinct variables.
fn is_simple(ty: &Type) -> bool {
    let arguments: Vec<&Type> = match &ty.kind {
        TypeKind::Builtin(_, arguments) | TypeKind::Named(_, arguments) => {
            arguments.iter().collect()
        }
        TypeKind::Function(_, from, to) => vec![from, to],
        kind => return *kind == TypeKind::Error,
    };
    let mut seen: Vec<&Name> = Vec::new();
    arguments.into_iter().all(|argument| match &argument.kind {
        TypeKind::Variable(name, applied) if applied.is_empty() && !seen.contains(&name) => {
            seen.push(name);
            true
        }
        kind => *kind == TypeKind::Error,
    })
}
