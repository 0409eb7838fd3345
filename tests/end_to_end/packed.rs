//! `.packed` files as input.

use std::fs;

use frontdoor_surface::packed::{Definition, NONE, Node, Packed, Role, Symbol, SymbolId, Tag};

use crate::project::Project;

/// A module whose one definition is the node with these words.
fn by_hand(words: [u32; 8]) -> Vec<u8> {
    let module = Packed {
        symbols: vec![Symbol { import: None, name: "answer".into() }],
        definitions: vec![Definition::new(Role::Named(SymbolId(0)), 0)],
        nodes: vec![Node::from(words)],
        ..Packed::default()
    };
    module.to_bytes()
}

#[test]
fn a_module_built_by_hand_compiles() {
    let words = [Tag::Integer as u32, 0, 2, 42, NONE, NONE, NONE, NONE];
    let project = Project::of("a.packed", by_hand(words));
    project.frontdoor("dump a.packed --stage types").prints("answer : int\n");
    assert!(project.frontdoor("dump a.packed --stage core").stdout.contains("42"));
    project.frontdoor("run a.packed").prints("");
}

#[test]
fn a_module_with_a_wild_link_is_refused() {
    let words = [Tag::Integer as u32, 0, 2, 42, 7, NONE, NONE, NONE];
    Project::of("a.packed", by_hand(words))
        .frontdoor("check a.packed")
        .fails(2, "cannot load a.packed");
}

#[test]
fn a_saved_program_runs_without_its_sources_and_still_names_their_lines() {
    let project =
        Project::of("main.toy", "import util\ndo print \"start\"\ndo print_int (ratio 1 0)")
            .with("util.toy", "# Ratios.\n\nlet ratio a b = a / b");
    let from_source = project.frontdoor("run main.toy");
    from_source.fails(1, "util.toy:3");
    project.frontdoor("build main.toy --emit packed -o saved.packed").prints("");
    let elsewhere = Project::of("saved.packed", fs::read(project.path("saved.packed")).unwrap());
    assert_eq!(elsewhere.frontdoor("run saved.packed"), from_source);
}

#[test]
fn a_saved_programs_diagnostics_point_at_its_own_source_in_any_batch() {
    let project = Project::of("a.ml", "\n\nlet f (Some x) = x").with("other.toy", "let fine = 1");
    assert_eq!(project.frontdoor("build a.ml --emit packed -o a.packed").status, 0);
    let expected = project.reports("a.ml");
    assert_eq!(expected[0]["code"], "C0001");
    assert_eq!(project.reports("other.toy a.packed"), expected);
}

#[test]
fn a_damaged_file_is_refused() {
    let project = Project::of("a.toy", "do print \"hi\"");
    project.frontdoor("build a.toy --emit packed -o a.packed").prints("");
    let good = fs::read(project.path("a.packed")).unwrap();
    let flipped = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
    let (middle, last) = (good.len() / 2, good.len() - 1);
    for bad in
        [vec![], good[..10].into(), good[..last].into(), flipped(0), flipped(middle), flipped(last)]
    {
        Project::of("bad.packed", bad)
            .frontdoor("run bad.packed")
            .fails(2, "cannot load bad.packed");
    }
}
