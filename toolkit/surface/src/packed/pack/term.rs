//! Packs expressions and patterns: curries them, chains their lists and marks their evaluation.

use super::{Hole, Packer};
use crate::packed::{Choice, NONE, SymbolId, Tag};
use crate::{
    Argument, Arm, Definition, Expr, ExprKind, FieldRef, Ident, IntType, Label, Literal, Parameter,
    Path, Pattern, PatternKind, Place, Problem, Span, Statement,
};

impl Packer<'_> {
    pub(super) fn expr(&mut self, hole: Hole, expr: &Expr) {
        if self.try_expr(hole, expr).is_none() {
            self.node(hole, Tag::Error, expr.span, NONE);
        }
    }

    /// Packs an expression, or leaves the hole empty after an error.
    fn try_expr(&mut self, hole: Hole, expr: &Expr) -> Option<()> {
        let span = expr.span;
        let operand = Tag::Operand.with(self.evaluation(None));
        let plain = |packer: &mut Self, tag: Tag, payload: u32, children: &[&Expr]| {
            let holes = packer.node(hole, tag, span, payload);
            holes.into_iter().zip(children).for_each(|(hole, child)| packer.expr(hole, child));
        };
        match &expr.kind {
            ExprKind::Literal(Literal::Int(IntType::Int, value @ 0..=0xffff_ffff)) => {
                plain(self, Tag::Integer, *value as u32, &[]);
            }
            ExprKind::Literal(literal) => {
                let constant = self.constant(span, literal)?;
                plain(self, Tag::Constant, constant, &[]);
            }
            ExprKind::Variable(path) => {
                let symbol = self.path(path)?;
                plain(self, Tag::Variable, symbol.0, &[]);
            }
            ExprKind::Primitive(primitive) => plain(self, Tag::Primitive, *primitive as u32, &[]),
            ExprKind::If(test, then, otherwise) => {
                plain(self, Tag::If, NONE, &[test, then, otherwise])
            }
            ExprKind::Field(record, field) => {
                let choice = self.field(field)?;
                plain(self, Tag::Field, choice, &[record]);
            }
            ExprKind::Finally(body, clean_up) => plain(self, Tag::Finally, NONE, &[body, clean_up]),
            ExprKind::Loop(body) => plain(self, Tag::Loop, NONE, &[body]),
            ExprKind::Exit(label, value) => {
                let symbol = self.symbol(&label.name);
                plain(self, Tag::Exit, symbol.0, &[value]);
            }
            ExprKind::Delay(value) => plain(self, Tag::Delay, NONE, &[value]),
            ExprKind::Annotate { value, unknowns, ty } => {
                let annotation = self.annotation(unknowns, ty);
                plain(self, Tag::Annotate, annotation.0, &[value]);
            }
            ExprKind::Abstract(variable, body) => {
                let scope = self.bound.len();
                let variable = self.bind_variables(std::slice::from_ref(variable)).first;
                plain(self, Tag::Abstract, variable, &[body]);
                self.bound.truncate(scope);
            }
            ExprKind::Choose { head, then, otherwise } => {
                let symbol = self.path(head)?;
                plain(self, Tag::Choose, symbol.0, &[then, otherwise]);
            }
            ExprKind::Reject { message, unsupported } => {
                let message = self.constants.intern(Literal::String(message.clone().into()));
                plain(
                    self,
                    if *unsupported { Tag::Unsupported } else { Tag::Reject },
                    message,
                    &[],
                );
            }
            ExprKind::Rigid(variables, body) => self.rigid(hole, span, variables, body),
            ExprKind::Implicit(parameter, body) => {
                let [binder, body_hole, _] = self.node(hole, Tag::Implicit, span, NONE);
                self.binder(binder, parameter);
                self.expr(body_hole, body);
            }
            ExprKind::Like { model, replacing, value } => {
                let substitution = self.substitution(replacing);
                plain(self, Tag::Like, substitution, &[model, value]);
            }
            ExprKind::Conforms(model, value) => {
                let [model_hole, candidate, _] = self.node(hole, Tag::Conforms, span, NONE);
                self.expr(model_hole, model);
                let [value_hole, ..] = self.node(candidate, Tag::Candidate, value.span, NONE);
                self.expr(value_hole, value);
            }
            ExprKind::LocalException { constructor, identity, body } => {
                let choice = self.local_exception(span, constructor)?;
                plain(self, Tag::Identify, choice, &[identity, body]);
            }
            ExprKind::Error => return None,
            ExprKind::Lambda(parameters, body) => self.lambda(hole, span, parameters, body),
            ExprKind::Apply(function, arguments) => self.apply(hole, span, function, arguments),
            ExprKind::Block(statements, result) => {
                let rest = statements
                    .iter()
                    .fold(hole, |hole, statement| self.statement(hole, span, statement));
                self.expr(rest, result);
            }
            ExprKind::Tuple(items) => {
                let choice = self.choices.intern(Choice::Tuple(items.len() as u32));
                let [first, ..] = self.node(hole, Tag::Construct, span, choice);
                self.chain(first, operand, items, |item| item.span, Self::expr);
            }
            ExprKind::Construct(constructors, fields) => {
                let choice = self.constructors(span, constructors)?;
                let [first, ..] = self.node(hole, Tag::Construct, span, choice);
                self.chain(first, operand, fields, |field| field.span, Self::expr);
            }
            ExprKind::Tag(tag, argument) => {
                let choice = self.open_tag(tag, argument.is_some());
                let [first, ..] = self.node(hole, Tag::Construct, span, choice);
                self.chain(
                    first,
                    operand,
                    argument.as_slice(),
                    |it| it.span,
                    |packer, hole, it| packer.expr(hole, it),
                );
            }
            ExprKind::Array(items) => {
                let [first, ..] = self.node(hole, Tag::Array, span, NONE);
                self.chain(first, Tag::Element.into(), items, |item| item.span, Self::expr);
            }
            ExprKind::Record { constructors, base, fields } => {
                let choice = self.constructors(span, constructors)?;
                let [base_hole, first, _] = self.node(hole, Tag::Record, span, choice);
                base.iter().for_each(|base| self.expr(base_hole, base));
                self.named(
                    first,
                    Tag::Named.with(self.evaluation(None)),
                    constructors,
                    fields,
                    Self::expr,
                );
            }
            ExprKind::Assign(place, value) => {
                let [_, value_hole, _] = self.over_place(hole, Tag::Assign, span, place)?;
                self.expr(value_hole, value);
            }
            ExprKind::Match { scrutinee, arms, quiet } => {
                let holes = self.node(hole, Tag::Match, span, u32::from(*quiet));
                self.arms(holes, scrutinee, arms);
            }
            ExprKind::Try(body, arms) => {
                let holes = self.node(hole, Tag::Try, span, NONE);
                self.arms(holes, body, arms);
            }
            ExprKind::Labelled(label, body) => {
                let [binder, body_hole, _] = self.node(hole, Tag::Labelled, span, NONE);
                self.binder(binder, label);
                self.expr(body_hole, body);
            }
            ExprKind::Reference(place) => _ = self.over_place(hole, Tag::Reference, span, place)?,
        }
        Some(())
    }

    /// Packs a node whose first child is a place.
    fn over_place(&mut self, hole: Hole, tag: Tag, span: Span, place: &Place) -> Option<[Hole; 3]> {
        match place {
            Place::Variable(variable) => {
                let holes = self.node(hole, tag, span, NONE);
                let symbol = self.symbol(&variable.name);
                self.node(holes[0], Tag::Variable, variable.span, symbol.0);
                Some(holes)
            }
            Place::Field(record, field) => {
                let choice = self.field(field)?;
                let holes = self.node(hole, tag, span, NONE);
                let [record_hole, ..] =
                    self.node(holes[0], Tag::Field, record.span.to(field.name.span), choice);
                self.expr(record_hole, record);
                Some(holes)
            }
        }
    }

    fn lambda(&mut self, mut hole: Hole, span: Span, parameters: &[Parameter], body: &Expr) {
        for (index, Parameter { label, evaluation, pattern }) in parameters.iter().enumerate() {
            let span = if index == 0 { span } else { pattern.span.to(body.span) };
            let (tag, label) = (Tag::Lambda.with(self.evaluation(*evaluation)), self.label(label));
            let [parameter, rest, _] = self.node(hole, tag, span, label);
            self.close_variants([pattern]);
            self.pattern(parameter, pattern);
            hole = rest;
        }
        self.expr(hole, body);
    }

    fn apply(&mut self, mut hole: Hole, span: Span, function: &Expr, arguments: &[Argument]) {
        let mut holes = Vec::with_capacity(arguments.len());
        for Argument { evaluation, value, .. } in arguments.iter().rev() {
            let span = if holes.is_empty() { span } else { function.span.to(value.span) };
            let [inner, argument, _] = self.node(
                hole,
                Tag::Apply.with(self.evaluation(*evaluation)),
                span,
                u32::from(holes.len() + 1 < arguments.len()),
            );
            holes.push(argument);
            hole = inner;
        }
        self.expr(hole, function);
        for (mut hole, Argument { label, value, .. }) in holes.into_iter().rev().zip(arguments) {
            if *label != Label::None {
                let label = self.label(label);
                [hole, ..] = self.node(hole, Tag::Argument, value.span, label);
            }
            self.expr(hole, value);
        }
    }

    /// Packs a statement of the block at `span`, and gives the hole for the rest of the block.
    fn statement(&mut self, hole: Hole, span: Span, statement: &Statement) -> Hole {
        match statement {
            Statement::Let { evaluation, pattern, value } => {
                let tag = Tag::Let.with(self.evaluation(*evaluation));
                let [pattern_hole, value_hole, rest] = self.node(hole, tag, span, NONE);
                self.close_variants([pattern]);
                self.pattern(pattern_hole, pattern);
                self.expr(value_hole, value);
                rest
            }
            Statement::Var(name, value) => {
                let [binder, value_hole, rest] = self.node(hole, Tag::Var, span, NONE);
                self.binder(binder, name);
                self.expr(value_hole, value);
                rest
            }
            Statement::Rec(group) if group.is_empty() => hole,
            Statement::Rec(group) => {
                let abstracts = group.iter().all(|it| !it.restricted && it.signature.is_none());
                let [first, rest, _] = self.node(hole, Tag::Rec, span, abstracts.into());
                group.iter().fold(first, |hole, definition| self.binding(hole, definition));
                rest
            }
            Statement::Do(effect) => {
                let [first, rest, _] = self.node(hole, Tag::Sequence, span, NONE);
                self.expr(first, effect);
                rest
            }
        }
    }

    fn binding(
        &mut self,
        hole: Hole,
        Definition { name, signature, evaluation, value, .. }: &Definition,
    ) -> Hole {
        let scope = self.bound.len();
        let signature = signature.as_ref().map_or(NONE, |scheme| self.signature(scheme).0);
        let tag = Tag::Binding.with(self.evaluation(*evaluation));
        let [binder, value_hole, next] = self.node(hole, tag, name.span.to(value.span), signature);
        self.binder(binder, name);
        self.expr(value_hole, value);
        self.bound.truncate(scope);
        next
    }

    fn arms(&mut self, [head_hole, mut hole, _]: [Hole; 3], head: &Expr, arms: &[Arm]) {
        self.expr(head_hole, head);
        self.close_variants(arms.iter().map(|arm| &arm.pattern));
        for Arm { pattern, guard, body } in arms {
            let [pattern_hole, mut body_hole, next] =
                self.node(hole, Tag::Arm, pattern.span.to(body.span), NONE);
            self.pattern(pattern_hole, pattern);
            if let Some(guard) = guard {
                let [condition, rest, _] =
                    self.node(body_hole, Tag::Guard, guard.span.to(body.span), NONE);
                self.expr(condition, guard);
                body_hole = rest;
            }
            self.expr(body_hole, body);
            hole = next;
        }
    }

    fn pattern(&mut self, hole: Hole, pattern: &Pattern) {
        if self.try_pattern(hole, pattern).is_none() {
            self.node(hole, Tag::ErrorPattern, pattern.span, NONE);
        }
    }

    /// Packs a pattern, or leaves the hole empty after an error.
    fn try_pattern(&mut self, hole: Hole, whole: &Pattern) -> Option<()> {
        let span = whole.span;
        match &whole.kind {
            PatternKind::Wildcard => _ = self.node(hole, Tag::Wildcard, span, NONE),
            PatternKind::Bind(name) => self.binder(hole, name),
            PatternKind::Literal(literal) => {
                let constant = self.constant(span, literal)?;
                self.node(hole, Tag::ConstantPattern, span, constant);
            }
            PatternKind::Range(low, high) => {
                let bounds = [self.constant(span, low)?, self.constant(span, high)?];
                for (hole, bound) in
                    self.node(hole, Tag::RangePattern, span, NONE).into_iter().zip(bounds)
                {
                    self.node(hole, Tag::ConstantPattern, span, bound);
                }
            }
            PatternKind::Tuple(items) => {
                let choice = self.choices.intern(Choice::Tuple(items.len() as u32));
                let [first, ..] = self.node(hole, Tag::ConstructPattern, span, choice);
                self.chain(
                    first,
                    Tag::OperandPattern.into(),
                    items,
                    |item| item.span,
                    Self::pattern,
                );
            }
            PatternKind::Construct(constructors, fields) => {
                let choice = self.constructors(span, constructors)?;
                let [first, ..] = self.node(hole, Tag::ConstructPattern, span, choice);
                self.chain(
                    first,
                    Tag::OperandPattern.into(),
                    fields,
                    |field| field.span,
                    Self::pattern,
                );
            }
            PatternKind::Tag(tag, argument) => {
                let closed = self.closed.remove(&std::ptr::from_ref(whole));
                let choice = closed.unwrap_or_else(|| self.open_tag(tag, argument.is_some()));
                let [first, ..] = self.node(hole, Tag::ConstructPattern, span, choice);
                self.chain(
                    first,
                    Tag::OperandPattern.into(),
                    argument.as_slice(),
                    |it| it.span,
                    |packer, hole, it| packer.pattern(hole, it),
                );
            }
            PatternKind::Array(items) => {
                let [first, ..] = self.node(hole, Tag::ArrayPattern, span, NONE);
                self.chain(
                    first,
                    Tag::ElementPattern.into(),
                    items,
                    |item| item.span,
                    Self::pattern,
                );
            }
            PatternKind::Record(constructors, fields) => {
                let choice = self.constructors(span, constructors)?;
                let [first, ..] = self.node(hole, Tag::RecordPattern, span, choice);
                self.named(first, Tag::NamedPattern.into(), constructors, fields, Self::pattern);
            }
            PatternKind::Or(left, right) => {
                let [first, second, _] = self.node(hole, Tag::OrPattern, span, NONE);
                self.pattern(first, left);
                self.pattern(second, right);
            }
            PatternKind::As(pattern, name) => {
                let [first, second, _] = self.node(hole, Tag::AsPattern, span, NONE);
                self.pattern(first, pattern);
                self.binder(second, name);
            }
            PatternKind::Annotate(pattern, ty) => {
                let annotation = self.annotation(&[], ty);
                let [first, ..] = self.node(hole, Tag::AnnotatePattern, span, annotation.0);
                self.pattern(first, pattern);
            }
            PatternKind::Error => return None,
        }
        Some(())
    }

    fn binder(&mut self, hole: Hole, name: &Ident) {
        let symbol = self.symbol(&name.name);
        self.node(hole, Tag::Binder, name.span, symbol.0);
    }

    /// Packs a list as links that count down.
    fn chain<T>(
        &mut self,
        mut hole: Hole,
        tag: u32,
        items: &[T],
        span: fn(&T) -> Span,
        pack: fn(&mut Self, Hole, &T),
    ) {
        for (index, item) in items.iter().enumerate() {
            let [first, next, _] = self.node(hole, tag, span(item), (items.len() - index) as u32);
            pack(self, first, item);
            hole = next;
        }
    }

    /// Packs a record's fields as links that name them.
    fn named<T>(
        &mut self,
        mut hole: Hole,
        tag: u32,
        constructors: &[Path],
        fields: &[(Ident, T)],
        pack: fn(&mut Self, Hole, &T),
    ) {
        let constructors = self.paths(constructors).unwrap_or_default();
        for (name, item) in fields {
            let choice = Choice::Field(self.symbol(&name.name), constructors.clone());
            let choice = self.choices.intern(choice);
            let [first, next, _] = self.node(hole, tag, name.span, choice);
            pack(self, first, item);
            hole = next;
        }
    }

    fn constant(&mut self, span: Span, literal: &Literal) -> Option<u32> {
        if !literal.is_in_range() {
            self.report(
                span,
                Problem::Rejected("this integer is outside the range of its type".into()),
            );
            return None;
        }
        Some(self.constants.intern(literal.clone()))
    }

    pub(super) fn constructors(&mut self, span: Span, paths: &[Path]) -> Option<u32> {
        if paths.is_empty() {
            self.report(span, Problem::Rejected("a choice of constructors cannot be empty".into()));
            return None;
        }
        let choice = Choice::Constructor(self.paths(paths)?);
        Some(self.choices.intern(choice))
    }

    fn field(&mut self, field: &FieldRef) -> Option<u32> {
        let choice = Choice::Field(self.symbol(&field.name.name), self.paths(&field.constructors)?);
        Some(self.choices.intern(choice))
    }

    fn paths(&mut self, paths: &[Path]) -> Option<Vec<SymbolId>> {
        paths.iter().map(|path| self.path(path)).collect()
    }
}
