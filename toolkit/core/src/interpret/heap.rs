//! The interpreter's view of objects, and a heap of its own that counts references.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use frontdoor_surface::ValueKind;

use super::Reply;
use crate::ir::Shape;
use crate::offload::Accelerator;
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

/// A heap that frees an object when its last handle goes. Cycles stay.
pub(crate) struct CountingHeap<'h> {
    pub(crate) host: &'h mut dyn Host,
    pub(crate) site: i64,
    pub(crate) accelerator: Option<&'h mut dyn Accelerator>,
}

pub(crate) struct Object {
    header: Cell<Header>,
    contents: RefCell<Contents>,
}

enum Contents {
    Slots(Box<[Value<Rc<Object>>]>),
    Bytes(Box<[u8]>),
}

impl Object {
    fn new(header: Header, contents: Contents) -> Rc<Self> {
        Rc::new(Self { header: Cell::new(header), contents: RefCell::new(contents) })
    }

    pub(super) fn slot(&self, slot: usize) -> Option<Value<Rc<Self>>> {
        let Contents::Slots(slots) = &*self.contents.borrow() else { return None };
        slots.get(slot).cloned()
    }

    /// Empties the slots, and collects the objects that only they referred to.
    fn release(&mut self, orphans: &mut Vec<Self>) {
        if let Contents::Slots(slots) = self.contents.get_mut() {
            for slot in std::mem::take(slots) {
                if let Value::Object(object) = slot {
                    orphans.extend(Rc::into_inner(object));
                }
            }
        }
    }
}

/// The derived drop would recurse once for each cell of a list.
impl Drop for Object {
    fn drop(&mut self) {
        let mut orphans = Vec::new();
        self.release(&mut orphans);
        while let Some(mut orphan) = orphans.pop() {
            orphan.release(&mut orphans);
        }
    }
}

impl Heap for CountingHeap<'_> {
    type Handle = Rc<Object>;

    fn allocate(
        &mut self,
        header: Header,
        slots: Vec<Value<Rc<Object>>>,
    ) -> Result<Rc<Object>, Outcome> {
        Ok(Object::new(header, Contents::Slots(slots.into())))
    }

    fn allocate_string(&mut self, bytes: Vec<u8>) -> Result<Rc<Object>, Outcome> {
        Ok(Object::new(Header::String, Contents::Bytes(bytes.into())))
    }

    fn same(&self, a: &Rc<Object>, b: &Rc<Object>) -> bool {
        Rc::ptr_eq(a, b)
    }

    fn header(&self, object: &Rc<Object>) -> Header {
        object.header.get()
    }

    fn length(&self, object: &Rc<Object>) -> usize {
        match &*object.contents.borrow() {
            Contents::Slots(slots) => slots.len(),
            Contents::Bytes(bytes) => bytes.len(),
        }
    }

    fn load(&mut self, object: &Rc<Object>, slot: usize) -> Option<Value<Rc<Object>>> {
        object.slot(slot)
    }

    fn store(&mut self, object: &Rc<Object>, slot: usize, value: Value<Rc<Object>>) -> Option<()> {
        let Contents::Slots(slots) = &mut *object.contents.borrow_mut() else { return None };
        slots.get_mut(slot).map(|slot| *slot = value)
    }

    fn bytes<R>(&self, string: &Rc<Object>, read: impl FnOnce(&[u8]) -> R) -> Option<R> {
        let Contents::Bytes(bytes) = &*string.contents.borrow() else { return None };
        Some(read(bytes))
    }

    fn bytes_mut<R>(
        &mut self,
        string: &Rc<Object>,
        write: impl FnOnce(&mut [u8]) -> R,
    ) -> Option<R> {
        let Contents::Bytes(bytes) = &mut *string.contents.borrow_mut() else { return None };
        Some(write(bytes))
    }

    fn host(&mut self) -> &mut dyn Host {
        self.host
    }

    fn site(&mut self) -> &mut i64 {
        &mut self.site
    }

    fn ask(
        &mut self,
        request: &Value<Rc<Object>>,
        paused: Paused<Rc<Object>>,
    ) -> Result<Value<Rc<Object>>, Outcome> {
        self.consult(request, paused)
    }

    fn advance(&mut self, thunk: &Rc<Object>, header: Header, result: Option<Value<Rc<Object>>>) {
        thunk.header.set(header);
        if let Some(result) = result {
            thunk.contents.replace(Contents::Slots([result].into()));
        }
    }
}
