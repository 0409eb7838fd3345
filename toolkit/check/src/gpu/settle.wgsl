// The solver's steps on class constraints: records the predicates that are wanted and given, and
// settles the wanted ones where a binding is generalised.

// The `let`, recursive group or first definition being settled, or `NONE` at the end of a module.
fn site() -> u32 {
    return select(group.pc / STATIONS, NONE, group.pc == NONE);
}

fn is_top() -> bool {
    return group.pc == NONE || nodes[site()].parent == NONE;
}

fn site_level() -> u32 {
    return select(level_of(site()), WEAK_LEVEL, is_top());
}

fn is_within(wanted: u32) -> bool {
    return wanted != 0u && (is_top() || heap[wanted + CLAIM_NODE] >= site());
}

fn class_of(predicate: u32) -> u32 {
    return heap[group.classes + (heap[heap[predicate]] & ~CONSTANT_KIND)];
}

fn subject_of(predicate: u32) -> u32 {
    return heap[heap[predicate] + 1u];
}

// The predicate in hand.
fn wanted() -> u32 {
    return heap[heap[lane.link]];
}

fn insert(link: u32, claimed: u32, node: u32, reason: u32) {
    let record = new_cell(claimed, node);
    new_cell(heap[link], reason);
    heap[link] = record;
}

// The node within which a context that `node` assumes is given: itself, or a pattern's scope.
fn scope_of_givens(node: u32) -> u32 {
    if (rules[kind_of(node)].ops[0] & UNPACKS) == 0u {
        return node;
    }
    let owner = places[node].owner;
    return nodes[owner].children[firstLeadingBit(rules[kind_of(owner)].scoped)];
}

// Logs the context of the latest instance, and makes its predicates given or wanted at a node.
fn unqualify(own: u32) {
    let node = lane.a;
    let context = heap[lane.result];
    let reason = lane.b & ~PASSING;
    lane.body = heap[lane.result + 1u];
    if (lane.b & PASSING) == 0u {
        facts[own].shape = lane.body;
    }
    insert(group.claims + LOG, context, node, reason);
    lane.link = group.claims + WANTED;
    go(select(WANT, GIVE, reason == ASSUMED), context, select(node, scope_of_givens(node), reason == ASSUMED));
}

// Wants or gives the first predicate of a context. A scope of zero is everywhere.
fn claim() {
    let context = lane.a;
    if context == UNIT {
        lane.task = DONE;
        return;
    }
    let is_given = lane.task == GIVE;
    insert(select(lane.link, group.claims + GIVEN, is_given), heap[context], lane.b, select(NEEDED, ASSUMED, is_given));
    lane.a = heap[context + 1u];
    if is_given {
        later = vec3(GIVE, lane.a, lane.b);
        go(GIVE_SUPERS, heap[context], lane.b);
    }
}

fn give_superclasses() {
    let supers = heap[class_of(lane.a) + CLASS_SUPERS];
    if supers == 0u {
        lane.task = DONE;
    } else if lane.task == GIVE_SUPERS {
        later = vec3(ADOPT, lane.a, lane.b);
        go(INSTANTIATE, supers, MATCHING);
    } else {
        later = vec3(GIVE, heap[lane.result], lane.b);
        start_match(heap[lane.result + 1u], lane.a);
    }
}

fn start_match(pattern: u32, ty: u32) {
    lane.is_unmatched = 0u;
    go(MATCH, pattern, ty);
}

fn start_stage(stage: u32) {
    lane.stage = stage;
    lane.is_changed = 0u;
    lane.link = group.claims + WANTED;
    lane.task = NEXT_WANTED;
}

// Takes up the next of the site's predicates, or after the last, the next pass or stage.
fn next_wanted() {
    let record = heap[lane.link];
    group.claimant = 0u;
    if is_within(record) {
        group.claimant = heap[record + CLAIM_NODE];
        spend(1u);
        push(vec3(NEXT_WANTED, 0u, 0u));
        later = vec3(TRY_GIVEN, 0u, heap[group.claims + GIVEN]);
        go(FIND_HEAD, subject_of(heap[record]), 0u);
    } else if lane.is_changed == 0u && lane.stage == select(QUANTIFY, VERIFY, is_top()) {
        lane.task = DONE;
    } else if lane.is_changed == 0u && lane.stage == SIMPLIFY {
        let node = site();
        go(STAMP_BINDINGS, select(nodes[node].children[u32(kind_of(node) == TagLet)], node, is_top()), 0u);
    } else {
        start_stage(lane.stage + 1u - lane.is_changed);
    }
}

// Stamps the variables that each binding would generalise.
fn stamp_bindings() {
    let binding = lane.a;
    if binding == NONE {
        start_stage(QUANTIFY);
        return;
    }
    var next = select(nodes[binding].children[2], NONE, kind_of(site()) == TagLet);
    if is_top() {
        next = definitions[nodes[binding].payload].next;
    }
    later = vec3(STAMP_BINDINGS, next, 0u);
    lane.level = site_level();
    go(STAMP, facts[binding].ty, 0u);
}

