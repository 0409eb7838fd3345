//! Makes, reads and writes objects.

use frontdoor_core::ir::{Atom, Repr, Shape, Slot};

use super::Compiler;
use super::code::at;
use crate::layout::{self, CAPTURES, FIELDS, HEADER, MAX_SMALL_BYTES, PAGE_BITS, YOUNG, header};

fn offset(slot: Slot) -> u32 {
    match slot {
        Slot::Field(index) => FIELDS + 8 * index,
        Slot::Capture(index) => CAPTURES + 8 * index,
    }
}

impl Compiler<'_, '_> {
    /// Points the local `object` at this many new words, and stores the first of them.
    fn allocate(&mut self, words: usize, prefix: &[i64]) {
        let (object, bytes) = (self.object, 8 * words as i32);
        let size = |this: &mut Self| _ = this.emit().i32_const(bytes);
        self.prepare_slow_path();
        if bytes.cast_unsigned() > MAX_SMALL_BYTES {
            self.preserving("allocate_large", size);
            self.emit().local_set(object);
        } else {
            self.get_register("next");
            self.emit().local_tee(object).i32_const(bytes).i32_add();
            self.get_register("limit");
            self.emit().i32_gt_u();
            self.code.unlikely().if_();
            self.preserving("refill", size);
            self.emit().local_set(object);
            self.code.end();
            self.emit().local_get(object).i32_const(bytes).i32_add();
            self.set_register("next");
        }
        for (index, &word) in (0..).zip(prefix) {
            self.emit().local_get(object).i64_const(word).i64_store(at(HEADER + 8 * index));
        }
    }

    pub(super) fn new_object(&mut self, shape: Shape, slots: &[Atom]) {
        let prefix = self.context.table.prefix(self.context.program, shape, slots.len());
        self.allocate(prefix.len() + slots.len(), &prefix);
        let object = self.object;
        for (index, &slot) in (prefix.len() as u32..).zip(slots) {
            self.emit().local_get(object);
            self.push(slot);
            self.emit().i64_store(at(HEADER + 8 * index));
        }
        self.emit().local_get(object).i64_extend_i32_u();
    }

    /// A string of zeros, which is short enough to be cleared a word at a time.
    pub(super) fn short_string(&mut self, bytes: usize) {
        let mut words = vec![0; 1 + bytes.div_ceil(8)];
        words[0] = header(layout::STRING, bytes);
        self.allocate(words.len(), &words);
        let object = self.object;
        self.emit().local_get(object).i64_extend_i32_u();
    }

    /// Pushes an immediate if the integer fits in one, and otherwise a box.
    fn pack_integer(&mut self, value: Atom) {
        self.prepare_slow_path();
        self.push(value);
        self.emit().i64_const(1).i64_shl();
        self.push(value);
        self.emit().i64_xor().i64_const(0).i64_ge_s();
        self.code.if_word();
        self.push(value);
        self.emit().i64_const(1).i64_shl().else_();
        self.preserving("box_integer", |this| this.push(value));
        self.code.end();
    }

    fn unpack_integer(&mut self, word: Atom) {
        self.push_pointer(word);
        self.emit().i32_const(1).i32_and();
        self.code.unlikely().if_word();
        self.push_pointer(word);
        self.emit().i64_load(at(FIELDS)).else_();
        self.push(word);
        self.emit().i64_const(1).i64_shr_s();
        self.code.end();
    }

    pub(super) fn box_(&mut self, repr: Repr, value: Atom) {
        if repr == Repr::I64 && self.context.program.small_integers {
            return self.pack_integer(value);
        }
        let shape = if repr == Repr::F64 { layout::FLOAT } else { layout::I64 };
        self.allocate(2, &[header(shape, 8)]);
        let object = self.object;
        self.emit().local_get(object);
        self.push(value);
        match repr {
            Repr::F64 => self.emit().f64_store(at(FIELDS)),
            Repr::I64 | Repr::Word => self.emit().i64_store(at(FIELDS)),
        };
        self.emit().local_get(object).i64_extend_i32_u();
    }

    pub(super) fn unbox(&mut self, repr: Repr, value: Atom) {
        if repr == Repr::I64 && self.context.program.small_integers {
            return self.unpack_integer(value);
        }
        self.push_pointer(value);
        match repr {
            Repr::F64 => self.emit().f64_load(at(FIELDS)),
            Repr::I64 | Repr::Word => self.emit().i64_load(at(FIELDS)),
        };
    }

    pub(super) fn load(&mut self, object: Atom, slot: Slot) {
        self.push_pointer(object);
        self.emit().i64_load(at(offset(slot)));
    }

    pub(super) fn store_slot(&mut self, object: Atom, slot: Slot, value: Atom) {
        self.push_pointer(object);
        self.store(object, offset(slot), value);
    }

    /// Pushes the address that is [`FIELDS`] before a field. An immediate is twice its number.
    fn field_address(&mut self, object: Atom, index: Atom) {
        self.push_pointer(object);
        self.push_pointer(index);
        self.emit().i32_const(2).i32_shl().i32_add();
    }

    pub(super) fn load_at(&mut self, object: Atom, index: Atom) {
        self.field_address(object, index);
        self.emit().i64_load(at(FIELDS));
    }

    pub(super) fn store_at(&mut self, object: Atom, index: Atom, value: Atom) {
        self.field_address(object, index);
        self.store(object, FIELDS, value);
    }

    /// Pops an address, stores to the slot of `object` that is `offset` beyond it, and pushes unit.
    /// This is the barrier of the routine `store`, with its usual cases inline.
    pub(super) fn store(&mut self, object: Atom, offset: u32, value: Atom) {
        if self.movable.contains(value) {
            let base = self.object;
            self.emit().local_set(base);
            self.push_pointer(value);
            self.emit().i32_const(1).i32_and();
            self.code.if_();
            self.push_pointer(object);
            self.page_state();
            self.emit().local_get(base).i32_load(at(offset));
            self.page_state();
            self.emit().local_get(base).i32_load(at(offset)).i32_and().i32_or();
            self.emit().i32_const(YOUNG.cast_signed()).i32_and().i32_eqz();
            self.code.unlikely().if_();
            self.emit().local_get(base).i32_const(offset.cast_signed()).i32_add();
            self.push(value);
            self.call_routine("remember_if_young");
            self.code.end();
            self.code.end();
            self.emit().local_get(base);
        }
        self.push(value);
        self.emit().i64_store(at(offset));
        self.push(Atom::UNIT);
    }

    /// Replaces an address with the state of its page.
    fn page_state(&mut self) {
        self.emit().i32_const(PAGE_BITS.cast_signed()).i32_shr_u().i32_load8_u(at(0));
    }
}
