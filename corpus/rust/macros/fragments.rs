macro_rules! show {
    ($($value:expr),* $(,)?) => { $(println!("{} = {:?}", stringify!($value), $value);)* };
}

macro_rules! square { ($x:expr) => { $x * $x }; }
macro_rules! pair { ($t:ty) => { ($t, $t) }; }
macro_rules! small { ($low:literal, $high:expr) => { $low..=$high }; }
macro_rules! tally { () => { 0usize }; ($head:tt $($tail:tt)*) => { 1usize + tally!($($tail)*) }; }

macro_rules! record {
    ($(#[$note:meta])* $v:vis struct $name:ident<$life:lifetime> { $($field:ident: $t:ty = $value:expr),+ }) => {
        $(#[$note])*
        $v struct $name<$life> { $($field: $t),+ }
        impl<$life> $name<$life> {
            fn new() -> Self { Self { $($field: $value),+ } }
            getters! { $($field $t;)+ }
        }
    };
}

macro_rules! getters {
    ($($field:ident $t:ty;)*) => { $(fn $field(&self) -> &$t { &self.$field })* };
}

record! {
    #[derive(Debug)]
    pub(crate) struct Settings<'a> { name: &'a str = "x", sizes: Vec<Option<u8>> = vec![Some(1), None] }
}

macro_rules! table {
    ($($row:ident: [$($cell:expr),*]);*) => { [$((stringify!($row), 0 $(+ $cell)*)),*] };
}

macro_rules! run {
    ($($s:stmt);* => $b:block) => {{ $($s;)* $b }};
}

macro_rules! when {
    ($value:expr, $p:pat => $then:expr) => { match $value { $p => $then, _ => -1 } };
}

macro_rules! items { ($($i:item)*) => { $($i)* }; }
items! {
    const LIMIT: i32 = { 3 };
    fn apply<F: Fn(i32, i32) -> i32>(f: F) -> i32 { f(LIMIT, 4) }
}

macro_rules! call { ($f:path, $($arg:expr)?) => { $f($($arg)?) }; }

macro_rules! define {
    ($name:ident, $factor:expr) => { macro_rules! $name { ($x:expr) => { $x * $factor }; } };
}
define!(triple, 1 + 2);

fn main() {
    let both: pair!(u8) = (1, 2);
    show!(square!(1 + 2), both, tally!(a (b c) 'd' =>), triple!(2),);
    show!(apply(|a, b| a + b), Vec::<(u8, u8)>::new().len(), if both.0 < 2 { 1 } else { 2 }, -2i32.pow(2));
    show!(Settings::new(), Settings::new().sizes());
    println!("{:?}", table!(a: [1, 2]; b: []; c: [3]));
    println!("{}", run!(let x = 2; let y: i32 = x + 1 => { x * y }));
    println!("{} {}", when!(Some(4), Some(n @ (3 | 4)) => n), when!(-2, small!(-3, -1) | 5 => 0));
    println!("{:?} {:?}", call!(String::new,), call!(Some, 1));
    println!(concat!("{} ", 1, ' ', -2.5, " ", true, " ", stringify!(a::b<c>, d . e)), line!());
    println!("{} {}", module_path!(), cfg!(test));
}
