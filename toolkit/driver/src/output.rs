//! Writing results.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Replaces a file all at once, so that nobody sees half of it and a failure keeps the old one.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, bytes).map_err(|error| Error::Write(path.into(), error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would destroy a device or a pipe, or the link that leads to a file.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new(""));
    // A temporary file is private by default; this one gets the permissions of any new file.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".frontdoor").make_in(folder, create)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
