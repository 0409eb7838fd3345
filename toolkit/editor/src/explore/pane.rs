//! What a pane holds, as the page reads it.

use frontdoor_surface::Span;
use serde::Serialize;

/// Some text, its CSS class, and the start and end of its source.
#[derive(Serialize)]
pub(super) struct Piece(pub(super) String, pub(super) &'static str, pub(super) Option<[u32; 2]>);

pub(super) type Line = Vec<Piece>;

#[derive(Default, Serialize)]
pub(super) struct Pane {
    lines: Vec<Line>,
    /// Library code, which stays folded until someone asks.
    library: String,
    /// How many definitions that has.
    folded: usize,
}

impl Piece {
    pub(super) fn new(text: impl Into<String>, class: &'static str, span: Option<Span>) -> Self {
        Self(text.into(), class, span.map(|span| [span.start, span.end]))
    }

    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self::new(text, "", None)
    }
}

impl Pane {
    pub(super) fn push(&mut self, line: Line) {
        self.lines.push(line);
    }

    /// Adds a definition after an empty line, or folds it away.
    pub(super) fn add(&mut self, lines: Vec<Line>, is_own: bool) {
        if is_own {
            self.lines.extend((!self.lines.is_empty()).then(Line::new));
            return self.lines.extend(lines);
        }
        self.folded += 1;
        for line in &lines {
            self.library.extend(line.iter().map(|piece| &*piece.0).chain(["\n"]));
        }
        self.library.push('\n');
    }
}
