//! Futhark's formats for values. A file may mix the text and the binary one.

use super::tensor::{Class, Element, Scalar, Tensor};
use super::{Cause, cause};

const BINARY_VERSION: u8 = 2;
const MAX_RANK: usize = 255;
const TRUNCATED: &str = "it ends in the middle of a value";

pub(super) fn values(bytes: &[u8]) -> Result<Vec<Tensor<'_>>, Cause> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let (mut reader, mut values) = (Reader { bytes, rest: bytes }, Vec::new());
    while let Some(first) = reader.peek() {
        values.push(if first == b'b' { reader.binary()? } else { reader.text()? });
    }
    Ok(values)
}

struct Reader<'b> {
    bytes: &'b [u8],
    rest: &'b [u8],
}

/// What has been read of a value in text.
#[derive(Default)]
struct Draft {
    /// The length of each axis, once one of its rows has ended.
    shape: Vec<Option<u64>>,
    /// How deep the numbers lie.
    rank: Option<usize>,
    /// The type that a suffix has named.
    element: Option<Element>,
    scalars: Vec<Scalar>,
}

impl<'b> Reader<'b> {
    /// The next byte after any spaces and comments.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if !self.rest.starts_with(b"--") {
                return self.rest.first().copied();
            }
            self.take_while(|byte| byte != b'\n');
        }
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'b [u8] {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&it| wanted(it)).count());
        taken
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.rest.split_off_first().is_some()
    }

    fn expect(&mut self, byte: u8) -> Result<(), Cause> {
        if self.eat(byte) { Ok(()) } else { self.unexpected(&format!("`{}`", char::from(byte))) }
    }

    fn word(&mut self) -> &'b str {
        self.peek();
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || b"._+-".contains(&byte));
        str::from_utf8(word).unwrap_or_default()
    }

    fn unexpected<T>(&self, wanted: &str) -> Result<T, Cause> {
        if self.rest.is_empty() {
            cause(TRUNCATED)
        } else {
            self.error(&format!("expected {wanted}"))
        }
    }

    fn error<T>(&self, message: &str) -> Result<T, Cause> {
        let read = &self.bytes[..self.bytes.len() - self.rest.len()];
        cause(format!("line {}: {message}", 1 + read.iter().filter(|&&it| it == b'\n').count()))
    }

    fn chunk<const N: usize>(&mut self) -> Result<[u8; N], Cause> {
        let Some((&chunk, rest)) = self.rest.split_first_chunk() else { return cause(TRUNCATED) };
        self.rest = rest;
        Ok(chunk)
    }

    fn binary(&mut self) -> Result<Tensor<'b>, Cause> {
        let [_, version, rank, name @ ..] = self.chunk::<7>()?;
        if version != BINARY_VERSION {
            return cause(format!(
                "its binary format has the version {version}, not {BINARY_VERSION}"
            ));
        }
        let element = str::from_utf8(name.trim_ascii_start()).ok().and_then(Element::named);
        let Some(element) = element else {
            return cause(format!("`{}` is not a type", name.trim_ascii_start().escape_ascii()));
        };
        let shape =
            (0..rank).map(|_| self.chunk().map(u64::from_le_bytes)).collect::<Result<_, _>>()?;
        Tensor::take(element, shape, &mut self.rest)
    }

    fn text(&mut self) -> Result<Tensor<'b>, Cause> {
        if self.rest.starts_with(b"empty") {
            return self.empty();
        }
        let mut draft = Draft::default();
        self.rows(&mut draft, 0)?;
        let has_floats = draft.scalars.iter().any(|it| matches!(it, Scalar::Float(_)));
        let element = draft.element.unwrap_or(if has_floats { Element::F64 } else { Element::I64 });
        // Text is not rounded to half precision.
        let element = if element == (Element { class: Class::Float, bytes: 2 }) {
            Element::F64
        } else {
            element
        };
        let mut data = Vec::new();
        for scalar in draft.scalars {
            let Some(bits) = encode(scalar, element) else {
                return self.error(&format!("an element is not of the type {element}"));
            };
            data.extend(&bits.to_le_bytes()[..element.bytes]);
        }
        Ok(Tensor::new(element, draft.shape.into_iter().flatten().collect(), data))
    }

    /// Reads something like `empty([0][3]i32)`.
    fn empty(&mut self) -> Result<Tensor<'b>, Cause> {
        let mut shape = Vec::new();
        self.word();
        self.expect(b'(')?;
        while shape.len() < MAX_RANK && self.eat(b'[') {
            shape.push(self.word().parse().or_else(|_| self.unexpected("a length"))?);
            self.expect(b']')?;
        }
        let Some(element) = Element::named(self.word()) else { return self.unexpected("a type") };
        self.expect(b')')?;
        Tensor::take(element, shape, &mut &[][..])
    }

    fn rows(&mut self, draft: &mut Draft, depth: usize) -> Result<(), Cause> {
        const IRREGULAR: &str = "the rows of an array differ in shape";
        if depth > MAX_RANK {
            return self.error(&format!("arrays are nested more than {MAX_RANK} deep"));
        }
        if !self.eat(b'[') {
            let (scalar, element) = self.scalar()?;
            if *draft.rank.get_or_insert(depth) != depth {
                return self.error(IRREGULAR);
            }
            if let Some((first, other)) = draft.element.zip(element).filter(|it| it.0 != it.1) {
                return self.error(&format!("an array has elements of both {first} and {other}"));
            }
            draft.element = draft.element.or(element);
            draft.scalars.push(scalar);
            return Ok(());
        }
        let mut length = 0;
        while length == 0 || self.eat(b',') && self.peek() != Some(b']') {
            self.rows(draft, depth + 1)?;
            length += 1;
        }
        self.expect(b']')?;
        draft.shape.resize(draft.shape.len().max(depth + 1), None);
        if *draft.shape[depth].get_or_insert(length) != length {
            return self.error(IRREGULAR);
        }
        Ok(())
    }

    fn scalar(&mut self) -> Result<(Scalar, Option<Element>), Cause> {
        match self.word() {
            "" => self.unexpected("a number or an array"),
            word => scalar(&word.replace('_', "")).map_or_else(
                || self.error(&format!("`{}` is not a number", &word[..word.len().min(40)])),
                Ok,
            ),
        }
    }
}

