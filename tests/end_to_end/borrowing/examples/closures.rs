//! What closures capture, and what may leave them.

mod a_returned_closure_cannot_borrow_a_parameter {
    fn f(n: i32) -> impl Fn(i32) -> i32 {
        |x| x + n // error: E0373
    }
}

mod a_boxed_closure_cannot_borrow_a_parameter {
    fn f(n: i32) -> Box<dyn Fn(i32) -> i32> {
        Box::new(|x| x + n) // error: E0373
    }
}

mod closures_compose {
    fn compose<A, B, C>(f: impl Fn(A) -> B, g: impl Fn(B) -> C) -> impl Fn(A) -> C {
        move |x| g(f(x))
    }
    fn c2<'a, F, G, T, U, V>(f: F, g: G) -> Box<dyn Fn(T) -> V + 'a>
    where
        F: Fn(U) -> V + 'a,
        G: Fn(T) -> U + 'a,
    {
        Box::new(move |x| f(g(x)))
    }
    fn curry(a: i32) -> impl Fn(i32) -> Box<dyn Fn(i32) -> i32> {
        move |b| Box::new(move |c| a + b + c)
    }
}

mod a_sorting_key_cannot_borrow_the_element {
    struct P {
        name: String,
    }
    fn f(v: &mut Vec<P>) {
        v.sort_by_key(|p| &p.name); // error: lifetime
    }
}

mod a_key_can_borrow_what_outlasts_the_iterator {
    struct P {
        name: String,
    }
    fn f(v: &mut Vec<P>) {
        v.sort_by(|a, b| a.name.cmp(&b.name));
        let m = v.iter().max_by_key(|p| &p.name);
        let n: Vec<&str> = v.iter().map(|p| p.name.as_str()).collect();
    }
}

mod an_annotated_parameter_cannot_be_returned {
    fn f() {
        let c = |x: &i32| x; // error: lifetime
    }
}

mod a_parameter_cannot_be_stored_outside {
    fn f() {
        let mut out = None;
        let mut c = |x: &i32| {
            out = Some(x); // error: E0521
        };
    }
}

mod a_mutable_capture_cannot_be_returned {
    fn f() {
        let mut v = vec![1];
        let mut c = || {
            v.push(1);
            &v // error: lifetime
        };
    }
}

mod calling_a_mutating_closure_borrows_it_mutably {
    fn f() {
        let mut x = 0;
        let c = || x += 1;
        c(); // error: E0596
    }
}

mod an_fn_closure_cannot_assign_to_a_capture {
    fn g(f: impl Fn()) {}
    fn f() {
        let mut x = 0;
        g(|| x += 1); // error: E0594
    }
}

mod a_consuming_closure_is_not_fn {
    fn g(f: impl Fn()) {}
    fn f() {
        let s = String::new();
        let c = || drop(s); // error: E0525
        g(c);
    }
}

mod an_fn_closure_cannot_move_a_capture {
    fn g(f: impl Fn()) {}
    fn f() {
        let s = String::new();
        g(|| drop(s)); // error: E0507
    }
}

mod a_consuming_closure_is_called_once {
    fn f() {
        let s = String::new();
        let c = || drop(s);
        c();
        c(); // error: E0382
    }
}

mod a_unique_capture_excludes_a_borrow {
    fn f(x: &mut i32) {
        let r = &x;
        let c = || *x = 1; // error: E0500
        drop(r);
    }
}

mod two_unique_captures_exclude_each_other {
    fn f(x: &mut i32) {
        let a = || *x = 1;
        let b = || *x = 1; // error: E0524
        drop(a);
    }
}

mod fields_are_captured_separately {
    struct P {
        a: String,
        b: String,
    }
    fn f(mut p: P) {
        let c = || p.a.push('a');
        let d = &p.b;
        drop(c);
        let e = move || p.a.len();
        drop(p.b);
    }
}

mod an_inner_closure_cannot_borrow_the_outer_ones_parameter {
    fn f(v: &Vec<i32>) -> Vec<(i32, i32)> {
        v.iter().flat_map(|&a| v.iter().map(|&b| (a, b))).collect() // error: E0373
    }
}

