//! `.packed` files.
//!
//! One is either a lone packed module, or a whole program: [`MAGIC`], a CRC-32 of the rest, and its
//! modules in postcard's format, entry last. A program keeps its sources, so that diagnostics and
//! faults still name the lines that were written.

use frontdoor_check::Unit;
use frontdoor_surface::Span;
use frontdoor_surface::packed::{DeclarationKind, LoadError, Packed};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::load::Origin;
use crate::notation::Notation;
use crate::source_map::{File, FileId, SourceMap};

/// The last byte is this wrapper's version. Each module has its own as well.
const MAGIC: &[u8] = b"\0fdprog\n\x02";

#[derive(Serialize, Deserialize)]
struct Entry {
    language: String,
    file: SavedFile,
    /// The other files that its code comes from.
    parts: Vec<SavedFile>,
    /// Earlier entries, parallel to the module's imports.
    imports: Vec<usize>,
    /// Its spans count from the start of its own file, with its parts after that as in a source map.
    packed: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct SavedFile {
    path: String,
    is_library: bool,
    source: Vec<u8>,
}

impl From<&File> for SavedFile {
    fn from(file: &File) -> Self {
        let source = [file.mark(), &file.bytes].concat();
        Self { path: file.path.to_string(), is_library: file.is_library, source }
    }
}

/// A module from a `.packed` file, whose spans now point into the source map.
pub(crate) struct Restored {
    pub(crate) language: String,
    pub(crate) file: FileId,
    /// Earlier modules of the same file. A lone module's imports are still to be found.
    pub(crate) imports: Vec<usize>,
    pub(crate) packed: Packed,
}

/// Saves units that import only earlier ones.
pub(crate) fn save(units: &[Unit], origins: &[Origin], sources: &SourceMap) -> Vec<u8> {
    let entry = |(unit, origin): (&Unit, &Origin)| {
        // Each file, and the offset at which it starts.
        let (mut files, mut packed) = (vec![(origin.file, 0)], unit.packed.clone());
        map_spans(&mut packed, |span| {
            let id = if span == Span::default() { origin.file } else { sources.file_at(span) };
            let start = files.iter().find(|it| it.0 == id).map(|it| it.1).unwrap_or_else(|| {
                let start = files.iter().map(|it| sources[it.0].bytes.len() as u32 + 1).sum();
                files.push((id, start));
                start
            });
            let (span, base) = (sources[id].confine(span), sources[id].base);
            Span::new(span.start - base + start, span.end - base + start)
        });
        Entry {
            language: origin.language.name().into(),
            file: (&sources[origin.file]).into(),
            parts: files[1..].iter().map(|it| (&sources[it.0]).into()).collect(),
            imports: unit.imports.iter().map(|import| import.index()).collect(),
            packed: packed.to_bytes(),
        }
    };
    let entries: Vec<_> = units.iter().zip(origins).map(entry).collect();
    let body = postcard::to_allocvec(&entries).expect("the entries are plain data");
    [MAGIC, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Reads the modules of a `.packed` file, of which there is at least one.
pub(crate) fn restore(
    path: &str,
    bytes: &[u8],
    sources: &mut SourceMap,
) -> Result<Vec<Restored>, Error> {
    let refuse = |error: LoadError| Error::Corrupt(path.into(), error.to_string());
    let (entries, is_whole) = match bytes.strip_prefix(MAGIC) {
        Some(rest) => (entries(rest).ok_or(LoadError::Corrupt).map_err(refuse)?, true),
        None => (vec![lone_module(path, bytes)], false),
    };
    let restore = |(index, entry): (usize, Entry)| {
        let Entry { language, file, parts, imports, packed } = entry;
        let mut packed = Packed::from_bytes(&packed).map_err(refuse)?;
        let is_linked =
            imports.len() == packed.imports.len() && imports.iter().all(|&it| it < index);
        if is_whole && !is_linked {
            return Err(refuse(LoadError::Corrupt));
        }
        let mut add = |it: &SavedFile| sources.add(&it.path, &it.source, it.is_library);
        let file = add(&file)?;
        let last = parts.iter().try_fold(file, |_, part| add(part))?;
        let (base, end) = (sources[file].base, sources[last].span().end);
        let moved = |offset: u32| offset.saturating_add(base).min(end);
        map_spans(&mut packed, |span| {
            let span = Span::new(moved(span.start), moved(span.end));
            sources[sources.file_at(span)].confine(span)
        });
        Ok(Restored { language, file, imports, packed })
    };
    entries.into_iter().enumerate().map(restore).collect()
}

fn entries(bytes: &[u8]) -> Option<Vec<Entry>> {
    let (checksum, body) = bytes.split_first_chunk()?;
    if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
        return None;
    }
    postcard::from_bytes::<Vec<Entry>>(body).ok().filter(|entries| !entries.is_empty())
}

/// It has no source, so all its spans collapse to the start of the `.packed` file.
fn lone_module(path: &str, bytes: &[u8]) -> Entry {
    Entry {
        language: Notation::NAME.into(),
        file: SavedFile { path: path.into(), is_library: false, source: Vec::new() },
        parts: Vec::new(),
        imports: Vec::new(),
        packed: bytes.into(),
    }
}

/// Changes every span of a module.
pub(crate) fn map_spans(packed: &mut Packed, mut change: impl FnMut(Span) -> Span) {
    let mut update = |span: &mut Span| *span = change(*span);
    packed.imports.iter_mut().for_each(|import| update(&mut import.span));
    packed.types.iter_mut().for_each(|ty| update(&mut ty.span));
    packed.definitions.iter_mut().for_each(|definition| update(&mut definition.span));
    packed.nodes.iter_mut().for_each(|node| update(&mut node.span));
    for declaration in &mut packed.declarations {
        update(&mut declaration.name.span);
        let constructors = match &mut declaration.kind {
            DeclarationKind::Data { constructors, .. } => constructors.as_mut_slice(),
            DeclarationKind::Exception(constructor) => std::slice::from_mut(constructor),
            DeclarationKind::Alias(_) | DeclarationKind::Class(_) => &mut [],
        };
        for constructor in constructors {
            update(&mut constructor.name.span);
            let names = constructor.fields.iter_mut().filter_map(|field| field.name.as_mut());
            names.for_each(|name| update(&mut name.span));
        }
    }
}
