// Bins of any width, each behind a lock.
//
// A bin is its lock and then the pieces of its value xor the neutral element. The lock is odd while
// it is held, and grows by two with each update. Every piece is marked with the lock that it goes
// with, because the last holder's release may be seen before its stores are.

var<private> taken: u32;
var<private> released: u32;

fn lock_of(bin: u32) -> u32 {
    return bin * (1u + PIECES);
}

fn mark(version: u32) -> u32 {
    return (version >> 1u) << PIECE_BITS;
}

fn acquire(bin: u32, version: ptr<function, u32>) -> bool {
    let seen = atomicLoad(&bins[lock_of(bin)]);
    if (seen & 1u) != 0u || !atomicCompareExchangeWeak(&bins[lock_of(bin)], seen, seen + 1u).exchanged {
        return false;
    }
    *version = seen;
    taken++;
    return true;
}

fn peek(bin: u32, version: u32, value: ptr<function, Element>) -> bool {
    var stale = 0u;
    *value = neutral();
    for (var piece = 0u; piece < PIECES; piece++) {
        let word = atomicLoad(&bins[lock_of(bin) + 1u + piece]);
        add_piece(value, piece, word);
        stale |= (word & ~PIECE_MASK) ^ mark(version);
    }
    return stale == 0u;
}

fn commit(bin: u32, version: u32, old: Element, value: Element) -> bool {
    for (var piece = 0u; piece < PIECES; piece++) {
        let bits = piece_of(value, piece) ^ piece_of(neutral(), piece);
        atomicStore(&bins[lock_of(bin) + 1u + piece], mark(version + 2u) | bits);
    }
    release(bin, version + 2u);
    return true;
}

// Counts only what was truly held.
fn release(bin: u32, version: u32) {
    released += atomicExchange(&bins[lock_of(bin)], version) & 1u;
}

fn put_down() {
    if taken + released > 0u {
        atomicAdd(&status[LOCKS_TAKEN], taken);
        atomicAdd(&status[LOCKS_RELEASED], released);
    }
}
