//! Implicit thunks and explicit delays.

use crate::harness::{fails, linked, optimised, prints, run_within};

fn lazily(source: &str) -> String {
    format!("(module main :lazy) {source}")
}

#[test]
fn a_thunk_runs_once_and_only_if_needed() {
    let source = r#"(define top (say "t" 1))
                    (define (first a b) (+ a a))
                    (run (let x (say "x" 2)) (print "-") (show (first x (/ 1 0))) (show (+ top top)))"#;
    prints(&lazily(source), "-x4t2");
}

#[test]
fn data_can_be_infinite_and_cyclic() {
    let source = "(define (from n) (Cons n (from (+ n 1))))
                  (define (nth n (Cons first rest)) (if (= n 0) first (nth (- n 1) rest)))
                  (run (rec (define a (Cons 1 b)) (define b (Cons 2 a)))
                       (show (nth 5 a)) (show (nth 7 (from 0))))";
    prints(&lazily(source), "27");
}

#[test]
fn eager_parameters_strict_fields_and_elements_are_evaluated() {
    let source = r#"(data box (Box (:strict int) int))
                    (define (ignore (:eager a) b) 0)
                    (run (ignore (say "a" 1) (say "x" 1))
                         (each (fn (f) (f (say "b" 1) (say "x" 1)) ()) (Cons ignore Nil))
                         (Box (say "c" 1) (say "x" 1))
                         (array (say "d" 1)))"#;
    prints(&lazily(source), "abcd");
}

#[test]
fn value_field_sees_through_a_thunk() {
    prints(&lazily("(run (show (%int.add 1 (%value.field (Some (+ 1 2)) 0))))"), "4");
}

#[test]
fn a_lazy_pattern_is_matched_on_first_use() {
    let source = r#"(run (let (Some never) None) (let (tuple a b) (say "m" (tuple 1 (say "b" 2))))
                         (print "-") (show a) (show b))"#;
    prints(&lazily(source), "-m1b2");
}

#[test]
fn a_scrutinee_is_left_alone_until_a_pattern_needs_it() {
    prints(&lazily("(run (show (match (/ 1 0) (unused 3))))"), "3");
}

#[test]
fn a_thunk_that_needs_itself_faults() {
    fails(
        "(define :lazy x (+\n x 1)) (run (show x))",
        "main:2:1: fault: a value depends on itself\n",
    );
}

#[test]
fn a_thunk_that_has_raised_raises_again_without_running() {
    prints(
        r#"(run (let :lazy x (print "x") (%raise Missing))
                (show (try x (Missing 0))) (show (try x (Missing 1))))"#,
        "x01",
    );
}

#[test]
fn a_delay_that_raises_can_be_tried_again() {
    prints(
        "(run (var tries 0)
              (let x (delay (set tries (+ tries 1)) (if (= tries 1) (%raise Missing) tries)))
              (show (try (%force x) (Missing 0))) (show (%force x)) (show (%force x)))",
        "022",
    );
}

#[test]
fn a_delay_is_a_value_that_only_force_opens() {
    let source = r#"(run (let d (delay (say "d" 1))) (show (%value.kind d))
                         (show (+ (%force d) (%force d))))"#;
    prints(source, "7d2");
    prints(&lazily(source), "7d2");
}

#[test]
fn an_eager_program_never_looks_for_thunks() {
    let program = linked("(run (each show (Cons (%force (delay 1)) Nil)))").to_string();
    assert!(!program.contains("evaluate"), "{program}");
}

#[test]
fn an_accumulator_that_is_needed_builds_no_chain_of_thunks() {
    let source = "(define (count n total) (if (%int.eq n 0) total (count (- n 1) (+ total n))))
                  (run (show (count 1000 0)))";
    assert_eq!(run_within(100, &lazily(source)).output, "500500");
}

#[test]
fn an_exit_in_tail_position_takes_no_stack() {
    let source =
        "(define (count n) (labelled done (when (%int.lt 0 n) (exit done (count (- n 1)))) 7))
                  (run (show (count 1000)))";
    assert_eq!(run_within(100, &lazily(source)).output, "7");
}

#[test]
fn a_needed_argument_is_not_evaluated_before_an_effect_or_a_raise() {
    let source = r#"(define (late n x) (if (%int.eq n 0) (match (print "a") (() x)) (late (- n 1) x)))
                    (define (check n) (cond ((%int.eq n 0) (%raise Missing)) ((%int.lt 1 n) (check (- n 1))) (else ())))
                    (define (guarded n x) (check n) (if (%int.lt n 9) x (guarded (- n 1) x)))
                    (run (show (late 2 (say "b" 1))) (show (try (guarded 0 (/ 1 0)) (Missing 2))))"#;
    prints(&lazily(source), "ab12");
}

#[test]
fn work_that_a_closure_shares_is_not_repeated_by_inlining() {
    let source = r#"(define (adder n) (let step (say "s" n)) (fn (x) (+ x step)))
                    (define shared (adder 1))
                    (define (use x) (shared x))
                    (run (let add (adder 2)) (show (add (add 0))) (show (use (use 0))) (show (adder 3 4)))"#;
    prints(&lazily(source), "s4s2s7");
}

#[test]
fn a_value_that_one_place_mentions_is_held_by_no_global() {
    let source = "(define (from n) (Cons n (from (+ n 1)))) (define numbers (from 0))
                  (run (show (find (fn (n) (%int.lt 8 n)) numbers)))";
    assert!(optimised(&lazily(source)).globals.iter().all(|name| !name.contains("numbers")));
    prints(&lazily(source), "9");
}

#[test]
fn a_long_list_of_thunks_is_built_by_small_functions() {
    let list = "(Cons (/ n 1) ".repeat(1000) + "Nil" + &")".repeat(1000);
    let source = lazily(&format!("(define (list n) {list}) (run (each show (list 1)))"));
    let program = crate::harness::roomy(|| optimised(&source));
    assert!(program.functions.iter().all(|function| function.variables.len() < 500));
    prints(&source, &"1".repeat(1000));
}
