//! What a string asks for when it is used as a format.

/// One argument that a format takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    Int,
    Int32,
    Int64,
    Nativeint,
    Float,
    Char,
    String,
    Bool,
    /// `%a`: a printer, and then a value for it.
    Printed,
    /// `%t`: a printer that needs no value.
    Printer,
    /// `%r`: a value that a reader gives, unless it is ignored. Readers come before all else.
    Read {
        is_ignored: bool,
    },
}

/// Why a string cannot be used as a format.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Error {
    /// It ends in the middle of a conversion.
    Unfinished,
    /// OCaml has no such conversion.
    Invalid(String),
    /// OCaml has this conversion, but the library here does not.
    Unsupported(String),
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Unfinished => write!(f, "this format ends in mid-conversion; `%%` prints a `%`"),
            Self::Invalid(text) => write!(f, "this format has an invalid conversion, `{text}`"),
            Self::Unsupported(text) => write!(f, "the conversion `{text}` is not supported"),
        }
    }
}

/// The arguments that a format takes, in order.
pub(crate) fn arguments(mut format: &[u8]) -> Result<Vec<Argument>, Error> {
    let mut arguments = Vec::new();
    while let Some(percent) = format.iter().position(|&byte| byte == b'%') {
        format = conversion(&format[percent..], &mut arguments)?;
    }
    Ok(arguments)
}

/// Reads the conversion at the start of `format`, and gives what follows it.
fn conversion<'f>(format: &'f [u8], arguments: &mut Vec<Argument>) -> Result<&'f [u8], Error> {
    let is_ignored = format.get(1) == Some(&b'_');
    let mut rest = &format[1 + usize::from(is_ignored)..];
    while let [b'-' | b'0' | b'+' | b' ' | b'#', after @ ..] = rest {
        rest = after;
    }
    let star_width = size(&mut rest);
    let star_precision = rest.strip_prefix(b".").is_some_and(|after| {
        rest = after;
        size(&mut rest)
    });

    let is_integer = |letter: &u8| b"diuxXo".contains(letter);
    let (length, argument) = match rest {
        [] => return Err(Error::Unfinished),
        [b'l', letter, ..] if is_integer(letter) => (2, Some(Argument::Int32)),
        [b'L', letter, ..] if is_integer(letter) => (2, Some(Argument::Int64)),
        [b'n', letter, ..] if is_integer(letter) => (2, Some(Argument::Nativeint)),
        [letter, ..] if is_integer(letter) => (1, Some(Argument::Int)),
        [b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'h' | b'H', ..] => (1, Some(Argument::Float)),
        [b's' | b'S', ..] => (1, Some(Argument::String)),
        [b'c' | b'C', ..] => (1, Some(Argument::Char)),
        [b'b' | b'B', ..] => (1, Some(Argument::Bool)),
        [b'a', ..] => (1, Some(Argument::Printed)),
        [b't', ..] => (1, Some(Argument::Printer)),
        [b'r', ..] => (1, Some(Argument::Read { is_ignored })),
        [b'l' | b'n' | b'L' | b'N', ..] => (1, Some(Argument::Int)),
        [b'[', set @ ..] => (1 + set_length(set).ok_or(Error::Unfinished)?, Some(Argument::String)),
        _ => (1, None),
    };
    let after = &rest[length..];
    let text = || {
        let text = String::from_utf8_lossy(&format[..format.len() - after.len()]);
        text.escape_debug().to_string()
    };
    let stars_fit = match (rest[0], argument) {
        (b'c', _) if star_width => return Err(Error::Invalid(text())),
        (b's' | b'S' | b'b' | b'B', _) => !star_precision,
        (b'%' | b'@' | b'!' | b',' | b'c' | b'C' | b'a' | b't', _) => {
            !star_width && !star_precision
        }
        (_, Some(_)) => true,
        (b'{' | b'(' | b'-' | b'+', _) => false,
        _ => return Err(Error::Invalid(text())),
    };
    if !stars_fit {
        return Err(Error::Unsupported(text()));
    }
    arguments.extend(star_width.then_some(Argument::Int));
    arguments.extend(star_precision.then_some(Argument::Int));
    arguments.extend(argument.filter(|it| !is_ignored || matches!(it, Argument::Read { .. })));
    Ok(after)
}

/// The length of a set of characters with its closing bracket, which cannot be its first member.
fn set_length(set: &[u8]) -> Option<usize> {
    let first = 1 + usize::from(set.first() == Some(&b'^'));
    Some(first + set.get(first..)?.iter().position(|&byte| byte == b']')? + 1)
}

/// Skips a width or a precision, and tells whether it is a `*`.
fn size(rest: &mut &[u8]) -> bool {
    let star = rest.first() == Some(&b'*');
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    *rest = &rest[digits + usize::from(star)..];
    star
}

#[cfg(test)]
mod tests {
    use super::Argument::*;
    use super::*;

    #[test]
    fn stars_take_integers_before_the_value() {
        let found = arguments(b"%-*.*f%% %Lx%!%5s %a");
        assert_eq!(found, Ok(vec![Int, Int, Float, Int64, String, Printed]));
    }

    #[test]
    fn a_scanner_can_have_sets_and_ignore_what_it_reads() {
        let found = arguments(b"%[^]%%d] %_d %_r %n");
        assert_eq!(found, Ok(vec![String, Read { is_ignored: true }, Int]));
    }

    #[test]
    fn a_conversion_that_ocaml_has_is_never_called_invalid() {
        assert_eq!(arguments(b"%(%d%)"), Err(Error::Unsupported("%(".into())));
        assert_eq!(arguments(b"%5z"), Err(Error::Invalid("%5z".into())));
        assert_eq!(arguments(b"100%"), Err(Error::Unfinished));
    }
}
