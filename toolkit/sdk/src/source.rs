//! A file, as a frontend receives it.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use frontdoor_surface::Span;
use frontdoor_surface::text::sexp::mask_stray_bytes;

/// One source file. It is cheap to clone.
///
/// ```
/// use frontdoor_sdk::{Source, surface::Span};
///
/// let source = Source { base: 100, ..Source::new("lib/shapes.calc", "let pi = 3") };
/// assert_eq!(&*source.module, "shapes");
/// assert_eq!(source.span(4..6), Span::new(104, 106));
/// ```
#[derive(Clone, Debug)]
pub struct Source {
    /// The path that diagnostics show.
    pub path: Arc<str>,
    /// The name of its module: the one that it was imported by, or else the file's stem.
    pub module: Arc<str>,
    /// Its contents, without a byte order mark, and with spaces for a shebang line. They need not be
    /// valid UTF-8.
    pub bytes: Arc<[u8]>,
    /// Where it starts in the source map.
    pub base: u32,
    /// Whether it belongs to a built-in library, which may use what users' files may not.
    pub is_library: bool,
    /// Whether it is the file that a program starts from, rather than one that is only imported.
    pub is_entry: bool,
}

impl Source {
    /// A user's file that is alone in the source map, as in a test.
    pub fn new(path: &str, text: impl AsRef<[u8]>) -> Self {
        let stem = std::path::Path::new(path).file_stem().and_then(|stem| stem.to_str());
        let module = stem.unwrap_or(path).into();
        let (path, bytes) = (path.into(), text.as_ref().into());
        Self { path, module, bytes, base: 0, is_library: false, is_entry: true }
    }

    /// Its contents with `?` for each byte that is not UTF-8, so that every offset is unchanged.
    pub fn text(&self) -> Cow<'_, str> {
        mask_stray_bytes(&self.bytes)
    }

    /// The offset of each run of such bytes.
    pub fn stray_bytes(&self) -> impl Iterator<Item = usize> {
        let mut end = 0;
        self.bytes.utf8_chunks().filter_map(move |chunk| {
            end += chunk.valid().len() + chunk.invalid().len();
            (!chunk.invalid().is_empty()).then(|| end - chunk.invalid().len())
        })
    }

    /// The span of a range of this file's bytes.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span::new(self.base + bytes.start as u32, self.base + bytes.end as u32)
    }
}
