//! The commands that write files: `build` and `explore`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use frontdoor_driver::{Blueprint, Loaded, Product, write_atomically};
use frontdoor_editor::Exploration;

use crate::arguments::{Build, Emit};
use crate::compile::{Compiler, collection, only_for_wasm};
use crate::status::{Failure, Status};
use crate::{console, depfile};

impl Compiler<'_> {
    /// `plugin` has the files of the plugin that the program is written for.
    pub(crate) fn build(&mut self, build: &Build, plugin: &[PathBuf]) -> Result<Status, Failure> {
        let product = match &build.export[..] {
            [] if build.web => Product::Page,
            [] => Product::Command,
            names => Product::Library(names),
        };
        if build.collect_always && build.emit != Emit::Wasm {
            return Err(only_for_wasm());
        }
        let has_companions = product != Product::Command || build.source_map;
        let name = build.output.file_name().unwrap_or_default().to_string_lossy();
        if has_companions && (build.emit != Emit::Wasm || name == "-" || build.output.is_dir()) {
            let flags = "`--web`, `--export` and `--source-map`";
            return Err(Failure::Usage(format!(
                "{flags} write files beside a Wasm file, such as `-o a.wasm`"
            )));
        }
        if build.depfile.is_some() && name == "-" {
            return Err(Failure::Usage(
                "`--depfile` needs an output file, such as `-o a.wasm`".into(),
            ));
        }

        let input = self.read(&build.file)?;
        let is_packed = input.language.is_none();
        let loaded = Loaded::exporting(self.languages, vec![input], &build.export, self.timings)?;
        let batch = loaded.pack(self.timings)?;
        // The sources in a packed file only remember where they once were.
        let sources = batch.sources().files().filter(|it| !it.is_library && !is_packed);
        let sources = sources.map(|it| PathBuf::from(&*it.path)).chain([build.file.clone()]);
        let inputs = BTreeSet::from_iter(sources.chain(plugin.to_vec()).filter(|it| it.is_file()));
        let spare = |output: &Path| inputs.iter().try_for_each(|input| spare(input, output));
        spare(&build.output)?;
        let checked = self.checked(&batch)?;
        self.report(&batch, &checked.diagnostics());
        let Some(program) = checked.program(batch.entries()[0]) else { return Ok(Status::ERRORS) };
        if let Some(path) = &build.depfile {
            let path = path.clone().unwrap_or_else(|| build.output.with_added_extension("d"));
            spare(&path)?;
            write(&path, &depfile::rule(&build.output, &inputs)?)?;
        }
        if build.emit == Emit::Packed {
            return write(&build.output, &batch.save()).map(|()| Status::SUCCESS);
        }
        let (source_map, collection) = (build.source_map, collection(build.collect_always));
        let plan = Blueprint { name: &name, product, source_map, collection };
        let mut files = program.artefacts(&plan, self.timings)?;
        let module = files.pop().expect("the module is last");
        let beside = |name: &str| build.output.with_file_name(name);
        files.iter().try_for_each(|file| spare(&beside(&file.name)))?;
        files.iter().try_for_each(|file| write(&beside(&file.name), &file.bytes))?;
        write(&build.output, &module.bytes).map(|()| Status::SUCCESS)
    }

    /// A program with errors still has its page, which shows them.
    pub(crate) fn explore(&mut self, file: &Path, output: &Path) -> Result<Status, Failure> {
        spare(file, output)?;
        let input = self.read(file)?;
        let language = input.language.clone();
        let loaded = Loaded::new(self.languages, vec![input], self.timings)?;
        let surface = loaded.all_surface().cloned().collect();
        let batch = loaded.pack(self.timings)?;
        let checked = self.checked(&batch)?;
        let exploration = Exploration { language, surface, batch: &batch, checked: &checked };
        write(output, self.timings.time("explore", || exploration.page()).as_bytes())?;
        Ok(self.report(&batch, &checked.diagnostics()))
    }
}

fn spare(input: &Path, output: &Path) -> Result<(), Failure> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(from), Ok(to)) if from == to => {
            Err(Failure::Usage("the output would overwrite the input".into()))
        }
        _ => Ok(()),
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if path == Path::new("-") { console::print(bytes) } else { Ok(write_atomically(path, bytes)?) }
}
