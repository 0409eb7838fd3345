//! Calls, and their arguments.

use frontdoor_sdk::Code;
use frontdoor_sdk::surface::Span;

use super::report::count;
use super::{At, Expect, Inference};
use crate::hir::{self, ExprId, Mutability};
use crate::ty::{Args, Signature, Ty, TyKind, Tys};
use crate::typed::{BorrowOrigin, CallOrigin, Expr, ExprKind};

impl Inference<'_> {
    pub(super) fn call(&mut self, callee: ExprId, args: &[ExprId], expect: Expect, at: At) -> Expr {
        let hir = self.hir;
        let mut callee = match &hir[callee].kind {
            hir::ExprKind::Path(path) => {
                let inputs: Vec<_> = args.iter().map(|&it| hir[it].span).collect();
                self.path_expr(path, &inputs, self.at(callee))
            }
            _ => self.expr(callee, Expect::Nothing),
        };
        let mut steps = vec![self.structure(callee.ty, callee.span)];
        while let Some(&ty) =
            steps.last().filter(|it| steps.len() < 128 && it.kind() != TyKind::Error)
        {
            if let Some(signature) = self.solver.callable(ty) {
                self.follow(&mut callee, &steps);
                let signature = self.normalize(signature, at.span);
                let args = self.arguments(signature, args, expect, callee.span, ty);
                return at.expr(self.direct_call(callee, args), signature.output);
            }
            // Every closure seems to have every kind until its body has been analysed, so the
            // impls for pointers to one cannot be trusted to choose how it is called.
            let is_transparent = match self.cx.pointee(ty).map(Ty::kind) {
                Some(TyKind::Closure(..)) => true,
                _ => matches!(ty.kind(), TyKind::Ref(..)),
            };
            if !is_transparent && let Some(way) = self.way_to_call(ty) {
                self.follow(&mut callee, &steps);
                return self.overloaded_call(callee, way, args, expect, at);
            }
            let Some(next) = self.deref_target(ty, at.span) else {
                let message = format!("a value of type `{}` cannot be called", self.show(steps[0]));
                self.error("E0618", Code::NOT_A_FUNCTION, callee.span, message);
                break;
            };
            steps.push(self.structure(next, callee.span));
        }
        self.abandon(args, at)
    }

    /// Gives up on a call, but still looks for errors in its arguments.
    pub(super) fn abandon(&mut self, args: &[ExprId], at: At) -> Expr {
        args.iter().for_each(|&arg| drop(self.expr(arg, Expect::Type(Ty::error()))));
        at.error()
    }

    fn direct_call(&self, callee: Expr, args: Vec<Expr>) -> ExprKind {
        match (&callee.kind, callee.ty.kind()) {
            (ExprKind::Function, TyKind::FnDef(def, generics)) if self.cx.is_function(def) => {
                ExprKind::Call { callee: def, generics, args, origin: CallOrigin::Function }
            }
            (ExprKind::Function, TyKind::FnDef(variant, _)) => ExprKind::Construct {
                variant,
                fields: args.into_iter().enumerate().collect(),
                base: None,
            },
            _ => ExprKind::CallValue(Box::new(callee), args),
        }
    }

    /// The most permissive `Fn` trait that a type has, its method, and how that takes the callee.
    fn way_to_call(&mut self, ty: Ty) -> Option<(&'static str, &'static str, Option<Mutability>)> {
        let inputs = self.fresh();
        let ways = [
            ("fn", "call", Some(Mutability::Not)),
            ("fn_mut", "call_mut", Some(Mutability::Mut)),
            ("fn_once", "call_once", None),
        ];
        ways.into_iter().find(|way| self.may_implement(way.0, &[ty, inputs]))
    }

    fn overloaded_call(
        &mut self,
        mut callee: Expr,
        (lang, method, borrow): (&str, &str, Option<Mutability>),
        args: &[ExprId],
        expect: Expect,
        at: At,
    ) -> Expr {
        let (ty, span, tuple) = (callee.ty, callee.span, self.fresh());
        self.require_trait(lang, &[ty, tuple], span);
        let inputs = match self.known(tuple).kind() {
            TyKind::Tuple(inputs) => inputs,
            _ => crate::ty::list(&args.iter().map(|_| self.fresh()).collect::<Vec<_>>()),
        };
        self.unify(tuple, Ty::tuple(inputs));
        let output = self.associated("fn_once", "Output", &[ty, tuple], span);
        let args = self.arguments(Signature { inputs, output }, args, expect, span, ty);
        if let Some(mutability) = borrow {
            self.borrow(&mut callee, mutability, BorrowOrigin::Implicit);
        }
        let args = vec![callee, at.expr(ExprKind::Tuple(args), tuple)];
        let (callee, generics) = (self.cx.lang_member(lang, method), Args::of(&[ty, tuple]));
        at.expr(ExprKind::Call { callee, generics, args, origin: CallOrigin::Overloaded }, output)
    }

    /// What the inputs would be if the output were what is expected. Nothing is decided by this,
    /// since the output may yet be coerced.
    pub(super) fn expected_inputs(&mut self, inputs: Tys, output: Ty, expect: Expect) -> Tys {
        let Expect::Type(expected) = expect else { return inputs };
        let output = self.known(output);
        self.solver.probe(|it| {
            it.table.unify(output, expected);
            it.table.resolve(inputs)
        })
    }

    /// `span` is the callee's name, and `callee` its type.
    pub(super) fn arguments(
        &mut self,
        Signature { inputs, output }: Signature,
        ids: &[ExprId],
        expect: Expect,
        span: Span,
        callee: Ty,
    ) -> Vec<Expr> {
        if inputs.len() != ids.len() {
            let (number, name) = match self.resolve(callee).kind() {
                TyKind::FnDef(def, _) => ("E0061", format!("`{}`", self.cx.name(def))),
                TyKind::FnPtr(_) => ("E0061", "this function".into()),
                _ => ("E0057", "this closure".into()),
            };
            let message = format!(
                "{name} takes {}, but is given {}",
                count(inputs.len(), "argument"),
                ids.len()
            );
            self.error(number, Code::ARITY, span, message);
            return vec![self.abandon(ids, At { span, site: span })];
        }
        let hints = self.expected_inputs(inputs, output, expect);
        // Closures go last, so that the other arguments can say what their parameters are.
        let is_closure =
            |index: &usize| matches!(self.hir[ids[*index]].kind, hir::ExprKind::Closure(_));
        let mut order: Vec<_> = (0..ids.len()).collect();
        order.sort_by_key(is_closure);
        let (mut args, mut mismatches) = (Vec::new(), Vec::new());
        for index in order {
            let (input, expect) = (inputs[index], self.behind_pointer(hints[index]));
            let mut arg = self.expr(ids[index], expect);
            let target = if let Expect::Type(hint) = expect { hint } else { input };
            if !self.try_coerce(&mut arg, target, BorrowOrigin::TwoPhase) {
                mismatches.push((target, arg.ty, arg.span));
            } else if !self.unify(input, target) {
                mismatches.push((input, target, arg.span));
            }
            args.push((index, arg));
        }
        // rustc blames the call as a whole when several arguments are wrong.
        if let Some(&(expected, found, first)) = mismatches.first() {
            self.mismatch(expected, found, if mismatches.len() == 1 { first } else { span });
        }
        args.sort_by_key(|&(index, _)| index);
        args.into_iter().map(|(_, arg)| arg).collect()
    }
}
