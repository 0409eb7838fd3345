//! Matches a call's arguments with labelled parameters.
//!
//! Each parameter in turn takes the first argument left that has its label. An optional one that
//! finds none is passed over if an unlabelled argument is left. Any other stays in the result's type.

use super::solve::Solver;
use super::unify::Failure;
use crate::image::View;
use crate::layout::*;

impl Solver<'_> {
    /// Gives a shape to each part of a call from `first` on, where its function has type `ty`.
    pub(super) fn arrange(&mut self, first: u32, mut ty: u32) -> Result<(), Failure> {
        let nodes = self.nodes;
        let mut pending: Vec<u32> = nodes.rest_of_call(first).collect();
        let last = pending[pending.len() - 1];
        let is_unlabelled = |call: &u32| nodes.arrow_of(*call) == ARROW;
        let is_ordered = pending.iter().all(is_unlabelled) && self.takes_exactly(ty, pending.len());
        let built = self.types.heap.append([0, 0]);
        let (mut hole, mut position) = (built, 0);
        while !pending.is_empty() {
            position += 1;
            let function = self.types.heap.function(ty);
            let fits = |&call: &u32| match function {
                Some((_, arrow)) if is_ordered => !is_optional(arrow),
                Some((_, arrow)) => (arrow ^ nodes.arrow_of(call)) & !NAMED_KIND == 0,
                None => true,
            };
            self.types.spend(pending.len() as u32)?;
            if let Some(index) = pending.iter().position(fits) {
                ty = self.pass(pending.remove(index), position, ty)?;
            } else if let Some((cell, arrow)) = function {
                let heap = &mut self.types.heap;
                if !(is_optional(arrow) && pending.iter().any(is_unlabelled)) {
                    heap[hole] = heap.append([heap[cell], 0]);
                    hole = heap[hole] + 1;
                }
                ty = heap[cell + 1];
            }
        }
        let (heap, shape) = (&mut self.types.heap, &mut self.facts[last].shape);
        heap[hole] = ty;
        if *shape != ERROR {
            *shape = heap.append([heap[*shape], heap[built]]);
        }
        Ok(())
    }

    /// Gives an argument the first parameter of a type, and gives the rest of that type.
    fn pass(&mut self, call: u32, position: u32, ty: u32) -> Result<u32, Failure> {
        let (given, level) = (self.nodes.arrow_of(call), level_of(call));
        let (ty, _) = self.types.heap.view(ty);
        self.facts[call] = Fact { shape: ty, mark: position, ..self.facts[call] };
        match self.types.heap.function(ty) {
            None if ty == ERROR => return Ok(ERROR),
            None => {
                self.facts[call].shape = self.types.arrow(given, level);
                self.unify(ty, self.facts[call].shape)?;
                return Ok(self.types.heap[self.facts[call].shape + 1]);
            }
            // The argument is what the parameter's type holds.
            Some((_, arrow)) if is_optional(arrow) && !is_optional(given) => {
                self.facts[call].shape = self.types.arrow(given, level);
                let (holder, heap) = (self.types.variable(level), &mut self.types.heap);
                let held = heap.append([holder, heap[heap[self.facts[call].shape] + 1]]);
                let parameter = heap[heap[ty] + 1];
                self.unify(parameter, held)?;
            }
            Some(_) => {}
        }
        Ok(self.types.heap[ty + 1])
    }

    /// Whether a function is known to need just so many arguments, which can then do without labels.
    fn takes_exactly(&self, mut ty: u32, mut count: usize) -> bool {
        let heap = &self.types.heap;
        while let Some((cell, arrow)) = heap.function(ty) {
            count = count.wrapping_sub(usize::from(!is_optional(arrow)));
            ty = heap[cell + 1];
        }
        count == 0 && !matches!(heap.view(ty).1, View::Variable { .. })
    }

    /// Where a function of an unlabelled parameter is expected, leading optional ones are passed over.
    pub(super) fn without_optionals(&self, mut found: u32, expected: u32) -> u32 {
        let heap = &self.types.heap;
        while let Some((cell, arrow)) = heap.function(found)
            && is_optional(arrow)
            && expected != 0
            && heap.function(expected).is_some_and(|(_, arrow)| arrow == ARROW)
        {
            found = heap[cell + 1];
        }
        found
    }
}
