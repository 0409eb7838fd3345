// Reads the bins of one word that an earlier launch has filled.

fn input_load(bin: u32) -> Element {
    return Element(bitcast<i64>(bins[bin]) ^ empty_bin());
}
