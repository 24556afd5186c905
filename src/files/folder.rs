//! A folder's listing, kept so that rules need not ask the disk again.

use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::sync::Arc;

use walkdir::cursor::{Dir, ReadDirBuffer};

use super::{ENVIRONMENT_FILE, join};
use crate::files::{Files, SKILL_FILE};

#[derive(Debug, Default)]
pub struct Folder {
    /// In name order.
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Entry {
    pub name: OsString,
    /// What is there, with links followed.
    pub kind: EntryKind,
    pub is_link: bool,
}

#[derive(Debug)]
pub enum EntryKind {
    File,
    /// With its listing, where the walk went in.
    Folder(Option<Arc<Folder>>),
    BrokenLink,
    /// A pipe, socket or device.
    Special,
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        matches!(self.kind, EntryKind::Folder(_))
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, EntryKind::File)
    }

    pub fn listing(&self) -> Option<&Arc<Folder>> {
        match &self.kind {
            EntryKind::Folder(listing) => listing.as_ref(),
            _ => None,
        }
    }

    /// The folder or file at `path`, if it exists only for the sake of unsaved text.
    pub fn unsaved(path: &Path, files: &Files) -> Option<Self> {
        let file = files.unsaved.keys().find(|file| file.starts_with(path))?;
        let kind = if file == path { EntryKind::File } else { EntryKind::Folder(None) };
        Some(Self { name: path.file_name()?.to_owned(), kind, is_link: false })
    }

    /// What is at `path`, if anything.
    pub fn at(path: &Path) -> Option<Self> {
        let found = path.symlink_metadata().ok()?.file_type();
        let name = path.file_name().unwrap_or_default().to_owned();
        Some(Self { name, kind: followed(path), is_link: found.is_symlink() })
    }
}

fn followed(path: &Path) -> EntryKind {
    match path.metadata() {
        Ok(found) if found.is_dir() => EntryKind::Folder(None),
        Ok(found) if found.is_file() => EntryKind::File,
        Ok(_) => EntryKind::Special,
        Err(_) => EntryKind::BrokenLink,
    }
}

impl Folder {
    pub fn list(path: &Path) -> io::Result<Self> {
        Self::entries_of(path).map(Self::new)
    }

    pub fn new(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable_by(|left, right| left.name.cmp(&right.name));
        Self { entries }
    }

    /// In the disk's order.
    pub fn entries_of(path: &Path) -> io::Result<Vec<Entry>> {
        thread_local!(static BUFFER: RefCell<ReadDirBuffer> = ReadDirBuffer::new().into());
        BUFFER.with_borrow_mut(|buffer| {
            let (mut listing, mut entries) = (Dir::open(path)?.read_dir(buffer)?, Vec::new());
            while let Some(found) = listing.next().transpose()? {
                let (name, file_type) = (found.file_name(), found.file_type());
                let kind = match file_type {
                    _ if file_type.is_file() => EntryKind::File,
                    _ if file_type.is_dir() => EntryKind::Folder(None),
                    _ => followed(&path.join(name)),
                };
                entries.push(Entry { name: name.to_owned(), kind, is_link: file_type.is_symlink() });
            }
            Ok(entries)
        })
    }

    /// Adds the files of the folder at `path` that exist only as unsaved text.
    pub fn add_unsaved(&mut self, path: &Path, files: &Files) {
        for name in files.unsaved.keys().filter(|file| file.parent() == Some(path)).filter_map(|file| file.file_name())
        {
            if let Err(index) = self.entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)) {
                self.entries.insert(index, Entry { name: name.to_owned(), kind: EntryKind::File, is_link: false });
            }
        }
    }

    /// The sorted names in a folder; none if it cannot be read.
    pub fn names(path: &Path) -> Vec<String> {
        Self::list(path)
            .unwrap_or_default()
            .entries
            .iter()
            .map(|entry| entry.name.to_string_lossy().into_owned())
            .collect()
    }

    pub fn get(&self, name: impl AsRef<OsStr>) -> Option<&Entry> {
        let name = name.as_ref();
        // In a small folder, most names differ in length.
        if self.entries.len() <= 16 {
            return self.entries.iter().find(|entry| entry.name == name);
        }
        self.entries.get(self.entries.binary_search_by(|entry| entry.name.as_os_str().cmp(name)).ok()?)
    }

    pub fn folder(&self, name: &str) -> Option<&Self> {
        self.get(name)?.listing().map(Arc::as_ref)
    }

    /// `SKILL.md`, or failing that the same in another case.
    pub fn skill_file(&self) -> Option<&Entry> {
        let exact = self.get(SKILL_FILE).filter(|entry| !entry.is_folder());
        exact.or_else(|| {
            self.entries.iter().find(|entry| entry.is_file() && entry.name.eq_ignore_ascii_case(SKILL_FILE))
        })
    }

    /// Whether a skill file lies in it or anywhere below.
    pub fn holds_skill(&self) -> bool {
        self.skill_file().is_some() || self.entries.iter().filter_map(Entry::listing).any(|below| below.holds_skill())
    }

    /// Calls `visit` with this and each folder below that is the skill's own: not another skill, nor
    /// installed packages.
    pub fn each_folder<'a>(&'a self, path: &Path, visit: &mut impl FnMut(&Path, &'a Self)) {
        visit(path, self);
        for entry in &self.entries {
            let is_own = |below: &&Arc<Self>| {
                below.get(SKILL_FILE).is_none() && !below.is_environment() && entry.name != "node_modules"
            };
            if let Some(below) = entry.listing().filter(is_own) {
                below.each_folder(&join(path, &entry.name), visit);
            }
        }
    }

    pub fn is_environment(&self) -> bool {
        self.get(ENVIRONMENT_FILE).is_some()
    }
}
