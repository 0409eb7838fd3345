pub mod solid {
    pub mod cube;
}

pub fn square(side: u32) -> u32 {
    side * side
}
