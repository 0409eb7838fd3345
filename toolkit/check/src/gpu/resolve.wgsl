// A lane per node: finds what a name refers to, and checks constructors' arities.

// The longest list that a lane searches. Past it, the CPU resolves the definition.
const FUEL = 4096u;

fn run(index: u32) {
    if is_refused() {
        return;
    }
    if has(index, BINDS | NAMES_BINDER) {
        places[index].referent = resolve_name(index);
    } else if has(index, NAMES_MEMBERS) {
        places[index].referent = resolve_members(index);
    }
}

// A use refers to the deepest binder whose scope contains it, and a binder to the first of its name
// and owner. A bucket's order differs from run to run, but these do not.
fn resolve_name(index: u32) -> u32 {
    let symbol = nodes[index].payload;
    let is_binder = has(index, BINDS);
    let is_label = has(index, LABELS);
    var best = NONE;
    var best_depth = 0u;
    var candidate = atomicLoad(&buckets[bucket_of(index)]);
    for (var fuel = FUEL; fuel != 0u && candidate != 0u; fuel--) {
        if nodes[candidate].payload == symbol {
            let owner = places[candidate].owner;
            let depth = places[owner].depth;
            let is_visible = has(owner, LABELS) == is_label && is_in_scope(index, owner);
            let is_better = depth > best_depth || (depth == best_depth && candidate < best);
            if select(is_visible, owner == places[index].owner, is_binder) && is_better {
                best = candidate;
                best_depth = depth;
            }
        }
        candidate = places[dispatch.lanes + candidate].referent;
    }
    if candidate != 0u {
        return GAVE_UP;
    }
    if best == NONE {
        return select(heap[symbol], UNBOUND, is_label);
    }
    return select(best, DISTANT, is_label && places[best].frames != places[index].frames);
}

fn is_in_scope(index: u32, owner: u32) -> bool {
    let scoped = rules[kind_of(owner)].scoped;
    let last = nodes[owner].children[firstLeadingBit(scoped)];
    return nodes[owner].children[firstTrailingBit(scoped)] <= index && index < places[last].end;
}

fn resolve_members(index: u32) -> u32 {
    let list = nodes[index].payload;
    let count = heap[list];
    if count == 0u || count > FUEL {
        return select(GAVE_UP, UNBOUND, count == 0u);
    }
    for (var member = 1u; member <= count; member++) {
        if has_arity_of(index, heap[list + member]) {
            return list;
        }
    }
    return WRONG_ARITY;
}
