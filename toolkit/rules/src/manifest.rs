//! `plugin.toml`: the choices that hold throughout a language.

use std::collections::BTreeMap;
use std::ops::Range;

use frontdoor_sdk::surface::{Evaluation, Order, Primitive, Profile};
use frontdoor_sdk::{Code, Diagnostic, Entry, Severity, Source, suggest};
use toml_edit::{Document, Item};

#[rustfmt::skip]
const KEYS: &[&str] = &[
    "name", "extensions", "comment", "block-comment", "expression", "statement", "run-on-load",
    "evaluation", "order", "value-restriction", "scope", "incomplete-match", "modules", "names",
    "types", "values",
];

/// What the names of the shared runtime library's modules start with.
pub(crate) const RUNTIME: &str = "runtime.";

pub(crate) type Table = BTreeMap<String, String>;

/// A plugin's manifest.
#[derive(Clone, Debug)]
pub struct Manifest {
    /// What `--lang` calls the language.
    pub name: String,
    /// The extensions of its files, without the dot. There is at least one.
    pub extensions: Vec<String>,
    /// What starts a line comment.
    pub comment: Option<String>,
    /// What opens and closes a block comment.
    pub block_comment: Option<(String, String)>,
    pub(crate) expression: Option<String>,
    pub(crate) statement: Option<String>,
    pub(crate) runs_on_load: bool,
    pub(crate) profile: Profile,
    pub(crate) is_sequential: bool,
    pub(crate) incomplete_match: Severity,
    pub(crate) modules: Table,
    pub(crate) names: Table,
    pub(crate) types: Table,
    pub(crate) values: Table,
}

impl Manifest {
    /// Reads a manifest, or gives everything that is wrong with it.
    pub fn parse(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let refuse = |range, message: &str| vec![error(source, range, message)];
        let text = &*source.text();
        let is_in_comment = |&at: &usize| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            line.split(['"', '\'']).step_by(2).any(|outside| outside.contains('#'))
        };
        if let Some(at) = source.stray_bytes().find(|at| !is_in_comment(at)) {
            return Err(refuse(Some(at..at + 1), "a manifest must be in UTF-8"));
        }
        let document = Document::parse(text).map_err(|it| refuse(it.span(), it.message()))?;
        let mut reader = Reader { source, table: document.as_table(), errors: Vec::new() };
        let manifest = reader.manifest();
        reader.errors.sort_by_key(|error| error.span.start);
        if reader.errors.is_empty() { Ok(manifest) } else { Err(reader.errors) }
    }

    /// A program that prints a lone expression, if the manifest says how to write one.
    pub fn program_for(&self, expression: &str) -> Option<String> {
        Some(self.expression.as_ref()?.replacen("{}", expression, 1))
    }
}

fn error(source: &Source, range: Option<Range<usize>>, message: &str) -> Diagnostic {
    Diagnostic::error(Code::SYNTAX, source.span(range.unwrap_or_default()), message)
}

