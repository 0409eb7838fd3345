// A lane per node: checks the node against its rule and its neighbours, and starts its place.

fn run(index: u32) {
    if is_valid(index) {
        places[index] = first_place(index);
    } else {
        atomicMax(&sync[SYNC_INVALID], index + 1u);
    }
}

fn is_valid(index: u32) -> bool {
    let node = nodes[index];
    let kind = kind_of(index);
    var previous = index;
    for (var slot = 0u; slot < 3u; slot++) {
        let child = nodes[index].children[slot];
        if child == NONE && ((rules[kind].optional >> slot) & 1u) != 0u {
            continue;
        }
        if child <= previous || child >= dispatch.lanes || (previous == index && child != index + 1u) {
            return false;
        }
        if nodes[child].parent != index || (rules[kind_of(child)].sort & rules[kind].slot_sorts[slot]) == 0u {
            return false;
        }
        previous = child;
    }
    if node.parent != NONE && (node.parent >= index || nodes[node.parent].children[slot_of(index)] != index) {
        return false;
    }
    if has(index, COUNTS_DOWN) && node.payload - 1u != chain_length(node.children[1]) {
        return false;
    }
    let has_tag = node.tag == kind || (node.tag == (kind | LAZY) && has(index, MAY_BE_LAZY));
    return has_tag && node.start <= node.end && node.payload != INVALID;
}

// What the edge to its parent says of a node's place. `NONE` is whatever the parent's turns out to be.
fn first_place(index: u32) -> Place {
    let parent = nodes[index].parent;
    if parent == NONE {
        return Place(index, definitions[nodes[index].payload].end, index, 0u, 0u, 0u);
    }
    let kind = kind_of(parent);
    let slot = slot_of(index);
    let siblings = nodes[parent].children;
    let end = min(select(NONE, siblings[1], slot < 1u), select(NONE, siblings[2], slot < 2u));
    let owner = select(parent, NONE, ((rules[kind].transparent >> slot) & 1u) != 0u);
    let deferred = rules[kind].deferred | select(0u, rules[kind].deferred_if_lazy, (nodes[parent].tag & LAZY) != 0u);
    return Place(parent, end, owner, (rules[kind].scoped >> slot) & 1u, (deferred >> slot) & 1u, 0u);
}
