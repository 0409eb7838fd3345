//! Types and signatures.

use super::list::{List, each, form, word};
use super::{NEVER, Printer, TYPE};
use crate::text::sexp::{Kind, Sexp};
use crate::text::words::{BUILTINS, INT_TYPES, spelling};
use crate::{
    Bound, Builtin, Case, Ident, IntType, Literal, Predicate, Scheme, Type, TypeKind, Variant,
};

impl Printer {
    pub(in crate::text) fn ty(self, ty: &Type) -> Sexp {
        let applied = |head: List, arguments| head.all(self.types(arguments)).or_only();
        let sexp = match &ty.kind {
            TypeKind::Builtin(builtin, arguments) => {
                applied(builtin_head(*builtin, arguments.len()), arguments)
            }
            TypeKind::Named(path, arguments) => applied(List::of(self.path(path, TYPE)), arguments),
            TypeKind::Variable(name, arguments) => {
                applied(List::of(Kind::TypeVariable(name.clone())), arguments)
            }
            TypeKind::Function(..) => self.function(ty).into(),
            TypeKind::Variant(variant) => self.variant(variant).into(),
            TypeKind::Forall(scheme) => self.forall(scheme).into(),
            TypeKind::Hole => word("_"),
            TypeKind::Error => form("error").into(),
        };
        self.at(ty.span, sexp)
    }

    fn types(self, types: &[Type]) -> List {
        each(types, |ty| self.ty(ty))
    }

    fn function(self, whole: &Type) -> List {
        let (mut list, mut rest) = (form("->"), whole);
        while let TypeKind::Function(label, parameter, result) = &rest.kind
            && (!self.spans || rest.span == whole.span)
        {
            list = list.with(List::default().label(label).with(self.ty(parameter)).or_only());
            rest = result;
        }
        list.with(self.ty(rest))
    }

    fn variant(self, Variant { name, bound, cases }: &Variant) -> List {
        let name = name.as_ref().map(|it| self.at(it.span, Kind::TypeVariable(it.name.clone())));
        let needed = match bound {
            Bound::AtMost(needed) => Some(each(needed, |tag| super::symbol(tag, false))),
            Bound::Exactly | Bound::AtLeast => None,
        };
        let head = form("variant")
            .option(":as", name)
            .option(":at-most", needed)
            .flag(":at-least", *bound == Bound::AtLeast);
        head.all(each(cases, |case| match case {
            Case::Tag(tag, argument) => {
                List::of(self.ident(tag, NEVER)).all(self.types(argument.as_slice())).or_only()
            }
            Case::Include(other) => List::default().option(":include", Some(self.ty(other))).into(),
        }))
    }

    pub(super) fn scheme(self, scheme: &Scheme) -> Sexp {
        let is_plain = scheme.variables.is_empty()
            && scheme.context.is_empty()
            && !matches!(scheme.ty.kind, TypeKind::Forall(_));
        if is_plain { self.ty(&scheme.ty) } else { self.forall(scheme).into() }
    }

    fn forall(self, scheme: &Scheme) -> List {
        form("forall")
            .with(self.type_variables(&scheme.variables))
            .list_option(":given", self.predicates(&scheme.context))
            .with(self.ty(&scheme.ty))
    }

    pub(super) fn type_variables(self, variables: &[Ident]) -> List {
        each(variables, |it| self.at(it.span, Kind::TypeVariable(it.name.clone())))
    }

    pub(super) fn predicates(self, predicates: &[Predicate]) -> List {
        each(predicates, |predicate| self.predicate(predicate))
    }

    pub(super) fn predicate(self, predicate: &Predicate) -> List {
        List::of(self.path(&predicate.class, NEVER)).all(self.types(&predicate.arguments))
    }
}

fn builtin_head(builtin: Builtin, arguments: usize) -> List {
    match builtin {
        Builtin::Int(ty) => form(spelling(INT_TYPES, ty)),
        Builtin::Tuple(width @ 1..) => {
            let written = Kind::Literal(Literal::Int(IntType::Int, width.into()));
            form("tuple").option(":width", (width as usize != arguments).then_some(written))
        }
        _ => form(spelling(BUILTINS, builtin)),
    }
}
