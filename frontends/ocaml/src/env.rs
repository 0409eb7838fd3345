//! What names mean.
//!
//! Modules are flattened: each definition in a file gets a Surface name of its own, and a module is
//! only an [`Env`] that maps spellings to those. `open` and `include` copy its entries, so sealing
//! by a signature is a filter over an `Env`, and applying a functor a substitution in one.

use std::sync::Arc;

use frontdoor_sdk::surface::{Builtin, Name, Namespace, Pattern};
use frontdoor_sdk::{Mark, Scope, stored};

use crate::library;

/// An item of some Surface module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Global {
    pub(crate) module: Arc<str>,
    pub(crate) name: Name,
}

#[derive(Clone)]
pub(crate) enum Value {
    Local(Name),
    Global(Global),
    /// The `r` of a pattern `C r` whose constructor has an inline record. It names the whole value.
    Inline(Name, Constructor),
    /// The `x` of `p as x`, where `p` leaves some type argument free.
    Retyped(Name, Arc<Pattern>),
}

#[derive(Clone)]
pub(crate) struct TypeName {
    pub(crate) head: Head,
    pub(crate) arity: usize,
    /// What a definition that re-exports this type brings into scope.
    pub(crate) definition: Definition,
}

#[derive(Clone)]
pub(crate) enum Head {
    Builtin(Builtin),
    Declared(Global),
    /// The `a` of `type a. ...`.
    Rigid(Name),
}

#[derive(Clone, Default)]
pub(crate) enum Definition {
    #[default]
    Hidden,
    Variant(Arc<[Constructor]>),
    Record(Record),
}

#[derive(Clone)]
pub(crate) struct Constructor {
    pub(crate) global: Global,
    pub(crate) payload: Payload,
    /// Whether its fields leave out some parameter of its type, as those of `Error` do.
    pub(crate) is_loose: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Payload {
    Fields(usize),
    InlineRecord,
}

/// A record type, which is what each of its fields' names means.
#[derive(Clone)]
pub(crate) struct Record {
    pub(crate) constructor: Global,
    pub(crate) fields: Arc<[Arc<str>]>,
    pub(crate) has_parameters: bool,
}

/// A module's contents.
pub(crate) type Module = Arc<Env>;

/// What a spelling is bound to.
#[derive(Clone)]
pub(crate) enum Entry<T> {
    Known(T),
    /// A part of this module of the real library that the one built in lacks.
    Lacking(Arc<str>),
    /// Something whose definition has been reported, so that its uses are not.
    Reported,
}

pub(crate) struct Bound<T> {
    entry: Entry<T>,
    fog: Fog,
    /// Whether only the library may see it.
    private: bool,
}

/// How many modules of unknown contents have been opened. Such a module may define any name, so
/// nothing can be said about a name that was not bound after the last of them.
type Fog = u32;

/// The things that have a namespace of their own.
pub(crate) trait Member: Clone {
    const NAMESPACE: Namespace;
    fn table(env: &Env) -> &Scope<Bound<Self>>;
    fn table_mut(env: &mut Env) -> &mut Scope<Bound<Self>>;
}

macro_rules! namespaces {
    ($($table:ident: $member:ty = $namespace:ident,)*) => {
        /// The names in scope at some point, or those that a module exports.
        #[derive(Default)]
        pub(crate) struct Env {
            $($table: Scope<Bound<$member>>,)*
            fog: Fog,
        }

        /// A point to which an [`Env`] can go back.
        #[derive(Clone, Copy)]
        pub(crate) struct Point {
            $($table: Mark,)*
            fog: Fog,
        }

        impl Env {
            pub(crate) fn point(&self) -> Point {
                Point { $($table: self.$table.mark(),)* fog: self.fog }
            }

            pub(crate) fn restore(&mut self, point: Point) {
                $(self.$table.restore(point.$table);)*
                self.fog = point.fog;
            }

            /// Binds everything that `module` exports.
            pub(crate) fn open(&mut self, module: &Self, viewer: Viewer) {
                self.fog += Fog::from(module.fog > 0);
                $(self.copy::<$member>(module, viewer);)*
            }

            /// Records that the real library has this name, unless this module does too.
            fn lack(&mut self, namespace: Namespace, text: &str, module: &Arc<str>) {
                $(if namespace == Namespace::$namespace && self.$table.get(text).is_none() {
                    self.bind::<$member>(text, Entry::Lacking(Arc::clone(module)), Viewer::User);
                })*
            }
        }

        $(impl Member for $member {
            const NAMESPACE: Namespace = Namespace::$namespace;

            fn table(env: &Env) -> &Scope<Bound<Self>> {
                &env.$table
            }

            fn table_mut(env: &mut Env) -> &mut Scope<Bound<Self>> {
                &mut env.$table
            }
        })*
    };
}

namespaces! {
    values: Value = Value,
    types: TypeName = Type,
    constructors: Constructor = Constructor,
    fields: Record = Field,
    modules: Module = Module,
}

stored! {
    struct Env { values, types, constructors, fields, modules, fog }
    struct Bound<T> { entry, fog, private }
    enum Entry<T> { Known(meaning), Lacking(module), Reported }
    struct Global { module, name }
    enum Value { Local(name), Global(global), Inline(name, constructor), Retyped(name, pattern) }
    struct TypeName { head, arity, definition }
    enum Head { Builtin(builtin), Declared(global), Rigid(name) }
    enum Definition { Hidden, Variant(constructors), Record(record) }
    struct Constructor { global, payload, is_loose }
    enum Payload { Fields(count), InlineRecord }
    struct Record { constructor, fields, has_parameters }
}

/// Whose file is being lowered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Viewer {
    Library,
    User,
}

