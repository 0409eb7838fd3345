// Patterns that no single decision tree can test.
fn describe(items: &[i64]) -> String {
    match items {
        [] => "none".into(),
        [only] | [only, 0] => format!("one {only}"),
        [first @ ..=-1, .., last] if first + last == 0 => "balanced".into(),
        [_, middle @ .., 5..=i64::MAX] => format!("around {middle:?}"),
        [..] => "other".into(),
    }
}

fn classify(word: &str, wide: i128, letter: char, x: f64) -> u8 {
    match (word, wide, letter, x) {
        ("a" | "b", i128::MIN..0, _, _) => 0,
        (_, 0, 'a'..='z' | '\u{e000}'..=char::MAX, _) => 1,
        ("", _, _, 0.0..1.0) => 2,
        (_, i128::MIN..=-1, ..) | (_, 0.., ..) => 3,
    }
}

fn total(result: Result<u64, std::convert::Infallible>) -> u64 {
    let Ok(n) = result;
    match n { 0..=9 => 0, 10..=0x8000_0000_0000_0000 => 1, 0x8000_0000_0000_0001.. => 2 }
}

fn main() {
    for items in [&[][..], &[1], &[2, 0], &[-3, 1, 3], &[1, 2, 3, 6], &[1, 1]] {
        println!("{}", describe(items));
    }
    println!("{:?}", [classify("b", -1, 'a', 0.0), classify("b", 0, 'q', 0.0), classify("", 1, 'q', 0.5), classify("", 1, 'q', 1.0)]);
    println!("{} {}", total(Ok(10)), total(Ok(u64::MAX)));
    match (1, 2) {
        (n, _) | (_, n) if n > 1 => println!("retried with {n}"),
        _ => println!("not retried"),
    }
    let (mut left, mut right) = (Some(1), [1, 2, 3]);
    if let (Some(n @ 1..=5), [first, rest @ ..]) = (&mut left, &mut right[..]) {
        std::mem::swap(n, &mut rest[1]);
        *first = 0;
    }
    println!("{left:?} {right:?}");
}
