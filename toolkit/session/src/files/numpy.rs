//! NumPy's `.npy` format. Arrays that were saved one after another are several values.

use super::tensor::{Class, Element, Tensor};
use super::{Cause, cause};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn values(mut rest: &[u8]) -> Result<Vec<Tensor<'_>>, Cause> {
    let mut values = Vec::new();
    while !rest.is_empty() {
        values.push(value(&mut rest)?);
    }
    Ok(values)
}

fn value<'b>(rest: &mut &'b [u8]) -> Result<Tensor<'b>, Cause> {
    let (length, after) = match rest.strip_prefix(MAGIC) {
        Some(&[1, _, a, b, ref after @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), after),
        Some(&[2 | 3, _, a, b, c, d, ref after @ ..]) => (u32::from_le_bytes([a, b, c, d]), after),
        Some(&[version @ (0 | 4..), ..]) => {
            return cause(format!("its version, {version}, is unknown"));
        }
        Some(_) => return cause("it ends in the middle of a header"),
        None => return cause("it has other bytes after an array"),
    };
    let Some((header, data)) = after.split_at_checked(length as usize) else {
        return cause("it ends in the middle of a header");
    };
    *rest = data;
    let header = String::from_utf8_lossy(header).replace(char::is_whitespace, "").replace('"', "'");
    let field = |key: &str| Some(header.split_once(&format!("'{key}':"))?.1);
    let description = field("descr").and_then(|it| it.strip_prefix('\'')?.split('\'').next());
    let Some((element, is_big_endian)) = description.and_then(element) else {
        return cause("its elements are not integers, floats or truth values");
    };
    let lengths = field("shape").and_then(|it| Some(it.strip_prefix('(')?.split_once(')')?.0));
    let shape = lengths.and_then(|it| it.split_terminator(',').map(|it| it.parse().ok()).collect());
    let (Some(shape), Some(order)) = (shape, field("fortran_order")) else {
        return cause("its header is malformed");
    };
    let mut tensor = Tensor::take(element, shape, rest)?;
    (tensor.is_big_endian, tensor.is_column_major) = (is_big_endian, order.starts_with("True"));
    Ok(tensor)
}

/// Reads something like `<i4`, and tells whether it is big-endian.
fn element(description: &str) -> Option<(Element, bool)> {
    let (class, bytes) = description.strip_prefix(['<', '>', '|', '='])?.split_at_checked(1)?;
    let class = match class {
        "b" => Class::Bool,
        "i" => Class::Signed,
        "u" => Class::Unsigned,
        "f" => Class::Float,
        _ => return None,
    };
    Some((Element::new(class, bytes.parse().ok()?)?, description.starts_with('>')))
}
