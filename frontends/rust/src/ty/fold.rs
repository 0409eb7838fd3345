//! Searching and rewriting types.

use std::ops::BitOr;

use super::{Args, Clause, Object, Region, Signature, TraitRef, Ty, TyKind, Tys, list};

/// What occurs somewhere in a type, so that a traversal can skip the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags(u8);

impl Flags {
    pub(crate) const PARAM: Self = Self(1);
    pub(crate) const INFER: Self = Self(2);
    pub(crate) const PROJECTION: Self = Self(4);
    pub(crate) const OPAQUE: Self = Self(8);
    /// A region that is not erased.
    pub(crate) const REGION: Self = Self(16);
    pub(crate) const ERROR: Self = Self(32);
    pub(crate) const CLOSURE: Self = Self(64);

    pub(super) fn of(kind: &TyKind) -> Self {
        let mut flags = match kind {
            TyKind::Param(..) => Self::PARAM,
            TyKind::Infer(_) => Self::INFER,
            TyKind::Projection(..) => Self::PROJECTION,
            TyKind::Opaque(..) => Self::OPAQUE,
            TyKind::Error => Self::ERROR,
            TyKind::Closure(..) => Self::CLOSURE,
            TyKind::Ref(region, ..) | TyKind::Dyn(Object { region, .. })
                if *region != Region::Erased =>
            {
                Self::REGION
            }
            _ => Self::default(),
        };
        if kind.args().is_some_and(|args| !args.regions.is_empty()) {
            flags = flags | Self::REGION;
        }
        kind.for_each_child(|child| flags = flags | child.flags());
        flags
    }
}

impl BitOr for Flags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl TyKind {
    /// The arguments of the definition that it names.
    pub(crate) fn args(&self) -> Option<Args> {
        match *self {
            Self::Adt(_, args)
            | Self::FnDef(_, args)
            | Self::Closure(_, args, _)
            | Self::Dyn(Object { args, .. })
            | Self::Projection(_, args)
            | Self::Opaque(_, args) => Some(args),
            _ => None,
        }
    }

    /// Visits the types directly inside it.
    pub(crate) fn for_each_child(&self, mut visit: impl FnMut(Ty)) {
        self.args().unwrap_or_default().types.iter().copied().for_each(&mut visit);
        match *self {
            Self::Tuple(parts) | Self::Dyn(Object { bindings: parts, .. }) => {
                parts.iter().copied().for_each(visit);
            }
            Self::Array(element, length) => [element, length].into_iter().for_each(visit),
            Self::Slice(inner) | Self::Ref(_, _, inner) => visit(inner),
            Self::FnPtr(signature) | Self::Closure(_, _, signature) => {
                signature.inputs.iter().copied().chain([signature.output]).for_each(visit);
            }
            _ => {}
        }
    }
}

/// A rewriting of types. A closure over types is one that leaves regions alone.
pub(crate) trait Folder {
    /// To go inside a type, call `Ty::fold_children`.
    fn ty(&mut self, ty: Ty) -> Ty;

    fn region(&mut self, region: Region) -> Region {
        region
    }
}

impl<F: FnMut(Ty) -> Ty> Folder for F {
    fn ty(&mut self, ty: Ty) -> Ty {
        self(ty)
    }
}

/// Something made of types.
pub(crate) trait Fold: Copy {
    /// Gives the folder each outermost type and region.
    fn fold(self, folder: &mut impl Folder) -> Self;

    /// Whether any of these occurs in it.
    fn has(self, flags: Flags) -> bool {
        let mut found = false;
        self.fold(&mut |ty: Ty| {
            found |= ty.has(flags);
            ty
        });
        found
    }

    /// Replaces each parameter by its argument. If the arguments' regions are erased, so is each
    /// lifetime parameter.
    fn subst(self, args: Args) -> Self {
        self.fold(&mut Substitution(args))
    }

    /// Forgets every region, as the types in a body do.
    fn erased(self) -> Self {
        self.fold(&mut Eraser)
    }
}

struct Substitution(Args);

impl Folder for Substitution {
    fn ty(&mut self, ty: Ty) -> Ty {
        match ty.kind() {
            TyKind::Param(_, index) => self.0.types.get(index as usize).copied().unwrap_or(ty),
            _ if ty.has(Flags::PARAM | Flags::REGION) => ty.fold_children(self),
            _ => ty,
        }
    }

