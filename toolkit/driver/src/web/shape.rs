//! The types whose values can cross to and from JavaScript.

use std::sync::Arc;

use frontdoor_core::typed::{DataId, Global, Head, Module, Program, TypeId, VariableId};
use frontdoor_surface::{Builtin, IntType};
use serde::Serialize;
use serde_json::json;

/// How many types may be looked at for one shape. Only a recursive type comes near that.
const MAX_PARTS: usize = 2_000;

/// How a value is represented. `library.js` has a case for each.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", content = "of", rename_all = "lowercase")]
pub(super) enum Shape {
    Unit,
    Bool,
    Int(IntType),
    /// An integer of any size: a block of a 64-bit one, or else of the runtime library's.
    Big,
    Float,
    String,
    /// A list of code points.
    Text,
    Array(Box<Shape>),
    List(Box<Shape>),
    Option(Box<Shape>),
    Tuple(Vec<Shape>),
    Record(Vec<(Arc<str>, Shape)>),
    /// The names of constructors that have no fields.
    Choice(Vec<Arc<str>>),
}

/// What the variables of a data type stand for.
type Bindings = [(VariableId, Shape)];

/// Finds shapes, or says what is in the way.
pub(super) struct Shaper<'a> {
    program: &'a Program,
    parts: usize,
}

impl<'a> Shaper<'a> {
    pub(super) fn shape(
        program: &'a Program,
        module: &Module,
        ty: TypeId,
    ) -> Result<Shape, String> {
        Self { program, parts: MAX_PARTS }.of(module, ty, &[])
    }

    fn of(&mut self, module: &Module, ty: TypeId, bound: &Bindings) -> Result<Shape, String> {
        self.parts = self.parts.checked_sub(1).ok_or("a recursive type other than a list")?;
        let ty = &module[ty];
        let arguments = ty.arguments.iter().map(|&argument| self.of(module, argument, bound));
        let mut arguments = arguments.collect::<Result<Vec<_>, _>>()?;
        Ok(match (ty.head, arguments.len()) {
            (Head::Builtin(Builtin::Bool), _) => Shape::Bool,
            (Head::Builtin(Builtin::Int(int)), _) => Shape::Int(int),
            (Head::Builtin(Builtin::Float), _) => Shape::Float,
            (Head::Builtin(Builtin::String), _) => Shape::String,
            (Head::Builtin(Builtin::Array), 1) => Shape::Array(arguments.remove(0).into()),
            (Head::Builtin(Builtin::Tuple(_)), 0) => Shape::Unit,
            (Head::Builtin(Builtin::Tuple(_)), _) => Shape::Tuple(arguments),
            (Head::Builtin(Builtin::Arrow), _) => Err("a function as a value")?,
            (Head::Label(_), 1) => arguments.remove(0),
            (Head::Variable(variable), 0) => match bound.iter().find(|it| it.0 == variable) {
                Some((_, shape)) => shape.clone(),
                None => Err("a type variable; an annotation can give it one type")?,
            },
            (Head::Data(data), _) => self.data(data, arguments)?,
            (Head::Variant(_), _) => Err("a polymorphic variant")?,
            _ => Err("a value that is not plain data")?,
        })
    }

    fn data(&mut self, id: Global<DataId>, arguments: Vec<Shape>) -> Result<Shape, String> {
        let (program, module, data) = (self.program, &self.program[id.module], &self.program[id]);
        let refusal = || format!("the type `{}`", data.name.name.text);
        let (empty, filled): (Vec<_>, Vec<_>) =
            data.constructors.iter().map(|&it| &module[it]).partition(|it| it.fields.is_empty());
        let Some(first) = filled.first() else {
            let names = Vec::from_iter(empty.iter().map(|it| it.name.name.text.clone()));
            return if names.is_empty() { Err(refusal()) } else { Ok(Shape::Choice(names)) };
        };
        let parameters = module[first.result].arguments.iter().map(|&it| module[it].head);
        let bind =
            |(head, shape)| if let Head::Variable(it) = head { Some((it, shape)) } else { None };
        let bound = Vec::from_iter(parameters.zip(arguments).filter_map(bind));
        let mut field = |index: usize| self.of(module, first.fields[index].ty, &bound);
        let is_abstract = |ty: TypeId| matches!(module[ty].head, Head::Data(it) if program[it].constructors.is_empty());
        Ok(match (empty.len(), &filled[1..], &first.fields[..]) {
            (0, [], [_]) if data.transparent => field(0).map_err(|_| refusal())?,
            (0, [], fields) => {
                let shapes = (0..fields.len()).map(field).collect::<Result<Vec<_>, _>>()?;
                let names = fields.iter().map(|it| Some(it.name.as_ref()?.text.clone()));
                match names.collect::<Option<Vec<_>>>() {
                    Some(names) => Shape::Record(names.into_iter().zip(shapes).collect()),
                    None => Shape::Tuple(shapes),
                }
            }
            (1, [], [_]) => match field(0)? {
                Shape::Option(_) | Shape::Unit => Err("an option that `null` cannot tell apart")?,
                shape => Shape::Option(shape.into()),
            },
            (1, [], [_, rest]) if rest.ty == first.result => match field(0)? {
                Shape::Int(IntType::U32) => Shape::Text,
                element => Shape::List(element.into()),
            },
            (0, [large], [small])
                if module[small.ty].head == Head::Builtin(Builtin::Int(IntType::I64))
                    && matches!(&large.fields[..], [only] if is_abstract(only.ty)) =>
            {
                Shape::Big
            }
            _ => Err(refusal())?,
        })
    }
}

impl Shape {
    /// Its type in TypeScript. An argument may be any sequence where a result is an array.
    pub(super) fn typescript(&self, is_argument: bool) -> String {
        let part = |shape: &Self| shape.typescript(is_argument);
        let joined = |parts: Vec<String>, separator| parts.join(separator);
        match self {
            Self::Unit => "void".into(),
            Self::Bool => "boolean".into(),
            Self::Int(IntType::Int | IntType::I64 | IntType::U64) | Self::Big => "Integer".into(),
            Self::Int(_) | Self::Float => "number".into(),
            Self::String | Self::Text => "string".into(),
            Self::Array(element) | Self::List(element) => {
                format!("{}<{}>", if is_argument { "ArrayLike" } else { "Array" }, part(element))
            }
            Self::Option(inner) => format!("{} | null", part(inner)),
            Self::Tuple(parts) => format!("[{}]", joined(parts.iter().map(part).collect(), ", ")),
            Self::Record(fields) => {
                let field = |(name, shape): &(_, _)| format!("{}: {}", json!(name), part(shape));
                format!("{{ {} }}", joined(fields.iter().map(field).collect(), "; "))
            }
            Self::Choice(names) => {
                joined(names.iter().map(|it| json!(it).to_string()).collect(), " | ")
            }
        }
    }
}
