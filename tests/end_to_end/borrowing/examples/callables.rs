//! Lifetimes that each call of a function value chooses.

mod each_call_chooses_its_own_lifetimes {
    fn f() {
        let fs: Vec<Box<dyn Fn(&str) -> usize>> = vec![Box::new(|s| s.len())];
        for g in &fs {
            let s = String::new();
            g(&s);
        }
        let p: fn(&str) -> &str = |s| s;
        let q = [str::trim as fn(&str) -> &str, p];
        for g in q {
            let s = String::new();
            g(&s);
        }
    }
}

mod a_pointers_result_borrows_from_its_argument {
    fn f() {
        let p: fn(&str) -> &str = |s| s;
        let r;
        {
            let s = String::new();
            r = p(&s); // error: E0597
        }
        println!("{}", r);
    }
}

mod an_objects_result_borrows_from_its_argument {
    fn f(g: &dyn Fn(&str) -> &str) {
        let r;
        {
            let s = String::new();
            r = g(&s); // error: E0597
        }
        println!("{}", r);
    }
}

mod a_bounds_result_borrows_from_its_argument {
    fn f<F: Fn(&str) -> &str>(g: F) {
        let r;
        {
            let s = String::new();
            r = g(&s); // error: E0597
        }
        println!("{}", r);
    }
}

mod a_bound_with_a_named_lifetime_refuses_a_local {
    fn f<'a, F: Fn(&'a str)>(g: F) {
        let s = String::new();
        g(&s); // error: E0597
    }
}

mod a_callback_can_keep_what_has_a_named_lifetime {
    fn walk<'t>(t: &'t [i32], f: &mut dyn FnMut(&'t i32)) {
        f(&t[0]);
        walk(t, f);
    }
    fn f(t: &[i32]) -> Vec<&i32> {
        let mut o = vec![];
        walk(t, &mut |x| o.push(x));
        o
    }
    fn w2<'t, F: FnMut(&'t i32)>(t: &'t [i32], f: &mut F) {
        f(&t[0]);
        w2(t, f);
    }
    fn g(t: &[i32]) -> Vec<&i32> {
        let mut o = vec![];
        w2(t, &mut |x| o.push(x));
        o
    }
}

mod boxed_parsers_combine {
    type P<'a, T> = Box<dyn Fn(&'a str) -> Option<(T, &'a str)> + 'a>;
    fn lit<'a>(c: char) -> P<'a, char> {
        Box::new(move |s: &'a str| s.strip_prefix(c).map(|r| (c, r)))
    }
    fn many<'a, T: 'a>(p: P<'a, T>) -> P<'a, Vec<T>> {
        Box::new(move |mut s| {
            let mut v = vec![];
            while let Some((x, r)) = p(s) {
                v.push(x);
                s = r;
            }
            Some((v, s))
        })
    }
    fn tag(t: &'static str) -> impl Fn(&str) -> Option<(&str, &str)> {
        move |s| s.strip_prefix(t).map(|r| (t, r))
    }
}

mod handlers_borrow_their_surroundings {
    struct Bus<'a> {
        h: Vec<Box<dyn FnMut(&str) + 'a>>,
    }
    impl<'a> Bus<'a> {
        fn on<F: FnMut(&str) + 'a>(&mut self, f: F) {
            self.h.push(Box::new(f));
        }
        fn emit(&mut self, n: i32) {
            for h in &mut self.h {
                let s = n.to_string();
                h(&s);
            }
        }
    }
    fn f() {
        let mut log = vec![];
        {
            let mut b = Bus { h: vec![] };
            b.on(|s| log.push(s.to_string()));
            b.emit(1);
        }
        println!("{:?}", log);
    }
}

