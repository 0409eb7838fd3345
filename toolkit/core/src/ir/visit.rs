//! Walks over code, for passes that treat most forms alike.

use super::{Atom, Block, Call, Callee, Op, Statement, Tail};

impl Call {
    /// The function value, if there is one, then the arguments.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let callee = match self.callee {
            Callee::Direct(_) => None,
            Callee::Value(atom) => Some(atom),
        };
        callee.into_iter().chain(self.arguments.iter().copied())
    }
}

impl Op {
    /// Its operands. A mutable variable that it reads or writes is not among them.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let (first, rest): (Option<Atom>, &[Atom]) = match self {
            Self::Primitive(_, atoms, _) | Self::New(_, atoms) => (None, atoms),
            Self::Call(Call { callee: Callee::Direct(_), arguments, .. }) => (None, arguments),
            Self::Call(Call { callee: Callee::Value(callee), arguments, .. }) => {
                (Some(*callee), arguments)
            }
            Self::LoadAt(atoms) => (None, atoms),
            Self::StoreAt(atoms) => (None, atoms),
            Self::Store(object, _, value) => (Some(*object), std::slice::from_ref(value)),
            Self::Evaluate(atom, _)
            | Self::Load(atom, _)
            | Self::Box(_, atom)
            | Self::Unbox(_, atom)
            | Self::Set(_, atom)
            | Self::SetGlobal(_, atom)
            | Self::SetSite(atom) => (Some(*atom), &[]),
            Self::Get(_) | Self::GetGlobal(_) | Self::GetSite => (None, &[]),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// Replaces each operand.
    pub(crate) fn map_atoms(&mut self, mut replace: impl FnMut(Atom) -> Atom) {
        let (first, rest): (Option<&mut Atom>, &mut [Atom]) = match self {
            Self::Primitive(_, atoms, _) | Self::New(_, atoms) => (None, atoms),
            Self::Call(Call { callee: Callee::Direct(_), arguments, .. }) => (None, arguments),
            Self::Call(Call { callee: Callee::Value(callee), arguments, .. }) => {
                (Some(callee), arguments)
            }
            Self::LoadAt(atoms) => (None, atoms),
            Self::StoreAt(atoms) => (None, atoms),
            Self::Store(object, _, value) => (Some(object), std::slice::from_mut(value)),
            Self::Evaluate(atom, _)
            | Self::Load(atom, _)
            | Self::Box(_, atom)
            | Self::Unbox(_, atom)
            | Self::Set(_, atom)
            | Self::SetGlobal(_, atom)
            | Self::SetSite(atom) => (Some(atom), &mut []),
            Self::Get(_) | Self::GetGlobal(_) | Self::GetSite => (None, &mut []),
        };
        first.into_iter().chain(rest).for_each(|atom| *atom = replace(*atom));
    }
}

impl Tail {
    /// Its own operands, without those of the blocks inside it.
    pub fn atoms(&self) -> impl Iterator<Item = Atom> {
        let (mut first, mut rest, mut bound): (_, &[_], &[_]) = (None, &[], &[]);
        match self {
            Self::Return(atom)
            | Self::If(atom, ..)
            | Self::Switch(atom, ..)
            | Self::Raise(atom, _)
            | Self::Reraise(atom) => first = Some(*atom),
            Self::Call(call) => {
                rest = &call.arguments;
                if let Callee::Value(callee) = call.callee {
                    first = Some(callee);
                }
            }
            Self::Jump(_, atoms) => rest = atoms,
            Self::Loop(_, variables, _) => bound = variables,
            Self::Unreachable => {}
        }
        first.into_iter().chain(rest.iter().copied()).chain(bound.iter().map(|&(_, atom)| atom))
    }

    /// Replaces each of its own operands.
    pub(crate) fn map_atoms(&mut self, mut replace: impl FnMut(Atom) -> Atom) {
        let mut update = |atom: &mut Atom| *atom = replace(*atom);
        match self {
            Self::Return(atom)
            | Self::If(atom, ..)
            | Self::Switch(atom, ..)
            | Self::Raise(atom, _)
            | Self::Reraise(atom) => update(atom),
            Self::Call(call) => {
                if let Callee::Value(callee) = &mut call.callee {
                    update(callee);
                }
                call.arguments.iter_mut().for_each(update);
            }
            Self::Jump(_, atoms) => atoms.iter_mut().for_each(update),
            Self::Loop(_, variables, _) => variables.iter_mut().for_each(|(_, atom)| update(atom)),
            Self::Unreachable => {}
        }
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let (cases, others): (&[(i64, Block)], [Option<&Block>; 2]) = match self {
            Self::If(_, then, otherwise) => (&[], [Some(then), Some(otherwise)]),
            Self::Switch(_, cases, default) => (cases, [Some(default), None]),
            Self::Loop(_, _, body) => (&[], [Some(body), None]),
            _ => (&[], [None, None]),
        };
        cases.iter().map(|(_, block)| block).chain(others.into_iter().flatten())
    }

    pub(crate) fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        let (cases, others): (&mut [(i64, Block)], [Option<&mut Block>; 2]) = match self {
            Self::If(_, then, otherwise) => (&mut [], [Some(then), Some(otherwise)]),
            Self::Switch(_, cases, default) => (cases, [Some(default), None]),
            Self::Loop(_, _, body) => (&mut [], [Some(body), None]),
            _ => (&mut [], [None, None]),
        };
        cases.iter_mut().map(|(_, block)| block).chain(others.into_iter().flatten())
    }
}

impl From<Tail> for Block {
    fn from(tail: Tail) -> Self {
        Self { statements: Vec::new(), tail }
    }
}

impl Block {
    /// Visits this block and then every block inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        for statement in &self.statements {
            if let Statement::Join(_, _, body) | Statement::Catch(_, body) = statement {
                body.walk(visit);
            }
        }
        self.tail.blocks().for_each(|block| block.walk(visit));
    }

    /// As [`walk`](Self::walk), but each block may be changed before it is entered.
    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for statement in &mut self.statements {
            if let Statement::Join(_, _, body) | Statement::Catch(_, body) = statement {
                body.walk_mut(visit);
            }
        }
        self.tail.blocks_mut().for_each(|block| block.walk_mut(visit));
    }

    /// The operations of this block alone, each with its variable.
    pub(crate) fn ops(&self) -> impl Iterator<Item = (super::Var, &Op)> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::Let(var, op) => Some((*var, op)),
            _ => None,
        })
    }

    /// The calls of this block alone.
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        let last = if let Tail::Call(call) = &self.tail { Some(call) } else { None };
        let calls = self
            .ops()
            .filter_map(|(_, op)| if let Op::Call(call) = op { Some(call) } else { None });
        calls.chain(last)
    }

    /// The operands of this block alone.
    pub(crate) fn atoms(&self) -> impl Iterator<Item = Atom> {
        let initial = self.statements.iter().filter_map(|statement| match statement {
            Statement::Mutable(_, atom) => Some(*atom),
            _ => None,
        });
        self.ops().flat_map(|(_, op)| op.atoms()).chain(initial).chain(self.tail.atoms())
    }
}
