//! The OCaml frontend: OCaml 4.13, translated to Surface.
//!
//! It resolves every name, because OCaml's scope is sequential and Surface's is not. It infers no
//! type: where OCaml decides by type (a constructor, a field, a format), it gives the checker a
//! choice. It depends on the SDK alone.

mod dialect;
mod env;
mod format;
mod interactive;
mod library;
mod literal;
mod lower;
mod module;
mod prescan;
mod substitution;
mod survey;
mod syntax;
mod types;
mod wording;

use frontdoor_sdk::{
    Cacheable, Diagnostic, Frontend, Highlights, Interactive, Interfaces, LibraryFile, Lowered,
    Parsed, Request, Source, Wording,
};

use frontdoor_sdk::syntax::Rewrite;

use crate::interactive::Role;
use crate::survey::Survey;
use crate::syntax::{Kind, Node, Tree};

/// The OCaml language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ocaml;

impl Frontend for Ocaml {
    fn name(&self) -> &str {
        "ocaml"
    }

    fn extensions(&self) -> &[&str] {
        &["ml"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        let syntax = read(&source);
        Box::new(File { source, syntax, role: Role::Module })
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        library::file(module)
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<env::Env>(library::modules()))
    }

    fn highlights(&self) -> Option<Highlights<'_>> {
        Some(Highlights {
            grammar: tree_sitter_ocaml::LANGUAGE_OCAML.into(),
            query: Some(tree_sitter_ocaml::HIGHLIGHTS_QUERY),
        })
    }

    fn wording(&self) -> &dyn Wording {
        self
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

struct File {
    source: Source,
    /// Its tree, or the reason why none of it can be lowered.
    syntax: Result<(Tree, Survey), Box<Diagnostic>>,
    role: Role,
}

fn read(source: &Source) -> Result<(Tree, Survey), Box<Diagnostic>> {
    let masked = Source { bytes: prescan::mask(source)?.into(), ..source.clone() };
    let tree = if library::is_interface(source) {
        // An interface is the inside of a signature.
        let mut rewrite = Rewrite::default();
        b"module type S = sig ".iter().for_each(|&byte| rewrite.pad(byte, 1));
        rewrite.push(&masked.bytes, 0..masked.bytes.len());
        b"\nend".iter().for_each(|&byte| rewrite.pad(byte, 1));
        Tree::parse_rewritten(masked, rewrite)
    } else {
        parse_implementation(masked)
    };
    if let Some(limit) = tree.too_deep() {
        return Err(limit.into());
    }
    let survey = Survey::of(tree.root(), tree.source());
    Ok((tree, survey))
}

fn parse_implementation(source: Source) -> Tree {
    // After a lone `;` or an `in`, a `let` goes on with an expression.
    let is_between_items = |before: &[u8], after: &[u8]| {
        let before = before.trim_ascii_end();
        ["let ", "module ", "type "].iter().any(|start| after.starts_with(start.as_bytes()))
            && (before.ends_with(b";;") || !before.ends_with(b";") && !before.ends_with(b"in"))
    };
    let tree = Tree::parse_in_pieces(source.clone(), None, is_between_items);
    // A file may start with an expression, but no later piece of one may.
    let is_stray = |item: Node| {
        let earlier = std::iter::successors(item.previous(), |it| it.previous());
        item.kind() == Kind::ExpressionItem
            && earlier
                .map(Node::kind_name)
                .find(|&it| it != "attribute")
                .is_some_and(|it| it != ";;")
    };
    if !tree.root().has_error() && tree.root().children().any(is_stray) {
        return Tree::parse(source);
    }
    tree
}

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        self.syntax.as_ref().map(|(_, survey)| survey.requests.clone()).unwrap_or_default()
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        match self.syntax {
            Ok((tree, survey)) => {
                lower::file(&self.source, &tree, survey.refusals, &self.role, interfaces)
            }
            Err(refusal) => lower::refused(&self.source, *refusal),
        }
    }

    fn tree(&self) -> String {
        self.syntax.as_ref().map(|(tree, _)| tree.to_string()).unwrap_or_default()
    }
}

/// Reads a format string, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_format(text: &[u8]) {
    drop(format::arguments(text));
}
