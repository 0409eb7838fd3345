//! Variables: which are replaced by what they stand for, and which are still bound.

use frontdoor_surface::{Evaluation, Literal};

use super::inline::MAX_SURPLUS;
use super::simplify::{Call, Simplifier, Source};
use super::{is_plain, lambdas};
use crate::tree::lazy;
use crate::typed::{BinderId, Binding, ExprId, ExprKind, Module, Operand, PatternId, PatternKind};
use crate::typed::{Program, Statement};

/// What a variable of the source has become.
#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Variable(BinderId),
    /// An expression that has been copied, and costs nothing to repeat.
    Atom(ExprId),
    /// The code for its only use.
    Source(Source),
    /// A recursive function, by its place among the job's.
    Function(usize),
}

/// The copies that are wanted of a local function: each with the number of arguments it takes.
pub(super) struct Versions {
    lambda: Source,
    arity: usize,
    wanted: Vec<(usize, BinderId)>,
    written: usize,
}

/// Whether an expression is a value from the start.
pub(super) fn is_constant(program: &Program, module: &Module, expr: ExprId) -> bool {
    let is_scalar = |expr: ExprId| match &module[expr].kind {
        ExprKind::Literal(literal) => !matches!(literal, Literal::String(_)),
        _ => false,
    };
    match &module[expr].kind {
        ExprKind::Primitive(_) => true,
        ExprKind::Tuple(fields) => fields.is_empty(),
        ExprKind::Construct(id, fields) => {
            fields.iter().all(|field| is_scalar(field.value))
                && program[*id].fields.iter().all(|field| !field.mutable)
        }
        _ => is_scalar(expr),
    }
}

pub(super) fn is_atom(program: &Program, module: &Module, expr: ExprId) -> bool {
    match module[expr].kind {
        ExprKind::Local(binder, _) => !module[binder].mutable,
        ExprKind::Global(..) => true,
        _ => is_constant(program, module, expr),
    }
}

