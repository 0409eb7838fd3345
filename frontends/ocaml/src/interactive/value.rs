//! Values, as the toplevel prints them.

use frontdoor_sdk::surface::{IntType, Literal};
use frontdoor_sdk::{Constructed, Printed, Value};

use crate::library::{self, PREDEFINED};

/// How tightly a minus sign and a constructor bind.
const SIGNED: u8 = 0;
const APPLIED: u8 = 1;

const TUPLE: [&str; 3] = ["(", ", ", ")"];

/// The library's types whose constructors or fields programs can see.
const CONCRETE: [(&str, &str); 8] = [
    ("Stdlib", "ref"),
    ("Stdlib", "result"),
    ("Stdlib", "fpclass"),
    ("Stdlib.Either", "t"),
    ("Stdlib.Complex", "t"),
    ("Stdlib.Seq", "node"),
    ("Stdlib.Arg", "spec"),
    ("Stdlib.Lexing", "position"),
];

pub(super) fn printed(value: &Value) -> Printed {
    match value {
        Value::Literal(constant) => match literal(constant) {
            text if text.starts_with('-') => Printed::new(SIGNED, text),
            text => Printed::atom(text),
        },
        Value::CutString(bytes) => Printed::atom(string(bytes) + "..."),
        Value::Tuple(items) => Printed::enclosed(TUPLE, items.iter().map(printed)),
        Value::Array(items) => Printed::enclosed(["[|", "; ", "|]"], items.iter().map(printed)),
        Value::Constructed(it) if (&*it.module, &*it.ty) == (PREDEFINED, "list") => {
            Printed::enclosed(["[", "; ", "]"], value.items("::").into_iter().map(printed))
        }
        Value::Constructed(it) if !is_abstract(it) => constructed(it),
        Value::Tag(tag, argument) => applied(&format!("`{tag}"), argument.as_deref().map(printed)),
        Value::Lazy(Some(result)) => applied("lazy", Some(printed(result))),
        Value::Function => Printed::atom("<fun>"),
        Value::Constructed(_) | Value::Abstract => Printed::atom("<abstr>"),
        Value::Lazy(None) | Value::Cut => value.plainly(),
    }
}

fn is_abstract(Constructed { module, ty, .. }: &Constructed) -> bool {
    let own = ty.rsplit('.').next().unwrap_or_default();
    let is_concrete = ty.is_empty() || &**module == PREDEFINED || CONCRETE.contains(&(module, own));
    !is_concrete && library::file(module).is_some()
}

fn constructed(Constructed { name, labels, fields, .. }: &Constructed) -> Printed {
    let field = |(label, value)| Printed::atom(format!("{label} = {}", printed(value)));
    let argument = match &fields[..] {
        [] => None,
        _ if !labels.is_empty() => {
            Some(Printed::enclosed(["{", "; ", "}"], labels.iter().zip(fields).map(field)))
        }
        [only] => Some(printed(only)),
        _ => Some(Printed::enclosed(TUPLE, fields.iter().map(printed))),
    };
    match argument {
        // A record's constructor is spelt as its fields in braces.
        Some(record) if name.contains('{') => record,
        _ => applied(name, argument),
    }
}

fn applied(name: &str, argument: Option<Printed>) -> Printed {
    Printed::join(APPLIED, " ", [Printed::atom(name)].into_iter().chain(argument))
}

fn literal(constant: &Literal) -> String {
    match *constant {
        Literal::Bool(truth) => truth.to_string(),
        Literal::Int(IntType::U8, code) => format!("'{}'", escaped(code as u8, b'\'')),
        Literal::Int(IntType::I32, number) => format!("{number}l"),
        Literal::Int(IntType::I64, number) => format!("{number}L"),
        Literal::Int(_, number) => number.to_string(),
        Literal::Float(bits) => float(f64::from_bits(bits)),
        Literal::String(ref bytes) => string(bytes),
    }
}

/// As `%g` with the first precision of 12, 15 and 18 that reads back exactly.
fn float(value: f64) -> String {
    if value.is_nan() {
        return "nan".into();
    }
    if value.is_infinite() {
        return if value < 0.0 { "neg_infinity" } else { "infinity" }.into();
    }
    let scientific = |digits: i32| format!("{value:.*e}", digits as usize - 1);
    let digits = [12, 15].into_iter().find(|&it| scientific(it).parse() == Ok(value)).unwrap_or(18);
    let text = scientific(digits);
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    match exponent.parse().unwrap_or(0) {
        exponent if (-4..digits).contains(&exponent) => {
            let decimals = (digits - 1 - exponent) as usize;
            let fixed = format!("{value:.decimals$}");
            if decimals == 0 { fixed + "." } else { fixed.trim_end_matches('0').into() }
        }
        exponent => {
            format!("{}e{exponent:+03}", mantissa.trim_end_matches('0').trim_end_matches('.'))
        }
    }
}

/// Text that is UTF-8 stays as it is.
fn string(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match u8::try_from(character).ok().filter(u8::is_ascii) {
                Some(byte) => text += &escaped(byte, b'"'),
                None => text.push(character),
            }
        }
        text.extend(chunk.invalid().iter().map(|&byte| escaped(byte, b'"')));
    }
    text + "\""
}

fn escaped(byte: u8, quote: u8) -> String {
    match byte {
        b'\n' | b'\t' | b'\r' | b'\\' => byte.escape_ascii().to_string(),
        8 => "\\b".into(),
        _ if byte == quote => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03}"),
    }
}
