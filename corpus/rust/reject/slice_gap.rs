fn never_called<T>(items: &[Option<T>]) {
    match items {
        [] | [None, ..] | [.., None] => {}
        [Some(_)] => {}
    }
}

fn main() {}
