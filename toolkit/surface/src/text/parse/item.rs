//! Declarations.

use super::form::{Form, expected, items};
use super::{Parser, name};
use crate::text::sexp::Sexp;
use crate::text::words::{HOOKS, named};
use crate::text::{Error, Result};
use crate::{
    Alias, At, Class, Constructor, DataType, Defaulting, Definition, Field, Ident, Instance, Item,
    ItemKind, Method,
};

impl Parser {
    pub(super) fn item(&mut self, sexp: &Sexp) -> Result<Item> {
        let unknown = || expected("an item, such as `(define ...)` or `(run ...)`", sexp);
        let (word, mut form) = Form::headed(sexp).ok_or_else(unknown)?;
        let form = &mut form;
        let exported = !form.flag(":private");
        let kind = match word {
            "define" => ItemKind::Define(vec![self.definition(form)?]),
            "group" => ItemKind::Define(self.definitions(form)?),
            "run" => ItemKind::Run(self.body(form)?),
            "hook" => self.hook(form)?,
            "data" => ItemKind::Data(self.data(form)?),
            "alias" => ItemKind::Alias(self.alias(form)?),
            "exception" => ItemKind::Exception(self.constructor(form)?),
            "class" => ItemKind::Class(self.class(form)?),
            "instance" => ItemKind::Instance(self.instance(form)?),
            "defaults" => ItemKind::Defaults(self.each(form.rest(), Self::ty)?),
            "module" | "import" => {
                let message =
                    "a file has its `module` line first, then its imports, then its items";
                return Err(Error::new(sexp.position, message));
            }
            _ => return Err(unknown()),
        };
        form.end().map(|()| Item { span: sexp.span(), exported, kind })
    }

    pub(super) fn definitions(&mut self, form: &mut Form) -> Result<Vec<Definition>> {
        self.each(form.rest(), |parser, sexp| parser.definition(&mut Form::after("define", sexp)?))
    }

    pub(super) fn definition(&mut self, form: &mut Form) -> Result<Definition> {
        let evaluation = form.evaluation();
        let restricted = form.flag(":restricted");
        let mut head = Form::around(form.next("a name")?);
        let name = name::variable(head.next("a name")?)?;
        let signature = form.option(":")?.map(|sexp| self.scheme(sexp)).transpose()?;
        let value = match head.rest() {
            [] => self.body(form)?,
            parameters => At(form.whole().span()).expr(self.lambda(parameters, form)?),
        };
        Ok(Definition { name, signature, restricted, evaluation, value })
    }

    fn hook(&mut self, form: &mut Form) -> Result<ItemKind> {
        let what = "`fault`, `uncaught` or `finish`";
        let sexp = form.next(what)?;
        let hook = sexp.word().and_then(|word| named(HOOKS, word));
        Ok(ItemKind::Hook(hook.ok_or_else(|| expected(what, sexp))?, self.body(form)?))
    }

    fn data(&mut self, form: &mut Form) -> Result<DataType> {
        let transparent = form.flag(":transparent");
        let (name, parameters) = declared_type(form)?;
        let constructors =
            self.each(form.rest(), |parser, sexp| parser.constructor(&mut Form::around(sexp)))?;
        Ok(DataType { name, parameters, constructors, transparent })
    }

    pub(super) fn constructor(&mut self, form: &mut Form) -> Result<Constructor> {
        Ok(Constructor {
            name: name::ident(form.next("a constructor's name")?)?,
            existentials: name::type_variables(form.list_option(":exists")?)?,
            context: self.context(form)?,
            result: form.option(":result")?.map(|sexp| self.ty(sexp)).transpose()?,
            fields: self.each(form.rest(), Self::declared_field)?,
        })
    }

    fn declared_field(&mut self, sexp: &Sexp) -> Result<Field> {
        let mut form = Form::with_options(sexp);
        Ok(Field {
            name: form.option(":named")?.map(name::ident).transpose()?,
            mutable: form.flag(":mutable"),
            strict: form.flag(":strict"),
            ty: self.ty(form.last("a type")?)?,
        })
    }

    fn alias(&mut self, form: &mut Form) -> Result<Alias> {
        let (name, parameters) = declared_type(form)?;
        Ok(Alias { name, parameters, ty: self.ty(form.last("a type")?)? })
    }

    fn class(&mut self, form: &mut Form) -> Result<Class> {
        let (name, parameters) = declared_type(form)?;
        let defaulting = if form.flag(":asks-defaults") {
            Defaulting::Asks
        } else if form.flag(":allows-defaults") {
            Defaulting::Allows
        } else {
            Defaulting::Forbids
        };
        let determines = self.each(form.list_option(":determines")?, |_, sexp| {
            let mut pair = Form::open(sexp, "two lists of type variables")?;
            let from = name::type_variables(items(pair.next("type variables")?)?)?;
            Ok((from, name::type_variables(items(pair.last("type variables")?)?)?))
        })?;
        let superclasses = self.context(form)?;
        let methods = self.each(form.rest(), Self::method)?;
        Ok(Class { name, parameters, defaulting, determines, superclasses, methods })
    }

    fn method(&mut self, sexp: &Sexp) -> Result<Method> {
        let mut form = Form::after("method", sexp)?;
        Ok(Method {
            name: name::variable(form.next("a name")?)?,
            signature: self.scheme(form.next("a type")?)?,
            default: (!form.remaining().is_empty()).then(|| self.body(&mut form)).transpose()?,
        })
    }

    fn instance(&mut self, form: &mut Form) -> Result<Instance> {
        Ok(Instance {
            head: self.predicate(form.next("`(CLASS TYPE...)`")?)?,
            context: self.context(form)?,
            methods: self.definitions(form)?,
        })
    }
}

/// `NAME` or `(NAME 'PARAMETER...)`.
fn declared_type(form: &mut Form) -> Result<(Ident, Vec<Ident>)> {
    let mut head = Form::around(form.next("a name")?);
    let name = head.next("a name")?;
    name::check_type(name)?;
    Ok((name::ident(name)?, name::type_variables(head.rest())?))
}
