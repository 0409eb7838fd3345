//! How long loans last.

mod a_returned_loan_lasts_on_every_path {
    use std::collections::HashMap;
    fn f(m: &mut HashMap<i32, String>) -> &String {
        if let Some(s) = m.get(&1) {
            return s;
        }
        m.insert(1, String::new()); // error: E0502
        &m[&1]
    }
}

mod a_cursor_walks_a_list {
    struct N {
        v: i32,
        next: Option<Box<N>>,
    }
    fn f(mut l: &mut Option<Box<N>>) {
        while let Some(n) = l {
            l = &mut n.next;
        }
        *l = None;
    }
    fn g(l: &mut Option<Box<N>>) {
        let mut prev = None;
        let mut cur = l.take();
        while let Some(mut n) = cur {
            cur = n.next.take();
            n.next = prev;
            prev = Some(n);
        }
        *l = prev;
    }
    fn h(mut l: &mut N) -> &mut N {
        while l.next.is_some() {
            l = l.next.as_mut().unwrap();
        }
        l
    }
    fn k(l: &mut Option<Box<N>>) {
        let mut c = l;
        loop {
            match c {
                Some(n) if n.v > 1 => {
                    *c = n.next.take();
                }
                Some(n) => c = &mut n.next,
                None => break,
            }
        }
    }
}

mod a_mutable_iterator_gives_up_its_slice {
    struct I<'a, T>(&'a mut [T]);
    impl<'a, T> Iterator for I<'a, T> {
        type Item = &'a mut T;
        fn next(&mut self) -> Option<Self::Item> {
            let s = std::mem::take(&mut self.0);
            let (a, b) = s.split_first_mut()?;
            self.0 = b;
            Some(a)
        }
    }
}

mod borrowing_a_value_for_its_own_parameter_locks_it {
    struct L<'a> {
        s: &'a str,
    }
    impl<'a> L<'a> {
        fn w(&'a mut self) {}
    }
    fn f() {
        let mut l = L { s: "" };
        l.w();
        l.w(); // error: E0499
    }
}

mod receivers_are_borrowed_in_two_phases {
    fn f() {
        let mut v = vec![1];
        v.push(v.len());
        let n = v.len();
        v[n - 1] += v[0];
        let mut s = String::new();
        s += &s.clone();
        for c in s.clone().chars() {
            s.push(c);
        }
        let mut it = v.iter().peekable();
        it.next();
        v.push(1);
        let w = s.split(' ').next();
        s.clear();
        let z = v.windows(2).zip(v.chunks(2)).flat_map(|(a, b)| a.iter().chain(b));
        v.clear();
    }
}

mod a_loan_kept_in_a_vector_reaches_the_next_iteration {
    fn f() {
        let mut all = vec![];
        let mut line = String::new();
        loop {
            line.clear(); // error: E0502
            all.push(line.trim());
        }
    }
}

mod a_match_replaces_its_scrutinee {
    enum S {
        A(String),
        B { x: Vec<i32>, y: i32 },
        C,
    }
    impl S {
        fn step(&mut self) {
            *self = match std::mem::replace(self, S::C) {
                S::A(s) if s.is_empty() => S::C,
                S::A(s) => S::A(s + "a"),
                o @ S::B { .. } => o,
                S::C => return,
            };
            match self {
                S::B { y, .. } if *y > 0 => *y -= 1,
                S::B { x, .. } => {
                    let n = x.len();
                    *self = S::A(n.to_string())
                }
                S::A(s) => *self = S::A(s.clone()),
                _ => {}
            }
            match *self {
                S::B { y: 0, .. } => *self = S::C,
                S::A(ref s) | S::A(ref s) if s.len() > self.n() => {}
                _ => self.step(),
            }
        }
        fn n(&self) -> usize {
            0
        }
    }
    fn g(a: Option<String>, b: Option<String>) -> String {
        match (a, b) {
            (Some(x), None) | (None, Some(x)) => x,
            (Some(x), Some(y)) if x < y => x,
            (Some(_), Some(y)) => y,
            p => format!("{:?}", p),
        }
    }
    fn h(a: Result<String, i32>) -> Result<String, i32> {
        if let Ok(ref s) = a {
            s.len();
        }
        match a {
            Err(0) => a,
            Ok(_) if true => a,
            e => e,
        }
    }
    fn k(mut v: Vec<i32>) {
        match v.last() {
            Some(&x) if x > v.pop().unwrap() => {} // error: E0502
            _ => {}
        }
        match v.len() {
            0 => v.push(1),
            n if v.pop().is_some() => {}
            _ => {}
        }
        while let [.., a, b] = v[..] {
            v.pop();
        }
    }
}

fn main() {}
