// Every kernel's entry point. The kernel itself defines `run`.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
    let index = lane_index(id, grid);
    if index < dispatch.lanes {
        run(index);
    }
}
