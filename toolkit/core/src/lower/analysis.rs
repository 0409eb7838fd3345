//! Questions about Core that lowering asks before it writes any code.

use frontdoor_surface::{Evaluation, Primitive};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::typed::{
    Arm, BinderId, DefinitionId, ExprId, ExprKind, Global, Module, ModuleId, Operand,
};
use crate::typed::{PatternId, PatternKind, Program, Role, Statement};

/// When things happen as a program starts.
pub(super) struct Schedule {
    /// The modules that the entry needs, in the order of initialisation.
    pub(super) modules: Vec<ModuleId>,
    /// Whether any of them can make an implicit thunk.
    pub(super) lazy: bool,
    /// For each definition, the first of its module whose initialisation could run its code.
    earliest: FxHashMap<ModuleId, Vec<DefinitionId>>,
}

impl Schedule {
    pub(super) fn new(program: &Program, modules: Vec<ModuleId>) -> Self {
        Self {
            lazy: modules.iter().any(|&id| has_lazy_marks(&program[id])),
            earliest: modules.iter().map(|&id| (id, earliest_runs(id, &program[id]))).collect(),
            modules,
        }
    }

    /// Whether code in `reader` could need `target` before it has a value.
    pub(super) fn may_be_early(
        &self,
        program: &Program,
        reader: Global<DefinitionId>,
        target: Global<DefinitionId>,
    ) -> bool {
        let definition = &program[target];
        reader.module == target.module
            && self.earliest[&reader.module][reader.id.index()] <= target.id
            && definition.evaluation == Evaluation::Eager
            && !matches!(program[target.module][definition.value].kind, ExprKind::Lambda(..))
    }
}

/// The modules that the entry needs, in the order of initialisation.
pub(super) fn modules(program: &Program, entry: ModuleId) -> Vec<ModuleId> {
    let mut modules = Vec::new();
    after_imports(program, entry, &mut FxHashSet::default(), &mut modules);
    modules
}

fn after_imports(
    program: &Program,
    id: ModuleId,
    seen: &mut FxHashSet<ModuleId>,
    order: &mut Vec<ModuleId>,
) {
    if seen.insert(id) {
        program[id].imports.iter().for_each(|&import| after_imports(program, import, seen, order));
        order.push(id);
    }
}

fn has_lazy_marks(module: &Module) -> bool {
    let lazy = |operand: &Operand| operand.evaluation == Evaluation::Lazy;
    module.profile.evaluation == Evaluation::Lazy
        || module.definitions.iter().any(|definition| definition.evaluation == Evaluation::Lazy)
        || module.exprs.iter().any(|expr| match &expr.kind {
            ExprKind::Apply(_, operands)
            | ExprKind::Tuple(operands)
            | ExprKind::Construct(_, operands) => operands.iter().any(lazy),
            ExprKind::Update(_, _, operands) => operands.iter().flatten().any(lazy),
            ExprKind::Block(statements, _) => statements.iter().any(|statement| match statement {
                Statement::Let(_, operand) => lazy(operand),
                Statement::Rec(bindings) => bindings.iter().any(|binding| lazy(&binding.operand)),
                Statement::Do(_) => false,
            }),
            _ => false,
        })
}

fn earliest_runs(id: ModuleId, module: &Module) -> Vec<DefinitionId> {
    let mut earliest = vec![None; module.definitions.len()];
    let all = (0..earliest.len()).map(DefinitionId::new);
    // Imported code can call back into a method at any time.
    let is_method =
        |id: &DefinitionId| matches!(module[*id].role, Role::Method(_) | Role::Implementation(_));
    let mut pending: Vec<_> = all.clone().filter(is_method).collect();
    for root in all {
        pending.push(root);
        while let Some(definition) = pending.pop() {
            if earliest[definition.index()].is_none() {
                earliest[definition.index()] = Some(root);
                walk(module, module[definition].value, |kind| match kind {
                    ExprKind::Global(global, _) if global.module == id => pending.push(global.id),
                    _ => {}
                });
            }
        }
    }
    earliest.into_iter().flatten().collect()
}

