//! The words that the parser and the printer must agree on.

use crate::{Builtin, Evaluation, Hook, IntType};

/// The spellings of a type's values.
type Table<T> = &'static [(&'static str, T)];

pub(super) const INT_TYPES: Table<IntType> = &[
    ("int", IntType::Int),
    ("i8", IntType::I8),
    ("i16", IntType::I16),
    ("i32", IntType::I32),
    ("i64", IntType::I64),
    ("u8", IntType::U8),
    ("u16", IntType::U16),
    ("u32", IntType::U32),
    ("u64", IntType::U64),
];

/// The built-in types other than integers and tuples.
pub(super) const BUILTINS: Table<Builtin> = &[
    ("bool", Builtin::Bool),
    ("float", Builtin::Float),
    ("string", Builtin::String),
    ("array", Builtin::Array),
    ("lazy", Builtin::Lazy),
    ("reference", Builtin::Reference),
    ("exn", Builtin::Exception),
    ("arrow", Builtin::Arrow),
    ("unit", Builtin::UNIT),
];

pub(super) const EVALUATIONS: Table<Evaluation> =
    &[(":eager", Evaluation::Eager), (":lazy", Evaluation::Lazy)];

pub(super) const HOOKS: Table<Hook> =
    &[("fault", Hook::Fault), ("uncaught", Hook::Uncaught), ("finish", Hook::Finish)];

/// The words of expressions, statements and patterns, which no variable is spelt as without bars.
#[rustfmt::skip]
const TERMS: &[&str] = &[
    "_", "abstract", "and", "array", "call", "choose", "cond", "conforms", "define", "delay", "do",
    "else", "error", "exit", "finally", "fn", "for", "get", "if", "implicit", "labelled", "let",
    "like", "loop", "match", "new", "not", "or", "rec", "record", "reference", "reject", "rigid",
    "set", "tag", "the", "try", "tuple", "unless", "var", "when", "while", "with-exception",
];

pub(super) fn named<T: Copy>(table: Table<T>, word: &str) -> Option<T> {
    table.iter().find(|row| row.0 == word).map(|row| row.1)
}

pub(super) fn spelling<T: PartialEq>(table: Table<T>, value: T) -> &'static str {
    table.iter().find(|row| row.1 == value).expect("the table has a row for the value").0
}

pub(super) fn builtin(word: &str) -> Option<Builtin> {
    named(BUILTINS, word).or_else(|| named(INT_TYPES, word).map(Builtin::Int))
}

/// Whether an expression or pattern takes this plain word for something other than a variable.
pub(super) fn is_term_word(word: &str) -> bool {
    word.starts_with('%') || TERMS.contains(&word)
}

/// Whether a type takes this plain word for something other than a declared type.
pub(super) fn is_type_word(word: &str) -> bool {
    matches!(word, "_" | "->" | "error" | "forall" | "tuple" | "variant") || builtin(word).is_some()
}

/// Whether an expression or pattern takes this spelling, without bars, for a constructor.
pub(super) fn is_capitalised(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_uppercase())
}
