//! Definitions: which are inlined, and which are copied to take more arguments.
//!
//! A function that returns a function is often applied to the arguments of both. Such a call goes
//! to a copy that takes them all at once. Nothing could have shared the closure in between.

use std::rc::Rc;

use frontdoor_surface::{Evaluation, Literal};
use rustc_hash::FxHashMap;

use super::binding::{Meaning, is_atom, is_constant};
use super::occurrence::Occurrences;
use super::simplify::{Call, Job, Scope, Simplifier, Source};
use super::{Definition, all_lazy, arity, is_lazy, lambdas, mentions};
use crate::tree::walk;
use crate::typed::{DefinitionId, ExprId, ExprKind, Global, Module, ModuleId, Program, Statement};

/// No bigger than an operator.
const SMALL: usize = 4;
/// The limit when an argument is a function, which may then be inlined in turn.
const HIGHER_ORDER: usize = 16;
/// The limit when every argument is a constructor, which may select an arm.
const SELECTED: usize = 40;
/// The limit for a function that is copied to take more arguments.
const WIDENED: usize = 1_000;
pub(super) const MAX_SURPLUS: usize = 2;
/// How far inlining may enlarge a definition. Engines are slow on huge functions.
const ROOM: usize = 1_000;

/// How far the simplifier has got with a definition.
#[derive(Clone)]
pub(super) enum Progress {
    /// It is being simplified, or is not lazy. It has this value.
    Opaque(ExprId),
    Done {
        occurrences: Rc<Occurrences>,
        copyable: bool,
    },
}

pub(super) fn count_mentions(program: &Program) -> FxHashMap<Definition, usize> {
    let mut counts = FxHashMap::default();
    for module in &program.modules {
        for definition in &module.definitions {
            walk(module, definition.value, |kind| {
                if let ExprKind::Global(id, _) = kind {
                    *counts.entry(*id).or_default() += 1;
                }
            });
        }
    }
    counts
}

/// Whether computing a value again would repeat no work: it only puts functions together.
fn is_function(program: &Program, module: &Module, expr: ExprId) -> bool {
    let is_lambda = |expr: ExprId| matches!(module[expr].kind, ExprKind::Lambda(..));
    let is_value = |expr| is_atom(program, module, expr) || is_function(program, module, expr);
    match &module[expr].kind {
        ExprKind::Apply(head, operands) => {
            operands.len() < arity(program, module, *head)
                && all_lazy(operands)
                && operands.iter().all(|operand| is_value(operand.value))
        }
        ExprKind::Block(statements, result) => {
            let defines_functions = |statement: &Statement| match statement {
                Statement::Rec(group) => group.iter().all(|it| is_lambda(it.operand.value)),
                Statement::Let(..) | Statement::Do(_) => false,
            };
            statements.iter().all(defines_functions) && is_value(*result)
        }
        _ => is_lambda(expr),
    }
}

