//! `let rec`, and what it may define.

use frontdoor_sdk::surface::{
    At, Definition, Expr, ExprKind, Name, Namespace, PatternKind, Span, Statement,
};
use frontdoor_sdk::{Code, Diagnostic};

use super::Lowerer;
use super::binding::bound_name;
use super::item::Place;
use super::pattern::Binders;
use crate::env::{Entry, Value};
use crate::syntax::{Field, Kind, Node, Shape};

impl<'t> Lowerer<'t> {
    /// The definitions of a `let rec`, whose names are left in scope, and then the effects that
    /// complete its cyclic values.
    pub(super) fn recursive_group(
        &mut self,
        node: Node<'t>,
        place: Place,
    ) -> (Vec<Definition>, Vec<Expr>) {
        let (mut members, mut meanings) = (Vec::new(), Vec::new());
        for binding in node.children_of(Kind::LetBinding) {
            let Some(written) = bound_name(binding) else {
                let pattern = binding.required(Field::Pattern);
                self.error(Code::REJECTED, pattern, "`let rec` can bind only names");
                self.enter(&Binders::reported(pattern));
                continue;
            };
            let (name, value) = self.value_name(written, place, is_function(binding));
            meanings.push(value.clone());
            match place {
                Place::Structure => self.define(written.spelling(), Entry::Known(value)),
                Place::Expression => self.bind(written.spelling(), Entry::Known(value)),
            }
            members.push((written, name, binding));
        }
        self.distinct(Namespace::Value, members.iter().map(|&(written, ..)| written));

        let is_plain = members.iter().all(|&(.., binding)| is_function(binding));
        let starts_watch = !is_plain && self.uses.is_none();
        if starts_watch {
            self.uses = Some(Vec::new());
        }
        let earlier = self.uses.as_ref().map_or(0, Vec::len);
        let mut definitions =
            Vec::from_iter(members.into_iter().map(|(_, name, binding)| self.named(name, binding)));
        let mut knots = Vec::new();
        if !is_plain {
            let uses = self.uses.as_ref().map_or_else(Vec::new, |uses| uses[earlier..].to_vec());
            knots = self.recursive_values(&mut definitions, &meanings, &uses);
        }
        if starts_watch {
            self.uses = None;
        }
        (definitions, knots)
    }

    /// Checks a group that is not all functions, and gives the effects that close its cycles.
    fn recursive_values(
        &mut self,
        definitions: &mut [Definition],
        meanings: &[Value],
        uses: &[(Name, Span)],
    ) -> Vec<Expr> {
        let names = Vec::from_iter(definitions.iter().map(|it| it.name.name.clone()));
        let needs = {
            let mut group = Group { uses, unready: names.iter().collect() };
            Vec::from_iter(definitions.iter().map(|it| group.need(&it.value)))
        };
        let mut knots = Vec::new();
        for (index, Definition { name, value, .. }) in definitions.iter_mut().enumerate() {
            let is_name = matches!(value.kind, ExprKind::Variable(_) | ExprKind::Like { .. });
            let (code, message) = match needs[index] {
                Need::Later => continue,
                Need::Stored if !is_name => {
                    let early = uses.iter().filter(|it| names[index..].contains(&it.0));
                    let early = Vec::from_iter(early.map(|it| it.1));
                    if let Some(routes) = self.untie(value, &early) {
                        let at = At(name.span);
                        for route in routes {
                            let whole = self.value(at, at.0, meanings[index].clone());
                            knots.push(self.tie(at, whole, &route));
                        }
                        continue;
                    }
                    (Code::UNSUPPORTED, "cycles through a local definition are not supported")
                }
                Need::Stored | Need::Now => (Code::REJECTED, "this `let rec` needs its own value"),
            };
            let note = "put the recursive use under `fun` or `lazy`";
            self.report(Diagnostic::error(code, value.span, message).note(note));
        }
        knots
    }
}

pub(super) fn is_function(binding: Node<'_>) -> bool {
    let body = binding.required(Field::Body).bare().kind();
    binding.child(Kind::Parameter).is_some()
        || matches!(body, Kind::FunExpression | Kind::FunctionExpression)
}

/// A group that defines something other than functions.
struct Group<'g> {
    /// Every use of a name inside it.
    uses: &'g [(Name, Span)],
    /// Its own names, and those of the local definitions that use them.
    unready: Vec<&'g Name>,
}

/// What becomes of a use of a name whose value does not exist yet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    /// It is not needed until a function is called or a lazy value forced.
    Later,
    /// It is stored, so it can be filled in afterwards.
    Stored,
    /// It is looked at.
    Now,
}

impl<'g> Group<'g> {
    fn is_involved(&self, value: &Expr) -> bool {
        self.uses
            .iter()
            .any(|(name, span)| value.span.to(*span) == value.span && self.unready.contains(&name))
    }

    fn need(&mut self, value: &'g Expr) -> Need {
        if !self.is_involved(value) {
            return Need::Later;
        }
        match &value.kind {
            ExprKind::Lambda(..) | ExprKind::Delay(_) | ExprKind::Error => Need::Later,
            ExprKind::Variable(_) | ExprKind::Like { .. } => Need::Stored,
            ExprKind::Annotate { value, .. }
            | ExprKind::Abstract(_, value)
            | ExprKind::Rigid(_, value)
            | ExprKind::LocalException { body: value, .. } => self.need(value),
            ExprKind::Tuple(parts) | ExprKind::Array(parts) | ExprKind::Construct(_, parts) => {
                self.most(parts)
            }
            ExprKind::Tag(_, argument) => self.most(argument.as_deref()),
            ExprKind::Record { base, fields, .. }
                if !base.as_deref().is_some_and(|base| self.is_involved(base)) =>
            {
                self.most(fields.iter().map(|it| &it.1))
            }
            ExprKind::Block(statements, result) => {
                let steps = statements.iter().map(|statement| self.step(statement)).max();
                self.need(result).max(steps.unwrap_or(Need::Later))
            }
            // OCaml lets `ref` store a value that does not exist yet.
            ExprKind::Apply(function, arguments) if is_ref(function) => {
                self.most(arguments.iter().map(|argument| &argument.value))
            }
            _ => Need::Now,
        }
    }

    fn step(&mut self, statement: &'g Statement) -> Need {
        match statement {
            Statement::Let { pattern, value, .. } => {
                if let (PatternKind::Bind(bound), true) = (&pattern.kind, self.is_involved(value)) {
                    self.unready.push(&bound.name);
                }
                self.need(value)
            }
            Statement::Rec(group) => {
                if group.iter().any(|it| self.is_involved(&it.value)) {
                    self.unready.extend(group.iter().map(|it| &it.name.name));
                }
                self.most(group.iter().map(|it| &it.value))
            }
            Statement::Var(_, value) | Statement::Do(value) => self.need(value),
            _ => Need::Now,
        }
    }

    fn most(&mut self, parts: impl IntoIterator<Item = &'g Expr>) -> Need {
        parts.into_iter().map(|part| self.need(part)).max().unwrap_or(Need::Later)
    }
}

pub(super) fn is_ref(function: &Expr) -> bool {
    matches!(&function.kind, ExprKind::Variable(path) if path.module.is_some() && &*path.name.text == "ref")
}
