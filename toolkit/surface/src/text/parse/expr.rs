//! Expressions and statements.

use super::form::{Form, expected, items};
use super::{Parser, name};
use crate::text::sexp::{Kind, Sexp};
use crate::text::words::is_term_word;
use crate::text::{Error, Result};
use crate::{
    Argument, Arm, At, Expr, ExprKind, FieldRef, Literal, Parameter, Place, Primitive, Replacement,
    Statement,
};

impl Parser {
    pub(super) fn expr(&mut self, sexp: &Sexp) -> Result<Expr> {
        let mut form = Form::around(sexp);
        let kind = match (&sexp.kind, form.optional()) {
            (_, None) => ExprKind::Tuple(Vec::new()),
            (_, Some(head)) if name::is_constructor(head) => {
                ExprKind::Construct(vec![self.path(head)?], self.exprs(&mut form)?)
            }
            (Kind::Literal(literal), _) => ExprKind::Literal(literal.clone()),
            (Kind::Symbol(_), _) => self.symbol(sexp)?,
            (Kind::List(_), Some(head)) => match head.word() {
                Some(word) if is_term_word(word) && !word.starts_with('%') => {
                    self.special(word, &mut form)?
                }
                _ => self.call(head, &mut form)?,
            },
            _ => return Err(expected("an expression", sexp)),
        };
        form.end().map(|()| At(sexp.span()).expr(kind))
    }

    fn symbol(&mut self, sexp: &Sexp) -> Result<ExprKind> {
        if let Some(name) = sexp.word().and_then(|word| word.strip_prefix('%')) {
            let unknown = || Error::new(sexp.position, format!("there is no primitive `{name}`"));
            return Primitive::named(name).map(ExprKind::Primitive).ok_or_else(unknown);
        }
        name::check_variable(sexp)?;
        self.path(sexp).map(ExprKind::Variable)
    }

    /// The form that a reserved word starts.
    fn special(&mut self, word: &str, form: &mut Form) -> Result<ExprKind> {
        Ok(match word {
            "fn" => self.lambda(items(form.next("parameters")?)?, form)?,
            "call" => self.call(form.next("a function")?, form)?,
            "do" => self.block(form)?,
            "if" => ExprKind::If(self.operand(form)?, self.operand(form)?, self.operand(form)?),
            "tuple" => ExprKind::Tuple(self.exprs(form)?),
            "array" => ExprKind::Array(self.exprs(form)?),
            "new" => ExprKind::Construct(self.constructors(form)?, self.exprs(form)?),
            "tag" => ExprKind::Tag(
                name::ident(form.next("a tag")?)?,
                form.optional().map(|it| self.expr(it).map(Box::new)).transpose()?,
            ),
            "record" => self.record(form)?,
            "get" => ExprKind::Field(self.operand(form)?, self.field(form)?),
            "set" => ExprKind::Assign(self.place(form)?, self.operand(form)?),
            "reference" => ExprKind::Reference(self.place(form)?),
            "match" => ExprKind::Match {
                quiet: form.flag(":quiet"),
                scrutinee: self.operand(form)?,
                arms: self.each(form.rest(), Self::arm)?,
            },
            "try" => ExprKind::Try(self.operand(form)?, self.each(form.rest(), Self::arm)?),
            "finally" => ExprKind::Finally(self.operand(form)?, self.body(form)?.into()),
            "loop" => ExprKind::Loop(self.body(form)?.into()),
            "labelled" => {
                ExprKind::Labelled(name::ident(form.next("a label")?)?, self.body(form)?.into())
            }
            "exit" => ExprKind::Exit(name::ident(form.next("a label")?)?, self.operand(form)?),
            "delay" => ExprKind::Delay(self.body(form)?.into()),
            "the" => self.annotation(form)?,
            "abstract" => ExprKind::Abstract(
                name::type_variable(form.next("a type variable")?)?,
                self.body(form)?.into(),
            ),
            "choose" => ExprKind::Choose {
                head: self.path(form.next("a data type")?)?,
                then: self.operand(form)?,
                otherwise: self.operand(form)?,
            },
            "rigid" => {
                let variables = name::type_variables(items(form.next("type variables")?)?)?;
                ExprKind::Rigid(variables, self.operand(form)?)
            }
            "implicit" => {
                ExprKind::Implicit(name::variable(form.next("a name")?)?, self.operand(form)?)
            }
            "like" => ExprKind::Like {
                replacing: self.each(form.list_option(":replacing")?, Self::replacement)?,
                model: self.operand(form)?,
                value: self.operand(form)?,
            },
            "conforms" => ExprKind::Conforms(self.operand(form)?, self.operand(form)?),
            "with-exception" => ExprKind::LocalException {
                constructor: self
                    .constructor(&mut Form::around(form.next("an exception")?))?
                    .into(),
                identity: self.operand(form)?,
                body: self.operand(form)?,
            },
            "reject" => reject(form)?,
            "error" => ExprKind::Error,
            _ => self.sugar(word, form)?.kind,
        })
    }

