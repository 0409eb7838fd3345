//! Attributes, and conditional compilation.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic, suggest};

use super::token::{Delimiter, Token, TokenKind};
use super::{Result, error, literal};
use crate::error::unsupported;
use crate::hir::{Literal, Symbol};

/// Those that rustc knows, and the tools that may have their own.
const KNOWN: &str = "allow automatically_derived clippy cold collapse_debuginfo crate_name \
    crate_type default deny deprecated derive diagnostic doc expect export_name forbid ignore \
    inline link_section macro_export macro_use must_use no_builtins no_mangle non_exhaustive \
    path recursion_limit repr rust_analyzer rustfmt should_panic track_caller type_length_limit \
    unsafe used warn windows_subsystem";

/// The settings of an unoptimised build for 64-bit Linux, whose results programs expect.
const SETTINGS: [(&str, Option<&str>); 9] = [
    ("debug_assertions", None),
    ("true", None),
    ("unix", None),
    ("panic", Some("unwind")),
    ("target_arch", Some("x86_64")),
    ("target_endian", Some("little")),
    ("target_family", Some("unix")),
    ("target_os", Some("linux")),
    ("target_pointer_width", Some("64")),
];

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub name: Symbol,
    pub span: Span,
    /// What follows the name.
    pub arguments: Vec<Token>,
}

/// The attributes of one construct.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attributes {
    pub list: Vec<Attribute>,
    /// Whether the construct is left out of this build.
    pub is_disabled: bool,
}

impl Attribute {
    /// The string in `name = "string"`.
    pub(crate) fn value(&self) -> Option<String> {
        let [equals, value] = &self.arguments[..] else { return None };
        let TokenKind::Literal(text) = &value.unwrapped().kind else { return None };
        match literal::decode(text, value.span) {
            Ok(Literal::Str(text)) if equals.is("=") => Some(text),
            _ => None,
        }
    }

    /// The parts of `name(a, b)`.
    pub(crate) fn list(&self) -> impl Iterator<Item = &[Token]> {
        let inside = self.arguments.first().and_then(|it| it.inside(Delimiter::Parenthesis));
        inside.into_iter().flat_map(|it| it.split(|it| it.is(","))).filter(|it| !it.is_empty())
    }

    fn read(tokens: &[Token], span: Span) -> Result<Self> {
        match tokens {
            [only] if let Some((_, inside)) = only.fragment() => Self::read(inside, span),
            [first, rest @ ..] if let TokenKind::Word(name) = first.unwrapped().kind => {
                Ok(Self { name, span: first.span, arguments: rest.to_vec() })
            }
            _ => Err(error(span, "expected a name").into()),
        }
    }
}

impl Attributes {
    /// Just `#[word]`.
    pub(crate) fn marked(word: &str, span: Span) -> Self {
        let only = Attribute { name: Symbol::new(word), span, arguments: Vec::new() };
        Self { list: vec![only], is_disabled: false }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Attribute> {
        self.list.iter().find(|it| it.name == name)
    }

    /// Takes in what is between the brackets of `#[...]`.
    pub(super) fn add(&mut self, tokens: &[Token], span: Span) -> Result<()> {
        let attribute = Attribute::read(tokens, span)?;
        let condition = || holds(attribute.list().next().unwrap_or_default(), span);
        match &*attribute.name {
            "cfg" => self.is_disabled |= !condition()?,
            "cfg_attr" if condition()? => {
                attribute.list().skip(1).try_for_each(|it| self.add(it, span))?;
            }
            "cfg_attr" => {}
            "test" | "bench" if self.is_disabled => {}
            "test" | "bench" => {
                self.is_disabled = true;
                self.list.push(attribute);
            }
            _ => self.list.push(attribute),
        }
        Ok(())
    }

    /// Refuses any that a user's program cannot have.
    pub(crate) fn check(&self) -> Result<()> {
        let is_unknown = |it: &&Attribute| KNOWN.split(' ').all(|known| it.name != known);
        let Some(&Attribute { name, span, .. }) = self.list.iter().find(is_unknown) else {
            return Ok(());
        };
        Err(match &*name {
            "feature"
            | "global_allocator"
            | "link"
            | "no_implicit_prelude"
            | "no_main"
            | "no_std"
            | "panic_handler"
            | "target_feature" => unsupported(span, format!("the attribute `{name}`")),
            _ => Diagnostic::error(
                Code::UNBOUND,
                span,
                format!("cannot find the attribute `{name}`"),
            )
            .suggestion(suggest(&name, KNOWN.split(' '))),
        }
        .into())
    }
}

/// Evaluates the condition of a `cfg`.
pub(crate) fn holds(condition: &[Token], span: Span) -> Result<bool> {
    let condition = Attribute::read(condition, span)?;
    let parts = condition.list().map(|it| holds(it, span)).collect::<Result<Vec<_>>>()?;
    Ok(match &*condition.name {
        "all" => !parts.contains(&false),
        "any" => parts.contains(&true),
        "not" => !parts.contains(&true),
        name => SETTINGS.contains(&(name, condition.value().as_deref())),
    })
}
