fn next(count: &mut u32) -> u32 {
    *count += 1;
    *count
}

fn main() {
    let (width, digits, name, mut count) = (7, 2, "é", 0);
    println!("{1} {} {0} {} {{}}", next(&mut count), next(&mut count));
    println!("[{name:>width$}] [{:*^1$}] [{x:<+08.digits$}]", name, 5, x = 1.0f64 / 3.0);
    println!("[{:.*}] [{2:01$}] [{2:}>4}]", 1, 4usize, 12);
    println!("{0:#x} {0:#06X} {0:o} {0:#b} {1:e} {1:E} {2:02x?} {2:X?}", 255, 1500.0, [10, 11]);
    println!("{:#?} { } {: }", (1, "a"), 2, 3);
}
