//! Packs types, and resolves their variables.

use super::Packer;
use crate::packed::{self, Head, LabelId, SchemeId, TypeId, VariableId, Variables, VariantId};
use crate::{
    Bound, Builtin, Case, Ident, Label, Name, Namespace, Predicate, Problem, Scheme, Span, Type,
    TypeKind, Variant,
};

/// What becomes of a type variable that nothing binds.
#[derive(Clone, Copy)]
enum Free {
    /// In a declaration, it is an error.
    Refused,
    /// In a signature, it joins the quantified variables.
    Quantified,
    /// In an annotation, it is an unknown of the whole definition.
    Unknown,
}

/// A predicate as it is packed: a class applied to its arguments.
pub(super) fn predicate(Predicate { class, arguments }: &Predicate) -> Type {
    let span = arguments.iter().fold(class.span, |span, argument| span.to(argument.span));
    Type { span, kind: TypeKind::Named(class.clone(), arguments.clone()) }
}

impl Packer<'_> {
    /// Packs a type in a declaration.
    pub(super) fn closed_type(&mut self, ty: &Type) -> TypeId {
        self.ty(ty, Free::Refused)
    }

    /// Packs a signature, and leaves its variables in scope.
    pub(super) fn signature(&mut self, scheme: &Scheme) -> SchemeId {
        let first = self.bind_variables(&scheme.variables).first;
        let ty = self.ty(&scheme.ty, Free::Quantified);
        let context = self.context(&scheme.context, Free::Quantified);
        self.scheme(self.variables_from(first), context, ty)
    }

    /// Packs an annotation. Its holes and listed unknowns are the scheme's variables.
    pub(super) fn annotation(&mut self, unknowns: &[Ident], ty: &Type) -> SchemeId {
        // A scheme's variables are one run, so those that outlive it are numbered before it starts.
        self.declare_unknowns(unknowns, ty);
        let scope = self.bound.len();
        let first = self.bind_variables(unknowns).first;
        let ty = self.ty(ty, Free::Unknown);
        self.bound.truncate(scope);
        self.scheme(self.variables_from(first), Vec::new(), ty)
    }

    /// Brings new variables into scope.
    pub(super) fn bind_variables(&mut self, names: &[Ident]) -> Variables {
        let first = self.out.type_variables.len() as u32;
        for (index, ident) in names.iter().enumerate() {
            if let Some(earlier) = names[..index].iter().find(|earlier| earlier.name == ident.name)
            {
                let (namespace, name) = (Namespace::TypeVariable, ident.name.clone());
                self.report(
                    ident.span,
                    Problem::Duplicate { namespace, name, first: earlier.span },
                );
            }
            self.bind_variable(&ident.name);
        }
        Variables { first, count: names.len() as u32 }
    }

    fn ty(&mut self, ty: &Type, free: Free) -> TypeId {
        let (head, arguments) = match &ty.kind {
            TypeKind::Builtin(builtin, arguments) => {
                (Head::Builtin(*builtin), arguments.iter().collect())
            }
            TypeKind::Named(path, arguments) => {
                (self.path(path).map_or(Head::Error, Head::Named), arguments.iter().collect())
            }
            TypeKind::Function(Label::None, parameter, result) => {
                (Head::Builtin(Builtin::Arrow), vec![&**parameter, &**result])
            }
            TypeKind::Function(label, parameter, result) => {
                (Head::Function(LabelId(self.label(label))), vec![&**parameter, &**result])
            }
            TypeKind::Variant(variant) => return self.variant(ty.span, variant, free),
            TypeKind::Variable(name, arguments) => {
                (self.variable(ty.span, name, free), arguments.iter().collect())
            }
            TypeKind::Forall(scheme) => (Head::Forall(self.forall(scheme, free)), vec![]),
            TypeKind::Hole => (self.hole(ty.span, free), vec![]),
            TypeKind::Error => (Head::Error, vec![]),
        };
        let arguments = arguments.into_iter().map(|argument| self.ty(argument, free)).collect();
        self.push_type(ty.span, head, arguments)
    }

    fn variant(
        &mut self,
        span: Span,
        Variant { name, bound, cases }: &Variant,
        free: Free,
    ) -> TypeId {
        if let (Free::Refused, Bound::AtLeast | Bound::AtMost(_)) = (free, bound) {
            self.report(
                span,
                Problem::Rejected("a declaration must list a variant's cases exactly".into()),
            );
            return self.push_type(span, Head::Error, Vec::new());
        }
        let name = name.as_ref().map(|Ident { name, .. }| match (self.find_variable(name), free) {
            (Some(variable), _) => variable,
            (None, Free::Unknown) => self.unknowns[name],
            (None, Free::Quantified | Free::Refused) => self.bind_variable(name),
        });
        let (cases, arguments) = cases
            .iter()
            .map(|case| {
                let packed = match case {
                    Case::Tag(tag, argument) => Some(packed::Case {
                        name: tag.name.clone(),
                        has_argument: argument.is_some(),
                    }),
                    Case::Include(_) => None,
                };
                let ty = match case.ty() {
                    Some(ty) => self.ty(ty, free),
                    None => self.push_type(span, Head::Builtin(Builtin::UNIT), Vec::new()),
                };
                (packed, ty)
            })
            .unzip();
        self.out.variants.push(packed::Variant { name, bound: bound.clone(), cases });
        self.push_type(span, Head::Variant(VariantId::new(self.out.variants.len() - 1)), arguments)
    }

    fn context(&mut self, context: &[Predicate], free: Free) -> Vec<TypeId> {
        context.iter().map(|it| self.ty(&predicate(it), free)).collect()
    }

    fn forall(&mut self, scheme: &Scheme, free: Free) -> SchemeId {
        let scope = self.bound.len();
        let variables = self.bind_variables(&scheme.variables);
        let (ty, context) = (self.ty(&scheme.ty, free), self.context(&scheme.context, free));
        // Whatever was bound after these is the enclosing signature's, and stays.
        self.bound.drain(scope..scope + scheme.variables.len());
        self.scheme(variables, context, ty)
    }

    fn variable(&mut self, span: Span, name: &Name, free: Free) -> Head {
        if let Some(variable) = self.find_variable(name) {
            return Head::Variable(variable);
        }
        match free {
            Free::Quantified => Head::Variable(self.bind_variable(name)),
            Free::Unknown => Head::Variable(self.unknowns[name]),
            Free::Refused => {
                let (namespace, name) = (Namespace::TypeVariable, name.clone());
                self.report(span, Problem::Unbound { namespace, name, suggestion: None });
                Head::Error
            }
        }
    }

    fn hole(&mut self, span: Span, free: Free) -> Head {
        if let Free::Unknown = free {
            return Head::Variable(self.new_variable(&"_".into()));
        }
        self.report(
            span,
            Problem::Rejected("only an annotation can leave a type to inference".into()),
        );
        Head::Error
    }

    fn declare_unknowns(&mut self, own: &[Ident], ty: &Type) {
        match &ty.kind {
            TypeKind::Variable(name, arguments) => {
                arguments.iter().for_each(|argument| self.declare_unknowns(own, argument));
                self.declare_unknown(own, name);
            }
            TypeKind::Variant(variant) => {
                variant.name.iter().for_each(|ident| self.declare_unknown(own, &ident.name));
                variant
                    .cases
                    .iter()
                    .filter_map(Case::ty)
                    .for_each(|part| self.declare_unknowns(own, part));
            }
            TypeKind::Builtin(_, arguments) | TypeKind::Named(_, arguments) => {
                arguments.iter().for_each(|argument| self.declare_unknowns(own, argument));
            }
            TypeKind::Function(_, parameter, result) => {
                self.declare_unknowns(own, parameter);
                self.declare_unknowns(own, result);
            }
            TypeKind::Forall(scheme) => {
                let own = &[own, &scheme.variables].concat();
                let arguments = scheme.context.iter().flat_map(|predicate| &predicate.arguments);
                arguments.chain([&scheme.ty]).for_each(|part| self.declare_unknowns(own, part));
            }
            TypeKind::Hole | TypeKind::Error => {}
        }
    }

    fn declare_unknown(&mut self, own: &[Ident], name: &Name) {
        let is_bound =
            own.iter().any(|ident| ident.name == *name) || self.find_variable(name).is_some();
        if !is_bound && !self.unknowns.contains_key(name) {
            let variable = self.new_variable(name);
            self.unknowns.insert(name.clone(), variable);
        }
    }

    fn find_variable(&self, name: &Name) -> Option<VariableId> {
        self.bound.iter().rfind(|(bound, _)| bound == name).map(|&(_, variable)| variable)
    }

    fn bind_variable(&mut self, name: &Name) -> VariableId {
        let variable = self.new_variable(name);
        self.bound.push((name.clone(), variable));
        variable
    }

    fn new_variable(&mut self, name: &Name) -> VariableId {
        self.out.type_variables.push(name.clone());
        VariableId::new(self.out.type_variables.len() - 1)
    }

    fn variables_from(&self, first: u32) -> Variables {
        Variables { first, count: self.out.type_variables.len() as u32 - first }
    }

    fn scheme(&mut self, variables: Variables, context: Vec<TypeId>, ty: TypeId) -> SchemeId {
        self.out.schemes.push(packed::Scheme { variables, context, ty });
        SchemeId::new(self.out.schemes.len() - 1)
    }

    fn push_type(&mut self, span: Span, head: Head, arguments: Vec<TypeId>) -> TypeId {
        self.out.types.push(packed::Type { span, head, arguments });
        TypeId::new(self.out.types.len() - 1)
    }
}
