//! What a module is while a file is being lowered.
//!
//! A structure is only an [`Env`]. A signature is a module too, together with the types that it
//! leaves open; its values are definitions that exist only for their types. A functor's body is
//! lowered once, to definitions that take a frame: an array of all that one application computes.

use std::sync::Arc;

use frontdoor_sdk::stored;
use frontdoor_sdk::surface::{self, Name, Replacement, Span, Type};

use crate::env::{Constructor, Env, Global, TypeName, Value};
use crate::types::{self, NOWHERE};

#[derive(Clone)]
pub(crate) struct Module {
    /// A type that stands for its path, so that `F (M).t` is one type wherever it is made.
    pub(crate) identity: Option<Type>,
    pub(crate) contents: Contents,
}

#[derive(Clone)]
pub(crate) enum Contents {
    Structure(Arc<Env>),
    Functor(Arc<Functor>),
}

pub(crate) struct Functor {
    /// A generative functor has none.
    pub(crate) parameter: Option<Signature>,
    pub(crate) result: Signature,
    /// What the result's values call their frame.
    pub(crate) frame: Global,
    /// The function from an array of the argument's values to a new frame.
    pub(crate) code: Access,
}

#[derive(Clone)]
pub(crate) struct Signature {
    /// The types that each module of this signature has its own of.
    pub(crate) bound: Vec<Declaration>,
    pub(crate) module: Module,
}

/// A data type or an alias, with what it takes to declare another like it.
#[derive(Clone)]
pub(crate) struct Declaration {
    pub(crate) global: Global,
    /// Its name within its signature.
    pub(crate) path: Arc<str>,
    /// The rigid variables in scope, which are its first parameters.
    pub(crate) captured: Vec<Name>,
    pub(crate) parameters: Vec<Name>,
    /// An abstract type has at most one, which is never used but gives it its variance.
    pub(crate) constructors: Vec<surface::Constructor>,
    pub(crate) is_abstract: bool,
    /// What it stands for, if it is an alias. It is listed only so that messages can keep its name.
    pub(crate) meaning: Option<Type>,
    /// In a functor's result: the same abstract type, with a parameter for the application.
    pub(crate) indexed: Option<Global>,
}

/// A signature that has a name.
#[derive(Clone)]
pub(crate) struct ModuleType {
    pub(crate) signature: Signature,
    /// The type of its first-class modules, with a parameter for each type that `with` can fix.
    pub(crate) package: TypeName,
}

/// A value whose type and whose contents are found in different ways.
#[derive(Clone)]
pub(crate) struct Indirect {
    /// The definition that has its type, once each of `replacing` has been applied in turn.
    pub(crate) model: Variable,
    pub(crate) replacing: Vec<Arc<[Replacement]>>,
    pub(crate) access: Access,
    /// The specification that it comes from.
    pub(crate) specified: Option<Span>,
}

#[derive(Clone)]
pub(crate) enum Variable {
    Local(Name),
    Global(Global),
}

/// How the running program gets at a value, a functor's code or an exception's identity.
#[derive(Clone)]
pub(crate) enum Access {
    Variable(Variable),
    /// The frame of a functor that has not been applied.
    Frame(Global),
    Slot(Arc<Access>, usize),
    /// A function of a functor's body, given its frame.
    Call(Variable, Arc<Access>),
    /// The identity of a static exception with this many fields.
    Exception(Global, usize),
    /// It is only specified, or its lack has been reported.
    Nowhere,
}

/// A constructor of `exn` or of an extensible type.
#[derive(Clone)]
pub(crate) struct Extension {
    pub(crate) declared: surface::Constructor,
    pub(crate) identity: Access,
    /// Whether it is an item of Surface, rather than declared wherever it is used.
    pub(crate) is_static: bool,
}

stored! {
    struct Module { identity, contents }
    enum Contents { Structure(env), Functor(functor) }
    struct Functor { parameter, result, frame, code }
    struct Signature { bound, module }
    struct Declaration { global, path, captured, parameters, constructors, is_abstract, meaning, indexed }
    struct ModuleType { signature, package }
    struct Indirect { model, replacing, access, specified }
    enum Variable { Local(name), Global(global) }
    enum Access {
        Variable(variable), Frame(functor), Slot(array, index), Call(function, frame),
        Exception(global, fields), Nowhere,
    }
    struct Extension { declared, identity, is_static }
}

impl From<Env> for Module {
    fn from(env: Env) -> Self {
        Self { identity: None, contents: Contents::Structure(env.into()) }
    }
}

