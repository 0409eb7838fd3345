//! Type checking: of each item's declaration, and of each body, which becomes a typed tree.
//!
//! A body is read once, in order, with expected types flowing inward. What Rust accepts depends on
//! how much is known at each point, so the order of steps here is part of the language.

mod adjust;
mod call;
mod cast;
mod closure;
mod coerce;
mod coherence;
mod constness;
mod control;
mod expr;
mod finish;
mod impls;
mod items;
mod method;
mod obligation;
mod operator;
mod panics;
mod path;
mod pattern;
mod place;
mod record;
mod report;
#[cfg(test)]
mod tests;

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use crate::error::rustc;
use crate::hir::{self, DefId, DefKind, ExprId};
use crate::traits::{Env, Solver};
use crate::ty::{ClosureId, ClosureKind, Context, Flags, Fold, Sort, Ty, TyKind, Written};
use crate::typed::{self, Expr, ExprKind, Param};

/// Checks the crate that is being compiled. As in rustc, declarations come before bodies.
pub(crate) fn check_crate(cx: &Context) -> Vec<Diagnostic> {
    let defs = || cx.program.defs(cx.program.local());
    defs().for_each(|def| items::check_item(cx, def));
    // An anonymous constant is inferred by what uses it, which knows the type that it must have.
    for def in defs().filter(|&it| !matches!(cx.program[it].kind, DefKind::AnonymousConst)) {
        cx.body(def);
    }
    if !cx.has_errors() {
        for (def, body) in defs().filter_map(|def| Some((def, cx.body(def)?))) {
            constness::check(cx, def, &body);
            panics::check(cx, def, &body);
        }
    }
    cx.take_diagnostics()
}

pub(crate) fn infer_body(cx: &Context, owner: DefId, hir: &hir::Body) -> typed::Body {
    let mut this = Inference {
        cx,
        owner,
        hir,
        solver: Solver::new(cx, Env::Of(owner)),
        obligations: Default::default(),
        locals: vec![None; hir.locals.len()],
        result: None,
        targets: Vec::new(),
        diverges: false,
        diverging: Vec::new(),
        required_kinds: FxHashMap::default(),
        deferred: Vec::new(),
    };
    let (params, value, hidden) = this.body();
    this.finish(params, value, hidden)
}

/// The state of inference for one body.
struct Inference<'a> {
    cx: &'a Context<'a>,
    owner: DefId,
    hir: &'a hir::Body,
    solver: Solver<'a>,
    obligations: obligation::Obligations,
    locals: Vec<Option<Ty>>,
    /// What the innermost function or closure returns.
    result: Option<Ty>,
    targets: Vec<control::Target>,
    /// Whether control cannot get past what has been read of the current expression.
    diverges: bool,
    /// The types that `!` has been coerced to. Any that stays unknown becomes `()`.
    diverging: Vec<Ty>,
    required_kinds: FxHashMap<ClosureId, (ClosureKind, Span)>,
    deferred: Vec<(Span, cast::Deferred)>,
}

/// What the context of an expression says of its type.
#[derive(Clone, Copy)]
enum Expect {
    Nothing,
    /// It will be coerced to this.
    Type(Ty),
    /// Only advice: it will be cast or unsized to this, so it need not have this type itself.
    Like(Ty),
}

/// Where an expression is written.
#[derive(Clone, Copy)]
struct At {
    span: Span,
    site: Span,
}

impl At {
    fn expr(self, kind: ExprKind, ty: Ty) -> Expr {
        Expr { kind, ty, span: self.span, site: self.site }
    }

    fn error(self) -> Expr {
        self.expr(ExprKind::Error, Ty::error())
    }
}

