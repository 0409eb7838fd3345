//! Calls, closures, mutation, exits and cleanups.

use frontdoor_core::{MemoryHost, Outcome, interpret};

use crate::harness::{fails, linked, prints, run_within};

#[test]
fn calls_may_have_too_few_or_too_many_arguments() {
    prints(
        r#"(define (add a b c) (+ a (+ b c)))
           (define (adder a) (print "!") (fn (b c) (add a b c)))
           (run (let one (add 1)) (let three (one 2)) (show (three 4)) (show (adder 1 2 3))
                (each show (Cons ((%int.mul 2) 4) Nil)))"#,
        "7!68",
    );
}

#[test]
fn a_parameter_is_matched_when_its_argument_arrives() {
    fails(
        "(define (f (Some a) b) (+ a b)) (run (f None))",
        "main:1:1: fault: no pattern matches this value\n",
    );
    prints(
        "(define (f (Ref a) b) (+ a b))
         (run (let cell (Ref 1)) (let g (f cell)) (assign cell 5) (show (g 1)))",
        "2",
    );
}

#[test]
fn closures_share_a_mutable_variable() {
    prints(
        "(define (counter ()) (var n 0) (tuple (fn (()) (set n (+ n 1))) (fn (()) n)))
         (run (let (tuple bump read) (counter ())) (bump ()) (bump ()) (show (read ())))",
        "2",
    );
}

#[test]
fn a_variable_is_read_when_its_operand_is_evaluated() {
    prints("(run (var n 1) (show (+ n (do (set n 5) n))))", "6");
}

#[test]
fn a_handler_sees_assignments_made_before_the_raise() {
    prints("(run (var n 1) (try (do (set n 2) (%raise Missing)) (Missing (show n))))", "2");
}

#[test]
fn local_functions_and_values_can_refer_to_each_other() {
    prints(
        "(define (parity base n)
           (rec (define (even n) (if (= n 0) base (odd (- n 1))))
                (define (odd n) (if (= n 0) other (even (- n 1))))
                (define other (+ base 1)))
           (even n))
         (run (show (parity 4 10)) (show (parity 4 11)))",
        "45",
    );
    fails(
        "(run (rec (define a (+ b 1)) (define b 1)) (show a))",
        "main:1:1: fault: a value is used before it is defined\n",
    );
}

#[test]
fn cleanups_run_inside_out_however_the_body_ends() {
    let nested = |body| format!(r#"(finally (finally {body} (print "a")) (print "b"))"#);
    prints(&format!("(run (show {}))", nested("1")), "ab1");
    prints(&format!("(run (show (try {} (Missing 2))))", nested("(%raise Missing)")), "ab2");
    prints(&format!("(run (show (labelled out {} 0)))", nested("(exit out 3)")), "ab3");
    prints(r#"(run (show (labelled out (finally (%raise Missing) (exit out 4)))))"#, "4");
}

#[test]
fn an_exit_computes_its_value_inside_the_handler() {
    prints(
        "(define (fail ()) (%raise Missing))
         (define (f ()) (labelled out (try (exit out (fail ())) (Missing 7))))
         (run (show (f ())))",
        "7",
    );
}

#[test]
fn tail_calls_take_no_stack() {
    let run = run_within(
        10,
        "(define (ping n) (match n (0 0) (m :when true (labelled out (exit out (hop pong (- m 1)))))))
         (define (pong n) (try (%raise Missing) (Missing ((fn (a) (show 0) ping) () n))))
         (define (hop next n) (next n))
         (run (ping 100))",
    );
    assert_eq!((run.output.len(), run.outcome), (100, Outcome::Exited(0)));
}

#[test]
fn a_million_calls_nest_and_a_long_list_is_freed_on_a_small_stack() {
    let program = linked(
        "(define (upto n) (if (= n 0) Nil (Cons n (upto (- n 1)))))
         (run (match (upto 1000000) ((Cons n _) (show n)) (Nil ())))",
    );
    let mut host = MemoryHost::default();
    assert_eq!(interpret(&program, &mut host), Outcome::Exited(0));
    assert_eq!(host.output, b"1000000");
}
