//! What names mean.
//!
//! Modules are flattened: each definition in a file gets a Surface name of its own, and a structure
//! is only an [`Env`] that maps spellings to those. `open` and `include` copy its entries.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_sdk::surface::{self, At, Name, Namespace, Path, Pattern, Type};
use frontdoor_sdk::{Mark, Scope, stored};

use crate::library::{self, PREDEFINED};
use crate::module::{Declaration, Extension, Indirect, Module, ModuleType};
use crate::types;

/// An item of some Surface module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Global {
    pub(crate) module: Arc<str>,
    pub(crate) name: Name,
}

impl Global {
    pub(crate) fn predefined(text: &str) -> Self {
        Self { module: PREDEFINED.into(), name: text.into() }
    }

    /// A path that means it in any module that imports its own.
    pub(crate) fn path(&self, at: At) -> Path {
        Path { span: at.0, module: Some(Arc::clone(&self.module)), name: self.name.clone() }
    }
}

#[derive(Clone)]
pub(crate) enum Value {
    Local(Name),
    Global(Global),
    /// A value of a functor's body or of a signature.
    Indirect(Arc<Indirect>),
    /// The `r` of a pattern `C r` whose constructor has an inline record. It names the whole value.
    Inline(Name, Constructor),
    /// The `x` of `p as x`, where `p` leaves some type argument free.
    Retyped(Name, Arc<Pattern>),
    /// The `x` of `p as x`, where `p` lists tags, and the type that it therefore has.
    Narrowed(Name, Type),
}

/// A function from types to a type.
#[derive(Clone)]
pub(crate) struct TypeName {
    pub(crate) parameters: Arc<[Name]>,
    pub(crate) body: Type,
    /// The same, as an alias that keeps its name in messages.
    pub(crate) alias: Option<Type>,
    /// What a definition that re-exports this type brings into scope.
    pub(crate) definition: Definition,
    /// The constructors of a variant, or the one of a record.
    pub(crate) members: Arc<[surface::Constructor]>,
    /// Whether this name declares its data type, rather than being another for it.
    pub(crate) is_own: bool,
}

impl TypeName {
    /// Another name for a type.
    pub(crate) fn alias(parameters: Vec<Name>, body: Type) -> Self {
        let (definition, members) = Default::default();
        Self {
            parameters: parameters.into(),
            body,
            alias: None,
            definition,
            members,
            is_own: false,
        }
    }

    /// The name that declares a type.
    pub(crate) fn of(declaration: &Declaration) -> Self {
        let members = if declaration.is_abstract { &[][..] } else { &declaration.constructors };
        let name = Self::alias(declaration.parameters.clone(), declaration.ty());
        Self { members: members.into(), is_own: true, ..name }
    }

    pub(crate) fn arity(&self) -> usize {
        self.parameters.len()
    }

    /// Its body, with other names for its parameters.
    pub(crate) fn applied(&self, parameters: &[Name]) -> Type {
        let mut body = self.body.clone();
        types::instantiate(&mut body, &self.parameters, &types::variables(parameters));
        body
    }
}

#[derive(Clone, Default)]
pub(crate) enum Definition {
    #[default]
    Hidden,
    Variant(Arc<[Constructor]>),
    Record(Record),
    Extensible,
    /// It is abstract, but can be coerced to this type.
    Private(Type),
}

impl Definition {
    pub(crate) fn constructors(&self) -> impl Iterator<Item = &Global> {
        let (variant, record) = match self {
            Self::Variant(constructors) => (&constructors[..], None),
            Self::Record(record) => (&[][..], Some(&record.constructor)),
            _ => (&[][..], None),
        };
        variant.iter().map(|constructor| &constructor.global).chain(record)
    }

