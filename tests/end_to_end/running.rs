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
fn a_timeout_ends_a_loop_and_keeps_its_output() {
    let source = "let rec spin n = spin (n + 1)\nlet () = print_string \"begun\"; spin 0";
    for engine in ENGINES {
        let ended = Project::of("a.ml", source)
            .frontdoor(&format!("run a.ml --timeout 1 --engine {engine}"));
        ended.fails(124, "the program ran out of time: `--timeout` is 1 s");
        assert_eq!(ended.stdout, "begun");
    }
}

#[test]
fn a_timeout_ends_a_wait_for_input() {
    let (reader, _open) = std::io::pipe().unwrap();
    let project = Project::of("a.ml", "let _ = read_line ()");
    Ended::of(project.command("run a.ml --timeout 100ms").stdin(reader)).fails(124, "out of time");
}

#[test]
fn a_memory_limit_counts_what_is_kept_and_not_the_garbage() {
    let project = Project::of(
        "keep.ml",
        "let rec grow l = grow (ref 0 :: l)\nlet () = print_string \"begun\"; grow []",
    )
    .with("once.ml", "let () = print_int (Array.length (Array.make 50_000_000 0))")
    .with(
        "drop.ml",
        "let () = for _ = 1 to 40 do ignore (Sys.opaque_identity (Array.make 400_000 0)) done",
    )
    .with("deep.ml", "let rec deep n = 1 + deep (n + 1)\nlet _ = deep 0");
    for engine in ENGINES {
        let run =
            |file| project.frontdoor(&format!("run {file} --max-memory 24M --engine {engine}"));
        let kept = run("keep.ml");
        kept.fails(2, "the program ran out of memory: `--max-memory` is 24 MiB");
        assert_eq!(kept.stdout, "begun");
        run("once.ml").fails(2, "ran out of memory");
        run("drop.ml").prints("");
        run("deep.ml").fails(2, "overflow");
    }
}

#[test]
fn the_limits_hold_in_parallel_operations() {
    let endless = "let rec spin n = if n < 0 then n else spin ((n + 1) land 255)\n\
                   let () = print_int (Par.get (Par.init 1000 spin) 0)";
    let huge = "let () = print_int (Par.get (Par.scan (+) 0 (Par.init 20_000_000 succ)) 1)";
    let many = "let () = for i = 1 to 40 do ignore (Par.get (Par.scan (+) 0 (Par.init 300_000 ((+) i))) 1) done";
    let project = Project::of("endless.ml", endless).with("huge.ml", huge).with("many.ml", many);
    for side in ["cpu", "gpu"] {
        let run = |words| project.frontdoor(&format!("run {words} --par {side}"));
        run("endless.ml --timeout 2").fails(124, "out of time");
        run("huge.ml --max-memory 32M").fails(2, "the program ran out of memory");
        run("many.ml --max-memory 32M").prints("");
    }
}

#[test]
fn a_module_can_reach_only_its_streams_its_arguments_and_the_clock() {
    let source =
        "let () = print_string (read_line () ^ Sys.argv.(0)); print_float (Sys.time ()); exit 1";
    let wat = Project::of("a.ml", source).frontdoor("dump a.ml --stage wat").stdout;
    let imports = wat.lines().filter(|line| line.trim_start().starts_with("(import"));
    let mut names = Vec::from_iter(imports.map(|line| line.split('"').nth(3).unwrap()));
    names.sort_unstable();
    assert_eq!(
        names,
        ["args_get", "args_sizes_get", "clock_time_get", "fd_read", "fd_write", "proc_exit"]
    );
}