impl Simplifier<'_> {
    pub(super) fn enter(
        &mut self,
        module: ModuleId,
        occurrences: Rc<Occurrences>,
        unique: bool,
    ) -> usize {
        self.job.scopes.push(Scope { module, occurrences, meanings: FxHashMap::default(), unique });
        self.job.scopes.len() - 1
    }

    fn source(&mut self, module: ModuleId, expr: ExprId, unique: bool) -> Source {
        let occurrences = Occurrences::new(&self.program[module], expr);
        self.job.fuel += occurrences.size;
        Source { scope: self.enter(module, occurrences.into(), unique), expr }
    }

    /// Simplifies a definition, unless that has been started.
    pub(super) fn finish(&mut self, id: Definition) {
        if !self.progress.contains_key(&id) {
            self.rewrite(id, None);
        }
    }

    fn rewrite(&mut self, id: Definition, takes: Option<usize>) {
        let mut value = self.program[id].value;
        self.progress.insert(id, Progress::Opaque(value));
        if !is_lazy(&self.program[id.module]) {
            return mentions(self.program, id).into_iter().for_each(|next| self.finish(next));
        }
        // The second round removes the bindings whose uses the first has removed.
        for (takes, room, first) in [(takes, ROOM, true), (None, ROOM / 4, false)] {
            let outer = std::mem::replace(&mut self.job, Job::new(id.module, room));
            let source = self.source(id.module, value, first && takes.is_none());
            value = match takes {
                Some(takes) => self.function_of(source, takes),
                None => self.copy(source),
            };
            self.job = outer;
        }
        let module = &mut self.program.modules[id.module.index()];
        module.definitions[id.id.index()].value = value;
        let mut copyable = true;
        walk(module, value, |kind| match kind {
            ExprKind::Global(mentioned, _) => copyable &= *mentioned != id,
            ExprKind::Literal(Literal::String(_)) => copyable = false,
            _ => {}
        });
        let occurrences = Occurrences::new(module, value).into();
        self.progress.insert(id, Progress::Done { occurrences, copyable });
    }

    /// Whether a definition is a lazy value that only one place mentions.
    pub(super) fn is_movable(&self, id: Definition) -> bool {
        let (module, definition) = (&self.program[id.module], &self.program[id]);
        self.mentions.get(&id) == Some(&1)
            && !self.progress.contains_key(&id)
            && definition.evaluation == Evaluation::Lazy
            && module.profile == self.written().profile
            && !matches!(module[definition.value].kind, ExprKind::Lambda(..))
    }

    /// Writes a call of a definition. If the mention is `unique`, no other copy of it is made.
    pub(super) fn global(&mut self, mut id: Definition, unique: bool, call: Call) -> ExprId {
        if unique && !self.job.repeated && self.is_movable(id) {
            // A global would hold its value for ever, however long a stream that is.
            let source = self.source(id.module, self.program[id].value, true);
            return self.apply(source, call);
        }
        self.finish(id);
        if let Some(source) = self.unfolding(id, &call) {
            return self.apply(source, call);
        }
        let (module, value) = (&self.program[id.module], self.program[id].value);
        if let ExprKind::Primitive(primitive) = module[value].kind {
            let head = self.out().add_expr(call.span, ExprKind::Primitive(primitive));
            return self.call(head, call);
        }
        id = self.widen(id, call.arguments.len()).unwrap_or(id);
        let head = self.out().add_expr(call.span, ExprKind::Global(id, Vec::new()));
        self.call(head, call)
    }

    /// The code of a definition, if it is worth inlining at this call.
    fn unfolding(&mut self, id: Definition, call: &Call) -> Option<Source> {
        let Progress::Done { occurrences, copyable: true } = self.progress[&id].clone() else {
            return None;
        };
        let (module, value) = (&self.program[id.module], self.program[id].value);
        if module.profile != self.written().profile {
            return None;
        }
        let (given, size) = (call.arguments.len(), occurrences.size);
        let parameters: Vec<_> = lambdas(module, value).map(|it| it.1).collect();
        let shapes = call.arguments.iter().map(|&it| self.shape(it));
        let has_lambda = shapes.clone().any(|it| matches!(it, ExprKind::Lambda(..)));
        let has_function = shapes.clone().any(|it| match *it {
            ExprKind::Global(id, _) => {
                arity(self.program, &self.program[id.module], self.program[id].value) > 0
            }
            _ => matches!(it, ExprKind::Lambda(..) | ExprKind::Primitive(_)),
        });
        let worthwhile = if parameters.is_empty() {
            let is_alias = self.program[id].evaluation == Evaluation::Lazy
                && is_atom(self.program, module, value);
            is_alias || given > 0 && size <= SMALL && is_function(self.program, module, value)
        } else if given >= parameters.len() {
            size <= SMALL
                || size <= HIGHER_ORDER && (has_function || given > parameters.len())
                || size <= SELECTED
                    && shapes.clone().all(|it| matches!(it, ExprKind::Construct(..)))
        } else {
            let waits = parameters.iter().all(|&it| it == Evaluation::Lazy);
            size <= HIGHER_ORDER && has_lambda && given + 1 == parameters.len() && waits
        };
        if !worthwhile {
            return None;
        }
        let folds = given > 0 && call.arguments.iter().all(|&it| self.is_constant(it));
        // Inlining a function that calls its arguments also draws in code that was in thunks.
        let is_operator = size <= SMALL && !occurrences.applies();
        let growth = if folds || is_operator { 0 } else { size };
        (self.job.fuel, self.job.room) =
            (self.job.fuel.checked_sub(1)?, self.job.room.checked_sub(growth)?);
        Some(Source { scope: self.enter(id.module, occurrences, false), expr: value })
    }

    fn is_constant(&self, argument: Source) -> bool {
        let source = self.resolve(argument);
        is_constant(self.program, self.module_of(source), source.expr)
    }

    /// The outside of an argument.
    fn shape(&self, argument: Source) -> &ExprKind {
        let source = self.resolve(argument);
        if let ExprKind::Local(binder, _) = self.kind(source)
            && let Meaning::Atom(atom) = self.job.scopes[source.scope].meanings[binder]
        {
            return &self.written()[atom].kind;
        }
        self.kind(source)
    }

    /// The copy of a function that takes this many arguments, if that is more than it takes.
    fn widen(&mut self, id: Definition, given: usize) -> Option<Definition> {
        let module = &self.program[id.module];
        let (value, size) = match &self.progress[&id] {
            Progress::Opaque(value) => (*value, 0),
            Progress::Done { occurrences, .. } => (self.program[id].value, occurrences.size),
        };
        let arity = lambdas(module, value).count();
        let takes = given.min(arity.max(1) + MAX_SURPLUS);
        let is_original = self.mentions.contains_key(&id);
        if takes <= arity || size > WIDENED || !is_original || !is_lazy(module) {
            return None;
        }
        if let Some(&copy) = self.widened.get(&(id, takes)) {
            return Some(copy);
        }
        if !is_function(self.program, module, value) {
            return None;
        }
        let definitions = &mut self.program.modules[id.module.index()].definitions;
        let copy = Global { module: id.module, id: DefinitionId::new(definitions.len()) };
        definitions.push(definitions[id.id.index()].clone());
        self.widened.insert((id, takes), copy);
        self.rewrite(copy, Some(takes));
        Some(copy)
    }
}
