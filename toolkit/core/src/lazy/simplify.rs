//! Copies definitions, carrying arguments inwards to the lambdas that take them.
//!
//! An argument is not copied until its place is known, so one pass unfolds a whole chain of calls.

use std::rc::Rc;

use frontdoor_surface::{Evaluation, Literal, Primitive, Span};
use rustc_hash::FxHashMap;

use super::binding::{Meaning, Versions};
use super::inline::Progress;
use super::occurrence::Occurrences;
use super::{Definition, all_lazy, is_plain, lambdas};
use crate::tree::{lazy, walk};
use crate::typed::{Arm, BinderId, ExprId, ExprKind, Module, ModuleId, Operand, PatternKind};
use crate::typed::{Program, Statement};

pub(super) fn simplify(program: &mut Program, roots: &[Definition]) {
    let mut this = Simplifier {
        mentions: super::inline::count_mentions(program),
        program,
        progress: FxHashMap::default(),
        widened: FxHashMap::default(),
        job: Job::new(ModuleId::new(0), 0),
    };
    roots.iter().for_each(|&root| this.finish(root));
}

/// Whether a call that was moved to an exit in this code could come under a handler or a cleanup.
fn has_handler(module: &Module, expr: ExprId) -> bool {
    let mut found = false;
    walk(module, expr, |kind| found |= matches!(kind, ExprKind::Try(..) | ExprKind::Finally(..)));
    found
}

pub(super) struct Simplifier<'a> {
    pub(super) program: &'a mut Program,
    /// How often each definition was mentioned at the start.
    pub(super) mentions: FxHashMap<Definition, usize>,
    pub(super) progress: FxHashMap<Definition, Progress>,
    /// The copies of functions that take more arguments, by how many they take.
    pub(super) widened: FxHashMap<(Definition, usize), Definition>,
    pub(super) job: Job,
}

/// One copying of one definition.
pub(super) struct Job {
    pub(super) module: ModuleId,
    pub(super) scopes: Vec<Scope>,
    pub(super) functions: Vec<Versions>,
    /// The call to make of each value that leaves by a label.
    pub(super) exits: FxHashMap<BinderId, Call>,
    /// How many more calls may be inlined, which grows with the source.
    pub(super) fuel: usize,
    /// How much more code may come from functions that are bigger than their calls.
    pub(super) room: usize,
    /// Whether the code that is being written may run more than once.
    pub(super) repeated: bool,
}

impl Job {
    pub(super) fn new(module: ModuleId, room: usize) -> Self {
        let (scopes, functions, exits) = Default::default();
        Self { module, scopes, functions, exits, fuel: room, room, repeated: false }
    }
}

/// The variables of the definition that is being copied, or of one that is inlined in it.
pub(super) struct Scope {
    pub(super) module: ModuleId,
    pub(super) occurrences: Rc<Occurrences>,
    pub(super) meanings: FxHashMap<BinderId, Meaning>,
    /// Whether this is the only copy that will ever be made of its code.
    pub(super) unique: bool,
}

/// An expression that has not been copied yet.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) scope: usize,
    pub(super) expr: ExprId,
}

impl Source {
    pub(super) fn at(self, expr: ExprId) -> Self {
        Self { expr, ..self }
    }
}

/// Lazy arguments that wait for their function, and where it is called.
#[derive(Clone)]
pub(super) struct Call {
    pub(super) span: Span,
    pub(super) arguments: Vec<Source>,
}

