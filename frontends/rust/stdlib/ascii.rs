//! The methods of bytes, characters and strings that know only ASCII.

use crate::char::Spelling;
use crate::intrinsics::str_as_bytes_mut;

/// Once the home of these methods. Old programs still import it.
pub trait AsciiExt {}

pub type EscapeDefault = crate::vec::IntoIter<u8>;

pub fn escape_default(byte: u8) -> EscapeDefault {
    byte.escape_ascii().to_string().into_bytes().into_iter()
}

macro_rules! ascii {
    ($($t:ident)*) => {$(
        impl $t {
            pub fn is_ascii(&self) -> bool {
                (*self as u32) < 0x80
            }

            pub fn is_ascii_lowercase(&self) -> bool {
                matches!(*self as char, 'a'..='z')
            }

            pub fn is_ascii_uppercase(&self) -> bool {
                matches!(*self as char, 'A'..='Z')
            }

            pub fn is_ascii_alphabetic(&self) -> bool {
                matches!(*self as char, 'a'..='z' | 'A'..='Z')
            }

            pub fn is_ascii_digit(&self) -> bool {
                matches!(*self as char, '0'..='9')
            }

            pub fn is_ascii_hexdigit(&self) -> bool {
                matches!(*self as char, '0'..='9' | 'a'..='f' | 'A'..='F')
            }

            pub fn is_ascii_alphanumeric(&self) -> bool {
                self.is_ascii_alphabetic() || self.is_ascii_digit()
            }

            pub fn is_ascii_graphic(&self) -> bool {
                matches!(*self as char, '!'..='~')
            }

            pub fn is_ascii_punctuation(&self) -> bool {
                self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
            }

            pub fn is_ascii_whitespace(&self) -> bool {
                matches!(*self as char, ' ' | '\t' | '\n' | '\x0c' | '\r')
            }

            pub fn is_ascii_control(&self) -> bool {
                matches!(*self as char, '\0'..='\x1f' | '\x7f')
            }

            pub fn to_ascii_lowercase(&self) -> $t {
                if self.is_ascii_uppercase() { (*self as u8 ^ 0x20) as $t } else { *self }
            }

            pub fn to_ascii_uppercase(&self) -> $t {
                if self.is_ascii_lowercase() { (*self as u8 ^ 0x20) as $t } else { *self }
            }

            pub fn make_ascii_lowercase(&mut self) {
                *self = $t::to_ascii_lowercase(self);
            }

            pub fn make_ascii_uppercase(&mut self) {
                *self = $t::to_ascii_uppercase(self);
            }

            pub fn eq_ignore_ascii_case(&self, other: &$t) -> bool {
                self.to_ascii_lowercase() == other.to_ascii_lowercase()
            }
        }
    )*};
}

ascii!(u8 char);

impl u8 {
    pub fn escape_ascii(self) -> Spelling {
        match self {
            b'\t' | b'\n' | b'\r' | b' '..=b'~' => (self as char).escape_default(),
            _ => Spelling::of_text(&format!("\\x{:02x}", self)),
        }
    }
}

impl [u8] {
    pub fn is_ascii(&self) -> bool {
        self.iter().all(|byte| byte.is_ascii())
    }

    pub fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    pub fn make_ascii_lowercase(&mut self) {
        for byte in self {
            byte.make_ascii_lowercase();
        }
    }

    pub fn make_ascii_uppercase(&mut self) {
        for byte in self {
            byte.make_ascii_uppercase();
        }
    }

    pub fn to_ascii_lowercase(&self) -> Vec<u8> {
        self.iter().map(|byte| byte.to_ascii_lowercase()).collect()
    }

    pub fn to_ascii_uppercase(&self) -> Vec<u8> {
        self.iter().map(|byte| byte.to_ascii_uppercase()).collect()
    }
}

impl str {
    pub fn is_ascii(&self) -> bool {
        self.as_bytes().is_ascii()
    }

    pub fn eq_ignore_ascii_case(&self, other: &str) -> bool {
        self.as_bytes().eq_ignore_ascii_case(other.as_bytes())
    }

    pub fn make_ascii_lowercase(&mut self) {
        str_as_bytes_mut(self).make_ascii_lowercase()
    }

    pub fn make_ascii_uppercase(&mut self) {
        str_as_bytes_mut(self).make_ascii_uppercase()
    }

    pub fn to_ascii_lowercase(&self) -> String {
        let mut text = String::from(self);
        text.make_ascii_lowercase();
        text
    }

    pub fn to_ascii_uppercase(&self) -> String {
        let mut text = String::from(self);
        text.make_ascii_uppercase();
        text
    }

    pub fn trim_ascii_start(&self) -> &str {
        self.trim_start_matches(|c: char| c.is_ascii_whitespace())
    }

    pub fn trim_ascii_end(&self) -> &str {
        self.trim_end_matches(|c: char| c.is_ascii_whitespace())
    }

    pub fn trim_ascii(&self) -> &str {
        self.trim_matches(|c: char| c.is_ascii_whitespace())
    }
}
