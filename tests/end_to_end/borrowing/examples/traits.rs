//! Lifetimes through impls and associated types.

mod bounds_give_associated_types_their_lifetimes {
    fn f<'a, I: Iterator<Item = &'a str>>(mut i: I) -> &'a str {
        i.next().unwrap()
    }
    fn g<'a, I>(i: I) -> Vec<&'a str>
    where
        I: IntoIterator<Item = &'a String>,
    {
        i.into_iter().map(|s| &s[..]).collect()
    }
    fn h<T>(a: &T, b: &T) -> T
    where
        for<'x> &'x T: std::ops::Add<&'x T, Output = T>,
    {
        let c = a + b;
        &c + b
    }
    fn k<T: AsRef<str>>(v: &[T]) -> Vec<&str> {
        v.iter().map(AsRef::as_ref).collect()
    }
}

mod a_lending_iterator_lends_one_item_at_a_time {
    trait L {
        type I<'a>
        where
            Self: 'a;
        fn n<'a>(&'a mut self) -> Option<Self::I<'a>>;
    }
    struct W(Vec<i32>);
    impl L for W {
        type I<'a> = &'a mut [i32];
        fn n<'a>(&'a mut self) -> Option<&'a mut [i32]> {
            Some(&mut self.0)
        }
    }
    fn f(mut w: W) {
        let a = w.n();
        let b = w.n(); // error: E0499
        drop(a);
    }
}

mod a_collection_hands_out_its_iterators {
    struct T<K, V>(Vec<(K, V)>);
    impl<K: Ord, V> T<K, V> {
        fn it(&self) -> impl Iterator<Item = (&K, &V)> {
            self.0.iter().map(|(k, v)| (k, v))
        }
        fn bx<'a>(&'a self) -> Box<dyn Iterator<Item = &'a K> + 'a> {
            Box::new(self.it().map(|x| x.0))
        }
        fn g(&mut self, k: &K) -> Option<&mut V> {
            self.0.iter_mut().find(|e| e.0 == *k).map(|e| &mut e.1)
        }
    }
    impl<'a, K, V> IntoIterator for &'a T<K, V> {
        type Item = &'a (K, V);
        type IntoIter = std::slice::Iter<'a, (K, V)>;
        fn into_iter(self) -> Self::IntoIter {
            self.0.iter()
        }
    }
}

mod parsers_are_closures_through_a_blanket_impl {
    trait P<'a, O> {
        fn p(&self, s: &'a str) -> Option<(&'a str, O)>;
        fn map<F, B>(self, f: F) -> B2<'a, B>
        where
            Self: Sized + 'a,
            O: 'a,
            B: 'a,
            F: Fn(O) -> B + 'a,
        {
            B2(Box::new(map(self, f)))
        }
    }
    impl<'a, F, O> P<'a, O> for F
    where
        F: Fn(&'a str) -> Option<(&'a str, O)>,
    {
        fn p(&self, s: &'a str) -> Option<(&'a str, O)> {
            self(s)
        }
    }
    struct B2<'a, O>(Box<dyn P<'a, O> + 'a>);
    fn map<'a, Q: P<'a, A>, F: Fn(A) -> B, A, B>(q: Q, f: F) -> impl P<'a, B> {
        move |i| q.p(i).map(|(r, a)| (r, f(a)))
    }
    fn lit<'a>(e: &'static str) -> impl P<'a, ()> {
        move |i: &'a str| i.strip_prefix(e).map(|r| (r, ()))
    }
    fn any(i: &str) -> Option<(&str, char)> {
        i.chars().next().map(|c| (&i[1..], c))
    }
    fn pair<'a, A, B>(a: impl P<'a, A>, b: impl P<'a, B>) -> impl P<'a, (A, B)> {
        move |i| a.p(i).and_then(|(r, x)| b.p(r).map(|(r, y)| (r, (x, y))))
    }
    fn t<'a>() -> impl P<'a, char> {
        map(pair(lit("a"), any), |(_, c)| c)
    }
    fn u() {
        let s = String::new();
        t().p(&s);
    }
}

