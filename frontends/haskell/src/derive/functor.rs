//! `Functor`, `Foldable` and `Traversable`, which find a type's last parameter in its fields.

use frontdoor_sdk::surface::{Arm, Builtin, Definition, Expr, Name, Type, TypeKind};

use super::newtype::split_last;
use super::{Derived, Outcome, Writer};
use crate::library::{CORE, FOLDABLE};
use crate::lower::has_variable;
use crate::term::{binder, quiet_match, variable};

/// Where the parameter is in a type.
enum Shape {
    Absent,
    Element,
    Tuple(Vec<Shape>),
    Function(Box<Shape>, Box<Shape>),
    /// In the last argument of a type, whose instance is then used.
    Container(Box<Shape>),
}

/// Finds the shapes of fields.
struct Survey {
    parameter: Name,
    allows_functions: bool,
    containers: Vec<Type>,
}

impl Survey {
    fn shape(&mut self, w: &Writer, ty: &Type, is_input: bool) -> Result<Shape, String> {
        let (ty, name) = (w.lowerer.expand(ty), self.parameter.text.clone());
        let mentions = |ty: &Type| has_variable(ty, |it| *it == self.parameter);
        if !mentions(&ty) {
            return Ok(Shape::Absent);
        }
        Ok(match &ty.kind {
            TypeKind::Variable(_, arguments) if arguments.is_empty() && is_input => {
                return Err(format!("a field has `{name}` in a function's argument"));
            }
            TypeKind::Variable(_, arguments) if arguments.is_empty() => Shape::Element,
            TypeKind::Builtin(Builtin::Tuple(_), items) => Shape::Tuple(
                items.iter().map(|it| self.shape(w, it, is_input)).collect::<Result<_, _>>()?,
            ),
            TypeKind::Function(..) if !self.allows_functions => {
                return Err(format!("a field has `{name}` in a function"));
            }
            TypeKind::Function(_, from, to) => Shape::Function(
                self.shape(w, from, !is_input)?.into(),
                self.shape(w, to, is_input)?.into(),
            ),
            TypeKind::Forall(scheme) => self.shape(w, &scheme.ty, is_input)?,
            _ => {
                let parts = split_last(ty).filter(|(container, _)| !mentions(container));
                let (container, element) = parts.ok_or(format!(
                    "a field has `{name}` elsewhere than as a type's last argument"
                ))?;
                self.containers.push(container);
                Shape::Container(self.shape(w, &element, is_input)?.into())
            }
        })
    }
}

/// An instance of one method, which is given the shapes of each constructor's fields.
fn derive(
    w: &mut Writer,
    allows_functions: bool,
    method: impl FnOnce(&mut Writer, &[Vec<Shape>]) -> Definition,
) -> Outcome {
    let parameter = w.ty.data.parameters.last().ok_or("the type has no parameter")?.name.clone();
    let mut survey = Survey { parameter, allows_functions, containers: Vec::new() };
    let constructors = w.ty.data.constructors.iter();
    let shapes = constructors
        .map(|it| it.fields.iter().map(|field| survey.shape(w, &field.ty, false)).collect());
    let shapes: Vec<_> = shapes.collect::<Result<_, _>>()?;
    Ok(Derived { omitted: 1, needs: survey.containers, methods: vec![method(w, &shapes)] })
}

fn untuple(
    w: &mut Writer,
    value: Expr,
    width: usize,
    body: impl FnOnce(&mut Writer, Vec<Expr>) -> Expr,
) -> Expr {
    let items = w.names(width);
    let body = body(w, items.iter().map(variable).collect());
    quiet_match(w.at, value, [Arm::new(w.at.tuple_pattern(items.iter().map(binder)), body)])
}

pub(super) fn functor(w: &mut Writer) -> Outcome {
    derive(w, true, |w, shapes| {
        w.method("fmap", |w, [f, value]| {
            w.cases(value, |w, index, fields| {
                let fields = map_all(w, &f, &shapes[index], fields);
                w.construct(&w.constructors()[index], fields)
            })
        })
    })
}

