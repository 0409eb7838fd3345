//! Paths as values, and as the struct or variant of a literal or a pattern.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::{At, Inference};
use crate::hir::{self, DefId, DefKind, GenericArgs, Path, Shape};
use crate::ty::{Args, Fold, Omitted, Ty, TyKind};
use crate::typed::{Expr, ExprKind};

impl Inference<'_> {
    /// `inputs` are where the arguments are, if the path is being called.
    pub(super) fn path_expr(&mut self, path: &Path, inputs: &[Span], at: At) -> Expr {
        let cx = self.cx;
        if let Path::Param(id) = *path {
            return at.expr(
                ExprKind::ConstParam(cx.param(id)),
                cx.const_param_type(id).unwrap_or_else(Ty::error),
            );
        }
        let Some((def, args)) = self.path(path, at.span) else { return at.error() };
        let kind = &cx.program[def].kind;
        let is_called = matches!(kind, DefKind::Function(_)) || kind.fields().is_some();
        self.require_bounds(def, args, at.span, if is_called { inputs } else { &[] });
        let (kind, ty) = match (kind, kind.fields()) {
            (DefKind::Function(_), _) => {
                self.forbid_destructor(def, at.span);
                (ExprKind::Function, Ty::new(TyKind::FnDef(def, args)))
            }
            (DefKind::Static { .. }, _) => (ExprKind::Static(def), cx.type_of(def).erased()),
            (DefKind::Const(_) | DefKind::AnonymousConst, _) => {
                (ExprKind::Const(def, args), cx.type_of(def).erased().subst(args))
            }
            (_, Some(fields)) if fields.shape == Shape::Unit => {
                let construct =
                    ExprKind::Construct { variant: def, fields: Vec::new(), base: None };
                (construct, Ty::new(TyKind::Adt(cx.adt_of(def), args)))
            }
            (_, Some(fields)) if fields.shape == Shape::Tuple => {
                if !fields.list.iter().all(|it| cx.program.is_visible(it.visibility, self.owner)) {
                    let message = format!(
                        "`{}` has private fields, so it cannot be built here",
                        cx.name(def)
                    );
                    self.error("E0423", Code::UNBOUND, at.span, message);
                }
                (ExprKind::Function, Ty::new(TyKind::FnDef(def, args)))
            }
            _ => {
                self.error(
                    "E0533",
                    Code::RECORD,
                    at.span,
                    format!("`{}` is not a value by itself", cx.name(def)),
                );
                return at.error();
            }
        };
        at.expr(kind, self.normalize(ty, at.span))
    }

    pub(super) fn forbid_destructor(&self, def: DefId, span: Span) {
        if self.cx.trait_of(def).is_some_and(|it| self.cx.is_lang(it, "drop")) {
            let message = "a destructor cannot be called by name; pass the value to `drop`";
            self.error("E0040", Code::REJECTED, span, message);
        }
    }

    /// What a path names, and its arguments, whose bounds have not been required.
    pub(super) fn path(&mut self, path: &Path, span: Span) -> Option<(DefId, Args)> {
        let cx = self.cx;
        match path {
            Path::Def(def, written) => match cx.program[*def].kind {
                DefKind::Alias(_) => {
                    let ty = self.reader().named(*def, written, span, Omitted::Inferred);
                    self.as_struct(ty, span)
                }
                DefKind::AnonymousConst => Some((*def, cx.identity(*def).erased())),
                _ => Some((*def, self.complete(cx.adt_of(*def), Args::default(), written, span))),
            },
            Path::SelfType(def) => self.as_struct(cx.type_of(*def), span),
            Path::Param(id) => self.as_struct(cx.param(*id), span),
            Path::Relative(start, ident, written) => {
                // `<Type>::item` has a type as it is written anywhere, defaults and all.
                let is_bracketed = start.span.start == span.start + 1;
                let ty = if is_bracketed {
                    self.reader().ty(start)
                } else {
                    self.reader().path_start(start)
                };
                let ty = self.admit(ty, start.span);
                let ty = self.known(ty);
                if let TyKind::Adt(def, args) = ty.kind()
                    && let Some(variant) = cx.program.member(def, ident.name)
                {
                    if !written.args.is_empty() {
                        let given = self.complete(def, Args::default(), written, span);
                        self.demand(ty, Ty::new(TyKind::Adt(def, given)), span);
                    }
                    return Some((variant, args));
                }
                let (item, parent) = self.associated_item(ty, *ident)?;
                Some((item, self.complete(item, parent, written, span)))
            }
            Path::Qualified { self_ty, trait_ref, item, args } => {
                let (_, self_ty) = self.annotation(self_ty);
                let parent =
                    self.complete(trait_ref.def, Args::of(&[self_ty]), &trait_ref.args, span);
                Some((*item, self.complete(*item, parent, args, span)))
            }
        }
    }

    /// Adds a definition's own arguments, written or to be inferred, to those that are known.
    pub(super) fn complete(
        &mut self,
        def: DefId,
        known: Args,
        written: &GenericArgs,
        span: Span,
    ) -> Args {
        let args = self.reader().args(def, known, written, span, Omitted::Inferred);
        if written.args.is_empty() {
            return args.erased();
        }
        let own = args.types[known.types.len()..].iter().map(|&ty| self.admit(ty, span));
        Args::of(&known.types.iter().copied().chain(own).collect::<Vec<_>>())
    }

    fn as_struct(&mut self, ty: Ty, span: Span) -> Option<(DefId, Args)> {
        let ty = self.normalize(ty.erased(), span);
        match self.known(ty).kind() {
            TyKind::Adt(def, args) if self.cx.program[def].kind.fields().is_some() => {
                Some((def, args))
            }
            TyKind::Error => None,
            _ => {
                self.error(
                    "E0071",
                    Code::RECORD,
                    span,
                    format!("`{}` is not a struct", self.show(ty)),
                );
                None
            }
        }
    }

    /// The struct or variant that a literal or a pattern names, and its type.
    pub(super) fn variant(&mut self, path: &Path, span: Span) -> Option<(DefId, Args, Ty)> {
        let (def, args) = match path {
            Path::Relative(start, ident, written)
                if let Some(ty) = self.associated_struct(start, *ident, written) =>
            {
                self.as_struct(ty, span)?
            }
            _ => self.path(path, span)?,
        };
        if self.cx.program[def].kind.fields().is_none() {
            let message = format!("`{}` is not a struct or a variant", self.cx.name(def));
            self.error("E0164", Code::RECORD, span, message);
            return None;
        }
        self.require_bounds(def, args, span, &[]);
        Some((def, args, Ty::new(TyKind::Adt(self.cx.adt_of(def), args))))
    }

    /// The type that `Self::Output { .. }` builds.
    fn associated_struct(
        &mut self,
        start: &hir::Type,
        ident: hir::Ident,
        written: &GenericArgs,
    ) -> Option<Ty> {
        let hir::TypeKind::SelfType(def) = start.kind else { return None };
        let types = self.cx.object_associated_types(self.cx.impl_trait(def)?.def);
        let is_type = types.iter().any(|&it| self.cx.name(it) == ident.name);
        is_type.then(|| self.reader().relative(start, ident, written))
    }
}
