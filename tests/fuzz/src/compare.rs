//! Mutates right programs, and reports where the toolkit and a reference compiler disagree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, panic};

use fastrand::Rng;
use frontdoor_sdk::Kind;

use crate::compiler::Compiler;
use crate::mutate::mutate;

const USAGE: &str = "usage: mutants ml|hs|rs FIRST_SEED COUNT PROGRAMS OUT";

pub(crate) fn main() -> ExitCode {
    let words = Vec::from_iter(env::args().skip(1));
    if let [extension, first, count, programs, out] = &words[..]
        && let (Ok(first), Ok(count)) = (first.parse::<u64>(), count.parse::<u64>())
        && let Some(reference) = reference(extension)
    {
        let trial = Trial { compiler: Compiler::built_in(), extension, reference };
        trial.run(first..first + count, programs.into(), Path::new(out));
        return ExitCode::SUCCESS;
    }
    eprintln!("{USAGE}");
    ExitCode::from(2)
}

/// The command that checks a file without compiling it.
fn reference(extension: &str) -> Option<&'static [&'static str]> {
    Some(match extension {
        "ml" => &["ocamlc", "-w", "-a", "-stop-after", "typing", "-c"],
        "hs" => &["ghc", "-w", "-fno-code"],
        "rs" => &["rustc", "--edition=2021", "--cap-lints=allow", "--emit=metadata"],
        _ => return None,
    })
}

struct Trial<'a> {
    compiler: Compiler,
    extension: &'a str,
    reference: &'static [&'static str],
}

impl Trial<'_> {
    /// Prints how many mutants had each verdict, and keeps those that are not agreed on.
    fn run(&self, seeds: std::ops::Range<u64>, programs: PathBuf, out: &Path) {
        let mut programs = self.compiler.programs(programs, self.extension);
        programs.retain(|it| self.compiler.build(self.extension, &it.bytes).is_none());
        fs::create_dir_all(out).expect("OUT can be made");
        let mut counts = BTreeMap::<&str, usize>::new();
        for seed in seeds {
            let random = &mut Rng::with_seed(seed);
            let program = random.choice(&programs).expect("PROGRAMS has a right program");
            let (mutant, ours) = self.grammatical_mutant(&program.bytes, random);
            let complaint = self.complaint(&mutant);
            let verdict = match (ours, &complaint) {
                (Ok(None), None) => "accepted-by-both",
                (Ok(Some(_)), Some(_)) => "refused-by-both",
                (Ok(None), Some(_)) => "wrongly-accepted",
                (Ok(Some(Kind::Unsupported)), None) => "unsupported",
                (Ok(Some(_)), None) => "wrongly-refused",
                (Err(()), _) => "crashed",
            };
            *counts.entry(verdict).or_default() += 1;
            if !verdict.ends_with("both") {
                let path = out.join(format!("{verdict}-{seed}")).with_extension(self.extension);
                fs::write(path.with_extension("txt"), complaint.unwrap_or_default())
                    .and_then(|()| fs::write(path, mutant))
                    .expect("OUT can be written");
            }
        }
        counts.iter().for_each(|(verdict, count)| println!("{verdict}: {count}"));
    }

    /// Most slips are syntax errors or unknown names, which say little. Few of those are kept.
    fn grammatical_mutant(
        &self,
        program: &[u8],
        random: &mut Rng,
    ) -> (Vec<u8>, Result<Option<Kind>, ()>) {
        loop {
            let mutant = mutate(program, random);
            let build = || self.compiler.build(self.extension, &mutant).map(|it| it.code.kind);
            let ours = panic::catch_unwind(panic::AssertUnwindSafe(build)).map_err(drop);
            let is_dull = matches!(ours, Ok(Some(Kind::Syntax | Kind::Scope)));
            if mutant != program && (!is_dull || random.u8(..10) == 0) {
                return (mutant, ours);
            }
        }
    }

    /// What the reference compiler says, if it refuses a program.
    fn complaint(&self, program: &[u8]) -> Option<Vec<u8>> {
        let folder = self.compiler.folder.path();
        let file = folder.join("mutant").with_extension(self.extension);
        fs::write(&file, program).expect("a temporary file can be written");
        let mut command = Command::new(self.reference[0]);
        let output = command.args(&self.reference[1..]).arg(file).current_dir(folder).output();
        let output = output.unwrap_or_else(|error| panic!("{}: {error}", self.reference[0]));
        (!output.status.success()).then_some(output.stderr)
    }
}
