//! The REPL with piped input, and `eval`.

use super::plugin;
use crate::project::Project;

/// Runs the lines that start with `>` or `|`, and expects the rest: on standard error if they start
/// with `!`, where they need only appear in order.
#[track_caller]
fn converse(project: &Project, words: &str, script: &str) {
    let (mut typed, mut stdout, mut stderr) = (String::new(), String::new(), Vec::new());
    for line in script.trim().lines().map(str::trim) {
        match line.split_at_checked(2) {
            Some(("> " | "| ", entry)) => typed += &format!("{entry}\n"),
            Some(("! ", message)) => stderr.push(message),
            _ => stdout += &format!("{line}\n"),
        }
    }
    let ended = project.piping(&typed, &format!("repl {words}"));
    assert_eq!((ended.status, &ended.stdout), (0, &stdout), "{}", ended.stderr);
    assert_eq!(stderr.is_empty(), ended.stderr.is_empty(), "{}", ended.stderr);
    stderr.into_iter().fold(&*ended.stderr, |rest, message| {
        rest.split_once(message).unwrap_or_else(|| panic!("no {message:?} in {}", ended.stderr)).1
    });
}

/// The results are those of OCaml 4.13's toplevel.
#[test]
fn ocaml_prints_as_its_toplevel_does() {
    let script = r#"
        > type t = { x : float; mutable y : t option };;
        > let v = { x = -1.5; y = None };;
        val v : t = {x = -1.5; y = None}
        > [1.; 0.1; 1e100; 1. /. 3.], [|'\n'|], Some (-1l), "\001\""
        - : float list * char array * int32 option * string = ([1.; 0.1; 1e+100; 0.333333333333333315], [|'\n'|], Some (-1l), "\001\"")
        > let rec f = function
        |   | 0 -> 1
        |   | n -> n * f (n - 1);;
        val f : int -> int = <fun>
        > let l = lazy (f 5);;
        val l : int lazy_t = <lazy>
        > Lazy.force l + 1
        - : int = 121
        > l, Buffer.create 1
        - : int lazy_t * Buffer.t = (lazy 120, <abstr>)
        > exception E of int * string
        > try raise (E (2, "x")) with e -> e
        - : exn = E (2, "x")
        > try List.assoc 1 [] with Not_found -> 0
        - : int = 0
    "#;
    converse(&Project::new(), "--lang ocaml", script);
}

#[test]
fn a_weak_type_is_settled_once_for_all_who_share_it() {
    let script = r#"
        > let alias = cell
        val alias : '_weak1 list ref = {contents = []}
        > cell := [1]; 1 + ""
        ! expected `int`, found `string`
        > cell := [[]]
        - : unit = ()
        > alias := ["a"] :: !alias
        - : unit = ()
        > cell := [[1]]
        ! expected `string`, found `int`
        > !cell
        - : string list list = [["a"]; []]
    "#;
    converse(&Project::of("a.ml", "let cell = ref []"), "a.ml", script);
}

#[test]
fn state_is_shared_and_outlasts_faults_on_either_side() {
    let file = "let log = ref [] let note x = log := x :: !log\n\
                let rec deep n = 1 + deep n\n\
                let guarded f = try f () with Division_by_zero -> 0\n\
                let () = note 1; print_string \"loaded\"";
    let script = r#"
        loaded
        > log := 2 :: !log; note 3; [||].(0)
        ! index out of bounds
        > deep 0
        ! Stack_overflow
        > let rec deeper n = 1 + guarded (fun () -> deeper n) in deeper 0
        ! Stack_overflow
        > let half = (note 4; failwith "midway")
        ! midway
        > half
        ! unknown value `half`
        > guarded (fun () -> 1 / 0), !log
        - : int * int list = (0, [4; 3; 2; 1])
    "#;
    converse(&Project::of("a.ml", file), "a.ml", script);
}

#[test]
fn haskell_sees_a_modules_whole_scope_and_runs_actions() {
    let file = "module Main (main) where\nimport Data.IORef\nimport Control.Exception\n\
                data Secret = Secret Int\ntwice x = x + x\nmain = putStrLn \"main\"\n";
    let script = r#"
        > (twice 2, twice 1.5)
        (4,3.0) :: (Integer, Double)
        > Just (Secret (-1))
        Just (Secret (-1)) :: Maybe Secret
        > r <- newIORef 0
        r :: IORef Integer
        > modifyIORef r (+ 1)
        > readIORef r
        1 :: Integer
        > main
        main
        > f :: Int -> Int
        | f 0 = 1
        | f n = n * f (n - 1)
        f :: Int -> Int
        > let map = f 4
        map :: Int
        > Data.List.map (+ map) [1]
        [25] :: [Int]
        > :type twice
        Num a => a -> a
        > evaluate (div 1 0) `catch` \e -> print (e :: ArithException) >> return 0
        divide by zero
        0 :: Integer
        > head []
        ! Prelude.head: empty list
    "#;
    converse(&Project::of("Main.hs", file), "Main.hs", script);
}

