//! Literals at the edges of their ranges. The floats' bits are those of Python's `float.fromhex`.

use frontdoor_sdk::literal::{Error, common_escape, float, integer, unescape};
use frontdoor_sdk::surface::{IntType, Literal, Span};

#[test]
fn the_least_integer_is_legal_only_with_its_sign() {
    let least = Literal::Int(IntType::Int, -(1 << 62));
    assert_eq!(integer("-4611686018427387904", IntType::Int), Ok(least));
    assert_eq!(integer("4611686018427387904", IntType::Int), Err(Error::OutOfRange(IntType::Int)));
}

#[test]
fn an_enormous_integer_does_not_wrap_into_range() {
    let text = format!("0x1{}", "0".repeat(64));
    assert_eq!(integer(&text, IntType::U64), Err(Error::OutOfRange(IntType::U64)));
}

#[test]
fn a_number_needs_digits_of_its_radix() {
    for text in ["", "-", "0x", "0x_", "0b2", "0o8", "1a", "--1"] {
        assert_eq!(integer(text, IntType::Int), Err(Error::Malformed), "{text}");
    }
    for text in ["", ".", "1e", "inf", "nan", "0x.p1", "0x1p", "--1.0"] {
        assert_eq!(float(text), Err(Error::Malformed), "{text}");
    }
}

#[test]
fn hexadecimal_floats_round_to_nearest_and_ties_to_even() {
    for (text, bits) in [
        ("0x1", 0x3ff0000000000000),
        ("-0x0p0", 0x8000000000000000),
        ("0x.8p1", 0x3ff0000000000000),
        ("0x1.00000000000008p0", 0x3ff0000000000000),
        ("0x1.00000000000018p0", 0x3ff0000000000002),
        ("0x1.00000000000008000000000001p0", 0x3ff0000000000001),
        ("0x1.fffffffffffff8p0", 0x4000000000000000),
        ("0x1.fffffffffffffp1023", 0x7fefffffffffffff),
        ("0x1p-1074", 0x0000000000000001),
        ("0x1p-1075", 0x0000000000000000),
        ("0x1.1p-1075", 0x0000000000000001),
        ("0x0.fffffffffffff8p-1022", 0x0010000000000000),
        ("0x1p-99999", 0x0000000000000000),
        ("0x123456789abcdef0123456789p-3", 0x45c23456789abcdf),
    ] {
        assert_eq!(float(text).map(f64::to_bits), Ok(bits), "{text}");
    }
}

#[test]
fn a_float_too_large_is_infinite() {
    for text in ["1e999", "0x1p1024", "0x1.fffffffffffff8p1023", "0x1p99999999999999999999"] {
        assert_eq!(float(text), Ok(f64::INFINITY), "{text}");
    }
}

#[test]
fn a_bad_escape_is_reported_at_its_backslash() {
    for text in
        [r"ab\x4", r"ab\x+4", r"ab\u{}", r"ab\u{d800}", r"ab\u{110000}", r"ab\u{41", r"ab\q"]
    {
        let error = unescape(text.as_bytes(), common_escape).unwrap_err();
        assert_eq!(error.at(Span::new(100, 120)).span, Span::new(102, 104), "{text}");
    }
    assert_eq!(unescape(br"ab\", common_escape), Err(Error::Escape(2..3)));
}
