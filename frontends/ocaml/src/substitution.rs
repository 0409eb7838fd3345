//! Replacing the types that a signature leaves open, throughout a module.

use std::sync::Arc;

use frontdoor_sdk::surface::{self, Name, Replacement, Type};
use rustc_hash::FxHashMap;

use crate::env::{Constructor, Definition, Global, Record, TypeName, Value};
use crate::module::{
    Access, Contents, Declaration, Extension, Functor, Indirect, Module, ModuleType, Signature,
};
use crate::types::{self, NOWHERE};

#[derive(Clone, Default)]
pub(crate) struct Substitution {
    /// What the checker is told, in the order in which it was added. It may use aliases.
    replacements: Vec<Replacement>,
    rows: FxHashMap<Global, Row>,
    /// The new name of each alias, if it still has one.
    aliases: FxHashMap<Global, Option<Type>>,
    constructors: FxHashMap<Global, Global>,
    /// The frame of the functor that is being applied, and where that is.
    frame: Option<(Global, Access)>,
}

#[derive(Clone)]
struct Row {
    parameters: Vec<Name>,
    ty: Type,
    alias: Option<Type>,
    /// Whether the replacement is a new declaration, which its module then owns.
    is_new: bool,
}

impl Substitution {
    pub(crate) fn has(&self, data: &Global) -> bool {
        self.rows.contains_key(data) || self.aliases.contains_key(data)
    }

    /// Replaces a declared type by `ty`, which is written over the declaration's parameters.
    pub(crate) fn replace(&mut self, declaration: &Declaration, ty: Type, is_new: bool) {
        let row = Row { parameters: declaration.variables(), ty, alias: None, is_new };
        self.add(&declaration.global, row);
    }

    /// The same, for a type that is not new but may have a new name.
    pub(crate) fn replace_by_alias(&mut self, old: &Declaration, ty: Type, alias: Option<Type>) {
        self.add(&old.global, Row { parameters: old.variables(), ty, alias, is_new: false });
    }

    /// Gives an alias another name, which is written over its parameters, or none.
    pub(crate) fn rename(&mut self, old: &Declaration, new: Option<Type>) {
        self.replacements.push(Replacement {
            name: old.global.path(NOWHERE),
            parameters: old.variables().into_iter().map(|it| NOWHERE.ident(it)).collect(),
            ty: new.clone().unwrap_or_else(|| NOWHERE.tuple_type([])),
        });
        self.aliases.insert(old.global.clone(), new);
    }

    /// Replaces constructors as another substitution does.
    pub(crate) fn adopt_constructors(&mut self, other: &Self) {
        for (old, new) in &other.constructors {
            self.constructors.entry(old.clone()).or_insert_with(|| new.clone());
        }
    }

    fn add(&mut self, data: &Global, row: Row) {
        self.replacements.push(Replacement {
            name: data.path(NOWHERE),
            parameters: row.parameters.iter().map(|it| NOWHERE.ident(it.clone())).collect(),
            ty: row.alias.as_ref().unwrap_or(&row.ty).clone(),
        });
        self.rows.insert(data.clone(), row);
    }

    pub(crate) fn replace_constructor(&mut self, old: Global, new: Global) {
        self.constructors.insert(old, new);
    }

    pub(crate) fn replace_frame(&mut self, frame: Global, access: Access) {
        self.frame = Some((frame, access));
    }

    pub(crate) fn ty(&self, ty: &mut Type) {
        types::rewrite(ty, &mut |part| {
            let Some((data, arguments)) = types::head(part) else { return };
            let Some(row) = self.rows.get(&data) else { return };
            let mut replaced = row.ty.clone();
            types::instantiate(&mut replaced, &row.parameters, arguments);
            *part = replaced;
        });
    }

    pub(crate) fn declared(&self, constructor: &surface::Constructor) -> surface::Constructor {
        let mut constructor = constructor.clone();
        types::types_of(&mut constructor).for_each(|ty| self.ty(ty));
        constructor
    }

    pub(crate) fn module(&self, module: &Module) -> Module {
        Application { of: self, replacements: self.replacements.as_slice().into() }.module(module)
    }

    pub(crate) fn signature(&self, signature: &Signature) -> Signature {
        let replacements = self.replacements.as_slice().into();
        Application { of: self, replacements }.signature(signature)
    }
}

