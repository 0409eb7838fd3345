// Stores an array whose operators have no loops. All of them are in `input_produce`.

@compute @workgroup_size(LANES)
fn main(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    if is_group_blocked(lane) {
        return;
    }
    // All the loads are issued before the first check, so that their waits overlap.
    let first = group_index(group, groups) * LANES * ITEMS + lane;
    var raw: array<InputRaw, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) {
        raw[item] = input_fetch(min(first + item * LANES, settings.length - 1u));
    }
    for (var item = 0u; item < ITEMS; item++) {
        let index = first + item * LANES;
        if index < settings.length {
            output_store(index, input_produce(raw[item], index));
        }
    }
}
