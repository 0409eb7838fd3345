fn main() {
    #[test]
    println!();
}
