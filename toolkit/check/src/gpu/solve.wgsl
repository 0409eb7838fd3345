// A lane per group: runs the group's instructions.
//
// The solver is a machine whose every step takes constant time, so that it can stop anywhere: when
// its fuel is spent, or when it needs a group that has not ended. A dispatch is a round, and a lane
// reads only what other lanes finished in earlier rounds. No lane ever spins.

const FUEL = 8192u;
// How much heap a lane claims at once, and the most that a step uses besides a block of cells.
const CHUNK = 192u;
const SLACK = 20u;
// A survey's finding, beside `OPEN`.
const POLYMORPHIC = 256u;

// Tasks, with what `a` and `b` hold.
const FETCH = 0u;
const DONE = 1u;
const SPLIT = 2u;        // a type
const FIND_HEAD = 3u;    // a type
const PICK = 4u;         // a head, and how many members have been tried
const MATCH_OWNER = 5u;  // the subject of a choice
const INSPECT = 6u;      // a node, and the first of its children still to look at
const UNIFY = 7u;        // two types
const BIND = 8u;         // a variable and its type
const LOWER = 9u;        // a type
const SURVEY = 10u;      // a type
const OPEN_SCHEME = 11u; // a binder
const CAPTURE = 12u;     // the address of a word to replace by its copy
const INSTANTIATE = 13u; // a scheme
const COPY = 14u;        // the next cell of a scheme, and the end of them

var<private> group: Group;
var<private> lane: Lane;
var<private> is_waiting: bool;
// The task that this step postpones, if any. Pushing in one place keeps the kernel small.
var<private> later: vec3u;

fn run(index: u32) {
    if groups[index].status != RUNNING {
        return;
    }
    group = groups[index];
    lane = lanes[index];
    var steps = 0u;
    while steps < FUEL && group.status == RUNNING && reserve() {
        later.x = DONE;
        advance(index);
        if is_waiting {
            break;
        }
        if later.x != DONE {
            push(later);
        }
        if lane.task == DONE && group.status == RUNNING {
            pop();
        }
        steps++;
    }
    if steps == 0u {
        return;
    }
    groups[index] = group;
    lanes[index] = lane;
    atomicMax(&sync[SYNC_PROGRESS], dispatch.step);
    if group.status != RUNNING {
        atomicStore(&sync[SYNC_WORDS + index], dispatch.step);
        atomicAdd(&sync[SYNC_ENDED], 1u);
    }
}

fn advance(index: u32) {
    let node = group.pc / STATIONS;
    switch lane.task {
        case FETCH: { fetch(index, node); }
        case SPLIT: { split(node); }
        case FIND_HEAD: { find_head(); }
        case PICK: { pick(node); }
        case MATCH_OWNER: { start_unify(lane.a, heap[heap[facts[node].shape] + 1u]); }
        case INSPECT: { inspect(); }
        case UNIFY: { unify(); }
        case BIND: { bind(); }
        case LOWER, SURVEY: { walk(); }
        case OPEN_SCHEME: { open_scheme(); }
        case CAPTURE: { capture(); }
        case INSTANTIATE: { instantiate(node); }
        default: { copy(node); }
    }
}

fn go(task: u32, a: u32, b: u32) {
    lane.task = task;
    lane.a = a;
    lane.b = b;
}

// Makes room for the next step, unless the heap is full. The host then starts again with more.
fn reserve() -> bool {
    var need = SLACK;
    if lane.task == INSTANTIATE {
        need += heap[lane.a + SCHEME_SIZE];
    } else if lane.task == OPEN_SCHEME {
        need += lane.size;
    }
    if lane.limit - lane.cursor >= need {
        return true;
    }
    let start = atomicLoad(&sync[SYNC_HEAP_START]);
    if start + atomicLoad(&sync[SYNC_CLAIMED]) > arrayLength(&heap) {
        return false;
    }
    let size = max(need, CHUNK);
    lane.cursor = start + atomicAdd(&sync[SYNC_CLAIMED], size);
    lane.limit = lane.cursor + select(0u, size, lane.cursor + size <= arrayLength(&heap));
    return lane.limit != lane.cursor;
}

