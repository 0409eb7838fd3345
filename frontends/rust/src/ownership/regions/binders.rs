//! Which regions in a callable type are chosen afresh by each call.
//!
//! Erasing turns both `fn(&str)` and `fn(&'a str)` into one type. The difference is recovered from
//! the declarations that a body uses. Where they do not settle it, every region in the inputs is
//! taken to be bound, which is the reading that refuses least.

use rustc_hash::FxHashMap;

use super::Filler;
use crate::hir::{self, BoundLifetime, DefId, DefKind, GenericArg, TypeKind};
use crate::ty::{
    Args, Clause, ClosureId, Context, Flags, Fold, Folder, Object, Region, Signature, Ty, TyKind,
    list,
};
use crate::typed::{Body, Closure, Coercion, Expr, ExprKind, Stmt};

/// A shape is a type whose only regions are bound ones.
#[derive(Default)]
pub(super) struct Binders {
    /// The shape of each erased function pointer or object, or `None` if it has several.
    callables: FxHashMap<Ty, Option<Ty>>,
    /// The shape of each closure's signature, and whether it is a guess.
    closures: FxHashMap<ClosureId, (Signature, bool)>,
}

pub(super) fn is_call_trait(cx: &Context, def: DefId) -> bool {
    ["fn_once", "fn_mut", "fn"].iter().any(|name| cx.is_lang(def, name))
}

/// The signature of a function pointer or a `dyn Fn`.
fn signature_of(cx: &Context, ty: Ty) -> Option<Signature> {
    match ty.kind() {
        TyKind::FnPtr(signature) => Some(signature),
        TyKind::Dyn(object) if is_call_trait(cx, object.trait_) => {
            let TyKind::Tuple(inputs) = object.args.types.first()?.kind() else { return None };
            Some(Signature { inputs, output: *object.bindings.first()? })
        }
        _ => None,
    }
}

/// What is known of a type because it can be made into an object.
pub(super) fn object_clauses(cx: &Context, object: Object, self_ty: Ty) -> Vec<Clause> {
    let traits = cx.supertraits(object.trait_ref(self_ty));
    let mut clauses = vec![Clause::Trait(object.trait_ref(self_ty))];
    for (&item, &value) in cx.object_associated_types(object.trait_).iter().zip(object.bindings) {
        let owner = traits.iter().find(|it| Some(it.def) == cx.trait_of(item));
        clauses.extend(owner.map(|owner| Clause::Projection(item, owner.args, value)));
    }
    clauses
}

/// The type that an unsizing turns into an object, if it does, and that object.
pub(super) fn hidden_by_object(from: Ty, to: Ty) -> Option<(Ty, Object)> {
    match (from.kind(), to.kind()) {
        (TyKind::Dyn(_), _) => None,
        (_, TyKind::Dyn(object)) => Some((from, object)),
        (TyKind::Ref(.., from), TyKind::Ref(.., to)) => hidden_by_object(from, to),
        (TyKind::Adt(_, from), TyKind::Adt(_, to)) => {
            hidden_by_object(*from.types.last()?, *to.types.last()?)
        }
        _ => None,
    }
}

/// Replaces the bound regions, but for those of the callable types inside.
pub(super) fn replace_bound<T: Fold>(cx: &Context, value: T, next: impl FnMut() -> Region) -> T {
    struct Replacer<'a, F>(&'a Context<'a>, FxHashMap<BoundLifetime, Region>, F);

    impl<F: FnMut() -> Region> Folder for Replacer<'_, F> {
        fn ty(&mut self, ty: Ty) -> Ty {
            match (ty.kind(), signature_of(self.0, ty)) {
                _ if !ty.has(Flags::REGION) => ty,
                (TyKind::Dyn(object), Some(_)) => {
                    Ty::new(TyKind::Dyn(Object { region: self.region(object.region), ..object }))
                }
                (_, Some(_)) => ty,
                (_, None) => ty.fold_children(self),
            }
        }

        fn region(&mut self, region: Region) -> Region {
            let Region::Bound(bound) = region else { return region };
            *self.1.entry(bound).or_insert_with(&mut self.2)
        }
    }

    value.fold(&mut Replacer(cx, FxHashMap::default(), next))
}