#[test]
fn rust_entries_share_statics_and_outlast_a_panic() {
    let file = "use std::cell::RefCell;\n\
                #[derive(Clone, Copy, Debug)] struct Point { x: i32, y: i32 }\n\
                thread_local! { static PATH: RefCell<Vec<Point>> = RefCell::new(Vec::new()); }\n\
                macro_rules! twice { ($e:expr) => { $e; $e } }\n\
                fn visit(point: Point) { PATH.with(|path| path.borrow_mut().push(point)); }\n\
                fn main() { println!(\"main\"); }";
    let script = r#"
        > let point = Point { x: 1, y: 2 }; twice!(visit(point));
        > PATH.with(|path| { let mut path = path.borrow_mut(); path[0].x += 5; path[2].x })
        ! the len is 2 but the index is 2
        > fn path() -> Vec<Point> {
        |     PATH.with(|path| path.borrow().clone())
        | }
        fn path() -> Vec<Point>
        > path()
        [Point { x: 6, y: 2 }, Point { x: 1, y: 2 }]: Vec<Point>
        > io::load_value::<(u8, Vec<f32>)>("xs.in")
        (7, [0.1]): (u8, Vec<f32>)
        > let kept = 1;
        ! outlasts its entry
    "#;
    converse(&Project::of("a.rs", file).with("xs.in", "7 [0.1]"), "a.rs", script);
}

#[test]
fn a_lazy_value_that_faulted_can_be_evaluated_again() {
    let script = "
        > items
        ! a.toy:2:15: fault: division by zero
        > items
        ! a.toy:2:15: fault: division by zero
        > let (first, _) = items in first
        6 : Int
    ";
    let file = "use lazy\nlet share n = 6 / n\nlet items = (share 1, share 0)\ndo print \"main\"";
    converse(&Project::of("a.toy", file), "a.toy", script);
}

#[test]
fn a_rule_plugin_has_definitions_statements_and_expressions() {
    let script = r#"
        > record Point { x: int, y: int }
        > const points = [Point { x: 1, y: 2 }];
        points : [Point] = [Point { x: 1, y: 2 }]
        > fn shift(p: Point) {
        |   p.x += 10;
        | }
        shift : fn(Point) -> () = <function>
        > for (p in points) { shift(p); }
        > points[1]
        ! fault: index out of bounds
        > points[0].x // a comment
        11 : int
    "#;
    converse(&Project::new(), &format!("--lang imp {}", plugin("imp")), script);
}

#[test]
fn a_new_plugin_has_a_repl_with_no_more_work() {
    let project = Project::new();
    assert_eq!(project.frontdoor("plugin new sums").status, 0);
    let script =
        "> let double(n) = 2 * n;\ndouble : fn(Int) -> Int = <function>\n> double(21)\n42 : Int";
    converse(&project, "--lang sums --plugin sums", script);
}

#[test]
fn loading_starts_again_unless_the_file_has_errors() {
    let project = Project::of("good.toy", "let a = 1").with("bad.toy", "let a = b");
    let script = "
        > let b = 2
        b : Int = 2
        > :load missing.toy
        ! cannot read missing.toy
        > :load bad.toy
        ! bad.toy:1:9
        > b
        2 : Int
        > :load good.toy
        > (a, b)
        ! unknown variable `b`
        > :frob
        ! there is no directive `:frob`
        > :quit
        > a
    ";
    converse(&project, "--lang toy", script);
}

#[test]
fn endless_values_are_cut_off() {
    let project = Project::new();
    let cases = [
        ("--lang haskell [1..]", "[1,2,3,", "...\n"),
        ("--lang haskell repeat(Just(succ::Int->Int))", "[Just <function>,", "...]\n"),
        ("--lang ocaml String.make(9999)('a')", "\"aaa", "\"...\n"),
    ];
    for (words, start, end) in cases {
        let text = project.frontdoor(&format!("eval {words}")).stdout;
        assert!(text.starts_with(start) && text.ends_with(end) && text.len() < 4000, "{text}");
    }
}

#[test]
fn eval_prints_a_value_and_has_a_status() {
    let project = Project::of("a.toy", "let a = 20");
    project.frontdoor("eval --file a.toy -a+62").prints("42\n");
    project.frontdoor("eval --lang toy 1+true").fails(1, "<eval>:1:3");
    project.frontdoor("eval --lang ocaml 1/0").fails(2, "Division_by_zero");
    project.frontdoor("eval 1").fails(2, "--lang");
    project.frontdoor("eval --lang surface 1").fails(2, "has no REPL");
}
