//! The REPL and literate documents. An entry is read in the ways that GHCi tries.

mod value;

use std::sync::Arc;

use frontdoor_sdk::{Comment, Entry, Form, Interactive, Interface, Parsed, Purpose, Reading};
use frontdoor_sdk::{Source, Value};

use crate::lower::Ending;
use crate::{File, Haskell, read};

/// What a file is to a session.
#[derive(Clone)]
pub(crate) enum Role {
    /// Nothing.
    Module,
    /// The file that is loaded.
    Loaded,
    /// An entry, which starts in the scope of this module.
    Entry(Arc<str>, Shape),
}

/// What an entry is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Declarations,
    /// `name <- action`.
    Binding,
    /// An expression, at its most general type.
    General,
    /// An expression whose type is defaulted, given to this function of the library if there is one.
    Defaulted(Option<&'static str>),
}

const ACTION_OR_VALUE: [(Form, Shape); 6] = [
    (Form::Shown, Shape::Defaulted(Some("shown"))),
    (Form::Effect, Shape::Defaulted(Some("performedUnit"))),
    (Form::Shown, Shape::Defaulted(Some("performedAndShown"))),
    (Form::Effect, Shape::Defaulted(Some("performed"))),
    (Form::Value, Shape::Defaulted(None)),
    (Form::Value, Shape::General),
];

impl Interactive for Haskell {
    fn readings(&self, entry: &Entry) -> Vec<Reading> {
        let read = |form, shape, source: Source, indented| {
            let syntax = read::read_code(&source, indented);
            let role = Role::Entry(entry.scope.clone(), shape);
            Reading { form, parsed: Box::new(File { source, syntax, role }) }
        };
        let (declarations, shape) = read::as_declarations(&entry.source);
        let mut readings = vec![read(Form::Definitions, shape, declarations, false)];
        let shapes: &[_] = match entry.purpose {
            Purpose::Show => &ACTION_OR_VALUE,
            Purpose::Data => &[(Form::Value, Shape::Defaulted(None))],
            Purpose::Type => &[(Form::Value, Shape::General)],
        };
        let expression = entry.wrapped(&format!("{} =\n", Entry::NAME), "");
        readings.extend(shapes.iter().map(|&(form, it)| read(form, it, expression.clone(), true)));
        readings
    }

    fn file(&self, source: Source) -> Option<Box<dyn Parsed>> {
        Some(Box::new(File { syntax: read::read(&source), source, role: Role::Loaded }))
    }

    fn comments(&self, source: &Source) -> Vec<Comment> {
        read::comments(source)
    }

    fn value(&self, value: &Value) -> String {
        value::printed(value).to_string()
    }

    fn answer(&self, value: &str, ty: &str) -> String {
        format!("{value} :: {ty}")
    }

    fn runs_on_load(&self) -> bool {
        false
    }

    /// The equations of a function follow its signature.
    fn continues(&self, entry: &str, line: &str) -> bool {
        let is_equation = |(name, _): (&str, &str)| {
            let rest = line.strip_prefix(name.trim_end()).unwrap_or_default();
            rest.starts_with(' ') && rest.split_whitespace().any(|word| word == "=" || word == "|")
        };
        line.starts_with([' ', '\t']) || entry.split_once("::").is_some_and(is_equation)
    }

    fn names(&self, scope: &Interface) -> Option<Vec<String>> {
        Some(scope.downcast_ref::<Ending>()?.names())
    }
}
