//! How much of OCaml's library the corpus exercises.

use std::collections::HashSet;
use std::fs;

use crate::library::repository;

const MODULES: &str = "Stdlib List Array String Bytes Char Int Float Bool Unit Option Result Either Fun Seq \
    Lazy Buffer Hashtbl Map.Make Set.Make Queue Stack Complex Random Printf Scanf Format Printexc Sys \
    Int32 Int64 Nativeint ListLabels ArrayLabels StringLabels BytesLabels";

/// The corpus runs, so a value that it uses exists.
#[test]
fn the_corpus_uses_nine_tenths_of_the_values_of_the_main_modules() {
    let paths =
        fs::read_dir(repository("corpus/ocaml/library")).unwrap().map(|it| it.unwrap().path());
    let programs = paths.filter(|it| it.extension().is_some_and(|it| it == "ml"));
    let programs = Vec::from_iter(
        programs.map(|it| String::from_utf8_lossy(&fs::read(it).unwrap()).into_owned()),
    );
    let is_word = |c: char| c.is_alphanumeric() || "_'".contains(c);
    let names = fs::read_to_string(repository("frontends/ocaml/src/names.txt")).unwrap();
    let (mut all, mut unused) = (0, Vec::new());
    for module in MODULES.split(' ') {
        let mut used = HashSet::new();
        for text in &programs {
            let is_open = [
                format!("open {module}\n"),
                format!("open {module} in"),
                format!("{module}.("),
                format!("= {module} ("),
            ];
            if module == "Stdlib" || is_open.iter().any(|it| text.contains(it)) {
                used.extend(text.split(|c| !is_word(c)));
            }
            for rest in text.split(&format!("{module}.")).skip(1) {
                used.extend(rest.split(|c| !is_word(c)).next());
            }
            used.extend(text.split(|c: char| is_word(c) || c.is_whitespace() || "();".contains(c)));
        }
        let row =
            names.lines().find_map(|it| it.strip_prefix(module)?.strip_prefix(" value ")).unwrap();
        all += row.split(' ').count();
        unused.extend(
            row.split(' ').filter(|it| !used.contains(it)).map(|it| format!("{module}.{it}")),
        );
    }
    println!("{} of {all} are used; not: {}", all - unused.len(), unused.join(" "));
    assert!(unused.len() * 10 <= all);
}
