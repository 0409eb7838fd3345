//! Programs at the limits of memory and depth, and outside the embedded engine.

use std::process::Command;

use crate::library::repository;
use crate::project::{Ended, Project};

const ENGINES: [&str; 2] = ["wasm", "interp"];

/// Builds an OCaml program, and runs it with one argument.
fn under_node(source: &str, argument: &str) -> Ended {
    let project = Project::of("a.ml", source);
    project.frontdoor("build a.ml -o a.wasm").prints("");
    let mut node = Command::new("node");
    node.arg("--no-warnings").arg(repository("tests/wasi.mjs"));
    Ended::of(node.arg(project.path("a.wasm")).arg(argument))
}

#[test]
fn a_built_module_runs_unchanged_under_node() {
    let source = r#"
        let rec count n total = if n = 0 then total else count (n - 1) (total + n)
        let () =
          let numbers = List.init 200_000 (fun n -> [| n |]) in
          Printf.printf "%s %d %d %.3f\n" Sys.argv.(1) (count 1_000_000 0) (List.length numbers) (sin 1.);
          prerr_string "bye";
          exit 3"#;
    let ended = under_node(source, "hello");
    let expected = (3, "hello 500000500000 200000 0.841\n", "bye");
    assert_eq!((ended.status, &*ended.stdout, &*ended.stderr), expected);
}

/// The engine's own overflow cannot be caught, so this guards the estimates of frames' sizes.
#[test]
fn every_shape_of_endless_recursion_can_be_caught_under_node() {
    let source = r#"
        let rec plain n = 1 + plain (n + 1)
        let rec delayed n = lazy (1 + Lazy.force (delayed (n + 1)))
        let pass = Sys.opaque_identity
        let rec over n = let m = pass n in fun k -> 1 + (pass over) (m + 1) k
        let rec floats x y z = let r = floats (x +. 1.) (y *. x) (z -. y) in r *. x +. y /. z
        let rec many a b c d e f g h i j =
          let r = many b c d e f g h i j (a + 1) in r + a * b + c * d + e * f + g * h + i * j
        let rec handled n = try 1 + handled (n + 1) with Not_found -> n
        let rec mapped n = List.length (List.map mapped [n + 1])
        let survive name f = try ignore (f ()) with Stack_overflow -> print_string (name ^ " ")
        let () =
          survive "plain" (fun () -> plain 0);
          survive "lazy" (fun () -> Lazy.force (delayed 0));
          survive "over" (fun () -> over 0 0);
          survive "floats" (fun () -> floats 1. 2. 3.);
          survive "many" (fun () -> many 0 1 2 3 4 5 6 7 8 9);
          survive "try" (fun () -> handled 0);
          survive "map" (fun () -> mapped 0)"#;
    under_node(source, "").prints("plain lazy over floats many try map ");
}

#[test]
#[cfg(target_os = "linux")]
fn ten_gigabytes_of_garbage_stay_under_a_hundred_megabytes() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    // Each round makes 1,000 list cells of at least 16 bytes, which escape into the array. Then the
    // program waits, so that its peak can be read.
    let source = "
        let kept = Array.make 4 []
        let rec build n list = if n = 0 then list else build (n - 1) (n :: list)
        let () =
          for round = 1 to 625_000 do kept.(round land 3) <- build 1000 [] done;
          print_int (List.length kept.(0));
          print_newline ();
          try ignore (read_line ()) with End_of_file -> ()";
    let project = Project::of("a.ml", source);
    let mut command = project.command("run a.ml");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(line, "1000");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let peak: u64 = peak.unwrap().trim().parse().unwrap();
    assert!(peak * 1024 < 100_000_000, "the peak was {peak} kB");
}

#[test]
fn recursion_goes_a_million_deep() {
    let source = "let upto n = if n == 0 then [] else n :: upto (n - 1)\ndo print_int (sum (upto 1_000_000))";
    let project = Project::of("a.toy", source);
    for engine in ENGINES {
        project.frontdoor(&format!("run a.toy --engine {engine}")).prints("500000500000\n");
    }
}

#[test]
fn endless_recursion_is_a_clear_fault() {
    let project = Project::of("a.toy", "let down n = 1 + down (n + 1)\ndo print_int (down 0)")
        .with("b.ml", "let rec down n = 1 + down (n + 1)\nlet () = print_int (down 0)");
    for engine in ENGINES {
        project.frontdoor(&format!("run a.toy --engine {engine}")).fails(1, "stack overflow");
        project.frontdoor(&format!("run b.ml --engine {engine}")).fails(2, "Stack_overflow");
    }
}

#[test]
fn a_fault_names_its_line_after_the_output_so_far() {
    let project = Project::of(
        "a.toy",
        "do print \"before\"\nlet zero = length []\n\ndo print_int (1 / zero)",
    );
    for engine in ENGINES {
        let ended = project.frontdoor(&format!("run a.toy --engine {engine}"));
        ended.fails(1, "a.toy:4:");
        assert_eq!(ended.stdout, "before\n");
    }
}

#[test]
fn long_lists_matches_and_chains_are_ordinary() {
    let repeat = |count, text: fn(usize) -> String| (0..count).map(text).collect::<String>();
    let source = format!(
        "let list = [{}]\nlet pick = function {} _ -> 0\nlet last = let x = List.length list in {} x\n\
         let () = Printf.printf \"%d %d\" (pick (List.nth list 4999)) last",
        repeat(50_000, |n| format!("{n};")),
        repeat(5_000, |n| format!("{n} -> {} |", n * 2)),
        repeat(10_000, |_| "let x = x + 1 in\n".into()),
    );
    Project::of("a.ml", source).frontdoor("run a.ml").prints("9998 60000");
}
