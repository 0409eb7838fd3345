//! Interfaces as bytes, so that the driver can keep a library's modules from one run to the next.
//!
//! An interface is a graph of `Arc`s. Serde would write it out as a tree, so this keeps the sharing.

use std::any::{Any, TypeId};
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use frontdoor_surface::{
    Alias, Bound, Builtin, Case, Constructor, Field, Ident, Label, Literal, Name, Path, Pattern,
    PatternKind, Predicate, Replacement, Scheme, Span, Type, TypeKind, Variant,
};
use rustc_hash::FxHashMap;

use crate::fixity::{Associativity, Fixity};
use crate::{Interface, Mark, Scope};

/// What the driver needs in order to cache a frontend's library.
///
/// ```
/// use std::sync::Arc;
///
/// use frontdoor_sdk::{Cacheable, Interface};
///
/// struct Exports { names: Vec<String> }
/// frontdoor_sdk::stored! { struct Exports { names } }
///
/// let library = Cacheable::new::<Exports>(["prelude"]);
/// let interface: Interface = Arc::new(Exports { names: vec!["pi".into()] });
/// let restored = (library.restore)(&(library.save)(&interface).unwrap()).unwrap();
/// assert_eq!(restored.downcast_ref::<Exports>().unwrap().names, ["pi"]);
/// ```
pub struct Cacheable {
    /// Every name for which [`Frontend::library`](crate::Frontend::library) has a file.
    pub modules: Vec<String>,
    /// Gives `None` for an interface of another type, whose module is then not cached.
    pub save: fn(&Interface) -> Option<Vec<u8>>,
    /// Reads what `save` wrote in the same build of the compiler.
    pub restore: fn(&[u8]) -> Option<Interface>,
}

impl Cacheable {
    /// For a library whose interfaces have the type `T`.
    pub fn new<T: Stored>(modules: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            modules: modules.into_iter().map(Into::into).collect(),
            save: |interface| {
                let mut writer = Writer { bytes: Vec::new(), shared: FxHashMap::default() };
                interface.downcast_ref::<T>()?.write(&mut writer);
                Some(writer.bytes)
            },
            restore: |bytes| Some(Arc::new(T::read(&mut Reader { bytes, shared: Vec::new() })?)),
        }
    }
}

/// A part of an interface. [`stored!`](crate::stored!) implements this.
///
/// ```
/// use frontdoor_sdk::{Reader, Stored, Writer};
///
/// struct Arity(u32);
///
/// impl Stored for Arity {
///     fn write(&self, to: &mut Writer) { self.0.write(to) }
///     fn read(from: &mut Reader<'_>) -> Option<Self> { u32::read(from).map(Self) }
/// }
/// ```
pub trait Stored: Sized + Send + Sync + 'static {
    /// Appends the value.
    fn write(&self, to: &mut Writer);

    /// Takes the next value.
    fn read(from: &mut Reader<'_>) -> Option<Self>;
}

/// An interface that is being written.
pub struct Writer {
    bytes: Vec<u8>,
    /// The number of each `Arc` that has been written.
    shared: FxHashMap<(TypeId, *const ()), usize>,
}

/// An interface that is being read.
pub struct Reader<'a> {
    bytes: &'a [u8],
    shared: Vec<Box<dyn Any>>,
}

