//! Each primitive at the edges of its operands.

use frontdoor_core::ir::{Atom, Op, Program, Repr, Shape, Tail};
use frontdoor_surface::{Primitive as P, PrimitiveType as T};

use crate::assert_engines_agree;
use crate::build::{Builder, PAIR, add, function, program, with_main};

const MAX: i64 = (1 << 62) - 1;

/// Words for the awkward values of a type of number.
fn edges(f: &mut Builder, ty: T) -> Vec<Atom> {
    let ints = [0, 1, -1, 2, -7, 62, 63, 64, 65, 1 << 32, MAX, -MAX - 1];
    let floats = [0.0, -0.0, 0.5, -1.5, 2.5, 0.1, 1e300, -1e19, 5e-324, f64::INFINITY, f64::NAN];
    let raw: Vec<_> = match ty {
        T::Int => return ints.map(Atom::Int).into(),
        T::I64 => ints.into_iter().chain([i64::MAX, i64::MIN]).map(Atom::I64).collect(),
        _ => floats.map(|float| Atom::F64(float.to_bits())).into(),
    };
    raw.into_iter().map(|value| f.op(Op::Box(Repr::of(ty), value))).collect()
}

/// Runs the body on each way to choose one word from every list.
fn for_all(
    f: &mut Builder,
    lists: &[Vec<Atom>],
    chosen: &[Atom],
    body: &dyn Fn(&mut Builder, &[Atom]),
) {
    let Some((list, rest)) = lists.split_first() else {
        return f.showing_faults(|f| body(f, chosen));
    };
    let array = f.op(Op::New(Shape::Array, list.clone()));
    f.fold(list.len() as i64, Atom::UNIT, |f, index, unit| {
        let choice = f.primitive(P::ArrayGet, [array, index]);
        for_all(f, rest, &[chosen, &[choice]].concat(), body);
        unit
    });
}

#[test]
fn arithmetic_agrees_with_the_interpreter() {
    let is_number = |ty: &T| matches!(ty, T::Int | T::I64 | T::Float);
    let arithmetic = P::ALL.iter().filter(|primitive| {
        primitive.operands().iter().all(is_number)
            && (is_number(&primitive.result()) || primitive.result() == T::Bool)
    });
    for &primitive in arithmetic {
        let program = with_main(program(), |f| {
            let lists: Vec<_> = primitive.operands().iter().map(|&ty| edges(f, ty)).collect();
            for_all(f, &lists, &[], &|f, words| {
                let unbox = |(&ty, &word)| match Repr::of(ty) {
                    Repr::Word => word,
                    raw => f.op(Op::Unbox(raw, word)),
                };
                let operands: Vec<_> = primitive.operands().iter().zip(words).map(unbox).collect();
                let result = f.primitive(primitive, operands);
                f.show(Repr::of(primitive.result()), result);
            });
        });
        assert_engines_agree(&program, primitive.name());
    }
}

fn indices() -> Vec<Atom> {
    [-1, 0, 1, 3, 4, 5, 1 << 31, 1 << 32, MAX].map(Atom::Int).into()
}

fn sequence(make: P, get: P, set: P, copy: P) -> Program {
    with_main(program(), |f| {
        let make = |f: &mut Builder, length| {
            f.primitive(make, &[length, Atom::Int(7)][..make.operands().len()])
        };
        let lengths = [-1, 0, 1, 40_000, 1 << 31, MAX].map(Atom::Int).into();
        for_all(f, &[lengths], &[], &|f, chosen| {
            let made = make(f, chosen[0]);
            let last = f.primitive(P::IntSub, [chosen[0], Atom::Int(1)]);
            let last = f.primitive(get, [made, last]);
            f.show(Repr::Word, last);
        });
        let sequence = make(f, Atom::Int(4));
        for_all(f, &[indices(), indices(), indices()], &[], &|f, chosen| {
            f.fold(4, Atom::UNIT, |f, index, _| {
                let value = f.primitive(P::IntAdd, [index, Atom::Int(254)]);
                f.primitive(set, [sequence, index, value])
            });
            f.primitive(copy, [sequence, chosen[0], sequence, chosen[1], chosen[2]]);
            f.primitive(set, [sequence, chosen[2], Atom::Int(-3)]);
            f.fold(5, Atom::UNIT, |f, index, unit| {
                let element = f.primitive(get, [sequence, index]);
                f.show(Repr::Word, element);
                unit
            });
        });
    })
}