impl<'a> Inference<'a> {
    fn body(&mut self) -> (Vec<Param>, Expr, Vec<(DefId, Ty)>) {
        let (cx, owner, hir) = (self.cx, self.owner, self.hir);
        let span = cx.program[owner].ident.span;
        let DefKind::Function(function) = &cx.program[owner].kind else {
            let declared = match cx.program[owner].kind {
                DefKind::AnonymousConst => cx.demanded_type(owner),
                _ => Some(cx.type_of(owner)),
            };
            let ty = declared.unwrap_or_else(|| self.fresh());
            let ty = self.normalize(ty.erased(), span);
            return (Vec::new(), self.coerced(hir.value, ty), Vec::new());
        };

        let args = cx.identity(owner).erased();
        let inputs = self.normalize(cx.signature(owner).inputs.erased(), span);
        let mut goals = Vec::new();
        let (output, hidden) = self.solver.open_opaques(owner, args, &mut goals);
        goals.into_iter().for_each(|goal| self.require(goal, function.output.span));
        let opaque = |&(def, ty)| (Ty::new(TyKind::Opaque(def, args)), ty);
        self.solver.table.defining = hidden.iter().map(opaque).collect();

        let param = |(&pat, &ty)| Param { pat: self.pattern(pat, ty), written: None };
        let params = hir.params.iter().zip(inputs).map(param).collect();
        self.result = Some(output);
        (params, self.coerced(hir.value, output), hidden)
    }

    fn at(&self, id: ExprId) -> At {
        At { span: self.hir[id].span, site: self.hir[id].site }
    }

    fn fresh(&mut self) -> Ty {
        self.solver.table.fresh(Sort::Any)
    }

    fn unify(&mut self, a: Ty, b: Ty) -> bool {
        self.solver.table.unify(a, b)
    }

    /// Makes two types equal, or reports that they are not.
    fn demand(&mut self, expected: Ty, found: Ty, span: Span) -> bool {
        self.unify(expected, found) || {
            self.mismatch(expected, found, span);
            false
        }
    }

    /// A type with what has been learnt so far, without trying to learn more.
    fn resolve<T: Fold>(&self, value: T) -> T {
        self.solver.table.resolve(value)
    }

    /// A type with everything that can be learnt of it now.
    fn known(&mut self, ty: Ty) -> Ty {
        let ty = self.resolve(ty);
        if ty.has(Flags::INFER) && self.settle() { self.resolve(ty) } else { ty }
    }

    /// As `known`, where the language needs the type's outermost constructor to go on.
    fn structure(&mut self, ty: Ty, span: Span) -> Ty {
        let ty = self.known(ty);
        if !ty.is_unknown() {
            return ty;
        }
        self.annotation_needed("E0282", ty, span);
        self.unify(ty, Ty::error());
        Ty::error()
    }

    fn reader(&mut self) -> Written<'_> {
        Written::in_body(self.cx, self.owner, &mut self.solver.table)
    }

    /// A type that is written in the body: with its regions, and as inference needs it.
    fn annotation(&mut self, ty: &hir::Type) -> (Ty, Ty) {
        let written = self.reader().ty(ty);
        (written, self.admit(written, ty.span))
    }

    /// Brings a written type into the body, where it must be well formed.
    fn admit(&mut self, written: Ty, span: Span) -> Ty {
        for goal in items::well_formed(self.cx, written, span) {
            let goal = self.normalize(goal, span);
            self.require(goal, span);
        }
        self.normalize(written.erased(), span)
    }

    /// The type that an expectation gives, however weakly.
    fn hint(&mut self, expect: Expect) -> Option<Ty> {
        match expect {
            Expect::Nothing => None,
            Expect::Type(ty) | Expect::Like(ty) => Some(self.known(ty)),
        }
    }

    /// The expectation for a value that will be put behind a pointer to `ty`.
    fn behind_pointer(&mut self, ty: Ty) -> Expect {
        let mut tail = self.resolve(ty);
        while let TyKind::Adt(def, args) = tail.kind() {
            let by_handle = || args.types.last().copied().filter(|_| self.unsizes_in_place(def));
            match self.cx.unsized_tail(def).map(|it| it.subst(args)).or_else(by_handle) {
                Some(inner) => tail = inner,
                None => break,
            }
        }
        match tail.kind() {
            TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(_) => Expect::Like(ty),
            _ => Expect::Type(ty),
        }
    }

    fn show(&self, ty: Ty) -> String {
        self.cx.show(self.resolve(ty))
    }

    fn error(&self, number: &str, code: Code, span: Span, message: impl std::fmt::Display) {
        self.cx.report(rustc(number, code, span, message));
    }
}
