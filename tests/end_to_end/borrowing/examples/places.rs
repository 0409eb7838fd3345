//! Moves, initialisation and mutability.

mod a_map_cannot_be_assigned_by_index {
    use std::collections::HashMap;
    fn f(m: &mut HashMap<i32, i32>) {
        m[&1] = 2; // error: E0594
    }
}

mod an_rc_gives_no_mutable_access {
    fn f(r: std::rc::Rc<String>) {
        r.push('a'); // error: E0596
    }
}

mod nothing_moves_out_of_an_rc {
    fn f(r: std::rc::Rc<String>) -> String {
        *r // error: E0507
    }
}

mod nothing_moves_out_of_a_slice {
    fn f(r: &[String]) -> String {
        r[0] // error: E0508
    }
}

mod nothing_moves_out_of_a_vector {
    fn f(r: Vec<String>) -> String {
        r[0] // error: E0507
    }
}

mod a_guard_cannot_change_the_scrutinee {
    fn f(mut x: Option<i32>) {
        match x {
            None => {}
            Some(_)
                if {
                    x = None; // error: E0510
                    false
                } => {}
            _ => {}
        }
    }
}

mod a_guard_cannot_move_a_binding {
    fn f(x: Option<String>) {
        match x {
            Some(s)
                if {
                    drop(s); // error: E0507
                    false
                } => {}
            _ => {}
        }
    }
}

mod the_parts_of_a_slice_pattern_are_disjoint {
    fn f(v: &mut [String]) {
        if let [a, r @ .., b] = v {
            std::mem::swap(a, b);
            r.reverse();
            a.push('a');
        }
    }
    fn g(v: [String; 3]) {
        let [a, r @ ..] = v;
        drop(a);
        drop(r);
    }
    fn h(v: [String; 3]) {
        let [a, ..] = v;
        let [_, r @ ..] = v;
    }
}

mod indices_are_not_compared {
    fn f(v: &mut [i32]) {
        let a = &mut v[0];
        let b = &mut v[1]; // error: E0499
        *a = *b;
    }
}

mod assignment_follows_conditions_and_jumps {
    fn f(c: bool) {
        let x;
        if c && {
            x = 1;
            true
        } {
            println!("{}", x);
        }
        let y;
        loop {
            if c {
                y = 1;
                break;
            }
        }
        println!("{}", y);
        let z;
        let Some(q) = Some(1) else { return };
        z = q;
        let w = 'a: {
            if c {
                break 'a &z;
            }
            &y
        };
    }
}

mod a_struct_is_not_initialised_by_fields {
    struct P {
        a: i32,
    }
    fn f() {
        let p: P;
        p.a = 1; // error: E0381
    }
}

mod nothing_moves_out_of_a_static {
    static S: String = String::new();
    fn f() -> String {
        S // error: E0507
    }
}

mod a_static_is_immutable {
    static S: i32 = 1;
    fn f() {
        S = 2; // error: E0594
    }
}

mod several_mutable_borrows_blame_the_declaration {
    fn f() {
        let v = vec![1]; // error: E0596
        v.push(1);
        v.push(2);
    }
}

mod a_for_loop_consumes_its_collection {
    fn f(v: Vec<String>) {
        for s in v {}
        println!("{:?}", v); // error: E0382
    }
}

mod replacing_a_box_frees_its_contents {
    fn f() {
        let mut b = Box::new(1);
        let r = &*b;
        b = Box::new(2); // error: E0506
        drop(r);
        let c = Box::new((String::new(), String::new()));
        let (x, y) = *c;
    }
}

mod a_mutable_reference_moves_unless_it_is_reborrowed {
    fn f(x: &mut i32) {
        let y = x;
        *x = 1; // error: E0382
    }
    fn g(x: &mut i32) {
        let y: &mut i32 = x;
        *x = 1;
        for _ in 0..2 {
            g(x)
        }
        let t = (x,);
    }
    fn h(v: &mut Vec<i32>) {
        for _ in v {}
        v.len(); // error: E0382
    }
    fn k(o: Option<&mut i32>) {
        for _ in 0..2 {
            if let Some(x) = o { // error: E0382
                *x = 1;
            }
        }
    }
}

mod shared_references_allow_no_change_or_move {
    fn f(x: &mut &mut i32, y: &&mut i32) {
        **x = 1;
        **y = 1; // error: E0594
    }
    fn g(b: Box<i32>) {
        *b = 1; // error: E0594
    }
    fn h(v: &Vec<i32>) {
        for x in v {
            *x = 1; // error: E0594
        }
        v.iter_mut(); // error: E0596
    }
    fn k(o: &Option<String>) -> String {
        o.unwrap() // error: E0507
    }
    fn m(o: &Option<String>) {
        match *o { // error: E0507
            Some(s) => {}
            None => {}
        }
    }
    fn n(v: &Vec<String>) {
        for &s in v {} // error: E0507
    }
}

mod a_pattern_that_moves_out_of_a_borrow_blames_its_scrutinee {
    struct P {
        a: String,
        b: String,
    }
    fn f(p: &P) {
        let P { a, b } = *p; // error: E0507
    }
    fn g(v: Vec<(String, i32)>) {
        v.iter().map(|&(s, n)| s); // error: E0507
    }
}

mod parts_move_and_constants_stay {
    fn f() {
        let a = [String::new(), String::new()];
        let i = 0;
        let b = a[i]; // error: E0508
        let t = (String::new(), 1);
        let (s, n) = t;
        let u = t.1;
        let w = t; // error: E0382
        let x = 5;
        let r = &x;
        x = 6; // error: E0384
        for i in 0..1 {
            i += 1; // error: E0384
        }
    }
}

mod generic_values_and_closures_move {
    fn f<T>(x: T) -> (T, T) {
        (x, x) // error: E0382
    }
    fn g<T: std::ops::Add<Output = T>>(x: T) -> T {
        x + x // error: E0382
    }
    fn h(s: String) {
        let c = move || s.len();
        let d = c;
        c(); // error: E0382
        let n = 1;
        let e = move || n;
        let e2 = e;
        e();
    }
}

mod an_error_in_a_chain_falls_on_its_receiver {
    fn f() {
        let s = String::new();
        let t = s.into_bytes().len();
        let u = s.len(); // error: E0382
        let mut v = vec![1];
        let r = &v;
        let n = v.iter_mut().count(); // error: E0502
        r.len();
    }
}

mod a_call_that_gives_an_empty_enum_does_not_return {
    enum Void {}
    fn v() -> Void {
        loop {}
    }
    fn f(c: bool) -> i32 {
        let x;
        if c {
            x = 1
        } else {
            match v() {}
        }
        let y;
        if c {
            y = 1
        } else {
            v();
        }
        x + y
    }
}

fn main() {}
