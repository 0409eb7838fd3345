//! The uses that a closure's body makes of places outside it.

use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashSet;

use super::{Analysis, Capture, Mode, Projection};
use crate::hir::{LocalId, Mutability};
use crate::ty::{ClosureKind, Fold, Ty, TyKind};
use crate::typed::{Closure, Expr, ExprKind, Pat, PatKind, Stmt};

/// Each use, in order, as the capture that would serve it alone.
pub(super) fn of(analysis: &Analysis, closure: &Closure) -> Vec<Capture> {
    let mut walker = Walker { analysis, own: FxHashSet::default(), uses: Vec::new() };
    closure.params.iter().for_each(|param| walker.pattern(&param.pat, None));
    walker.consume(&closure.body);
    walker.uses.retain(|it| !walker.own.contains(&it.local));
    walker.uses
}

/// A place that starts at a variable.
#[derive(Clone)]
struct Place {
    local: LocalId,
    path: Vec<Projection>,
    /// Whether it goes on past `path`, to an element or a variant's field, which is never captured.
    is_cut: bool,
    span: Span,
}

impl Place {
    fn then(mut self, projection: Projection) -> Self {
        if !self.is_cut {
            self.path.push(projection);
        }
        self
    }

    fn cut(self) -> Self {
        Self { is_cut: true, ..self }
    }
}

struct Walker<'a> {
    analysis: &'a Analysis<'a>,
    /// The variables that the closure declares.
    own: FxHashSet<LocalId>,
    uses: Vec<Capture>,
}

fn mode_of(mutability: Mutability) -> Mode {
    match mutability {
        Mutability::Not => Mode::Shared,
        Mutability::Mut => Mode::Mutable,
    }
}

impl Walker<'_> {
    fn record(&mut self, place: Option<Place>, ty: Ty, mut mode: Mode) {
        let Some(Place { local, path, span, .. }) = place else { return };
        if mode == Mode::Value && self.analysis.cx.is_copy(self.analysis.env, ty) {
            mode = Mode::Shared;
        }
        self.uses.push(Capture { local, path, ty, mode, span });
    }

    fn access(&mut self, expr: &Expr, mode: Mode) {
        let place = self.place(expr);
        self.record(place, expr.ty, mode);
    }

    /// Walks what must be evaluated to find a place, which is `None` unless it is in a variable.
    fn place(&mut self, expr: &Expr) -> Option<Place> {
        let place = match &expr.kind {
            &ExprKind::Local(local) => {
                Place { local, path: Vec::new(), is_cut: false, span: expr.span }
            }
            ExprKind::Static(_) => return None,
            ExprKind::Field(base, index) => self.place(base)?.then(Projection::Field(*index)),
            ExprKind::Deref(base) => self.place(base)?.then(Projection::Deref),
            ExprKind::Index(base, index) => {
                let whole = self.place(base).map(|it| Place { span: expr.span, ..it });
                // The index is checked against the length even if no pattern reads the element.
                self.record(whole.clone(), base.ty, Mode::Shared);
                self.consume(index);
                whole?.cut()
            }
            _ => {
                self.consume(expr);
                return None;
            }
        };
        Some(Place { span: expr.span, ..place })
    }

    fn consume(&mut self, expr: &Expr) {
        match &expr.kind {
            _ if expr.is_place() => self.access(expr, Mode::Value),
            ExprKind::Borrow { mutability, place, .. } => self.access(place, mode_of(*mutability)),
            ExprKind::Assign(place, value) | ExprKind::AssignOp(_, place, value) => {
                self.access(place, Mode::Mutable);
                self.consume(value);
            }
            ExprKind::CallValue(callee, args) => {
                self.access(callee, self.call_mode(callee.ty));
                args.iter().for_each(|arg| self.consume(arg));
            }
            ExprKind::Construct { variant, fields, base: Some(base) } => {
                fields.iter().for_each(|(_, field)| self.consume(field));
                let (place, cx) = (self.place(base), self.analysis.cx);
                let args = base.ty.kind().args().unwrap_or_default();
                for (index, ty) in cx.fields(*variant).iter().enumerate() {
                    if fields.iter().all(|(given, _)| *given != index) {
                        let field = place.clone().map(|it| it.then(Projection::Field(index)));
                        let ty = cx.normalize(self.analysis.env, ty.subst(args));
                        self.record(field, ty, Mode::Value);
                    }
                }
            }
            ExprKind::Closure(inner) => {
                for capture in &self.analysis.closures[&inner.id].list {
                    let Capture { local, path, ty, mode, span } = capture.clone();
                    self.record(Some(Place { local, path, is_cut: false, span }), ty, mode);
                }
            }
            ExprKind::Let(pat, scrutinee) => {
                let place = self.place(scrutinee);
                self.pattern(pat, place);
            }
            ExprKind::Match(scrutinee, arms, _) => {
                let place = self.place(scrutinee);
                for arm in arms {
                    self.pattern(&arm.pat, place.clone());
                    arm.guard.iter().chain([&arm.body]).for_each(|it| self.consume(it));
                }
            }
            ExprKind::Block(block) => {
                block.stmts.iter().for_each(|stmt| self.statement(stmt));
                block.tail.iter().for_each(|tail| self.consume(tail));
            }
            _ => expr.for_each_child(|child| self.consume(child)),
        }
    }

    fn call_mode(&self, callee: Ty) -> Mode {
        let TyKind::Closure(id, ..) = callee.kind() else { return Mode::Shared };
        match self.analysis.closures.get(&id).map(|it| it.kind) {
            Some(ClosureKind::FnOnce) => Mode::Value,
            Some(ClosureKind::FnMut) => Mode::Mutable,
            Some(ClosureKind::Fn) | None => Mode::Shared,
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let { pat, init, otherwise, .. } => {
                let place = init.as_ref().and_then(|init| self.place(init));
                self.pattern(pat, place);
                otherwise.iter().for_each(|otherwise| self.consume(otherwise));
            }
            Stmt::Expr(expr) => self.consume(expr),
        }
    }

    fn pattern(&mut self, pat: &Pat, place: Option<Place>) {
        let then = |projection| place.clone().map(|it| it.then(projection));
        let cx = self.analysis.cx;
        match &pat.kind {
            PatKind::Wild => {}
            PatKind::Bind { local, by_ref, sub } => {
                self.own.insert(*local);
                self.record(place.clone(), pat.ty, by_ref.map_or(Mode::Value, mode_of));
                sub.iter().for_each(|sub| self.pattern(sub, place.clone()));
            }
            PatKind::Deref(inner) => self.pattern(inner, then(Projection::Deref)),
            PatKind::Literal(_) | PatKind::Range { .. } => self.record(place, pat.ty, Mode::Shared),
            PatKind::Or(options) => options.iter().for_each(|it| self.pattern(it, place.clone())),
            PatKind::Variant(variant, _) if cx.variants(cx.adt_of(*variant)).len() > 1 => {
                self.record(place.clone(), pat.ty, Mode::Shared);
                pat.for_each_part(|part| self.pattern(part, place.clone().map(Place::cut)));
            }
            PatKind::Tuple(parts) | PatKind::Variant(_, parts) => {
                for (index, part) in parts.iter().enumerate() {
                    self.pattern(part, then(Projection::Field(index)));
                }
            }
            PatKind::Slice { .. } => {
                if pat.tests_length() {
                    self.record(place.clone(), pat.ty, Mode::Shared);
                }
                pat.for_each_part(|part| self.pattern(part, place.clone().map(Place::cut)));
            }
        }
    }
}
