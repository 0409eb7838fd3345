//! Small pieces of English that messages share.

use std::fmt::Display;

/// `text` in backticks.
pub(crate) fn quoted(text: impl Display) -> String {
    format!("`{text}`")
}

/// A noun with its indefinite article.
pub(crate) fn a(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// "x", "x or y", "x, y or z".
pub(crate) fn list(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// "no things", "1 thing", "2 things".
pub(crate) fn count(number: usize, noun: &str) -> String {
    match number {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{number} {noun}s"),
    }
}
