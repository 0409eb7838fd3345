// Reduces each tile to one element. The host launches it again on those, until one is left.

@compute @workgroup_size(LANES)
fn main(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    let tile = group_index(group, groups);
    if lane == 0u {
        atomicStore(&broken, 0u);
    }
    if is_group_blocked(lane) || tile >= settings.count {
        return;
    }
    if settings.mode == FROM_PARTIALS {
        for (var place = lane; place < TILE; place += LANES) {
            staged[place] = neutral();
            if tile * TILE + place < settings.length {
                staged[place] = partials_load(tile * TILE + place);
            }
        }
    } else {
        stage(tile, lane);
    }
    let scanned = scan_lanes(lane, fold_staged(lane));
    tell_mishap();
    if lane == 0u {
        output_store(tile, scanned.total);
    }
}
