// What has been moved, in whole or in part and on some paths only, is dropped by its new owner alone.
struct D(u32);
impl Drop for D {
    fn drop(&mut self) { print!("{} ", self.0); }
}
struct Three { a: D, b: (D, D), c: Box<D> }
enum Either { Left(D, D), Right { inner: Option<D> } }

fn conditional(moves: bool) {
    let (first, second) = (D(1), D(2));
    let late;
    if moves { drop(first); } else { late = D(3); print!("[{}] ", late.0); }
    print!("[{}] ", second.0);
}

fn partial(moves: bool) {
    let mut three = Three { a: D(1), b: (D(2), D(3)), c: Box::new(D(4)) };
    for turn in 0..2 {
        if moves { drop(three.b.1); }
        if turn == 0 { three = Three { a: D(5), b: (D(6), D(7)), c: Box::new(D(8)) }; } else { three.b.1 = D(9); }
    }
    let _inner = *three.c;
}

fn matched(value: Either) {
    match value {
        Either::Left(_, it) | Either::Right { inner: Some(it) } if it.0 > 10 => drop(it),
        Either::Left(ref it, _) => print!("[{}] ", it.0),
        _ => {}
    }
    print!("end ");
}

fn main() {
    for flag in [false, true] {
        conditional(flag);
        partial(flag);
        println!();
    }
    matched(Either::Left(D(1), D(11)));
    matched(Either::Left(D(2), D(3)));
    matched(Either::Right { inner: Some(D(12)) });
    matched(Either::Right { inner: Some(D(4)) });
    println!();
    {
        let array = [D(1), D(2), D(3), D(4)];
        let [_, second, rest @ ..] = array;
        let base = Three { a: D(5), b: (D(6), D(7)), c: Box::new(D(8)) };
        let _updated = Three { a: second, ..base };
        std::mem::forget(D(rest.len() as u32));
    }
    println!();
    let pair = (D(1), D(2));
    let once = || { let (first, _) = pair; first.0 };
    let other = D(3);
    let unused = move || other.0;
    let owned = D(4);
    let keeps = move || { let look = &owned; look.0 };
    print!("{} {} ", once(), unused());
    fn by_value(f: impl FnOnce() -> u32) -> u32 { f() }
    println!("{}", by_value(keeps));
    let mut items = vec![D(5), D(6), D(7)].into_iter();
    items.next();
}
