//! Reading files, from disk or from unsaved text, and naming their paths.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use crate::limits;

/// The disk, under changes that are not written yet. Paths are real: see [`real`].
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
                let file = File::open(path)?;
                let size = file.metadata()?.len();
                if size > limits::FILE_BYTES {
                    return Err(ReadError::TooLarge);
                }
                let mut bytes = Vec::with_capacity(size as usize);
                file.take(size).read_to_end(&mut bytes)?;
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
        Ok(text) => (text.to_owned(), None),
        Err(error) => (String::from_utf8_lossy(&bytes).into_owned(), Some(error.valid_up_to())),
    }
}

pub fn working_directory() -> &'static Path {
    static DIRECTORY: OnceLock<PathBuf> = OnceLock::new();
    DIRECTORY.get_or_init(|| dunce::canonicalize(".").unwrap_or_default())
}

/// `path` without `.` and `..`, by its text alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::with_capacity(path.as_os_str().len());
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// `path` from the working directory, with its links kept.
pub fn absolute(path: &Path) -> PathBuf {
    normalize(&working_directory().join(path))
}

/// `path` with every link resolved, as far as it exists.
pub fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) => real(parent).join(name),
        _ => path.to_owned(),
    })
}

/// `path` from `base` where it lies below it, with forward slashes.
pub fn relative<'a>(path: &'a Path, base: &Path) -> Cow<'a, str> {
    match path.strip_prefix(base).unwrap_or(path).to_string_lossy() {
        shown if shown.is_empty() => ".".into(),
        shown if cfg!(windows) => shown.replace('\\', "/").into(),
        shown => shown,
    }
}

/// `path` as output shows it.
pub fn display(path: &Path) -> Cow<'_, str> {
    relative(path, working_directory())
}

pub fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub fn parent_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The top of the git repository that holds `path`.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Path order, by bytes, with a folder's contents before any name that extends the folder's.
pub fn compare(left: &Path, right: &Path) -> std::cmp::Ordering {
    let (left, right) = (left.as_os_str().as_encoded_bytes(), right.as_os_str().as_encoded_bytes());
    let shared = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    let next =
        |bytes: &[u8]| bytes.get(shared).map(|&byte| if std::path::is_separator(byte.into()) { 0 } else { byte });
    next(left).cmp(&next(right))
}
