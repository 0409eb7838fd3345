fn main() {
    #[derive(Debug)]
    let _x = 1;
}
