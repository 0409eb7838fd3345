fn main() {
    let (true, n) = (true, 1);
    println!("{n}");
}
