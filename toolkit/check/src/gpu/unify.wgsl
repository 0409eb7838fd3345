// The solver's steps on types: unification, generalisation and instantiation.

// A type's cell. A constant reads as a rigid variable that can never escape.
fn cell_of(ty: u32) -> vec2u {
    if (ty & TYPE_KIND) == CONSTANT {
        return vec2(RIGID | WEAK_LEVEL, 0u);
    }
    return vec2(heap[ty], heap[ty + 1u]);
}

fn is_application(cell: vec2u) -> bool {
    return cell.x < VARIABLE;
}

fn is_variable(cell: vec2u) -> bool {
    return (cell.x & MARKER) == VARIABLE;
}

fn spend(work: u32) {
    if work > group.budget {
        group.status = TOO_LARGE;
    }
    group.budget -= work;
}

fn start_unify(left: u32, right: u32) {
    group.left = left;
    group.right = right;
    go(UNIFY, left, right);
}

fn survey(ty: u32) {
    lane.size = 0u;
    lane.flags = 0u;
    go(SURVEY, ty, 0u);
}

// Makes two types equal. A match may bind only an instance's own variables, and fails softly. In
// refining, a constructor's own variables take whatever they meet, and other rigid ones get equations.
fn unify(node: u32) {
    let task = lane.task;
    let left = cell_of(lane.a);
    let right = cell_of(lane.b);
    if left.x == LINK || right.x == LINK {
        go(task, select(lane.a, left.y, left.x == LINK), select(lane.b, right.y, right.x == LINK));
    } else if lane.a == lane.b || (task == MATCH && lane.is_unmatched != 0u) {
        lane.task = DONE;
    } else if task == MATCH && left.x == (VARIABLE | MATCH_LEVEL) {
        lane.task = BIND;
    } else if task == REFINE && right.x == (RIGID | level_of(node)) {
        assume(BIND, lane.b, lane.a);
    } else if task != MATCH && (is_variable(left) || is_variable(right)) {
        // The younger variable links to the older, which keeps chains of links short.
        let is_left = is_variable(left) && !(is_variable(right) && right.x > left.x);
        let ty = select(lane.a, lane.b, is_left);
        lane.forbidden = select(lane.b, lane.a, is_left);
        lane.level = select(right.x, left.x, is_left) & ~MARKER;
        if (ty & TYPE_KIND) == CONSTANT || (is_variable(left) && is_variable(right)) {
            go(BIND, lane.forbidden, ty);
        } else {
            later = vec3(BIND, lane.forbidden, ty);
            go(LOWER, ty, 0u);
        }
    } else if is_application(left) && is_application(right) {
        spend(1u);
        later = vec3(select(task, DONE, left.y == right.y), left.y, right.y);
        go(task, left.x, right.x);
    } else if task != MATCH && (lane.a == ERROR || lane.b == ERROR) {
        lane.task = DONE;
    } else if !rewrite() {
        let is_left = is_rigid(lane.a);
        if task == MATCH {
            lane.is_unmatched = 1u;
            lane.task = DONE;
        } else if task == REFINE && (is_left || is_rigid(lane.b)) {
            assume(EQUATE, select(lane.b, lane.a, is_left), select(lane.a, lane.b, is_left));
        } else {
            group.status = DIFFERENT;
        }
    }
}

fn is_rigid(ty: u32) -> bool {
    return (ty & TYPE_KIND) != CONSTANT && (heap[ty] & MARKER) == RIGID;
}

// Binds or equates a rigid variable, unless the type contains it.
fn assume(task: u32, variable: u32, ty: u32) {
    later = vec3(task, variable, ty);
    lane.forbidden = variable;
    lane.level = MATCH_LEVEL;
    go(LOWER, ty, 0u);
}

fn equate(pattern: u32) {
    insert(group.claims + EQUAL, lane.a, pattern, lane.b);
    lane.task = DONE;
}

// Tries one equation on `a` and `b`. False once none is left that could hold.
fn rewrite() -> bool {
    let equation = heap[select(lane.scan, group.claims + EQUAL, lane.scan == 0u)];
    lane.scan = 0u;
    if equation == 0u {
        return false;
    }
    let node = select(group.claimant, group.pc / STATIONS, group.claimant == 0u);
    let pattern = heap[equation + CLAIM_NODE];
    let holds = pattern <= node && node < places[scope_of_givens(pattern)].end;
    if holds && heap[equation] == lane.a {
        lane.a = heap[equation + CLAIM_REASON];
    } else if holds && heap[equation] == lane.b {
        lane.b = heap[equation + CLAIM_REASON];
    } else {
        lane.scan = equation + CLAIM_NEXT;
    }
    return true;
}

fn bind() {
    heap[lane.a] = LINK;
    heap[lane.a + 1u] = lane.b;
    lane.task = DONE;
}

