// A panic drops what each frame owns, innermost first.
use std::rc::Rc;

struct D(&'static str);
impl Drop for D {
    fn drop(&mut self) { println!("{}", self.0); }
}

fn inner(_parameter: D, items: &[u8]) -> u8 {
    let moved = D("moved");
    let _boxed: Box<dyn FnOnce() -> D> = Box::new(move || moved);
    items[items.len()]
}

fn main() {
    let shared = Rc::new(D("shared"));
    let _again = shared.clone();
    let _built = (D("operand"), inner(D("parameter"), &[1, 2]), D("never"));
}
