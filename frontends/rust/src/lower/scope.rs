//! When values are dropped.
//!
//! A variable or temporary whose drop has effects is an *owner*. It is declared at the start of its
//! scope, with a flag that says whether it holds a value, and the scope is a `finally` that drops
//! its owners in reverse. So the same code serves the scope's end, a `break` and a panic. Each part
//! of an owner that is ever moved out has a flag too.

use frontdoor_sdk::surface::{Expr, ExprKind, Name, PatternKind, Statement};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::pattern::bindings;
use super::place::{Place, PlaceKind};
use super::term::Terms;
use crate::hir::LocalId;
use crate::ty::Ty;
use crate::typed;

/// The label that a `let` leaves by, with `false`, to run its `else`.
pub(super) const UNMATCHED: &str = "unmatched";

/// From a value to a part of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Step {
    /// A variant and one of its fields.
    Field(usize, usize),
    /// What a pointer leads to.
    Contents,
    Element(usize),
}

/// An owner, by its position among those of its function, or a part of one.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct MovePath {
    owner: usize,
    steps: Vec<Step>,
}

impl MovePath {
    pub(super) fn then(&self, step: Step) -> Self {
        Self { owner: self.owner, steps: [&self.steps[..], &[step]].concat() }
    }
}

struct Owner {
    name: Name,
    ty: Ty,
    /// The first is for the whole. A part's counts only while those of all around it are set.
    flags: Vec<(Vec<Step>, Name)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Variables,
    Temporaries,
}

struct Scope {
    holds: Holds,
    owners: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Owners {
    all: Vec<Owner>,
    scopes: Vec<Scope>,
    /// The parts of each owner that are moved out.
    moved_parts: FxHashMap<usize, Vec<Vec<Step>>>,
    /// The scope of each expression whose temporary outlives its statement.
    extended: FxHashMap<*const typed::Expr, usize>,
    /// Whether temporaries live for ever, as those that a constant refers to must.
    pub(super) are_immortal: bool,
}

impl Owners {
    /// What to write a function again with, if writing it has shown that parts need flags.
    pub(super) fn for_second_attempt(&mut self) -> Option<Self> {
        let moved_parts = std::mem::take(&mut self.moved_parts);
        (!moved_parts.is_empty()).then(|| Self { moved_parts, ..Self::default() })
    }

    fn innermost(&self, holds: Holds) -> usize {
        self.scopes.iter().rposition(|it| it.holds == holds).expect("a function has both scopes")
    }

    /// Whether the current statement has anything to drop.
    pub(super) fn has_temporaries(&self) -> bool {
        !self.scopes[self.innermost(Holds::Temporaries)].owners.is_empty()
    }

    /// The flags of a path and of the parts inside it.
    fn flags_within(&self, path: &MovePath) -> impl Iterator<Item = &(Vec<Step>, Name)> {
        self.all[path.owner].flags.iter().filter(|(steps, _)| steps.starts_with(&path.steps))
    }

    pub(super) fn flag(&self, path: &MovePath) -> Option<Name> {
        self.flags_within(path).find(|(steps, _)| *steps == path.steps).map(|it| it.1.clone())
    }

    pub(super) fn is_taken_apart(&self, path: &MovePath) -> bool {
        self.flags_within(path).any(|(steps, _)| *steps != path.steps)
    }
}

impl Lowerer<'_, '_> {
    pub(super) fn with_variables(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.scoped(Holds::Variables, write)
    }

    pub(super) fn with_temporaries(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.scoped(Holds::Temporaries, write)
    }

    fn scoped(&mut self, holds: Holds, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        self.frame.owners.scopes.push(Scope { holds, owners: Vec::new() });
        let body = self.block(write);
        let owners = self.leave_scope();
        self.guard(&owners, body)
    }

    fn leave_scope(&mut self) -> Vec<usize> {
        self.frame.owners.scopes.pop().expect("scopes nest").owners
    }

    /// Declares owners before `body`, and drops them however it ends.
    fn guard(&mut self, owners: &[usize], body: Expr) -> Expr {
        if owners.is_empty() {
            return body;
        }
        let at = self.at;
        let mut declarations = Vec::new();
        for &owner in owners {
            let Owner { name, flags, .. } = &self.frame.owners.all[owner];
            declarations.push(Statement::Var(at.ident(name.clone()), at.cast(at.int(0))));
            let clear = |it: &(_, Name)| Statement::Var(at.ident(it.1.clone()), at.bool(false));
            declarations.extend(flags.iter().map(clear));
        }
        let drops = self.effects(|this| {
            owners.iter().rev().for_each(|&owner| this.drop_place(&this.owner_place(owner)));
        });
        at.block(declarations, at.expr(ExprKind::Finally(body.into(), drops.into())))
    }

