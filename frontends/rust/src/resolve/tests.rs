//! rustc refuses each wrong program here for the same construct, and with the same code.

use crate::testing::{program, show};

/// Asserts that a program's first error is at the text after its `§`, and has these words.
#[track_caller]
fn refused(marked: &str, words: &str) {
    let text = marked.replace('§', "");
    let errors = program(&text).err().unwrap_or_else(|| panic!("accepted: {text}"));
    let first = errors.iter().min_by_key(|it| it.span.start).unwrap();
    let shown = show(std::slice::from_ref(first), &text);
    assert_eq!(Some(first.span.start as usize), marked.find('§'), "{marked}\n{shown}");
    assert!(shown.contains(words), "{marked}\n{shown}");
}

#[test]
fn malformed_tokens_are_refused() {
    refused("fn main() { let s = §\"open; }", "never closed");
    refused("fn main() {} §/* /* */", "never closed");
    refused("fn main() { f§(1]; }", "closed by `]`");
    refused("fn main() {}§}", "nothing for this `}`");
    refused("fn main() { let x = 1;§\n", "end of the file");
    refused("fn main() { let x = 1 §× 2; }", "U+00D7");
    refused("fn main() { let s = \"a§\\q\"; }", "not a valid escape");
    refused("fn main() { let c = §'ab'; }", "exactly one character");
    refused("fn main() { let n = §1u7; }", "suffix");
    refused("fn main() { let n = §0b12; }", "base 2");
    refused("fn main() { let n = §340282366920938463463374607431768211456; }", "too large");
}

#[test]
fn what_the_grammar_allows_and_rust_does_not_is_refused() {
    refused("fn main() { let x = §1\n let y = 2; }", "expected `;`");
    refused("fn main() { println!(\"a\"§)\n println!(\"b\"); }", "expected `;`");
    refused("§let x = 1; fn main() {}", "expected an item");
    refused("fn main() { let §type = 1; }", "the keyword `type`");
    refused("fn main() { let b = 1 §< 2 < 3; }", "cannot be chained");
    refused("fn f(§x) {}", "both a name and a type");
    refused("fn f(&§self) {}", "can take `self`");
    refused("fn main() { match 1 { 0§...9 => {} _ => {} } }", "E0783");
    refused("fn main() { if §let Some(x) = Some(1) && x > 0 {} }", "Rust 2021");
    refused("#[§inlin] fn main() {}", "did you mean `inline`?");
}

#[test]
fn unknown_names_come_with_a_suggestion() {
    refused("fn main() { let total = 1; §totl; }", "[E0425]; did you mean `total`?");
    refused("fn f(s: §Strng) {}", "did you mean `String`?");
    refused("fn f(c: §RefCell<u8>) {}", "`use std::cell::RefCell;`");
    refused("fn main() { §mem::swap(&mut 1, &mut 2); }", "[E0433]; import it with `use std::mem;`");
    refused("mod a { pub fn go() {} } fn main() { §go(); }", "`use crate::a::go;`");
    refused("use std::cmp::§Orderin;", "[E0432]; did you mean `Ordering`?");
    refused("fn f<T: §Display>() {}", "E0405");
    refused("fn main() { §Point { x: 1 }; }", "E0422");
    refused("fn main() { let §Som(x) = Some(1); }", "[E0531]; did you mean `Some`?");
    refused("fn main() { §printn!(\"\"); }", "cannot find the macro");
    refused("fn main() { 'outer: loop { break §'outr; } }", "[E0426]; did you mean `'outer`?");
    refused("struct S; impl Clone for S { fn §clon(&self) -> S { S } }", "[E0407]; did you mean");
    refused("#[derive(§Debg)] struct S;", "did you mean `Debug`?");
}

#[test]
fn a_name_of_the_wrong_kind_is_described() {
    refused("fn main() { §println(\"\"); }", "[E0423]; write `println!`");
    refused("struct P { x: u8 } fn main() { §P(1); }", "E0423");
    refused("fn g() {} fn f(x: §g) {}", "E0573");
    refused("struct S; fn f<T: §S>() {}", "E0404");
    refused("trait T {} fn f(x: &§T) {}", "E0782");
    refused("enum E { A(u8) } fn f(e: E) { let E::§A = e; }", "E0532");
    refused("static N: u8 = 1; fn main() { let §N = 2; }", "E0530");
}

#[test]
fn an_inner_item_does_not_see_what_is_around_it() {
    refused("fn main() { let x = 1; fn f() -> i32 { §x } }", "E0434");
    refused("fn main() { let n = 1; let a = [0; §n]; }", "E0435");
    refused("fn f<T>() { fn g(x: §T) {} }", "E0401");
    refused("fn f() { §self.x; }", "E0424");
    refused("fn f() -> §Self {}", "E0411");
}

