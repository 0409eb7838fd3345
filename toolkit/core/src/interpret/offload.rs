//! Shows the interpreter's own heap to an accelerator.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::counting::{CountingHeap, Object};
use super::heap::{Header, Heap, Paused, Value};
use crate::Outcome;
use crate::ir::{GlobalId, Shape, StaticId};
use crate::offload::{Address, Datum, Memory, Reply, Word};

type Held = Value<Rc<Object>>;

struct View<'a, 'h> {
    heap: &'a CountingHeap<'h>,
    paused: Paused<'a, Rc<Object>>,
    /// The objects whose addresses have been given out.
    known: RefCell<FxHashMap<Address, Rc<Object>>>,
}

impl CountingHeap<'_> {
    pub(super) fn consult(
        &mut self,
        request: &Held,
        paused: Paused<Rc<Object>>,
    ) -> Result<Held, Outcome> {
        let Some(accelerator) = self.accelerator.take() else { return Ok(Value::Int(0)) };
        let view = View { heap: self, paused, known: RefCell::default() };
        let reply = accelerator.ask(&view, view.word(request));
        let known = view.known.into_inner();
        self.accelerator = Some(accelerator);
        match reply? {
            Reply::New(datum) => self.build(datum),
            Reply::Blaming(site, datum) => {
                self.site = site;
                self.build(datum)
            }
            Reply::Existing(address) => Ok(Value::Object(known[&address].clone())),
        }
    }

    fn build(&mut self, datum: Datum) -> Result<Held, Outcome> {
        let (header, slots) = match datum {
            Datum::Int(value) => return Ok(Value::Int(value)),
            Datum::I64(value) => (Header::I64(value), Vec::new()),
            Datum::Float(bits) => (Header::Float(bits), Vec::new()),
            Datum::Block(tag, fields) => {
                (Header::Made(Shape::Block { tag, mutable: false }), fields)
            }
            Datum::Array(elements) => (Header::Made(Shape::Array), elements),
        };
        let slots = slots.into_iter().map(|slot| self.build(slot)).collect::<Result<_, _>>()?;
        self.allocate(header, slots).map(Value::Object)
    }
}

impl View<'_, '_> {
    /// A raw number on the stack leads nowhere, and so passes for an immediate.
    fn word(&self, value: &Held) -> Word {
        match value {
            Value::Int(value) => Word::Int(*value),
            Value::F64(_) | Value::I64(_) => Word::Int(0),
            Value::Object(object) => {
                let address = Address(Rc::as_ptr(object).addr() as u64);
                self.known.borrow_mut().entry(address).or_insert_with(|| object.clone());
                Word::Object(address)
            }
        }
    }

    fn object(&self, address: Address) -> Rc<Object> {
        self.known.borrow()[&address].clone()
    }
}

impl Memory for View<'_, '_> {
    fn header(&self, object: Address) -> Header {
        self.heap.header(&self.object(object))
    }

    fn length(&self, object: Address) -> usize {
        self.heap.length(&self.object(object))
    }

    fn slot(&self, object: Address, slot: usize) -> Word {
        self.word(&self.object(object).slot(slot).expect("the object has this slot"))
    }

    fn bytes(&self, string: Address) -> Vec<u8> {
        self.heap.bytes(&self.object(string), <[u8]>::to_vec).expect("the object is a string")
    }

    fn global(&self, global: GlobalId) -> Word {
        self.word(&self.paused.globals[global.index()])
    }

    fn constant(&self, id: StaticId) -> Word {
        self.word(&self.paused.statics[id.index()])
    }

    fn roots(&self) -> Vec<Word> {
        let frames = (self.paused.frames)();
        self.paused.globals.iter().chain(&frames).map(|value| self.word(value)).collect()
    }

    fn site(&self) -> i64 {
        self.heap.site
    }

    fn packs_integers(&self) -> bool {
        false
    }
}
