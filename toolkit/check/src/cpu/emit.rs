//! Turns each node into its instructions, by its rule, and threads them in the order of checking.

use frontdoor_surface::packed::Tag;

use crate::image::{Image, Table};
use crate::layout::*;
use crate::rules::rule_of;

pub(super) fn emit(image: &Image) -> Table<Instruction> {
    Table((0..image.nodes.len()).flat_map(|index| instructions(image, index)).collect())
}

fn instructions(image: &Image, index: u32) -> [Instruction; 3] {
    let node = &image.nodes[index];
    let rule = rule_of(node);
    let (expected, next) = match node.parent {
        NONE => (0, thread_definition(image, index)),
        parent => {
            let slot = image.nodes[parent].slot_of(index).expect("the node is valid") as u32;
            // A branch goes to its second child unless it is taken.
            let enter = resume(image, index, u32::from(rule.has(EITHER)), false);
            let mut next =
                [enter, resume(image, index, rule.middle_slot, true), after(image, parent, slot)];
            if is_result_first(image, index) {
                thread_call(image, index, &mut next);
            }
            (locate(image, parent, rule_of(&image.nodes[parent]).expects[slot as usize]), next)
        }
    };
    [ENTER, MIDDLE, EXIT].map(|station| {
        let at = station as usize;
        let (op, operand) = specialise(
            image,
            index,
            rule.ops[at] & OP_CODE,
            locate(image, index, rule.operands[at]),
        );
        let op = match station {
            MIDDLE if is_result_first(image, index) => {
                op | manner(image, index, rule.ops[at] & !OP_CODE) | RETURNS
            }
            EXIT if is_result_first(image, index) => OP_PASS,
            _ => op | manner(image, index, rule.ops[at] & !OP_CODE),
        };
        Instruction {
            op,
            expected: if station == ENTER { expected } else { 0 },
            operand,
            next: next[at],
        }
    })
}

/// Replaces a rule's anchor by what it stands for at this node.
fn locate(image: &Image, index: u32, word: u32) -> u32 {
    let (kind, node, place) = (word & SOURCE_KIND, &image.nodes[index], &image.places[index]);
    kind | match word & !SOURCE_KIND {
        number if kind == JUST => number,
        AT_THIS => index,
        AT_FIRST_CHILD => node.children[0],
        AT_OWNER => place.owner,
        AT_REFERENT if kind != 0 && place.referent >= FIRST_FAULT => return JUST,
        AT_REFERENT => place.referent,
        AT_PAYLOAD => node.payload,
        AT_LEVEL => level_of(index),
        AT_OWNER_LEVEL => level_of(place.owner),
        AT_GROUP_LEVEL => level_of(place.owner) + 1,
        AT_TOP_LEVEL => TOP_LEVEL,
        _ => 0,
    }
}

/// Settles what an instruction leaves to resolution, signatures and the profile.
fn specialise(image: &Image, index: u32, op: u32, operand: u32) -> (u32, u32) {
    let node = &image.nodes[index];
    let signature = || match node.parent {
        NONE => image.definitions[node.payload].scheme,
        _ => node.payload,
    };
    match op {
        OP_USE | OP_CHOOSE if image.places[index].referent >= FIRST_FAULT => (OP_HOLD, JUST),
        OP_USE if operand & GLOBAL != 0 => use_definition(image, index, operand & !GLOBAL),
        OP_USE => use_binder(image, index, operand),
        OP_DECLARE if signature() != 0 => (OP_ASSUME, signature()),
        OP_DECLARE => (OP_FRESH, operand),
        OP_PUBLISH if signature() != 0 => (OP_PASS, 0),
        OP_RESTRICT if image.definition_of(index).profile & VALUE_RESTRICTION == 0 => (OP_PASS, 0),
        _ => (op, operand),
    }
}

/// A top-level group settles once, and a group abstracts unless something in it is restricted.
fn manner(image: &Image, index: u32, flags: u32) -> u32 {
    let node = &image.nodes[index];
    if flags & SETTLES == 0 {
        return flags;
    }
    match *image.definition_of(index) {
        Definition { first, .. } if node.parent == NONE && first != index => 0,
        Definition { profile, .. } if node.parent == NONE && profile & RESTRICTED == 0 => {
            flags | ABSTRACTS
        }
        _ if node.is(Tag::Rec) && node.payload == 1 => flags | ABSTRACTS,
        _ => flags,
    }
}

