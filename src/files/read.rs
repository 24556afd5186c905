//! Reading files, from disk or from unsaved text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::limits;
use crate::text::BOM;

/// The disk, under changes that are not written yet. Paths are real: see [`super::real`].
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub unsaved: BTreeMap<PathBuf, Vec<u8>>,
    pub made_executable: BTreeSet<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    TooLarge,
    Failed(String),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.kind().to_string())
    }
}

impl Files {
    /// Reads a file that a listing has shown to be a regular one.
    pub fn read_listed(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let bytes = match self.unsaved.get(path) {
            Some(bytes) => bytes.clone(),
            None => {
                let mut file = File::open(path)?;
                let size = file.metadata()?.len();
                if size > limits::FILE_BYTES {
                    return Err(ReadError::TooLarge);
                }
                // One call most often gives it all, where `read_to_end` alone would start with 8 KiB.
                let mut bytes = vec![0; size as usize];
                let first = if size > 0 { file.read(&mut bytes)? } else { 0 };
                bytes.truncate(first);
                file.take(size - first as u64).read_to_end(&mut bytes)?;
                bytes
            }
        };
        if bytes.len() as u64 > limits::FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
    }

    /// Reads any path. Only a regular file is opened, since a pipe would block.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        if !self.unsaved.contains_key(path) && !fs::metadata(path)?.is_file() {
            return Err(ReadError::Failed("not a regular file".into()));
        }
        self.read_listed(path)
    }

    pub fn text(&self, path: &Path) -> Option<String> {
        self.read(path).ok().map(|bytes| decode(bytes).0)
    }

    /// Another program's JSON file; null where it is not JSON.
    pub fn json(&self, path: &Path) -> Option<serde_json::Value> {
        Some(serde_json::from_str(self.text(path)?.trim_start_matches(BOM)).unwrap_or_default())
    }

    /// Whether the file lacks the execute bit. Windows has none to lack.
    pub fn lacks_execute_bit(&self, path: &Path) -> bool {
        #[cfg(unix)]
        let lacks = fs::metadata(path).is_ok_and(|found| std::os::unix::fs::MetadataExt::mode(&found) & 0o100 == 0);
        #[cfg(not(unix))]
        let lacks = false;
        lacks && !self.made_executable.contains(path)
    }
}

/// The text of `bytes`, and the offset of the first byte that is not UTF-8.
pub fn decode(bytes: Vec<u8>) -> (String, Option<usize>) {
    match simdutf8::compat::from_utf8(&bytes) {
        // SAFETY: the bytes have just been validated.
        Ok(_) => (unsafe { String::from_utf8_unchecked(bytes) }, None),
        Err(error) => (String::from_utf8_lossy(&bytes).into_owned(), Some(error.valid_up_to())),
    }
}
