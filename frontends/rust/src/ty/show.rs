//! Types as rustc writes them.

use super::{Context, Object, Signature, Sort, TraitRef, Ty, TyKind, Variable};
use crate::hir::{CrateId, DefId, DefKind, Mutability, ParamKind, Primitive};
use crate::ty::{Args, Clause, Fold};

impl Context<'_> {
    pub(crate) fn show(&self, ty: Ty) -> String {
        Printer { cx: self, paths: false }.ty(ty)
    }

    /// The trait and its arguments, without `Self`.
    pub(crate) fn show_trait(&self, trait_ref: TraitRef) -> String {
        Printer { cx: self, paths: false }.bound(trait_ref, &[])
    }

    /// As `std::any::type_name` gives it.
    pub(crate) fn type_name(&self, ty: Ty) -> String {
        Printer { cx: self, paths: true }.ty(ty)
    }
}

struct Printer<'a> {
    cx: &'a Context<'a>,
    /// Whether names are given in full.
    paths: bool,
}

/// Sharing makes it easy to build a type that is too long to write out.
const LARGEST_SHOWN: u32 = 2000;

impl Printer<'_> {
    fn ty(&self, ty: Ty) -> String {
        if ty.size() > LARGEST_SHOWN {
            return "...".into();
        }
        match ty.kind() {
            TyKind::Bool => "bool".into(),
            TyKind::Char => "char".into(),
            TyKind::Str => "str".into(),
            TyKind::Int(int) => Primitive::Int(int).name().into(),
            TyKind::Float(float) => Primitive::Float(float).name().into(),
            TyKind::Never => "!".into(),
            TyKind::Tuple(&[only]) => format!("({},)", self.ty(only)),
            TyKind::Tuple(parts) => format!("({})", self.list(parts)),
            TyKind::Array(element, length) => {
                format!("[{}; {}]", self.ty(element), self.ty(length))
            }
            TyKind::Slice(element) => format!("[{}]", self.ty(element)),
            TyKind::Ref(_, Mutability::Not, target) => format!("&{}", self.ty(target)),
            TyKind::Ref(_, Mutability::Mut, target) => format!("&mut {}", self.ty(target)),
            TyKind::Adt(def, args) => self.applied(def, args, 0, Vec::new()),
            TyKind::FnDef(def, _) if self.paths => self.name(def),
            TyKind::FnDef(def, args) => {
                let signature = self.call(self.cx.signature(def).subst(args));
                format!("fn{signature} {{{}}}", self.name(def))
            }
            TyKind::FnPtr(signature) => format!("fn{}", self.call(signature)),
            TyKind::Closure(id, ..) if self.paths => self.name(id.owner) + "::{{closure}}",
            TyKind::Closure(..) => "{closure}".into(),
            TyKind::Dyn(object) => format!("dyn {}", self.object(object, ty)),
            TyKind::Param(id, _) => self.cx.program[id].ident.name.to_string(),
            TyKind::Projection(item, args) => {
                let trait_ = self.bound(self.cx.trait_ref_of(item, args), &[]);
                format!("<{} as {trait_}>::{}", self.ty(args.types[0]), self.cx.name(item))
            }
            TyKind::Opaque(def, args) => format!("impl {}", self.opaque(def, args)),
            TyKind::Const(value) => (value as i128).to_string(),
            TyKind::Infer(Variable(_, Sort::Integer)) => "{integer}".into(),
            TyKind::Infer(Variable(_, Sort::Float)) => "{float}".into(),
            TyKind::Infer(_) | TyKind::Error => "_".into(),
        }
    }

    fn list(&self, types: &[Ty]) -> String {
        types.iter().map(|&ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }

    fn call(&self, Signature { inputs, output }: Signature) -> String {
        let output =
            if output.is_unit() { String::new() } else { format!(" -> {}", self.ty(output)) };
        format!("({}){output}", self.list(inputs))
    }

    fn name(&self, def: DefId) -> String {
        if !self.paths {
            return self.cx.name(def).to_string();
        }
        let mut names: Vec<_> = self.cx.program.ancestors(def).map(|it| self.segment(it)).collect();
        names.reverse();
        if def.krate == CrateId::STD {
            // The real library is three crates, and a name shows which one defines it.
            names[0] = match names.get(1).map_or("", String::as_str) {
                "borrow" | "boxed" | "rc" | "string" | "sync" | "vec" => "alloc",
                "collections" | "env" | "io" | "process" => "std",
                _ => "core",
            }
            .into();
        }
        names.join("::")
    }

    fn segment(&self, def: DefId) -> String {
        match self.cx.program[def].kind {
            DefKind::Impl(_) => self.cx.show(self.cx.type_of(def)),
            _ => self.cx.name(def).to_string(),
        }
    }

    /// Leaves out the first `skipped` arguments, and the last ones if they are the defaults.
    fn applied(&self, def: DefId, args: Args, skipped: usize, bindings: Vec<String>) -> String {
        let params = &self.cx.generics(def).types;
        let is_default = |index: usize| match &self.cx.program[params[index]].kind {
            ParamKind::Type { default: Some(ty), .. } => {
                super::Written::new(self.cx, def).ty(ty).subst(args) == args.types[index]
            }
            _ => false,
        };
        let end =
            (skipped..args.types.len()).rfind(|&it| !is_default(it)).map_or(skipped, |it| it + 1);
        let parts = args.types[skipped..end].iter().map(|&ty| self.ty(ty));
        match &parts.chain(bindings).collect::<Vec<_>>()[..] {
            [] => self.name(def),
            parts => format!("{}<{}>", self.name(def), parts.join(", ")),
        }
    }

    fn bound(&self, TraitRef { def, args }: TraitRef, bindings: &[(DefId, Ty)]) -> String {
        if self.cx.closure_kind(def).is_some()
            && let TyKind::Tuple(inputs) = args.types[1].kind()
        {
            let output = bindings.first().map_or_else(Ty::unit, |&(_, ty)| ty);
            return self.name(def) + &self.call(Signature { inputs, output });
        }
        let binding = |&(item, ty)| format!("{} = {}", self.cx.name(item), self.ty(ty));
        self.applied(def, args, 1, bindings.iter().map(binding).collect())
    }

    fn object(&self, object: Object, ty: Ty) -> String {
        let items = self.cx.object_associated_types(object.trait_);
        let bindings: Vec<_> = items.iter().copied().zip(object.bindings.iter().copied()).collect();
        self.bound(object.trait_ref(ty), &bindings)
    }

    fn opaque(&self, def: DefId, args: Args) -> String {
        let this = self.cx.type_of(def);
        let mut bounds: Vec<(TraitRef, Vec<_>)> = Vec::new();
        for &clause in &self.cx.item_bounds(def)[1..] {
            // A bound may mention the type itself, which must not be written out for ever.
            let clause = clause.fold(&mut |ty: Ty| if ty == this { Ty::error() } else { ty });
            match (clause.subst(args), bounds.last_mut()) {
                (Clause::Trait(it), _) if it.self_ty() == Ty::error() => {
                    bounds.push((it, Vec::new()))
                }
                (Clause::Projection(item, _, ty), Some((_, bindings))) => bindings.push((item, ty)),
                _ => {}
            }
        }
        bounds
            .iter()
            .map(|(it, bindings)| self.bound(*it, bindings))
            .collect::<Vec<_>>()
            .join(" + ")
    }
}
