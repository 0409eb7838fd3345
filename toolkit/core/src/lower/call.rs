//! Calls: of primitives, of known functions, and of any function value.

use std::rc::Rc;

use frontdoor_surface::{Builtin, Evaluation, IntType, Order, Primitive, Span};

use super::Lowerer;
use super::analysis::can_wait;
use super::data::IDENTITY;
use super::definition::{Linked, Meaning};
use super::scope::{Frame, Holds};
use crate::ir::{Atom, Builder, Call, Callee, FunctionId, Op, Repr, Shape, Site, Slot, Tail};
use crate::tree::uncast;
use crate::typed::{self, ExprId, ExprKind, Module, Operand, PatternId, Program};

/// A function that can be called directly.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) function: FunctionId,
    parameters: Rc<[Evaluation]>,
    takes_closure: bool,
}

impl Known {
    pub(super) fn new(
        program: &Program,
        module: &Module,
        lambda: ExprId,
        function: FunctionId,
        takes_closure: bool,
    ) -> Self {
        let parameters = uncurry(program, module, lambda).0.iter().map(|it| it.0).collect();
        Self { function, parameters, takes_closure }
    }
}

/// The parameters that nested lambdas can take all at once, and what is left as the body.
pub(super) fn uncurry(
    program: &Program,
    module: &Module,
    mut expr: ExprId,
) -> (Vec<(Evaluation, PatternId, Span)>, ExprId) {
    let mut parameters = Vec::new();
    while let ExprKind::Lambda(evaluation, pattern, body) = module[expr].kind {
        parameters.push((evaluation, pattern, module[expr].span));
        expr = body;
        if !can_wait(program, module, pattern) {
            break;
        }
    }
    (parameters, expr)
}

/// An application, lowered but for its last call, which may become a tail call.
pub(super) enum Application {
    Done(Atom),
    Pending(Call),
}

enum Head {
    Primitive(Primitive),
    Known(Known),
    Unknown,
}

