//! Copies a type, replacing some of its data types.

use super::solve::Solver;
use super::unify::Failure;
use crate::image::View;
use crate::layout::*;

impl Solver<'_> {
    /// The copy is made in place, a word at a time, and arguments before what they are given to. So
    /// on reaching a constant, the word for its whole application holds the finished arguments.
    /// An alias's meaning comes before its name, whose whole is the alias. What was made inside the
    /// node is brought to its level, which also tells that a variant has been visited.
    pub(super) fn substitute(
        &mut self,
        node: u32,
        ty: u32,
        stiffens: bool,
    ) -> Result<u32, Failure> {
        if !stiffens && self.types.heap[self.nodes[node].payload] == 0 {
            return Ok(ty);
        }
        let (root, own) = (self.types.heap.append([ty, 0]), level_of(node));
        let mut pending = vec![(root, root)];
        while let Some((word, whole)) = pending.pop() {
            let heap = &mut *self.types.heap;
            if let (_, Some(pair)) = heap.named(heap[word]) {
                let pair = heap.append([heap[pair], heap[pair + 1]]);
                heap[word] = heap.append([ALIAS, pair]);
                pending.extend([(pair, word), (pair + 1, pair + 1)]);
                self.types.spend(1)?;
                continue;
            }
            let (ty, view) = heap.view(heap[word]);
            self.types.heap[word] = ty;
            match view {
                View::Apply(function, argument) => {
                    self.types.spend(1)?;
                    let copy = self.types.heap.append([function, argument]);
                    self.types.heap[word] = copy;
                    pending.extend([(copy, whole), (copy + 1, copy + 1)]);
                }
                View::Variable { level } if stiffens && level > own => {
                    (self.types.heap[ty], self.types.heap[ty + 1]) = (RIGID | own, NONE);
                }
                View::Variable { level } if level > own => self.types.heap[ty] = VARIABLE | own,
                View::Variant { level, is_fixed: false } if level > own => {
                    let heap = &mut *self.types.heap;
                    let is_exact = heap[ty + VARIANT_BOUNDS] & CLOSED != 0
                        && heap.cases(ty).next().is_none_or(|(case, _)| case & PRESENT != 0);
                    heap[ty] = VARIANT | own;
                    heap[ty + VARIANT_BOUNDS] |= if stiffens && !is_exact { FIXED } else { 0 };
                    pending.push((ty + VARIANT_CASES, ty + VARIANT_CASES));
                }
                View::Constant => self.replace(node, word, whole)?,
                _ => {}
            }
        }
        Ok(self.types.heap[root])
    }

    /// Replaces the application in the word `whole`, if the node has something for the head in `word`.
    fn replace(&mut self, node: u32, word: u32, whole: u32) -> Result<(), Failure> {
        let heap = &mut *self.types.heap;
        let mut entries = heap.list(self.nodes[node].payload).chunks(2);
        let Some(&[_, scheme]) = entries.find(|entry| entry[0] == heap[word]) else {
            return Ok(());
        };
        if scheme == 0 {
            heap[whole] = heap[heap[heap[whole] + 1] + 1];
            return Ok(());
        }
        if scheme & TYPE_KIND == CONSTANT {
            heap[word] = scheme;
            return Ok(());
        }
        let (_, rule) = self.types.instantiate(scheme, level_of(node), false)?;
        let heap = &mut self.types.heap;
        let (replaced, application) = (heap[heap[rule] + 1], heap[whole]);
        heap[whole] = heap[rule + 1];
        self.unify(replaced, application)
    }
}
