//! The lifetimes, variance and destructors of the library's types.

mod a_loan_ends_in_the_arm_that_does_not_use_it {
    use std::collections::HashMap;
    fn f(m: &mut HashMap<i32, String>) {
        match m.get_mut(&1) {
            Some(s) => s.push('a'),
            None => {
                m.insert(1, String::new());
            }
        }
        *m.entry(2).or_default() += "a";
        let mut w: HashMap<&str, Vec<&str>> = HashMap::new();
        let t = String::new();
        for x in t.split(' ') {
            w.entry(x).or_insert_with(Vec::new).push(x);
        }
        let k = String::new();
        let r = w.get(k.as_str());
    }
}

mod iterators_have_no_destructors {
    use std::collections::*;
    fn f(
        mut a: BTreeMap<i32, i32>,
        mut b: HashMap<i32, i32>,
        mut c: BTreeSet<i32>,
        mut d: HashSet<i32>,
        mut e: VecDeque<i32>,
        mut g: LinkedList<i32>,
        mut h: BinaryHeap<i32>,
    ) {
        if let Some((&k, _)) = a.iter().next() {
            a.remove(&k);
        }
        if let Some((&k, _)) = a.range(1..).next() {
            a.remove(&k);
        }
        if let Some(&k) = a.keys().next() {
            a.remove(&k);
        }
        if let Some(k) = a.values_mut().next() {
            a.clear();
        }
        if let Some((&k, _)) = b.iter().next() {
            b.remove(&k);
        }
        if let Some(&k) = c.iter().next() {
            c.remove(&k);
        }
        if let Some(&k) = d.iter().next() {
            d.remove(&k);
        }
        if let Some(&k) = e.iter().next() {
            e.clear();
        }
        if let Some(&k) = g.iter().next() {
            g.clear();
        }
        if let Some(&k) = h.iter().next() {
            h.clear();
        }
        let u = c.union(&c);
        let x = c.difference(&c);
        c.clear();
        let u = d.union(&d);
        let y = d.intersection(&d);
        d.clear();
        let en = b.entry(1);
        b.clear();
        let en = a.entry(1);
        a.clear();
    }
}

mod a_drain_has_a_destructor {
    fn f() {
        let mut v = vec![1];
        let d = v.drain(..);
        v.push(1); // error: E0499
    }
}

mod a_cow_is_covariant {
    use std::borrow::Cow;
    fn f(s: &str) -> Cow<str> {
        if s.is_empty() {
            Cow::Borrowed(s)
        } else {
            s.replace("a", "b").into()
        }
    }
    fn g<'a>(c: Cow<'static, str>) -> Cow<'a, str> {
        c
    }
}

mod a_pattern_is_not_part_of_the_result {
    fn f<'a>(t: &'a str, p: &str) -> Vec<&'a str> {
        t.lines()
            .filter(|l| l.contains(p))
            .flat_map(|l| l.split(p))
            .map(|l| l.trim_start_matches(p))
            .collect()
    }
}

mod maps_hold_references_and_are_covariant {
    use std::collections::*;
    fn f<'a>(g: &HashMap<&'a str, Vec<&'a str>>, s: &'a str) -> Vec<&'a str> {
        let mut seen = HashSet::new();
        let mut q = VecDeque::from([s]);
        let mut o = vec![];
        while let Some(n) = q.pop_front() {
            if !seen.insert(n) {
                continue;
            }
            o.push(n);
            for &m in g.get(n).into_iter().flatten() {
                q.push_back(m);
            }
            for m in &g[n] {
                q.push_back(m);
            }
        }
        o
    }
    fn top(t: &str) -> Vec<(&str, usize)> {
        let mut c = BTreeMap::new();
        for w in t.split_whitespace() {
            *c.entry(w).or_insert(0) += 1;
        }
        let mut v: Vec<_> = c.into_iter().collect();
        v.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(b.0)));
        v.sort_by_key(|&(w, _)| w);
        v
    }
    fn look<'m>(m: &'m HashMap<String, String>, k: &str) -> &'m str {
        m.get(k).map(String::as_str).unwrap_or("")
    }
    fn ix<'m>(m: &'m HashMap<String, i32>) -> &'m i32 {
        let k = String::new();
        &m[&k]
    }
    fn co<'a>(
        m: HashMap<&'static str, BTreeSet<&'static str>>,
        l: LinkedList<&'static str>,
        h: BinaryHeap<&'static str>,
        r: std::rc::Rc<&'static str>,
        w: std::rc::Weak<&'static str>,
    ) -> (
        HashMap<&'a str, BTreeSet<&'a str>>,
        LinkedList<&'a str>,
        BinaryHeap<&'a str>,
        std::rc::Rc<&'a str>,
        std::rc::Weak<&'a str>,
    ) {
        (m, l, h, r, w)
    }
    fn st(m: &HashSet<&'static str>) -> bool {
        let s = String::new();
        m.contains(&s.as_str()) || m.contains(s.as_str()) || ["a"].contains(&&*s)
    }
    fn bt(m: &BTreeMap<String, i32>) -> Option<&i32> {
        let k = String::new();
        m.range(k.clone()..).next().map(|x| x.1).or(m.get(&k))
    }
}

