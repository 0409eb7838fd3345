// A lane per match: finds the arms that can be reached, and whether some value reaches none.
//
// This is the search of `cpu/cover.rs` as a machine that walks patterns by their parent links. Each
// pattern's mark holds the address of the part of the value that it is tried against. A match that
// outgrows the fuel or the trail is left to the CPU.

const FUEL = 30000u;
const TRAIL = 48u;

const START = 0u;     // Tries the current arm.
const DOWN = 1u;      // Tries the current pattern.
const LOOK_UP = 2u;   // Searches the trail for what is known at its address.
const MATCHED = 3u;
const FAILED = 4u;
const BACKTRACK = 5u;

// What is known at an address: a field, counted from the end, times `TRAIL`, plus a position.
struct Step {
    address: u32,
    // The step at which the address was first tested.
    position: u32,
    low: u32,
    high: u32,
    // If above `high`, the keys up to here are still to explore, from `arm` on.
    pending: u32,
    arm: u32,
}

fn run(index: u32) {
    if has(index, COVERS_PATTERN) && kind_of(index + 1u) == TagBinder {
        facts[index].mark = COMPLETE;
    } else if has(index, COVERS_ARMS | COVERS_PATTERN) {
        facts[index].mark = search(index);
    }
}

// The keys that a pattern accepts and the last of its type, or all ones if it tests nothing.
fn keys_of(pattern: u32) -> vec3u {
    let kind = kind_of(pattern);
    if kind == TagArrayPattern {
        return vec3(vec2(chain_length(nodes[pattern].children[0])), ENDLESS);
    }
    let is_range = kind == TagRangePattern;
    let first = facts[pattern + u32(is_range)].scheme;
    let last = facts[select(pattern, nodes[pattern].children[1], is_range)].scheme;
    if last == 0u || !(is_range || kind == TagConstantPattern || kind == TagConstructPattern || kind == TagRecordPattern) {
        return vec3(NONE);
    }
    return vec3(heap[first - MEMBER_KEY], heap[last - MEMBER_KEY], heap[first - MEMBER_LAST]);
}

fn is_link(node: u32) -> bool {
    let kind = kind_of(node);
    return kind == TagOperandPattern || kind == TagElementPattern || kind == TagNamedPattern;
}

// What a link adds to its constructor's position to address its field.
fn field_of(link: u32) -> u32 {
    let member = facts[link].scheme;
    return TRAIL * select(nodes[link].payload, heap[max(member, MEMBER_COUNT) - MEMBER_COUNT], member != 0u);
}

fn search(index: u32) -> u32 {
    // A parameter or a `let` is its own only arm.
    let has_arms = has(index, COVERS_ARMS);
    var arm = select(index, nodes[index].children[1], has_arms);
    var trail: array<Step, TRAIL>;
    var length = 0u;
    var cursor = 0u;
    var node = 0u;
    var keys = vec3u();
    var state = START;
    var verdict = COMPLETE;
    for (var fuel = FUEL; fuel != 0u && length + 2u <= TRAIL; fuel--) {
        // The pattern to go down to, if any, and its address.
        var next = vec2(NONE, 0u);
        switch state {
            case START: {
                state = BACKTRACK;
                verdict = select(verdict, INCOMPLETE, arm == NONE);
                next.x = select(arm + 1u, NONE, arm == NONE);
            }
            case DOWN: {
                let kind = kind_of(node);
                keys = keys_of(node);
                cursor = length;
                state = select(LOOK_UP, MATCHED, keys.z == NONE);
                if is_link(node) {
                    next = vec2(node + 1u, facts[node].mark + field_of(node));
                } else if kind == TagOrPattern || kind == TagAsPattern || kind == TagAnnotatePattern {
                    next = vec2(node + 1u, facts[node].mark);
                }
            }
            case LOOK_UP: {
                let address = facts[node].mark;
                var known = trail[max(cursor, 1u) - 1u];
                var is_changed = true;
                if cursor == 0u {
                    known = Step(address, length, 0u, keys.z, 0u, NONE);
                    length++;
                } else if known.address != address {
                    cursor--;
                    is_changed = false;
                } else if keys.x > keys.y || keys.y < known.low || known.high < keys.x {
                    state = FAILED;
                    is_changed = false;
                } else if keys.x <= known.low && known.high <= keys.y {
                    state = MATCHED;
                    is_changed = false;
                    next = vec2(select(nodes[node].children[0], NONE, kind_of(node) == TagRangePattern), known.position);
                } else {
                    // The last step is overwritten if nothing will come back to it.
                    length += u32(cursor != length || known.pending > known.high);
                    let high = select(keys.y, keys.x - 1u, known.low < keys.x);
                    known = Step(address, known.position, known.low, high, known.high, arm);
                }
                if is_changed {
                    trail[length - 1u] = known;
                    cursor = length;
                }
            }
            case MATCHED, FAILED: {
                let parent = nodes[node].parent;
                if parent == arm {
                    if state == MATCHED {
                        facts[arm].mark = REACHED;
                    }
                    let is_taken = state == MATCHED && kind_of(nodes[arm].children[1]) != TagGuard;
                    state = select(START, BACKTRACK, is_taken);
                    arm = select(NONE, nodes[arm].children[2], has_arms);
                } else if node == parent + 1u && select(kind_of(parent) == TagOrPattern, is_link(parent), state == MATCHED) {
                    next = vec2(nodes[parent].children[1], facts[parent].mark);
                }
                node = parent;
            }
            default: {
                if length == 0u {
                    return verdict;
                }
                let last = trail[length - 1u];
                if last.pending > last.high {
                    trail[length - 1u] = Step(last.address, last.position, last.high + 1u, last.pending, 0u, NONE);
                    arm = last.arm;
                    state = START;
                } else {
                    length--;
                }
            }
        }
        if next.x != NONE {
            node = next.x;
            facts[node].mark = next.y;
            state = DOWN;
        }
    }
    return GAVE_UP;
}
