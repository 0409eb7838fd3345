fn main() {
    let (array, index) = ([1, 2], 1);
    let slice = &array[..];
    let ignore = || {
        let _ = array[index];
    };
    let always = || match slice[0] {
        _ => "matched",
    };
    ignore();
    println!("{}", always());
}
