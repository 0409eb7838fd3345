//! What each closure captures and how, and so which `Fn` traits it implements.
//!
//! As in edition 2021, a closure captures the places that it uses rather than whole variables.

mod uses;

use frontdoor_sdk::surface::Span;
use rustc_hash::FxHashMap;

use crate::hir::{DefId, LocalId, Mutability};
use crate::traits::Env;
use crate::ty::{ClosureId, ClosureKind, Context, Fold, Ty, TyKind};
use crate::typed::{Body, Closure, Expr, ExprKind};

/// What is known of one closure.
#[derive(Clone, Debug)]
pub(crate) struct Captures {
    pub kind: ClosureKind,
    /// In the order in which they are dropped. None is a part of another.
    pub list: Vec<Capture>,
    /// The first use that keeps its body from being more permissive, and the variable used.
    pub cause: Option<(Span, LocalId)>,
}

/// A place outside a closure that the closure holds, or holds a reference to.
#[derive(Clone, Debug)]
pub(crate) struct Capture {
    pub local: LocalId,
    pub path: Vec<Projection>,
    /// The type of the place.
    pub ty: Ty,
    pub mode: Mode,
    /// The use that decided the mode.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Projection {
    /// Of a struct, a tuple, or an enum that has one variant.
    Field(usize),
    /// Of a reference or a `Box`.
    Deref,
}

impl Projection {
    /// The type that it leads to from a value of this type.
    pub(crate) fn apply(self, cx: &Context, env: Env, ty: Ty) -> Ty {
        match (self, ty.kind()) {
            (Self::Field(index), TyKind::Tuple(parts)) => parts[index],
            (Self::Field(index), TyKind::Adt(def, args)) => {
                cx.normalize(env, cx.fields(cx.variants(def)[0])[index].subst(args))
            }
            _ => cx.pointee(ty).unwrap_or_else(Ty::error),
        }
    }
}

/// How a place is used or captured, from the least demanding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Shared,
    Mutable,
    Value,
}

impl Capture {
    /// The type of what the closure stores.
    pub(crate) fn field_ty(&self) -> Ty {
        match self.mode {
            Mode::Shared => self.ty.borrowed(Mutability::Not),
            Mode::Mutable => self.ty.borrowed(Mutability::Mut),
            Mode::Value => self.ty,
        }
    }

    fn contains(&self, other: &Self) -> bool {
        self.local == other.local && other.path.starts_with(&self.path)
    }

    /// Makes it serve for another use as well.
    fn absorb(&mut self, other: &Self) {
        if other.mode > self.mode {
            (self.mode, self.span) = (other.mode, other.span);
        }
    }
}

/// Analyses every closure in a body, and tells the context what each holds.
pub(crate) fn analyse(cx: &Context, owner: DefId, body: &Body) -> FxHashMap<ClosureId, Captures> {
    let mut analysis = Analysis { cx, env: Env::Of(owner), body, closures: FxHashMap::default() };
    analysis.visit(&body.value);
    analysis.closures
}

struct Analysis<'a> {
    cx: &'a Context<'a>,
    env: Env,
    body: &'a Body,
    closures: FxHashMap<ClosureId, Captures>,
}

impl Analysis<'_> {
    /// A closure depends only on those inside it and before it, which are finished first.
    fn visit(&mut self, expr: &Expr) {
        expr.for_each_child(|child| self.visit(child));
        if let ExprKind::Closure(closure) = &expr.kind {
            let captures = self.closure(closure);
            self.cx
                .record_captures(closure.id, captures.list.iter().map(Capture::field_ty).collect());
            self.closures.insert(closure.id, captures);
        }
    }

    fn closure(&self, closure: &Closure) -> Captures {
        let uses = uses::of(self, closure);
        let mode = uses.iter().map(|it| it.mode).max().unwrap_or(Mode::Shared);
        let cause = uses.iter().find(|it| it.mode == mode).map(|it| (it.span, it.local));
        let kind = closure.expected_kind.unwrap_or(match mode {
            Mode::Shared => ClosureKind::Fn,
            Mode::Mutable => ClosureKind::FnMut,
            Mode::Value => ClosureKind::FnOnce,
        });

        let mut list: Vec<Capture> = Vec::new();
        let mut locals = Vec::new();
        for used in uses {
            let mut capture = self.restrict(used, closure.is_move);
            if !locals.contains(&capture.local) {
                locals.push(capture.local);
            }
            if let Some(whole) = list.iter_mut().find(|it| it.contains(&capture)) {
                whole.absorb(&capture);
                continue;
            }
            let parts: Vec<_> = list.extract_if(.., |it| capture.contains(it)).collect();
            parts.iter().for_each(|part| capture.absorb(part));
            list.push(capture);
        }
        let position = |local| locals.iter().position(|&it| it == local);
        list.sort_by_cached_key(|it| (position(it.local), it.path.clone()));
        Captures { kind, list, cause }
    }

    /// Shortens a used place to one that can be captured.
    fn restrict(&self, mut capture: Capture, is_move: bool) -> Capture {
        let mut types = vec![self.body.locals[capture.local.0 as usize].ty];
        for &projection in &capture.path {
            types.push(projection.apply(self.cx, self.env, types[types.len() - 1]));
        }
        let mut length = capture.path.len();
        let mut derefs = (0..length).filter(|&it| capture.path[it] == Projection::Deref);
        if is_move || capture.mode == Mode::Value {
            // Nothing can be moved out from behind a pointer, or out of what has a destructor.
            length = derefs.next().unwrap_or(length);
            if !self.cx.is_copy(self.env, types[length]) {
                let has_destructor = |&ty: &Ty| self.cx.drop_impl(ty).is_some();
                length = types[..length].iter().position(has_destructor).unwrap_or(length);
            }
            capture.mode = Mode::Value;
        } else if let Some(last) = derefs.next_back()
            && let TyKind::Ref(_, Mutability::Not, _) = types[last].kind()
        {
            // Everything behind a shared reference is borrowed already, so one capture serves.
            length = last + 1;
        }
        capture.path.truncate(length);
        Capture { ty: types[length], ..capture }
    }
}
