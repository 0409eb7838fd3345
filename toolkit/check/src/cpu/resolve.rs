//! Finds what each name refers to.
//!
//! Where the kernel has each use search the binders of its name, this sweeps a definition once with
//! a stack for each name. It has no bad case, so it also takes over where a lane gives up.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::image::Image;
use crate::layout::*;
use crate::rules::rule_of;

/// A symbol, and whether it is used as a label.
type Key = (u32, bool);

/// Resolves the nodes of one definition.
pub(crate) fn resolve(image: &mut Image, nodes: Range<u32>) {
    let mut binders = binders(image, nodes.clone()).into_iter().peekable();
    let mut in_scope: FxHashMap<Key, Vec<(u32, u32)>> = FxHashMap::default();
    for index in nodes {
        while let Some((scope, key, binder)) = binders.next_if(|(scope, ..)| scope.start == index) {
            in_scope.entry(key).or_default().push((scope.end, binder));
        }
        let node = &image.nodes[index];
        let rule = rule_of(node);
        if rule.has(NAMES_BINDER) {
            let innermost = in_scope.get_mut(&(node.payload, rule.has(LABELS))).and_then(|stack| {
                while stack.pop_if(|(end, _)| *end <= index).is_some() {}
                stack.last().map(|&(_, binder)| binder)
            });
            image.places[index].referent = match (innermost, rule.has(LABELS)) {
                (Some(label), true) if image.places[label].frames != image.places[index].frames => {
                    DISTANT
                }
                (Some(binder), _) => binder,
                (None, true) => UNBOUND,
                (None, false) => image.heap[node.payload],
            };
        } else if rule.has(NAMES_MEMBERS) {
            image.places[index].referent = members(image, node);
        }
    }
}

/// Refers each binder to the first of its name and owner, and lists those by where their scopes start.
fn binders(image: &mut Image, nodes: Range<u32>) -> Vec<(Range<u32>, Key, u32)> {
    let mut firsts = FxHashMap::default();
    let mut binders = Vec::new();
    for index in nodes {
        if !rule_of(&image.nodes[index]).has(BINDS) {
            continue;
        }
        let (symbol, owner) = (image.nodes[index].payload, image.places[index].owner);
        let first = *firsts.entry((symbol, owner)).or_insert(index);
        image.places[index].referent = first;
        if first == index {
            binders.push((
                image.scope_of(owner),
                (symbol, rule_of(&image.nodes[owner]).has(LABELS)),
                index,
            ));
        }
    }
    binders.sort_unstable_by_key(|(scope, ..)| scope.start);
    binders
}

fn members(image: &Image, node: &Node) -> u32 {
    let members = image.heap.list(node.payload);
    let has_other_arity = |&member: &u32| {
        image.heap[member - MEMBER_COUNT] != image.nodes.chain_length(node.children[0])
    };
    if members.is_empty() {
        UNBOUND
    } else if rule_of(node).has(HAS_OPERANDS) && members.iter().all(has_other_arity) {
        WRONG_ARITY
    } else {
        node.payload
    }
}
