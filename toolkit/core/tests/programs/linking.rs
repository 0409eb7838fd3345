//! Initialisation, pruning, and the order of evaluation.

use crate::harness::{fails, optimised, prints};

#[test]
fn definitions_are_initialised_in_order_even_if_unused() {
    prints(r#"(define a (say "a" 1)) (run (print "b")) (define c (say "c" a))"#, "abc");
}

#[test]
fn unused_definitions_without_effects_vanish() {
    let program = optimised(
        r#"(define (make size) (tuple "unwanted" (Ref size) (%array.make 100 size)))
           (define table (make 3))
           (define again (Some table))
           (run (print "hello"))"#,
    );
    assert!(program.globals.is_empty(), "{program}");
    assert!(!program.to_string().contains("unwanted"), "{program}");
}

#[test]
fn a_function_can_read_a_later_value_only_after_its_turn() {
    prints("(define (peek ()) late) (define late (+ 3 4)) (run (show (peek ())))", "7");
    fails(
        "(define (peek ())\n late)\n(run (show (peek ()))) (define late 7)",
        "main:2:1: fault: a value is used before it is defined\n",
    );
}

#[test]
fn an_alias_is_not_followed_before_its_turn() {
    fails(
        "(run (plus 1 2)) (define plus %int.add)",
        "main:1:1: fault: a value is used before it is defined\n",
    );
    fails(
        "(define a : int b) (define b : int a)",
        "main:1:1: fault: a value is used before it is defined\n",
    );
}

#[test]
fn operands_follow_the_profile() {
    let source = r#"(run ((do (print "f") +) (say "a" 1) (say "b" 2))
                         (tuple (say "c" 1) (say "d" 2))
                         (array (say "e" 1) (say "g" 2)))"#;
    prints(source, "fabcdeg");
    prints(&format!("(module main :right-to-left) {source}"), "bafdcge");
}

#[test]
fn the_last_finish_hook_runs_at_the_end() {
    prints(
        r#"(hook finish (fn (()) (print "x"))) (hook finish (fn (()) (print "z"))) (run (print "y"))"#,
        "yz",
    );
}

#[test]
fn exceptions_are_numbered_as_they_are_initialised() {
    prints(
        "(exception Own int)
         (run (show (%value.tag Missing)) (show (%value.tag (Own 5))) (show (%value.size (Own 5)))
              (show (%value.field (Own 5) 0)) (print (%exception.name (Own 5))))",
        "0115Own",
    );
}

#[test]
fn long_programs_and_long_lists_are_ordinary() {
    let lets: String = (1..10_000).map(|n| format!("(let x{n} (+ x{} (! one)))", n - 1)).collect();
    prints(&format!("(define one (Ref 1)) (run (let x0 0) {lets} (show x9999))"), "9999");
    let list = format!("{}Nil{}", "(Cons 1 ".repeat(20_000), ")".repeat(20_000));
    prints(
        &format!("(run (var sum 0) (each (fn (n) (set sum (+ sum n))) {list}) (show sum))"),
        "20000",
    );
}
