//! The expressions and patterns of one function, constant or static, closures included.

use std::ops::Index;

use frontdoor_sdk::surface::Span;

use super::{
    ConstArg, DefId, FloatType, GenericArgs, Ident, IntType, Mutability, Path, Symbol, Type, data,
    plain,
};

plain! {
    pub(crate) struct ExprId(pub u32);
    pub(crate) struct PatId(pub u32);
    /// A variable. The alternatives of an or-pattern bind the same ones.
    pub(crate) struct LocalId(pub u32);
    /// A loop or a labelled block, as the target of `break` and `continue`.
    pub(crate) struct LabelId(pub u32);

    pub(crate) enum UnaryOp { Deref, Not, Neg }

    pub(crate) enum BinaryOp {
        Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge, And, Or,
    }

    /// What a `match` was written as.
    pub(crate) enum MatchSource {
        Match,
        /// `{ match IntoIterator::into_iter(e) { mut iter => loop { .. } }; }`
        For,
        /// The body of that loop: `match Iterator::next(&mut iter) { None => break, Some(p) => .. }`
        ForNext,
        /// `match Try::branch(e) { Continue(v) => v, Break(r) => return from_residual(r) }`
        Try,
    }

    /// What a `loop` was written as. `while c { b }` is `loop { if c { b } else { break } }`.
    pub(crate) enum LoopSource { Loop, While, For }
}

data! {
    pub(crate) struct Body {
        /// One for each of a function's inputs.
        pub params: Vec<PatId>,
        pub value: ExprId,
        pub exprs: Vec<Expr>,
        pub pats: Vec<Pat>,
        pub locals: Vec<Local>,
        /// The traits that its blocks, and those around it, declare or import.
        pub traits: Vec<DefId>,
    }

    pub(crate) struct Local {
        pub ident: Ident,
        /// Whether it is declared `mut`.
        pub mutable: bool,
    }

    pub(crate) struct Expr {
        /// Where errors are shown: in the user's macro if one wrote it, at the call of a library's.
        pub span: Span,
        /// Where a panic is reported: the outermost macro call that wrote it, or else `span`.
        pub site: Span,
        pub kind: ExprKind,
    }

    pub(crate) enum Literal {
        Bool(bool),
        Char(char),
        /// Not yet checked against the range of its type. `b'a'` is a `u8`.
        Int(u128, Option<IntType>),
        /// Text that `str::parse` reads, since it rounds differently at each width.
        Float(Symbol, Option<FloatType>),
        Str(String),
        ByteStr(Vec<u8>),
    }

    pub(crate) enum ExprKind {
        Literal(Literal),
        Local(LocalId),
        Path(Box<Path>),
        Tuple(Vec<ExprId>),
        Array(Vec<ExprId>),
        Repeat(ExprId, ConstArg),
        /// Also a range, but for `a..=b`, which calls `RangeInclusive::new`.
        Struct { path: Box<Path>, fields: Vec<(Ident, ExprId)>, base: Option<ExprId> },
        Call(ExprId, Vec<ExprId>),
        MethodCall { receiver: ExprId, method: Ident, generics: Box<GenericArgs>, args: Vec<ExprId> },
        /// A tuple's fields are named `0`, `1` and so on.
        Field(ExprId, Ident),
        Index(ExprId, ExprId),
        Unary(UnaryOp, ExprId),
        /// The span is the operator's.
        Binary(BinaryOp, Span, ExprId, ExprId),
        Assign(ExprId, ExprId),
        AssignOp(BinaryOp, Span, ExprId, ExprId),
        Borrow(Mutability, ExprId),
        Cast(ExprId, Box<Type>),
        Block(Block),
        If(ExprId, ExprId, Option<ExprId>),
        /// Only as the whole condition of an `If`.
        Let(PatId, ExprId),
        Match(ExprId, Vec<Arm>, MatchSource),
        Loop(LabelId, ExprId, LoopSource),
        /// The target is in the same closure, and takes a value if one is given.
        Break(LabelId, Option<ExprId>),
        Continue(LabelId),
        Return(Option<ExprId>),
        Closure(Box<Closure>),
        Error,
    }

    pub(crate) struct Block {
        pub label: Option<LabelId>,
        pub stmts: Vec<Stmt>,
        pub tail: Option<ExprId>,
    }

    pub(crate) enum Stmt {
        Let { span: Span, pat: PatId, ty: Option<Type>, init: Option<ExprId>, otherwise: Option<ExprId> },
        /// Without a semicolon, its type must be `()`.
        Expr { expr: ExprId, semicolon: bool },
    }

    pub(crate) struct Arm {
        pub pat: PatId,
        pub guard: Option<ExprId>,
        pub body: ExprId,
    }

    pub(crate) struct Closure {
        pub is_move: bool,
        /// From `move` or the first bar to the second.
        pub header: Span,
        pub params: Vec<(PatId, Option<Type>)>,
        pub output: Option<Type>,
        pub body: ExprId,
    }

    pub(crate) struct Pat {
        pub span: Span,
        pub kind: PatKind,
    }

    pub(crate) enum PatKind {
        Wild,
        /// `by_ref` is what is written: `ref` or `ref mut`.
        Bind { local: LocalId, by_ref: Option<Mutability>, sub: Option<PatId> },
        /// A literal, perhaps negated.
        Literal(ExprId),
        /// Each end is a literal, perhaps negated, or a path.
        Range { start: Option<ExprId>, end: Option<ExprId>, inclusive: bool },
        /// A constant, or a unit struct or variant.
        Path(Box<Path>),
        /// `rest` is the number of parts before `..`.
        Tuple { parts: Vec<PatId>, rest: Option<usize> },
        TupleStruct { path: Box<Path>, parts: Vec<PatId>, rest: Option<usize> },
        Struct { path: Box<Path>, fields: Vec<(Ident, PatId)>, rest: bool },
        /// `rest` is `Wild` for `..`, and a `Bind` with no `sub` for `name @ ..`.
        Slice { before: Vec<PatId>, rest: Option<PatId>, after: Vec<PatId> },
        Reference(Mutability, PatId),
        Or(Vec<PatId>),
        /// Its parts are kept for the variables that they bind.
        Error(Vec<PatId>),
    }
}

macro_rules! indexed_by {
    ($($id:ident: $field:ident of $part:ident),*) => {$(
        impl Index<$id> for Body {
            type Output = $part;

            fn index(&self, id: $id) -> &$part {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}

indexed_by!(ExprId: exprs of Expr, PatId: pats of Pat, LocalId: locals of Local);

impl BinaryOp {
    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::Rem => "%",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Shl => "<<",
            Self::Shr => ">>",
            Self::Eq => "==",
            Self::Ne => "!=",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::And => "&&",
            Self::Or => "||",
        }
    }

    pub(crate) fn is_comparison(self) -> bool {
        (Self::Eq..=Self::Ge).contains(&self)
    }
}
