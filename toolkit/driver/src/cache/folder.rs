//! The cache's files. Nothing here can fail: what cannot be read is a miss, and what cannot be
//! written is made again next time.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::{env, fs};

use siphasher::sip128::{Hasher128, SipHasher13};

use super::Shelf;
use crate::write_atomically;

/// The entries of one build of the compiler, with one text of its libraries.
#[derive(Clone)]
pub(crate) struct Folder {
    shelf: Shelf,
    path: PathBuf,
}

/// The place of one entry.
#[derive(Clone)]
pub(crate) struct Slot {
    folder: Folder,
    number: u32,
}

impl Folder {
    /// The folder under `root` for this compiler and these libraries. There is none if the compiler
    /// cannot tell itself from another build, or `root` is not the user's own.
    pub(crate) fn new(root: &Path, libraries: impl Hash) -> Option<Self> {
        let mut hasher = SipHasher13::new();
        (env!("CARGO_PKG_VERSION"), this_build()?, libraries).hash(&mut hasher);
        let key = hasher.finish128().as_u128();
        let shelf = Shelf::open(root, "modules")?;
        Some(Self { path: shelf.path().join(format!("{key:00$x}", Shelf::KEY_DIGITS)), shelf })
    }

    pub(crate) fn slot(&self, number: u32) -> Slot {
        Slot { folder: self.clone(), number }
    }

    fn create(&self) -> Option<()> {
        if fs::create_dir(&self.path).is_ok() {
            self.shelf.trim();
        }
        self.path.is_dir().then_some(())
    }
}

/// Hashing the whole executable would take longer than the cache saves.
fn this_build() -> Option<impl Hash> {
    let path = env::current_exe().ok()?;
    // This is the file that is running, even if another has just taken its path.
    let file = fs::metadata("/proc/self/exe").or_else(|_| fs::metadata(&path)).ok()?;
    Some((path, file.len(), file.modified().ok()?, file.created().ok()))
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
        self.folder.path.join(self.number.to_string())
    }

    /// It covers the number too, so that one entry cannot pass for another.
    fn checksum(&self, body: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.number);
        hasher.update(body);
        hasher.finalize().to_le_bytes()
    }
}
