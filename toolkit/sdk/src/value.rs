//! A value of a running program, for a frontend to print.

use std::sync::Arc;

use frontdoor_surface::Literal;

use crate::Printed;

/// As much of a value as is worth printing. It is never large, even if the value is endless.
///
/// ```
/// use frontdoor_sdk::{Constructed, Value, surface::Literal};
///
/// let cons = |fields: Vec<Value>| {
///     let (module, ty, name) = ("prelude".into(), "list".into(), "Cons".into());
///     Value::Constructed(Constructed { module, ty, name, labels: Vec::new(), fields })
/// };
/// let yes = Value::Literal(Literal::Bool(true));
/// let endless = cons(vec![yes.clone(), cons(vec![yes.clone(), Value::Cut])]);
/// assert_eq!(endless.items("Cons"), [&yes, &yes, &Value::Cut]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A truth value, a number or a string.
    Literal(Literal),
    /// The start of a long string.
    CutString(Vec<u8>),
    /// A tuple, or unit.
    Tuple(Vec<Value>),
    /// An array. The last element of a long one is [`Cut`](Self::Cut).
    Array(Vec<Value>),
    /// A constructor of a data type, or an exception.
    Constructed(Constructed),
    /// A case of a variant type, with its argument if it takes one.
    Tag(Arc<str>, Option<Box<Value>>),
    /// A delayed computation, with its result if it has been forced.
    Lazy(Option<Box<Value>>),
    /// A function.
    Function,
    /// A value whose type says nothing of how it is made.
    Abstract,
    /// What has been left out.
    Cut,
}

/// A constructor with its fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constructed {
    /// The module that declares it.
    pub module: Arc<str>,
    /// The name of its data type, which is empty for an exception.
    pub ty: Arc<str>,
    /// Its name.
    pub name: Arc<str>,
    /// The names of its fields, if they all have one.
    pub labels: Vec<Arc<str>>,
    /// Its fields.
    pub fields: Vec<Value>,
}

impl Value {
    /// The spelling that most languages have for a value without parts, and a placeholder for any
    /// other. A negative number is at level zero.
    pub fn plainly(&self) -> Printed {
        let text = match self {
            Self::Literal(Literal::Bool(truth)) => truth.to_string(),
            Self::Literal(Literal::Int(_, number)) => number.to_string(),
            Self::Literal(Literal::Float(bits)) => format!("{:?}", f64::from_bits(*bits)),
            Self::Literal(Literal::String(bytes)) => quoted(bytes),
            Self::CutString(bytes) => quoted(bytes) + "...",
            Self::Lazy(_) => "<lazy>".into(),
            Self::Function => "<function>".into(),
            Self::Cut => "...".into(),
            _ => "<abstract>".into(),
        };
        if text.starts_with('-') { Printed::new(0, text) } else { Printed::atom(text) }
    }

    /// The elements of a list whose cells have this constructor. A long list ends in
    /// [`Cut`](Self::Cut).
    pub fn items(&self, cell: &str) -> Vec<&Self> {
        let (mut items, mut rest) = (Vec::new(), self);
        while let Self::Constructed(Constructed { name, fields, .. }) = rest
            && let (true, [item, next]) = (&**name == cell, &fields[..])
        {
            items.push(item);
            rest = next;
        }
        if *rest == Self::Cut && items.last() != Some(&rest) {
            items.push(rest);
        }
        items
    }
}

/// A string as [`common_escape`](crate::literal::common_escape) reads it.
fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || matches!(character, '"' | '\\') {
                text += &character.to_string().as_bytes().escape_ascii().to_string();
            } else {
                text.push(character);
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text + "\""
}
