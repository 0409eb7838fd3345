//! The program's arguments.

pub struct Args {
    inner: crate::vec::IntoIter<String>,
}

projection!([] Args => String, |argument| argument);

pub fn args() -> Args {
    let words = crate::intrinsics::arguments().split_terminator('\0');
    Args { inner: Vec::from_iter(words.map(|word| String::from(word))).into_iter() }
}
