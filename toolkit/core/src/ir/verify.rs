//! Checks what engines take for granted: scopes, arities and representations.

use std::sync::Arc;

use frontdoor_surface::{IntType, Primitive, PrimitiveType};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Atom, Block, Call, Callee, Function, FunctionId, GlobalId, Label, Op, Program, Repr};
use super::{Shape, Statement, Static, Tail, Var};

/// A program breaks a rule of the IR. Whoever made the program has a bug.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("malformed IR in {place}: {flaw}")]
pub struct Malformed {
    /// The function's name, or the part of the program.
    pub place: Arc<str>,
    /// The rule that is broken.
    pub flaw: Flaw,
}

/// The rules that a program can break.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant has its message")]
pub enum Flaw {
    #[error("{0} is out of scope, or is used against its mutability")]
    Unbound(Var),
    #[error("{0} is bound twice")]
    Rebound(Var),
    #[error("{0} does not enclose a jump to it")]
    UnknownLabel(Label),
    #[error("{0} is declared twice")]
    RepeatedLabel(Label),
    #[error("{0} is not a {1:?}")]
    Repr(Atom, Repr),
    #[error("{found} operands stand where {expected} are needed")]
    Arity { expected: usize, found: usize },
    #[error("an id lies outside its table")]
    Dangling,
    #[error("{0}")]
    Form(&'static str),
}

type Checked = Result<(), Flaw>;

/// Checks a whole program.
pub fn verify(program: &Program) -> Result<(), Malformed> {
    verify_tables(program).map_err(|flaw| Malformed { place: "the tables".into(), flaw })?;
    program.functions.iter().try_for_each(|function| {
        let mut verifier = Verifier {
            program,
            function,
            states: vec![State::Unbound; function.variables.len()],
            scope: Vec::new(),
            labels: FxHashMap::default(),
            declared: FxHashSet::default(),
            catching: false,
        };
        verifier.run().map_err(|flaw| Malformed { place: function.name.clone(), flaw })
    })
}

fn verify_tables(program: &Program) -> Checked {
    arity(0, function(program, program.main)?.inputs().count())?;
    arity(1, function(program, program.fault)?.inputs().count())?;
    for (index, object) in program.statics.iter().enumerate() {
        if let Static::Object(shape, slots) = object {
            verify_shape(program, *shape, slots)?;
            ensure(shape.can_be_static(slots), "a static object could change")?;
            let earlier = |slot: &Atom| !matches!(slot, Atom::Static(id) if id.index() >= index);
            ensure(slots.iter().all(earlier), "a static object refers to a later one")?;
        }
    }
    Ok(())
}

fn verify_shape(program: &Program, shape: Shape, slots: &[Atom]) -> Checked {
    match shape {
        Shape::Array => Ok(()),
        Shape::Block { .. } | Shape::Exception => ensure(!slots.is_empty(), "a block is empty"),
        Shape::Closure(code) => {
            ensure(!function(program, code)?.parameters.is_empty(), "a closure takes nothing")
        }
        Shape::Thunk(code) | Shape::Lazy(code) => {
            arity(0, function(program, code)?.parameters.len())
        }
    }
}

fn function(program: &Program, id: FunctionId) -> Result<&Function, Flaw> {
    program.functions.get(id.index()).ok_or(Flaw::Dangling)
}

fn arity(expected: usize, found: usize) -> Checked {
    if expected == found { Ok(()) } else { Err(Flaw::Arity { expected, found }) }
}

fn ensure(holds: bool, flaw: &'static str) -> Checked {
    if holds { Ok(()) } else { Err(Flaw::Form(flaw)) }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unbound,
    Immutable,
    Mutable,
    Gone,
}

struct Verifier<'a> {
    program: &'a Program,
    function: &'a Function,
    states: Vec<State>,
    scope: Vec<Var>,
    /// The enclosing labels, with their variables.
    labels: FxHashMap<Label, Vec<Var>>,
    declared: FxHashSet<Label>,
    catching: bool,
}

