//! The toy language: the smallest complete frontend, and the one to read first.
//!
//! | File | Job |
//! |---|---|
//! | `grammar.js` | The syntax, for tree-sitter. |
//! | `src/lib.rs` | Plugs the language into the toolkit. |
//! | `src/lower.rs` | Translates the syntax tree to Surface. |
//! | `src/wording.rs` | Prints types and patterns in diagnostics. |
//! | `prelude.toy` | The standard library. |
//!
//! It resolves no name, finds no recursion and infers no type: the shared checker does all that.

mod lower;
mod wording;

use frontdoor_sdk::syntax::Tree;
use frontdoor_sdk::{
    Cacheable, Frontend, Interfaces, LibraryFile, Lowered, Parsed, Request, Source, Wording,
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
        Box::new(File(Tree::parse(source)))
    }

    fn library(&self, module: &str) -> Option<LibraryFile> {
        let text = include_str!("../prelude.toy");
        (module == PRELUDE).then_some(LibraryFile { path: "prelude.toy", text })
    }

    fn cacheable(&self) -> Option<Cacheable> {
        Some(Cacheable::new::<()>([PRELUDE]))
    }

    fn wording(&self) -> &dyn Wording {
        self
    }
}

struct File(Tree<Kind>);

impl Parsed for File {
    fn imports(&self) -> Vec<Request> {
        let (source, root) = (self.0.source(), self.0.root());
        let prelude = Request { span: source.span(0..0), module: PRELUDE.into(), files: vec![] };
        let names = root.children_of(Kind::Import).filter_map(|import| import.field(Field::Name));
        let neighbours = names.map(|name| Request {
            span: name.span(),
            module: name.text().into(),
            files: vec![format!("{}.toy", name.text())],
        });
        (!source.is_library).then_some(prelude).into_iter().chain(neighbours).collect()
    }

    fn lower(self: Box<Self>, interfaces: &Interfaces) -> Lowered {
        lower::file(&self.0, self.imports(), interfaces)
    }

    fn tree(&self) -> String {
        self.0.to_string()
    }
}
