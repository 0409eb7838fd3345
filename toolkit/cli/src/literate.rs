//! The command `literate`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use frontdoor_driver::{Error, Format, SourceMap, is_error, write_atomically};
use frontdoor_sdk::Diagnostic;
use frontdoor_session::{Picture, Progress, Woven, weave};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::Literate;
use crate::compile::Compiler;
use crate::console;
use crate::status::{Failure, Status};

/// How much of a directive the progress bar shows.
const MESSAGE_LENGTH: usize = 40;

impl Compiler<'_> {
    pub(crate) fn literate(&mut self, literate: &Literate) -> Result<Status, Failure> {
        let Literate { file, output, check, stop_on_error, collect_always } = literate;
        let is_piped = file == Path::new("-");
        let output = output
            .clone()
            .unwrap_or_else(|| if is_piped { "-".into() } else { file.with_extension("md") });
        let is_printed = output == Path::new("-");
        if *check && is_printed {
            return Err(Failure::Usage("`--check` needs a file to compare with".into()));
        }
        if file.canonicalize().is_ok_and(|from| output.canonicalize().is_ok_and(|to| from == to)) {
            return Err(Failure::Usage("the output would overwrite the input".into()));
        }
        let input = self.read(file)?;
        let named =
            if is_printed { Path::new(file.file_name().unwrap_or_default()) } else { &output };
        let stem =
            named.file_stem().filter(|_| !(is_piped && is_printed)).unwrap_or("main".as_ref());
        let name = format!("{}-img", stem.to_string_lossy());
        let folder = named.with_file_name(&name);

        let gpu = self.gpu()?;
        let surroundings = self.surroundings(gpu.as_ref(), *collect_always, file);
        let mut bar = Bar::new(self.flags.format(), *stop_on_error);
        let woven = weave(surroundings, &input, &name, &mut bar, self.timings);
        bar.bar.finish_and_clear();
        let Some(woven) = woven? else { return Ok(Status::ERRORS) };
        let mut is_good = woven.failures == 0;
        if *check {
            for path in stale(&woven, &output, &folder) {
                console::eprint(format!("error: {} is out of date\n", path.display()));
                is_good = false;
            }
        } else {
            write(&woven, (!is_printed).then_some(&output), &folder)?;
        }
        Ok(if is_good { Status::SUCCESS } else { Status::ERRORS })
    }
}

/// The document changes only once its pictures are there, and the old ones go only after that.
fn write(woven: &Woven, output: Option<&PathBuf>, folder: &Path) -> Result<(), Failure> {
    for (name, bytes) in &woven.pictures {
        write_picture(&folder.join(name), bytes)?;
    }
    let Some(output) = output else { return console::print(&woven.markdown) };
    write_atomically(output, woven.markdown.as_bytes())?;
    for path in leftovers(woven, folder) {
        fs::remove_file(&path).map_err(|error| Error::Write(path, error))?;
    }
    Ok(())
}

pub(crate) fn write_picture(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    // If the document's own folder is missing, that is the user's mistake.
    match fs::create_dir(folder) {
        Err(error) if !folder.is_dir() => Err(Error::Write(folder.into(), error)),
        _ => write_atomically(path, bytes),
    }
}

fn stale(woven: &Woven, output: &Path, folder: &Path) -> Vec<PathBuf> {
    let pictures = woven.pictures.iter().map(|(name, bytes)| (folder.join(name), &bytes[..]));
    let files = [(output.into(), woven.markdown.as_bytes())].into_iter().chain(pictures);
    let differing =
        files.filter(|(path, bytes)| !fs::read(path).is_ok_and(|found| found == *bytes));
    differing.map(|file| file.0).chain(leftovers(woven, folder)).collect()
}

/// The pictures of an earlier version. Any other file in the folder is the user's.
fn leftovers(woven: &Woven, folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names =
        Vec::from_iter(entries.filter_map(|entry| entry.file_name().into_string().ok()));
    names.retain(|name| Picture::is_file_name(name) && !woven.pictures.contains_key(name));
    names.sort();
    names.into_iter().map(|name| folder.join(name)).collect()
}

/// Shows on standard error, if that is a terminal.
struct Bar {
    bar: ProgressBar,
    format: Format,
    stops_on_error: bool,
}

impl Bar {
    fn new(format: Format, stops_on_error: bool) -> Self {
        let style = ProgressStyle::with_template("{spinner} [{pos}/{len}] {elapsed} {msg}");
        let bar = ProgressBar::new(0).with_style(style.expect("the template is well formed"));
        bar.set_message("compiling");
        bar.enable_steady_tick(Duration::from_millis(100));
        Self { bar, format, stops_on_error }
    }
}

impl Progress for Bar {
    fn directive(&mut self, done: usize, total: usize, text: &str) {
        let start = text.chars().take_while(|it| !it.is_control()).take(MESSAGE_LENGTH);
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        self.bar.set_message(String::from_iter(start));
    }

    fn report(&mut self, sources: &SourceMap, diagnostics: &[Diagnostic]) -> bool {
        if !diagnostics.is_empty() {
            self.bar.suspend(|| console::eprint(sources.render(diagnostics, self.format)));
        }
        !(self.stops_on_error && diagnostics.iter().any(is_error))
    }
}
