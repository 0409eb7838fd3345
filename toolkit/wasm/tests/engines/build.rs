//! Writes IR by hand.

use frontdoor_core::ir::{
    Atom, Block, Call, Callee, Function, FunctionId, Label, Op, Program, Repr, Shape, Statement,
    Tail, Var,
};
use frontdoor_surface::Primitive as P;

pub(crate) const PAIR: Shape = Shape::Block { tag: 0, mutable: true };

/// Writes a raw 64-bit integer, given boxed, as eight bytes.
const SHOW: FunctionId = FunctionId(1);

/// A program whose faults raise their numbers, and which has no `main` yet.
pub(crate) fn program() -> Program {
    let fault = function(1, |_, inputs| Tail::Raise(inputs[0], None));
    let show = function(1, |f, inputs| {
        let bits = f.op(Op::Unbox(Repr::I64, inputs[0]));
        let string = f.primitive(P::StringMake, [Atom::Int(8)]);
        for index in 0..8 {
            let shifted = f.primitive(P::I64Ushr, [bits, Atom::Int(8 * index)]);
            let byte = f.primitive(P::I64ToInt, [shifted]);
            f.primitive(P::StringSet, [string, Atom::Int(index), byte]);
        }
        Tail::Return(f.primitive(P::Write, [Atom::Int(1), string, Atom::Int(0), Atom::Int(8)]))
    });
    Program {
        small_integers: false,
        inlined: None,
        functions: vec![fault, show],
        globals: vec!["shared".into()],
        statics: Vec::new(),
        files: vec!["test".into()],
        main: FunctionId(0),
        fault: FunctionId(0),
    }
}

/// The id that the next function added to a program will have.
pub(crate) fn next_id(program: &Program) -> FunctionId {
    FunctionId::new(program.functions.len())
}

pub(crate) fn add(program: &mut Program, function: Function) -> FunctionId {
    program.functions.push(function);
    FunctionId::new(program.functions.len() - 1)
}

pub(crate) fn with_main(mut program: Program, body: impl FnOnce(&mut Builder)) -> Program {
    let main = function(0, |f, _| {
        body(f);
        Tail::Return(Atom::UNIT)
    });
    program.main = add(&mut program, main);
    program
}

pub(crate) fn function(
    inputs: usize,
    body: impl FnOnce(&mut Builder, &[Atom]) -> Tail,
) -> Function {
    let mut f = Builder::default();
    let parameters: Vec<_> = (0..inputs).map(|_| f.var(Repr::Word)).collect();
    let inputs: Vec<_> = parameters.iter().copied().map(Atom::Var).collect();
    let body = f.block(|f| body(f, &inputs));
    Function {
        name: "f".into(),
        site: None,
        closure: None,
        parameters,
        variables: f.variables,
        body,
    }
}

/// Makes a function's first parameter its closure.
pub(crate) fn closed(mut function: Function) -> Function {
    function.closure = Some(function.parameters.remove(0));
    function
}

pub(crate) fn direct(callee: FunctionId, arguments: impl Into<Vec<Atom>>) -> Call {
    Call { callee: Callee::Direct(callee), arguments: arguments.into(), site: None }
}

#[derive(Default)]
pub(crate) struct Builder {
    variables: Vec<Repr>,
    pub(crate) statements: Vec<Statement>,
    labels: u32,
}

impl Builder {
    pub(crate) fn var(&mut self, repr: Repr) -> Var {
        self.variables.push(repr);
        Var::new(self.variables.len() - 1)
    }

    pub(crate) fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub(crate) fn block(&mut self, body: impl FnOnce(&mut Self) -> Tail) -> Block {
        let outer = std::mem::take(&mut self.statements);
        let tail = body(self);
        Block { statements: std::mem::replace(&mut self.statements, outer), tail }
    }

    pub(crate) fn op(&mut self, op: Op) -> Atom {
        let var = self.var(match op {
            Op::Primitive(primitive, ..) => Repr::of(primitive.result()),
            Op::Unbox(repr, _) => repr,
            Op::GetSite => Repr::I64,
            _ => Repr::Word,
        });
        self.statements.push(Statement::Let(var, op));
        Atom::Var(var)
    }

    pub(crate) fn primitive(&mut self, primitive: P, operands: impl Into<Vec<Atom>>) -> Atom {
        self.op(Op::Primitive(primitive, operands.into(), None))
    }

    pub(crate) fn call(&mut self, callee: FunctionId, arguments: impl Into<Vec<Atom>>) -> Atom {
        self.op(Op::Call(direct(callee, arguments)))
    }

    /// Shows a raw value or an immediate. All NaNs look alike, since their bits are not specified.
    pub(crate) fn show(&mut self, repr: Repr, value: Atom) {
        let bits = match repr {
            Repr::I64 => value,
            Repr::Word => self.primitive(P::I64OfInt, [value]),
            Repr::F64 => {
                let is_number = self.primitive(P::FloatEq, [value, value]);
                let is_number = self.primitive(P::I64OfInt, [is_number]);
                let bits = self.primitive(P::FloatToBits, [value]);
                self.primitive(P::I64Mul, [bits, is_number])
            }
        };
        let boxed = self.op(Op::Box(Repr::I64, bits));
        self.call(SHOW, [boxed]);
    }

    pub(crate) fn if_(
        &mut self,
        condition: Atom,
        then: impl FnOnce(&mut Self) -> Tail,
        otherwise: impl FnOnce(&mut Self) -> Tail,
    ) -> Tail {
        Tail::If(condition, self.block(then).into(), self.block(otherwise).into())
    }

    /// The word that the body gives to its label.
    pub(crate) fn join(&mut self, body: impl FnOnce(&mut Self, Label) -> Tail) -> Atom {
        let (label, result) = (self.label(), self.var(Repr::Word));
        let body = self.block(|f| body(f, label));
        self.statements.push(Statement::Join(label, vec![result], body));
        Atom::Var(result)
    }

    /// The exception that the body raises.
    pub(crate) fn catch(&mut self, body: impl FnOnce(&mut Self) -> Tail) -> Atom {
        let (exception, body) = (self.var(Repr::Word), self.block(body));
        self.statements.push(Statement::Catch(exception, body));
        Atom::Var(exception)
    }

    /// Runs the body, and shows the number of any fault.
    pub(crate) fn showing_faults(&mut self, body: impl FnOnce(&mut Self)) {
        self.join(|f, done| {
            let fault = f.catch(|f| {
                body(f);
                Tail::Jump(done, vec![Atom::UNIT])
            });
            f.show(Repr::Word, fault);
            Tail::Jump(done, vec![Atom::UNIT])
        });
    }

    /// Folds the body over the numbers below `count`.
    pub(crate) fn fold(
        &mut self,
        count: i64,
        first: Atom,
        body: impl FnOnce(&mut Self, Atom, Atom) -> Atom,
    ) -> Atom {
        self.join(|f, done| {
            let (again, index, state) = (f.label(), f.var(Repr::Word), f.var(Repr::Word));
            let body = f.block(|f| {
                let (index, state) = (Atom::Var(index), Atom::Var(state));
                let more = f.primitive(P::IntLt, [index, Atom::Int(count)]);
                let turn = |f: &mut Self| {
                    let state = body(f, index, state);
                    Tail::Jump(again, vec![f.primitive(P::IntAdd, [index, Atom::Int(1)]), state])
                };
                f.if_(more, turn, |_| Tail::Jump(done, vec![state]))
            });
            Tail::Loop(again, vec![(index, Atom::Int(0)), (state, first)], body.into())
        })
    }
}
