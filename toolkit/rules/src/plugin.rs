//! The frontend: a language's library, and each of its files as a module.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use frontdoor_sdk::surface::text::sexp::{self, Kind, Sexp, Symbol};
use frontdoor_sdk::surface::{Import, Module, Name, Span, text};
use frontdoor_sdk::syntax::UntypedTree;
use frontdoor_sdk::tree_sitter::Language;
use frontdoor_sdk::{
    Code, Diagnostic, Frontend, Highlights, Interactive, Interfaces, LibraryFile, Lowered, Parsed,
    Request, Source, Wording,
};

use crate::expand::{self, Origins};
use crate::forms::{head, one_or_many, symbol, visit};
use crate::manifest::RUNTIME;
use crate::rules::Rules;
use crate::sequence::{Sequence, Serials};
use crate::{Manifest, load};

/// A language that is defined by rules. It is cheap to clone.
#[derive(Clone)]
pub struct Plugin(pub(crate) Arc<Definition>);

pub(crate) struct Definition {
    manifest: Manifest,
    extensions: Vec<&'static str>,
    pub(crate) language: Language,
    library: Library,
    pub(crate) rules: Rules,
    highlights: OnceLock<String>,
}

/// The modules that every program sees. The text of the first is the rules file itself, so that an
/// error in a built-in item points there.
pub(crate) struct Library {
    builtin: (Arc<str>, LibraryFile),
    prelude: Option<(Arc<str>, LibraryFile)>,
}

impl Library {
    /// The module that a template means by a qualifier, unless that is a prelude which is not there.
    pub(crate) fn resolve(&self, qualifier: &Arc<str>) -> Option<Arc<str>> {
        match &**qualifier {
            "builtin" => Some(self.builtin.0.clone()),
            "prelude" => Some(self.prelude.as_ref()?.0.clone()),
            _ => Some(qualifier.clone()),
        }
    }

    fn modules(&self) -> impl Iterator<Item = &(Arc<str>, LibraryFile)> {
        [&self.builtin].into_iter().chain(&self.prelude)
    }
}

/// A frontend lends out its library as if that were built in, and lasts as long as the process.
fn keep(text: &str) -> &'static str {
    text.to_owned().leak()
}

impl Plugin {
    /// Checks the rules against the grammar, whose version the tree-sitter library must support.
    pub fn new(
        manifest: Manifest,
        language: Language,
        rules: &Source,
        prelude: Option<&Source>,
    ) -> Result<Self, Vec<Diagnostic>> {
        let module = |part: &str, source: &Source| {
            let text = keep(&String::from_utf8_lossy(&source.bytes));
            (
                format!("{}.{part}", manifest.name).into(),
                LibraryFile { path: keep(&source.path), text },
            )
        };
        let prelude = prelude.map(|source| module("prelude", source));
        let library = Library { builtin: module("builtin", rules), prelude };
        let loaded = load::rules(rules, &language, &library)?;
        builtin(&manifest, rules).map_err(|error| vec![load::notation(error)])?;
        let extensions = manifest.extensions.iter().map(|it| keep(it)).collect();
        let (rules, highlights) = (loaded, OnceLock::new());
        Ok(Self(Arc::new(Definition {
            manifest,
            extensions,
            language,
            library,
            rules,
            highlights,
        })))
    }

    /// Gives it the query by which an editor colours it, unless it has one.
    pub fn highlight_with(&self, query: String) {
        self.0.highlights.get_or_init(|| query);
    }

    /// Imports come from templates, so a file is expanded before they are asked for.
    pub(crate) fn expanded(&self, source: Source) -> File {
        let tree = UntypedTree::parse(&self.0.language, source);
        let errors = tree.errors();
        let expanded = if errors.is_empty() {
            expand::nodes(&self.0.rules, &tree, &[tree.root()])
        } else {
            Err(errors)
        };
        File { plugin: self.0.clone(), tree, expanded, scope: None }
    }

    /// Its manifest.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// Finds the rules that read a field which their kind lacks. A parser does not know which kind has
    /// which fields, so this needs the text of `node-types.json`, and finds nothing in any other text.
    pub fn check_fields(&self, node_types: &str) -> Vec<Diagnostic> {
        let node_types = serde_json::from_str::<Vec<_>>(node_types);
        node_types.map_or(Vec::new(), |it| load::misplaced_fields(&self.0.rules, &it))
    }

    /// The grammar's kinds of node that the rules never mention, other than comments, in order of name.
    pub fn unhandled(&self) -> Vec<&str> {
        let is_unhandled =
            |it: &&str| !self.0.rules.handled.contains(*it) && !it.ends_with("comment");
        BTreeSet::from_iter(load::kinds(&self.0.language).filter(is_unhandled))
            .into_iter()
            .collect()
    }
}

