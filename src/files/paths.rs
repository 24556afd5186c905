//! Naming and comparing paths.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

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

/// As [`Path::join`], with one allocation.
pub fn join(folder: &Path, name: impl AsRef<Path>) -> PathBuf {
    let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.as_ref().as_os_str().len());
    path.extend([folder, name.as_ref()]);
    path
}

/// As [`Path::starts_with`] for normal paths, without taking them apart.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    let is_separator = |byte: &u8| std::path::is_separator((*byte).into());
    let is_whole = |rest: &[u8]| rest.first().is_none_or(is_separator) || bytes(folder).last().is_none_or(is_separator);
    bytes(path).strip_prefix(bytes(folder)).is_some_and(is_whole)
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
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

/// The top of the git repository that holds `folder`, or else `folder` itself.
pub fn top_of(folder: &Path) -> &Path {
    repository_of(folder).unwrap_or(folder)
}

/// `path` and the folders above it, as far as the top of its repository if it is in one.
pub fn up_to_repository(path: &Path) -> impl Iterator<Item = &Path> {
    let top = repository_of(path);
    path.ancestors().take_while(move |folder| top.is_none_or(|top| folder.starts_with(top)))
}

/// Path order, by bytes, with a folder's contents before any name that extends the folder's.
pub fn compare(left: &Path, right: &Path) -> Ordering {
    let (left, right) = (bytes(left), bytes(right));
    // Paths share long beginnings, which are passed over a word at a time.
    let words = left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0);
    let passed = 8 * words.take_while(|(left, right)| left == right).count();
    let key = |&byte: &u8| if std::path::is_separator(byte.into()) { 0 } else { byte };
    left[passed..].iter().map(key).cmp(right[passed..].iter().map(key))
}
