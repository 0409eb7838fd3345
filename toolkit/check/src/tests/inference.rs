//! Scoping and typing, rule by rule.

use frontdoor_core::typed::{ExprKind, ModuleId};

use super::*;

const LIST: &str = "(data (list 'a) Nil (Cons 'a (list 'a)))";
const CELL: &str = "(data (cell 'a) (Cell (:named it :mutable 'a)))";

#[test]
fn definitions_get_their_principal_types_in_any_order() {
    let source = "(define pair (tuple (id 1) (id true)))
        (define (id x) x)
        (define (compose f g x) (f (g x)))
        (define (map f items) (match items (Nil Nil) ((Cons x rest) (Cons (f x) (map f rest)))))";
    assert_types(
        &format!("{LIST} {source}"),
        &[
            ("pair", "(tuple int bool)"),
            ("compose", "(-> (-> 'a 'b) (-> 'c 'a) 'c 'b)"),
            ("map", "(-> (-> 'a 'b) (list 'a) (list 'b))"),
        ],
    );
}

#[test]
fn a_let_generalises_only_what_its_environment_does_not_hold() {
    assert_types(
        "(define (f y) (let (tuple id k) (tuple (fn (x) x) (fn (x) y))) (tuple (id 1) (id true) (k 1) (k true)))",
        &[("f", "(-> 'a (tuple int bool 'a 'a))")],
    );
    assert_findings(
        "(define (f g) (let h (fn (x) (g x))) (h 1) (h true))",
        &["true => Different: expected int, found bool"],
    );
}

#[test]
fn a_recursive_group_is_monomorphic_inside_and_polymorphic_outside() {
    assert_types(
        "(define p (do (rec (define (a x) (let c b) (c x)) (define (b x) (a x) x)) (tuple (a 1) (b true))))",
        &[("p", "(tuple int bool)")],
    );
    let mismatch = ["true => Different: expected int, found bool"];
    assert_findings(
        "(run (rec (define (a _) (let c b) (c 1) (c true)) (define (b x) x)) ())",
        &mismatch,
    );
    assert_findings("(group (define (id x) x) (define (use _) (id 1) (id true)))", &mismatch);
}

