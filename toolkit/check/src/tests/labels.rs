//! Labelled and optional arguments, rigid variables in expressions, and the names of aliases.

use super::*;

const LIBRARY: &str = "(data (maybe 'a) No (Yes 'a))
    (define (pair (:named left l) (:named right r)) (tuple (%int.add l 0) (if r 1 2)))
    (define (pad (:optional by (the (maybe int) n)) text) (the string text))
    (define (twice f x) (f (f x)))";

#[track_caller]
fn assert_type(expr: &str, ty: &str) {
    assert_types(&format!("{LIBRARY} (define it {expr})"), &[("it", ty)]);
}

#[track_caller]
fn assert_finding(expr: &str, finding: &str) {
    assert_findings(&format!("{LIBRARY} (define it {expr})"), &[finding]);
}

#[test]
fn labelled_arguments_come_in_any_order_or_later() {
    assert_type("(pair (:named right true) (:named left 1))", "(tuple int int)");
    assert_type("(pair (:named right true))", "(-> (:named left int) (tuple int int))");
    assert_finding("(pair (:named right 1))", "1 => Different: expected bool, found int");
    assert_finding("(pair (:named up 1))", "1 => no parameter Named(up)");
}

#[test]
fn a_whole_call_needs_no_labels_but_a_partial_one_does() {
    assert_type("(pair 1 true)", "(tuple int int)");
    assert_finding("(pair 1)", "1 => no parameter None");
}

#[test]
fn an_unlabelled_argument_passes_over_optional_parameters() {
    assert_type(r#"(pad "a")"#, "string");
    assert_type(r#"(pad "a" (:named by 1))"#, "string");
    assert_type("(pad (:optional by No))", "(-> string string)");
    assert_type("(twice pad)", "(-> string string)");
    assert_finding("(pad (:named by true))", "true => Different: expected int, found bool");
}

#[test]
fn an_unknown_function_takes_its_labels_from_its_first_call() {
    assert_type("(fn (f) (f 1 (:named x true)))", "(-> (-> int (:named x bool) 'a) 'a)");
    assert_finding(
        "(twice pair)",
        "pair => Different: expected (-> 'a 'a), found (-> (:named left int) (:named right bool) (tuple int int))",
    );
}

#[test]
fn an_optional_parameter_needs_a_type_that_can_be_empty() {
    let source = "(define (f (:optional x (the int x)) y) y) (run (f 1))";
    let findings = &check_both(&units(&[source])).findings[0];
    assert!(
        matches!(&findings[..], [Finding { problem: Problem::Rejected(_), .. }]),
        "{findings:?}"
    );
}

#[test]
fn an_abstract_variable_is_rigid_inside_and_general_outside() {
    assert_type("(abstract 'a (fn ((the 'a x)) x))", "(-> 'a 'a)");
    assert_finding(
        "(abstract 'a (fn ((the 'a x)) (if x 1 2)))",
        "x => Different: expected bool, found 'a",
    );
    assert_finding("(fn (y) (abstract 'a (the 'a y)))", "y => Escape: expected 'a, found 'b");
}

#[test]
fn an_alias_keeps_its_name_through_inference_and_imports() {
    let library =
        "(module a) (alias (two 'a) (tuple 'a 'a)) (define (make x) (the (two _) (tuple x x)))";
    let checked =
        check_both(&units(&[library, "(import a :open) (define it (fn (x) (array (make x))))"]));
    assert_eq!(type_of(&checked, "it"), "(-> 'a (array (a:two 'a)))");
}
