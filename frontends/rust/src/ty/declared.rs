//! What definitions declare, in terms of their own parameters and with their regions.

use std::rc::Rc;

use frontdoor_sdk::Code;

use super::{
    Args, Clause, Context, Fold, Memo, Region, Signature, TraitRef, Ty, TyKind, Tys, Written, list,
};
use crate::error::rustc;
use crate::hir::{self, DefId, DefKind, ParamId, ParamKind};

#[derive(Default)]
pub(super) struct Memos {
    generics: Memo<DefId, Rc<Generics>>,
    types: Memo<DefId, Ty>,
    signatures: Memo<DefId, Signature>,
    fields: Memo<DefId, Tys>,
    impl_traits: Memo<DefId, Option<TraitRef>>,
    predicates: Memo<DefId, Rc<[Clause]>>,
    item_bounds: Memo<DefId, Rc<[Clause]>>,
    implied: Memo<DefId, Rc<[Clause]>>,
}

/// The parameters that a definition inherits, and then its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Generics {
    pub regions: Vec<ParamId>,
    /// Type and const parameters.
    pub types: Vec<ParamId>,
    pub parent_regions: usize,
    pub parent_types: usize,
}

impl Context<'_> {
    pub(crate) fn generics(&self, def: DefId) -> Rc<Generics> {
        self.declared.generics.get(def, || {
            let parent = self.program.generic_parent(def).map(|parent| self.generics(parent));
            let mut all = parent.as_deref().cloned().unwrap_or_default();
            (all.parent_regions, all.parent_types) = (all.regions.len(), all.types.len());
            for (index, param) in (0..).zip(&self.program[def].generics.params) {
                let is_region = matches!(param.kind, ParamKind::Lifetime);
                let list = if is_region { &mut all.regions } else { &mut all.types };
                list.push(ParamId { owner: def, index });
            }
            Rc::new(all)
        })
    }

    /// Each parameter as its own argument.
    pub(crate) fn identity(&self, def: DefId) -> Args {
        let generics = self.generics(def);
        let regions = (0..).zip(&generics.regions).map(|(index, &id)| Region::Param(id, index));
        let types = (0..).zip(&generics.types).map(|(i, &id)| Ty::new(TyKind::Param(id, i)));
        Args::new(&regions.collect::<Vec<_>>(), &types.collect::<Vec<_>>())
    }

    /// A type or const parameter.
    pub(crate) fn param(&self, id: ParamId) -> Ty {
        let index = self.generics(id.owner).types.iter().position(|&it| it == id);
        index.map_or_else(Ty::error, |index| Ty::new(TyKind::Param(id, index as u32)))
    }

    /// The type of a const parameter.
    pub(crate) fn const_param_type(&self, id: ParamId) -> Option<Ty> {
        match &self.program[id].kind {
            ParamKind::Const { ty, .. } => Some(Written::new(self, id.owner).ty(ty)),
            _ => None,
        }
    }

    /// The type that a definition is or has. An impl's is its `Self`.
    pub(crate) fn type_of(&self, def: DefId) -> Ty {
        let compute = || match &self.program[def].kind {
            DefKind::Struct(_) | DefKind::Enum(_) => Ty::new(TyKind::Adt(def, self.identity(def))),
            DefKind::Variant(_) => self.type_of(self.adt_of(def)),
            DefKind::Function(_) => Ty::new(TyKind::FnDef(def, self.identity(def))),
            DefKind::Const(ty)
            | DefKind::Static { ty, .. }
            | DefKind::Alias(ty)
            | DefKind::AssociatedType { value: Some(ty), .. }
            | DefKind::Impl(hir::Impl { self_ty: ty, .. }) => Written::new(self, def).ty(ty),
            DefKind::AssociatedType { .. } => Ty::new(TyKind::Projection(def, self.identity(def))),
            DefKind::Opaque(_) => Ty::new(TyKind::Opaque(def, self.identity(def))),
            DefKind::AnonymousConst => self.body(def).map_or_else(Ty::error, |body| body.value.ty),
            DefKind::Module | DefKind::Trait(_) | DefKind::Macro => Ty::error(),
        };
        self.declared.types.get_acyclic(def, compute).unwrap_or_else(|| {
            self.report_cycle(def);
            Ty::error()
        })
    }

    /// Gives an anonymous constant the type that its place demands, before its body is inferred.
    pub(crate) fn demand_type(&self, def: DefId, ty: Ty) {
        self.declared.types.set(def, ty);
    }

    pub(crate) fn demanded_type(&self, def: DefId) -> Option<Ty> {
        self.declared.types.peek(def)
    }

    pub(super) fn report_cycle(&self, def: DefId) {
        let ident = self.program[def].ident;
        let message = format!("`{}` is defined in terms of itself", ident.name);
        self.report(rustc("E0391", Code::INFINITE_TYPE, ident.span, message));
    }

    /// Of a function, or of a tuple struct's or variant's constructor.
    pub(crate) fn signature(&self, def: DefId) -> Signature {
        self.declared.signatures.get(def, || match &self.program[def].kind {
            DefKind::Function(it) => Written::new(self, def).signature(&it.inputs, &it.output),
            _ => Signature { inputs: self.fields(def), output: self.type_of(def) },
        })
    }

    /// Of a struct or variant.
    pub(crate) fn fields(&self, def: DefId) -> Tys {
        self.declared.fields.get(def, || {
            let fields = self.program[def].kind.fields().into_iter().flat_map(|it| &it.list);
            let mut written = Written::new(self, def);
            list(&fields.map(|field| written.ty(&field.ty)).collect::<Vec<_>>())
        })
    }

    /// A struct is its own only variant.
    pub(crate) fn variants(&self, adt: DefId) -> Vec<DefId> {
        match &self.program[adt].kind {
            DefKind::Enum(variants) => variants.clone(),
            _ => vec![adt],
        }
    }

    /// A variant's enum, or a struct itself.
    pub(crate) fn adt_of(&self, variant: DefId) -> DefId {
        let def = &self.program[variant];
        def.parent.filter(|_| matches!(def.kind, DefKind::Variant(_))).unwrap_or(variant)
    }

    /// The trait that declares an item.
    pub(crate) fn trait_of(&self, item: DefId) -> Option<DefId> {
        self.program[item].parent.filter(|&it| matches!(self.program[it].kind, DefKind::Trait(_)))
    }

    pub(crate) fn impl_trait(&self, def: DefId) -> Option<TraitRef> {
        let DefKind::Impl(it) = &self.program[def].kind else { return None };
        let lower =
            || Some(Written::new(self, def).trait_ref(it.trait_ref.as_ref()?, self.type_of(def)));
        self.declared.impl_traits.get_acyclic(def, lower).flatten()
    }

    /// What must hold of a definition's arguments, its parent's conditions first. A trait's own
    /// include that `Self` implements it.
    pub(crate) fn predicates(&self, def: DefId) -> Rc<[Clause]> {
        let compute = || {
            let parent = self.program.generic_parent(def);
            let mut clauses = parent.map_or_else(Vec::new, |it| self.predicates(it).to_vec());
            let generics = &self.program[def].generics;
            if let DefKind::Trait(_) = self.program[def].kind {
                clauses.push(Clause::Trait(TraitRef { def, args: self.identity(def) }));
            }
            for (index, param) in (0..).zip(&generics.params) {
                if let ParamKind::Type { sized: true, .. } = param.kind {
                    clauses.push(self.sized(self.param(ParamId { owner: def, index })));
                }
            }
            let mut written = Written::new(self, def);
            generics.predicates.iter().for_each(|it| written.predicate(it, &mut clauses));
            clauses.into()
        };
        self.declared.predicates.get_acyclic(def, compute).unwrap_or_default()
    }

    /// The statement that a type is `Sized`.
    pub(crate) fn sized(&self, ty: Ty) -> Clause {
        Clause::Trait(TraitRef::new(self.lang("sized"), &[ty]))
    }

    /// What is promised of a trait's associated type or of an `impl Trait`.
    pub(crate) fn item_bounds(&self, def: DefId) -> Rc<[Clause]> {
        self.declared.item_bounds.get(def, || {
            let args = self.identity(def);
            let (ty, bounds, sized) = match &self.program[def].kind {
                DefKind::Opaque(bounds) => (Ty::new(TyKind::Opaque(def, args)), bounds, true),
                DefKind::AssociatedType { bounds, sized, .. } => {
                    (Ty::new(TyKind::Projection(def, args)), bounds, *sized)
                }
                _ => return Rc::default(),
            };
            let mut clauses = Vec::from_iter(sized.then(|| self.sized(ty)));
            Written::new(self, def).bounds(ty, bounds, &mut clauses);
            clauses.into()
        })
    }

    /// What a trait says of `Self` and its associated types, and so what any bound by it implies.
    pub(crate) fn implied_clauses(&self, trait_: DefId) -> Rc<[Clause]> {
        self.declared.implied.get(trait_, || {
            if self.is_own_supertrait(trait_) {
                self.report_cycle(trait_);
                return Rc::default();
            }
            let this = self.identity(trait_).types[0];
            let is_about_self = |mut ty: Ty| {
                while let TyKind::Projection(_, args) = ty.kind() {
                    ty = args.types[0];
                }
                ty == this
            };
            let implied = |clause: &Clause| match *clause {
                Clause::Trait(it) => it.def != trait_ && is_about_self(it.self_ty()),
                Clause::Projection(_, args, _) => is_about_self(args.types[0]),
                Clause::TypeOutlives(ty, _) => ty == this,
                Clause::RegionOutlives(..) => false,
            };
            self.predicates(trait_).iter().copied().filter(implied).collect()
        })
    }

    /// The clauses and all that they imply, without repeats.
    pub(crate) fn elaborate(&self, clauses: &[Clause]) -> Vec<Clause> {
        /// `where Self::Next: Trait` implies clauses about ever larger types.
        const LARGEST_SUBJECT: u32 = 8;
        let mut all = Vec::new();
        let mut unseen: Vec<_> = clauses.iter().rev().copied().collect();
        while let Some(clause) = unseen.pop() {
            if all.contains(&clause) {
                continue;
            }
            all.push(clause);
            if let Clause::Trait(it) = clause {
                let is_deep = matches!(it.self_ty().kind(), TyKind::Projection(..))
                    && it.self_ty().size() > LARGEST_SUBJECT;
                let implied = self.implied_clauses(it.def);
                let implied = implied.iter().rev().map(|implied| implied.subst(it.args));
                unseen.extend(implied.filter(|implied| match implied {
                    Clause::Trait(implied) => !is_deep || implied.self_ty() == it.self_ty(),
                    _ => true,
                }));
            }
        }
        all
    }

    /// The trait and then, at any distance, its supertraits.
    pub(crate) fn supertraits(&self, trait_ref: TraitRef) -> Vec<TraitRef> {
        let of_self = |clause| match clause {
            Clause::Trait(it) if it.self_ty() == trait_ref.self_ty() => Some(it),
            _ => None,
        };
        self.elaborate(&[Clause::Trait(trait_ref)]).into_iter().filter_map(of_self).collect()
    }

    /// The statement that the trait of an associated item is implemented, given the item's arguments.
    pub(crate) fn trait_ref_of(&self, item: DefId, args: Args) -> TraitRef {
        let def = self.program[item].parent.expect("an associated item has a parent");
        let generics = self.generics(def);
        let regions = args.regions.get(..generics.regions.len()).unwrap_or_default();
        TraitRef { def, args: Args { regions, types: &args.types[..generics.types.len()] } }
    }
}
