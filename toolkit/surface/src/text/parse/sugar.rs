//! Forms that only abbreviate others. The printer never writes them.

use super::form::{Form, expected};
use super::{Parser, name};
use crate::text::Result;
use crate::{At, Expr, Name, Place, Primitive, Statement};

impl Parser {
    pub(super) fn sugar(&mut self, word: &str, form: &mut Form) -> Result<Expr> {
        let at = At(form.whole().span());
        Ok(match word {
            "and" => self.chain(form, |parser, form| parser.connective(form, At::and))?,
            "or" => self.chain(form, |parser, form| parser.connective(form, At::or))?,
            "not" => at.not(*self.operand(form)?),
            "when" => at.if_(*self.operand(form)?, self.body(form)?, at.unit()),
            "unless" => at.if_(*self.operand(form)?, at.unit(), self.body(form)?),
            "cond" => self.chain(form, Self::cond)?,
            "while" => at.while_("while".into(), *self.operand(form)?, self.body(form)?),
            "for" => self.for_(form)?,
            _ => return Err(expected("an expression", form.whole())),
        })
    }

    fn connective(&mut self, form: &mut Form, join: fn(At, Expr, Expr) -> Expr) -> Result<Expr> {
        let at = At(form.whole().span());
        let (others, last) = form.split_last("an expression")?;
        let others = self.each(others, Self::expr)?.into_iter();
        Ok(others.rfold(self.expr(last)?, |right, left| join(at, left, right)))
    }

    fn cond(&mut self, form: &mut Form) -> Result<Expr> {
        let (clauses, last) = form.split_last("`(else ...)`")?;
        let clauses = self.each(clauses, |parser, sexp| {
            let mut clause = Form::open(sexp, "`(CONDITION BODY)`")?;
            Ok((At(sexp.span()), parser.operand(&mut clause)?, parser.body(&mut clause)?))
        })?;
        let otherwise = self.body(&mut Form::after("else", last)?)?;
        let nest = |rest, (at, condition, then): (At, Box<Expr>, _)| at.if_(*condition, then, rest);
        Ok(clauses.into_iter().rfold(otherwise, nest))
    }

    fn for_(&mut self, form: &mut Form) -> Result<Expr> {
        let at = At(form.whole().span());
        let mut range = Form::open(form.next("a range")?, "`(NAME START END)`")?;
        let index = name::variable(range.next("a name")?)?;
        let (start, end) = (self.operand(&mut range)?, self.operand(&mut range)?);
        range.end()?;

        let hidden = |text| at.ident(Name::numbered(text, u32::MAX));
        let read = |text| at.variable(hidden(text));
        let successor = at.primitive(Primitive::IntAdd, [read("next"), at.int(1)]);
        let advance = [
            Statement::let_(at.bind(index), read("next")),
            Statement::Do(at.assign(Place::Variable(hidden("next")), successor)),
        ];
        let more = at.primitive(Primitive::IntLt, [read("next"), read("end")]);
        let repeat = at.while_("for".into(), more, at.block(advance, self.body(form)?));
        let bounds = [Statement::Var(hidden("next"), *start), Statement::Var(hidden("end"), *end)];
        Ok(at.block(bounds, repeat))
    }
}
