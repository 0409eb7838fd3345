//! The match compiler, against trying each arm in turn.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::{linked, prints, roomy};

/// A value or pattern of `(data t A B (I int) (P t t))`.
#[derive(Clone, Debug)]
enum Tree {
    Any,
    A,
    B,
    Ints(u8, u8),
    Pair(Box<Tree>, Box<Tree>),
    Or(Box<Tree>, Box<Tree>),
}

fn pairs(
    inner: BoxedStrategy<Tree>,
    make: fn(Box<Tree>, Box<Tree>) -> Tree,
) -> BoxedStrategy<Tree> {
    (inner.clone(), inner).prop_map(move |(a, b)| make(a.into(), b.into())).boxed()
}

fn values() -> BoxedStrategy<Tree> {
    let leaf = prop_oneof![Just(Tree::A), Just(Tree::B), (0..3u8).prop_map(|n| Tree::Ints(n, n))];
    pairs(leaf.prop_recursive(2, 6, 2, |inner| pairs(inner, Tree::Pair)).boxed(), Tree::Pair)
}

fn patterns() -> BoxedStrategy<Tree> {
    let ints = (0..3u8, 0..2u8).prop_map(|(low, more)| Tree::Ints(low, low + more));
    let leaf = prop_oneof![2 => Just(Tree::Any), 1 => Just(Tree::A), 1 => Just(Tree::B), 2 => ints];
    let branch =
        |it: BoxedStrategy<Tree>| prop_oneof![pairs(it.clone(), Tree::Pair), pairs(it, Tree::Or)];
    pairs(leaf.prop_recursive(3, 10, 2, branch).boxed(), Tree::Pair)
}

impl Tree {
    fn pattern(&self) -> String {
        match self {
            Self::Any => "_".into(),
            Self::A => "A".into(),
            Self::B => "B".into(),
            Self::Ints(low, high) if low == high => format!("(I {low})"),
            Self::Ints(low, high) => format!("(I (range {low} {high}))"),
            Self::Pair(a, b) => format!("(P {} {})", a.pattern(), b.pattern()),
            Self::Or(a, b) => format!("(or {} {})", a.pattern(), b.pattern()),
        }
    }

    /// An expression whose parts print their paths as they are evaluated.
    fn traced(&self, path: u32) -> String {
        let value = match self {
            Self::Pair(a, b) => format!("(P {} {})", a.traced(2 * path), b.traced(2 * path + 1)),
            leaf => leaf.pattern(),
        };
        format!("(do (print \"{path} \") {value})")
    }

    fn matches(&self, value: &Self, path: u32, seen: &mut Vec<u32>) -> bool {
        if !matches!(self, Self::Any | Self::Or(..)) && !seen.contains(&path) {
            seen.push(path);
        }
        match (self, value) {
            (Self::Any, _) | (Self::A, Self::A) | (Self::B, Self::B) => true,
            (Self::Ints(low, high), Self::Ints(n, _)) => (low..=high).contains(&n),
            (Self::Pair(p, q), Self::Pair(a, b)) => {
                p.matches(a, 2 * path, seen) && q.matches(b, 2 * path + 1, seen)
            }
            (Self::Or(p, q), _) => p.matches(value, path, seen) || q.matches(value, path, seen),
            _ => false,
        }
    }
}

/// Each arm has a pattern, and perhaps a guard with a fixed answer.
fn agrees(arms: &[(Tree, Option<bool>)], values: &[Tree], lazy: bool) {
    let mut source = format!("(module main {})", if lazy { ":lazy" } else { "" });
    source += "(data t A B (I int) (P t t)) (define (f x) (match :quiet x";
    for (index, (pattern, guard)) in arms.iter().enumerate() {
        let guard = guard.map_or(String::new(), |holds| format!(":when (say \"\" {holds})"));
        write!(source, "({} {guard} \"<{index}>\")", pattern.pattern()).unwrap();
    }
    source += "(_ \"<>\")))";
    let mut expected = String::new();
    for value in values {
        let argument = if lazy { value.traced(1) } else { value.pattern() };
        write!(source, "(run (print (f {argument})))").unwrap();
        let mut seen = Vec::new();
        let taken = arms
            .iter()
            .position(|(p, guard)| p.matches(value, 1, &mut seen) && *guard != Some(false));
        expected.extend(seen.iter().filter(|_| lazy).map(|path| format!("{path} ")));
        write!(expected, "<{}>", taken.map_or(String::new(), |index| index.to_string())).unwrap();
    }
    prints(&source, &expected);
}

fn arms() -> impl Strategy<Value = Vec<(Tree, Option<bool>)>> {
    prop::collection::vec((patterns(), prop::option::weighted(0.1, any::<bool>())), 1..24)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_first_matching_arm_is_taken(arms in arms(), values in prop::collection::vec(values(), 20)) {
        agrees(&arms, &values, false);
    }

    #[test]
    fn parts_are_evaluated_left_to_right_and_top_to_bottom(
        arms in arms(),
        values in prop::collection::vec(values(), 20),
    ) {
        agrees(&arms, &values, true);
    }
}

#[test]
fn strings_floats_wide_integers_and_arrays_are_matched() {
    prints(
        r#"(run (show (match "b" ("a" 1) ("b" 2) (_ 3)))
                (show (match -0.0 (1.0 1) (0.0 2) (-0.0 3) (_ 4)))
                (show (match +nan (+nan 1) (_ 2)))
                (show (match 0xffffffffffffffffu64 ((range 0u64 5u64) 1) ((range 6u64 0xffffffffffffffffu64) 2)))
                (show (match (array 1 2) ((array) 0) ((array a) a) ((array _ b) b) (_ 9))))"#,
        "22222",
    );
}

#[test]
fn alternatives_bind_the_same_names_and_try_a_guard_once() {
    prints(
        r#"(run (show (match (tuple 1 2)
                        ((or (tuple a 2) (tuple 1 a)) :when (say "g" (= a 2)) 0)
                        ((or (tuple 0 a) (tuple a _)) a))))"#,
        "g1",
    );
}

#[test]
fn code_grows_linearly_where_a_plain_tree_would_explode() {
    let size = |columns: usize| {
        let row = |at| (0..columns).map(move |it| if it / 2 == at { "true " } else { "_ " });
        let arms: String = (0..columns / 2)
            .map(|at| format!("((tuple {}) {at})", String::from_iter(row(at))))
            .collect();
        let choices = "(or true false) ".repeat(columns);
        let source =
            format!("(run (show 0) (fn (x) (match :quiet x {arms} ((tuple {choices}) 0))))");
        roomy(|| linked(&source).to_string().lines().count())
    };
    assert!(size(60) < 3 * size(30));
}

#[test]
fn thousands_of_arms_are_ordinary() {
    let arms = |arm: fn(u32) -> String| String::from_iter((0..5_000).map(arm));
    let source = format!(
        r#"(define (f n) (match :quiet n {})) (define (g s) (match :quiet s {}))
           (define (h n) (match :quiet n {}))
           (run (each (fn (n) (show (f n)) (show (h n))) (Cons 4321 (Cons 7 Nil))) (show (g "4999")))"#,
        arms(|n| format!("({n} {n})")),
        arms(|n| format!("(\"{n}\" {n})")),
        arms(|n| format!("(m :when (= m {n}) {n})")),
    );
    prints(&source, "43214321774999");
}
