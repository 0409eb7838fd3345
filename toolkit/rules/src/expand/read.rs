//! The built-in modes, which turn a node's text into an atom.

use frontdoor_sdk::surface::text::sexp::{Kind, Symbol};
use frontdoor_sdk::surface::{IntType, Literal, Name, Span};
use frontdoor_sdk::{Code, Diagnostic, literal};

use crate::forms::symbol;
use crate::rules::Reading;

/// `serial` gives that of the node's own fresh name.
pub(super) fn atom(
    reading: Reading,
    bytes: &[u8],
    span: Span,
    serial: impl FnOnce() -> u32,
) -> Result<Kind, Box<Diagnostic>> {
    let text = String::from_utf8_lossy(bytes);
    let refuse = |message| Diagnostic::error(Code::LITERAL, span, message);
    let unquoted = || match bytes {
        [_, inside @ .., _] => literal::unescape(inside, literal::common_escape)
            .map_err(|error| Box::new(error.at(Span::new(span.start + 1, span.end - 1)))),
        _ => Err(refuse("this should be between quotes").into()),
    };
    Ok(Kind::Literal(match reading {
        Reading::Word if let Ok(truth) = text.parse() => Literal::Bool(truth),
        Reading::Word => return Ok(symbol(text, false)),
        Reading::Name => return Ok(symbol(text, true)),
        Reading::Fresh => {
            let name = Name::numbered("it", serial());
            return Ok(Kind::Symbol(Symbol { module: None, name, quoted: true }));
        }
        Reading::TypeVariable => {
            return Ok(Kind::TypeVariable(Name::numbered(text.trim_start_matches('\''), 0)));
        }
        Reading::Int => literal::integer(&text, IntType::Int).map_err(|it| it.at(span))?,
        Reading::I64 => literal::integer(&text, IntType::I64).map_err(|it| it.at(span))?,
        Reading::Float => {
            Literal::Float(literal::float(&text).map_err(|it| it.at(span))?.to_bits())
        }
        Reading::Text => Literal::String(bytes.into()),
        Reading::String => Literal::String(unquoted()?),
        Reading::Char => {
            let code = code(&unquoted()?).ok_or_else(|| refuse("this should be one character"))?;
            Literal::Int(IntType::Int, code.into())
        }
    }))
}

fn code(bytes: &[u8]) -> Option<u32> {
    match bytes {
        &[byte] => Some(byte.into()),
        _ => str::from_utf8(bytes).ok()?.parse::<char>().ok().map(u32::from),
    }
}
