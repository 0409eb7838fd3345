//! Finds and loads rule plugins, and performs `plugin new`, `plugin test` and `plugin list`.

use std::path::{Path, PathBuf};

use frontdoor_driver::{Backend, Gpu, Languages, Timings};
use frontdoor_gpu::Want;
use frontdoor_plugin::{Door, Error, Folder, Verdict};
use frontdoor_sdk::Frontend;

use crate::arguments::{self, Flags};
use crate::status::{Failure, Status};
use crate::{cache_folder, console};

/// The built-in frontends, and the plugins that the user has named or installed.
pub(crate) struct Catalogue<'a> {
    frontends: Vec<Box<dyn Frontend>>,
    /// Each with whether it was named on the command line.
    plugins: Vec<(Folder, bool)>,
    flags: &'a Flags,
}

impl<'a> Catalogue<'a> {
    /// Reads the manifests. A named plugin takes the place of an installed one of its name.
    pub(crate) fn new(
        frontends: Vec<Box<dyn Frontend>>,
        flags: &'a Flags,
    ) -> Result<Self, Failure> {
        let mut catalogue = Self { frontends, plugins: Vec::new(), flags };
        let installed = installed_folder().map(|parent| Folder::find(&parent)).unwrap_or_default();
        for (path, is_named) in
            flags.plugin.iter().map(|it| (it, true)).chain(installed.iter().map(|it| (it, false)))
        {
            let folder = Folder::open(path).map_err(|error| failure(error, flags))?;
            let is_replaced = catalogue
                .plugins
                .iter()
                .any(|(it, named)| *named && it.manifest.name == folder.manifest.name);
            if is_named || !is_replaced {
                catalogue.refuse_clash(&folder)?;
                catalogue.plugins.push((folder, is_named));
            }
        }
        Ok(catalogue)
    }

    /// Each language's name, extensions and origin.
    fn rows(&self) -> Vec<(&str, Vec<&str>, String)> {
        let built_in = self
            .frontends
            .iter()
            .map(|it| (it.name(), it.extensions().to_vec(), "built in".to_owned()));
        let plugins = self.plugins.iter().map(|(Folder { manifest, path, .. }, _)| {
            (
                &*manifest.name,
                manifest.extensions.iter().map(|it| &**it).collect(),
                path.display().to_string(),
            )
        });
        built_in
            .chain([("surface", vec!["surface", "packed"], "built in".into())])
            .chain(plugins)
            .collect()
    }

    fn refuse_clash(&self, Folder { manifest, path, .. }: &Folder) -> Result<(), Failure> {
        for (name, extensions, origin) in self.rows() {
            let claimed =
                match manifest.extensions.iter().find(|it| extensions.contains(&it.as_str())) {
                    Some(extension) => format!("the extension `.{extension}`"),
                    None if name == manifest.name => format!("the name `{name}`"),
                    None => continue,
                };
            return Err(Failure::Usage(format!(
                "the plugin in {} claims {claimed}, which belongs to {name} ({origin})",
                path.display()
            )));
        }
        Ok(())
    }

    /// The files of the plugin that an input is written for, if it is.
    pub(crate) fn files_for(&self, input: &Path) -> Result<Vec<PathBuf>, Failure> {
        let extension = input.extension().unwrap_or_default().to_string_lossy();
        let lang = self.flags.lang.as_deref().unwrap_or(&extension);
        let mut folders = self.plugins.iter().map(|(folder, _)| folder);
        let is_its = |it: &Folder| {
            it.manifest.name == lang || it.manifest.extensions.iter().any(|it| it == lang)
        };
        let files = folders.find(|it| is_its(it)).map(Folder::files).transpose();
        Ok(files.map_err(|error| failure(error, self.flags))?.unwrap_or_default())
    }

    /// Loads the named plugins, and those installed ones that these inputs could need.
    pub(crate) fn load(
        mut self,
        inputs: &[PathBuf],
        timings: &mut Timings,
    ) -> Result<Languages, Failure> {
        let lang = self.flags.lang.as_deref();
        for (folder, is_named) in self.plugins {
            let is_its =
                |extension: &str| folder.manifest.extensions.iter().any(|it| it == extension);
            let is_needed = |input: &PathBuf| {
                input.is_dir() || input.extension().is_some_and(|it| is_its(&it.to_string_lossy()))
            };
            if is_named
                || lang.is_some_and(|it| it == folder.manifest.name || is_its(it))
                || inputs.iter().any(is_needed)
            {
                let plugin =
                    timings.time("plugins", || folder.load(cache_folder(self.flags).as_deref()));
                self.frontends.push(Box::new(plugin.map_err(|error| failure(error, self.flags))?));
            }
        }
        Ok(cached(Languages::new(self.frontends), self.flags))
    }

