//! What the SDK says about toy programs, before and after the checker.

use std::sync::Arc;

use frontdoor_sdk::surface::{At, Builtin, Clash, Finding, Problem, Reason, Span, Subject, Type};
use frontdoor_sdk::{Code, Diagnostic, Frontend, Interface, Interfaces, Source, explain};
use frontdoor_toy::Toy;

fn lower(text: &str) -> Vec<Diagnostic> {
    let interfaces = Interfaces::from([("Prelude".into(), Arc::new(()) as Interface)]);
    Toy.parse(Source::new("main.toy", text)).lower(&interfaces).diagnostics
}

/// Asserts that there is an error just after each `^`, with these messages.
#[track_caller]
fn assert_errors(marked: &str, messages: &[&str]) {
    let starts =
        marked.match_indices('^').enumerate().map(|(before, (at, _))| (at - before) as u32);
    let errors = lower(&marked.replace('^', ""));
    let found = Vec::from_iter(errors.iter().map(|error| (error.span.start, &*error.message)));
    assert_eq!(found, Vec::from_iter(starts.zip(messages.iter().copied())));
}

#[test]
fn an_error_names_the_category_that_was_expected() {
    assert_errors("let x = 1 + ^then", &["expected an expression, found `then`"]);
    assert_errors("let x = case 1 of | ^-> 2 end", &["expected a pattern, found `->`"]);
    assert_errors("let x : ^= 1", &["expected a type, found `=`"]);
}

#[test]
fn an_error_names_the_token_that_would_mend_the_text() {
    assert_errors("let x = if true then 1\n^let y = 2", &["expected `else`, found `let`"]);
    assert_errors("let x = case 1 of | _ -> 2\n^do x", &["expected `end`, found `do`"]);
    assert_errors("let x = (1 + 2\n^", &["expected `)`, found the end of the file"]);
    assert_errors("let x = if true then 1\n^do x", &["expected `else`, found `do`"]);
    assert_errors("do let x = 1\n^", &["expected `in`, found the end of the file"]);
}

#[test]
fn an_error_is_placed_after_comments_and_wide_characters() {
    assert_errors("let x = \"é\" # ∀\n  # more\n  ^)", &["did not expect `)` here"]);
}

#[test]
fn an_unclosed_bracket_is_pointed_out() {
    let errors = lower("let x = [(1), 2 do x");
    assert_eq!(errors[0].labels, [(Span::new(8, 9), "this `[` is still open".to_owned())]);
}

#[test]
fn an_error_on_a_later_line_points_back_to_where_the_text_broke_off() {
    let errors = lower("let x = 1 +\n\ndo x");
    assert_eq!(errors[0].labels, [(Span::new(10, 11), "something is missing after this".into())]);
}

#[test]
fn an_unclosed_string_is_reported_at_its_quote() {
    assert_errors("let a = ^\"open\nlet b = 2", &["this string is never closed"]);
}

#[test]
fn mistakes_in_different_items_are_all_reported_once() {
    assert_errors(
        "let a = 1 ^) ) )\nlet b = 2\nlet c = ^* 3\nlet d = 4",
        &["did not expect `)` here", "expected an expression, found `*`"],
    );
}

#[test]
fn a_character_outside_the_language_is_shown_safely() {
    assert_errors("let x = 1 ^\u{1b}", &["did not expect the character U+001B here"]);
}

#[test]
fn every_truncation_of_a_program_is_lowered_without_a_panic() {
    let text = "type T a = A | B a\nlet f (x : Int) = case [x] of | y :: _ if y > 1 -> \"é\" end\n";
    let errors = |end| {
        let source = Source::new("main.toy", &text.as_bytes()[..end]);
        let prelude = Source { is_library: true, module: "Prelude".into(), ..source };
        Toy.parse(prelude).lower(&Interfaces::new()).diagnostics
    };
    for end in 0..text.len() {
        assert!(errors(end).iter().all(|error| error.span.end as usize <= end), "{end}");
    }
    assert_eq!(errors(text.len()), []);
}

#[test]
fn endless_nesting_is_a_limit_and_not_a_crash() {
    let errors = lower(&format!("let x = {}1{}", "(".repeat(150_000), ")".repeat(150_000)));
    assert_eq!(Vec::from_iter(errors.iter().map(|error| error.code)), [Code::LIMIT]);
}

#[test]
fn the_prelude_has_no_errors() {
    let text = Toy.library("Prelude").unwrap().text;
    let source = Source { is_library: true, ..Source::new("Prelude", text) };
    assert_eq!(Toy.parse(source).lower(&Interfaces::new()).diagnostics, []);
}

#[test]
fn the_tree_prints_as_an_outline() {
    let outline = "file 0..8\n  do 0..8\n    body: binary 3..8\n      left: integer 3..4 \"1\"\n      \
                   operator: + 5..6\n      right: name 7..8 \"x\"\n";
    assert_eq!(Toy.parse(Source::new("main.toy", "do 1 + x")).tree(), outline);
}

const AT: At = At(Span::new(0, 0));

fn mismatch(expected: Type, found: Type) -> Diagnostic {
    let (subject, clash) = (Subject::Expression, Clash::Different);
    let reason = Some((Span::new(0, 3), Reason::Function));
    let problem = Problem::Mismatch { subject, expected, found, clash, reason };
    explain(&Finding { span: Span::new(4, 9), problem }, Toy.wording())
}

#[test]
fn a_mismatch_gives_both_types_and_the_part_that_differs() {
    let list = |item| AT.named(AT.path("List"), [item]);
    let nested = |builtin| list(list(AT.builtin(builtin, [])));
    let error = mismatch(nested(Builtin::INT), nested(Builtin::String));
    assert_eq!(
        error.message,
        "type mismatch: expected `List (List Int)`, found `List (List String)`"
    );
    assert_eq!(error.labels, [(Span::new(0, 3), "this function takes `List (List Int)`".into())]);
    assert_eq!(error.notes, ["`String` is not `Int`"]);
}

#[test]
fn a_mismatch_notices_a_missing_argument() {
    let int = || AT.builtin(Builtin::INT, []);
    let error = mismatch(int(), AT.function([AT.function([int()], int()), int()], int()));
    assert_eq!(error.caption, "this has type `(Int -> Int) -> Int -> Int`");
    assert_eq!(error.notes, ["this is a function; give it 2 more arguments"]);
}

#[test]
fn a_mismatch_tells_apart_types_of_one_name() {
    let named = |module| AT.named(AT.qualified(module, "Tree"), []);
    assert_eq!(
        mismatch(named("a"), named("b")).notes,
        ["two different types are both called `Tree`"]
    );
}
