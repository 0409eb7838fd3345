//! Seeded programs that tangle calls, joins, loops, handlers, stores and thunks, so that every way
//! of keeping a root is tried against the collector.

use frontdoor_core::ir::{
    Atom, Call, Callee, FunctionId, GlobalId, Label, Op, Program, Repr, Shape, Site, Slot,
    Statement, Tail, Var,
};
use frontdoor_surface::Primitive as P;

use crate::assert_engines_agree;
use crate::build::{Builder, PAIR, add, closed, function, next_id, program, with_main};

#[test]
fn generated_programs_agree_with_the_interpreter() {
    for seed in 0..80 {
        assert_engines_agree(&generate(seed), &format!("seed {seed}"));
    }
}

/// What code may mention at one point.
#[derive(Clone, Default)]
struct Scope {
    /// Immediates and pairs.
    values: Vec<Atom>,
    floats: Vec<Atom>,
    cells: Vec<Var>,
    labels: Vec<Label>,
    depth: u32,
}

struct Generator {
    state: u64,
    digest: FunctionId,
    identity: FunctionId,
    /// The functions so far, with their arities and whether they take a closure.
    functions: Vec<(FunctionId, usize, bool)>,
}

fn generate(seed: u64) -> Program {
    let mut program = program();
    let digest = next_id(&program);
    add(&mut program, function(2, |f, inputs| digest_body(f, digest, inputs[0], inputs[1])));
    let identity = add(&mut program, function(1, |_, inputs| Tail::Return(inputs[0])));
    let mut generator = Generator { state: seed, digest, identity, functions: Vec::new() };
    for _ in 0..5 {
        let arity = generator.pick(&[0, 0, 0, 1, 2, 3, 5, 70, 140]);
        let captures = generator.below(2) == 0;
        let code = function(arity + usize::from(captures), |f, inputs| {
            let mut values = inputs.to_vec();
            if captures {
                values[0] = f.op(Op::Load(inputs[0], Slot::Capture(0)));
            }
            values.push(Atom::Int(3));
            let result = generator.value(f, &Scope { values, ..Scope::default() });
            // This keeps all of the inputs live, and more of them than are tracked one by one.
            if arity > 128 {
                return Tail::Return(f.op(Op::New(PAIR, [&[result], &inputs[1..]].concat())));
            }
            Tail::Return(result)
        });
        let id = add(&mut program, if captures { closed(code) } else { code });
        generator.functions.push((id, arity, captures));
    }
    with_main(program, |f| {
        f.fold(4, Atom::UNIT, |f, index, state| {
            let scope = Scope { values: vec![index, state], ..Scope::default() };
            let result = generator.attempt(f, &scope);
            generator.attempt(f, &Scope { values: vec![result], ..Scope::default() });
            f.show(Repr::Word, index);
            result
        });
    })
}

/// A number that depends on everything near the top of a value, whose thunks it evaluates.
fn digest_body(f: &mut Builder, itself: FunctionId, value: Atom, depth: Atom) -> Tail {
    let value = f.op(Op::Evaluate(value, None));
    let immediate = f.primitive(P::IsImmediate, [value]);
    let pair = |f: &mut Builder| {
        let depth = f.primitive(P::IntSub, [depth, Atom::Int(1)]);
        let [left, right] = [0, 1].map(|index| {
            let field = f.op(Op::Load(value, Slot::Field(index)));
            f.call(itself, [field, depth])
        });
        let left = f.primitive(P::IntMul, [left, Atom::Int(31)]);
        Tail::Return(f.primitive(P::IntAdd, [left, right]))
    };
    let object = |f: &mut Builder| {
        let deep = f.primitive(P::IntEq, [depth, Atom::Int(0)]);
        f.if_(deep, |_| Tail::Return(Atom::Int(17)), pair)
    };
    f.if_(immediate, |_| Tail::Return(value), object)
}

impl Generator {
    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn site(&mut self) -> Option<Site> {
        Some(Site::new(0, self.below(1000) as u32, 1))
    }

    fn number(&mut self, f: &mut Builder, scope: &Scope) -> Atom {
        f.call(self.digest, [self.pick(&scope.values), Atom::Int(3)])
    }

    fn value(&mut self, f: &mut Builder, scope: &Scope) -> Atom {
        f.join(|f, label| {
            let mut scope = scope.clone();
            scope.labels.push(label);
            scope.depth += 1;
            self.body(f, scope)
        })
    }

    fn attempt(&mut self, f: &mut Builder, scope: &Scope) -> Atom {
        f.join(|f, done| {
            let exception = f.catch(|f| Tail::Jump(done, vec![self.value(f, scope)]));
            let site = f.op(Op::GetSite);
            f.show(Repr::I64, site);
            let handled = f.op(Op::New(PAIR, vec![exception, self.pick(&scope.values)]));
            Tail::Jump(done, vec![handled])
        })
    }

