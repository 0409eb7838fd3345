// A lane per node: finishes validation, now that every subtree's end is known, and files binders.

fn run(index: u32) {
    if is_refused() {
        return;
    }
    // First children follow their parents, so the order is right if nothing is skipped after a leaf.
    let children = nodes[index].children;
    if (children[0] & children[1] & children[2]) == NONE && places[index].end != index + 1u {
        atomicMax(&sync[SYNC_DISORDERED], index + 1u);
    }
    if has(index, BINDS) {
        places[dispatch.lanes + index].referent = atomicExchange(&buckets[bucket_of(index)], index);
    }
}
