fn depth(n: u64) -> u64 {
    if n == u64::MAX { 0 } else { std::hint::black_box(depth(n + 1)) + 1 }
}

fn main() {
    println!("before");
    println!("{}", depth(0));
}