    fn body(&mut self, f: &mut Builder, mut scope: Scope) -> Tail {
        for _ in 0..self.below(24 >> scope.depth.min(3)) {
            let value = self.step(f, &mut scope);
            scope.values.push(value);
        }
        let value = self.pick(&scope.values);
        scope.depth += 1;
        let branch = |this: &mut Self, f: &mut Builder| f.block(|f| this.body(f, scope.clone()));
        match self.below(if scope.depth < 4 { 16 } else { 10 }) {
            0 => Tail::Raise(value, self.site()),
            1 => Tail::Jump(self.pick(&scope.labels), vec![value]),
            2..10 => Tail::Jump(scope.labels[scope.labels.len() - 1], vec![value]),
            10..15 => {
                let condition = f.primitive(P::IsImmediate, [value]);
                Tail::If(condition, branch(self, f).into(), branch(self, f).into())
            }
            _ => {
                let (number, gap) = (self.number(f, &scope), self.pick(&[1, 2, 9]));
                let number = f.primitive(P::IntRem, [number, Atom::Int(4 * gap)]);
                let cases = (-2..4).map(|case| (case * gap, branch(self, f))).collect();
                Tail::Switch(number, cases, branch(self, f).into())
            }
        }
    }

    fn step(&mut self, f: &mut Builder, scope: &mut Scope) -> Atom {
        let (a, b) = (self.pick(&scope.values), self.pick(&scope.values));
        let nests = scope.depth < 3;
        match self.below(20) {
            0 if nests => self.value(f, scope),
            1 if nests => self.attempt(f, scope),
            2 if nests => f.fold(2, a, |f, index, state| {
                let mut scope = scope.clone();
                scope.values.extend([index, state]);
                self.value(f, &scope)
            }),
            3..5 if !self.functions.is_empty() => self.call(f, scope),
            5..7 => {
                let number = self.number(f, scope);
                f.show(Repr::Word, number);
                number
            }
            7 => {
                let cell = f.var(Repr::Word);
                f.statements.push(Statement::Mutable(cell, a));
                scope.cells.push(cell);
                b
            }
            8..10 if !scope.cells.is_empty() => f.op(Op::Set(self.pick(&scope.cells), a)),
            10..12 if !scope.cells.is_empty() => f.op(Op::Get(self.pick(&scope.cells))),
            12..14 => f.join(|f, done| {
                let (immediate, slot) = (f.primitive(P::IsImmediate, [a]), self.pick(&[0, 1]));
                let store = |f: &mut Builder| {
                    let young = f.op(Op::New(PAIR, vec![b, Atom::Int(5)]));
                    Tail::Jump(done, vec![f.op(Op::Store(a, Slot::Field(slot), young))])
                };
                let add = |f: &mut Builder| Tail::Jump(done, vec![f.primitive(P::IntAdd, [a, a])]);
                f.if_(immediate, add, store)
            }),
            14 => {
                let previous = f.op(Op::GetGlobal(GlobalId(0)));
                f.op(Op::SetGlobal(GlobalId(0), a));
                previous
            }
            15 => {
                let operands = vec![Atom::Int(1000), self.number(f, scope)];
                f.op(Op::Primitive(P::IntDiv, operands, self.site()))
            }
            16 => {
                scope.floats.push(Atom::F64((self.below(100) as f64).to_bits()));
                let sum = f.primitive(P::FloatAdd, [0, 1].map(|_| self.pick(&scope.floats)));
                f.show(Repr::F64, sum);
                scope.floats.push(sum);
                Atom::Int(1)
            }
            _ => f.op(Op::New(PAIR, vec![a, b])),
        }
    }

    /// Calls a function directly or in random portions, or delays a call of one without parameters.
    fn call(&mut self, f: &mut Builder, scope: &Scope) -> Atom {
        let (id, arity, captures) = self.pick(&self.functions.clone());
        let slots = Vec::from_iter(captures.then(|| self.pick(&scope.values)));
        let mut arguments: Vec<_> = (0..arity).map(|_| self.pick(&scope.values)).collect();
        if arity == 0 {
            let thunk = f.op(Op::New(Shape::Thunk(id), slots));
            return f.op(Op::New(PAIR, vec![thunk, thunk]));
        }
        let mut callee = f.op(Op::New(Shape::Closure(id), slots));
        match self.below(3) {
            0 => {
                arguments.splice(..0, captures.then_some(callee));
                return f.op(Op::Call(Call {
                    callee: Callee::Direct(id),
                    arguments,
                    site: self.site(),
                }));
            }
            1 => {
                arguments.insert(0, callee);
                callee = f.op(Op::New(Shape::Closure(self.identity), Vec::new()));
            }
            _ => {}
        }
        while !arguments.is_empty() {
            let portion = (1 + self.below(2 * arguments.len())).min(arguments.len());
            let arguments = arguments.drain(..portion).collect();
            callee = f.op(Op::Call(Call {
                callee: Callee::Value(callee),
                arguments,
                site: self.site(),
            }));
        }
        callee
    }
}
