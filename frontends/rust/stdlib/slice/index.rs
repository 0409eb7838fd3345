//! What can index a slice, an array or a vector.

use crate::intrinsics::{buffer_get, buffer_get_mut, slice_len, slice_part, slice_part_mut};
use crate::ops::{Bound, Index, IndexMut, RangeBounds};
use crate::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use crate::rt::{panic_between, panic_bounds_check};

/// Lets `SliceIndex`, whose parameter programs write as `[T]`, name the vector of the same elements.
pub trait Slice {
    type Vector;
}

impl<T> Slice for [T] {
    type Vector = Vec<T>;
}

/// An index into a slice of type `S`. A vector has methods of its own, so that reaching one
/// element need not make a slice.
pub trait SliceIndex<S: ?Sized + Slice> {
    type Output: ?Sized;

    fn is_within(index: &Self, len: usize) -> bool;
    fn of_slice(index: Self, slice: &S) -> &Self::Output;
    fn of_slice_mut(index: Self, slice: &mut S) -> &mut Self::Output;
    fn of_vec(index: Self, vec: &S::Vector) -> &Self::Output;
    fn of_vec_mut(index: Self, vec: &mut S::Vector) -> &mut Self::Output;
}

impl<T> SliceIndex<[T]> for usize {
    type Output = T;

    fn is_within(index: &usize, len: usize) -> bool {
        *index < len
    }

    #[track_caller]
    fn of_slice(index: usize, slice: &[T]) -> &T {
        &slice[index]
    }

    #[track_caller]
    fn of_slice_mut(index: usize, slice: &mut [T]) -> &mut T {
        &mut slice[index]
    }

    #[track_caller]
    fn of_vec(index: usize, vec: &Vec<T>) -> &T {
        if index < vec.len {
            buffer_get(vec.buffer, index)
        } else {
            panic_bounds_check(index, vec.len)
        }
    }

    #[track_caller]
    fn of_vec_mut(index: usize, vec: &mut Vec<T>) -> &mut T {
        if index < vec.len {
            buffer_get_mut(vec.buffer, index)
        } else {
            panic_bounds_check(index, vec.len)
        }
    }
}

/// Where a range starts and ends among `len` elements, whether or not they include it.
pub(crate) fn ends<R: RangeBounds<usize>>(range: &R, len: usize) -> (usize, usize) {
    let start = match R::start_bound(range) {
        Bound::Included(start) => *start,
        Bound::Excluded(start) => usize::saturating_add(*start, 1),
        Bound::Unbounded => 0,
    };
    let end = match R::end_bound(range) {
        Bound::Included(end) => usize::saturating_add(*end, 1),
        Bound::Excluded(end) => *end,
        Bound::Unbounded => len,
    };
    (start, end)
}

/// As `ends`, for a range that must lie within the elements.
#[track_caller]
pub(crate) fn resolve<R: RangeBounds<usize>>(range: &R, len: usize) -> (usize, usize) {
    let (start, end) = ends(range, len);
    if start > end || end > len {
        let is_inclusive = matches!(R::end_bound(range), Bound::Included(_));
        refuse(start, end, is_inclusive, len);
    }
    (start, end)
}

#[track_caller]
fn refuse(start: usize, end: usize, is_inclusive: bool, len: usize) -> ! {
    let outside = " out of range for slice of length ";
    if start > len {
        panic_between("range start index ", start, outside, len, "")
    } else if end > len {
        panic_between("range end index ", end - is_inclusive as usize, outside, len, "")
    } else {
        panic_between("slice index starts at ", start, " but ends at ", end, "")
    }
}

macro_rules! ranges {
    ($($range:ty),*) => {$(
        impl<T> SliceIndex<[T]> for $range {
            type Output = [T];

            fn is_within(index: &Self, len: usize) -> bool {
                let (start, end) = ends(index, len);
                start <= end && end <= len
            }

            #[track_caller]
            fn of_slice(index: Self, slice: &[T]) -> &[T] {
                let (start, end) = resolve(&index, slice_len(slice));
                slice_part(slice, start, end - start)
            }

            #[track_caller]
            fn of_slice_mut(index: Self, slice: &mut [T]) -> &mut [T] {
                let (start, end) = resolve(&index, slice_len(slice));
                slice_part_mut(slice, start, end - start)
            }

            #[track_caller]
            fn of_vec(index: Self, vec: &Vec<T>) -> &[T] {
                <Self as SliceIndex<[T]>>::of_slice(index, vec.as_slice())
            }

            #[track_caller]
            fn of_vec_mut(index: Self, vec: &mut Vec<T>) -> &mut [T] {
                <Self as SliceIndex<[T]>>::of_slice_mut(index, vec.as_mut_slice())
            }
        }
    )*};
}

ranges!(Range<usize>, RangeFrom<usize>, RangeTo<usize>, RangeFull);
ranges!(RangeInclusive<usize>, RangeToInclusive<usize>, (Bound<usize>, Bound<usize>));

impl<T, I: SliceIndex<[T]>> Index<I> for [T] {
    type Output = I::Output;

    #[track_caller]
    fn index(&self, index: I) -> &I::Output {
        I::of_slice(index, self)
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for [T] {
    #[track_caller]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
        I::of_slice_mut(index, self)
    }
}
