// The solver's steps that match a call's arguments with labelled parameters.
//
// Each parameter in turn takes the first argument left that has its label. An optional one that
// finds none is passed over if an unlabelled argument is left. Any other stays in the result's type.

fn is_optional(arrow: u32) -> bool {
    return (arrow & NAMED_KIND) == OPTIONAL_ARROW;
}

fn is_arrow(word: u32) -> bool {
    return word == ARROW || (word & NAMED_KIND) == LABELLED_ARROW || is_optional(word);
}

// The arrow of a function type, which carries any label, or zero for anything else.
fn arrow_in(ty: u32) -> u32 {
    let cell = cell_of(ty);
    let head = cell_of(select(ERROR, cell.x, is_application(cell))).x;
    return select(0u, head, is_arrow(head));
}

// The arrow that a function or a call's argument is written with.
fn arrow_of(node: u32) -> u32 {
    let labelled = select(node, nodes[node].children[1], kind_of(node) == TagApply);
    return select(ARROW, nodes[labelled].payload, kind_of(node) == TagLambda || kind_of(labelled) == TagArgument);
}

// Climbs to the end of the call.
fn count_arguments(node: u32) {
    let call = lane.b;
    lane.pending++;
    lane.is_ordered &= u32(arrow_of(call) == ARROW);
    lane.b--;
    if kind_of(call - 1u) != TagApply || nodes[call - 1u].payload != 1u {
        lane.last = call;
        lane.position = 0u;
        lane.built = new_cell(0u, 0u);
        lane.hole = lane.built;
        later = vec3(ARRANGE, lane.a, NONE);
        go(COUNT_PARAMETERS, lane.a, 0u);
    }
}

// Arguments can do without labels if the function is known to need just so many.
fn count_parameters() {
    let cell = cell_of(lane.a);
    let arrow = arrow_in(lane.a);
    if is_link(cell) {
        lane.a = beyond(cell);
    } else if arrow != 0u {
        go(COUNT_PARAMETERS, cell.y, lane.b + u32(!is_optional(arrow)));
    } else {
        lane.is_ordered &= u32(lane.b == lane.pending && !is_variable(cell));
        lane.task = DONE;
    }
}

// Offers the first parameter of a type to one argument. With `NONE` for that, it starts on the parameter.
fn arrange(node: u32) {
    let ty = lane.a;
    let cell = cell_of(ty);
    let arrow = arrow_in(ty);
    let call = lane.b;
    if lane.pending == 0u {
        heap[lane.hole] = ty;
        if facts[lane.last].shape != ERROR {
            facts[lane.last].shape = new_cell(heap[facts[lane.last].shape], heap[lane.built]);
        }
        lane.task = DONE;
    } else if is_link(cell) {
        lane.a = beyond(cell);
    } else if call == NONE {
        spend(lane.pending);
        lane.position++;
        lane.is_passing = 0u;
        lane.b = node;
    } else if call < lane.last {
        if !is_optional(arrow) || lane.is_passing == 0u {
            let kept = new_cell(cell.x, 0u);
            heap[lane.hole] = kept;
            lane.hole = kept + 1u;
        }
        go(ARRANGE, cell.y, NONE);
    } else {
        let given = arrow_of(call);
        let is_free = facts[call].shape == 0u;
        let fits = select(((arrow ^ given) & ~NAMED_KIND) == 0u, !is_optional(arrow), lane.is_ordered != 0u);
        lane.is_passing |= u32(is_free && given == ARROW);
        lane.b--;
        if is_free && (fits || arrow == 0u) {
            pass_argument(call, given, ty, arrow);
        }
    }
}

// Gives an argument the first parameter of a type, and goes on with the rest of that type.
fn pass_argument(call: u32, given: u32, ty: u32, arrow: u32) {
    lane.pending--;
    facts[call].mark = lane.position;
    facts[call].shape = ty;
    go(ARRANGE, select(cell_of(ty).y, ERROR, ty == ERROR), NONE);
    // The argument may be what the parameter's type holds.
    let is_held = is_optional(arrow) && !is_optional(given);
    if ty == ERROR || (arrow != 0u && !is_held) {
        return;
    }
    let shape = new_function(given, call);
    facts[call].shape = shape;
    later = vec3(ARRANGE, select(heap[shape + 1u], lane.a, is_held), NONE);
    var pair = vec2(ty, shape);
    if is_held {
        pair = vec2(heap[heap[ty] + 1u], new_cell(new_cell(VARIABLE | level_of(call), 0u), heap[heap[shape] + 1u]));
    }
    start_unify(pair.x, pair.y);
}

// Where a function of an unlabelled parameter is expected, leading optional ones are passed over.
// Then unifies what is left, which is in `built`.
fn pass_optionals(node: u32) {
    let found = cell_of(lane.a);
    let expected = cell_of(lane.b);
    let is_candidate = is_optional(arrow_in(lane.a));
    if is_link(found) {
        lane.a = beyond(found);
    } else if is_candidate && is_link(expected) {
        lane.b = beyond(expected);
    } else if is_candidate && arrow_in(lane.b) == ARROW {
        lane.built = found.y;
        lane.a = found.y;
    } else {
        start_unify(facts[node].ty, lane.built);
    }
}
