//! Several modules in one batch.

use super::*;

const LIBRARY: &str = "(module library)
    (data (cell 'a) (Cell (:named it :mutable 'a)))
    (define (id x) x)
    (define :private secret 1)
    (define settled (Cell (array)))
    (define unsettled (Cell (array)))
    (run (set (get settled it) (array 1.5)))";

#[test]
fn a_module_sees_what_its_imports_export() {
    let main = "(import library :open) (define x (id (library:Cell true))) (run secret)";
    let checked = check_both(&units(&[LIBRARY, main]));
    assert_eq!(type_of(&checked, "x"), "(library:cell bool)");
    assert_eq!(summaries(main, &checked.findings[1]), ["secret => unbound Value secret, None"]);
}

#[test]
fn an_importer_sees_weak_variables_as_their_module_left_them() {
    let main = "(import library :open) (define x (get settled it)) (run (set (get unsettled it) (array 1)))";
    let checked = check_both(&units(&[LIBRARY, main]));
    assert_eq!(type_of(&checked, "x"), "(array float)");
    assert_eq!(
        summaries(main, &checked.findings[1]),
        ["1 => Different: expected '_weak1, found int"]
    );
}

#[test]
fn a_failed_module_harms_no_other() {
    let broken = "(module broken) (define bad (if 1 2 3))";
    let checked =
        check_both(&units(&[broken, "(import broken) (run (broken:bad 1))", "(define good 1)"]));
    assert_eq!(checked.findings.iter().map(Vec::len).collect::<Vec<_>>(), [1, 0, 0]);
    assert_eq!(type_of(&checked, "good"), "int");
}

#[test]
fn a_batch_split_into_submissions_gives_the_same_core() {
    let mut kernels = Kernels::new(&DEVICE).unwrap();
    kernels.capacity = 1;
    let middle = "(module middle) (import library :open) (define (twice x) (Cell (Cell (id x))))";
    let checked = check_both_with(
        &units(&[LIBRARY, middle, "(import middle) (define x (middle:twice 1))"]),
        &kernels,
    );
    assert_eq!(
        (type_of(&checked, "x").as_str(), checked.nodes_cpu),
        ("(library:cell (library:cell int))", 0)
    );
}

#[test]
fn modules_without_terms_check() {
    assert_eq!(check_both(&units(&["", "(data t T)"])).findings, [[], []]);
    assert_eq!(check_both(&[]).program.modules, []);
}
