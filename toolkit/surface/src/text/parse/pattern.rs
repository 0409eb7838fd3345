//! Patterns.

use super::form::{Form, expected};
use super::{Parser, name};
use crate::text::Result;
use crate::text::sexp::{Kind, Sexp};
use crate::{At, Ident, Literal, Pattern, PatternKind};

impl Parser {
    pub(super) fn pattern(&mut self, sexp: &Sexp) -> Result<Pattern> {
        let mut form = Form::around(sexp);
        let kind = match (&sexp.kind, form.optional()) {
            (_, None) => PatternKind::Tuple(Vec::new()),
            (_, Some(head)) if name::is_constructor(head) => {
                PatternKind::Construct(vec![self.path(head)?], self.patterns(&mut form)?)
            }
            (Kind::Literal(literal), _) => PatternKind::Literal(literal.clone()),
            (Kind::Symbol(_), _) if sexp.word() == Some("_") => PatternKind::Wildcard,
            (Kind::Symbol(_), _) => PatternKind::Bind(name::variable(sexp)?),
            (_, Some(head)) => match head.word().unwrap_or_default() {
                "range" => PatternKind::Range(literal(&mut form)?, literal(&mut form)?),
                "tuple" => PatternKind::Tuple(self.patterns(&mut form)?),
                "array" => PatternKind::Array(self.patterns(&mut form)?),
                "new" => {
                    PatternKind::Construct(self.constructors(&mut form)?, self.patterns(&mut form)?)
                }
                "record" => PatternKind::Record(
                    self.constructors(&mut form)?,
                    self.fields(&mut form, Self::pattern)?,
                ),
                "tag" => PatternKind::Tag(
                    name::ident(form.next("a tag")?)?,
                    form.optional().map(|it| self.pattern(it).map(Box::new)).transpose()?,
                ),
                "or" => return self.chain(&mut form, Self::alternatives),
                "as" => PatternKind::As(
                    self.pattern(form.next("a pattern")?)?.into(),
                    name::variable(form.next("a name")?)?,
                ),
                "the" => {
                    let ty = self.ty(form.next("a type")?)?;
                    PatternKind::Annotate(self.pattern(form.next("a pattern")?)?.into(), ty)
                }
                "error" => PatternKind::Error,
                _ => return Err(expected("a pattern", sexp)),
            },
        };
        form.end().map(|()| At(sexp.span()).pattern(kind))
    }

    fn patterns(&mut self, form: &mut Form) -> Result<Vec<Pattern>> {
        self.each(form.rest(), Self::pattern)
    }

    fn alternatives(&mut self, form: &mut Form) -> Result<Pattern> {
        let at = At(form.whole().span());
        let (others, last) = form.split_last("a pattern")?;
        let others = self.each(others, Self::pattern)?.into_iter();
        Ok(others.rfold(self.pattern(last)?, |second, first| {
            at.pattern(PatternKind::Or(first.into(), second.into()))
        }))
    }

    /// The `(FIELD VALUE)` pairs of a record or of a record pattern.
    pub(super) fn fields<T>(
        &mut self,
        form: &mut Form,
        value: fn(&mut Self, &Sexp) -> Result<T>,
    ) -> Result<Vec<(Ident, T)>> {
        self.each(form.rest(), |parser, sexp| {
            let mut form = Form::open(sexp, "`(FIELD VALUE)`")?;
            Ok((name::ident(form.next("a field")?)?, value(parser, form.last("its value")?)?))
        })
    }
}

fn literal(form: &mut Form) -> Result<Literal> {
    let sexp = form.next("a literal")?;
    match &sexp.kind {
        Kind::Literal(literal) => Ok(literal.clone()),
        _ => Err(expected("a literal", sexp)),
    }
}
