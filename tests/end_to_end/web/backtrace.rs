//! What follows the report of a fault or an uncaught exception.

use crate::project::Project;

/// Asserts the excerpt and the calls on both engines, although only one of them inlines.
#[track_caller]
fn fails_with(name: &str, source: &str, status: i32, line: usize, calls: &[&str]) {
    let project = Project::of(name, source);
    for engine in ["wasm", "interp"] {
        let ended = project.with_plugin(&format!("run {name} --engine {engine}"));
        ended.fails(status, &format!("{line} │ {}\n", source.lines().nth(line - 1).unwrap()));
        let (_, found) = ended.stderr.split_once("innermost first:\n").unwrap();
        assert_eq!(Vec::from_iter(found.lines().map(str::trim)), calls, "{engine}");
        assert_eq!(ended.stdout, "");
    }
}

#[test]
fn an_exception_shows_inlined_recursive_and_local_calls_past_handlers() {
    let source = "\
let ratio a b = a / b
let rec sum n = if n = 0 then 1 + ratio 1 n else n + sum (n - 1)
let outer n =
  let guarded m = try 1 + sum m with Not_found -> 0 in
  (try List.assoc n [] with Not_found -> 0) |> fun k -> 1 + guarded (n + k)
let () = print_int (outer 1000)";
    let calls = [
        "ratio at a.ml:1:17",
        "sum at a.ml:2:35",
        "sum at a.ml:2:54, 1000 times",
        "guarded at a.ml:4:27",
        "outer at a.ml:5:61",
        "(top level) at a.ml:6:21",
    ];
    fails_with("a.ml", source, 2, 1, &calls);
}

#[test]
fn a_panic_shows_its_calls_past_destructors() {
    let source = "\
struct Guard;
impl Drop for Guard { fn drop(&mut self) { eprintln!(\"dropped\"); } }
fn pick(v: &[i32], i: usize) -> i32 { v[i] + 1 }
fn work() -> i32 { let _guard = Guard; pick(&[1], 2) + 1 }
fn main() { println!(\"{}\", work()); }";
    fails_with("a.rs", source, 101, 3, &["pick at a.rs:3:39", "work at a.rs:4:40", "main at a.rs:5:28"]);
}

#[test]
fn a_fault_that_raises_nothing_shows_its_calls() {
    let source = "fun share(n) { return 1 / n + 1; }\nfun twice(n) { return 2 * share(n); }\nprint(twice(0));";
    let calls = ["share at a.imp:1:23", "twice at a.imp:2:27", "(top level) at a.imp:3:7"];
    fails_with("a.imp", source, 1, 1, &calls);
}

#[test]
fn long_backtraces_are_short_and_an_exit_has_none() {
    let mutual = "let rec even n = 1 + odd n and odd n = 2 * even (n + 1) + even n\nlet () = print_int (even 0)";
    let project = Project::of("a.ml", mutual)
        .with("b.hs", "import System.Exit\nmain = exitWith (ExitFailure 3)")
        .with("c.hs", "pick :: [Int] -> Int\npick xs = head xs\nmain = print (pick [])");
    for engine in ["wasm", "interp"] {
        let ended = project.frontdoor(&format!("run a.ml --engine {engine}"));
        ended.fails(2, "odd at a.ml:1:");
        assert!(ended.stderr.lines().count() < 20, "{}", ended.stderr);
        let ended = project.frontdoor(&format!("run b.hs --engine {engine}"));
        assert_eq!((ended.status, &*ended.stderr), (3, ""));
        project.frontdoor(&format!("run c.hs --engine {engine}")).fails(1, "pick at c.hs:2:11");
    }
}
