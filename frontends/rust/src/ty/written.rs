//! From types as they are written to types.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, Diagnostic};

use super::{Args, Context, Fold, Region, Signature, Sort, TraitRef, Ty, TyKind};
use crate::error::{MAX_TYPE_SIZE, huge_type, rustc};
use crate::hir::{
    self, ConstArg, ConstArgKind, DefId, DefKind, GenericArg, GenericArgs, Lifetime, ParamId,
    ParamKind, TypeKind,
};
use crate::traits::Table;

/// Reads the types written in one definition. Nothing is normalised.
pub(crate) struct Written<'a> {
    pub(super) cx: &'a Context<'a>,
    pub(super) owner: DefId,
    /// Where `_` gets its variable, in a body.
    table: Option<&'a mut Table>,
    /// How many searches for an associated type are under way.
    pub(super) depth: u32,
}

/// What it means to write no generic arguments.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Omitted {
    /// As in the type `HashMap<K, V>`.
    Defaults,
    /// As in the expression `Vec::new`.
    Inferred,
}

impl<'a> Written<'a> {
    pub(crate) fn new(cx: &'a Context<'a>, owner: DefId) -> Self {
        Self { cx, owner, table: None, depth: 0 }
    }

    pub(crate) fn in_body(cx: &'a Context<'a>, owner: DefId, table: &'a mut Table) -> Self {
        Self { table: Some(table), ..Self::new(cx, owner) }
    }

    pub(super) fn fail(&self, diagnostic: Diagnostic) -> Ty {
        self.cx.report(diagnostic);
        Ty::error()
    }

    fn hole(&mut self) -> Ty {
        self.table.as_mut().map_or_else(Ty::error, |table| table.fresh(Sort::Any))
    }

    pub(crate) fn ty(&mut self, ty: &hir::Type) -> Ty {
        Ty::new(match &ty.kind {
            TypeKind::Primitive(primitive) => return Ty::primitive(*primitive),
            TypeKind::Never => TyKind::Never,
            TypeKind::Tuple(parts) => return Ty::tuple(&self.types(parts)),
            TypeKind::Array(element, length) => {
                TyKind::Array(self.ty(element), self.constant(length, Ty::usize()))
            }
            TypeKind::Slice(element) => TyKind::Slice(self.ty(element)),
            TypeKind::Reference(lifetime, mutability, target) => {
                TyKind::Ref(self.region(*lifetime), *mutability, self.ty(target))
            }
            TypeKind::Function { inputs, output, .. } => {
                TyKind::FnPtr(self.signature(inputs, output))
            }
            TypeKind::Named(def, args) => {
                return self.named(*def, args, ty.span, Omitted::Defaults);
            }
            TypeKind::Param(id) => return self.cx.param(*id),
            TypeKind::SelfType(def) | TypeKind::Opaque(def) => return self.cx.type_of(*def),
            TypeKind::Relative(base, name, args) => return self.relative(base, *name, args),
            TypeKind::Qualified { self_ty, trait_ref, item, args } => {
                let self_ty = self.ty(self_ty);
                let parent = self.trait_ref(trait_ref, self_ty).args;
                TyKind::Projection(
                    *item,
                    self.args(*item, parent, args, ty.span, Omitted::Defaults),
                )
            }
            TypeKind::Dyn(bounds, lifetime) => return self.object(bounds, *lifetime, ty.span),
            TypeKind::Infer => return self.hole(),
            TypeKind::Error => TyKind::Error,
        })
    }

    /// The type at the start of a path in an expression or a pattern.
    pub(crate) fn path_start(&mut self, ty: &hir::Type) -> Ty {
        match &ty.kind {
            TypeKind::Named(def, args) => self.named(*def, args, ty.span, Omitted::Inferred),
            _ => self.ty(ty),
        }
    }

    fn types(&mut self, types: &[hir::Type]) -> Vec<Ty> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    pub(super) fn signature(&mut self, inputs: &[hir::Type], output: &hir::Type) -> Signature {
        Signature::new(&self.types(inputs), self.ty(output))
    }

    pub(super) fn region(&self, lifetime: Lifetime) -> Region {
        match lifetime {
            Lifetime::Static => Region::Static,
            Lifetime::Param(id) => {
                let index = self.cx.generics(id.owner).regions.iter().position(|&it| it == id);
                index.map_or(Region::Erased, |index| Region::Param(id, index as u32))
            }
            Lifetime::Bound(bound) => Region::Bound(bound),
            Lifetime::Infer => Region::Erased,
        }
    }