mod handlers_keep_their_loans_until_they_are_dropped {
    struct Bus<'a> {
        h: Vec<Box<dyn FnMut(&str) + 'a>>,
    }
    impl<'a> Bus<'a> {
        fn on<F: FnMut(&str) + 'a>(&mut self, f: F) {
            self.h.push(Box::new(f));
        }
    }
    fn f() {
        let mut log = vec![];
        let mut b = Bus { h: vec![] };
        b.on(|s| log.push(s.to_string()));
        println!("{:?}", log); // error: E0502
    }
}

mod environments_nest {
    use std::collections::HashMap;
    enum V {
        N(i32),
        F(fn(&[V], &mut Env) -> V),
    }
    struct Env<'a> {
        d: HashMap<String, V>,
        o: Option<&'a Env<'a>>,
    }
    fn get<'a>(e: &'a Env, k: &str) -> Option<&'a V> {
        e.d.get(k).or_else(|| e.o.and_then(|o| get(o, k)))
    }
    fn child<'a>(e: &'a Env) -> Env<'a> {
        Env { d: HashMap::new(), o: Some(e) }
    }
    fn mk() -> V {
        V::F(|a, e| {
            e.d.clear();
            V::N(a.len() as i32)
        })
    }
    fn call(v: &V, e: &mut Env) {
        if let V::F(f) = v {
            let a = vec![];
            f(&a, e);
            drop(a);
            let mut c = child(e);
            f(&[], &mut c);
            f(&[], e);
        }
    }
}

mod closures_recurse_through_objects {
    struct Y<'a>(&'a dyn Fn(&Y, u32) -> u32);
    fn f() {
        let y = Y(&|y, n| if n == 0 { 1 } else { n * (y.0)(y, n - 1) });
        (y.0)(&y, 3);
    }
    fn fix<T, R>(f: &dyn Fn(&dyn Fn(T) -> R, T) -> R, x: T) -> R {
        f(&|y| fix(f, y), x)
    }
    fn g() -> u32 {
        fix(&|r, n: u32| if n == 0 { 1 } else { r(n - 1) }, 3)
    }
    fn cps(n: u32, k: &dyn Fn(u32) -> u32) -> u32 {
        if n == 0 {
            k(1)
        } else {
            cps(n - 1, &|v| k(v * n))
        }
    }
    fn cb<'a>(n: u32, k: Box<dyn FnOnce(u32) -> u32 + 'a>) -> u32 {
        if n == 0 {
            k(1)
        } else {
            cb(n - 1, Box::new(move |v| k(v)))
        }
    }
}

mod functions_are_passed_stored_and_joined {
    fn apply<T, F: for<'a> Fn(&'a T) -> &'a str>(v: &[T], f: F) -> Vec<&str> {
        v.iter().map(|x| f(x)).chain(v.iter().map(&f)).collect()
    }
    fn a2<T, K: Ord>(v: &mut [T], mut k: impl FnMut(&T) -> K) {
        v.sort_by_key(&mut k);
        v.sort_by_key(|x| k(x));
        v.sort_by_key(k)
    }
    fn g(v: &[String]) -> Vec<&str> {
        apply(v, |s| s.trim());
        apply(v, String::as_str);
        v.iter().map(String::as_str).map(str::trim).filter(|s| !s.is_empty()).collect()
    }
    fn pick(b: bool) -> fn(&str) -> &str {
        if b {
            str::trim
        } else {
            |s| &s[1..]
        }
    }
    const T: [(&str, fn(&mut Vec<i32>)); 2] = [("a", |v| v.push(1)), ("b", Vec::clear)];
    fn u() {
        let mut v = vec![];
        for (_, f) in T {
            f(&mut v);
            v.len();
        }
        let ops: Vec<(&str, Box<dyn Fn(&[i32]) -> i32>)> =
            vec![("s", Box::new(|v| v.iter().sum()))];
        for (_, o) in &ops {
            v.push(1);
            o(&v);
        }
        let fs = [u1, u2];
        for f in fs {
            f(&mut v);
            v.len();
        }
    }
    fn u1(_: &mut Vec<i32>) {}
    fn u2(_: &mut Vec<i32>) {}
}

fn main() {}
