//! Going through a slice several elements at a time.

use crate::intrinsics::{panic, slice_part, slice_part_mut};
use crate::ops::Range;

#[track_caller]
fn chunk_count(len: usize, size: usize) -> usize {
    if size == 0 {
        panic("chunk size must be non-zero");
    }
    len.div_ceil(size)
}

impl<T> [T] {
    #[track_caller]
    pub fn windows(&self, size: usize) -> Windows<'_, T> {
        if size == 0 {
            panic("window size must be non-zero");
        }
        Windows { slice: self, size, indices: 0..self.len().saturating_sub(size - 1) }
    }

    #[track_caller]
    pub fn chunks(&self, size: usize) -> Chunks<'_, T> {
        Chunks { indices: 0..chunk_count(self.len(), size), slice: self, size }
    }

    #[track_caller]
    pub fn chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
        ChunksMut { indices: 0..chunk_count(self.len(), size), slice: self, size }
    }

    #[track_caller]
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        let mut chunks = self.chunks(size);
        chunks.indices.end = self.len() / size;
        chunks
    }

    #[track_caller]
    pub fn chunks_exact_mut(&mut self, size: usize) -> ChunksExactMut<'_, T> {
        let len = self.len();
        let mut chunks = self.chunks_mut(size);
        chunks.indices.end = len / size;
        chunks
    }

    #[track_caller]
    pub fn rchunks(&self, size: usize) -> RChunks<'_, T> {
        RChunks { indices: 0..chunk_count(self.len(), size), slice: self, size }
    }

    pub fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, joins: F) -> ChunkBy<'_, T, F> {
        ChunkBy { rest: self, joins }
    }
}

/// Declares an iterator over numbered parts of a slice, each of which its `part` method gives.
macro_rules! parts {
    ($Parts:ident $slice:ty) => {
        pub struct $Parts<'a, T> {
            slice: $slice,
            size: usize,
            indices: Range<usize>,
        }

        impl<'a, T> Iterator for $Parts<'a, T> {
            type Item = $slice;

            fn next(&mut self) -> Option<$slice> {
                let index = self.indices.next()?;
                Some(self.part(index))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }

            fn nth(&mut self, n: usize) -> Option<$slice> {
                let index = self.indices.nth(n)?;
                Some(self.part(index))
            }
        }

        impl<'a, T> DoubleEndedIterator for $Parts<'a, T> {
            fn next_back(&mut self) -> Option<$slice> {
                let index = self.indices.next_back()?;
                Some(self.part(index))
            }
        }

        impl<'a, T> ExactSizeIterator for $Parts<'a, T> {}
    };
}

parts!(Windows &'a [T]);
parts!(Chunks &'a [T]);
parts!(ChunksMut &'a mut [T]);
parts!(RChunks &'a [T]);

pub type ChunksExact<'a, T> = Chunks<'a, T>;
pub type ChunksExactMut<'a, T> = ChunksMut<'a, T>;

impl<'a, T> Windows<'a, T> {
    fn part(&self, index: usize) -> &'a [T] {
        slice_part(self.slice, index, self.size)
    }
}

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self {
        Windows { slice: self.slice, size: self.size, indices: self.indices.clone() }
    }
}

impl<'a, T> Chunks<'a, T> {
    pub fn remainder(&self) -> &'a [T] {
        let len = self.slice.len() % self.size;
        slice_part(self.slice, self.slice.len() - len, len)
    }

    fn part(&self, index: usize) -> &'a [T] {
        let start = index * self.size;
        slice_part(self.slice, start, self.size.min(self.slice.len() - start))
    }
}

impl<T> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        Chunks { slice: self.slice, size: self.size, indices: self.indices.clone() }
    }
}

impl<'a, T> ChunksMut<'a, T> {
    fn part(&mut self, index: usize) -> &'a mut [T] {
        let start = index * self.size;
        let len = self.size.min(self.slice.len() - start);
        slice_part_mut(self.slice, start, len)
    }
}

impl<'a, T> RChunks<'a, T> {
    fn part(&self, index: usize) -> &'a [T] {
        let end = self.slice.len() - index * self.size;
        let len = self.size.min(end);
        slice_part(self.slice, end - len, len)
    }
}

pub struct ChunkBy<'a, T, F> {
    rest: &'a [T],
    joins: F,
}

impl<'a, T, F: FnMut(&T, &T) -> bool> Iterator for ChunkBy<'a, T, F> {
    type Item = &'a [T];

    fn next(&mut self) -> Option<&'a [T]> {
        let rest = self.rest;
        if rest.is_empty() {
            return None;
        }
        let mut len: usize = 1;
        while len < rest.len() && (self.joins)(&rest[len - 1], &rest[len]) {
            len += 1;
        }
        self.rest = &rest[len..];
        Some(&rest[..len])
    }
}