impl Frontend for Plugin {
    fn name(&self) -> &str {
        &self.0.manifest.name
    }

    fn extensions(&self) -> &[&str] {
        &self.0.extensions
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        let plugin = self.0.clone();
        if source.is_library && source.module == plugin.library.builtin.0 {
            return Box::new(Builtin { plugin, source });
        }
        Box::new(self.expanded(source))
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        self.0.library.modules().find(|it| &*it.0 == module).map(|it| it.1)
    }

    fn highlights(&self) -> Option<Highlights<'_>> {
        Some(Highlights {
            grammar: self.0.language.clone(),
            query: self.0.highlights.get().map(String::as_str),
        })
    }

    fn wording(&self) -> &dyn Wording {
        &self.0.manifest
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

/// The module of the manifest's names and the rules' built-in items.
fn builtin(manifest: &Manifest, source: &Source) -> Result<Module, text::Error> {
    let start = source.span(0..0);
    let form = |kind| Sexp { position: start, spans: Vec::new(), kind };
    let mut forms = Vec::new();
    for block in
        sexp::read(&source.bytes, source.base)?.iter().filter(|it| head(it) == Some("builtin"))
    {
        forms.extend_from_slice(&one_or_many(block)[1..]);
    }
    let imports = forms.iter().take_while(|it| head(it) == Some("import")).count();
    let names = manifest.names.iter().map(|(name, target)| {
        let target = target.split_once(':').map_or_else(
            || symbol(&**target, false),
            |(module, name)| {
                Kind::Symbol(Symbol {
                    module: Some(module.into()),
                    name: Name::numbered(name, 0),
                    quoted: true,
                })
            },
        );
        form(Kind::List([symbol("define", false), symbol(&**name, true), target].map(form).into()))
    });
    forms.splice(imports..imports, names);
    let runtime = qualifiers(&mut forms, &format!("{}.builtin", manifest.name));
    let mut module = text::parse_forms(&forms, &source.module)?;
    module.imports.extend(runtime);
    Ok(module)
}

/// Drops the qualifiers by which a module names itself, and gives the runtime modules that it names.
fn qualifiers(forms: &mut [Sexp], own: &str) -> Vec<Import> {
    let mut imports = Vec::<Import>::new();
    let mut inspect = |form: &mut Sexp| {
        let span = form.span();
        let Kind::Symbol(Symbol { module: qualifier, .. }) = &mut form.kind else { return };
        qualifier.take_if(|module| &**module == own);
        if let Some(module) = qualifier
            && module.starts_with(RUNTIME)
            && imports.iter().all(|it| it.module != *module)
        {
            imports.push(Import { span, module: module.clone(), open: false });
        }
    };
    forms.iter_mut().for_each(|form| visit(form, &mut inspect));
    imports
}

/// The interface of a module.
#[derive(Default)]
struct Ending {
    /// What its importers must know.
    serials: Serials,
    /// What an entry needs to go on from its end: its imports and then itself, as forms.
    imports: Vec<Sexp>,
    sequence: Sequence,
}

/// The interface of a file if it could not be lowered. Its importers are then not
/// lowered either, since every name that they took from it would be a false error.
struct Broken;

fn broken(source: &Source, manifest: &Manifest, diagnostics: Vec<Diagnostic>) -> Lowered {
    let (name, profile) = (source.module.clone(), manifest.profile);
    let module = Module { name, profile, imports: Vec::new(), items: Vec::new() };
    Lowered { module, interface: Arc::new(Broken), diagnostics }
}

struct Builtin {
    plugin: Arc<Definition>,
    source: Source,
}

impl Parsed for Builtin {
    fn imports(&self) -> Vec<Request> {
        Vec::new()
    }

    fn lower(self: Box<Self>, _: &Interfaces) -> Lowered {
        let manifest = &self.plugin.manifest;
        match builtin(manifest, &self.source) {
            Ok(module) => Lowered {
                module: Module { profile: manifest.profile, ..module },
                interface: Arc::new(Ending::default()),
                diagnostics: Vec::new(),
            },
            Err(error) => broken(&self.source, manifest, vec![load::notation(error)]),
        }
    }

    fn tree(&self) -> String {
        String::from_utf8_lossy(&self.source.bytes).into()
    }
}

pub(crate) struct File {
    pub(crate) plugin: Arc<Definition>,
    pub(crate) tree: UntypedTree,
    pub(crate) expanded: Result<(Vec<Sexp>, Origins), Vec<Diagnostic>>,
    /// For an entry of a session, the module in whose scope it starts.
    pub(crate) scope: Option<Arc<str>>,
}

/// The module that an `import` form names.
fn imported(form: &Sexp) -> Option<(Span, &Arc<str>)> {
    match form.items()? {
        [first, name @ Sexp { kind: Kind::Symbol(it), .. }, ..]
            if first.word() == Some("import") =>
        {
            Some((name.span(), &it.name.text))
        }
        _ => None,
    }
}

impl Definition {
    /// The library modules that come before a file.
    fn implicit(&self, source: &Source) -> impl Iterator<Item = Arc<str>> {
        let modules = self.library.modules().map(|it| it.0.clone());
        modules.take_while(|module| !(source.is_library && *module == source.module))
    }

    fn module(
        &self,
        source: &Source,
        forms: Vec<Sexp>,
        origins: &Origins,
        scope: Option<&str>,
        interfaces: &Interfaces,
    ) -> Result<(Module, Ending), Vec<Diagnostic>> {
        let ending = |module: &str| interfaces.get(module)?.downcast_ref::<Ending>();
        let serials = |module: &str| Some(&ending(module)?.serials);
        let (mut forms, mut items): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|it| head(it) == Some("import"));
        let (mut sequence, mut imports, mut errors) = (Sequence::default(), Vec::new(), Vec::new());
        for module in self.implicit(source) {
            sequence.import(module.clone(), true, serials(&module).unwrap_or(&Serials::default()));
            imports.push(Import { span: source.span(0..0), module, open: true });
        }
        let earlier = scope.and_then(ending);
        sequence = earlier.map_or(sequence, |earlier| earlier.sequence.clone());
        for form in &mut forms {
            let Some((span, name)) = imported(form).map(|(span, name)| (span, name.clone())) else {
                continue;
            };
            let Kind::List(parts) = &mut form.kind else { continue };
            let has = |option| parts.iter().position(|it| it.keyword() == Some(option));
            let (is_open, alias) = (has(":open").is_some(), has(":as"));
            if let Some(target) = self.manifest.modules.get(&*name) {
                if alias.is_none() {
                    parts.extend([Kind::Keyword(":as".into()).into(), parts[1].clone()]);
                }
                parts[1].kind = symbol(&**target, true);
            } else if let Some(serials) = serials(&name) {
                if let Some(Kind::Symbol(short)) =
                    alias.and_then(|it| Some(&parts.get(it + 1)?.kind))
                {
                    sequence.import(short.name.text.clone(), false, serials);
                }
                sequence.import(name, is_open, serials);
            } else {
                let error =
                    Diagnostic::error(Code::UNBOUND, span, format!("unknown module `{name}`"));
                let exposed = self.manifest.modules.keys().map(String::as_str);
                let note = format!("there is no other file `{name}.{}` here", self.extensions[0]);
                errors.push(error.suggestion(frontdoor_sdk::suggest(&name, exposed)).note(note));
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let runtime = qualifiers(&mut items, &source.module);
        let serials = if self.manifest.is_sequential {
            sequence.items(&mut items)
        } else {
            Serials::default()
        };
        forms.splice(..0, earlier.iter().flat_map(|earlier| earlier.imports.clone()));
        let itself =
            [symbol("import", false), symbol(&*source.module, true), Kind::Keyword(":open".into())];
        let itself = Kind::List(itself.map(Sexp::from).into()).into();
        let ending = Ending { serials, imports: [&forms[..], &[itself]].concat(), sequence };
        forms.append(&mut items);
        let module = text::parse_forms(&forms, &source.module)
            .map_err(|error| vec![origins.blame(error, &self.rules)])?;
        imports.extend(module.imports.into_iter().chain(runtime));
        let (name, profile) = (source.module.clone(), self.manifest.profile);
        Ok((Module { name, profile, imports, items: module.items }, ending))
    }
}

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        let (plugin, source) = (&self.plugin, self.tree.source());
        let library = |module| Request { span: source.span(0..0), module, files: Vec::new() };
        let written = self.expanded.iter().flat_map(|it| &it.0).filter_map(imported);
        let neighbours = written.filter(|it| !plugin.manifest.modules.contains_key(&**it.1)).map(
            |(span, module)| {
                let files = plugin.extensions.iter().map(|it| format!("{module}.{it}")).collect();
                Request { span, module: module.clone(), files }
            },
        );
        plugin.implicit(source).map(library).chain(neighbours).collect()
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        let Self { plugin, tree, expanded, scope } = *self;
        let outcome = expanded.and_then(|(forms, origins)| {
            if interfaces.values().any(|it| it.is::<Broken>()) {
                return Err(Vec::new());
            }
            plugin.module(tree.source(), forms, &origins, scope.as_deref(), interfaces)
        });
        match outcome {
            Ok((module, ending)) => {
                Lowered { module, interface: Arc::new(ending), diagnostics: Vec::new() }
            }
            Err(errors) => broken(tree.source(), &plugin.manifest, errors),
        }
    }

    fn tree(&self) -> String {
        self.tree.to_string()
    }
}