mod cells_lend_their_contents_and_make_cycles {
    use std::cell::*;
    use std::rc::*;
    struct N {
        p: RefCell<Weak<N>>,
        c: RefCell<Vec<Rc<N>>>,
    }
    impl N {
        fn k(&self) -> Ref<Vec<Rc<N>>> {
            self.c.borrow()
        }
        fn one(&self) -> Ref<'_, Rc<N>> {
            Ref::map(self.c.borrow(), |v| &v[0])
        }
        fn m(&self) -> RefMut<'_, Rc<N>> {
            RefMut::map(self.c.borrow_mut(), |v| &mut v[0])
        }
    }
    fn f(n: Rc<N>) -> usize {
        let x = n.c.borrow().len();
        x
    }
    struct Cy<'a> {
        n: Cell<Option<&'a Cy<'a>>>,
        v: RefCell<Vec<&'a Cy<'a>>>,
    }
    fn g() {
        let a = Cy { n: Cell::new(None), v: RefCell::new(vec![]) };
        let b = Cy { n: Cell::new(Some(&a)), v: RefCell::new(vec![&a]) };
        a.n.set(Some(&b));
        a.v.borrow_mut().push(&b);
    }
}

mod a_guard_is_borrowed_as_a_whole {
    use std::cell::*;
    struct P {
        a: Vec<i32>,
        b: Vec<i32>,
    }
    fn f(c: &RefCell<P>) {
        let mut p = c.borrow_mut();
        for x in &p.a {
            p.b.push(*x); // error: E0502
        }
        let q = &mut *p;
        for x in &q.a {
            q.b.push(*x);
        }
    }
}

mod readers_and_writers_are_reborrowed {
    use std::io::*;
    fn f() -> Result<()> {
        let mut out = BufWriter::new(stdout().lock());
        let mut s = String::new();
        stdin().read_to_string(&mut s)?;
        let mut it = s.split_whitespace();
        let mut next = || it.next().unwrap();
        let a = next();
        let b = next();
        writeln!(out, "{}{}", a, b)?;
        for l in stdin().lock().lines() {
            let l = l?;
        }
        let o = stdout();
        let mut o = o.lock();
        w(&mut o);
        w(&mut out);
        let mut v = vec![];
        w(&mut v);
        v.len();
        Ok(())
    }
    fn w(o: &mut dyn Write) {
        w(o);
        w(o);
        w2(o);
        w2(o)
    }
    fn w2<W: Write + ?Sized>(o: &mut W) {
        write!(o, "a");
        write!(o, "b");
    }
}

mod a_chain_of_adaptors_carries_a_loan {
    fn f() {
        let v: Vec<&str>;
        {
            let s = String::new();
            v = s.split(' ').map(|x| x.trim()).filter(|x| x.len() > 1).rev().collect(); // error: E0597
        }
        v.len();
    }
}

mod a_maximum_carries_a_loan {
    fn f() {
        let mut v = vec![1];
        let m = v.iter().enumerate().max_by_key(|p| p.1).map(|p| p.1);
        v.clear(); // error: E0502
        m.unwrap();
    }
}

mod owned_results_carry_none {
    fn f() {
        let mut v = vec![1];
        let m: i32 = v.iter().sum();
        let n = v.iter().copied().max();
        let c: Vec<i32> = v.iter().map(|x| x + 1).collect();
        let s: String = ["a"].iter().cloned().collect();
        let mut w = vec![];
        w.extend(v.iter().cloned());
        let mut z: Vec<i32> = vec![];
        z.extend(&v);
        let j = [s.as_str()].join(",");
        let k = [&v[..], &v[..]].concat();
        drop(s);
        v.clear();
        drop((m, n, c, w, z, j, k));
    }
}

mod a_map_cannot_change_while_it_is_iterated {
    fn f() {
        let mut m = std::collections::HashMap::new();
        m.insert(1, 2);
        for (k, v) in &m {
            m.remove(k); // error: E0502
        }
    }
}

mod entries_and_elements_keep_their_collection_borrowed {
    fn f() {
        let mut m = std::collections::BTreeMap::new();
        m.insert(1, 2);
        let a = m.get_mut(&1).unwrap();
        let b = m.entry(2).or_insert(1); // error: E0499
        *a += *b;
        let mut q = std::collections::VecDeque::from([1]);
        let x = q.front();
        q.pop_back(); // error: E0502
        x.unwrap();
    }
}

mod pieces_keep_their_whole_borrowed {
    fn f() {
        let mut s = String::new();
        let c = s.chars().rev().peekable();
        s.push('a'); // error: E0502
        c.count();
        let l = s.lines().next();
        s.clear(); // error: E0502
        l.unwrap();
        let mut v = vec![1];
        let w = v.chunks_mut(1).next().unwrap();
        v.len(); // error: E0502
        w[0] = 1;
        let i = v.iter_mut().zip(0..);
        v.push(1); // error: E0499
        i.count();
    }
}

mod a_buffered_writer_uses_its_target_when_dropped {
    fn f() {
        let mut b = std::io::BufWriter::new(Vec::new());
        let mut v = vec![];
        let mut w = std::io::BufWriter::new(&mut v);
        std::io::Write::flush(&mut w);
        v.len(); // error: E0502
    }
}

mod a_drain_implies_that_its_elements_outlive_it {
    fn f<T>(v: &mut Vec<T>) -> Box<dyn Iterator<Item = T> + '_> {
        Box::new(v.drain(..))
    }
    fn g<'a, T>(d: std::vec::Drain<'a, T>) -> Box<dyn Iterator<Item = T> + 'a> {
        Box::new(d)
    }
}

fn main() {}
