//! Finding what a path means, and explaining why it means nothing.

use std::iter;
use std::sync::Arc;

use frontdoor_sdk::surface::{Name, Namespace, Problem, Span};
use frontdoor_sdk::{Code, Diagnostic, suggest};
use rustc_hash::FxHashSet;

use super::functor::Argument;
use super::{Lowerer, explained, file_identity};

use crate::env::{Entry, Env, Global, Member, Viewer};
use crate::library::{self, STDLIB};
use crate::module::{Contents, Module};
use crate::syntax::{Field, Kind, Node, Shape};
use crate::types::NOWHERE;

/// Hints take time in proportion to the file, so they stop after this many diagnostics.
const MAX_HINTS: usize = 100;

/// A use of a name.
#[derive(Clone, Copy)]
pub(super) struct Mention<'t> {
    pub(super) qualifier: Option<Node<'t>>,
    pub(super) text: &'t str,
    pub(super) span: Span,
}

impl<'t> Mention<'t> {
    /// The mention that a path, or a lone name or operator, makes.
    pub(super) fn of(path: Node<'t>) -> Self {
        let (qualifier, name) = match path.kind() {
            Kind::ParenthesizedOperator => (None, path),
            _ => path.split(),
        };
        Self { qualifier, text: name.spelling(), span: path.span() }
    }

    /// A name that syntax stands for, as `[a]` does for `::`.
    pub(super) fn implied(text: &'t str, span: Span) -> Self {
        Self { qualifier: None, text, span }
    }

    fn written(self) -> String {
        match self.qualifier {
            Some(qualifier) => format!("{}.{}", qualifier.text(), self.text),
            None => self.text.to_owned(),
        }
    }
}

/// Each lookup gives `None` only after something has been reported.
impl<'t> Lowerer<'t> {
    /// What a name means.
    pub(super) fn find<T: Member>(&mut self, mention: Mention<'t>) -> Option<T> {
        let module = self.qualifier(mention)?;
        self.find_in(module.as_deref(), mention)
    }

    /// What a constructor or field means, and then all else that a known type could make it mean.
    pub(super) fn choices<T: Member>(
        &mut self,
        mention: Mention<'t>,
        key: fn(&T) -> &Global,
    ) -> Option<Choices<T>> {
        let module = self.qualifier(mention)?;
        let is_only_elsewhere = module.is_none()
            && !self.env.is_foggy()
            && !self.damaged
            && self.env.all::<T>(mention.text, self.viewer).next().is_none()
            && self.elsewhere::<T>(mention.text).next().is_some();
        if !is_only_elsewhere {
            self.find_in::<T>(module.as_deref(), mention)?;
        }
        let env = module.as_deref().unwrap_or(&self.env);
        let mut all: Vec<&T> = known(env.all(mention.text, self.viewer)).collect();
        let mut in_scope = all.len();
        if module.is_none() {
            all.extend(self.elsewhere::<T>(mention.text));
        }
        if all.len() > 1 {
            let mut seen = FxHashSet::default();
            let mut beyond = all.split_off(in_scope);
            all.retain(|&choice| seen.insert(key(choice)));
            in_scope = all.len();
            beyond.retain(|&choice| seen.insert(key(choice)));
            all.append(&mut beyond);
        }
        Some(Choices { all: all.into_iter().cloned().collect(), in_scope })
    }

    /// The module that a path names.
    pub(super) fn module(&mut self, path: Node<'t>) -> Option<Module> {
        if let (Some(functor), argument) = path.split()
            && path.has("(")
        {
            let (functor, argument) =
                (self.module(functor), Argument::Module(self.module(argument)?));
            // No code is kept, so the argument's values go unchecked.
            return self.local(|this| this.apply(path.at(), &functor?, argument, false)).1;
        }
        let mention = Mention::of(path);
        let outer = self.qualifier(mention)?;
        let env = outer.as_deref().unwrap_or(&self.env);
        let is_stdlib =
            |module: &Arc<Env>| self.files.get(STDLIB).is_some_and(|it| Arc::ptr_eq(it, module));
        let is_bound = env.all::<Module>(mention.text, self.viewer).next().is_some();
        if is_bound || env.is_foggy() || !outer.as_ref().is_none_or(is_stdlib) {
            return self.find_in(outer.as_deref(), mention);
        }

        let library = library::qualify(mention.text);
        let is_hidden = self.viewer == Viewer::User && library::is_private(mention.text);
        let names = [outer.is_none().then_some(mention.text), (!is_hidden).then_some(&library)];
        let found = names.into_iter().flatten().find_map(|name| self.files.get_key_value(name));
        if let Some((name, module)) = found {
            let (name, module) = (Arc::clone(name), Arc::clone(module));
            self.import(mention.span, &name);
            let identity = NOWHERE.named(file_identity(&name).path(NOWHERE), []);
            let identity = Some(identity).filter(|_| !module.is_foggy());
            return Some(Module { identity, contents: Contents::Structure(module) });
        }
        if library::real_modules().any(|real| real == mention.text) {
            let message = format!("the library module `{}` is not supported", mention.text);
            self.error(Code::UNSUPPORTED, path, message);
            return None;
        }
        self.find_in(outer.as_deref(), mention)
    }

    /// The module to look in, or `Some(None)` for the current scope.
    pub(super) fn qualifier(&mut self, mention: Mention<'t>) -> Option<Option<Arc<Env>>> {
        match mention.qualifier {
            Some(path) => self.module(path).and_then(|it| self.structure_of(path, &it)).map(Some),
            None => Some(None),
        }
    }

