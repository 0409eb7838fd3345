//! `Enum`, `Bounded` and `Ix`.

use frontdoor_sdk::surface::{Arm, Expr};

use super::{Outcome, Writer};
use crate::library::{CORE, NUMBER, SHOW};
use crate::term::{binder, quiet_match, variable};

fn is_enumeration(w: &Writer) -> bool {
    !w.constructors().is_empty() && w.constructors().iter().all(|it| it.arity == 0)
}

fn require_enumeration_or_product(w: &Writer) -> Result<(), String> {
    let is_either = is_enumeration(w) || w.constructors().len() == 1;
    is_either
        .then_some(())
        .ok_or("it needs one constructor, or only constructors without fields".into())
}

/// The constructor of an enumeration that has this index.
fn nth(w: &mut Writer, index: usize) -> Expr {
    w.construct(&w.constructors()[index], Vec::new())
}

fn neighbour(w: &mut Writer, index: Option<usize>, method: &str, end: &str) -> Expr {
    let ty = &w.ty.data.name.name.text;
    match index.filter(|&index| index < w.constructors().len()) {
        Some(index) => nth(w, index),
        None => w.error(&format!(
            "{method}{{{ty}}}: tried to take `{method}' of {end} tag in enumeration"
        )),
    }
}

fn from_index(w: &mut Writer, index: Expr) -> Expr {
    let (at, ty, last) = (w.at, &w.ty.data.name.name.text, w.constructors().len() - 1);
    let mut arms: Vec<_> = (0..=last).map(|it| Arm::new(w.int_pattern(it), nth(w, it))).collect();
    let end = w.lowerer.string(at, &format!(") is outside of enumeration's range (0,{last})"));
    let rest = w.call(SHOW, "shows", [index.clone(), end]);
    let message =
        w.call(CORE, "unpackStringOnto", [at.string(format!("toEnum{{{ty}}}: tag (")), rest]);
    arms.push(Arm::new(at.wildcard(), w.call(CORE, "error", [message])));
    quiet_match(at, index, arms)
}

pub(super) fn enum_(w: &mut Writer) -> Outcome {
    if !is_enumeration(w) {
        return Err("it needs at least one constructor, and none with fields".into());
    }
    let [first, last] = [0, w.constructors().len() - 1].map(|index| nth(w, index));
    let methods = vec![
        w.method("fromEnum", |w, [x]| w.index(x)),
        w.method("toEnum", |w, [index]| from_index(w, index)),
        w.method("succ", |w, [x]| {
            w.cases(x, |w, index, _| neighbour(w, Some(index + 1), "succ", "last"))
        }),
        w.method("pred", |w, [x]| {
            w.cases(x, |w, index, _| neighbour(w, index.checked_sub(1), "pred", "first"))
        }),
        w.method("enumFrom", |w, [x]| w.call(NUMBER, "enumFromTo", [x, last.clone()])),
        w.method("enumFromThen", |w, [x, y]| {
            let indices = [y.clone(), x.clone()].map(|it| w.call(NUMBER, "fromEnum", [it]));
            let descends = w.call(CORE, "<", indices);
            w.call(NUMBER, "enumFromThenTo", [x, y, w.at.if_(descends, first, last)])
        }),
    ];
    w.of_fields(methods)
}

pub(super) fn bounded(w: &mut Writer) -> Outcome {
    require_enumeration_or_product(w)?;
    let ends = [("minBound", 0), ("maxBound", w.constructors().len() - 1)];
    let methods = ends.map(|(name, index)| {
        w.method(name, |w, []| {
            let constructor = &w.constructors()[index];
            let fields = vec![w.call(NUMBER, name, []); constructor.arity];
            w.construct(constructor, fields)
        })
    });
    w.of_fields(methods.into())
}

/// An enumeration is indexed as an `Int` is, and a product as nested pairs are.
pub(super) fn ix(w: &mut Writer) -> Outcome {
    require_enumeration_or_product(w)?;
    let mut methods = vec![w.method("range", |w, [limits]| {
        let (limits, decode) = (encode_limits(w, limits), w.lambda(|w, [code]| decode(w, code)));
        let codes = w.call(NUMBER, "range", [limits]);
        w.call(CORE, "map", [decode, codes])
    })];
    methods.extend(["unsafeIndex", "inRange"].map(|name| {
        w.method(name, |w, [limits, x]| {
            let arguments = [encode_limits(w, limits), encode(w, x)];
            w.call(NUMBER, name, arguments)
        })
    }));
    w.of_fields(methods)
}

fn encode_limits(w: &mut Writer, limits: Expr) -> Expr {
    let (at, ends) = (w.at, w.names(2));
    let encoded = at.tuple(ends.iter().map(|end| encode(w, variable(end))));
    quiet_match(at, limits, [Arm::new(at.tuple_pattern(ends.iter().map(binder)), encoded)])
}

fn encode(w: &mut Writer, value: Expr) -> Expr {
    w.cases(value, |w, index, fields| {
        fields.into_iter().reduce(|outer, inner| w.at.tuple([outer, inner])).unwrap_or(w.int(index))
    })
}

fn decode(w: &mut Writer, code: Expr) -> Expr {
    let (at, constructor) = (w.at, &w.constructors()[0]);
    let fields = w.names(constructor.arity);
    match fields.iter().map(binder).reduce(|outer, inner| at.tuple_pattern([outer, inner])) {
        Some(pairs) => {
            let value = w.construct(constructor, fields.iter().map(variable).collect());
            quiet_match(at, code, [Arm::new(pairs, value)])
        }
        None => from_index(w, code),
    }
}
