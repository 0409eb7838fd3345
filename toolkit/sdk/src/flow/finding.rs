//! What the analysis reports.

use super::Region;

/// A fault, in terms of the frontend's tags. `at` is the action at fault.
///
/// ```
/// use frontdoor_sdk::flow::{Finding, Graph};
///
/// let mut graph = Graph::new();
/// let (argument, result, local) = (graph.outer_region(), graph.outer_region(), graph.region());
/// graph.require(argument, local, "let copy = argument");
/// graph.require(local, result, "return copy");
/// let chain = vec!["let copy = argument", "return copy"];
/// assert_eq!(graph.analyse(), [Finding::Unproved { longer: argument, shorter: result, chain }]);
///
/// graph.assume(argument, result);
/// assert_eq!(graph.analyse(), []);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding<T> {
    /// A variable is used where it may never have been written. Only its first such use is reported.
    Uninitialised {
        /// The use.
        at: T,
        /// Whether it has a value on some paths.
        is_sometimes_assigned: bool,
    },
    /// A place is used where it, or a part of it, may have been moved. One use is reported for each
    /// set of moves.
    Moved {
        /// The use.
        at: T,
        /// The moves that reach it, of which there is at least one.
        moves: Vec<Move<T>>,
    },
    /// A value is moved out of a place that cannot be left empty.
    Immovable {
        /// The move.
        at: T,
        /// The position of the first of the place's steps that forbids it.
        step: usize,
    },
    /// A variable that is assigned once may be written a second time.
    Reassigned {
        /// The later write.
        at: T,
        /// The first one.
        first: T,
    },
    /// An action does what a loan forbids. Of several such loans the first is reported, and also
    /// each that would outlast the function although its variable does not.
    Conflict {
        /// The action.
        at: T,
        /// The borrow that made the loan.
        loan: T,
        /// Why the loan still lasts.
        need: Need<T>,
    },
    /// One outer region must outlive another, and is not known to.
    Unproved {
        /// The region that must last longer.
        longer: Region,
        /// The one that it must outlive.
        shorter: Region,
        /// The requirements that lead from the first to the second.
        chain: Vec<T>,
    },
}

/// A move that reaches a use.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Finding, Graph, Move};
///
/// let mut graph = Graph::new();
/// let (token, body) = (graph.variable(Declaration::default()), graph.block());
/// graph.push(Block::ENTRY, [(Action::Write(token.into()), "token = new()")]);
/// graph.push(body, [(Action::Move(token.into()), "spend(token)")]);
/// graph.edge(Block::ENTRY, body);
/// graph.edge(body, body);
/// let moves = vec![Move { at: "spend(token)", is_in_earlier_iteration: true }];
/// assert_eq!(graph.analyse(), [Finding::Moved { at: "spend(token)", moves }]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move<T> {
    /// The action.
    pub at: T,
    /// Whether it does so only by going round a loop.
    pub is_in_earlier_iteration: bool,
}

/// Why a loan lasts.
///
/// ```
/// use frontdoor_sdk::flow::{Action, Block, Declaration, Finding, Graph, Loan, Need, Region};
///
/// let mut graph = Graph::new();
/// let (x, lent) = (graph.variable(Declaration::default()), graph.region());
/// graph.push(Block::ENTRY, [(Action::Write(x.into()), "x = 1")]);
/// graph.push(Block::ENTRY, [(Action::Borrow(x.into(), Loan::Shared, lent), "&x")]);
/// graph.require(lent, Region::FOREVER, "global = &x");
/// graph.push(Block::ENTRY, [(Action::Leave(x), "end")]);
/// let need = Need::Outer { region: Region::FOREVER, chain: vec!["global = &x"] };
/// assert_eq!(graph.analyse(), [Finding::Conflict { at: "end", loan: "&x", need }]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need<T> {
    /// This action, which may come later, uses or drops a variable that may hold the loan.
    Use(T),
    /// It must outlast the function.
    Outer {
        /// The outer region that it must outlive.
        region: Region,
        /// The requirements that lead from the loan's region to that one.
        chain: Vec<T>,
    },
}
