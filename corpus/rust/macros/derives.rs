use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
enum Level {
    High = 9,
    #[default]
    Low = 1,
}

#[derive(Debug, Clone, PartialEq, PartialOrd)]
enum Shape<T> {
    Empty,
    Dot(T, T),
    Named { r#type: String, size: f64 },
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Row<'a, T, const N: usize>(&'a str, Option<T>, Level);

#[derive(Debug, Clone)]
struct Peeked<I: Iterator> {
    next: Option<I::Item>,
}

#[derive(std::fmt::Debug, Default, PartialEq)]
struct Unit;

#[derive(Debug, Clone, PartialEq, PartialOrd)]
enum Never {}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn main() {
    println!("{:?} {:?}", Level::default(), Level::High.cmp(&Level::Low));
    let named = Shape::Named { r#type: "box".into(), size: f64::NAN };
    let shapes = [Shape::Empty, Shape::Dot(1, 2), Shape::Dot(1, 3), named.clone()];
    for a in &shapes {
        println!("{:?}", shapes.iter().map(|b| (a == b, a.partial_cmp(b))).collect::<Vec<_>>());
    }
    println!("{shapes:?}\n{named:#?}");
    let row = Row::<u8, 1>("a", Some(1), Level::High);
    println!("{:?} {}", row.clone().min(Row::default()), hash(&row) == hash(row.clone()));
    println!("{}", hash(Level::High) == hash(Level::Low));
    println!("{:?} {:?}", Peeked::<std::ops::Range<u8>> { next: Some(1) }.clone().next, Unit);
    println!("{} {:?}", Unit == Unit::default(), None::<Never>);
}
