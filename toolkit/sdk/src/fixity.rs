//! Operator precedence, for languages whose fixities are not known until names are resolved.
//!
//! Their grammars give a flat chain of operands and operators, and [`associate`] groups it.

use std::cmp::Ordering;
use std::iter::Peekable;

/// How tightly an operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixity {
    /// Higher binds tighter.
    pub precedence: u8,
    /// How it groups with operators of the same precedence.
    pub associativity: Associativity,
}

/// How `a + b + c` is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    /// As `(a + b) + c`.
    Left,
    /// As `a + (b + c)`.
    Right,
    /// As an error.
    None,
}

/// One element of a chain, with operands `T` and operators `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<T, O> {
    /// An operand.
    Operand(T),
    /// An operator between two operands.
    Infix(O, Fixity),
    /// An operator before its operand. It takes in what an infix one of its fixity would.
    Prefix(O, Fixity),
}

/// A chain once it is grouped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grouped<T, O> {
    /// An operand.
    Operand(T),
    /// An operator and its two operands.
    Infix(Box<Self>, O, Box<Self>),
    /// An operator and its one operand.
    Prefix(O, Box<Self>),
}

/// Why a chain cannot be grouped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error<O> {
    /// Two operators, in source order, between which fixity does not decide. A prefix operator also
    /// conflicts with one before it that binds at least as tightly.
    #[error("two operators cannot be mixed without brackets")]
    Conflict((O, Fixity), (O, Fixity)),
    /// Operands and infix operators do not alternate.
    #[error("an operand or an operator is missing")]
    Malformed,
}

/// Groups a chain by its operators' fixities, in linear time.
///
/// ```
/// use frontdoor_sdk::fixity::{Associativity, Fixity, Grouped, Piece, associate};
///
/// let left = |precedence| Fixity { precedence, associativity: Associativity::Left };
/// let (times, plus) = (Piece::Infix('*', left(7)), Piece::Infix('+', left(6)));
/// let chain = [Piece::Operand(1), times, Piece::Operand(2), plus, Piece::Operand(3)];
/// assert!(matches!(associate(chain), Ok(Grouped::Infix(_, '+', _))));
/// ```
pub fn associate<T, O: Copy>(
    chain: impl IntoIterator<Item = Piece<T, O>>,
) -> Result<Grouped<T, O>, Error<O>> {
    operand_of(None, &mut chain.into_iter().peekable())
}

/// Reads the right operand of `outer`: all that binds tighter than it does.
fn operand_of<T, O: Copy>(
    outer: Option<(O, Fixity)>,
    chain: &mut Peekable<impl Iterator<Item = Piece<T, O>>>,
) -> Result<Grouped<T, O>, Error<O>> {
    let mut left = match chain.next() {
        Some(Piece::Operand(operand)) => Grouped::Operand(operand),
        Some(Piece::Prefix(operator, fixity)) => {
            if let Some(outer) = outer.filter(|outer| outer.1.precedence >= fixity.precedence) {
                return Err(Error::Conflict(outer, (operator, fixity)));
            }
            Grouped::Prefix(operator, operand_of(Some((operator, fixity)), chain)?.into())
        }
        Some(Piece::Infix(..)) | None => return Err(Error::Malformed),
    };
    while let Some(piece) = chain.peek() {
        let &Piece::Infix(operator, fixity) = piece else { return Err(Error::Malformed) };
        if let Some(outer) = outer {
            let sides = (outer.1.associativity, fixity.associativity);
            match (outer.1.precedence.cmp(&fixity.precedence), sides) {
                (Ordering::Less, _)
                | (Ordering::Equal, (Associativity::Right, Associativity::Right)) => {}
                (Ordering::Greater, _)
                | (Ordering::Equal, (Associativity::Left, Associativity::Left)) => break,
                (Ordering::Equal, _) => return Err(Error::Conflict(outer, (operator, fixity))),
            }
        }
        chain.next();
        let right = operand_of(Some((operator, fixity)), chain)?;
        left = Grouped::Infix(left.into(), operator, right.into());
    }
    Ok(left)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Letters are operands, and `~` is a prefix operator as tight as `+`.
    fn bracketed(chain: &str) -> Result<String, Error<char>> {
        fn show(grouped: &Grouped<char, char>) -> String {
            match grouped {
                Grouped::Operand(letter) => letter.to_string(),
                Grouped::Infix(left, sign, right) => {
                    format!("({}{sign}{})", show(left), show(right))
                }
                Grouped::Prefix(sign, operand) => format!("({sign}{})", show(operand)),
            }
        }
        let fixity = |precedence, associativity| Fixity { precedence, associativity };
        let pieces = chain.chars().map(|sign| match sign {
            '=' => Piece::Infix(sign, fixity(4, Associativity::None)),
            '+' => Piece::Infix(sign, fixity(6, Associativity::Left)),
            '&' => Piece::Infix(sign, fixity(6, Associativity::Right)),
            '~' => Piece::Prefix(sign, fixity(6, Associativity::Left)),
            '^' => Piece::Infix(sign, fixity(8, Associativity::Right)),
            letter => Piece::Operand(letter),
        });
        associate(pieces).map(|grouped| show(&grouped))
    }

    #[test]
    fn precedence_decides_before_associativity() {
        assert_eq!(bracketed("a+b^c^d+e=f").unwrap(), "(((a+(b^(c^d)))+e)=f)");
    }

    #[test]
    fn a_prefix_operator_takes_in_only_tighter_operators() {
        assert_eq!(bracketed("a=~b^c+d").unwrap(), "(a=((~(b^c))+d))");
    }

    #[test]
    fn undecided_neighbours_conflict() {
        for (chain, signs) in [("a=b+c=d", ('=', '=')), ("a+b&c", ('+', '&')), ("a+~b", ('+', '~'))]
        {
            let Err(Error::Conflict(first, second)) = bracketed(chain) else { panic!("{chain}") };
            assert_eq!((first.0, second.0), signs);
        }
    }

    #[test]
    fn a_chain_must_alternate() {
        for chain in ["", "a+", "+a", "ab", "a+bc"] {
            assert_eq!(bracketed(chain), Err(Error::Malformed));
        }
    }
}
