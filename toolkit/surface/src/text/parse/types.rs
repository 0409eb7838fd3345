//! Types and signatures.

use super::form::{Form, expected, items};
use super::{Parser, name};
use crate::text::sexp::{Kind, Sexp};
use crate::text::{Result, words};
use crate::{At, Bound, Builtin, Case, Literal, Predicate, Scheme, Type, TypeKind, Variant};

impl Parser {
    pub(super) fn ty(&mut self, sexp: &Sexp) -> Result<Type> {
        let at = At(sexp.span());
        let mut form = Form::around(sexp);
        let head = form.next("a type")?;
        let kind = match (head.word(), &head.kind) {
            (Some("_"), _) => TypeKind::Hole,
            (Some("error"), _) => TypeKind::Error,
            (Some("->"), _) => return self.chain(&mut form, Self::function),
            (Some("forall"), _) => TypeKind::Forall(self.scheme_after_word(&mut form)?.into()),
            (Some("tuple"), _) => self.tuple(&mut form)?,
            (Some("variant"), _) => TypeKind::Variant(self.variant(&mut form)?.into()),
            (Some(word), _) if let Some(builtin) = words::builtin(word) => {
                TypeKind::Builtin(builtin, self.each(form.rest(), Self::ty)?)
            }
            (_, Kind::Symbol(_)) => {
                TypeKind::Named(self.path(head)?, self.each(form.rest(), Self::ty)?)
            }
            (_, Kind::TypeVariable(name)) => {
                TypeKind::Variable(name.clone(), self.each(form.rest(), Self::ty)?)
            }
            _ => return Err(expected("a type", head)),
        };
        form.end().map(|()| at.ty(kind))
    }

    fn function(&mut self, form: &mut Form) -> Result<Type> {
        let at = At(form.whole().span());
        let (parameters, result) = form.split_last("a type")?;
        let parameters = self.each(parameters, |parser, sexp| {
            let mut form = Form::with_options(sexp);
            Ok((name::label(&mut form)?, parser.ty(form.last("a type")?)?))
        })?;
        Ok(parameters.into_iter().rfold(self.ty(result)?, |result, (label, parameter)| {
            at.ty(TypeKind::Function(label, parameter.into(), result.into()))
        }))
    }

    fn tuple(&mut self, form: &mut Form) -> Result<TypeKind> {
        let width = match form.option(":width")? {
            Some(sexp) => match sexp.kind {
                Kind::Literal(Literal::Int(_, width)) if let Ok(width) = width.try_into() => width,
                _ => return Err(expected("a tuple's width", sexp)),
            },
            None => form.remaining().len() as u32,
        };
        Ok(TypeKind::Builtin(Builtin::Tuple(width), self.each(form.rest(), Self::ty)?))
    }

    fn variant(&mut self, form: &mut Form) -> Result<Variant> {
        let name = form.option(":as")?.map(name::type_variable).transpose()?;
        let bound = match form.option(":at-most")? {
            Some(needed) => {
                Bound::AtMost(self.each(items(needed)?, |_, tag| Ok(name::ident(tag)?.name))?)
            }
            None if form.flag(":at-least") => Bound::AtLeast,
            None => Bound::Exactly,
        };
        let cases = self.each(form.rest(), |parser, sexp| {
            let mut form = Form::around(sexp);
            let case = match form.option(":include")? {
                Some(other) => Case::Include(parser.ty(other)?),
                None => Case::Tag(
                    name::ident(form.next("a tag")?)?,
                    form.optional().map(|it| parser.ty(it)).transpose()?,
                ),
            };
            form.end().map(|()| case)
        })?;
        Ok(Variant { name, bound, cases })
    }

    pub(super) fn scheme(&mut self, sexp: &Sexp) -> Result<Scheme> {
        match Form::headed(sexp) {
            Some(("forall", mut form)) => self.scheme_after_word(&mut form),
            _ => self.ty(sexp).map(Scheme::from),
        }
    }

    fn scheme_after_word(&mut self, form: &mut Form) -> Result<Scheme> {
        Ok(Scheme {
            variables: name::type_variables(items(form.next("type variables")?)?)?,
            context: self.context(form)?,
            ty: self.ty(form.last("a type")?)?,
        })
    }

    pub(super) fn context(&mut self, form: &mut Form) -> Result<Vec<Predicate>> {
        self.each(form.list_option(":given")?, Self::predicate)
    }

    pub(super) fn predicate(&mut self, sexp: &Sexp) -> Result<Predicate> {
        let mut form = Form::open(sexp, "`(CLASS TYPE...)`")?;
        let class = self.path(form.next("a class")?)?;
        Ok(Predicate { class, arguments: self.each(form.rest(), Self::ty)? })
    }
}
