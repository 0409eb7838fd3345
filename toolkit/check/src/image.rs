//! One submission's memory, as the host holds it.

use std::ops::{Index, IndexMut, Range};

use frontdoor_surface::packed::Tag;

use crate::layout::*;
use crate::rules::rule_of;

/// The tables of one submission. Linking fills the first three, and the passes the rest.
#[derive(Default)]
pub(crate) struct Image {
    pub(crate) nodes: Table<Node>,
    pub(crate) definitions: Table<Definition>,
    pub(crate) heap: Table<u32>,
    pub(crate) places: Table<Place>,
    pub(crate) groups: Table<Group>,
    pub(crate) facts: Table<Fact>,
}

/// A vector indexed by words, as a kernel indexes a buffer.
#[derive(Default)]
pub(crate) struct Table<T>(pub(crate) Vec<T>);

impl<T> Table<T> {
    pub(crate) fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Appends rows, and gives the index of the first.
    pub(crate) fn append(&mut self, rows: impl IntoIterator<Item = T>) -> u32 {
        let first = self.len();
        self.0.extend(rows);
        first
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    fn index(&self, index: u32) -> &T {
        &self.0[index as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize]
    }
}

/// A type with its links followed.
#[derive(Clone, Copy)]
pub(crate) enum View {
    Constant,
    Variable { level: u32 },
    Rigid { level: u32 },
    Variant { level: u32, is_fixed: bool },
    Apply(u32, u32),
}

impl Table<u32> {
    /// Follows a type's links, and says what it ends at.
    pub(crate) fn view(&self, mut ty: u32) -> (u32, View) {
        while ty & TYPE_KIND != CONSTANT {
            let (first, level) = (self[ty], self[ty] & !MARKER);
            match first & MARKER {
                LINK if first == ALIAS => ty = self[self[ty + 1] + 1],
                LINK => ty = self[ty + 1],
                VARIABLE => return (ty, View::Variable { level }),
                RIGID => return (ty, View::Rigid { level }),
                VARIANT => {
                    return (
                        ty,
                        View::Variant { level, is_fixed: self[ty + VARIANT_BOUNDS] & FIXED != 0 },
                    );
                }
                _ => return (ty, View::Apply(first, self[ty + 1])),
            }
        }
        (ty, View::Constant)
    }

    /// Follows a type's links, but stops at an alias. Gives the cell that pairs that alias with what
    /// it stands for, if there is one.
    pub(crate) fn named(&self, mut ty: u32) -> (u32, Option<u32>) {
        while ty & TYPE_KIND != CONSTANT && self[ty] & MARKER == LINK {
            if self[ty] == ALIAS {
                return (ty, Some(self[ty + 1]));
            }
            ty = self[ty + 1];
        }
        (ty, None)
    }

    /// A function type's cell and its arrow, which carries any label.
    pub(crate) fn function(&self, ty: u32) -> Option<(u32, u32)> {
        let (ty, View::Apply(partial, _)) = self.view(ty) else { return None };
        let arrow = (partial & TYPE_KIND == 0).then(|| self[partial])?;
        is_arrow(arrow).then_some((ty, arrow))
    }

    /// The constant of each of a variant's cases, and the type of its argument.
    pub(crate) fn cases(&self, variant: u32) -> impl Iterator<Item = (u32, u32)> {
        let present = |list: u32| (list != UNIT).then_some(list);
        let lists = std::iter::successors(present(self[variant + VARIANT_CASES]), move |list| {
            present(self[list + 1])
        });
        lists.map(|list| (self[self[list]], self[self[list] + 1]))
    }

    /// Whether two written types could be equal, taking each use of a variable as a wildcard.
    pub(crate) fn may_unify(&self, left: u32, right: u32) -> bool {
        match (self.view(left).1, self.view(right).1) {
            (View::Apply(f, x), View::Apply(g, y)) => self.may_unify(f, g) && self.may_unify(x, y),
            (View::Constant | View::Apply(..), View::Constant | View::Apply(..)) => left == right,
            _ => true,
        }
    }

