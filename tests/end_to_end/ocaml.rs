//! OCaml against its reference compiler: the library's names, and the types of values.

use std::collections::HashSet;
use std::fs;

use crate::library::{check, compiling, input, pack, repository};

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

/// A type without its layout, and with its variables numbered in order. Weak ones stay marked.
fn normalised(ty: &str) -> String {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut pieces = ty.split('\'');
    let (mut text, mut names) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(|it| !is_name(it)).unwrap_or(piece.len()));
        if !names.contains(&name) {
            names.push(name);
        }
        let number = names.iter().position(|&it| it == name).unwrap();
        text += &format!("'{}{number}{rest}", if name.starts_with('_') { "_" } else { "" });
    }
    text.split_whitespace().collect()
}

#[test]
fn dumped_types_agree_with_the_reference_compiler_s_but_for_those_listed() {
    let recorded = fs::read_to_string(repository("corpus/ocaml/types.txt")).unwrap();
    let programs = recorded.split("\n\n").skip(1).map(|it| it.split_once('\n').unwrap());
    let programs = Vec::from_iter(programs);
    compiling(|| {
        let batch = pack(Vec::from_iter(programs.iter().map(|(file, _)| {
            let path = repository("corpus/ocaml").join(file);
            input(&path, fs::read(&path).unwrap())
        })));
        let checked = check(&batch);
        for ((file, values), &entry) in programs.iter().zip(batch.entries()) {
            let dumped = checked.signatures(entry);
            for line in values.lines() {
                let (name, ty) = line.trim_start_matches('!').split_once(" : ").unwrap();
                let mut ours = dumped.lines().filter_map(|it| it.split_once(" : "));
                let ours = ours.rfind(|(other, _)| *other == name).map(|(_, ty)| ty);
                let agrees = ours.map(normalised) == Some(normalised(ty));
                assert_eq!(agrees, !line.starts_with('!'), "{file}: {line}, and ours is {ours:?}");
            }
        }
    });
}