// Tries the givens, newest first, and then the instances. A candidate is matched as `lane.result`.
fn find_provider() {
    let predicate = wanted();
    let view = class_of(predicate);
    let cursor = lane.b;
    var retry = vec2(TRY_INSTANCE, cursor);
    if lane.head == ERROR {
        lane.result = new_cell(UNIT, predicate);
    } else if lane.task == TRY_GIVEN {
        if cursor == 0u {
            lane.task = TRY_INSTANCE;
            return;
        }
        let scope = heap[cursor + CLAIM_NODE];
        lane.b = heap[cursor + CLAIM_NEXT];
        if class_of(heap[cursor]) != view || (scope != 0u && (group.claimant < scope || group.claimant >= places[scope].end)) {
            return;
        }
        lane.result = new_cell(UNIT, heap[cursor]);
        retry = vec2(TRY_GIVEN, lane.b);
    } else if lane.task == TRY_INSTANCE {
        let is_hopeless = (lane.head & TYPE_KIND) != CONSTANT && heap[view + CLASS_FLEXIBLE] == 0u;
        if is_hopeless || cursor == heap[view + CLASS_INSTANCES] {
            lane.task = STUCK;
            if lane.stage == QUANTIFY || lane.stage == VERIFY {
                later = vec3(STUCK, 0u, 0u);
                lane.level = site_level();
                survey(predicate, 0u);
            }
            return;
        }
        lane.b++;
        let instance = heap[view + CLASS_INSTANCES + lane.b];
        if heap[instance - MEMBER_HEAD] == 0u || heap[instance - MEMBER_HEAD] == lane.head {
            later = vec3(TRY_RESULT, 0u, lane.b);
            go(INSTANTIATE, instance, MATCHING);
        }
        return;
    }
    later = vec3(CONCLUDE, retry);
    start_match(subject_of(heap[lane.result + 1u]), subject_of(predicate));
}

// After a match, replaces the predicate by what its provider needs, or else tries the next.
fn conclude() {
    if lane.is_unmatched != 0u {
        go(lane.a, 0u, lane.b);
        return;
    }
    let determined = heap[wanted() + 1u];
    heap[lane.link] = heap[heap[lane.link] + CLAIM_NEXT];
    lane.is_changed |= u32(determined != UNIT);
    later = vec3(WANT, heap[lane.result], group.claimant);
    start_unify(determined, heap[heap[lane.result + 1u] + 1u]);
}

// Does what the stage does with a predicate that nothing provides. Unless that is to be tried
// again, moves past it.
fn advance_stuck() {
    let predicate = wanted();
    let view = class_of(predicate);
    let is_closing = group.pc == NONE;
    lane.task = DONE;
    if lane.stage == QUANTIFY && (lane.flags & STAMPED) != 0u {
        if (code[group.pc].op & ABSTRACTS) == 0u {
            go(WITHHOLD, predicate, 0u);
        } else if (lane.head & TYPE_KIND) != CONSTANT || heap[view + CLASS_FLEXIBLE] != 0u {
            quantify(predicate);
            return;
        }
    } else if lane.stage == VERIFY && (is_closing || (lane.flags & OPEN) == 0u) {
        group.left = predicate;
        group.status = UNPROVEN;
    } else if (lane.stage == GATHER || lane.stage == DEFAULT) && take_default(view, is_closing) {
        return;
    }
    lane.link = heap[lane.link] + CLAIM_NEXT;
}

// Adds a predicate to the context of the site's bindings, within which it is then given.
fn quantify(predicate: u32) {
    let node = site();
    let context = facts[node].shape;
    facts[node].shape = new_cell(predicate, select(context, UNIT, context == 0u));
    lane.is_changed = 1u;
    later = vec3(STAMP, predicate, 0u);
    go(GIVE, new_cell(predicate, UNIT), select(node + 1u, 0u, is_top()));
}

// Gathers a class's say in a variable's default, or takes the default. Says whether it did that.
fn take_default(view: u32, is_closing: bool) -> bool {
    let cell = cell_of(lane.head);
    if !is_variable(cell) || (cell.x == (VARIABLE | WEAK_LEVEL) && !is_closing) {
        return false;
    }
    let note = select(STAMP_WANTED, cell.y, (cell.y & MARKER) == STAMP_WANTED) | heap[view + CLASS_DEFAULTING];
    heap[lane.head + 1u] = note;
    let is_defaulted = lane.stage == DEFAULT && (note & ASKS) != 0u && (note & NO_DEFAULT) != NO_DEFAULT;
    if is_defaulted {
        go(BIND, lane.head, heap[heap[view + CLASS_DEFAULTS] + firstTrailingBit(~note)]);
    }
    return is_defaulted;
}

// Strings together what a module's groups have left about its weak variables, as each one ends.
fn collect(index: u32) {
    let other = group.earliest + lane.a;
    if heap[lane.link] != 0u {
        lane.link = heap[lane.link] + CLAIM_NEXT;
    } else if other == index {
        start_stage(GATHER);
    } else if has_ended(other) {
        heap[lane.link] = select(0u, heap[groups[other].claims + WANTED], groups[other].status == SOLVED);
        lane.a++;
    } else {
        is_waiting = true;
    }
}
