// The solver's steps that unify two variants, by merging their bounds.
//
// They become one before the types of their arguments are compared, so cycles end.

// Whether a tag pattern is being compared with what it matches.
fn is_tolerant(node: u32) -> bool {
    let is_choosing = (code[group.pc].op & (OP_CODE | UNPACKS)) == (OP_CHOOSE | UNPACKS);
    return group.pc != NONE && is_choosing && (heap[facts[node].scheme + SCHEME_FLAGS] & TOLERANT) != 0u;
}

fn merged_bounds() -> vec2u {
    return vec2(heap[lane.left + VARIANT_BOUNDS], heap[lane.right + VARIANT_BOUNDS]);
}

fn start_merge(node: u32) {
    lane.left = lane.a;
    lane.right = lane.b;
    lane.merging = lane.task;
    lane.built = new_cell(UNIT, 0u);
    lane.hole = lane.built;
    let bounds = merged_bounds();
    let closes_fixed = any(bounds == vec2(FIXED)) && ((bounds.x | bounds.y) & CLOSED) != 0u && !is_tolerant(node);
    if (bounds.x & bounds.y & FIXED) != 0u || closes_fixed {
        group.status = DIFFERENT;
    }
    go(MERGE, heap[lane.left + VARIANT_CASES], heap[lane.right + VARIANT_CASES]);
}

// The constant of a list's first case and the type of its argument, or else a name after all others.
fn first_case(list: u32) -> vec2u {
    if list == UNIT {
        return vec2(NONE);
    }
    return cell_of(heap[list]);
}

// Takes the case with the lowest name from one list or from both.
fn merge_cases(node: u32) {
    if lane.a == UNIT && lane.b == UNIT {
        finish_merge();
        return;
    }
    spend(1u);
    let bounds = merged_bounds();
    let left = first_case(lane.a);
    let right = first_case(lane.b);
    let in_left = (left.x & NAME) <= (right.x & NAME);
    let in_right = (right.x & NAME) <= (left.x & NAME);
    let own = select(bounds.y, bounds.x, in_left);
    let other = select(bounds.x, bounds.y, in_left);
    var entry = select(right, left, in_left);
    var is_kept = true;
    var is_refused = (other & FIXED) != 0u;
    if in_left && in_right {
        entry.x |= right.x;
        let is_changed = ((own & FIXED) != 0u && left.x != entry.x) || (is_refused && right.x != entry.x);
        is_refused = is_changed || ((left.x ^ right.x) & HAS_ARGUMENT) != 0u;
        later = vec3(lane.merging, left.y, right.y);
    } else if (other & CLOSED) != 0u {
        is_kept = (entry.x & PRESENT) != 0u || (own & FIXED) != 0u;
        is_refused = is_kept && !(in_left && is_tolerant(node));
    }
    if is_refused && group.status == RUNNING {
        group.status = DIFFERENT;
    }
    go(MERGE, select(lane.a, cell_of(lane.a).y, in_left), select(lane.b, cell_of(lane.b).y, in_right));
    if is_kept {
        let list = new_cell(new_cell(entry.x, entry.y), UNIT);
        heap[lane.hole] = list;
        lane.hole = list + 1u;
    }
}

// Links the younger variant to the older, which takes the merged cases unless it is fixed.
fn finish_merge() {
    let bounds = merged_bounds();
    let both = bounds.x | bounds.y;
    let cases = heap[lane.built];
    let is_left = heap[lane.left] + u32((bounds.y & FIXED) != 0u) <= heap[lane.right];
    let older = select(lane.right, lane.left, is_left);
    let younger = select(lane.left, lane.right, is_left);
    if cases == UNIT && heap[lane.left + VARIANT_CASES] != UNIT {
        group.status = DIFFERENT;
        return;
    }
    if (heap[younger + VARIANT_BOUNDS] & FIXED) != 0u {
        group.status = ESCAPE;
        return;
    }
    if (both & FIXED) == 0u {
        heap[older + VARIANT_CASES] = cases;
        heap[older + VARIANT_BOUNDS] = both;
    }
    heap[younger] = LINK;
    heap[younger + 1u] = older;
    lane.level = heap[older] & ~MARKER;
    lane.forbidden = 0u;
    go(LOWER, heap[younger + VARIANT_CASES], 0u);
}
