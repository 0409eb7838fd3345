//! Printing types and patterns with no more parentheses than they need.

use std::fmt;

/// Some text, and how tightly its outermost operator binds. Higher levels bind more tightly.
///
/// ```
/// use frontdoor_sdk::Printed;
///
/// let int = || Printed::atom("int");
/// let arrow = |from, to| Printed::infix_right(0, from, " -> ", to);
/// let pair = Printed::join(1, " * ", [int(), arrow(int(), int())]);
/// assert_eq!(arrow(pair, arrow(int(), int())).to_string(), "int * (int -> int) -> int -> int");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Printed {
    level: u8,
    text: String,
}

impl Printed {
    /// Text whose outermost operator is at `level`.
    pub fn new(level: u8, text: impl Into<String>) -> Self {
        Self { level, text: text.into() }
    }

    /// Text that never needs parentheses.
    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(u8::MAX, text)
    }

    /// Items with a separator that does not associate. A single item is left as it is.
    pub fn join(level: u8, separator: &str, items: impl IntoIterator<Item = Self>) -> Self {
        match <[Self; 1]>::try_from(Vec::from_iter(items)) {
            Ok([item]) => item,
            Err(items) => {
                let items = items.into_iter().map(|item| item.within(level + 1));
                Self::new(level, Vec::from_iter(items).join(separator))
            }
        }
    }

    /// Items between brackets, which need no parentheses of their own.
    pub fn enclosed(
        [open, separator, close]: [&str; 3],
        items: impl IntoIterator<Item = Self>,
    ) -> Self {
        let items = Vec::from_iter(items.into_iter().map(|item| item.text));
        Self::atom(format!("{open}{}{close}", items.join(separator)))
    }

    /// An operator that associates to the right.
    pub fn infix_right(level: u8, left: Self, operator: &str, right: Self) -> Self {
        Self::new(level, left.within(level + 1) + operator + &right.within(level))
    }

    /// The text for a place that takes only `level` or higher, in parentheses if need be.
    pub fn within(self, level: u8) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text }
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
