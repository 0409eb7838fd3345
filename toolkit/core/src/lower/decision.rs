//! Decision trees.
//!
//! The tree always makes the first test of the first row that can still match, so values are
//! evaluated left to right and top to bottom. A row with nothing to say about that test is copied
//! into every branch. Copying spends fuel; when that runs out, the remaining rows make a second
//! tree, which the first falls back on. So code grows linearly with the patterns.

use std::collections::VecDeque;

use frontdoor_surface::{IntType, Literal, Primitive};
use indexmap::IndexMap;

use super::Lowerer;
use super::data::{Family, IDENTITY, Layout};
use super::expr::scalar;
use crate::ir::{Atom, Block, Builder, Label, Op, Repr, Slot, Statement, Static, Tail, Var};
use crate::tree::binders;
use crate::typed::{BinderId, ConstructorId, Global, Module, PatternId, PatternKind};

/// How many tests a match may copy: this many, and as many again for each of its rows.
const FUEL: usize = 16;

/// A word that is being matched.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) atom: Atom,
    pub(super) may_be_thunk: bool,
}

/// What is left to do before an arm is taken.
#[derive(Clone)]
pub(super) struct Row {
    /// The patterns that look into their subjects, the first of them last.
    tests: Vec<(Subject, PatternId)>,
    bindings: Vec<(BinderId, Atom)>,
    /// Takes the bindings, in the order of their binders.
    arm: Label,
}

impl Row {
    pub(super) fn new(module: &Module, subject: Subject, pattern: PatternId, arm: Label) -> Self {
        let mut row = Self { tests: Vec::new(), bindings: Vec::new(), arm };
        row.insert(module, 0, [(subject, pattern)].into_iter());
        row
    }

    /// Puts patterns, given first to last, at a position among the tests.
    fn insert(
        &mut self,
        module: &Module,
        position: usize,
        patterns: impl DoubleEndedIterator<Item = (Subject, PatternId)>,
    ) {
        let tests = patterns.rev().filter_map(|(subject, mut pattern)| {
            while let PatternKind::As(inner, binder) = module[pattern].kind {
                self.bindings.push((binder, subject.atom));
                pattern = inner;
            }
            match module[pattern].kind {
                PatternKind::Wildcard => None,
                PatternKind::Bind(binder) => {
                    self.bindings.push((binder, subject.atom));
                    None
                }
                _ => Some((subject, pattern)),
            }
        });
        self.tests.splice(position..position, tests);
    }

    /// The row with one of its tests replaced by another pattern.
    fn with(mut self, module: &Module, position: usize, pattern: PatternId) -> Self {
        let (subject, _) = self.tests.remove(position);
        self.insert(module, position, [(subject, pattern)].into_iter());
        self
    }

    fn cost(&self) -> usize {
        1 + self.tests.len()
    }
}

/// What a pattern demands of the outside of its subject.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head<'a> {
    Immediate(i64, Option<Family>),
    Block(u32, Family),
    /// A variant's case: its hash, and whether that is paired with an argument.
    Tag(i32, bool),
    /// One whose identity is computed can turn out to be any other.
    Exception(Global<ConstructorId>),
    Array(usize),
    String(&'a [u8]),
    /// A raw float or 64-bit integer.
    Number(Atom),
    /// It can overlap others.
    Range(IntType, Atom, Atom),
}

/// The rows that remain once a subject is found to have some head.
struct Case {
    fields: Vec<(Var, Slot, bool)>,
    rows: Vec<Row>,
}

/// A subject's cases, and the rows that remain if it fits none of them.
struct Split<'a> {
    cases: IndexMap<Head<'a>, Case>,
    default: Vec<Row>,
}

fn add(rows: &mut Vec<Row>, row: impl FnOnce() -> Row) {
    if rows.last().is_none_or(|last| !last.tests.is_empty()) {
        rows.push(row());
    }
}

fn spend(fuel: &mut usize, cost: usize) -> bool {
    fuel.checked_sub(cost).map(|rest| *fuel = rest).is_some()
}

fn jump(label: Label) -> Tail {
    Tail::Jump(label, Vec::new())
}

impl<'a> Lowerer<'a> {
    /// Jumps to the arm of the first row that matches, or else to `unmatched`.
    pub(super) fn decide(&mut self, rows: Vec<Row>, unmatched: Label) -> Tail {
        let mut fuel = FUEL * (1 + rows.len());
        self.tree(rows, unmatched, &mut fuel)
    }