    /// The claims of the list that starts at a word: each one's subject, node and reason.
    pub(crate) fn claims(&self, link: u32) -> impl Iterator<Item = [u32; 3]> {
        let next = |link: u32| Some(self[link]).filter(|&claim| claim != 0);
        let claims = std::iter::successors(next(link), move |claim| next(claim + CLAIM_NEXT));
        claims.map(|claim| [self[claim], self[claim + CLAIM_NODE], self[claim + CLAIM_REASON]])
    }

    /// The members of the list at an address, which starts with their number.
    pub(crate) fn list(&self, address: u32) -> &[u32] {
        &self.0[address as usize + 1..][..self[address] as usize]
    }

    /// The offsets of a scheme's variables among its cells, and the cells that they were made from.
    pub(crate) fn quantified(&self, scheme: u32) -> impl Iterator<Item = (u32, u32)> {
        let cells = scheme + SCHEME_CELLS;
        let offsets = (0..self[scheme + SCHEME_SIZE]).step_by(2);
        offsets
            .filter(move |offset| self[cells + offset] == VARIABLE)
            .map(move |offset| (offset, self[cells + offset + 1]))
    }
}

impl Table<Node> {
    /// The node within which a context that `node` assumes is given: itself, or a pattern's scope.
    pub(crate) fn scope_of_givens(&self, places: &Table<Place>, node: u32) -> u32 {
        if rule_of(&self[node]).ops[0] & UNPACKS == 0 {
            return node;
        }
        let owner = &self[places[node].owner];
        owner.children[rule_of(owner).scoped.ilog2() as usize]
    }

    /// The nodes for which what a pattern teaches holds.
    pub(crate) fn reach_of(&self, places: &Table<Place>, pattern: u32) -> Range<u32> {
        pattern..places[self.scope_of_givens(places, pattern)].end
    }

    /// The first node whose type a `let` or a recursive group binds.
    pub(crate) fn first_binding(&self, owner: u32) -> u32 {
        self[owner].children[usize::from(self[owner].is(Tag::Let))]
    }

    pub(crate) fn next_binding(&self, owner: u32, binding: u32) -> u32 {
        if self[owner].is(Tag::Let) { NONE } else { self[binding].children[2] }
    }

    /// The arrow that a function or a call's argument is written with.
    pub(crate) fn arrow_of(&self, index: u32) -> u32 {
        match &self[index] {
            node if node.is(Tag::Lambda) => node.payload,
            node if node.is(Tag::Apply) && self[node.children[1]].is(Tag::Argument) => {
                self[node.children[1]].payload
            }
            _ => ARROW,
        }
    }

    /// A part of a call, and the parts that add further arguments to it.
    pub(crate) fn rest_of_call(&self, first: u32) -> impl Iterator<Item = u32> + Clone {
        let outer = |&call: &u32| {
            let parent = &self[call - 1];
            (parent.is(Tag::Apply) && parent.payload == 1).then_some(call - 1)
        };
        std::iter::successors(Some(first), outer)
    }

    /// How many links a chain that counts down has.
    pub(crate) fn chain_length(&self, first: u32) -> u32 {
        if first == NONE { 0 } else { self[first].payload }
    }
}

impl Image {
    /// The definition that a node is in.
    pub(crate) fn definition_of(&self, node: u32) -> &Definition {
        &self.definitions[self.nodes[self.places[node].root].payload]
    }

    /// The nodes in which an owner's binders are in scope.
    pub(crate) fn scope_of(&self, owner: u32) -> Range<u32> {
        let node = &self.nodes[owner];
        let scoped = rule_of(node).scoped;
        node.children[scoped.trailing_zeros() as usize]
            ..self.places[node.children[scoped.ilog2() as usize]].end
    }

    /// The links of a chain, each of which has the next as its child in `slot`.
    pub(crate) fn chain(&self, first: u32, slot: usize) -> impl Iterator<Item = u32> {
        let present = |link: u32| (link != NONE).then_some(link);
        std::iter::successors(present(first), move |&link| present(self.nodes[link].children[slot]))
    }
}
