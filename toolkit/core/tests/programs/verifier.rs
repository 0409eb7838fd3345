//! The verifier, on programs that have been damaged.

use frontdoor_core::ir::{
    Atom, Block, Call, Callee, Flaw, Label, Op, Repr, Statement, Tail, Var, verify,
};

use crate::harness::linked;

/// What is wrong with a `main` that has this code and one word, `v0`.
fn flaw(statements: Vec<Statement>, tail: Tail) -> Flaw {
    let mut program = linked("");
    let main = &mut program.functions[program.main.index()];
    (main.variables, main.body) = (vec![Repr::Word], Block { statements, tail });
    verify(&program).unwrap_err().flaw
}

#[test]
fn a_variable_does_not_outlive_its_block() {
    let (var, label) = (Var::new(0), Label::new(0));
    let statements = vec![Statement::Let(var, Op::Box(Repr::F64, Atom::F64(0)))];
    let join =
        Statement::Join(label, vec![], Block { statements, tail: Tail::Jump(label, vec![]) });
    assert_eq!(flaw(vec![join], Tail::Return(Atom::Var(var))), Flaw::Unbound(var));
}

#[test]
fn a_raw_number_is_not_a_word() {
    assert_eq!(flaw(vec![], Tail::Return(Atom::I64(1))), Flaw::Repr(Atom::I64(1), Repr::Word));
}

#[test]
fn a_jump_needs_an_enclosing_label_and_all_of_its_values() {
    let label = Label::new(0);
    assert_eq!(flaw(vec![], Tail::Jump(label, vec![])), Flaw::UnknownLabel(label));
    let join = Statement::Join(label, vec![Var::new(0)], Tail::Jump(label, vec![]).into());
    assert_eq!(flaw(vec![join], Tail::Unreachable), Flaw::Arity { expected: 1, found: 0 });
}

#[test]
fn no_tail_call_leaves_a_handler() {
    let call = Call { callee: Callee::Value(Atom::UNIT), arguments: vec![Atom::UNIT], site: None };
    let catch = Statement::Catch(Var::new(0), Tail::Call(call).into());
    assert!(matches!(flaw(vec![catch], Tail::Unreachable), Flaw::Form(_)));
}
