//! Conditionals, loops, matches and assertions.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::{
    Arm, At, Builtin, Expr, ExprKind, Pattern, PatternKind, Place, Primitive, Statement, Type,
    TypeKind,
};

use super::pattern::{Binders, alternatives};
use super::{Lowerer, RAISED, RETURNED};
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    pub(super) fn conditional(&mut self, at: At, node: Node<'t>) -> Expr {
        let condition = self.child(node, Field::Condition);
        let mut branch =
            |kind| node.child(kind).map(|clause| self.child(clause, Field::Expression));
        let then = branch(Kind::ThenClause).expect("an `if` has a `then`");
        match branch(Kind::ElseClause) {
            Some(otherwise) => at.if_(condition, then, otherwise),
            None => unit(at, at.if_(condition, then, at.unit())),
        }
    }

    pub(super) fn while_loop(&mut self, at: At, node: Node<'t>) -> Expr {
        let (condition, body) = (self.child(node, Field::Condition), self.loop_body(node));
        unit(at, at.while_(self.fresh(at).name, condition, at.block(body, at.unit())))
    }

    /// The index is compared with the last before it is stepped, so it never wraps.
    pub(super) fn for_loop(&mut self, at: At, node: Node<'t>) -> Option<Expr> {
        let index = node.required(Field::Name);
        if !matches!(index.bare().kind(), Kind::ValuePattern | Kind::AnyPattern) {
            self.error(Code::REJECTED, index, "the index of a `for` loop must be a name or `_`");
            return None;
        }
        let [from, to] = [Field::From, Field::To]
            .map(|bound| at.annotate(self.child(node, bound), at.builtin(Builtin::INT, [])));
        let (index, body) = self.scoped(|this| {
            let mut binders = Binders::default();
            let index = this.pattern(index, &mut binders);
            this.enter(&binders);
            (index, this.loop_body(node))
        });

        let [counter, last, label] = [(); 3].map(|()| self.fresh(at));
        let (current, limit) = (|| at.variable(counter.clone()), || at.variable(last.clone()));
        let (step, ordered) = match node.has("to") {
            true => (Primitive::IntAdd, [current(), limit()]),
            false => (Primitive::IntSub, [limit(), current()]),
        };
        let advance = at.if_(
            at.primitive(Primitive::IntEq, [current(), limit()]),
            at.exit(label.name.clone(), at.unit()),
            at.assign(Place::Variable(counter.clone()), at.primitive(step, [current(), at.int(1)])),
        );
        let turn = at.block([Statement::let_(index, current())].into_iter().chain(body), advance);
        let turns = at.labelled(label.name, at.expr(ExprKind::Loop(turn.into())));
        let bounds = [Statement::Var(counter, from), Statement::let_(at.bind(last), to)];
        let run = at.if_(at.primitive(Primitive::IntLe, ordered), turns, at.unit());
        Some(unit(at, at.block(bounds, run)))
    }

    fn loop_body(&mut self, node: Node<'t>) -> Option<Statement> {
        let body = node.child(Kind::DoClause)?.children().next()?;
        Some(Statement::Do(self.expr(body)))
    }

    pub(super) fn arms(&mut self, node: Node<'t>) -> Vec<Arm> {
        node.children_of(Kind::MatchCase).map(|case| self.arm(case, Self::pattern)).collect()
    }

    fn arm(
        &mut self,
        case: Node<'t>,
        pattern: impl FnOnce(&mut Self, Node<'t>, &mut Binders<'t>) -> Pattern,
    ) -> Arm {
        self.scoped(|this| {
            let mut binders = Binders::forcing();
            let pattern = pattern(this, case.required(Field::Pattern), &mut binders);
            this.enter(&binders);
            let guard = case.child(Kind::Guard).map(|guard| this.child(guard, Field::Expression));
            let body = this.child(case, Field::Body);
            with_lazy_parts(Arm { pattern, guard, body }, binders.lazy_parts())
        })
    }

    /// With exception arms, the scrutinee's outcome becomes a value first. So no arm runs under the
    /// handler, and each stays in tail position.
    pub(super) fn matching(&mut self, at: At, node: Node<'t>) -> Expr {
        let mut scrutinee = self.child(node, Field::Expression);
        let cases = Vec::from_iter(node.children_of(Kind::MatchCase));
        let all_sides = || cases.iter().flat_map(|case| sides(case.required(Field::Pattern)));
        if all_sides().all(|side| side.kind() != Kind::ExceptionPattern) {
            let earlier = self.components_in_order(&mut scrutinee, &[]);
            let matching = at.match_(scrutinee, self.arms(node));
            return if earlier.is_empty() { matching } else { at.block(earlier, matching) };
        }
        if all_sides().all(|side| side.kind() == Kind::ExceptionPattern) {
            self.error(Code::REJECTED, node, "this `match` has arms only for exceptions");
            return at.error();
        }

        let (returned, raised) = (self.predefined(at, RETURNED), self.predefined(at, RAISED));
        let outcome = |this: &mut Self, pattern: Node<'t>, binders: &mut Binders<'t>| {
            let wrapped = sides(pattern).into_iter().map(|side| {
                let (constructor, inner) = match side.kind() {
                    Kind::ExceptionPattern => (&raised, side.required(Field::Pattern)),
                    _ => (&returned, side),
                };
                side.at().constructor_pattern(constructor.clone(), [this.pattern(inner, binders)])
            });
            alternatives(wrapped.collect())
        };
        let mut arms = Vec::from_iter(cases.iter().map(|&case| self.arm(case, outcome)));

        let exception = self.fresh(at);
        let (caught, value) = (at.bind(exception.clone()), at.variable(exception));
        if !arms.iter().any(|arm| arm.guard.is_none() && catches_all(&arm.pattern, false)) {
            let rest = at.constructor_pattern(raised.clone(), [caught.clone()]);
            arms.push(Arm::new(rest, at.primitive(Primitive::Raise, [value.clone()])));
        }
        let handler = vec![Arm::new(caught, at.construct(raised, [value]))];
        let inner = At(scrutinee.span);
        let attempt = ExprKind::Try(inner.construct(returned, [scrutinee]).into(), handler);
        at.match_(inner.expr(attempt), arms)
    }

    /// `match a, b with` builds no tuple and evaluates `a` first, unless it has exception arms. This
    /// names each component that has to come before a later one.
    fn components_in_order(&mut self, scrutinee: &mut Expr, types: &[Type]) -> Vec<Statement> {
        let components = match &mut scrutinee.kind {
            ExprKind::Annotate { value, ty, .. } => {
                let types = match &ty.kind {
                    TypeKind::Builtin(Builtin::Tuple(_), parts) => parts,
                    _ => types,
                };
                return self.components_in_order(value, types);
            }
            ExprKind::Tuple(components) => components.iter_mut().enumerate(),
            _ => return Vec::new(),
        };
        let is_inert = |it: &Expr| matches!(it.kind, ExprKind::Variable(_) | ExprKind::Literal(_));
        let mut earlier = Vec::from_iter(components.filter(|(_, it)| !is_inert(it)));
        earlier.pop();
        let named = earlier.into_iter().map(|(index, component)| {
            let at = At(component.span);
            let name = self.fresh(at);
            let mut value = std::mem::replace(component, at.variable(name.clone()));
            // It takes its part of an annotation along, since that may choose a constructor.
            if let Some(ty) = types.get(index) {
                value = at.annotate(value, ty.clone());
            }
            Statement::let_(at.bind(name), value)
        });
        named.collect()
    }

    /// `assert false` has any type.
    pub(super) fn assertion(&mut self, at: At, node: Node<'t>) -> Expr {
        let condition = self.child(node, Field::Expression);
        let (line, column) = self.position((at.0.start - self.source.base) as usize);
        let place =
            at.tuple([at.string(self.source.path.as_bytes()), at.int(line), at.int(column)]);
        let exception = at.construct(self.predefined(at, "Assert_failure"), [place]);
        let failure = at.primitive(Primitive::Raise, [exception]);
        if condition.kind == at.bool(false).kind {
            return failure;
        }
        unit(at, at.if_(condition, at.unit(), failure))
    }

    /// The value of a name that says where it is written.
    pub(super) fn location(&self, at: At, name: &str) -> Option<Expr> {
        let name = name.strip_prefix("__")?.strip_suffix("__")?;
        let (line, column) = self.position((at.0.start - self.source.base) as usize);
        let (file, end) = (&*self.source.path, column + i64::from(at.0.end - at.0.start));
        Some(match name {
            "FILE" => at.string(file),
            "LINE" => at.int(line),
            "LOC" => at.string(format!("File \"{file}\", line {line}, characters {column}-{end}")),
            "POS" => at.tuple([at.string(file), at.int(line), at.int(column), at.int(end)]),
            _ => return None,
        })
    }

    /// The line of an offset, from 1, and its column in bytes, from 0.
    fn position(&self, offset: usize) -> (i64, i64) {
        let starts = self.line_starts.get_or_init(|| {
            let ends = self.source.bytes.iter().enumerate().filter(|&(_, &byte)| byte == b'\n');
            [0].into_iter().chain(ends.map(|(index, _)| index + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line as i64, (offset - starts[line - 1]) as i64)
    }
}

/// The `lazy` parts of an arm's pattern are tested in its guard, and matched again for its body.
fn with_lazy_parts(mut arm: Arm, parts: &[(Pattern, Expr)]) -> Arm {
    let is_tested =
        arm.guard.is_some() || !parts.iter().all(|(pattern, _)| is_irrefutable(pattern));
    for (pattern, value) in parts.iter().rev() {
        let at = At(pattern.span);
        let matching = |then: Expr, otherwise: Option<Expr>| {
            let otherwise = otherwise.map(|it| Arm::new(at.wildcard(), it));
            let arms = [Arm::new(pattern.clone(), then)].into_iter().chain(otherwise).collect();
            at.expr(ExprKind::Match { scrutinee: value.clone().into(), arms, quiet: true })
        };
        arm.guard =
            is_tested.then(|| matching(arm.guard.unwrap_or(at.bool(true)), Some(at.bool(false))));
        arm.body = matching(arm.body, None);
    }
    arm
}

fn is_irrefutable(pattern: &Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Tuple(parts) => parts.iter().all(is_irrefutable),
        kind => matches!(kind, PatternKind::Wildcard | PatternKind::Bind(_)),
    }
}

fn unit(at: At, value: Expr) -> Expr {
    at.annotate(value, at.tuple_type([]))
}

/// The alternatives of an or-pattern, or else the pattern itself.
fn sides(pattern: Node<'_>) -> Vec<Node<'_>> {
    match pattern.bare() {
        or if or.kind() == Kind::OrPattern => or.children().flat_map(sides).collect(),
        single => vec![single],
    }
}

/// Whether a pattern for an outcome, or if `inside` for its exception, matches every exception.
fn catches_all(pattern: &Pattern, inside: bool) -> bool {
    match &pattern.kind {
        PatternKind::Wildcard | PatternKind::Bind(_) | PatternKind::Error => inside,
        PatternKind::As(inner, _) | PatternKind::Annotate(inner, _) => catches_all(inner, inside),
        PatternKind::Or(left, right) => catches_all(left, inside) || catches_all(right, inside),
        PatternKind::Construct(paths, fields) => {
            !inside && &*paths[0].name.text == RAISED && catches_all(&fields[0], true)
        }
        _ => false,
    }
}
