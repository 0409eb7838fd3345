//! A body with every type inferred and nothing left implicit.
//!
//! Each auto-borrow, dereference, coercion and binding mode is a node, and each overloaded operator
//! is a call. Types have their regions erased and their associated types normalised as far as the
//! owner's parameters allow. Operands are in the order in which they are evaluated.

mod extension;
mod visit;

use frontdoor_sdk::surface::Span;

pub(crate) use self::extension::extended_temporaries;
use crate::hir::{BinaryOp, DefId, LabelId, LocalId, MatchSource, Mutability, Symbol, UnaryOp};
use crate::ty::{Args, ClosureId, ClosureKind, Ty, TyKind};

/// The body of a function, constant or static. Its closures are inside it and share its locals.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub params: Vec<Param>,
    pub value: Expr,
    /// By `LocalId`.
    pub locals: Vec<Local>,
    /// The type behind each `impl Trait` in the result.
    pub hidden: Vec<(DefId, Ty)>,
    /// Whether an error was reported, here or earlier. If so the tree must not be relied on.
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Local {
    pub name: Symbol,
    pub span: Span,
    pub mutable: bool,
    pub ty: Ty,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub pat: Pat,
    /// A closure's annotation, with the regions that it names.
    pub written: Option<Ty>,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
    /// Where a panic is reported.
    pub site: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Literal {
    Bool(bool),
    Char(char),
    /// In range for its type, and sign-extended: `-1` is a literal, with every bit set.
    Int(u128),
    /// Text that `str::parse` reads, which may start with a minus.
    Float(Symbol),
    /// A `&str`.
    Str(String),
    /// A `&[u8; N]`.
    ByteStr(Vec<u8>),
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    /// This and the next four are places.
    Local(LocalId),
    Static(DefId),
    /// Of a struct or tuple, by position.
    Field(Box<Expr>, usize),
    /// Of a reference or a `Box`.
    Deref(Box<Expr>),
    /// Of an array or slice, by a `usize`.
    Index(Box<Expr>, Box<Expr>),

    Literal(Literal),
    /// A free, associated or anonymous constant. A trait's is found by `Context::resolve`.
    Const(DefId, Args),
    /// The value of a const parameter: a `TyKind::Param`, until arguments are substituted.
    ConstParam(Ty),
    /// A function or constructor as a value. Its type, a `TyKind::FnDef`, says which.
    Function,
    Tuple(Vec<Expr>),
    Array(Vec<Expr>),
    /// The length is in the type.
    Repeat(Box<Expr>),
    /// A struct or variant, however it was written. Fields that are not listed come from `base`.
    Construct {
        variant: DefId,
        fields: Vec<(usize, Expr)>,
        base: Option<Box<Expr>>,
    },
    Closure(Box<Closure>),
    /// Of a place, or else of a temporary.
    Borrow {
        mutability: Mutability,
        origin: BorrowOrigin,
        place: Box<Expr>,
    },

    /// A function or method. A trait's is found by `Context::resolve`.
    Call {
        callee: DefId,
        generics: Args,
        args: Vec<Expr>,
        origin: CallOrigin,
    },
    /// A function pointer, a function item or a closure. A closure is used in place, and is
    /// borrowed or moved as its kind needs. Any other callee is a `Call` of one of the `Fn` traits.
    CallValue(Box<Expr>, Vec<Expr>),
    /// `!` or `-` on a scalar.
    Unary(UnaryOp, Box<Expr>),
    /// On scalars of one type, but for a shift's count. `&&` and `||` are here too.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    /// The value, which is second, is evaluated first.
    Assign(Box<Expr>, Box<Expr>),
    /// On scalars. The value, which is second, is evaluated first.
    AssignOp(BinaryOp, Box<Expr>, Box<Expr>),
    /// From a scalar, or an enum without fields, to a scalar.
    Cast(Box<Expr>),
    Coerce(Coercion, Box<Expr>),
    /// An `as` that only names the type, given here with its regions. It is a value, not a place.
    Ascribe(Box<Expr>, Ty),

    Block(Block),
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// Only as the whole condition of an `If`.
    Let(Box<Pat>, Box<Expr>),
    Match(Box<Expr>, Vec<Arm>, MatchSource),
    Loop(LabelId, Box<Expr>),
    Break(LabelId, Option<Box<Expr>>),
    Continue(LabelId),
    Return(Option<Box<Expr>>),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BorrowOrigin {
    Written,
    Implicit,
    /// Implicit, of a receiver, an argument or the left of `+=`: it is not exclusive until the call.
    TwoPhase,
}

/// What a call was written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallOrigin {
    Function,
    /// With the span of the method's name.
    Method(Span),
    Operator,
    /// `deref` or `deref_mut`, directly under an `ExprKind::Deref`.
    Deref,
    /// `index` or `index_mut`, directly under an `ExprKind::Deref`.
    Index,
    /// `call`, `call_mut` or `call_once`, of the callee and a `Tuple`.
    Overloaded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coercion {
    /// From `!` to anything.
    Never,
    /// From a pointer (`&`, `&mut`, `Box`, `Rc`) to an array, to one to a slice; or from a pointer
    /// to anything, a `dyn` included, to one to a `dyn`. See `Context::unsized_parts`.
    Unsize,
    /// From a function item, or a closure that must capture nothing, to a function pointer.
    FnPointer,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub label: Option<LabelId>,
    pub stmts: Vec<Stmt>,
    /// Without one the block is `()`, or never ends and has any type.
    pub tail: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "most statements are the large one")]
pub(crate) enum Stmt {
    /// `written` is the annotation, with the regions that it names.
    Let {
        span: Span,
        pat: Pat,
        written: Option<Ty>,
        init: Option<Expr>,
        otherwise: Option<Expr>,
    },
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub pat: Pat,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Closure {
    pub id: ClosureId,
    pub is_move: bool,
    /// From `move` or the first bar to the second.
    pub header: Span,
    pub params: Vec<Param>,
    pub written_output: Option<Ty>,
    pub body: Expr,
    /// The kind that the expected type gave it, which is then its kind whatever its body does.
    pub expected_kind: Option<ClosureKind>,
    /// The most permissive `Fn` trait that a bound needs of it, and where.
    pub required_kind: Option<(ClosureKind, Span)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pat {
    pub kind: PatKind,
    /// The type of what it matches.
    pub ty: Ty,
    pub span: Span,
}

/// A named constant has been replaced by the pattern for its value.
#[derive(Clone, Debug)]
pub(crate) enum PatKind {
    Wild,
    /// Without `by_ref` it moves or copies.
    Bind {
        local: LocalId,
        by_ref: Option<Mutability>,
        sub: Option<Box<Pat>>,
    },
    /// Of a reference.
    Deref(Box<Pat>),
    /// A tuple, with a pattern for every part.
    Tuple(Vec<Pat>),
    /// A struct or variant, with a pattern for every field, in the order of their declaration.
    Variant(DefId, Vec<Pat>),
    /// A scalar or a `&str`.
    Literal(Literal),
    Range {
        start: Option<Literal>,
        end: Option<Literal>,
        inclusive: bool,
    },
    /// An array or slice. `rest` matches the array or slice that is between the others.
    Slice {
        before: Vec<Pat>,
        rest: Option<Box<Pat>>,
        after: Vec<Pat>,
    },
    Or(Vec<Pat>),
}

impl Expr {
    /// Whether it names memory rather than computing a value.
    pub(crate) fn is_place(&self) -> bool {
        use ExprKind::{Deref, Field, Index, Local, Static};
        matches!(self.kind, Local(_) | Static(_) | Field(..) | Deref(_) | Index(..))
    }
}

impl Pat {
    /// Whether it matches only slices of some lengths.
    pub(crate) fn tests_length(&self) -> bool {
        let PatKind::Slice { before, rest, after } = &self.kind else { return false };
        let is_any = rest.is_some() && before.is_empty() && after.is_empty();
        matches!(self.ty.kind(), TyKind::Slice(_)) && !is_any
    }
}
