//! `Show` and `Read`, which follow one description of how a constructor is written.

use frontdoor_sdk::surface::Expr;

use super::{Outcome, Writer};
use crate::entity::Constructor;
use crate::library::{CORE, READ, SHOW};
use crate::syntax::is_operator;
use crate::term::{binder, variable};

/// The precedence of function application.
const APPLICATION: usize = 10;

enum Piece<'c> {
    Token(&'c str),
    Space,
    /// A field by its index, and the precedence of its place.
    Field(usize, usize),
}

fn prefix(name: &str) -> Vec<Piece<'_>> {
    let tokens = if is_operator(name) { vec!["(", name, ")"] } else { vec![name] };
    tokens.into_iter().map(Piece::Token).collect()
}

fn notation(constructor: &Constructor) -> Vec<Piece<'_>> {
    use Piece::{Field, Space, Token};
    let name = &*constructor.global.name;
    if constructor.is_infix {
        let operand = |index| Field(index, usize::from(constructor.fixity.precedence) + 1);
        let operator = if is_operator(name) { vec![name] } else { vec!["`", name, "`"] };
        let left = [operand(0), Space].into_iter();
        return left.chain(operator.into_iter().map(Token)).chain([Space, operand(1)]).collect();
    }
    let mut pieces = prefix(name);
    match constructor.labels.as_deref() {
        None | Some([]) => {
            pieces
                .extend((0..constructor.arity).flat_map(|it| [Space, Field(it, APPLICATION + 1)]));
        }
        Some(labels) => {
            for (index, label) in labels.iter().enumerate() {
                pieces.extend(if index == 0 { [Space, Token("{")] } else { [Token(","), Space] });
                pieces.extend(prefix(label));
                pieces.extend([Space, Token("="), Space, Field(index, 0)]);
            }
            pieces.push(Token("}"));
        }
    }
    pieces
}

/// Whether a constructor needs parentheses in a place of the given precedence.
fn is_enclosed(w: &mut Writer, constructor: &Constructor, place: &Expr) -> Expr {
    let own = if constructor.is_infix { constructor.fixity.precedence.into() } else { APPLICATION };
    w.call(CORE, ">", [place.clone(), w.int(own)])
}

pub(super) fn show(w: &mut Writer) -> Outcome {
    let method = w.method("showsPrec", |w, [place, value, rest]| {
        w.cases(value, |w, index, fields| {
            let constructor = &w.constructors()[index];
            if fields.is_empty() {
                return shown(w, &notation(constructor), &fields, rest.clone());
            }
            let bare = w.lambda(|w, [rest]| shown(w, &notation(constructor), &fields, rest));
            let is_enclosed = is_enclosed(w, constructor, &place);
            w.call(SHOW, "showParen", [is_enclosed, bare, rest.clone()])
        })
    });
    w.of_fields(vec![method])
}

fn shown(w: &mut Writer, pieces: &[Piece], fields: &[Expr], rest: Expr) -> Expr {
    let is_text = |piece: &Piece| !matches!(piece, Piece::Field(..));
    pieces.chunk_by(|left, right| is_text(left) && is_text(right)).rfold(rest, |rest, run| {
        if let [Piece::Field(index, place)] = *run {
            return w.call(SHOW, "showsPrec", [w.int(place), fields[index].clone(), rest]);
        }
        let words = run.iter().map(|piece| if let Piece::Token(text) = piece { text } else { " " });
        w.call(CORE, "unpackStringOnto", [w.at.string(String::from_iter(words)), rest])
    })
}

pub(super) fn read(w: &mut Writer) -> Outcome {
    let method = w.method("readsPrec", |w, [place]| {
        let none = w.call(READ, "failRead", []);
        w.constructors().iter().rfold(none, |others, constructor| {
            // A record is shown in parentheses as an argument, but is read without them too.
            let is_enclosed = if constructor.arity == 0 || constructor.labels.is_some() {
                w.at.bool(false)
            } else {
                is_enclosed(w, constructor, &place)
            };
            let bare = parser(w, constructor);
            let own = w.call(READ, "readParen", [is_enclosed, bare]);
            w.call(READ, "orRead", [own, others])
        })
    });
    w.of_fields(vec![method])
}

fn parser(w: &mut Writer, constructor: &Constructor) -> Expr {
    let (at, fields) = (w.at, w.names(constructor.arity));
    let value = w.construct(constructor, fields.iter().map(variable).collect());
    let done = w.call(READ, "returnRead", [value]);
    notation(constructor).into_iter().rfold(done, |rest, piece| {
        let (first, result) = match piece {
            Piece::Space => return rest,
            Piece::Token(text) => {
                let text = w.lowerer.string(at, text);
                (w.call(READ, "readToken", [text]), at.wildcard())
            }
            Piece::Field(index, place) => {
                (w.call(READ, "readsPrec", [w.int(place)]), binder(&fields[index]))
            }
        };
        w.call(READ, "thenRead", [first, at.lambda([result], rest)])
    })
}
