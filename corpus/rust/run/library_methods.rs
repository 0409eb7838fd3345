use std::cell::{Ref, RefCell};
use std::collections::VecDeque;
use std::io::{BufRead, Cursor};

fn main() {
    let mut queue = VecDeque::from([1, 2]);
    queue.resize_with(4, || 9);
    queue.range_mut(1..3).for_each(|it| *it += 1);
    println!("{:?} {:?}", queue.pop_front_if(|it| *it == 1), queue);

    let mut digits = [3, 0, 1, 0, 2];
    println!("{:?}", digits.split_inclusive(|it| *it == 0).collect::<Vec<_>>());
    println!("{:?}", digits.rsplit(|it| *it == 0).collect::<Vec<_>>());
    println!("{}", digits.select_nth_unstable_by_key(0, |it| 9 - *it).1);

    let cell = RefCell::new(vec![5]);
    println!("{}", Ref::filter_map(cell.borrow(), |it| it.first()).unwrap());
    for part in Cursor::new("a b").split(b' ') {
        println!("{:?}", part.unwrap());
    }
}
