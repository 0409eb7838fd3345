//! Depth, memory and size: programs too demanding to compare with the interpreter.

use std::io::{self, ErrorKind};

use frontdoor_core::ir::{Atom, Call, Callee, Op, Program, Repr, Shape, Slot, Tail};
use frontdoor_core::{Host, Outcome, Stream};
use frontdoor_surface::{Fault, Primitive as P};
use frontdoor_wasm::{Options, emit, run};
use wasmparser::{Validator, WasmFeatures};

use crate::build::{Builder, PAIR, add, closed, direct, function, next_id, program, with_main};
use crate::{shown, under_wasm};

fn numbers(program: &Program) -> Vec<i64> {
    let (outcome, host) = under_wasm(program, false);
    assert_eq!(outcome, Outcome::Exited(0));
    shown(&host)
}

/// The sum of the first fields of a chain of this many pairs.
fn show_sum(f: &mut Builder, length: i64, chain: Atom) {
    let total = f.op(Op::New(PAIR, vec![Atom::Int(0), Atom::UNIT]));
    f.fold(length, chain, |f, _, link| {
        let link = f.op(Op::Evaluate(link, None));
        let operands = [total, link].map(|pair| f.op(Op::Load(pair, Slot::Field(0))));
        let sum = f.primitive(P::IntAdd, operands);
        f.op(Op::Store(total, Slot::Field(0), sum));
        f.op(Op::Load(link, Slot::Field(1)))
    });
    let total = f.op(Op::Load(total, Slot::Field(0)));
    f.show(Repr::Word, total);
}

/// Builds a chain from each depth by recursion, with a young root in every frame.
fn recursion(depths: &[i64]) -> Program {
    let mut program = program();
    let itself = next_id(&program);
    let chain = function(1, |f, inputs| {
        let done = f.primitive(P::IntEq, [inputs[0], Atom::Int(0)]);
        let deeper = |f: &mut Builder| {
            let link = f.op(Op::New(PAIR, vec![inputs[0], Atom::UNIT]));
            let less = f.primitive(P::IntSub, [inputs[0], Atom::Int(1)]);
            let rest = f.call(itself, [less]);
            f.op(Op::Store(link, Slot::Field(1), rest));
            Tail::Return(link)
        };
        f.if_(done, |_| Tail::Return(Atom::UNIT), deeper)
    });
    add(&mut program, chain);
    with_main(program, |f| {
        for &depth in depths {
            f.showing_faults(|f| {
                let chain = f.call(itself, [Atom::Int(depth)]);
                show_sum(f, depth, chain);
            });
        }
    })
}

#[test]
fn endless_recursion_is_a_fault_after_which_a_million_calls_still_nest() {
    let overflow = Fault::StackOverflow as i64;
    assert_eq!(numbers(&recursion(&[-1, 1_000_000, -1])), [overflow, 500_000_500_000, overflow]);
}

#[test]
fn tail_calls_through_over_application_take_no_stack() {
    let mut program = program();
    let identity = add(&mut program, function(1, |_, inputs| Tail::Return(inputs[0])));
    let countdown = closed(function(2, |f, inputs| {
        let done = f.primitive(P::IntEq, [inputs[1], Atom::Int(0)]);
        let again = |f: &mut Builder| {
            let callee = Callee::Value(f.op(Op::New(Shape::Closure(identity), Vec::new())));
            let less = f.primitive(P::IntSub, [inputs[1], Atom::Int(1)]);
            Tail::Call(Call { callee, arguments: vec![inputs[0], less], site: None })
        };
        f.if_(done, |_| Tail::Return(Atom::Int(42)), again)
    }));
    let countdown = add(&mut program, countdown);
    let program = with_main(program, |f| {
        let closure = f.op(Op::New(Shape::Closure(countdown), Vec::new()));
        let result = f.call(countdown, [closure, Atom::Int(20_000_000)]);
        f.show(Repr::Word, result);
    });
    assert_eq!(numbers(&program), [42]);
}

/// Were the head kept, these 200,000,000 cells would not fit in the address space.
#[test]
fn walking_an_endless_stream_frees_what_is_behind() {
    let mut program = program();
    let itself = next_id(&program);
    let ones = function(0, |f, _| {
        let rest = f.op(Op::New(Shape::Thunk(itself), Vec::new()));
        Tail::Return(f.op(Op::New(PAIR, vec![Atom::Int(1), rest])))
    });
    add(&mut program, ones);
    let walk = function(1, |f, inputs| {
        show_sum(f, 200_000_000, inputs[0]);
        Tail::Return(Atom::UNIT)
    });
    let walk = add(&mut program, walk);
    let program = with_main(program, |f| {
        // The head dies in a slot of the shadow stack, beneath one that stays live.
        let [long, short, _] = [0, 1, 2].map(|_| f.call(itself, []));
        f.call(walk, [long]);
        show_sum(f, 3, short);
    });
    assert_eq!(numbers(&program), [200_000_000, 3]);
}

