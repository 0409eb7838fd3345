//! Writing code a statement at a time.

use frontdoor_surface::{Effect, Primitive, ValueKind};
use rustc_hash::FxHashMap;

use super::{
    Atom, Block, Function, FunctionId, Label, Op, Repr, Shape, Site, Statement, Static, StaticId,
    Tail, Var,
};

/// A function that is being written.
#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) variables: Vec<Repr>,
    /// The statements of every unfinished block, outermost first.
    pub(crate) statements: Vec<Statement>,
    labels: usize,
}

impl Builder for Draft {
    fn draft(&mut self) -> &mut Draft {
        self
    }
}

/// Something that writes a function.
pub(crate) trait Builder: Sized {
    fn draft(&mut self) -> &mut Draft;

    fn variable(&mut self, repr: Repr) -> Var {
        let variables = &mut self.draft().variables;
        variables.push(repr);
        Var::new(variables.len() - 1)
    }

    fn words(&mut self, count: usize) -> Vec<Var> {
        (0..count).map(|_| self.variable(Repr::Word)).collect()
    }

    fn label(&mut self) -> Label {
        let draft = self.draft();
        draft.labels += 1;
        Label::new(draft.labels - 1)
    }

    fn push(&mut self, statement: Statement) {
        self.draft().statements.push(statement);
    }

    fn bind(&mut self, op: Op) -> Atom {
        let repr = op.repr(&self.draft().variables);
        let var = self.variable(repr);
        self.push(Statement::Let(var, op));
        Atom::Var(var)
    }

    /// A primitive that is blamed on whoever set the current site.
    fn operate<const N: usize>(&mut self, primitive: Primitive, operands: [Atom; N]) -> Atom {
        self.bind(Op::Primitive(primitive, operands.to_vec(), None))
    }

    /// Collects what `write` emits.
    fn block(&mut self, write: impl FnOnce(&mut Self) -> Tail) -> Block {
        let start = self.draft().statements.len();
        let tail = write(self);
        Block { statements: self.draft().statements.split_off(start), tail }
    }

    /// Emits a block's statements, and gives its tail.
    fn inline(&mut self, block: Block) -> Tail {
        self.draft().statements.extend(block.statements);
        block.tail
    }

    /// Emits a join point, and gives the `count` words that the body's jumps bring to it.
    fn join(&mut self, count: usize, body: impl FnOnce(&mut Self, Label) -> Tail) -> Vec<Atom> {
        let label = self.label();
        let body = self.block(|this| body(this, label));
        let variables = self.words(count);
        let atoms = variables.iter().copied().map(Atom::Var).collect();
        self.push(Statement::Join(label, variables, body));
        atoms
    }

    /// Emits a handler, and gives the exception.
    fn catch(&mut self, body: impl FnOnce(&mut Self) -> Tail) -> Atom {
        let body = self.block(body);
        let exception = self.variable(Repr::Word);
        self.push(Statement::Catch(exception, body));
        Atom::Var(exception)
    }

    fn branch(
        &mut self,
        condition: Atom,
        then: impl FnOnce(&mut Self) -> Tail,
        otherwise: impl FnOnce(&mut Self) -> Tail,
    ) -> Tail {
        Tail::If(condition, Box::new(self.block(then)), Box::new(self.block(otherwise)))
    }

    /// Goes on only if the condition is `expected`, and otherwise leaves by `leave`.
    fn require(&mut self, condition: Atom, expected: bool, leave: impl FnOnce(&mut Self) -> Tail) {
        self.join(0, |this, label| {
            let go_on = |_: &mut Self| Tail::Jump(label, Vec::new());
            if expected {
                this.branch(condition, go_on, leave)
            } else {
                this.branch(condition, leave, go_on)
            }
        });
    }
}

impl Op {
    /// A primitive, which keeps the site only if it could need one.
    pub(crate) fn primitive(primitive: Primitive, operands: Vec<Atom>, site: Option<Site>) -> Self {
        Self::Primitive(primitive, operands, site.filter(|_| primitive.effect() != Effect::Pure))
    }

