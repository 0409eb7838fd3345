//! From `rules.scm` to [`Rules`], with every name checked against the grammar.

mod checks;
mod directive;
mod template;

use frontdoor_sdk::fixity::{Associativity, Fixity};
use frontdoor_sdk::surface::Span;
use frontdoor_sdk::surface::text::{self, sexp, sexp::Sexp};
use frontdoor_sdk::tree_sitter::Language;
use frontdoor_sdk::{Code, Diagnostic, Source, suggest};

pub(crate) use checks::misplaced_fields;

use crate::forms::{head, one_or_many, string};
use crate::plugin::Library;
use crate::rules::{Mode, Operator, READINGS, Rule, Rules};
use template::Scope;

/// Boxed, because the loader recurses and a diagnostic is large.
type Result<T> = std::result::Result<T, Box<Diagnostic>>;

const FORMS: [&str; 4] = ["rule", "operators", "builtin", "ignore"];

pub(crate) fn rules(
    source: &Source,
    language: &Language,
    library: &Library,
) -> std::result::Result<Rules, Vec<Diagnostic>> {
    let forms = sexp::read(&source.bytes, source.base).map_err(|error| vec![notation(error)])?;
    let declared = forms.iter().filter_map(|form| match form.items()? {
        [_, _, option, mode, ..] if option.keyword() == Some(":as") => mode.word(),
        _ => None,
    });
    let mut loader = Loader {
        language,
        library,
        modes: [""].into_iter().chain(declared).collect(),
        levels: 0,
        errors: Vec::new(),
        rules: Rules {
            source: source.clone(),
            rules: Vec::new(),
            by_kind: Default::default(),
            operators: Default::default(),
            handled: Default::default(),
            own_fields: Vec::new(),
        },
    };
    for form in &forms {
        let outcome = loader.form(form);
        loader.report(outcome);
    }
    loader.errors.extend(checks::endless(&loader.rules));
    if loader.errors.is_empty() { Ok(loader.rules) } else { Err(loader.errors) }
}

/// The kinds of node that a tree can hold, in the grammar's order.
pub(crate) fn kinds(language: &Language) -> impl Iterator<Item = &str> {
    let is_shown = |&id: &u16| language.node_kind_is_named(id) && language.node_kind_is_visible(id);
    let ids = (0..language.node_kind_count() as u16).filter(is_shown);
    ids.filter_map(|id| language.node_kind_for_id(id))
}

pub(crate) fn notation(error: text::Error) -> Diagnostic {
    Diagnostic::error(Code::SYNTAX, error.span, error.message)
}

fn expected<T>(what: &str, form: &Sexp) -> Result<T> {
    Err(Diagnostic::error(Code::SYNTAX, form.position, format!("expected {what}")).into())
}

fn unknown<'a>(
    span: Span,
    message: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Box<Diagnostic> {
    let error = Diagnostic::error(Code::UNBOUND, span, format!("{message} `{word}`"));
    error.suggestion(suggest(word, known)).into()
}

struct Loader<'a> {
    language: &'a Language,
    library: &'a Library,
    /// A [`Mode`] is the first index of its name here.
    modes: Vec<&'a str>,
    /// How many levels of operators there are so far.
    levels: u8,
    rules: Rules,
    errors: Vec<Diagnostic>,
}

