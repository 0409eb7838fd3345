//! What passes between a running program and an accelerator of its parallel operations.
//!
//! The program asks with the primitive `par.ask`. It stays paused while the accelerator reads its
//! memory, and the engine then builds the reply on the heap. What the requests mean is a matter for
//! the accelerator and its library.

mod guard;

use frontdoor_surface::Primitive;

pub use guard::guard;

pub use crate::Header;
use crate::Outcome;
pub use crate::arithmetic::calculate;
use crate::ir::{GlobalId, Op, Program, StaticId};

/// The most words of the heap that a reply may take, with two for each box and one for each header.
pub const MAX_REPLY_WORDS: usize = 4096;

/// Something that answers `par.ask`.
pub trait Accelerator: Send {
    /// An error ends the program.
    fn ask(&mut self, memory: &dyn Memory, request: Word) -> Result<Reply, Outcome>;
}

/// An object's identity, for as long as the program is paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub u64);

/// What a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    /// An immediate.
    Int(i64),
    /// An object.
    Object(Address),
}

/// A paused program. A method may panic on an address or a slot that did not come from here.
pub trait Memory {
    /// What an object is.
    fn header(&self, object: Address) -> Header;
    /// Its number of slots, or of bytes if it is a string.
    fn length(&self, object: Address) -> usize;
    /// One of its slots.
    fn slot(&self, object: Address, slot: usize) -> Word;
    /// A string's bytes.
    fn bytes(&self, string: Address) -> Vec<u8>;
    /// What a global holds.
    fn global(&self, global: GlobalId) -> Word;
    /// A static object.
    fn constant(&self, id: StaticId) -> Word;
    /// Words that lead to every object that the program can still use.
    fn roots(&self) -> Vec<Word>;
    /// The current site, as [`Site::bits`](crate::ir::Site::bits) gives it, or zero.
    fn site(&self) -> i64;
    /// Whether a 64-bit integer that fits is an immediate.
    fn packs_integers(&self) -> bool;
}

/// A value for the engine to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    /// An immediate.
    Int(i64),
    /// A boxed 64-bit integer.
    I64(i64),
    /// A boxed float, by its bits.
    Float(u64),
    /// A block with this tag.
    Block(u32, Vec<Datum>),
    /// An array.
    Array(Vec<Datum>),
}

/// The result of `par.ask`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// A new value.
    New(Datum),
    /// The same, and a site to make the current one.
    Blaming(i64, Datum),
    /// One of the program's objects. If it is a thunk, the program evaluates it.
    Existing(Address),
}

/// Whether a program has any use for an accelerator.
pub fn is_wanted(program: &Program) -> bool {
    has_op(program, |op| matches!(op, Op::Primitive(Primitive::ParAsk, ..)))
}

fn has_op(program: &Program, mut wanted: impl FnMut(&Op) -> bool) -> bool {
    let mut found = false;
    for function in &program.functions {
        function.body.walk(&mut |block| found |= block.ops().any(|(_, op)| wanted(op)));
    }
    found
}