    /// Lowers a `let`, whose temporaries end before the variables that it binds do. `write` may give
    /// code to run after those have ended, if it has left by [`UNMATCHED`].
    pub(super) fn let_scope(
        &mut self,
        pat: &typed::Pat,
        init: &typed::Expr,
        write: impl FnOnce(&mut Self) -> Option<Expr>,
    ) {
        let block = self.frame.owners.innermost(Holds::Variables);
        for temporary in typed::extended_temporaries(self.cx, pat, init) {
            self.frame.owners.extended.insert(temporary, block);
        }
        self.frame.owners.scopes.push(Scope { holds: Holds::Temporaries, owners: Vec::new() });
        let mark = self.frame.statements.len();
        let otherwise = write(self);
        let owners = self.leave_scope();
        if !owners.is_empty() {
            let mut inside = self.frame.statements.split_off(mark);
            bindings(pat).iter().for_each(|binding| self.hoist(binding.local, &mut inside));
            let mark = self.frame.statements.len();
            self.frame.statements.extend(inside);
            let body = self.close_block(mark, self.at.bool(true));
            let (at, guarded) = (self.at, self.guard(&owners, body));
            self.emit(match otherwise {
                Some(otherwise) => at.if_(at.labelled(UNMATCHED, guarded), at.unit(), otherwise),
                None => guarded,
            });
        }
    }

    /// Declares a variable here, and has the statement that bound it assign to it instead.
    fn hoist(&mut self, local: LocalId, statements: &mut [Statement]) {
        let (at, ty) = (self.at, self.frame.locals[&local].ty);
        let PlaceKind::Variable(name) = self.frame.locals[&local].kind.clone() else { return };
        for statement in statements {
            if let Statement::Let { pattern, value, .. } = statement
                && matches!(&pattern.kind, PatternKind::Bind(it) if it.name == name)
            {
                *statement = Statement::Do(at.set(&name, std::mem::replace(value, at.unit())));
                let placeholder = self.placeholder(ty);
                self.frame.statements.push(Statement::Var(at.ident(name.clone()), placeholder));
            }
        }
    }

    fn owner_place(&self, owner: usize) -> Place {
        let Owner { name, ty, .. } = &self.frame.owners.all[owner];
        let path = Some(MovePath { owner, steps: Vec::new() });
        Place { path, ..Place::new(*ty, PlaceKind::Variable(name.clone())) }
    }

    /// A new place, which is dropped at the end of a scope if it needs to be.
    fn own(&mut self, scope: usize, text: &str, ty: Ty, value: Option<Expr>) -> Place {
        if !self.needs_drop(ty) {
            let value = value.unwrap_or_else(|| self.placeholder(ty));
            return Place::new(ty, PlaceKind::Variable(self.variable(text, value)));
        }
        let owner = self.frame.owners.all.len();
        let parts = self.frame.owners.moved_parts.get(&owner).cloned().unwrap_or_default();
        let flags = [Vec::new()].into_iter().chain(parts).map(|it| (it, self.fresh("live")));
        let (flags, name) = (flags.collect(), self.fresh(text));
        self.frame.owners.all.push(Owner { name: name.clone(), ty, flags });
        self.frame.owners.scopes[scope].owners.push(owner);
        let place = self.owner_place(owner);
        if let Some(value) = value {
            self.emit(self.at.set(&name, value));
            self.note_filled(&place);
        }
        place
    }

    pub(super) fn own_variable(&mut self, text: &str, ty: Ty, value: Option<Expr>) -> Place {
        self.own(self.frame.owners.innermost(Holds::Variables), text, ty, value)
    }

    /// Puts a value in a place that lasts until the end of the statement.
    pub(super) fn temporary(&mut self, ty: Ty, value: Expr) -> Place {
        self.temporary_in(self.frame.owners.innermost(Holds::Temporaries), ty, value)
    }

    /// Evaluates an expression into a temporary, which lasts as long as its position says.
    pub(super) fn materialise(&mut self, expr: &typed::Expr) -> Place {
        let (ty, value) = (self.concrete(expr.ty), self.value(expr));
        match self.frame.owners.extended.get(&std::ptr::from_ref(expr)) {
            Some(&scope) => self.temporary_in(scope, ty, value),
            None => self.temporary(ty, value),
        }
    }

    fn temporary_in(&mut self, scope: usize, ty: Ty, value: Expr) -> Place {
        let place = if self.frame.owners.are_immortal {
            Place::new(ty, PlaceKind::Variable(self.variable("temporary", value)))
        } else {
            self.own(scope, "temporary", ty, Some(value))
        };
        Place { is_temporary: true, ..place }
    }

    pub(super) fn note_move(&mut self, place: &Place) {
        let Some(path) = &place.path else { return };
        if let Some(flag) = self.frame.owners.flag(path) {
            return self.emit(self.at.set(&flag, self.at.bool(false)));
        }
        let parts = self.frame.owners.moved_parts.entry(path.owner).or_default();
        if !parts.contains(&path.steps) {
            parts.push(path.steps.clone());
        }
    }

    pub(super) fn note_filled(&mut self, place: &Place) {
        let at = self.at;
        let flags = place.path.iter().flat_map(|path| self.frame.owners.flags_within(path));
        let stores = flags.map(|(_, flag)| Statement::Do(at.set(flag, at.bool(true))));
        self.frame.statements.extend(stores);
    }
}
