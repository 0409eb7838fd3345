//! Hints to an optimiser, which change nothing that a program can see.

pub fn black_box<T>(value: T) -> T {
    value
}