/// Binds each erased region, under numbers that no declaration uses.
fn bind_all<T: Fold>(cx: &Context, value: T, last: &mut u32) -> T {
    let next = || {
        *last -= 1;
        Region::Bound(BoundLifetime(*last))
    };
    value.fold(&mut Filler { cx, next, prepare: &mut |ty| ty })
}

/// Binds the regions that an annotation elides, but not those in a `_`, which are inferred.
fn bind_elided(cx: &Context, syntax: &hir::Type, written: Ty, last: &mut u32) -> Ty {
    let parts: Vec<&hir::Type> = match (&syntax.kind, written.kind()) {
        (TypeKind::Infer, _) => return written,
        (TypeKind::Reference(_, _, part) | TypeKind::Slice(part) | TypeKind::Array(part, _), _) => {
            vec![part]
        }
        (TypeKind::Tuple(parts), _) => parts.iter().collect(),
        (TypeKind::Named(def, args), TyKind::Adt(adt, _)) if *def == adt => {
            let types = args.args.iter().map_while(|arg| match arg {
                GenericArg::Type(ty) => Some(ty),
                GenericArg::Const(_) => None,
            });
            types.collect()
        }
        _ => Vec::new(),
    };
    let (mut children, mut parts) = (Vec::new(), parts.into_iter());
    written.kind().for_each_child(|child| {
        children.push(parts.next().map(|part| bind_elided(cx, part, child, last)))
    });
    let mut children = children.into_iter();
    bind_all(cx, written, last)
        .fold_children(&mut |bound| children.next().flatten().unwrap_or(bound))
}

/// Gives an erased type the bound regions of a declared one that it is an instance of. They are
/// numbered in order of appearance, so that equal shapes are equal types.
#[derive(Default)]
struct Overlay(Vec<BoundLifetime>);

impl Overlay {
    fn region(&mut self, declared: Region) -> Region {
        let Region::Bound(bound) = declared else { return Region::Erased };
        let position = self.0.iter().position(|&it| it == bound).unwrap_or_else(|| {
            self.0.push(bound);
            self.0.len() - 1
        });
        Region::Bound(BoundLifetime(position as u32))
    }

    fn all(&mut self, declared: &[Ty], erased: &[Ty]) -> &'static [Ty] {
        list(&Vec::from_iter(declared.iter().zip(erased).map(|(&a, &b)| self.ty(a, b))))
    }

    fn args(&mut self, declared: Args, erased: Args) -> Args {
        let regions: Vec<_> = declared.regions.iter().map(|&it| self.region(it)).collect();
        Args::new(&regions, self.all(declared.types, erased.types))
    }

    fn signature(&mut self, declared: Signature, erased: Signature) -> Signature {
        let inputs = self.all(declared.inputs, erased.inputs);
        Signature { inputs, output: self.ty(declared.output, erased.output) }
    }

    fn ty(&mut self, declared: Ty, erased: Ty) -> Ty {
        Ty::new(match (declared.kind(), erased.kind()) {
            (TyKind::Ref(region, _, a), TyKind::Ref(_, mutability, b)) => {
                TyKind::Ref(self.region(region), mutability, self.ty(a, b))
            }
            (TyKind::Adt(_, a), TyKind::Adt(def, b)) => TyKind::Adt(def, self.args(a, b)),
            (TyKind::Tuple(a), TyKind::Tuple(b)) => TyKind::Tuple(self.all(a, b)),
            (TyKind::Slice(a), TyKind::Slice(b)) => TyKind::Slice(self.ty(a, b)),
            (TyKind::Array(a, _), TyKind::Array(b, length)) => TyKind::Array(self.ty(a, b), length),
            (TyKind::FnPtr(a), TyKind::FnPtr(b)) => TyKind::FnPtr(self.signature(a, b)),
            (TyKind::Dyn(a), TyKind::Dyn(b)) => TyKind::Dyn(Object {
                trait_: b.trait_,
                args: self.args(a.args, b.args),
                bindings: self.all(a.bindings, b.bindings),
                region: self.region(a.region),
            }),
            _ => return erased,
        })
    }
}

