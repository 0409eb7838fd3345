fn main() {
    let mut total = 1;
    total = total + 1
    println!("{}", total);
}
