//! What an output was made from, in the syntax that Make and Ninja share.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::status::Failure;

/// Each input also has a rule with no recipe, so that Make goes on if it has been deleted.
pub(crate) fn rule(output: &Path, inputs: &BTreeSet<PathBuf>) -> Result<Vec<u8>, Failure> {
    let inputs = inputs.iter().map(|input| escaped(input)).collect::<Result<Vec<_>, _>>()?;
    let mut text = [&escaped(output)?, &b": "[..], &inputs.join(&b' '), b"\n"].concat();
    inputs.iter().for_each(|input| text.extend([b"\n", &input[..], b":\n"].concat()));
    Ok(text)
}

fn escaped(path: &Path) -> Result<Vec<u8>, Failure> {
    let mut text = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' | b'\t' | b';' | b'=' | b'|' => {
                let (path, byte) = (path.display(), char::from(byte));
                return Err(Failure::Usage(format!(
                    "a depfile cannot name {path}, for its {byte:?}"
                )));
            }
            b' ' | b'#' => text.push(b'\\'),
            b':' if cfg!(unix) => text.push(b'\\'),
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
    }
    Ok(text)
}
