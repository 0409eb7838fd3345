struct Point(u8);
;
fn main() {}
