// A single-pass scan with decoupled look-back.
//
// Each tile publishes its own total, then combines those of the tiles before it until it meets one
// that has published a whole prefix, and then publishes its own prefix. A tile that fails, or that
// meets a failure, publishes that instead. Nothing promises that another workgroup ever runs, so a
// tile that has waited long enough computes the missing total itself.

// `board` holds the next ticket, and then a row for each piece of each slot, with a word a tile.
const TOTAL = 0u;
const PREFIX = 1u;

const READY = 1u << 30u;
const POISON = 1u << 31u;

// What a tile is seen to have published.
const HAS_TOTAL = 0u;
const HAS_PREFIX = 1u;
const HAS_NOTHING = 2u;
const HAS_FAILED = 3u;

var<workgroup> ticket: u32;
// The nearest tile in the window that has anything but a total: its lane, then two bits of state.
var<workgroup> nearest: atomic<u32>;

fn place(tile: u32, slot: u32, piece: u32) -> u32 {
    return 1u + (slot * PIECES + piece) * settings.count + tile;
}

// A total's owner and its helpers compute the same bits, so it does not matter who writes which.
fn publish(tile: u32, slot: u32, value: Element, poisoned: bool) {
    for (var piece = 0u; piece < PIECES; piece++) {
        let word = select(READY | piece_of(value, piece), POISON, poisoned);
        atomicOr(&board[place(tile, slot, piece)], word);
    }
}

struct Sighting {
    state: u32,
    value: Element,
}

fn peek(tile: u32) -> Sighting {
    var total = Element();
    var prefix = Element();
    var ready = vec2(READY);
    var marks = 0u;
    for (var piece = 0u; piece < PIECES; piece++) {
        let words = vec2(
            atomicLoad(&board[place(tile, TOTAL, piece)]),
            atomicLoad(&board[place(tile, PREFIX, piece)]),
        );
        add_piece(&total, piece, words.x);
        add_piece(&prefix, piece, words.y);
        ready &= words;
        marks |= words.x | words.y;
    }
    if (marks & POISON) != 0u {
        return Sighting(HAS_FAILED, total);
    }
    if ready.y != 0u {
        return Sighting(HAS_PREFIX, prefix);
    }
    return Sighting(select(HAS_NOTHING, HAS_TOTAL, ready.x != 0u), total);
}

// A lane's run of an earlier tile, which is whole. It is read in place, since `staged` holds this
// workgroup's own.
fn fold_foreign(tile: u32, lane: u32) -> Element {
    var total = neutral();
    let first = tile * TILE + lane * ITEMS;
    for (var index = first; index < first + ITEMS; index++) {
        total = combine(total, input_produce(input_fetch(index), index));
    }
    return total;
}

// Gives, as its total, all that comes before a tile. Each round looks at a window of LANES tiles,
// and either moves it, spends patience, or publishes a missing total; so the loop ends.
fn look_back(tile: u32, lane: u32) -> Scanned {
    var before = Scanned(neutral(), neutral(), false);
    var end = tile;
    var patience = settings.fuel;
    while end > 0u {
        var seen = Sighting(HAS_PREFIX, neutral());
        if end + lane >= LANES {
            seen = peek(end + lane - LANES);
        }
        if seen.state != HAS_TOTAL {
            atomicMax(&nearest, (lane << 2u) | seen.state);
        }
        let found = workgroupUniformLoad(&nearest);
        if lane == 0u {
            atomicStore(&nearest, 0u);
        }
        let state = found & 3u;
        let stop = found >> 2u;
        if state == HAS_FAILED {
            before.failed = true;
            break;
        }
        if state == HAS_NOTHING && patience > 0u {
            patience--;
            workgroupBarrier();
            continue;
        }

        let stalled = end + stop - LANES;
        if state == HAS_NOTHING {
            seen.value = fold_foreign(stalled, lane);
        } else if lane < stop {
            seen.value = neutral();
        }
        let window = scan_lanes(lane, seen.value);
        if state == HAS_NOTHING {
            if lane == 0u {
                publish(stalled, TOTAL, window.total, window.failed);
                atomicAdd(&status[TILES_HELPED], 1u);
            }
            storageBarrier();
        } else {
            before.total = combine(window.total, before.total);
            end = select(end - LANES, 0u, state == HAS_PREFIX);
        }
        if window.failed {
            before.failed = true;
            break;
        }
    }
    return before;
}

fn scan_tile(tile: u32, lane: u32) {
    stage(tile, lane);
    let own = scan_lanes(lane, fold_staged(lane));
    if lane == 0u {
        atomicAdd(&status[TILES_STARTED], 1u);
        publish(tile, TOTAL, own.total, own.failed);
    }
    var before = own;
    if !own.failed {
        before = look_back(tile, lane);
    }

    // The first lane has nothing before it, so the same step gives it the tile's prefix.
    var offset = own.before;
    if lane == 0u {
        offset = own.total;
    }
    var total = neutral();
    if !before.failed {
        total = combine(before.total, offset);
    }
    if lane == 0u {
        publish(tile, PREFIX, total, before.failed || failed);
        atomicAdd(&status[TILES_PUBLISHED], 1u);
        total = before.total;
    }
    if before.failed {
        return;
    }

    for (var item = 0u; item < ITEMS; item++) {
        total = combine(total, staged[lane * ITEMS + item]);
        staged[lane * ITEMS + item] = total;
    }
}

fn store_tile(tile: u32, lane: u32) {
    if is_whole(tile) {
        for (var item = 0u; item < ITEMS; item++) {
            output_store(tile * TILE + item * LANES + lane, staged[item * LANES + lane]);
        }
    } else {
        for (var place = lane; tile * TILE + place < settings.length; place += LANES) {
            output_store(tile * TILE + place, staged[place]);
        }
    }
}

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
    // Tiles go by ticket, so that every earlier one has at least been started.
    if lane == 0u {
        ticket = select(atomicAdd(&board[0], 1u), settings.count, is_blocked());
        atomicStore(&broken, 0u);
        atomicStore(&nearest, 0u);
    }
    let tile = workgroupUniformLoad(&ticket);
    if tile >= settings.count {
        return;
    }
    scan_tile(tile, lane);
    workgroupBarrier();
    store_tile(tile, lane);
    tell_mishap();
}
