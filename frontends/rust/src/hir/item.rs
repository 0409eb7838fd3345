//! Definitions: everything that has a name or a signature.

use frontdoor_sdk::surface::Span;

use super::{Bound, Generics, Ident, Symbol, TraitRef, Type, data, plain};

plain! {
    /// A crate's place in its program. The standard library is the first.
    pub(crate) struct CrateId(pub u32);

    /// A definition. Those of one module are numbered in source order, but for what macros make.
    pub(crate) struct DefId {
        pub krate: CrateId,
        pub index: u32,
    }

    pub(crate) enum Visibility {
        Public,
        /// Within this module and those inside it.
        Within(DefId),
    }

    /// How the fields of a struct or variant are written.
    pub(crate) enum Shape { Unit, Tuple, Named }
}

impl CrateId {
    pub(crate) const STD: Self = Self(0);

    /// Its outermost module.
    pub(crate) fn root(self) -> DefId {
        DefId { krate: self, index: 0 }
    }
}

data! {
    pub(crate) struct Def {
        /// What has no name has `_` here, with the span of its header.
        pub ident: Ident,
        /// The whole of it, without attributes.
        pub span: Span,
        /// The module, enum, trait, impl or function that it is written in.
        pub parent: Option<DefId>,
        /// Variants, and the items of traits and trait impls, are public.
        pub visibility: Visibility,
        pub attributes: Attributes,
        /// Its own parameters. See `Program::generic_parent` for those that it inherits.
        pub generics: Generics,
        pub kind: DefKind,
    }

    #[derive(Default)]
    pub(crate) struct Attributes {
        /// `#[lang = "..."]`.
        pub lang: Option<Symbol>,
        pub intrinsic: bool,
        pub track_caller: bool,
        /// `#[inline]` or `#[inline(always)]`.
        pub inline: bool,
        /// Whether `#[derive]` wrote this impl.
        pub derived: bool,
        /// The integer type in an enum's `#[repr]`.
        pub repr: Option<super::IntType>,
        /// Each other attribute that is a single word, and each lint that is not to be an error.
        pub words: Vec<Symbol>,
    }

    pub(crate) enum DefKind {
        Module,
        Struct(Fields),
        /// Its variants.
        Enum(Vec<DefId>),
        Variant(Variant),
        /// Free or associated.
        Function(Function),
        /// Free or associated. In a trait it may have no body.
        Const(Type),
        Static { ty: Type, mutable: bool },
        /// An array's length, a const argument, a discriminant or a `const` block. It has a body,
        /// whose type comes from where it is used.
        AnonymousConst,
        /// A free `type`.
        Alias(Type),
        /// A `type` in a trait, which has bounds, or in an impl, which has a value.
        AssociatedType { bounds: Vec<Bound>, sized: bool, value: Option<Type> },
        /// An `impl Trait` in its parent's result type.
        Opaque(Vec<Bound>),
        /// Its items. Its first parameter is `Self`, and its supertraits are predicates on that.
        Trait(Vec<DefId>),
        Impl(Impl),
        Macro,
    }

    pub(crate) struct Fields {
        pub shape: Shape,
        pub list: Vec<Field>,
    }

    pub(crate) struct Field {
        /// Those of a tuple are `0`, `1` and so on.
        pub ident: Ident,
        pub visibility: Visibility,
        pub ty: Type,
    }

    pub(crate) struct Variant {
        /// Its place in its enum.
        pub index: u32,
        pub fields: Fields,
        /// An anonymous constant.
        pub discriminant: Option<DefId>,
    }

    pub(crate) struct Function {
        /// Whether the first input is `self`, whose type is spelt out like any other.
        pub has_self: bool,
        pub is_const: bool,
        pub inputs: Vec<Type>,
        /// Where none is written, `()` with an empty span after the parameters.
        pub output: Type,
        /// From `fn` to the end of the result type.
        pub header: Span,
    }

    /// Each item of a trait impl is known to be one of the trait's, and of the same kind. Whether
    /// any is missing has not been checked.
    pub(crate) struct Impl {
        pub trait_ref: Option<TraitRef>,
        pub self_ty: Type,
        pub items: Vec<DefId>,
    }
}

impl DefKind {
    /// The fields of a struct or variant.
    pub(crate) fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Struct(fields) | Self::Variant(Variant { fields, .. }) => Some(fields),
            _ => None,
        }
    }

    /// The items of a trait or impl, or the variants of an enum.
    pub(crate) fn members(&self) -> &[DefId] {
        match self {
            Self::Trait(items) | Self::Impl(Impl { items, .. }) | Self::Enum(items) => items,
            _ => &[],
        }
    }
}

impl DefId {
    /// Whether it is the root of an earlier crate of the same session as `other`, which then counts
    /// as being inside it.
    pub(crate) fn is_root_before(self, other: Self) -> bool {
        self == self.krate.root() && self.krate != CrateId::STD && self.krate.0 < other.krate.0
    }
}
