//! Type synonyms, and the little that is done with types before the checker has them.

use std::sync::Arc;

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{Alias, ItemKind, Name, Path, Predicate, Scheme, Type, TypeKind};
use rustc_hash::FxHashSet;

use super::interface::{InstanceHead, Methods};
use super::{Lowerer, shape};
use crate::entity::{Global, Variable};
use crate::syntax::{Field, Node, Written};

impl Lowerer<'_> {
    pub(super) fn synonym(&mut self, node: Node) {
        let (name, parameters) = shape::head(node);
        let outside = self.enter();
        let parameters = self.bind_type_variables(parameters);
        let ty = self.closed_type(node.required(Field::Type));
        self.leave(outside);
        let alias = Alias { name: name.at().ident(Written::of(name).text), parameters, ty };
        self.push(node.at(), ItemKind::Alias(alias));
    }

    /// Makes the synonyms declared so far available to [`expand`](Self::expand), all but one of
    /// each cycle.
    pub(super) fn break_synonym_cycles(&mut self) {
        let aliases = self.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Alias(alias) => Some(alias.clone()),
            _ => None,
        });
        // In reverse, so that the one that closes a cycle is the first written.
        for alias in Vec::from_iter(aliases).into_iter().rev() {
            let name = Arc::clone(&alias.name.name.text);
            if self.mentions(&alias.ty, &name, &mut FxHashSet::default()) {
                let message = format!("the type synonym `{name}` is defined in terms of itself");
                self.error(Code::INFINITE_TYPE, alias.name.span, message);
            } else {
                self.facts.synonyms.insert(name, alias);
            }
        }
    }

    fn mentions(&self, ty: &Type, name: &str, seen: &mut FxHashSet<Arc<str>>) -> bool {
        let mut found = false;
        rewrite(&mut ty.clone(), &mut |ty| {
            if let TypeKind::Named(Path { module: None, name: Name { text, .. }, .. }, _) = &ty.kind
            {
                let alias = self.facts.synonyms.get(text).filter(|_| seen.insert(text.clone()));
                found |=
                    &**text == name || alias.is_some_and(|it| self.mentions(&it.ty, name, seen));
            }
        });
        found
    }

    /// A type with no synonym at its head.
    pub(crate) fn expand(&self, ty: &Type) -> Type {
        let TypeKind::Named(path, arguments) = &ty.kind else { return ty.clone() };
        let facts = match &path.module {
            Some(module) => self.reachable.get(module).map(|facts| &**facts),
            None => Some(&self.facts),
        };
        let alias = facts.and_then(|facts| facts.synonyms.get(&path.name.text));
        let Some(alias) = alias.filter(|alias| alias.parameters.len() <= arguments.len()) else {
            return ty.clone();
        };
        let mut body = alias.ty.clone();
        relocate(&mut body, path.module.as_ref());
        rewrite(&mut body, &mut |part| part.span = ty.span);
        let names = alias.parameters.iter().map(|parameter| &parameter.name);
        substitute(&mut body, &Vec::from_iter(names.zip(arguments)));
        apply(&mut body, arguments[alias.parameters.len()..].to_vec());
        self.expand(&body)
    }

    /// What a path that this module wrote refers to.
    pub(crate) fn global_of(&self, path: &Path) -> Global {
        let module = path.module.as_ref().unwrap_or(&self.module).clone();
        Global { module, name: Arc::clone(&path.name.text) }
    }

    /// The methods of a class, exported or not.
    pub(crate) fn methods_of(&self, class: &Global) -> Option<Methods> {
        let (module, facts) = match self.reachable.get(&class.module) {
            Some(facts) => (Some(&class.module), &**facts),
            None => (None, &self.facts),
        };
        let (parameters, mut methods) = facts.classes.get(&class.name)?.clone();
        for (_, scheme) in &mut methods {
            scheme.context.iter_mut().for_each(|it| relocate_predicate(it, module));
            relocate(&mut scheme.ty, module);
        }
        Some((parameters, methods))
    }

    /// The library keeps only overloaded signatures, since a type argument can decide nothing else.
    pub(crate) fn record_signature(&mut self, name: &Arc<str>, scheme: &Scheme) {
        if !(self.source.is_library && scheme.context.is_empty()) {
            self.facts.signatures.insert(Arc::clone(name), scheme.clone());
        }
    }

    /// The declared type of a method or a definition, and its variables in the order of their
    /// type arguments.
    pub(crate) fn signature_of(&self, variable: &Variable) -> Option<(Vec<Name>, Type)> {
        let Global { module, name } = &variable.global;
        let (mut variables, scheme) = match (&variable.parent, self.reachable.get(module)) {
            (Some(class), _) => {
                let (parameters, methods) = self.methods_of(class)?;
                (parameters, methods.into_iter().find(|(method, _)| method == name)?.1)
            }
            (None, Some(facts)) => {
                let mut scheme = facts.signatures.get(name)?.clone();
                relocate(&mut scheme.ty, Some(module));
                (Vec::new(), scheme)
            }
            (None, None) => (Vec::new(), self.facts.signatures.get(name)?.clone()),
        };
        variables.extend(scheme.variables.into_iter().map(|it| it.name));
        Some((variables, scheme.ty))
    }

    /// The instances of a class that are imported, or have been declared here so far.
    pub(crate) fn instances_of(&self, class: &Global) -> Vec<InstanceHead> {
        let imported = self.reachable.iter().map(|(module, facts)| (Some(module), &**facts));
        let mut found = Vec::new();
        for (module, facts) in imported.chain([(None, &self.facts)]) {
            for instance in
                facts.instances.iter().filter(|it| it.head.class.name.text == class.name)
            {
                let mut instance = instance.clone();
                for predicate in instance.context.iter_mut().chain([&mut instance.head]) {
                    relocate_predicate(predicate, module);
                }
                found.extend((self.global_of(&instance.head.class) == *class).then_some(instance));
            }
        }
        found
    }
}

