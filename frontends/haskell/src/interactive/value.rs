//! Prints a value that has no instance of `Show`, as a derived instance would.

use frontdoor_sdk::surface::{IntType, Literal};
use frontdoor_sdk::{Constructed, Printed, Value};

use crate::library::{self, BUILTIN, CORE, INTEGER};
use crate::syntax::is_operator;

const INFIX: u8 = 0;
const APPLICATION: u8 = 1;

pub(super) fn printed(value: &Value) -> Printed {
    match value {
        Value::Literal(Literal::Bool(truth)) => {
            Printed::atom(if *truth { "True" } else { "False" })
        }
        _ if let Some(character) = character(value) => {
            Printed::atom(format!("'{}'", escaped(character, '\'')))
        }
        Value::Tuple(items) => Printed::enclosed(["(", ",", ")"], items.iter().map(printed)),
        Value::Constructed(it) if &*it.module == BUILTIN => list(&value.items(":")),
        Value::Constructed(it) => constructed(it),
        _ => value.plainly(),
    }
}

fn list(items: &[&Value]) -> Printed {
    let text: String =
        items.iter().map_while(|it| character(it)).map(|it| escaped(it, '"')).collect();
    match items.last() {
        _ if text.is_empty() => {
            Printed::enclosed(["[", ",", "]"], items.iter().map(|it| printed(it)))
        }
        Some(Value::Cut) => Printed::atom(format!("\"{text}\"...")),
        _ => Printed::atom(format!("\"{text}\"")),
    }
}

fn constructed(Constructed { module, ty, name, labels, fields }: &Constructed) -> Printed {
    let is_hidden = library::is_internal(module) && !(&**module == CORE && is_public(ty));
    match (&**name, &fields[..]) {
        ("Small", [number]) if &**module == INTEGER => printed(number),
        _ if is_hidden => Printed::atom(format!("<{ty}>")),
        (_, [left, right]) if is_operator(name) => {
            Printed::join(INFIX, &format!(" {name} "), [printed(left), printed(right)])
        }
        _ if labels.is_empty() => {
            let parts = [Printed::atom(&**name)].into_iter().chain(fields.iter().map(printed));
            Printed::join(APPLICATION, " ", parts)
        }
        _ => {
            let fields =
                labels.iter().zip(fields).map(|(label, it)| format!("{label} = {}", printed(it)));
            Printed::new(APPLICATION, format!("{name} {{{}}}", Vec::from_iter(fields).join(", ")))
        }
    }
}

/// Whether programs see the constructors of a type of the library's core.
fn is_public(ty: &str) -> bool {
    matches!(ty, "Maybe" | "Either" | "Ordering" | "NonEmpty")
}

fn character(value: &Value) -> Option<char> {
    let Value::Literal(Literal::Int(IntType::U32, code)) = *value else { return None };
    Some(char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
}

fn escaped(character: char, quote: char) -> String {
    match character {
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        _ if character == quote || character == '\\' => format!("\\{character}"),
        _ if character.is_control() => {
            format!("\\{}{}", character as u32, if quote == '"' { "\\&" } else { "" })
        }
        _ => character.into(),
    }
}
