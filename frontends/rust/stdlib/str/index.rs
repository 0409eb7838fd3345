//! Taking part of a string by a range of byte indices.

use super::utf8;
use crate::intrinsics::{slice_part_mut, str_as_bytes_mut, str_from_bytes_mut};
use crate::ops::{Index, IndexMut, RangeBounds};
use crate::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use crate::slice::index::ends;

pub trait StrIndex: RangeBounds<usize> {}

impl StrIndex for Range<usize> {}
impl StrIndex for RangeFrom<usize> {}
impl StrIndex for RangeFull {}
impl StrIndex for RangeInclusive<usize> {}
impl StrIndex for RangeTo<usize> {}
impl StrIndex for RangeToInclusive<usize> {}

impl str {
    pub fn get<I: StrIndex>(&self, range: I) -> Option<&str> {
        let (start, end) = ends(&range, self.len());
        if self.can_cut(start, end) { Some(self.between(start, end)) } else { None }
    }

    pub fn get_mut<I: StrIndex>(&mut self, range: I) -> Option<&mut str> {
        let (start, end) = ends(&range, self.len());
        if self.can_cut(start, end) { Some(&mut self[start..end]) } else { None }
    }

    fn can_cut(&self, start: usize, end: usize) -> bool {
        start <= end && self.is_char_boundary(start) && self.is_char_boundary(end)
    }

    /// Where a range starts and ends, which must be between characters.
    #[track_caller]
    pub(crate) fn resolve<R: RangeBounds<usize>>(&self, range: &R) -> (usize, usize) {
        let (start, end) = ends(range, self.len());
        if !self.can_cut(start, end) {
            refuse(self, start, end);
        }
        (start, end)
    }
}

#[track_caller]
fn refuse(text: &str, start: usize, end: usize) -> ! {
    let bytes = text.as_bytes();
    let (shown, more) = if bytes.len() <= 256 {
        (text, "")
    } else {
        (text.between(0, utf8::start_of(bytes, 256)), "[...]")
    };
    let (which, index) = if text.is_char_boundary(start) { ("end", end) } else { ("start", start) };
    if index > bytes.len() {
        panic!("{} byte index {} is out of bounds of `{}`{}", which, index, shown, more);
    }
    if start > end {
        panic!("begin > end ({} > {}) when slicing `{}`{}", start, end, shown, more);
    }
    let first = utf8::start_of(bytes, index);
    let last = first + utf8::width(bytes[first]);
    panic!(
        "{} byte index {} is not a char boundary; it is inside '{}' (bytes {}..{}) of `{}`{}",
        which,
        index,
        text.between(first, last),
        first,
        last,
        shown,
        more
    )
}

impl<I: StrIndex> Index<I> for str {
    type Output = str;

    #[track_caller]
    fn index(&self, range: I) -> &str {
        let (start, end) = self.resolve(&range);
        self.between(start, end)
    }
}

impl<I: StrIndex> IndexMut<I> for str {
    #[track_caller]
    fn index_mut(&mut self, range: I) -> &mut str {
        let (start, end) = self.resolve(&range);
        str_from_bytes_mut(slice_part_mut(str_as_bytes_mut(self), start, end - start))
    }
}