    pub(super) fn operand(&mut self, form: &mut Form) -> Result<Box<Expr>> {
        self.expr(form.next("an expression")?).map(Box::new)
    }

    fn exprs(&mut self, form: &mut Form) -> Result<Vec<Expr>> {
        self.each(form.rest(), Self::expr)
    }

    /// The rest of a form: one expression, or a block without its `do`.
    pub(super) fn body(&mut self, form: &mut Form) -> Result<Expr> {
        match form.remaining() {
            [_] => self.expr(form.next("an expression")?),
            _ => Ok(At(form.whole().span()).expr(self.block(form)?)),
        }
    }

    fn block(&mut self, form: &mut Form) -> Result<ExprKind> {
        let (statements, result) = form.split_last("an expression")?;
        Ok(ExprKind::Block(self.each(statements, Self::statement)?, self.expr(result)?.into()))
    }

    fn statement(&mut self, sexp: &Sexp) -> Result<Statement> {
        Ok(match Form::headed(sexp) {
            Some(("let", mut form)) => Statement::Let {
                evaluation: form.evaluation(),
                pattern: self.pattern(form.next("a pattern")?)?,
                value: self.body(&mut form)?,
            },
            Some(("var", mut form)) => {
                Statement::Var(name::variable(form.next("a name")?)?, self.body(&mut form)?)
            }
            Some(("rec", mut form)) => Statement::Rec(self.definitions(&mut form)?),
            Some(("define", mut form)) => Statement::Rec(vec![self.definition(&mut form)?]),
            _ => Statement::Do(self.expr(sexp)?),
        })
    }

    pub(super) fn lambda(&mut self, parameters: &[Sexp], body: &mut Form) -> Result<ExprKind> {
        let parameters = self.each(parameters, |parser, sexp| {
            let mut form = Form::with_options(sexp);
            Ok(Parameter {
                label: name::label(&mut form)?,
                evaluation: form.evaluation(),
                pattern: parser.pattern(form.last("a pattern")?)?,
            })
        })?;
        Ok(ExprKind::Lambda(parameters, self.body(body)?.into()))
    }

    fn call(&mut self, function: &Sexp, form: &mut Form) -> Result<ExprKind> {
        let function = self.expr(function)?;
        let arguments = self.each(form.rest(), |parser, sexp| {
            let mut form = Form::with_options(sexp);
            Ok(Argument {
                label: name::label(&mut form)?,
                evaluation: form.evaluation(),
                value: parser.expr(form.last("an expression")?)?,
            })
        })?;
        Ok(ExprKind::Apply(function.into(), arguments))
    }

    fn record(&mut self, form: &mut Form) -> Result<ExprKind> {
        Ok(ExprKind::Record {
            constructors: self.constructors(form)?,
            base: form.flag(":base").then(|| self.operand(form)).transpose()?,
            fields: self.fields(form, Self::expr)?,
        })
    }

    fn field(&mut self, form: &mut Form) -> Result<FieldRef> {
        let name = name::ident(form.next("a field")?)?;
        Ok(FieldRef { name, constructors: self.each(form.rest(), Self::path)? })
    }

    fn place(&mut self, form: &mut Form) -> Result<Place> {
        let sexp = form.next("a variable or a field")?;
        if sexp.items().is_none() {
            return name::variable(sexp).map(Place::Variable);
        }
        let mut form = Form::after("get", sexp)?;
        Ok(Place::Field(self.operand(&mut form)?, self.field(&mut form)?))
    }

    fn arm(&mut self, sexp: &Sexp) -> Result<Arm> {
        let mut form = Form::open(sexp, "`(PATTERN BODY)`")?;
        Ok(Arm {
            pattern: self.pattern(form.next("a pattern")?)?,
            guard: form.option(":when")?.map(|guard| self.expr(guard)).transpose()?,
            body: self.body(&mut form)?,
        })
    }

    fn replacement(&mut self, sexp: &Sexp) -> Result<Replacement> {
        let mut form = Form::open(sexp, "`(HEAD TYPE)`")?;
        let mut head = Form::around(form.next("a data type")?);
        Ok(Replacement {
            name: self.path(head.next("a data type")?)?,
            parameters: name::type_variables(head.rest())?,
            ty: self.ty(form.last("a type")?)?,
        })
    }

    fn annotation(&mut self, form: &mut Form) -> Result<ExprKind> {
        Ok(ExprKind::Annotate {
            unknowns: name::type_variables(form.list_option(":unknowns")?)?,
            ty: self.ty(form.next("a type")?)?,
            value: self.operand(form)?,
        })
    }
}

fn reject(form: &mut Form) -> Result<ExprKind> {
    let unsupported = form.flag(":unsupported");
    let sexp = form.next("a message")?;
    match &sexp.kind {
        Kind::Literal(Literal::String(bytes)) if let Ok(message) = str::from_utf8(bytes) => {
            Ok(ExprKind::Reject { message: message.into(), unsupported })
        }
        _ => Err(expected("a message in UTF-8", sexp)),
    }
}