/// Replaces type variables.
pub(crate) fn substitute(ty: &mut Type, meanings: &[(&Name, &Type)]) {
    rewrite(ty, &mut |ty| {
        if let TypeKind::Variable(name, arguments) = &mut ty.kind
            && let Some(&(_, meaning)) = meanings.iter().find(|(variable, _)| *variable == name)
        {
            let arguments = std::mem::take(arguments);
            ty.kind = meaning.kind.clone();
            apply(ty, arguments);
        }
    });
}

/// Makes a type that `module` wrote mean the same here.
fn relocate(ty: &mut Type, module: Option<&Arc<str>>) {
    rewrite(ty, &mut |ty| match &mut ty.kind {
        TypeKind::Named(path, _) => qualify(path, module),
        TypeKind::Forall(scheme) => {
            scheme.context.iter_mut().for_each(|it| qualify(&mut it.class, module));
        }
        _ => {}
    });
}

fn relocate_predicate(predicate: &mut Predicate, module: Option<&Arc<str>>) {
    qualify(&mut predicate.class, module);
    predicate.arguments.iter_mut().for_each(|argument| relocate(argument, module));
}

fn qualify(path: &mut Path, module: Option<&Arc<str>>) {
    path.module = path.module.take().or(module.cloned());
}

fn apply(ty: &mut Type, more: Vec<Type>) {
    if let TypeKind::Builtin(_, arguments)
    | TypeKind::Named(_, arguments)
    | TypeKind::Variable(_, arguments) = &mut ty.kind
    {
        arguments.extend(more);
    }
}

/// Visits every part of a type, the innermost first.
pub(crate) fn rewrite(ty: &mut Type, visit: &mut impl FnMut(&mut Type)) {
    match &mut ty.kind {
        TypeKind::Builtin(_, arguments)
        | TypeKind::Named(_, arguments)
        | TypeKind::Variable(_, arguments) => {
            arguments.iter_mut().for_each(|argument| rewrite(argument, visit));
        }
        TypeKind::Function(_, from, to) => {
            rewrite(from, visit);
            rewrite(to, visit);
        }
        TypeKind::Forall(scheme) => {
            let context =
                scheme.context.iter_mut().flat_map(|it: &mut Predicate| &mut it.arguments);
            context.chain([&mut scheme.ty]).for_each(|ty| rewrite(ty, visit));
        }
        TypeKind::Variant(_) | TypeKind::Hole | TypeKind::Error => {}
    }
    visit(ty);
}

/// Whether a type has a variable for which `wanted` holds.
pub(crate) fn has_variable(ty: &Type, wanted: impl Fn(&Name) -> bool) -> bool {
    let mut found = false;
    rewrite(&mut ty.clone(), &mut |ty| {
        found |= matches!(&ty.kind, TypeKind::Variable(name, _) if wanted(name));
    });
    found
}
