//! The code of a function. Its control flow is structured, and nests as Wasm's does.

use frontdoor_surface::{Primitive, PrimitiveType};

use super::{FunctionId, GlobalId, Label, Site, StaticId, Var};

/// How a value is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Repr {
    /// An immediate or a reference. Only these concern a collector.
    Word,
    /// A raw float.
    F64,
    /// A raw 64-bit integer.
    I64,
}

impl Repr {
    /// How a primitive takes or gives a value of this type.
    pub fn of(ty: PrimitiveType) -> Self {
        match ty {
            PrimitiveType::Float => Self::F64,
            PrimitiveType::I64 => Self::I64,
            _ => Self::Word,
        }
    }
}

/// An operand, which takes no work to compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    /// A variable, but never a mutable one.
    Var(Var),
    /// An immediate word, within 63 bits.
    Int(i64),
    /// A reference to a static object.
    Static(StaticId),
    /// A raw float, by its bits.
    F64(u64),
    /// A raw 64-bit integer.
    I64(i64),
    /// Any immediate. It fills a slot of a new object until a store ties a recursive knot.
    Hole,
}

impl Atom {
    /// The unit value.
    pub const UNIT: Self = Self::Int(0);

    pub(crate) fn var(self) -> Option<Var> {
        if let Self::Var(var) = self { Some(var) } else { None }
    }

    /// Its representation, given those of the variables.
    pub(crate) fn repr(self, variables: &[Repr]) -> Repr {
        match self {
            Self::Var(var) => variables[var.index()],
            Self::Int(_) | Self::Static(_) | Self::Hole => Repr::Word,
            Self::F64(_) => Repr::F64,
            Self::I64(_) => Repr::I64,
        }
    }
}

/// What kind of object is made, and what its slots mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A tuple or a constructor with fields.
    Block {
        /// Its tag.
        tag: u32,
        /// Whether any of its fields is ever stored to.
        mutable: bool,
    },
    /// An array.
    Array,
    /// An exception. Field 0 is its identity, a block of its number (`value.tag`) and its name
    /// (`exception.name`). `value.size` and `value.field` see only the fields after that one.
    Exception,
    /// A function with its captures. Its arity is the number of the code's parameters.
    Closure(FunctionId),
    /// An implicit thunk with its captures.
    ///
    /// Evaluating it runs the code and keeps the result. Evaluating it again meanwhile is
    /// `Fault::Loop`. If the code raises, every later evaluation raises the same exception.
    ///
    /// The code loads its captures before it does anything else, for a running thunk drops them.
    Thunk(FunctionId),
    /// As a thunk, but a value in its own right, which only the primitive `force` looks into.
    /// It keeps its captures while it runs, and if the code raises it is left as it was.
    Lazy(FunctionId),
}

/// A position in an object. It is never out of bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// Of a block, an array or an exception.
    Field(u32),
    /// Of a closure, or of a thunk or lazy value that has no result yet.
    Capture(u32),
}

/// Statements, then a transfer of control. Control never falls off the end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Block {
    /// Each binds its variables for the rest of the block.
    pub statements: Vec<Statement>,
    /// What happens last.
    pub tail: Tail,
}

/// One step of a block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Statement {
    /// Binds the result of an operation. One that is done only for its effect gives unit.
    Let(Var, Op),
    /// Declares a mutable variable, with its first value. Only `Get` and `Set` mention it.
    Mutable(Var, Atom),
    /// Runs the body. A jump from there to the label binds the variables and goes on from here.
    Join(Label, Vec<Var>, Block),
    /// Runs the body, which leaves by a jump or a return and makes no tail call. An exception
    /// raised there is bound to the variable, and the program goes on from here.
    Catch(Var, Block),
}

/// A computation with one result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// A primitive with all of its operands. It checks them, and may fault. Never `cast`, `raise`,
    /// `fail`, `exception.name` or one on references, which have other spellings here.
    Primitive(Primitive, Vec<Atom>, Option<Site>),
    /// A call that returns here.
    Call(Call),
    /// The result of an implicit thunk, or any other word itself.
    Evaluate(Atom, Option<Site>),
    /// A new object with these slots.
    New(Shape, Vec<Atom>),
    /// Reads a slot.
    Load(Atom, Slot),
    /// Writes the last atom to a slot.
    Store(Atom, Slot, Atom),
    /// Reads an object's field, whose position is an immediate that is never out of bounds.
    LoadAt([Atom; 2]),
    /// Writes the last atom to such a field.
    StoreAt([Atom; 3]),
    /// The word for a raw value of this representation.
    Box(Repr, Atom),
    /// The raw value of this representation that a word holds.
    Unbox(Repr, Atom),
    /// Reads a mutable variable.
    Get(Var),
    /// Writes a mutable variable.
    Set(Var, Atom),
    /// Reads a global.
    GetGlobal(GlobalId),
    /// Writes a global.
    SetGlobal(GlobalId, Atom),
    /// The current site, as a raw `I64` that holds [`Site::bits`]. It starts as zero.
    GetSite,
    /// Sets the current site from a raw `I64`.
    SetSite(Atom),
}

/// A call. Its arguments and its result are words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// What is called.
    pub callee: Callee,
    /// The arguments.
    pub arguments: Vec<Atom>,
    /// Where it is written, unless it is library code.
    pub site: Option<Site>,
}

/// What a [`Call`] calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// Known code, given exactly its [inputs](super::Function::inputs).
    Direct(FunctionId),
    /// Any function value, given at least one argument. Too few make a partial application; the
    /// surplus of too many is applied to the result.
    Value(Atom),
}

/// How a block ends.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tail {
    /// Returns a word from the function.
    Return(Atom),
    /// A tail call, which takes no stack.
    Call(Call),
    /// Goes to an enclosing join point or loop, assigning all of its variables at once.
    Jump(Label, Vec<Atom>),
    /// Takes the first block if the word is 1, and the second if it is 0.
    If(Atom, Box<Block>, Box<Block>),
    /// Takes the case equal to an immediate, or else the default. The cases are in rising order.
    Switch(Atom, Vec<(i64, Block)>, Box<Block>),
    /// Binds each variable to its atom and runs the body, as does each jump to the label.
    Loop(Label, Vec<(Var, Atom)>, Box<Block>),
    /// Raises an exception.
    Raise(Atom, Option<Site>),
    /// Raises a caught exception again. The current site stays as it is.
    Reraise(Atom),
    /// Control never gets here.
    #[default]
    Unreachable,
}
