//! Divides each module's definitions into the groups that lanes solve.

use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::image::Image;
use crate::layout::*;
use crate::link::Linked;

/// The work that any group may do, the extra for each of its nodes, and the most in all. Types can
/// grow doubly exponentially, and these bound the time and memory that it takes to notice.
const BASE_BUDGET: u32 = 500_000;
const NODE_BUDGET: u32 = 500;
const MAX_BUDGET: u32 = 100_000_000;

/// Appends a module's groups, each after those that it needs and otherwise in source order.
/// Where there are classes, one more closes the module.
pub(crate) fn group(image: &mut Image, module: &Linked<'_>) {
    let earliest = image.groups.len();
    let push = |image: &mut Image, pc: u32, nodes: u32| {
        let budget = nodes.saturating_mul(NODE_BUDGET).saturating_add(BASE_BUDGET).min(MAX_BUDGET);
        let (unit, classes, claims) =
            (module.id.0, module.class_table, image.heap.append([0; CLAIM_LISTS as usize]));
        image.groups.0.push(Group {
            pc,
            unit,
            earliest,
            classes,
            claims,
            budget,
            status: RUNNING,
            ..Group::default()
        });
    };
    for mut members in tarjan_scc(&dependencies(image, module)) {
        members.sort_unstable();
        let members = members.iter().map(|member| module.definitions.start + member.index() as u32);
        let (group, mut next, mut nodes) = (image.groups.len(), NONE, 0);
        for index in members.clone().rev() {
            let definition = &mut image.definitions[index];
            (definition.group, definition.next) = (group, next);
            next = definition.node;
            nodes += definition.end - definition.node;
        }
        let restricted = members
            .clone()
            .fold(0, |all, index| all | image.definitions[index].profile & RESTRICTED);
        for index in members {
            image.definitions[index].first = next;
            image.definitions[index].profile |= restricted;
        }
        push(image, station(next, ENTER), nodes);
    }
    if module.class_table != 0 {
        push(image, NONE, module.unit.packed.nodes.len() as u32);
    }
}

/// Has an edge from each definition to those in its module whose inferred types it needs.
fn dependencies(image: &Image, module: &Linked<'_>) -> DiGraph<(), ()> {
    let own = module.definitions.clone();
    let mut graph = DiGraph::with_capacity(own.len(), own.len());
    own.clone().for_each(|_| _ = graph.add_node(()));
    for (index, packed) in own.clone().zip(&module.unit.packed.definitions) {
        let vertex = |index: u32| NodeIndex::from(index - own.start);
        let Definition { node, end, .. } = image.definitions[index];
        let referents = (node..end).map(|node| image.places[node].referent);
        for used in referents.map(|referent| referent ^ GLOBAL).filter(|used| own.contains(used)) {
            if image.definitions[used].scheme == 0 {
                graph.add_edge(vertex(index), vertex(used), ());
            }
        }
        if packed.tied {
            graph.extend_with_edges([
                (vertex(index), vertex(index - 1)),
                (vertex(index - 1), vertex(index)),
            ]);
        }
    }
    graph
}
