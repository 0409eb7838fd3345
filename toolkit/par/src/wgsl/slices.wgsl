// Runs lanes for a bounded number of steps, and saves those that have more to do. The host launches
// the kernel again until none has. This is the only loop whose length depends on the program, so no
// operator can hang the device or reach a driver's limit on iterations.
//
// The kernel supplies `Task`, with a field `done`, and `start`, `take_up`, `advance` and `put_down`.

@compute @workgroup_size(LANES)
fn main(
    @builtin(local_invocation_index) lane: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    let id = group_index(group, groups) * LANES + lane;
    if is_group_blocked(lane) || id >= settings.lanes {
        return;
    }
    var task = start(id);
    if settings.resuming != 0u {
        if saved[id].done != 0u {
            return;
        }
        task = saved[id];
        take_up(&task);
    }
    for (var fuel = settings.fuel; fuel > 0u && task.done == 0u; fuel--) {
        advance(&task);
    }
    put_down();
    if task.done != 0u {
        saved[id].done = 1u;
    } else {
        saved[id] = task;
        atomicStore(&status[PAUSED_IN], settings.launch);
    }
}