    pub(crate) fn list(&self) -> Result<Status, Failure> {
        for (name, extensions, origin) in self.rows() {
            console::print(format!("{name}\t.{}\t{origin}\n", extensions.join(" .")))?;
        }
        Ok(Status::SUCCESS)
    }
}

fn installed_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("FRONTDOOR_PLUGINS").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("frontdoor").join("plugins")))
}

fn cached(languages: Languages, flags: &Flags) -> Languages {
    match cache_folder(flags) {
        Some(folder) => languages.with_cache(&folder),
        None => languages,
    }
}

/// Shows a plugin's own diagnostics, if it has any, and gives what is left to say.
fn failure(error: Error, flags: &Flags) -> Failure {
    match error {
        Error::Driver(error) => return error.into(),
        Error::Invalid(_, ref sources, ref diagnostics) => {
            console::eprint(sources.render(diagnostics, flags.format()))
        }
        _ => {}
    }
    Failure::Usage(error.to_string())
}

pub(crate) fn new(folder: &Path, door: Door, flags: &Flags) -> Result<Status, Failure> {
    let (name, folder) = (
        frontdoor_plugin::create(folder, door).map_err(|error| failure(error, flags))?,
        folder.display(),
    );
    console::print(match door {
        Door::Rules => format!(
            "Created the language `{name}`. Try it with:\n  frontdoor plugin test {folder}\n"
        ),
        Door::Rust => format!(
            "Created the language `{name}`. Try it with:\n  cd {folder} && cargo run -- run hello.{name}\n"
        ),
    })?;
    Ok(Status::SUCCESS)
}

pub(crate) fn test(
    path: &Path,
    bless: bool,
    flags: &Flags,
    timings: &mut Timings,
) -> Result<Status, Failure> {
    let failure = |error| failure(error, flags);
    let folder = Folder::open(path).map_err(failure)?;
    let examples = folder.examples().map_err(failure)?;
    let plugin = folder.load(cache_folder(flags).as_deref()).map_err(failure)?;
    let languages = cached(Languages::new(vec![Box::new(plugin.clone())]), flags);
    let gpu = (flags.backend == arguments::Backend::Gpu)
        .then(|| Gpu::open(Want::Any, timings))
        .transpose()?;
    let backend = gpu.as_ref().map_or(Backend::Cpu, Backend::Gpu);

    let mut differing = 0;
    for example in &examples {
        let verdict = example
            .test(languages.named(plugin.name())?, &languages, backend, bless)
            .map_err(failure)?;
        let (word, detail) = match difference(&verdict) {
            None => ("ok", String::new()),
            Some(detail) if bless => ("blessed", detail),
            Some(detail) => ("FAILED", detail),
        };
        differing += usize::from(verdict.expected != verdict.found);
        console::print(format!("{word:8}{}\n{detail}", example.path.display()))?;
    }
    if let unhandled @ [_, ..] = &plugin.unhandled()[..] {
        console::print(format!("\nno rule handles: {}\n", unhandled.join(", ")))?;
    }
    let outcome = if bless { "blessed" } else { "failed" };
    console::print(format!("\n{} passed, {differing} {outcome}\n", examples.len() - differing))?;
    Ok(if examples.is_empty() || (differing > 0 && !bless) {
        Status::ERRORS
    } else {
        Status::SUCCESS
    })
}

/// The first line at which two transcripts part.
fn difference(Verdict { expected, found }: &Verdict) -> Option<String> {
    let index = (0..expected.len().max(found.len()))
        .find(|&index| expected.get(index) != found.get(index))?;
    let [expected, found] =
        [expected, found].map(|lines| lines.get(index).map_or("(nothing more)", |line| line));
    Some(format!(
        "        line {} of the transcript\n        expected: {expected}\n        found:    {found}\n",
        index + 1
    ))
}
