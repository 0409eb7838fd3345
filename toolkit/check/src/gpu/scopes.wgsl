// What the kernels that validate and resolve share.

// A hash table of binders. Each definition has the buckets at its own nodes' indices. A bucket is
// a list threaded through the referents of the working places, and ends at zero.
@group(0) @binding(6) var<storage, read_write> buckets: array<atomic<u32>>;

// The bucket for a node's symbol.
fn bucket_of(node: u32) -> u32 {
    let root = places[node].root;
    return root + ((nodes[node].payload * 0x9e3779b1u) >> 4u) % (places[root].end - root);
}

// After an invalid node, links cannot be followed.
fn is_refused() -> bool {
    return atomicLoad(&sync[SYNC_INVALID]) != 0u;
}
