//! Types, bounds and generic arguments.

use frontdoor_sdk::surface::Span;

use super::lifetime::Elision;
use super::path::Origin;
use super::scope::{Meaning, Namespace};
use super::{Resolver, Stage};
use crate::hir::{
    self, BoundLifetime, ConstArgKind, DefId, DefKind, GenericArg, Lifetime, Literal, ParamId,
    TypeKind,
};
use crate::syntax::ast::{self, Arg, Args, ExprKind, Name, PathStart, Stmt};

/// What a type may leave unsaid where it is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting {
    pub elision: Elision,
    pub opaque: Option<Opaque>,
    pub is_in_body: bool,
}

/// What `impl Trait` stands for in a function's signature.
#[derive(Clone, Copy)]
pub(super) enum Opaque {
    Input,
    Output,
}

impl Setting {
    pub(super) const BODY: Self =
        Self { elision: Elision::Is(Lifetime::Infer), opaque: None, is_in_body: true };
}

impl Resolver<'_> {
    pub(super) fn with_setting<T>(
        &mut self,
        setting: Setting,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.types, setting);
        let result = inside(self);
        self.types = outer;
        result
    }

    pub(super) fn add_implied(
        &mut self,
        owner: DefId,
        name: Name,
        kind: hir::ParamKind,
    ) -> ParamId {
        let params = &mut self.def_mut(owner).generics.params;
        params.push(hir::GenericParam { ident: name.ident(), implied: true, kind });
        ParamId { owner, index: params.len() as u32 - 1 }
    }

    pub(super) fn ty(&mut self, ty: ast::Type) -> hir::Type {
        self.pointee(ty, if self.types.is_in_body { Lifetime::Infer } else { Lifetime::Static })
    }

    fn types(&mut self, types: Vec<ast::Type>) -> Vec<hir::Type> {
        types.into_iter().map(|it| self.ty(it)).collect()
    }

    /// A type that has the lifetime `object` if it is a `dyn` that names none.
    fn pointee(&mut self, ast::Type { span, kind }: ast::Type, object: Lifetime) -> hir::Type {
        let kind = match kind {
            ast::TypeKind::Path(path) => self.type_path(path).unwrap_or(TypeKind::Error),
            ast::TypeKind::Never => TypeKind::Never,
            ast::TypeKind::Infer if self.types.is_in_body => TypeKind::Infer,
            ast::TypeKind::Infer => {
                self.refuse(
                    Stage::Rules,
                    "E0121",
                    span,
                    "a type in a signature must be written out",
                );
                TypeKind::Error
            }
            ast::TypeKind::Tuple(parts) => TypeKind::Tuple(self.types(parts)),
            ast::TypeKind::Array(element, length) => {
                TypeKind::Array(self.ty(*element).into(), self.const_arg(*length))
            }
            ast::TypeKind::Slice(element) => TypeKind::Slice(self.ty(*element).into()),
            ast::TypeKind::Reference(lifetime, mutability, inner) => {
                let lifetime = match lifetime {
                    Some(name) => self.lifetime(name),
                    None => self.elided(Span::new(span.start, span.end.min(span.start + 1))),
                };
                TypeKind::Reference(lifetime, mutability, self.pointee(*inner, lifetime).into())
            }
            ast::TypeKind::Function { binder, inputs, output } => {
                self.with_binder(&binder, |it, mut binder| {
                    let (inputs, output) = it.bound_signature(inputs, *output, &mut binder);
                    TypeKind::Function { binder, inputs, output: output.into() }
                })
            }
            ast::TypeKind::Dyn(bounds) => {
                let (traits, lifetimes): (Vec<_>, Vec<_>) = self
                    .bounds(bounds)
                    .0
                    .into_iter()
                    .partition(|it| matches!(it, hir::Bound::Trait { .. }));
                TypeKind::Dyn(
                    traits,
                    if let [hir::Bound::Outlives(written), ..] = lifetimes[..] {
                        written
                    } else {
                        object
                    },
                )
            }
            ast::TypeKind::Impl(bounds) => self.opaque(bounds, Name::new("impl Trait", span)),
            ast::TypeKind::Macro(call) => match self.expand_type(&call) {
                Some(ty) => return self.pointee(ty, object),
                None => TypeKind::Error,
            },
        };
        hir::Type { span, kind }
    }

    fn opaque(&mut self, bounds: Vec<ast::Bound>, name: Name) -> TypeKind {
        let (owner, seen) = (self.position.owner, self.lifetimes.seen.len());
        let (bounds, sized) = self.bounds(bounds);
        // Its lifetimes are not ones that a result can take by elision.
        self.lifetimes.seen.truncate(seen);
        match self.types.opaque {
            Some(Opaque::Input) => {
                let param =
                    self.add_implied(owner, name, hir::ParamKind::Type { sized, default: None });
                let ty = hir::Type { span: name.span, kind: TypeKind::Param(param) };
                self.def_mut(owner).generics.predicates.push(hir::Predicate::Type(ty, bounds));
                TypeKind::Param(param)
            }
            Some(Opaque::Output) => TypeKind::Opaque(
                self.add_def(Name::new("_", name.span).ident(), DefKind::Opaque(bounds)),
            ),
            None => {
                let message =
                    "`impl Trait` can be only in the parameters or the result of a function";
                self.refuse(Stage::Rules, "E0562", name.span, message);
                TypeKind::Error
            }
        }
    }

    /// The bounds, and whether there is no `?Sized` among them.
    pub(super) fn bounds(&mut self, written: Vec<ast::Bound>) -> (Vec<hir::Bound>, bool) {
        let (mut bounds, mut sized) = (Vec::new(), true);
        for bound in written {
            match bound {
                ast::Bound::Trait { binder, path } => {
                    bounds.extend(self.with_binder(&binder, |it, mut binder| {
                        let trait_ref = it.trait_ref(path, &mut binder)?;
                        Some(hir::Bound::Trait { binder, trait_ref })
                    }))
                }
                ast::Bound::Outlives(name) => {
                    bounds.push(hir::Bound::Outlives(self.lifetime(name)))
                }
                ast::Bound::Unsized => sized = false,
            }
        }
        (bounds, sized)
    }

    /// Adds the lifetimes that are elided in `(&T)` to `binder`.
    pub(super) fn generic_args(
        &mut self,
        written: Args,
        binder: &mut Vec<BoundLifetime>,
    ) -> hir::GenericArgs {
        let mut all = hir::GenericArgs::default();
        let constraint = |name: Name, kind| hir::Constraint { ident: name.ident(), kind };
        let written = match written {
            Args::Angled(args) => args,
            Args::Call(inputs, output) => {
                let (inputs, output) = self.bound_signature(inputs, *output, binder);
                let span =
                    inputs.iter().map(|it| it.span).reduce(|a, b| a.to(b)).unwrap_or(output.span);
                all.args.push(GenericArg::Type(hir::Type { span, kind: TypeKind::Tuple(inputs) }));
                all.constraints.push(constraint(
                    Name::new("Output", output.span),
                    hir::ConstraintKind::Equals(output),
                ));
                return all;
            }
        };
        for arg in written {
            match arg {
                Arg::Lifetime(name) => all.lifetimes.push(self.lifetime(name)),
                Arg::Type(ast::Type { span, kind: ast::TypeKind::Path(path) })
                    if self.is_constant(&path) =>
                {
                    all.args.push(GenericArg::Const(self.const_arg(ast::Expr {
                        span,
                        site: span,
                        kind: ExprKind::Path(path),
                    })));
                }
                Arg::Type(ty) => all.args.push(GenericArg::Type(self.ty(ty))),
                Arg::Const(value) => all.args.push(GenericArg::Const(self.const_arg(value))),
                Arg::Equals(name, ty) => {
                    all.constraints.push(constraint(name, hir::ConstraintKind::Equals(self.ty(ty))))
                }
                Arg::Bounds(name, bounds) => all
                    .constraints
                    .push(constraint(name, hir::ConstraintKind::Bounds(self.bounds(bounds).0))),
            }
        }
        all
    }

    /// Whether a generic argument that looks like a type is a value.
    fn is_constant(&mut self, path: &ast::Path) -> bool {
        let mut is_in = |namespace| self.follow(Origin::Here, path, namespace).is_ok();
        !matches!(path.start, PathStart::Type(..))
            && !is_in(Namespace::Type)
            && is_in(Namespace::Value)
    }

    pub(super) fn const_arg(&mut self, value: ast::Expr) -> hir::ConstArg {
        let mut value = self.expand_expr(value);
        let span = value.span;
        let kind = match &mut value.kind {
            ExprKind::Literal(Literal::Int(number, None)) => ConstArgKind::Integer(*number),
            ExprKind::Wild if self.types.is_in_body => ConstArgKind::Infer,
            ExprKind::Block(None, stmts)
                if let [Stmt::Expr { expr, semicolon: false }] = &stmts[..] =>
            {
                return self.const_arg(expr.clone());
            }
            ExprKind::Path(path)
                if let Some(name) = path.as_name()
                    && let Some(Meaning::Param(param)) =
                        self.lookup_here(name, Namespace::Value) =>
            {
                ConstArgKind::Param(param)
            }
            _ => ConstArgKind::Body(self.anonymous_const(value)),
        };
        hir::ConstArg { span, kind }
    }

    pub(super) fn anonymous_const(&mut self, value: ast::Expr) -> DefId {
        let def = self.add_def(Name::new("_", value.span).ident(), DefKind::AnonymousConst);
        let outer = std::mem::replace(&mut self.position.owner, def);
        self.with_body(def, |it| (Vec::new(), it.expr(value)));
        self.position.owner = outer;
        def
    }
}
