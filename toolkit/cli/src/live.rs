//! The commands that go on checking as files change: `lsp` and `check --watch`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use frontdoor_driver::{Input, Report, Workspace, is_error};
use frontdoor_editor::{Ending, Options, serve};
use notify::{RecursiveMode, Watcher};

use crate::arguments::MessageFormat;
use crate::compile::Compiler;
use crate::status::{Failure, Status};
use crate::{cache_folder, console};

/// How long files must be left alone before they are read. Saving one often takes several steps.
const QUIET: Duration = Duration::from_millis(30);
/// How many such waits a stream of changes can impose.
const MOST_WAITS: usize = 200;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// The report on each program, or why they cannot be listed.
type Round = Result<Vec<Arc<Report>>, String>;

impl Compiler<'_> {
    pub(crate) fn lsp(&mut self) -> Result<Status, Failure> {
        let named = self.flags.lang.as_deref().map(|name| self.languages.named(name));
        let language = named.transpose()?.cloned();
        let library = cache_folder(self.flags).map(|folder| folder.join("library"));
        let gpu = self.gpu()?;
        let workspace = Workspace::new(self.languages, self.backend(gpu.as_ref()));
        Ok(match serve(workspace, Options { language, library }, io::stdin(), io::stdout()) {
            Ending::Orderly => Status::SUCCESS,
            Ending::Abrupt => Status::ERRORS,
        })
    }

    /// Checks again whenever a file that was read, or looked for, changes.
    pub(crate) fn watch(&mut self, paths: &[PathBuf]) -> Result<Status, Failure> {
        if paths.iter().any(|path| path == Path::new("-")) {
            return Err(Failure::Usage("standard input cannot be watched".into()));
        }
        // A mistake in the command ends it, but a file that goes missing later may come back.
        Input::read_all(paths, self.flags.lang.as_deref(), self.languages)?;
        let gpu = self.gpu()?;
        let mut workspace = Workspace::new(self.languages, self.backend(gpu.as_ref()));
        let (sender, changes) = channel();
        let handler = move |event: notify::Result<notify::Event>| {
            // Reading the files must not count as changing them.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                sender.send(()).unwrap_or_default();
            }
        };
        let mut watcher = notify::recommended_watcher(handler).map_err(unwatchable)?;
        let (mut watched, mut shown) = (BTreeMap::new(), None);
        loop {
            let round = self.round(paths, &mut workspace);
            if shown.as_ref().is_none_or(|shown| !is_same(shown, &round)) {
                self.show(&round)?;
            }
            let wanted = folders(paths, &round);
            let new = Vec::from_iter(wanted.iter().filter(|it| watched.get(it.0) != Some(it.1)));
            for &(folder, &mode) in &new {
                watcher.watch(folder, mode).map_err(unwatchable)?;
            }
            // What changed in a folder before it was watched is found by going round again.
            if new.is_empty() {
                wait(&changes)?;
            }
            (watched, shown) = (wanted, Some(round));
        }
    }

    fn round(&mut self, paths: &[PathBuf], workspace: &mut Workspace) -> Round {
        let inputs = Input::read_all(paths, self.flags.lang.as_deref(), self.languages);
        let inputs = inputs.map_err(|error| error.to_string())?;
        let entries = BTreeSet::from_iter(inputs.iter().map(|input| &*input.path));
        workspace.retain(|entry| entries.contains(entry));
        Ok(inputs.iter().map(|input| workspace.report(input, self.timings)).collect())
    }

    fn show(&self, round: &Round) -> Result<(), Failure> {
        if self.flags.message_format == MessageFormat::Human && io::stderr().is_terminal() {
            console::eprint(CLEAR_SCREEN);
        }
        let (mut seen, mut errors, mut warnings) = (BTreeSet::new(), 0, 0);
        let mut failures = Vec::from_iter(round.as_ref().err().cloned());
        for report in round.iter().flatten() {
            let Ok((diagnostics, sources)) = &report.outcome else {
                failures.extend(report.outcome.as_ref().err().map(ToString::to_string));
                continue;
            };
            for diagnostic in diagnostics {
                let text = sources.render(std::slice::from_ref(diagnostic), self.flags.format());
                // A file that several programs import speaks once.
                if seen.insert(text.clone()) {
                    *(if is_error(diagnostic) { &mut errors } else { &mut warnings }) += 1;
                    match self.flags.message_format {
                        MessageFormat::Json => console::print(text)?,
                        _ => console::eprint(text),
                    }
                }
            }
        }
        failures.iter().for_each(|failure| console::eprint(format!("error: {failure}\n")));
        let count =
            |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (errors, warnings) =
            (count(errors + failures.len(), "error"), count(warnings, "warning"));
        console::eprint(format!("{errors} and {warnings}; watching for changes\n"));
        Ok(())
    }
}

fn is_same(earlier: &Round, later: &Round) -> bool {
    let is_same = |a: &Arc<Report>, b: &Arc<Report>| match (&a.outcome, &b.outcome) {
        (Err(a), Err(b)) => a.to_string() == b.to_string(),
        _ => Arc::ptr_eq(a, b),
    };
    match (earlier, later) {
        (Ok(a), Ok(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        _ => earlier.as_ref().err() == later.as_ref().err(),
    }
}

/// Folders are watched rather than files, which an editor replaces when it saves them.
fn folders(paths: &[PathBuf], round: &Round) -> BTreeMap<PathBuf, RecursiveMode> {
    let named = Vec::from_iter(paths.iter().filter_map(|path| std::path::absolute(path).ok()));
    let (trees, files): (Vec<&Path>, Vec<&Path>) =
        named.iter().map(|it| &**it).partition(|it| it.is_dir());
    let read = round.iter().flatten().flat_map(|report| report.inputs.paths().map(|it| it.0));
    let outside = read.chain(files).filter(|path| !trees.iter().any(|tree| path.starts_with(tree)));
    let parents = outside.filter_map(|path| path.ancestors().skip(1).find(|it| it.is_dir()));
    let parents = parents.map(|folder| (folder.into(), RecursiveMode::NonRecursive));
    parents.chain(trees.iter().map(|&tree| (tree.into(), RecursiveMode::Recursive))).collect()
}

fn wait(changes: &Receiver<()>) -> Result<(), Failure> {
    changes.recv().map_err(|_| Failure::Usage("the system has stopped watching".into()))?;
    (0..MOST_WAITS).find(|_| changes.recv_timeout(QUIET).is_err());
    changes.try_iter().for_each(drop);
    Ok(())
}

fn unwatchable(error: notify::Error) -> Failure {
    Failure::Usage(format!("cannot watch for changes: {error}"))
}
