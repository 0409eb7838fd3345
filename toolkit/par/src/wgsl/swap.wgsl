// Bins of one word, updated by compare-and-swap. A bin holds its value xor the neutral element.

fn acquire(bin: u32, version: ptr<function, u32>) -> bool {
    return true;
}

fn peek(bin: u32, version: u32, value: ptr<function, Element>) -> bool {
    *value = Element(bitcast<i64>(atomicLoad(&bins[bin])) ^ neutral()[0]);
    return true;
}

fn commit(bin: u32, version: u32, old: Element, value: Element) -> bool {
    let expected = bitcast<u64>(old[0] ^ neutral()[0]);
    let desired = bitcast<u64>(value[0] ^ neutral()[0]);
    return atomicCompareExchangeWeak(&bins[bin], expected, desired).exchanged;
}

fn release(bin: u32, version: u32) {}

fn put_down() {}
