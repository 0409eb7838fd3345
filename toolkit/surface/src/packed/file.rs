//! Packed modules as files.
//!
//! A file is the eight bytes of [`MAGIC`]; three little-endian words (the version, the CRC-32 of all
//! that follows it, the number of nodes); the nodes' words; and the side tables in postcard's format.

use super::{Node, Packed, TableError};

/// The version of the format that this release writes.
pub const VERSION: u32 = 1;

const MAGIC: &[u8] = b"\0fdpack\n";
const NODE_BYTES: usize = 32;

/// Why some bytes are not a packed module.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// They do not start as one.
    #[error("it is not a packed module")]
    Foreign,
    /// They are in a format that this release does not know.
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// They are cut short or altered.
    #[error("it is truncated or corrupt")]
    Corrupt,
    /// They are intact, but what was saved is inconsistent.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl Packed {
    /// The module as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = self.nodes.iter().flat_map(|&node| <[u32; 8]>::from(node));
        let body = std::iter::once(self.nodes.len() as u32).chain(words).flat_map(u32::to_le_bytes);
        let body: Vec<u8> =
            postcard::to_extend(self, body.collect()).expect("the tables are plain data");
        [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Reads a file and validates its side tables. The checker validates the nodes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(LoadError::Foreign)?;
        match take_word(&mut rest)? {
            VERSION => {}
            other => return Err(LoadError::Version(other)),
        }
        if take_word(&mut rest)? != crc32fast::hash(rest) {
            return Err(LoadError::Corrupt);
        }
        let length = (take_word(&mut rest)? as usize).saturating_mul(NODE_BYTES);
        let (nodes, tables) = rest.split_at_checked(length).ok_or(LoadError::Corrupt)?;
        let Ok((mut module, [])) = postcard::take_from_bytes::<Self>(tables) else {
            return Err(LoadError::Corrupt);
        };
        let words: Vec<u32> = nodes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        module.nodes = words.as_chunks::<8>().0.iter().copied().map(Node::from).collect();
        module.validate_tables()?;
        Ok(module)
    }
}

fn take_word(bytes: &mut &[u8]) -> Result<u32, LoadError> {
    let (word, rest) = bytes.split_first_chunk().ok_or(LoadError::Corrupt)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*word))
}
