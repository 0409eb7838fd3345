//! Patterns, with their binding modes made explicit.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::record::list_fields;
use super::report::count;
use super::{Expect, Inference};
use crate::error::unsupported;
use crate::hir::{self, DefId, ExprId, Ident, IntType, LocalId, Mutability, PatId, Path, Shape};
use crate::ty::{Args, Flags, Fold, Ty, TyKind, Tys, Value};
use crate::typed::{Expr, ExprKind, Literal, Pat, PatKind};

/// How a plain name binds: by value, or by reference once the pattern has gone through one.
type Mode = Option<Mutability>;

fn parts_of(pat: &hir::PatKind) -> Vec<PatId> {
    use hir::PatKind::*;
    match pat {
        Wild | Literal(_) | Range { .. } | Path(_) => Vec::new(),
        Bind { sub, .. } => Vec::from_iter(*sub),
        Tuple { parts, .. } | TupleStruct { parts, .. } | Or(parts) | Error(parts) => parts.clone(),
        Struct { fields, .. } => fields.iter().map(|it| it.1).collect(),
        Slice { before, rest, after } => before.iter().chain(rest).chain(after).copied().collect(),
        Reference(_, inner) => vec![*inner],
    }
}

impl Inference<'_> {
    pub(super) fn pattern(&mut self, id: PatId, ty: Ty) -> Pat {
        self.part(id, ty, None)
    }

    /// The strongest `ref` that is written in a pattern.
    pub(super) fn written_borrow(&self, id: PatId) -> Option<Mutability> {
        let kind = &self.hir[id].kind;
        let own = if let hir::PatKind::Bind { by_ref, .. } = kind { *by_ref } else { None };
        parts_of(kind).into_iter().map(|it| self.written_borrow(it)).fold(own, Ord::max)
    }

    fn part(&mut self, id: PatId, ty: Ty, mode: Mode) -> Pat {
        let (span, ty) = (self.hir[id].span, self.known(ty));
        if let TyKind::Ref(_, mutability, target) = ty.kind()
            && self.looks_through_references(id)
        {
            let mode = Some(mode.map_or(mutability, |outer| outer.min(mutability)));
            return Pat { kind: PatKind::Deref(Box::new(self.part(id, target, mode))), ty, span };
        }
        let kind = self.part_kind(id, ty, mode, span).unwrap_or_else(|| {
            // Its variables still need types, so that their uses are not errors too.
            for part in parts_of(&self.hir[id].kind) {
                self.part(part, Ty::error(), mode);
            }
            PatKind::Wild
        });
        Pat { kind, ty, span }
    }

    fn looks_through_references(&self, id: PatId) -> bool {
        use hir::PatKind::*;
        let program = self.cx.program;
        match &self.hir[id].kind {
            Wild | Bind { .. } | Reference(..) | Or(_) | Error(_) => false,
            Literal(it) => {
                use hir::Literal::{ByteStr, Str};
                !matches!(self.hir[*it].kind, hir::ExprKind::Literal(Str(_) | ByteStr(_)))
            }
            // A constant does not, since it may itself be a reference.
            Path(path) => match &**path {
                hir::Path::Def(def, _) => program[*def].kind.fields().is_some(),
                hir::Path::Relative(start, ident, _) => {
                    let (hir::TypeKind::Named(def, _) | hir::TypeKind::SelfType(def)) = start.kind
                    else {
                        return false;
                    };
                    matches!(self.cx.type_of(def).kind(), TyKind::Adt(it, _) if program.member(it, ident.name).is_some())
                }
                other => matches!(other, hir::Path::SelfType(_)),
            },
            _ => true,
        }
    }

    fn part_kind(&mut self, id: PatId, ty: Ty, mode: Mode, span: Span) -> Option<PatKind> {
        let hir = self.hir;
        Some(match &hir[id].kind {
            hir::PatKind::Wild => PatKind::Wild,
            hir::PatKind::Bind { local, by_ref, sub } => {
                let by_ref = by_ref.or(mode.filter(|_| !hir[*local].mutable));
                self.bind(*local, by_ref.map_or(ty, |it| ty.borrowed(it)), span);
                PatKind::Bind {
                    local: *local,
                    by_ref,
                    sub: sub.map(|it| Box::new(self.part(it, ty, mode))),
                }
            }
            hir::PatKind::Literal(literal) => {
                let value = self.expr(*literal, Expect::Type(ty));
                self.value_pattern(value, ty)?
            }
            hir::PatKind::Path(path) => {
                let value = self.path_expr(path, &[], super::At { span, site: span });
                self.value_pattern(value, ty)?
            }
            hir::PatKind::Range { start, end, inclusive } => {
                self.range(*start, *end, *inclusive, ty, span)?
            }
            hir::PatKind::Tuple { parts, rest } => {
                let types = match (rest, ty.kind()) {
                    (_, TyKind::Tuple(types)) if types.len() == parts.len() => types,
                    (Some(_), TyKind::Tuple(types)) if types.len() > parts.len() => types,
                    (Some(_), _) if self.structure(ty, span) == Ty::error() => return None,
                    (_, TyKind::Error) => return None,
                    _ => {
                        let types: Vec<_> = parts.iter().map(|_| self.fresh()).collect();
                        self.demand(ty, Ty::tuple(&types), span).then(|| crate::ty::list(&types))?
                    }
                };
                PatKind::Tuple(self.positional(parts, *rest, types, mode, span))
            }
            hir::PatKind::TupleStruct { path, parts, rest } => {
                let (variant, types) = self.variant_pattern(path, ty, span)?;
                self.check_tuple_struct(variant, parts, rest.is_some(), span)?;
                PatKind::Variant(variant, self.positional(parts, *rest, types, mode, span))
            }
            hir::PatKind::Struct { path, fields, rest } => {
                let (variant, types) = self.variant_pattern(path, ty, span)?;
                PatKind::Variant(variant, self.named(variant, fields, *rest, types, mode, span))
            }
            hir::PatKind::Slice { before, rest, after } => {
                self.slice(before, *rest, after, ty, mode, span)?
            }
            hir::PatKind::Reference(mutability, inner) => {
                let target = self.fresh();
                (self.demand(ty, target.borrowed(*mutability), span) && ty != Ty::error())
                    .then_some(())?;
                PatKind::Deref(Box::new(self.part(*inner, target, None)))
            }
            hir::PatKind::Or(all) => {
                PatKind::Or(all.iter().map(|&it| self.part(it, ty, mode)).collect())
            }
            hir::PatKind::Error(_) => return None,
        })
    }

    fn bind(&mut self, local: LocalId, ty: Ty, span: Span) {
        match self.locals[local.0 as usize] {
            Some(other_alternative) => drop(self.demand(other_alternative, ty, span)),
            None => self.locals[local.0 as usize] = Some(ty),
        }
    }

    fn positional(
        &mut self,
        parts: &[PatId],
        rest: Option<usize>,
        types: Tys,
        mode: Mode,
        span: Span,
    ) -> Vec<Pat> {
        let (start, skipped) = (rest.unwrap_or(parts.len()), types.len() - parts.len());
        let part = |(index, &ty): (usize, &Ty)| match index {
            _ if index < start => self.part(parts[index], ty, mode),
            _ if index < start + skipped => Pat { kind: PatKind::Wild, ty, span },
            _ => self.part(parts[index - skipped], ty, mode),
        };
        types.iter().enumerate().map(part).collect()
    }

    /// The struct or variant, and the types of its fields.
    fn variant_pattern(&mut self, path: &Path, ty: Ty, span: Span) -> Option<(DefId, Tys)> {
        let (variant, args, own) = self.variant(path, span)?;
        (self.demand(ty, own, span) && ty != Ty::error())
            .then(|| (variant, self.field_types(variant, args, span)))
    }

    fn field_types(&mut self, variant: DefId, args: Args, span: Span) -> Tys {
        self.normalize(self.cx.fields(variant).erased().subst(args), span)
    }

    fn check_tuple_struct(
        &self,
        variant: DefId,
        parts: &[PatId],
        has_rest: bool,
        span: Span,
    ) -> Option<()> {
        let (fields, name) = (self.cx.program[variant].kind.fields()?, self.cx.name(variant));
        let (given, wanted) = (parts.len(), fields.list.len());
        if fields.shape != Shape::Tuple {
            self.error(
                "E0532",
                Code::RECORD,
                span,
                format!("`{name}` is not written with parentheses"),
            );
        } else if given > wanted || given < wanted && !has_rest {
            let message =
                format!("this pattern has {}, but `{name}` has {wanted}", count(given, "field"));
            self.error(
                "E0023",
                Code::ARITY,
                parts.first().map_or(span, |&it| self.hir[it].span),
                message,
            );
        } else if given > 0
            && !fields.list.iter().all(|it| self.cx.program.is_visible(it.visibility, self.owner))
        {
            self.error("E0532", Code::UNBOUND, span, format!("`{name}` has private fields"));
        } else {
            return Some(());
        }
        None
    }

    fn named(
        &mut self,
        variant: DefId,
        fields: &[(Ident, PatId)],
        has_rest: bool,
        types: Tys,
        mode: Mode,
        span: Span,
    ) -> Vec<Pat> {
        let mut parts: Vec<Option<Pat>> = vec![None; types.len()];
        let mut is_sound = true;
        for &(ident, pat) in fields {
            let index = self.field_index(variant, ident, "E0026");
            let pat = self.part(pat, index.map_or_else(Ty::error, |it| types[it]), mode);
            is_sound &= index.is_some();
            if index.is_some_and(|index| parts[index].replace(pat).is_some()) {
                self.error(
                    "E0025",
                    Code::RECORD,
                    ident.span,
                    format!("the field `{}` is matched twice", ident.name),
                );
            }
        }
        if is_sound && !has_rest && parts.iter().any(Option::is_none) {
            let missing = self.field_list(variant).iter().zip(&parts).filter(|it| it.1.is_none());
            let message =
                format!("this pattern needs `..`, or {}", list_fields(missing.map(|it| it.0)));
            self.error("E0027", Code::RECORD, span, message);
        }
        parts
            .into_iter()
            .zip(types)
            .map(|(pat, &ty)| pat.unwrap_or(Pat { kind: PatKind::Wild, ty, span }))
            .collect()
    }

    fn slice(
        &mut self,
        before: &[PatId],
        rest: Option<PatId>,
        after: &[PatId],
        ty: Ty,
        mode: Mode,
        span: Span,
    ) -> Option<PatKind> {
        let fixed = (before.len() + after.len()) as u128;
        if ty.is_unknown() && rest.is_none() {
            let element = self.fresh();
            self.unify(ty, Ty::new(TyKind::Array(element, Ty::constant(fixed))));
        }
        let ty = self.structure(ty, span);
        let (element, middle) = match ty.kind() {
            TyKind::Slice(element) => (element, ty),
            TyKind::Array(element, length) => match (length.kind(), rest) {
                (TyKind::Const(length), Some(_)) if length >= fixed => {
                    (element, Ty::new(TyKind::Array(element, Ty::constant(length - fixed))))
                }
                (_, None) if self.unify(length, Ty::constant(fixed)) => (element, ty),
                _ => {
                    let message =
                        format!("this pattern does not fit the length of `{}`", self.show(ty));
                    self.error(
                        if rest.is_some() { "E0528" } else { "E0527" },
                        Code::MISMATCH,
                        span,
                        message,
                    );
                    return None;
                }
            },
            TyKind::Error => return None,
            _ => {
                self.error(
                    "E0529",
                    Code::MISMATCH,
                    span,
                    format!("`{}` is not an array or a slice", self.show(ty)),
                );
                return None;
            }
        };
        let before = before.iter().map(|&it| self.part(it, element, mode)).collect();
        let rest = rest.map(|it| Box::new(self.part(it, middle, mode)));
        Some(PatKind::Slice {
            before,
            rest,
            after: after.iter().map(|&it| self.part(it, element, mode)).collect(),
        })
    }

    fn range(
        &mut self,
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
        ty: Ty,
        span: Span,
    ) -> Option<PatKind> {
        let mut bound = |id: Option<ExprId>| match id {
            None => Some(None),
            Some(id) => {
                let value = self.expr(id, Expect::Type(ty));
                match self.value_pattern(value, ty)? {
                    PatKind::Literal(
                        it @ (Literal::Int(_) | Literal::Char(_) | Literal::Float(_)),
                    ) => Some(Some(it)),
                    _ => {
                        self.error(
                            "E0029",
                            Code::MISMATCH,
                            span,
                            "only numbers and characters have ranges",
                        );
                        None
                    }
                }
            }
        };
        Some(PatKind::Range { start: bound(start)?, end: bound(end)?, inclusive })
    }

    /// The pattern that matches a literal, a constant, or a struct or variant without fields.
    fn value_pattern(&mut self, value: Expr, ty: Ty) -> Option<PatKind> {
        let span = value.span;
        if let ExprKind::Literal(Literal::ByteStr(bytes)) = &value.kind {
            let slice = Ty::new(TyKind::Slice(Ty::int(IntType::U8))).borrowed(Mutability::Not);
            let is_slice = !ty.is_unknown() && self.unify(ty, slice);
            let bytes = Value::Parts(bytes.iter().map(|&it| Value::Bits(it.into())).collect());
            (is_slice || self.demand(ty, value.ty, span)).then_some(())?;
            return self.constant_pattern(&bytes, ty, span).map(|it| it.kind);
        }
        if let ExprKind::Function | ExprKind::Static(_) | ExprKind::ConstParam(_) = value.kind {
            self.error(
                "E0533",
                Code::MISMATCH,
                span,
                "this is not a constant, or a variant without fields",
            );
            return None;
        }
        self.demand(ty, value.ty, span).then_some(())?;
        match value.kind {
            ExprKind::Literal(literal) => Some(PatKind::Literal(literal)),
            ExprKind::Construct { variant, .. } => Some(PatKind::Variant(variant, Vec::new())),
            ExprKind::Const(def, args) => {
                self.settle();
                let args =
                    Some(self.resolve(args)).filter(|it| !it.has(Flags::INFER)).or_else(|| {
                        self.cx.report(unsupported(
                            span,
                            "a constant pattern of a type that is not yet known",
                        ));
                        None
                    })?;
                self.constant_pattern(&self.cx.evaluate(def, args, span)?, ty, span)
                    .map(|it| it.kind)
            }
            _ => None,
        }
    }

    fn constant_pattern(&mut self, value: &Value, ty: Ty, span: Span) -> Option<Pat> {
        let (cx, ty) = (self.cx, self.known(ty));
        let all = |this: &mut Self, values: &[Value], types: &[Ty]| -> Option<Vec<Pat>> {
            values
                .iter()
                .zip(types.iter().cycle())
                .map(|(value, &ty)| this.constant_pattern(value, ty, span))
                .collect()
        };
        let kind = match (value, ty.kind()) {
            _ if let Some(literal) = value.to_literal(ty) => PatKind::Literal(literal),
            (_, TyKind::Ref(_, _, target)) => {
                PatKind::Deref(Box::new(self.constant_pattern(value, target, span)?))
            }
            (Value::Parts(parts), TyKind::Tuple(types)) => PatKind::Tuple(all(self, parts, types)?),
            (Value::Parts(parts), TyKind::Array(element, _) | TyKind::Slice(element)) => {
                PatKind::Slice {
                    before: all(self, parts, &[element])?,
                    rest: None,
                    after: Vec::new(),
                }
            }
            (Value::Variant(variant, parts), TyKind::Adt(def, args)) => {
                let is_derived = |it: &DefId| cx.program[*it].attributes.derived;
                if def.krate != hir::CrateId::STD
                    && !cx.impls_for(cx.lang("eq"), ty).iter().any(is_derived)
                {
                    let message = format!(
                        "`{}` must derive `PartialEq` for a constant to be matched",
                        cx.name(def)
                    );
                    self.error("E0158", Code::REJECTED, span, message);
                }
                let types = self.field_types(*variant, args, span);
                PatKind::Variant(*variant, all(self, parts, types)?)
            }
            _ => return None,
        };
        Some(Pat { kind, ty, span })
    }
}
