//! Shows a running module's memory to an accelerator, and writes its replies there.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use frontdoor_core::Header;
use frontdoor_core::ir::{FunctionId, GlobalId, Shape, StaticId};
use frontdoor_core::offload::{Accelerator, Address, Datum, Memory, Reply, Word};
use wasmtime::{Caller, Func, Instance, Ref, Result, Store, Trap, Val};

use crate::layout::{
    self, CODE, DONE, FAILED, FIELDS, HEADER, LENGTH, MUTABLE, RUNNING, TAG_SHIFT,
};
use crate::layout::{header, immediate};
use crate::wasi::{Process, Stop};

/// A module that asks an accelerator. It runs only in [the embedded engine](crate::run_accelerated).
#[derive(Clone, Debug)]
pub struct Accelerated {
    pub(crate) bytes: Vec<u8>,
    pub(crate) map: Arc<Map>,
}

/// What the host must know to find its way around a module's memory.
#[derive(Debug)]
pub(crate) struct Map {
    /// The first of the two table entries that the host fills.
    pub(crate) ask: u32,
    /// The function at each index of the table.
    pub(crate) code: Vec<Option<FunctionId>>,
    pub(crate) statics: Vec<i64>,
    /// The address of the globals, which the shadow stack follows.
    pub(crate) roots: u32,
    pub(crate) packs_integers: bool,
}

/// Gives an instance its two ways of calling the accelerator.
pub(crate) fn attach(
    store: &mut Store<Process>,
    instance: Instance,
    map: Arc<Map>,
    accelerator: Arc<Mutex<dyn Accelerator>>,
) -> Result<()> {
    let memory = instance.get_memory(&mut *store, "memory").ok_or(Trap::MemoryOutOfBounds)?;
    let site = instance.get_global(&mut *store, "site").ok_or(Trap::MemoryOutOfBounds)?;
    let table = instance.get_table(&mut *store, "table").ok_or(Trap::TableOutOfBounds)?;
    let (entry, replying) = (u64::from(map.ask), Arc::new(Mutex::new(Reply::New(Datum::Int(0)))));
    let replied = replying.clone();

    let ask =
        Func::wrap(&mut *store, move |mut caller: Caller<Process>, top: u32, request: i64| {
            let current = site.get(&mut caller).unwrap_i64();
            let view = View { bytes: memory.data(&caller), map: &map, top, site: current };
            let reply = lock(&accelerator).ask(&view, word(request)).map_err(Stop)?;
            if let Reply::Blaming(blamed, _) = reply {
                site.set(&mut caller, Val::I64(blamed))?;
            }
            let words = match &reply {
                Reply::New(datum) | Reply::Blaming(_, datum) => heap_words(datum),
                Reply::Existing(_) => 0,
            };
            *lock(&replying) = reply;
            Ok(8 * words)
        });
    let deliver =
        Func::wrap(&mut *store, move |mut caller: Caller<Process>, room: u32| {
            match &*lock(&replied) {
                Reply::New(datum) | Reply::Blaming(_, datum) => {
                    Room { bytes: memory.data_mut(&mut caller), next: room }.build(datum)
                }
                Reply::Existing(Address(pointer)) => pointer.cast_signed(),
            }
        });
    table.set(&mut *store, entry, Ref::Func(Some(ask)))?;
    table.set(store, entry + 1, Ref::Func(Some(deliver)))
}

fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn word(bits: i64) -> Word {
    if bits & 1 == 0 { Word::Int(bits >> 1) } else { Word::Object(Address(bits.cast_unsigned())) }
}

fn heap_words(datum: &Datum) -> u32 {
    match datum {
        Datum::Int(_) => 0,
        Datum::I64(_) | Datum::Float(_) => 2,
        Datum::Block(_, slots) | Datum::Array(slots) => {
            1 + slots.iter().map(|slot| 1 + heap_words(slot)).sum::<u32>()
        }
    }
}

/// A stretch of the nursery.
struct Room<'a> {
    bytes: &'a mut [u8],
    /// The pointer that the next object will have.
    next: u32,
}

