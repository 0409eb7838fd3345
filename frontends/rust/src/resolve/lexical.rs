//! What is in scope at a point inside an item: variables, labels, generic parameters and blocks.

use rustc_hash::FxHashMap;

use super::Resolver;
use super::scope::{Meaning, Namespace, ScopeId};
use crate::hir::{
    self, DefId, DefKind, ExprId, LabelId, LocalId, ParamId, ParamKind, PatId, Symbol,
};
use crate::syntax::ast::Name;
use crate::syntax::token::Context;

/// One level of what surrounds a point.
#[derive(Clone, Copy)]
pub(super) enum Rib {
    /// Nothing outside a module is in scope.
    Module(ScopeId),
    /// A block's items hide the variables that were in scope at its start, of which this is the number.
    Block(ScopeId, usize),
    /// An item sees no generic parameter from outside it.
    Item,
    Generics(DefId),
}

/// A body that is being made.
#[derive(Default)]
pub(super) struct BodyBuilder {
    pub exprs: Vec<hir::Expr>,
    pub pats: Vec<hir::Pat>,
    pub locals: Vec<hir::Local>,
    pub traits: Vec<DefId>,
    pub variables: Variables,
    /// What a `break` may leave, outermost first.
    pub targets: Vec<Target>,
    pub labels: u32,
}

pub(super) struct Target {
    pub name: Option<Name>,
    pub id: LabelId,
    pub kind: TargetKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TargetKind {
    Loop,
    /// `while` or `for`, which gives no value.
    Conditional,
    Block,
    /// Nothing can leave a closure.
    Closure,
}

/// The variables in scope.
#[derive(Default)]
pub(super) struct Variables {
    /// Each with the place of the last before it that has its spelling.
    stack: Vec<(Name, LocalId, Option<usize>)>,
    latest: FxHashMap<Symbol, usize>,
    /// How many were in scope at each macro that the body defines.
    pub at_macro: FxHashMap<DefId, usize>,
}

impl Variables {
    pub(super) fn count(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn push(&mut self, name: Name, local: LocalId) {
        let hidden = self.latest.insert(name.text, self.stack.len());
        self.stack.push((name, local, hidden));
    }

    pub(super) fn truncate(&mut self, count: usize) {
        for (name, _, hidden) in self.stack.drain(count..).rev() {
            match hidden {
                Some(place) => self.latest.insert(name.text, place),
                None => self.latest.remove(&name.text),
            };
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Name> {
        self.stack.iter().rev().map(|it| it.0)
    }
}

impl Resolver<'_> {
    /// Makes the body of a definition.
    pub(super) fn with_body(
        &mut self,
        def: DefId,
        make: impl FnOnce(&mut Self) -> (Vec<PatId>, ExprId),
    ) {
        let mut builder = BodyBuilder::default();
        for rib in
            self.ribs.clone().into_iter().rev().take_while(|it| !matches!(it, Rib::Module(_)))
        {
            if let Rib::Block(scope, _) = rib {
                builder.traits.extend(self.traits_in(scope));
            }
        }
        self.outer_bodies.push(std::mem::replace(&mut self.body, builder));
        let (params, value) = self.with_setting(super::types::Setting::BODY, make);
        let outer = self.outer_bodies.pop().expect("it was pushed above");
        let BodyBuilder { exprs, pats, locals, traits, .. } =
            std::mem::replace(&mut self.body, outer);
        self.bodies[def.index as usize] =
            Some(hir::Body { params, value, exprs, pats, locals, traits });
    }

    /// The variable that a name means, and its place among those in scope.
    pub(super) fn variable(&self, name: Name) -> Option<(usize, LocalId)> {
        let variables = &self.body.variables;
        let (mut next, mut context) = (variables.latest.get(&name.text).copied(), name.context);
        while let Some(place) = next {
            // What a macro writes sees what was in scope where the macro was defined.
            while let Some((inner, definition)) = self.macros.hygiene.unmark(context)
                && variables.at_macro.get(&definition).is_some_and(|&count| place < count)
            {
                context = inner;
            }
            let (candidate, local, hidden) = variables.stack[place];
            if candidate.context == context {
                return Some((place, local));
            }
            next = hidden;
        }
        None
    }

    /// Whether the use of a label means one that was declared.
    pub(super) fn is_same_label(&self, used: Name, declared: Name) -> bool {
        let at_definition = |&context: &Context| {
            let (inner, definition) = self.macros.hygiene.unmark(context)?;
            self.body.variables.at_macro.contains_key(&definition).then_some(inner)
        };
        used.text == declared.text
            && std::iter::successors(Some(used.context), at_definition)
                .any(|it| it == declared.context)
    }

    /// What a name means here.
    pub(super) fn lookup_here(&mut self, name: Name, namespace: Namespace) -> Option<Meaning> {
        let variable = if namespace == Namespace::Value { self.variable(name) } else { None };
        self.lookup_hiding(name.text, namespace, variable)
    }

    /// What a name means here, where it is also that of `variable`.
    pub(super) fn lookup_hiding(
        &mut self,
        name: Symbol,
        namespace: Namespace,
        variable: Option<(usize, LocalId)>,
    ) -> Option<Meaning> {
        let mut sees_generics = true;
        for index in (0..self.ribs.len()).rev() {
            let rib = self.ribs[index];
            if let Some((place, local)) = variable
                && !matches!(rib, Rib::Block(_, count) if place < count)
            {
                return Some(Meaning::Local(local));
            }
            let found = match rib {
                Rib::Module(scope) => {
                    return self.lookup_outward(scope, name, namespace).map(|it| it.meaning);
                }
                Rib::Block(scope, _) => {
                    self.lookup(scope, name, namespace, self.module()).map(|it| it.meaning)
                }
                Rib::Generics(owner) if sees_generics => self.generic(owner, name, namespace),
                Rib::Generics(_) => None,
                Rib::Item => {
                    sees_generics = false;
                    None
                }
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// What a name means among a definition's parameters. A lifetime counts as a type.
    pub(super) fn generic(
        &self,
        owner: DefId,
        name: Symbol,
        namespace: Namespace,
    ) -> Option<Meaning> {
        let def = self.def(owner);
        if name == "Self"
            && matches!(def.kind, DefKind::Impl(_) | DefKind::Struct(_) | DefKind::Enum(_))
        {
            return Some(Meaning::SelfType(owner));
        }
        let index = def.generics.params.iter().position(|param| {
            param.ident.name == name
                && matches!(param.kind, ParamKind::Const { .. }) == (namespace == Namespace::Value)
        })?;
        Some(Meaning::Param(ParamId { owner, index: index as u32 }))
    }

    /// The definitions whose generic parameters are in scope, innermost first.
    pub(super) fn generic_owners(&self) -> impl Iterator<Item = DefId> {
        self.ribs.iter().rev().take_while(|it| !matches!(it, Rib::Item)).filter_map(|rib| match rib
        {
            Rib::Generics(owner) => Some(*owner),
            _ => None,
        })
    }

    /// Whether a name is a generic parameter of an item that the current one is written inside.
    pub(super) fn is_outer_generic(&self, name: Symbol, namespace: Namespace) -> bool {
        self.ribs.iter().any(|rib| matches!(*rib, Rib::Generics(owner) if self.generic(owner, name, namespace).is_some()))
    }
}
