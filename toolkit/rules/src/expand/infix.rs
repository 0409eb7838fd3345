//! The operator table.

use frontdoor_sdk::fixity::{self, Grouped, Piece};
use frontdoor_sdk::surface::Span;
use frontdoor_sdk::surface::text::sexp::Sexp;
use frontdoor_sdk::tree_sitter::Node;
use frontdoor_sdk::{Code, Diagnostic};

use super::{Expander, Result, check_length};
use crate::rules::Body;

type Chain<'a> = Grouped<Sexp, (Node<'a>, &'a Body)>;

impl<'a> Expander<'a> {
    pub(super) fn infix(
        &mut self,
        operators: &[Node<'a>],
        operands: Vec<Sexp>,
        at: Span,
        from: Span,
        out: &mut Vec<Sexp>,
    ) -> Result {
        check_length(operators.len(), at)?;
        let mut operands = operands.into_iter().map(Piece::Operand);
        let mut pieces = Vec::from_iter(operands.next());
        for &node in operators {
            let spelling = self.text(node);
            let Some(operator) = self.rules.operators.get(&*spelling) else {
                let message = format!("there is no operator `{spelling}`");
                self.fail(Diagnostic::error(Code::UNBOUND, self.span(node), message), from, out);
                return Ok(());
            };
            pieces.push(Piece::Infix((node, &operator.body), operator.fixity));
            pieces.extend(operands.next());
        }
        match fixity::associate(pieces.into_iter().chain(operands)) {
            Ok(chain) => _ = self.group(chain, Some(at), out)?,
            Err(fixity::Error::Conflict(((first, _), _), ((second, _), _))) => {
                let (earlier, later) = (self.text(first), self.text(second));
                let message = format!("`{later}` cannot follow `{earlier}` without brackets");
                self.fail(Diagnostic::error(Code::SYNTAX, self.span(second), message), from, out);
            }
            Err(fixity::Error::Malformed) => {
                self.gap("`$infix` needs one more operand than operators", at, from, out);
            }
        }
        Ok(())
    }

    /// Gives the chain's span. Only that of the whole is known beforehand.
    fn group(
        &mut self,
        chain: Chain<'a>,
        whole: Option<Span>,
        out: &mut Vec<Sexp>,
    ) -> Result<Span> {
        match chain {
            Grouped::Operand(form) => {
                let span = form.span();
                out.push(form);
                Ok(span)
            }
            Grouped::Infix(left, (node, body), right) => {
                let mut frame = self.frame(body, node, Span::default());
                let left = self.group(*left, None, &mut frame.results[0])?;
                let right = self.group(*right, None, &mut frame.results[1])?;
                frame.span = whole.unwrap_or(left.to(right));
                self.all(&body.templates, &mut frame, out).map(|()| frame.span)
            }
            Grouped::Prefix(..) => unreachable!("the table has no prefix operators"),
        }
    }
}
