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

fn is_variant(cell: vec2u) -> bool {
    return (cell.x & MARKER) == VARIANT;
}

fn is_link(cell: vec2u) -> bool {
    return (cell.x & MARKER) == LINK;
}

// The type that a link or an alias stands for.
fn beyond(cell: vec2u) -> u32 {
    if cell.x == ALIAS {
        return heap[cell.y + 1u];
    }
    return cell.y;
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

// A survey goes into variants only if it has a stamp, with which to note that it has been there.
fn survey(ty: u32, stamp: u32) {
    lane.forbidden = stamp;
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
    } else if task == REFINE && is_variable(left) && is_application(right) {
        // The matched value takes the constructor's form, but none of its own variables.
        let fresh = vec2(new_cell(left.x, 0u), new_cell(left.x, 0u));
        let parts = select(fresh, right, (right & vec2(TYPE_KIND)) == vec2(CONSTANT));
        heap[lane.a] = LINK;
        heap[lane.a + 1u] = new_cell(parts.x, parts.y);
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
    } else if left.x == ALIAS || right.x == ALIAS {
        go(task, select(lane.a, beyond(left), left.x == ALIAS), select(lane.b, beyond(right), right.x == ALIAS));
    } else if task != MATCH && is_variant(left) && is_variant(right) {
        start_merge(node);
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

// Whether a leaf is a variable, or a variant that is not fixed.
fn is_flexible(ty: u32, cell: vec2u) -> bool {
    return is_variable(cell) || (is_variant(cell) && (heap[ty + VARIANT_BOUNDS] & FIXED) == 0u);
}

// Visits a part of a type, to lower, survey or stamp its variables that are above `level`.
fn walk() {
    let ty = lane.a;
    let is_alias = cell_of(ty).x == ALIAS;
    // Of an alias, this is the pair of its name and its meaning.
    let cell = cell_of(select(ty, cell_of(ty).y, is_alias));
    if cell.x == LINK {
        lane.a = cell.y;
        return;
    }
    if is_application(cell) {
        spend(1u);
        lane.size += select(2u, 4u, is_alias);
        later = vec3(select(lane.task, DONE, (cell.y & TYPE_KIND) == CONSTANT), cell.y, lane.b);
        go(lane.task, cell.x, select(lane.b, ty, is_alias && lane.b == 0u));
        return;
    }
    let level = cell.x & ~MARKER;
    let is_skipped = is_variant(cell) && (lane.task == STAMP || (lane.task == SURVEY && lane.forbidden == 0u));
    let is_counted = is_flexible(ty, cell) && !is_skipped;
    let is_quantified = is_counted && level > lane.level;
    var is_entered = is_quantified && is_variant(cell);
    let stamp = STAMP_BOUND | site();
    if lane.task == SURVEY {
        is_entered = is_entered && cell.y != lane.forbidden;
        lane.size += select(2u * u32(is_quantified), VARIANT_WORDS, is_entered);
        lane.flags |= select(0u, STAMPED, is_quantified && cell.y == stamp);
        lane.flags |= select(0u, POLYMORPHIC, is_quantified) | select(0u, OPEN, is_counted && level == WEAK_LEVEL);
        if is_entered {
            heap[ty + 1u] = lane.forbidden;
        }
    } else if lane.task == LOWER && ty == lane.forbidden && lane.b == 0u {
        group.status = INFINITE;
    } else if lane.task == LOWER && ty == lane.forbidden && lane.b != IN_VARIANT && heap[lane.b] == ALIAS {
        // The name would make a cycle that its meaning need not, so the alias loses it.
        heap[lane.b + 1u] = beyond(cell_of(lane.b));
        heap[lane.b] = LINK;
    } else if is_quantified && lane.task == STAMP {
        heap[ty + 1u] = stamp;
    } else if is_quantified {
        heap[ty] = (cell.x & MARKER) | lane.level;
    } else if level > lane.level && lane.task == LOWER {
        group.status = ESCAPE;
    }
    if is_entered {
        go(lane.task, heap[ty + VARIANT_CASES], IN_VARIANT);
    } else {
        lane.task = DONE;
    }
}

// Lowers the variables that occur in a type's inputs.
fn restrict_inputs() {
    let cell = cell_of(lane.a);
    let stamp = STAMP_WANTED | (group.pc / STATIONS);
    if is_link(cell) {
        lane.a = beyond(cell);
    } else if is_variant(cell) && is_flexible(lane.a, cell) && (cell.x & ~MARKER) > lane.level && cell.y != stamp {
        heap[lane.a + 1u] = stamp;
        lane.a = heap[lane.a + VARIANT_CASES];
    } else if !is_application(cell) {
        lane.task = DONE;
    } else if lane.task == RESTRICT {
        later = vec3(RESTRICT_HEAD, lane.a, 0u);
        go(FIND_HEAD, lane.a, 0u);
    } else if lane.task == RESTRICT_HEAD {
        let like = select(lane.head, ARROW, is_arrow(lane.head));
        let is_listed = (like & NAMED_KIND) == CONSTANT;
        let listed = heap[heap[INPUTS] + select(0u, like & ~NAMED_KIND, is_listed)];
        go(RESTRICT_ARGUMENTS, lane.a, select(select(NONE, 0u, (like & NAMED_KIND) == CASE), listed, is_listed));
    } else if lane.b == NONE {
        go(LOWER, lane.a, 0u);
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
    let is_leaf = !is_application(cell) && cell.x != ALIAS;
    if is_leaf && (!is_flexible(ty, cell) || (cell.x & ~MARKER) <= lane.level) {
        return;
    }
    if is_leaf && lane.block <= cell.y && cell.y < lane.fill {
        heap[word] = RELATIVE | (cell.y - lane.block);
        return;
    }
    let copy = lane.fill;
    heap[word] = RELATIVE | (copy - lane.block);
    heap[copy] = select(cell.x, cell.x & MARKER, is_leaf);
    heap[copy + 1u] = select(cell.y, ty, is_leaf);
    lane.fill += 2u;
    if is_leaf {
        heap[ty + 1u] = copy;
    } else {
        later = vec3(CAPTURE, copy + 1u, 0u);
        go(select(CAPTURE, DONE, cell.x == ALIAS), copy, 0u);
    }
    if is_variant(cell) {
        heap[copy + VARIANT_CASES] = heap[ty + VARIANT_CASES];
        heap[copy + VARIANT_BOUNDS] = heap[ty + VARIANT_BOUNDS];
        lane.fill = copy + VARIANT_WORDS;
        go(CAPTURE, copy + VARIANT_CASES, 0u);
    }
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
    if first == VARIABLE || first == RIGID || first == VARIANT {
        let is_assumed = first == RIGID && (lane.b & ~PASSING) == ASSUMED;
        first = select(first, VARIABLE, first == RIGID && !is_assumed) | select(level_of(node), MATCH_LEVEL, lane.b == MATCHING);
    }
    heap[lane.fill] = first;
    heap[lane.fill + 1u] = relocate(heap[lane.a + 1u]);
    lane.fill += 2u;
    lane.a += 2u;
    lane.task = select(COPY, DONE, lane.fill == lane.block + lane.size);
}
