//! GeneralizedNewtypeDeriving: each method is that of the field's type, cast.

use frontdoor_sdk::surface::{
    Builtin, Definition, ExprKind, Name, Primitive, Scheme, Type, TypeKind,
};

use super::{Derived, Outcome, Writer};
use crate::lower::{Derivation, has_variable, rewrite, substitute};

/// A type application, as a function and its last argument.
pub(super) fn split_last(Type { span, mut kind }: Type) -> Option<(Type, Type)> {
    if let TypeKind::Function(_, from, to) = kind {
        kind = TypeKind::Builtin(Builtin::Arrow, vec![*from, *to]);
    }
    let (TypeKind::Builtin(_, arguments)
    | TypeKind::Named(_, arguments)
    | TypeKind::Variable(_, arguments)) = &mut kind
    else {
        return None;
    };
    let last = arguments.pop()?;
    Some((Type { span, kind }, last))
}

pub(super) fn derive(w: &mut Writer, derivation: &Derivation) -> Outcome {
    let (class, leading) = (&derivation.class.global, &derivation.leading);
    let (parameters, signatures) = w.lowerer.methods_of(class).ok_or("it is not a class")?;
    let parameter = parameters.last().ok_or("the class has no parameter")?;
    let omitted = signatures.iter().map(|(_, it)| arity(parameter, it)).max().unwrap_or(0);
    let field = representation(w, omitted)
        .ok_or("the field's type does not end with the parameters that the class leaves out")?;
    let mut ends = [field.clone(), w.own_type(omitted)];
    // A standalone declaration has its own arguments for the newtype's parameters.
    let names = w.ty.data.parameters.iter().map(|it| &it.name);
    let meanings = Vec::from_iter(names.zip(derivation.standalone.iter().flatten()));
    ends.iter_mut().for_each(|end| substitute(end, &meanings));
    let methods = signatures.into_iter().map(|(name, signature)| {
        let at = w.at;
        // The method's own variables are unknowns, which the instance's signature for it decides.
        let (mut ty, mut unknowns) = (signature.ty, Vec::new());
        let own = Vec::from_iter(parameters.iter().map(|it| w.lowerer.names.fresh(&it.text)));
        let mut renamed = Vec::from_iter(parameters.iter().cloned().zip(own.clone()));
        rewrite(&mut ty, &mut |ty| {
            ty.span = at.0;
            if let TypeKind::Variable(name, _) = &mut ty.kind {
                let known = renamed.iter().find(|(old, _)| old == name).map(|(_, new)| new.clone());
                *name = known.unwrap_or_else(|| {
                    let new = w.lowerer.names.fresh(&name.text);
                    renamed.push((name.clone(), new.clone()));
                    unknowns.push(at.ident(new.clone()));
                    new
                });
            }
        });
        let [from, to] = ends.each_ref().map(|end| {
            let mut ty = ty.clone();
            substitute(&mut ty, &Vec::from_iter(own.iter().zip(leading.iter().chain([end]))));
            ty
        });
        let value = at.expr(ExprKind::Primitive(Primitive::Cast)).into();
        let cast = at.expr(ExprKind::Annotate { value, unknowns, ty: at.function([from], to) });
        Definition::new(at.ident(&*name), at.apply(cast, [w.call(&class.module, &name, [])]))
    });
    Ok(Derived { omitted, methods: methods.collect(), needs: vec![field] })
}

/// How many arguments a signature gives to a type variable.
fn arity(parameter: &Name, signature: &Scheme) -> usize {
    let mut most = 0;
    rewrite(&mut signature.ty.clone(), &mut |ty| match &ty.kind {
        TypeKind::Variable(name, arguments) if name == parameter => {
            most = most.max(arguments.len())
        }
        _ => {}
    });
    most
}

/// The field's type, without the newtype's last few parameters.
fn representation(w: &Writer, omitted: usize) -> Option<Type> {
    let data = &w.ty.data;
    let mut ty = data.constructors.first()?.fields.first()?.ty.clone();
    for parameter in data.parameters[data.parameters.len().checked_sub(omitted)?..].iter().rev() {
        let (function, last) = split_last(w.lowerer.expand(&ty))?;
        let is_parameter = last.kind == TypeKind::Variable(parameter.name.clone(), Vec::new());
        if !is_parameter || has_variable(&function, |name| *name == parameter.name) {
            return None;
        }
        ty = function;
    }
    Some(ty)
}
