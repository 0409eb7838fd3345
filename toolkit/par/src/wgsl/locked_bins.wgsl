// Reads the bins that an earlier launch has filled under their locks.

fn input_load(bin: u32) -> Element {
    var value: Element = neutral();
    for (var piece = 0u; piece < PIECES; piece++) {
        add_piece(&value, piece, bins[bin * (1u + PIECES) + 1u + piece]);
    }
    return value;
}
