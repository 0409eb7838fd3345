//! Files that are long enough to be parsed in pieces.

use crate::project::Project;

const LINES: usize = 1500;

fn lines(line: impl Fn(usize) -> String) -> String {
    (0..LINES).map(|index| line(index) + "\n").collect()
}

#[test]
fn a_line_that_only_looks_like_a_definition_stays_where_it_is() {
    let locals = lines(|_| "let total = total + 1 in".into());
    let quoted = lines(|_| "let quoted = 0".into());
    let items = lines(|_| "let count = count + 1".into());
    let ocaml = format!(
        "let count = 0\n{items}let total =\nlet total = 0 in\n{locals}total\nlet text = \"\n{quoted}\"\n\
         let () = Printf.printf \"%d %d %d\" count total (String.length text)"
    );
    Project::of("a.ml", ocaml).frontdoor("run a.ml --engine interp").prints("1500 1500 22501");

    let clauses = lines(|index| format!("successor {index} = {}", index + 1));
    let haskell = format!("successor :: Int -> Int\n{clauses}main = print (successor 1499)\n");
    Project::of("a.hs", haskell).frontdoor("run a.hs --engine interp").prints("1500\n");

    let methods = lines(|index| format!("fn m{index}() -> u32 {{ {index} }}"));
    let rust = format!(
        "{methods}struct S;\nimpl S {{\n{methods}}}\nfn main() {{ print!(\"{{}}\", S::m1499() + m1()); }}"
    );
    Project::of("a.rs", rust).frontdoor("run a.rs --engine interp").prints("1500");
}

#[test]
fn an_error_in_a_later_piece_is_found_on_its_line() {
    let values = lines(|index| format!("value{index} = {index}"));
    let ocaml = lines(|index| format!("let value{index} = {index}"));
    let project = Project::of("late.hs", format!("{values}import Data.List\nmain = print 1\n"))
        .with("syntax.ml", format!("{ocaml}let wrong = )\n"))
        .with("types.ml", format!("{ocaml}let wrong = value7 ^ \"\"\n"));
    for file in ["late.hs", "syntax.ml", "types.ml"] {
        project.frontdoor(&format!("check {file}")).fails(1, &format!("{file}:1501:"));
    }
}