#[test]
fn large_garbage_is_freed() {
    let program = with_main(program(), |f| {
        let made = f.fold(5_000, Atom::Int(0), |f, _, count| {
            let string = f.primitive(P::StringMake, [Atom::Int(1 << 20)]);
            let length = f.primitive(P::StringLength, [string]);
            f.primitive(P::IntAdd, [count, length])
        });
        f.show(Repr::Word, made);
    });
    assert_eq!(numbers(&program), [5_000 << 20]);
}

#[test]
fn an_old_array_remembers_every_young_element() {
    const LENGTH: i64 = 100_000;
    let program = with_main(program(), |f| {
        let length = Atom::Int(LENGTH);
        let [array, copy] = [0, 1].map(|_| f.primitive(P::ArrayMake, [length, Atom::UNIT]));
        f.fold(20, Atom::UNIT, |f, round, _| {
            f.fold(LENGTH, Atom::UNIT, |f, index, _| {
                let pair = f.op(Op::New(PAIR, vec![round, Atom::UNIT]));
                // Each turn here adds the same slot to the remembered set again.
                f.fold(3, Atom::UNIT, |f, _, _| {
                    f.primitive(P::ArraySet, [array, index, Atom::UNIT]);
                    f.primitive(P::ArraySet, [array, index, pair])
                })
            });
            f.primitive(P::ArrayCopy, [array, Atom::Int(0), copy, Atom::Int(0), length])
        });
        let chain = f.fold(LENGTH, Atom::UNIT, |f, index, rest| {
            f.primitive(P::StringMake, [Atom::Int(200)]);
            let pair = f.primitive(P::ArrayGet, [copy, index]);
            f.op(Op::Store(pair, Slot::Field(1), rest));
            pair
        });
        show_sum(f, LENGTH, chain);
    });
    assert_eq!(numbers(&program), [19 * LENGTH]);
}

#[test]
fn a_function_may_hold_more_values_than_an_engine_allows_locals() {
    const COUNT: i64 = 51_000;
    let program = with_main(program(), |f| {
        let elements = (0..COUNT).map(|n| f.primitive(P::IntAdd, [n, 1].map(Atom::Int))).collect();
        let array = f.op(Op::New(Shape::Array, elements));
        let sum = f.fold(COUNT, Atom::Int(0), |f, index, sum| {
            let element = f.primitive(P::ArrayGet, [array, index]);
            f.primitive(P::IntAdd, [sum, element])
        });
        f.show(Repr::Word, sum);
    });
    assert_eq!(numbers(&program), [COUNT * (COUNT + 1) / 2]);
}

#[test]
fn running_out_of_memory_keeps_the_output() {
    let program = with_main(program(), |f| {
        f.show(Repr::Word, Atom::Int(1));
        let chain = f.fold(1 << 40, Atom::UNIT, |f, n, rest| f.op(Op::New(PAIR, vec![n, rest])));
        show_sum(f, 1, chain);
    });
    // The module is given too little memory by lowering the maximum that it declares.
    let text = frontdoor_wasm::print(&emit(&program, &Options::default()));
    let mut host = crate::host();
    let starved = wat::parse_str(text.replace(" 65535)", " 8000)")).unwrap();
    assert_eq!(run(&starved, &mut host).unwrap(), Outcome::Exhausted);
    assert_eq!((shown(&host), host.error), (vec![1], Vec::new()));
}

#[test]
fn a_closed_stream_ends_an_endless_program() {
    struct Closed;
    impl Host for Closed {
        fn write(&mut self, _: Stream, _: &[u8]) -> io::Result<()> {
            Err(ErrorKind::BrokenPipe.into())
        }
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Ok(0)
        }
        fn arguments(&self) -> Vec<Vec<u8>> {
            Vec::new()
        }
    }
    let mut program = program();
    let itself = next_id(&program);
    let chatter = function(0, |f, _| {
        f.show(Repr::Word, Atom::UNIT);
        Tail::Call(direct(itself, []))
    });
    program.main = add(&mut program, chatter);
    let outcome = run(&emit(&program, &Options::default()), &mut Closed).unwrap();
    assert_eq!(outcome, Outcome::OutputFailed(ErrorKind::BrokenPipe));
}

#[test]
fn a_module_needs_only_tail_calls_beyond_wasm_2() {
    let module = emit(&recursion(&[1]), &Options::default());
    let features = WasmFeatures::WASM2 | WasmFeatures::TAIL_CALL;
    Validator::new_with_features(features).validate_all(&module).map(drop).unwrap();
}