    pub(super) fn find_in<T: Member>(
        &mut self,
        module: Option<&Env>,
        mention: Mention<'t>,
    ) -> Option<T> {
        let env = module.unwrap_or(&self.env);
        let entry = env.all::<T>(mention.text, self.viewer).next();
        let diagnostic = match entry {
            Some(Entry::Known(meaning)) => return Some(meaning.clone()),
            Some(Entry::Reported) => return None,
            Some(Entry::Lacking(module)) => lacking(mention.span, module, mention.text),
            None if env.is_foggy() || self.damaged => return None,
            None => self.unbound::<T>(env, mention),
        };
        self.report(diagnostic);
        None
    }

    /// Everything of one kind that some path can name here.
    pub(super) fn visible<T: Member>(&self) -> Vec<T> {
        let mut pending =
            Vec::from_iter(self.files.values().map(|file| &**file).chain([&self.env]));
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        while let Some(env) = pending.pop() {
            if seen.insert(std::ptr::from_ref(env)) {
                found.extend(env.members::<T>().map(|(_, member)| member.clone()));
                pending.extend(env.members::<Module>().filter_map(|it| Some(&**it.1.structure()?)));
            }
        }
        found
    }

    /// What a spelling means inside the modules that this file defines or uses.
    fn elsewhere<'s, T: Member + 's>(&'s self, text: &'s str) -> impl Iterator<Item = &'s T> {
        let modules = iter::once(&self.nested).chain(self.files.values().map(|file| &**file));
        known(modules.flat_map(move |module| module.all(text, self.viewer)))
    }

    fn unbound<T: Member>(&self, env: &Env, mention: Mention<'t>) -> Diagnostic {
        let (text, is_plain) = (mention.text, mention.qualifier.is_none());
        let name = Name::from(&*mention.written());
        let problem = Problem::Unbound { namespace: T::NAMESPACE, name, suggestion: None };
        let diagnostic = explained(mention.span, problem);
        if self.diagnostics.len() > MAX_HINTS {
            return diagnostic;
        }
        let enclosing = self.defining.iter().rfind(|name| name.spelling() == text);
        if let Some(name) = enclosing.filter(|_| is_plain && T::NAMESPACE == Namespace::Value) {
            return diagnostic
                .label(name.span(), "not in scope until its `let` ends")
                .note("to make the definition recursive, write `let rec`");
        }
        if let Some(later) = self.later_definition(T::NAMESPACE, mention).filter(|_| is_plain) {
            return diagnostic
                .label(later, "defined later, here")
                .note("a name is in scope only after its definition");
        }
        let qualifier = mention.qualifier.map_or("", Node::text);
        if self.files.contains_key(qualifier)
            && qualifier != STDLIB
            && library::real_modules().any(|real| real == qualifier)
        {
            return diagnostic
                .note(format!("a file beside this one hides the library's `Stdlib.{qualifier}`"));
        }
        let is_module = is_plain && T::NAMESPACE == Namespace::Module;
        let library = library::real_modules().filter(|_| is_module).map(|name| -> &str { name });
        match suggest(text, env.spellings::<T>().chain(library)) {
            None if is_module => {
                diagnostic.note("a module `Foo` is looked for in `foo.ml`, beside the main file")
            }
            similar => diagnostic.suggestion(similar),
        }
    }

    /// Where an item at the top of the file, further on, defines the name.
    fn later_definition(&self, namespace: Namespace, mention: Mention<'t>) -> Option<Span> {
        let later = self.root.children().filter(|item| item.span().start > mention.span.start);
        let mut names = later.flat_map(Node::children).flat_map(|binding| {
            let name = match (namespace, binding.kind()) {
                (Namespace::Value, Kind::LetBinding) => binding.field(Field::Pattern),
                (Namespace::Type, Kind::TypeBinding) => binding.field(Field::Name),
                (Namespace::Module, Kind::ModuleBinding) => binding.child(Kind::ModuleName),
                _ => None,
            };
            let kind = match (namespace, binding.kind()) {
                (Namespace::Constructor, Kind::TypeBinding | Kind::ConstructorDeclaration) => {
                    Some(Kind::ConstructorName)
                }
                (Namespace::Field, Kind::TypeBinding) => Some(Kind::FieldName),
                _ => None,
            };
            let inner = kind.map(|kind| binding.descendants().filter(move |it| it.kind() == kind));
            name.into_iter().chain(inner.into_iter().flatten())
        });
        names.find(|name| name.spelling() == mention.text).map(Node::span)
    }
}

/// The meanings of a constructor or a field, the default first. There is at least one.
pub(super) struct Choices<T> {
    pub(super) all: Vec<T>,
    /// How many of them are in scope. Only a known type selects one of the others.
    pub(super) in_scope: usize,
}

pub(super) fn lacking(span: Span, module: &str, text: &str) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, span, format!("`{module}.{text}` is not supported"))
        .note("OCaml's library has it, but the one that is built in here does not")
}

fn known<'e, T: 'e>(entries: impl Iterator<Item = &'e Entry<T>>) -> impl Iterator<Item = &'e T> {
    entries.filter_map(|entry| match entry {
        Entry::Known(meaning) => Some(meaning),
        Entry::Lacking(_) | Entry::Reported => None,
    })
}