impl Env {
    /// A module of unknown contents.
    pub(crate) fn unknown() -> Self {
        Self { fog: 1, ..Self::default() }
    }

    /// Whether a name that is not found may exist all the same.
    pub(crate) fn is_foggy(&self) -> bool {
        self.fog > 0
    }

    pub(crate) fn bind<T: Member>(&mut self, text: &str, entry: Entry<T>, author: Viewer) {
        let private = author == Viewer::Library && library::is_private(text);
        let fog = self.fog;
        T::table_mut(self).bind(text, Bound { entry, fog, private });
    }

    /// What a spelling means, and then the meanings that this shadows.
    pub(crate) fn all<'e, T: Member + 'e>(
        &'e self,
        text: &str,
        viewer: Viewer,
    ) -> impl Iterator<Item = &'e Entry<T>> + use<'e, T> {
        let visible = T::table(self).all(text).filter(move |bound| self.shows(bound, viewer));
        visible.map(|bound| &bound.entry)
    }

    /// The spellings that a suggestion may offer.
    pub(crate) fn spellings<'e, T: Member + 'e>(&'e self) -> impl Iterator<Item = &'e str> {
        let bindings = T::table(self).since(Mark::default());
        bindings.filter(|(_, bound)| !bound.private).map(|(text, _)| &**text)
    }

    /// Records what the real library's module of this name has, and this one lacks.
    pub(crate) fn complete(&mut self, written: &str) {
        let module = Arc::from(written);
        for (namespace, text) in library::real_names(written) {
            // The modules inside the real `Stdlib` are files of their own here.
            if namespace != Namespace::Module || written != library::STDLIB {
                self.lack(namespace, text, &module);
            }
        }
    }

    fn shows<T>(&self, bound: &Bound<T>, viewer: Viewer) -> bool {
        bound.fog == self.fog && (!bound.private || viewer == Viewer::Library)
    }

    fn copy<T: Member>(&mut self, module: &Self, viewer: Viewer) {
        let fog = self.fog;
        for (text, bound) in T::table(module).since(Mark::default()) {
            if module.shows(bound, viewer) {
                let bound = Bound { entry: bound.entry.clone(), fog, private: bound.private };
                T::table_mut(self).bind(Arc::clone(text), bound);
            }
        }
    }
}
