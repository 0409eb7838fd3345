//! Compiles one function of the IR, in one forward pass after two small analyses.

mod adapter;
mod backtrace;
mod call;
mod code;
mod control;
mod frame;
mod liveness;
mod movable;
mod object;
mod primitive;
mod roots;

use frontdoor_core::ir::{
    Atom, Block, Function, FunctionId, Label, Op, Program, Site, Statement, Tail, Var,
};
use rustc_hash::FxHashMap;
use wasm_encoder::{InstructionSink, ValType};

pub(crate) use self::adapter::code_of;
use self::call::signature;
pub(crate) use self::code::Body;
use self::code::{Code, Depth, at};
use self::control::{Handler, Target};
use self::frame::Frame;
use self::liveness::Liveness;
use self::movable::Movable;
use crate::backtrace::Points;
use crate::image::{Image, Table};
use crate::link::Indices;
use crate::runtime::Runtime;

/// What the functions of a module share.
pub(crate) struct Context<'a> {
    pub(crate) program: &'a Program,
    pub(crate) runtime: &'a Runtime<'a>,
    pub(crate) image: &'a Image,
    pub(crate) table: Table,
    pub(crate) indices: Indices,
    pub(crate) points: Points,
}

impl Context<'_> {
    /// The index of a function of the run-time system, which is linked from now on.
    pub(crate) fn routine(&mut self, name: &str) -> u32 {
        self.indices.function(self.runtime.function(name))
    }
}

struct Compiler<'f, 'a> {
    context: &'f mut Context<'a>,
    function: &'f Function,
    liveness: &'f Liveness,
    movable: Movable,
    code: Code,
    frame: Frame,
    targets: FxHashMap<Label, Target>,
    handler: Option<Handler>,
    /// Where an exception leaves the function with a point, if the program keeps backtraces.
    way_out: Option<Depth>,
    /// Locals that hold a word and a pointer within a single operation.
    word: u32,
    object: u32,
}

fn compile(context: &mut Context, id: FunctionId) -> Body {
    let program = context.program;
    let function = &program[id];
    let mut code = Code::new(signature(function.inputs().count()).0);
    let liveness = &Liveness::of(function);
    let mut compiler = Compiler {
        context,
        function,
        liveness,
        movable: Movable::of(function),
        word: code.new_local(ValType::I64),
        object: code.new_local(ValType::I32),
        code,
        frame: Frame::new(liveness.pinned_slots()),
        targets: FxHashMap::default(),
        handler: None,
        way_out: None,
    };
    compiler.comes_from(None);
    compiler.prologue(id);
    compiler.traced(|this| this.branch(&function.body, &this.frame.clone()));
    compiler.code.finish()
}

fn site_of(op: &Op) -> Option<Site> {
    match op {
        Op::Call(call) => call.site,
        Op::Primitive(_, _, site) | Op::Evaluate(_, site) => *site,
        _ => None,
    }
}

impl Compiler<'_, '_> {
    fn emit(&mut self) -> InstructionSink<'_> {
        self.code.emit()
    }

    fn call_routine(&mut self, name: &str) {
        let routine = self.context.routine(name);
        self.emit().call(routine);
    }

    fn get_register(&mut self, name: &str) {
        let global = self.context.runtime.global(name);
        self.emit().global_get(global);
    }

    fn set_register(&mut self, name: &str) {
        let global = self.context.runtime.global(name);
        self.emit().global_set(global);
    }

    fn set_site(&mut self, site: Option<Site>) {
        if let Some(site) = site {
            self.emit().i64_const(site.bits());
            self.set_register("site");
        }
    }

    /// Says where the code that follows comes from. That with no site is the whole function's.
    fn comes_from(&mut self, site: Option<Site>) {
        self.code.comes_from(site.or(self.function.site));
    }

    fn block(&mut self, block: &Block) {
        let mark = self.movable.mark();
        let (statements, test) = self.split_test(block);
        for statement in statements {
            match statement {
                Statement::Let(var, op) => {
                    self.comes_from(site_of(op));
                    self.op(*var, op);
                    self.bind(*var);
                    self.comes_from(None);
                }
                Statement::Mutable(var, value) => {
                    self.push(*value);
                    self.bind(*var);
                }
                Statement::Join(label, _, body) => {
                    if !self.join(*label, body) {
                        return self.movable.forget(mark);
                    }
                }
                Statement::Catch(exception, body) => self.catch(*exception, body),
            }
        }
        self.comes_from(match (&block.tail, block.statements.last()) {
            (Tail::Call(call), _) => call.site,
            (Tail::Raise(_, site), _) => *site,
            (_, Some(Statement::Let(_, op))) if test.is_some() => site_of(op),
            _ => None,
        });
        self.tail(&block.tail, test);
        self.comes_from(None);
        self.movable.forget(mark);
    }

    /// Ends a statement, whose value is on the operand stack.
    fn bind(&mut self, var: Var) {
        self.release_dying(var);
        if self.liveness.dying(var).contains(&var) {
            self.emit().drop();
        } else {
            self.define(var);
        }
    }

    /// Pushes the result of the operation that `var` is bound to.
    fn op(&mut self, var: Var, op: &Op) {
        match *op {
            Op::Primitive(primitive, ref operands, site) => {
                self.primitive(primitive, operands, site);
            }
            Op::Call(ref call) => self.call(var, call),
            Op::Evaluate(value, site) => self.evaluate(value, site),
            Op::New(shape, ref slots) => self.new_object(shape, slots),
            Op::Load(object, slot) => self.load(object, slot),
            Op::Store(object, slot, value) => self.store_slot(object, slot, value),
            Op::LoadAt([object, index]) => self.load_at(object, index),
            Op::StoreAt([object, index, value]) => self.store_at(object, index, value),
            Op::Box(repr, value) => self.box_(repr, value),
            Op::Unbox(repr, value) => self.unbox(repr, value),
            Op::Get(cell) => self.push(Atom::Var(cell)),
            Op::Set(cell, value) => {
                self.push(value);
                self.frame.release(cell);
                self.define(cell);
                self.push(Atom::UNIT);
            }
            Op::GetGlobal(global) => {
                let address = self.context.image.global(global);
                self.emit().i32_const(0).i64_load(at(address));
            }
            Op::SetGlobal(global, value) => {
                let address = self.context.image.global(global);
                self.emit().i32_const(0);
                self.push(value);
                self.emit().i64_store(at(address));
                self.push(Atom::UNIT);
            }
            Op::GetSite => self.get_register("site"),
            Op::SetSite(Atom::I64(cue @ ..0)) => self.failing(cue),
            Op::SetSite(site) => {
                self.push(site);
                self.set_register("site");
                self.push(Atom::UNIT);
            }
        }
    }
}