/// Implements [`Stored`] for types, given their fields or variants. Leaving one out does not compile.
///
/// ```
/// struct Exports { arities: Vec<(String, Arity)> }
/// enum Arity { Any, Between(u32, u32), Exactly { count: u32 } }
///
/// frontdoor_sdk::stored! {
///     struct Exports { arities }
///     enum Arity { Any, Between(least, most), Exactly { count } }
/// }
/// ```
#[macro_export]
macro_rules! stored {
    (@struct $name:ident $(<$T:ident>)? { $($field:ident),* $(,)? }) => {
        impl<$($T: $crate::Stored)?> $crate::Stored for $name<$($T)?> {
            fn write(&self, to: &mut $crate::Writer) {
                $($crate::Stored::write(&self.$field, to);)*
            }

            fn read(from: &mut $crate::Reader<'_>) -> Option<Self> {
                Some(Self { $($field: $crate::Stored::read(from)?),* })
            }
        }
    };
    (@enum $name:ident $(<$T:ident>)? {
        $($variant:ident $(($($part:ident),*))? $({ $($field:ident),* })?),* $(,)?
    }) => {const _: () = {
        enum Position { $($variant),* }

        impl<$($T: $crate::Stored)?> $crate::Stored for $name<$($T)?> {
            fn write(&self, to: &mut $crate::Writer) {
                match self {$(
                    Self::$variant $(($($part),*))? $({ $($field),* })? => {
                        $crate::Stored::write(&(Position::$variant as u8), to);
                        $($($crate::Stored::write($part, to);)*)?
                        $($($crate::Stored::write($field, to);)*)?
                    }
                )*}
            }

            fn read(from: &mut $crate::Reader<'_>) -> Option<Self> {
                let tag: u8 = $crate::Stored::read(from)?;
                $(if tag == Position::$variant as u8 {
                    $($(let $part = $crate::Stored::read(from)?;)*)?
                    $($(let $field = $crate::Stored::read(from)?;)*)?
                    return Some(Self::$variant $(($($part),*))? $({ $($field),* })?);
                })*
                None
            }
        }
    };};
    ($($kind:ident $name:ident $(<$T:ident>)? { $($members:tt)* })*) => {
        $($crate::stored!(@$kind $name $(<$T>)? { $($members)* });)*
    };
}

stored! {
    enum Option<T> { None, Some(value) }
    struct Name { text, serial }
    struct Ident { span, name }
    struct Path { span, module, name }
    struct Type { span, kind }
    struct Variant { name, bound, cases }
    enum Bound { Exactly, AtLeast, AtMost(needed) }
    enum Case { Tag(tag, argument), Include(variant) }
    enum TypeKind {
        Variant(variant),
        Builtin(head, arguments), Named(head, arguments), Variable(head, arguments),
        Function(label, parameter, result), Forall(scheme), Hole, Error,
    }
    enum Label { None, Named(name), Optional(name) }
    struct Scheme { variables, context, ty }
    struct Predicate { class, arguments }
    struct Alias { name, parameters, ty }
    struct Replacement { name, parameters, ty }
    struct Constructor { name, existentials, context, fields, result }
    struct Field { name, mutable, strict, ty }
    struct Pattern { span, kind }
    enum PatternKind {
        Tag(tag, argument),
        Wildcard, Bind(name), Literal(value), Range(first, last), Tuple(parts), Array(parts),
        Construct(choices, fields), Record(choices, fields), Or(left, right), As(inner, name),
        Annotate(inner, ty), Error,
    }
    struct Fixity { associativity, precedence }
    enum Associativity { Left, Right, None }
}

macro_rules! through_serde {
    ($($plain:ty),*) => {$(
        impl Stored for $plain {
            fn write(&self, to: &mut Writer) {
                let bytes = std::mem::take(&mut to.bytes);
                to.bytes = postcard::to_extend(self, bytes).expect("it is plain data");
            }

            fn read(from: &mut Reader<'_>) -> Option<Self> {
                let (value, rest) = postcard::take_from_bytes(from.bytes).ok()?;
                from.bytes = rest;
                Some(value)
            }
        }
    )*};
}

through_serde!((), bool, u8, u32, i32, u64, i64, usize, String, Span, Builtin, Literal);

impl<T: Stored> Stored for Box<T> {
    fn write(&self, to: &mut Writer) {
        T::write(self, to);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        T::read(from).map(Box::new)
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn write(&self, to: &mut Writer) {
        self.0.write(to);
        self.1.write(to);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        Some((A::read(from)?, B::read(from)?))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, to: &mut Writer) {
        to.list(self);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.list()
    }
}

impl<K: Stored + Ord, V: Stored> Stored for BTreeMap<K, V> {
    fn write(&self, to: &mut Writer) {
        to.pairs(self);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.list()
    }
}

/// The order of iteration is not kept.
impl<K, V: Stored, S> Stored for HashMap<K, V, S>
where
    K: Stored + Eq + Hash,
    S: BuildHasher + Default + Send + Sync + 'static,
{
    fn write(&self, to: &mut Writer) {
        to.pairs(self);
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.list()
    }
}

impl<T: Stored> Stored for Scope<T> {
    fn write(&self, to: &mut Writer) {
        to.pairs(self.since(Mark::default()));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        let (bindings, mut scope) = (from.list::<(Arc<str>, T), Vec<_>>()?, Self::default());
        bindings.into_iter().for_each(|(text, meaning)| scope.bind(text, meaning));
        Some(scope)
    }
}

impl<T: Stored> Stored for Arc<T> {
    fn write(&self, to: &mut Writer) {
        to.once(self, |to| T::write(self, to));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.once::<T, T>()
    }
}

impl<T: Stored> Stored for Arc<[T]> {
    fn write(&self, to: &mut Writer) {
        to.once(self, |to| to.list(self));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.once::<Vec<T>, [T]>()
    }
}

impl Stored for Arc<str> {
    fn write(&self, to: &mut Writer) {
        to.once(self, |to| self.to_string().write(to));
    }

