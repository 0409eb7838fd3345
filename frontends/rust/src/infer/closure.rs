//! Closures, whose signatures come from what they are expected to be.

use super::{Expect, Inference};
use crate::hir::{self, ExprId};
use crate::ty::{Clause, ClosureId, ClosureKind, Fold, Signature, Ty, TyKind, Tys};
use crate::typed::{Closure, Expr, ExprKind, Param};

/// What the bounds on a type say of it as something to call.
#[derive(Default)]
struct Deduced {
    kind: Option<ClosureKind>,
    signature: Option<(Tys, Ty)>,
}

impl Inference<'_> {
    pub(super) fn closure(&mut self, expr: ExprId, closure: &hir::Closure, expect: Expect) -> Expr {
        let deduced = self.hint(expect).map(|ty| self.deduce(ty)).unwrap_or_default();
        let expected = deduced.signature.filter(|(inputs, _)| inputs.len() == closure.params.len());
        let expected = expected
            .map(|(inputs, output)| self.normalize(Signature { inputs, output }, closure.header));
        // If an annotation disagrees, the bound that the expectation came from will fail.
        let mut part = |annotation: &Option<hir::Type>, expected: Option<Ty>| match annotation {
            Some(annotation) => {
                let (written, ty) = self.annotation(annotation);
                expected.map(|expected| self.unify(ty, expected));
                (Some(written), ty)
            }
            None => (None, expected.unwrap_or_else(|| self.fresh())),
        };
        let params = closure.params.iter().enumerate();
        let (written, inputs): (Vec<_>, Vec<_>) =
            params.map(|(index, (_, ty))| part(ty, expected.map(|it| it.inputs[index]))).unzip();
        let (written_output, output) = part(&closure.output, expected.map(|it| it.output));

        let params = closure.params.iter().zip(&inputs).zip(written);
        let params = params
            .map(|((&(pat, _), &ty), written)| Param { pat: self.pattern(pat, ty), written })
            .collect();
        let outer = self.result.replace(output);
        let body = self.coerced(closure.body, output);
        (self.result, self.diverges) = (outer, false);

        let id = ClosureId { owner: self.owner, expr };
        let ty = TyKind::Closure(
            id,
            self.cx.identity(self.owner).erased(),
            Signature::new(&inputs, output),
        );
        let closure = Closure {
            id,
            is_move: closure.is_move,
            header: closure.header,
            params,
            written_output,
            body,
            expected_kind: deduced.kind,
            required_kind: None,
        };
        self.at(expr).expr(ExprKind::Closure(Box::new(closure)), Ty::new(ty))
    }

    fn deduce(&mut self, expected: Ty) -> Deduced {
        let clauses = match expected.kind() {
            TyKind::FnPtr(Signature { inputs, output }) => {
                return Deduced { kind: Some(ClosureKind::Fn), signature: Some((inputs, output)) };
            }
            TyKind::Infer(_) => self.cx.elaborate(&self.goals_about(expected)),
            _ => self.solver.promises(expected),
        };
        let mut deduced = Deduced::default();
        for clause in clauses {
            match clause.erased() {
                Clause::Trait(it) if let Some(kind) = self.cx.closure_kind(it.def) => {
                    deduced.kind = Some(deduced.kind.map_or(kind, |other| kind.min(other)));
                }
                Clause::Projection(item, args, output)
                    if self.cx.trait_of(item).and_then(|it| self.cx.closure_kind(it)).is_some()
                        && let TyKind::Tuple(inputs) = args.types[1].kind() =>
                {
                    deduced.signature.get_or_insert((inputs, output));
                }
                _ => {}
            }
        }
        deduced
    }
}
