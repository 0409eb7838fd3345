//! The REPL and literate documents. A file is loaded as by `#use`, and an entry is a phrase.

mod value;

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::surface::Namespace;
use frontdoor_sdk::{Comment, Entry, Form, Interactive, Interface, Parsed, Reading, Source};

use crate::env::{Constructor, Env, Record, Value};
use crate::module::Module;
use crate::syntax::Kind;
use crate::{File, Ocaml, library, prescan, read};

/// What a file is to a session.
pub(crate) enum Role {
    /// Nothing.
    Module,
    /// The file that is loaded.
    Loaded,
    /// An entry, which starts in the scope of this module.
    Entry(Arc<str>),
}

/// The interface of a session's file or entry: all that was in scope at its end.
pub(crate) struct Ending {
    pub(crate) env: Env,
    /// The constructors and fields that a known type can choose, though they are not in scope.
    pub(crate) nested: Env,
    /// The other files that it names.
    pub(crate) files: BTreeMap<Arc<str>, Arc<Env>>,
}

impl Interactive for Ocaml {
    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let file = |source: Source| File {
            syntax: read(&source),
            source,
            role: Role::Entry(entry.scope.clone()),
        };
        let phrase = file(entry.source.clone());
        let is_expression = phrase.syntax.as_ref().is_ok_and(|(tree, _)| {
            let mut items = tree.root().children().map(|item| item.kind());
            !tree.root().has_error()
                && (items.next(), items.next()) == (Some(Kind::ExpressionItem), None)
        });
        let (form, file) = match is_expression {
            true => (Form::Value, file(entry.wrapped(&format!("let {} = ", Entry::NAME), ""))),
            false => (Form::Definitions, phrase),
        };
        vec![Reading { form, parsed: Box::new(file) }]
    }

    fn file(&self, source: Source) -> Option<Box<dyn Parsed>> {
        Some(Box::new(File { syntax: read(&source), source, role: Role::Loaded }))
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        let ranges = prescan::comments(source).into_iter();
        ranges.filter_map(|range| Comment::between(&source.bytes, range, "(*", "*)")).collect()
    }

    fn value(&self, value: &frontdoor_sdk::Value) -> String {
        value::printed(value).to_string()
    }

    fn answer(&self, value: &str, ty: &str) -> String {
        format!("- : {ty} = {value}")
    }

    fn continues(&self, _: &str, line: &str) -> bool {
        line.starts_with([' ', '\t', '|']) || matches!(line.split(' ').next(), Some("and" | "in"))
    }

    fn terminator(&self) -> Option<&str> {
        Some(";;")
    }

    fn names(&self, scope: &Interface) -> Option<Vec<String>> {
        let Ending { env, files, .. } = scope.downcast_ref()?;
        let mut names = spellings(env);
        for (module, env) in files.iter().filter(|it| library::file(it.0).is_none()) {
            names.extend(spellings(env).iter().map(|member| format!("{module}.{member}")));
        }
        for module in library::modules() {
            let written = library::unqualify(&module);
            let text = library::file(&module).map_or("", |file| file.text);
            let real =
                library::real_names(written).filter(|it| it.0 == Namespace::Value).map(|it| it.1);
            let external =
                text.lines().filter_map(|it| it.strip_prefix("external ")?.split(' ').next());
            let members = real.chain(external).filter(|name| !library::is_private(name));
            names.extend(members.map(|name| format!("{written}.{name}")));
        }
        Some(names)
    }
}

/// The names in a structure and in those inside it.
fn spellings(env: &Env) -> Vec<String> {
    let values = env.members::<Value>().map(|it| it.0);
    let own = values.chain(env.spellings::<Constructor>()).chain(env.spellings::<Record>());
    let nested = env.members::<Module>().flat_map(|(name, module)| {
        let inside = module.structure().map(|env| spellings(env)).unwrap_or_default();
        inside.into_iter().map(move |member| format!("{name}.{member}"))
    });
    own.map(str::to_owned).chain(nested).collect()
}
