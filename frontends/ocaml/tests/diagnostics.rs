//! What the frontend reports by itself, before any type is inferred.

use std::collections::BTreeMap;
use std::sync::Arc;

use frontdoor_ocaml::Ocaml;
use frontdoor_sdk::{Diagnostic, Frontend, Interface, Interfaces, Kind, Source};

/// Lowers a file after the files and library modules that it asks for, as the driver does.
#[derive(Default)]
struct Program {
    files: BTreeMap<&'static str, &'static str>,
    loaded: Interfaces,
    diagnostics: Vec<Diagnostic>,
}

impl Program {
    fn lower(&mut self, source: Source) -> Interface {
        let parsed = Ocaml.parse(source);
        let mut interfaces = Interfaces::new();
        for request in parsed.imports() {
            let module = request.module;
            let beside = request.files.iter().find_map(|file| self.files.get_key_value(&**file));
            let (source, is_library) = match (beside, Ocaml.library(&module)) {
                (Some((path, text)), _) => (Source::new(path, text), false),
                (None, Some(file)) => (Source::new(file.path, file.text), true),
                (None, None) => continue,
            };
            if !self.loaded.contains_key(&module) {
                let interface =
                    self.lower(Source { module: Arc::clone(&module), is_library, ..source });
                self.loaded.insert(Arc::clone(&module), interface);
            }
            interfaces.insert(Arc::clone(&module), Arc::clone(&self.loaded[&module]));
        }
        let lowered = parsed.lower(&interfaces);
        self.diagnostics.extend(lowered.diagnostics);
        lowered.interface
    }
}

fn with_files(files: &[(&'static str, &'static str)], text: &str) -> Vec<Diagnostic> {
    let mut program = Program { files: files.iter().copied().collect(), ..Program::default() };
    program.lower(Source::new("main.ml", text));
    program.diagnostics
}

/// The one diagnostic of a program, and the text that it points at.
#[track_caller]
fn only(text: &str) -> (Diagnostic, &str) {
    let [diagnostic] =
        with_files(&[], text).try_into().unwrap_or_else(|all| panic!("{text}: {all:#?}"));
    let pointed = &text[diagnostic.span.start as usize..diagnostic.span.end as usize];
    (diagnostic, pointed)
}

#[test]
fn every_real_module_is_either_sound_or_unsupported() {
    let modules = include_str!("../src/names.txt").lines().filter_map(|it| it.split(' ').next());
    for module in std::collections::BTreeSet::from_iter(modules.filter(|it| !it.contains('.'))) {
        let kinds = Vec::from_iter(
            with_files(&[], &format!("open {module}")).iter().map(|it| it.code.kind),
        );
        let is_built_in =
            module == "Stdlib" || Ocaml.library(&format!("Stdlib.{module}")).is_some();
        assert_eq!(kinds, Vec::from_iter((!is_built_in).then_some(Kind::Unsupported)), "{module}");
    }
}

#[test]
fn what_is_not_handled_is_reported_once_and_blames_nobody() {
    for text in [
        "module rec M : sig val x : int end = struct let x = 1 end let y = M.x",
        "module type S module M : S = List let n = M.length []",
        "module type S = sig end module type T = sig end let f (module M) = ()",
        "class c = object method m = 1 end type t = c",
        "let rec ones = let rest = 1 :: ones in 1 :: rest",
        "let t = Unix.time ()",
        "let f = open_in_gen",
        "let f = Stdlib.Sys.command",
        "open Sys let f = command",
        "external f : int -> int = \"f\" let g = f",
        "let%ext x = 1 let y = x",
    ] {
        assert_eq!(only(text).0.code.kind, Kind::Unsupported, "{text}");
    }
}

#[test]
fn a_missing_rec_and_a_later_definition_are_pointed_out() {
    let (missing_rec, pointed) = only("let f n = f (n - 1)");
    assert_eq!((pointed, missing_rec.span.start), ("f", 10));
    assert!(missing_rec.notes[0].contains("let rec"));
    assert_eq!(only("let x = A type t = A").0.labels[0].1, "defined later, here");
    assert_eq!(only("let x = y let y = 1").0.labels[0].0.start, 14);
}

