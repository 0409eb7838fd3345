//! Seeded random programs, which are well typed and terminate, and print what they evaluate.
//!
//! `FRONTDOOR_SEEDS=1000..2000` tries other seeds than the usual ones.

mod dialects;
mod generator;

use frontdoor_core::Outcome;
use frontdoor_driver::Engine;

use crate::library::{ENGINES, check, compare_backends, compiling, each, input, pack, run};
use dialects::{EAGER_TOY, LAZY_TOY, OCAML};
use generator::{Dialect, program};

/// Each program's file name and text.
fn programs(dialect: &Dialect) -> Vec<(String, String)> {
    let seeds = std::env::var("FRONTDOOR_SEEDS").unwrap_or("0..40".into());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    let named = |seed| (format!("seed{seed}.{}", dialect.extension), program(dialect, seed));
    (first.parse().unwrap()..end.parse().unwrap()).map(named).collect()
}

fn engines_agree(dialect: &Dialect) {
    compiling(|| {
        let programs = programs(dialect);
        let batch = pack(programs.iter().map(|(file, text)| input(file, &**text)).collect());
        let checked = check(&batch);
        let listings = programs.iter().map(|(file, text)| format!("{file}:\n{text}"));
        let cases: Vec<_> = listings.zip(batch.entries()).collect();
        each(&cases, |&&entry| {
            let [wasm, collecting, reference] =
                ENGINES.map(|it| run(&batch, &checked, entry, it, b""));
            assert!(matches!(reference.outcome, Outcome::Exited(0..=2)), "{reference:?}");
            assert!(
                reference.stdout.contains("end") || !reference.stderr.is_empty(),
                "{reference:?}"
            );
            assert_eq!(wasm, reference);
            assert_eq!(collecting, reference);
        });
    });
}

#[test]
fn the_engines_agree_on_eager_programs() {
    engines_agree(&EAGER_TOY);
}

#[test]
fn the_engines_agree_on_lazy_programs() {
    engines_agree(&LAZY_TOY);
}

#[test]
fn the_engines_agree_on_programs_with_mutation_and_exceptions() {
    engines_agree(&OCAML);
}

#[test]
fn the_backends_agree_on_programs_and_on_damaged_copies() {
    compiling(|| {
        let mut inputs = Vec::new();
        for (file, text) in [EAGER_TOY, LAZY_TOY, OCAML].iter().flat_map(programs) {
            inputs.push(input(format!("{}/{file}", inputs.len()), text.replace(" * ", " *. ")));
            inputs.push(input(format!("{}/{file}", inputs.len()), text));
        }
        assert!(compare_backends(&pack(inputs)) >= 0.95);
    });
}

#[test]
fn a_module_of_200_000_nodes_checks_rightly_on_both_backends() {
    const STEPS: usize = 6_000;
    let step = |n: usize| {
        let (near, far) = (n.saturating_sub(100), n / 2);
        format!(
            "let f{n} (x, items) = case items of | [] -> f{near} (x + 1, items) \
             | first :: rest -> f{far} (x * 2, map (fn y -> first) rest) end\n"
        )
    };
    let steps: String = (1..=STEPS).map(step).collect();
    let text = format!("let f0 (x, _) = x + 0\n{steps}do print_int (f{STEPS} (0, []))\n");
    compiling(|| {
        let batch = pack(vec![input("large.toy", text)]);
        let (checked, entry) = (check(&batch), batch.entries()[0]);
        assert!(batch.packed(entry).nodes.len() >= 200_000);
        assert!(checked.signatures(entry).ends_with(" : (Int, List a) -> Int\n"));
        assert_eq!(run(&batch, &checked, entry, Engine::Interpreter, b"").stdout, "60\\n");
        assert!(compare_backends(&batch) >= 0.95);
    });
}
