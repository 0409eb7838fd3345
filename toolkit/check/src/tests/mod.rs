//! The checker's tests. They share one process and one device, and every module that they check
//! is checked on both sides. They fail, rather than skip, without an adapter.

mod batches;
mod classes;
mod coverage;
mod generate;
mod generated;
mod inference;
mod labels;
mod modular;
mod packed;
mod scale;
mod variants;

use std::sync::LazyLock;

use frontdoor_core::typed::{ModuleId, Role, TypeNamer};
use frontdoor_gpu::{Device, Want};
use frontdoor_surface::{Finding, Module, Problem, text};
use proptest::test_runner::{Config, RngSeed};

use crate::{Backend, Checked, Kernels, Unit, check};

static DEVICE: LazyLock<Device> =
    LazyLock::new(|| Device::open(Want::Any).expect("these tests need a GPU adapter"));
static KERNELS: LazyLock<Kernels> =
    LazyLock::new(|| Kernels::new(&DEVICE).expect("the kernels compile"));

/// A fixed seed and number of cases. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override them.
#[expect(clippy::disallowed_methods, reason = "a test is not the compiler")]
fn seeded(cases: u32) -> Config {
    let default = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { default.cases } else { cases };
    let rng_seed =
        if default.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { default.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 100, ..default }
}

fn on_a_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<rayon::ThreadPool> =
        LazyLock::new(|| rayon::ThreadPoolBuilder::new().stack_size(1 << 30).build().unwrap());
    POOL.install(work)
}

/// Packs modules. An import means the latest earlier module of its name.
fn pack_all(modules: &[Module]) -> Vec<Unit> {
    let units = modules.iter().enumerate().map(|(index, module)| {
        let (packed, findings) = frontdoor_surface::packed::pack(module);
        assert_eq!(findings, []);
        let find = |name| modules[..index].iter().rposition(|other| other.name == name).unwrap();
        let imports = module
            .imports
            .iter()
            .map(|import| ModuleId::new(find(import.module.clone())))
            .collect();
        Unit { packed, imports }
    });
    units.collect()
}

fn units(sources: &[&str]) -> Vec<Unit> {
    let parse = |source: &&str| text::parse(source.as_bytes(), 0, "test").unwrap();
    on_a_large_stack(|| pack_all(&sources.iter().map(parse).collect::<Vec<_>>()))
}

/// Checks on both sides, which must agree, and gives the GPU's result.
fn check_both(units: &[Unit]) -> Checked {
    check_both_with(units, &KERNELS)
}

fn check_both_with(units: &[Unit], kernels: &Kernels) -> Checked {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu(kernels)]
        .map(|side| on_a_large_stack(|| check(units, side).unwrap()));
    assert_eq!(cpu.findings, gpu.findings);
    if let Some(id) =
        (0..units.len()).map(ModuleId::new).find(|&id| cpu.program[id] != gpu.program[id])
    {
        assert_eq!(cpu.program.display(id).to_string(), gpu.program.display(id).to_string());
        panic!("the two sides' Core differs in a part that is not displayed");
    }
    assert_eq!((cpu.nodes_gpu, cpu.nodes_cpu), (0, gpu.nodes_gpu + gpu.nodes_cpu));
    gpu
}

/// The type of a definition in the batch's last module, in the text notation.
fn type_of(checked: &Checked, name: &str) -> String {
    let module = checked.program.modules.last().unwrap();
    let definition =
        module.definitions.iter().find(|it| it.role == Role::Named(name.into())).unwrap();
    text::print_type(&TypeNamer::new(&checked.program, module).scheme(&definition.scheme))
        .replace("test:", "")
}

/// Each finding, as the text that it points at and a summary.
fn summaries(source: &str, findings: &[Finding]) -> Vec<String> {
    let summary = |problem: &Problem| match problem {
        Problem::Mismatch { expected, found, clash, .. } => {
            format!(
                "{clash:?}: expected {}, found {}",
                text::print_type(expected),
                text::print_type(found)
            )
        }
        Problem::NotAFunction { takes, .. } => format!("takes {takes}"),
        Problem::Incomplete { example, .. } => format!("misses {}", text::print_pattern(example)),
        Problem::Duplicate { name, .. } => format!("duplicate {name:?}"),
        Problem::Unbound { namespace, name, suggestion } => {
            format!("unbound {namespace:?} {name:?}, {suggestion:?}")
        }
        Problem::Arity { expected, found, .. } => format!("takes {expected}, has {found}"),
        Problem::NoInstance { wanted, .. } => format!("no instance {}", text::print_type(wanted)),
        Problem::Ambiguous(wanted) => format!("ambiguous {}", text::print_type(wanted)),
        Problem::Mislabelled { label, .. } => format!("no parameter {label:?}"),
        Problem::Kind { .. } => "kind".into(),
        Problem::Overlap { .. } => "overlap".into(),
        other => format!("{other:?}"),
    };
    let lines = findings.iter().map(|it| {
        format!(
            "{} => {}",
            &source[it.span.start as usize..it.span.end as usize],
            summary(&it.problem)
        )
    });
    lines.map(|line| line.replace("test:", "")).collect()
}

#[track_caller]
fn assert_types(source: &str, types: &[(&str, &str)]) {
    let checked = check_both(&units(&[source]));
    assert_eq!(summaries(source, &checked.findings[0]), [""; 0]);
    for &(name, ty) in types {
        assert_eq!(type_of(&checked, name), ty, "the type of {name}");
    }
}

#[track_caller]
fn assert_findings(source: &str, expected: &[&str]) {
    assert_eq!(summaries(source, &check_both(&units(&[source])).findings[0]), expected);
}
