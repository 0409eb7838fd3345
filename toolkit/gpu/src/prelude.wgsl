// What every kernel starts with.

struct Dispatch {
    // The grid is rounded up, so a lane at or past this count must return at once.
    lanes: u32,
    // Whatever the host chose to say about this dispatch.
    step: u32,
}

@group(1) @binding(0) var<uniform> dispatch: Dispatch;

// A lane's number, from `global_invocation_id` and `num_workgroups`. One dimension holds only
// 65,535 workgroups, so a large grid has several rows.
fn lane_index(id: vec3u, groups: vec3u) -> u32 {
    return id.y * groups.x * WORKGROUP_SIZE + id.x;
}