impl Lowerer<'_> {
    fn head(&mut self, expr: ExprId) -> Head {
        match self.module()[expr].kind {
            ExprKind::Primitive(primitive) => Head::Primitive(primitive),
            ExprKind::Local(binder, _) => match &self.locals[&binder].holds {
                Holds::Function(known) => Head::Known(known.clone()),
                _ => Head::Unknown,
            },
            ExprKind::Global(id, _) if !self.is_early(id) => match self.meaning(id) {
                Meaning::Primitive(primitive) => Head::Primitive(primitive),
                Meaning::Definition(id) => match self.demand(id) {
                    Linked::Function(known) => Head::Known(known),
                    Linked::Eager(..) | Linked::Lazy(..) => Head::Unknown,
                },
            },
            _ => Head::Unknown,
        }
    }

    /// Reads `(f a) b` as `f a b`, where `f` is known to do nothing until it has more than `a`.
    fn merge_partial(&mut self, callee: ExprId, operands: &[Operand]) -> (ExprId, Vec<Operand>) {
        let module = self.module();
        if let ExprKind::Apply(inner, first) = &module[callee].kind
            && let inner = uncast(module, *inner)
            && first.iter().chain(operands).all(|it| it.evaluation == Evaluation::Eager)
            && let Head::Known(known) = self.head(inner)
            && first.len() < known.parameters.len()
        {
            return (inner, [first, operands].concat());
        }
        (callee, operands.to_vec())
    }

    pub(super) fn apply(&mut self, expr: ExprId) -> Application {
        let module = self.module();
        let ExprKind::Apply(callee, operands) = &module[expr].kind else {
            unreachable!("only an application is applied")
        };
        let (callee, operands) = self.merge_partial(uncast(module, *callee), operands);
        let (operands, site) = (&operands[..], self.site(module[expr].span));
        let (mut application, surplus) = match self.head(callee) {
            Head::Primitive(primitive) if operands.len() >= primitive.operands().len() => {
                let arity = primitive.operands().len();
                let mut atoms = self.operands(operands, |index| index < arity);
                let surplus = atoms.split_off(arity);
                (Application::Done(self.primitive(primitive, atoms, site)), surplus)
            }
            Head::Known(known) if operands.len() >= known.parameters.len() => {
                let eager = |index| known.parameters.get(index) == Some(&Evaluation::Eager);
                let mut arguments = self.operands(operands, eager);
                let surplus = arguments.split_off(known.parameters.len());
                if site.is_some() && self.is_generic_import(callee) {
                    for (index, (operand, &atom)) in operands.iter().zip(&arguments).enumerate() {
                        if operand.evaluation == Evaluation::Eager || eager(index) {
                            self.reveal_kind(operand.value, atom);
                        }
                    }
                }
                if known.takes_closure {
                    arguments.insert(0, self.value(callee));
                }
                let callee = Callee::Direct(known.function);
                (Application::Pending(Call { callee, arguments, site }), surplus)
            }
            Head::Known(known)
                if self.schedule.lazy && !known.takes_closure && !operands.is_empty() =>
            {
                let atoms = self.operands(operands, |_| false);
                let code = self.partial(&known, atoms.len());
                (Application::Done(self.allocate(Shape::Closure(code), atoms)), Vec::new())
            }
            _ => {
                let (function, mut atoms) = match module.profile.order {
                    Order::LeftToRight => (self.value(callee), self.eager_operands(operands)),
                    Order::RightToLeft => {
                        let atoms = self.eager_operands(operands);
                        (self.value(callee), atoms)
                    }
                };
                self.lazy_operands(operands, &mut atoms, |_| false);
                (Application::Done(function), atoms)
            }
        };
        if !surplus.is_empty() {
            let callee = Callee::Value(self.complete(application));
            application = Application::Pending(Call { callee, arguments: surplus, site });
        }
        application
    }

    /// The code of a closure that captures a function's first arguments. Lazy programs make so
    /// many of these that the engine's own partial applications would be too slow.
    fn partial(&mut self, known: &Known, given: usize) -> FunctionId {
        if let Some(&code) = self.partials.get(&(known.function, given)) {
            return code;
        }
        let code = self.reserve_function();
        self.frames.push(Frame::new("partial".into(), None));
        let (closure, parameters) =
            (self.frame().closure(), self.words(known.parameters.len() - given));
        let body = self.block(|this| {
            let held = (0..given as u32).map(|at| this.bind(Op::Load(closure, Slot::Capture(at))));
            let arguments = held.chain(parameters.iter().copied().map(Atom::Var)).collect();
            Tail::Call(Call { callee: Callee::Direct(known.function), arguments, site: None })
        });
        self.finish(code, None, parameters, body);
        self.partials.insert((known.function, given), code);
        code
    }

    fn is_generic_import(&self, callee: ExprId) -> bool {
        matches!(self.module()[callee].kind, ExprKind::Global(id, _)
            if id.module != self.current.module && !self.program[id].scheme.variables.is_empty())
    }

    /// Uses a value in a way that only its type allows, and ignores the result. The IR has no
    /// types, but from this the optimiser learns which path a generic comparison will take.
    fn reveal_kind(&mut self, expr: ExprId, atom: Atom) {
        let module = self.module();
        let (Atom::Var(_), typed::Head::Builtin(builtin)) = (atom, module[module[expr].ty].head)
        else {
            return;
        };
        self.bind(match builtin {
            Builtin::Float => Op::Unbox(Repr::F64, atom),
            Builtin::Int(IntType::I64 | IntType::U64) => Op::Unbox(Repr::I64, atom),
            Builtin::Int(_) | Builtin::Bool => Op::primitive(Primitive::I64OfInt, vec![atom], None),
            Builtin::String => Op::primitive(Primitive::StringLength, vec![atom], None),
            _ => return,
        });
    }

    /// Makes the last call of an application, and comes back.
    pub(super) fn complete(&mut self, application: Application) -> Atom {
        match application {
            Application::Done(atom) => atom,
            // A library may be calling back into the user's code. What goes wrong after that is
            // still to be blamed on the library's caller.
            Application::Pending(call @ Call { callee: Callee::Value(_), site: None, .. }) => {
                let site = self.bind(Op::GetSite);
                let result = self.bind(Op::Call(call));
                self.bind(Op::SetSite(site));
                result
            }
            Application::Pending(call) => self.bind(Op::Call(call)),
        }
    }

    /// Applies a primitive to evaluated words, and gives an evaluated word.
    fn primitive(
        &mut self,
        primitive: Primitive,
        mut atoms: Vec<Atom>,
        site: Option<Site>,
    ) -> Atom {
        self.inspects_values |= matches!(
            primitive,
            Primitive::IsImmediate
                | Primitive::ValueKind
                | Primitive::ValueTag
                | Primitive::ValueSize
        );
        match primitive {
            Primitive::Cast => return atoms[0],
            Primitive::ExceptionIdentity => return self.bind(Op::Load(atoms[0], IDENTITY)),
            Primitive::ExceptionName => return self.exception_name(atoms[0]),
            Primitive::ReferenceGet => return self.read_through(atoms[0], site),
            Primitive::ReferenceSet => return self.write_through(atoms[0], atoms[1]),
            Primitive::ReferenceSame => return self.is_same_place(atoms[0], atoms[1]),
            Primitive::ArrayReference => return self.refer_to_element(atoms, site),
            Primitive::Raise => return self.join(1, |_, _| Tail::Raise(atoms[0], site))[0],
            Primitive::Fail => return self.join(1, |this, _| this.fail(atoms[0], site))[0],
            _ => {}
        }
        for (atom, &ty) in atoms.iter_mut().zip(primitive.operands()) {
            if Repr::of(ty) != Repr::Word {
                *atom = self.bind(Op::Unbox(Repr::of(ty), *atom));
            }
        }
        // Even one that cannot fault has its site until it is optimised, for source maps to show.
        let result = self.bind(Op::Primitive(primitive, atoms, site));
        match Repr::of(primitive.result()) {
            Repr::Word if primitive.may_give_thunk() && self.schedule.lazy => {
                self.bind(Op::Evaluate(result, site))
            }
            Repr::Word => result,
            raw => self.bind(Op::Box(raw, result)),
        }
    }

    /// A primitive as a function value.
    pub(super) fn wrapper(&mut self, primitive: Primitive) -> Atom {
        if let Some(&closure) = self.wrappers.get(&primitive) {
            return closure;
        }
        let id = self.reserve_function();
        self.frames.push(Frame::new(primitive.name().into(), None));
        let parameters = self.words(primitive.operands().len());
        let body = self.block(|this| {
            let mut atoms: Vec<_> = parameters.iter().copied().map(Atom::Var).collect();
            if this.schedule.lazy {
                atoms.iter_mut().for_each(|atom| *atom = this.bind(Op::Evaluate(*atom, None)));
            }
            Tail::Return(this.primitive(primitive, atoms, None))
        });
        self.finish(id, None, parameters, body);
        let closure = self.allocate(Shape::Closure(id), Vec::new());
        self.wrappers.insert(primitive, closure);
        closure
    }
}
