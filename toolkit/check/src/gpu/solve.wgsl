// A lane per group: runs the group's instructions.
//
// The solver is a machine whose every step takes constant time, so that it can stop anywhere: when
// its fuel is spent, or when it needs a group that has not ended. A dispatch is a round, and a lane
// reads only what other lanes finished in earlier rounds. No lane ever spins.

const FUEL = 8192u;
// How much heap a lane claims at once, and the most that a step uses besides a block of cells.
const CHUNK = 256u;
const SLACK = 32u;
// What a survey can find, beside `OPEN`: a variable above the level, and one of those that is stamped.
const POLYMORPHIC = 256u;
const STAMPED = 512u;

// Tasks, with what `a` and `b` hold.
const FETCH = 0u;
const DONE = 1u;
const EXECUTE = 2u;       // whether the first half of the instruction is done
const SPLIT = 3u;         // a type
const FIND_HEAD = 4u;     // a type
const PICK = 5u;          // the subject of a choice, and how many members have been tried
const MATCH_OWNER = 6u;   // the subject of a choice
const BRANCH = 7u;
const INSPECT = 8u;       // a node, and the first of its children still to look at
const EXPECT = 9u;        // the type that the node has
const OPEN_BODY = 10u;    // a polymorphic type's parts, and the reason to open it
const UNIFY = 11u;        // two types
const MATCH = 12u;        // an instance's type, and another
const BIND = 13u;         // a variable and its type
const LOWER = 14u;        // a type and what it is within, as for the next three
const WITHHOLD = 15u;
const SURVEY = 16u;
const STAMP = 17u;
const OPEN_SCHEME = 18u;  // a binder, and its root
const CAPTURE = 19u;      // the address of a word to replace by its copy
const INSTANTIATE = 20u;  // a scheme, and a reason
const COPY = 21u;         // the next cell of a scheme, and a reason
const UNQUALIFY = 22u;    // a node, and a reason
const WANT = 23u;         // a context, and a node
const GIVE = 24u;         // a context, and its scope
const GIVE_SUPERS = 25u;  // a predicate, and its scope
const ADOPT = 26u;        // likewise
const NEXT_WANTED = 27u;
const TRY_GIVEN = 28u;    // nothing, and a claim
const TRY_INSTANCE = 29u; // nothing, and how many instances have been tried
const TRY_RESULT = 30u;   // likewise
const CONCLUDE = 31u;     // the task to go on with if the match failed, and its operand
const STUCK = 32u;
const STAMP_BINDINGS = 33u; // a binding
const COLLECT = 34u;      // how many of the module's groups have been seen
const REFINE = 35u;       // a matched value's type, and its constructor's
const EQUATE = 36u;       // a rigid variable and its type
const RESTRICT = 37u;     // a type
const RESTRICT_HEAD = 38u; // a type, whose head has just been found
const RESTRICT_ARGUMENTS = 39u; // a type, and its head's inputs
const COUNT_ARGUMENTS = 40u;  // a function's type, and a part of its call
const COUNT_PARAMETERS = 41u; // the rest of that type, and how many were not optional
const ARRANGE = 42u;      // the rest of that type, and the part of the call to offer its first parameter
const PASS_OPTIONALS = 43u; // the type that the node has, and the one that it must have
const MERGE = 44u;        // the cases of two variants that are still to be merged
const SUBSTITUTE = 45u;   // the address of a word to replace by its copy, and of its whole application
const FIND_REPLACEMENT = 46u; // how many words of the list have been tried, and that application's address
const REPLACE = 47u;      // nothing, and that address
const SUBSTITUTED = 48u;  // the address of the finished copy