mod a_tree_is_walked_by_iterators {
    struct T<K> {
        k: K,
        l: Option<Box<T<K>>>,
        r: Option<Box<T<K>>>,
    }
    impl<K: Ord> T<K> {
        fn ins(&mut self, k: K) {
            let mut c = self;
            loop {
                let s = if k < c.k { &mut c.l } else { &mut c.r };
                match s {
                    Some(n) => c = n,
                    None => {
                        *s = Some(Box::new(T { k, l: None, r: None }));
                        return;
                    }
                }
            }
        }
        fn it<'a>(&'a self) -> Box<dyn Iterator<Item = &'a K> + 'a> {
            Box::new(
                self.l
                    .iter()
                    .flat_map(|n| n.it())
                    .chain(std::iter::once(&self.k))
                    .chain(self.r.iter().flat_map(|n| n.it())),
            )
        }
        fn from(&self) -> impl Iterator<Item = &K> + '_ {
            let mut st = vec![self];
            std::iter::from_fn(move || {
                let n = st.pop()?;
                st.extend(n.l.as_deref());
                Some(&n.k)
            })
        }
        fn sp(&self) -> impl Iterator<Item = &T<K>> {
            std::iter::successors(Some(self), |n| n.l.as_deref())
        }
    }
}

mod generic_iterators_are_boxed_and_collected {
    fn g<I: Iterator>(i: I) -> Box<dyn Iterator<Item = I::Item>>
    where
        I: 'static,
    {
        Box::new(i)
    }
    fn h<'a, I: IntoIterator + 'a>(i: I) -> Box<dyn Iterator<Item = I::Item> + 'a>
    where
        I::IntoIter: 'a,
    {
        Box::new(i.into_iter())
    }
    fn k<'a, T: 'a, I: Iterator<Item = &'a T>>(i: I) -> Vec<&'a T> {
        i.collect()
    }
    fn m<'a, T: Clone + 'a>(i: impl Iterator<Item = &'a T>) -> Vec<T> {
        i.cloned().collect()
    }
    struct W<'a, T, I: Iterator<Item = &'a T>>(I)
    where
        T: 'a;
    impl<'a, T, I: Iterator<Item = &'a T>> W<'a, T, I> {
        fn n(&mut self) -> Option<&T> {
            self.0.next()
        }
    }
}

mod overloaded_operators_borrow_in_order {
    struct M {
        d: Vec<Vec<f64>>,
    }
    impl std::ops::Index<(usize, usize)> for M {
        type Output = f64;
        fn index(&self, (i, j): (usize, usize)) -> &f64 {
            &self.d[i][j]
        }
    }
    impl std::ops::IndexMut<(usize, usize)> for M {
        fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut f64 {
            &mut self.d[i][j]
        }
    }
    fn f(m: &mut M) {
        m[(0, 0)] += m[(1, 1)] * 2.0;
        m[(0, 1)] = m[(1, 0)];
        m.d[0][0] -= m.d[1][1];
        m.d[0] = m.d[1].clone();
        let (a, b) = m.d.split_at_mut(1);
        a[0][0] = b[0][0];
        (m.d[0][0], m.d[1][1]) = (m.d[1][1], m.d[0][0]);
    }
    impl<'a, 'b> std::ops::Add<&'b M> for &'a M {
        type Output = M;
        fn add(self, o: &M) -> M {
            M { d: vec![] }
        }
    }
    impl std::ops::AddAssign<f64> for M {
        fn add_assign(&mut self, _: f64) {}
    }
    fn g(mut a: M) {
        a = &a + &a;
        a += a.d[0][0];
        let mut s = String::new();
        s = s + "a";
        let mut v = vec![1];
        v[0] += &1;
        if v == v {}
    }
}

mod conversions_keep_their_lifetimes {
    trait V {
        type O;
        fn v(&mut self, e: &E) -> Self::O;
        fn name(&self) -> &str {
            "v"
        }
        fn it(&self) -> impl Iterator<Item = u8> {
            self.name().bytes()
        }
    }
    enum E {
        L,
        P(Box<E>, Box<E>),
    }
    struct Co<'a>(&'a mut Vec<i32>);
    impl V for Co<'_> {
        type O = ();
        fn v(&mut self, e: &E) {
            if let E::P(a, b) = e {
                self.v(a);
                Co(self.0).v(b);
                self.0.push(1)
            }
        }
        fn it(&self) -> impl Iterator<Item = u8> {
            self.0.iter().map(|x| *x as u8)
        }
    }
    impl<'a> From<&'a mut Vec<i32>> for Co<'a> {
        fn from(v: &'a mut Vec<i32>) -> Self {
            Self(v)
        }
    }
    impl<'a> TryFrom<&'a str> for R<'a> {
        type Error = &'static str;
        fn try_from(s: &'a str) -> Result<Self, Self::Error> {
            Ok(R(s))
        }
    }
    struct R<'a>(&'a str);
    impl<'a> std::ops::Deref for R<'a> {
        type Target = str;
        fn deref(&self) -> &str {
            self.0
        }
    }
    impl<'a> FromIterator<&'a str> for R<'a> {
        fn from_iter<I: IntoIterator<Item = &'a str>>(i: I) -> Self {
            R(i.into_iter().next().unwrap())
        }
    }
    fn f(s: &str) -> Result<R, &'static str> {
        let r: R = s.try_into()?;
        Ok(s.lines().collect())
    }
    fn i<'a>(s: impl Into<std::borrow::Cow<'a, str>>) -> std::borrow::Cow<'a, str> {
        s.into()
    }
}

