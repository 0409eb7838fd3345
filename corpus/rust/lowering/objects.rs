// Trait objects behind each kind of pointer.
use std::cell::RefCell;
use std::fmt::Debug;
use std::rc::Rc;

trait Named: Debug {
    fn name(&self) -> String { format!("<{:?}>", self) }
}
trait Counter: Named {
    fn bump(&mut self, by: u8) -> u8;
    fn finish(self: Box<Self>) -> u8 { 0 }
    fn shared(self: Rc<Self>) -> usize { Rc::strong_count(&self) }
}
impl Named for u8 {}
impl Counter for u8 {
    fn bump(&mut self, by: u8) -> u8 { *self += by; *self }
    fn finish(self: Box<Self>) -> u8 { *self }
}
#[derive(Debug)]
struct Loud { total: u8, label: &'static str }
impl Named for Loud {
    fn name(&self) -> String { self.label.into() }
}
impl Counter for Loud {
    fn bump(&mut self, by: u8) -> u8 { self.total += 2 * by; self.total }
}
impl Drop for Loud {
    fn drop(&mut self) { println!("dropped {} at {}", self.label, self.total); }
}
impl Named for Option<u8> {}
impl Counter for Option<u8> {
    fn bump(&mut self, by: u8) -> u8 { self.replace(by).unwrap_or(99) }
}

struct Machine(fn(u8) -> Machine, u8);
fn step(n: u8) -> Machine { Machine(|m| step(m * 2), n) }
struct Chain<'a>(Option<&'a Chain<'a>>);

fn main() {
    let (mut bytes, mut option) = ([1u8, 2], None);
    let mut loud = Loud { total: 0, label: "borrowed" };
    for counter in [&mut bytes[1] as &mut dyn Counter, &mut option, &mut loud] {
        let total = counter.bump(3);
        let named: &dyn Named = counter;
        println!("{} {}", named.name(), total);
    }
    println!("{:?} {:?}", bytes, option);
    let boxes: Vec<Box<dyn Counter>> = vec![Box::new(7u8), Box::new(Loud { total: 1, label: "boxed" })];
    for mut it in boxes { it.bump(1); println!("{}", it.finish()); }

    let concrete = Rc::new(RefCell::new(5u8));
    let erased: Rc<RefCell<dyn Counter>> = concrete.clone();
    erased.borrow_mut().bump(1);
    let counted: Rc<dyn Counter> = Rc::new(Loud { total: 2, label: "counted" });
    println!("{} {}", concrete.borrow(), counted.clone().shared());

    let slice: Box<[Loud]> = Box::new([Loud { total: 3, label: "sliced" }]);
    let functions: [&dyn Fn(u8) -> Option<u8>; 2] = [&Some, &|n| n.checked_sub(slice[0].total)];
    println!("{:?} {:?}", functions[0](1), functions[1](1));
    let end = Chain(None);
    println!("{} {}", (step(1).0)(4).1, Chain(Some(&end)).0.is_some());
}
