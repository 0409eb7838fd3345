//! The module `Io`.

use super::plugin;
use crate::project::{Ended, Project};

/// A value in Futhark's binary format.
fn binary(name: &str, shape: &[u64], data: &[u8]) -> Vec<u8> {
    let mut bytes = [&[b'b', 2, shape.len() as u8], format!("{name:>4}").as_bytes()].concat();
    bytes.extend(shape.iter().flat_map(|length| length.to_le_bytes()));
    [&bytes, data].concat()
}

fn numpy(description: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{description}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

/// What each entry gives, in the scope of a file in the folder `data`.
fn evaluate(project: Project, words: &str, entries: &[&str]) -> Ended {
    let file = words.split(' ').next().unwrap();
    project.with(file, "").piping(&(entries.join("\n") + "\n"), &format!("repl {words}"))
}

#[test]
fn values_come_from_text_binary_and_numpy_files_at_their_inferred_types() {
    let mixed =
        [&b"7i64 "[..], &binary("f32", &[2], &[0, 0, 0xc0, 0x3f, 0, 0, 0, 0xc0]), b"\ntrue"]
            .concat();
    let project = Project::of("data/xs.in", "[[1, 2], [3, -4]]")
        .with("data/mixed.in", mixed)
        .with(
            "data/columns.npy",
            numpy(">i2", "True", "(2, 3)", &[0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 255, 250]),
        )
        .with("data/one.npy", numpy("|u1", "False", "()", &[200]));
    let entries = [
        "Array.map (Array.fold_left ( + ) 0) (Io.load_value \"xs.in\")",
        "(Io.load_value \"mixed.in\" : int64 * float list * bool)",
        "(Io.load_value \"columns.npy\" : int list array)",
        "let one : int = Io.load_value \"one.npy\"",
        "List.map Io.load_bytes [\"xs.in\"]",
    ];
    evaluate(project, "data/a.ml", &entries).prints(
        "- : int array = [|3; -1|]\n\
         - : int64 * float list * bool = (7L, [1.5; -2.], true)\n\
         - : int list array = [|[1; 2; 3]; [4; 5; -6]|]\n\
         val one : int = 200\n\
         - : string list = [\"[[1, 2], [3, -4]]\"]\n",
    );
}

#[test]
fn each_language_has_its_own_spelling_and_sequences() {
    let project = || Project::of("data/xs.in", "[1, 2]");
    let haskell =
        ["sum (Io.loadValue (\"xs\" ++ \".in\") :: [Integer])", "take 2 (Io.loadBytes \"xs.in\")"];
    evaluate(project(), "data/A.hs", &haskell).prints("3 :: Integer\n[91,49] :: [Word8]\n");
    evaluate(project(), "data/a.toy", &["sum (load_value \"xs.in\")"]).prints("3 : Int\n");
    let lull = format!("data/a.lull {}", plugin("lull"));
    evaluate(project(), &lull, &["0 :: loadValue \"xs.in\""]).prints("[0, 1, 2] : [Int]\n");
}

#[test]
fn a_bad_file_is_named_with_the_cause() {
    let huge = 1 << 60;
    let png =
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x27\x10\0\0\x27\x10\x08\x06\0\0\0\xba\x4e\x62\x27";
    let wav = b"RIFF\xff\xff\xff\x7fWAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\0\0\x7e";
    let cases: [(&str, Vec<u8>, &str); 13] = [
        ("value", b"".into(), "it holds 0 values, but the type calls for 1 value"),
        ("value", b"[1, 2".into(), "it ends in the middle of a value"),
        (
            "value",
            b"[1.5]".into(),
            "it holds [1]f64, but the type calls for a sequence of integers",
        ),
        (
            "value",
            b"[[1]]".into(),
            "it holds [1][1]i64, but the type calls for a sequence of integers",
        ),
        (
            "value",
            b"[9223372036854775807]".into(),
            "it holds 9223372036854775807, which does not fit the type",
        ),
        (
            "value",
            binary("i32", &[3], &[0; 11]),
            "it claims to be [3]i32, but has the bytes of only 2",
        ),
        (
            "value",
            binary("i32", &[huge, huge], &[]),
            "it claims to be [1152921504606846976][1152921504606846976]i32, but has the bytes of only 0",
        ),
        ("value", binary("i33", &[0], &[]), "`i33` is not a type"),
        (
            "value",
            numpy("<i8", "False", "(99999999999,)", &[0; 8]),
            "it claims to be [99999999999]i64, but has the bytes of only 1",
        ),
        (
            "value",
            numpy("<U3", "False", "(0,)", &[]),
            "its elements are not integers, floats or truth values",
        ),
        ("image", png.into(), "it claims 10000 by 10000 pixels, but is too short to hold them"),
        ("image", png[..20].into(), "it ends in the middle of the image"),
        ("audio", wav.into(), "it claims 1056964608 samples, but is too short to hold them"),
    ];
    let mut project = Project::of("folder/x", "");
    let mut entries = Vec::from(["missing", "folder"].map(|name| format!("load_bytes \"{name}\"")));
    let mut expected = "cannot load missing: No such file or directory\n\
                        cannot load folder: it is not a plain file\n"
        .to_owned();
    for (index, (kind, bytes, cause)) in cases.into_iter().enumerate() {
        project = project.with(&format!("f{index}"), bytes);
        let user = if kind == "value" { "sum" } else { "length" };
        entries.push(format!("{user} (load_{kind} \"f{index}\")"));
        expected += &format!("cannot load f{index}: {cause}\n");
    }
    let ended = evaluate(project, "a.toy", &Vec::from_iter(entries.iter().map(String::as_str)));
    assert_eq!((ended.status, &*ended.stdout, ended.stderr), (0, "", expected));
}

#[test]
fn a_type_that_no_file_can_have_is_refused_before_anything_runs() {
    let ended = Project::new().frontdoor("eval --lang ocaml print_int(1);Io.load_value\"x\"");
    ended.fails(1, "cannot tell what to load");
    assert_eq!(ended.stdout, "");
}

#[test]
fn compiled_code_is_refused_at_each_use() {
    let project = Project::of(
        "a.ml",
        "let f () = 1\nlet g = List.map Io.load_bytes\n(* > Io.load_bytes \"a\" *)",
    )
    .with("B.hs", "import Io\nf :: [Int]\nf = 1 : loadValue \"a\"\n")
    .with("c.imp", "fn f() {\n  load_image(\"a\");\n}")
    .with("d.rs", "fn main() {\n  std::io::load_bytes(\"a\");\n}");
    let reports = project.reports(&format!("a.ml B.hs c.imp d.rs {}", plugin("imp")));
    let place = |it: &serde_json::Value| {
        format!("{} {} {}:{}", it["code"], it["file"], it["line"], it["column"]).replace('"', "")
    };
    assert_eq!(
        Vec::from_iter(reports.iter().map(place)),
        ["S0006 a.ml 2:18", "S0006 B.hs 3:9", "S0006 c.imp 2:3", "S0006 d.rs 2:12"]
    );
}