mod a_conversion_carries_a_loan {
    struct R<'a>(&'a str);
    impl<'a> From<&'a str> for R<'a> {
        fn from(s: &'a str) -> Self {
            R(s)
        }
    }
    fn f() -> R<'static> {
        let s = String::new();
        s.as_str().into() // error: E0515
    }
}

mod a_question_mark_carries_a_loan {
    fn f() -> Result<i32, &'static str> {
        let s = String::new();
        Err(s.as_str())?; // error: E0515
        Ok(1)
    }
}

mod a_method_cannot_ask_for_a_longer_self {
    struct I<'a>(&'a mut [i32]);
    impl<'a> Iterator for I<'a> {
        type Item = &'a mut i32;
        fn next(&'a mut self) -> Option<&'a mut i32> { // error: E0308
            self.0.first_mut()
        }
    }
}

mod a_method_may_be_more_general_than_its_trait {
    trait T {
        fn n(&self) -> &str;
        fn p<'a>(&self, a: &'a str, b: &'a str) -> &'a str;
        fn q<'a, 'b: 'a, X: 'a>(x: &'b X) -> &'a X;
        fn r<X: 'static>(&self, x: X) -> Box<dyn std::any::Any>;
        fn f(&self, g: &dyn Fn(&str) -> &str, h: impl Fn(&i32));
        fn b<'a>(&'a self) -> Box<dyn Iterator<Item = &'a u8> + 'a>;
    }
    impl<'s, U> T for &'s U {
        fn n(&self) -> &'static str {
            ""
        }
        fn p<'c, 'd>(&self, a: &'c str, b: &'d str) -> &'c str {
            a
        }
        fn q<'c, 'd: 'c, Y: 'c>(x: &'d Y) -> &'c Y {
            x
        }
        fn r<X: 'static>(&self, x: X) -> Box<dyn std::any::Any> {
            Box::new(x)
        }
        fn f(&self, g: &dyn Fn(&str) -> &str, h: impl Fn(&i32)) {}
        fn b(&self) -> Box<dyn Iterator<Item = &u8> + '_> {
            Box::new([].iter())
        }
    }
    struct R<'a>(&'a str);
    impl<'a> AsRef<str> for R<'a> {
        fn as_ref(&self) -> &'a str {
            self.0
        }
    }
    impl std::fmt::Display for R<'_> {
        fn fmt<'x>(&self, f: &mut std::fmt::Formatter<'x>) -> std::fmt::Result {
            Ok(())
        }
    }
    impl<'a> From<&'a String> for R<'a> {
        fn from(s: &String) -> R {
            R(s)
        }
    }
    impl<'a, 'b> PartialEq<R<'b>> for R<'a> {
        fn eq(&self, o: &R) -> bool {
            true
        }
    }
    impl std::ops::Add for R<'_> {
        type Output = Self;
        fn add(self, o: Self) -> Self {
            o
        }
    }
    impl<'a> std::iter::Sum<&'a R<'a>> for i64 {
        fn sum<I: Iterator<Item = &'a R<'a>>>(i: I) -> i64 {
            0
        }
    }
    impl std::str::FromStr for R<'static> {
        type Err = &'static str;
        fn from_str(s: &str) -> Result<Self, &'static str> {
            Err("")
        }
    }
}

mod a_method_cannot_fix_an_arguments_lifetime {
    struct R<'a>(&'a str);
    impl<'a> std::str::FromStr for R<'a> {
        type Err = ();
        fn from_str(s: &'a str) -> Result<Self, ()> { // error: E0308
            Ok(R(s))
        }
    }
}

fn main() {}
