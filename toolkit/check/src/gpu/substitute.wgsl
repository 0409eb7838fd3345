// The solver's steps that copy a type, replacing some of its data types.
//
// The copy is made in place, a word at a time, and arguments before what they are given to. So on
// reaching a constant, the word for its whole application holds the finished arguments.

fn start_substitution(node: u32, ty: u32, stiffens: bool) {
    facts[node].shape = ty;
    if stiffens || heap[nodes[node].payload] != 0u {
        let root = new_cell(ty, 0u);
        later = vec3(SUBSTITUTED, root, 0u);
        go(SUBSTITUTE, root, root);
    }
}

fn substitute(node: u32) {
    let word = lane.a;
    let ty = heap[word];
    let cell = cell_of(ty);
    if cell.x == ALIAS {
        // Its meaning comes before its name, whose whole is the alias.
        spend(1u);
        let pair = new_cell(heap[cell.y], heap[cell.y + 1u]);
        heap[word] = new_cell(ALIAS, pair);
        later = vec3(SUBSTITUTE, pair, word);
        go(SUBSTITUTE, pair + 1u, pair + 1u);
    } else if cell.x == LINK {
        heap[word] = cell.y;
    } else if is_application(cell) {
        spend(1u);
        let copy = new_cell(cell.x, cell.y);
        heap[word] = copy;
        later = vec3(SUBSTITUTE, copy, lane.b);
        go(SUBSTITUTE, copy + 1u, copy + 1u);
    } else if (ty & TYPE_KIND) == CONSTANT {
        lane.hole = word;
        go(FIND_REPLACEMENT, 0u, lane.b);
    } else if is_flexible(ty, cell) && (cell.x & ~MARKER) > level_of(node) {
        take_over(node, ty, cell);
    } else {
        lane.task = DONE;
    }
}

// Brings what was made inside the node to its level, which also tells that a variant has been visited.
fn take_over(node: u32, ty: u32, cell: vec2u) {
    let stiffens = (code[group.pc].op & OP_CODE) == OP_STIFFEN;
    heap[ty] = (cell.x & MARKER) | level_of(node);
    lane.task = DONE;
    if is_variant(cell) {
        let cases = heap[ty + VARIANT_CASES];
        let is_exact = (heap[ty + VARIANT_BOUNDS] & CLOSED) != 0u
            && (cases == UNIT || (heap[heap[cases]] & PRESENT) != 0u);
        heap[ty + VARIANT_BOUNDS] |= select(0u, FIXED, stiffens && !is_exact);
        go(SUBSTITUTE, ty + VARIANT_CASES, ty + VARIANT_CASES);
    } else if stiffens {
        heap[ty] = RIGID | level_of(node);
        heap[ty + 1u] = NONE;
    }
}

// Tries one entry of the node's list for the constant that has just been reached.
fn find_replacement(node: u32) {
    let list = nodes[node].payload;
    if lane.a == heap[list] {
        lane.task = DONE;
    } else if heap[list + lane.a + 1u] == heap[lane.hole] {
        start_replacement(heap[list + lane.a + 2u]);
    } else {
        lane.a += 2u;
    }
}

fn start_replacement(replacement: u32) {
    lane.task = DONE;
    if replacement == 0u {
        heap[lane.b] = heap[heap[heap[lane.b] + 1u] + 1u];
    } else if (replacement & TYPE_KIND) == CONSTANT {
        heap[lane.hole] = replacement;
    } else {
        later = vec3(REPLACE, 0u, lane.b);
        go(INSTANTIATE, replacement, NEEDED | PASSING);
    }
}

fn replace() {
    let application = heap[lane.b];
    heap[lane.b] = heap[lane.result + 1u];
    start_unify(heap[heap[lane.result] + 1u], application);
}

fn finish_substitution(node: u32) {
    facts[node].shape = heap[lane.a];
    lane.task = DONE;
}