/// Visits an expression and all of its parts, in no particular order.
pub(super) fn walk(module: &Module, root: ExprId, mut visit: impl FnMut(&ExprKind)) {
    let value = |operand: &Operand| operand.value;
    let parts = |arm: &Arm| arm.guard.into_iter().chain([arm.body]);
    let mut pending = vec![root];
    while let Some(expr) = pending.pop() {
        visit(&module[expr].kind);
        match &module[expr].kind {
            ExprKind::Literal(_)
            | ExprKind::Local(..)
            | ExprKind::Global(..)
            | ExprKind::Primitive(_)
            | ExprKind::Method(..)
            | ExprKind::Dictionary(_)
            | ExprKind::Error => {}
            ExprKind::Lambda(_, _, part)
            | ExprKind::Abstract(_, part)
            | ExprKind::Supply(part, _)
            | ExprKind::Field(part, ..)
            | ExprKind::SetLocal(_, part)
            | ExprKind::Loop(part)
            | ExprKind::Labelled(_, part)
            | ExprKind::Exit(_, part)
            | ExprKind::Delay(part) => pending.push(*part),
            ExprKind::SetField(a, _, _, b) | ExprKind::Finally(a, b) => pending.extend([a, b]),
            ExprKind::If(a, b, c) => pending.extend([a, b, c]),
            ExprKind::Array(elements) => pending.extend(elements),
            ExprKind::Tuple(operands) | ExprKind::Construct(_, operands) => {
                pending.extend(operands.iter().map(value));
            }
            ExprKind::Apply(head, operands) => {
                pending.extend(operands.iter().map(value).chain([*head]));
            }
            ExprKind::Update(base, _, operands) => {
                pending.extend(operands.iter().flatten().map(value).chain([*base]));
            }
            ExprKind::Match(head, arms) | ExprKind::Try(head, arms) => {
                pending.extend(arms.iter().flat_map(parts).chain([*head]));
            }
            ExprKind::Block(statements, result) => {
                pending.push(*result);
                for statement in statements {
                    match statement {
                        Statement::Let(_, operand) => pending.push(operand.value),
                        Statement::Rec(group) => {
                            pending.extend(group.iter().map(|binding| binding.operand.value));
                        }
                        Statement::Do(part) => pending.push(*part),
                    }
                }
            }
        }
    }
}

/// The expression inside any casts of it.
pub(super) fn uncast(module: &Module, mut expr: ExprId) -> ExprId {
    while let ExprKind::Apply(head, operands) = &module[expr].kind
        && let (ExprKind::Primitive(Primitive::Cast), [operand]) =
            (&module[*head].kind, &operands[..])
    {
        expr = operand.value;
    }
    expr
}

/// Whether evaluating part of `definition` plainly does nothing but give a value. The optimiser
/// finds the less plain cases.
pub(super) fn is_inert(
    program: &Program,
    schedule: &Schedule,
    definition: Global<DefinitionId>,
    expr: ExprId,
) -> bool {
    let module = &program[definition.module];
    let inert = |expr: ExprId| is_inert(program, schedule, definition, expr);
    match &module[uncast(module, expr)].kind {
        ExprKind::Literal(_)
        | ExprKind::Primitive(_)
        | ExprKind::Lambda(..)
        | ExprKind::Delay(_) => true,
        ExprKind::Global(target, _) => {
            program[*target].evaluation == Evaluation::Eager
                && !schedule.may_be_early(program, definition, *target)
        }
        ExprKind::Array(elements) => elements.iter().all(|&element| inert(element)),
        ExprKind::Tuple(operands) | ExprKind::Construct(_, operands) => {
            operands.iter().all(|operand| inert(operand.value))
        }
        _ => false,
    }
}

/// Whether matching a pattern always succeeds, and gives the same bindings whenever it is done.
pub(super) fn can_wait(program: &Program, module: &Module, pattern: PatternId) -> bool {
    let all = |parts: &[PatternId]| parts.iter().all(|&part| can_wait(program, module, part));
    match &module[pattern].kind {
        PatternKind::Wildcard | PatternKind::Bind(_) => true,
        PatternKind::As(inner, _) => can_wait(program, module, *inner),
        PatternKind::Tuple(parts) => all(parts),
        PatternKind::Construct(id, parts) => {
            let constructor = &program[*id];
            constructor.owner.is_some_and(|owner| program[id.module][owner].constructors.len() == 1)
                && constructor.fields.iter().all(|field| !field.mutable)
                && all(parts)
        }
        PatternKind::Literal(_)
        | PatternKind::Range(..)
        | PatternKind::Array(_)
        | PatternKind::Or(..) => false,
    }
}

/// The variables that a pattern binds.
pub(super) fn binders(module: &Module, pattern: PatternId) -> Vec<BinderId> {
    let (mut found, mut pending) = (Vec::new(), vec![pattern]);
    while let Some(pattern) = pending.pop() {
        match &module[pattern].kind {
            PatternKind::Wildcard | PatternKind::Literal(_) | PatternKind::Range(..) => {}
            PatternKind::Bind(binder) => found.push(*binder),
            PatternKind::As(inner, binder) => {
                found.push(*binder);
                pending.push(*inner);
            }
            PatternKind::Or(first, _) => pending.push(*first),
            PatternKind::Tuple(parts)
            | PatternKind::Array(parts)
            | PatternKind::Construct(_, parts) => pending.extend(parts),
        }
    }
    found.sort_unstable();
    found
}