#[test]
fn strings_and_arrays_check_their_ranges_and_copy_over_themselves() {
    let strings = sequence(P::StringMake, P::StringGet, P::StringSet, P::StringCopy);
    assert_engines_agree(&strings, "strings");
    assert_engines_agree(&sequence(P::ArrayMake, P::ArrayGet, P::ArraySet, P::ArrayCopy), "arrays");
}

#[test]
fn strings_compare_as_unsigned_bytes() {
    let program = with_main(program(), |f| {
        let strings = [&b""[..], b"a", b"a\0", b"ab", b"b", b"\xff"].map(|bytes| {
            let string = f.primitive(P::StringMake, [Atom::Int(bytes.len() as i64)]);
            for (index, &byte) in (0..).zip(bytes) {
                f.primitive(P::StringSet, [string, Atom::Int(index), Atom::Int(byte.into())]);
            }
            string
        });
        for_all(f, &[strings.into(), strings.into()], &[], &|f, pair| {
            let order = f.primitive(P::StringCompare, pair);
            f.show(Repr::Word, order);
        });
    });
    assert_engines_agree(&program, "string.compare");
}

#[test]
fn values_can_be_inspected() {
    let mut program = program();
    let code = add(&mut program, function(1, |_, inputs| Tail::Return(inputs[0])));
    let delayed = add(&mut program, function(0, |_, _| Tail::Return(Atom::Int(5))));
    let program = with_main(program, |f| {
        let name = f.primitive(P::StringMake, [Atom::Int(3)]);
        let identity = f.op(Op::New(PAIR, vec![Atom::Int(9), name]));
        let lazy = f.op(Op::New(Shape::Lazy(delayed), Vec::new()));
        f.primitive(P::Force, [lazy]);
        let containers = [
            Op::New(Shape::Block { tag: 70_000, mutable: false }, vec![Atom::Int(4)]),
            Op::New(Shape::Exception, vec![identity, Atom::Int(6)]),
            Op::New(Shape::Array, vec![Atom::Int(2), Atom::Int(3)]),
        ];
        let containers = containers.map(|op| f.op(op));
        let others = [
            Op::Box(Repr::F64, Atom::F64(0)),
            Op::Box(Repr::I64, Atom::I64(0)),
            Op::New(Shape::Closure(code), Vec::new()),
        ];
        let all =
            [&containers[..], &others.map(|op| f.op(op)), &[name, lazy, Atom::Int(1)]].concat();
        let objects = &all[..all.len() - 1];
        let show = |f: &mut Builder, primitive, operands: &[Atom]| {
            let result = f.primitive(primitive, operands);
            f.show(Repr::Word, result);
        };
        for_all(f, &[all.clone(), all.clone()], &[], &|f, pair| {
            show(f, P::Same, pair);
            show(f, P::ValueKind, &pair[..1]);
            show(f, P::IsImmediate, &pair[..1]);
        });
        for_all(f, &[objects.into()], &[], &|f, value| show(f, P::ValueTag, value));
        for_all(f, &[objects.into(), indices()], &[], &|f, operands| {
            show(f, P::ValueSize, &operands[..1]);
            show(f, P::ValueField, operands);
        });
    });
    assert_engines_agree(&program, "inspection");
}

#[test]
fn streams_and_arguments_reach_the_host() {
    let program = with_main(program(), |f| {
        let arguments = f.primitive(P::Arguments, [Atom::UNIT]);
        let length = f.primitive(P::StringLength, [arguments]);
        f.primitive(P::Write, [Atom::Int(2), arguments, Atom::Int(0), length]);
        let long = f.primitive(P::StringMake, [Atom::Int(200_000)]);
        for_all(f, &[indices(), indices()], &[], &|f, range| {
            let count = f.primitive(P::Read, [long, range[0], range[1]]);
            f.show(Repr::Word, count);
        });
        for stream in [1, 2, 1] {
            f.primitive(P::Write, [Atom::Int(stream), long, Atom::Int(0), Atom::Int(200_000)]);
        }
        f.primitive(P::Exit, [Atom::Int(256)]);
    });
    assert_engines_agree(&program, "streams");
}