/// A substitution at work. The types of values are inferred, so it is the checker that rewrites
/// them, and they only note what it is to do.
struct Application<'s> {
    of: &'s Substitution,
    replacements: Arc<[Replacement]>,
}

impl Application<'_> {
    fn module(&self, module: &Module) -> Module {
        let mut module = match &module.contents {
            Contents::Structure(_) => module.edited(|env| {
                env.update(|value: &Value| self.value(value));
                env.update(|name: &TypeName| self.type_name(name));
                env.update(|constructor: &Constructor| self.constructor(constructor));
                env.update(|record: &Record| self.record(record));
                env.update(|module: &Module| self.module(module));
                env.update(|ModuleType { signature, package }| ModuleType {
                    signature: self.signature(signature),
                    package: self.type_name(package),
                });
            }),
            Contents::Functor(functor) => {
                let functor = Functor {
                    parameter: functor.parameter.as_ref().map(|it| self.signature(it)),
                    result: self.signature(&functor.result),
                    frame: functor.frame.clone(),
                    code: self.access(&functor.code),
                };
                Module { identity: module.identity.clone(), ..functor.into() }
            }
        };
        module.identity.iter_mut().for_each(|identity| self.of.ty(identity));
        module
    }

    fn signature(&self, signature: &Signature) -> Signature {
        let bound = signature.bound.iter().filter(|it| !self.of.has(&it.global)).map(|it| {
            let constructors = it.constructors.iter().map(|it| self.of.declared(it)).collect();
            let mut meaning = it.meaning.clone();
            meaning.iter_mut().for_each(|meaning| self.of.ty(meaning));
            Declaration { constructors, meaning, ..it.clone() }
        });
        Signature { bound: bound.collect(), module: self.module(&signature.module) }
    }

    /// Only a value from a signature or a functor's body is indirect, so only that can change.
    fn value(&self, value: &Value) -> Value {
        let Value::Indirect(indirect) = value else { return value.clone() };
        let mut indirect =
            Indirect { access: self.access(&indirect.access), ..Indirect::of(value) };
        indirect
            .replacing
            .extend((!self.replacements.is_empty()).then(|| self.replacements.clone()));
        indirect.into()
    }

    fn access(&self, access: &Access) -> Access {
        match (access, &self.of.frame) {
            (Access::Frame(frame), Some((applied, place))) if frame == applied => place.clone(),
            (Access::Slot(array, index), Some(_)) => {
                Access::Slot(self.access(array).into(), *index)
            }
            (Access::Call(function, frame), Some(_)) => {
                Access::Call(function.clone(), self.access(frame).into())
            }
            _ => access.clone(),
        }
    }

    fn type_name(&self, original: &TypeName) -> TypeName {
        let mut name = original.clone();
        let row = types::head(&name.body).and_then(|(data, _)| self.of.rows.get(&data));
        name.is_own &= row.is_none_or(|row| row.is_new);
        self.of.ty(&mut name.body);
        let renamed =
            name.alias.as_ref().and_then(types::head).and_then(|it| self.of.aliases.get(&it.0));
        if let Some(renamed) = renamed {
            name.alias = renamed.clone();
        } else if name.body != original.body {
            name.alias = row.filter(|_| original.is_own).and_then(|row| row.alias.clone());
        }
        name.members = name.members.iter().map(|it| self.of.declared(it)).collect();
        match &mut name.definition {
            Definition::Variant(all) => *all = all.iter().map(|it| self.constructor(it)).collect(),
            Definition::Record(record) => *record = self.record(record),
            Definition::Private(ty) => self.of.ty(ty),
            Definition::Hidden | Definition::Extensible => {}
        }
        name
    }

    fn renamed(&self, constructor: &Global) -> Global {
        self.of.constructors.get(constructor).unwrap_or(constructor).clone()
    }

    fn constructor(&self, constructor: &Constructor) -> Constructor {
        let extension = constructor.extension.as_ref().map(|extension| {
            let declared = self.of.declared(&extension.declared);
            let identity = self.access(&extension.identity);
            Extension { declared, identity, is_static: extension.is_static }.into()
        });
        Constructor { global: self.renamed(&constructor.global), extension, ..constructor.clone() }
    }

    fn record(&self, record: &Record) -> Record {
        Record { constructor: self.renamed(&record.constructor), ..record.clone() }
    }
}
