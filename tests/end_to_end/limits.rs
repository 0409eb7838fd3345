//! Programs that are large but ordinary, and those that are past a limit.

use crate::library::each;
use crate::project::Project;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn prints(file: &str, source: String, stdout: &str) {
    Project::of(file, source).frontdoor(&format!("run {file}")).prints(stdout);
}

#[test]
fn a_long_list_match_and_run_of_lets_are_ordinary() {
    let list = |separator: &str| lines(49_999, |n| format!("{n}{separator}")) + "49999";
    let ocaml = format!(
        "let list = [{}]\nlet pick = function {} _ -> 0\nlet last = let x = List.length list in {} x\n\
         let () = Printf.printf \"%d %d\\n\" (pick (List.nth list 4999)) last",
        list(";"),
        lines(5_000, |n| format!("{n} -> {} |", n * 2)),
        "let x = x + 1 in\n".repeat(10_000),
    );
    let haskell = format!(
        "list :: [Int]\nlist = [{}]\npick :: Int -> Int\npick n = case n of\n{}main = do\n  \
         let x0 = length list\n{}  putStrLn (show (pick (list !! 4999)) ++ ' ' : show x10000)\n",
        list(","),
        lines(5_000, |n| format!("  {n} -> {}\n", n * 2)),
        lines(10_000, |n| format!("  let x{} = x{n} + 1\n", n + 1)),
    );
    let rust = format!(
        "fn pick(n: u32) -> u32 {{ match n {{ {} _ => 0 }} }}\n\
         fn main() {{ let list = vec![{}]; let x = list.len(); {} println!(\"{{}} {{x}}\", pick(list[4999])); }}",
        lines(5_000, |n| format!("{n} => {},\n", n * 2)),
        list(","),
        "let x = x + 1;\n".repeat(10_000),
    );
    for (file, source) in [("a.ml", ocaml), ("a.hs", haskell), ("a.rs", rust)] {
        prints(file, source, "9998 60000\n");
    }
}

/// Each way out of a piece of a split function is taken: a jump, a raise, a return and a tail call.
#[test]
fn a_huge_function_keeps_its_meaning() {
    let steps =
        lines(1_500, |n| format!("sum := !sum +. 0.5; if !sum > limit then raise (Past {n});\n"));
    let arms = lines(3_000, |n| format!("| {n} -> walk (n + 1) (total + List.length [n; {n}])\n"));
    let source = format!(
        "exception Past of int\n\
         let add limit = let sum = ref 0. in\n\
         try for _ = 1 to 2 do {steps} done; string_of_float !sum\n\
         with Past n -> Printf.sprintf \"%d:%g\" n !sum\n\
         let rec walk n total = match n with {arms} | _ -> if n < 0 then 0 else other total\n\
         and other total = if total < 3_000_000 then walk 0 total else total\n\
         let wide n = [| {} |]\n\
         let () = Printf.printf \"%s %s %d %d\" (add 1000.) (add 1e9) (walk 0 0)\n\
         (Array.fold_left (+) 0 (wide (Array.length Sys.argv)))",
        lines(8_000, |n| format!("n + {n};")),
    );
    prints("a.ml", source, "500:1000.5 1500. 3000000 32004000");
}

#[test]
fn thunks_that_share_their_code_keep_their_constants_and_their_lines() {
    let rows = lines(200, |n| format!("  (\"w{n}\", {n}.5 * half, 7 `div` (k - {n})) :\n"));
    let source = format!(
        "table :: Double -> Int -> [(String, Double, Int)]\ntable half k =\n{rows}  []\n\
         main = getLine >>= \\k -> mapM_ print (drop 148 (table (read k / 300) (read k)))\n"
    );
    let ended = Project::of("a.hs", source).piping("150\n", "run a.hs");
    assert_eq!(ended.stdout, "(\"w148\",74.25,3)\n(\"w149\",74.75,7)\n");
    ended.fails(1, "a.hs:153:");
}

#[test]
fn past_a_limit_there_is_a_located_diagnostic() {
    let doubling = |line: &str| {
        lines(60, |n| {
            line.replace("$NEW", &(n + 1).to_string()).replace("$OLD", &n.to_string()) + "\n"
        })
    };
    let nested = "(".repeat(200_000);
    let cases = [
        ("long.ml", " ".repeat((32 << 20) + 1)),
        ("nested.ml", format!("let x = {nested}")),
        ("comments.ml", "(*".repeat(200_000)),
        ("nested.hs", format!("x = {}1", "do ".repeat(200))),
        ("nested.rs", format!("const X: u8 = {};", &nested[..20_000])),
        ("nested.surface", nested.clone()),
        ("list.rs", format!("fn main() {{ [{}]; }}", "1,".repeat(1_000_001))),
        ("chain.toy", format!("let x = 1{}", " + 1".repeat(110_000))),
        ("type.ml", format!("let x0 = 1\n{}", doubling("let x$NEW = (x$OLD, x$OLD)"))),
        ("type.hs", format!("type T0 = Int\n{}f :: T60\nf = f\nmain = f `seq` pure ()", doubling("type T$NEW = (T$OLD, T$OLD)"))),
        ("type.rs", format!("fn main() {{ let x0 = 1;\n{}}}", doubling("let x$NEW = (x$OLD, x$OLD);"))),
        ("alias.rs", format!("type T0 = u8;\n{}fn main() {{}}", doubling("type T$NEW = (T$OLD, T$OLD);"))),
        ("signature.ml", format!("module type S0 = sig end\n{}", doubling("module type S$NEW = sig module A : S$OLD module B : S$OLD end"))),
        ("functor.ml", format!("module F0 () = struct end\n{}", doubling("module F$NEW () = struct module A = F$OLD () module B = F$OLD () end"))),
        ("instance.hs", "{-# LANGUAGE UndecidableInstances, FlexibleContexts #-}\nclass C a where c :: a -> Int\n\
                         instance C [[a]] => C [a] where c _ = 1\nmain = print (c \"a\")".into()),
        ("instance.rs", "fn f<T>(x: T, n: u8) { if n > 0 { f(Some(x), n - 1) } }\nfn main() { f(1, 3) }".into()),
        ("macro.rs", "macro_rules! m { ($($t:tt)*) => { m!($($t)* $($t)*) } }\nfn main() { m!(a); }".into()),
        ("match.ml", format!("let f = function ({}0) -> 1 | _ -> 0", "(0 | 1), ".repeat(40))),
    ];
    each(&cases.map(|(file, source)| (file.to_owned(), (file, source))), |(file, source)| {
        let reports = Project::of(file, source).reports(file);
        let first = reports.iter().find(|it| it["severity"] == "error").expect("an error");
        assert_eq!(
            (first["kind"].as_str(), first["file"].as_str()),
            (Some("limit"), Some(*file)),
            "{first}"
        );
    });
}
