//! The commands that compile: `run`, `check` and `dump`.

use std::cell::RefCell;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{panic, thread};

use clap::ColorChoice;
use frontdoor_core::Outcome;
use frontdoor_driver::{
    Backend, Batch, Checked, Collection, Engine, Format, Gpu, Input, Languages, Loaded, Timings,
    is_error,
};
use frontdoor_gpu::{Device, Want};
use frontdoor_par::Offload;
use frontdoor_sdk::Diagnostic;
use frontdoor_sdk::surface::text;
use frontdoor_session::{Interrupter, Surroundings};

use crate::arguments::{self, Flags, MessageFormat, Run, Stage};
use crate::console::{self, Console};
use crate::limits::Limits;
use crate::progress;
use crate::status::{Failure, Status};

/// One use of the compiler.
pub(crate) struct Compiler<'a> {
    pub(crate) languages: &'a Languages,
    pub(crate) flags: &'a Flags,
    pub(crate) timings: &'a mut Timings,
}

impl<'a> Compiler<'a> {
    pub(crate) fn run(&mut self, run: &Run) -> Result<Status, Failure> {
        let engine = match (run.engine, run.collect_always) {
            (arguments::Engine::Wasm, always) => Engine::Wasm(collection(always)),
            (arguments::Engine::Interp, false) => Engine::Interpreter,
            (arguments::Engine::Interp, true) => return Err(only_for_wasm()),
        };
        let (batch, gpu) =
            self.while_gpu_opens(|this| Ok(this.load(&run.file)?.pack(this.timings)?))?;
        let checked = batch.check(self.backend(gpu.as_ref()), self.timings)?;
        self.report(&batch, &checked.diagnostics());
        let Some(program) = checked.program(batch.entries()[0]) else { return Ok(Status::ERRORS) };

        let words =
            std::iter::once(run.file.as_os_str()).chain(run.arguments.iter().map(AsRef::as_ref));
        let arguments = words.map(|word| word.as_encoded_bytes().to_vec()).collect();
        let offload = match (run.par.unwrap_or(self.flags.backend), &gpu) {
            (arguments::Backend::Auto, _) => Offload::Auto,
            (arguments::Backend::Cpu, _) => Offload::Never,
            (arguments::Backend::Gpu, Some(gpu)) => Offload::Always(gpu.device().clone()),
            (arguments::Backend::Gpu, None) => {
                let opened = self.timings.time("open GPU", || Device::open(Want::Any));
                Offload::Always(opened.map_err(frontdoor_driver::Error::from)?)
            }
        };
        let limits = Limits::new(run.max_memory, run.timeout);
        let par = frontdoor_par::Options {
            falls_back: matches!(offload, Offload::Auto),
            offload,
            timed: self.flags.timings,
            strain: run.strain,
            memory_budget: limits.memory,
            alarm: limits.alarm(),
        };
        let mut console = Console { arguments, limits };
        match program.run_offloading(engine, par, &mut console, self.timings)? {
            Outcome::Exited(status) => Ok(Status(status)),
            Outcome::OutputFailed(ErrorKind::BrokenPipe) => Ok(Status::BROKEN_PIPE),
            Outcome::OutputFailed(kind) => Err(console::unwritable(kind)),
            Outcome::Exhausted => Err(console.limits.out_of_memory()),
            Outcome::Interrupted => Err(console.limits.out_of_time()),
            Outcome::Trapped => {
                let message = "the program used a value as one of another type";
                Err(if batch.has_raw_modules() {
                    Failure::Usage(format!("{message}, through a wrong `cast`"))
                } else {
                    Failure::Bug(message.into())
                })
            }
        }
    }

    pub(crate) fn check(&mut self, paths: &[PathBuf]) -> Result<Status, Failure> {
        let read = || Input::read_all(paths, self.flags.lang.as_deref(), self.languages);
        let inputs = self.timings.time("read", read)?;
        let bar = progress::for_batch(&inputs);
        let (batch, gpu) = self.while_gpu_opens(|this| {
            let advance = |done: usize| bar.set_position(done as u64);
            Ok(Loaded::watched(this.languages, inputs, this.timings, advance)?
                .pack(this.timings)?)
        })?;
        bar.set_message("checking types");
        let diagnostics = batch.check(self.backend(gpu.as_ref()), self.timings)?.diagnostics();
        drop(bar);
        if self.flags.message_format != MessageFormat::Json {
            return Ok(self.report(&batch, &diagnostics));
        }
        console::print(batch.sources().render(&diagnostics, Format::Json))?;
        Ok(status(&diagnostics))
    }