/// A number or a truth value, and its type if it names one.
fn scalar(word: &str) -> Option<(Scalar, Option<Element>)> {
    if let Ok(truth) = word.parse::<bool>() {
        return Some((Scalar::Int(truth.into()), Some(Element::BOOL)));
    }
    let (sign, word) = word.strip_prefix('-').map_or((1, word), |rest| (-1, rest));
    let (radix, word) = match word.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, word),
    };
    let (digits, element) = match word.split_once('.') {
        Some((name, special @ ("inf" | "nan"))) => (special, Some(Element::named(name)?)),
        _ if !word.starts_with(|first: char| first.is_digit(radix)) => return None,
        _ => match word.rfind(|it| matches!(it, 'i' | 'u') || it == 'f' && radix != 16) {
            Some(suffix) => (&word[..suffix], Some(Element::named(&word[suffix..])?)),
            None => (word, None),
        },
    };
    let is_float = element.is_some_and(|it| it.class == Class::Float);
    let scalar = match i128::from_str_radix(digits, radix) {
        Ok(int) if !is_float => Scalar::Int(i128::from(sign) * int),
        _ if radix == 10 => Scalar::Float(f64::from(sign) * digits.parse::<f64>().ok()?),
        _ => return None,
    };
    Some((scalar, element))
}

/// The bits of a number, if it belongs to the type.
fn encode(scalar: Scalar, Element { class, bytes }: Element) -> Option<u64> {
    let (float, values) = (
        |it: f64| if bytes == 4 { (it as f32).to_bits().into() } else { it.to_bits() },
        1_i128 << (8 * bytes),
    );
    let (int, range) = match (scalar, class) {
        (Scalar::Float(number), _) => return (class == Class::Float).then(|| float(number)),
        (Scalar::Int(int), Class::Float) => return Some(float(int as f64)),
        (Scalar::Int(int), Class::Bool) => (int, 0..2),
        (Scalar::Int(int), Class::Unsigned) => (int, 0..values),
        (Scalar::Int(int), Class::Signed) => (int, -values / 2..values / 2),
    };
    range.contains(&int).then_some(int as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> String {
        let show = |it: &Tensor| format!("{it} {:?}", Vec::from_iter(it.scalars()));
        values(bytes).map_or_else(|it| it.0, |all| Vec::from_iter(all.iter().map(show)).join("; "))
    }

    #[test]
    fn text_has_suffixes_radixes_and_special_floats() {
        assert_eq!(
            read(b"[[1, -2i8], [0x7f, 0b1_1],]"),
            "[2][2]i8 [Int(1), Int(-2), Int(127), Int(3)]"
        );
        assert_eq!(
            read(b"-- two\n[1, 2.5e1] true"),
            "[2]f64 [Float(1.0), Float(25.0)]; bool [Int(1)]"
        );
        assert_eq!(read(b"[-f32.inf, -0f32]"), "[2]f32 [Float(-inf), Float(-0.0)]");
        assert_eq!(read(b"empty([3][0]u16)"), "[3][0]u16 []");
    }

    #[test]
    fn wrong_text_is_refused_with_its_line() {
        assert_eq!(read(b"[[1],\n[2, 3]]"), "line 2: the rows of an array differ in shape");
        assert_eq!(read(b"[1, [2]]"), "line 1: the rows of an array differ in shape");
        assert_eq!(read(b"[1i8, 2u8]"), "line 1: an array has elements of both i8 and u8");
        assert_eq!(read(b"[256u8]"), "line 1: an element is not of the type u8");
        assert_eq!(read(b"[1 2]"), "line 1: expected `]`");
        assert_eq!(read(b"[1,"), TRUNCATED);
        assert_eq!(read(&[b'['; 100_000]), "line 1: arrays are nested more than 255 deep");
    }

    #[test]
    fn every_prefix_of_a_binary_value_is_refused() {
        let whole =
            [&b"b\x02\x01 f16"[..], &2_u64.to_le_bytes(), &[0x00, 0x3c, 0x00, 0xc1]].concat();
        assert_eq!(read(&whole), "[2]f16 [Float(1.0), Float(-2.5)]");
        assert!((1..whole.len()).all(|length| values(&whole[..length]).is_err()));
    }

    #[test]
    fn empty_rows_cannot_be_claimed_without_limit() {
        assert_eq!(read(b"empty([99999999][0]i8)"), "[99999999][0]i8 is too large");
    }
}
