// What a workgroup does with a tile: LANES runs of ITEMS elements, combined strictly in order.
// Every lane calls each function that has a barrier, whether or not it has failed.

const TILE = LANES * ITEMS;

// ITEMS is odd, which spreads the lanes' runs over the memory banks.
var<workgroup> staged: array<Element, TILE>;
var<workgroup> totals: array<Element, 2u * LANES>;
var<workgroup> broken: atomic<u32>;

fn is_whole(tile: u32) -> bool {
    return (tile + 1u) * TILE <= settings.length;
}

// Neighbouring lanes read neighbouring elements, and leave them for the lanes whose runs they are.
// The last tile is filled out with the neutral element, so that no later step tests an index.
fn stage(tile: u32, lane: u32) {
    if !is_whole(tile) {
        for (var place = lane; place < TILE; place += LANES) {
            let index = tile * TILE + place;
            staged[place] = neutral();
            if index < settings.length {
                staged[place] = input_produce(input_fetch(index), index);
            }
        }
        return;
    }
    let first = tile * TILE + lane;
    var raw: array<InputRaw, ITEMS>;
    for (var item = 0u; item < ITEMS; item++) {
        raw[item] = input_fetch(first + item * LANES);
    }
    for (var item = 0u; item < ITEMS; item++) {
        staged[item * LANES + lane] = input_produce(raw[item], first + item * LANES);
    }
}

fn fold_staged(lane: u32) -> Element {
    workgroupBarrier();
    var total = neutral();
    for (var item = 0u; item < ITEMS; item++) {
        total = combine(total, staged[lane * ITEMS + item]);
    }
    return total;
}

struct Scanned {
    // What the lanes before this one hold.
    before: Element,
    total: Element,
    // Whether any lane has failed. The workgroup fails together.
    failed: bool,
}

// Scans one element from each lane. The steps take turns with the two halves of `totals`.
fn scan_lanes(lane: u32, own: Element) -> Scanned {
    var value = own;
    var half = 0u;
    for (var distance = 1u; distance < LANES; distance *= 2u) {
        totals[half + lane] = value;
        workgroupBarrier();
        if lane >= distance {
            value = combine(totals[half + lane - distance], value);
        }
        half = LANES - half;
    }
    totals[half + lane] = value;
    if failed {
        atomicStore(&broken, 1u);
    }
    workgroupBarrier();
    var scanned = Scanned(neutral(), totals[half + LANES - 1u], false);
    if lane > 0u {
        scanned.before = totals[half + lane - 1u];
    }
    scanned.failed = workgroupUniformLoad(&broken) != 0u;
    return scanned;
}
