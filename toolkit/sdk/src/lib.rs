//! What a frontend is written with: the [`Frontend`] trait, Surface and its builder, and the pieces
//! that every language would otherwise write again.
//!
//! A frontend depends on this crate alone. It never sees an index, a depth or a packed word, and it
//! does no I/O: the driver hands it each file.
//!
//! | To | Use |
//! |---|---|
//! | Plug a language in | [`Frontend`], [`Parsed`], [`Parts`] |
//! | Parse, and report syntax errors | [`grammar!`], [`syntax::Tree`], [`syntax::Node`] |
//! | Build Surface | [`surface::At`] |
//! | Decode numbers and escapes | [`literal`] |
//! | Give names sequential scope | [`Scope`], [`Names`] |
//! | Group operators by declared fixity | [`fixity`] |
//! | Order bindings that all see each other | [`binding_groups`] |
//! | Check initialisation, moves and borrows | [`flow`] |
//! | Report an error of the language's own | [`Diagnostic`], [`Code`], [`suggest`] |
//! | Have the library cached between runs | [`Cacheable`], [`stored!`] |
//! | Word the checker's findings | [`Wording`], [`Printed`], [`explain()`] |
//! | Have a REPL and literate documents | [`Interactive`], [`Value`] |
//! | Tell an editor more than Core shows | [`Highlights`], [`Facts`] |

mod dependency;
mod diagnostic;
mod explain;
mod facts;
mod frontend;
mod interactive;
mod printed;
mod prose;
mod scope;
mod source;
mod stored;
mod value;
mod wording;

pub mod fixity;
pub mod flow;
pub mod literal;
pub mod syntax;

pub use dependency::binding_groups;
pub use diagnostic::{Code, Diagnostic, Kind, Severity};
pub use explain::explain;
pub use facts::{Facts, Highlights, Mention, Symbol, SymbolKind};
pub use frontdoor_surface as surface;
pub use frontdoor_surface::suggest;
pub use frontend::{Frontend, Interface, Interfaces, LibraryFile, Lowered, Parsed, Parts, Request};
pub use interactive::{Comment, Entry, Form, Interactive, Purpose, Reading};
pub use printed::Printed;
pub use scope::{Mark, Names, Scope};
pub use source::Source;
pub use stored::{Cacheable, Reader, Stored, Writer};
pub use tree_sitter;
pub use value::{Constructed, Value};
pub use wording::Wording;
