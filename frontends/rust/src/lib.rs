//! The Rust frontend: safe Rust 2021, with its moves and borrows checked, translated to eager Surface.
//!
//! Method calls and ownership depend on types, so it infers them itself, and what it hands to the
//! shared checker has no generics or traits left. It depends on the SDK alone.

mod capture;
mod error;
mod expand;
mod hir;
mod infer;
mod interactive;
mod library;
mod lower;
mod ownership;
mod pipeline;
mod resolve;
mod survey;
mod syntax;
#[cfg(test)]
mod testing;
mod traits;
mod ty;
mod typed;
mod wording;

use frontdoor_sdk::{
    Cacheable, Facts, Frontend, Highlights, Interactive, Interfaces, LibraryFile, Lowered, Parsed,
    Parts, Request, Source, Wording,
};

use crate::syntax::Files;

/// The Rust language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rust;

impl Frontend for Rust {
    fn name(&self) -> &str {
        "rust"
    }

    fn extensions(&self) -> &[&str] {
        &["rs"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        Box::new(Files::new(source))
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        library::file(module)
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<resolve::Resolved>(library::names()))
    }

    fn highlights(&self) -> Option<Highlights<'_>> {
        Some(Highlights {
            grammar: tree_sitter_rust::LANGUAGE.into(),
            query: Some(tree_sitter_rust::HIGHLIGHTS_QUERY),
        })
    }

    fn wording(&self) -> &dyn Wording {
        &wording::RustWording
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Parsed for Files {
    fn read_parts(&mut self, parts: &mut dyn Parts) {
        self.complete(parts);
    }

    fn imports(&self) -> Vec<Request> {
        let root = &self.sources[0];
        let std = Request { span: root.span(0..0), module: library::STD.into(), files: Vec::new() };
        if root.is_library { Vec::new() } else { vec![std] }
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        match self.sources[0].is_library {
            true => pipeline::library(*self),
            false => pipeline::program(*self, interfaces, None),
        }
    }

    fn lower_library(self: Box<Self>, interfaces: &Interfaces, exports: &[String]) -> Lowered {
        pipeline::program(*self, interfaces, Some(exports))
    }

    fn survey(self: Box<Self>, interfaces: &Interfaces) -> (Lowered, Option<Facts>) {
        pipeline::survey(*self, interfaces)
    }

    fn tree(&self) -> String {
        syntax::outline(&self.sources[0])
    }
}

/// Reads a format string, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_format(text: &str) {
    use expand::format::{Format, Template};
    drop(Format::new(Template { text, span: Default::default(), written: None }, Vec::new()));
}
