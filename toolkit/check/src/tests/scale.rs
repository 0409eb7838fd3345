//! Inputs that are large in each of the ways that strain a lane.

use super::generate::Generator;
use super::*;

fn repeat(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn a_module_of_two_hundred_thousand_nodes_is_solved_on_the_gpu() {
    let source = Generator::new(7).source(2_400) + "(run (if 1 2 3))";
    let checked = check_both(&units(&[&source]));
    assert!(checked.nodes_gpu > 200_000, "only {} nodes", checked.nodes_gpu);
    assert_eq!((checked.nodes_cpu, checked.handoffs), (0, 0));
    assert_eq!(
        summaries(&source, &checked.findings[0]),
        ["1 => Different: expected bool, found int"]
    );
}

#[test]
fn one_long_definition_is_solved_over_many_rounds() {
    let list = repeat(20_000, |n| format!("(Cons {n} ")) + "Nil" + &")".repeat(20_000);
    assert_types(
        &format!("(data (list 'a) Nil (Cons 'a (list 'a))) (define x {list})"),
        &[("x", "(list int)")],
    );
}

#[test]
fn a_long_chain_of_definitions_waits_link_by_link() {
    let chain = repeat(1_000, |n| format!("(define (f{n} x) (f{} x))", n + 1));
    assert_types(&(chain + "(define (f1000 x) (array x))"), &[("f0", "(-> 'a (array 'a))")]);
}

#[test]
fn a_name_shadowed_thousands_of_times_is_resolved_by_the_cpu() {
    let lets = repeat(5_000, |n| {
        format!("(let x (if {} 1.5 2.5)) (let x (%float.lt x x))", ["true", "x"][n.min(1)])
    });
    let checked = check_both(&units(&[&format!("(define f {lets} x)")]));
    assert_eq!(
        (type_of(&checked, "f").as_str(), checked.handoffs, checked.nodes_cpu),
        ("bool", 1, 0)
    );
}

#[test]
fn a_match_of_thousands_of_arms_is_covered_by_the_cpu() {
    let source = format!(
        "(define (f x) (match x {} (6 1) (_ 0)))",
        repeat(3_000, |n| format!("({} 0)", 2 * n))
    );
    let checked = check_both(&units(&[&source]));
    assert_eq!(
        (summaries(&source, &checked.findings[0]), checked.handoffs),
        (vec!["6 => Unreachable".into()], 1)
    );
}

#[test]
fn an_exploding_type_hits_a_limit_and_spares_its_neighbours() {
    let doublings = repeat(8, |_| "(let f (fn (x) (f (f x))))".into());
    let source =
        format!("(define big (let f (fn (x) (tuple x x))) {doublings} f) (define small 1)");
    let checked = check_both(&units(&[&source]));
    assert!(matches!(checked.findings[0][..], [Finding { problem: Problem::Limit(_), .. }]));
    assert_eq!(type_of(&checked, "small"), "int");
}