impl Simplifier<'_> {
    pub(super) fn is_atom(&self, source: Source) -> bool {
        let source = self.resolve(source);
        // A definition that is mentioned only once may be about to take that mention's place.
        !matches!(self.kind(source), ExprKind::Global(id, _) if self.is_movable(*id))
            && is_atom(self.program, self.module_of(source), source.expr)
    }

    fn mean(&mut self, source: Source, binder: BinderId, meaning: Meaning) {
        self.job.scopes[source.scope].meanings.insert(binder, meaning);
    }

    fn add_binder(&mut self, source: Source, binder: BinderId) -> BinderId {
        let original = &self.module_of(source)[binder];
        let (name, mutable) = (original.name.clone(), original.mutable);
        self.out().add_binder(name, mutable)
    }

    pub(super) fn fresh(&mut self, source: Source, binder: BinderId) -> BinderId {
        let copy = self.add_binder(source, binder);
        self.mean(source, binder, Meaning::Variable(copy));
        copy
    }

    pub(super) fn renamed(&self, source: Source, binder: BinderId) -> BinderId {
        let Meaning::Variable(copy) = self.job.scopes[source.scope].meanings[&binder] else {
            unreachable!("labels, mutable variables and those of or-patterns are never replaced")
        };
        copy
    }

    pub(super) fn pattern(&mut self, source: Source, pattern: PatternId) -> PatternId {
        self.pattern_side(source, pattern, true)
    }

    /// The second side of an or-pattern `binds` nothing new.
    fn pattern_side(&mut self, source: Source, pattern: PatternId, binds: bool) -> PatternId {
        let original = &self.module_of(source)[pattern];
        let (span, mut kind) = (original.span, original.kind.clone());
        if let PatternKind::Bind(binder) | PatternKind::As(_, binder) = &mut kind {
            *binder =
                if binds { self.fresh(source, *binder) } else { self.renamed(source, *binder) };
        }
        kind.map_parts(|part, repeats| self.pattern_side(source, part, binds && !repeats));
        self.out().add_pattern(span, kind)
    }

    pub(super) fn local(&mut self, source: Source, binder: BinderId, call: Call) -> ExprId {
        let span = self.module_of(source)[source.expr].span;
        let variable = match self.job.scopes[source.scope].meanings[&binder] {
            Meaning::Source(source) => return self.apply(source, call),
            Meaning::Atom(atom) => {
                return match self.written()[atom].kind {
                    ExprKind::Global(id, _) => self.global(id, false, call),
                    _ => self.call(atom, call),
                };
            }
            Meaning::Variable(variable) => variable,
            Meaning::Function(index) => {
                let Versions { arity, ref wanted, .. } = self.job.functions[index];
                let takes = call.arguments.len().clamp(arity, arity + MAX_SURPLUS);
                wanted.iter().find(|it| it.0 == takes).map(|it| it.1).unwrap_or_else(|| {
                    let version = self.add_binder(source, binder);
                    self.job.functions[index].wanted.push((takes, version));
                    version
                })
            }
        };
        let head = self.out().add_local(span, variable);
        self.call(head, call)
    }

    /// Binds a pattern of `source`'s scope. The next `entered` lambdas are being applied here.
    pub(super) fn bind(
        &mut self,
        source: Source,
        pattern: PatternId,
        (evaluation, value): (Evaluation, Source),
        entered: usize,
    ) -> Option<Statement> {
        let module = self.module_of(source);
        if evaluation == Evaluation::Lazy && is_plain(module, pattern) {
            let PatternKind::Bind(binder) = module[pattern].kind else { return None };
            if self.postpone(source, binder, value, entered) {
                return None;
            }
        }
        let value = self.copy(value);
        self.bind_copied(source, pattern, Operand { evaluation, value })
    }

    /// Lets a lazy variable stand for its code, if that neither copies it nor repeats its work.
    fn postpone(
        &mut self,
        source: Source,
        binder: BinderId,
        value: Source,
        entered: usize,
    ) -> bool {
        let uses = self.job.scopes[source.scope].occurrences.of(binder);
        let is_function = matches!(self.kind(self.resolve(value)), ExprKind::Lambda(..));
        let once = uses.count == 1 && (uses.lambdas <= entered || is_function && uses.called);
        let postponed = once || uses.count == 0 || self.is_atom(value);
        if postponed {
            self.mean(source, binder, Meaning::Source(self.resolve(value)));
        }
        postponed
    }

    pub(super) fn bind_copied(
        &mut self,
        source: Source,
        pattern: PatternId,
        operand: Operand,
    ) -> Option<Statement> {
        let test = if operand.evaluation == Evaluation::Lazy { is_atom } else { is_constant };
        let module = self.module_of(source);
        if !is_plain(module, pattern) || !test(self.program, self.written(), operand.value) {
            return Some(Statement::Let(self.pattern(source, pattern), operand));
        }
        if let PatternKind::Bind(binder) = module[pattern].kind {
            self.mean(source, binder, Meaning::Atom(operand.value));
        }
        None
    }

    pub(super) fn block(
        &mut self,
        source: Source,
        statements: &[Statement],
        result: ExprId,
        call: Call,
    ) -> ExprId {
        let (mut copies, mut groups) = (Vec::new(), Vec::new());
        for statement in statements {
            match *statement {
                Statement::Do(expr) => copies.push(Statement::Do(self.copy(source.at(expr)))),
                Statement::Let(pattern, Operand { evaluation, value }) => {
                    copies.extend(self.bind(source, pattern, (evaluation, source.at(value)), 0));
                }
                Statement::Rec(ref group) => {
                    let (statement, functions) = self.group(source, group);
                    groups.push((copies.len(), functions));
                    copies.push(statement);
                }
            }
        }
        let span = self.module_of(source)[source.expr].span;
        let result = self.apply(source.at(result), call);
        // Only now are all the calls of a local function known.
        for (position, functions) in groups.into_iter().rev() {
            if let Statement::Rec(group) = &mut copies[position] {
                while let Some(version) = functions.iter().find_map(|&it| self.next_version(it)) {
                    group.push(version);
                }
            }
        }
        copies.retain(|it| !matches!(it, Statement::Rec(group) if group.is_empty()));
        self.sequence(span, copies, result)
    }

    /// Copies a group but for its functions, which it gives by number.
    fn group(&mut self, source: Source, group: &[Binding]) -> (Statement, Vec<usize>) {
        if let &[Binding { binder, operand: Operand { evaluation: Evaluation::Lazy, value } }] =
            group
            && !self.job.scopes[source.scope].occurrences.of(binder).recursive
        {
            let value = source.at(value);
            if self.postpone(source, binder, value, 0) {
                return (Statement::Rec(Vec::new()), Vec::new());
            }
            if !matches!(self.kind(value), ExprKind::Lambda(..)) {
                let (value, binder) = (self.copy(value), self.fresh(source, binder));
                let span = self.written()[value].span;
                let pattern = self.out().add_pattern(span, PatternKind::Bind(binder));
                return (Statement::Let(pattern, lazy(value)), Vec::new());
            }
        }
        let (mut values, mut functions) = (Vec::new(), Vec::new());
        for &Binding { binder, operand } in group {
            let lambda = source.at(operand.value);
            match lambdas(self.module_of(source), operand.value).count() {
                0 => values.push(Binding { binder: self.fresh(source, binder), operand }),
                arity => {
                    let index = self.job.functions.len();
                    functions.push(index);
                    self.mean(source, binder, Meaning::Function(index));
                    let versions = Versions { lambda, arity, wanted: Vec::new(), written: 0 };
                    self.job.functions.push(versions);
                }
            }
        }
        values.iter_mut().for_each(|it| it.operand.value = self.copy(source.at(it.operand.value)));
        (Statement::Rec(values), functions)
    }

    fn next_version(&mut self, function: usize) -> Option<Binding> {
        let versions = &mut self.job.functions[function];
        let (lambda, &(takes, binder)) = (versions.lambda, versions.wanted.get(versions.written)?);
        versions.written += 1;
        Some(Binding { binder, operand: lazy(self.function_of(lambda, takes)) })
    }

    /// Copies a function as one that takes this many arguments at once.
    pub(super) fn function_of(&mut self, mut source: Source, takes: usize) -> ExprId {
        let span = self.module_of(source)[source.expr].span;
        let parameters: Vec<_> = lambdas(self.module_of(source), source.expr).collect();
        let own: Vec<_> = parameters.iter().map(|it| (it.1, self.pattern(source, it.2))).collect();
        source.expr = super::body_of(self.module_of(source), source.expr);

        let name = frontdoor_surface::At(span).ident("argument");
        let more: Vec<_> =
            (own.len()..takes).map(|_| self.out().add_binder(name.clone(), false)).collect();
        let scope = self.enter(self.job.module, Default::default(), false);
        let mut arguments = Vec::new();
        for &binder in &more {
            let argument = Source { scope, expr: self.out().add_local(span, binder) };
            self.mean(argument, binder, Meaning::Variable(binder));
            arguments.push(argument);
        }
        let repeated = std::mem::replace(&mut self.job.repeated, true);
        let body = self.apply(source, Call { span, arguments });
        self.job.repeated = repeated;
        let body = self.out().add_function(&more, body);
        own.into_iter().rfold(body, |body, (evaluation, pattern)| {
            self.out().add_expr(span, ExprKind::Lambda(evaluation, pattern, body))
        })
    }
}
