//! Makes a value of the program's out of tensors.

use std::slice::Iter;

use frontdoor_core::ir::Shape;
use frontdoor_core::{Header, Heap, Outcome};
use frontdoor_surface::IntType;
use frontdoor_wasm::Guest;

use super::tensor::{Class, Scalar, Tensor};
use super::{Cause, cause};
use crate::layout::Layout;
use crate::running::Word;

/// A tuple, a record, a list's cell and a small integer all have their type's first tag.
const BLOCK: Header = Header::Made(Shape::Block { tag: 0, mutable: true });

/// The rank and the element of each tensor that a value is made of, if it can be made of tensors.
pub(super) fn leaves(layout: &Layout) -> Option<Vec<(usize, &Layout)>> {
    if let Layout::Block(fields) = layout {
        let parts: Option<Vec<_>> = fields.iter().map(|field| leaves(&field.1)).collect();
        return Some(parts?.concat());
    }
    let (rank, element) =
        std::iter::successors(Some(layout), |it| it.element()).enumerate().last()?;
    (!matches!(element, Layout::Block(_))).then(|| vec![(rank, element)])
}

/// Whether these tensors are a value with this layout. An integer suits any type that it fits in.
pub(super) fn check(tensors: &[Tensor], layout: &Layout) -> Result<(), Cause> {
    let leaves = leaves(layout).unwrap_or_default();
    if tensors.len() != leaves.len() {
        let values = |count| format!("{count} value{}", if count == 1 { "" } else { "s" });
        let (held, wanted) = (values(tensors.len()), values(leaves.len()));
        return cause(format!("it holds {held}, but the type calls for {wanted}"));
    }
    for (tensor, (rank, element)) in tensors.iter().zip(leaves) {
        let (noun, classes): (_, &[_]) = match element {
            Layout::Bool => ("truth value", &[Class::Bool]),
            Layout::Float => ("float", &[Class::Float]),
            _ => ("integer", &[Class::Signed, Class::Unsigned]),
        };
        if tensor.shape.len() != rank || !classes.contains(&tensor.element.class) {
            let wanted = match rank {
                0 => format!("one {noun}"),
                1 => format!("a sequence of {noun}s"),
                _ => format!("{noun}s in {rank} dimensions"),
            };
            return cause(format!("it holds {tensor}, but the type calls for {wanted}"));
        }
        if let Layout::Int(int) | Layout::Unbounded(int) = element {
            let is_outside =
                |it: &Scalar| matches!(it, Scalar::Int(it) if !int.range().contains(it));
            if let Some(Scalar::Int(number)) = tensor.scalars().find(is_outside) {
                return cause(format!("it holds {number}, which does not fit the type"));
            }
        }
    }
    Ok(())
}

/// The tensors must have been [checked](check).
pub(super) fn value(
    guest: &mut Guest,
    tensors: &mut Iter<Tensor>,
    layout: &Layout,
) -> Result<Word, Outcome> {
    let Layout::Block(fields) = layout else {
        return part(guest, tensors.next().ok_or(Outcome::Trapped)?, (0, 0), layout);
    };
    let fields = fields.iter().map(|field| value(guest, tensors, &field.1));
    let fields = fields.collect::<Result<_, _>>()?;
    guest.allocate(BLOCK, fields).map(Word::Object)
}

/// What is left of a tensor from this axis on, starting at this element.
fn part(
    guest: &mut Guest,
    tensor: &Tensor,
    (axis, first): (usize, usize),
    layout: &Layout,
) -> Result<Word, Outcome> {
    let Some(element) = layout.element() else { return scalar(guest, tensor.get(first), layout) };
    let (length, stride) = (tensor.shape[axis] as usize, tensor.stride(axis));
    let item = |guest: &mut Guest, index: usize| match guest.is_interrupted() {
        true => Err(Outcome::Interrupted),
        false => part(guest, tensor, (axis + 1, first + index * stride), element),
    };
    match layout {
        Layout::Array(_) => {
            let array = guest.array(length as u32)?;
            for index in 0..length {
                let item = item(guest, index)?;
                guest.store(&array, index, item).ok_or(Outcome::Trapped)?;
            }
            Ok(Word::Object(array))
        }
        Layout::List(_) => (0..length).rev().try_fold(Word::Int(0), |rest, index| {
            let item = item(guest, index)?;
            guest.allocate(BLOCK, vec![item, rest]).map(Word::Object)
        }),
        _ => {
            let byte = |index| match tensor.get(first + index * stride) {
                Scalar::Int(byte) => Ok(byte as u8),
                Scalar::Float(_) => Err(Outcome::Trapped),
            };
            guest
                .allocate_string((0..length).map(byte).collect::<Result<_, _>>()?)
                .map(Word::Object)
        }
    }
}

fn scalar(guest: &mut Guest, number: Scalar, layout: &Layout) -> Result<Word, Outcome> {
    let object = match (number, layout) {
        (Scalar::Float(float), _) => guest.allocate(Header::Float(float.to_bits()), Vec::new()),
        (_, &Layout::Unbounded(int)) => {
            let small = scalar(guest, number, &Layout::Int(int))?;
            guest.allocate(BLOCK, vec![small])
        }
        (Scalar::Int(int), Layout::Int(IntType::I64 | IntType::U64)) => {
            guest.allocate(Header::I64(int as i64), Vec::new())
        }
        (Scalar::Int(int), _) => return Ok(Word::Int(int as i64)),
    };
    object.map(Word::Object)
}
