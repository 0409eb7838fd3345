//! Values that pass between the interpreter and compiled code.

use std::cell::RefCell;
use std::rc::Rc;

use frontdoor_core::MemoryHost;
use frontdoor_driver::{Backend, Collection, Excerpt, Format, Timings};
use frontdoor_session::{Action, Answer, Interrupter, Response, Session, Surroundings};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::library::{LANGUAGES, compiling, input};

/// How many values each seed gives.
const CASES: usize = 12;

fn open(file: &str, text: &str, collection: Collection) -> Session<'static> {
    let surroundings = Surroundings {
        languages: &LANGUAGES,
        backend: Backend::Cpu,
        collection,
        host: Rc::new(RefCell::new(MemoryHost::default())),
        read_file: |path| std::fs::read(path),
        interrupter: Interrupter::default(),
    };
    let (session, response) =
        Session::open(surroundings, &input(file, text), "entry", &mut Timings::default()).unwrap();
    answer(&session, response);
    session
}

fn answer(session: &Session, Response { diagnostics, result, .. }: Response) -> Answer {
    let shown = session.sources().render(&diagnostics, Format::Human { color: false });
    result.unwrap_or_else(|failure| panic!("{failure}\n{shown}"))
}

fn show(session: &mut Session, entry: &str) -> String {
    let excerpt =
        Excerpt { path: "entry".into(), file: entry.as_bytes().into(), range: 0..entry.len() };
    let response = session.perform(&Action::Show, &excerpt, &mut Timings::default()).unwrap();
    let Answer::Value { text, .. } = answer(session, response) else {
        panic!("{entry} has no value")
    };
    text
}

#[derive(Clone, Debug)]
enum Ty {
    Int,
    Wide,
    Float,
    Text,
    /// A type that is made of others.
    Made(Form, Vec<Ty>),
}

#[derive(Clone, Copy, Debug)]
enum Form {
    Tuple,
    Record,
    Sum,
    Sequence,
    Function,
    Delayed,
}

/// A value, as the source of each language has it, and as the renderers describe it.
#[derive(Clone, Debug)]
struct Sample {
    written: [String; 2],
    description: String,
}

/// How a language writes things. `$0` and `$1` stand for the parts.
struct Dialect {
    /// Which of a sample's spellings is its own.
    index: usize,
    file: &'static str,
    /// Declares the types, and `through`, which applies a function.
    preamble: &'static str,
    /// Defines `$0` as `$1`.
    define: &'static str,
    identity: &'static str,
    /// A function from a value to its description, given those for its parts.
    renderer: fn(&Ty) -> &'static str,
}

const OCAML: Dialect = Dialect {
    index: 0,
    file: "values.ml",
    preamble: "type ('a, 'b) record = { a : 'a; mutable b : 'b }\n\
               type ('a, 'b) sum = N | L of 'a | R of 'b * 'a\n\
               let through f x = f x\n",
    define: "let $0 = $1\n",
    identity: "(fun x -> x)",
    renderer: |ty| match ty {
        Ty::Int => "string_of_int",
        Ty::Wide => "Int64.to_string",
        Ty::Float => "(fun x -> string_of_int (int_of_float (x *. 8.)))",
        Ty::Text => "(fun s -> s ^ \"!\")",
        Ty::Made(Form::Tuple, _) => "(fun (a, b) -> $0 a ^ \",\" ^ $1 b)",
        Ty::Made(Form::Record, _) => "(fun r -> $0 r.a ^ \"&\" ^ $1 r.b)",
        Ty::Made(Form::Sum, _) => {
            "(function N -> \"N\" | L a -> \"L\" ^ $0 a | R (b, a) -> \"R\" ^ $1 b ^ $0 a)"
        }
        Ty::Made(Form::Sequence, _) => {
            "(fun xs -> Array.fold_left (fun s x -> s ^ $0 x ^ \";\") \"\" xs)"
        }
        Ty::Made(Form::Function, _) => "(fun f -> $0 (f 1 2))",
        Ty::Made(Form::Delayed, _) => "(fun l -> $0 (Lazy.force l))",
    },
};