mod an_inner_closure_can_copy_it {
    fn f(v: &Vec<i32>) -> Vec<(i32, i32)> {
        v.iter().flat_map(|&a| v.iter().map(move |&b| (a, b))).collect()
    }
}

mod a_closure_cannot_return_a_borrow_of_its_parameter {
    fn f(v: Vec<String>) -> Vec<&'static str> {
        v.into_iter().map(|s| s.as_str()).collect() // error: E0515
    }
}

mod closures_capture_fields_of_self {
    struct C {
        v: Vec<i32>,
        n: i32,
    }
    impl C {
        fn f(&mut self) {
            self.v.iter().for_each(|x| self.n += x);
            self.v.retain(|x| *x > self.n);
            let mut add = |k| self.n += k;
            add(1);
            add(2);
            self.g(self.n);
            self.g(self.h());
            let k = self.m();
            self.g(k);
        }
        fn g(&mut self, _: i32) {}
        fn h(&self) -> i32 {
            0
        }
        fn m(&mut self) -> i32 {
            0
        }
        fn b(mut self) -> Self {
            self.n = 1;
            self
        }
        fn ch(&mut self) -> &mut Self {
            self.ch().ch()
        }
    }
    fn f() {
        let mut v = vec![];
        let s = String::new();
        let mut p = |x| v.push(x);
        p(&s[..]);
        p("a");
        let l = |a: &str, b: &mut Vec<usize>| b.push(a.len());
        let mut w = vec![];
        for i in 0..2 {
            let t = i.to_string();
            l(&t, &mut w);
            w.clear();
        }
        let get = |i: usize| &s[i..];
        let (a, b) = (get(0), get(0));
        let pr = |v: &Vec<_>| println!("{:?}", v);
        pr(&w);
        w.push(1);
        pr(&w);
    }
}

mod an_inferred_parameter_has_one_lifetime {
    fn f() {
        let show = |v| println!("{:?}", v);
        let mut a = vec![1];
        show(&a);
        a.push(1); // error: E0502
        show(&a);
    }
}

mod passing_a_reference_on_captures_its_target {
    fn f(s: &str) -> impl Fn() -> usize + '_ {
        || s.len()
    }
    fn g<'a>(v: &'a [i32], w: &'a Vec<i32>) -> impl Iterator<Item = i32> + 'a {
        (0..3).map(|i| v[i] + w[i] + h(v))
    }
    fn h(_: &[i32]) -> i32 {
        0
    }
    fn k(s: &str) -> impl Fn() + '_ {
        || println!("{}", s) // error: E0373
    }
    fn t() {
        let a: &[i32] = &vec![1];
        let b: &str = &String::new();
        let c = &String::new()[..];
        let d: &dyn ToString = &String::new();
        let e = &*Box::new(String::new());
        let f = &mut *vec![1];
        let g = &[String::new()][..][0];
        println!("{:?}{}{}{}{}{:?}{}", a, b, c, d.to_string(), e, f, g);
    }
}

mod a_hole_in_an_annotation_is_inferred {
    fn f() {
        let names = vec![String::new()];
        let find = |t: &str| names.iter().find(|n| *n == t);
        let r;
        {
            let q = String::new();
            r = find(&q);
        }
        r.unwrap();
        let show = |v: &[_]| v.len();
        show(&names);
        let mut acc = vec![];
        let mut push = |p: (_, i32)| acc.push(p);
        push((&names[0], 1));
        let id = |o: Option<_>| o;
        id(Some(&names));
    }
}

mod an_expected_signature_overrides_an_annotation {
    fn f(v: &[String]) {
        let a: Vec<&str> = v.iter().map(|s: &String| s.as_str()).collect();
        let p = |s: &&String| s.is_empty();
        v.iter().filter(p).filter(p).count();
        let mut best: Option<&String> = None;
        v.iter().for_each(|s: &String| best = Some(s));
        let k = v.iter().fold("", |a: &str, s: &String| if a.len() > 1 { a } else { s });
    }
}

fn main() {}
