//! Removes operations, tests and join variables whose values make no difference.

use frontdoor_surface::{Effect, Primitive};
use rustc_hash::FxHashMap;

use super::inline::Summary;
use crate::ir::{Atom, Block, Function, Label, MAX_ARRAY_LENGTH, Op, Statement, Tail};

pub(super) fn remove_dead_code(function: &mut Function, summaries: &[Summary]) {
    // A loop can read a mutable variable above where it is set, so those reads are found first.
    let mut used = vec![false; function.variables.len()];
    function.body.walk(&mut |block| {
        for (_, op) in block.ops() {
            if let Op::Get(var) = op {
                used[var.index()] = true;
            }
        }
    });
    Sweeper { summaries, used, kept: FxHashMap::default() }.block(&mut function.body);
}

/// Whether nothing but its result shows that an operation has run.
pub(super) fn is_removable(op: &Op, summaries: &[Summary]) -> bool {
    match op {
        Op::Primitive(Primitive::ArrayMake | Primitive::StringMake, operands, _) => {
            matches!(operands[0], Atom::Int(0..=MAX_ARRAY_LENGTH))
        }
        Op::Primitive(primitive, ..) => primitive.effect() == Effect::Pure,
        Op::Call(call) => Summary::is_removable_call(call.callee, summaries),
        Op::New(..)
        | Op::Load(..)
        | Op::LoadAt(_)
        | Op::Box(..)
        | Op::Unbox(..)
        | Op::Get(_)
        | Op::GetGlobal(_)
        | Op::GetSite => true,
        Op::Evaluate(..)
        | Op::Store(..)
        | Op::StoreAt(_)
        | Op::Set(..)
        | Op::SetGlobal(..)
        | Op::SetSite(_) => false,
    }
}

/// Goes backwards, so that it has seen every use of a variable when it reaches the definition.
struct Sweeper<'a> {
    summaries: &'a [Summary],
    used: Vec<bool>,
    /// Which of each join point's variables remain.
    kept: FxHashMap<Label, Vec<bool>>,
}

impl Sweeper<'_> {
    fn mark(&mut self, atom: Atom) {
        if let Atom::Var(var) = atom {
            self.used[var.index()] = true;
        }
    }

    fn block(&mut self, block: &mut Block) {
        if let Tail::Jump(label, atoms) = &mut block.tail
            && let Some(kept) = self.kept.get(label)
        {
            let mut kept = kept.iter();
            atoms.retain(|_| kept.next() == Some(&true));
        }
        block.tail.blocks_mut().for_each(|block| self.block(block));
        if let Tail::If(_, then, otherwise) = &mut block.tail
            && then.statements.is_empty()
            && matches!(then.tail, Tail::Jump(..) | Tail::Return(_))
            && then == otherwise
        {
            block.tail = std::mem::take(&mut then.tail);
        }
        block.tail.atoms().for_each(|atom| self.mark(atom));
        block.statements.reverse();
        block.statements.retain_mut(|statement| self.keep(statement));
        block.statements.reverse();
    }

    fn keep(&mut self, statement: &mut Statement) -> bool {
        match statement {
            Statement::Let(var, op) => {
                let is_unread = matches!(op, Op::Set(target, _) if !self.used[target.index()]);
                if !self.used[var.index()] && (is_unread || is_removable(op, self.summaries)) {
                    return false;
                }
                op.atoms().for_each(|atom| self.mark(atom));
                if let Op::Set(var, _) = *op {
                    self.mark(Atom::Var(var));
                }
            }
            Statement::Mutable(var, _) if !self.used[var.index()] => return false,
            Statement::Mutable(_, atom) => self.mark(*atom),
            Statement::Join(label, variables, body) => {
                self.kept
                    .insert(*label, variables.iter().map(|var| self.used[var.index()]).collect());
                variables.retain(|var| self.used[var.index()]);
                self.block(body);
            }
            Statement::Catch(_, body) => self.block(body),
        }
        true
    }
}
