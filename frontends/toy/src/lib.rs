//! The toy language: the smallest complete frontend, and the one to read first.
//!
//! | File | Job |
//! |---|---|
//! | `grammar.js` | The syntax, for tree-sitter. |
//! | `src/lib.rs` | Plugs the language into the toolkit. |
//! | `src/lower.rs` | Translates the syntax tree to Surface. |
//! | `src/wording.rs` | Prints types and patterns in diagnostics. |
//! | `src/interactive.rs` | Reads entries and prints values, for the REPL and literate documents. |
//! | `prelude.toy`, `io.toy` | The standard library. |
//!
//! It resolves no name, finds no recursion and infers no type: the shared checker does all that.

mod interactive;
mod lower;
mod wording;

use std::sync::Arc;

use frontdoor_sdk::syntax::Tree;
use frontdoor_sdk::{
    Cacheable, Frontend, Highlights, Interactive, Interfaces, LibraryFile, Lowered, Parsed,
    Request, Source, Wording,
};
use tree_sitter_language::LanguageFn;

unsafe extern "C" {
    fn tree_sitter_toy() -> *const ();
}

/// The parser that `build.rs` generates from `grammar.js`.
// SAFETY: the function is one that tree-sitter generated.
pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_toy) };

frontdoor_sdk::grammar! {
    language = LANGUAGE;
    enum Kind {
        Use, Import, Do, Data, Variant, Definition, Destructuring,
        Call, Negation, Binary, If, Case, Arm, Function, Let, Sequence, Tuple, List,
        Wildcard, Negative, ConstructorPattern, ConsPattern, TypedPattern, TuplePattern, ListPattern,
        AppliedType, FunctionType, TupleType,
        Boolean, Integer, Float, String, Name, CapitalisedName, Operator, Builtin,
    }
    enum Field {
        Name, Parameter, Argument, Type, Body, Function, Left, Operator, Right,
        Condition, Then, Else, Pattern,
    }
}

/// The prelude's module name. It has a capital so that no user's file can take its place.
const PRELUDE: &str = "Prelude";
/// The module that reads files, which every entry imports.
const IO: &str = "io";

/// The frontend for `.toy` files.
#[derive(Clone, Copy, Debug)]
pub struct Toy;

impl Frontend for Toy {
    fn name(&self) -> &str {
        "toy"
    }

    fn extensions(&self) -> &[&str] {
        &["toy"]
    }

    fn parse(&self, source: Source) -> Box<dyn Parsed> {
        Box::new(File { tree: Tree::parse(source), scope: None })
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        match module {
            PRELUDE => {
                Some(LibraryFile { path: "prelude.toy", text: include_str!("../prelude.toy") })
            }
            IO => Some(LibraryFile { path: "io.toy", text: include_str!("../io.toy") }),
            _ => None,
        }
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<()>([PRELUDE, IO]))
    }

    fn highlights(&self) -> Option<Highlights<'_>> {
        Some(Highlights { grammar: LANGUAGE.into(), query: None })
    }

    fn wording(&self) -> &dyn Wording {
        self
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

struct File {
    tree: Tree<Kind>,
    /// For an entry of a session, the module in whose scope it starts.
    scope: Option<Arc<str>>,
}

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        let (source, root) = (self.tree.source(), self.tree.root());
        let is_prelude = source.is_library && &*source.module == PRELUDE;
        let library = [(!is_prelude).then_some(PRELUDE), self.scope.as_ref().map(|_| IO)];
        let library = library.into_iter().flatten().map(|module| Request {
            span: source.span(0..0),
            module: module.into(),
            files: vec![],
        });
        let names = root.children_of(Kind::Import).filter_map(|import| import.field(Field::Name));
        let neighbours = names.map(|name| Request {
            span: name.span(),
            module: name.text().into(),
            files: vec![format!("{}.toy", name.text())],
        });
        library.chain(neighbours).collect()
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        lower::file(&self.tree, self.imports(), self.scope.as_deref(), interfaces)
    }

    fn tree(&self) -> String {
        self.tree.to_string()
    }
}
