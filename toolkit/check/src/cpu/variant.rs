//! Unifies two variants, by merging their bounds.
//!
//! They become one before the types of their arguments are compared, so cycles end.

use super::unify::{Failure, Types};
use crate::layout::*;

impl Types<'_> {
    pub(super) fn merge(&mut self, left: u32, right: u32) -> Result<(), Failure> {
        let bounds = [left, right].map(|variant| self.heap[variant + VARIANT_BOUNDS]);
        let both = bounds[0] | bounds[1];
        let closes_fixed = bounds.contains(&FIXED) && both & CLOSED != 0 && !self.is_tolerant;
        if bounds[0] & bounds[1] & FIXED != 0 || closes_fixed {
            return Err(DIFFERENT);
        }
        let cases =
            self.merge_cases([left, right].map(|it| self.heap[it + VARIANT_CASES]), bounds)?;
        if cases == UNIT && self.heap[left + VARIANT_CASES] != UNIT {
            return Err(DIFFERENT);
        }

        let heap = &mut self.heap;
        let age = |variant: u32| (heap[variant], heap[variant + VARIANT_BOUNDS] & FIXED == 0);
        let (older, younger) = if age(left) <= age(right) { (left, right) } else { (right, left) };
        if heap[younger + VARIANT_BOUNDS] & FIXED != 0 {
            return Err(ESCAPE);
        }
        if both & FIXED == 0 {
            (heap[older + VARIANT_CASES], heap[older + VARIANT_BOUNDS]) = (cases, both);
        }
        (heap[younger], heap[younger + 1]) = (LINK, older);
        let (gained, level) = (heap[younger + VARIANT_CASES], heap[older] & !MARKER);
        self.lower(gained, level, 0)
    }

    /// The cases that two lists leave. The arguments of those in both are still to be unified.
    fn merge_cases(&mut self, mut lists: [u32; 2], bounds: [u32; 2]) -> Result<u32, Failure> {
        let built = self.heap.append([UNIT, 0]);
        let mut hole = built;
        while lists != [UNIT; 2] {
            self.spend(1)?;
            let heap = &mut *self.heap;
            let cases = lists.map(|list| if list == UNIT { NONE } else { heap[heap[list]] });
            let names = cases.map(|case| case & NAME);
            let side = usize::from(names[1] < names[0]);
            let (mut case, argument) = (cases[side], heap[heap[lists[side]] + 1]);
            let mut is_kept = true;
            if names[0] == names[1] {
                case |= cases[1];
                let is_changed = |side: usize| bounds[side] & FIXED != 0 && cases[side] != case;
                if (cases[0] ^ cases[1]) & HAS_ARGUMENT != 0 || is_changed(0) || is_changed(1) {
                    return Err(DIFFERENT);
                }
                self.pairs.push((argument, heap[heap[lists[1]] + 1]));
                lists[1] = heap[lists[1] + 1];
            } else if bounds[1 - side] & CLOSED != 0 {
                is_kept = case & PRESENT != 0 || bounds[side] & FIXED != 0;
                if is_kept && !(self.is_tolerant && side == 0) {
                    return Err(DIFFERENT);
                }
            } else if bounds[1 - side] & FIXED != 0 {
                return Err(DIFFERENT);
            }
            lists[side] = heap[lists[side] + 1];
            if is_kept {
                let entry = heap.append([case, argument]);
                heap[hole] = heap.append([entry, UNIT]);
                hole = heap[hole] + 1;
            }
        }
        Ok(self.heap[built])
    }
}