    fn tree(&mut self, rows: Vec<Row>, unmatched: Label, fuel: &mut usize) -> Tail {
        let mut rows = VecDeque::from(rows);
        while let Some(first) = rows.front_mut() {
            let Some(&(subject, pattern)) = first.tests.last() else {
                first.bindings.sort_unstable_by_key(|binding| binding.0);
                return Tail::Jump(first.arm, first.bindings.iter().map(|it| it.1).collect());
            };
            if let PatternKind::Or(..) = self.module()[pattern].kind {
                let row = rows.pop_front().expect("there is a first row");
                if let Err(row) = self.expand(row, None, &mut rows, fuel) {
                    self.join(0, |this, next| this.alternatives(row, next, fuel));
                }
                continue;
            }
            let value = if subject.may_be_thunk {
                self.evaluate(subject.atom, self.module()[pattern].span)
            } else {
                subject.atom
            };
            let split = self.split(subject, &mut rows, fuel);
            if rows.is_empty() {
                return self.dispatch(value, split, unmatched, fuel);
            }
            self.join(0, |this, next| this.dispatch(value, split, next, fuel));
        }
        jump(unmatched)
    }

    /// Turns a row whose test at a position, or else whose first test, is an or-pattern into two
    /// rows at the front. Gives the row back if that would copy too much.
    fn expand(
        &self,
        row: Row,
        position: Option<usize>,
        rows: &mut VecDeque<Row>,
        fuel: &mut usize,
    ) -> Result<(), Row> {
        let (module, position) = (self.module(), position.unwrap_or(row.tests.len() - 1));
        let copied = row.tests.len() - 1;
        // If a copied test failed, the second row would evaluate thunks that the match must not.
        let allowed = copied == 0 || !self.schedule.lazy;
        match module[row.tests[position].1].kind {
            PatternKind::Or(first, second) if allowed && spend(fuel, copied) => {
                rows.push_front(row.clone().with(module, position, second));
                rows.push_front(row.with(module, position, first));
                Ok(())
            }
            _ => Err(row),
        }
    }

    /// Matches a row's first test by itself, and then the rest of the row, which is not copied.
    fn alternatives(&mut self, mut row: Row, unmatched: Label, fuel: &mut usize) -> Tail {
        let (subject, pattern) = row.tests.pop().expect("the row starts with an or-pattern");
        let module = self.module();
        let binders = binders(module, pattern);
        let atoms = self.join(binders.len(), |this, matched| {
            this.tree(vec![Row::new(module, subject, pattern, matched)], unmatched, fuel)
        });
        row.bindings.extend(binders.into_iter().zip(atoms));
        self.tree(vec![row], unmatched, fuel)
    }

