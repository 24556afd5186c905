//! What git ignores and tracks, read without running it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::{self, Files, ReadError};
use crate::limits;
use crate::text::BOM;

pub const IGNORE_FILE: &str = ".gitignore";

/// A `.gitignore`, compiled when first asked: checking one skill rarely needs it.
pub struct Ignore {
    pub folder: PathBuf,
    /// `None` past a limit.
    rules: OnceLock<Option<Gitignore>>,
}

impl Ignore {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), rules: OnceLock::new() }
    }

    pub fn rules(&self) -> Option<&Gitignore> {
        self.rules.get_or_init(|| self.compile()).as_ref()
    }

    /// Whether it was needed, and was too large to use.
    pub fn is_past_limit(&self) -> bool {
        matches!(self.rules.get(), Some(None))
    }

    fn compile(&self) -> Option<Gitignore> {
        let text = match Files::default().read(&self.folder.join(IGNORE_FILE)) {
            Err(ReadError::TooLarge) => return None,
            read => files::decode(read.unwrap_or_default()).0,
        };
        let patterns = || text.trim_start_matches(BOM).lines().filter(|line| !line.starts_with('#'));
        if !limits::allow_globs(patterns()) {
            return None;
        }
        let mut builder = GitignoreBuilder::new(&self.folder);
        for pattern in patterns() {
            // git too passes over a pattern that it cannot read.
            let _ = builder.add_line(None, pattern);
        }
        builder.build().ok()
    }
}

pub struct Repository {
    pub top: PathBuf,
    /// `None` if it cannot be searched.
    index: OnceLock<Option<Vec<u8>>>,
}

impl Repository {
    pub fn new(top: &Path) -> Self {
        Self { top: top.to_owned(), index: OnceLock::new() }
    }

    /// Whether the index may name `path`, as it does after `git add --force`.
    pub fn may_track(&self, path: &Path) -> bool {
        let entry = format!("{}\0", files::relative(path, &self.top));
        let index = self.index.get_or_init(|| self.read_index());
        index.as_ref().is_none_or(|index| memchr::memmem::find(index, entry.as_bytes()).is_some())
    }

    fn read_index(&self) -> Option<Vec<u8>> {
        // In a worktree or submodule, `.git` is a file that names the real folder.
        let pointer = Files::default().text(&self.top.join(".git"));
        let git = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim);
        let file = self.top.join(git).join("index");
        match file.metadata() {
            Ok(found) if !found.is_file() || found.len() > limits::INDEX_BYTES => None,
            // Version 4 abbreviates its paths.
            Ok(_) => std::fs::read(file).ok().filter(|index| !index.starts_with(b"DIRC\0\0\0\x04")),
            Err(_) => Some(Vec::new()),
        }
    }
}