struct Reader<'a> {
    source: &'a Source,
    table: &'a toml_edit::Table,
    errors: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn manifest(&mut self) -> Manifest {
        self.check_keys();
        let is_word = |text: &str| {
            !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || "-_+".contains(it))
        };
        let name = self.value("name", "a word in quotes", |it| text(it).filter(|it| is_word(it)));
        let extensions = self.value("extensions", "a list of words without dots", |it| {
            texts(it).filter(|all| !all.is_empty() && all.iter().all(|it| is_word(it)))
        });
        let usual = Profile::default();
        let evaluations = [("eager", Evaluation::Eager), ("lazy", Evaluation::Lazy)];
        let orders = [("left-to-right", usual.order), ("right-to-left", Order::RightToLeft)];
        let severities = [("warning", Severity::Warning), ("error", Severity::Error)];
        let restriction = self.value("value-restriction", "`true` or `false`", Item::as_bool);
        Manifest {
            name: name.unwrap_or_default(),
            extensions: extensions.unwrap_or_default(),
            comment: self.value("comment", "a string", |it| text(it).filter(|it| !it.is_empty())),
            block_comment: self.value("block-comment", "a list of two strings", |it| {
                <[String; 2]>::try_from(texts(it)?).ok().map(Into::into)
            }),
            expression: self.program("expression"),
            statement: self.program("statement"),
            runs_on_load: self
                .value("run-on-load", "`true` or `false`", Item::as_bool)
                .unwrap_or(true),
            profile: Profile {
                evaluation: self.choice("evaluation", evaluations),
                order: self.choice("order", orders),
                value_restriction: restriction.unwrap_or(true),
                ..usual
            },
            is_sequential: self.choice("scope", [("recursive", false), ("sequential", true)]),
            incomplete_match: self.choice("incomplete-match", severities),
            modules: self.table("modules", "a runtime module, such as \"runtime.math\"", |it| {
                it.starts_with(RUNTIME)
            }),
            names: self.table("names", "like \"runtime.math:sin\" or \"%int.add\"", |it| {
                it.starts_with(RUNTIME) && it.contains(':')
                    || it.strip_prefix('%').and_then(Primitive::named).is_some()
            }),
            types: self.table("types", "a string", |_| true),
            values: self.table("values", "a string", |_| true),
        }
    }

    fn check_keys(&mut self) {
        for (key, _) in self.table.iter().filter(|(key, _)| !KEYS.contains(key)) {
            let range = self.table.key(key).and_then(|key| key.span());
            let unknown = error(self.source, range, &format!("a manifest has no key `{key}`"));
            self.errors.push(unknown.suggestion(suggest(key, KEYS.iter().copied())));
        }
        for key in ["name", "extensions"].into_iter().filter(|key| !self.table.contains_key(key)) {
            self.errors.push(error(self.source, None, &format!("the manifest lacks `{key}`")));
        }
    }

    fn value<T>(&mut self, key: &str, what: &str, read: impl Fn(&Item) -> Option<T>) -> Option<T> {
        let item = self.table.get(key)?;
        let value = read(item);
        if value.is_none() {
            self.expected(key, what, item);
        }
        value
    }

    /// A program with a hole for an entry.
    fn program(&mut self, key: &str) -> Option<String> {
        let fits = |it: &String| it.contains("{}") && it.len() < Entry::MARGIN;
        self.value(key, "a short string with `{}` in it", |it| text(it).filter(fits))
    }

    /// The first choice is the default.
    fn choice<T: Copy>(&mut self, key: &str, choices: [(&str, T); 2]) -> T {
        let what = format!("{:?} or {:?}", choices[0].0, choices[1].0);
        let read = |item: &Item| choices.into_iter().find(|it| Some(it.0) == item.as_str());
        self.value(key, &what, read).unwrap_or(choices[0]).1
    }

    fn table(&mut self, key: &str, what: &str, is_valid: impl Fn(&str) -> bool) -> Table {
        self.value(key, "a table", |item| item.is_table_like().then_some(()));
        let entries = self.table.get(key).and_then(Item::as_table_like);
        let mut table = Table::new();
        for (key, item) in entries.into_iter().flat_map(|entries| entries.iter()) {
            match text(item).filter(|it| is_valid(it)) {
                Some(value) => table.extend([(key.to_owned(), value)]),
                None => self.expected(key, what, item),
            }
        }
        table
    }

    fn expected(&mut self, key: &str, what: &str, item: &Item) {
        self.errors.push(error(self.source, item.span(), &format!("`{key}` must be {what}")));
    }
}

fn text(item: &Item) -> Option<String> {
    item.as_str().map(str::to_owned)
}

fn texts(item: &Item) -> Option<Vec<String>> {
    item.as_array()?.iter().map(|value| value.as_str().map(str::to_owned)).collect()
}
