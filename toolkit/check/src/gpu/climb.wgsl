// A lane per node: doubles how many of the node's ancestors its place accounts for, so that a
// logarithmic number of steps reaches the root. Steps go back and forth between the two halves of
// `places`.

fn run(index: u32) {
    if is_refused() {
        return;
    }
    let source = (dispatch.step & 1u) * dispatch.lanes;
    let here = places[source + index];
    let above = places[source + here.root];
    places[dispatch.lanes - source + index] = Place(
        above.root,
        select(here.end, above.end, here.end == NONE),
        select(here.owner, above.owner, here.owner == NONE),
        here.depth + above.depth,
        here.frames + above.frames,
        0u,
    );
}