    /// Goes only as far as the stage needs. Up to `types`, a program with errors is still shown.
    pub(crate) fn dump(
        &mut self,
        file: &Path,
        stage: Stage,
        spans: bool,
    ) -> Result<Status, Failure> {
        let too_early = || Failure::Usage("a packed file has no stage before `packed`".into());
        let input = self.read(file)?;
        let mut early = if stage == Stage::Tree { input.tree()? } else { None };
        let loaded = Loaded::new(self.languages, vec![input], self.timings)?;
        if stage == Stage::Surface {
            early = loaded.surface(0).map(|module| text::print(module, spans));
        }
        let batch = loaded.pack(self.timings)?;
        let entry = batch.entries()[0];

        let (text, diagnostics) = match stage {
            Stage::Tree | Stage::Surface => {
                (early.ok_or_else(too_early)?, batch.early_diagnostics())
            }
            Stage::Packed => (batch.packed(entry).to_string(), batch.early_diagnostics()),
            Stage::Core | Stage::Types | Stage::Ir | Stage::Wat => {
                let checked = self.checked(&batch)?;
                let text = match (stage, checked.program(entry)) {
                    (Stage::Core, _) => checked.core().display(entry).to_string(),
                    (Stage::Types, _) => checked.signatures(entry),
                    (Stage::Ir, Some(program)) => program.ir(self.timings).to_string(),
                    (Stage::Wat, Some(program)) => program.wat(self.timings),
                    _ => String::new(),
                };
                (text, checked.diagnostics())
            }
        };
        let is_ended = text.is_empty() || text.ends_with('\n');
        console::print(if is_ended { text } else { text + "\n" })?;
        Ok(self.report(&batch, &diagnostics))
    }

    pub(crate) fn read(&mut self, file: &Path) -> Result<Input, Failure> {
        let read = || Input::read(file, self.flags.lang.as_deref(), self.languages);
        Ok(self.timings.time("read", read)?)
    }

    fn load(&mut self, file: &Path) -> Result<Loaded, Failure> {
        Ok(Loaded::new(self.languages, vec![self.read(file)?], self.timings)?)
    }

    pub(crate) fn checked<'b>(&mut self, batch: &'b Batch) -> Result<Checked<'b>, Failure> {
        let gpu = self.gpu()?;
        Ok(batch.check(self.backend(gpu.as_ref()), self.timings)?)
    }

    /// The GPU, if the user insists on one.
    pub(crate) fn gpu(&mut self) -> Result<Option<Gpu>, Failure> {
        let is_wanted = self.flags.backend == arguments::Backend::Gpu;
        Ok(is_wanted.then(|| Gpu::open(Want::Any, self.timings)).transpose()?)
    }

    /// The same, and the result of work that is done meanwhile.
    fn while_gpu_opens<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Failure>,
    ) -> Result<(T, Option<Gpu>), Failure> {
        if self.flags.backend != arguments::Backend::Gpu {
            return Ok((work(self)?, None));
        }
        let mut opening = Timings::default();
        let (done, gpu) = thread::scope(|scope| {
            let gpu = scope.spawn(|| Gpu::open(Want::Any, &mut opening));
            (work(self), gpu.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
        });
        self.timings.phases.extend(opening.phases);
        self.timings.pipelines = opening.pipelines;
        Ok((done?, Some(gpu?)))
    }

    pub(crate) fn backend<'g>(&self, gpu: Option<&'g Gpu>) -> Backend<'g> {
        match (gpu, self.flags.backend) {
            (Some(gpu), _) => Backend::Gpu(gpu),
            (None, arguments::Backend::Auto) => Backend::Auto,
            (None, _) => Backend::Cpu,
        }
    }

    /// The world, for a session of this file.
    pub(crate) fn surroundings<'g>(
        &self,
        gpu: Option<&'g Gpu>,
        collect_always: bool,
        file: &Path,
    ) -> Surroundings<'g>
    where
        'a: 'g,
    {
        let name = file.file_name().unwrap_or_default().as_encoded_bytes();
        Surroundings {
            languages: self.languages,
            backend: self.backend(gpu),
            collection: collection(collect_always),
            host: Rc::new(RefCell::new(Console {
                arguments: vec![name.into()],
                limits: Limits::default(),
            })),
            read_file: read_data,
            interrupter: Interrupter::default(),
        }
    }

    /// Writes diagnostics to standard error.
    pub(crate) fn report(&self, batch: &Batch, diagnostics: &[Diagnostic]) -> Status {
        console::eprint(batch.sources().render(diagnostics, self.flags.format()));
        status(diagnostics)
    }
}

/// A device or a pipe might never end.
fn read_data(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    std::fs::read(path)
}

fn status(diagnostics: &[Diagnostic]) -> Status {
    if diagnostics.iter().any(is_error) { Status::ERRORS } else { Status::SUCCESS }
}

pub(crate) fn collection(always: bool) -> Collection {
    if always { Collection::Always } else { Collection::WhenFull }
}

pub(crate) fn only_for_wasm() -> Failure {
    Failure::Usage("`--collect-always` applies only to Wasm".into())
}

impl Flags {
    /// How to write diagnostics to standard error.
    pub(crate) fn format(&self) -> Format {
        match self.message_format {
            MessageFormat::Human => Format::Human { color: wants_color(self.color) },
            MessageFormat::Short => Format::Short,
            MessageFormat::Json => Format::Json,
        }
    }
}

fn wants_color(choice: ColorChoice) -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    match choice {
        ColorChoice::Always => true,
        ColorChoice::Never => false,
        ColorChoice::Auto => {
            io::stderr().is_terminal()
                && variable("NO_COLOR").is_empty()
                && variable("TERM") != "dumb"
        }
    }
}
