//! Strings, characters and truth values as text.

use super::{Debug, Display, Formatter, Result};

impl Display for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(self)
    }
}

impl Debug for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut quoted = String::new();
        quoted.push('"');
        for c in self.chars() {
            c.push_escaped(&mut quoted, '\'');
        }
        quoted.push('"');
        f.write_str(quoted.as_str())
    }
}

impl Display for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut bytes: [u8; 4] = [0; 4];
        f.pad(char::encode_utf8(*self, &mut bytes))
    }
}

impl Debug for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let mut quoted = String::new();
        quoted.push('\'');
        char::push_escaped(*self, &mut quoted, '"');
        quoted.push('\'');
        f.write_str(quoted.as_str())
    }
}

impl Display for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.pad(if *self { "true" } else { "false" })
    }
}

impl Debug for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(self, f)
    }
}