fn new_cell(first: u32, second: u32) -> u32 {
    let cell = lane.cursor;
    lane.cursor += 2u;
    heap[cell] = first;
    heap[cell + 1u] = second;
    return cell;
}

fn push(task: vec3u) {
    var frame = lane.spare;
    if frame == 0u {
        frame = lane.cursor;
        lane.cursor += 4u;
    } else {
        lane.spare = heap[frame + 3u];
    }
    heap[frame] = task.x;
    heap[frame + 1u] = task.y;
    heap[frame + 2u] = task.z;
    heap[frame + 3u] = lane.stack;
    lane.stack = frame;
}

// Takes up the latest postponed task, or else the next instruction.
fn pop() {
    let frame = lane.stack;
    if frame == 0u {
        lane.task = FETCH;
        group.pc = code[group.pc].next;
        group.status = select(RUNNING, SOLVED, group.pc == NONE);
        return;
    }
    go(heap[frame], heap[frame + 1u], heap[frame + 2u]);
    lane.stack = heap[frame + 3u];
    heap[frame + 3u] = lane.spare;
    lane.spare = frame;
}

// Starts an instruction. Starting one again does no harm, which is how a lane waits.
fn fetch(index: u32, node: u32) {
    let instruction = code[group.pc];
    let operand = instruction.operand;
    if instruction.expected != 0u {
        facts[node].ty = type_from(instruction.expected);
    }
    var source = 0u;
    if ((1u << instruction.op) & READING_OPS) != 0u {
        source = type_from(operand);
    }
    lane.task = DONE;
    switch instruction.op {
        case OP_UNIFY: {
            if facts[node].ty == 0u {
                facts[node].ty = source;
            } else {
                start_unify(facts[node].ty, source);
            }
        }
        case OP_HOLD: { facts[node].shape = source; }
        case OP_SPLIT: { go(SPLIT, source, 0u); }
        case OP_FRESH: { facts[node].ty = new_cell(VARIABLE | operand, 0u); }
        case OP_ASSUME: { facts[node].ty = operand; }
        case OP_INSTANTIATE: { go(INSTANTIATE, operand, 0u); }
        case OP_GENERALISE, OP_PUBLISH: { generalise(operand, instruction.op == OP_PUBLISH); }
        case OP_AWAIT: { await_definition(index, node, operand); }
        case OP_CHOOSE, OP_BRANCH: { go(FIND_HEAD, source, source); }
        case OP_RESTRICT: { go(INSPECT, nodes[node].children[1], 0u); }
        default: {}
    }
}

const READING_OPS = (1u << OP_UNIFY) | (1u << OP_HOLD) | (1u << OP_SPLIT) | (1u << OP_CHOOSE) | (1u << OP_BRANCH);

// The type that a source stands for. A node that has none yet gets a new variable.
fn type_from(source: u32) -> u32 {
    let kind = source & SOURCE_KIND;
    let node = source & ~SOURCE_KIND;
    if kind == JUST {
        return CONSTANT | node;
    }
    if kind == TYPE_OF {
        if facts[node].ty == 0u {
            facts[node].ty = new_cell(VARIABLE | level_of(node), 0u);
        }
        return facts[node].ty;
    }
    let shape = facts[node].shape;
    if kind == SHAPE_OF || shape == ERROR {
        return shape;
    }
    return heap[select(shape, heap[shape], kind == DOMAIN_OF) + 1u];
}

fn has_ended(other: u32) -> bool {
    let round = atomicLoad(&sync[SYNC_WORDS + other]);
    return round != 0u && round < dispatch.step;
}

fn await_definition(index: u32, node: u32, used: u32) {
    lane.task = FETCH;
    if !has_ended(definitions[used].group) {
        is_waiting = true;
        return;
    }
    let scheme = definitions[used].scheme;
    let is_open = (heap[scheme + SCHEME_FLAGS] & OPEN) != 0u;
    if scheme == 0u {
        facts[node].shape = ERROR;
        lane.task = DONE;
    } else if is_open && definitions[used].unit != group.unit {
        group.status = DEFERRED;
    } else if is_open && group.earliest + lane.turn < index {
        // Weak variables are shared, so this group has them to itself once all before it have ended.
        is_waiting = !has_ended(group.earliest + lane.turn);
        lane.turn += u32(!is_waiting);
    } else {
        go(INSTANTIATE, scheme, 0u);
    }
}

