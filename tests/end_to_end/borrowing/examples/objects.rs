//! The lifetimes of `dyn Trait` and `impl Trait`.

mod a_boxed_parameter_must_be_static {
    fn f<T: std::fmt::Debug>(x: T) -> Box<dyn std::fmt::Debug> {
        Box::new(x) // error: E0310
    }
}

mod a_boxed_parameter_must_outlive_the_object {
    fn f<'a, T: std::fmt::Debug>(x: T) -> Box<dyn std::fmt::Debug + 'a> {
        Box::new(x) // error: E0309
    }
}

mod a_reference_implies_that_its_target_outlives_it {
    fn f<'a, T: std::fmt::Debug + 'a>(x: T) -> Box<dyn std::fmt::Debug + 'a> {
        Box::new(x)
    }
    fn g<T: std::fmt::Debug>(x: &T) -> Box<dyn std::fmt::Debug + '_> {
        Box::new(x)
    }
    fn h<T: std::fmt::Debug>(x: &T) -> &dyn std::fmt::Debug {
        x
    }
}

mod an_opaque_result_must_name_what_it_borrows {
    fn f(x: &[i32]) -> impl Iterator<Item = i32> {
        x.iter().copied() // error: E0700
    }
}

mod an_opaque_result_borrows_only_what_it_names {
    fn f(x: &[i32]) -> impl Iterator<Item = i32> + '_ {
        x.iter().map(|x| x * 2).filter(|x| *x > 1)
    }
    fn g<T>(x: &[T]) -> impl Iterator<Item = &T> {
        x.iter().rev()
    }
    fn h(x: &[i32]) -> impl Iterator<Item = usize> {
        0..x.len()
    }
    fn k() {
        let mut v = vec![1];
        for i in h(&v) {
            v[i] = 2;
        }
    }
}

mod an_objects_lifetime_shortens_behind_a_mutable_reference {
    trait A {
        fn m(&mut self);
    }
    fn g(a: &mut dyn A) {}
    fn f(v: &mut Vec<Box<dyn A>>) {
        for b in v.iter_mut() {
            g(b.as_mut());
            g(&mut **b);
        }
    }
    fn h(v: &mut Vec<Box<dyn A>>) -> Option<&mut dyn A> {
        match v.first_mut() {
            Some(b) => Some(b.as_mut()),
            None => None,
        }
    }
    fn k(v: &[Box<dyn A>]) -> Vec<&dyn A> {
        v.iter().map(|b| b.as_ref()).collect()
    }
}

mod an_error_does_not_borrow_its_text {
    fn f(s: &str) -> Result<i32, Box<dyn std::error::Error>> {
        if s.is_empty() {
            return Err(s.into());
        }
        let t = format!("{}", s);
        Err(t.as_str())?;
        Ok(s.parse::<i32>()?)
    }
}

mod an_object_of_a_static_trait_is_static {
    use std::any::Any;
    fn f(a: &dyn Any) -> bool {
        a.is::<i32>()
    }
    fn g(a: &mut Box<dyn Any>) -> Option<&mut i32> {
        a.downcast_mut()
    }
    fn h<T: Any>(t: &T) -> &dyn Any {
        t
    }
    trait C: Any {
        fn as_any(&self) -> &dyn Any;
    }
    impl C for i32 {
        fn as_any(&self) -> &dyn Any {
            self
        }
    }
    fn k(c: &dyn C) -> Option<&i32> {
        c.as_any().downcast_ref()
    }
    fn b<T: C>(t: T) -> Box<dyn C> {
        Box::new(t)
    }
}

mod errors_are_followed_to_their_sources {
    use std::error::Error;
    use std::fmt;
    #[derive(Debug)]
    struct E(std::num::ParseIntError);
    impl fmt::Display for E {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            self.0.fmt(f)
        }
    }
    impl Error for E {
        fn source(&self) -> Option<&(dyn Error + 'static)> {
            Some(&self.0)
        }
    }
    fn chain(e: &dyn Error) {
        let mut c = e.source();
        while let Some(s) = c {
            println!("{}", s);
            c = s.source();
        }
        let mut d = Some(e);
        while let Some(s) = d {
            d = s.source();
        }
    }
    fn d(e: Box<dyn Error>) -> bool {
        e.downcast_ref::<E>().is_some()
    }
    fn up(e: &Box<dyn Error>) {
        chain(e.as_ref());
        chain(&**e)
    }
}

mod objects_are_cloned_compared_and_upcast {
    trait S {
        fn a(&self) -> f64;
        fn c(&self) -> Box<dyn S>;
    }
    #[derive(Clone)]
    struct Q<T>(T);
    impl<T: Clone + 'static> S for Q<T> {
        fn a(&self) -> f64 {
            1.0
        }
        fn c(&self) -> Box<dyn S> {
            Box::new(self.clone())
        }
    }
    impl Clone for Box<dyn S> {
        fn clone(&self) -> Self {
            self.c()
        }
    }
    fn big(v: &[Box<dyn S>]) -> Option<&dyn S> {
        v.iter().max_by(|a, b| a.a().partial_cmp(&b.a()).unwrap()).map(|b| b.as_ref())
    }
    fn r(v: &[Box<dyn S>]) -> Vec<&dyn S> {
        v.iter().map(|b| &**b).collect()
    }
    impl dyn S {
        fn twice(&self) -> f64 {
            self.a()
        }
    }
    fn t(b: &Box<dyn S>) -> f64 {
        b.twice()
    }
    trait U: S {}
    fn up<'a>(u: &'a dyn U) -> &'a dyn S {
        u
    }
}

mod a_box_is_static_unless_it_says_otherwise {
    fn f(v: &[i32]) -> Box<dyn Iterator<Item = &i32>> {
        Box::new(v.iter()) // error: lifetime
    }
    fn g<F: Fn()>(f: F) -> Box<dyn Fn()> {
        Box::new(f) // error: E0310
    }
    fn h<T: std::fmt::Debug>(x: &i32, t: T) -> Box<dyn std::fmt::Debug + '_> {
        Box::new(t) // error: E0311
    }
}

mod an_objects_lifetime_shortens_in_a_cell {
    trait Sh {}
    fn r<'a>(c: &'a std::cell::RefCell<dyn Sh + 'a>) {}
    fn q(c: &std::cell::RefCell<dyn Sh>) {
        r(c)
    }
    fn k<'a>(
        c: std::rc::Rc<std::cell::RefCell<dyn Sh>>,
    ) -> std::rc::Rc<std::cell::RefCell<dyn Sh + 'a>> {
        c
    }
}

fn main() {}
