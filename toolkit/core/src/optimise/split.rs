//! Splits huge functions, since an engine's time grows much faster than a function's size, and Wasm
//! limits that size.
//!
//! The pieces of one call share a *frame*: an array that holds each variable which more than one of
//! them mentions. To leave by a way that is not its own, a piece puts the operands in the frame's
//! first slots and returns that exit's number. Callers pass it on until one can take it.

use std::collections::BTreeSet;
use std::mem;

use frontdoor_surface::Primitive;
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::cut::{cut, declared, weight};
use crate::ir::{Atom, Block, Builder, Call, Callee, Draft, Function, FunctionId, Label, Op};
use crate::ir::{Program, Repr, Slot, Statement, Tail, Var};

/// Far more than inlining makes of ordinary code, which a frame would slow.
const HUGE: usize = 20_000;

pub(super) fn split_huge(program: &mut Program) {
    for index in 0..program.functions.len() {
        if weight(&program.functions[index].body) > HUGE {
            let first = program.functions.len();
            let pieces = split(&mut program.functions[index], first);
            program.functions.extend(pieces);
        }
    }
}

/// Leaves the function to make the frame, and to return or make a tail call. Gives the pieces.
fn split(function: &mut Function, first: usize) -> Vec<Function> {
    let mut body = mem::take(&mut function.body);
    let is_capture =
        |it: &&Statement| matches!(it, Statement::Let(_, Op::Load(_, Slot::Capture(_))));
    // A thunk must load its captures before anything else.
    let prologue = body.statements.iter().take_while(is_capture).count();
    let prologue = Vec::from_iter(body.statements.drain(..prologue));
    let pieces = cut(body, &mut function.variables, first);
    let mut plan = Plan::new(mem::take(&mut function.variables), first, &pieces);

    let write = |(piece, body)| {
        let mut writer = Writer::new(&mut plan, piece);
        let frame = writer.variable(Repr::Word);
        writer.frame = Atom::Var(frame);
        let body = writer.block(|this| this.copy(body));
        let (name, variables) = (function.name.clone(), writer.draft.variables);
        Function { name, parameters: vec![frame], variables, body, ..Function::placeholder() }
    };
    let pieces = Vec::from_iter(pieces.into_iter().enumerate().map(write));

    let mut writer = Writer::new(&mut plan, OUTSIDE);
    let inputs = Vec::from_iter(function.inputs());
    function
        .closure
        .iter_mut()
        .chain(&mut function.parameters)
        .for_each(|it| *it = writer.own(*it));
    function.body = writer.block(|this| this.outside(inputs, prologue, pieces.len() - 1));
    function.variables = writer.draft.variables;
    pieces
}

/// What remains of the function, as if it were a piece.
const OUTSIDE: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Exit {
    Jump(Label),
    Return,
    /// A tail call with this many operands. If its code is not known, the function is the first.
    Call(Option<FunctionId>, usize),
}

/// What the pieces of one function agree on.
struct Plan {
    variables: Vec<Repr>,
    /// The number of the first piece's function.
    first: usize,
    /// The piece that declares each label, and the label's variables.
    labels: FxHashMap<Label, (usize, Vec<Var>)>,
    /// How many slots are for the operands of exits.
    operands: usize,
    /// The variables that have the slots after those.
    shared: IndexSet<Var>,
    exits: IndexSet<Exit>,
    /// The exits that each piece may return, once it has been written.
    returned: Vec<BTreeSet<usize>>,
}

impl Plan {
    fn new(variables: Vec<Repr>, first: usize, pieces: &[Block]) -> Self {
        let (mut labels, mut operands) = (FxHashMap::default(), 1);
        let (mut homes, mut uses) = (vec![OUTSIDE; variables.len()], Vec::new());
        for (piece, body) in pieces.iter().enumerate() {
            body.walk(&mut |block| {
                operands = operands.max(block.tail.atoms().count());
                for (label, bound) in declared(block) {
                    bound.iter().for_each(|var| homes[var.index()] = piece);
                    labels.insert(label, (piece, bound));
                }
                for statement in &block.statements {
                    if let Statement::Let(var, _)
                    | Statement::Mutable(var, _)
                    | Statement::Catch(var, _) = statement
                    {
                        homes[var.index()] = piece;
                    }
                    if let Statement::Let(_, Op::Get(var) | Op::Set(var, _)) = statement {
                        uses.push((piece, *var));
                    }
                }
                uses.extend(block.atoms().filter_map(|atom| Some((piece, atom.var()?))));
            });
        }
        let shared = uses.into_iter().filter(|(piece, var)| homes[var.index()] != *piece);
        let (shared, returned) =
            (shared.map(|it| it.1).collect(), vec![BTreeSet::new(); pieces.len()]);
        Self { variables, first, labels, operands, shared, exits: IndexSet::new(), returned }
    }

