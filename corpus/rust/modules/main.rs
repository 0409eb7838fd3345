#[macro_use]
mod text;
mod shapes;

use shapes::solid::cube;

fn main() {
    println!("{}", labelled!(shapes::square(3)));
    println!("{} {}", cube::volume(2), text::brackets::around("x"));
    println!("{}", cube::volume(u32::MAX));
}
