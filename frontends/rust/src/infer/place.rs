//! Fields, indexing, dereferencing and assignment.

use frontdoor_sdk::{Code, suggest};

use super::adjust::{convert, wrap};
use super::{At, Expect, Inference};
use crate::error::rustc;
use crate::hir::{DefKind, ExprId, Ident, Mutability};
use crate::ty::{Args, Flags, Fold, Ty, TyKind};
use crate::typed::{BorrowOrigin, CallOrigin, Coercion, Expr, ExprKind};

impl Inference<'_> {
    pub(super) fn field(&mut self, base: ExprId, ident: Ident, at: At) -> Expr {
        let (cx, mut base) = (self.cx, self.expr(base, Expect::Nothing));
        let mut steps = vec![self.structure(base.ty, base.span)];
        let mut private = None;
        while let Some(&ty) = steps.last().filter(|_| steps.len() < 128) {
            let found = match ty.kind() {
                TyKind::Tuple(parts) => ident
                    .name
                    .parse()
                    .ok()
                    .and_then(|index: usize| Some((index, *parts.get(index)?))),
                TyKind::Adt(def, args) if let DefKind::Struct(fields) = &cx.program[def].kind => {
                    let index = fields.list.iter().position(|it| it.ident.name == ident.name);
                    let is_visible =
                        |&it: &usize| cx.program.is_visible(fields.list[it].visibility, self.owner);
                    private = private.or(index.map(|_| def));
                    index.filter(is_visible).map(|it| (it, cx.fields(def)[it].erased().subst(args)))
                }
                TyKind::Error => return at.error(),
                _ => None,
            };
            if let Some((index, ty)) = found {
                self.follow(&mut base, &steps);
                return at
                    .expr(ExprKind::Field(Box::new(base), index), self.normalize(ty, at.span));
            }
            let Some(next) = self.deref_target(ty, at.span) else { break };
            steps.push(self.structure(next, base.span));
        }
        match private.filter(|def| def.krate != crate::hir::CrateId::STD) {
            Some(def) => {
                let message =
                    format!("the field `{}` of `{}` is private", ident.name, cx.name(def));
                self.error("E0616", Code::UNBOUND, ident.span, message);
            }
            None => self.no_field(&steps, ident),
        }
        at.error()
    }

    fn no_field(&mut self, steps: &[Ty], Ident { name, span }: Ident) {
        let (cx, shown) = (self.cx, self.show(steps[0]));
        if self.has_method(steps, name) {
            let message = format!("`{name}` is a method of `{shown}`, not a field");
            return cx.report(
                rustc("E0615", Code::RECORD, span, message).note("call it with parentheses"),
            );
        }
        let fields = steps.iter().filter_map(|ty| match ty.kind() {
            TyKind::Adt(def, _) => cx.program[def].kind.fields(),
            _ => None,
        });
        let fields = fields
            .flat_map(|it| &it.list)
            .filter(|it| cx.program.is_visible(it.visibility, self.owner));
        let similar = suggest(&name, fields.map(|it| it.ident.name.as_str()));
        let number = if steps[0].is_scalar() { "E0610" } else { "E0609" };
        let message = format!("`{shown}` has no field `{name}`");
        cx.report(rustc(number, Code::RECORD, span, message).suggestion(similar));
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId, at: At) -> Expr {
        let mut base = self.expr(base, Expect::Nothing);
        let mut index = self.expr(index, Expect::Nothing);
        let base_ty = self.structure(base.ty, base.span);
        let mut steps = vec![base_ty];
        while let Some(&ty) = steps.last().filter(|_| steps.len() < 128) {
            if ty.kind() == TyKind::Error {
                return at.error();
            }
            let index_ty = self.known(index.ty);
            if let Some(element) = ty.element()
                && index_ty.is_integral()
                && self.unify(index_ty, Ty::usize())
            {
                self.follow(&mut base, &steps);
                return at.expr(ExprKind::Index(Box::new(base), Box::new(index)), element);
            }
            let (key, slice) = (self.fresh(), ty.element().map(|it| Ty::new(TyKind::Slice(it))));
            let mut options = [Some(ty), slice].into_iter().flatten();
            if let Some(container) = options.find(|&it| self.may_implement("index", &[it, key])) {
                self.follow(&mut base, &steps);
                self.borrow(&mut base, Mutability::Not, BorrowOrigin::Implicit);
                if container != ty {
                    convert(&mut base, Coercion::Unsize, container.borrowed(Mutability::Not));
                }
                self.require_trait("index", &[container, key], index.span);
                let output = self.associated("index", "Output", &[container, key], index.span);
                self.coerce(&mut index, key);
                self.settle();
                let (callee, generics) =
                    (self.cx.lang_member("index", "index"), Args::of(&[container, key]));
                let call = ExprKind::Call {
                    callee,
                    generics,
                    args: vec![base, index],
                    origin: CallOrigin::Index,
                };
                let mut place = at.expr(call, output.borrowed(Mutability::Not));
                wrap(&mut place, output, ExprKind::Deref);
                return place;
            }
            let Some(next) = self.deref_target(ty, at.span) else { break };
            steps.push(self.structure(next, base.span));
        }
        let message = format!("a value of type `{}` cannot be indexed", self.show(base_ty));
        self.error("E0608", Code::NO_INSTANCE, at.span, message);
        at.error()
    }

    pub(super) fn dereference(&mut self, operand: ExprId, at: At) -> Expr {
        let mut operand = self.expr(operand, Expect::Nothing);
        let ty = self.structure(operand.ty, at.span);
        let Some(target) = self.deref_target(ty, at.span) else {
            if !ty.has(Flags::ERROR) {
                let message = format!("`{}` cannot be dereferenced", self.show(ty));
                self.error("E0614", Code::NO_INSTANCE, at.span, message);
            }
            return at.error();
        };
        self.follow(&mut operand, &[ty, target]);
        at.expr(operand.kind, target)
    }

    pub(super) fn assign(&mut self, place: ExprId, value: ExprId, at: At) -> Expr {
        let mut place = self.expr(place, Expect::Nothing);
        self.make_mutable(&mut place);
        self.require_place(&place, "E0070");
        let value = self.coerced(value, place.ty);
        self.require(self.cx.sized(place.ty), place.span);
        at.expr(ExprKind::Assign(Box::new(place), Box::new(value)), Ty::unit())
    }

    pub(super) fn require_place(&self, expr: &Expr, number: &str) {
        if !expr.is_place() && !expr.ty.has(Flags::ERROR) {
            self.error(number, Code::IMMUTABLE, expr.span, "this cannot be assigned to");
        }
    }
}
