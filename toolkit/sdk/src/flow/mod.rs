//! Flow analysis, for languages with affine values, definite assignment or borrowing.
//!
//! A frontend describes one function as a [`Graph`]: blocks of [`Action`]s on [`Place`]s, and which
//! [`Region`]s must outlive which. It tags each action and requirement with a value of its own, such
//! as a span. [`Graph::analyse`] answers with [`Finding`]s in terms of those tags, for the frontend
//! to word.
//!
//! | A language with | Needs |
//! |---|---|
//! | Definite assignment | [`Action::Write`] and [`Action::Read`] |
//! | Affine values | Also [`Action::Move`] |
//! | Borrowing | Also [`Action::Borrow`], [`Action::Leave`] and [`Graph::require`] |
//!
//! A loan lasts for as long as some variable that may hold it can still be used, and not to the end
//! of a scope. The analysis knows nothing of types, so the frontend says which values are copied,
//! which regions each variable's type mentions, and what may be mutated.
//!
//! ```
//! use frontdoor_sdk::flow::{Action, Block, Declaration, Finding, Graph, Move};
//!
//! let mut graph = Graph::new();
//! let file = graph.variable(Declaration::default());
//! let (then, after) = (graph.block(), graph.block());
//! graph.push(Block::ENTRY, [(Action::Write(file.into()), "file = open()")]);
//! graph.push(then, [(Action::Move(file.into()), "if done: close(file)")]);
//! graph.push(after, [(Action::Read(file.into()), "size(file)")]);
//! for (from, to) in [(Block::ENTRY, then), (Block::ENTRY, after), (then, after)] {
//!     graph.edge(from, to);
//! }
//!
//! let moves = vec![Move { at: "if done: close(file)", is_in_earlier_iteration: false }];
//! assert_eq!(graph.analyse(), [Finding::Moved { at: "size(file)", moves }]);
//! ```

mod finding;
mod graph;
mod layout;
mod liveness;
mod loans;
mod moves;
mod paths;
mod place;
mod regions;

pub use finding::{Finding, Move, Need};
pub use graph::{Action, Block, Declaration, Graph, Loan};
pub use place::{Place, Region, Step, Variable};
