//! The passes in Rust. Each has a kernel of the same name in `gpu/`, which must agree with it.

mod arrange;
pub(crate) mod cover;
mod emit;
pub(crate) mod resolve;
mod settle;
mod solve;
mod substitute;
mod unify;
mod validate;
mod variant;

use crate::image::{Image, Table};
use crate::layout::Fact;

/// Validates the nodes and resolves their names, or gives the last invalid node.
pub(crate) fn resolve(image: &mut Image) -> Result<(), u32> {
    validate::validate(image)?;
    for index in 0..image.definitions.len() {
        let definition = image.definitions[index];
        resolve::resolve(image, definition.node..definition.end);
    }
    Ok(())
}

/// Infers every group's types and covers every match.
pub(crate) fn solve(image: &mut Image) {
    let code = emit::emit(image);
    image.facts = Table(vec![Fact::default(); image.nodes.0.len()]);
    solve::solve(image, &code);
    for node in 0..image.nodes.len() {
        cover::cover(image, node);
    }
}
