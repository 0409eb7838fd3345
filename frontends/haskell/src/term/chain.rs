//! Chains of operators. The grammar knows no fixity, so its nesting is undone and done again.

use frontdoor_sdk::Code;
use frontdoor_sdk::fixity::{self, Associativity, Fixity, Grouped, Piece};

use crate::lower::Lowerer;
use crate::syntax::{Field, Kind, Node, Written};

/// Operands and operators. In a section, the node of the operator also stands for the gap.
pub(super) type Chain<'t> = Grouped<Node<'t>, Node<'t>>;

type Pieces<'t> = Vec<Piece<Node<'t>, Node<'t>>>;

const NEGATION: Fixity = Fixity { precedence: 6, associativity: Associativity::Left };

impl Lowerer<'_> {
    /// Groups an infix expression or pattern, or a negation.
    pub(super) fn chain<'t>(&mut self, node: Node<'t>) -> Option<Chain<'t>> {
        let mut pieces = Vec::new();
        self.flatten(node, &mut pieces);
        self.associate(node, pieces)
    }

    /// Groups the operand of a section, which its operator must take whole.
    pub(super) fn section_operand<'t>(
        &mut self,
        section: Node<'t>,
        operator: Node<'t>,
        operand: Node<'t>,
    ) -> Option<Chain<'t>> {
        let infix = Piece::Infix(operator, self.fixity(Written::of(operator)));
        let is_left = section.kind() == Kind::LeftSection;
        let mut pieces = if is_left { Vec::new() } else { vec![Piece::Operand(operator), infix] };
        self.flatten(operand, &mut pieces);
        if is_left {
            pieces.extend([infix, Piece::Operand(operator)]);
        }
        match self.associate(section, pieces)? {
            Grouped::Infix(left, root, right) if root == operator => {
                Some(if is_left { *left } else { *right })
            }
            _ => {
                let message = format!(
                    "the operator `{}` of a section must bind less tightly than its operand",
                    Written::of(operator)
                );
                self.error(Code::SYNTAX, section.span(), message);
                None
            }
        }
    }

    fn flatten<'t>(&self, mut node: Node<'t>, pieces: &mut Pieces<'t>) {
        loop {
            node = match node.kind() {
                Kind::Infix => {
                    self.flatten(node.required(Field::LeftOperand), pieces);
                    let operator = node.required(Field::Operator);
                    pieces.push(Piece::Infix(operator, self.fixity(Written::of(operator))));
                    node.required(Field::RightOperand)
                }
                Kind::Negation if node.field(Field::Number).is_none() => {
                    pieces.push(Piece::Prefix(node, NEGATION));
                    node.required(Field::Expression)
                }
                _ => return pieces.push(Piece::Operand(node)),
            };
        }
    }

    fn associate<'t>(&mut self, whole: Node, pieces: Pieces<'t>) -> Option<Chain<'t>> {
        let message = match fixity::associate(pieces) {
            Ok(chain) => return Some(chain),
            Err(fixity::Error::Conflict(first, second)) => {
                format!(
                    "cannot mix {} and {} without parentheses",
                    describe(first),
                    describe(second)
                )
            }
            Err(error) => error.to_string(),
        };
        self.error(Code::SYNTAX, whole.span(), message);
        None
    }
}

fn describe((operator, Fixity { precedence, associativity }): (Node, Fixity)) -> String {
    let keyword = match associativity {
        Associativity::Left => "infixl",
        Associativity::Right => "infixr",
        Associativity::None => "infix",
    };
    match operator.kind() {
        Kind::Negation => format!("prefix `-` [{keyword} {precedence}]"),
        _ => format!("`{}` [{keyword} {precedence}]", Written::of(operator)),
    }
}