    pub(crate) fn is_private(&self) -> bool {
        match self {
            Self::Variant(constructors) => constructors.iter().any(|it| it.is_private),
            Self::Record(record) => record.is_private,
            _ => false,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Constructor {
    pub(crate) global: Global,
    pub(crate) payload: Payload,
    /// Whether its fields leave out some parameter of its type, as those of `Error` do.
    pub(crate) is_loose: bool,
    /// Whether its first field is declared with a type that is neither a tuple nor a variable.
    pub(crate) shuns_tuples: bool,
    /// The fields of an indexed constructor's inline record, which Surface knows only by position.
    pub(crate) positions: Option<Arc<[Arc<str>]>>,
    pub(crate) is_private: bool,
    pub(crate) extension: Option<Arc<Extension>>,
}

impl Constructor {
    pub(crate) fn new(global: Global, payload: Payload) -> Self {
        Self {
            global,
            payload,
            is_loose: false,
            shuns_tuples: false,
            positions: None,
            is_private: false,
            extension: None,
        }
    }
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
    pub(crate) is_private: bool,
}

/// What a spelling is bound to.
#[derive(Clone)]
pub(crate) enum Entry<T> {
    Known(T),
    /// A part of this module of the real library that the one built in lacks.
    Lacking(Arc<str>),
    /// Something whose definition has been reported, so that its uses are not.
    Reported,
}

#[derive(Clone)]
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
    /// Whether a known type can still choose one that has been shadowed.
    const IS_CHOSEN: bool = matches!(Self::NAMESPACE, Namespace::Constructor | Namespace::Field);
    fn table(env: &Env) -> &Scope<Bound<Self>>;
    fn table_mut(env: &mut Env) -> &mut Scope<Bound<Self>>;
}

macro_rules! namespaces {
    ($($table:ident: $member:ty = $namespace:ident,)*) => {
        /// The names in scope at some point, or those that a module exports.
        #[derive(Clone, Default)]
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

            pub(crate) fn is_empty(&self) -> bool {
                $(self.$table.mark() == Mark::default())&&*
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
    module_types: ModuleType = Module,
}

stored! {
    struct Env { values, types, constructors, fields, modules, module_types, fog }
    struct Bound<T> { entry, fog, private }
    enum Entry<T> { Known(meaning), Lacking(module), Reported }
    struct Global { module, name }
    enum Value {
        Local(name), Global(global), Indirect(indirect), Inline(name, constructor),
        Retyped(name, pattern), Narrowed(name, ty),
    }
    struct TypeName { parameters, body, alias, definition, members, is_own }
    enum Definition { Hidden, Variant(constructors), Record(record), Extensible, Private(ty) }
    struct Constructor { global, payload, is_loose, shuns_tuples, positions, is_private, extension }
    enum Payload { Fields(count), InlineRecord }
    struct Record { constructor, fields, has_parameters, is_private }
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

    /// What a spelling means, if that is known.
    pub(crate) fn member<T: Member>(&self, text: &str) -> Option<&T> {
        match self.all(text, Viewer::Library).next()? {
            Entry::Known(meaning) => Some(meaning),
            Entry::Lacking(_) | Entry::Reported => None,
        }
    }

    /// All that a program can see in one namespace, in the order of definition.
    pub(crate) fn members<'e, T: Member + 'e>(&'e self) -> impl Iterator<Item = (&'e str, &'e T)> {
        self.rows().map(|(_, text, meaning)| (text, meaning))
    }

    /// The same, in the order of their names.
    pub(crate) fn sorted<T: Member>(&self) -> Vec<(&str, &T)> {
        let mut members = Vec::from_iter(self.members());
        members.sort_by_key(|&(text, _)| text);
        members
    }

    /// Changes each of those, in that order.
    pub(crate) fn update<T: Member>(&mut self, mut change: impl FnMut(&T) -> T) {
        let mut rows = Vec::from_iter(self.rows::<T>());
        rows.sort_by_key(|&(_, text, _)| text);
        let mut changed = BTreeMap::from_iter(rows.into_iter().map(|it| (it.0, change(it.2))));
        self.rebuild(|row, _, entry| {
            Some(changed.remove(&row).map_or_else(|| entry.clone(), Entry::Known))
        });
    }

    /// Gives a spelling another meaning, or none.
    pub(crate) fn replace<T: Member>(&mut self, name: &str, meaning: Option<T>) {
        self.rebuild(|_, text, entry| match text == name {
            true => meaning.clone().map(Entry::Known),
            false => Some(entry.clone()),
        });
    }

    fn rows<'e, T: Member + 'e>(&'e self) -> impl Iterator<Item = (usize, &'e str, &'e T)> {
        let table = T::table(self);
        table.since(Mark::default()).enumerate().filter_map(move |(row, (text, bound))| {
            let is_latest = || table.get(text).is_some_and(|latest| std::ptr::eq(latest, bound));
            let Entry::Known(meaning) = &bound.entry else { return None };
            (self.shows(bound, Viewer::User) && (T::IS_CHOSEN || is_latest()))
                .then_some((row, &**text, meaning))
        })
    }

    fn rebuild<T: Member>(
        &mut self,
        mut change: impl FnMut(usize, &str, &Entry<T>) -> Option<Entry<T>>,
    ) {
        let old = std::mem::take(T::table_mut(self));
        for (row, (text, bound)) in old.since(Mark::default()).enumerate() {
            if let Some(entry) = change(row, text, &bound.entry) {
                T::table_mut(self).bind(Arc::clone(text), Bound { entry, ..*bound });
            }
        }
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
