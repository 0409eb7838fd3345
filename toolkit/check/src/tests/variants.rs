//! Variants, which need no declaration.

use super::*;

const SIZE: &str =
    "(define (size x) (match x ((tag Nil) 0) ((tag Cons (tuple _ rest)) (size rest))))";

#[test]
fn building_opens_a_variant_and_matching_closes_it() {
    let source = "(define built (if true (tag A) (tag B 1)))
        (define (closed x) (match x ((tag A) 1) ((tag B n) n)))
        (define (open x) (match x ((tag A) (tag A)) (other other)))
        (define (both x) (match x ((tag A) (closed x)) ((tag C) 2)))";
    assert_types(
        source,
        &[
            ("built", "(variant :at-least A (B int))"),
            ("closed", "(-> (variant :at-most () A (B int)) int)"),
            ("open", "(-> (variant :as 'a :at-least A) 'a)"),
            ("both", "(-> (variant :at-most () A) int)"),
        ],
    );
}

#[test]
fn a_case_must_be_allowed_and_agree_on_its_argument() {
    let f = "(define (f x) (match x ((tag A) 1) ((tag B n) n)))";
    let finding = |argument: &str, found: &str| {
        let expected = "expected (variant :at-most () A (B int))";
        assert_findings(
            &format!("{f} (run (f {argument}))"),
            &[&format!("{argument} => Different: {expected}, found {found}")],
        );
    };
    finding("(tag C)", "(variant :at-least C)");
    finding("(tag B)", "(variant :at-least B)");
    assert_findings(
        &format!("{f} (run (f (tag B true)))"),
        &["true => Different: expected int, found bool"],
    );
}

#[test]
fn a_variant_can_contain_itself() {
    let source = format!(
        "{SIZE} (alias (chain 'a) (variant Nil (Cons (tuple 'a (chain 'a)))))
        (define (count (the (chain bool) x)) (size x))
        (define one (size (tag Cons (tuple 1 (tag Nil)))))"
    );
    let size = "(-> (variant :as 'a :at-most () (Cons (tuple 'b 'a)) Nil) int)";
    assert_types(&source, &[("size", size), ("count", "(-> (chain bool) int)"), ("one", "int")]);
    assert_findings("(alias t (variant A (:include t)))", &["t => CyclicAlias(t)"]);
}

#[test]
fn a_variant_keeps_its_type_in_a_module_that_was_checked_earlier() {
    // The weak variable puts the importer in a later submission.
    let library = format!("(module a) {SIZE} (define weak (array (tag A)))");
    let user = "(import a :open) (define same size) (define cells weak)";
    let checked = check_both(&units(&[&library, user]));
    assert_eq!(
        type_of(&checked, "same"),
        "(-> (variant :as 'a :at-most () (Cons (tuple 'b 'a)) Nil) int)"
    );
    assert_eq!(type_of(&checked, "cells"), "(array (variant A))");
}

#[test]
fn a_signature_fixes_what_it_leaves_open() {
    assert_types(
        "(define (f x) : (-> (variant :at-least A) int) (match x ((tag A) 1) (_ 2))) (define n (f (tag B)))",
        &[("n", "int")],
    );
    assert_findings(
        "(define (f x) : (-> (variant :at-least A) int) (match x ((tag B) 1) (_ 2)))",
        &["(tag B) => Different: expected (variant :at-least A), found (variant :at-least B)"],
    );
}

#[test]
fn a_match_that_leaves_out_a_case_is_only_incomplete() {
    let source = "(alias t (variant A (B int))) (alias u (variant (:include t) C))
        (define (f (the u x)) (match x ((tag A) 1) ((tag C) 2)))
        (define (g x) (match x ((tag A true) 1) ((tag B) 2)))";
    assert_findings(
        source,
        &[
            "(match x ((tag A) 1) ((tag C) 2)) => misses (tag B _)",
            "(match x ((tag A true) 1) ((tag B) 2)) => misses (tag A false)",
        ],
    );
}

#[test]
fn a_computed_variant_is_general_but_for_what_it_can_store() {
    let source =
        "(define (id x) x) (define plain (id (tag A 1))) (define stored (id (tag A (array))))
        (run (if true plain (tag B))) (run (if true stored (tag B)))";
    assert_types(
        source,
        &[
            ("plain", "(variant :at-least (A int))"),
            ("stored", "(variant :at-least (A (array '_weak1)))"),
        ],
    );
}

#[test]
fn an_alias_does_not_stop_a_variant_from_containing_itself() {
    let source = "(alias (layer 'a) (variant Leaf (Node 'a)))
        (define (step self (the (layer _) x)) (match x ((tag Leaf) 0) ((tag Node inner) (self inner))))
        (define (depth x) (step depth x))";
    assert_types(source, &[("depth", "(-> (variant :as 'a Leaf (Node 'a)) int)")]);
}
