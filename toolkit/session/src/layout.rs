//! The types of plain data, which files can give and pictures can be made of.

use std::sync::Arc;

use frontdoor_core::typed::{DataId, Global, Head};
use frontdoor_surface::{Builtin, IntType};

use crate::ty::{Ty, constructors};

/// How many layers a type may have. Only a recursive one comes near that.
const MAX_DEPTH: usize = 12;

/// How plain data is represented. Unlike a type, it needs no program to make sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Bool,
    Int(IntType),
    Float,
    String,
    Array(Box<Layout>),
    /// An immediate, or a block of an element and the rest.
    List(Box<Layout>),
    /// A tuple or a record.
    Block(Vec<(Option<Arc<str>>, Layout)>),
    /// An integer of any size. It is small if it has its type's first constructor, which holds this.
    Unbounded(IntType),
}

impl Layout {
    pub(crate) fn of(ty: &Ty) -> Option<Self> {
        Self::within(ty, MAX_DEPTH)
    }

    fn within(ty: &Ty, depth: usize) -> Option<Self> {
        let (view, depth) = (ty.view(), depth.checked_sub(1)?);
        let part = |ty| Self::within(ty, depth);
        Some(match (view.head, &view.arguments[..]) {
            (Head::Builtin(Builtin::Bool), _) => Self::Bool,
            (Head::Builtin(Builtin::Int(int)), _) => Self::Int(int),
            (Head::Builtin(Builtin::Float), _) => Self::Float,
            (Head::Builtin(Builtin::String), _) => Self::String,
            (Head::Builtin(Builtin::Array), [element]) => Self::Array(part(element)?.into()),
            (Head::Builtin(Builtin::Tuple(1..)), parts) => {
                Self::Block(parts.iter().map(|it| Some((None, part(it)?))).collect::<Option<_>>()?)
            }
            (Head::Data(data), _) => Self::data(ty, data, depth)?,
            _ => return None,
        })
    }

    fn data(ty: &Ty, data: Global<DataId>, depth: usize) -> Option<Self> {
        let (program, part) = (ty.program, |ty: &Ty| Self::within(ty, depth));
        let blocks = Vec::from_iter(constructors(program, data, true));
        let (first, immediates) = (*blocks.first()?, constructors(program, data, false).count());
        Some(match (immediates, &blocks[1..], &ty.fields(first)[..]) {
            (0, [], [field]) if program[data].transparent => part(field)?,
            (0, [], fields) => {
                let names =
                    program[first].fields.iter().map(|it| Some(it.name.as_ref()?.text.clone()));
                let fields = fields.iter().map(part).collect::<Option<Vec<_>>>()?;
                Self::Block(names.zip(fields).collect())
            }
            (1, [], [element, rest]) if rest.view().head == Head::Data(data) => {
                Self::List(part(element)?.into())
            }
            (0, &[large], [small])
                if let Some(Self::Int(int)) = part(small)
                    && let [large] = &ty.fields(large)[..]
                    && matches!(large.view().head, Head::Data(it) if program[it].constructors.is_empty()) =>
            {
                Self::Unbounded(int)
            }
            _ => return None,
        })
    }

    /// Whether it is a string, or a list of code points.
    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Self::List(it) if **it == Self::Int(IntType::U32)) || *self == Self::String
    }

    /// What it is a sequence of.
    pub(crate) fn element(&self) -> Option<&Self> {
        match self {
            Self::Array(element) | Self::List(element) => Some(element),
            Self::String => Some(&Self::Int(IntType::U8)),
            _ => None,
        }
    }
}
