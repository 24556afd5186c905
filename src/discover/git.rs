//! What git ignores and tracks, read without running it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::Gitignore;

use crate::files::{self, Files};

/// A `.gitignore`, compiled when first asked: checking one skill rarely needs it.
pub struct Ignore {
    pub folder: PathBuf,
    rules: OnceLock<Gitignore>,
}

impl Ignore {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), rules: OnceLock::new() }
    }

    pub fn rules(&self) -> &Gitignore {
        self.rules.get_or_init(|| {
            let file = self.folder.join(".gitignore");
            if file.is_file() { Gitignore::new(file).0 } else { Gitignore::empty() }
        })
    }
}

pub struct Repository {
    pub top: PathBuf,
    index: OnceLock<Vec<u8>>,
}

impl Repository {
    pub fn new(top: &Path) -> Self {
        Self { top: top.to_owned(), index: OnceLock::new() }
    }

    /// Whether the index may name `path`, as it does after `git add --force`.
    pub fn may_track(&self, path: &Path) -> bool {
        let index = self.index.get_or_init(|| {
            // In a worktree or submodule, `.git` is a file that names the real folder.
            let pointer = Files::default().text(&self.top.join(".git"));
            let git = pointer.as_deref().and_then(|text| text.strip_prefix("gitdir:")).map_or(".git", str::trim);
            let file = Some(self.top.join(git).join("index")).filter(|file| file.is_file());
            file.and_then(|file| std::fs::read(file).ok()).unwrap_or_default()
        });
        // Version 4 abbreviates its paths, so that none can be ruled out.
        let entry = format!("{}\0", files::relative(path, &self.top));
        index.starts_with(b"DIRC\0\0\0\x04") || memchr::memmem::find(index, entry.as_bytes()).is_some()
    }
}
