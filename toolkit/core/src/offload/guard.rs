//! Makes a program wait for its queued operations wherever it could otherwise tell that it had run
//! on past one that failed.

use frontdoor_surface::{Effect, Primitive};
use rustc_hash::FxHashSet;

use super::has_op;
use crate::ir::{Atom, Block, Builder, Call, Callee, Draft, Function, FunctionId, GlobalId, Label};
use crate::ir::{Op, Program, Repr, Shape, Slot, Statement, Tail, Var};

/// Gives `par.defer` and `par.settle` their meaning; an engine on its own ignores both.
///
/// Deferred functions are called, oldest first, before any write or I/O, on the way into and out of
/// a handler's body, and before a lazy value keeps its result. In a program with implicit thunks
/// they are called at once, since any thunk would keep an exception that was not its own.
///
/// Functions, globals and static objects keep their numbers.
pub fn guard(program: &Program) -> Program {
    let is_lazy = has_op(program, |op| matches!(op, Op::New(Shape::Thunk(_), _)));
    let mut lazy_code = FxHashSet::default();
    has_op(program, |op| matches!(*op, Op::New(Shape::Lazy(code), _) if lazy_code.insert(code)));

    let mut program = program.clone();
    let deferred = GlobalId::new(program.globals.len());
    let settle = FunctionId::new(program.functions.len());
    for (index, function) in program.functions.iter_mut().enumerate() {
        let mut guard = Guard::new(function, deferred, settle);
        guard.is_lazy = is_lazy;
        guard.keeps_result = lazy_code.contains(&FunctionId::new(index));
        function.body = guard.rewritten(std::mem::take(&mut function.body));
        function.variables = guard.draft.variables;
    }
    program.globals.push("deferred".into());
    program.functions.push(settling(deferred, settle));
    crate::debug_verify(&program, "guarding");
    program
}

/// Takes the list of deferred functions, newest first, and calls them from its far end.
fn settling(deferred: GlobalId, settle: FunctionId) -> Function {
    let mut function = Function { name: "settle".into(), ..Function::placeholder() };
    let mut guard = Guard::new(&mut function, deferred, settle);
    let list = guard.variable(Repr::Word);
    let body = guard.block(|this| {
        this.bind(Op::SetGlobal(deferred, Atom::UNIT));
        let older = this.bind(Op::Load(Atom::Var(list), Slot::Field(1)));
        this.settle_list(older);
        let newest = this.bind(Op::Load(Atom::Var(list), Slot::Field(0)));
        Tail::Call(call(Callee::Value(newest), Atom::UNIT))
    });
    Function { parameters: vec![list], variables: guard.draft.variables, body, ..function }
}

fn call(callee: Callee, argument: Atom) -> Call {
    Call { callee, arguments: vec![argument], site: None }
}

/// What is declared inside the innermost handler's body.
#[derive(Default)]
struct Handled {
    labels: Vec<Label>,
    variables: Vec<Var>,
}

struct Guard {
    draft: Draft,
    deferred: GlobalId,
    settle: FunctionId,
    is_lazy: bool,
    keeps_result: bool,
    handled: Option<Handled>,
}

impl Builder for Guard {
    fn draft(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

impl Guard {
    fn new(function: &mut Function, deferred: GlobalId, settle: FunctionId) -> Self {
        let mut draft = Draft::default();
        draft.variables = std::mem::take(&mut function.variables);
        let mut guard =
            Self { draft, deferred, settle, is_lazy: false, keeps_result: false, handled: None };
        let mut greatest = Label(0);
        function.body.walk(&mut |block| {
            for statement in &block.statements {
                if let Statement::Join(label, ..) = *statement {
                    greatest = greatest.max(label);
                }
            }
            if let Tail::Loop(label, ..) = block.tail {
                greatest = greatest.max(label);
            }
        });
        while guard.label() < greatest {}
        guard
    }

    fn settle(&mut self) {
        if !self.is_lazy {
            let list = self.bind(Op::GetGlobal(self.deferred));
            self.settle_list(list);
        }
    }

    fn settle_list(&mut self, list: Atom) {
        let is_empty = self.operate(Primitive::IsImmediate, [list]);
        self.join(0, |this, done| {
            let call_all = |this: &mut Self| {
                this.bind(Op::Call(call(Callee::Direct(this.settle), list)));
                Tail::Jump(done, Vec::new())
            };
            this.branch(is_empty, |_| Tail::Jump(done, Vec::new()), call_all)
        });
    }

    fn rewritten(&mut self, Block { statements, tail }: Block) -> Block {
        self.block(|this| {
            statements.into_iter().for_each(|statement| this.statement(statement));
            this.tail(tail)
        })
    }

    fn statement(&mut self, statement: Statement) {
        let statement = match statement {
            Statement::Let(var, Op::Primitive(Primitive::ParDefer, operands, _)) => {
                Statement::Let(var, self.defer(operands[0]))
            }
            Statement::Let(_, ref op) if self.is_effect(op) => {
                self.settle();
                statement
            }
            Statement::Let(..) => statement,
            Statement::Mutable(var, _) => {
                self.handled.iter_mut().for_each(|handled| handled.variables.push(var));
                statement
            }
            Statement::Join(label, variables, body) => {
                self.handled.iter_mut().for_each(|handled| handled.labels.push(label));
                Statement::Join(label, variables, self.rewritten(body))
            }
            Statement::Catch(exception, body) => {
                self.settle();
                let outer = self.handled.replace(Handled::default());
                let body = self.rewritten(body);
                self.handled = outer;
                Statement::Catch(exception, if self.is_lazy { body } else { self.outranked(body) })
            }
        };
        self.push(statement);
    }

    fn defer(&mut self, function: Atom) -> Op {
        if self.is_lazy {
            return Op::Call(call(Callee::Value(function), Atom::UNIT));
        }
        let older = self.bind(Op::GetGlobal(self.deferred));
        Op::SetGlobal(self.deferred, self.bind(Op::New(Shape::TUPLE, vec![function, older])))
    }

    /// A queued failure came before whatever a handler's body has raised since.
    fn outranked(&mut self, body: Block) -> Block {
        self.block(|this| {
            let exception = this.catch(|this| this.inline(body));
            this.settle();
            Tail::Reraise(exception)
        })
    }

    /// Setting a global is not one: only a definition that has been computed can be read.
    fn is_effect(&self, op: &Op) -> bool {
        match op {
            Op::Primitive(Primitive::ParAsk, ..) => false,
            Op::Primitive(primitive, ..) => primitive.effect() >= Effect::Writes,
            Op::Store(_, Slot::Field(_), _) | Op::StoreAt(_) => true,
            Op::Set(var, _) => self.handled.as_ref().is_some_and(|it| !it.variables.contains(var)),
            _ => false,
        }
    }

    fn tail(&mut self, mut tail: Tail) -> Tail {
        match tail {
            Tail::Call(call) if self.keeps_result && !self.is_lazy => {
                let result = self.bind(Op::Call(call));
                return self.tail(Tail::Return(result));
            }
            Tail::Return(_) if self.keeps_result || self.handled.is_some() => self.settle(),
            Tail::Jump(label, _)
                if self.handled.as_ref().is_some_and(|it| !it.labels.contains(&label)) =>
            {
                self.settle();
            }
            Tail::Loop(label, ..) => self.handled.iter_mut().for_each(|it| it.labels.push(label)),
            _ => {}
        }
        for block in tail.blocks_mut() {
            *block = self.rewritten(std::mem::take(block));
        }
        tail
    }
}
