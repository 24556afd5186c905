//! What git ignores and tracks.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::routes::INSTRUCTIONS;
use crate::limits;
use crate::system::{Files, Git, Hints, Item, ReadError, Tree};
use crate::text::BOM;

pub const IGNORE_FILE: &str = ".gitignore";
const MOST_INSTALLERS: usize = 4;

/// A `.gitignore`, compiled when first asked: checking one skill rarely needs it.
pub struct Ignore {
    pub folder: PathBuf,
    files: Files,
    /// `None` past a limit.
    rules: OnceLock<Option<Gitignore>>,
}

impl Ignore {
    pub fn new(folder: &Path, files: &Files) -> Self {
        Self { folder: folder.to_owned(), files: files.clone(), rules: OnceLock::new() }
    }

    pub fn rules(&self) -> Option<&Gitignore> {
        self.rules.get_or_init(|| self.compile()).as_ref()
    }

    /// Whether it was needed, and was too large to use.
    pub fn is_past_limit(&self) -> bool {
        matches!(self.rules.get(), Some(None))
    }

    fn compile(&self) -> Option<Gitignore> {
        let text = match self.files.read(&self.folder.join(IGNORE_FILE)) {
            Err(ReadError::TooLarge) => return None,
            read => crate::text::decode(read.unwrap_or_default()).0,
        };
        let patterns = || text.trim_start_matches(BOM).lines().filter(|line| !line.starts_with('#'));
        if !limits::allow_globs(patterns()) {
            return None;
        }
        let mut builder = GitignoreBuilder::new(&self.folder);
        for pattern in patterns() {
            // git has no `{a,b}`.
            let pattern = &pattern.replace("\\{", "{").replace("\\}", "}").replace('{', "\\{").replace('}', "\\}");
            // git too passes over a pattern that it cannot read.
            let _ = builder.add_line(None, pattern);
        }
        builder.build().ok()
    }
}

/// git is started only when a rule has a suspect. Without git, nothing is reported that only git could tell.
pub struct Repository {
    pub top: PathBuf,
    files: Files,
    git: Option<Git>,
    hints: OnceLock<Hints>,
    guide: OnceLock<String>,
    readme: OnceLock<String>,
}

impl Repository {
    pub fn new(top: &Path, files: &Files) -> Self {
        Self {
            top: top.to_owned(),
            files: files.without_edge(),
            git: files.git(top),
            hints: OnceLock::new(),
            guide: OnceLock::new(),
            readme: OnceLock::new(),
        }
    }

    /// What its top tells users and contributors, with its install scripts. Empty if it has no such page.
    pub fn guide(&self, files: &Files) -> &str {
        self.guide.get_or_init(|| {
            let names = files.names(&self.top);
            let installers = names.iter().map(String::as_str).filter(|name| name.starts_with("install"));
            let others = INSTRUCTIONS.into_iter().chain(installers.take(MOST_INSTALLERS));
            others.fold(self.readme(files).to_owned(), |guide, name| guide + &self.page(name, files))
        })
    }

    pub fn readme(&self, files: &Files) -> &str {
        self.readme.get_or_init(|| self.page("README.md", files))
    }

    fn page(&self, name: &str, files: &Files) -> String {
        crate::text::decode(files.read_at_most(&self.top.join(name), limits::GUIDE_BYTES).unwrap_or_default()).0
    }

    /// Whether git may track the file or folder at `path`, as it does after `git add --force`.
    pub fn may_track(&self, path: &Path) -> bool {
        if self.files.commit_tree().is_none() && !self.hints().has_index {
            return false;
        }
        self.tracked().is_none_or(|tree| !matches!(tree.get(path), None | Some(Item::OnDisk)))
    }

    pub fn holds_link(&self, path: &Path) -> bool {
        self.tracked().is_some_and(|tree| matches!(tree.get(path), Some(Item::Link { .. })))
    }

    /// Whether a file has CRLF only because this clone converts line ends.
    pub fn has_converted(&self, file: &Path) -> bool {
        self.git.as_ref().is_some_and(|git| git.has_converted(file))
    }

    /// The execute bit that other clones get, where git does not take it from this disk.
    pub fn execute_bit(&self, file: &Path) -> Option<bool> {
        let git = self.git.as_ref()?;
        if !self.hints().may_ignore_modes || git.settings()?.heeds_modes {
            return None;
        }
        match git.index()?.tree.get(&self.files.real(file))? {
            Item::File { is_executable, .. } => Some(*is_executable),
            _ => None,
        }
    }

    fn tracked(&self) -> Option<&Tree> {
        match &self.git {
            Some(git) => Some(&git.index()?.tree),
            None => self.files.commit_tree(),
        }
    }

    fn hints(&self) -> &Hints {
        self.hints.get_or_init(|| self.files.git_hints(&self.top))
    }
}
