//! Faults, uncaught exceptions, and the places that they are blamed on.

use frontdoor_core::Outcome;

use crate::harness::{fails, prints, run, run_within};

const HOOK: &str = "(exception Fault int string int)
    (hook fault (fn (number message file line column) (Fault number message line)))";

fn raised_at(line: u32) -> String {
    format!("uncaught exception Missing\nmain:{line}:1: note: the exception was raised here\n")
}

#[test]
fn a_fault_in_a_library_names_the_line_that_called_it() {
    fails("(define (f n)\n (/ 1 n))\n(run (f 0))", "main:2:1: fault: division by zero\n");
}

#[test]
fn each_fault_has_its_message() {
    fails("(run (%array.get (array 1) 1))", "main:1:1: fault: index out of bounds\n");
    fails("(run (%string.make -1))", "main:1:1: fault: invalid length\n");
    fails("\n\n\n\n\n\n\n\n\n(run (%fail \"why\"))", "main:10:1: fault: why\n");
    fails(
        "(data t (A (:named x int)) (B int)) (run (get (B 1) x))",
        "main:1:1: fault: no pattern matches this value\n",
    );
}

#[test]
fn a_library_that_raises_after_a_callback_still_names_its_caller() {
    let source = "(define (odd n)\n (say \"\" false))\n(run (find odd (Cons 2 Nil)))";
    fails(source, &raised_at(3));
}

#[test]
fn passing_through_handlers_and_cleanups_keeps_the_place() {
    fails(
        "(exception Other) (run (try (finally\n (%raise Missing)\n (say \"\" 1))
           (Other 1) (_ :when (say \"\" false) 2)))",
        &raised_at(2),
    );
}

#[test]
fn the_fault_hook_makes_an_exception_once_it_is_set() {
    let divide = "(run (try\n (/ 1 0) ((Fault n text line) (show n) (print text) (show line) 0)))";
    prints(&format!("{HOOK} {divide}"), "1division by zero3");
    fails(&format!("{divide} {HOOK}"), "main:2:1: fault: division by zero\n");
}

#[test]
fn the_uncaught_hook_reports_and_chooses_the_status() {
    let run = run("(hook uncaught (fn (e) (print (%exception.name e)) 2))\n(run (%raise Missing))");
    assert_eq!((&*run.output, run.outcome), ("Missing", Outcome::Exited(2)));
    assert_eq!(run.error, "main:2:1: note: the exception was raised here\n");
    fails("(hook uncaught (fn (e) (%raise e)))\n(run (%raise Missing))", &raised_at(2));
}

#[test]
fn a_stack_overflow_can_be_caught_again_and_again() {
    let endless = "(define (down n) (+ 1 (down n)))";
    let catch = "(run (try (down 1) ((Fault n _ _) (show n) 0)))";
    assert_eq!(run_within(500, &format!("{HOOK} {endless} {catch} {catch}")).output, "55");
    let uncaught = run_within(500, &format!("{endless}\n(run (down 1))"));
    assert_eq!(uncaught.error, "main:1:1: fault: stack overflow\n");
}

#[test]
fn a_fault_hook_that_faults_exhausts_the_stack() {
    let source = "(hook fault (fn (n m f l c) (/ n 0) Missing)) (run (/ 1 0))";
    assert_eq!(run_within(500, source).outcome, Outcome::Exhausted);
}
