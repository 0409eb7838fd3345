//! The signatures of items.

use rustc_hash::FxHashMap;

use super::collect::Pending;
use super::lexical::Rib;
use super::lifetime::Elision;
use super::scope::Namespace;
use super::types::{Opaque, Setting};
use super::{Resolver, Stage};
use crate::error::unsupported;
use crate::hir::{
    self, DefId, DefKind, Lifetime, ParamId, ParamKind, Predicate, TypeKind, Visibility,
};
use crate::syntax::ast::{self, ItemKind, Name};
use crate::syntax::error;

impl Resolver<'_> {
    /// Resolves items that are declared in a module, or in the block that is being resolved.
    pub(super) fn items(&mut self, items: Vec<Pending>) {
        let (position, depth) = (self.position, self.ribs.len());
        let lifetimes = std::mem::take(&mut self.lifetimes);
        for pending in items {
            let scope = pending.position.scope;
            self.ribs.extend(self.scopes[scope].outer.is_none().then_some(Rib::Module(scope)));
            self.ribs.push(Rib::Item);
            self.with_setting(Setting::default(), |it| it.item(pending));
            self.ribs.truncate(depth);
        }
        (self.position, self.lifetimes) = (position, lifetimes);
    }

    fn item(&mut self, Pending { position, item, members }: Pending) {
        let (def, name) = (position.owner, item.name);
        self.position = position;
        self.check_parameters(&item.generics);
        self.ribs.push(Rib::Generics(def));
        self.generics(def, item.generics);
        match item.kind {
            ItemKind::Struct(fields) => {
                self.def_mut(def).kind = DefKind::Struct(self.fields(fields, None))
            }
            ItemKind::Enum(variants) => {
                let ids = self.def(def).kind.members().to_vec();
                ids.into_iter().zip(variants).for_each(|(id, variant)| self.variant(id, variant));
            }
            ItemKind::Function(function) => self.function(def, name, function),
            ItemKind::Const(ty, value) | ItemKind::Static(ty, _, value) => {
                self.constant(def, name, ty, value)
            }
            ItemKind::Type(bounds, value) => self.alias(def, name, bounds, value),
            ItemKind::Trait(supertraits, _) => {
                let own = hir::Type {
                    span: name.span,
                    kind: TypeKind::Param(ParamId { owner: def, index: 0 }),
                };
                let bounds = self.bounds(supertraits).0;
                self.def_mut(def)
                    .generics
                    .predicates
                    .extend((!bounds.is_empty()).then_some(Predicate::Type(own, bounds)));
            }
            ItemKind::Impl { trait_, self_ty, .. } => {
                self.impl_header(def, trait_, self_ty, &members)
            }
            _ => unreachable!("it was dealt with when it was collected"),
        }
        members.into_iter().for_each(|member| self.item(member));
        self.ribs.pop();
    }

    /// Reports a parameter with the name of another that is in scope.
    fn check_parameters(&mut self, generics: &ast::Generics) {
        let outer = self.generic_owners().flat_map(|it| &self.def(it).generics.params);
        let mut seen = FxHashMap::from_iter(outer.map(|it| (it.ident.name, it.ident.span)));
        for ast::GenericParam { name, kind } in &generics.params {
            if let Some(first) = seen.insert(name.text, name.span) {
                let number =
                    if matches!(kind, ast::ParamKind::Lifetime) { "E0496" } else { "E0403" };
                self.duplicate(
                    Stage::Names,
                    number,
                    "already a generic parameter",
                    name.ident(),
                    first,
                );
            }
        }
    }

    fn generics(&mut self, owner: DefId, ast::Generics { params, predicates }: ast::Generics) {
        let first = self.def(owner).generics.params.len() - params.len();
        for (index, param) in (first..).zip(params) {
            self.def_mut(owner).generics.params[index].kind = match param.kind {
                ast::ParamKind::Lifetime => ParamKind::Lifetime,
                ast::ParamKind::Type(default) => {
                    ParamKind::Type { sized: true, default: default.map(|it| self.ty(it)) }
                }
                ast::ParamKind::Const(ty, default) => ParamKind::Const {
                    ty: self.ty(ty),
                    default: default.map(|it| self.const_arg(*it)),
                },
            };
        }
        for predicate in predicates {
            let resolved = match predicate {
                ast::Predicate::Outlives(name, bounds) => {
                    let longer = self.lifetime(name);
                    let outlived =
                        self.bounds(bounds).0.into_iter().filter_map(|bound| match bound {
                            hir::Bound::Outlives(shorter) => {
                                Some(Predicate::Outlives(longer, shorter))
                            }
                            hir::Bound::Trait { .. } => None,
                        });
                    outlived.collect()
                }
                ast::Predicate::Type { binder, ty, bounds } => {
                    Vec::from_iter(self.type_predicate(&binder, ty, bounds))
                }
            };
            self.def_mut(owner).generics.predicates.extend(resolved);
        }
    }

    fn type_predicate(
        &mut self,
        binder: &[Name],
        ty: ast::Type,
        bounds: Vec<ast::Bound>,
    ) -> Option<Predicate> {
        let (outer, ty, (mut bounds, is_sized)) =
            self.with_binder(binder, |it, binder| (binder, it.ty(ty), it.bounds(bounds)));
        for bound in &mut bounds {
            if let hir::Bound::Trait { binder, .. } = bound {
                binder.extend(&outer);
            }
        }
        if let TypeKind::Param(ParamId { owner, index }) = ty.kind
            && let ParamKind::Type { sized, .. } =
                &mut self.def_mut(owner).generics.params[index as usize].kind
        {
            *sized &= is_sized;
        }
        (!bounds.is_empty()).then_some(Predicate::Type(ty, bounds))
    }

    /// Those of a variant are `inherited` to be public.
    fn fields(
        &mut self,
        ast::Fields { shape, list }: ast::Fields,
        inherited: Option<Visibility>,
    ) -> hir::Fields {
        let mut seen = FxHashMap::default();
        let list = list.into_iter().map(|ast::Field { name, visibility, ty }| {
            if let Some(first) = seen.insert(name.text, name.span) {
                self.duplicate(Stage::Rules, "E0124", "already a field", name.ident(), first);
            }
            let visibility = inherited.unwrap_or_else(|| self.visibility(&visibility));
            hir::Field { ident: name.ident(), visibility, ty: self.ty(ty) }
        });
        hir::Fields { shape, list: list.collect() }
    }

    fn variant(&mut self, id: DefId, variant: ast::Variant) {
        let fields = self.fields(variant.fields, Some(Visibility::Public));
        let discriminant = variant.discriminant.map(|it| self.anonymous_const(it));
        if let DefKind::Variant(variant) = &mut self.def_mut(id).kind {
            (variant.fields, variant.discriminant) = (fields, discriminant);
        }
    }

    fn parent_kind(&self, def: DefId) -> &DefKind {
        &self.def(self.def(def).parent.unwrap_or(def)).kind
    }

    /// Only a trait, or the compiler, can leave a definition to be given elsewhere.
    fn check_bodiless(&mut self, def: DefId, name: Name, lacking: &str) {
        if !matches!(self.parent_kind(def), DefKind::Trait(_))
            && !self.def(def).attributes.intrinsic
        {
            self.report(
                Stage::Expansion,
                error(name.span, format!("`{}` needs {lacking}", name.text)),
            );
        }
    }

    fn function(&mut self, def: DefId, name: Name, function: ast::Function) {
        let ast::Function { header, has_self, is_const, params, output, body } = function;
        if has_self && !matches!(self.parent_kind(def), DefKind::Trait(_) | DefKind::Impl(_)) {
            self.report(
                Stage::Expansion,
                error(params[0].0.span, "only a function in an impl or a trait can take `self`"),
            );
        }
        let (pats, inputs): (Vec<_>, Vec<_>) = params.into_iter().unzip();
        let setting = |opaque| Setting {
            elision: Elision::Parameter(def),
            opaque: Some(opaque),
            is_in_body: false,
        };
        let (inputs, output) = self.signature(
            (inputs, setting(Opaque::Input)),
            (output, setting(Opaque::Output)),
            has_self,
        );
        self.def_mut(def).kind =
            DefKind::Function(hir::Function { has_self, is_const, inputs, output, header });
        match body {
            Some(body) => self.with_body(def, |it| (it.parameters(pats), it.expr(body))),
            None => self.check_bodiless(def, name, "a body"),
        }
    }

    fn constant(&mut self, def: DefId, name: Name, ty: ast::Type, value: Option<ast::Expr>) {
        let setting = Setting { elision: Elision::Is(Lifetime::Static), ..Setting::default() };
        let resolved = self.with_setting(setting, |it| it.ty(ty));
        if let DefKind::Const(ty) | DefKind::Static { ty, .. } = &mut self.def_mut(def).kind {
            *ty = resolved;
        }
        match value {
            Some(value) => self.with_body(def, |it| (Vec::new(), it.expr(value))),
            None => self.check_bodiless(def, name, "a value"),
        }
    }

    fn alias(&mut self, def: DefId, name: Name, bounds: Vec<ast::Bound>, value: Option<ast::Type>) {
        let ((bounds, sized), value) = (self.bounds(bounds), value.map(|it| self.ty(it)));
        match (self.parent_kind(def), &value) {
            (DefKind::Impl(hir::Impl { trait_ref: None, .. }), _)
            | (DefKind::Trait(_), Some(_)) => {
                self.report(
                    Stage::Rules,
                    unsupported(name.span, "giving an associated type outside the impl of a trait"),
                );
            }
            (_, None) => self.check_bodiless(def, name, "a type after `=`"),
            _ => {}
        }
        match (&mut self.def_mut(def).kind, value) {
            (DefKind::Alias(ty), Some(value)) => *ty = value,
            (DefKind::Alias(_), None) => {}
            (kind, value) => *kind = DefKind::AssociatedType { bounds, sized, value },
        }
    }

    fn impl_header(
        &mut self,
        def: DefId,
        trait_: Option<ast::Path>,
        self_ty: ast::Type,
        members: &[Pending],
    ) {
        let (setting, span) =
            (Setting { elision: Elision::Parameter(def), ..Setting::default() }, self_ty.span);
        // A trait that is not found stands in for itself, so that the items are not blamed too.
        let (trait_ref, self_ty) = self.with_setting(setting, |it| {
            (trait_.map(|path| it.trait_ref(path, &mut Vec::new())), it.ty(self_ty))
        });
        if matches!(self_ty.kind, TypeKind::SelfType(_)) {
            self.report(Stage::Rules, error(span, "an impl cannot be for `Self`"));
        }
        if let Some(Some(trait_ref)) = &trait_ref {
            members.iter().for_each(|member| self.check_implements(trait_ref.def, &member.item));
        }
        if let DefKind::Impl(header) = &mut self.def_mut(def).kind {
            let unknown = || hir::TraitRef { span, def, args: Default::default() };
            (header.trait_ref, header.self_ty) =
                (trait_ref.map(|it| it.unwrap_or_else(unknown)), self_ty);
        }
    }

    fn check_implements(&mut self, trait_: DefId, item: &ast::Item) {
        let (namespace, missing, different) = match item.kind {
            ItemKind::Function(_) => (Namespace::Value, "E0407", "E0324"),
            ItemKind::Const(..) => (Namespace::Value, "E0438", "E0323"),
            _ => (Namespace::Type, "E0437", "E0325"),
        };
        if let Some(declared) = self.trait_item(trait_, item.name, namespace, missing)
            && matches!(self.def(declared).kind, DefKind::Function(_))
                != matches!(item.kind, ItemKind::Function(_))
        {
            let kind = self.describe(super::scope::Meaning::Def(declared));
            self.refuse(
                Stage::Names,
                different,
                item.name.span,
                format!("`{}` is a {kind} in the trait", item.name.text),
            );
        }
    }
}
