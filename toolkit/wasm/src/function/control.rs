//! Branches, join points, loops and exceptions.

use frontdoor_core::ir::{Atom, Block, Label, Op, Site, Statement, Tail, Var};
use frontdoor_surface::{Fault, Primitive, PrimitiveType};

use super::Compiler;
use super::code::{Code, Depth, STACK};
use super::frame::{Frame, Place};
use crate::layout::{RAISED, immediate};

/// A switch of at most this many cases tests each in turn.
const MAX_LINEAR_CASES: usize = 4;
/// A jump table may have this many entries for each case.
const MAX_TABLE_SPARSENESS: i128 = 4;
/// Engines limit a jump table to 65,520 entries.
const MAX_TABLE_ENTRIES: i128 = 1 << 15;

/// A join point or a loop.
pub(super) struct Target {
    depth: Depth,
    /// Where it finds its variables. The first jump decides.
    frame: Option<Frame>,
}

/// Where an exception goes. Its frame has no root in a local.
pub(super) struct Handler {
    depth: Depth,
    frame: Frame,
}

/// A comparison that is computed by the branch that uses it.
pub(super) type Test<'b> = (Primitive, &'b [Atom]);

impl Compiler<'_, '_> {
    /// Compiles one of the ways on from a frame.
    pub(super) fn branch(&mut self, block: &Block, from: &Frame) {
        self.frame = from.keeping(self.liveness.before(block));
        self.comes_from(None);
        self.block(block);
    }

