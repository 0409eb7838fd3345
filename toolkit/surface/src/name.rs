//! Names, as bound and as used.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Span;

/// A name. The serial tells apart names of one spelling, such as a definition and the one that it
/// shadows, or a generated name and a user's. Diagnostics show only the spelling.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name {
    /// The spelling.
    pub text: Arc<str>,
    /// Zero for a name used just as it was written.
    pub serial: u32,
}

impl Name {
    /// The name spelt `text` with the given serial.
    pub fn numbered(text: impl Into<Arc<str>>, serial: u32) -> Self {
        Self { text: text.into(), serial }
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::numbered(text, 0)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.serial {
            0 => f.write_str(&self.text),
            serial => write!(f, "{}#{serial}", self.text),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&*self.text, self.serial).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, serial) = <(String, u32)>::deserialize(deserializer)?;
        Ok(Self::numbered(text, serial))
    }
}

/// A name where it is bound.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ident {
    /// Where it is written.
    pub span: Span,
    /// The name.
    pub name: Name,
}

/// A name where it is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    /// Where it is written.
    pub span: Span,
    /// The imported module to look in. Without one, the search goes through the enclosing scopes,
    /// this module's items and then the open imports, latest first.
    pub module: Option<Arc<str>>,
    /// The name.
    pub name: Name,
}

impl From<Ident> for Path {
    fn from(Ident { span, name }: Ident) -> Self {
        Self { span, module: None, name }
    }
}

/// Names in different namespaces never hide each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Namespace {
    /// Variables and definitions.
    Value,
    /// Data and exception constructors.
    Constructor,
    /// Record fields.
    Field,
    /// Data types, aliases and classes.
    Type,
    /// Type variables.
    TypeVariable,
    /// The labels that `exit` leaves by.
    Label,
    /// Imported modules.
    Module,
}