impl Binders {
    pub(super) fn of(cx: &Context, owner: DefId, body: &Body) -> Self {
        let mut search =
            Search { cx, binders: Self::default(), demands: Vec::new(), closures: Vec::new() };
        let identity = cx.identity(owner);
        if let DefKind::Function(_) = cx.program[owner].kind {
            search.signature(owner, identity);
        }
        search.expr(&body.value);
        for &(opaque, hidden) in &body.hidden {
            for &clause in cx.item_bounds(opaque).iter() {
                search.bound(clause, |_| hidden);
            }
        }
        search.finish()
    }

    pub(super) fn of_closure(&self, id: ClosureId) -> Option<(Signature, bool)> {
        self.closures.get(&id).copied()
    }

    /// The shape of a function pointer or object, and whether it is a guess.
    pub(super) fn restore(&self, cx: &Context, ty: Ty) -> (Ty, bool) {
        let Some(signature) = signature_of(cx, ty) else { return (ty, false) };
        if let Some(&Some(shape)) = self.callables.get(&ty) {
            return (shape, false);
        }
        let inputs = bind_all(cx, signature.inputs, &mut { u32::MAX });
        let shape = match ty.kind() {
            TyKind::Dyn(it) => TyKind::Dyn(Object { args: Args::of(&[Ty::tuple(inputs)]), ..it }),
            _ => TyKind::FnPtr(Signature { inputs, ..signature }),
        };
        (Ty::new(shape), true)
    }
}

/// What a closure is needed to be.
#[derive(Clone, Copy)]
enum Demand {
    /// A type with this signature in its bounds.
    Bound(Signature),
    /// This erased function pointer or object.
    Coercion(Ty),
}

struct Search<'a> {
    cx: &'a Context<'a>,
    binders: Binders,
    /// Those of inner expressions come first.
    demands: Vec<(ClosureId, Demand)>,
    closures: Vec<(&'a Closure, Ty)>,
}

impl<'a> Search<'a> {
    /// Notes the shapes of the callable types in a declared type.
    fn declared(&mut self, ty: Ty, args: Args) {
        ty.walk(&mut |part| {
            if signature_of(self.cx, part).is_some() {
                let erased = part.subst(args).erased();
                let shape = match Overlay::default().ty(part, erased).kind() {
                    TyKind::Dyn(it) => {
                        Ty::new(TyKind::Dyn(Object { region: Region::Erased, ..it }))
                    }
                    kind => Ty::new(kind),
                };
                let known = self.binders.callables.entry(erased).or_insert(Some(shape));
                known.take_if(|known| *known != shape);
            }
        });
    }

    fn signature(&mut self, def: DefId, args: Args) {
        let signature = self.cx.signature(def);
        signature.inputs.iter().chain([&signature.output]).for_each(|&it| self.declared(it, args));
    }

    fn fields(&mut self, variant: DefId, ty: Ty) {
        let args = ty.kind().args().unwrap_or_default();
        self.cx.fields(variant).iter().for_each(|&field| self.declared(field, args));
    }

    fn bound(&mut self, clause: Clause, actual: impl Fn(Ty) -> Ty) {
        if let Clause::Projection(item, args, output) = clause
            && self.cx.trait_of(item).is_some_and(|it| is_call_trait(self.cx, it))
            && let TyKind::Closure(id, ..) = actual(args.types[0]).kind()
            && let TyKind::Tuple(inputs) = args.types[1].kind()
        {
            self.demands.push((id, Demand::Bound(Signature { inputs, output })));
        }
    }

    fn coercion(&mut self, from: Ty, to: Ty) {
        if let TyKind::Closure(id, ..) = from.kind() {
            self.demands.push((id, Demand::Coercion(to)));
        }
    }

