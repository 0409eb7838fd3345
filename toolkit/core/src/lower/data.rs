//! Constructors: how each is represented, built, recognised and taken apart.

use frontdoor_surface::{Evaluation, Fault, Primitive, Span};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::scope::Holds;
use crate::ir::{Atom, Builder, Op, Shape, Slot, Static, Statics, Tail};
use crate::typed::{BinderId, ConstructorId, ExprId, Global, ModuleId, Operand, Program};

type Constructor = Global<ConstructorId>;

/// How a constructor's values are told from others.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Immediate(u32, Family),
    Block(u32, Family),
    /// An exception, with its identity.
    Exception(Atom),
}

/// How many constructors of each layout a data type has.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Family {
    pub(super) immediates: u32,
    pub(super) blocks: u32,
}

impl Layout {
    /// Where a field is kept.
    pub(super) fn slot(self, field: u32) -> Slot {
        Slot::Field(field + u32::from(matches!(self, Self::Exception(_))))
    }
}

/// The slot of an exception that holds its identity.
pub(super) const IDENTITY: Slot = Slot::Field(0);
const NAME_IN_IDENTITY: Slot = Slot::Field(1);

/// The layout of every constructor of the linked modules.
pub(super) struct Layouts(FxHashMap<Constructor, Layout>);

impl Layouts {
    /// `numbered` has the number of a module's first exception, if that is already settled.
    pub(super) fn new(
        program: &Program,
        modules: &[ModuleId],
        numbered: &FxHashMap<ModuleId, i64>,
        statics: &mut Statics,
    ) -> Self {
        let mut layouts = FxHashMap::default();
        let mut exceptions = 0..;
        for &id in modules {
            let module = &program[id];
            for data in &module.data_types {
                let (immediates, blocks): (Vec<_>, Vec<_>) =
                    data.constructors.iter().partition(|&&it| module[it].fields.is_empty());
                let family =
                    Family { immediates: immediates.len() as u32, blocks: blocks.len() as u32 };
                let immediates = (0..).map(|tag| Layout::Immediate(tag, family)).zip(immediates);
                let blocks = (0..).map(|tag| Layout::Block(tag, family)).zip(blocks);
                for (layout, constructor) in immediates.chain(blocks) {
                    layouts.insert(Global { module: id, id: constructor }, layout);
                }
            }
            if let Some(&first) = numbered.get(&id) {
                exceptions = first..;
            }
            let declared = module.constructors.iter().enumerate();
            for ((index, constructor), number) in
                declared.filter(|(_, constructor)| constructor.owner.is_none()).zip(&mut exceptions)
            {
                let name =
                    statics.add(Static::String(constructor.name.name.text.as_bytes().into()));
                let identity =
                    statics.add(Static::Object(Shape::TUPLE, vec![Atom::Int(number), name]));
                let constructor = Global { module: id, id: ConstructorId::new(index) };
                layouts.insert(constructor, Layout::Exception(identity));
            }
        }
        Self(layouts)
    }

    pub(super) fn of(&self, constructor: Constructor) -> Layout {
        self.0[&constructor]
    }
}

