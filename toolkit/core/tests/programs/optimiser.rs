//! What the optimiser is relied on to remove.

use crate::harness::{optimised, prints};

/// Checks the optimised code of `f`, which is kept whole by hiding it in a cell.
#[track_caller]
fn f_lacks(source: &str, unwanted: &[&str]) -> String {
    let program =
        optimised(&format!("{source} (define cell (Ref f)) (run (%io.exit (%cast cell)))"));
    let text = program.to_string();
    let code = text.split("\nfunction ").find(|it| it.starts_with("main.f#")).expect("f remains");
    for word in unwanted {
        assert!(!code.contains(word), "`{word}` is in {code}");
    }
    code.into()
}

#[test]
fn library_operators_become_primitives() {
    let code =
        f_lacks("(define (f a b) (if (= (/ a b) 1) (+ a 1) b))", &["call", "immediate", "join"]);
    assert!(code.contains("int.div(v0, v1) at main:1:1"), "{code}");
}

#[test]
fn a_generic_comparison_is_specialised_by_the_types_of_its_arguments() {
    f_lacks("(define (f (the int a) b) (= a b))", &["call", "value.", "i64"]);
    f_lacks("(define (f (the float a) b) (= a b))", &["call", "value.", "string"]);
}

#[test]
fn constants_fold_through_globals_and_constructors() {
    let source = "(define n (+ 40 1)) (define (f ()) (match (Some (tuple n 1)) ((Some (tuple a b)) (+ a b)) (None 0)))";
    assert!(f_lacks(source, &["new", "if"]).contains("return 42"));
}

#[test]
fn a_local_loop_over_floats_allocates_only_its_result() {
    let source = "(define (f n)
                    (let sum (Ref 0.0))
                    (define (go i x)
                      (when (%int.lt i n) (assign sum (%float.add (! sum) x)) (go (+ i 1) (%float.mul x 2.0))))
                    (go 0 1.0)
                    (! sum))";
    assert_eq!(f_lacks(source, &["new", "call", "unbox"]).matches("box").count(), 1);
    prints(&format!("{source} (run (show (%i64.to-int (%float.to-i64 (f 10)))))"), "1023");
}

#[test]
fn a_closure_given_to_a_small_iterator_becomes_a_loop() {
    let source = "(define (f items) (var sum 0) (each (fn (n) (set sum (+ sum n))) items) sum)";
    f_lacks(source, &["new", "call", "apply", "site"]);
}

#[test]
fn self_application_does_not_inline_for_ever() {
    let source = "(define (w x) ((%cast x) x) ((%cast x) x)) (define (f ()) : (-> unit int) (w w))";
    assert!(f_lacks(source, &[]).lines().count() < 20_000);
}

#[test]
fn a_reference_that_stays_in_its_function_needs_no_cell() {
    let source = "(define (bump place) (%reference.set place (+ (%reference.get place) 1)))
                  (define (f n) (var count n) (bump (reference count)) count)";
    f_lacks(source, &["new", "call"]);
}

#[test]
fn an_iterator_that_gives_options_becomes_a_loop() {
    let source = "(data span (Span (:named from :mutable int) (:named to :mutable int)))
                  (define (next span)
                    (let n (get span from))
                    (if (%int.lt n (get span to))
                        (do (set (get span from) (+ n 1)) (if (%int.lt n 2) (Some 0) (Some n)))
                        None))
                  (define (f n)
                    (let span (Span 0 n))
                    (var sum 0)
                    (labelled done
                      (loop (match (next span) ((Some i) (set sum (+ sum i))) (None (exit done sum))))))";
    f_lacks(source, &["new", "call", "immediate"]);
    prints(&format!("{source} (run (show (f 5)))"), "9");
}

#[test]
fn a_short_loop_over_a_short_string_leaves_neither() {
    let source = "(define (f n)
                    (let row (%string.make 24))
                    (var next 0)
                    (labelled done
                      (loop (let i next)
                            (unless (%int.lt i 3) (exit done ()))
                            (set next (+ i 1))
                            (%string.set64 row i (%i64.of-int (+ n i)))))
                    (%i64.to-int (%i64.mul (%string.get64 row 1) (%string.get64 row 2))))";
    f_lacks(source, &["loop", "string"]);
    prints(&format!("{source} (run (show (f 5)))"), "42");
}
