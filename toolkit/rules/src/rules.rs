//! Rules and templates, once every name in them has been resolved.

use std::num::NonZeroU16;

use frontdoor_sdk::fixity::Fixity;
use frontdoor_sdk::surface::Span;
use frontdoor_sdk::surface::text::sexp::Kind;
use frontdoor_sdk::{Code, Source};
use rustc_hash::{FxHashMap, FxHashSet};

/// A rules file.
pub(crate) struct Rules {
    pub source: Source,
    /// Every rule, in the file's order.
    pub rules: Vec<Rule>,
    /// For each kind, its rules as indices of `rules`.
    pub by_kind: FxHashMap<String, Vec<(Mode, usize)>>,
    pub operators: FxHashMap<String, Operator>,
    /// The kinds that have a rule, are tested for, or are said to need none.
    pub handled: FxHashSet<String>,
    /// Each field that a rule reads from its own node, with that rule's index.
    pub own_fields: Vec<(usize, String, Span)>,
}

impl Rules {
    /// The index of the rule that lowers a kind in a mode.
    pub(crate) fn find(&self, kind: &str, mode: Mode) -> Option<usize> {
        let rules = self.by_kind.get(kind)?;
        let in_mode = |mode| rules.iter().find(|rule| rule.0 == mode);
        Some(in_mode(mode).or_else(|| in_mode(Mode::PLAIN))?.1)
    }

    /// A place in the file, for a note on a diagnostic that points elsewhere.
    pub(crate) fn place(&self, span: Span) -> String {
        let before = &self.source.bytes[..(span.start - self.source.base) as usize];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        format!("{}:{line}", self.source.path)
    }
}

/// Which of a kind's rules is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mode(pub usize);

impl Mode {
    pub(crate) const PLAIN: Self = Self(0);
}

pub(crate) struct Rule {
    /// Where its kinds are written.
    pub span: Span,
    pub kinds: Vec<String>,
    pub body: Body,
}

pub(crate) struct Operator {
    pub fixity: Fixity,
    /// Its first two results are the operands.
    pub body: Body,
}

/// Templates that are used together.
pub(crate) struct Body {
    pub templates: Vec<Template>,
    /// How many fresh names each use needs.
    pub fresh: u32,
    /// For each result, whether it is read at most once, and so can be moved rather than copied.
    /// That keeps a fold linear.
    pub read_once: Vec<bool>,
}

pub(crate) struct Template {
    /// Where it is in the rules.
    pub span: Span,
    pub kind: TemplateKind,
}

pub(crate) enum TemplateKind {
    Atom(Kind),
    /// A name whose serial counts from the first that this use of its rule is given.
    Fresh(Kind),
    List(Vec<Template>),
    Splice(Vec<Template>),
    Lower(Selector, Mode),
    Read(Selector, Reading),
    /// Forms that are already built: an operand, or what a fold has so far.
    Result(usize),
    Or(Vec<Template>),
    If(Test, Box<Template>, Option<Box<Template>>),
    Case(Selector, Vec<(Vec<Match>, Vec<Template>)>),
    Each(Selector, Vec<Template>),
    Fold(Box<Fold>),
    Infix(Selector, Vec<Template>),
    Join(Vec<Part>),
    Qualified(Vec<Template>),
    At(Selector, Vec<Template>),
    Reject(Code, Vec<Part>),
}

pub(crate) struct Fold {
    pub from_right: bool,
    pub result: usize,
    pub start: Option<Template>,
    pub nodes: Selector,
    pub step: Template,
}

/// A way from a node in scope to others.
pub(crate) struct Selector {
    /// Zero for the rule's own node, and then the variables of enclosing loops, outermost first.
    pub start: usize,
    /// A field, or else every named child.
    pub steps: Vec<Option<NonZeroU16>>,
}

/// The built-in modes.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Name,
    Word,
    Fresh,
    TypeVariable,
    Int,
    I64,
    Float,
    String,
    Char,
    Text,
}

pub(crate) const READINGS: [(&str, Reading); 10] = [
    ("name", Reading::Name),
    ("word", Reading::Word),
    ("fresh", Reading::Fresh),
    ("type-variable", Reading::TypeVariable),
    ("int", Reading::Int),
    ("i64", Reading::I64),
    ("float", Reading::Float),
    ("string", Reading::String),
    ("char", Reading::Char),
    ("text", Reading::Text),
];

pub(crate) enum Test {
    Picks(Selector),
    HasToken(String),
}

pub(crate) enum Match {
    Text(String),
    Kind(String),
    Anything,
}

/// A piece of a joined name or message.
pub(crate) enum Part {
    Fixed(String),
    Text(Selector),
}
