//! Every program in `corpus/`, against the result that is recorded beside it.

use std::fs;

use frontdoor_core::Outcome;
use frontdoor_driver::{Batch, Checked, Engine, Format, Input, is_error};
use frontdoor_surface::text;

use crate::library::{
    ENGINES, LANGUAGES, Run, check, compare_backends, compiling, each, escape, input, load, pack,
    repository, run,
};
use crate::project::Project;

struct Case {
    input: Input,
    /// Its place among the cases of its kind.
    index: usize,
}

impl Case {
    fn beside(&self, extension: &str) -> Option<Vec<u8>> {
        fs::read(self.input.path.with_extension(extension)).ok()
    }

    /// Runs it as the input at `index` of a batch, and asserts what is recorded.
    fn run(&self, batch: &Batch, checked: &Checked, index: usize, engine: Engine) -> Run {
        let stdin = self.beside("stdin").unwrap_or_default();
        let ran = run(batch, checked, batch.entries()[index], engine, &stdin);
        let status = self
            .beside("exit")
            .map_or(0, |it| str::from_utf8(&it).unwrap().trim().parse().unwrap());
        assert_eq!(
            ran.stdout,
            escape(&self.beside("stdout").unwrap()),
            "{engine:?}: {}",
            ran.stderr
        );
        assert_eq!(ran.outcome, Outcome::Exited(status), "{engine:?}: {}", ran.stderr);
        ran
    }

    /// Whether its output depends on where its code is, which a dump changes.
    fn prints_its_lines(&self) -> bool {
        let moved = pack(vec![input(&self.input.path, [b"\n", &*self.input.bytes].concat())]);
        let stdin = self.beside("stdin").unwrap_or_default();
        let ran = run(&moved, &check(&moved), moved.entries()[0], Engine::Interpreter, &stdin);
        ran.stdout != escape(&self.beside("stdout").unwrap())
    }
}

fn sources() -> Vec<Input> {
    Input::read_all(&[repository("corpus")], None, &LANGUAGES).unwrap()
}

/// The sources that have a file of this kind beside them.
fn cases(extension: &str) -> Vec<(String, Case)> {
    let inputs = sources().into_iter().filter(|it| it.path.with_extension(extension).exists());
    let cases = inputs.enumerate().map(|(index, input)| Case { input, index });
    cases.map(|case| (case.input.path.display().to_string(), case)).collect()
}

/// A spread of the programs, for tests that compile the libraries again for each.
fn every_fifth_program() -> Vec<(String, Case)> {
    cases("stdout").into_iter().step_by(5).collect()
}

#[test]
fn programs_give_their_recorded_results_on_every_engine() {
    compiling(|| {
        // A module that is only imported stays out, since an entry file would run its own `main`.
        let cases = cases("stdout");
        let batch = pack(cases.iter().map(|(_, case)| case.input.clone()).collect());
        let checked = check(&batch);
        each(&cases, |case| {
            let [wasm, others @ ..] = ENGINES.map(|it| case.run(&batch, &checked, case.index, it));
            others.iter().for_each(|other| assert_eq!(wasm.stderr, other.stderr));
        });
    });
}

#[test]
fn wrong_programs_are_refused_at_the_recorded_line() {
    each(&cases("error"), |case| {
        let batch = pack(vec![case.input.clone()]);
        let first = check(&batch).diagnostics().into_iter().find(is_error).expect("an error");
        let report = batch.sources().render(&[first], Format::Json);
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let found = format!("{} {}", report["line"], report["kind"].as_str().unwrap());
        assert_eq!(
            found,
            String::from_utf8_lossy(&case.beside("error").unwrap()).trim(),
            "{report}"
        );
    });
}

#[test]
fn the_gpu_solves_nearly_every_node_and_agrees_with_the_cpu() {
    compiling(|| {
        let share = compare_backends(&pack(sources()));
        assert!(share >= 0.95, "the GPU solved only {:.1}% of the nodes", share * 100.0);
    });
}

#[test]
fn all_surface_survives_printing_and_parsing() {
    compiling(|| {
        let loaded = load(sources());
        let modules: Vec<_> = loaded.all_surface().map(|it| (it.name.to_string(), it)).collect();
        each(&modules, |&module| {
            let parsed = text::parse(text::print(module, true).as_bytes(), 0, "other").unwrap();
            assert!(parsed == *module);
        });
    });
}

#[test]
fn dumped_surface_runs_like_its_source() {
    each(&every_fifth_program(), |case| {
        let loaded = load(vec![case.input.clone()]);
        let project = loaded.all_surface().skip(1).fold(Project::new(), |project, module| {
            project.with(&format!("{}.surface", module.name), text::print(module, false))
        });
        let dump = text::print(loaded.surface(0).unwrap(), false);
        let batch = pack(vec![input(project.path("dumped-entry.surface"), dump)]);
        if case.prints_its_lines() {
            assert!(check(&batch).program(batch.entries()[0]).is_some());
        } else {
            case.run(&batch, &check(&batch), 0, Engine::Interpreter);
        }
    });
}

#[test]
fn saved_programs_load_to_the_same_bytes_and_run_alike() {
    each(&every_fifth_program(), |case| {
        let saved = pack(vec![case.input.clone()]).save();
        let batch = pack(vec![input("saved.packed", saved.clone())]);
        assert!(batch.save() == saved);
        case.run(&batch, &check(&batch), 0, Engine::Interpreter);
    });
}

#[test]
fn no_recorded_result_has_lost_its_program() {
    let programs: Vec<_> = sources().iter().map(|input| input.path.with_extension("")).collect();
    let mut paths = vec![repository("corpus")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "stdout" || it == "error") {
            assert!(programs.contains(&path.with_extension("")), "{} is alone", path.display());
        }
    }
}
