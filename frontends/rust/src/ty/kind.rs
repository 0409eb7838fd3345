//! What a type can be, and how to build one.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::fold::Flags;
use crate::hir::{
    BoundLifetime, DefId, ExprId, FloatType, IntType, Mutability, ParamId, Primitive,
};

/// A type, or the value of a const argument. It is copied and compared as one word.
///
/// Like a spelling, each is kept for the life of the process, so building one needs no context.
#[derive(Clone, Copy)]
pub(crate) struct Ty(&'static Interned);

struct Interned {
    kind: TyKind,
    flags: Flags,
    /// Of the structure and not the address, so that tables keep one order from run to run.
    hash: u64,
    /// The number of nodes when it is written out, saturating.
    size: u32,
}

pub(crate) type Tys = &'static [Ty];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TyKind {
    Bool,
    Char,
    Str,
    Int(IntType),
    Float(FloatType),
    Never,
    Tuple(Tys),
    /// The element and the length, which is a `Const` or a `Param`.
    Array(Ty, Ty),
    Slice(Ty),
    Ref(Region, Mutability, Ty),
    /// A struct or an enum.
    Adt(DefId, Args),
    /// The type of one function, or of one tuple struct's or variant's constructor.
    FnDef(DefId, Args),
    FnPtr(Signature),
    /// With the arguments of the function that it is written in.
    Closure(ClosureId, Args, Signature),
    Dyn(Object),
    /// A type or const parameter, and its place in `Args::types`.
    Param(ParamId, u32),
    /// A trait's associated type. The arguments are the trait's, and then its own.
    Projection(DefId, Args),
    /// An `impl Trait` result, with the arguments of its function.
    Opaque(DefId, Args),
    /// An integer (sign-extended), a `bool` or a `char`.
    Const(u128),
    /// Never in the result of a query.
    Infer(Variable),
    /// An error has been reported.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Region {
    Static,
    /// A lifetime parameter, and its place in `Args::regions`.
    Param(ParamId, u32),
    /// Bound by the `fn` type or the trait bound that it is in.
    Bound(BoundLifetime),
    /// A variable of the borrow checker's.
    Var(u32),
    Erased,
}

/// An inference variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variable(pub u32, pub Sort);

/// What an inference variable may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Any,
    Integer,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ClosureId {
    /// The function or constant whose body has it.
    pub owner: DefId,
    pub expr: ExprId,
}

/// The arguments of a definition: those of its trait or impl, and then its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Args {
    /// Empty where regions are erased.
    pub regions: &'static [Region],
    /// Types and constants. A trait's start with `Self`.
    pub types: Tys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub inputs: Tys,
    pub output: Ty,
}

/// What follows `dyn`. Auto traits are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub trait_: DefId,
    /// Without `Self`.
    pub args: Args,
    /// A type for each of `Context::object_associated_types`.
    pub bindings: Tys,
    pub region: Region,
}

/// `args.types[0]: def<..>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TraitRef {
    pub def: DefId,
    pub args: Args,
}

/// Something that a `where` clause can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    Trait(TraitRef),
    /// The associated type with these arguments is that type.
    Projection(DefId, Args, Ty),
    /// `T: 'a`.
    TypeOutlives(Ty, Region),
    /// `'a: 'b`.
    RegionOutlives(Region, Region),
}

/// The ways to call a value, from the most permissive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ClosureKind {
    Fn,
    FnMut,
    FnOnce,
}

type Lists<T> = LazyLock<Mutex<FxHashSet<&'static [T]>>>;

fn intern<T: Copy + Eq + Hash>(all: &Lists<T>, items: &[T]) -> &'static [T] {
    if items.is_empty() {
        return &[];
    }
    let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
    all.get(items).copied().unwrap_or_else(|| {
        let kept = &*items.to_vec().leak();
        all.insert(kept);
        kept
    })
}

/// Interns a list of types.
pub(crate) fn list(types: &[Ty]) -> Tys {
    static ALL: Lists<Ty> = LazyLock::new(Mutex::default);
    intern(&ALL, types)
}

impl Args {
    pub(crate) fn new(regions: &[Region], types: &[Ty]) -> Self {
        static ALL: Lists<Region> = LazyLock::new(Mutex::default);
        Self { regions: intern(&ALL, regions), types: list(types) }
    }

    /// With regions erased.
    pub(crate) fn of(types: &[Ty]) -> Self {
        Self { regions: &[], types: list(types) }
    }
}

