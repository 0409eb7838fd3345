//! Copies a function, leaving out the control flow that is not needed and inlining calls.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Break, Continue};

use frontdoor_surface::Primitive;
use rustc_hash::FxHashMap;

use super::census::Census;
use super::counted;
use super::dead::remove_dead_code;
use super::facts::Folder;
use super::inline::{Occasion, Summary};
use crate::ir::{Atom, Block, Builder, Call, Callee, Function, Inlined, Label, Op, Repr, Shape};
use crate::ir::{Site, Slot, Statement, Statics, Tail, Var};

/// The rest of the program.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub(super) functions: &'a [Function],
    /// For the functions that have been simplified, which alone may be inlined.
    pub(super) summaries: &'a [Summary],
    pub(super) census: &'a Census,
    /// Where to note the calls that are inlined, if the program keeps backtraces.
    pub(super) inlined: Option<&'a RefCell<Inlined>>,
    /// Whether any call may be inlined.
    pub(super) inlines: bool,
}

impl Context<'_> {
    /// The site of the copy of an operation.
    fn site(self, own: Option<Site>, scope: &Scope) -> Option<Site> {
        match (own, scope.site, self.inlined) {
            (Some(own), Some(call), Some(inlined)) => Some(inlined.borrow_mut().nest(own, call)),
            _ => own.or(scope.site),
        }
    }
}

pub(super) struct Simplified {
    pub(super) function: Function,
    /// For the function's summary.
    pub(super) copies: u32,
    /// Whether it has new join points, which a second look may be able to remove.
    pub(super) is_untidy: bool,
}

/// Simplifies one function. `constants` holds, and learns, the values of globals.
pub(super) fn simplify(
    context: Context,
    statics: &mut Statics,
    constants: &mut [Option<Atom>],
    source: &Function,
) -> Simplified {
    let mut this = Simplifier {
        context,
        out: Folder::new(statics),
        constants,
        jumps: FxHashMap::default(),
        copies: 0,
        loops: 0,
        is_untidy: false,
    };
    let mut scope = Scope::new(source, Exit::Return, None, 0);
    let closure = source.closure.map(|var| this.copy_variable(&mut scope, var));
    let parameters = source.parameters.iter().map(|&var| this.copy_variable(&mut scope, var));
    let parameters = parameters.collect();
    let body = this.nested(|this| this.block(&mut scope, &source.body));
    let (name, variables) = (source.name.clone(), this.out.draft.variables);
    let mut function = Function { name, site: source.site, closure, parameters, variables, body };
    remove_dead_code(&mut function, context.summaries);
    Simplified { function, copies: this.copies, is_untidy: this.is_untidy }
}

/// What a return or a jump becomes.
#[derive(Clone, Copy)]
enum Exit {
    Return,
    Jump(Label),
}

/// A join point whose code does no more than choose a branch by looking at its one variable.
#[derive(Clone, Copy)]
struct Fork<'a> {
    var: Var,
    test: &'a [Statement],
    tail: &'a Tail,
}

impl<'a> Fork<'a> {
    /// Each jump may get a copy of the test and of the choice, so both must be small.
    const MOST: usize = 3;

    fn new(variables: &[Var], test: &'a [Statement], tail: &'a Tail) -> Option<Self> {
        use Primitive::{IntEq, IsImmediate, Same, ValueTag};
        let (&[var], Tail::If(key, ..) | Tail::Switch(key, ..)) = (variables, tail) else {
            return None;
        };
        let last = test.iter().try_fold(var, |subject, statement| match statement {
            Statement::Let(
                result,
                Op::Primitive(IsImmediate | ValueTag | Same | IntEq, atoms, _),
            ) => {
                let is_simple = atoms[1..].iter().all(|atom| atom.is_constant_word());
                (atoms[0] == Atom::Var(subject) && is_simple).then_some(*result)
            }
            _ => None,
        })?;
        let is_small = test.len() <= Self::MOST && tail.blocks().count() <= Self::MOST;
        (*key == Atom::Var(last) && is_small).then_some(Self { var, test, tail })
    }