fn map_all(w: &mut Writer, f: &Expr, shapes: &[Shape], values: Vec<Expr>) -> Vec<Expr> {
    shapes.iter().zip(values).map(|(shape, value)| map(w, f, shape, value)).collect()
}

fn map(w: &mut Writer, f: &Expr, shape: &Shape, value: Expr) -> Expr {
    let at = w.at;
    match shape {
        Shape::Absent => value,
        Shape::Element => at.apply(f.clone(), [value]),
        Shape::Tuple(shapes) => {
            untuple(w, value, shapes.len(), |w, items| at.tuple(map_all(w, f, shapes, items)))
        }
        Shape::Function(from, to) => w.lambda(|w, [input]| {
            let output = at.apply(value, [map(w, f, from, input)]);
            map(w, f, to, output)
        }),
        Shape::Container(inner) => {
            let each = w.lambda(|w, [element]| map(w, f, inner, element));
            w.call(CORE, "fmap", [each, value])
        }
    }
}

pub(super) fn foldable(w: &mut Writer) -> Outcome {
    derive(w, false, |w, shapes| {
        w.method("foldr", |w, [f, end, value]| {
            w.cases(value, |w, index, fields| fold(w, &f, &shapes[index], fields, end.clone()))
        })
    })
}

fn fold(w: &mut Writer, f: &Expr, shapes: &[Shape], values: Vec<Expr>, end: Expr) -> Expr {
    shapes.iter().zip(values).rfold(end, |rest, (shape, value)| match shape {
        Shape::Absent | Shape::Function(..) => rest,
        Shape::Element => w.at.apply(f.clone(), [value, rest]),
        Shape::Tuple(shapes) => {
            untuple(w, value, shapes.len(), |w, items| fold(w, f, shapes, items, rest))
        }
        Shape::Container(inner) => {
            let each = w.lambda(|w, [element, rest]| {
                fold(w, f, std::slice::from_ref(inner), vec![element], rest)
            });
            w.call(FOLDABLE, "foldr", [each, rest, value])
        }
    })
}

pub(super) fn traversable(w: &mut Writer) -> Outcome {
    derive(w, false, |w, shapes| {
        w.method("traverse", |w, [f, value]| {
            w.cases(value, |w, index, fields| {
                traverse_all(w, &f, &shapes[index], fields, |w, fields| {
                    w.construct(&w.constructors()[index], fields)
                })
            })
        })
    })
}

/// Traverses some values from left to right, and builds one from the results.
fn traverse_all(
    w: &mut Writer,
    f: &Expr,
    shapes: &[Shape],
    mut values: Vec<Expr>,
    build: impl FnOnce(&mut Writer, Vec<Expr>) -> Expr,
) -> Expr {
    let (mut results, mut actions) = (Vec::new(), Vec::new());
    for (shape, value) in
        shapes.iter().zip(&mut values).filter(|(it, _)| !matches!(it, Shape::Absent))
    {
        let result = w.lowerer.fresh(w.at, "result");
        actions.push(traverse(w, f, shape, std::mem::replace(value, variable(&result))));
        results.push(binder(&result));
    }
    let built = build(w, values);
    let builder = w.at.lambda(results, built);
    let later = actions.split_off(actions.len().min(2));
    let start = ["pure", "fmap", "liftA2"][actions.len()];
    let start = w.call(CORE, start, [builder].into_iter().chain(actions));
    later.into_iter().fold(start, |so_far, action| w.call(CORE, "<*>", [so_far, action]))
}

fn traverse(w: &mut Writer, f: &Expr, shape: &Shape, value: Expr) -> Expr {
    match shape {
        Shape::Absent | Shape::Function(..) => w.call(CORE, "pure", [value]),
        Shape::Element => w.at.apply(f.clone(), [value]),
        Shape::Tuple(shapes) => untuple(w, value, shapes.len(), |w, items| {
            traverse_all(w, f, shapes, items, |w, items| w.at.tuple(items))
        }),
        Shape::Container(inner) => {
            let each = w.lambda(|w, [element]| traverse(w, f, inner, element));
            w.call(FOLDABLE, "traverse", [each, value])
        }
    }
}