// Uses a binder's scheme. If it has none yet, makes one and starts the instruction again.
fn generalise(binder: u32, is_definition: bool) {
    let scheme = facts[binder].scheme;
    if scheme == 0u {
        lane.level = select(level_of(places[binder].owner), WEAK_LEVEL, is_definition);
        lane.size = 0u;
        lane.flags = 0u;
        go(SURVEY, facts[binder].ty, 0u);
        later = vec3(OPEN_SCHEME, binder, 0u);
    } else if is_definition {
        definitions[nodes[binder].payload].scheme = scheme;
    } else {
        go(INSTANTIATE, scheme, 0u);
    }
}

fn split(node: u32) {
    let ty = lane.a;
    let cell = cell_of(ty);
    if cell.x == LINK {
        lane.a = cell.y;
    } else if ty == ERROR || (is_application(cell) && cell_of(cell.x).x == ARROW) {
        facts[node].shape = ty;
        lane.task = DONE;
    } else {
        let variable = VARIABLE | level_of(node);
        facts[node].shape = new_cell(new_cell(ARROW, new_cell(variable, 0u)), new_cell(variable, 0u));
        start_unify(ty, facts[node].shape);
    }
}

// Descends to what a type applies. `b` keeps the whole type.
fn find_head() {
    let cell = cell_of(lane.a);
    if cell.x == LINK || is_application(cell) {
        lane.a = select(cell.x, cell.y, cell.x == LINK);
        return;
    }
    let node = group.pc / STATIONS;
    if code[group.pc].op == OP_CHOOSE {
        later = vec3(MATCH_OWNER, lane.b, 0u);
        go(PICK, lane.a, 0u);
    } else if lane.a == nodes[node].payload {
        facts[node].mark = TAKEN;
        group.pc = station(node + 1u, ENTER);
        lane.task = FETCH;
    } else {
        lane.task = DONE;
    }
}

// Takes the first member whose owner has the head, or else the first of all.
fn pick(node: u32) {
    let list = places[node].referent;
    lane.b++;
    let member = heap[list + lane.b];
    let fits = heap[member - MEMBER_HEAD] == lane.a;
    if fits || lane.b == heap[list] {
        group.left = select(heap[list + 1u], member, fits);
        group.status = select(MISFIT, RUNNING, has_arity_of(node, group.left));
        go(INSTANTIATE, group.left, 0u);
    }
}

// Looks for a part of a bound expression that is not a value, and on finding one restricts its type.
fn inspect() {
    let node = lane.a;
    let is_inert = kind_of(node) == TagApply && kind_of(node + 1u) == TagPrimitive
        && (heap[nodes[node + 1u].payload + SCHEME_FLAGS] & INERT) != 0u;
    let is_mutable = has(node, BUILDS) && (heap[facts[node].scheme + SCHEME_FLAGS] & MUTABLE) != 0u;
    if (has(node, EFFECT) && !is_inert) || is_mutable {
        lane.stack = 0u;
        lane.level = code[group.pc].operand;
        lane.forbidden = 0u;
        go(LOWER, facts[nodes[group.pc / STATIONS].children[1]].ty, 0u);
        return;
    }
    let children = nodes[node].children;
    let present = u32(children[0] != NONE) | (u32(children[1] != NONE) << 1u) | (u32(children[2] != NONE) << 2u);
    let remaining = rules[kind_of(node)].inspected & present & (7u << lane.b);
    if remaining == 0u {
        lane.task = DONE;
        return;
    }
    let slot = firstTrailingBit(remaining);
    if remaining != 1u << slot {
        later = vec3(INSPECT, node, slot + 1u);
    }
    go(INSPECT, nodes[node].children[slot], 0u);
}
