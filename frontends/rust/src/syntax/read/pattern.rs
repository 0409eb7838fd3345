//! Patterns.

use super::{Reader, first, last, mutability};
use crate::error::rustc;
use crate::hir::Mutability;
use crate::syntax::ast::{Name, Pat, PatKind};
use crate::syntax::grammar::{Field, Kind, Node};
use crate::syntax::{Result, error};

impl Reader<'_> {
    /// The pattern of a `let` or a parameter, from which the grammar splits a leading `mut`.
    pub(super) fn declared(&self, node: Node) -> Result<Pat> {
        let pat = self.pat(node.required(Field::Pattern))?;
        let Some(word) = node.child(Kind::MutableSpecifier) else { return Ok(pat) };
        let span = self.extent(word, node.required(Field::Pattern)).0;
        qualified(Pat { span, ..pat }, false, true)
    }

    pub(super) fn pat(&self, node: Node) -> Result<Pat> {
        let span = self.span(node);
        let inner = || self.pat(last(node)).map(|pat| Pat { span, ..pat });
        let kind = match node.kind() {
            _ if self.is_wild(node) => PatKind::Wild,
            Kind::RemainingFieldPattern => PatKind::Rest,
            Kind::Identifier | Kind::SelfValue if !self.token(node).is("Self") => {
                return Ok(Pat::bind(self.name(node)?, false));
            }
            Kind::RefPattern => return qualified(inner()?, true, false),
            Kind::MutPattern => return qualified(inner()?, false, true),
            Kind::CapturedPattern => {
                let sub = Some(self.pat(last(node))?.into());
                PatKind::Bind { name: self.name(node)?, by_ref: false, mutable: false, sub }
            }
            Kind::BooleanLiteral
            | Kind::CharLiteral
            | Kind::IntegerLiteral
            | Kind::NegativeLiteral
            | Kind::StringLiteral => PatKind::Literal(self.boxed(node)?),
            Kind::RangePattern => PatKind::Range {
                start: self.optional(node, Field::Left, Self::boxed)?,
                end: self.optional(node, Field::Right, Self::boxed)?,
                inclusive: self.is_inclusive(node)?,
            },
            Kind::TuplePattern => match self.each(node, Self::pat)? {
                mut parts
                    if parts.len() == 1
                        && !node.has(",")
                        && !matches!(parts[0].kind, PatKind::Rest) =>
                {
                    return Ok(parts.remove(0));
                }
                parts => PatKind::Tuple(parts),
            },
            Kind::TupleStructPattern => {
                let parts = self.members(node).skip(1).map(|it| self.pat(it));
                PatKind::TupleStruct(self.path(first(node))?, parts.collect::<Result<_>>()?)
            }
            Kind::StructPattern => {
                let fields = self
                    .members(node)
                    .skip(1)
                    .filter(|it| it.kind() != Kind::RemainingFieldPattern);
                PatKind::Struct {
                    path: self.path(first(node))?,
                    fields: fields.map(|it| self.field_pattern(it)).collect::<Result<_>>()?,
                    rest: node.child(Kind::RemainingFieldPattern).is_some(),
                }
            }
            Kind::SlicePattern => PatKind::Slice(self.each(node, Self::pat)?),
            Kind::ReferencePattern => {
                PatKind::Reference(mutability(node), self.pat(last(node))?.into())
            }
            Kind::OrPattern => {
                let mut all = Vec::new();
                for side in self.each(node, Self::pat)? {
                    match side.kind {
                        PatKind::Or(sides) if all.is_empty() => all = sides,
                        _ => all.push(side),
                    }
                }
                if all.len() == 1 {
                    return Ok(all.remove(0));
                }
                PatKind::Or(all)
            }
            Kind::MacroInvocation => PatKind::Macro(self.macro_call(node)?.into()),
            Kind::Identifier | Kind::ScopedIdentifier | Kind::GenericPattern => {
                PatKind::Path(self.path(node)?)
            }
            _ => return self.expected("a pattern", node),
        };
        Ok(Pat { span, kind })
    }

    fn field_pattern(&self, node: Node) -> Result<(Name, Pat)> {
        let name = self.name(node.required(Field::Name))?;
        let (by_ref, mutable) = (node.has("ref"), mutability(node) == Mutability::Mut);
        let shorthand =
            Pat { span: self.span(node), kind: PatKind::Bind { name, by_ref, mutable, sub: None } };
        Ok((name, self.optional(node, Field::Pattern, Self::pat)?.unwrap_or(shorthand)))
    }

    /// Whether a range, in a pattern or an expression, includes its end.
    pub(super) fn is_inclusive(&self, range: Node) -> Result<bool> {
        let operator = self.token(range.tokens().next().expect("a range has dots"));
        if operator.is("...") {
            let error =
                rustc("E0783", frontdoor_sdk::Code::SYNTAX, operator.span, "`...` is not a range");
            return Err(error.note("write `..=` for a range that includes its end").into());
        }
        Ok(operator.is("..="))
    }
}

/// Puts `ref` or `mut` before a binding.
fn qualified(mut pat: Pat, add_ref: bool, add_mut: bool) -> Result<Pat> {
    let PatKind::Bind { by_ref, mutable, .. } = &mut pat.kind else {
        return Err(error(pat.span, "`mut` and `ref` must each come just before a name").into());
    };
    (*by_ref, *mutable) = (*by_ref | add_ref, *mutable | add_mut);
    Ok(pat)
}
