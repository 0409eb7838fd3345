//! A syntax tree as one flat table.
//!
//! Every step through tree-sitter's own tree costs far more than an index, and that tree is several
//! times as large. So it is walked once, and dropped.

use std::ops::Range;

use tree_sitter::Node;

/// Among more children than this, fields are looked for only if one has any. Finding a child's field
/// climbs through every hidden rule above it, which is quadratic in a list that the grammar nests.
const MANY_CHILDREN: u32 = 256;

/// One node. Its descendants follow it, in preorder.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) start: u32,
    pub(super) end: u32,
    /// How many rows it and its descendants take.
    pub(super) size: u32,
    /// How many rows back its parent is, or zero for the root.
    pub(super) up: u32,
    pub(super) kind: u16,
    /// Its field in its parent, or zero.
    pub(super) field: u16,
    pub(super) is_named: bool,
    pub(super) is_extra: bool,
    pub(super) is_missing: bool,
    pub(super) has_error: bool,
}

impl Row {
    pub(super) fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The rows of a tree whose text starts at `offset`. Only the fields in `wanted` need be recorded.
pub(super) fn flatten(root: Node, offset: usize, wanted: &[u16]) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::with_capacity(root.descendant_count());
    // The unfinished ancestors, and whether their children's fields are looked for.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let mut cursor = root.walk();
    loop {
        let (node, index) = (cursor.node(), rows.len());
        let (parent, has_fields) = open.last().copied().unwrap_or((index, false));
        let has_error = rows.get(parent).is_none_or(|it| it.has_error) && node.has_error();
        rows.push(Row {
            start: (offset + node.start_byte()) as u32,
            end: (offset + node.end_byte()) as u32,
            size: 1,
            up: (index - parent) as u32,
            kind: node.kind_id(),
            field: has_fields.then(|| cursor.field_id()).flatten().map_or(0, u16::from),
            is_named: node.is_named(),
            is_extra: node.is_extra(),
            is_missing: has_error && node.is_missing(),
            has_error,
        });
        let children = node.child_count();
        if children > 0 && cursor.goto_first_child() {
            let is_filled = |&field: &u16| node.child_by_field_id(field).is_some();
            open.push((index, children <= MANY_CHILDREN || wanted.iter().any(is_filled)));
            continue;
        }
        while !cursor.goto_next_sibling() {
            let Some((finished, _)) = open.pop() else { return rows };
            cursor.goto_parent();
            rows[finished].size = (rows.len() - finished) as u32;
        }
    }
}

/// Gives the first tree's root the children of the others' roots.
pub(super) fn join(trees: Vec<Vec<Row>>) -> Vec<Row> {
    let mut rows = Vec::with_capacity(trees.iter().map(Vec::len).sum());
    for tree in trees {
        let Some(shift) = rows.len().checked_sub(1) else {
            rows.extend(tree);
            continue;
        };
        rows.extend((1..).zip(&tree[1..]).map(|(index, &row)| Row {
            up: row.up + if row.up == index { shift as u32 } else { 0 },
            ..row
        }));
        (rows[0].size, rows[0].end) = (rows.len() as u32, tree[0].end);
    }
    rows
}

/// The first row that has more than `limit` ancestors.
pub(super) fn deeper_than(rows: &[Row], limit: usize) -> Option<&Row> {
    let (mut ends, mut index) = (Vec::new(), 0);
    while let Some(row) = rows.get(index) {
        while ends.pop_if(|end| *end <= index).is_some() {}
        if ends.len() > limit {
            return Some(row);
        }
        // A subtree is no deeper than it is large, so most are never entered.
        let size = row.size as usize;
        let is_entered = ends.len() + size > limit + 1;
        ends.extend(is_entered.then_some(index + size));
        index += if is_entered { 1 } else { size };
    }
    None
}
