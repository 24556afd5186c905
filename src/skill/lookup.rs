//! Following a path that a skill's text gives.

use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::relative::joined;
use crate::paths;
use crate::system::{EntryKind, Folder};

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
    /// Follows `path` from the skill's subfolder `from`, by directory entry so that macOS agrees with Linux.
    pub fn look_up(&self, from: &str, path: &str) -> Lookup {
        match joined(from, path).filter(|inside| self.entry(inside).is_some()) {
            Some(inside) => Lookup::Inside(inside.into_owned()),
            None => self.look_up_from(paths::follow(&self.skill.folder, from), path),
        }
    }

    /// `start` is a normal path.
    pub fn look_up_from(&self, start: PathBuf, path: &str) -> Lookup {
        let mut reached = start;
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
            _ if paths::is_within(&reached, &self.skill.folder) => {
                Lookup::Inside(paths::relative(&reached, &self.skill.folder).into_owned())
            }
            _ => Lookup::Outside(reached),
        }
    }

    /// What the walk found in the skill's folder, or in one below it.
    pub fn listing_of(&self, folder: &Path) -> Option<&'a Folder> {
        let below = paths::rest_below(folder, &self.skill.folder)?;
        below.iter().try_fold(&*self.skill.contents, |folder, name| Some(&**folder.get(name)?.contents()?))
    }

    /// The name that `folder` has for `name`, ignoring case where it must.
    fn spelling(&self, folder: &Path, name: &str) -> Option<String> {
        let known = self.listing_of(folder);
        if known.is_none() && self.files.exists_exactly(folder, name) {
            return Some(name.to_owned());
        }
        // A root may hold thousands of skills: too many to list for each missing link.
        if known.is_none() && self.skill.folder.parent() == Some(folder) {
            return Some(name.to_lowercase()).filter(|lower| self.files.exists_exactly(folder, lower));
        }
        let fresh = known.is_none().then(|| self.files.shared_folder(folder));
        let listing = known.or(fresh.as_deref())?;
        let other_case = || listing.entries.get(self.cache.position_in_any_case(folder, listing, name)?);
        let entry =
            listing.get(name).or_else(other_case).filter(|entry| !matches!(entry.kind, EntryKind::BrokenLink))?;
        entry.name.to_str().map(str::to_owned)
    }
}
