//! What a language adds to have a REPL and literate documents.

use std::ops::Range;
use std::sync::Arc;

use crate::{Interface, Parsed, Source, Value};

/// A language whose expressions can be evaluated one at a time.
///
/// An *entry*, which is a line of the REPL or a directive, is read as a small file of its own. The
/// frontend wraps it in whatever makes it one, and lowers it in the scope in which an earlier module
/// ended.
///
/// ```
/// use frontdoor_sdk::{Comment, Entry, Form, Frontend, Interactive, Reading, Source, Value};
///
/// struct Calc<F>(F);
///
/// impl<F: Frontend> Interactive for Calc<F> {
///     fn readings(&self, entry: &Entry) -> Vec<Reading> {
///         let expression = entry.wrapped(&format!("let {} = ", Entry::NAME), "");
///         vec![
///             Reading { form: Form::Definitions, parsed: self.0.parse(entry.source.clone()) },
///             Reading { form: Form::Value, parsed: self.0.parse(expression) },
///         ]
///     }
///
///     fn comments(&self, _: &Source) -> Vec<Comment> { Vec::new() }
///     fn value(&self, value: &Value) -> String { format!("{value:?}") }
/// }
/// ```
pub trait Interactive: Send + Sync {
    /// The ways to read an entry, best first. The first that has no errors is taken. If none is, the
    /// user sees the errors of the last that is at least grammatical.
    fn readings(&self, entry: &Entry) -> Vec<Reading>;

    /// A file's comments, in order.
    fn comments(&self, source: &Source) -> Vec<Comment>;

    /// Prints a value.
    fn value(&self, value: &Value) -> String;

    /// Parses the file that a session loads, if an ordinary parse would not keep the scope in which it
    /// ends.
    fn file(&self, _source: Source) -> Option<Box<dyn Parsed>> {
        None
    }

    /// Prints an expression's value with its type.
    fn answer(&self, value: &str, ty: &str) -> String {
        format!("{value} : {ty}")
    }

    /// Whether loading a file evaluates its `run` items. It should not if they only start a program.
    fn runs_on_load(&self) -> bool {
        true
    }

    /// Whether a line belongs to the entry before it, though that already makes sense without it.
    fn continues(&self, _entry: &str, line: &str) -> bool {
        line.starts_with([' ', '\t', '|'])
    }

    /// What ends an entry at once, at the end of a line.
    fn terminator(&self) -> Option<&str> {
        None
    }

    /// The names that completion offers in the scope in which a module ended, with their qualifiers.
    /// `None` offers all that any module defines.
    fn names(&self, _scope: &Interface) -> Option<Vec<String>> {
        None
    }

    /// The type of an entry's expression, or a line for each of its definitions, in a language whose
    /// types are not those that it writes in Surface.
    fn signatures(&self, _entry: &Interface) -> Option<Vec<String>> {
        None
    }
}

/// A line of the REPL, or a directive.
///
/// ```
/// use frontdoor_sdk::{Entry, Purpose, Source};
///
/// let source = Source { base: 5000, ..Source::new("notes.calc", "1 + 2") };
/// let entry = Entry { source, scope: "notes".into(), purpose: Purpose::Show };
/// let file = entry.wrapped("print ", ";");
/// assert_eq!(&*file.bytes, b"print 1 + 2;");
/// assert_eq!(file.span(6..7), entry.source.span(0..1));
/// ```
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its text alone, with the name of the module that it becomes.
    pub source: Source,
    /// The module in whose scope it starts: the file, or the latest entry that defined anything. That
    /// module's interface is given to every reading without a request.
    pub scope: Arc<str>,
    /// What is wanted of it.
    pub purpose: Purpose,
}

impl Entry {
    /// The name that a reading gives to an expression.
    pub const NAME: &str = "it__";
    /// What the name of an entry's module starts with. It is not for users to see.
    pub const MODULE: &str = "<entry ";
    /// The most bytes that can be put on either side of an entry.
    pub const MARGIN: usize = 1024;

    /// The entry with text around it. Its own spans stay as they are, and the others are moved into
    /// it before anyone sees them.
    ///
    /// # Panics
    ///
    /// If either text is longer than [`MARGIN`](Self::MARGIN).
    pub fn wrapped(&self, before: &str, after: &str) -> Source {
        assert!(before.len().max(after.len()) <= Self::MARGIN, "too much text around an entry");
        let bytes = [before.as_bytes(), &self.source.bytes, after.as_bytes()].concat().into();
        Source { bytes, base: self.source.base - before.len() as u32, ..self.source.clone() }
    }
}

/// What is wanted of an [`Entry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// To define what it defines, or to show its value.
    Show,
    /// Its value, as numbers and strings in tuples, records, arrays and lists, to make a picture of.
    Data,
    /// Its most general type. It is not evaluated.
    Type,
}

/// One way to read an [`Entry`].
pub struct Reading {
    /// What its module holds.
    pub form: Form,
    /// The entry, as a file.
    pub parsed: Box<dyn Parsed>,
}

/// What the module of a [`Reading`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Definitions, which later entries see.
    Definitions,
    /// An expression, as the last definition of [`Entry::NAME`].
    Value,
    /// The same, paired with the text that shows it: a string, or a list of code points, of which
    /// only the start is evaluated. A unit whose text is empty is not shown.
    Shown,
    /// As `Value`, for a statement or an action, whose result is not worth showing if it is unit.
    Effect,
}

/// A comment, by offsets into its file.
///
/// ```
/// use frontdoor_sdk::Comment;
///
/// let file = b"x (** why *)";
/// let comment = Comment::between(file, 2..12, "(*", "*)").unwrap();
/// assert_eq!(&file[comment.text], b" why ");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// All of it.
    pub whole: Range<usize>,
    /// What is between its markers.
    pub text: Range<usize>,
}

impl Comment {
    /// The comment at `whole`, if it has these markers. A line comment has none to close it. Repeats
    /// of a marker's inner character, and a `!`, count as part of the marker.
    pub fn between(file: &[u8], whole: Range<usize>, open: &str, close: &str) -> Option<Self> {
        let all = file[whole.clone()].trim_ascii_end();
        let inner = all.strip_prefix(open.as_bytes())?.strip_suffix(close.as_bytes())?;
        let is_marker = |byte: &&u8| open.as_bytes().last() == Some(byte) || **byte == b'!';
        let before = inner.iter().take_while(is_marker).count();
        let closes = |byte: &&u8| close.as_bytes().first() == Some(byte);
        let after = inner[before..].iter().rev().take_while(closes).count();
        let start = whole.start + open.len();
        let text = start + before..start + inner.len() - after;
        Some(Self { whole: whole.start..whole.start + all.len(), text })
    }

    /// The comments of a tree, which are the nodes whose kinds end in `comment`, given each pair of
    /// markers that the language has.
    pub fn in_tree(file: &[u8], root: tree_sitter::Node, markers: &[(&str, &str)]) -> Vec<Self> {
        let (mut comments, mut cursor) = (Vec::new(), root.walk());
        loop {
            let node = cursor.node();
            if node.kind().ends_with("comment") {
                let read = |it: &(&str, &str)| Self::between(file, node.byte_range(), it.0, it.1);
                comments.extend(markers.iter().find_map(read));
            } else if cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return comments;
                }
            }
        }
    }
}