    fn region(&mut self, region: Region) -> Region {
        match region {
            Region::Param(_, index) => {
                self.0.regions.get(index as usize).copied().unwrap_or(Region::Erased)
            }
            _ => region,
        }
    }
}

struct Eraser;

impl Folder for Eraser {
    fn ty(&mut self, ty: Ty) -> Ty {
        if ty.has(Flags::REGION) { ty.fold_children(self) } else { ty }
    }

    fn region(&mut self, _: Region) -> Region {
        Region::Erased
    }
}

impl Ty {
    /// Rebuilds it from what the folder makes of the types and regions directly inside it.
    pub(crate) fn fold_children(self, folder: &mut impl Folder) -> Self {
        let kind = match self.kind() {
            TyKind::Tuple(parts) => TyKind::Tuple(parts.fold(folder)),
            TyKind::Array(element, length) => TyKind::Array(folder.ty(element), folder.ty(length)),
            TyKind::Slice(element) => TyKind::Slice(folder.ty(element)),
            TyKind::Ref(region, mutability, target) => {
                TyKind::Ref(folder.region(region), mutability, folder.ty(target))
            }
            TyKind::Adt(def, args) => TyKind::Adt(def, args.fold(folder)),
            TyKind::FnDef(def, args) => TyKind::FnDef(def, args.fold(folder)),
            TyKind::FnPtr(signature) => TyKind::FnPtr(signature.fold(folder)),
            TyKind::Closure(id, args, signature) => {
                TyKind::Closure(id, args.fold(folder), signature.fold(folder))
            }
            TyKind::Dyn(object) => TyKind::Dyn(Object {
                trait_: object.trait_,
                args: object.args.fold(folder),
                bindings: object.bindings.fold(folder),
                region: folder.region(object.region),
            }),
            TyKind::Projection(def, args) => TyKind::Projection(def, args.fold(folder)),
            TyKind::Opaque(def, args) => TyKind::Opaque(def, args.fold(folder)),
            _ => return self,
        };
        if kind == self.kind() { self } else { Self::new(kind) }
    }

    /// Visits it and every type inside it, outermost first.
    pub(crate) fn walk(self, visit: &mut impl FnMut(Self)) {
        visit(self);
        self.kind().for_each_child(|child| child.walk(visit));
    }
}

impl Fold for Ty {
    fn fold(self, folder: &mut impl Folder) -> Self {
        folder.ty(self)
    }

    fn has(self, flags: Flags) -> bool {
        self.flags().0 & flags.0 != 0
    }
}

impl Fold for Tys {
    fn fold(self, folder: &mut impl Folder) -> Self {
        // Most folds change nothing, and then they allocate nothing.
        for (index, &ty) in self.iter().enumerate() {
            let folded = folder.ty(ty);
            if folded != ty {
                let mut types = self.to_vec();
                types[index] = folded;
                types[index + 1..].iter_mut().for_each(|ty| *ty = folder.ty(*ty));
                return list(&types);
            }
        }
        self
    }
}

impl Fold for Args {
    fn fold(self, folder: &mut impl Folder) -> Self {
        let mut regions: Vec<_> = self.regions.iter().map(|&it| folder.region(it)).collect();
        if regions.iter().all(|&it| it == Region::Erased) {
            regions.clear();
        }
        Self { types: self.types.fold(folder), ..Self::new(&regions, &[]) }
    }
}

impl Fold for Signature {
    fn fold(self, folder: &mut impl Folder) -> Self {
        Self { inputs: self.inputs.fold(folder), output: folder.ty(self.output) }
    }
}

impl Fold for TraitRef {
    fn fold(self, folder: &mut impl Folder) -> Self {
        Self { def: self.def, args: self.args.fold(folder) }
    }
}

impl Fold for Clause {
    fn fold(self, folder: &mut impl Folder) -> Self {
        match self {
            Self::Trait(trait_ref) => Self::Trait(trait_ref.fold(folder)),
            Self::Projection(def, args, ty) => {
                Self::Projection(def, args.fold(folder), folder.ty(ty))
            }
            Self::TypeOutlives(ty, region) => {
                Self::TypeOutlives(folder.ty(ty), folder.region(region))
            }
            Self::RegionOutlives(long, short) => {
                Self::RegionOutlives(folder.region(long), folder.region(short))
            }
        }
    }
}