    /// Sorts rows from the front into cases, for as long as the fuel lasts.
    fn split(&mut self, subject: Subject, rows: &mut VecDeque<Row>, fuel: &mut usize) -> Split<'a> {
        let module = self.module();
        let mut split = Split { cases: IndexMap::new(), default: Vec::new() };
        while let Some(mut row) = rows.pop_front() {
            // Where tests can evaluate thunks, a row must make its own in order.
            let skipped = if self.schedule.lazy { row.tests.len().saturating_sub(1) } else { 0 };
            let mut tests = row.tests.iter().enumerate().skip(skipped);
            let position = tests.rfind(|(_, test)| test.0.atom == subject.atom).map(|it| it.0);
            if position.is_some() {
                match self.expand(row, position, rows, fuel) {
                    Ok(()) => continue,
                    Err(whole) => row = whole,
                }
            }
            let found = position.and_then(|at| Some((at, self.head_of(row.tests[at].1)?)));
            let overlaps = |head: &Head| match head {
                Head::Exception(exception) => self.identified.contains(exception),
                _ => matches!(head, Head::Range(..)),
            };
            let found = found.filter(|(_, (head, _))| {
                let first = split.cases.keys().next();
                first.is_none_or(|first| first == head || !(overlaps(first) || overlaps(head)))
            });
            let cost = match found {
                Some((_, (head, _))) if split.cases.contains_key(&head) => 0,
                Some(_) => split.default.iter().map(Row::cost).sum(),
                None => row.cost() * split.cases.len(),
            };
            if !spend(fuel, cost) {
                rows.push_front(row);
                break;
            }
            let Some((position, (head, parts))) = found else {
                split.cases.values_mut().for_each(|case| add(&mut case.rows, || row.clone()));
                let last = row.tests.is_empty();
                split.default.push(row);
                if last {
                    rows.clear();
                }
                continue;
            };
            let (_, pattern) = row.tests.remove(position);
            let case = split.cases.entry(head).or_insert_with(|| Case {
                fields: self.fields(pattern, parts.len()),
                rows: split.default.clone(),
            });
            let fields = case.fields.iter();
            let fields = fields
                .map(|&(var, _, may_be_thunk)| Subject { atom: Atom::Var(var), may_be_thunk });
            row.insert(module, position, fields.zip(parts.iter().copied()));
            add(&mut case.rows, || row);
        }
        split
    }

    /// A pattern's head and the patterns of its fields, unless it is an or-pattern.
    fn head_of(&self, pattern: PatternId) -> Option<(Head<'a>, &'a [PatternId])> {
        let only = |immediates, blocks| Family { immediates, blocks };
        let head = match &self.module()[pattern].kind {
            PatternKind::Literal(Literal::String(bytes)) => Head::String(bytes),
            PatternKind::Literal(Literal::Bool(value)) => {
                Head::Immediate((*value).into(), Some(only(2, 0)))
            }
            PatternKind::Literal(literal) => match scalar(literal) {
                Atom::Int(value) => Head::Immediate(value, None),
                // The two zeros are equal, so they must be one case.
                Atom::F64(bits) if f64::from_bits(bits) == 0.0 => Head::Number(Atom::F64(0)),
                number => Head::Number(number),
            },
            PatternKind::Range(low, high) => {
                let ty = if let Literal::Int(ty, _) = low { *ty } else { IntType::Int };
                Head::Range(ty, scalar(low), scalar(high))
            }
            PatternKind::Tuple(parts) if parts.is_empty() => Head::Immediate(0, Some(only(1, 0))),
            PatternKind::Tuple(parts) => return Some((Head::Block(0, only(0, 1)), parts)),
            PatternKind::Tag(hash, argument) => {
                return Some((Head::Tag(*hash, argument.is_some()), argument.as_slice()));
            }
            PatternKind::Array(parts) => return Some((Head::Array(parts.len()), parts)),
            PatternKind::Construct(constructor, parts) => {
                let head = match self.layouts.of(*constructor) {
                    Layout::Immediate(tag, family) => Head::Immediate(tag.into(), Some(family)),
                    Layout::Block(tag, family) => Head::Block(tag, family),
                    Layout::Exception(_) => Head::Exception(*constructor),
                };
                return Some((head, parts));
            }
            PatternKind::Wildcard
            | PatternKind::Bind(_)
            | PatternKind::As(..)
            | PatternKind::Or(..) => return None,
        };
        Some((head, &[]))
    }

    /// For each field of a pattern: a new variable, its slot, and whether it may be a thunk.
    fn fields(&mut self, pattern: PatternId, count: usize) -> Vec<(Var, Slot, bool)> {
        let fields = (0..count as u32).map(|index| {
            let (slot, strict) = match self.module()[pattern].kind {
                PatternKind::Construct(id, _) => (
                    self.layouts.of(id).slot(index),
                    self.program[id].fields[index as usize].strict,
                ),
                PatternKind::Array(_) => (Slot::Field(index), true),
                PatternKind::Tag(..) => (Slot::Field(1), false),
                _ => (Slot::Field(index), false),
            };
            (self.variable(Repr::Word), slot, !strict)
        });
        fields.collect()
    }

    fn dispatch(
        &mut self,
        value: Atom,
        split: Split<'a>,
        unmatched: Label,
        fuel: &mut usize,
    ) -> Tail {
        let Split { cases, default } = split;
        let otherwise = if default.is_empty() { unmatched } else { self.label() };
        let mut branches = Vec::new();
        for (head, Case { fields, rows }) in cases {
            let code = self.block(|this| {
                for (var, slot, _) in fields {
                    this.push(Statement::Let(var, Op::Load(value, slot)));
                }
                this.tree(rows, unmatched, fuel)
            });
            branches.push((head, code));
        }
        if default.is_empty() {
            return self.select(value, branches, otherwise);
        }
        let code = self.block(|this| this.select(value, branches, otherwise));
        self.push(Statement::Join(otherwise, Vec::new(), code));
        self.tree(default, unmatched, fuel)
    }

    /// Takes the branch with the value's head. The heads do not overlap.
    fn select(&mut self, value: Atom, branches: Vec<(Head<'a>, Block)>, otherwise: Label) -> Tail {
        let (mut immediates, mut tags, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        let (mut family, mut hashes) = (None, [Vec::new(), Vec::new()]);
        for (head, code) in branches {
            match head {
                Head::Immediate(key, of) => {
                    family = of;
                    immediates.push((key, code));
                }
                Head::Block(tag, of) => {
                    family = Some(of);
                    tags.push((tag.into(), code));
                }
                Head::Tag(hash, is_paired) => {
                    hashes[usize::from(is_paired)].push((hash.into(), code))
                }
                Head::Array(length) => lengths.push((length as i64, code)),
                Head::Exception(_) | Head::String(_) | Head::Number(_) | Head::Range(..) => {
                    let fits = self.compare(value, head);
                    self.require(fits, false, |this| this.inline(code));
                }
            }
        }
        if hashes.iter().any(|cases| !cases.is_empty()) {
            let ([alone, paired], immediate) =
                (hashes, self.operate(Primitive::IsImmediate, [value]));
            let hash = |this: &mut Self| this.bind(Op::Load(value, Slot::Field(0)));
            return self.branch(
                immediate,
                |this| this.switch(alone, None, otherwise, |_| value),
                |this| this.switch(paired, None, otherwise, hash),
            );
        }
        let Some(family) = family else {
            if lengths.is_empty() {
                return self.switch(immediates, None, otherwise, |_| value);
            }
            let length = |this: &mut Self| this.operate(Primitive::ArrayLength, [value]);
            return self.switch(lengths, None, otherwise, length);
        };
        let on_immediate = |this: &mut Self| {
            this.switch(immediates, Some(family.immediates), otherwise, |_| value)
        };
        let on_block = |this: &mut Self| {
            let tag = |this: &mut Self| this.operate(Primitive::ValueTag, [value]);
            this.switch(tags, Some(family.blocks), otherwise, tag)
        };
        match family {
            Family { blocks: 0, .. } => on_immediate(self),
            Family { immediates: 0, .. } => on_block(self),
            _ => {
                let immediate = self.operate(Primitive::IsImmediate, [value]);
                self.branch(immediate, on_immediate, on_block)
            }
        }
    }

    /// Switches on a key that takes `count` values from zero up, if that is known.
    fn switch(
        &mut self,
        mut cases: Vec<(i64, Block)>,
        count: Option<u32>,
        otherwise: Label,
        key: impl FnOnce(&mut Self) -> Atom,
    ) -> Tail {
        cases.sort_by_key(|case| case.0);
        let last = if count == Some(cases.len() as u32) { cases.pop() } else { None };
        let default = last.map_or_else(|| jump(otherwise).into(), |case| case.1);
        match (cases.len(), count) {
            (0, _) => self.inline(default),
            (1, Some(2)) => {
                let (value, case) = cases.remove(0);
                let (one, zero) = if value == 1 { (case, default) } else { (default, case) };
                Tail::If(key(self), Box::new(one), Box::new(zero))
            }
            _ => Tail::Switch(key(self), cases, Box::new(default)),
        }
    }

    /// Whether a value has a head that no switch can select.
    fn compare(&mut self, value: Atom, head: Head) -> Atom {
        let unbox = |this: &mut Self, repr| this.bind(Op::Unbox(repr, value));
        let (primitive, operands) = match head {
            Head::Exception(exception) => {
                let Layout::Exception(identity) = self.layout(exception) else {
                    unreachable!("its layout made the head")
                };
                (Primitive::Same, [self.bind(Op::Load(value, IDENTITY)), identity])
            }
            Head::String(bytes) => {
                let string = self.statics.share(Static::String(bytes.to_vec()));
                let order = self.operate(Primitive::StringCompare, [value, string]);
                (Primitive::IntEq, [order, Atom::Int(0)])
            }
            Head::Number(float @ Atom::F64(_)) => {
                (Primitive::FloatEq, [unbox(self, Repr::F64), float])
            }
            Head::Number(integer) => (Primitive::I64Eq, [unbox(self, Repr::I64), integer]),
            Head::Range(ty, low, high) => {
                let (less, value) = match ty {
                    IntType::I64 => (Primitive::I64Lt, unbox(self, Repr::I64)),
                    IntType::U64 => (Primitive::I64Ult, unbox(self, Repr::I64)),
                    _ => (Primitive::IntLt, value),
                };
                let beyond = [self.operate(less, [value, low]), self.operate(less, [high, value])];
                (Primitive::IntEq, [self.operate(Primitive::IntOr, beyond), Atom::Int(0)])
            }
            Head::Immediate(..) | Head::Block(..) | Head::Tag(..) | Head::Array(_) => {
                unreachable!("a switch selects these")
            }
        };
        self.operate(primitive, operands)
    }
}
