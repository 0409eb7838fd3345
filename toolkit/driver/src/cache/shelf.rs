//! The part of the cache that holds one kind of entry.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, DirEntry, Metadata};
use std::path::{Path, PathBuf};

/// The most that one shelf keeps. Each build of the compiler or of a grammar makes an entry.
const MAX_ENTRIES: usize = 16;
const MAX_BYTES: u64 = 256 << 20;

/// A folder that only this user can write, whose entries are folders named by keys. What is in it
/// will be run, so nothing is taken from any other.
#[derive(Clone)]
pub struct Shelf(PathBuf);

impl Shelf {
    /// The digits in a key, which is hexadecimal.
    pub const KEY_DIGITS: usize = 32;

    /// The shelf of this name in a cache. It is made if need be.
    pub fn open(cache: &Path, name: &str) -> Option<Self> {
        let (path, mut builder) = (cache.join(name), DirBuilder::new());
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        if Self::is_shared(cache) {
            return None;
        }
        builder.recursive(true).create(&path).ok()?;
        is_own(&fs::symlink_metadata(&path).ok()?, 0o022).then_some(Self(path))
    }

    /// Whether a cache is another user's, or anyone can write it, so that it has no shelves.
    pub fn is_shared(cache: &Path) -> bool {
        fs::metadata(cache).is_ok_and(|metadata| !is_own(&metadata, 0o002))
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Removes the oldest entries while there is too much. A process that is using one only misses.
    pub fn trim(&self) {
        let is_entry = |name: &[u8]| {
            let is_key = name.len() == Self::KEY_DIGITS && name.iter().all(u8::is_ascii_hexdigit);
            // The other is what an interrupted process leaves.
            is_key || name.starts_with(b".tmp")
        };
        let mut entries: Vec<_> = children(&self.0)
            .filter(|entry| is_entry(entry.file_name().as_encoded_bytes()))
            .filter_map(|it| Some((Reverse(it.metadata().ok()?.modified().ok()?), it.path())))
            .collect();
        entries.sort();
        let mut bytes = 0;
        for (newer, (_, entry)) in entries.iter().enumerate() {
            bytes += children(entry).filter_map(|it| Some(it.metadata().ok()?.len())).sum::<u64>();
            if newer >= MAX_ENTRIES || (newer > 0 && bytes > MAX_BYTES) {
                drop(fs::remove_dir_all(entry));
            }
        }
    }
}

fn children(folder: &Path) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Whether a folder is this user's, and has none of these permissions.
#[cfg(unix)]
fn is_own(metadata: &Metadata, forbidden: u32) -> bool {
    use std::os::unix::fs::MetadataExt;
    // SAFETY: it takes nothing, and cannot fail.
    let user = unsafe { libc::geteuid() };
    metadata.uid() == user && metadata.mode() & forbidden == 0
}

/// Windows keeps other users out of a profile's folders.
#[cfg(not(unix))]
fn is_own(_: &Metadata, _: u32) -> bool {
    true
}