    fn expr(&mut self, expr: &'a Expr) {
        expr.for_each_child(|child| self.expr(child));
        match &expr.kind {
            ExprKind::Call { callee, generics, .. } => {
                self.signature(*callee, *generics);
                if generics.has(Flags::CLOSURE) {
                    for clause in self.cx.elaborate(&self.cx.predicates(*callee)) {
                        self.bound(clause, |ty| ty.subst(*generics));
                    }
                }
            }
            ExprKind::Construct { variant, .. } => {
                self.fields(*variant, expr.ty);
                let args = expr.ty.kind().args().unwrap_or_default();
                for &clause in self.cx.predicates(self.cx.adt_of(*variant)).iter() {
                    self.bound(clause, |ty| ty.subst(args));
                }
            }
            ExprKind::Field(base, _) => {
                if let TyKind::Adt(def, _) = base.ty.kind() {
                    self.fields(def, base.ty);
                }
            }
            ExprKind::Coerce(Coercion::FnPointer, inner) => self.coercion(inner.ty, expr.ty),
            ExprKind::Coerce(Coercion::Unsize, inner) => {
                if let Some((concrete, object)) = hidden_by_object(inner.ty, expr.ty) {
                    self.coercion(concrete, Ty::new(TyKind::Dyn(object)));
                }
            }
            ExprKind::Ascribe(_, written) => self.declared(*written, Args::default()),
            ExprKind::Block(block) => {
                for stmt in &block.stmts {
                    if let Stmt::Let { written: Some(written), .. } = stmt {
                        self.declared(*written, Args::default());
                    }
                }
            }
            ExprKind::Closure(closure) => self.closures.push((closure, expr.ty)),
            _ => {}
        }
    }

    fn finish(mut self) -> Binders {
        let demands: FxHashMap<_, _> = self.demands.iter().rev().copied().collect();
        for &(closure, ty) in &self.closures {
            if let TyKind::Closure(id, _, erased) = ty.kind() {
                let shape = self.closure(closure, erased, demands.get(&id).copied());
                self.binders.closures.insert(id, shape);
            }
        }
        self.binders
    }

    fn annotations(&self, closure: &Closure) -> &'a [(hir::PatId, Option<hir::Type>)] {
        match self.cx.program.body(closure.id.owner).map(|body| &body[closure.id.expr].kind) {
            Some(hir::ExprKind::Closure(written)) => &written.params,
            _ => &[],
        }
    }

    /// A closure takes its signature from the type expected of it, or else from its annotations.
    fn closure(
        &self,
        closure: &Closure,
        erased: Signature,
        demand: Option<Demand>,
    ) -> (Signature, bool) {
        let mut last = u32::MAX;
        let expected = match demand {
            Some(Demand::Bound(declared)) => closure.expected_kind.map(|_| (declared, false)),
            Some(Demand::Coercion(to)) => {
                let (shape, is_guess) = self.binders.restore(self.cx, to);
                let is_direct =
                    closure.expected_kind.is_some() || matches!(to.kind(), TyKind::FnPtr(_));
                signature_of(self.cx, shape).filter(|_| is_direct).map(|it| (it, is_guess))
            }
            None => None,
        };
        match expected {
            Some((declared, is_guess)) => {
                (Overlay::default().signature(declared, erased), is_guess)
            }
            None if closure.expected_kind.is_some() => {
                (Signature { inputs: bind_all(self.cx, erased.inputs, &mut last), ..erased }, true)
            }
            None => {
                let mut inputs = erased.inputs.to_vec();
                for (position, annotation) in self.annotations(closure).iter().enumerate() {
                    if let (Some(syntax), Some(written)) =
                        (&annotation.1, closure.params[position].written)
                    {
                        inputs[position] = bind_elided(self.cx, syntax, written, &mut last);
                    }
                }
                (Signature::new(&inputs, closure.written_output.unwrap_or(erased.output)), false)
            }
        }
    }
}
