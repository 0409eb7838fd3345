//! Rewrites the Core of lazy modules so that it makes fewer thunks.
//!
//! Sharing is kept: nothing is computed more often than before, and nothing that was not needed
//! is computed unless it is cheap and cannot fail. Thunks that are all needed may be evaluated in
//! another order.

mod binding;
mod inline;
mod occurrence;
mod simplify;
mod speculate;
mod strictness;

use frontdoor_surface::Evaluation;
use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use crate::tree::walk;
use crate::typed::{DefinitionId, ExprId, ExprKind, Global, Module, ModuleId, Operand, PatternId};
use crate::typed::{PatternKind, Program, Role};

type Definition = Global<DefinitionId>;

/// Takes a specialised program, in which every variable is bound only once.
pub(crate) fn improve(program: &mut Program, modules: &[ModuleId]) {
    let all = modules.iter().flat_map(|&module| {
        (0..program[module].definitions.len())
            .map(move |index| Global { module, id: DefinitionId::new(index) })
    });
    let is_root = |&id: &Definition| {
        program[id].evaluation == Evaluation::Eager
            || matches!(program[id].role, Role::Run | Role::Hook(_))
    };
    let roots: Vec<_> = all.filter(is_root).collect();
    simplify::simplify(program, &roots);
    let definitions = callees_first(program, &roots);
    strictness::mark_needed(program, &definitions);
    speculate::mark_cheap(program, &definitions);
}

pub(crate) fn is_lazy(module: &Module) -> bool {
    module.profile.evaluation == Evaluation::Lazy
}

/// What the roots reach, each after those that it mentions, cycles aside.
fn callees_first(program: &Program, roots: &[Definition]) -> Vec<Definition> {
    fn visit(
        program: &Program,
        id: Definition,
        seen: &mut FxHashSet<Definition>,
        order: &mut Vec<Definition>,
    ) {
        if seen.insert(id) {
            mentions(program, id).into_iter().for_each(|next| visit(program, next, seen, order));
            order.push(id);
        }
    }
    let (mut seen, mut order) = Default::default();
    roots.iter().for_each(|&root| visit(program, root, &mut seen, &mut order));
    order
}

fn mentions(program: &Program, id: Definition) -> IndexSet<Definition> {
    let mut found = IndexSet::new();
    walk(&program[id.module], program[id].value, |kind| {
        if let ExprKind::Global(id, _) = kind {
            found.insert(*id);
        }
    });
    found
}

/// Whether a pattern matches without looking at its subject.
fn is_plain(module: &Module, pattern: PatternId) -> bool {
    match module[pattern].kind {
        PatternKind::Wildcard => true,
        PatternKind::Bind(binder) => !module[binder].mutable,
        _ => false,
    }
}

fn all_lazy(operands: &[Operand]) -> bool {
    operands.iter().all(|operand| operand.evaluation == Evaluation::Lazy)
}

/// The lambdas with plain patterns that start an expression, outermost first.
fn lambdas(module: &Module, expr: ExprId) -> impl Iterator<Item = (ExprId, Evaluation, PatternId)> {
    let mut next = expr;
    std::iter::from_fn(move || match module[next].kind {
        ExprKind::Lambda(evaluation, pattern, body) if is_plain(module, pattern) => {
            Some((std::mem::replace(&mut next, body), evaluation, pattern))
        }
        _ => None,
    })
}

/// What those lambdas enclose.
fn body_of(module: &Module, expr: ExprId) -> ExprId {
    match lambdas(module, expr).last().map(|last| &module[last.0].kind) {
        Some(&ExprKind::Lambda(_, _, body)) => body,
        _ => expr,
    }
}

/// How many arguments a function surely takes before it does anything.
fn arity(program: &Program, module: &Module, expr: ExprId) -> usize {
    match module[expr].kind {
        ExprKind::Primitive(primitive) => primitive.operands().len(),
        ExprKind::Global(id, _) => lambdas(&program[id.module], program[id].value).count(),
        _ => lambdas(module, expr).count(),
    }
}