    fn key(self) -> Atom {
        self.tail.atoms().next().expect("a choice has a key")
    }

    /// The value of the key in each branch but a switch's default, which comes after these.
    fn values(self) -> Vec<i64> {
        match self.tail {
            Tail::Switch(_, cases, _) => cases.iter().map(|case| case.0).collect(),
            _ => vec![1, 0],
        }
    }
}

/// What a label of the source stands for.
#[derive(Clone, Copy)]
enum Target<'a> {
    Exit(Exit),
    /// The code after a join point, which is copied to where the jump is, and the number of loops
    /// that it is in.
    Code(&'a [Var], &'a [Statement], &'a Tail, u32),
    /// The choice is made where the jump is. Its branches have join points, numbered from this one.
    Fork(Fork<'a>, Label),
}

/// One copying of a function's body: the function's own, or that for an inlined call.
struct Scope<'a> {
    source: &'a Function,
    /// What each variable of the source has become.
    atoms: Vec<Atom>,
    targets: FxHashMap<Label, Target<'a>>,
    /// How many jumps each label has. One that leaves a handler's body counts twice.
    jumps: FxHashMap<Label, usize>,
    result: Exit,
    /// The site of the inlined call, for operations that have none.
    site: Option<Site>,
    depth: u32,
}

impl<'a> Scope<'a> {
    fn new(source: &'a Function, result: Exit, site: Option<Site>, depth: u32) -> Self {
        let mut jumps = FxHashMap::default();
        count_jumps(&source.body, 0, &mut FxHashMap::default(), &mut jumps);
        let atoms = vec![Atom::Hole; source.variables.len()];
        Self { source, atoms, targets: FxHashMap::default(), jumps, result, site, depth }
    }

    fn atom(&self, atom: Atom) -> Atom {
        if let Atom::Var(var) = atom { self.atoms[var.index()] } else { atom }
    }

    fn atoms(&self, atoms: &[Atom]) -> Vec<Atom> {
        atoms.iter().map(|&atom| self.atom(atom)).collect()
    }

    fn mutable(&self, var: Var) -> Var {
        let Atom::Var(copy) = self.atoms[var.index()] else {
            unreachable!("a mutable variable is copied, never replaced")
        };
        copy
    }

    fn bind(&mut self, variables: impl IntoIterator<Item = Var>, atoms: Vec<Atom>) {
        variables.into_iter().zip(atoms).for_each(|(var, atom)| self.atoms[var.index()] = atom);
    }

    /// Whether a tail is as cheap to repeat as a jump to it would be.
    fn is_trivial(&self, tail: &Tail) -> bool {
        match tail {
            Tail::Return(_) | Tail::Unreachable => true,
            Tail::Jump(label, _) => !matches!(self.targets[label], Target::Code(..)),
            _ => false,
        }
    }
}

fn count_jumps(
    block: &Block,
    handlers: usize,
    declared: &mut FxHashMap<Label, usize>,
    jumps: &mut FxHashMap<Label, usize>,
) {
    for statement in &block.statements {
        match statement {
            Statement::Join(label, _, body) => {
                declared.insert(*label, handlers);
                count_jumps(body, handlers, declared, jumps);
            }
            Statement::Catch(_, body) => count_jumps(body, handlers + 1, declared, jumps),
            Statement::Let(..) | Statement::Mutable(..) => {}
        }
    }
    if let Tail::Jump(label, _) = block.tail {
        *jumps.entry(label).or_default() +=
            if declared.get(&label) == Some(&handlers) { 1 } else { 2 };
    }
    block.tail.blocks().for_each(|block| count_jumps(block, handlers, declared, jumps));
}

/// Goes on with a result, or else control never gets further and the block ends with this tail.
type Flow<T> = ControlFlow<Tail, T>;

struct Simplifier<'a, 'o> {
    context: Context<'a>,
    out: Folder<'o>,
    constants: &'o mut [Option<Atom>],
    /// How many jumps to each new label have been written.
    jumps: FxHashMap<Label, usize>,
    copies: u32,
    /// How many loops enclose the current place.
    loops: u32,
    is_untidy: bool,
}

