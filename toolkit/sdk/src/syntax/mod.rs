//! Typed access to tree-sitter's trees.
//!
//! A frontend names the node kinds and fields that it cares about with [`grammar!`](crate::grammar),
//! parses a file to a [`Tree`], reports [`Tree::errors`] and then walks its [`Node`]s.

mod errors;
mod grammar;
mod memory;
mod node;
mod rewrite;
mod table;
mod tree;
mod untyped;

pub use grammar::{Grammar, Symbols};
#[doc(hidden)]
pub use memory::Memory;
pub use node::Node;
pub use rewrite::Rewrite;
pub use tree::Tree;
pub use untyped::UntypedTree;
