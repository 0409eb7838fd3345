//! Finding the method for `value.name()`, and the item for `Type::name`.

use frontdoor_sdk::surface::Span;
use frontdoor_sdk::{Code, suggest};

use super::adjust::convert;
use super::{At, Expect, Inference};
use crate::error::{rustc, unsupported};
use crate::hir::{CrateId, DefId, DefKind, ExprId, GenericArgs, Ident, Mutability, Symbol};
use crate::library::lacks_member;
use crate::traits::{Answer, Head, Solver};
use crate::ty::{Args, Clause, Context, Flags, Fold, Signature, TraitRef, Ty, TyKind};
use crate::typed::{BorrowOrigin, CallOrigin, Coercion, Expr, ExprKind};

/// An item with the right name.
#[derive(Clone, Copy)]
struct Candidate {
    item: DefId,
    /// Its impl or trait.
    owner: DefId,
    /// For a trait's item, the parameter or `dyn` type whose bounds bring it in.
    bounded: Option<Ty>,
}

/// The candidates, in the order in which they are preferred at each type of receiver.
#[derive(Default)]
struct Candidates {
    /// Of inherent impls, and of the bounds of parameters and `dyn` types.
    inherent: Vec<Candidate>,
    /// Of the traits in scope.
    extension: Vec<Candidate>,
    /// Those that are private, or of a trait that is not in scope.
    hidden: Vec<Candidate>,
}

/// What a candidate is matched against.
#[derive(Clone, Copy)]
enum Subject {
    /// The type of its `self` parameter.
    Receiver(Ty),
    /// The `Self` of its impl or trait.
    Owner(Ty),
}

/// How a receiver becomes a method's `self`.
#[derive(Clone, Copy)]
struct Adjustment {
    derefs: usize,
    /// To a slice, from an array.
    unsizes: bool,
    borrow: Option<Mutability>,
    ty: Ty,
}

impl Candidate {
    /// Chooses arguments for its owner so that it fits, and gives them with the goals that follow.
    fn instantiate(
        self,
        cx: &Context,
        solver: &mut Solver,
        subject: Subject,
    ) -> Option<(Args, Vec<Clause>)> {
        let (args, mut goals) = (solver.fresh_args(self.owner), Vec::new());
        let is_trait = cx.trait_of(self.item).is_some();
        let (declared, actual) = match subject {
            Subject::Receiver(ty) => (cx.signature(self.item).inputs[0], ty),
            Subject::Owner(ty) if is_trait => (cx.identity(self.owner).types[0], ty),
            Subject::Owner(ty) => (cx.type_of(self.owner), ty),
        };
        if let Some(bounded) = self.bounded {
            solver.table.unify(args.types[0], bounded);
        }
        let declared = solver.normalize(declared.erased().subst(args), &mut goals);
        solver.table.unify(declared, actual).then_some((args, goals))
    }

    fn applies(self, cx: &Context, solver: &mut Solver, subject: Subject) -> bool {
        solver.probe(|solver| {
            let Some((args, mut goals)) = self.instantiate(cx, solver, subject) else {
                return false;
            };
            let conditions = match cx.trait_of(self.item) {
                Some(def) => vec![Clause::Trait(TraitRef { def, args })],
                None => cx.header(self.owner).conditions.iter().map(|it| it.subst(args)).collect(),
            };
            for condition in conditions {
                let condition = solver.normalize(condition, &mut goals);
                goals.push(condition);
            }
            solver.answer(goals) != Answer::No
        })
    }
}

/// The ways to adjust a receiver that has these types after each dereference, best first.
fn adjustments(steps: &[Ty]) -> impl Iterator<Item = Adjustment> {
    let direct = steps
        .iter()
        .enumerate()
        .filter(|it| !it.1.is_unknown())
        .map(|(derefs, &ty)| (derefs, false, ty));
    let slice = steps.last().and_then(|last| match last.kind() {
        TyKind::Array(element, _) => Some((steps.len() - 1, true, Ty::new(TyKind::Slice(element)))),
        _ => None,
    });
    direct.chain(slice).flat_map(|(derefs, unsizes, ty)| {
        let borrows = [None, Some(Mutability::Not), Some(Mutability::Mut)];
        borrows.into_iter().skip(unsizes.into()).map(move |borrow| Adjustment {
            derefs,
            unsizes,
            borrow,
            ty: borrow.map_or(ty, |it| ty.borrowed(it)),
        })
    })
}

