//! The interpreter's view of objects.

use frontdoor_surface::ValueKind;

use super::Reply;
use crate::ir::Shape;
use crate::{Host, Outcome};

/// What a variable or a slot holds. Slots never hold raw numbers.
#[derive(Clone, Debug)]
pub enum Value<Handle> {
    /// An immediate.
    Int(i64),
    /// A raw float, by its bits.
    F64(u64),
    /// A raw 64-bit integer.
    I64(i64),
    /// An object.
    Object(Handle),
}

/// What an object is, apart from its slots or bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// As it was made.
    Made(Shape),
    /// A function in slot 0, and the arguments that it has been given so far.
    Partial,
    /// A string.
    String,
    /// A boxed float, by its bits.
    Float(u64),
    /// A boxed 64-bit integer.
    I64(i64),
    /// A thunk or lazy value of this shape, whose code is running.
    Running(Shape),
    /// A thunk or lazy value of this shape, whose result is its only slot.
    Finished(Shape),
    /// A thunk whose only slot is the exception that its code raised.
    Failed,
    /// A function that only [`Heap::apply`] can call.
    Foreign,
    /// A thunk or lazy value that only [`Heap::force`] can evaluate.
    Suspended {
        /// Whether it is a thunk.
        is_implicit: bool,
    },
}

impl Header {
    /// What `value.kind` says of such an object.
    pub fn kind(self) -> ValueKind {
        match self {
            Self::Made(shape) | Self::Running(shape) | Self::Finished(shape) => shape.kind(),
            Self::Failed | Self::Suspended { .. } => ValueKind::Lazy,
            Self::Partial | Self::Foreign => ValueKind::Function,
            Self::String => ValueKind::String,
            Self::Float(_) => ValueKind::Float,
            Self::I64(_) => ValueKind::I64,
        }
    }
}

/// What the interpreter holds, apart from the heap, while it asks an accelerator.
pub struct Paused<'a, Handle> {
    pub(super) statics: &'a [Value<Handle>],
    pub(super) globals: &'a [Value<Handle>],
    /// Gives the values of every unfinished call.
    pub(super) frames: &'a dyn Fn() -> Vec<Value<Handle>>,
}

/// Where objects live. A handle keeps its object alive, however the heap moves it.
///
/// A method gives `None` if the object has no such slot, or is not a string. A heap that other code
/// shares also runs that code, and so has the register for the current site and orders the output.
pub trait Heap {
    /// A reference to an object.
    type Handle: Clone;

    /// Makes an object that is not a string.
    fn allocate(
        &mut self,
        header: Header,
        slots: Vec<Value<Self::Handle>>,
    ) -> Result<Self::Handle, Outcome>;
    /// Makes a string.
    fn allocate_string(&mut self, bytes: Vec<u8>) -> Result<Self::Handle, Outcome>;
    /// Fails if there would be no room for a new object, whose contents are still to be made.
    fn reserve(&self, _bytes: u64) -> Result<(), Outcome> {
        Ok(())
    }
    /// Whether two handles lead to one object.
    fn same(&self, a: &Self::Handle, b: &Self::Handle) -> bool;
    /// What an object is.
    fn header(&self, object: &Self::Handle) -> Header;
    /// The number of slots, or of bytes in a string.
    fn length(&self, object: &Self::Handle) -> usize;
    /// Reads a slot.
    fn load(&mut self, object: &Self::Handle, slot: usize) -> Option<Value<Self::Handle>>;
    /// Writes a slot.
    fn store(
        &mut self,
        object: &Self::Handle,
        slot: usize,
        value: Value<Self::Handle>,
    ) -> Option<()>;
    /// Reads a string.
    fn bytes<R>(&self, string: &Self::Handle, read: impl FnOnce(&[u8]) -> R) -> Option<R>;
    /// Writes a string.
    fn bytes_mut<R>(
        &mut self,
        string: &Self::Handle,
        write: impl FnOnce(&mut [u8]) -> R,
    ) -> Option<R>;

    /// The streams and arguments.
    fn host(&mut self) -> &mut dyn Host;
    /// The register for the current site.
    fn site(&mut self) -> &mut i64;

    /// Moves a thunk or lazy value to another state. A result replaces its captures. A heap in which
    /// all of them are [`Header::Suspended`] is never asked.
    fn advance(&mut self, _: &Self::Handle, _: Header, _result: Option<Value<Self::Handle>>) {}

    /// Calls a function, to its end.
    fn apply(
        &mut self,
        _function: &Self::Handle,
        _arguments: &[Value<Self::Handle>],
    ) -> Result<Reply<Self::Handle>, Outcome> {
        Err(Outcome::Trapped)
    }

    /// Evaluates a thunk or lazy value that is [`Header::Suspended`].
    fn force(&mut self, _thunk: &Self::Handle) -> Result<Reply<Self::Handle>, Outcome> {
        Err(Outcome::Trapped)
    }

    /// Answers the primitive `par.ask`.
    fn ask(
        &mut self,
        _request: &Value<Self::Handle>,
        _: Paused<Self::Handle>,
    ) -> Result<Value<Self::Handle>, Outcome> {
        Ok(Value::Int(0))
    }

    /// Whether the host wants the program to stop.
    fn is_interrupted(&self) -> bool {
        false
    }
}
