// What every kernel starts with: its settings, and how it tells of a failure.

struct Settings {
    // This launch's place in the queue, from 1.
    launch: u32,
    // Whether lanes take up where the last slice left them.
    resuming: u32,
    // Always 0, which the driver cannot know.
    zero: u32,
    // The number of input elements.
    length: u32,
    // The number of tiles, of bins in one copy, or of folds.
    count: u32,
    // The number of lanes that share the work of a sliced kernel.
    lanes: u32,
    // The steps that a lane may take in a slice, or the times that a tile may look back in vain.
    fuel: u32,
    // Which of its jobs a kernel with several is to do.
    mode: u32,
    // Where a fold starts, how far apart its elements are, and how many it takes.
    spacing: u32,
    stride: u32,
    run: u32,
    // The number of copies of a histogram's bins.
    copies: u32,
    // The neutral element, and the numbers that operators have captured.
    captured: array<vec2<i64>, CAPTURED_PAIRS>,
}

@group(1) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(0) var<storage, read_write> status: array<atomic<u32>>;

// Whether this lane has failed. It then goes on with harmless values, and so meets every barrier.
var<private> failed: bool;

var<workgroup> skipped: bool;

// Whether an earlier launch failed or is paused. This launch only ever writes its own number to
// those words, so nothing that it does can change the answer.
fn is_blocked() -> bool {
    let failure = atomicLoad(&status[FAILED_IN]);
    let pause = atomicLoad(&status[PAUSED_IN]);
    return (failure != 0u && failure != settings.launch) || (pause != 0u && pause != settings.launch);
}

// The same, asked once for the whole workgroup.
fn is_group_blocked(lane: u32) -> bool {
    if lane == 0u {
        skipped = is_blocked();
    }
    return workgroupUniformLoad(&skipped);
}

// One dimension holds only 65,535 workgroups, so a large grid has several rows.
fn group_index(group: vec3u, groups: vec3u) -> u32 {
    return group.y * groups.x + group.x;
}

// Notes a trap at an index. The lowest index wins, so the word is inverted: it starts as zero.
fn fail(index: u32, trap: u32) {
    failed = true;
    atomicStore(&status[FAILED_IN], settings.launch);
    atomicMax(&status[LOWEST], ~((index << TRAP_BITS) | trap));
}

// The lowest index that is known to have failed, or one beyond every array.
fn lowest_failure() -> u32 {
    return ~atomicLoad(&status[LOWEST]) >> TRAP_BITS;
}
