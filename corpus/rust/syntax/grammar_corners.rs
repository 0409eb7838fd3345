// What tree-sitter's grammar would misread if it were shown the text as it is.
#![allow(unused)]

type Count = usize;

fn first_negative(values: &[i32]) -> (i32, i32) {
    let mut rest = values.iter();
    'search: loop {
        let found = loop {
            match rest.next() {
                Some(value) if *value < 0 => break *value,
                Some(_) => {}
                None => break 'search (0, 0),
            }
        };
        break (found, loop { break -1 });
    }
}

fn class(n: i32) -> &'static str {
    match n {
        ..=-6 => "low",
        -5..-1 => "near",
        | -1 | 0 => "zero",
        1.. => "high",
    }
}

fn after_statements(cell: &mut i32) -> impl Fn() -> i32 {
    if *cell > 0 {}
    *cell = { match *cell { _ => {} } -1 };
    let (a, _) = { for _ in 0..0 {} (1, 2) };
    let [b] = { {} [a] };
    let c = { while false {} &&3 };
    assert!({ true } && if b == **c { false } else { true } || false);
    fn unused() -> fn() -> u8 { return || 1 }
    if true {} else {}
    || 2
}

struct Pair(u8, u8);

#[cfg(test)]
mod tests {
    use nowhere::nothing;
}

#[cfg(not(debug_assertions))]
fn mode() -> &'static str { "release" }
#[cfg(all(debug_assertions, any(unix, windows)))]
fn mode() -> &'static str { "debug" }

fn main() {
    let (values, limit) = ([3, -4, 5], &2);
    println!("{:?} {:?} {:?}", first_negative(&values), &values[..=1], -3..-1);
    for i in 0..*limit {
        print!("{i} ");
    }
    for i in 7.. {
        if i as Count <= 7 { continue }
        println!("{i}");
        break;
    }
    println!("{} {} {} {}", class(-9), class(-2), class(0), class(4));

    let (default, union, gen, raw, r#type, str) = (1, 2, 3, 4, 5, 6);
    println!("{}", default + union + gen + *&raw + r#type + str);
    let nested = ((1, (2., 3e-1)), 1_0.5f32);
    println!("{} {} {} {}", nested.0.1.0, nested.0 .1 .1, nested.1, 2.max(0x_f1));
    println!("{:?} {:?} {}", r#"a"\n"#, b"\xff\n", "one \
        line \u{1F980}");

    let Pair { 1: mut cell, .. } = Pair { 0: 1, 1: 2 };
    let same = (|x| x) as fn(&_) -> &_;
    println!("{} {}", same(&cell), after_statements(&mut 1)());

    let (mut a, mut b, mut rest);
    (a, b) = (1, 2);
    [a, .., b] = [b, 0, 0, a];
    (_, rest) = (a, [0; 2]);
    _ = rest;
    #[cfg(test)]
    let a = 9;
    let empty = [const { Vec::<u8>::new() }; 2];
    println!("{a} {b} {} {empty:?}", mode());
}