const HASKELL: Dialect = Dialect {
    index: 1,
    file: "Values.hs",
    preamble: "data Record a b = Record { a :: a, b :: !b }\n\
               data Sum a b = N | L a | R b a\n\
               through f x = f x\n",
    define: "$0 = $1\n",
    identity: "(\\x -> x)",
    renderer: |ty| match ty {
        Ty::Int => "(\\n -> show (n :: Int))",
        Ty::Wide => "(\\n -> show (n :: Int))",
        Ty::Float => "(\\x -> show (round (x * 8 :: Double) :: Int))",
        Ty::Text => "(++ \"!\")",
        Ty::Made(Form::Tuple, _) => "(\\(x, y) -> $0 x ++ \",\" ++ $1 y)",
        Ty::Made(Form::Record, _) => "(\\r -> $0 (a r) ++ \"&\" ++ $1 (b r))",
        Ty::Made(Form::Sum, _) => {
            "(\\s -> case s of { N -> \"N\"; L x -> 'L' : $0 x; R y x -> 'R' : $1 y ++ $0 x })"
        }
        Ty::Made(Form::Sequence, _) => "(\\xs -> concat [$0 x ++ \";\" | x <- xs])",
        Ty::Made(Form::Function, _) => "(\\f -> $0 (f (1 :: Int) (2 :: Int)))",
        Ty::Made(Form::Delayed, _) => "(\\p -> $0 (fst p))",
    },
};

fn fill<'a>(format: &str, parts: impl IntoIterator<Item = &'a str>) -> String {
    (0..)
        .zip(parts)
        .fold(format.into(), |text, (index, part)| text.replace(&format!("${index}"), part))
}

impl Dialect {
    fn render(&self, ty: &Ty) -> String {
        let parts = if let Ty::Made(_, parts) = ty { &parts[..] } else { &[] };
        let parts = Vec::from_iter(parts.iter().map(|part| self.render(part)));
        fill((self.renderer)(ty), parts.iter().map(String::as_str))
    }
}

fn types() -> impl Strategy<Value = Ty> {
    use Form::*;
    let leaves = prop::sample::select(vec![Ty::Int, Ty::Wide, Ty::Float, Ty::Text]);
    let forms = || prop::sample::select(vec![Tuple, Record, Sum, Sequence, Function, Delayed]);
    let made = move |part| (forms(), vec(part, 2)).prop_map(|(form, parts)| Ty::Made(form, parts));
    made(leaves.prop_recursive(3, 24, 2, made).boxed())
}

fn samples(ty: &Ty) -> BoxedStrategy<Sample> {
    let leaf = |written, description| Sample { written, description };
    let (form, parts) = match ty {
        Ty::Int => {
            return any::<i32>()
                .prop_map(move |n| leaf([0, 1].map(|_| format!("({n})")), n.to_string()))
                .boxed();
        }
        Ty::Wide => {
            return any::<i64>()
                .prop_map(move |n| leaf([format!("({n}L)"), format!("({n})")], n.to_string()))
                .boxed();
        }
        Ty::Float => {
            let eighths = move |n| {
                leaf([0, 1].map(|_| format!("({:?})", f64::from(n) / 8.0)), format!("{n}"))
            };
            return any::<i16>().prop_map(eighths).boxed();
        }
        Ty::Text => {
            return "[a-z ]{0,9}"
                .prop_map(move |s| leaf([0, 1].map(|_| format!("{s:?}")), s + "!"))
                .boxed();
        }
        Ty::Made(form, parts) => (*form, parts),
    };
    let pair = |formats: [&'static str; 3]| {
        let join = move |(a, b): (Sample, Sample)| Sample {
            written: [0, 1].map(|it| fill(formats[it], [&*a.written[it], &b.written[it]])),
            description: fill(formats[2], [&*a.description, &b.description]),
        };
        (samples(&parts[0]), samples(&parts[1])).prop_map(join).boxed()
    };
    match form {
        Form::Tuple => pair(["($0, $1)", "($0, $1)", "$0,$1"]),
        Form::Record => pair(["{ a = $0; b = $1 }", "(Record $0 $1)", "$0&$1"]),
        Form::Sum => prop_oneof![
            pair(["N", "N", "N"]),
            pair(["(L $0)", "(L $0)", "L$0"]),
            pair(["(R ($1, $0))", "(R $1 $0)", "R$1$0"]),
        ]
        .boxed(),
        Form::Function => pair([
            "(let v = $0 in fun m n -> if m < n then v else assert false)",
            "(let v = $0 in \\m n -> if m < (n :: Int) then v else undefined)",
            "$0",
        ]),
        // The second half must cross without being evaluated.
        Form::Delayed => {
            pair(["(lazy (through (fun () -> $0) ()))", "(through id $0, undefined)", "$0"])
        }
        Form::Sequence => {
            let join = |items: Vec<Sample>| {
                let all = |it: usize, gap| {
                    Vec::from_iter(items.iter().map(|x| &*x.written[it])).join(gap)
                };
                let written = [format!("[|{}|]", all(0, "; ")), format!("[{}]", all(1, ", "))];
                Sample {
                    written,
                    description: items.iter().map(|it| it.description.clone() + ";").collect(),
                }
            };
            vec(samples(&parts[0]), 0..4).prop_map(join).boxed()
        }
    }
}