impl Inference<'_> {
    fn candidates(
        &self,
        name: Symbol,
        types: &[Ty],
        is_wanted: impl Fn(DefId) -> bool,
    ) -> Candidates {
        let cx = self.cx;
        let mut heads: Vec<_> = types.iter().filter_map(|&ty| Head::of(ty)).collect();
        heads.extend(heads.contains(&Head::Array).then_some(Head::Slice));
        let mut all = Candidates::default();
        for item in cx.program.associated(name).filter(|&it| is_wanted(it)) {
            let Some(owner) = cx.program[item].parent else { continue };
            let candidate = Candidate { item, owner, bounded: None };
            if cx.trait_of(item).is_some() {
                let bounded = types.iter().filter(|&&ty| self.is_bounded_by(ty, owner));
                all.inherent
                    .extend(bounded.map(|&ty| Candidate { bounded: Some(ty), ..candidate }));
                let is_usable = cx.program.is_trait_in_scope(owner, self.owner);
                if is_usable { &mut all.extension } else { &mut all.hidden }.push(candidate);
            } else if Head::of(cx.type_of(owner)).is_some_and(|head| heads.contains(&head)) {
                let is_usable = cx.program.is_visible(cx.program[item].visibility, self.owner);
                if is_usable { &mut all.inherent } else { &mut all.hidden }.push(candidate);
            }
        }
        all
    }

    fn is_bounded_by(&self, ty: Ty, trait_: DefId) -> bool {
        match ty.kind() {
            TyKind::Param(..) => self.solver.assumptions().iter().any(|clause| {
                matches!(clause, Clause::Trait(it) if it.def == trait_ && it.self_ty() == ty)
            }),
            TyKind::Dyn(object) => self.cx.supertrait_defs(object.trait_).contains(&trait_),
            _ => false,
        }
    }

    fn applicable(&mut self, candidates: &[Candidate], subject: Subject) -> Vec<Candidate> {
        candidates
            .iter()
            .copied()
            .filter(|it| it.applies(self.cx, &mut self.solver, subject))
            .collect()
    }

    fn pick(
        &mut self,
        candidates: &Candidates,
        subject: Subject,
        ident: Ident,
    ) -> Option<Candidate> {
        let mut found = self.applicable(&candidates.inherent, subject);
        if found.is_empty() {
            found = self.applicable(&candidates.extension, subject);
        }
        // A method in `impl dyn Trait` wins over the trait's own.
        if found.iter().any(|it| it.bounded.is_none()) {
            found.retain(|it| it.bounded.is_none());
        }
        if found.iter().any(|it| it.item != found[0].item) {
            let message = format!("several items called `{}` apply here", ident.name);
            let error = rustc("E0034", Code::AMBIGUOUS, ident.span, message);
            self.cx.report(error.note(format!("say which, as in `Trait::{}`", ident.name)));
        }
        found.first().copied()
    }

    /// Commits to a candidate that applies, and gives the arguments of its owner.
    fn confirm(&mut self, candidate: Candidate, subject: Subject, span: Span) -> Args {
        let chosen = candidate.instantiate(self.cx, &mut self.solver, subject);
        let (args, goals) = chosen.expect("it was tried in the same state");
        goals.into_iter().for_each(|goal| self.require(goal, span));
        args
    }

    pub(super) fn associated_item(&mut self, ty: Ty, ident: Ident) -> Option<(DefId, Args)> {
        let cx = self.cx;
        if ty.kind() == TyKind::Error {
            return None;
        }
        let is_value = |it: DefId| !matches!(cx.program[it].kind, DefKind::AssociatedType { .. });
        let (candidates, subject) =
            (self.candidates(ident.name, &[ty], is_value), Subject::Owner(ty));
        match self.pick(&candidates, subject, ident) {
            Some(found) => Some((found.item, self.confirm(found, subject, ident.span))),
            None => {
                self.not_found(&candidates, &[subject], &[ty], ident);
                None
            }
        }
    }

    pub(super) fn has_method(&mut self, steps: &[Ty], name: Symbol) -> bool {
        let all = self.candidates(name, steps, |it| self.cx.is_method(it));
        let all = [all.inherent, all.extension].concat();
        adjustments(steps).any(|it| !self.applicable(&all, Subject::Receiver(it.ty)).is_empty())
    }

    pub(super) fn method_call(
        &mut self,
        receiver: ExprId,
        ident: Ident,
        written: &GenericArgs,
        args: &[ExprId],
        expect: Expect,
        at: At,
    ) -> Expr {
        let cx = self.cx;
        let mut receiver = self.expr(receiver, Expect::Nothing);
        let ty = self.structure(receiver.ty, receiver.span);
        let steps = self.autoderef(ty, receiver.span);
        let Some((found, adjustment)) = self.find_method(&steps, ident) else {
            return self.abandon(args, at);
        };
        self.follow(&mut receiver, &steps[..=adjustment.derefs]);
        match (adjustment.borrow, adjustment.ty.kind()) {
            (Some(mutability), _) => self.borrow(&mut receiver, mutability, BorrowOrigin::TwoPhase),
            (None, TyKind::Ref(_, own, _)) => {
                self.reborrow(&mut receiver, own, BorrowOrigin::TwoPhase)
            }
            _ => {}
        }
        if adjustment.unsizes {
            convert(&mut receiver, Coercion::Unsize, adjustment.ty);
        }

        let (callee, span) = (found.item, ident.span);
        self.forbid_destructor(callee, span);
        let parent = self.confirm(found, Subject::Receiver(adjustment.ty), span);
        let generics = self.complete(callee, parent, written, span);
        let Signature { inputs, output } = cx.signature(callee).erased().subst(generics);
        let signature = self.normalize(Signature { inputs: &inputs[1..], output }, span);
        let spans: Vec<_> =
            [span].into_iter().chain(args.iter().map(|&it| self.hir[it].span)).collect();
        self.require_bounds(callee, generics, span, &spans);
        let mut all = vec![receiver];
        all.extend(self.arguments(
            signature,
            args,
            expect,
            span,
            Ty::new(TyKind::FnDef(callee, generics)),
        ));
        at.expr(
            ExprKind::Call { callee, generics, args: all, origin: CallOrigin::Method(span) },
            signature.output,
        )
    }

    fn find_method(&mut self, steps: &[Ty], ident: Ident) -> Option<(Candidate, Adjustment)> {
        let (cx, last) = (self.cx, steps[steps.len() - 1]);
        if last.kind() == TyKind::Error {
            return None;
        }
        let candidates = self.candidates(ident.name, steps, |it| cx.is_method(it));
        // Until edition 2024, `into_iter` on a boxed slice goes on to borrow the slice.
        let is_skipped = |ty| {
            ident.name == "into_iter"
                && cx.boxed(ty).is_some_and(|it| matches!(it.kind(), TyKind::Slice(_)))
        };
        for adjustment in adjustments(steps).filter(|it| !is_skipped(it.ty)) {
            if let Some(found) = self.pick(&candidates, Subject::Receiver(adjustment.ty), ident) {
                return Some((found, adjustment));
            }
        }
        if last.is_unknown() {
            self.structure(last, ident.span);
        } else if let TyKind::Infer(_) = last.kind() {
            let message = format!(
                "`{}` cannot be called on a `{}` of unknown type",
                ident.name,
                self.show(last)
            );
            let error = rustc("E0689", Code::AMBIGUOUS, ident.span, message);
            cx.report(error.note("give the number a type, as in `2_i32` or `2.0_f64`"));
        } else {
            let subjects: Vec<_> = adjustments(steps).map(|it| Subject::Receiver(it.ty)).collect();
            self.not_found(&candidates, &subjects, steps, ident);
        }
        None
    }

    fn not_found(
        &mut self,
        candidates: &Candidates,
        subjects: &[Subject],
        types: &[Ty],
        ident: Ident,
    ) {
        let (cx, Ident { name, span }) = (self.cx, ident);
        self.settle();
        if self.resolve(types[0]).has(Flags::ERROR) {
            return;
        }
        let shown = self.show(types[0]);
        let what = if let Subject::Owner(_) = subjects[0] { "associated item" } else { "method" };
        let error =
            rustc("E0599", Code::NO_INSTANCE, span, format!("`{shown}` has no {what} `{name}`"));
        let mut hidden: Vec<_> =
            subjects.iter().flat_map(|&it| self.applicable(&candidates.hidden, it)).collect();
        hidden.retain(|it| it.item.krate != CrateId::STD || cx.trait_of(it.item).is_some());
        let is_declared = !candidates.inherent.is_empty();
        cx.report(match hidden.first() {
            Some(it) if cx.trait_of(it.item).is_none() => rustc(
                "E0624",
                Code::UNBOUND,
                span,
                format!("the {what} `{name}` of `{shown}` is private"),
            ),
            None if is_declared => {
                error.note("there is one of that name, but its bounds are not satisfied")
            }
            _ if let Some(owner) = self.lacking_owner(types, name) => {
                unsupported(span, format!("the standard library's `{owner}::{name}`"))
            }
            Some(it) => {
                error.note(format!("bring the trait `{}` into scope with `use`", cx.name(it.owner)))
            }
            None if let [only] = candidates.extension[..] => {
                error.note(format!("it would need to implement `{}`", cx.name(only.owner)))
            }
            None => error.suggestion(self.similar_member(types, name)),
        });
    }

    /// The type or trait that has this member in the real standard library, though not in ours.
    fn lacking_owner(&mut self, types: &[Ty], name: Symbol) -> Option<String> {
        let cx = self.cx;
        let mut owners = Vec::new();
        for &ty in types {
            match ty.kind() {
                TyKind::Adt(def, _) if def.krate == CrateId::STD => {
                    owners.push(cx.name(def).to_string())
                }
                TyKind::Array(..) => owners.extend(["array".into(), "slice".into()]),
                TyKind::Slice(_) => owners.push("slice".into()),
                _ if ty.is_scalar() || ty.kind() == TyKind::Str => owners.push(cx.show(ty)),
                _ => {}
            }
        }
        if let Some(owner) = owners.into_iter().find(|it| lacks_member(it, &name)) {
            return Some(owner);
        }
        let std = cx.program.krate(CrateId::STD);
        let traits = std.trait_impls.keys().filter(|&&it| cx.program.member(it, name).is_none());
        let mut traits = traits.filter(|&&it| lacks_member(&cx.name(it), &name));
        let owner = traits.find(|&&def| {
            types.iter().any(|&ty| {
                let args = self.solver.fresh_args(def);
                self.unify(args.types[0], ty);
                self.solver.evaluate(Clause::Trait(TraitRef { def, args })) != Answer::No
            })
        })?;
        Some(cx.name(*owner).to_string())
    }

    fn similar_member(&self, types: &[Ty], name: Symbol) -> Option<&'static str> {
        let cx = self.cx;
        let heads: Vec<_> = types.iter().map(|&ty| Head::of(ty)).collect();
        let impls =
            cx.program.inherent_impls().filter(|&it| heads.contains(&Head::of(cx.type_of(it))));
        let enums = heads
            .iter()
            .filter_map(|head| if let Some(Head::Adt(def)) = head { Some(*def) } else { None });
        let members = impls.chain(enums).flat_map(|it| cx.program[it].kind.members());
        let visible =
            members.filter(|&&it| cx.program.is_visible(cx.program[it].visibility, self.owner));
        suggest(&name, visible.map(|&it| cx.name(it).as_str()).filter(|&it| name != it))
    }
}