#[test]
fn a_name_is_bound_once() {
    refused("fn f() {} fn §f() {}", "E0428");
    refused("use std::fmt::Result; use §std::io::Result;", "E0252");
    refused("struct S { a: u8, §a: u8 }", "E0124");
    refused("fn f<T, §T>() {}", "E0403");
    refused("fn f(a: u8, §a: u8) {}", "E0415");
    refused("fn main() { let (a, §a) = (1, 2); }", "E0416");
    refused("fn f(o: Option<u8>) { let (Some(a) | §None) = o; }", "E0408");
    let globs = "mod a { pub fn f() {} } mod b { pub fn f() {} } use a::*; use b::*;";
    refused(&format!("{globs} fn main() {{ §f() }}"), "E0659");
}

#[test]
fn private_items_stay_in_their_module() {
    refused("mod a { mod b { pub fn f() {} } } fn main() { a::§b::f() }", "E0603");
    refused("mod a { fn f() {} } use a::§f;", "E0603");
    refused("mod a { pub struct S(u8); } fn main() { a::§S(1); }", "only if all its fields");
    refused("mod a { use std::mem; } use a::§mem;", "`pub use`");
    refused("mod a { fn f() {} } use a::*; fn main() { §f() }", "E0425");
    refused("mod a { pub(crate) fn f() {} } pub use a::§f;", "E0364");
    refused("use self::§a as b; use self::b as a;", "E0432");
}

#[test]
fn lifetimes_are_declared_or_follow_from_the_inputs() {
    refused("struct S { r: §&u8 }", "E0106");
    refused("fn f(a: &u8, b: &u8) -> §&u8 { a }", "E0106");
    refused("struct R<'a>(&'a u8); fn f() -> §R { loop {} }", "E0106");
    refused("fn f(g: impl Fn(&u8, &u8) -> §&u8) {}", "E0106");
    refused("fn f(a: &§'a u8) {}", "E0261");
    refused("struct R<'a>(&'a u8); impl §R {}", "E0726");
    refused("fn f() -> §_ { 1 }", "E0121");
    refused("fn main() { let x: §impl Copy = 1; }", "E0562");
}

#[test]
fn break_needs_something_to_leave() {
    refused("fn main() { §break; }", "E0268");
    refused("fn main() { loop { || §break; } }", "E0267");
    refused("fn main() { while true { §break 1; } }", "E0571");
    refused("fn main() { loop { 'a: { §break; } } }", "E0695");
}

#[test]
fn format_strings_are_checked_where_they_are_written() {
    refused(r#"fn main() { println!("\t{} §{}", 1); }"#, "no argument for this");
    refused(r#"fn main() { println!("{}", 1, §2); }"#, "never used");
    refused(r#"fn main() { println!("é{§missing}"); }"#, "E0425");
    refused(r#"fn main() { println!("{:§d}", 1); }"#, "no format `d`");
    refused(r#"fn main() { println!("{p§.x}"); }"#, "pass this as an argument");
    refused(r#"fn main() { println!("a §}"); }"#, "`}}`");
    refused(r#"fn main() { println!("{:§70000}", 1); }"#, "65535");
    refused(r#"fn main() { println!("{}" §1); }"#, "expected `,`");
    refused("fn main() { let s = 1; println!(§s); }", "must be a string literal");
}

#[test]
fn macros_are_hygienic_and_must_match() {
    refused("macro_rules! m { () => { §x } } fn main() { let x = 1; m!(); }", "each other's");
    refused("macro_rules! m { () => { let x = 1; } } fn main() { m!(); §x; }", "E0425");
    refused("macro_rules! m { () => { break §'a } } fn main() { 'a: loop { m!() } }", "E0426");
    refused("macro_rules! m { ($a:expr, x) => {} } m!(1 + 2, §y);", "expects `y`");
    refused("macro_rules! m { ($a:expr, x) => {} } §m!(1);", "expects more");
    refused("macro_rules! m { ($§a) => {} }", "must say what it matches");
    refused("macro_rules! m { ($($a:tt)*) => { §$a } } m!(1);", "inside a repetition");
    refused("fn main() { §m!(); } macro_rules! m { () => {} }", "only after its definition");
    refused("fn main() { §compile_error!(\"stop\"); }", "stop");
}

#[test]
fn a_macro_that_never_ends_is_stopped() {
    refused("macro_rules! m { () => { §m!(); m!(); } } m!();", "128 expansions");
    refused("macro_rules! m { ($a:tt) => { m!(($a $a)); } } §m!(x);", "too much code");
}

#[test]
fn valid_rust_that_is_not_handled_is_not_blamed_on_the_user() {
    refused("fn main() { §unsafe {} }", "is not supported");
    refused("§async fn f() {}", "is not supported");
    refused("fn f(p: §*const u8) {}", "is not supported");
    refused("use std::§net::TcpStream;", "is not supported");
    refused(r#"fn main() { println!("{:§p}", &1); }"#, "is not supported");
    refused("use §rand::Rng;", "the outside crate `rand`");
    refused("fn main() { §include_str!(\"a\"); }", "is not supported");
    refused("fn f(g: impl §AsyncFn()) {}", "is not supported");
}