/// `FRONTDOOR_SEEDS=10..90` tries other seeds than the usual ones.
fn values_cross_and_come_back(dialect: &Dialect) {
    let seeds = std::env::var("FRONTDOOR_SEEDS").unwrap_or("0..2".into());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let mut runner =
            TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
        let case = types().prop_flat_map(|ty| (Just(dialect.render(&ty)), samples(&ty)));
        let cases = vec(case, CASES).new_tree(&mut runner).unwrap().current();
        let mut text = dialect.preamble.to_owned();
        for (index, (render, Sample { written, .. })) in cases.iter().enumerate() {
            let value = format!("(let v = {} in through (fun _ -> v) ({render} v))", written[0]);
            let value = [value, format!("(\\v -> const v ({render} v)) {}", written[1])];
            text += &fill(dialect.define, [&*format!("render{index}"), render]);
            text += &fill(dialect.define, [&*format!("value{index}"), &value[dialect.index]]);
        }
        let mut session = open(dialect.file, &text, Collection::Always);
        for (index, (render, Sample { written, description })) in cases.iter().enumerate() {
            let (written, identity) = (&written[dialect.index], dialect.identity);
            let outwards = format!("{render} value{index}");
            let inwards = format!("render{index} {written}");
            let both = format!("{render} (through {identity} {written})");
            for entry in [outwards, inwards, both] {
                assert_eq!(
                    show(&mut session, &entry),
                    format!("{description:?}"),
                    "seed {seed}: {entry}"
                );
            }
        }
    }
}

#[test]
fn random_values_cross_and_come_back_in_an_eager_language() {
    compiling(|| values_cross_and_come_back(&OCAML));
}

#[test]
fn random_values_cross_and_come_back_in_a_lazy_language() {
    compiling(|| values_cross_and_come_back(&HASKELL));
}

#[test]
fn calls_that_each_give_a_fresh_array_leave_memory_flat() {
    compiling(|| {
        let mut session = open("fresh.ml", "let fresh n = Array.make 1000 n", Collection::WhenFull);
        let mut calls = |count: usize| {
            let sum = format!(
                "let s = ref 0 in for i = 1 to {count} do s := !s + (fresh 1).(9) done; !s"
            );
            assert_eq!(show(&mut session, &sum), count.to_string());
            session.memory_bytes()
        };
        assert_eq!(calls(5_000), calls(100_000));
    });
}

#[test]
fn tail_calls_between_the_two_sides_take_no_stack() {
    compiling(|| {
        let mut session = open("bounce.ml", "let bounce f n = f (n - 1)", Collection::WhenFull);
        let entry = "let rec go n = if n = 0 then 7 else bounce go n in go 1_500_000";
        assert_eq!(show(&mut session, entry), "7");
    });
}
