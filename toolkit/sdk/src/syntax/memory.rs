//! Parsing a text again after an edit.

use std::cell::RefCell;
use std::iter::zip;
use std::sync::{Arc, Mutex, PoisonError};

use tree_sitter::{InputEdit, Language, Point, Tree};

use super::tree::parser;

/// How many trees are kept. Each is about a hundred times the size of its text.
const CAPACITY: usize = 32;

thread_local! {
    static CURRENT: RefCell<Option<Memory>> = const { RefCell::new(None) };
}

/// Recent syntax trees, so that parsing a text like one of theirs reads only what has changed.
///
/// A frontend may parse other text than its file's, so trees are found by their text and not by name.
/// It need not know of this: the driver sets the memory around its calls.
///
/// ```no_run
/// # use frontdoor_sdk::{Source, syntax::{Memory, UntypedTree}};
/// # fn loaded_parser() -> frontdoor_sdk::tree_sitter::Language { unreachable!() }
/// let memory = Memory::default();
/// for text in ["let answer = 4", "let answer = 42"] {
///     memory.during(|| UntypedTree::parse(&loaded_parser(), Source::new("answer.calc", text)));
/// }
/// ```
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Vec<Arc<Kept>>>>);

struct Kept {
    text: Box<[u8]>,
    tree: Tree,
}

impl Memory {
    /// Runs `work`, with this memory for whatever it parses on this thread.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Restore(Option<Memory>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }

    /// The tree whose text shares the most with this one, if that is over half of it.
    fn nearest(&self, language: &Language, text: &[u8]) -> Option<Arc<Kept>> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shared = all.iter().filter(|it| *it.tree.language() == *language).map(|kept| {
            let (before, after) = shared_ends(&kept.text, text);
            (before + after, kept)
        });
        let (shared, kept) = shared.max_by_key(|it| it.0)?;
        (2 * shared > text.len()).then(|| kept.clone())
    }

    fn replace(&self, old: Option<Arc<Kept>>, new: Kept) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|it| old.as_ref().is_none_or(|old| !Arc::ptr_eq(it, old)));
        if all.len() == CAPACITY {
            all.remove(0);
        }
        all.push(new.into());
    }
}

/// Whether trees are being kept for edits.
pub(super) fn is_kept() -> bool {
    CURRENT.with_borrow(Option::is_some)
}

pub(super) fn parse(language: &Language, text: &[u8]) -> Tree {
    let memory = CURRENT.with_borrow(Clone::clone);
    let nearest = memory.as_ref().and_then(|memory| memory.nearest(language, text));
    let old = nearest.as_ref().map(|kept| edited(&kept.tree, &kept.text, text));
    let tree = parser(language).parse(text, old.as_ref()).expect("nothing cancels this parse");
    // A tree that recovered from an error would pass its guesses on.
    if let Some(memory) = memory.filter(|_| !tree.root_node().has_error()) {
        memory.replace(nearest, Kept { text: text.into(), tree: tree.clone() });
    }
    tree
}

/// The tree of `old`, ready to be reused for `new`.
fn edited(tree: &Tree, old: &[u8], new: &[u8]) -> Tree {
    let (start_byte, after) = shared_ends(old, new);
    let mut tree = tree.clone();
    if old != new {
        tree.edit(&edit(start_byte, &old[..old.len() - after], &new[..new.len() - after]));
    }
    tree
}

/// The edit that makes one text into another, where they differ from `start_byte` to their ends.
pub(super) fn edit(start_byte: usize, old: &[u8], new: &[u8]) -> InputEdit {
    InputEdit {
        start_byte,
        old_end_byte: old.len(),
        new_end_byte: new.len(),
        start_position: end_of(&old[..start_byte]),
        old_end_position: end_of(old),
        new_end_position: end_of(new),
    }
}

/// How many bytes two texts share at the start, and how many more at the end.
fn shared_ends(old: &[u8], new: &[u8]) -> (usize, usize) {
    let before = zip(old, new).take_while(|(a, b)| a == b).count();
    let backwards = zip(old[before..].iter().rev(), new[before..].iter().rev());
    (before, backwards.take_while(|(a, b)| a == b).count())
}

fn end_of(text: &[u8]) -> Point {
    let row = text.iter().filter(|&&byte| byte == b'\n').count();
    Point { row, column: text.iter().rev().take_while(|&&byte| byte != b'\n').count() }
}
