//! The memory of every question asked about one program's types.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use frontdoor_sdk::Diagnostic;
use rustc_hash::FxHashMap;

use super::{Ty, TyKind, constant, declared};
use crate::hir::{DefId, Program, Symbol};
use crate::{infer, traits, typed};

/// Answers questions lazily, so that only the part of the library that is reached costs anything.
pub(crate) struct Context<'p> {
    pub program: &'p Program,
    pub(super) declared: declared::Memos,
    pub(super) constants: constant::Memos,
    pub traits: traits::Memos,
    bodies: Memo<DefId, Option<Rc<typed::Body>>>,
    diagnostics: RefCell<Vec<Diagnostic>>,
    lints: RefCell<Vec<Diagnostic>>,
}

/// The answers to one kind of question.
pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, Option<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Copy + Eq + Hash, V: Clone> Memo<K, V> {
    /// For a question that does not depend on itself.
    pub(crate) fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        self.peek(key).unwrap_or_else(|| self.set(key, compute()))
    }

    /// Gives nothing if the question is asked while it is being answered.
    pub(crate) fn get_acyclic(&self, key: K, compute: impl FnOnce() -> V) -> Option<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone();
        }
        self.0.borrow_mut().insert(key, None);
        Some(self.set(key, compute()))
    }

    pub(crate) fn peek(&self, key: K) -> Option<V> {
        self.0.borrow().get(&key).cloned().flatten()
    }

    pub(crate) fn set(&self, key: K, value: V) -> V {
        self.0.borrow_mut().insert(key, Some(value.clone()));
        value
    }
}

impl<'p> Context<'p> {
    pub(crate) fn new(program: &'p Program) -> Self {
        Self {
            program,
            declared: Default::default(),
            constants: Default::default(),
            traits: Default::default(),
            bodies: Memo::default(),
            diagnostics: RefCell::default(),
            lints: RefCell::default(),
        }
    }

    /// The typed body of a function, constant or static, if it has one.
    pub(crate) fn body(&self, def: DefId) -> Option<Rc<typed::Body>> {
        let infer = || Some(Rc::new(infer::infer_body(self, def, self.program.body(def)?)));
        self.bodies.get_acyclic(def, infer).flatten()
    }

    pub(crate) fn report(&self, diagnostic: Diagnostic) {
        let mut all = self.diagnostics.borrow_mut();
        // A macro may repeat one mistake, and a bound is lowered again for each type that it names.
        if !all.iter().any(|it| it.span == diagnostic.span && it.message == diagnostic.message) {
            all.push(diagnostic);
        }
    }

    /// Reports an error that does not affect types, unless `#[allow]` around `def` names it.
    pub(crate) fn lint(&self, def: DefId, name: &str, diagnostic: Diagnostic) {
        let allows = |it: DefId| self.program[it].attributes.words.iter().any(|word| *word == name);
        if !self.program.ancestors(def).any(allows) {
            self.lints.borrow_mut().push(diagnostic);
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.diagnostics.borrow().is_empty()
    }

    /// What has been reported since this was last called.
    pub(crate) fn take_diagnostics(&self) -> Vec<Diagnostic> {
        // rustc runs its lints only on a program that has passed type checking.
        let (errors, lints) = (self.diagnostics.take(), self.lints.take());
        if errors.is_empty() { lints } else { errors }
    }

    pub(crate) fn name(&self, def: DefId) -> Symbol {
        self.program[def].ident.name
    }

    /// The item marked `#[lang = name]`.
    pub(crate) fn lang(&self, name: &str) -> DefId {
        self.program.lang(name).unwrap_or_else(|| panic!("the library defines `{name}`"))
    }

    /// A member of the trait marked `#[lang = name]`.
    pub(crate) fn lang_member(&self, name: &str, member: &str) -> DefId {
        let found = self.program.member(self.lang(name), Symbol::new(member));
        found.unwrap_or_else(|| panic!("the library defines `{name}::{member}`"))
    }

    /// The name in its `#[lang]` attribute, or else the empty string.
    pub(crate) fn lang_name(&self, def: DefId) -> &'static str {
        self.program[def].attributes.lang.map_or("", Symbol::as_str)
    }

    pub(crate) fn is_lang(&self, def: DefId, name: &str) -> bool {
        self.lang_name(def) == name
    }

    /// The `T` of a `Box<T>`.
    pub(crate) fn boxed(&self, ty: Ty) -> Option<Ty> {
        match ty.kind() {
            TyKind::Adt(def, args) if self.is_lang(def, "owned_box") => Some(args.types[0]),
            _ => None,
        }
    }

    /// What a reference or a `Box` points to.
    pub(crate) fn pointee(&self, ty: Ty) -> Option<Ty> {
        match ty.kind() {
            TyKind::Ref(_, _, target) => Some(target),
            _ => self.boxed(ty),
        }
    }
}