impl Simplifier<'_> {
    pub(super) fn out(&mut self) -> &mut Module {
        &mut self.program.modules[self.job.module.index()]
    }

    pub(super) fn written(&self) -> &Module {
        &self.program[self.job.module]
    }

    pub(super) fn module_of(&self, source: Source) -> &Module {
        &self.program[self.job.scopes[source.scope].module]
    }

    pub(super) fn kind(&self, source: Source) -> &ExprKind {
        &self.module_of(source)[source.expr].kind
    }

    /// Sees through variables that stand for code that has not been copied.
    pub(super) fn resolve(&self, mut source: Source) -> Source {
        while let ExprKind::Local(binder, _) = self.kind(source)
            && let Meaning::Source(next) = self.job.scopes[source.scope].meanings[binder]
        {
            source = next;
        }
        source
    }

    pub(super) fn copy(&mut self, source: Source) -> ExprId {
        let span = self.module_of(source)[source.expr].span;
        self.apply(source, Call { span, arguments: Vec::new() })
    }

    /// Writes a call of something that has been copied.
    pub(super) fn call(&mut self, head: ExprId, call: Call) -> ExprId {
        let operands = call.arguments.into_iter().map(|it| lazy(self.copy(it))).collect();
        self.out().add_call(call.span, head, operands)
    }

    pub(super) fn apply(&mut self, source: Source, mut call: Call) -> ExprId {
        let source = self.resolve(source);
        let (span, mut kind) =
            (self.module_of(source)[source.expr].span, self.kind(source).clone());
        match kind {
            ExprKind::Local(binder, _) => return self.local(source, binder, call),
            ExprKind::Global(id, _) => {
                return self.global(id, self.job.scopes[source.scope].unique, call);
            }
            ExprKind::Primitive(Primitive::Cast) if !call.arguments.is_empty() => {
                let operand = call.arguments.remove(0);
                return self.apply(operand, call);
            }
            ExprKind::Apply(head, operands) if all_lazy(&operands) => {
                call.arguments.splice(0..0, operands.iter().map(|it| source.at(it.value)));
                return self.apply(source.at(head), Call { span, ..call });
            }
            ExprKind::Lambda(..) if self.can_reduce(source, call.arguments.len()) => {
                return self.reduce(source, call);
            }
            ExprKind::Block(statements, result) => {
                return self.block(source, &statements, result, call);
            }
            ExprKind::If(condition, then, otherwise) => {
                return self.if_([condition, then, otherwise].map(|it| source.at(it)), span, call);
            }
            ExprKind::Match(scrutinee, arms) => {
                return self.match_(source.at(scrutinee), arms, span, call);
            }
            ExprKind::Lambda(_, ref mut pattern, _) => *pattern = self.pattern(source, *pattern),
            ExprKind::Try(_, ref mut arms) => {
                arms.iter_mut().for_each(|arm| arm.pattern = self.pattern(source, arm.pattern));
            }
            ExprKind::Labelled(label, body) => {
                let (mut inside, mut after) = self.share(call, 2);
                if !inside.arguments.is_empty() && has_handler(self.module_of(source), body) {
                    std::mem::swap(&mut inside, &mut after);
                }
                let label = self.fresh(source, label);
                self.job.exits.insert(label, inside.clone());
                let body = self.apply(source.at(body), inside);
                let head = self.out().add_expr(span, ExprKind::Labelled(label, body));
                return self.call(head, after);
            }
            ExprKind::Exit(label, value) => {
                let label = self.renamed(source, label);
                let value = self.apply(source.at(value), self.job.exits[&label].clone());
                return self.out().add_expr(span, ExprKind::Exit(label, value));
            }
            ExprKind::SetLocal(ref mut binder, _) | ExprKind::ReferToLocal(ref mut binder) => {
                *binder = self.renamed(source, *binder);
            }
            _ => {}
        }
        let repeated = self.job.repeated;
        self.job.repeated |=
            matches!(kind, ExprKind::Lambda(..) | ExprKind::Loop(_) | ExprKind::Delay(_));
        kind.map_parts(|part| self.copy(source.at(part)));
        self.job.repeated = repeated;
        let head = self.out().add_expr(span, kind);
        self.call(head, call)
    }

    /// An eager parameter is evaluated only once its function has all of its arguments.
    pub(super) fn can_reduce(&self, lambda: Source, arguments: usize) -> bool {
        let parameters: Vec<_> = lambdas(self.module_of(lambda), lambda.expr).collect();
        arguments.min(parameters.len()) > 0
            && (arguments >= parameters.len()
                || parameters[..arguments].iter().all(|it| it.1 == Evaluation::Lazy))
    }

    fn reduce(&mut self, mut lambda: Source, mut call: Call) -> ExprId {
        let count = lambdas(self.module_of(lambda), lambda.expr).take(call.arguments.len()).count();
        let mut statements = Vec::new();
        for (argument, later) in call.arguments.drain(..count).zip((0..count).rev()) {
            let ExprKind::Lambda(evaluation, pattern, body) = *self.kind(lambda) else {
                unreachable!("the lambdas have been counted")
            };
            statements.extend(self.bind(lambda, pattern, (evaluation, argument), later));
            lambda.expr = body;
        }
        let span = call.span;
        let result = self.apply(lambda, call);
        self.sequence(span, statements, result)
    }

    pub(super) fn sequence(
        &mut self,
        span: Span,
        statements: Vec<Statement>,
        result: ExprId,
    ) -> ExprId {
        if statements.is_empty() {
            return result;
        }
        self.out().add_expr(span, ExprKind::Block(statements, result))
    }

    /// The part of a call that each of several branches can make, and the part that comes after.
    fn share(&self, call: Call, branches: usize) -> (Call, Call) {
        let none = Call { span: call.span, arguments: Vec::new() };
        if branches == 1 || call.arguments.iter().all(|&it| self.is_atom(it)) {
            (call, none)
        } else {
            (none, call)
        }
    }

    fn if_(&mut self, [condition, then, otherwise]: [Source; 3], span: Span, call: Call) -> ExprId {
        let condition = self.copy(condition);
        if let ExprKind::Literal(Literal::Bool(holds)) = self.written()[condition].kind {
            return self.apply(if holds { then } else { otherwise }, call);
        }
        let (inside, after) = self.share(call, 2);
        let [then, otherwise] = [then, otherwise].map(|it| self.apply(it, inside.clone()));
        let head = self.out().add_expr(span, ExprKind::If(condition, then, otherwise));
        self.call(head, after)
    }

    fn match_(&mut self, subject: Source, mut arms: Vec<Arm>, span: Span, call: Call) -> ExprId {
        if let Some(&Arm { pattern, guard: None, body }) = arms.first()
            && is_plain(self.module_of(subject), pattern)
        {
            let bound = self.bind(subject, pattern, (Evaluation::Lazy, subject), 0);
            let result = self.apply(subject.at(body), call);
            return self.sequence(span, Vec::from_iter(bound), result);
        }
        let scrutinee = self.copy(subject);
        if let Some((statements, body)) = self.select(subject, scrutinee, &arms) {
            let result = self.apply(subject.at(body), call);
            return self.sequence(span, statements, result);
        }
        let (inside, after) = self.share(call, arms.len());
        for Arm { pattern, guard, body } in &mut arms {
            *pattern = self.pattern(subject, *pattern);
            *guard = guard.map(|guard| self.copy(subject.at(guard)));
            *body = self.apply(subject.at(*body), inside.clone());
        }
        let head = self.out().add_expr(span, ExprKind::Match(scrutinee, arms));
        self.call(head, after)
    }

    /// Takes an arm now, if the scrutinee is a constructor that plainly selects it.
    fn select(
        &mut self,
        source: Source,
        scrutinee: ExprId,
        arms: &[Arm],
    ) -> Option<(Vec<Statement>, ExprId)> {
        let (constructor, fields) = match &self.written()[scrutinee].kind {
            ExprKind::Construct(id, fields) if all_lazy(fields) => (Some(*id), fields.clone()),
            ExprKind::Tuple(fields) if all_lazy(fields) => (None, fields.clone()),
            _ => return None,
        };
        let module = self.module_of(source);
        let arm = arms.iter().find(|arm| match module[arm.pattern].kind {
            PatternKind::Construct(id, _) => Some(id) == constructor,
            _ => true,
        })?;
        let (PatternKind::Construct(_, parts) | PatternKind::Tuple(parts)) =
            module[arm.pattern].kind.clone()
        else {
            return None;
        };
        let plain = parts.len() == fields.len() && parts.iter().all(|&it| is_plain(module, it));
        if arm.guard.is_some() || !plain {
            return None;
        }
        let mut statements = Vec::new();
        for (index, (part, Operand { value, .. })) in parts.into_iter().zip(fields).enumerate() {
            let strict = constructor.is_some_and(|id| self.program[id].fields[index].strict);
            let evaluation = if strict { Evaluation::Eager } else { Evaluation::Lazy };
            statements.extend(self.bind_copied(source, part, Operand { evaluation, value }));
        }
        Some((statements, arm.body))
    }
}
