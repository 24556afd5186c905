//! Roots: the folders that runtimes read skills from.

use std::path::{Path, PathBuf};

use super::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Project,
    Legacy,
    User,
    Builtin,
    Plugin,
}

/// Whether a target judges a root that it reads, when no target is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Own,
    /// In full where the project has one of its markers; else with warnings.
    Shared,
    /// Never: the root is another runtime's.
    Guest,
}

pub struct RootRule {
    pub path: &'static str,
    pub scope: Scope,
    pub claim: Claim,
    /// Whether hidden folders are read there.
    pub hidden: bool,
}

impl RootRule {
    pub(super) const fn new(scope: Scope, path: &'static str, claim: Claim) -> Self {
        Self { path, scope, claim, hidden: true }
    }

    pub(super) const fn without_hidden(self) -> Self {
        Self { hidden: false, ..self }
    }
}

/// How far above the working directory project roots are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ancestors {
    None,
    /// Up to the repository's top; outside a repository, none.
    InRepository,
    /// Up to the repository's top; outside a repository, all.
    All,
}

#[derive(Debug)]
pub struct Root {
    pub path: PathBuf,
    /// The folder whose roots are resolved together.
    pub project: PathBuf,
    pub scope: Scope,
    pub readers: Vec<Reader>,
    /// The bread agent that owns it.
    pub agent: Option<String>,
    pub plugin: Option<String>,
}

/// A target that reads a root.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    pub target: &'static Target,
    pub weight: Weight,
    /// The root's place in the target's precedence; the lowest wins.
    pub rank: usize,
    pub hidden: bool,
}

/// How much a target's verdict counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Only to tell which copy wins.
    Silent,
    Warning,
    Full,
}

impl Reader {
    /// A reader of a root outside the target's fixed list, which comes after those.
    pub fn extra(target: &'static Target) -> Self {
        Self { target, weight: Weight::Full, rank: target.roots.len(), hidden: true }
    }
}

impl Root {
    pub fn new(path: PathBuf, project: &Path, scope: Scope) -> Self {
        Self { path, project: project.to_owned(), scope, readers: Vec::new(), agent: None, plugin: None }
    }

    pub fn reader(&self, target: &Target) -> Option<&Reader> {
        self.readers.iter().find(|reader| reader.target == target)
    }
}

/// A working directory on this machine, as `resolve` and `show` see it.
pub struct Machine {
    pub project: PathBuf,
    pub home: Option<PathBuf>,
    /// Bub's builtin roots, where given.
    pub builtin: Vec<PathBuf>,
    pub targets_named: bool,
}
