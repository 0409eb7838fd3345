//! The bytes of one function, with its locals and what is filled in once they are all known.

use frontdoor_core::ir::Site;
use wasm_encoder::{BlockType, BranchHint, Function, InstructionSink, MemArg, ValType};

use crate::layout::{FRAME_BYTES, POLL_BYTES, POLLS};

/// The local that holds the shadow stack's top and the rest of the depth budget.
pub(super) const STACK: u32 = 0;

/// Enough for any constant that `callee_stack` adds.
const CONSTANT_BYTES: usize = 9;

/// A finished function.
pub(crate) struct Body {
    pub(crate) function: Function,
    pub(crate) hints: Vec<BranchHint>,
    /// The offsets from which on its code comes from another place.
    pub(crate) sites: Vec<(u32, Option<Site>)>,
}

/// An enclosing `block` or `loop`, by how many others enclose it.
#[derive(Clone, Copy)]
pub(super) struct Depth(u32);

/// A use of the stack by a call, whose frame size is still to be given.
#[must_use]
pub(super) struct Pending(usize);

pub(super) struct Code {
    bytes: Vec<u8>,
    pub(super) locals: Vec<ValType>,
    parameters: usize,
    depth: u32,
    /// Where each rarely taken branch is.
    unlikely: Vec<usize>,
    /// For each call: where its constant is, and how many slots it keeps.
    calls: Vec<(usize, u32)>,
    most_arguments: usize,
    polls: u32,
    sites: Vec<(usize, Option<Site>)>,
}

impl Code {
    /// A branch here returns from the function.
    pub(super) const OUTERMOST: Depth = Depth(0);

    pub(super) fn new(parameters: Vec<ValType>) -> Self {
        Self {
            bytes: Vec::new(),
            parameters: parameters.len(),
            locals: parameters,
            depth: 0,
            unlikely: Vec::new(),
            calls: Vec::new(),
            most_arguments: 0,
            polls: 0,
            sites: Vec::new(),
        }
    }

    pub(super) fn emit(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.bytes)
    }

    /// Says where the code that follows comes from.
    pub(super) fn comes_from(&mut self, site: Option<Site>) {
        self.sites.pop_if(|last| last.0 == self.bytes.len());
        if self.sites.last().is_none_or(|last| last.1 != site) {
            self.sites.push((self.bytes.len(), site));
        }
    }

    pub(super) fn new_local(&mut self, ty: ValType) -> u32 {
        self.locals.push(ty);
        self.locals.len() as u32 - 1
    }

    fn open(&mut self) -> Depth {
        self.depth += 1;
        Depth(self.depth)
    }

    pub(super) fn block(&mut self) -> Depth {
        self.emit().block(BlockType::Empty);
        self.open()
    }

    /// A block that gives an `i32`.
    pub(super) fn block_i32(&mut self) -> Depth {
        self.emit().block(BlockType::Result(ValType::I32));
        self.open()
    }

    pub(super) fn loop_(&mut self) -> Depth {
        self.emit().loop_(BlockType::Empty);
        self.open()
    }

    pub(super) fn if_(&mut self) -> Depth {
        self.emit().if_(BlockType::Empty);
        self.open()
    }

    /// An `if` that gives a word.
    pub(super) fn if_word(&mut self) {
        self.emit().if_(BlockType::Result(ValType::I64));
        self.open();
    }

    pub(super) fn end(&mut self) {
        self.emit().end();
        self.depth -= 1;
    }

    /// Tells the engine that the next instruction rarely branches.
    pub(super) fn unlikely(&mut self) -> &mut Self {
        self.unlikely.push(self.bytes.len());
        self
    }

    /// Traps if the host wants the program to stop. Each poll reads a byte of its own, or the engine
    /// would use what an earlier one had read.
    pub(super) fn poll(&mut self) {
        let address = POLLS + self.polls % POLL_BYTES;
        self.polls += 1;
        self.emit().i32_const(0).i32_load8_u(at(address));
        self.unlikely().if_();
        self.emit().unreachable();
        self.end();
    }

    pub(super) fn relative(&self, target: Depth) -> u32 {
        self.depth - target.0
    }

    pub(super) fn br(&mut self, target: Depth) {
        let target = self.relative(target);
        self.emit().br(target);
    }

    pub(super) fn br_if(&mut self, target: Depth) {
        let target = self.relative(target);
        self.emit().br_if(target);
    }

    /// Pushes the address of the frame's first slot.
    pub(super) fn frame_base(&mut self) {
        self.emit().local_get(STACK).i32_wrap_i64();
    }

    /// Pushes the stack for a callee: above this function's slots, and less this function's cost.
    pub(super) fn callee_stack(&mut self, arguments: usize) -> Pending {
        self.most_arguments = self.most_arguments.max(arguments);
        // The least number that takes this many bytes holds the place.
        self.emit().local_get(STACK).i64_const(1 << (7 * (CONSTANT_BYTES - 1)));
        let pending = Pending(self.bytes.len() - CONSTANT_BYTES);
        self.emit().i64_add();
        pending
    }

    pub(super) fn keep_slots(&mut self, pending: Pending, slots: u32) {
        self.calls.push((pending.0, slots));
    }

    /// What a call from this function takes from the budget: a guess at the size of its frame in
    /// the engine, and never less than its frame on the shadow stack.
    fn cost(&self) -> i64 {
        let locals = self.locals.iter().map(|&ty| if ty == ValType::F64 { 16 } else { 8 });
        let engine = i64::from(FRAME_BYTES) + locals.sum::<i64>() + 8 * self.most_arguments as i64;
        let slots = self.calls.iter().map(|&(_, slots)| slots).max().unwrap_or(0);
        engine.max(8 * i64::from(slots))
    }

    pub(super) fn finish(mut self) -> Body {
        self.emit().unreachable().end();
        let cost = self.cost();
        for &(at, slots) in &self.calls {
            let step = 8 * i64::from(slots) - (cost << 32);
            for (index, byte) in self.bytes[at..at + CONSTANT_BYTES].iter_mut().enumerate() {
                *byte = *byte & 0x80 | (step >> (7 * index)) as u8 & 0x7f;
            }
        }
        let mut function = Function::new_with_locals_types(self.locals.split_off(self.parameters));
        let hint = |&at: &usize| BranchHint {
            branch_func_offset: (function.byte_len() + at) as u32,
            branch_hint_value: 0,
        };
        let hints = self.unlikely.iter().map(hint).collect();
        let sites = self.sites.iter().map(|&(at, site)| ((function.byte_len() + at) as u32, site));
        let sites = sites.collect();
        function.raw(self.bytes);
        Body { function, hints, sites }
    }
}

/// An access at this offset. Alignment is only a hint, and the least is right for every width.
pub(super) fn at(offset: u32) -> MemArg {
    MemArg { offset: offset.into(), align: 0, memory_index: 0 }
}
