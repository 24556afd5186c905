//! Following a path that a skill's text gives.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use crate::files;
use crate::files::{Entry, EntryKind, Folder};

/// Where a path leads.
#[derive(Debug, PartialEq, Eq)]
pub enum Lookup {
    /// In the skill, by this path from its folder.
    Inside(String),
    Outside(PathBuf),
    /// Found only if case is ignored: the path as it should be written.
    OtherCase(String),
    Missing,
}

impl<'a> Bundle<'a> {
    /// The entry that `path` names from the skill's subfolder `from`, if the listing has it.
    pub fn listed(&self, from: &str, path: &str) -> Option<(String, &'a Entry)> {
        let mut names = Vec::with_capacity(4);
        for name in from.split_terminator(['/']).chain(path.split(['/'])) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop()?),
                name => names.push(name),
            }
        }
        let (last, folders) = names.split_last()?;
        let entry = folders.iter().try_fold(&*self.skill.listing, |folder, name| folder.folder(name))?.get(last)?;
        (!matches!(entry.kind, EntryKind::BrokenLink)).then(|| (names.join("/"), entry))
    }

    /// Follows `path` from the skill's subfolder `from`, by directory entry so that macOS agrees with Linux.
    pub fn look_up(&self, from: &str, path: &str) -> Lookup {
        match self.listed(from, path) {
            Some((path, _)) => Lookup::Inside(path),
            None => self.look_up_from(&self.skill.folder.join(from), path),
        }
    }

    pub fn look_up_from(&self, folder: &Path, path: &str) -> Lookup {
        let mut reached = files::normalize(folder);
        let mut spelling = Vec::new();
        for name in path.split('/') {
            let real_name = match name {
                "" | "." => Some(name.to_owned()),
                ".." => reached.pop().then(|| name.to_owned()),
                _ => self.spelling(&reached, name).inspect(|name| reached.push(name)),
            };
            let Some(real_name) = real_name else { return Lookup::Missing };
            spelling.push(real_name);
        }
        match spelling.join("/") {
            spelling if spelling != path => Lookup::OtherCase(spelling),
            _ if reached.starts_with(&self.skill.folder) => {
                Lookup::Inside(files::relative(&reached, &self.skill.folder).into_owned())
            }
            _ => Lookup::Outside(reached),
        }
    }

    /// The name that `folder` has for `name`, ignoring case where it must.
    fn spelling(&self, folder: &Path, name: &str) -> Option<String> {
        let below = folder.strip_prefix(&self.skill.folder).ok();
        let known = below.and_then(|below| {
            below
                .iter()
                .try_fold(&*self.skill.listing, |folder, name| folder.get(name)?.listing().map(|listing| &**listing))
        });
        if known.is_none() && cfg!(target_os = "linux") && folder.join(name).exists() {
            return Some(name.to_owned());
        }
        // A root may hold thousands of skills: too many to list for each missing link.
        if known.is_none() && self.skill.folder.parent() == Some(folder) {
            return [name.to_owned(), name.to_lowercase()].into_iter().find(|name| folder.join(name).exists());
        }
        let fresh = known.is_none().then(|| Folder::list(folder).unwrap_or_default());
        let listing = known.or(fresh.as_ref())?;
        let other_case = || listing.entries.iter().take(2_000).find(|entry| entry.name.eq_ignore_ascii_case(name));
        let entry =
            listing.get(name).or_else(other_case).filter(|entry| !matches!(entry.kind, EntryKind::BrokenLink))?;
        entry.name.to_str().map(str::to_owned)
    }
}

/// A link's destination without its anchor or query, and with `%20` decoded.
pub fn path_part(destination: &str) -> Cow<'_, str> {
    let path = &destination[..memchr::memchr2(b'#', b'?', destination.as_bytes()).unwrap_or(destination.len())];
    if path.contains('%') { percent_encoding::percent_decode_str(path).decode_utf8_lossy() } else { path.into() }
}