#[test]
fn a_misspelling_gets_a_suggestion_from_the_right_place() {
    assert_eq!(only("let n = List.lenght []").0.notes, ["did you mean `length`?"]);
    assert_eq!(only("let n = Lsit.length []").0.notes, ["did you mean `List`?"]);
    assert_eq!(only("let f count = coutn").0.notes, ["did you mean `count`?"]);
}

#[test]
fn the_library_s_private_names_are_hidden() {
    assert_eq!(only("let x = Returned__ 1").0.code.kind, Kind::Scope);
}

#[test]
fn what_only_the_grammar_accepts_is_a_syntax_error() {
    for text in [
        "let x = 1 (* open",
        "let x",
        "let x=-1",
        "val x : int",
        "let x = _",
        "let mutable x = 1",
        "let nonrec = 1",
        "let é = 1",
        "type t = { _ : int }",
        "type t : value",
        "type t = int * y:int",
        "type t = A = B | C",
        "type t = List.(int t)",
        "type t = A : 'a. 'a -> t",
        "let x = 1 and* y = 2",
        "let () = while true do done",
        "let f x : 'a. 'a = x",
        "let f (x : 'a. 'a -> 'a) = x",
        "let f x = try x with effect E, k -> 1",
        "module type S := sig end",
        "module type S = sig exception E = Not_found end",
        "module type S = (X : sig end) -> sig end",
        "module M : sig end",
        "include functor List",
    ] {
        assert_eq!(only(text).0.code.kind, Kind::Syntax, "{text}");
    }
}

#[test]
fn a_syntax_error_causes_no_scope_errors() {
    assert_eq!(only("let f x = (x +)\nlet y = f 1\n").0.code.kind, Kind::Syntax);
}

#[test]
fn comments_may_nest_very_deeply() {
    let text = "(*".repeat(200_000) + &"*)".repeat(200_000) + "let x = 1";
    assert_eq!(with_files(&[], &text), []);
}

#[test]
fn a_file_beside_the_program_hides_the_library_s_module() {
    let files = [("list.ml", "let mine = Stdlib.List.length [1]")];
    assert_eq!(with_files(&files, "let n = List.mine + String.length \"\""), []);
    assert_eq!(with_files(&files, "let f = List.map")[0].code.kind, Kind::Scope);
}

#[test]
fn a_nested_module_keeps_a_file_of_its_name_from_being_read() {
    let files = [("m.ml", "this is ( not OCaml")];
    assert_eq!(with_files(&files, "module M = struct let x = 1 end let y = M.x"), []);
}

#[test]
fn an_interface_hides_what_it_does_not_list() {
    let files = [("m.ml", "let x = 1 let y = 2"), ("m.mli", "val x : int")];
    assert_eq!(with_files(&files, "let x = M.x"), []);
    assert_eq!(with_files(&files, "let y = M.y")[0].code.kind, Kind::Scope);
}

#[test]
fn an_implementation_that_lacks_something_is_blamed_on_its_first_line() {
    let files = [("m.ml", "let x = 1\nlet y = 2"), ("m.mli", "val x : int\nval z : int")];
    let [lack] = with_files(&files, "let z = M.z").try_into().unwrap();
    assert!(lack.message.ends_with("the value `z` is missing"));
    assert_eq!((lack.span.start, lack.span.end), (0, 9));
}

#[test]
fn a_broken_interface_causes_no_further_errors() {
    for interface in ["val x :", "let x = 1", "end module type T = sig"] {
        let files = [("m.ml", "let x = 1"), ("m.mli", interface)];
        let [error] = with_files(&files, "let y = M.x").try_into().unwrap();
        assert_eq!(error.code.kind, Kind::Syntax, "{interface}");
    }
}
