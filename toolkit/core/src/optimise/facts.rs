//! Writes operations, folding away those whose results are already known.

use frontdoor_surface::{Effect, Primitive, PrimitiveType, ValueKind};
use rustc_hash::FxHashMap;

use crate::arithmetic::calculate;
use crate::ir::{Atom, Block, Builder, Draft, Op, Repr, Shape, Slot, Static, Statics, Tail, Var};

/// What a variable's definition says about it.
enum Fact {
    /// It is not a thunk.
    Evaluated,
    Kind(ValueKind),
    /// It is the box of a raw value. No code defines it: the box is made where a word is needed,
    /// which may be only on a rare path, or nowhere.
    Boxed(Repr, Atom),
    Object(Shape, Vec<Atom>),
}

/// Something that has been found on the way to the current place.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Finding {
    /// The result of an operation that always gives the same one.
    Result(Op),
    /// The immediate that a test has shown a variable to be.
    Value(Var),
    /// The number of the kind that a use has shown a variable to have.
    Kind(Var),
    /// The `int` that a 64-bit integer was made from.
    Widened(Var),
}

pub(super) struct Folder<'a> {
    pub(super) draft: Draft,
    statics: &'a mut Statics,
    facts: FxHashMap<Var, Fact>,
    findings: FxHashMap<Finding, Atom>,
    /// The findings in order, so that those of a block can be forgotten at its end.
    trail: Vec<Finding>,
}

impl Builder for Folder<'_> {
    fn draft(&mut self) -> &mut Draft {
        &mut self.draft
    }
}

/// The point at which a block started.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    statements: usize,
    findings: usize,
}

fn kind_of_type(ty: PrimitiveType) -> Option<ValueKind> {
    match ty {
        PrimitiveType::Unit | PrimitiveType::Bool | PrimitiveType::Int => {
            Some(ValueKind::Immediate)
        }
        PrimitiveType::Str => Some(ValueKind::String),
        _ => None,
    }
}

fn kind_of_box(repr: Repr) -> ValueKind {
    if repr == Repr::F64 { ValueKind::Float } else { ValueKind::I64 }
}

impl<'a> Folder<'a> {
    pub(super) fn new(statics: &'a mut Statics) -> Self {
        let (facts, findings) = Default::default();
        Self { draft: Draft::default(), statics, facts, findings, trail: Vec::new() }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { statements: self.draft.statements.len(), findings: self.trail.len() }
    }

    /// Takes what has been written since a mark as a block of its own.
    pub(super) fn close(&mut self, mark: Mark, tail: Tail) -> Block {
        for finding in self.trail.drain(mark.findings..) {
            self.findings.remove(&finding);
        }
        Block { statements: self.draft.statements.split_off(mark.statements), tail }
    }

    fn find(&mut self, finding: Finding, atom: Atom) {
        if !self.findings.contains_key(&finding) {
            self.findings.insert(finding.clone(), atom);
            self.trail.push(finding);
        }
    }

    /// Notes that a word is this immediate, until the current block ends.
    pub(super) fn assume(&mut self, atom: Atom, value: i64) {
        if let Atom::Var(var) = atom {
            self.find(Finding::Value(var), Atom::Int(value));
        }
    }

    fn assume_kind(&mut self, atom: Atom, kind: ValueKind) {
        if let Atom::Var(var) = atom
            && self.kind(atom).is_none()
        {
            self.find(Finding::Kind(var), Atom::Int(kind as i64));
        }
    }

    /// The immediate that a word is known to be.
    pub(super) fn immediate(&self, atom: Atom) -> Option<i64> {
        match atom {
            Atom::Int(value) => Some(value),
            Atom::Var(var) => self.immediate(*self.findings.get(&Finding::Value(var))?),
            _ => None,
        }
    }

