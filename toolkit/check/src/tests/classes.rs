//! Classes, kinds, polymorphic types and existentials.

use proptest::prelude::*;

use super::generate::Dice;
use super::*;

const CLASSES: &str = "(module test :lazy :no-value-restriction)
    (data (list 'a) Nil (Cons 'a (list 'a)))
    (class (eq 'a) :allows-defaults (method same (-> 'a 'a bool)) (method differ (-> 'a 'a bool) (fn (x y) (not (same x y)))))
    (class (ord 'a) :allows-defaults :given ((eq 'a)) (method less (-> 'a 'a bool)))
    (class (num 'a) :asks-defaults (method lift (-> int 'a)) (method add (-> 'a 'a 'a)))
    (class (real 'a) :asks-defaults :given ((num 'a)) (method half (-> 'a 'a)))
    (class (named 'a) (method name (-> 'a string)))
    (class (functor 'f) (method map (-> (-> 'a 'b) ('f 'a) ('f 'b))))
    (class (holds 'c 'e) :determines ((('c) ('e))) (method first (-> 'c 'e)))
    (instance (eq int) (define same %int.eq))
    (instance (eq float) (define same %float.eq))
    (instance (ord int) (define less %int.lt))
    (instance (num int) (define (lift n) n) (define add %int.add))
    (instance (num float))
    (instance (real float))
    (instance (named int))
    (instance (eq (list 'a)) :given ((eq 'a))
      (define (same xs ys) (match :quiet (tuple xs ys) ((tuple (Cons x xs) (Cons y ys)) (and (same x y) (same xs ys))))))
    (instance (functor list) (define (map f xs) (match xs (Nil Nil) ((Cons x rest) (Cons (f x) (map f rest))))))
    (instance (functor (arrow 'r)) (define (map f g x) (f (g x))))
    (instance (holds (list 'a) 'a))
    (defaults int float)";

#[track_caller]
fn types(source: &str, types: &[(&str, &str)]) {
    assert_types(&format!("{CLASSES} {source}"), types);
}

#[track_caller]
fn findings(source: &str, expected: &[&str]) {
    assert_findings(&format!("{CLASSES} {source}"), expected);
}

#[test]
fn a_context_is_inferred_and_reduced_by_instances() {
    types(
        "(define (f x) (same (Cons x Nil) Nil)) (define (g x y) (and (less x y) (same x y))) (define h (f 1))",
        &[
            ("f", "(forall () :given ((eq 'a)) (-> 'a bool))"),
            ("g", "(forall () :given ((ord 'a)) (-> 'a 'a bool))"),
            ("h", "bool"),
        ],
    );
}

#[test]
fn local_and_recursive_groups_take_dictionaries() {
    types(
        "(define (even x) (or (same x x) (odd x))) (define (odd x) (even x))
         (define p (define (twice x) (twice (add x x)) x) (tuple (twice 1) (twice 1.5) (odd (Cons 1 Nil))))",
        &[("p", "(tuple int float bool)"), ("odd", "(forall () :given ((eq 'a)) (-> 'a bool))")],
    );
}

#[test]
fn a_signature_gives_its_context_and_the_superclasses() {
    types(
        "(define (f x) : (forall ('a) :given ((ord 'a)) (-> 'a bool)) (differ (Cons x Nil) Nil))",
        &[],
    );
    findings(
        "(define (f x) : (forall ('a) :given ((eq 'a)) (-> 'a bool)) (less x x))",
        &["less => no instance (ord 'a)"],
    );
}

#[test]
fn a_missing_instance_is_reported_where_it_is_needed() {
    findings(
        "(run (same (Cons true Nil) Nil)) (instance (ord string))",
        &["same => no instance (eq bool)", "ord string => no instance (eq string)"],
    );
}

#[test]
fn an_ambiguous_variable_takes_the_first_default_that_all_its_classes_allow() {
    types(
        "(define :restricted a (lift 1)) (define :restricted b (half (lift 1))) (define :restricted c (lift 1))
         (define (f x) (same (lift 1) (lift 2))) (run (add c 1.5))",
        &[("a", "int"), ("b", "float"), ("c", "float"), ("f", "(-> 'a bool)")],
    );
    findings("(run (name (lift 1)))", &["name => ambiguous (named 'a)"]);
    findings("(define :restricted n (same Nil Nil))", &["same => ambiguous (eq 'a)"]);
}

#[test]
fn a_restricted_binding_keeps_back_only_its_constrained_variables() {
    types(
        "(define p (let (tuple n e) (tuple (lift 1) Nil)) (tuple (add n 1.5) n (Cons 1 e) (Cons true e)))",
        &[("p", "(tuple float float (list int) (list bool))")],
    );
}

#[test]
fn type_constructors_can_be_instances() {
    types(
        "(define (f xs) (map (map (fn (x) (%int.add x 1))) xs)) (define g (f (Cons (fn (x) x) Nil)))",
        &[("g", "(list (-> int int))")],
    );
    findings("(instance (functor int)) (define x : ('f 'f) x)", &["int => kind", "'f => kind"]);
}

#[test]
fn a_determined_parameter_follows_from_the_others() {
    types(
        "(define x (first (Cons 1.5 Nil))) (define (both c) (same (first c) (first c))) (define y (both (Cons 1 Nil)))",
        &[("x", "float"), ("y", "bool")],
    );
    findings(
        "(run (if (first (Cons 1 Nil)) 1 2))",
        &["first => Different: expected bool, found int"],
    );
}

#[test]
fn instances_cannot_overlap_or_invent_methods() {
    findings(
        "(instance (eq (list int))) (instance (eq bool) (define sane 1))",
        &["eq (list int) => overlap", "sane => unbound Value sane, Some(same)"],
    );
}

#[test]
fn an_endless_search_for_an_instance_hits_a_limit() {
    let source = format!(
        "{CLASSES} (instance (named (list 'a)) :given ((named (list (list 'a))))) (run (name (Cons 1 Nil)))"
    );
    assert!(matches!(
        check_both(&units(&[&source])).findings[0][..],
        [Finding { problem: Problem::Limit(_), .. }]
    ));
}

#[test]
fn a_polymorphic_parameter_is_used_at_many_types_and_cannot_leak() {
    let declared = "(define (both f) : (-> (forall ('a) :given ((num 'a)) (-> 'a 'a)) (tuple int float)) (tuple (f 1) (f 1.5)))
        (data (state 's 'a) (State 'a)) (define (seal s) : (-> (forall ('s) (state 's 'a)) 'a) (match s ((State x) x)))
        (define token : (state 's (state 's int)) token)";
    types(
        &format!("{declared} (define p (both (fn (x) (add x x)))) (define q (seal (State 1)))"),
        &[("p", "(tuple int float)"), ("q", "int")],
    );
    findings(
        &format!("{declared} (run (both (fn (x) 1)))"),
        &["1 => Different: expected 'a, found int"],
    );
    assert_eq!(
        check_both(&units(&[&format!("{CLASSES} {declared} (run (seal token))")])).findings[0]
            .len(),
        1
    );
}

#[test]
fn an_existential_provides_its_instances_and_hides_its_type() {
    let declared = "(data any (Any :exists ('a) :given ((ord 'a)) 'a))";
    types(
        &format!("{declared} (define (f (Any x)) (same x x)) (define y (f (Any 1)))"),
        &[("f", "(-> any bool)")],
    );
    findings(
        &format!("{declared} (define (f (Any x)) x) (run (Any true))"),
        &["x => Escape: expected 'b, found 'a", "(Any true) => no instance (ord bool)"],
    );
}

#[test]
fn matching_an_indexed_constructor_refines_types_in_its_arm_alone() {
    let declared = "(data (term 't) (Int :result (term int) int) (Same :exists ('a) :given ((eq 'a)) :result (term bool) (term 'a) (term 'a))
          (Pair :exists ('a 'b) :result (term (tuple 'a 'b)) (term 'a) (term 'b)) (Fst :exists ('a 'b) :result (term 'a) (term (tuple 'a 'b))))
        (define (eval t) : (-> (term 't) 't)
          (match t ((Int n) n) ((Same x y) (same (eval x) (eval y))) ((Pair x y) (tuple (eval x) (eval y))) ((Fst p) (let (tuple x _) (eval p)) x)))
        (define (sum t x) : (-> (term 't) 't 't) (match :quiet t ((Int n) (add x x)) (_ x)))";
    types(
        &format!("{declared} (define x (eval (Fst (Pair (Int 1) (Same (Int 1) (Int 2))))))"),
        &[("x", "int")],
    );
    findings(
        &format!(
            "{declared} (define (f t x) : (-> (term 't) 't int) (match t ((Int _) x) (_ x))) (define (g (the (term bool) (Int _))) 0)"
        ),
        &[
            "x => Different: expected int, found 't",
            "(Int _) => Different: expected (term bool), found (term int)",
        ],
    );
}

#[test]
fn contexts_survive_a_split_between_submissions() {
    let mut kernels = Kernels::new(&DEVICE).unwrap();
    kernels.capacity = 1;
    let library = format!("{CLASSES} (define (f x) (same (first x) (lift 1)))");
    let checked = check_both_with(
        &units(&[&library, "(import test :open) (define x (f (Cons 1 Nil)))"]),
        &kernels,
    );
    assert_eq!((checked.findings.concat(), type_of(&checked, "x").as_str()), (vec![], "bool"));
}

/// A term with no regard for types, so that about half of the definitions check.
fn term(dice: &mut Dice, depth: usize, earlier: usize) -> String {
    if depth == 0 {
        let leaves = ["x", "x", "x", "(lift 1)", "(lift 2)", "(half x)", "Nil", "1", "(first x)"];
        return leaves[dice.below(leaves.len())].into();
    }
    let [choice, used] = [dice.below(10), dice.below(earlier + 1)];
    let mut part = || {
        let depth = dice.below(depth);
        term(dice, depth, earlier)
    };
    match choice {
        0 => format!("(if (same {} {}) {} x)", part(), part(), part()),
        1 => format!("(add {} {})", part(), part()),
        2 => format!("(Cons {} Nil)", part()),
        3 => format!("(do (let x {}) {})", part(), part()),
        4 => format!("(do (define (g x) {}) (g 1) (g {}))", part(), part()),
        5 => format!("(do (less {} x) {})", part(), part()),
        6 => format!("(map (fn (x) {}) {})", part(), part()),
        7 => format!("(do (add k{used} {}) x)", part()),
        _ => format!("(f{used} {})", part()),
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn overloaded_terms_are_judged_alike(seeds: [u64; 16]) {
        let sources = seeds.map(|seed| {
            let mut dice = Dice(seed);
            let definitions = (0..5).map(|n| format!("(define :restricted k{n} (lift 1)) (define (f{n} x) {})", term(&mut dice, 3, n)));
            CLASSES.to_string() + &definitions.collect::<String>()
        });
        let checked = check_both(&units(&sources.each_ref().map(String::as_str)));
        for (module, findings) in checked.program.modules.iter().zip(&checked.findings) {
            let has_error = module.exprs.iter().any(|expr| expr.kind == frontdoor_core::typed::ExprKind::Error);
            prop_assert!(!has_error || !findings.is_empty(), "an error went unreported");
        }
    }
}
