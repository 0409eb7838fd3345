// A histogram whose operator the hardware has. A bin holds its value xor the identity.

@compute @workgroup_size(LANES)
fn main(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    let index = group_index(group, groups) * LANES + lane;
    if is_group_blocked(lane) || index >= settings.length {
        return;
    }
    let key = bitcast<u64>(keys_produce(keys_fetch(index), index)[0]);
    let value = input_produce(input_fetch(index), index)[0];
    if key < u64(settings.count) {
        update(index % settings.copies * settings.count + u32(key), bitcast<u64>(value ^ empty_bin()));
    }
}
