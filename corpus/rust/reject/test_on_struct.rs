#[test]
struct Case;
fn main() {}
