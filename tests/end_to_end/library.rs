//! The toolkit inside the tests' own process.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::{panic, thread};

use frontdoor_core::typed::ModuleId;
use frontdoor_core::{MemoryHost, Outcome};
use frontdoor_driver::{
    Backend, Batch, Checked, Collection, Engine, Format, Gpu, Input, Languages, Loaded, Timings,
    on_large_stack,
};
use frontdoor_gpu::Want;

pub(crate) const WASM: Engine = Engine::Wasm(Collection::WhenFull);
pub(crate) const ENGINES: [Engine; 3] =
    [WASM, Engine::Wasm(Collection::Always), Engine::Interpreter];

pub(crate) static LANGUAGES: LazyLock<Languages> =
    LazyLock::new(|| Languages::new(frontdoor_cli::built_in()));

static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    Gpu::open(Want::Any, &mut Timings::default()).expect("tests/run installs a software adapter")
});

/// A path in the repository.
pub(crate) fn repository(path: &str) -> PathBuf {
    let here = std::env::current_dir().unwrap();
    let root = here.ancestors().find(|folder| folder.join("tests/end_to_end").is_dir());
    root.expect("the tests run from within the repository").join(path)
}

pub(crate) fn input(path: impl AsRef<Path>, text: impl Into<Vec<u8>>) -> Input {
    let path = path.as_ref();
    Input { path: path.into(), bytes: text.into(), language: LANGUAGES.of(path).ok().cloned() }
}

pub(crate) fn load(inputs: Vec<Input>) -> Loaded {
    Loaded::new(&LANGUAGES, inputs, &mut Timings::default()).unwrap()
}

pub(crate) fn pack(inputs: Vec<Input>) -> Batch {
    load(inputs).pack(&mut Timings::default()).unwrap()
}

pub(crate) fn check(batch: &Batch) -> Checked<'_> {
    batch.check(Backend::Cpu, &mut Timings::default()).unwrap()
}

/// Asserts that both backends give the same result, and returns the GPU's share of the nodes.
pub(crate) fn compare_backends(batch: &Batch) -> f64 {
    let mut timings = Timings::default();
    let (cpu, gpu) = (check(batch), batch.check(Backend::Gpu(&GPU), &mut timings).unwrap());
    let rendered = |checked: &Checked| batch.sources().render(&checked.diagnostics(), Format::Json);
    for (on_cpu, on_gpu) in rendered(&cpu).lines().zip(rendered(&gpu).lines()) {
        assert_eq!(on_cpu, on_gpu);
    }
    assert!(cpu.diagnostics() == gpu.diagnostics(), "one backend has more diagnostics");
    assert_eq!(cpu.core().modules.len(), gpu.core().modules.len());
    for (on_cpu, on_gpu) in cpu.core().modules.iter().zip(&gpu.core().modules) {
        assert!(on_cpu == on_gpu, "the backends give `{}` different Core", on_cpu.name);
    }
    timings.nodes_gpu as f64 / (timings.nodes_gpu + timings.nodes_cpu) as f64
}

/// All that can be seen of a run. Bytes are escaped, so that a failure is readable and exact.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) outcome: Outcome,
}

pub(crate) fn run(
    batch: &Batch,
    checked: &Checked,
    entry: ModuleId,
    engine: Engine,
    stdin: &[u8],
) -> Run {
    let Some(program) = checked.program(entry) else {
        panic!("{}", batch.sources().render(&checked.diagnostics_of(entry), Format::Short));
    };
    let (arguments, input) = (vec![b"program".to_vec()], stdin.iter().copied().collect());
    let mut host = MemoryHost { arguments, input, ..MemoryHost::default() };
    let outcome = program.run(engine, &mut host, &mut Timings::default()).unwrap();
    Run { stdout: escape(&host.output), stderr: escape(&host.error), outcome }
}

pub(crate) fn escape(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string()
}

/// Runs a test's body with the stack that the compiler needs.
pub(crate) fn compiling<T: Send>(test: impl FnOnce() -> T + Send) -> T {
    on_large_stack(test).unwrap()
}

/// Tests named cases on every core, and fails with the names of all that fail.
pub(crate) fn each<T: Sync>(cases: &[(String, T)], test: impl Fn(&T) + Sync) {
    assert!(!cases.is_empty());
    let (next, failed) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        while let Some((name, case)) = cases.get(next.fetch_add(1, Ordering::Relaxed)) {
            if panic::catch_unwind(panic::AssertUnwindSafe(|| test(case))).is_err() {
                eprintln!("that was {name}");
                failed.lock().unwrap().push(name);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| compiling(work));
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "{} of {} failed: {failed:#?}", failed.len(), cases.len());
}
