//! Text that stands in for a file, where a grammar would misread the file itself.

use std::ops::Range;

/// Text for the parser, made of pieces that each stand for a range of a file. The nodes of a tree
/// [parsed from it](super::Tree::parse_rewritten) have the file's own spans and text.
///
/// ```
/// // The file is `f"long"`, and the parser reads `f ""`.
/// let mut rewrite = frontdoor_sdk::syntax::Rewrite::default();
/// rewrite.push(b"f", 0..1);
/// rewrite.pad(b' ', 1);
/// rewrite.push(b"\"\"", 1..7);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rewrite {
    pub(super) text: Vec<u8>,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    written: Range<usize>,
    original: Range<usize>,
}

impl Rewrite {
    /// Adds text that stands for a range of the file, which comes after all the earlier ones.
    pub fn push(&mut self, text: &[u8], original: Range<usize>) {
        let start = self.text.len();
        self.text.extend_from_slice(text);
        self.pieces.push(Piece { written: start..self.text.len(), original });
    }

    /// Adds copies of a byte that stand for nothing, such as spaces.
    pub fn pad(&mut self, byte: u8, count: usize) {
        self.text.resize(self.text.len() + count, byte);
    }

    /// The range of the file that a range of this text stands for. Padding at its ends is left out.
    pub(super) fn original(&self, range: Range<usize>) -> Range<usize> {
        self.original_from(&mut 0, range)
    }

    /// The same for a range that starts in or after the piece `first`, which is moved up to it.
    pub(super) fn original_from(&self, first: &mut usize, range: Range<usize>) -> Range<usize> {
        *first += leading(&self.pieces[*first..], |piece| piece.written.end <= range.start);
        let rest = &self.pieces[*first..];
        let Some(piece) = rest.first().or(self.pieces.last()) else { return 0..0 };
        let start = piece.original_offset(range.start);
        let covered = &rest[..leading(rest, |piece| piece.written.start < range.end)];
        start..covered.last().map_or(start, |piece| piece.original_offset(range.end))
    }
}

/// How many pieces pass a test before one fails, found soonest if they are few.
fn leading(pieces: &[Piece], test: impl Fn(&Piece) -> bool) -> usize {
    let mut bound = 1;
    while pieces.get(bound).is_some_and(&test) {
        bound *= 4;
    }
    pieces[..bound.min(pieces.len())].partition_point(test)
}

impl Piece {
    fn original_offset(&self, offset: usize) -> usize {
        if offset >= self.written.end {
            return self.original.end;
        }
        self.original.end.min(self.original.start + offset.saturating_sub(self.written.start))
    }
}

#[cfg(test)]
mod tests {
    use super::Rewrite;

    #[test]
    fn ranges_map_back_through_padding_and_shortened_pieces() {
        // The file is `f"long"`.
        let mut rewrite = Rewrite::default();
        rewrite.push(b"f", 0..1);
        rewrite.pad(b' ', 3);
        rewrite.push(b"\"\"", 1..7);
        assert_eq!(rewrite.original(0..3), 0..1);
        assert_eq!(rewrite.original(2..6), 1..7);
        assert_eq!(rewrite.original(2..2), 1..1);
        assert_eq!(rewrite.original(6..6), 7..7);
    }
}
