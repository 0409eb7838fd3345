//! The cache's files. Nothing here can fail: what cannot be read is a miss, and what cannot be
//! written is made again next time.

use std::cmp::Reverse;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

use siphasher::sip128::{Hasher128, SipHasher13};

use crate::write_atomically;

/// How many keys' folders are kept. Each build of the compiler makes a new one.
const KEYS_KEPT: usize = 16;

const KEY_DIGITS: usize = 32;

/// The entries of one build of the compiler, with one text of its libraries.
#[derive(Clone)]
pub(crate) struct Folder(PathBuf);

/// The place of one entry.
#[derive(Clone)]
pub(crate) struct Slot {
    folder: Folder,
    number: u32,
}

impl Folder {
    /// The folder under `root` for this compiler and these libraries. There is none if the compiler
    /// cannot tell itself from another build.
    pub(crate) fn new(root: &Path, libraries: impl Hash) -> Option<Self> {
        let mut hasher = SipHasher13::new();
        (env!("CARGO_PKG_VERSION"), this_build()?, libraries).hash(&mut hasher);
        let key = hasher.finish128().as_u128();
        Some(Self(root.join("modules").join(format!("{key:0KEY_DIGITS$x}"))))
    }

    pub(crate) fn slot(&self, number: u32) -> Slot {
        Slot { folder: self.clone(), number }
    }

    fn create(&self) -> Option<()> {
        let parent = self.0.parent()?;
        fs::create_dir_all(parent).ok()?;
        if fs::create_dir(&self.0).is_ok() {
            remove_oldest(parent);
        }
        self.0.is_dir().then_some(())
    }
}

/// Hashing the whole executable would take longer than the cache saves.
fn this_build() -> Option<impl Hash> {
    let path = env::current_exe().ok()?;
    // This is the file that is running, even if another has just taken its path.
    let file = fs::metadata("/proc/self/exe").or_else(|_| fs::metadata(&path)).ok()?;
    Some((path, file.len(), file.modified().ok()?, file.created().ok()))
}

/// A process that is using a folder when it goes only misses.
fn remove_oldest(parent: &Path) {
    let is_key = |name: &[u8]| name.len() == KEY_DIGITS && name.iter().all(u8::is_ascii_hexdigit);
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    let mut folders: Vec<_> = entries
        .filter(|entry| is_key(entry.file_name().as_encoded_bytes()))
        .filter_map(|entry| Some((Reverse(entry.metadata().ok()?.modified().ok()?), entry.path())))
        .collect();
    folders.sort();
    folders.iter().skip(KEYS_KEPT).for_each(|(_, folder)| drop(fs::remove_dir_all(folder)));
}

impl Slot {
    /// What was written here, if all of it is still as it was.
    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.path()).ok()?;
        let (body, &checksum) = bytes.split_last_chunk()?;
        let length = (checksum == self.checksum(body)).then_some(body.len())?;
        bytes.truncate(length);
        Some(bytes)
    }

    /// Processes need no lock: each replaces a whole file, with contents as good as any other's.
    pub(super) fn write(&self, body: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some(mut bytes) = self.folder.create().and_then(|()| body()) {
            bytes.extend(self.checksum(&bytes));
            drop(write_atomically(&self.path(), &bytes));
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.0.join(self.number.to_string())
    }

    /// It covers the number too, so that one entry cannot pass for another.
    fn checksum(&self, body: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.number);
        hasher.update(body);
        hasher.finalize().to_le_bytes()
    }
}
