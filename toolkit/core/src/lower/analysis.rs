//! Questions about Core that lowering asks before it writes any code.

use frontdoor_surface::Evaluation;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tree::{uncast, walk};
use crate::typed::{BinderId, DefinitionId, ExprId, ExprKind, Global, Module, ModuleId, Operand};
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
pub(crate) fn modules(program: &Program, entry: ModuleId) -> Vec<ModuleId> {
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
    let is_lazy_binding = |statement: &Statement| match statement {
        Statement::Let(_, operand) => is_lazy(operand),
        Statement::Rec(bindings) => bindings.iter().any(|binding| is_lazy(&binding.operand)),
        Statement::Do(_) => false,
    };
    module.profile.evaluation == Evaluation::Lazy
        || module.definitions.iter().any(|definition| definition.evaluation == Evaluation::Lazy)
        || has_lazy_operands(module)
        || module.exprs.iter().any(
            |expr| matches!(&expr.kind, ExprKind::Block(all, _) if all.iter().any(is_lazy_binding)),
        )
}

/// Whether a module has any lazy argument or field.
pub(crate) fn has_lazy_operands(module: &Module) -> bool {
    module.exprs.iter().any(|expr| match &expr.kind {
        ExprKind::Apply(_, operands)
        | ExprKind::Tuple(operands)
        | ExprKind::Construct(_, operands) => operands.iter().any(is_lazy),
        ExprKind::Update(_, _, operands) => operands.iter().flatten().any(is_lazy),
        _ => false,
    })
}

fn is_lazy(operand: &Operand) -> bool {
    operand.evaluation == Evaluation::Lazy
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
        | PatternKind::Tag(..)
        | PatternKind::Array(_)
        | PatternKind::Or(..) => false,
    }
}

/// The variables of a pattern that name strict fields, and so are never thunks.
pub(super) fn strict_binders(
    program: &Program,
    module: &Module,
    pattern: PatternId,
) -> FxHashSet<BinderId> {
    let (mut found, mut pending) = (FxHashSet::default(), vec![(pattern, false)]);
    while let Some((pattern, strict)) = pending.pop() {
        match &module[pattern].kind {
            PatternKind::Bind(binder) if strict => _ = found.insert(*binder),
            PatternKind::As(inner, _) => pending.push((*inner, strict)),
            PatternKind::Tuple(parts) => pending.extend(parts.iter().map(|&part| (part, false))),
            PatternKind::Construct(id, parts) => {
                let strict = program[*id].fields.iter().map(|field| field.strict);
                pending.extend(parts.iter().copied().zip(strict));
            }
            _ => {}
        }
    }
    found
}