impl<'a> Simplifier<'a, '_> {
    fn copy_variable(&mut self, scope: &mut Scope, var: Var) -> Var {
        let copy = self.out.variable(scope.source.variables[var.index()]);
        scope.atoms[var.index()] = Atom::Var(copy);
        copy
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self) -> Tail) -> Block {
        let mark = self.out.mark();
        let tail = write(self);
        self.out.close(mark, tail)
    }

    fn block(&mut self, scope: &mut Scope<'a>, block: &'a Block) -> Tail {
        self.code(scope, &block.statements, &block.tail)
    }

    fn code(&mut self, scope: &mut Scope<'a>, statements: &'a [Statement], tail: &'a Tail) -> Tail {
        let mut rest = statements;
        while let Some(statement) = rest.split_off_first() {
            if let Break(tail) = self.statement(scope, statement, rest, tail) {
                return tail;
            }
        }
        if let Tail::Loop(label, variables, body) = tail
            && variables.is_empty()
            && let Some(values) = counted::values(statements.last(), *label, body)
        {
            let (Break(tail) | Continue(tail)) = self.unroll(scope, *label, body, values);
            return tail;
        }
        self.tail(scope, tail)
    }

    /// Copies a loop's body for each value of its counter. Knowing that decides the body's test.
    fn unroll(
        &mut self,
        scope: &mut Scope<'a>,
        label: Label,
        body: &'a Block,
        mut values: Vec<Atom>,
    ) -> Flow<Tail> {
        self.is_untidy = true;
        let Some((Statement::Let(read, _), rest)) = body.statements.split_first() else {
            unreachable!("a counted loop starts by reading its counter")
        };
        let last = values.pop().expect("a loop makes its test");
        for value in values {
            self.join([], |this, next| {
                scope.targets.insert(label, Target::Exit(Exit::Jump(next)));
                scope.atoms[read.index()] = value;
                this.code(scope, rest, &body.tail)
            })?;
        }
        scope.atoms[read.index()] = last;
        Continue(self.code(scope, rest, &body.tail))
    }

    fn statement(
        &mut self,
        scope: &mut Scope<'a>,
        statement: &'a Statement,
        rest: &'a [Statement],
        tail: &'a Tail,
    ) -> Flow<()> {
        match statement {
            Statement::Let(var, op) => scope.atoms[var.index()] = self.op(scope, op)?,
            Statement::Mutable(var, atom) => {
                let atom = self.out.realise(scope.atom(*atom));
                let copy = self.copy_variable(scope, *var);
                self.out.push(Statement::Mutable(copy, atom));
            }
            Statement::Catch(var, body) => {
                let body = self.nested(|this| this.block(scope, body));
                let copy = self.copy_variable(scope, *var);
                self.out.push(Statement::Catch(copy, body));
            }
            Statement::Join(label, variables, body) => {
                let once = scope.jumps.get(label).is_none_or(|&jumps| jumps == 1);
                if once || rest.is_empty() && scope.is_trivial(tail) {
                    scope.targets.insert(*label, Target::Code(variables, rest, tail, self.loops));
                    return Break(self.block(scope, body));
                }
                if let Some(fork) = Fork::new(variables, rest, tail) {
                    self.is_untidy = true;
                    return Break(self.thread(scope, fork, (*label, body), &mut Vec::new()));
                }
                let reprs = variables.iter().map(|var| scope.source.variables[var.index()]);
                let atoms = self.join(reprs, |this, copy| {
                    scope.targets.insert(*label, Target::Exit(Exit::Jump(copy)));
                    this.block(scope, body)
                })?;
                scope.bind(variables.iter().copied(), atoms);
            }
        }
        Continue(())
    }

    /// Writes a join point, unless its body can simply run on into what follows.
    fn join(
        &mut self,
        reprs: impl IntoIterator<Item = Repr>,
        body: impl FnOnce(&mut Self, Label) -> Tail,
    ) -> Flow<Vec<Atom>> {
        let (label, mark) = (self.out.label(), self.out.mark());
        let tail = body(self, label);
        match (self.jumps.remove(&label), tail) {
            (None, tail) => Break(tail),
            (Some(1), Tail::Jump(target, atoms)) if target == label => Continue(atoms),
            (_, tail) => {
                let body = self.out.close(mark, tail);
                let variables: Vec<_> = reprs.into_iter().map(|it| self.out.variable(it)).collect();
                let atoms = variables.iter().copied().map(Atom::Var).collect();
                self.out.push(Statement::Join(label, variables, body));
                Continue(atoms)
            }
        }
    }

    /// Gives each branch of a fork a join point, so that a jump which knows its value can go
    /// straight to the right one. `made` has the labels so far.
    fn thread(
        &mut self,
        scope: &mut Scope<'a>,
        fork: Fork<'a>,
        (label, body): (Label, &'a Block),
        made: &mut Vec<Label>,
    ) -> Tail {
        let index = made.len();
        let Some(branch) = fork.tail.blocks().nth(index) else {
            scope.targets.insert(label, Target::Fork(fork, made[0]));
            return self.block(scope, body);
        };
        let arrived = self.join([Repr::Word], |this, copy| {
            made.push(copy);
            this.thread(scope, fork, (label, body), made)
        });
        let word = match arrived {
            Continue(atoms) => atoms[0],
            Break(tail) => return tail,
        };
        let key = self.test(scope, fork, word);
        match fork.values().get(index) {
            Some(&value) if fork.test.is_empty() => {
                scope.atoms[fork.var.index()] = Atom::Int(value)
            }
            Some(&value) => self.out.assume(key, value),
            None => {}
        }
        self.block(scope, branch)
    }

    /// Copies a fork's test of a word, and gives the key.
    fn test(&mut self, scope: &mut Scope<'a>, fork: Fork<'a>, word: Atom) -> Atom {
        scope.atoms[fork.var.index()] = word;
        for statement in fork.test {
            // A test has only pure primitives, which always go on.
            _ = self.statement(scope, statement, &[], fork.tail);
        }
        scope.atom(fork.key())
    }

    fn choose(&mut self, scope: &mut Scope<'a>, fork: Fork<'a>, first: Label, word: Atom) -> Tail {
        let (key, values) = (self.test(scope, fork, word), fork.values());
        let (known, word) = (self.out.immediate(key), self.out.realise(word));
        let mut branch = |index: usize| self.jump(Label::new(first.index() + index), vec![word]);
        match (known, fork.tail) {
            (Some(key), Tail::If(..)) => branch((key == 0).into()),
            (Some(key), _) => {
                branch(values.iter().position(|&it| it == key).unwrap_or(values.len()))
            }
            (None, Tail::If(..)) => {
                Tail::If(key, Box::new(branch(0).into()), Box::new(branch(1).into()))
            }
            (None, _) => {
                let cases =
                    values.iter().enumerate().map(|(at, &value)| (value, branch(at).into()));
                Tail::Switch(key, cases.collect(), Box::new(branch(values.len()).into()))
            }
        }
    }

    fn op(&mut self, scope: &Scope<'a>, op: &Op) -> Flow<Atom> {
        let mut op = op.clone();
        op.map_atoms(|atom| scope.atom(atom));
        let census = self.context.census;
        let op = match op {
            Op::Call(call) => {
                let (call, inlined) = self.resolve(scope, call)?;
                return self.call(scope, call, inlined);
            }
            Op::Primitive(primitive, atoms, site) => {
                Op::primitive(primitive, atoms, self.context.site(site, scope))
            }
            Op::Evaluate(atom, site) => Op::Evaluate(atom, self.context.site(site, scope)),
            Op::LoadAt([object, Atom::Int(index)]) => Op::Load(object, Slot::Field(index as u32)),
            Op::StoreAt([object, Atom::Int(index), value]) => {
                Op::Store(object, Slot::Field(index as u32), value)
            }
            Op::Get(var) => Op::Get(scope.mutable(var)),
            Op::Set(var, atom) => Op::Set(scope.mutable(var), atom),
            Op::SetSite(_) if scope.site.is_some() => return Continue(Atom::UNIT),
            Op::SetGlobal(global, _) if !census.is_read(global) => return Continue(Atom::UNIT),
            Op::SetGlobal(global, atom)
                if census.is_written_once(global) && atom.is_constant_word() =>
            {
                self.constants[global.index()] = Some(atom);
                op
            }
            Op::GetGlobal(global) => match self.constants[global.index()] {
                Some(constant) => return Continue(constant),
                None => op,
            },
            _ => op,
        };
        Continue(self.out.emit(op))
    }

    /// Makes a call direct if its callee is known, and gives the function if it is to be inlined.
    /// Where there are surplus arguments, all but the last call are made here.
    fn resolve(&mut self, scope: &Scope<'a>, mut call: Call) -> Flow<(Call, Option<&'a Function>)> {
        let written = call.site;
        call.site = self.context.site(written, scope);
        let discovered = matches!(call.callee, Callee::Value(_));
        let mut surplus = Vec::new();
        if let Callee::Value(closure) = call.callee
            && let Some((Shape::Closure(id), _)) = self.out.object(closure)
            && let function = &self.context.functions[id.index()]
            && function.parameters.len() <= call.arguments.len()
        {
            surplus = call.arguments.split_off(function.parameters.len());
            call.arguments.splice(0..0, function.closure.map(|_| closure));
            call.callee = Callee::Direct(id);
        }
        let Callee::Direct(id) = call.callee else { return Continue((call, None)) };
        let occasion = Occasion {
            depth: scope.depth,
            discovered,
            used_once: self.context.census.is_used_once(id),
            arguments: call.arguments.len(),
            known: call.arguments.iter().filter_map(|&atom| self.out.kind(atom)).count(),
            passes_object: call.arguments.iter().any(|&atom| self.out.is_made_here(atom)),
            in_loop: self.loops > 0,
            caller_size: self.out.draft.variables.len(),
        };
        let summary = self.context.summaries.get(id.index()).filter(|_| self.context.inlines);
        let inlined = summary.filter(|summary| summary.is_worth_inlining(&occasion));
        self.copies = self.copies.max(inlined.map_or(0, Summary::copies_if_inlined));
        let inlined = inlined.map(|_| &self.context.functions[id.index()]);
        if surplus.is_empty() {
            return Continue((call, inlined));
        }
        let site = written;
        let callee = Callee::Value(self.call(scope, call, inlined)?);
        self.resolve(scope, Call { callee, arguments: surplus, site })
    }

    /// Makes a call that returns here.
    fn call(&mut self, scope: &Scope<'a>, call: Call, inlined: Option<&'a Function>) -> Flow<Atom> {
        let Some(function) = inlined else {
            let returns = self.may_return(&call);
            let result = self.out.emit(Op::Call(call));
            return if returns { Continue(result) } else { Break(Tail::Unreachable) };
        };
        let results = self.join([Repr::Word], |this, label| {
            this.inline(scope, call, function, Exit::Jump(label))
        });
        results.map_continue(|results| results[0])
    }

    fn may_return(&self, call: &Call) -> bool {
        let Callee::Direct(id) = call.callee else { return true };
        self.context.summaries.get(id.index()).is_none_or(|summary| summary.returns)
    }

    fn inline(&mut self, caller: &Scope, call: Call, function: &'a Function, result: Exit) -> Tail {
        self.is_untidy = true;
        let mut scope = Scope::new(function, result, call.site, caller.depth + 1);
        scope.bind(function.inputs(), call.arguments);
        self.block(&mut scope, &function.body)
    }

    fn tail(&mut self, scope: &mut Scope<'a>, tail: &'a Tail) -> Tail {
        let mut copy = match tail {
            Tail::Return(atom) => return self.leave(scope.result, vec![scope.atom(*atom)]),
            Tail::Call(call) => {
                let (Break(tail) | Continue(tail)) = self.tail_call(scope, call);
                tail
            }
            Tail::Jump(label, atoms) => {
                let atoms = scope.atoms(atoms);
                return match scope.targets[label] {
                    Target::Exit(exit) => self.leave(exit, atoms),
                    Target::Code(variables, statements, tail, loops) => {
                        scope.bind(variables.iter().copied(), atoms);
                        let around_jump = std::mem::replace(&mut self.loops, loops);
                        let tail = self.code(scope, statements, tail);
                        self.loops = around_jump;
                        tail
                    }
                    Target::Fork(fork, first) => self.choose(scope, fork, first, atoms[0]),
                };
            }
            Tail::If(condition, then, otherwise) => {
                let condition = scope.atom(*condition);
                if let Some(value) = self.out.immediate(condition) {
                    return self.block(scope, if value == 0 { otherwise } else { then });
                }
                let then = self.case(scope, condition, 1, then);
                let otherwise = self.case(scope, condition, 0, otherwise);
                Tail::If(condition, Box::new(then), Box::new(otherwise))
            }
            Tail::Switch(key, cases, default) => {
                let key = scope.atom(*key);
                if let Some(value) = self.out.immediate(key) {
                    let case = cases.binary_search_by_key(&value, |case| case.0);
                    return self.block(scope, case.map_or(default, |case| &cases[case].1));
                }
                let cases =
                    cases.iter().map(|(value, it)| (*value, self.case(scope, key, *value, it)));
                let cases = cases.collect();
                Tail::Switch(key, cases, Box::new(self.nested(|this| this.block(scope, default))))
            }
            Tail::Loop(label, variables, body) => {
                let atoms = variables.iter().map(|&(_, atom)| scope.atom(atom)).collect();
                if !scope.jumps.contains_key(label) {
                    scope.bind(variables.iter().map(|it| it.0), atoms);
                    return self.block(scope, body);
                }
                let copy = self.out.label();
                scope.targets.insert(*label, Target::Exit(Exit::Jump(copy)));
                let variables = variables.iter().map(|&(var, _)| self.copy_variable(scope, var));
                let variables = variables.zip(atoms).collect();
                self.loops += 1;
                let body = self.nested(|this| this.block(scope, body));
                self.loops -= 1;
                Tail::Loop(copy, variables, Box::new(body))
            }
            Tail::Raise(atom, site) => {
                Tail::Raise(scope.atom(*atom), self.context.site(*site, scope))
            }
            Tail::Reraise(atom) => Tail::Reraise(scope.atom(*atom)),
            Tail::Unreachable => Tail::Unreachable,
        };
        copy.map_atoms(|atom| self.out.realise(atom));
        copy
    }

    fn tail_call(&mut self, scope: &Scope<'a>, call: &Call) -> Flow<Tail> {
        let callee = match call.callee {
            Callee::Value(atom) => Callee::Value(scope.atom(atom)),
            direct => direct,
        };
        let call = Call { callee, arguments: scope.atoms(&call.arguments), site: call.site };
        Continue(match (self.resolve(scope, call)?, scope.result) {
            ((call, Some(function)), result) => self.inline(scope, call, function, result),
            ((call, None), Exit::Return) if self.may_return(&call) => Tail::Call(call),
            ((call, None), result) => {
                let value = self.call(scope, call, None)?;
                self.leave(result, vec![value])
            }
        })
    }

    /// Copies a block that runs only when `key` is `value`.
    fn case(&mut self, scope: &mut Scope<'a>, key: Atom, value: i64, block: &'a Block) -> Block {
        self.nested(|this| {
            this.out.assume(key, value);
            this.block(scope, block)
        })
    }

    fn leave(&mut self, exit: Exit, mut atoms: Vec<Atom>) -> Tail {
        atoms.iter_mut().for_each(|atom| *atom = self.out.realise(*atom));
        match exit {
            Exit::Return => Tail::Return(atoms[0]),
            Exit::Jump(label) => self.jump(label, atoms),
        }
    }

    fn jump(&mut self, label: Label, atoms: Vec<Atom>) -> Tail {
        *self.jumps.entry(label).or_default() += 1;
        Tail::Jump(label, atoms)
    }
}
