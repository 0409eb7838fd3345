//! `Eq` and `Ord`.

use frontdoor_sdk::surface::{Arm, Expr};

use super::{Outcome, Writer};
use crate::library::CORE;
use crate::term::{binder, quiet_match, variable};

pub(super) fn eq(w: &mut Writer) -> Outcome {
    let method = w.method("==", |w, [left, right]| {
        let at = w.at;
        let differ = at.bool(w.constructors().is_empty());
        pairwise(w, [left, right], "==", differ, |_, results| {
            results
                .into_iter()
                .rev()
                .reduce(|rest, first| at.and(first, rest))
                .unwrap_or(at.bool(true))
        })
    });
    w.of_fields(vec![method])
}

pub(super) fn ord(w: &mut Writer) -> Outcome {
    let method = w.method("compare", |w, [left, right]| {
        let at = w.at;
        let equal = w.lowerer.library(at, CORE, "EQ");
        let differ = if w.constructors().len() > 1 {
            let indices = [w.index(left.clone()), w.index(right.clone())];
            w.call(CORE, "compare", indices)
        } else {
            at.construct(equal.clone(), [])
        };
        pairwise(w, [left, right], "compare", differ, |w, results| {
            let chain = results.into_iter().rev().reduce(|rest, first| {
                let decided = w.lowerer.fresh(at, "order");
                let tie = Arm::new(at.constructor_pattern(equal.clone(), []), rest);
                quiet_match(at, first, [tie, Arm::new(binder(&decided), variable(&decided))])
            });
            chain.unwrap_or_else(|| at.construct(equal.clone(), []))
        })
    });
    w.of_fields(vec![method])
}

/// Applies a method to the corresponding fields of two values, if their constructors are the same.
fn pairwise(
    w: &mut Writer,
    values: [Expr; 2],
    method: &str,
    differ: Expr,
    mut combine: impl FnMut(&mut Writer, Vec<Expr>) -> Expr,
) -> Expr {
    let (at, mut arms) = (w.at, Vec::new());
    for constructor in w.constructors() {
        let ((left, lefts), (right, rights)) = (w.open(constructor), w.open(constructor));
        let pairs = lefts.into_iter().zip(rights);
        let results = pairs.map(|(left, right)| w.call(CORE, method, [left, right])).collect();
        arms.push(Arm::new(at.tuple_pattern([left, right]), combine(w, results)));
    }
    if arms.len() != 1 {
        arms.push(Arm::new(at.wildcard(), differ));
    }
    quiet_match(at, at.tuple(values), arms)
}