// Reasons to instantiate beside those of the log: a scheme that the node does not keep as its own.
const PASSING = 4u;
const MATCHING = 8u | PASSING;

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
    if lane.task == FETCH {
        fetch(node);
        if lane.task != EXECUTE {
            return;
        }
    }
    switch lane.task {
        case EXECUTE: { execute(index, node); }
        case SPLIT: { split(node); }
        case COUNT_ARGUMENTS: { count_arguments(node); }
        case COUNT_PARAMETERS: { count_parameters(); }
        case ARRANGE: { arrange(node); }
        case PASS_OPTIONALS: { pass_optionals(node); }
        case MERGE: { merge_cases(node); }
        case FIND_HEAD: { find_head(); }
        case PICK: { pick(node); }
        case MATCH_OWNER: { match_owner(node); }
        case BRANCH: { branch(node); }
        case INSPECT: { inspect(); }
        case EXPECT: { expect(node, lane.a); }
        case OPEN_BODY: { open_body(node); }
        case UNIFY, MATCH, REFINE: { unify(node); }
        case EQUATE: { equate(node); }
        case RESTRICT, RESTRICT_HEAD, RESTRICT_ARGUMENTS: { restrict_inputs(); }
        case BIND: { bind(); }
        case LOWER, WITHHOLD, SURVEY, STAMP: { walk(); }
        case OPEN_SCHEME: { open_scheme(); }
        case CAPTURE: { capture(); }
        case SUBSTITUTE: { substitute(node); }
        case FIND_REPLACEMENT: { find_replacement(node); }
        case REPLACE: { replace(); }
        case SUBSTITUTED: { finish_substitution(node); }
        case INSTANTIATE: { instantiate(node); }
        case COPY: { copy(node); }
        case UNQUALIFY: { unqualify(node); }
        case WANT, GIVE: { claim(); }
        case GIVE_SUPERS, ADOPT: { give_superclasses(); }
        case NEXT_WANTED: { next_wanted(); }
        case TRY_GIVEN, TRY_INSTANCE, TRY_RESULT: { find_provider(); }
        case CONCLUDE: { conclude(); }
        case STUCK: { advance_stuck(); }
        case STAMP_BINDINGS: { stamp_bindings(); }
        case COLLECT: { collect(index); }
        default: {}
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
        if group.pc != NONE {
            group.pc = code[group.pc].next;
        }
        group.status = select(RUNNING, SOLVED, group.pc == NONE);
        return;
    }
    go(heap[frame], heap[frame + 1u], heap[frame + 2u]);
    lane.stack = heap[frame + 3u];
    heap[frame + 3u] = lane.spare;
    lane.spare = frame;
}

// Gives the node its expected type, opened if it is polymorphic.
fn fetch(node: u32) {
    if group.pc == NONE {
        lane.link = group.claims + WANTED;
        go(COLLECT, 0u, 0u);
        return;
    }
    let instruction = code[group.pc];
    go(EXECUTE, 0u, 0u);
    if instruction.expected != 0u {
        facts[node].ty = type_from(instruction.expected);
        if (instruction.op & OPENS) != 0u && is_polymorphic(facts[node].ty) {
            push(vec3(EXECUTE, 0u, 0u));
            open(facts[node].ty, ASSUMED);
        }
    }
}

// Runs an instruction. Doing so again does no harm, which is how a lane waits.
fn execute(index: u32, node: u32) {
    let instruction = code[group.pc];
    let is_returning = (instruction.op & RETURNS) != 0u && lane.a != 0u;
    let op = select(instruction.op & OP_CODE, OP_UNIFY, is_returning);
    let operand = select(instruction.operand, CODOMAIN_OF | node, is_returning);
    lane.link = group.claims + WANTED;
    if (instruction.op & SETTLES) != 0u && lane.a == 0u && is_within(heap[lane.link]) {
        later = vec3(EXECUTE, 1u, 0u);
        start_stage(SIMPLIFY);
        return;
    }
    var source = 0u;
    if ((1u << op) & READING_OPS) != 0u {
        source = type_from(operand);
    }
    lane.task = DONE;
    switch op {
        case OP_UNIFY: {
            if (instruction.op & OPENS) != 0u && is_polymorphic(source) {
                open(source, OPENED);
            } else if (instruction.op & OPENS) != 0u && facts[node].ty != 0u {
                lane.built = source;
                go(PASS_OPTIONALS, source, facts[node].ty);
                pass_optionals(node);
            } else {
                expect(node, source);
            }
        }
        case OP_HOLD: { facts[node].shape = source; }
        case OP_SPLIT: {
            later = vec3(select(DONE, EXECUTE, (instruction.op & RETURNS) != 0u), 1u, 0u);
            // An earlier argument may have arranged the call.
            go(select(DONE, SPLIT, facts[node].shape == 0u), source, 0u);
        }
        case OP_FRESH: { facts[node].ty = new_cell(VARIABLE | operand, 0u); }
        case OP_ASSUME: {
            lane.result = heap[operand + SCHEME_INSIDE];
            facts[node].ty = lane.result;
            if (heap[operand + SCHEME_FLAGS] & QUALIFIED) != 0u {
                facts[node].ty = heap[lane.result + 1u];
                go(UNQUALIFY, nodes[node].children[1], ASSUMED | PASSING);
            }
        }
        case OP_INSTANTIATE: { go(INSTANTIATE, operand, NEEDED); }
        case OP_GENERALISE, OP_PUBLISH: { generalise(operand, op == OP_PUBLISH); }
        case OP_AWAIT: { await_definition(index, node, operand); }
        case OP_CHOOSE, OP_BRANCH: {
            later = vec3(select(BRANCH, PICK, op == OP_CHOOSE), source, 0u);
            go(FIND_HEAD, source, 0u);
        }
        case OP_SUBSTITUTE, OP_STIFFEN: { start_substitution(node, source, op == OP_STIFFEN); }
        case OP_RESTRICT: { go(INSPECT, nodes[node].children[1], 0u); }
        case OP_RELEASE: {
            heap[operand] = VARIABLE | level_of(node);
            heap[operand + 1u] = 0u;
        }
        default: {}
    }
}

