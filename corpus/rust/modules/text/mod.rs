#[path = "wrap.rs"]
pub mod brackets;

macro_rules! labelled {
    ($value:expr) => {
        format!("{}: {}", stringify!($value), $value)
    };
}
