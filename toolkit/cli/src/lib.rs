//! The `frontdoor` command, as a library, so that a binary with other frontends is one call to [`main`].
//!
//! This crate owns the terminal and the exit status, and leaves compiling to the driver. It names
//! source languages only in [`built_in`].

mod arguments;
mod compile;
mod console;
mod inform;
mod status;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use frontdoor_driver::{Languages, Timings, on_large_stack};
use frontdoor_sdk::Frontend;

use arguments::{Arguments, Command, MessageFormat};
use compile::Compiler;
use status::{Failure, Status, catching_panics};

/// The frontends of the `frontdoor` binary.
pub fn built_in() -> Vec<Box<dyn Frontend>> {
    vec![
        Box::new(frontdoor_toy::Toy),
        Box::new(frontdoor_ocaml::Ocaml),
        Box::new(frontdoor_haskell::Haskell),
    ]
}

/// Does what the process's arguments say, for these languages and `.surface`.
pub fn main(frontends: Vec<Box<dyn Frontend>>) -> ExitCode {
    let Arguments { command, flags } = Arguments::parse();
    let (mut languages, mut timings) = (Languages::new(frontends), Timings::default());
    if let Some(folder) = cache_folder().filter(|_| !flags.no_cache) {
        languages = languages.with_cache(&folder);
    }
    let compiler = Compiler { languages: &languages, flags: &flags, timings: &mut timings };
    let result = catching_panics(|| on_large_stack(|| perform(&command, compiler))?);
    let status = result.unwrap_or_else(Failure::report);
    if flags.timings {
        let is_json = flags.message_format == MessageFormat::Json;
        console::report_timings(if is_json { timings.to_json() } else { timings.to_string() });
    }
    status.into()
}

fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FRONTDOOR_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("frontdoor")))
}

fn perform(command: &Command, mut compiler: Compiler) -> Result<Status, Failure> {
    match command {
        Command::Run(run) => compiler.run(run),
        Command::Check { paths } => compiler.check(paths),
        Command::Build(build) => compiler.build(build),
        Command::Dump { file, stage, spans } => compiler.dump(file, *stage, *spans),
        Command::Explain { code } => inform::explain(code),
        Command::Devices => inform::devices(),
    }
}