fn expect(node: u32, found: u32) {
    if facts[node].ty == 0u {
        facts[node].ty = found;
        lane.task = DONE;
    } else {
        start_unify(facts[node].ty, found);
    }
}

// Whether a type is written as polymorphic. One that is only reached through a variable stays
// closed, which keeps inference predicative.
fn is_polymorphic(ty: u32) -> bool {
    return (cell_of(ty).x & CONSTANT_KIND) == FORALL;
}

fn open(ty: u32, reason: u32) {
    later = vec3(OPEN_BODY, heap[ty + 1u], reason);
    go(INSTANTIATE, heap[ty] & ~CONSTANT_KIND, reason | PASSING);
}

fn open_body(node: u32) {
    let pair = lane.body;
    if lane.b == ASSUMED {
        facts[node].ty = heap[pair + 1u];
    } else {
        later = vec3(EXPECT, heap[pair + 1u], 0u);
    }
    start_unify(lane.a, heap[pair]);
}

const READING_OPS = (1u << OP_UNIFY) | (1u << OP_HOLD) | (1u << OP_SPLIT) | (1u << OP_CHOOSE) | (1u << OP_BRANCH)
    | (1u << OP_SUBSTITUTE) | (1u << OP_STIFFEN);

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
    lane.task = EXECUTE;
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
        go(INSTANTIATE, scheme, NEEDED);
    }
}

// Uses a binder's scheme. If it has none yet, makes one and starts the instruction again.
fn generalise(binder: u32, is_definition: bool) {
    let scheme = facts[binder].scheme;
    if scheme == 0u {
        // Settling has left the group's context, if any, as the shape of its first node.
        var owner = places[binder].owner;
        lane.level = level_of(owner);
        if is_definition {
            owner = definitions[nodes[binder].payload].first;
            lane.level = WEAK_LEVEL;
        }
        var root = facts[binder].ty;
        if facts[owner].shape != 0u {
            root = new_cell(facts[owner].shape, root);
        }
        survey(root, STAMP_BOUND | binder);
        later = vec3(OPEN_SCHEME, binder, root);
    } else if is_definition {
        definitions[nodes[binder].payload].scheme = scheme;
    } else {
        go(INSTANTIATE, scheme, NEEDED);
    }
}

fn split(node: u32) {
    let ty = lane.a;
    let arrow = arrow_of(node);
    let found = arrow_in(ty);
    if is_link(cell_of(ty)) {
        lane.a = beyond(cell_of(ty));
    } else if kind_of(node) == TagApply && (arrow != ARROW || found > ARROW) {
        lane.pending = 0u;
        lane.is_ordered = 1u;
        go(COUNT_ARGUMENTS, ty, node);
    } else if ty == ERROR || found == arrow {
        facts[node].shape = ty;
        lane.task = DONE;
    } else {
        facts[node].shape = new_function(arrow, node);
        start_unify(ty, facts[node].shape);
    }
}

// A function type between two new variables.
fn new_function(arrow: u32, node: u32) -> u32 {
    let variable = VARIABLE | level_of(node);
    return new_cell(new_cell(arrow, new_cell(variable, 0u)), new_cell(variable, 0u));
}

// Descends to what a type applies.
fn find_head() {
    let cell = cell_of(lane.a);
    if is_link(cell) {
        lane.a = beyond(cell);
    } else if is_application(cell) {
        lane.a = cell.x;
    } else if !rewrite() {
        lane.head = lane.a;
        lane.task = DONE;
    }
}

fn branch(node: u32) {
    lane.task = DONE;
    if lane.head == nodes[node].payload {
        facts[node].mark = TAKEN;
        group.pc = station(node + 1u, ENTER);
        lane.task = FETCH;
    }
}

// Takes the first member whose owner has the head, or else the first of all.
fn pick(node: u32) {
    let list = places[node].referent;
    lane.b++;
    let member = heap[list + lane.b];
    let fits = heap[member - MEMBER_HEAD] == lane.head;
    if fits || lane.b == heap[list] {
        group.left = select(heap[list + 1u], member, fits);
        group.status = select(MISFIT, RUNNING, has_arity_of(node, group.left));
        later = vec3(MATCH_OWNER, lane.a, 0u);
        go(INSTANTIATE, group.left, select(NEEDED, ASSUMED, (code[group.pc].op & UNPACKS) != 0u));
    }
}

fn match_owner(node: u32) {
    start_unify(lane.a, heap[heap[facts[node].shape] + 1u]);
    if (code[group.pc].op & UNPACKS) != 0u && (heap[facts[node].scheme + SCHEME_FLAGS] & REFINES) != 0u {
        lane.task = REFINE;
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
        // With classes, a variable that was spared could make a function of the computation.
        go(select(LOWER, RESTRICT, group.classes == 0u), facts[nodes[group.pc / STATIONS].children[1]].ty, 0u);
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
