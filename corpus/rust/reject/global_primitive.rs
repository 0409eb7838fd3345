use ::u8;
fn main() {}
