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
use crate::source_map::{FileId, SourceMap};

/// The last byte is this wrapper's version. Each module has its own as well.
const MAGIC: &[u8] = b"\0fdprog\n\x01";

#[derive(Serialize, Deserialize)]
struct Entry {
    language: String,
    path: String,
    is_library: bool,
    source: Vec<u8>,
    /// Earlier entries, parallel to the module's imports.
    imports: Vec<usize>,
    /// Its spans count from the start of its own source.
    packed: Vec<u8>,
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
        let file = &sources[origin.file];
        let mut packed = unit.packed.clone();
        map_spans(&mut packed, |span| {
            let span = file.confine(span);
            Span::new(span.start - file.base, span.end - file.base)
        });
        Entry {
            language: origin.language.name().into(),
            path: file.path.to_string(),
            is_library: file.is_library,
            source: [file.mark(), &file.bytes].concat(),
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
        let Entry { language, path, is_library, source, imports, packed } = entry;
        let mut packed = Packed::from_bytes(&packed).map_err(refuse)?;
        let is_linked =
            imports.len() == packed.imports.len() && imports.iter().all(|&it| it < index);
        if is_whole && !is_linked {
            return Err(refuse(LoadError::Corrupt));
        }
        let file = sources.add(&path, &source, is_library)?;
        let moved = |offset: u32| offset.saturating_add(sources[file].base);
        map_spans(&mut packed, |it| {
            sources[file].confine(Span::new(moved(it.start), moved(it.end)))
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
        path: path.into(),
        is_library: false,
        source: Vec::new(),
        imports: Vec::new(),
        packed: bytes.into(),
    }
}

/// Changes every span of a module.
pub(crate) fn map_spans(packed: &mut Packed, change: impl Fn(Span) -> Span) {
    let update = |span: &mut Span| *span = change(*span);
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
