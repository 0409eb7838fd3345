//! Runs IR under Wasm, with and without a collection at every allocation, and in the interpreter.

mod build;
mod generated;
mod primitives;
mod resources;

use frontdoor_core::ir::{Program, verify};
use frontdoor_core::{MemoryHost, Outcome, interpret};
use frontdoor_wasm::{Options, emit, run};

fn host() -> MemoryHost {
    let arguments = vec![b"program".to_vec(), Vec::new(), "é".into()];
    MemoryHost { arguments, input: b"some input".to_vec().into(), ..MemoryHost::default() }
}

fn under_wasm(program: &Program, collect_always: bool) -> (Outcome, MemoryHost) {
    verify(program).unwrap_or_else(|error| panic!("{error}\n{program}"));
    let mut host = host();
    let outcome = run(&emit(program, &Options { collect_always }), &mut host);
    (outcome.unwrap_or_else(|error| panic!("{error}")), host)
}

/// The numbers that a program has shown.
fn shown(host: &MemoryHost) -> Vec<i64> {
    host.output.as_chunks().0.iter().copied().map(i64::from_le_bytes).collect()
}

fn assert_engines_agree(program: &Program, case: &str) {
    let mut reference = host();
    assert_eq!(interpret(program, &mut reference), Outcome::Exited(0), "{case}");
    assert!(!reference.output.is_empty(), "{case} shows nothing");
    for collect_always in [false, true] {
        let case = format!("{case}, with collect_always: {collect_always}");
        let (outcome, host) = under_wasm(program, collect_always);
        for (index, (ours, theirs)) in shown(&host).into_iter().zip(shown(&reference)).enumerate() {
            assert_eq!(ours, theirs, "number {index} of {case}");
        }
        assert_eq!(outcome, Outcome::Exited(0), "{case}");
        assert!(host == reference, "the streams differ in {case}");
    }
}
