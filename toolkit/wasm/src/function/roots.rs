//! Moves values between the operand stack, locals and the shadow stack.

use frontdoor_core::ir::{Atom, Repr, Var};
use wasm_encoder::ValType;

use super::Compiler;
use super::code::at;
use super::frame::{Frame, Place};

/// With more roots than this in locals, saving them around each slow path makes too much code.
const MAX_PRESERVED: usize = 16;

impl Compiler<'_, '_> {
    pub(super) fn place(&self, var: Var) -> Place {
        self.liveness.pinned_slot(var).map_or_else(|| self.frame.place(var), Place::Slot)
    }

    pub(super) fn push(&mut self, atom: Atom) {
        match atom {
            Atom::Var(var) => match self.place(var) {
                Place::Local(local) => _ = self.emit().local_get(local),
                Place::Slot(slot) => {
                    self.code.frame_base();
                    self.emit().i64_load(at(8 * slot));
                }
            },
            Atom::F64(bits) => _ = self.emit().f64_const(f64::from_bits(bits).into()),
            _ => {
                let bits = self.context.image.constant(atom);
                self.emit().i64_const(bits);
            }
        }
    }

    /// Pushes the low half of a word, which is all of a pointer.
    pub(super) fn push_pointer(&mut self, atom: Atom) {
        self.push(atom);
        self.emit().i32_wrap_i64();
    }

    /// Pops a variable's value.
    pub(super) fn define(&mut self, var: Var) {
        if let Some(slot) = self.liveness.pinned_slot(var) {
            let word = self.word;
            self.emit().local_set(word);
            return self.save(word, slot);
        }
        let local = self.free_local(var, None);
        self.frame.put_in_local(var, local);
        self.emit().local_set(local);
    }

    /// A local for a variable that is unused in a frame, by default the current one.
    pub(super) fn free_local(&mut self, var: Var, frame: Option<&Frame>) -> u32 {
        let frame = frame.unwrap_or(&self.frame);
        let ty = match self.function.variables[var.index()] {
            Repr::F64 => ValType::F64,
            Repr::Word | Repr::I64 => ValType::I64,
        };
        let is_free = |&local: &u32| {
            self.code.locals[local as usize] == ty && local != self.word && !frame.uses(local)
        };
        let free = (1..self.code.locals.len() as u32).find(is_free);
        free.unwrap_or_else(|| self.code.new_local(ty))
    }

    pub(super) fn release_dying(&mut self, bound: Var) {
        for &var in self.liveness.dying(bound) {
            self.frame.release(var);
        }
    }

    /// The locals that the collector would have to update, with their variables.
    fn roots(&self) -> Vec<(u32, Var)> {
        self.frame.locals().filter(|&(_, var)| self.movable.contains(Atom::Var(var))).collect()
    }

    fn save(&mut self, local: u32, slot: u32) {
        self.code.frame_base();
        self.emit().local_get(local).i64_store(at(8 * slot));
    }

    fn clear(&mut self, slots: impl IntoIterator<Item = u32>) {
        for slot in slots {
            self.code.frame_base();
            self.emit().i64_const(0).i64_store(at(8 * slot));
        }
    }

    /// Moves the chosen roots to the shadow stack for good.
    pub(super) fn spill(&mut self, chosen: impl Fn(Var) -> bool) {
        for (local, var) in self.roots().into_iter().filter(|&(_, var)| chosen(var)) {
            let slot = self.frame.put_in_slot(var);
            self.save(local, slot);
        }
    }

    /// Makes the frame fit for the collector to see, and gives its size.
    pub(super) fn expose(&mut self) -> u32 {
        self.spill(|_| true);
        let stale = self.frame.take_stale();
        self.clear(stale);
        self.frame.size()
    }

    /// Comes before a branch that leads to [`Self::preserving`], to keep that short.
    pub(super) fn prepare_slow_path(&mut self) {
        if self.roots().len() + self.frame.stale().take(MAX_PRESERVED + 1).count() > MAX_PRESERVED {
            self.expose();
        }
    }

    /// Calls a routine that may collect, and leaves every variable where it was, so that a path
    /// that skips the call pays nothing. `arguments` pushes those that follow the stack.
    pub(super) fn preserving(&mut self, routine: &str, arguments: impl FnOnce(&mut Self)) {
        let roots: Vec<_> = self.roots().into_iter().zip(self.frame.size()..).collect();
        self.clear(self.frame.stale().collect::<Vec<_>>());
        for &((local, _), slot) in &roots {
            self.save(local, slot);
        }
        let pending = self.code.callee_stack(0);
        self.code.keep_slots(pending, self.frame.size() + roots.len() as u32);
        arguments(self);
        self.call_routine(routine);
        for &((local, _), slot) in &roots {
            self.code.frame_base();
            self.emit().i64_load(at(8 * slot)).local_set(local);
        }
    }

    /// Puts every variable where `target` has it, all at once. Those in `given` take new values.
    pub(super) fn conform(&mut self, target: &Frame, given: &[(Var, Atom)]) {
        let mut moved = Vec::new();
        let pinned =
            |&(var, _): &(Var, Atom)| Some((var, Place::Slot(self.liveness.pinned_slot(var)?)));
        let pinned: Vec<_> = given.iter().filter_map(pinned).collect();
        for (var, place) in target.places().chain(pinned) {
            let source = given.iter().find(|given| given.0 == var).map_or(Atom::Var(var), |g| g.1);
            if matches!(source, Atom::Var(source) if self.place(source) == place) {
                continue;
            }
            if let Place::Slot(_) = place {
                self.code.frame_base();
            }
            self.push(source);
            moved.push(place);
        }
        for place in moved.into_iter().rev() {
            match place {
                Place::Local(local) => self.emit().local_set(local),
                Place::Slot(slot) => self.emit().i64_store(at(8 * slot)),
            };
        }
    }
}
