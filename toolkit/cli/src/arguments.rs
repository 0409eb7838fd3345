//! The command line's grammar. The comments here are its help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::limits;

/// Checks, compiles and runs programs in several languages
#[derive(Parser)]
#[command(name = "frontdoor", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) flags: Flags,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compile a program and run it
    Run(Run),
    /// Check files, or every source file under folders, as one batch of independent programs
    Check {
        /// Files and folders; `-` reads standard input
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Check again whenever a file changes, until interrupted
        #[arg(long)]
        watch: bool,
    },
    /// Write a standalone WASI command module
    Build(Build),
    /// Print one stage of a file's compilation
    Dump {
        /// The file; `-` reads standard input
        file: PathBuf,
        /// The stage to print
        #[arg(long)]
        stage: Stage,
        /// Show byte spans in the surface stage
        #[arg(long)]
        spans: bool,
    },
    /// Write a page that shows the stages of a file's compilation side by side
    Explore {
        /// The file; `-` reads standard input
        file: PathBuf,
        /// The page to write; `-` is standard output
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Evaluate the directives in a source file, and write it as Markdown
    Literate(Literate),
    /// Evaluate definitions and expressions as they are typed
    Repl(Repl),
    /// Evaluate one expression and print its value
    Eval(Eval),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp {
        /// Has no effect, but some editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Create, test and list plugins
    #[command(subcommand)]
    Plugin(Plugin),
    /// Print the page about a diagnostic
    Explain {
        /// Its code, such as T0001
        code: String,
    },
    /// List the GPU adapters, best first
    Devices,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
pub(crate) enum Plugin {
    /// Write a working plugin for a language named after its folder
    New {
        /// A new or empty folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write a Rust crate with its own command line, in place of rules
        #[arg(long)]
        rust: bool,
    },
    /// Run a plugin's examples against the results written in them
    Test {
        /// The plugin's folder
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Write each example's actual results into it
        #[arg(long)]
        bless: bool,
    },
    /// List every language: its name, its extensions and where it is from
    List,
}

#[derive(Args)]
pub(crate) struct Run {
    /// The entry file; `-` reads standard input
    pub(crate) file: PathBuf,
    /// What runs the program
    #[arg(long, default_value = "wasm")]
    pub(crate) engine: Engine,
    /// Collect garbage at every allocation, to test the Wasm runtime
    #[arg(long)]
    pub(crate) collect_always: bool,
    /// Where parallel operations run, if not where `--backend` says
    #[arg(long, value_name = "BACKEND")]
    pub(crate) par: Option<Backend>,
    /// Split arrays, pause operators and never wait for a tile, to test the parallel kernels
    #[arg(long)]
    pub(crate) strain: bool,
    /// End the program if its objects need more than this, such as 512M or 2G
    #[arg(long, value_name = "SIZE", value_parser = limits::size)]
    pub(crate) max_memory: Option<u64>,
    /// End the program if it runs for longer than this, such as 10, 1.5s, 200ms or 2m
    #[arg(long, value_name = "SECONDS", value_parser = limits::duration)]
    pub(crate) timeout: Option<Duration>,
    /// The program's own arguments
    #[arg(last = true, value_name = "ARGS")]
    pub(crate) arguments: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Build {
    /// The entry file; `-` reads standard input
    pub(crate) file: PathBuf,
    /// The file to write; `-` is standard output
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
    /// What to write
    #[arg(long, default_value = "wasm")]
    pub(crate) emit: Emit,
    /// Also write a loader and a page that runs the program, beside OUT
    #[arg(long)]
    pub(crate) web: bool,
    /// Make a library of these definitions, with JavaScript bindings and their types beside OUT
    #[arg(long, value_name = "NAME", value_delimiter = ',', conflicts_with = "web")]
    pub(crate) export: Vec<String>,
    /// Also write OUT.map, which lets a debugger show the source
    #[arg(long)]
    pub(crate) source_map: bool,
    /// Also write the files that OUT was made from, as a rule for Make or Ninja; to OUT.d by default
    #[arg(long, value_name = "FILE")]
    pub(crate) depfile: Option<Option<PathBuf>>,
    /// Collect garbage at every allocation, to test the Wasm runtime
    #[arg(long)]
    pub(crate) collect_always: bool,
}

#[derive(Args)]
pub(crate) struct Literate {
    /// The source file; `-` reads standard input
    pub(crate) file: PathBuf,
    /// The file to write, if not FILE with the extension `.md`; `-` is standard output
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: Option<PathBuf>,
    /// Write nothing, and fail if the document or its pictures are out of date
    #[arg(long)]
    pub(crate) check: bool,
    /// Stop at the first directive that fails, and write nothing
    #[arg(long)]
    pub(crate) stop_on_error: bool,
    /// Collect garbage at every allocation, to test the Wasm runtime
    #[arg(long)]
    pub(crate) collect_always: bool,
}

#[derive(Args)]
pub(crate) struct Repl {
    /// A file to load; without one, `--lang` names the language
    pub(crate) file: Option<PathBuf>,
    /// Collect garbage at every allocation, to test the Wasm runtime
    #[arg(long)]
    pub(crate) collect_always: bool,
}

#[derive(Args)]
pub(crate) struct Eval {
    /// An expression, or a directive such as `:type E`
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    pub(crate) expression: String,
    /// A file to load first; without one, `--lang` names the language
    #[arg(long)]
    pub(crate) file: Option<PathBuf>,
    /// Collect garbage at every allocation, to test the Wasm runtime
    #[arg(long)]
    pub(crate) collect_always: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Compiling")]
pub(crate) struct Flags {
    /// The source language, if not the extension's
    #[arg(long, global = true)]
    pub(crate) lang: Option<String>,
    /// Load the rule plugin in this folder; its grammar is run as native code
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) plugin: Vec<PathBuf>,
    /// Where to check, and to run parallel operations
    #[arg(long, global = true, default_value = "auto")]
    pub(crate) backend: Backend,
    /// How to write diagnostics
    #[arg(long, global = true, default_value = "human", value_name = "FORMAT")]
    pub(crate) message_format: MessageFormat,
    /// Report the time of each phase, and where nodes were checked, on standard error
    #[arg(long, global = true)]
    pub(crate) timings: bool,
    /// Neither read nor write the cache of library modules and grammars
    #[arg(long, global = true)]
    pub(crate) no_cache: bool,
    /// When to colour diagnostics; `auto` honours NO_COLOR
    #[arg(long, global = true, default_value = "auto", value_name = "WHEN")]
    pub(crate) color: clap::ColorChoice,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Backend {
    /// The CPU, unless the work is large enough to repay starting a hardware GPU
    Auto,
    /// The best adapter, even a software one; fails if there is none
    Gpu,
    /// The CPU
    Cpu,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum MessageFormat {
    /// With the source
    Human,
    /// A line each
    Short,
    /// An object a line
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Engine {
    /// Optimised WebAssembly
    Wasm,
    /// The reference interpreter
    Interp,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Emit {
    /// A WASI command module
    Wasm,
    /// The packed modules, which the other commands accept in place of source
    Packed,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Stage {
    /// The frontend's syntax tree
    Tree,
    /// Surface, in its text notation
    Surface,
    /// The checker's input
    Packed,
    /// The checker's output
    Core,
    /// The type of each definition
    Types,
    /// The whole program, optimised
    Ir,
    /// The whole program, as WebAssembly text
    Wat,
}
