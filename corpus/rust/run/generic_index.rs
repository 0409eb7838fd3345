use std::ops::Index;
use std::slice::SliceIndex;

struct Row<T>(Vec<T>);

impl<T, I: SliceIndex<[T]>> Index<I> for Row<T> {
    type Output = I::Output;

    fn index(&self, index: I) -> &I::Output {
        &self.0[index]
    }
}

fn main() {
    let row = Row(vec![1, 2, 3]);
    println!("{} {:?}", row[0], &row[1..]);
}
