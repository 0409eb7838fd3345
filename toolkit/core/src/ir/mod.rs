//! The IR: a whole linked program as first-order functions in A-normal form.
//!
//! # Values
//!
//! A variable is assigned once and has a [`Repr`]. A word is a 63-bit immediate or a reference to
//! an object, of the kinds that [`ValueKind`](frontdoor_surface::ValueKind) lists. Parameters,
//! results, globals and the slots of objects are all words. Primitives take and give floats and
//! 64-bit integers raw, and everything else as words.
//!
//! A word may also be an implicit [`Shape::Thunk`], which [`Op::Evaluate`] sees through. Results,
//! callees, scrutinees and the operands of primitives are never thunks.
//!
//! # Sites and faults
//!
//! A running program has one register, the *current site*: the place in the user's code that is to
//! blame if something goes wrong. A call, an evaluation, a primitive or a raise that carries a
//! [`Site`] sets the register before it calls, faults or raises. Library code carries none, so it
//! is blamed on its caller, and it restores the register after calling a function value. Unwinding
//! leaves the register alone. An engine may skip the store for a direct call of a function that has
//! a site of its own.
//!
//! An engine that meets a [`Fault`](frontdoor_surface::Fault) calls [`Program::fault`] with its
//! number. It prints nothing itself, because hooks and reports are ordinary code in the program:
//!
//! | Event | With the hook | Without it |
//! |---|---|---|
//! | Fault | Raises what the hook returns. | `FILE:LINE:COLUMN: fault: MESSAGE`, status 1. |
//! | Uncaught exception | The hook's status. | `uncaught exception NAME`, status 1. |
//!
//! After an uncaught exception comes `FILE:LINE:COLUMN: note: the exception was raised here`. All
//! of these lines go to stream 2. A hook that has named the place itself negates its status, and there
//! is then no note. An engine that keeps backtraces takes its cues from the register: see
//! [`Site::FAULTED`].
//!
//! Calls that are not tail calls, and evaluations of thunks, spend the depth budget. The function
//! that finds it spent sets the register to its own site, if it has one, and faults; the fault
//! function may then nest [`DEPTH_RESERVE`] calls deeper.

mod build;
mod code;
mod print;
mod site;
mod verify;
mod visit;

use std::ops::Index;
use std::sync::Arc;

use frontdoor_surface::ids;

pub use code::{Atom, Block, Call, Callee, Op, Repr, Shape, Slot, Statement, Tail};
pub use site::{Inlined, Locate, Location, Site};
pub use verify::{Flaw, Malformed, verify};

pub(crate) use build::{Builder, Draft, Statics};

/// How deeply calls may nest, unless the host says otherwise.
pub const DEPTH_BUDGET: u32 = 3_000_000;
/// How much deeper the handling of a stack overflow may go.
pub const DEPTH_RESERVE: u32 = 10_000;
/// The greatest length that `string.make` accepts.
pub const MAX_STRING_LENGTH: i64 = (1 << 31) - 1;
/// The greatest length that `array.make` accepts.
pub const MAX_ARRAY_LENGTH: i64 = (1 << 28) - 1;

ids! {
    /// A function of a [`Program`].
    pub struct FunctionId;
    /// A mutable word of a [`Program`], which starts as the immediate 0. If only one operation
    /// writes it, then nothing reads it before that has run.
    pub struct GlobalId;
    /// A static object of a [`Program`].
    pub struct StaticId;
    /// A variable of a [`Function`].
    pub struct Var;
    /// A join point or a loop. Labels are distinct within a [`Function`].
    pub struct Label;
}

/// A linked program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// Its functions.
    pub functions: Vec<Function>,
    /// The names of its globals.
    pub globals: Vec<Arc<str>>,
    /// Its static objects, each after those that it refers to.
    pub statics: Vec<Static>,
    /// The names of the files that sites refer to.
    pub files: Vec<Arc<str>>,
    /// The whole run. It has no parameters and never raises. If it returns, the status is 0.
    pub main: FunctionId,
    /// Takes a fault's number, and raises or ends the program. It never returns.
    pub fault: FunctionId,
    /// Whether an engine may hold a 64-bit integer that fits as an immediate, instead of boxing it.
    /// Nothing in the program then asks such a value for its kind.
    pub small_integers: bool,
    /// Present if engines are to give the host a [`Backtrace`](crate::Backtrace) when it fails.
    pub inlined: Option<Inlined>,
}

/// A function, or the code of a thunk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// A name for people. It need not be unique.
    pub name: Arc<str>,
    /// Where it is written, unless it is library code.
    pub site: Option<Site>,
    /// Receives the closure or thunk that it was entered through, if it needs that.
    pub closure: Option<Var>,
    /// Its parameters. The code of a closure has at least one, and that of a thunk has none.
    pub parameters: Vec<Var>,
    /// The representation of each variable.
    pub variables: Vec<Repr>,
    /// Its code.
    pub body: Block,
}

/// An object that exists from the start. Only a string is ever written to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Static {
    /// A string.
    String(Vec<u8>),
    /// A boxed float, by its bits.
    Float(u64),
    /// A boxed 64-bit integer.
    I64(i64),
    /// An immutable block, an empty array, an exception or a closure, whose slots hold
    /// [`Atom::Int`] or [`Atom::Static`].
    Object(Shape, Vec<Atom>),
}

impl Index<FunctionId> for Program {
    type Output = Function;

    fn index(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }
}

impl Index<StaticId> for Program {
    type Output = Static;

    fn index(&self, id: StaticId) -> &Static {
        &self.statics[id.index()]
    }
}

impl Function {
    /// The representation of an atom in this function.
    pub fn repr(&self, atom: Atom) -> Repr {
        atom.repr(&self.variables)
    }

    /// The variables that receive a direct call's arguments: the closure, then the parameters.
    pub fn inputs(&self) -> impl Iterator<Item = Var> {
        self.closure.iter().chain(&self.parameters).copied()
    }
}
