fn main() {}

mod absent;
