// Types that hold nothing, have no values, have no size, or are made of themselves.
use std::any::Any;
use std::cell::Cell;
use std::fmt::Debug;
use std::marker::PhantomData;

trait Unused { fn act(&self) -> u8; }
enum Void {}
struct Guard;
impl Drop for Guard {
    fn drop(&mut self) { println!("guard"); }
}
struct Tagged<T>(PhantomData<T>, f32, ());
struct Tail<T: ?Sized> { label: u8, rest: T }
struct List(Option<Box<List>>);
struct Rose(Vec<Rose>);
struct Ring(Box<[Ring]>);

fn absurd(void: Void) -> u8 { match void {} }
fn depth(list: &List) -> usize { list.0.as_deref().map_or(0, |rest| depth(rest) + 1) }
fn evens<const N: usize>() -> impl Iterator<Item = [usize; N]> + Clone { (0..N).map(|n| [2 * n; N]) }
const fn triangle(n: u32) -> u32 { if n == 0 { 0 } else { n + triangle(n - 1) } }
const FRESH: Cell<u32> = Cell::new(triangle(4));
const EMPTY: Vec<u8> = Vec::new();

fn main() {
    let none: Vec<Box<dyn Unused>> = Vec::new();
    println!("{} {:?}", none.iter().map(|it| it.act()).sum::<u8>(), None.map(absurd));
    let _guards = (vec![Guard, Guard], Box::new(Guard) as Box<dyn Any>);
    let mut tagged = Tagged::<Guard>(PhantomData, 1.5, ());
    tagged.1 *= 2.0;
    let slice: &Tail<[i16]> = &Tail { label: 1, rest: [-2, 3] };
    let object: Box<Tail<dyn Debug>> = Box::new(Tail { label: 4, rest: "five" });
    println!("{} {} {:?} {} {:?}", tagged.1, slice.label, &slice.rest, object.label, &object.rest);

    let mut list = List(None);
    let mut end = &mut list;
    for _ in 0..3 { end = end.0.insert(Box::new(List(None))); }
    let ring = Ring(Box::new([Ring(Box::new([]))]));
    println!("{} {} {}", depth(&list), Rose(vec![Rose(vec![])]).0.len(), ring.0.len());

    let mut any: Box<dyn Any> = Box::new(7i64);
    *any.downcast_mut::<i64>().unwrap() += 1;
    println!("{:?} {:?}", any.downcast_ref::<u8>(), any.downcast_ref::<i64>());
    println!("{:?}", evens::<2>().cycle().take(3).collect::<Vec<_>>());
    let (cell, mut rows) = (FRESH, [EMPTY; 2]);
    cell.set(1);
    rows[0].push(1);
    println!("{} {:?}", FRESH.get(), rows);
    let pair = ([String::new()], 1);
    let test = || match pair { ([_], 1) => "one", _ => "other" };
    drop(pair.0);
    println!("{}", test());
}
