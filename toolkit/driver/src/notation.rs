//! The frontend for `.surface` files, and the runtime library, which is written in them.

use std::sync::Arc;

use frontdoor_sdk::{
    Cacheable, Code, Diagnostic, Frontend, Interfaces, LibraryFile, Lowered, Parsed, Request,
    Source, Wording,
};
use frontdoor_surface::{Module, Pattern, Profile, Span, Type, text};

macro_rules! module {
    ($name:literal) => {{
        let text =
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/runtime/", $name, ".surface"));
        (
            concat!("runtime.", $name),
            LibraryFile { path: concat!("runtime/", $name, ".surface"), text },
        )
    }};
}

const RUNTIME: &[(&str, LibraryFile)] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// Surface's own text notation, as a language.
pub(crate) struct Notation;

impl Notation {
    pub(crate) const NAME: &str = "surface";

    /// How a module that is already Surface asks for another.
    pub(crate) fn request(span: Span, module: &str) -> Request {
        let is_runtime = Self.library(module).is_some();
        let files = if is_runtime { Vec::new() } else { vec![format!("{module}.surface")] };
        Request { span, module: module.into(), files }
    }
}

impl Frontend for Notation {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn extensions(&self) -> &[&str] {
        &[Self::NAME]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        Box::new(match text::parse(&source.bytes, source.base, &source.module) {
            Ok(module) => Read { module, error: None },
            Err(error) => {
                let (imports, items) = (Vec::new(), Vec::new());
                Read {
                    module: Module {
                        name: source.module,
                        profile: Profile::default(),
                        imports,
                        items,
                    },
                    error: Some(Diagnostic::error(Code::SYNTAX, error.span, error.message)),
                }
            }
        })
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        RUNTIME.iter().find(|(name, _)| *name == module).map(|&(_, file)| file)
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<()>(RUNTIME.iter().map(|&(name, _)| name)))
    }

    fn wording(&self) -> &dyn Wording {
        self
    }
}

impl Wording for Notation {
    fn ty(&self, ty: &Type) -> String {
        text::print_type(ty)
    }

    fn pattern(&self, pattern: &Pattern) -> String {
        text::print_pattern(pattern)
    }
}

/// A module that has been read, which is empty if there is an error.
struct Read {
    module: Module,
    error: Option<Diagnostic>,
}

impl Parsed for Read {
    fn imports(&self) -> Vec<Request> {
        self.module.imports.iter().map(|it| Notation::request(it.span, &it.module)).collect()
    }

    fn lower(self: Box<Self>, _: &Interfaces) -> Lowered {
        let diagnostics = self.error.into_iter().collect();
        Lowered { module: self.module, interface: Arc::new(()), diagnostics }
    }

    fn tree(&self) -> String {
        text::print(&self.module, true)
    }
}
