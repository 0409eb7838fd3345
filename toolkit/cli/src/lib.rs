//! The `frontdoor` command, as a library, so that a binary with other frontends is one call to [`main`].
//!
//! This crate owns the terminal and the exit status, and leaves compiling to the driver. It names
//! source languages only in [`built_in`].

mod arguments;
mod compile;
mod console;
mod depfile;
mod inform;
mod limits;
mod literate;
mod live;
mod plugin;
mod progress;
mod publish;
mod repl;
mod status;

use std::path::PathBuf;
use std::process::ExitCode;
use std::slice::from_ref;

use clap::Parser;
use frontdoor_driver::{Shelf, Timings, on_large_stack};
use frontdoor_plugin::Door;
use frontdoor_sdk::Frontend;

use arguments::{Arguments, Command, Flags, MessageFormat, Plugin};
use compile::Compiler;
use plugin::Catalogue;
use status::{Failure, Status, catching_panics};

/// The frontends of the `frontdoor` binary.
pub fn built_in() -> Vec<Box<dyn Frontend>> {
    vec![
        Box::new(frontdoor_toy::Toy),
        Box::new(frontdoor_ocaml::Ocaml),
        Box::new(frontdoor_haskell::Haskell),
        Box::new(frontdoor_rust::Rust),
    ]
}

/// Does what the process's arguments say, for these languages and `.surface`.
pub fn main(frontends: Vec<Box<dyn Frontend>>) -> ExitCode {
    let Arguments { command, flags } = Arguments::parse();
    if let Some(folder) = cache_folder(&flags).filter(|folder| Shelf::is_shared(folder)) {
        let folder = folder.display();
        console::eprint(format!(
            "warning: the cache {folder} is not used, because another user can write to it\n"
        ));
    }
    let mut timings = Timings::default();
    let result =
        catching_panics(|| on_large_stack(|| perform(&command, frontends, &flags, &mut timings))?);
    let status = result.unwrap_or_else(Failure::report);
    if flags.timings {
        let is_json = flags.message_format == MessageFormat::Json;
        console::report_timings(if is_json { timings.to_json() } else { timings.to_string() });
    }
    status.into()
}

fn cache_folder(flags: &Flags) -> Option<PathBuf> {
    let chosen = std::env::var_os("FRONTDOOR_CACHE").filter(|folder| !folder.is_empty());
    let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("frontdoor")));
    folder.filter(|_| !flags.no_cache)
}

fn perform(
    command: &Command,
    frontends: Vec<Box<dyn Frontend>>,
    flags: &Flags,
    timings: &mut Timings,
) -> Result<Status, Failure> {
    let catalogue = || Catalogue::new(frontends, flags);
    let compile =
        |catalogue: Catalogue, inputs, timings: &mut Timings, work: &dyn Fn(Compiler) -> _| {
            let languages = &catalogue.load(inputs, timings)?;
            work(Compiler { languages, flags, timings })
        };
    let here = PathBuf::from(".");
    match command {
        Command::Run(run) => {
            compile(catalogue()?, from_ref(&run.file), timings, &|mut it| it.run(run))
        }
        Command::Check { paths, watch: true } => {
            compile(catalogue()?, paths, timings, &|mut it| it.watch(paths))
        }
        Command::Check { paths, watch: false } => {
            compile(catalogue()?, paths, timings, &|mut it| it.check(paths))
        }
        Command::Build(build) => {
            let catalogue = catalogue()?;
            let plugin = catalogue.files_for(&build.file)?;
            compile(catalogue, from_ref(&build.file), timings, &|mut it| it.build(build, &plugin))
        }
        Command::Dump { file, stage, spans } => {
            compile(catalogue()?, from_ref(file), timings, &|mut it| it.dump(file, *stage, *spans))
        }
        Command::Explore { file, output } => {
            compile(catalogue()?, from_ref(file), timings, &|mut it| it.explore(file, output))
        }
        Command::Literate(literate) => {
            compile(catalogue()?, from_ref(&literate.file), timings, &|mut it| {
                it.literate(literate)
            })
        }
        Command::Repl(repl) => {
            compile(catalogue()?, repl.file.as_slice(), timings, &|mut it| it.repl(repl))
        }
        Command::Eval(eval) => {
            compile(catalogue()?, eval.file.as_slice(), timings, &|mut it| it.eval(eval))
        }
        // A folder may hold any language, so naming one loads every plugin.
        Command::Lsp { .. } => compile(catalogue()?, from_ref(&here), timings, &|mut it| it.lsp()),
        Command::Plugin(Plugin::New { folder, rust }) => {
            plugin::new(folder, if *rust { Door::Rust } else { Door::Rules }, flags)
        }
        Command::Plugin(Plugin::Test { folder, bless }) => {
            plugin::test(folder, *bless, flags, timings)
        }
        Command::Plugin(Plugin::List) => catalogue()?.list(),
        Command::Explain { code } => inform::explain(code),
        Command::Devices => inform::devices(),
        Command::Completions { shell } => inform::completions(*shell),
    }
}
