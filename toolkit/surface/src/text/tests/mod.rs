mod generate;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::{MAX_DEPTH, parse, print, print_type};
use crate::{ExprKind, ItemKind, Module, Span};
use generate::Generator;

fn module(text: &str) -> Module {
    parse(text.as_bytes(), 0, "m").unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

fn modules() -> impl Strategy<Value = Module> {
    vec(any::<u64>(), 0..600).prop_map(|tape| Generator(&tape).module())
}

/// A module's text with its spans left out, which is the same for the same tree.
fn canonical(text: &str) -> String {
    print(&module(text), false)
}

fn on_a_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(1 << 30).spawn(test).unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_module_printed_with_spans_reads_back_equal(original in modules()) {
        prop_assert_eq!(module(&print(&original, true)), original);
    }

    #[test]
    fn a_module_printed_without_spans_reads_back_equal_but_for_them(original in modules()) {
        let shape = |module: &Module| {
            let debug = format!("{module:?}");
            let pieces = debug.split("span: ").map(|piece| piece.split_once(',').map(|it| it.1));
            pieces.flatten().collect::<String>()
        };
        let read = module(&print(&original, false));
        prop_assert_eq!((&read.name, read.profile), (&original.name, original.profile));
        prop_assert_eq!(shape(&read), shape(&original));
    }

    #[test]
    fn damaged_text_is_read_or_refused_at_a_place_inside_it(
        original in modules(),
        edits in vec((any::<Index>(), prop::sample::select(&b"()|\"':#@\\ 0.-x\xff"[..])), 1..4),
    ) {
        let mut bytes = print(&original, true).into_bytes();
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Err(error) = parse(&bytes, 0, "m") {
            prop_assert!(error.span.start <= error.span.end);
            prop_assert!(error.span.end as usize <= bytes.len());
        }
    }
}

#[test]
fn a_form_without_a_span_takes_its_position_and_both_count_from_the_base() {
    let module = parse(b"(run (f x@1..2))", 100, "m").unwrap();
    let ItemKind::Run(call) = &module.items[0].kind else { panic!("not a run") };
    let ExprKind::Apply(function, arguments) = &call.kind else { panic!("not a call") };
    assert_eq!(
        [call.span, function.span, arguments[0].value.span],
        [Span::new(105, 115), Span::new(106, 107), Span::new(101, 102)]
    );
}

#[test]
fn abbreviations_mean_what_they_stand_for() {
    for (short, long) in [
        ("(run 'a' 0xff_u8 1_0.5 +2) ; comment", "(run (do 97 255u8 10.5 2))"),
        ("(define (f x) a b)", "(define f (fn (x) (do a b)))"),
        ("(run (define x 1) x)", "(run (rec (define x 1)) x)"),
        ("(run (or a b c))", "(run (if a true (if b true c)))"),
        ("(run (and a (not b)))", "(run (if a (the bool (if b false true)) false))"),
        ("(run (when a b c))", "(run (if a (do b c) ()))"),
        ("(run (unless a b))", "(run (if a () b))"),
        ("(run (cond (a b) (c d) (else e)))", "(run (if a b (if c d e)))"),
        ("(run (while a b))", "(run (labelled while (loop (if a b (exit while ())))))"),
        ("(run (fn ((or A B C)) (A x)))", "(run (fn ((or A (or B C))) (new (A) x)))"),
        ("(alias t (-> a b (tuple)))", "(alias t (-> a (-> b unit)))"),
        ("(import a.b :as b) (run b:x)", "(import a.b) (run a.b:x)"),
    ] {
        assert_eq!(canonical(short), canonical(long), "{short}");
    }
}

#[test]
fn an_error_points_at_its_cause() {
    for (text, culprit, message) in [
        ("(run (f x)", "(", "this `(` is never closed"),
        ("(run x))", ")", "this `)` closes nothing"),
        ("(run \"é)", "\"", "this `\"` is never closed"),
        (r#"(run "\é")"#, "\\é", r#"an escape is one of \n \r \t \\ \" \| \xHH"#),
        (r"(run |\xff|)", r"|\xff|", "a name must be UTF-8"),
        ("(run 12ab)", "12ab", "this number is malformed or too large"),
        ("(run 1e999)", "1e999", "this number is malformed or too large"),
        ("(run x@5..2)", "@5..2", "this span is backwards or too far on"),
        ("(run x\"y\")", "\"", "expected a blank or a parenthesis, found '\"'"),
        ("(run (if a b)@1..2)", ")", "expected an expression, found `)`"),
        ("(run (if a b c d))", "d", "expected `)`, found `d`"),
        ("(run (let x 1))", "(let x 1)", "expected an expression, found `(let ...)`"),
        ("(run (cond (a b)))", "(a b)", "expected `(else ...)`, found `(a ...)`"),
        ("(run %int.pow)", "%int.pow", "there is no primitive `int.pow`"),
        ("(define if 1)", "if", "`if` has a meaning of its own; as a variable, write `|if|`"),
        ("(data int)", "int", "`int` has a meaning of its own; as a type, write `|int|`"),
        ("(data (t a))", "a", "expected a type variable, such as `'a`, found `a`"),
        ("(module m :fast)", ":fast", "expected `)`, found `:fast`"),
    ] {
        let error = parse(text.as_bytes(), 0, "m").unwrap_err();
        let pointed_at = &text[error.span.start as usize..error.span.end as usize];
        assert_eq!((pointed_at, &*error.message), (culprit, message), "{text}");
    }
}

#[test]
fn long_forms_are_broken_and_indented() {
    let text = r#"(module lists :lazy)
(import runtime.text :open)

(data (list 'a) Nil (Cons 'a (list 'a)))

(define :private (describe items) : (-> (list int) string)
  (let separator ", ")
  (match items
    (Nil "nothing at all")
    ((Cons first rest) :when (%int.lt 0 first)
     (concat (of-int first) (concat separator (describe rest))))))
"#;
    assert_eq!(canonical(text), text);
}

#[test]
fn a_type_for_a_diagnostic_stays_on_one_line() {
    let text = format!("(-> {}unit)", "(array 'a) ".repeat(40));
    let module = module(&format!("(alias t {text})"));
    let ItemKind::Alias(alias) = &module.items[0].kind else { panic!("not an alias") };
    assert_eq!(print_type(&alias.ty), text);
}

#[test]
fn the_deepest_tree_prints_in_linear_space() {
    on_a_large_stack(|| {
        let depth = MAX_DEPTH - 1;
        let deep = module(&format!("(run {}Nil{})", "(Cons 1 ".repeat(depth), ")".repeat(depth)));
        let text = print(&deep, true);
        assert!(text.len() < 300 * depth, "{} bytes", text.len());
        assert!(module(&text) == deep);
    });
}

#[test]
fn deeper_nesting_is_refused_whether_written_or_abbreviated() {
    on_a_large_stack(|| {
        let chain = format!("(run (or {}))", "x ".repeat(2 * MAX_DEPTH));
        for text in ["(".repeat(MAX_DEPTH + 1), chain] {
            let error = parse(text.as_bytes(), 0, "m").unwrap_err();
            assert_eq!(error.message, "forms nest more than 100000 deep here");
        }
    });
}
