//! Ranges as iterators.

use crate::intrinsics::{char_from_code, panic, wrapping_add, wrapping_sub};
use crate::ops::{Range, RangeFrom, RangeInclusive};

/// A type that ranges count through. Everything is by value, so that a loop inlines to bare sums.
pub trait Step: Copy + PartialOrd {
    fn precedes(value: Self, other: Self) -> bool;
    /// The value `count` steps on, which the caller knows to exist.
    fn forward(value: Self, count: usize) -> Self;
    fn backward(value: Self, count: usize) -> Self;
    /// The number of steps from `start` up to `end`, which is not before it, or `usize::MAX`.
    fn distance(start: Self, end: Self) -> usize;
    fn greatest() -> Self;
}

macro_rules! step {
    ($($t:ident $unsigned:ident),*) => {$(
        impl Step for $t {
            fn precedes(value: $t, other: $t) -> bool {
                value < other
            }

            fn forward(value: $t, count: usize) -> $t {
                wrapping_add(value, count as $t)
            }

            fn backward(value: $t, count: usize) -> $t {
                wrapping_sub(value, count as $t)
            }

            fn distance(start: $t, end: $t) -> usize {
                let steps = wrapping_sub(end, start) as $unsigned;
                if steps as usize as $unsigned == steps { steps as usize } else { usize::MAX }
            }

            fn greatest() -> $t {
                $t::MAX
            }
        }
    )*};
}

step!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize);
step!(u8 u8, u16 u16, u32 u32, u64 u64, u128 u128, usize usize);

/// A character's position among all characters, which leave out the surrogates.
fn rank(c: char) -> usize {
    if (c as usize) < 0xd800 { c as usize } else { c as usize - 0x800 }
}

fn with_rank(rank: usize) -> char {
    char_from_code(if rank < 0xd800 { rank as u32 } else { rank as u32 + 0x800 })
}

impl Step for char {
    fn precedes(value: char, other: char) -> bool {
        value < other
    }

    fn forward(value: char, count: usize) -> char {
        with_rank(rank(value) + count)
    }

    fn backward(value: char, count: usize) -> char {
        with_rank(rank(value) - count)
    }

    fn distance(start: char, end: char) -> usize {
        rank(end) - rank(start)
    }

    fn greatest() -> char {
        char::MAX
    }
}

impl<A: Step> Range<A> {
    fn steps(&self) -> usize {
        if A::precedes(self.start, self.end) { A::distance(self.start, self.end) } else { 0 }
    }
}

impl<A: Step> Iterator for Range<A> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        let value = self.start;
        if A::precedes(value, self.end) {
            self.start = A::forward(value, 1);
            Some(value)
        } else {
            None
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let steps = self.steps();
        (steps, Some(steps))
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        if n >= self.steps() {
            self.start = self.end;
            return None;
        }
        let value = A::forward(self.start, n);
        self.start = A::forward(value, 1);
        Some(value)
    }

    fn count(self) -> usize {
        self.steps()
    }

    fn last(mut self) -> Option<A> {
        self.next_back()
    }
}

impl<A: Step> DoubleEndedIterator for Range<A> {
    fn next_back(&mut self) -> Option<A> {
        if A::precedes(self.start, self.end) {
            self.end = A::backward(self.end, 1);
            Some(self.end)
        } else {
            None
        }
    }

    fn nth_back(&mut self, n: usize) -> Option<A> {
        if n >= self.steps() {
            self.end = self.start;
            return None;
        }
        self.end = A::backward(self.end, n + 1);
        Some(self.end)
    }
}

impl<A: Step> RangeInclusive<A> {
    fn is_spent(&self) -> bool {
        self.exhausted || A::precedes(self.end, self.start)
    }
}

impl<A: Step> Iterator for RangeInclusive<A> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        let value = self.start;
        if self.exhausted || A::precedes(self.end, value) {
            return None;
        }
        if A::precedes(value, self.end) {
            self.start = A::forward(value, 1);
        } else {
            self.exhausted = true;
        }
        Some(value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.is_spent() {
            return (0, Some(0));
        }
        let steps = A::distance(self.start, self.end);
        (steps.saturating_add(1), steps.checked_add(1))
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        if self.is_spent() {
            return None;
        }
        if n > A::distance(self.start, self.end) {
            self.start = self.end;
            self.exhausted = true;
            return None;
        }
        self.start = A::forward(self.start, n);
        self.next()
    }

    fn count(self) -> usize {
        self.size_hint().0
    }

    fn last(mut self) -> Option<A> {
        self.next_back()
    }
}

impl<A: Step> DoubleEndedIterator for RangeInclusive<A> {
    fn next_back(&mut self) -> Option<A> {
        let value = self.end;
        if self.exhausted || A::precedes(value, self.start) {
            return None;
        }
        if A::precedes(self.start, value) {
            self.end = A::backward(value, 1);
        } else {
            self.exhausted = true;
        }
        Some(value)
    }

    fn nth_back(&mut self, n: usize) -> Option<A> {
        if self.is_spent() {
            return None;
        }
        if n > A::distance(self.start, self.end) {
            self.end = self.start;
            self.exhausted = true;
            return None;
        }
        self.end = A::backward(self.end, n);
        self.next_back()
    }
}

macro_rules! exact_size {
    ($Range:ident: $($t:ident)*) => {$(
        impl ExactSizeIterator for $Range<$t> {}
    )*};
}

// The others may have more items than a `usize` can count.
exact_size!(Range: i8 i16 i32 isize u8 u16 u32 usize);
exact_size!(RangeInclusive: i8 i16 u8 u16);

impl<A: Step> Iterator for RangeFrom<A> {
    type Item = A;

    fn next(&mut self) -> Option<A> {
        let value = self.start;
        if !A::precedes(value, A::greatest()) {
            panic("attempt to add with overflow");
        }
        self.start = A::forward(value, 1);
        Some(value)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }

    fn nth(&mut self, n: usize) -> Option<A> {
        if n > A::distance(self.start, A::greatest()) {
            panic("attempt to add with overflow");
        }
        self.start = A::forward(self.start, n);
        self.next()
    }
}
