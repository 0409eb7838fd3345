//! The Haskell frontend: Haskell 2010 and its common extensions, translated to lazy Surface.
//!
//! It resolves every name, because modules, fixities and record syntax need that. It infers no
//! type: classes and instances go to the shared checker. It depends on the SDK alone.

mod derive;
mod entity;
mod extension;
mod interactive;
mod library;
mod lower;
mod read;
mod scope;
mod syntax;
mod term;
mod wording;

use frontdoor_sdk::{
    Cacheable, Diagnostic, Facts, Frontend, Highlights, Interactive, Interfaces, LibraryFile,
    Lowered, Parsed, Request, Source, Wording,
};

use crate::interactive::Role;
use crate::lower::Aim;
use crate::read::Syntax;

/// The Haskell language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Haskell;

impl Frontend for Haskell {
    fn name(&self) -> &str {
        "haskell"
    }

    fn extensions(&self) -> &[&str] {
        &["hs", "lhs"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        let syntax = read::read(&source);
        Box::new(File { source, syntax, role: Role::Module })
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        library::file(module)
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(lower::stored::cacheable())
    }

    fn highlights(&self) -> Option<Highlights<'_>> {
        Some(Highlights {
            grammar: tree_sitter_haskell::LANGUAGE.into(),
            query: Some(tree_sitter_haskell::HIGHLIGHTS_QUERY),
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
    /// Its tree, or the reason why it has none.
    syntax: Result<Syntax, Box<Diagnostic>>,
    role: Role,
}

impl File {
    fn translate(self, interfaces: &Interfaces, aim: Aim) -> Lowered {
        match self.syntax {
            Ok(Syntax { error: Some(error), .. }) => lower::refused(&self.source, vec![error]),
            Ok(syntax) => lower::file(&syntax, &self.role, aim, interfaces),
            Err(error) => lower::refused(&self.source, vec![*error]),
        }
    }
}

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        match &self.syntax {
            Ok(syntax) if syntax.error.is_none() => {
                let mut requests = lower::requests(syntax);
                if let Role::Entry(..) = self.role {
                    requests.extend(lower::implicit_requests(syntax));
                }
                requests
            }
            _ => Vec::new(),
        }
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        self.translate(interfaces, Aim::Run)
    }

    fn survey(self: Box<Self>, interfaces: &Interfaces) -> (Lowered, Option<Facts>) {
        (self.translate(interfaces, Aim::Survey), None)
    }

    fn tree(&self) -> String {
        self.syntax.as_ref().map(|syntax| syntax.tree.to_string()).unwrap_or_default()
    }
}
