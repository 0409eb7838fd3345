use std::fmt::Display;

fn double(x: i32) -> i32 {
    x * 2
}

fn negate(x: i32) -> i32 {
    -x
}

fn main() {
    for step in vec![double, negate] {
        println!("{}", step(4));
    }
    for step in vec![|x: i32| x + 1, |x| x - 1] {
        println!("{}", step(4));
    }
    let owned = String::from("owned");
    println!("{:?}", vec![&owned, "literal"]);

    let boxes: Vec<Box<dyn Display>> = (0..2).map(|it| Box::new(it) as _).collect();
    let mixed: Vec<Box<dyn Display>> = vec![Box::new(1), Box::new("one") as _];
    let text: &str = &owned as _;
    println!("{} {} {}", boxes[1], mixed[1], text);
}
