//! Writing mends: each file wholly or not at all, and never over someone else's change.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Mend, NewText};
use crate::files::{self, Files, Folder};

/// Writes a mend inside `trees`. An error names the path that was left as it was.
pub fn apply(mend: &Mend, trees: &HashSet<PathBuf>) -> Result<(), (PathBuf, io::Error)> {
    let at = |path: &Path, result: io::Result<()>| result.map_err(|error| (path.to_owned(), error));
    let inside = |path: &Path| {
        Some(files::real(path))
            .filter(|real| real.ancestors().any(|folder| trees.contains(folder)))
            .ok_or_else(|| io::Error::other("it lies outside the tree being checked"))
    };
    for rewrite in &mend.texts {
        at(&rewrite.path, inside(&rewrite.path).and_then(|real| rewrite_file(&real, rewrite)))?;
    }
    for path in &mend.made_executable {
        at(path, inside(path).and_then(|real| make_executable(&real)))?;
    }
    mend.renames.iter().try_for_each(|(from, to)| {
        at(from, inside(from).or_else(|_| inside(files::parent_of(from))).and_then(|_| rename(from, to)))
    })
}

fn rewrite_file(path: &Path, rewrite: &NewText) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    replace(path, &rewrite.new, || match Files::default().read(path) {
        Ok(bytes) if bytes == rewrite.old.as_bytes() => Ok(()),
        _ => Err(io::Error::other("it changed since it was read")),
    })
}

/// Puts `text` at `path` in one step, keeping the old file's mode and owner, if `still_wanted` agrees at the
/// last moment.
pub fn replace(path: &Path, text: &str, still_wanted: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if old.is_some() { 0o600 } else { 0o666 }));
    let mut draft = builder.prefix(".skillsure-").tempfile_in(files::parent_of(path))?;
    draft.write_all(text.as_bytes())?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away; anyone else is writing a file of their own.
            let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_data()?;
    still_wanted()?;
    draft.persist(path).map(drop).map_err(|error| error.error)
}

/// Whoever may read the file may then run it.
#[cfg(unix)]
fn make_executable(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(path)?.permissions().mode();
    fs::set_permissions(path, fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (old_parent, new_parent) = (files::parent_of(from), files::parent_of(to));
    fs::create_dir_all(new_parent)?;
    // Where case is ignored, `SKILL.md` seems to exist while it is still `skill.md`.
    if to.symlink_metadata().is_ok()
        && (old_parent != new_parent || Folder::list(new_parent)?.get(to.file_name().unwrap_or_default()).is_some())
    {
        return Err(io::Error::other(format!("{} exists", files::display(to))));
    }
    fs::rename(from, to)?;
    // This removes only folders that the move left empty.
    old_parent
        .ancestors()
        .take(2)
        .take_while(|folder| !new_parent.starts_with(folder) && fs::remove_dir(folder).is_ok())
        .for_each(drop);
    Ok(())
}
