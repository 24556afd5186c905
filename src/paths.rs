//! Naming and comparing paths, by their text alone.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::{Component, Path, PathBuf};

/// `path` without `.` and `..`, by its text alone.
pub fn normalize(path: &Path) -> PathBuf {
    follow(Path::new(""), path)
}

/// Where `path` leads from the normal path `start`, by its text alone.
pub fn follow(start: &Path, path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    let mut normal = PathBuf::with_capacity(start.as_os_str().len() + 1 + path.as_os_str().len());
    normal.push(start);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// `path` with one kind of separator. Paths are compared by their bytes, and on Windows a folder that is joined
/// with `.agents/skills` has both kinds.
pub fn with_native_separators(path: PathBuf) -> PathBuf {
    if cfg!(windows) { path.components().collect() } else { path }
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

/// The rest of a normal path that lies below `folder`, without taking either apart. `None` too if it is not UTF-8.
pub fn below<'a>(path: &'a Path, folder: &Path) -> Option<&'a Path> {
    let rest = bytes(path).strip_prefix(bytes(folder))?.strip_prefix(b"/")?;
    if rest.is_empty() || folder.as_os_str().is_empty() || rest.starts_with(b"/") {
        return None;
    }
    str::from_utf8(rest).ok().map(Path::new)
}

/// As [`Path::strip_prefix`] for normal paths, and most often without taking them apart.
pub fn rest_below<'a>(path: &'a Path, folder: &Path) -> Option<&'a Path> {
    if bytes(path) == bytes(folder) {
        return Some(Path::new(""));
    }
    if !is_within(path, folder) {
        return None;
    }
    below(path, folder).or_else(|| path.strip_prefix(folder).ok())
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// `path` from `base` where it lies below it, with forward slashes.
pub fn relative<'a>(path: &'a Path, base: &Path) -> Cow<'a, str> {
    let rest = below(path, base).or_else(|| path.strip_prefix(base).ok());
    match rest.unwrap_or(path).to_string_lossy() {
        shown if shown.is_empty() => ".".into(),
        shown if cfg!(windows) => shown.replace('\\', "/").into(),
        shown => shown,
    }
}

pub fn name_of(path: &Path) -> Cow<'_, str> {
    let last = bytes(path).rsplit(|&byte| std::path::is_separator(byte.into())).next().unwrap_or_default();
    match str::from_utf8(last) {
        // To take the path apart would cost far more.
        Ok(name) if !matches!(name, "" | "." | "..") && cfg!(unix) => name.into(),
        _ => path.file_name().unwrap_or_default().to_string_lossy(),
    }
}

/// Whether the first name in a relative path starts with a dot.
pub fn starts_hidden(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().starts_with(b".")
}

pub fn parent_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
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