impl Signature {
    pub(crate) fn new(inputs: &[Ty], output: Ty) -> Self {
        Self { inputs: list(inputs), output }
    }
}

impl TraitRef {
    /// With regions erased.
    pub(crate) fn new(def: DefId, types: &[Ty]) -> Self {
        Self { def, args: Args::of(types) }
    }

    pub(crate) fn self_ty(self) -> Ty {
        self.args.types[0]
    }
}

impl Object {
    /// The statement that `self_ty` implements the object's trait.
    pub(crate) fn trait_ref(self, self_ty: Ty) -> TraitRef {
        let types = list(&[&[self_ty], self.args.types].concat());
        TraitRef { def: self.trait_, args: Args { types, ..self.args } }
    }
}

impl Ty {
    pub(crate) fn new(kind: TyKind) -> Self {
        static ALL: LazyLock<Mutex<FxHashMap<TyKind, Ty>>> = LazyLock::new(Mutex::default);
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        *all.entry(kind).or_insert_with(|| {
            let mut size = 1u32;
            kind.for_each_child(|child| size = size.saturating_add(child.size()));
            let (flags, hash) = (Flags::of(&kind), FxBuildHasher.hash_one(kind));
            Self(Box::leak(Box::new(Interned { kind, flags, hash, size })))
        })
    }

    pub(crate) fn kind(self) -> TyKind {
        self.0.kind
    }

    pub(crate) fn flags(self) -> Flags {
        self.0.flags
    }

    /// The number of nodes in it when it is written out.
    pub(crate) fn size(self) -> u32 {
        self.0.size
    }

    pub(crate) fn error() -> Self {
        Self::new(TyKind::Error)
    }

    pub(crate) fn never() -> Self {
        Self::new(TyKind::Never)
    }

    pub(crate) fn unit() -> Self {
        Self::tuple(&[])
    }

    pub(crate) fn bool() -> Self {
        Self::new(TyKind::Bool)
    }

    pub(crate) fn int(int: IntType) -> Self {
        Self::new(TyKind::Int(int))
    }

    pub(crate) fn usize() -> Self {
        Self::int(IntType::Usize)
    }

    pub(crate) fn primitive(primitive: Primitive) -> Self {
        Self::new(match primitive {
            Primitive::Bool => TyKind::Bool,
            Primitive::Char => TyKind::Char,
            Primitive::Str => TyKind::Str,
            Primitive::Int(int) => TyKind::Int(int),
            Primitive::Float(float) => TyKind::Float(float),
        })
    }

    pub(crate) fn tuple(parts: &[Self]) -> Self {
        Self::new(TyKind::Tuple(list(parts)))
    }

    pub(crate) fn constant(value: u128) -> Self {
        Self::new(TyKind::Const(value))
    }

    /// A reference to it, with the region erased.
    pub(crate) fn borrowed(self, mutability: Mutability) -> Self {
        Self::new(TyKind::Ref(Region::Erased, mutability, self))
    }

    pub(crate) fn is_unit(self) -> bool {
        matches!(self.kind(), TyKind::Tuple([]))
    }

    pub(crate) fn is_never(self) -> bool {
        matches!(self.kind(), TyKind::Never)
    }

    /// Whether it is a number, a `bool` or a `char`.
    pub(crate) fn is_scalar(self) -> bool {
        self.is_integral()
            || self.is_floating()
            || matches!(self.kind(), TyKind::Bool | TyKind::Char)
    }

    /// Whether it is a variable of which nothing is known.
    pub(crate) fn is_unknown(self) -> bool {
        matches!(self.kind(), TyKind::Infer(Variable(_, Sort::Any)))
    }

    /// Whether it is an integer type, or a variable for one.
    pub(crate) fn is_integral(self) -> bool {
        matches!(self.kind(), TyKind::Int(_) | TyKind::Infer(Variable(_, Sort::Integer)))
    }

    /// Whether it is a float type, or a variable for one.
    pub(crate) fn is_floating(self) -> bool {
        matches!(self.kind(), TyKind::Float(_) | TyKind::Infer(Variable(_, Sort::Float)))
    }

    /// The element of an array or slice.
    pub(crate) fn element(self) -> Option<Self> {
        match self.kind() {
            TyKind::Array(element, _) | TyKind::Slice(element) => Some(element),
            _ => None,
        }
    }
}

impl PartialEq for Ty {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Ty {}

impl Hash for Ty {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Debug for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.kind.fmt(f)
    }
}