impl Verifier<'_> {
    fn run(&mut self) -> Checked {
        for input in self.function.inputs() {
            self.bind(input, State::Immutable)?;
            self.atom(Atom::Var(input), Repr::Word)?;
        }
        self.block(&self.function.body)
    }

    fn repr(&self, var: Var) -> Result<Repr, Flaw> {
        self.function.variables.get(var.index()).copied().ok_or(Flaw::Dangling)
    }

    fn bind(&mut self, var: Var, state: State) -> Checked {
        let slot = self.states.get_mut(var.index()).ok_or(Flaw::Dangling)?;
        if std::mem::replace(slot, state) != State::Unbound {
            return Err(Flaw::Rebound(var));
        }
        self.scope.push(var);
        Ok(())
    }

    fn in_state(&self, var: Var, state: State) -> Checked {
        if self.states.get(var.index()) == Some(&state) { Ok(()) } else { Err(Flaw::Unbound(var)) }
    }

    fn atom(&self, atom: Atom, repr: Repr) -> Checked {
        match atom {
            Atom::Var(var) => self.in_state(var, State::Immutable)?,
            Atom::Static(id) if id.index() >= self.program.statics.len() => Err(Flaw::Dangling)?,
            Atom::Int(value) => {
                ensure(IntType::Int.range().contains(&value.into()), "an immediate is too wide")?;
            }
            _ => {}
        }
        if self.function.repr(atom) == repr { Ok(()) } else { Err(Flaw::Repr(atom, repr)) }
    }

    fn words(&self, mut atoms: impl Iterator<Item = Atom>) -> Checked {
        atoms.try_for_each(|atom| self.atom(atom, Repr::Word))
    }

    fn global(&self, global: GlobalId) -> Checked {
        self.program.globals.get(global.index()).map(drop).ok_or(Flaw::Dangling)
    }

    fn block(&mut self, block: &Block) -> Checked {
        let outer = self.scope.len();
        block.statements.iter().try_for_each(|statement| self.statement(statement))?;
        self.tail(&block.tail)?;
        for var in self.scope.drain(outer..) {
            self.states[var.index()] = State::Gone;
        }
        Ok(())
    }

    fn labelled(&mut self, label: Label, variables: Vec<Var>, body: &Block) -> Checked {
        if !self.declared.insert(label) {
            return Err(Flaw::RepeatedLabel(label));
        }
        self.labels.insert(label, variables);
        self.block(body)?;
        self.labels.remove(&label);
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Checked {
        match statement {
            Statement::Let(var, op) => {
                self.op(op)?;
                self.bind(*var, State::Immutable)?;
                self.atom(Atom::Var(*var), op.repr(&self.function.variables))
            }
            Statement::Mutable(var, atom) => {
                self.atom(*atom, self.repr(*var)?)?;
                self.bind(*var, State::Mutable)
            }
            Statement::Join(label, variables, body) => {
                self.labelled(*label, variables.clone(), body)?;
                variables.iter().try_for_each(|&var| self.bind(var, State::Immutable))
            }
            Statement::Catch(var, body) => {
                let outer = std::mem::replace(&mut self.catching, true);
                self.block(body)?;
                self.catching = outer;
                self.bind(*var, State::Immutable)?;
                self.atom(Atom::Var(*var), Repr::Word)
            }
        }
    }

    fn op(&self, op: &Op) -> Checked {
        use Primitive::{ArrayReference, Cast, ExceptionIdentity, ExceptionName, Fail, Raise};
        match op {
            Op::Primitive(primitive, operands, _) => {
                let spelt_otherwise =
                    matches!(
                        primitive,
                        Cast | Raise | Fail | ExceptionName | ExceptionIdentity | ArrayReference
                    ) || primitive.operands().contains(&PrimitiveType::ReferenceToA);
                ensure(!spelt_otherwise, "a primitive has not been lowered")?;
                arity(primitive.operands().len(), operands.len())?;
                let mut operands = operands.iter().zip(primitive.operands());
                operands.try_for_each(|(&atom, &ty)| self.atom(atom, Repr::of(ty)))
            }
            Op::Call(call) => self.call(call),
            Op::New(shape, slots) => {
                verify_shape(self.program, *shape, slots)?;
                self.words(op.atoms())
            }
            Op::Box(Repr::Word, _) | Op::Unbox(Repr::Word, _) => Err(Flaw::Form("a word is boxed")),
            Op::Box(repr, atom) => self.atom(*atom, *repr),
            Op::Get(var) => self.in_state(*var, State::Mutable),
            Op::Set(var, atom) => {
                self.in_state(*var, State::Mutable)?;
                self.atom(*atom, self.repr(*var)?)
            }
            Op::GetGlobal(global) | Op::SetGlobal(global, _) => {
                self.global(*global)?;
                self.words(op.atoms())
            }
            Op::SetSite(atom) => self.atom(*atom, Repr::I64),
            Op::LoadAt(_) | Op::StoreAt(_) => self.words(op.atoms()),
            Op::Evaluate(..) | Op::Load(..) | Op::Store(..) | Op::Unbox(..) | Op::GetSite => {
                self.words(op.atoms())
            }
        }
    }

    fn call(&self, call: &Call) -> Checked {
        match call.callee {
            Callee::Direct(id) => {
                arity(function(self.program, id)?.inputs().count(), call.arguments.len())?;
            }
            Callee::Value(_) => ensure(!call.arguments.is_empty(), "nothing is applied")?,
        }
        self.words(call.atoms())
    }

    fn tail(&mut self, tail: &Tail) -> Checked {
        match tail {
            Tail::Call(call) => {
                ensure(!self.catching, "a tail call would leave a handler behind")?;
                return self.call(call);
            }
            Tail::Jump(label, atoms) => {
                let variables = self.labels.get(label).ok_or(Flaw::UnknownLabel(*label))?;
                arity(variables.len(), atoms.len())?;
                let mut pairs = variables.iter().zip(atoms);
                return pairs.try_for_each(|(&var, &atom)| self.atom(atom, self.repr(var)?));
            }
            Tail::Loop(label, variables, body) => {
                variables.iter().try_for_each(|&(var, atom)| self.atom(atom, self.repr(var)?))?;
                variables.iter().try_for_each(|&(var, _)| self.bind(var, State::Immutable))?;
                return self.labelled(*label, variables.iter().map(|pair| pair.0).collect(), body);
            }
            Tail::Switch(_, cases, _) => {
                ensure(cases.is_sorted_by(|a, b| a.0 < b.0), "a switch's cases do not rise")?;
            }
            _ => {}
        }
        self.words(tail.atoms())?;
        tail.blocks().try_for_each(|block| self.block(block))
    }
}
