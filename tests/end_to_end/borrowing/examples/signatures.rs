//! Lifetimes in signatures, and variance.

mod an_elided_lifetime_cannot_be_returned_as_a_named_one {
    fn f<'a>(x: &'a str, y: &str) -> &'a str {
        if x.len() > 1 {
            x
        } else {
            y // error: E0621
        }
    }
}

mod unrelated_lifetimes_do_not_convert {
    fn f<'a, 'b>(x: &'a str, y: &'b str) -> &'a str {
        y // error: lifetime
    }
}

mod a_declared_bound_relates_lifetimes {
    fn f<'a, 'b: 'a>(x: &'a str, y: &'b str) -> &'a str {
        y
    }
}

mod a_parameter_is_not_static {
    fn f(x: &i32) -> &'static i32 {
        x // error: lifetime
    }
}

mod a_parameter_cannot_escape_into_a_static_argument {
    fn g(_: &'static str) {}
    fn f(x: &str) {
        g(x) // error: E0521
    }
}

mod a_local_does_not_meet_a_static_bound {
    fn g<T: 'static>(_: T) {}
    fn f() {
        let x = 1;
        g(&x); // error: E0597
    }
}

mod a_reborrow_is_no_longer_than_self {
    struct I<'a, T>(&'a mut [T]);
    impl<'a, T> Iterator for I<'a, T> {
        type Item = &'a mut T;
        fn next(&mut self) -> Option<Self::Item> {
            self.0.get_mut(0) // error: lifetime
        }
    }
}

mod a_cell_keeps_its_written_lifetime {
    use std::cell::Cell;
    fn f() {
        let c: Cell<&'static i32> = Cell::new(&1);
        let x = 1;
        c.set(&x); // error: E0597
    }
}

mod a_cell_is_invariant {
    use std::cell::Cell;
    fn f<'a, 'b>(c: &'a Cell<&'static i32>) -> &'a Cell<&'a i32> {
        c // error: lifetime
    }
}

mod a_method_can_return_what_outlives_self {
    struct L<'a> {
        s: &'a str,
        p: std::iter::Peekable<std::str::Chars<'a>>,
    }
    impl<'a> L<'a> {
        fn w(&mut self) -> &'a str {
            let (a, b) = self.s.split_at(1);
            self.s = b;
            while let Some(&c) = self.p.peek() {
                self.p.next();
            }
            while let Some(c) = self.p.peek() {
                if *c == 'a' {
                    self.p.next();
                }
            }
            a
        }
        fn two(&mut self) -> (&'a str, &'a str) {
            (self.w(), self.w())
        }
    }
}

mod self_cannot_be_reborrowed_for_its_own_parameter {
    struct L<'a> {
        s: &'a str,
    }
    impl<'a> L<'a> {
        fn w(&'a mut self) {}
        fn two(&mut self) {
            self.w(); // error: lifetime
        }
    }
}

mod an_elided_result_borrows_from_self {
    struct L {
        s: String,
    }
    impl L {
        fn w(&self, t: &str) -> &str {
            t // error: lifetime
        }
    }
}

mod stored_references_need_the_containers_lifetime {
    fn f<'a>(v: &mut Vec<&'a str>, s: &str) {
        v.push(s); // error: E0621
    }
    fn g(v: &mut Vec<&str>, s: &str) {
        v.push(s); // error: lifetime
    }
    struct S<'a>(&'a str);
    impl<'a> S<'a> {
        fn set(&mut self, s: &str) {
            self.0 = s; // error: E0621
        }
        fn get(&mut self) -> &'a mut &'a str {
            &mut self.0 // error: lifetime
        }
        fn new(s: &str) -> Self {
            S(s) // error: E0621
        }
    }
}

fn main() {}