#[test]
fn a_signature_is_rigid_and_allows_polymorphic_recursion() {
    assert_types(
        "(data (nest 'a) Flat (Deep (nest (tuple 'a 'a))))
         (define (depth n) : (-> (nest 'a) int) (match n (Flat 0) ((Deep inner) (depth inner))))",
        &[("depth", "(-> (nest 'a) int)")],
    );
    assert_findings("(define (f x) : (-> 'a 'b) x)", &["x => Different: expected 'b, found 'a"]);
    assert_findings(
        "(define (f y) (define (g x) : (-> 'a 'a) y) g)",
        &["y => Escape: expected 'a, found 'b"],
    );
}

#[test]
fn a_named_unknown_is_one_type_throughout_its_definition() {
    assert_types(
        "(define (f (the 'a x) (the 'a y) (the _ z)) (%int.add x 1))",
        &[("f", "(-> int int 'a int)")],
    );
}

#[test]
fn weak_variables_are_settled_in_source_order() {
    let source = format!(
        "{LIST} {CELL} (define c (Cell Nil)) (define (get-it _) (get c it)) (define e (Cell Nil))"
    );
    assert_types(
        &format!("{source} (run (set (get c it) (Cons 1 Nil)))"),
        &[("get-it", "(-> 'a (list int))"), ("e", "(cell (list '_weak1))")],
    );
    assert_findings(
        &format!("{source} (run (Cons 1 (get-it ()))) (run (set (get c it) (Cons true Nil)))"),
        &["true => Different: expected int, found bool"],
    );
}

#[test]
fn the_value_restriction_is_a_choice_of_the_profile() {
    let source = "(define (id x) x) (define f (id id)) (define p (tuple (f 1) (f true)))";
    assert_findings(source, &["true => Different: expected int, found bool"]);
    assert_types(
        &format!("(module m :no-value-restriction) {source}"),
        &[("p", "(tuple int bool)")],
    );
}

#[test]
fn the_value_restriction_spares_variables_that_are_only_outputs() {
    let source = "(data (sink 'a) (Sink (list (-> 'a int)))) (define (id x) x)
        (define x (id (tuple Nil (Cell Nil) (Sink Nil) (fn (_) Nil) (array))))";
    let ty = "(tuple (list 'a) (cell (list '_weak1)) (sink '_weak2) (-> '_weak3 (list 'b)) (array '_weak4))";
    assert_types(&format!("{LIST} {CELL} {source}"), &[("x", ty)]);
}

#[test]
fn values_stay_polymorphic_through_blocks_branches_and_casts() {
    assert_types(
        "(define (id x) x) (define f (do (id 1) (let g id) (if (id true) g (the (-> 'a 'a) (%cast id)))))",
        &[("f", "(-> 'a 'a)")],
    );
}

#[test]
fn a_type_cannot_contain_itself() {
    assert_findings("(define (f x) (x x))", &["x => Infinite: expected 'a, found (-> 'a 'b)"]);
}

#[test]
fn the_known_type_chooses_among_constructors_and_fields() {
    let types =
        "(data p (P (:named x int))) (data q (Q (:named x bool))) (data a (A int)) (data b B)";
    assert_types(
        &format!(
            "{types} (define (f r) (get r x)) (define (g (the p r)) (get r x)) (define h (the a (new (B A) 1)))"
        ),
        &[("f", "(-> q bool)"), ("g", "(-> p int)"), ("h", "a")],
    );
    assert_findings(&format!("{types} (run (new (B A) 1))"), &["(new (B A) 1) => takes 0, has 1"]);
}

#[test]
fn a_choice_checks_only_the_branch_that_it_takes() {
    let source = "(data format Format) (define (show (the format f)) 0)";
    let choice = "(choose format (reject \"bad\") 1.5)";
    assert_types(&format!("{source} (define x {choice})"), &[("x", "float")]);
    assert_findings(
        &format!("{source} (run (show {choice}))"),
        &["(reject \"bad\") => Rejected(\"bad\")"],
    );
}

#[test]
fn a_record_has_each_field_once_and_only_mutable_ones_change() {
    let point = "(data point (Point (:named x int) (:named y :mutable int)))";
    assert_findings(
        &format!(
            "{point} (run (record Point (x 1))) (run (record Point (x 1) (y 1) (x 2))) (define (f p) (set (get p x) 1) (set p p))"
        ),
        &[
            "(record Point (x 1)) => MissingFields([y])",
            "x => duplicate x",
            "(set (get p x) 1) => Immutable { namespace: Field, name: x }",
            "(set p p) => Immutable { namespace: Value, name: p }",
        ],
    );
}

#[test]
fn patterns_bind_each_name_once_on_every_path() {
    assert_types(
        "(define (f (or (tuple x 0) (tuple _ x))) x)",
        &[("f", "(-> (tuple int int) int)")],
    );
    assert_findings(
        "(define (f (tuple x x)) x) (define (g (or (tuple y 0) _)) 0)",
        &["x => duplicate x", "y => OneSided(y)"],
    );
}

#[test]
fn an_exit_cannot_leave_a_function_or_a_lazy_argument() {
    assert_types(
        "(define (f out) (labelled out (loop (exit out (%int.add out 1)))))",
        &[("f", "(-> int int)")],
    );
    assert_findings(
        "(run (labelled l (fn (_) (exit l ())))) (define (f g) (labelled m (g (:lazy (exit m 1)))))",
        &["(exit l ()) => DistantExit(l)", "(exit m 1) => DistantExit(m)"],
    );
}

#[test]
fn independent_errors_are_all_reported_and_cause_no_others() {
    assert_findings(
        &format!(
            "{LIST} (define (f count) (%int.add cuont (Cons 1))) (define g (if 1 2 3)) (define h (g g g)) (run (Conz 1 (1 2)))"
        ),
        &[
            "cuont => unbound Value cuont, Some(count)",
            "(Cons 1) => takes 2, has 1",
            "1 => Different: expected bool, found int",
            "(Conz 1 (1 2)) => unbound Constructor Conz, Some(Cons)",
            "1 => takes 0",
        ],
    );
}

#[test]
fn patterns_first_moves_an_error_from_a_pattern_to_a_body() {
    let source = "(define (f x) (match x (y (%int.add y 1)) (true 0)))";
    assert_findings(source, &["true => Different: expected int, found bool"]);
    assert_findings(
        &format!("(module m :patterns-first) {source}"),
        &["y => Different: expected int, found bool"],
    );
}

#[test]
fn results_first_moves_an_error_from_a_call_to_its_argument() {
    let source = "(define (second _ x) x) (run (if (second 1 2) 3 4))";
    assert_findings(source, &["(second 1 2) => Different: expected bool, found int"]);
    assert_findings(
        &format!("(module m :results-first) {source}"),
        &["2 => Different: expected bool, found int"],
    );
}

#[test]
fn aliases_expand_and_cannot_be_cyclic() {
    assert_types(
        "(alias (two 'a) (tuple 'a 'a)) (define (f (the (two (two int)) x)) x)",
        &[("f", "(-> (two (two int)) (two (two int)))")],
    );
    assert_findings(
        "(alias a (array b)) (alias b (lazy a)) (define x : a 1.5) (alias n int) (alias c (n int))",
        &["a => CyclicAlias(a)", "(n int) => takes 0, has 1"],
    );
}

#[test]
fn core_records_depths_and_type_arguments() {
    let checked =
        check_both(&units(&["(define (f a) (let id (fn (x) x)) (fn (a) (id (the bool a))))"]));
    let module = &checked.program[ModuleId(0)];
    let uses = module.exprs.iter().filter_map(|expr| match &expr.kind {
        ExprKind::Local(binder, types) => {
            let types = types
                .iter()
                .map(|&ty| text::print_type(&TypeNamer::new(&checked.program, module).ty(ty)));
            Some((
                &*module[*binder].name.name.text,
                module[*binder].depth,
                types.collect::<String>(),
            ))
        }
        _ => None,
    });
    assert_eq!(
        uses.collect::<Vec<_>>(),
        [("x", 1, String::new()), ("id", 1, "bool".into()), ("a", 2, String::new())]
    );
}

#[test]
fn an_indexed_constructor_gives_its_form_to_a_value_of_unknown_type() {
    let source = "(data (term 'a) (Pair :exists ('x 'y) :result (term (tuple 'x 'y)) 'x 'y))
        (define (first (Pair x _)) x)";
    assert_types(source, &[("first", "(-> (term (tuple 'a 'b)) 'a)")]);
}