fn use_definition(image: &Image, index: u32, used: u32) -> (u32, u32) {
    let definition = &image.definitions[used];
    if definition.scheme != 0 {
        (OP_INSTANTIATE, definition.scheme)
    } else if definition.group == image.definition_of(index).group {
        (OP_HOLD, TYPE_OF | definition.node)
    } else {
        (OP_AWAIT, used)
    }
}

fn use_binder(image: &Image, index: u32, binder: u32) -> (u32, u32) {
    let parent = &image.nodes[image.nodes[binder].parent];
    let owner = &image.nodes[image.places[binder].owner];
    let rule = rule_of(owner);
    if parent.is(Tag::Binding) && parent.payload != 0 {
        (OP_INSTANTIATE, parent.payload)
    } else if rule.has(GENERALISES) && index >= owner.children[rule.scoped.ilog2() as usize] {
        (OP_GENERALISE, binder)
    } else {
        (OP_HOLD, TYPE_OF | binder)
    }
}

/// Whether this link's chain has all its first children checked before any second child.
fn is_heads_first(image: &Image, link: u32) -> bool {
    let node = &image.nodes[link];
    node.is(Tag::Binding)
        || (node.is(Tag::Arm) && image.definition_of(link).profile & PATTERNS_FIRST != 0)
}

/// The first instruction of a node from the child in slot `first` on.
fn resume(image: &Image, index: u32, first: u32, is_past_middle: bool) -> u32 {
    let node = &image.nodes[index];
    for slot in first..3 {
        let child = node.children[slot as usize];
        if slot == rule_of(node).middle_slot && !is_past_middle {
            return station(index, MIDDLE);
        }
        if child != NONE {
            let is_second_pass = slot == 2 && is_heads_first(image, index);
            return station(
                if is_second_pass { image.nodes[child].children[1] } else { child },
                ENTER,
            );
        }
    }
    station(index, EXIT)
}

/// The instruction that follows the child of `parent` in `slot`.
fn after(image: &Image, parent: u32, slot: u32) -> u32 {
    let node = &image.nodes[parent];
    if rule_of(node).has(EITHER) {
        return station(parent, EXIT);
    }
    if slot != 0 || !is_heads_first(image, parent) {
        return resume(image, parent, slot + 1, false);
    }
    if node.children[2] != NONE {
        return station(node.children[2], ENTER);
    }
    let first_link =
        image.nodes[image.places[parent].owner].children[usize::from(node.is(Tag::Arm))];
    station(image.nodes[first_link].children[1], ENTER)
}

fn is_result_first(image: &Image, index: u32) -> bool {
    image.nodes[index].is(Tag::Apply) && image.definition_of(index).profile & RESULTS_FIRST != 0
}

/// Whether a node is the function of a later part of the same call. Long calls are cut at fixed
/// nodes, so that a lane can find the first part of one in a bounded number of steps.
fn is_continued(image: &Image, index: u32) -> bool {
    let [outer, inner] = [index - 1, index].map(|node| &image.nodes[node]);
    outer.is(Tag::Apply)
        && outer.payload == 1
        && inner.is(Tag::Apply)
        && !(index - image.places[index].root).is_multiple_of(LONGEST_CALL)
}

/// Such a call splits its function's type for every argument, and only then checks them.
fn thread_call(image: &Image, index: u32, next: &mut [u32; 3]) {
    let argument = |call: u32| station(image.nodes[call].children[1], ENTER);
    if is_continued(image, index) {
        next[MIDDLE as usize] = station(index - 1, MIDDLE);
        next[EXIT as usize] = argument(index - 1);
    } else {
        next[MIDDLE as usize] = argument(
            index + (index + 1..).take_while(|&it| is_continued(image, it)).count() as u32,
        );
    }
}

/// A group declares all its definitions, then checks them all, then publishes them all.
fn thread_definition(image: &Image, index: u32) -> [u32; 3] {
    match *image.definition_of(index) {
        Definition { next: NONE, first, .. } => {
            [station(first + 1, ENTER), station(first, EXIT), NONE]
        }
        Definition { next, .. } => {
            [station(next, ENTER), station(next + 1, ENTER), station(next, EXIT)]
        }
    }
}