impl Lowerer<'_> {
    /// Writes code in which an exception's identity is computed. It is kept as a variable would be,
    /// so that closures capture it.
    pub(super) fn identify(
        &mut self,
        exception: Constructor,
        identity: ExprId,
        body: impl FnOnce(&mut Self) -> Tail,
    ) -> Tail {
        let identity = self.value(identity);
        self.declare(self.identity_variable(exception), identity, Holds::Value);
        self.identified.push(exception);
        let tail = body(self);
        self.identified.pop();
        tail
    }

    fn identity_variable(&self, exception: Constructor) -> BinderId {
        BinderId::new(self.module().binders.len() + exception.id.index())
    }

    pub(super) fn layout(&mut self, constructor: Constructor) -> Layout {
        if self.identified.contains(&constructor) {
            return Layout::Exception(self.reach(self.identity_variable(constructor)));
        }
        self.imported_identity(constructor).map_or(self.layouts.of(constructor), Layout::Exception)
    }

    pub(super) fn construct(&mut self, constructor: Constructor, fields: &[Operand]) -> Atom {
        let declared = &self.program[constructor].fields;
        let fields = self.operands(fields, |index| declared[index].strict);
        self.assemble(constructor, fields)
    }

    fn assemble(&mut self, constructor: Constructor, mut fields: Vec<Atom>) -> Atom {
        let mutable = self.program[constructor].fields.iter().any(|field| field.mutable);
        match self.layout(constructor) {
            Layout::Immediate(tag, _) => Atom::Int(tag.into()),
            Layout::Block(tag, _) => self.allocate(Shape::Block { tag, mutable }, fields),
            Layout::Exception(identity) if mutable => {
                // A shape cannot say that an exception is mutable, but a hole can.
                let holes = fields.iter().map(|_| Atom::Hole);
                let slots = std::iter::once(identity).chain(holes).collect();
                let exception = self.bind(Op::New(Shape::Exception, slots));
                for (index, field) in (1..).zip(fields) {
                    self.bind(Op::Store(exception, Slot::Field(index), field));
                }
                exception
            }
            Layout::Exception(identity) => {
                fields.insert(0, identity);
                self.allocate(Shape::Exception, fields)
            }
        }
    }

    pub(super) fn update(
        &mut self,
        base: ExprId,
        constructor: Constructor,
        fields: &[Option<Operand>],
        span: Span,
    ) -> Atom {
        let (declared, layout) = (&self.program[constructor].fields, self.layout(constructor));
        let base = self.value(base);
        self.require_constructor(base, layout, span);
        let (strict, given): (Vec<_>, Vec<_>) = declared
            .iter()
            .zip(fields)
            .filter_map(|(field, operand)| Some((field.strict, (*operand)?)))
            .unzip();
        let mut given = self.operands(&given, |index| strict[index]).into_iter();
        let fields = (0..).zip(fields).map(|(index, operand)| match operand {
            Some(_) => given.next().expect("each operand has been lowered"),
            None => self.bind(Op::Load(base, layout.slot(index))),
        });
        let fields = fields.collect();
        self.assemble(constructor, fields)
    }

    pub(super) fn field(
        &mut self,
        object: ExprId,
        constructor: Constructor,
        index: u32,
        span: Span,
    ) -> Atom {
        let (object, layout) = (self.value(object), self.layout(constructor));
        self.require_constructor(object, layout, span);
        let field = self.bind(Op::Load(object, layout.slot(index)));
        let strict = self.program[constructor].fields[index as usize].strict;
        if strict { field } else { self.evaluate(field, span) }
    }

    pub(super) fn set_field(
        &mut self,
        object_and_value: [ExprId; 2],
        constructor: Constructor,
        index: u32,
        span: Span,
    ) -> Atom {
        let operands =
            object_and_value.map(|value| Operand { evaluation: Evaluation::Eager, value });
        let (atoms, layout) = (self.eager_operands(&operands), self.layout(constructor));
        self.require_constructor(atoms[0], layout, span);
        self.bind(Op::Store(atoms[0], layout.slot(index), atoms[1]));
        Atom::UNIT
    }

    pub(super) fn refer_to_field(
        &mut self,
        object: ExprId,
        constructor: Constructor,
        index: u32,
        span: Span,
    ) -> Atom {
        let (object, layout) = (self.value(object), self.layout(constructor));
        self.require_constructor(object, layout, span);
        self.reference(object, layout.slot(index))
    }

    pub(super) fn exception_name(&mut self, exception: Atom) -> Atom {
        let identity = self.bind(Op::Load(exception, IDENTITY));
        self.bind(Op::Load(identity, NAME_IN_IDENTITY))
    }

    fn require_constructor(&mut self, object: Atom, layout: Layout, span: Span) {
        let mismatch = |this: &mut Self| this.fault(Fault::MatchFailure, span);
        let (found, expected) = match layout {
            Layout::Immediate(_, Family { immediates: 1, blocks: 0 }) => return,
            Layout::Immediate(tag, _) => (object, Atom::Int(tag.into())),
            Layout::Exception(identity) => (self.bind(Op::Load(object, IDENTITY)), identity),
            Layout::Block(tag, family) => {
                if family.immediates > 0 {
                    let immediate = self.operate(Primitive::IsImmediate, [object]);
                    self.require(immediate, false, mismatch);
                }
                if family.blocks == 1 {
                    return;
                }
                (self.operate(Primitive::ValueTag, [object]), Atom::Int(tag.into()))
            }
        };
        let same = self.operate(Primitive::Same, [found, expected]);
        self.require(same, true, mismatch);
    }
}
