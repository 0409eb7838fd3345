// The operator of a reduction, a scan or a histogram.

// The first lane to fail leaves its operands, on which the host runs the operator again to raise
// the program's own exception.
fn fail_on(left: Element, right: Element, trap: u32) {
    failed = true;
    if atomicExchange(&status[CLAIMED], 1u) == 0u {
        fail(0u, trap);
        for (var word = 0u; word < WORDS; word++) {
            keep_operand(word, left[word]);
            keep_operand(WORDS + word, right[word]);
        }
    }
}

fn keep_operand(place: u32, word: i64) {
    atomicStore(&status[OPERANDS + 2u * place], u32(word));
    atomicStore(&status[OPERANDS + 2u * place + 1u], u32(word >> 32u));
}

// This lane's first failure in `combine`. Telling of it later keeps that function free of branches.
struct Mishap {
    trap: u32,
    left: Element,
    right: Element,
}

var<private> mishap: Mishap;

fn tell_mishap() {
    if mishap.trap != 0u {
        fail_on(mishap.left, mishap.right, mishap.trap);
    }
}

// For an operator without loops. A failure gives the neutral element, so whatever is computed from
// it is still made of the program's own values.
fn combine(left: Element, right: Element) -> Element {
    var machine = Machine();
    machine.left = left;
    machine.right = right;
    step(&machine);
    if machine.trap != 0u {
        if mishap.trap == 0u {
            mishap = Mishap(machine.trap, left, right);
        }
        failed = true;
        return neutral();
    }
    return machine.result;
}

// WGSL's atomics are relaxed: seeing a flag says nothing of any other word. So an element that
// passes between workgroups is cut into pieces, each with its own marks in the bits that are left.
const PIECE_BITS = 22u;
const PIECE_MASK = (1u << PIECE_BITS) - 1u;

fn piece_of(element: Element, piece: u32) -> u32 {
    return u32(element[piece / 3u] >> (piece % 3u * PIECE_BITS)) & PIECE_MASK;
}

fn add_piece(element: ptr<function, Element>, piece: u32, marked: u32) {
    (*element)[piece / 3u] ^= i64(marked & PIECE_MASK) << (piece % 3u * PIECE_BITS);
}
