//! Types, generics and paths, as they are written.

use frontdoor_sdk::surface::Span;

use super::{DefId, Ident, data, plain};

plain! {
    pub(crate) enum Mutability { Not, Mut }

    pub(crate) enum IntType { I8, I16, I32, I64, I128, Isize, U8, U16, U32, U64, U128, Usize }

    pub(crate) enum FloatType { F32, F64 }

    pub(crate) enum Primitive { Bool, Char, Str, Int(IntType), Float(FloatType) }

    /// A generic parameter of any kind: `owner`'s own `generics.params[index]`.
    pub(crate) struct ParamId {
        pub owner: DefId,
        pub index: u32,
    }

    /// A lifetime bound by `for<'a>`, or elided in `fn(&T)` or `Fn(&T)`. No two binders in one
    /// definition share a number.
    pub(crate) struct BoundLifetime(pub u32);

    pub(crate) enum Lifetime {
        Static,
        Param(ParamId),
        Bound(BoundLifetime),
        /// Left out or `'_` in a body. It also stands in where an error has been reported.
        Infer,
    }
}

data! {
    #[derive(Default)]
    pub(crate) struct Generics {
        /// A trait's `Self`, then those that are written, then those that are implied: one for each
        /// lifetime elided in a function's inputs or an impl's header, and for each `impl Trait` input.
        pub params: Vec<GenericParam>,
        /// The bounds on parameters, and then the `where` clause.
        pub predicates: Vec<Predicate>,
    }

    pub(crate) struct GenericParam {
        /// A lifetime's name has its quote. An implied one is `'_`, or `impl Trait`.
        pub ident: Ident,
        /// Whether it is not written in the list, so that no argument can be given for it.
        pub implied: bool,
        pub kind: ParamKind,
    }

    pub(crate) enum ParamKind {
        Lifetime,
        /// `sized` is false under `?Sized`, and for a trait's `Self`.
        Type { sized: bool, default: Option<Type> },
        Const { ty: Type, default: Option<ConstArg> },
    }

    pub(crate) enum Predicate {
        /// `T: Bound`. A `for<'a>` before the type is in the binder of each bound.
        Type(Type, Vec<Bound>),
        /// `'a: 'b`.
        Outlives(Lifetime, Lifetime),
    }

    pub(crate) enum Bound {
        Trait { binder: Vec<BoundLifetime>, trait_ref: TraitRef },
        Outlives(Lifetime),
    }

    /// A trait with its arguments other than `Self`. `Fn(A, B) -> C` is `Fn<(A, B), Output = C>`.
    pub(crate) struct TraitRef {
        pub span: Span,
        pub def: DefId,
        pub args: GenericArgs,
    }

    /// Arguments as written: their number is unchecked, and defaults are not filled in.
    #[derive(Default)]
    pub(crate) struct GenericArgs {
        /// In a type or trait, one for each lifetime parameter even if they were left out.
        pub lifetimes: Vec<Lifetime>,
        pub args: Vec<GenericArg>,
        pub constraints: Vec<Constraint>,
    }

    pub(crate) enum GenericArg {
        /// `_` is this, even for a const parameter.
        Type(Type),
        Const(ConstArg),
    }

    /// What is asked of an associated type, which may be a supertrait's.
    pub(crate) struct Constraint {
        pub ident: Ident,
        pub kind: ConstraintKind,
    }

    pub(crate) enum ConstraintKind {
        /// `Item = T`.
        Equals(Type),
        /// `Item: Bound`.
        Bounds(Vec<Bound>),
    }

    pub(crate) struct ConstArg {
        pub span: Span,
        pub kind: ConstArgKind,
    }

    pub(crate) enum ConstArgKind {
        /// An integer literal with no sign or suffix.
        Integer(u128),
        Param(ParamId),
        /// An anonymous constant.
        Body(DefId),
        Infer,
    }

    pub(crate) struct Type {
        pub span: Span,
        pub kind: TypeKind,
    }

    pub(crate) enum TypeKind {
        Primitive(Primitive),
        Never,
        Tuple(Vec<Type>),
        Array(Box<Type>, ConstArg),
        Slice(Box<Type>),
        Reference(Lifetime, Mutability, Box<Type>),
        Function { binder: Vec<BoundLifetime>, inputs: Vec<Type>, output: Box<Type> },
        /// A struct, enum or alias. As the start of a path in a body, arguments that are left out
        /// are to be inferred.
        Named(DefId, GenericArgs),
        /// Also a trait's `Self`, and an `impl Trait` input.
        Param(ParamId),
        /// `Self` in this impl, struct or enum.
        SelfType(DefId),
        /// `T::Item`.
        Relative(Box<Type>, Ident, GenericArgs),
        /// `<T as Trait>::Item`, where `item` is the trait's.
        Qualified { self_ty: Box<Type>, trait_ref: Box<TraitRef>, item: DefId, args: GenericArgs },
        /// `dyn`, with its trait bounds and its lifetime, written or by default.
        Dyn(Vec<Bound>, Lifetime),
        /// An `impl Trait` result.
        Opaque(DefId),
        /// `_`, only in a body.
        Infer,
        Error,
    }

    /// A value other than a local, or what a struct literal or a pattern names.
    pub(crate) enum Path {
        /// A free function, const or static, a struct or a variant (whose arguments are its enum's).
        /// Before braces it may also be an alias. Arguments that are left out are to be inferred.
        Def(DefId, GenericArgs),
        /// A const parameter.
        Param(ParamId),
        /// `Self` in this impl, as a constructor.
        SelfType(DefId),
        /// `Vec::new`, `T::default`, `Self::Variant`, `<[T]>::len`.
        Relative(Type, Ident, GenericArgs),
        /// `<T as Trait>::item`. In `Trait::item` the type is `Infer`. `item` is the trait's.
        Qualified { self_ty: Type, trait_ref: TraitRef, item: DefId, args: GenericArgs },
    }
}

impl Primitive {
    pub(crate) const ALL: [(&str, Self); 17] = [
        ("bool", Self::Bool),
        ("char", Self::Char),
        ("str", Self::Str),
        ("i8", Self::Int(IntType::I8)),
        ("i16", Self::Int(IntType::I16)),
        ("i32", Self::Int(IntType::I32)),
        ("i64", Self::Int(IntType::I64)),
        ("i128", Self::Int(IntType::I128)),
        ("isize", Self::Int(IntType::Isize)),
        ("u8", Self::Int(IntType::U8)),
        ("u16", Self::Int(IntType::U16)),
        ("u32", Self::Int(IntType::U32)),
        ("u64", Self::Int(IntType::U64)),
        ("u128", Self::Int(IntType::U128)),
        ("usize", Self::Int(IntType::Usize)),
        ("f32", Self::Float(FloatType::F32)),
        ("f64", Self::Float(FloatType::F64)),
    ];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|(spelling, _)| *spelling == name).map(|(_, primitive)| *primitive)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, primitive)| *primitive == self).expect("all are listed").0
    }
}

impl IntType {
    pub(crate) fn is_signed(self) -> bool {
        self <= Self::Isize
    }

    /// Its width on the 64-bit targets whose results programs expect.
    pub(crate) fn bits(self) -> u32 {
        match self {
            Self::I8 | Self::U8 => 8,
            Self::I16 | Self::U16 => 16,
            Self::I32 | Self::U32 => 32,
            Self::I64 | Self::U64 | Self::Isize | Self::Usize => 64,
            Self::I128 | Self::U128 => 128,
        }
    }
}
