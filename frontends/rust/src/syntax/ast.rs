//! A crate as it is written, less what `cfg` leaves out.

use std::sync::Arc;

use frontdoor_sdk::surface::Span;

use super::attribute::Attributes;
use super::token::{Context, Token};
use crate::hir::{BinaryOp, Ident, Literal, Mutability, Shape, Symbol, UnaryOp};

macro_rules! nodes {
    ($($item:item)*) => {$(#[derive(Clone, Debug)] $item)*};
}

nodes! {
    #[derive(Copy)]
    pub(crate) struct Name {
        pub text: Symbol,
        pub span: Span,
        pub context: Context,
    }

    pub(crate) struct MacroCall {
        pub span: Span,
        /// The outermost call that led to this one, which may be itself.
        pub site: Span,
        /// How many expansions it is inside.
        pub depth: u32,
        pub path: Path,
        pub tokens: Arc<[Token]>,
    }

    pub(crate) struct Path {
        pub span: Span,
        pub start: PathStart,
        pub segments: Vec<Segment>,
    }

    pub(crate) enum PathStart {
        Here,
        /// `::`
        Global,
        /// `<T>::` or `<T as Trait>::`
        Type(Box<Type>, Option<Box<Path>>),
    }

    pub(crate) struct Segment {
        pub name: Name,
        pub args: Args,
    }

    pub(crate) enum Args {
        /// It is empty if there are no brackets.
        Angled(Vec<Arg>),
        /// `(A, B) -> C`
        Call(Vec<Type>, Box<Type>),
    }

    pub(crate) enum Arg {
        Lifetime(Name),
        /// A lone name is this even if it turns out to be a constant.
        Type(Type),
        Const(Expr),
        Equals(Name, Type),
        Bounds(Name, Vec<Bound>),
    }

    pub(crate) enum Bound {
        Trait { binder: Vec<Name>, path: Path },
        /// `?Sized`
        Unsized,
        Outlives(Name),
    }

    pub(crate) struct Type {
        pub span: Span,
        pub kind: TypeKind,
    }

    pub(crate) enum TypeKind {
        Path(Path),
        Never,
        Infer,
        Tuple(Vec<Type>),
        Array(Box<Type>, Box<Expr>),
        Slice(Box<Type>),
        Reference(Option<Name>, Mutability, Box<Type>),
        Function { binder: Vec<Name>, inputs: Vec<Type>, output: Box<Type> },
        Dyn(Vec<Bound>),
        Impl(Vec<Bound>),
        Macro(Box<MacroCall>),
    }

    #[derive(Default)]
    pub(crate) struct Generics {
        pub params: Vec<GenericParam>,
        /// The bounds on parameters, and then the `where` clause.
        pub predicates: Vec<Predicate>,
    }

    pub(crate) struct GenericParam {
        pub name: Name,
        pub kind: ParamKind,
    }

    pub(crate) enum ParamKind {
        Lifetime,
        Type(Option<Type>),
        Const(Type, Option<Box<Expr>>),
    }

    pub(crate) enum Predicate {
        Type { binder: Vec<Name>, ty: Type, bounds: Vec<Bound> },
        Outlives(Name, Vec<Bound>),
    }

    pub(crate) enum Visibility {
        Private,
        Public,
        /// Also `pub(crate)`, `pub(super)` and `pub(self)`.
        Within(Path),
    }

    pub(crate) struct Item {
        pub span: Span,
        pub attributes: Attributes,
        pub visibility: Visibility,
        /// What has no name has `_`, with the span of its header.
        pub name: Name,
        pub generics: Generics,
        pub kind: ItemKind,
    }

    pub(crate) enum ItemKind {
        /// It has no items while they are in a file that has not been read.
        Module(Option<Vec<Item>>),
        Use(Vec<Import>),
        /// The crate's own name.
        ExternCrate(Name),
        Struct(Fields),
        Enum(Vec<Variant>),
        Function(Function),
        Const(Type, Option<Expr>),
        Static(Type, Mutability, Option<Expr>),
        Type(Vec<Bound>, Option<Type>),
        Trait(Vec<Bound>, Vec<Item>),
        Impl { trait_: Option<Path>, self_ty: Type, items: Vec<Item> },
        MacroRules(Arc<[Token]>),
        Macro(MacroCall),
    }

    /// One leaf of a `use`.
    pub(crate) struct Import {
        pub path: Path,
        pub kind: ImportKind,
    }

    #[derive(Copy)]
    pub(crate) enum ImportKind {
        Single(Name),
        /// `path::{self}`, which takes only the module or type.
        Container(Name),
        Glob,
    }

    pub(crate) struct Fields {
        pub shape: Shape,
        pub list: Vec<Field>,
    }

    pub(crate) struct Field {
        pub name: Name,
        pub visibility: Visibility,
        pub ty: Type,
    }

    pub(crate) struct Variant {
        pub span: Span,
        pub attributes: Attributes,
        pub name: Name,
        pub fields: Fields,
        pub discriminant: Option<Expr>,
    }

    pub(crate) struct Function {
        pub header: Span,
        pub has_self: bool,
        pub is_const: bool,
        pub params: Vec<(Pat, Type)>,
        pub output: Type,
        pub body: Option<Expr>,
    }

    pub(crate) enum Stmt {
        Let(Box<Let>),
        Item(Box<Item>),
        /// A macro's call is this too, and may turn out to be any statements.
        Expr { expr: Expr, semicolon: bool },
    }

    pub(crate) struct Let {
        pub span: Span,
        pub pat: Pat,
        pub ty: Option<Type>,
        pub init: Option<Expr>,
        pub otherwise: Option<Expr>,
    }

    pub(crate) struct Expr {
        pub span: Span,
        /// The outermost macro call that wrote it, or else `span`.
        pub site: Span,
        pub kind: ExprKind,
    }

    pub(crate) enum ExprKind {
        Literal(Literal),
        Path(Path),
        /// `_`, on the left of an assignment.
        Wild,
        Tuple(Vec<Expr>),
        Array(Vec<Expr>),
        Repeat(Box<Expr>, Box<Expr>),
        Struct { path: Box<Path>, fields: Vec<(Name, Expr)>, base: Option<Box<Expr>> },
        Call(Box<Expr>, Vec<Expr>),
        MethodCall(Box<Expr>, Box<Segment>, Vec<Expr>),
        Field(Box<Expr>, Name),
        Index(Box<Expr>, Box<Expr>),
        Unary(UnaryOp, Box<Expr>),
        Binary(BinaryOp, Span, Box<Expr>, Box<Expr>),
        Assign(Box<Expr>, Box<Expr>),
        AssignOp(BinaryOp, Span, Box<Expr>, Box<Expr>),
        Borrow(Mutability, Box<Expr>),
        Cast(Box<Expr>, Box<Type>),
        Range { start: Option<Box<Expr>>, end: Option<Box<Expr>>, inclusive: bool },
        Try(Box<Expr>),
        /// Its value is that of a last expression with no semicolon.
        Block(Option<Name>, Vec<Stmt>),
        Const(Box<Expr>),
        If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
        Let(Box<Pat>, Box<Expr>),
        Match(Box<Expr>, Vec<Arm>),
        Loop(Option<Name>, Box<Expr>),
        While(Option<Name>, Box<Expr>, Box<Expr>),
        For(Option<Name>, Box<Pat>, Box<Expr>, Box<Expr>),
        Break(Option<Name>, Option<Box<Expr>>),
        Continue(Option<Name>),
        Return(Option<Box<Expr>>),
        Closure(Box<Closure>),
        Macro(Box<MacroCall>),
        /// What `format_args!` expands to.
        Format(crate::expand::format::Format),
        /// What a macro that failed expands to.
        Error,
    }

    pub(crate) struct Arm {
        pub pat: Pat,
        pub guard: Option<Expr>,
        pub body: Expr,
    }

    pub(crate) struct Closure {
        pub is_move: bool,
        pub header: Span,
        pub params: Vec<(Pat, Option<Type>)>,
        pub output: Option<Type>,
        pub body: Expr,
    }

    pub(crate) struct Pat {
        pub span: Span,
        pub kind: PatKind,
    }

    pub(crate) enum PatKind {
        Wild,
        /// `..`
        Rest,
        /// A lone name is this even if it turns out to be a constant.
        Bind { name: Name, by_ref: bool, mutable: bool, sub: Option<Box<Pat>> },
        Literal(Box<Expr>),
        Range { start: Option<Box<Expr>>, end: Option<Box<Expr>>, inclusive: bool },
        Path(Path),
        Tuple(Vec<Pat>),
        TupleStruct(Path, Vec<Pat>),
        Struct { path: Path, fields: Vec<(Name, Pat)>, rest: bool },
        Slice(Vec<Pat>),
        Reference(Mutability, Box<Pat>),
        Or(Vec<Pat>),
        Macro(Box<MacroCall>),
    }
}

impl Name {
    /// A name that the compiler makes up.
    pub(crate) fn new(text: &str, span: Span) -> Self {
        Self { text: Symbol::new(text), span, context: Context::ROOT }
    }

    pub(crate) fn ident(self) -> Ident {
        Ident { name: self.text, span: self.span }
    }
}

impl From<Name> for Segment {
    fn from(name: Name) -> Self {
        Self { name, args: Args::Angled(Vec::new()) }
    }
}

impl From<Name> for Path {
    fn from(name: Name) -> Self {
        Self { span: name.span, start: PathStart::Here, segments: vec![name.into()] }
    }
}

impl From<Path> for Type {
    fn from(path: Path) -> Self {
        Self { span: path.span, kind: TypeKind::Path(path) }
    }
}

impl Args {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Angled(args) if args.is_empty())
    }
}

impl Path {
    /// Its name, if that is all there is to it.
    pub(crate) fn as_name(&self) -> Option<Name> {
        match (&self.start, &self.segments[..]) {
            (PathStart::Here, [only]) if only.args.is_empty() => Some(only.name),
            _ => None,
        }
    }

    pub(crate) fn last(&self) -> Name {
        self.segments.last().expect("only the path of a glob can be empty").name
    }
}

impl Pat {
    /// The pattern that is just a name.
    pub(crate) fn bind(name: Name, mutable: bool) -> Self {
        Self { span: name.span, kind: PatKind::Bind { name, by_ref: false, mutable, sub: None } }
    }
}