impl Room<'_> {
    fn build(&mut self, datum: &Datum) -> i64 {
        let (shape, slots) = match *datum {
            Datum::Int(value) => return immediate(value),
            Datum::I64(value) => return self.object(header(layout::I64, 8), &[value]),
            Datum::Float(bits) => {
                return self.object(header(layout::FLOAT, 8), &[bits.cast_signed()]);
            }
            Datum::Block(tag, ref fields) => (layout::BLOCK | tag << TAG_SHIFT, fields),
            Datum::Array(ref elements) => (layout::ARRAY, elements),
        };
        let slots: Vec<_> = slots.iter().map(|slot| self.build(slot)).collect();
        self.object(header(shape, slots.len()), &slots)
    }

    fn object(&mut self, header: i64, contents: &[i64]) -> i64 {
        let pointer = self.next;
        for word in [header].iter().chain(contents) {
            self.bytes[(self.next + HEADER) as usize..][..8].copy_from_slice(&word.to_le_bytes());
            self.next += 8;
        }
        pointer.into()
    }
}

struct View<'a> {
    bytes: &'a [u8],
    map: &'a Map,
    /// The end of the shadow stack.
    top: u32,
    site: i64,
}

impl View<'_> {
    fn read<const N: usize>(&self, address: u64) -> [u8; N] {
        *self.bytes[address as usize..].first_chunk().expect("an object lies within memory")
    }

    fn half(&self, Address(pointer): Address, offset: u32) -> u32 {
        u32::from_le_bytes(self.read(pointer + u64::from(offset)))
    }

    fn bits(&self, address: u64) -> i64 {
        i64::from_le_bytes(self.read(address))
    }

    /// Whether an object's first field is its code rather than a slot.
    fn has_code(&self, object: Address) -> bool {
        let shape = self.half(object, HEADER);
        match shape & KIND {
            layout::CLOSURE => shape != layout::PARTIAL,
            layout::THUNK | layout::LAZY => shape & (DONE | FAILED) == 0,
            _ => false,
        }
    }
}

const KIND: u32 = (1 << TAG_SHIFT) - 1;

impl Memory for View<'_> {
    fn header(&self, object: Address) -> Header {
        let shape = self.half(object, HEADER);
        let contents = || self.bits(object.0 + u64::from(FIELDS));
        // A thunk's result has taken the place of its code.
        let code = || match self.has_code(object) {
            true => {
                self.map.code[self.half(object, CODE) as usize].expect("it is a function's entry")
            }
            false => FunctionId(0),
        };
        let delayed = match shape & KIND {
            layout::BLOCK => {
                let (tag, mutable) = ((shape & !MUTABLE) >> TAG_SHIFT, shape & MUTABLE != 0);
                return Header::Made(Shape::Block { tag, mutable });
            }
            layout::ARRAY => return Header::Made(Shape::Array),
            layout::EXCEPTION => return Header::Made(Shape::Exception),
            layout::STRING => return Header::String,
            layout::FLOAT => return Header::Float(contents().cast_unsigned()),
            layout::I64 => return Header::I64(contents()),
            layout::CLOSURE if shape == layout::PARTIAL => return Header::Partial,
            layout::CLOSURE => return Header::Made(Shape::Closure(code())),
            layout::THUNK => Shape::Thunk(code()),
            _ => Shape::Lazy(code()),
        };
        match shape & !KIND {
            RUNNING => Header::Running(delayed),
            DONE => Header::Finished(delayed),
            FAILED => Header::Failed,
            _ => Header::Made(delayed),
        }
    }

    fn length(&self, object: Address) -> usize {
        self.half(object, LENGTH) as usize - usize::from(self.has_code(object))
    }

    fn slot(&self, object: Address, slot: usize) -> Word {
        let field = slot as u64 + u64::from(self.has_code(object));
        word(self.bits(object.0 + u64::from(FIELDS) + 8 * field))
    }

    fn bytes(&self, string: Address) -> Vec<u8> {
        self.bytes[(string.0 + u64::from(FIELDS)) as usize..][..self.length(string)].to_vec()
    }

    fn global(&self, global: GlobalId) -> Word {
        word(self.bits((self.map.roots + 8 * global.0).into()))
    }

    fn constant(&self, id: StaticId) -> Word {
        word(self.map.statics[id.index()])
    }

    fn roots(&self) -> Vec<Word> {
        (self.map.roots..self.top)
            .step_by(8)
            .map(|address| word(self.bits(address.into())))
            .collect()
    }

    fn site(&self) -> i64 {
        self.site
    }

    fn packs_integers(&self) -> bool {
        self.map.packs_integers
    }
}
