//! Specialisation on dictionaries, and passing those that stay unknown.

use crate::harness::{linked, prints};

fn with_classes(source: &str) -> String {
    format!(
        r#"(module main :lazy)
           (class (size 'a) (method size (-> 'a int)) (method spare (-> 'a int)) (method unit (list 'a)))
           (instance (size int) (define (size n) n) (define (spare _) (say "spare" 0))
             (define unit (say "u" (Cons 1 Nil))))
           (instance (size string) (define (size _) (say "unused" 0)))
           (instance (size (option 'a)) :given ((size 'a))
             (define (size (Some inner)) (+ 1 (size inner))))
           {source}"#
    )
}

#[test]
fn only_the_methods_that_are_used_are_linked() {
    let source = with_classes(
        "(data box (Box :exists ('a) :given ((size 'a)) 'a))
         (run (each (fn ((Box inner)) (show (size inner))) (Cons (Box (Some 1)) (Cons (Box 5) Nil))))",
    );
    let program = linked(&source).to_string();
    assert!(!program.contains("spare") && !program.contains("unused"), "{program}");
    prints(&source, "25");
}

#[test]
fn a_closed_instance_computes_a_method_once() {
    let source = "(define first : int (match unit ((Cons n _) n)))
                  (run (show first) (each show unit) (each show unit))";
    prints(&with_classes(source), "u111");
}

#[test]
fn polymorphic_recursion_goes_deeper_than_specialisation() {
    let source = "(define (nest n x) : (forall ('a) :given ((size 'a)) (-> int 'a int))
                    (if (%int.eq n 0) (size x) (nest (- n 1) (Some x))))
                  (run (show (nest 100 1)))";
    prints(&with_classes(source), "101");
}

#[test]
fn a_local_definition_is_copied_for_each_instance() {
    let source = "(run (let base 10)
                       (define (total n x) (if (%int.eq n 0) base (+ (size x) (total (- n 1) x))))
                       (show (total 2 1)) (show (total 2 (Some 1))))";
    prints(&with_classes(source), "1214");
}