    /// A constant that must have type `ty`.
    pub(crate) fn constant(&mut self, constant: &ConstArg, ty: Ty) -> Ty {
        match constant.kind {
            ConstArgKind::Integer(value) if ty.is_integral() => Ty::constant(value),
            ConstArgKind::Param(id) if self.cx.const_param_type(id) == Some(ty) => {
                self.cx.param(id)
            }
            ConstArgKind::Integer(_) | ConstArgKind::Param(_) => {
                let message = format!("this constant is not of type `{}`", self.cx.show(ty));
                self.fail(rustc("E0308", Code::MISMATCH, constant.span, message))
            }
            ConstArgKind::Body(def) => self.cx.const_argument(def, ty),
            ConstArgKind::Infer => self.hole(),
        }
    }

    /// A struct, an enum or an alias.
    pub(crate) fn named(
        &mut self,
        def: DefId,
        written: &GenericArgs,
        span: Span,
        omitted: Omitted,
    ) -> Ty {
        if let Some(constraint) = written.constraints.first() {
            let message = "only a trait can constrain an associated type";
            return self.fail(rustc("E0229", Code::KIND, constraint.ident.span, message));
        }
        let args = self.args(def, Args::default(), written, span, omitted);
        match self.cx.program[def].kind {
            DefKind::Alias(_) => match self.cx.type_of(def).subst(args) {
                ty if ty.size() > MAX_TYPE_SIZE => self.fail(huge_type(span)),
                ty => ty,
            },
            _ => Ty::new(TyKind::Adt(def, args)),
        }
    }

    /// Without its constraints on associated types.
    pub(crate) fn trait_ref(&mut self, written: &hir::TraitRef, self_ty: Ty) -> TraitRef {
        let (def, span) = (written.def, written.span);
        let args = self.args(def, Args::of(&[self_ty]), &written.args, span, Omitted::Defaults);
        TraitRef { def, args }
    }

    /// All the arguments of `def`, given those that come before the written ones.
    pub(crate) fn args(
        &mut self,
        def: DefId,
        known: Args,
        written: &GenericArgs,
        span: Span,
        omitted: Omitted,
    ) -> Args {
        let (program, generics) = (self.cx.program, self.cx.generics(def));
        let mut regions = known.regions.to_vec();
        regions.resize(generics.parent_regions, Region::Erased);
        regions.extend(written.lifetimes.iter().map(|&it| self.region(it)));
        regions.resize(generics.regions.len(), Region::Erased);

        let own = &generics.types[known.types.len()..];
        let is_inferred = omitted == Omitted::Inferred && written.args.is_empty();
        let is_counted = is_inferred || self.has_right_count(def, own, written.args.len(), span);
        let mut types = known.types.to_vec();
        let mut given = written.args.iter();
        for &id in own {
            let param = &program[id];
            let ty = match (&param.kind, given.next()) {
                _ if !is_counted => Ty::error(),
                (_, Some(arg)) => self.arg(id, arg),
                _ if is_inferred || param.implied => self.hole(),
                (ParamKind::Type { default: Some(ty), .. }, None) if self.depth < 32 => {
                    let mut inner = Written::new(self.cx, def);
                    inner.depth = self.depth + 1;
                    inner.ty(ty).subst(Args::new(&regions, &types))
                }
                (ParamKind::Const { ty, default: Some(value) }, None) => {
                    let ty = self.ty(ty);
                    self.constant(value, ty).subst(Args::of(&types))
                }
                _ => {
                    self.cx.report_cycle(def);
                    Ty::error()
                }
            };
            types.push(ty);
        }
        Args::new(&regions, &types)
    }

    fn arg(&mut self, param: ParamId, arg: &GenericArg) -> Ty {
        let (span, message) = match (self.cx.const_param_type(param), arg) {
            (None, GenericArg::Type(ty)) => return self.ty(ty),
            (Some(ty), GenericArg::Const(value)) => return self.constant(value, ty),
            (Some(_), GenericArg::Type(hir::Type { kind: TypeKind::Infer, .. })) => {
                return self.hole();
            }
            (Some(_), GenericArg::Type(ty)) => (ty.span, "expected a constant, found a type"),
            (None, GenericArg::Const(value)) => (value.span, "expected a type, found a constant"),
        };
        self.fail(rustc("E0747", Code::KIND, span, message))
    }

    fn has_right_count(&self, def: DefId, params: &[ParamId], given: usize, span: Span) -> bool {
        let written = params.iter().map(|&id| &self.cx.program[id]).filter(|it| !it.implied);
        let is_required = |param: &&hir::GenericParam| {
            use ParamKind::{Const, Type};
            matches!(param.kind, Type { default: None, .. } | Const { default: None, .. })
        };
        let (least, most) = (written.clone().filter(is_required).count(), written.count());
        let is_right = (least..=most).contains(&given);
        if !is_right {
            let wanted = given.clamp(least, most);
            let (name, plural) = (self.cx.name(def), if wanted == 1 { "" } else { "s" });
            let message = format!("`{name}` takes {wanted} generic argument{plural}, not {given}");
            self.cx.report(rustc("E0107", Code::ARITY, span, message));
        }
        is_right
    }
}