    fn read(from: &mut Reader<'_>) -> Option<Self> {
        from.once::<String, str>()
    }
}

impl Writer {
    /// Appends bytes as they are, for a frontend that has an encoding of its own.
    ///
    /// ```
    /// use frontdoor_sdk::{Reader, Stored, Writer};
    ///
    /// struct Image(Vec<u8>);
    ///
    /// impl Stored for Image {
    ///     fn write(&self, to: &mut Writer) { to.bytes(&self.0) }
    ///     fn read(from: &mut Reader<'_>) -> Option<Self> { Some(Self(from.bytes()?.to_vec())) }
    /// }
    /// ```
    pub fn bytes(&mut self, bytes: &[u8]) {
        bytes.len().write(self);
        self.bytes.extend_from_slice(bytes);
    }

    fn list<T: Stored>(&mut self, items: &[T]) {
        items.len().write(self);
        items.iter().for_each(|item| item.write(self));
    }

    fn pairs<'a, K: Stored, V: Stored>(&mut self, pairs: impl IntoIterator<Item = (&'a K, &'a V)>) {
        let pairs = Vec::from_iter(pairs);
        pairs.len().write(self);
        for (key, value) in pairs {
            key.write(self);
            value.write(self);
        }
    }

    /// Writes an `Arc`'s contents the first time, and after that its number.
    fn once<T: ?Sized + 'static>(&mut self, arc: &Arc<T>, contents: impl FnOnce(&mut Self)) {
        let identity = (TypeId::of::<T>(), Arc::as_ptr(arc).cast());
        let number = self.shared.get(&identity).copied();
        number.write(self);
        if number.is_none() {
            contents(self);
            self.shared.insert(identity, self.shared.len());
        }
    }
}

impl<'a> Reader<'a> {
    /// Takes what [`Writer::bytes`] wrote, without copying it.
    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = usize::read(self)?;
        self.bytes.split_off(..length)
    }

    fn list<T: Stored, All: FromIterator<T>>(&mut self) -> Option<All> {
        (0..usize::read(self)?).map(|_| T::read(self)).collect()
    }

    fn once<Owned: Stored + Into<Arc<T>>, T: ?Sized + 'static>(&mut self) -> Option<Arc<T>> {
        if let Some(number) = Option::<usize>::read(self)? {
            return self.shared.get(number)?.downcast_ref().cloned();
        }
        let arc: Arc<T> = Owned::read(self)?.into();
        self.shared.push(Box::new(Arc::clone(&arc)));
        Some(arc)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_interface_keeps_its_sharing_and_its_shadowed_names() {
        let (shared, mut scope) = (Arc::new(Name::from("shared")), Scope::default());
        scope.bind("x", Arc::clone(&shared));
        scope.bind("x", Arc::new(Name::numbered("shared", 2)));
        scope.bind("y", shared);
        let Cacheable { save, restore, .. } = Cacheable::new::<Scope<Arc<Name>>>(["library"]);
        let bytes = save(&(Arc::new(scope) as Interface)).unwrap();

        let restored = restore(&bytes).unwrap();
        let scope: &Scope<Arc<Name>> = restored.downcast_ref().unwrap();
        let all = Vec::from_iter(scope.all("x"));
        assert_eq!(format!("{all:?}"), "[shared#2, shared]");
        assert!(Arc::ptr_eq(all[1], scope.get("y").unwrap()));
        assert!(restore(&bytes[..bytes.len() - 1]).is_none());
        assert!(save(&(Arc::new(()) as Interface)).is_none());
    }
}