    /// Takes a block's last statement away, if that only computes the condition of its tail.
    pub(super) fn split_test<'b>(&self, block: &'b Block) -> (&'b [Statement], Option<Test<'b>>) {
        if let [statements @ .., Statement::Let(var, Op::Primitive(primitive, operands, _))] =
            &block.statements[..]
            && primitive.result() == PrimitiveType::Bool
            && matches!(block.tail, Tail::If(condition, ..) if condition == Atom::Var(*var))
            && block
                .tail
                .blocks()
                .all(|branch| !self.liveness.is_in(self.liveness.before(branch), *var))
        {
            return (statements, Some((*primitive, operands)));
        }
        (&block.statements, None)
    }

    pub(super) fn tail(&mut self, tail: &Tail, test: Option<Test>) {
        match tail {
            Tail::Return(value) => {
                self.push(*value);
                self.emit().return_();
            }
            Tail::Call(call) => self.tail_call(call),
            Tail::Jump(label, values) => {
                self.arrive(*label, values.iter().copied());
                self.code.br(self.targets[label].depth);
            }
            Tail::If(condition, then, otherwise) => {
                match test {
                    Some((primitive, operands)) => self.test(primitive, operands),
                    None => self.push_pointer(*condition),
                }
                // A branch that ends in a fault goes out of the way of the other.
                let is_cold =
                    |block: &Block| block.tail == Tail::Unreachable && block.statements.len() < 8;
                let (mut then, mut otherwise) = (then, otherwise);
                if is_cold(otherwise) {
                    self.emit().i32_eqz();
                    std::mem::swap(&mut then, &mut otherwise);
                }
                if is_cold(then) {
                    self.code.unlikely();
                }
                let frame = std::mem::take(&mut self.frame);
                self.code.if_();
                self.branch(then, &frame);
                self.code.end();
                self.branch(otherwise, &frame);
            }
            Tail::Switch(value, cases, default) => self.switch(*value, cases, default),
            Tail::Loop(label, bindings, body) => self.loop_(*label, bindings, body),
            Tail::Raise(exception, site) => {
                self.blame(*site);
                self.start_trail();
                self.raise(*exception);
            }
            Tail::Reraise(exception) => self.raise(*exception),
            Tail::Unreachable => _ = self.emit().unreachable(),
        }
    }

    /// Tells whether anything jumps to the join point.
    pub(super) fn join(&mut self, label: Label, body: &Block) -> bool {
        let depth = self.code.block();
        self.targets.insert(label, Target { depth, frame: None });
        self.block(body);
        self.code.end();
        match self.targets.remove(&label).and_then(|target| target.frame) {
            Some(frame) => self.frame = frame,
            None => {
                self.emit().unreachable();
                return false;
            }
        }
        true
    }

    fn loop_(&mut self, label: Label, bindings: &[(Var, Atom)], body: &Block) {
        // A call in the loop would spill these on every turn, and each jump back reload them.
        if self.liveness.calls_in(label) {
            let free = &self.liveness.needs(label).free;
            self.spill(|var| free.contains(&var));
        }
        self.targets.insert(label, Target { depth: Code::OUTERMOST, frame: None });
        let frame = self.arrive(label, bindings.iter().map(|&(_, value)| value)).clone();
        let depth = self.code.loop_();
        self.poll();
        self.targets.insert(label, Target { depth, frame: Some(frame.clone()) });
        self.branch(body, &frame);
        self.code.end();
    }

    /// Puts everything where a join point or a loop expects it.
    fn arrive(&mut self, label: Label, values: impl Iterator<Item = Atom>) -> &Frame {
        let needs = self.liveness.needs(label);
        let given: Vec<_> =
            needs.parameters.iter().zip(values).filter_map(|(var, v)| Some(((*var)?, v))).collect();
        let mut target = self.targets.remove(&label).expect("a jump is inside its label's scope");
        let frame = target.frame.get_or_insert_with(|| {
            let mut frame = self.frame.keeping(&needs.free);
            for &(var, value) in &given {
                if self.liveness.pinned_slot(var).is_some() {
                    continue;
                }
                let local = match value {
                    Atom::Var(source)
                        if let Place::Local(local) = self.place(source)
                            && !frame.uses(local) =>
                    {
                        local
                    }
                    _ => self.free_local(var, Some(&frame)),
                };
                frame.put_in_local(var, local);
            }
            frame
        });
        self.conform(frame, &given);
        let target = self.targets.entry(label).or_insert(target);
        target.frame.as_ref().expect("it has just been decided")
    }

    fn switch(&mut self, value: Atom, cases: &[(i64, Block)], default: &Block) {
        let otherwise = self.code.block();
        let mut targets: Vec<_> = cases.iter().rev().map(|c| (c.0, self.code.block())).collect();
        targets.reverse();
        self.dispatch(value, &targets, otherwise);
        let frame = std::mem::take(&mut self.frame);
        for block in cases.iter().map(|case| &case.1).chain([default]) {
            self.code.end();
            self.branch(block, &frame);
        }
    }

    /// Branches on a word: by a table where the cases are dense, and else by halving them.
    fn dispatch(&mut self, value: Atom, cases: &[(i64, Depth)], default: Depth) {
        if cases.len() <= MAX_LINEAR_CASES {
            for &(case, target) in cases {
                self.push(value);
                self.emit().i64_const(immediate(case)).i64_eq();
                self.code.br_if(target);
            }
            return self.code.br(default);
        }
        let first = cases[0].0;
        let span = i128::from(cases[cases.len() - 1].0) - i128::from(first) + 1;
        self.push(value);
        if span > (MAX_TABLE_SPARSENESS * cases.len() as i128).min(MAX_TABLE_ENTRIES) {
            let (low, high) = cases.split_at(cases.len() / 2);
            self.emit().i64_const(immediate(high[0].0)).i64_lt_s();
            self.code.if_();
            self.dispatch(value, low, default);
            self.code.end();
            return self.dispatch(value, high, default);
        }
        // Rotating in place of shifting sends a pointer out of range too.
        let word = self.word;
        self.emit().i64_const(immediate(first)).i64_sub().i64_const(1).i64_rotr().local_tee(word);
        self.emit().i64_const(span as i64).i64_ge_u();
        self.code.br_if(default);
        let default = self.code.relative(default);
        let mut table = vec![default; span as usize];
        for &(case, target) in cases {
            table[(case - first) as usize] = self.code.relative(target);
        }
        self.emit().local_get(word).i32_wrap_i64().br_table(table, default);
    }

    pub(super) fn catch(&mut self, exception: Var, body: &Block) {
        let live = self.liveness.handler(exception);
        self.spill(|var| live.contains(&var));
        let frame = self.frame.keeping(live);
        let handler = Handler { depth: self.code.block(), frame: frame.clone() };
        let outer = self.handler.replace(handler);
        self.block(body);
        self.code.end();
        (self.handler, self.frame) = (outer, frame);
        self.leave_if_aborting();
        if self.liveness.is_in(live, exception) {
            self.get_register("exception");
            self.define(exception);
        }
    }

    fn raise(&mut self, exception: Atom) {
        self.push(exception);
        self.set_register("exception");
        self.unwind();
    }

    /// Takes the exception in flight to its handler, or else to the caller.
    fn unwind(&mut self) {
        match self.handler.take() {
            Some(handler) => {
                self.conform(&handler.frame, &[]);
                self.code.br(handler.depth);
                self.handler = Some(handler);
            }
            None => _ = self.emit().i64_const(RAISED).return_(),
        }
    }

    /// Unwinds if the result on the operand stack says so, and otherwise leaves it there.
    pub(super) fn check_result(&mut self, site: Option<Site>) {
        let word = self.word;
        if let (None, Some(way_out), Some(_)) = (&self.handler, self.way_out, site) {
            self.emit().local_set(word);
            self.push_point(site);
            self.emit().local_get(word).i64_const(RAISED).i64_eq();
            self.code.unlikely().br_if(way_out);
            self.emit().drop().local_get(word);
            return;
        }
        if self.handler.is_none() {
            self.emit().local_tee(word).local_get(word).i64_const(RAISED).i64_eq();
            return self.code.unlikely().br_if(Code::OUTERMOST);
        }
        self.emit().local_tee(word).i64_const(RAISED).i64_eq();
        self.code.unlikely().if_();
        if self.push_point(site) {
            self.call_routine("unwound");
            self.emit().drop();
        }
        self.unwind();
        self.code.end();
        self.emit().local_get(word);
    }

    /// Pops a condition, and faults if it holds.
    pub(super) fn fault_if(&mut self, fault: Fault, site: Option<Site>) {
        let routine = self.context.routine("fault");
        self.code.unlikely().if_();
        self.blame(site);
        match self.handler.take() {
            None => _ = self.emit().local_get(STACK).i32_const(fault as i32).return_call(routine),
            Some(handler) => {
                // The fault never returns, so only the handler's variables need survive it.
                self.conform(&handler.frame, &[]);
                let frame = std::mem::replace(&mut self.frame, handler.frame.clone());
                self.preserving("fault", |this| _ = this.emit().i32_const(fault as i32));
                self.code.br(handler.depth);
                (self.handler, self.frame) = (Some(handler), frame);
            }
        }
        self.code.end();
    }
}
