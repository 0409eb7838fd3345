use std::mem::size_of;

#[allow(dead_code)]
enum Token { End, Number(f64), Word(String) }

fn main() {
    println!("{:?}", [size_of::<(u8, u32, u8)>(), size_of::<[u16; 3]>(), size_of::<&str>(), size_of::<Vec<u8>>(), size_of::<()>()]);
    println!("{:?}", [size_of::<Option<Box<u8>>>(), size_of::<Option<u32>>(), size_of::<Option<Option<bool>>>(), size_of::<Token>()]);
    println!("{:?}", [size_of::<std::rc::Rc<u8>>(), size_of::<std::cell::RefCell<u32>>(), size_of::<std::cmp::Ordering>()]);
}
