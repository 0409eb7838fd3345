//! Packed modules made by hand, and damaged ones.

use frontdoor_core::typed::ExprKind;
use frontdoor_surface::packed::{self, Definition, NONE, Node, Packed, Symbol, SymbolId, Tag};
use frontdoor_surface::{IntType, Literal};
use proptest::prelude::*;

use super::*;
use crate::Error;

fn by_hand(nodes: &[[u32; 8]]) -> [Unit; 1] {
    let packed = Packed {
        symbols: vec![Symbol { import: None, name: "answer".into() }],
        definitions: vec![Definition::new(packed::Role::Named(SymbolId(0)), 0)],
        nodes: nodes.iter().copied().map(Node::from).collect(),
        ..Packed::default()
    };
    [Unit { packed, imports: Vec::new() }]
}

/// Why both sides refuse a module, if they do.
fn refusal(units: &[Unit]) -> Option<String> {
    let [cpu, gpu] = [Backend::Cpu, Backend::Gpu(&KERNELS)].map(|side| match check(units, side) {
        Ok(checked) => Ok((checked.program, checked.findings)),
        Err(Error::Malformed { reason, .. }) => Err(reason),
        Err(error) => panic!("{error}"),
    });
    assert_eq!(cpu, gpu);
    cpu.err()
}

const fn integer(value: u32, parent: u32) -> [u32; 8] {
    [Tag::Integer as u32, 0, 2, value, NONE, NONE, NONE, parent]
}

const fn sequence(first: u32, second: u32, parent: u32) -> [u32; 8] {
    [Tag::Sequence as u32, 0, 2, NONE, first, second, NONE, parent]
}

#[test]
fn eight_words_make_forty_two() {
    let checked = check_both(&by_hand(&[integer(42, NONE)]));
    assert_eq!(type_of(&checked, "answer"), "int");
    assert_eq!(
        checked.program.modules[0].exprs[0].kind,
        ExprKind::Literal(Literal::Int(IntType::Int, 42))
    );
}

#[test]
fn nodes_that_are_not_a_tree_in_preorder_are_refused() {
    let cases: [(&[[u32; 8]], u32); 8] = [
        (&[[999, 0, 2, 42, NONE, NONE, NONE, NONE]], 0),
        (&[[Tag::Integer as u32, 2, 0, 42, NONE, NONE, NONE, NONE]], 0),
        (&[[Tag::Variable as u32, 0, 2, 7, NONE, NONE, NONE, NONE]], 0),
        (&[[Tag::Wildcard as u32, 0, 2, NONE, NONE, NONE, NONE, NONE]], 0),
        (&[sequence(0, 0, 0)], 0),
        (&[sequence(1, 1, NONE), integer(1, 0)], 0),
        (&[integer(1, NONE), integer(2, NONE)], 1),
        (
            &[sequence(1, 3, NONE), sequence(2, 4, 0), integer(1, 1), integer(2, 0), integer(3, 1)],
            4,
        ),
    ];
    for (nodes, node) in cases {
        assert_eq!(refusal(&by_hand(nodes)), Some(format!("node {node} is invalid")), "{nodes:?}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_word_is_refused_or_checked_alike(seed: u64, node: prop::sample::Index, word in 0..8usize, value in 0..64u32) {
        let mut units = pack_all(&[generate::Generator::new(seed).module(3)]);
        let node = node.get_mut(&mut units[0].packed.nodes);
        let mut words = <[u32; 8]>::from(*node);
        // Tags and payloads are where a change can leave a module well-formed, so favour them.
        let word = [0, 0, 3, 3, 3, 4, 5, 7][word];
        words[word] = if value == 63 { NONE } else { value };
        *node = words.into();
        refusal(&units);
    }

    #[test]
    fn a_damaged_file_is_refused(seed: u64, byte: prop::sample::Index, bit in 0..8u32, cut: bool) {
        let packed = pack_all(&[generate::Generator::new(seed).module(2)]).remove(0).packed;
        let mut bytes = packed.to_bytes();
        prop_assert_eq!(Packed::from_bytes(&bytes), Ok(packed));
        if cut {
            bytes.truncate(byte.index(bytes.len()));
        } else {
            *byte.get_mut(&mut bytes) ^= 1u8 << bit;
        }
        prop_assert!(Packed::from_bytes(&bytes).is_err());
    }
}
