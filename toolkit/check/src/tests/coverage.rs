//! Coverage, by example and against trying every value.

use proptest::prelude::*;

use super::generate::Dice;
use super::*;

#[test]
fn a_gap_comes_with_an_example() {
    let types = "(data (list 'a) Nil (Cons 'a (list 'a))) (data point (Point (:named x bool) (:named y int)))";
    let cases = [
        ("(Nil 0) ((Cons _ Nil) 0)", "(Cons _ (Cons _ _))"),
        ("((tuple true _) 0) ((tuple _ true) 0)", "(tuple false false)"),
        ("((range 0u8 99u8) 0) ((range 101u8 255u8) 0)", "100u8"),
        ("(\"\" 0)", "\"*\""),
        ("((array) 0) ((array _) 0)", "(array _ _)"),
        ("((record Point (x true)) 0)", "(record Point (x false) (y _))"),
        ("(Nil :when true 0) ((Cons _ _) 0)", "Nil"),
    ];
    for (arms, example) in cases {
        let (matched, source) =
            (format!("(match x {arms})"), format!("{types} (define (f x) (match x {arms}))"));
        assert_findings(&source, &[&format!("{matched} => misses {example}")]);
    }
}

#[test]
fn parameters_bindings_and_handlers_are_covered_too() {
    assert_findings(
        "(exception A) (exception B) (define (f true) (let 1.0 2.0) (try 0 (A 0) (B 0) (A 1)))",
        &["true => misses false", "1.0 => misses 0.0", "A => Unreachable"],
    );
}

#[test]
fn ranges_can_exhaust_a_sized_integer() {
    assert_findings(
        "(define (f x) (match x ((range -128i8 -1i8) 0) ((range 0i8 127i8) 0) (_ 1)))",
        &["_ => Unreachable"],
    );
}

/// A pattern for `(data t L M (N t bool))`, with the set of `values(depth)` that it matches.
fn pattern(dice: &mut Dice, depth: usize) -> (String, Vec<bool>) {
    let count = values(depth);
    match dice.below(if depth == 0 { 4 } else { 7 }) {
        0 => ("_".into(), vec![true; count]),
        leaf @ (1 | 2) => {
            (["L", "M"][leaf - 1].into(), (0..count).map(|value| value == leaf - 1).collect())
        }
        3 if depth == 0 => ("(N _ _)".into(), vec![false, false, true]),
        3 => {
            let ((left, first), (right, second)) = (pattern(dice, depth), pattern(dice, depth));
            (
                format!("(or {left} {right})"),
                first.iter().zip(second).map(|(&a, b)| a || b).collect(),
            )
        }
        _ => {
            let ((inner, matched), flag) = (pattern(dice, depth - 1), dice.below(3));
            let nested = matched.iter().flat_map(|&it| [it && flag != 1, it && flag != 0]);
            (
                format!("(N {inner} {})", ["false", "true", "_"][flag]),
                [false, false].into_iter().chain(nested).collect(),
            )
        }
    }
}

/// How many values a pattern of this depth can tell apart.
fn values(depth: usize) -> usize {
    if depth == 0 { 3 } else { 2 + 2 * values(depth - 1) }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn verdicts_agree_with_trying_every_value(seed: u64, arms in 1..14) {
        let mut dice = Dice(seed);
        let mut source = "(data t L M (N t bool)) (define (f x) (match x ".to_string();
        let (mut covered, mut unreachable) = (vec![false; values(2) * values(1)], Vec::new());
        for _ in 0..arms {
            let ((left, first), (right, second)) = (pattern(&mut dice, 2), pattern(&mut dice, 1));
            let matched: Vec<bool> = first.iter().flat_map(|&a| second.iter().map(move |&b| a && b)).collect();
            if matched.iter().zip(&covered).all(|(&matched, &covered)| covered || !matched) {
                unreachable.push(source.len() as u32 + 1);
            }
            let is_guarded = dice.below(6) == 0;
            source += &format!("((tuple {left} {right}) {} 0) ", if is_guarded { ":when true" } else { "" });
            covered.iter_mut().zip(matched).for_each(|(covered, matched)| *covered |= matched && !is_guarded);
        }
        let findings = check_both(&units(&[&(source + "))")])).findings.concat();
        let (useless, gaps): (Vec<_>, Vec<_>) = findings.iter().partition(|it| it.problem == Problem::Unreachable);
        prop_assert_eq!(useless.iter().map(|it| it.span.start).collect::<Vec<_>>(), unreachable);
        prop_assert_eq!(gaps.len(), usize::from(covered.contains(&false)));
    }
}