impl From<Functor> for Module {
    fn from(functor: Functor) -> Self {
        Self { identity: None, contents: Contents::Functor(functor.into()) }
    }
}

impl From<Variable> for Value {
    fn from(variable: Variable) -> Self {
        match variable {
            Variable::Local(name) => Self::Local(name),
            Variable::Global(global) => Self::Global(global),
        }
    }
}

impl Declaration {
    /// All its parameters, those that it captures first.
    pub(crate) fn variables(&self) -> Vec<Name> {
        [&self.captured[..], &self.parameters].concat()
    }

    /// The type, applied to those.
    pub(crate) fn ty(&self) -> Type {
        NOWHERE.named(self.global.path(NOWHERE), types::variables(&self.variables()))
    }
}

impl Indirect {
    pub(crate) fn new(model: Variable, access: Access) -> Self {
        Self { model, replacing: Vec::new(), access, specified: None }
    }

    /// Any value that a module can have, seen in this way.
    pub(crate) fn of(value: &Value) -> Self {
        let variable = match value {
            Value::Indirect(indirect) => return Self::clone(indirect),
            Value::Global(global) => Variable::Global(global.clone()),
            Value::Local(name)
            | Value::Inline(name, _)
            | Value::Retyped(name, _)
            | Value::Narrowed(name, _) => Variable::Local(name.clone()),
        };
        Self::new(variable.clone(), Access::Variable(variable))
    }
}

impl From<Indirect> for Value {
    fn from(indirect: Indirect) -> Self {
        Self::Indirect(indirect.into())
    }
}

impl Access {
    /// The slots of an array, from `first` on.
    pub(crate) fn slots(self, first: usize) -> impl Iterator<Item = Self> {
        let array = Arc::new(self);
        (first..).map(move |index| Self::Slot(Arc::clone(&array), index))
    }
}

impl Module {
    /// What is left of a count after one is taken for it and for each module inside it.
    pub(crate) fn room_after(&self, room: usize) -> Option<usize> {
        let room = room.checked_sub(1)?;
        match &self.contents {
            Contents::Structure(env) => {
                env.members::<Self>().try_fold(room, |room, (_, inner)| inner.room_after(room))
            }
            Contents::Functor(functor) => (functor.parameter.iter().chain([&functor.result]))
                .try_fold(room, |room, signature| signature.module.room_after(room)),
        }
    }

    pub(crate) fn structure(&self) -> Option<&Arc<Env>> {
        match &self.contents {
            Contents::Structure(env) => Some(env),
            Contents::Functor(_) => None,
        }
    }

    /// A structure with changed members, or the same functor.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut Env)) -> Self {
        let mut module = self.clone();
        if let Contents::Structure(env) = &mut module.contents {
            edit(Arc::make_mut(env));
        }
        module
    }

    /// The same module with its run-time parts at `places`: its values, its exceptions and then its
    /// submodules, each in the order of their names. A functor is one part, whose frames are its
    /// result's parts in this same order.
    pub(crate) fn located(&self, places: &mut dyn Iterator<Item = Access>) -> Self {
        if let Contents::Functor(functor) = &self.contents {
            let Functor { parameter, result, frame, .. } = &**functor;
            let module = result.module.located(&mut Access::Frame(frame.clone()).slots(0));
            let functor = Functor {
                parameter: parameter.clone(),
                result: Signature { bound: result.bound.clone(), module },
                frame: frame.clone(),
                code: places.next().unwrap_or(Access::Nowhere),
            };
            return Self { identity: self.identity.clone(), ..functor.into() };
        }
        self.edited(|env| {
            let mut next = || places.next().unwrap_or(Access::Nowhere);
            env.update(|value: &Value| Indirect { access: next(), ..Indirect::of(value) }.into());
            env.update(|constructor: &Constructor| {
                let extension = constructor.extension.as_ref().map(|extension| {
                    let declared = extension.declared.clone();
                    Extension { declared, identity: next(), is_static: false }.into()
                });
                Constructor { extension, ..constructor.clone() }
            });
            env.update(|module: &Self| module.located(places));
        })
    }

    /// The same module, for where nothing can name its aliases.
    pub(crate) fn nameless(&self) -> Self {
        self.edited(|env| {
            env.update(|ty: &TypeName| TypeName { alias: None, ..ty.clone() });
            env.update(Self::nameless);
        })
    }

    /// The same module as one that includes it sees it: its types are other names for these.
    pub(crate) fn borrowed(&self) -> Self {
        self.edited(|env| {
            env.update(|ty: &TypeName| TypeName { is_own: false, ..ty.clone() });
            env.update(Self::borrowed);
        })
    }
}
