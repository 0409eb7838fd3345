// A lane per instruction: writes what its node's rule says, threaded in the order of checking.

fn run(pc: u32) {
    let index = pc / STATIONS;
    let which = pc % STATIONS;
    let kind = kind_of(index);
    let parent = nodes[index].parent;

    var expected = 0u;
    if which == ENTER && parent != NONE {
        expected = locate(parent, rules[kind_of(parent)].expects[slot_of(index)]);
    }
    let op = rules[kind].ops[which];
    let action = specialise(index, op & OP_CODE, locate(index, rules[kind].operands[which]));
    var instruction = Instruction(action.x | manner(index, op & ~OP_CODE), expected, action.y, successor(index, which));
    if kind == TagApply && which != ENTER && (definitions[definition_of(index)].profile & RESULTS_FIRST) != 0u {
        instruction.op = select(OP_PASS, instruction.op | RETURNS, which == MIDDLE);
        instruction.next = thread_call(index, which, instruction.next);
    }
    code[pc] = instruction;
}

// Whether a node is the function of a later part of the same call. Long calls are cut at fixed
// nodes, so that a lane can find the first part of one in a bounded number of steps.
fn is_continued(index: u32) -> bool {
    let is_inner = kind_of(index - 1u) == TagApply && nodes[index - 1u].payload == 1u && kind_of(index) == TagApply;
    return is_inner && (index - places[index].root) % LONGEST_CALL != 0u;
}

// A call whose result comes first splits its function's type for every argument, and only then
// checks them.
fn thread_call(index: u32, which: u32, usual: u32) -> u32 {
    if is_continued(index) {
        return select(station(nodes[index - 1u].children[1], ENTER), station(index - 1u, MIDDLE), which == MIDDLE);
    }
    var first = index;
    while is_continued(first + 1u) {
        first++;
    }
    return select(usual, station(nodes[first].children[1], ENTER), which == MIDDLE);
}

fn definition_of(node: u32) -> u32 {
    return nodes[places[node].root].payload;
}

// Replaces a rule's anchor by what it stands for at this node.
fn locate(index: u32, word: u32) -> u32 {
    let kind = word & SOURCE_KIND;
    if kind == JUST {
        return word;
    }
    let place = places[index];
    switch word & ~SOURCE_KIND {
        case AT_THIS: { return kind | index; }
        case AT_FIRST_CHILD: { return kind | nodes[index].children[0]; }
        case AT_OWNER: { return kind | place.owner; }
        case AT_REFERENT: { return select(kind | place.referent, JUST, kind != 0u && place.referent >= FIRST_FAULT); }
        case AT_PAYLOAD: { return nodes[index].payload; }
        case AT_LEVEL: { return level_of(index); }
        case AT_OWNER_LEVEL: { return level_of(place.owner); }
        case AT_GROUP_LEVEL: { return level_of(place.owner) + 1u; }
        case AT_TOP_LEVEL: { return TOP_LEVEL; }
        default: { return 0u; }
    }
}

// Settles what an instruction leaves to resolution, signatures and the profile.
fn specialise(index: u32, op: u32, operand: u32) -> vec2u {
    let definition = definitions[definition_of(index)];
    let signature = select(nodes[index].payload, definition.scheme, nodes[index].parent == NONE);
    if (op == OP_USE || op == OP_CHOOSE) && places[index].referent >= FIRST_FAULT {
        return vec2(OP_HOLD, JUST);
    }
    if op == OP_USE {
        if (operand & GLOBAL) != 0u {
            return use_definition(definition.group, operand & ~GLOBAL);
        }
        return use_binder(index, operand);
    }
    if op == OP_DECLARE {
        return select(vec2(OP_FRESH, operand), vec2(OP_ASSUME, signature), signature != 0u);
    }
    let is_restricted = (definition.profile & VALUE_RESTRICTION) != 0u;
    if (op == OP_PUBLISH && signature != 0u) || (op == OP_RESTRICT && !is_restricted) {
        return vec2(OP_PASS, 0u);
    }
    return vec2(op, operand);
}

// A top-level group settles once, and a group abstracts unless something in it is restricted.
fn manner(index: u32, flags: u32) -> u32 {
    let definition = definitions[definition_of(index)];
    let is_top = nodes[index].parent == NONE;
    if (flags & SETTLES) == 0u || (is_top && definition.first != index) {
        return flags & ~SETTLES;
    }
    let is_free = kind_of(index) == TagRec && nodes[index].payload == 1u;
    return flags | select(0u, ABSTRACTS, select(is_free, (definition.profile & RESTRICTED) == 0u, is_top));
}

fn use_definition(own_group: u32, used: u32) -> vec2u {
    let definition = definitions[used];
    if definition.scheme != 0u {
        return vec2(OP_INSTANTIATE, definition.scheme);
    }
    return select(vec2(OP_AWAIT, used), vec2(OP_HOLD, TYPE_OF | definition.node), definition.group == own_group);
}

fn use_binder(index: u32, binder: u32) -> vec2u {
    let parent = nodes[binder].parent;
    if kind_of(parent) == TagBinding && nodes[parent].payload != 0u {
        return vec2(OP_INSTANTIATE, nodes[parent].payload);
    }
    let owner = places[binder].owner;
    let body = nodes[owner].children[firstLeadingBit(rules[kind_of(owner)].scoped)];
    return select(vec2(OP_HOLD, TYPE_OF | binder), vec2(OP_GENERALISE, binder), has(owner, GENERALISES) && index >= body);
}

// Whether this link's chain has all its first children checked before any second child.
fn is_heads_first(link: u32) -> bool {
    let kind = kind_of(link);
    return kind == TagBinding || (kind == TagArm && (definitions[definition_of(link)].profile & PATTERNS_FIRST) != 0u);
}

fn successor(index: u32, which: u32) -> u32 {
    let parent = nodes[index].parent;
    if parent == NONE {
        return thread_definition(definitions[nodes[index].payload], which);
    }
    // A branch goes to its second child unless it is taken.
    var node = index;
    var first = select(rules[kind_of(index)].middle_slot, u32(has(index, EITHER)), which == ENTER);
    if which == EXIT {
        node = parent;
        first = select(slot_of(index) + 1u, 3u, has(parent, EITHER));
        if first == 1u && is_heads_first(parent) {
            return after_head(parent);
        }
    }
    return resume(node, first, which == MIDDLE);
}

// The first instruction of a node from the child in slot `first` on.
fn resume(node: u32, first: u32, is_past_middle: bool) -> u32 {
    for (var slot = first; slot < 3u; slot++) {
        let child = nodes[node].children[slot];
        if slot == rules[kind_of(node)].middle_slot && !is_past_middle {
            return station(node, MIDDLE);
        }
        if child != NONE {
            return station(select(child, nodes[child].children[1], slot == 2u && is_heads_first(node)), ENTER);
        }
    }
    return station(node, EXIT);
}

fn after_head(link: u32) -> u32 {
    let next = nodes[link].children[2];
    let first_link = nodes[places[link].owner].children[u32(kind_of(link) == TagArm)];
    return station(select(next, nodes[first_link].children[1], next == NONE), ENTER);
}

// A group declares all its definitions, then checks them all, then publishes them all.
fn thread_definition(definition: Definition, which: u32) -> u32 {
    let first = definition.first;
    let next = definition.next;
    let if_last = vec3(station(first + 1u, ENTER), station(first, EXIT), NONE);
    return select(vec3(station(next, ENTER), station(next + 1u, ENTER), station(next, EXIT)), if_last, next == NONE)[which];
}
