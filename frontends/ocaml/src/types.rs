//! Operations on written types.
//!
//! The frontend infers nothing, but matching signatures means comparing and rewriting declarations.
//! The types that it keeps have their aliases expanded, and every path names its module.

use frontdoor_sdk::surface::{
    At, Bound, Case, Constructor, Ident, Name, Scheme, Span, Type, TypeKind, Variant,
};

use crate::env::Global;

/// The place of a type that is kept rather than written.
pub(crate) const NOWHERE: At = At(Span::new(0, 0));

/// Visits every part of a type, inner parts first.
pub(crate) fn rewrite(ty: &mut Type, visit: &mut impl FnMut(&mut Type)) {
    match &mut ty.kind {
        TypeKind::Builtin(_, parts) | TypeKind::Named(_, parts) | TypeKind::Variable(_, parts) => {
            parts.iter_mut().for_each(|part| rewrite(part, visit));
        }
        TypeKind::Function(_, from, to) => {
            rewrite(from, visit);
            rewrite(to, visit);
        }
        TypeKind::Variant(variant) => {
            for case in &mut variant.cases {
                if let Case::Tag(_, Some(part)) | Case::Include(part) = case {
                    rewrite(part, visit);
                }
            }
        }
        TypeKind::Forall(scheme) => rewrite(&mut scheme.ty, visit),
        TypeKind::Hole | TypeKind::Error => {}
    }
    visit(ty);
}

/// The types of a constructor's fields and result.
pub(crate) fn types_of(constructor: &mut Constructor) -> impl Iterator<Item = &mut Type> {
    constructor.fields.iter_mut().map(|field| &mut field.ty).chain(&mut constructor.result)
}

pub(crate) fn variables(names: &[Name]) -> Vec<Type> {
    names.iter().map(|name| NOWHERE.type_variable(name.clone())).collect()
}

pub(crate) fn variable(ty: &Type) -> Option<Name> {
    if let TypeKind::Variable(name, _) = &ty.kind { Some(name.clone()) } else { None }
}

/// Puts arguments in the place of parameters.
pub(crate) fn instantiate(ty: &mut Type, parameters: &[Name], arguments: &[Type]) {
    rewrite(ty, &mut |part| {
        if let TypeKind::Variable(name, _) = &part.kind
            && let Some((_, argument)) = parameters.iter().zip(arguments).find(|it| it.0 == name)
        {
            *part = argument.clone();
        }
    });
}

/// The data type that a type applies, and its arguments.
pub(crate) fn head(ty: &Type) -> Option<(Global, &[Type])> {
    let TypeKind::Named(path, arguments) = &ty.kind else { return None };
    Some((Global { module: path.module.clone()?, name: path.name.clone() }, arguments))
}

pub(crate) fn any_part(ty: &Type, mut test: impl FnMut(&Type) -> bool) -> bool {
    let mut found = false;
    rewrite(&mut ty.clone(), &mut |part| found = found || test(part));
    found
}

pub(crate) fn move_to(at: At, ty: &mut Type) {
    rewrite(ty, &mut |part| {
        part.span = at.0;
        match &mut part.kind {
            TypeKind::Named(path, _) => path.span = at.0,
            TypeKind::Forall(scheme) => scheme.variables.iter_mut().for_each(|it| it.span = at.0),
            TypeKind::Variant(variant) => {
                let tags = variant.cases.iter_mut().filter_map(|case| match case {
                    Case::Tag(tag, _) => Some(tag),
                    Case::Include(_) => None,
                });
                tags.chain(&mut variant.name).for_each(|it| it.span = at.0);
            }
            _ => {}
        }
    });
}

/// Whether two types are equal, up to the names of bound variables. An error equals anything.
pub(crate) fn same(left: &Type, right: &Type) -> bool {
    let is_reported = |ty| any_part(ty, |part| part.kind == TypeKind::Error);
    canonical(left) == canonical(right) || is_reported(left) || is_reported(right)
}

fn canonical(ty: &Type) -> Type {
    let mut ty = ty.clone();
    rewrite(&mut ty, &mut |part| {
        if let TypeKind::Variant(variant) = &mut part.kind {
            order_cases(variant);
        }
    });
    let mut serials = 0..;
    rewrite(&mut ty, &mut |part| {
        let binders: &mut [Ident] = match &mut part.kind {
            TypeKind::Forall(scheme) => &mut scheme.variables,
            TypeKind::Variant(variant) => variant.name.as_mut_slice(),
            _ => return,
        };
        let numbered = binders.iter_mut().zip(&mut serials).map(|(binder, serial)| {
            let new = Name::numbered("", serial);
            (std::mem::replace(&mut binder.name, new.clone()), new)
        });
        let (old, new): (Vec<_>, Vec<_>) = numbered.unzip();
        instantiate(part, &old, &variables(&new));
    });
    move_to(NOWHERE, &mut ty);
    ty
}

/// Lists a variant's tags once each, in order, with those of the variants that it includes.
fn order_cases(variant: &mut Variant) {
    let cases = std::mem::take(&mut variant.cases).into_iter().flat_map(|case| match case {
        Case::Include(Type { kind: TypeKind::Variant(inner), .. }) if inner.name.is_none() => {
            inner.cases
        }
        case => vec![case],
    });
    let tag =
        |case: &Case| if let Case::Tag(tag, _) = case { Some(tag.name.clone()) } else { None };
    variant.cases = cases.collect();
    variant.cases.sort_by_key(tag);
    variant.cases.dedup_by(|left, right| tag(left).is_some() && tag(left) == tag(right));
    if let Bound::AtMost(needed) = &mut variant.bound {
        needed.sort();
    }
}

/// Whether two constructors have the same fields and result.
pub(crate) fn same_constructor(left: &Constructor, right: &Constructor) -> bool {
    let whole = |constructor: &Constructor| {
        let fields = constructor.fields.iter().map(|field| field.ty.clone());
        let parts = [NOWHERE.tuple_type(fields), NOWHERE.tuple_type(constructor.result.clone())];
        let variables = constructor.existentials.clone();
        NOWHERE
            .ty(TypeKind::Forall(Scheme { variables, ..NOWHERE.tuple_type(parts).into() }.into()))
    };
    let labels = |constructor: &Constructor| {
        let fields = constructor.fields.iter();
        Vec::from_iter(fields.map(|it| (it.name.clone().map(|name| name.name), it.mutable)))
    };
    labels(left) == labels(right) && same(&whole(left), &whole(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn polymorphic(variable: &str, result: &str) -> Type {
        let ty = NOWHERE.function([NOWHERE.type_variable(variable)], NOWHERE.type_variable(result));
        let scheme = Scheme { variables: vec![NOWHERE.ident(variable)], ..ty.into() };
        NOWHERE.ty(TypeKind::Forall(scheme.into()))
    }

    #[test]
    fn only_the_names_of_free_variables_matter() {
        assert!(same(&polymorphic("a", "a"), &polymorphic("b", "b")));
        assert!(!same(&polymorphic("a", "a"), &polymorphic("b", "a")));
    }
}
