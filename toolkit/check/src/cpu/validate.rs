//! Checks that the nodes are well-formed trees in preorder, and finds where each stands.

use crate::image::{Image, Table};
use crate::layout::*;
use crate::rules::rule_of;

/// Fills in the places, or gives the last invalid node.
pub(super) fn validate(image: &mut Image) -> Result<(), u32> {
    let all = 0..image.nodes.len();
    if let Some(invalid) = all.clone().rfind(|&index| !is_valid(image, index)) {
        return Err(invalid);
    }
    image.places = Table(Vec::with_capacity(all.len()));
    for index in all.clone() {
        let place = place(image, index);
        image.places.0.push(place);
    }
    // First children follow their parents, so the order is right if nothing is skipped after a leaf.
    let is_disordered = |&index: &u32| {
        image.nodes[index].children == [NONE; 3] && image.places[index].end != index + 1
    };
    all.rev().find(is_disordered).map_or(Ok(()), Err)
}

fn is_valid(image: &Image, index: u32) -> bool {
    let nodes = &image.nodes;
    let node = &nodes[index];
    let rule = rule_of(node);
    let mut previous = index;
    for (slot, child) in node.children.into_iter().enumerate() {
        if child == NONE && rule.optional & (1 << slot) != 0 {
            continue;
        }
        let is_in_order =
            child > previous && child < nodes.len() && (previous > index || child == index + 1);
        if !is_in_order
            || nodes[child].parent != index
            || rule_of(&nodes[child]).sort & rule.slot_sorts[slot] == 0
        {
            return false;
        }
        previous = child;
    }
    let has_parent = node.parent < index && nodes[node.parent].slot_of(index).is_some();
    (node.tag == node.kind() || (node.tag == node.kind() | LAZY && rule.has(MAY_BE_LAZY)))
        && node.start <= node.end
        && node.payload != INVALID
        && (has_parent || node.parent == NONE)
        && (!rule.has(COUNTS_DOWN)
            || node.payload.wrapping_sub(1) == image.nodes.chain_length(node.children[1]))
}

/// A node's place, given its parent's.
fn place(image: &Image, index: u32) -> Place {
    let node = &image.nodes[index];
    if node.parent == NONE {
        return Place {
            root: index,
            end: image.definitions[node.payload].end,
            owner: index,
            ..Place::default()
        };
    }
    let (parent, above) = (&image.nodes[node.parent], &image.places[node.parent]);
    let rule = rule_of(parent);
    let slot = parent.slot_of(index).expect("the node is valid");
    let is = |mask: u32| mask >> slot & 1;
    let deferred = rule.deferred | if parent.tag & LAZY != 0 { rule.deferred_if_lazy } else { 0 };
    Place {
        root: above.root,
        end: parent.children[slot + 1..]
            .iter()
            .copied()
            .find(|&next| next != NONE)
            .unwrap_or(above.end),
        owner: if is(rule.transparent) != 0 { above.owner } else { node.parent },
        depth: above.depth + is(rule.scoped),
        frames: above.frames + is(deferred),
        referent: 0,
    }
}