// Visits a part of a type, to lower, survey or stamp its variables that are above `level`.
fn walk() {
    let cell = cell_of(lane.a);
    if cell.x == LINK {
        lane.a = cell.y;
        return;
    }
    if is_application(cell) {
        spend(1u);
        lane.size += 2u;
        later = vec3(select(lane.task, DONE, (cell.y & TYPE_KIND) == CONSTANT), cell.y, 0u);
        lane.a = cell.x;
        return;
    }
    let is_above = (cell.x & ~MARKER) > lane.level;
    let is_quantified = is_variable(cell) && is_above;
    let stamp = STAMP_BOUND | site();
    if lane.task == SURVEY {
        lane.size += 2u * u32(is_quantified);
        lane.flags |= select(0u, STAMPED, is_quantified && cell.y == stamp);
        lane.flags |= select(0u, POLYMORPHIC, is_quantified) | select(0u, OPEN, cell.x == (VARIABLE | WEAK_LEVEL));
    } else if lane.task == LOWER && lane.a == lane.forbidden {
        group.status = INFINITE;
    } else if is_quantified && lane.task == STAMP {
        heap[lane.a + 1u] = stamp;
    } else if is_quantified {
        heap[lane.a] = VARIABLE | lane.level;
    } else if is_above && lane.task == LOWER {
        group.status = ESCAPE;
    }
    lane.task = DONE;
}

// Lowers the variables that occur in a type's inputs.
fn restrict_inputs() {
    let cell = cell_of(lane.a);
    if cell.x == LINK {
        lane.a = cell.y;
    } else if !is_application(cell) {
        lane.task = DONE;
    } else if lane.task == RESTRICT {
        later = vec3(RESTRICT_HEAD, lane.a, 0u);
        go(FIND_HEAD, lane.a, 0u);
    } else if lane.task == RESTRICT_HEAD {
        let is_known = (lane.head & CONSTANT_KIND) == CONSTANT;
        go(RESTRICT_ARGUMENTS, lane.a, select(NONE, heap[heap[INPUTS] + select(0u, lane.head & ~CONSTANT_KIND, is_known)], is_known));
    } else if lane.b == NONE {
        lane.task = LOWER;
    } else {
        spend(1u);
        later = vec3(select(RESTRICT, LOWER, (lane.b & 1u) != 0u), cell.y, 0u);
        go(RESTRICT_ARGUMENTS, cell.x, (lane.b >> 1u) | (1u << 31u));
    }
}

// Starts a binder's scheme, with room for as many cells as the survey counted.
fn open_scheme() {
    let scheme = new_cell(0u, lane.b);
    new_cell((lane.flags & OPEN) | select(0u, QUALIFIED, lane.b != facts[lane.a].ty), 0u);
    facts[lane.a].scheme = scheme;
    go(EXECUTE, 1u, 0u);
    if (lane.flags & POLYMORPHIC) != 0u {
        lane.block = lane.cursor;
        lane.fill = lane.cursor;
        lane.cursor += lane.size;
        later = vec3(EXECUTE, 1u, 0u);
        go(CAPTURE, scheme + SCHEME_ROOT, 0u);
    }
}

// Replaces one word of the open scheme by a copy that is relative to the scheme.
fn capture() {
    let word = lane.a;
    let ty = heap[word];
    let cell = cell_of(ty);
    if cell.x == LINK {
        heap[word] = cell.y;
        return;
    }
    lane.task = DONE;
    var copy = lane.fill;
    var contents = cell;
    if is_application(cell) {
        later = vec3(CAPTURE, copy + 1u, 0u);
        go(CAPTURE, copy, 0u);
    } else if !is_variable(cell) || (cell.x & ~MARKER) <= lane.level {
        return;
    } else {
        copy = select(copy, cell.y, lane.block <= cell.y && cell.y < lane.fill);
        heap[ty + 1u] = copy;
        contents = vec2(VARIABLE, ty);
    }
    heap[copy] = contents.x;
    heap[copy + 1u] = contents.y;
    heap[word] = RELATIVE | (copy - lane.block);
    lane.fill = max(lane.fill, copy + 2u);
    heap[lane.block - SCHEME_CELLS + SCHEME_SIZE] = lane.fill - lane.block;
}

fn relocate(word: u32) -> u32 {
    return select(word, lane.block + (word & ~TYPE_KIND), (word & TYPE_KIND) == RELATIVE);
}

fn instantiate(node: u32) {
    let scheme = lane.a;
    let size = heap[scheme + SCHEME_SIZE];
    spend(size / 2u);
    if group.status != RUNNING {
        return;
    }
    lane.block = lane.cursor;
    lane.fill = lane.cursor;
    lane.cursor += size;
    lane.result = relocate(heap[scheme + SCHEME_ROOT]);
    if (lane.b & PASSING) == 0u {
        facts[node] = Fact(facts[node].ty, lane.result, scheme, lane.block);
    }
    if lane.b != MATCHING && (heap[scheme + SCHEME_FLAGS] & QUALIFIED) != 0u {
        later = vec3(UNQUALIFY, node, lane.b);
    }
    lane.size = size;
    go(select(COPY, DONE, size == 0u), scheme + SCHEME_CELLS, lane.b);
}

fn copy(node: u32) {
    var first = relocate(heap[lane.a]);
    if first == VARIABLE || first == RIGID {
        let is_assumed = first == RIGID && (lane.b & ~PASSING) == ASSUMED;
        first = select(VARIABLE, RIGID, is_assumed) | select(level_of(node), MATCH_LEVEL, lane.b == MATCHING);
    }
    heap[lane.fill] = first;
    heap[lane.fill + 1u] = relocate(heap[lane.a + 1u]);
    lane.fill += 2u;
    lane.a += 2u;
    lane.task = select(COPY, DONE, lane.fill == lane.block + lane.size);
}