    /// The number of a word's kind.
    pub(super) fn kind(&self, atom: Atom) -> Option<i64> {
        let kind = match atom {
            Atom::Int(_) => ValueKind::Immediate,
            Atom::Static(id) => match self.statics.table[id.index()] {
                Static::String(_) => ValueKind::String,
                Static::Float(_) => ValueKind::Float,
                Static::I64(_) => ValueKind::I64,
                Static::Object(shape, _) => shape.kind(),
            },
            Atom::Var(var) => match self.facts.get(&var) {
                Some(Fact::Object(Shape::Thunk(_), _)) => return None,
                Some(Fact::Object(shape, _)) => shape.kind(),
                Some(&Fact::Kind(kind)) => kind,
                Some(&Fact::Boxed(repr, _)) => kind_of_box(repr),
                Some(Fact::Evaluated) | None => {
                    return self.immediate(*self.findings.get(&Finding::Kind(var))?);
                }
            },
            Atom::F64(_) | Atom::I64(_) | Atom::Hole => return None,
        };
        Some(kind as i64)
    }

    /// The shape of an object, and the slots that it was made with.
    pub(super) fn object(&self, atom: Atom) -> Option<(Shape, &[Atom])> {
        match atom {
            Atom::Static(id) => match &self.statics.table[id.index()] {
                Static::Object(shape, slots) => Some((*shape, slots)),
                _ => None,
            },
            Atom::Var(var) => match self.facts.get(&var)? {
                Fact::Object(shape, slots) => Some((*shape, slots)),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a word is an object or a box that this function makes.
    pub(super) fn is_made_here(&self, atom: Atom) -> bool {
        matches!(self.fact(atom), Some(Fact::Object(Shape::Block { .. }, _) | Fact::Boxed(..)))
    }

    fn fact(&self, atom: Atom) -> Option<&Fact> {
        if let Atom::Var(var) = atom { self.facts.get(&var) } else { None }
    }

    /// An atom that code can mention.
    pub(super) fn realise(&mut self, atom: Atom) -> Atom {
        let Some(&Fact::Boxed(repr, raw)) = self.fact(atom) else { return atom };
        let finding = Finding::Result(Op::Box(repr, raw));
        if let Some(&word) = self.findings.get(&finding) {
            return word;
        }
        let word = self.bind(Op::Box(repr, raw));
        self.note(word, Fact::Boxed(repr, raw));
        self.find(finding, word);
        word
    }

    fn note(&mut self, atom: Atom, fact: Fact) {
        if let Atom::Var(var) = atom {
            self.facts.insert(var, fact);
        }
    }

    /// Gives the result of an operation, and writes it only if that is not known.
    pub(super) fn emit(&mut self, mut op: Op) -> Atom {
        if let Some(result) = self.fold(&op) {
            return result;
        }
        let repeatable = match op {
            Op::Primitive(primitive, ..) if primitive.effect() == Effect::Pure => Some(op.clone()),
            Op::Unbox(..) => Some(op.clone()),
            Op::Evaluate(atom, _) => Some(Op::Evaluate(atom, None)),
            _ => None,
        };
        let repeatable = repeatable.map(Finding::Result);
        if let Some(&result) = repeatable.as_ref().and_then(|finding| self.findings.get(finding)) {
            return result;
        }
        let fact = match &op {
            Op::Primitive(primitive, operands, _) => {
                for (&operand, &ty) in operands.iter().zip(primitive.operands()) {
                    // Unit stands for whatever an operation that ignores its operand is given.
                    if let Some(kind) = kind_of_type(ty).filter(|_| ty != PrimitiveType::Unit) {
                        self.assume_kind(operand, kind);
                    }
                }
                match kind_of_type(primitive.result()) {
                    Some(kind) => Some(Fact::Kind(kind)),
                    None => (!primitive.may_give_thunk()).then_some(Fact::Evaluated),
                }
            }
            Op::Call(_) | Op::Evaluate(..) => Some(Fact::Evaluated),
            Op::New(shape, slots) => Some(Fact::Object(*shape, slots.clone())),
            _ => None,
        };
        op.map_atoms(|atom| self.realise(atom));
        let unboxed = if let Op::Unbox(repr, word) = op { Some((repr, word)) } else { None };
        let widened = match &op {
            Op::Primitive(Primitive::I64OfInt, operands, _) => Some(operands[0]),
            _ => None,
        };
        let result = self.bind(op);
        if let (Some(narrow), Atom::Var(wide)) = (widened, result) {
            self.find(Finding::Widened(wide), narrow);
        }
        if let Some(fact) = fact {
            self.note(result, fact);
        }
        if let Some(finding) = repeatable {
            self.find(finding, result);
        }
        if let Some((repr, word)) = unboxed {
            self.assume_kind(word, kind_of_box(repr));
            self.find(Finding::Result(Op::Box(repr, result)), word);
        }
        result
    }

    fn fold(&mut self, op: &Op) -> Option<Atom> {
        match *op {
            Op::Primitive(primitive, ref operands, _) => self.fold_primitive(primitive, operands),
            Op::Evaluate(atom, _) => {
                let evaluated = matches!(self.fact(atom), Some(Fact::Evaluated));
                (evaluated || self.kind(atom).is_some()).then_some(atom)
            }
            Op::New(shape, ref slots) => self.statics.object(shape, slots),
            Op::Load(object, Slot::Field(index) | Slot::Capture(index)) => {
                match self.object(object)? {
                    (
                        Shape::Block { mutable: false, .. } | Shape::Exception | Shape::Closure(_),
                        slots,
                    ) => slots.get(index as usize).copied().filter(|&slot| slot != Atom::Hole),
                    _ => None,
                }
            }
            Op::Box(_, Atom::F64(bits)) => Some(self.statics.share(Static::Float(bits))),
            Op::Box(_, Atom::I64(value)) => Some(self.statics.share(Static::I64(value))),
            Op::Box(repr, raw) => {
                let word = Atom::Var(self.variable(Repr::Word));
                self.note(word, Fact::Boxed(repr, raw));
                Some(word)
            }
            Op::Unbox(repr, Atom::Static(id)) => match (repr, &self.statics.table[id.index()]) {
                (Repr::F64, &Static::Float(bits)) => Some(Atom::F64(bits)),
                (Repr::I64, &Static::I64(value)) => Some(Atom::I64(value)),
                _ => None,
            },
            Op::Unbox(repr, word) => match *self.fact(word)? {
                Fact::Boxed(boxed, raw) if boxed == repr => Some(raw),
                _ => None,
            },
            _ => None,
        }
    }

    fn fold_primitive(&self, primitive: Primitive, operands: &[Atom]) -> Option<Atom> {
        let immediate = ValueKind::Immediate as i64;
        Some(Atom::Int(match (primitive, operands) {
            (Primitive::IsImmediate, &[word]) => (self.kind(word)? == immediate).into(),
            (Primitive::ValueKind, &[word]) => self.kind(word)?,
            (Primitive::ValueTag, &[word]) => match self.object(word)? {
                (Shape::Block { tag, .. }, _) => tag.into(),
                _ => return None,
            },
            (Primitive::Same, &[a, b]) if a == b => 1,
            (Primitive::Same, &[a, Atom::Int(b)]) if let Some(a) = self.immediate(a) => {
                (a == b).into()
            }
            (Primitive::Same, &[a, b]) if a.is_constant_word() && b.is_constant_word() => 0,
            (Primitive::Same, &[a, b]) if self.kind(a)? != self.kind(b)? => 0,
            (Primitive::ArrayLength, &[array]) => self.object(array)?.1.len() as i64,
            (Primitive::StringLength, &[Atom::Static(id)]) => match &self.statics.table[id.index()]
            {
                Static::String(bytes) => bytes.len() as i64,
                _ => return None,
            },
            (Primitive::IntAdd, &[Atom::Int(0), other] | &[other, Atom::Int(0)]) => {
                return Some(other);
            }
            (Primitive::I64ToInt, &[Atom::Var(wide)])
                if let Some(&narrow) = self.findings.get(&Finding::Widened(wide)) =>
            {
                return Some(narrow);
            }
            _ => return calculate(primitive, operands)?.ok(),
        }))
    }
}
