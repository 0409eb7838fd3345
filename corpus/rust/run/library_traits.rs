use std::borrow::Cow;
use std::cell::OnceCell;
use std::num::Wrapping;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
struct Symbol {
    name: Rc<str>,
    note: Box<str>,
    uses: Rc<[u8]>,
    hash: OnceCell<u64>,
}

fn main() {
    let symbol = Symbol::default();
    println!("{:?}", symbol);
    symbol.hash.get_or_init(|| 7);
    println!("{:?} {}", symbol.hash, symbol == symbol.clone());

    let words: Box<[String]> = vec!["a".to_string(), "b".to_string()].into();
    for word in words {
        println!("{}", word + "!");
    }

    let mut bytes = vec![1u8, 2, 3, 4];
    let pair: &[u8; 2] = bytes[..2].try_into().unwrap();
    println!("{:?}", pair);
    let all: [u8; 4] = bytes.as_mut_slice().try_into().unwrap();
    let parts: (u8, u8, u8, u8) = all.into();
    println!("{:?} {:?}", parts, Rc::<[u8]>::from(all));

    let mut text = Cow::Borrowed("one");
    text += " two";
    println!("{}", text + " three");
    println!("{}", [Wrapping(200u8); 2].iter().fold(Wrapping(0u8), |total, it| total + it));
}
