//! The interpreter's own heap, which counts references.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Header, Heap, Paused, Value};
use crate::offload::Accelerator;
use crate::{Alarm, Host, Outcome};

thread_local! {
    /// The size of this thread's objects. They never leave it, and a dropped one knows no heap.
    static LIVE_BYTES: Cell<u64> = const { Cell::new(0) };
}

/// A heap that frees an object when its last handle goes. Cycles stay.
pub(crate) struct CountingHeap<'h> {
    pub(crate) host: &'h mut dyn Host,
    pub(crate) site: i64,
    pub(crate) accelerator: Option<&'h mut dyn Accelerator>,
    /// What [`LIVE_BYTES`] may reach.
    ceiling: u64,
    alarm: Option<Alarm>,
}

impl<'h> CountingHeap<'h> {
    pub(crate) fn new(
        host: &'h mut dyn Host,
        accelerator: Option<&'h mut dyn Accelerator>,
    ) -> Self {
        let ceiling = host.memory_budget().unwrap_or(u64::MAX).saturating_add(LIVE_BYTES.get());
        Self { alarm: host.alarm(), host, site: 0, accelerator, ceiling }
    }

    fn add(&mut self, header: Header, contents: Contents) -> Result<Rc<Object>, Outcome> {
        self.reserve(contents.bytes())?;
        LIVE_BYTES.set(LIVE_BYTES.get() + contents.bytes());
        Ok(Rc::new(Object { header: Cell::new(header), contents: RefCell::new(contents) }))
    }
}

pub(crate) struct Object {
    header: Cell<Header>,
    contents: RefCell<Contents>,
}

enum Contents {
    Slots(Box<[Value<Rc<Object>>]>),
    Bytes(Box<[u8]>),
}

impl Contents {
    /// With the object that holds them, and its counts.
    fn bytes(&self) -> u64 {
        let own = match self {
            Self::Slots(slots) => size_of_val(&**slots),
            Self::Bytes(bytes) => bytes.len(),
        };
        (own + size_of::<Object>() + 2 * size_of::<usize>()) as u64
    }

    fn replace(&mut self, new: Self) -> Self {
        LIVE_BYTES.set(LIVE_BYTES.get() + new.bytes() - self.bytes());
        std::mem::replace(self, new)
    }
}

impl Object {
    pub(super) fn slot(&self, slot: usize) -> Option<Value<Rc<Self>>> {
        let Contents::Slots(slots) = &*self.contents.borrow() else { return None };
        slots.get(slot).cloned()
    }

    /// Empties the slots, and collects the objects that only they referred to.
    fn release(&mut self, orphans: &mut Vec<Self>) {
        if let Contents::Slots(slots) = self.contents.get_mut().replace(Contents::Bytes([].into()))
        {
            for slot in slots {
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
        LIVE_BYTES.set(LIVE_BYTES.get() - self.contents.get_mut().bytes());
    }
}

impl Heap for CountingHeap<'_> {
    type Handle = Rc<Object>;

    fn allocate(
        &mut self,
        header: Header,
        slots: Vec<Value<Rc<Object>>>,
    ) -> Result<Rc<Object>, Outcome> {
        self.add(header, Contents::Slots(slots.into()))
    }

    fn allocate_string(&mut self, bytes: Vec<u8>) -> Result<Rc<Object>, Outcome> {
        self.add(Header::String, Contents::Bytes(bytes.into()))
    }

    fn reserve(&self, bytes: u64) -> Result<(), Outcome> {
        if LIVE_BYTES.get() + bytes > self.ceiling { Err(Outcome::Exhausted) } else { Ok(()) }
    }

    fn is_interrupted(&self) -> bool {
        self.alarm.as_ref().is_some_and(Alarm::has_rung)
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
            let captures = thunk.contents.borrow_mut().replace(Contents::Slots([result].into()));
            drop(captures);
        }
    }
}