impl Loader<'_> {
    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|error| self.errors.push(*error)).ok()
    }

    fn form(&mut self, form: &Sexp) -> Result<()> {
        match (head(form), one_or_many(form)) {
            (Some("rule"), [_, kinds, rest @ ..]) => self.rule(kinds, rest),
            (Some("rule"), _) => expected("`(rule KIND TEMPLATE...)`", form),
            (Some("operators"), [_, levels @ ..]) => {
                levels.iter().try_for_each(|it| self.level(it))
            }
            (Some("ignore"), [_, kinds @ ..]) => {
                kinds.iter().try_for_each(|it| self.kind(it).map(drop))
            }
            // These items are a module of their own, which is read as Surface.
            (Some("builtin"), _) => Ok(()),
            (Some(word), [first, ..]) => {
                Err(unknown(first.position, "rules have no form", word, FORMS))
            }
            _ => {
                expected("`(rule ...)`, `(operators ...)`, `(builtin ...)` or `(ignore ...)`", form)
            }
        }
    }

    fn rule(&mut self, written: &Sexp, rest: &[Sexp]) -> Result<()> {
        let (mode, templates) = match rest {
            [option, mode, templates @ ..] if option.keyword() == Some(":as") => {
                match mode.word() {
                    Some(word) if READINGS.iter().all(|it| it.0 != word) => {
                        (self.mode(word, mode.position)?, templates)
                    }
                    _ => return expected("a name for the mode that no built-in mode has", mode),
                }
            }
            _ => (Mode::PLAIN, rest),
        };
        let body = self.body(templates, Scope::of_rule());
        let mut rule = Rule { span: written.position, kinds: Vec::new(), body };
        for form in one_or_many(written) {
            let kind = self.kind(form);
            let Some(kind) = self.report(kind) else { continue };
            let rules = self.rules.by_kind.entry(kind.clone()).or_default();
            if let Some(&(_, earlier)) = rules.iter().find(|it| it.0 == mode) {
                let message = format!("`{kind}` already has a rule");
                let error = Diagnostic::error(Code::DUPLICATE, form.position, message);
                let earlier = self.rules.rules.get(earlier).unwrap_or(&rule).span;
                self.errors.push(error.label(earlier, "the first"));
            }
            rules.push((mode, self.rules.rules.len()));
            rule.kinds.push(kind);
        }
        self.rules.rules.push(rule);
        Ok(())
    }

    fn level(&mut self, level: &Sexp) -> Result<()> {
        let associativity = match level.head().and_then(Sexp::keyword) {
            Some(":left") => Associativity::Left,
            Some(":right") => Associativity::Right,
            Some(":none") => Associativity::None,
            _ => return expected("a level that starts with `:left`, `:right` or `:none`", level),
        };
        let Some(precedence) = self.levels.checked_add(1) else {
            return expected("at most 255 levels", level);
        };
        self.levels = precedence;
        for entry in &one_or_many(level)[1..] {
            let Some(spelling) = entry.head().and_then(string) else {
                return expected("`(\"OPERATOR\" TEMPLATE)`", entry);
            };
            let body = self.body(&one_or_many(entry)[1..], Scope::of_operator());
            let operator = Operator { fixity: Fixity { precedence, associativity }, body };
            if self.rules.operators.insert(spelling.to_owned(), operator).is_some() {
                let message = format!("`{spelling}` is already in the operator table");
                self.errors.push(Diagnostic::error(Code::DUPLICATE, entry.position, message));
            }
        }
        Ok(())
    }

    /// Checks a kind's name, and counts it as handled.
    fn kind(&mut self, form: &Sexp) -> Result<String> {
        let word = match &form.kind {
            sexp::Kind::Symbol(symbol) => symbol.name.text.to_string(),
            // Grammars often have kinds called `true` and `false`.
            sexp::Kind::Literal(frontdoor_sdk::surface::Literal::Bool(it)) => it.to_string(),
            _ => return expected("a kind of node", form),
        };
        if kinds(self.language).all(|kind| kind != word) {
            let message = "the grammar has no kind of node";
            let error = unknown(form.position, message, &word, kinds(self.language));
            let hidden =
                "a kind that starts with `_` is never in the tree: write rules for its choices";
            return Err(if word.starts_with('_') { error.note(hidden).into() } else { error });
        }
        self.rules.handled.insert(word.clone());
        Ok(word)
    }

    fn mode(&self, word: &str, span: Span) -> Result<Mode> {
        self.modes.iter().position(|&mode| mode == word).map(Mode).ok_or_else(|| {
            let known = self.modes.iter().copied().chain(READINGS.map(|it| it.0));
            unknown(span, "no rule has the mode", word, known)
        })
    }
}
