//! The same questions, in each language.

use super::client::Editor;
use crate::project::Project;

/// A program whose second line defines `twice` of `number`, and whose last calls `twice` and `wrong`.
/// The definition of `wrong`, on the third line, has a hole.
struct Sample {
    file: &'static str,
    text: &'static str,
    /// For the hole: a sound expression, an ill-typed one, an unknown name and a half-typed one.
    fillings: [&'static str; 4],
    twice: &'static str,
    number: &'static str,
    shape: &'static str,
    /// Something that the library offers.
    library: &'static str,
}

fn exercise(sample: Sample) {
    let Sample { file, text, fillings, .. } = sample;
    let editor = &mut Editor::with(Project::new(), file.ends_with(".imp").then_some("plugins/imp"));
    let line = |index| text.lines().nth(index).unwrap();
    let at = |index, column: Option<usize>| format!("{file}:{index}:{}", column.unwrap());
    let (definition, call) = (at(1, line(1).find("twice")), at(3, line(3).find("twice")));
    for (index, filling) in fillings.into_iter().enumerate().rev() {
        editor.show(file, &text.replace("HOLE", filling));
        let diagnostics = editor.diagnostics(file);
        assert_eq!(diagnostics.is_empty(), index == 0, "{filling}: {diagnostics:?}");
        assert!(index == 3 || diagnostics.iter().all(|it| it.starts_with("2:")), "{diagnostics:?}");

        assert_eq!(editor.hover(file, "(tw^ice"), sample.twice, "{filling}");
        assert_eq!(editor.hover(file, "* num^ber"), sample.number, "{filling}");
        assert_eq!(editor.places("definition", file, "(tw^ice"), [&*definition]);
        assert_eq!(editor.places("definition", file, "* num^ber"), [at(1, line(1).find("number"))]);
        assert_eq!(editor.places("references", file, "(tw^ice"), [&*definition, &*call]);
        let outline = editor.names("documentSymbol", file, "^");
        assert_eq!(outline[..2], [sample.shape, "twice"], "{filling}");

        let offers = editor.names("completion", file, "* num^ber");
        let offers = |name: &str| offers.iter().any(|it| it == name);
        assert!(offers("number") && offers(sample.library) && !offers("other"), "{filling}");
    }
    assert!(editor.hover(file, "Squ^are").contains("Square"));

    // The first token of the first line is a keyword in each.
    let tokens = editor.ask("semanticTokens/full", file, "^");
    let keyword = line(0).find(' ').unwrap();
    assert_eq!(tokens["data"].as_array().unwrap()[..4], [0, 0, keyword, 0]);

    // Nothing that is on the way to a program may fail, or end the server.
    let text = text.replace("HOLE", fillings[0]);
    for end in (0..text.len()).step_by(11) {
        editor.show(file, &text[..end]);
        editor.diagnostics(file);
        editor.ask("completion", file, &format!("{}^", &text[..end]));
    }
}

#[test]
fn toy_is_served() {
    let text = "type Shape = Square Int\n\
                let twice number = 2 * number\n\
                let wrong other = HOLE\n\
                do print_int (twice (wrong 1))\n";
    let sample = Sample {
        file: "a.toy",
        text,
        fillings: ["other", "1 + \"a\"", "unknown", "(other +"],
        twice: "twice : Int -> Int",
        number: "number : Int",
        shape: "Shape",
        library: "print_int",
    };
    exercise(sample);
}

#[test]
fn ocaml_is_served() {
    let text = "type shape = Square of int\n\
                let twice number = 2 * number\n\
                let wrong other = HOLE\n\
                let () = print_int (twice (wrong 1))\n";
    let sample = Sample {
        file: "a.ml",
        text,
        fillings: ["other", "1 + \"a\"", "unknown", "(other +"],
        twice: "val twice : int -> int",
        number: "val number : int",
        shape: "shape",
        library: "print_int",
    };
    exercise(sample);
}

#[test]
fn haskell_is_served() {
    let text = "data Shape = Square Int\n\
                twice number = length \"ab\" * number\n\
                wrong other = HOLE\n\
                main = print (twice (wrong 1))\n";
    let sample = Sample {
        file: "A.hs",
        text,
        fillings: ["other", "not 'a'", "unknown", "(other +"],
        twice: "twice :: Int -> Int",
        number: "number :: Int",
        shape: "Shape",
        library: "mapM_",
    };
    exercise(sample);
}

#[test]
fn rust_is_served() {
    let text = "enum Shape { Square(i32) }\n\
                fn twice(number: i32) -> i32 { 2 * number }\n\
                fn wrong(other: i32) -> i32 { HOLE }\n\
                fn main() { drop(twice(wrong(1))); }\n";
    let sample = Sample {
        file: "a.rs",
        text,
        fillings: ["other", "\"a\"", "unknown", "(other +"],
        twice: "fn twice(number: i32) -> i32",
        number: "let number: i32",
        shape: "Shape",
        library: "Vec",
    };
    exercise(sample);
}

#[test]
fn a_rule_plugin_is_served() {
    let text = "enum Shape { Square(int) }\n\
                fn twice(number: int) -> int { return 2 * number; }\n\
                fn wrong(other: int) -> int { return HOLE; }\n\
                fn main() { print(twice(wrong(1))); }\n";
    let sample = Sample {
        file: "a.imp",
        text,
        fillings: ["other", "\"a\"", "unknown", "(other +"],
        twice: "twice : fn(int) -> int",
        number: "number : int",
        shape: "Shape",
        library: "filled",
    };
    exercise(sample);
}
