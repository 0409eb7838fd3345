// What every kernel starts with, after the declarations that `layout.rs` prints.
//
// Some drivers silently cut a lane short after 65,535 loop iterations in all, counting those of the
// lanes beside it. So loops do not nest, and each is bounded well below that.

@group(0) @binding(0) var<storage, read> nodes: array<Node>;
@group(0) @binding(1) var<storage, read> rules: array<Rule>;
@group(0) @binding(2) var<storage, read_write> definitions: array<Definition>;
@group(0) @binding(3) var<storage, read_write> heap: array<u32>;
// A place for each node, then as many again for working space.
@group(0) @binding(4) var<storage, read_write> places: array<Place>;
@group(0) @binding(5) var<storage, read_write> sync: array<atomic<u32>>;

// A node's tag without the lazy flag: the row of its rule.
fn kind_of(node: u32) -> u32 {
    return min(nodes[node].tag & ~LAZY, DEFINITION);
}

fn has(node: u32, traits: u32) -> bool {
    return (rules[kind_of(node)].traits & traits) != 0u;
}

// Which of its parent's children a valid node is.
fn slot_of(node: u32) -> u32 {
    let parent = nodes[node].parent;
    return u32(nodes[parent].children[1] == node) + 2u * u32(nodes[parent].children[2] == node);
}

fn chain_length(first: u32) -> u32 {
    if first == NONE {
        return 0u;
    }
    return nodes[first].payload;
}

// Whether a node has as many operands as a member takes, if it is a node that has operands.
fn has_arity_of(node: u32, member: u32) -> bool {
    return !has(node, HAS_OPERANDS) || heap[member - MEMBER_COUNT] == chain_length(nodes[node].children[0]);
}

fn level_of(node: u32) -> u32 {
    return node + FIRST_NODE_LEVEL;
}

fn station(node: u32, which: u32) -> u32 {
    return node * STATIONS + which;
}
