//! The programs in `corpus/parallel` on a GPU. The corpus's own test runs them on the CPU.

use std::sync::LazyLock;
use std::{fs, io};

use frontdoor_core::{Host, MemoryHost, Outcome, Stream};
use frontdoor_driver::{Collection, Engine, Error, Timings};
use frontdoor_gpu::{Device, Want};
use frontdoor_par::{Offload, Options, Report};

use crate::library::{Run, WASM, check, compiling, escape, input, pack, repository, run};

static DEVICE: LazyLock<Device> =
    LazyLock::new(|| Device::open(Want::Any).expect("tests/run installs a software adapter"));

/// Asserts that a program's output, reports and status are the same as on the CPU, and that the
/// kernels have kept to their protocols.
fn offloaded(name: &str, engine: Engine, strain: bool) -> Report {
    let mut timings = Timings::default();
    compiling(|| {
        let path = repository("corpus/parallel").join(name);
        let batch = pack(vec![input(&path, fs::read(&path).unwrap())]);
        let (checked, entry) = (check(&batch), batch.entries()[0]);
        let on_cpu = run(&batch, &checked, entry, WASM, &[]);
        assert_eq!(on_cpu.stdout, escape(&fs::read(path.with_extension("stdout")).unwrap()));

        let options =
            Options { offload: Offload::Always(DEVICE.clone()), strain, ..Options::default() };
        let mut host = MemoryHost { arguments: vec![b"program".to_vec()], ..MemoryHost::default() };
        let program = checked.program(entry).unwrap();
        let outcome = program.run_offloading(engine, options, &mut host, &mut timings).unwrap();
        assert_eq!(
            Run { stdout: escape(&host.output), stderr: escape(&host.error), outcome },
            on_cpu
        );
    });
    let report = timings.par.unwrap();
    assert_eq!(report.counters.tiles_started, report.counters.tiles_published);
    assert_eq!(report.counters.locks_taken, report.counters.locks_released);
    report
}

fn wholly_offloaded(name: &str, engine: Engine, strain: bool) -> Report {
    let report = offloaded(name, engine, strain);
    assert_eq!(report.sequential, []);
    report
}

#[test]
fn operators_may_loop_and_capture_even_when_paused_and_split_across_buffers() {
    let report = wholly_offloaded("operators.ml", WASM, true);
    let sliced = report.kernels.iter().find(|it| it.name == "sliced map").unwrap();
    assert!(sliced.submissions > 1000, "{sliced:?}");
}

#[test]
fn arithmetic_is_exact() {
    wholly_offloaded("numbers.ml", WASM, false);
}

#[test]
fn a_queued_failure_is_raised_before_any_effect_on_every_engine() {
    for engine in [Engine::Wasm(Collection::Always), Engine::Interpreter] {
        wholly_offloaded("settling.ml", engine, false);
    }
}

#[test]
fn injected_failures_leave_no_lock_held_and_no_tile_unpublished() {
    let counters = wholly_offloaded("injected.ml", WASM, true).counters;
    assert!(counters.tiles_started > 0 && counters.locks_taken > 0, "{counters:?}");
}

#[test]
fn every_language_fails_in_its_own_way() {
    for name in ["lazy_elements.hs", "overflow.rs", "affine.toy"] {
        wholly_offloaded(name, WASM, false);
    }
}

#[test]
fn what_stays_on_the_cpu_says_why_and_where() {
    let report = offloaded("sequential.ml", WASM, false);
    let has = |line, words: &str| {
        report.sequential.iter().any(|it| it.line == Some(line) && it.reason.contains(words))
    };
    assert!(has(6, "allocates") && has(7, "mutable") && has(2, "tail call"), "{report:#?}");
}

/// Loses its device when the program first reads.
struct Careless(MemoryHost, Device);

impl Host for Careless {
    fn write(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        self.0.write(stream, bytes)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.abandon();
        self.0.read(buffer)
    }

    fn arguments(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }
}

#[test]
fn a_lost_gpu_is_an_error_unless_the_program_may_go_on_without_it() {
    let source = "let sums = Par.scan (+) 0 (Par.init 1000 succ)\n\
                  let () = print_int (Par.get sums 3); let n = read_int () in\n\
                  Printf.printf \" %d\" (Par.reduce max 0 (Par.map (fun x -> x * n) sums))";
    for (engine, falls_back) in [(WASM, false), (WASM, true), (Engine::Interpreter, true)] {
        let device = Device::open(Want::Any).unwrap();
        let mut host =
            Careless(MemoryHost { input: (*b"2\n").into(), ..Default::default() }, device.clone());
        let options =
            Options { offload: Offload::Always(device), falls_back, ..Options::default() };
        let result = compiling(|| {
            let batch = pack(vec![input("a.ml", source)]);
            let checked = check(&batch);
            let program = checked.program(batch.entries()[0]).unwrap();
            program.run_offloading(engine, options, &mut host, &mut Timings::default())
        });
        let (output, error) = (escape(&host.0.output), escape(&host.0.error));
        if falls_back {
            assert_eq!((result.unwrap(), &*output), (Outcome::Exited(0), "10 1001000"));
            assert!(error.starts_with("warning: the GPU was lost"), "{error}");
        } else {
            assert!(matches!(result, Err(Error::Gpu(frontdoor_gpu::Error::Lost(_)))), "{result:?}");
        }
    }
}
