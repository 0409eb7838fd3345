//! Lays a function's nested blocks end to end, so that a place in it is just a number.
//!
//! Variables live on a stack in the order in which they come into scope. Binding one pushes it, and
//! a jump pops back to the height of its label.

use rustc_hash::FxHashMap;

use crate::ir::{Atom, Block, Function, Label, Op, Statement, Tail, Var};

/// A function, ready to run.
#[derive(Default)]
pub(super) struct Code {
    pub(super) steps: Vec<Step>,
    /// Each variable's position in the function's part of the stack.
    pub(super) positions: Vec<usize>,
    pub(super) landings: Vec<Landing>,
}

/// Where a jump or an exception arrives.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub(super) step: usize,
    /// How many variables are in scope, before those that it binds.
    pub(super) height: usize,
}

pub(super) struct Step {
    pub(super) action: Action,
    /// The landing of the innermost handler around it in this function.
    pub(super) handler: Option<usize>,
}

pub(super) enum Action {
    Push(Atom),
    Compute(Op),
    /// Goes to a landing with these values.
    Jump(usize, Vec<Atom>),
    /// Goes to the step of the equal case, or else to the next step.
    Switch(Atom, Vec<(i64, usize)>),
    /// Any tail that leaves the function.
    Leave(Tail),
}

pub(super) fn flatten(function: &Function) -> Code {
    let code = Code { positions: vec![0; function.variables.len()], ..Code::default() };
    let mut flattener = Flattener { code, labels: FxHashMap::default(), height: 0, handler: None };
    function.inputs().for_each(|input| flattener.bind(input));
    flattener.block(&function.body);
    flattener.code
}

struct Flattener {
    code: Code,
    labels: FxHashMap<Label, usize>,
    height: usize,
    handler: Option<usize>,
}

impl Flattener {
    fn bind(&mut self, var: Var) {
        self.code.positions[var.index()] = self.height;
        self.height += 1;
    }

    fn emit(&mut self, action: Action) {
        self.code.steps.push(Step { action, handler: self.handler });
    }

    fn landing(&mut self) -> usize {
        self.code.landings.push(Landing { step: 0, height: self.height });
        self.code.landings.len() - 1
    }

    fn land_here(&mut self, landing: usize) {
        self.code.landings[landing].step = self.code.steps.len();
    }

    fn block(&mut self, block: &Block) {
        let height = self.height;
        block.statements.iter().for_each(|statement| self.statement(statement));
        match &block.tail {
            Tail::Jump(label, atoms) => self.emit(Action::Jump(self.labels[label], atoms.clone())),
            Tail::If(condition, then, otherwise) => {
                self.switch(*condition, [(0, &**otherwise)].into_iter(), then);
            }
            Tail::Switch(key, cases, default) => {
                self.switch(*key, cases.iter().map(|(value, case)| (*value, case)), default);
            }
            Tail::Loop(label, variables, body) => {
                let landing = self.landing();
                self.labels.insert(*label, landing);
                for &(var, atom) in variables {
                    self.emit(Action::Push(atom));
                    self.bind(var);
                }
                self.land_here(landing);
                self.block(body);
            }
            tail => self.emit(Action::Leave(tail.clone())),
        }
        self.height = height;
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let(var, op) => {
                self.emit(Action::Compute(op.clone()));
                self.bind(*var);
            }
            Statement::Mutable(var, atom) => {
                self.emit(Action::Push(*atom));
                self.bind(*var);
            }
            Statement::Join(label, variables, body) => {
                let landing = self.landing();
                self.labels.insert(*label, landing);
                self.block(body);
                self.land_here(landing);
                variables.iter().for_each(|&var| self.bind(var));
            }
            Statement::Catch(var, body) => {
                let landing = self.landing();
                let outer = self.handler.replace(landing);
                self.block(body);
                self.handler = outer;
                self.land_here(landing);
                self.bind(*var);
            }
        }
    }

    fn switch<'b>(
        &mut self,
        key: Atom,
        cases: impl Iterator<Item = (i64, &'b Block)>,
        default: &Block,
    ) {
        let at = self.code.steps.len();
        self.emit(Action::Switch(key, Vec::new()));
        self.block(default);
        let cases = cases.map(|(value, case)| {
            let step = self.code.steps.len();
            self.block(case);
            (value, step)
        });
        let cases = cases.collect();
        self.code.steps[at].action = Action::Switch(key, cases);
    }
}