    fn slot(&self, var: Var) -> Option<usize> {
        Some(self.operands + self.shared.get_index_of(&var)?)
    }
}

/// Writes one piece as a function.
struct Writer<'a> {
    plan: &'a mut Plan,
    piece: usize,
    draft: Draft,
    frame: Atom,
    /// The new numbers of its own variables.
    own: FxHashMap<Var, Var>,
}

impl Builder for Writer<'_> {
    fn draft(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

impl<'a> Writer<'a> {
    fn new(plan: &'a mut Plan, piece: usize) -> Self {
        Self { plan, piece, draft: Draft::default(), frame: Atom::UNIT, own: FxHashMap::default() }
    }

    fn own(&mut self, var: Var) -> Var {
        let (variables, repr) = (&mut self.draft.variables, self.plan.variables[var.index()]);
        *self.own.entry(var).or_insert_with(|| Function::add_variable(variables, repr))
    }

    fn load(&mut self, slot: usize, repr: Repr) -> Atom {
        let word = self.bind(Op::Load(self.frame, Slot::Field(slot as u32)));
        if repr == Repr::Word { word } else { self.bind(Op::Unbox(repr, word)) }
    }

    fn store(&mut self, slot: usize, value: Atom) {
        let word = match value.repr(&self.draft.variables) {
            Repr::Word => value,
            raw => self.bind(Op::Box(raw, value)),
        };
        self.bind(Op::Store(self.frame, Slot::Field(slot as u32), word));
    }

    fn atom(&mut self, atom: Atom) -> Atom {
        let Atom::Var(var) = atom else { return atom };
        match self.own.get(&var) {
            Some(&own) => Atom::Var(own),
            None => {
                let slot = self.plan.slot(var).expect("another piece's variable is shared");
                self.load(slot, self.plan.variables[var.index()])
            }
        }
    }

    /// Follows the binding of a variable.
    fn share(&mut self, var: Var) {
        if let Some(slot) = self.plan.slot(var) {
            let value = Atom::Var(self.own(var));
            self.store(slot, value);
        }
    }

    fn outside(&mut self, mut bound: Vec<Var>, prologue: Vec<Statement>, body: usize) -> Tail {
        for statement in prologue {
            if let Statement::Let(var, mut op) = statement {
                op.map_atoms(|atom| self.atom(atom));
                let own = self.own(var);
                self.push(Statement::Let(own, op));
                bound.push(var);
            }
        }
        let slots = (self.plan.operands + self.plan.shared.len()) as i64;
        self.frame = self.operate(Primitive::ArrayMake, [Atom::Int(slots), Atom::UNIT]);
        bound.into_iter().for_each(|var| self.share(var));
        self.enter(body)
    }

    fn copy(&mut self, block: Block) -> Tail {
        block.statements.into_iter().for_each(|statement| self.statement(statement));
        self.tail(block.tail)
    }

    fn statement(&mut self, statement: Statement) {
        match statement {
            Statement::Mutable(var, value) => match (self.plan.slot(var), self.atom(value)) {
                (Some(slot), value) => self.store(slot, value),
                (None, value) => {
                    let own = self.own(var);
                    self.push(Statement::Mutable(own, value));
                }
            },
            Statement::Let(var, mut op) => {
                op.map_atoms(|atom| self.atom(atom));
                match op {
                    Op::Get(cell) if let Some(slot) = self.plan.slot(cell) => {
                        self.load(slot, self.plan.variables[cell.index()]);
                    }
                    Op::Set(cell, value) if let Some(slot) = self.plan.slot(cell) => {
                        self.store(slot, value);
                    }
                    Op::Get(cell) => _ = self.bind(Op::Get(self.own[&cell])),
                    Op::Set(cell, value) => _ = self.bind(Op::Set(self.own[&cell], value)),
                    op => _ = self.bind(op),
                }
                // In each case the result was the last to be bound.
                self.own.insert(var, Var::new(self.draft.variables.len() - 1));
                self.share(var);
            }
            Statement::Join(label, bound, body) => {
                let body = self.block(|this| this.copy(body));
                let own = bound.iter().map(|&var| self.own(var)).collect();
                self.push(Statement::Join(label, own, body));
                bound.into_iter().for_each(|var| self.share(var));
            }
            Statement::Catch(var, body) => {
                let (body, own) = (self.block(|this| this.copy(body)), self.own(var));
                self.push(Statement::Catch(own, body));
                self.share(var);
            }
        }
    }

    fn tail(&mut self, mut tail: Tail) -> Tail {
        tail.map_atoms(|atom| self.atom(atom));
        let operands = Vec::from_iter(tail.atoms());
        let exit = match &mut tail {
            Tail::Call(Call { callee: Callee::Direct(id), .. })
                if id.index() >= self.plan.first =>
            {
                return self.enter(id.index() - self.plan.first);
            }
            Tail::Call(Call { callee, site, .. }) => {
                if let Some(site) = site {
                    self.bind(Op::SetSite(Atom::I64(site.bits())));
                }
                let code = if let Callee::Direct(id) = callee { Some(*id) } else { None };
                Exit::Call(code, operands.len())
            }
            Tail::Return(_) => Exit::Return,
            Tail::Jump(label, _) if self.plan.labels[label].0 != self.piece => Exit::Jump(*label),
            Tail::Loop(_, bound, body) => {
                let old = Vec::from_iter(bound.iter().map(|it| it.0));
                bound.iter_mut().for_each(|(var, _)| *var = self.own(*var));
                **body = self.block(|this| {
                    old.into_iter().for_each(|var| this.share(var));
                    this.copy(mem::take(body))
                });
                return tail;
            }
            _ => {
                tail.blocks_mut().for_each(|it| *it = self.block(|this| this.copy(mem::take(it))));
                return tail;
            }
        };
        operands.into_iter().enumerate().for_each(|(slot, value)| self.store(slot, value));
        let (number, _) = self.plan.exits.insert_full(exit);
        self.plan.returned[self.piece].insert(number);
        Tail::Return(Atom::Int(number as i64))
    }

    /// Calls an earlier piece, and leaves as that asks.
    fn enter(&mut self, piece: usize) -> Tail {
        let callee = Callee::Direct(FunctionId::new(self.plan.first + piece));
        let asked = self.bind(Op::Call(Call { callee, arguments: vec![self.frame], site: None }));
        let (mut cases, mut default) = (Vec::new(), Tail::Unreachable);
        for number in mem::take(&mut self.plan.returned[piece]) {
            let exit = self.plan.exits[number];
            let taker =
                if let Exit::Jump(label) = exit { self.plan.labels[&label].0 } else { OUTSIDE };
            if taker == self.piece {
                cases.push((number as i64, self.block(|this| this.take(exit))));
            } else {
                self.plan.returned[self.piece].insert(number);
                default = Tail::Return(asked);
            }
        }
        Tail::Switch(asked, cases, Box::new(default.into()))
    }

    fn take(&mut self, exit: Exit) -> Tail {
        match exit {
            Exit::Jump(label) => {
                let bound = self.plan.labels[&label].1.clone().into_iter().enumerate();
                let load =
                    |(slot, var): (_, Var)| self.load(slot, self.plan.variables[var.index()]);
                Tail::Jump(label, bound.map(load).collect())
            }
            Exit::Return => Tail::Return(self.load(0, Repr::Word)),
            Exit::Call(code, count) => {
                let mut arguments = Vec::from_iter((0..count).map(|it| self.load(it, Repr::Word)));
                let callee =
                    code.map_or_else(|| Callee::Value(arguments.remove(0)), Callee::Direct);
                Tail::Call(Call { callee, arguments, site: None })
            }
        }
    }
}
