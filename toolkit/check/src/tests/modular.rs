//! The forms from which modules with parameters are built.

use super::*;

const TYPES: &str = "(data key) (data (box 'a)) (data (list 'a) Nil (Cons 'a (list 'a)))
    (define (wrap k x) : (-> key 'a (box (box 'a))) (%cast x))
    (define (twice k) (tuple (wrap k k) (wrap k)))
    (define (id x) x)";

#[test]
fn a_substitution_replaces_data_types_in_an_inferred_type_all_at_once() {
    let source =
        "(define like-twice (like :replacing ((key int) ((box 'x) (-> key 'x))) twice ()))";
    assert_types(
        &format!("{TYPES} {source}"),
        &[("like-twice", "(-> int (tuple (-> key key int) (-> 'a key key 'a)))")],
    );
}

#[test]
fn what_conforms_is_at_least_as_general_as_its_model() {
    let source = "(define (same items) : (-> (list 'a) (list 'a)) items)
        (run (conforms same id))
        (run (conforms id same))";
    assert_findings(
        &format!("{TYPES} {source}"),
        &["same => Different: expected (-> 'a 'a), found (-> (list 'b) (list 'b))"],
    );
}

#[test]
fn an_implicit_parameter_changes_neither_a_type_nor_its_generality() {
    assert_types(
        "(define f (implicit env (fn (x) x))) (define cells (implicit env (array (%cast env))))",
        &[("f", "(-> 'a 'a)"), ("cells", "(array '_weak1)")],
    );
}

#[test]
fn a_rigid_variable_cannot_leave_its_scope() {
    assert_types("(define n (rigid ('t) (do (fn ((the 't x)) x) 1)))", &[("n", "int")]);
    let source = "(define leak (rigid ('t) (the 't (%cast 1))))";
    assert_findings(source, &["(the 't (%cast 1)) => Escape: expected 'a, found 't"]);
}

#[test]
fn a_substitution_keeps_renames_or_drops_an_alias_and_rewrites_what_it_means() {
    let source = "(alias (kept 'a) (list 'a)) (alias old (list key)) (alias new (list int))
        (alias (gone 'a) (tuple 'a key))
        (define (f a) : (-> (kept key) (tuple old (gone old))) (%cast a))
        (define g (like :replacing ((key int) (old new) ((gone 'a) unit)) f ()))
        (run (the bool g))";
    let found = "(-> (kept int) (tuple new (tuple new int)))";
    assert_findings(
        &format!("{TYPES} {source}"),
        &[&format!("g => Different: expected bool, found {found}")],
    );
}
