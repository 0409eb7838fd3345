//! Arbitrary modules, well formed or not, that use every form of the tree.

use std::sync::Arc;

use crate::text::words::{BUILTINS, HOOKS};
use crate::*;

/// Spellings that the notation could mistake for something else.
#[rustfmt::skip]
const SPELLINGS: &[&str] = &[
    "x", "list", "Cons", "", " ", "if", "let", "define", "_", "int", "unit", "tuple", "->", "forall",
    "error", "range", "as", "true", "1st", "-", "-1", "+inf", "-nan.1", "%int.add", "%", "::", ":lazy",
    "a:b", "x#1", "x@1..2", "A'", "'", "a|b", "\\", "\"", "(", ";", "\n\0\u{85}", "été", "\u{a0}", "→",
];

/// Makes each choice from the next number on a tape, so that shrinking the tape shrinks the tree.
/// Past its end every choice is the first, which is always a leaf.
pub(super) struct Generator<'a>(pub(super) &'a [u64]);

impl Generator<'_> {
    fn bits(&mut self) -> u64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 1
    }

    fn maybe<T>(&mut self, make: fn(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn some<T>(&mut self, make: fn(&mut Self) -> T) -> Vec<T> {
        (0..self.pick(&[0, 0, 1, 1, 2])).map(|_| make(self)).collect()
    }

    fn span(&mut self) -> Span {
        self.pick(&[Span::new(0, 0), Span::new(3, 14), Span::new(15, u32::MAX)])
    }

    fn spelling(&mut self) -> Arc<str> {
        self.pick(SPELLINGS).into()
    }

    fn name(&mut self) -> Name {
        Name::numbered(self.spelling(), self.pick(&[0, 0, 7, u32::MAX]))
    }

    fn ident(&mut self) -> Ident {
        Ident { span: self.span(), name: self.name() }
    }

    fn path(&mut self) -> Path {
        Path { span: self.span(), module: self.maybe(Self::spelling), name: self.name() }
    }

    fn label(&mut self) -> Label {
        match self.below(4) {
            2 => Label::Named(self.name()),
            3 => Label::Optional(self.name()),
            _ => Label::None,
        }
    }

    fn evaluation(&mut self) -> Option<Evaluation> {
        self.pick(&[None, None, Some(Evaluation::Eager), Some(Evaluation::Lazy)])
    }

    fn literal(&mut self) -> Literal {
        let bits = self.bits();
        match self.below(7) {
            0 => Literal::Bool(self.flag()),
            1 => Literal::Int(self.pick(&IntType::ALL), bits.cast_signed().into()),
            2 => Literal::Int(IntType::Int, self.pick(&[0, i128::MIN, i128::MAX])),
            3 => Literal::Float(bits),
            4 => Literal::Float(bits | 0x7ff << 52),
            5 => Literal::float(self.pick(&[-0.0, 1.0, 1e21, 5e-324, f64::NAN, -f64::INFINITY])),
            _ => Literal::String(bits.to_le_bytes()[..self.below(9)].into()),
        }
    }

    fn ty(&mut self) -> Type {
        let kind = match self.below(10) {
            0 => TypeKind::Hole,
            1 => TypeKind::Error,
            2 => TypeKind::Builtin(self.pick(BUILTINS).1, self.some(Self::ty)),
            3 => TypeKind::Builtin(Builtin::Int(self.pick(&IntType::ALL)), Vec::new()),
            4 => TypeKind::Builtin(Builtin::Tuple(self.pick(&[1, 2])), self.some(Self::ty)),
            5 => TypeKind::Named(self.path(), self.some(Self::ty)),
            6 => TypeKind::Variable(self.name(), self.some(Self::ty)),
            7 => TypeKind::Function(self.label(), self.ty().into(), self.ty().into()),
            8 => TypeKind::Variant(self.variant().into()),
            _ => TypeKind::Forall(self.scheme().into()),
        };
        Type { span: self.span(), kind }
    }

    fn variant(&mut self) -> crate::Variant {
        use crate::{Bound, Case};
        let bound = match self.below(3) {
            0 => Bound::Exactly,
            1 => Bound::AtLeast,
            _ => Bound::AtMost(self.some(Self::name)),
        };
        let cases = self.some(|g| {
            if g.flag() { Case::Include(g.ty()) } else { Case::Tag(g.ident(), g.maybe(Self::ty)) }
        });
        crate::Variant { name: self.maybe(Self::ident), bound, cases }
    }

    fn scheme(&mut self) -> Scheme {
        let variables = self.some(Self::ident);
        Scheme { variables, context: self.some(Self::predicate), ty: self.ty() }
    }

    fn predicate(&mut self) -> Predicate {
        Predicate { class: self.path(), arguments: self.some(Self::ty) }
    }

    fn pattern(&mut self) -> Pattern {
        let kind = match self.below(13) {
            0 => PatternKind::Wildcard,
            1 => PatternKind::Bind(self.ident()),
            2 => PatternKind::Literal(self.literal()),
            3 => PatternKind::Range(self.literal(), self.literal()),
            4 => PatternKind::Tuple(self.some(Self::pattern)),
            5 => PatternKind::Array(self.some(Self::pattern)),
            6 => PatternKind::Construct(self.some(Self::path), self.some(Self::pattern)),
            7 => {
                PatternKind::Record(self.some(Self::path), self.some(|g| (g.ident(), g.pattern())))
            }
            8 => PatternKind::Or(self.pattern().into(), self.pattern().into()),
            9 => PatternKind::As(self.pattern().into(), self.ident()),
            10 => PatternKind::Annotate(self.pattern().into(), self.ty()),
            11 => PatternKind::Tag(self.ident(), self.maybe(|g| g.pattern().into())),
            _ => PatternKind::Error,
        };
        Pattern { span: self.span(), kind }
    }

    fn boxed(&mut self) -> Box<Expr> {
        self.expr().into()
    }

    fn expr(&mut self) -> Expr {
        // The extra literals and variables keep trees from using up the tape on their first branch.
        let kind = match self.below(48) {
            0 => ExprKind::Error,
            1 => ExprKind::Primitive(self.pick(Primitive::ALL)),
            2 => ExprKind::Lambda(self.some(Self::parameter), self.boxed()),
            3 => ExprKind::Apply(self.boxed(), self.some(Self::argument)),
            4 => ExprKind::Block(self.some(Self::statement), self.boxed()),
            5 => ExprKind::If(self.boxed(), self.boxed(), self.boxed()),
            6 => ExprKind::Tuple(self.some(Self::expr)),
            7 => ExprKind::Array(self.some(Self::expr)),
            8 => ExprKind::Construct(self.some(Self::path), self.some(Self::expr)),
            9 => ExprKind::Record {
                constructors: self.some(Self::path),
                base: self.maybe(Self::boxed),
                fields: self.some(|g| (g.ident(), g.expr())),
            },
            10 => ExprKind::Field(self.boxed(), self.field()),
            11 => ExprKind::Assign(self.place(), self.boxed()),
            12 => ExprKind::Reference(self.place()),
            13 => ExprKind::Match {
                scrutinee: self.boxed(),
                arms: self.some(Self::arm),
                quiet: self.flag(),
            },
            14 => ExprKind::Try(self.boxed(), self.some(Self::arm)),
            15 => ExprKind::Finally(self.boxed(), self.boxed()),
            16 => ExprKind::Loop(self.boxed()),
            17 => ExprKind::Labelled(self.ident(), self.boxed()),
            18 => ExprKind::Exit(self.ident(), self.boxed()),
            19 => ExprKind::Delay(self.boxed()),
            23 => ExprKind::Tag(self.ident(), self.maybe(Self::boxed)),
            24 => ExprKind::Abstract(self.ident(), self.boxed()),
            20 => ExprKind::Annotate {
                value: self.boxed(),
                unknowns: self.some(Self::ident),
                ty: self.ty(),
            },
            21 => {
                ExprKind::Choose { head: self.path(), then: self.boxed(), otherwise: self.boxed() }
            }
            22 => {
                ExprKind::Reject { message: self.pick(SPELLINGS).into(), unsupported: self.flag() }
            }
            25 => ExprKind::Rigid(self.some(Self::ident), self.boxed()),
            26 => ExprKind::Implicit(self.ident(), self.boxed()),
            27 => ExprKind::Like {
                model: self.boxed(),
                replacing: self.some(|g| Replacement {
                    name: g.path(),
                    parameters: g.some(Self::ident),
                    ty: g.ty(),
                }),
                value: self.boxed(),
            },
            28 => ExprKind::Conforms(self.boxed(), self.boxed()),
            29 => ExprKind::LocalException {
                constructor: self.constructor().into(),
                identity: self.boxed(),
                body: self.boxed(),
            },
            30..40 => ExprKind::Variable(self.path()),
            _ => ExprKind::Literal(self.literal()),
        };
        Expr { span: self.span(), kind }
    }

    fn parameter(&mut self) -> Parameter {
        Parameter { label: self.label(), evaluation: self.evaluation(), pattern: self.pattern() }
    }

    fn argument(&mut self) -> Argument {
        Argument { label: self.label(), evaluation: self.evaluation(), value: self.expr() }
    }

    fn statement(&mut self) -> Statement {
        match self.below(4) {
            0 => Statement::Do(self.expr()),
            1 => Statement::Var(self.ident(), self.expr()),
            2 => Statement::Rec(self.some(Self::definition)),
            _ => Statement::Let {
                evaluation: self.evaluation(),
                pattern: self.pattern(),
                value: self.expr(),
            },
        }
    }

    fn field(&mut self) -> FieldRef {
        FieldRef { name: self.ident(), constructors: self.some(Self::path) }
    }

    fn place(&mut self) -> Place {
        match self.maybe(Self::boxed) {
            Some(record) => Place::Field(record, self.field()),
            None => Place::Variable(self.ident()),
        }
    }

    fn arm(&mut self) -> Arm {
        Arm { pattern: self.pattern(), guard: self.maybe(Self::expr), body: self.expr() }
    }

    fn definition(&mut self) -> Definition {
        let (name, signature) = (self.ident(), self.maybe(Self::scheme));
        Definition {
            name,
            signature,
            restricted: self.flag(),
            evaluation: self.evaluation(),
            value: self.expr(),
        }
    }

    fn constructor(&mut self) -> Constructor {
        let fields = self.some(|g| Field {
            name: g.maybe(Self::ident),
            mutable: g.flag(),
            strict: g.flag(),
            ty: g.ty(),
        });
        let existentials = self.some(Self::ident);
        Constructor {
            name: self.ident(),
            existentials,
            context: self.some(Self::predicate),
            fields,
            result: self.maybe(Self::ty),
        }
    }

    fn data(&mut self) -> DataType {
        let constructors = self.some(Self::constructor);
        DataType {
            name: self.ident(),
            parameters: self.some(Self::ident),
            constructors,
            transparent: self.flag(),
        }
    }

    fn alias(&mut self) -> Alias {
        Alias { name: self.ident(), parameters: self.some(Self::ident), ty: self.ty() }
    }

    fn item(&mut self) -> Item {
        let kind = match self.below(12) {
            0 => ItemKind::Hook(self.pick(HOOKS).1, self.expr()),
            1 => ItemKind::Data(self.data()),
            2 => ItemKind::Alias(self.alias()),
            3 => ItemKind::Exception(self.constructor()),
            4 => ItemKind::Class(Class {
                name: self.ident(),
                parameters: self.some(Self::ident),
                defaulting: self.pick(&[Defaulting::Forbids, Defaulting::Allows, Defaulting::Asks]),
                determines: self.some(|g| (g.some(Self::ident), g.some(Self::ident))),
                superclasses: self.some(Self::predicate),
                methods: self.some(|g| Method {
                    name: g.ident(),
                    signature: g.scheme(),
                    default: g.maybe(Self::expr),
                }),
            }),
            5 => ItemKind::Instance(Instance {
                context: self.some(Self::predicate),
                head: self.predicate(),
                methods: self.some(Self::definition),
            }),
            6..8 => ItemKind::Defaults(self.some(Self::ty)),
            8..10 => ItemKind::Define(self.some(Self::definition)),
            _ => ItemKind::Run(self.expr()),
        };
        Item { span: self.span(), exported: self.flag(), kind }
    }

    pub(super) fn module(mut self) -> Module {
        let profile = Profile {
            evaluation: self.evaluation().unwrap_or(Evaluation::Eager),
            order: self.pick(&[Order::LeftToRight, Order::RightToLeft]),
            value_restriction: self.flag(),
            patterns_first: self.flag(),
            results_first: self.flag(),
        };
        let name = self.spelling();
        let imports =
            self.some(|g| Import { span: g.span(), module: g.spelling(), open: g.flag() });
        let items = std::iter::from_fn(|| (!self.0.is_empty()).then(|| self.item())).collect();
        Module { name, profile, imports, items }
    }
}