    /// The representation of its result, given those of the variables.
    pub(crate) fn repr(&self, variables: &[Repr]) -> Repr {
        match self {
            Self::Primitive(primitive, ..) => Repr::of(primitive.result()),
            Self::Unbox(repr, _) => *repr,
            Self::Get(var) => variables[var.index()],
            Self::GetSite => Repr::I64,
            _ => Repr::Word,
        }
    }
}

impl Function {
    /// Holds the place of a function that is not written yet.
    pub(crate) fn placeholder() -> Self {
        Self {
            name: "".into(),
            site: None,
            closure: None,
            parameters: Vec::new(),
            variables: Vec::new(),
            body: Block::default(),
        }
    }

    pub(crate) fn add_variable(variables: &mut Vec<Repr>, repr: Repr) -> Var {
        variables.push(repr);
        Var::new(variables.len() - 1)
    }
}

/// A growing table of static objects.
#[derive(Default)]
pub(crate) struct Statics {
    pub(crate) table: Vec<Static>,
    shared: FxHashMap<Static, StaticId>,
}

impl From<Vec<Static>> for Statics {
    fn from(table: Vec<Static>) -> Self {
        Self { table, shared: FxHashMap::default() }
    }
}

impl Statics {
    /// A new object, distinct from every other.
    pub(crate) fn add(&mut self, object: Static) -> Atom {
        self.table.push(object);
        Atom::Static(StaticId::new(self.table.len() - 1))
    }

    /// An object whose identity does not matter.
    pub(crate) fn share(&mut self, object: Static) -> Atom {
        let table = &mut self.table;
        Atom::Static(*self.shared.entry(object).or_insert_with_key(|object| {
            table.push(object.clone());
            StaticId::new(table.len() - 1)
        }))
    }

    /// The closure of a function that captures nothing.
    pub(crate) fn closure(&mut self, function: FunctionId) -> Atom {
        self.share(Static::Object(Shape::Closure(function), Vec::new()))
    }

    /// Makes an object now, if nothing about it depends on the run.
    pub(crate) fn object(&mut self, shape: Shape, slots: &[Atom]) -> Option<Atom> {
        if !shape.can_be_static(slots) {
            return None;
        }
        let object = Static::Object(shape, slots.to_vec());
        Some(match shape {
            Shape::Block { .. } => self.add(object),
            Shape::Exception if slots.len() > 1 => self.add(object),
            _ => self.share(object),
        })
    }
}

impl Shape {
    /// A tuple.
    pub(crate) const TUPLE: Self = Self::Block { tag: 0, mutable: false };
    /// What holds a variable that can change.
    pub(crate) const CELL: Self = Self::Block { tag: 0, mutable: true };

    pub(crate) fn can_be_static(self, slots: &[Atom]) -> bool {
        let fixed = match self {
            Self::Block { mutable, .. } => !mutable,
            Self::Array => slots.is_empty(),
            Self::Exception | Self::Closure(_) => true,
            Self::Thunk(_) | Self::Lazy(_) => false,
        };
        fixed && slots.iter().all(|slot| slot.is_constant_word())
    }

    /// What `value.kind` says of such an object. It is never asked about an implicit thunk.
    pub(crate) fn kind(self) -> ValueKind {
        match self {
            Self::Block { .. } => ValueKind::Block,
            Self::Array => ValueKind::Array,
            Self::Exception => ValueKind::Exception,
            Self::Closure(_) => ValueKind::Function,
            Self::Thunk(_) | Self::Lazy(_) => ValueKind::Lazy,
        }
    }

    /// The code that an object of this shape holds.
    pub fn function(self) -> Option<FunctionId> {
        match self {
            Self::Closure(function) | Self::Thunk(function) | Self::Lazy(function) => {
                Some(function)
            }
            Self::Block { .. } | Self::Array | Self::Exception => None,
        }
    }
}

impl Atom {
    pub(crate) fn is_constant_word(self) -> bool {
        matches!(self, Self::Int(_) | Self::Static(_))
    }
}
