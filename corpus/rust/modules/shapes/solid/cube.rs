pub fn volume(side: u32) -> u32 {
    println!("{}:{}", module_path!(), line!());
    super::super::square(side) * side
}
