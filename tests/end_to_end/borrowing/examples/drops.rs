//! Destructors and temporaries.

mod a_destructor_needs_its_references {
    struct D<'a>(&'a i32);
    impl Drop for D<'_> {
        fn drop(&mut self) {}
    }
    fn f() {
        let d;
        let x = 1;
        d = D(&x); // error: E0597
    }
}

mod containers_may_dangle {
    fn f() {
        let mut v = Vec::new();
        let mut m = std::collections::HashMap::new();
        let mut b = std::collections::BTreeMap::new();
        let mut q = std::collections::VecDeque::new();
        let r;
        let c;
        let x = 1;
        v.push(&x);
        m.insert(1, &x);
        b.insert(&x, 1);
        q.push_back(&x);
        r = std::rc::Rc::new(&x);
        c = std::cell::RefCell::new(Box::new(&x));
    }
}

mod a_tail_temporary_outlives_the_locals {
    use std::cell::RefCell;
    fn f() -> i32 {
        let c = RefCell::new(1);
        *c.borrow() // error: E0597
    }
}

mod a_temporary_ends_with_its_statement {
    fn f() {
        let s = String::new().as_str(); // error: E0716
        println!("{}", s);
    }
}

mod borrowed_temporaries_are_extended_and_constants_promoted {
    fn f() {
        let s = &String::new();
        let t = (&mut vec![1], &[String::new()][..]);
        let u = Some(&String::new());
        let w = if true { &String::new() } else { s };
        let z: &[i32] = &vec![1];
        println!("{}{:?}{:?}{}{:?}", s, t, u, w, z);
    }
    fn g() -> (&'static i32, &'static [i32], &'static Option<String>, &'static mut [i32]) {
        (&(1 + 2), &[1, 2], &None, &mut [])
    }
    const A: &[&str] = &["a"];
    static B: &[(i32, &[i32])] = &[(1, &[2])];
    fn h() -> &'static str {
        A[0]
    }
    fn k() -> std::slice::Iter<'static, i32> {
        [1, 2].iter()
    }
}

mod a_destructor_reaches_through_a_field {
    struct S<'a>(&'a mut i32);
    impl Drop for S<'_> {
        fn drop(&mut self) {}
    }
    fn f<'a>(s: S<'a>) -> &'a mut i32 {
        &mut *s.0 // error: E0713
    }
}

mod a_boxed_closure_keeps_its_loans_until_it_is_dropped {
    fn f() {
        let mut x = 1;
        let b: Box<dyn Fn() -> i32> = Box::new(|| x);
        x = 2; // error: E0506
    }
}

mod an_endless_loop_does_not_make_a_local_static {
    fn f() {
        let x = 1;
        let r: &'static i32 = &x; // error: E0597
        loop {}
    }
}

mod a_scrutinees_temporaries_last_through_the_body {
    use std::{cell::RefCell, rc::Rc};
    struct N {
        v: i32,
        n: Option<Rc<RefCell<N>>>,
    }
    fn f(mut c: Rc<RefCell<N>>) {
        loop {
            let n = match &c.borrow().n {
                Some(n) => n.clone(),
                None => break,
            };
            c = n;
        }
    }
    fn g(mut c: Rc<RefCell<N>>) {
        while let Some(n) = c.borrow().n.clone() {
            c = n; // error: E0506
        }
    }
}

mod a_panic_runs_destructors {
    fn f() {
        let x = 1;
        let r: &'static i32 = &x; // error: E0597
        panic!()
    }
    fn g() {
        let d;
        let x = 1;
        d = D(&x);
        panic!()
    }
    struct D<'a>(&'a i32);
    impl Drop for D<'_> {
        fn drop(&mut self) {}
    }
    fn h() {
        let mut x = 1;
        let d = D(&x);
        drop(d);
        x = 2;
        let d = D(&x);
        let e = d;
        std::mem::forget(e);
        x = 3;
        let mut o = Some(D(&x));
        if let Some(d) = o.take() {}
        x = 4; // error: E0506
    }
}

mod constants_are_borrowed_for_ever {
    thread_local! { static C: std::cell::RefCell<Vec<i32>> = std::cell::RefCell::new(vec![]); }
    fn f() -> usize {
        C.with(|c| c.borrow_mut().push(1));
        C.with(|c| c.borrow().len())
    }
    fn leak(s: String) -> &'static str {
        Box::leak(s.into_boxed_str())
    }
    static N: [&str; 1] = ["a"];
    fn n(i: usize) -> &'static str {
        N[i]
    }
    const K: [i32; 2] = [1, 2];
    fn k() -> impl Iterator<Item = &'static i32> {
        K.iter()
    }
    fn k2(i: usize) -> &'static i32 {
        &K[i]
    }
    struct Z;
    impl Z {
        const A: [u8; 1] = [1];
        fn a() -> &'static [u8] {
            &Self::A
        }
    }
    fn e<T>() -> &'static [T] {
        &[]
    }
    fn u(v: Option<&Vec<i32>>) -> usize {
        v.map_or(&[][..], |v| v).len() + v.unwrap_or(&vec![]).len()
    }
    fn d(o: Option<&i32>) -> &i32 {
        o.unwrap_or(&-1)
    }
    fn m() -> &'static i32 {
        &i32::MAX
    }
    fn r() -> &'static std::ops::Range<i32> {
        &(0..1)
    }
    fn q() -> &'static dyn Fn(i32) -> i32 {
        &|x| x + 1
    }
}

mod formatted_arguments_can_be_kept {
    fn f() {
        let x = 1;
        let a = format_args!("{} {}", x, String::new());
        let b = format_args!("{1} {0}", String::new(), a);
        println!("{}", b);
        println!("{}", a);
        let mut v = vec![1];
        assert_eq!(v.pop(), v.pop());
        assert!(matches!(v.first(), Some(x) if *x > 0));
        println!("{:?} {:?}", v.pop(), v.pop());
        let mut s = String::new();
        use std::fmt::Write;
        let n = s.len();
        write!(s, "{}", n);
        let d = dbg!(&s);
    }
}

fn main() {}
