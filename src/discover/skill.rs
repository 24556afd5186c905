//! A skill as discovery finds it: its places, and who judges it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::Context;
use super::reason::Reason;
use super::root::Root;
use crate::paths;
use crate::system::{Folder, SKILL_FILE};
use crate::targets::{Scope, Target, Weight};

/// A skill, or something that stands where one should, however many ways lead to it.
#[derive(Clone)]
pub struct Skill {
    /// The real folder.
    pub folder: PathBuf,
    /// The real skill file; the folder or link itself where there is none.
    pub file: PathBuf,
    pub contents: Arc<Folder>,
    pub context: Arc<Context>,
    /// The most direct first.
    pub sites: Vec<Site>,
    /// Whether further ways lead to it than the limit lets `sites` hold.
    pub has_more_sites: bool,
    pub judges: Vec<Judge>,
    /// Set where an installer judges it, and the top of its repository is known.
    pub searched: Option<Searched>,
}

/// A skill, as an installer's search of the repository meets it.
#[derive(Clone)]
pub struct Searched {
    /// The repository's top, with the installer as its reader.
    pub root: Arc<Root>,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Placement {
    /// The lowest rank wins a name.
    Found {
        rank: usize,
    },
    /// The repository has installed it from elsewhere.
    Dependency,
    PartOfSkill,
    /// It is not found, and is not meant to be: a copy of a skill that is found, a sample, or some agent's own.
    Incidental,
    /// The search ends at the skill at the repository's top.
    HiddenByTop,
    NotReached,
}

/// One path by which a skill is reached. A skill with links to it has several.
#[derive(Clone)]
pub struct Site {
    /// The folder, by that path.
    pub folder: PathBuf,
    /// The name that the skill's folder has, or would have.
    pub name: String,
    pub shape: Shape,
    /// `None` for a published skill.
    pub root: Option<Arc<Root>>,
    /// Folders between the root and the skill file.
    pub depth: usize,
    /// Whether one of those folders is hidden.
    pub is_hidden: bool,
    /// Whether one of those folders is a link.
    pub is_behind_link: bool,
    /// Whether it is a sample or template inside another skill.
    pub is_nested: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A folder with `SKILL.md` under this spelling.
    Skill {
        file: OsString,
        is_link: bool,
    },
    /// A Markdown file with a skill's frontmatter, directly in a root or where a runtime reads such files.
    Loose,
    /// A folder in a root that seems meant as a skill, and has no skill file.
    NoSkillFile,
    /// A folder in a root that is not meant as a skill: a cache, a group of skills, or files that they share.
    OtherFolder,
    /// A link that leads nowhere, or has become a text file.
    BrokenLink,
    Unreadable(String),
}

/// A target that judges a skill at one of its sites.
#[derive(Clone, Copy)]
pub struct Judge {
    pub target: &'static Target,
    pub weight: Weight,
    /// An index into the skill's sites.
    pub site: usize,
    pub reason: Reason,
}

impl Judge {
    /// Whether the target does not read the skill's place, and judges it as if it were installed in its own root.
    pub fn pretends(&self) -> bool {
        !self.reason.reads_root()
    }
}

impl Site {
    /// The skill file, by this site's path.
    pub fn file(&self) -> PathBuf {
        match &self.shape {
            Shape::Skill { file, .. } => self.folder.join(file),
            _ => self.folder.clone(),
        }
    }

    /// Whether the target takes this site's file for a skill whatever it is called.
    pub fn is_loose_file_of(&self, target: &Target) -> bool {
        let folder_depth = match &self.shape {
            Shape::Loose => self.depth.saturating_sub(1),
            Shape::Skill { file, .. } if file != SKILL_FILE && file.as_encoded_bytes().ends_with(b".md") => self.depth,
            _ => return false,
        };
        let reader = self.root.as_ref().and_then(|root| root.reader(target));
        reader.is_some_and(|reader| reader.reads_loose_files_at(folder_depth))
    }

    /// Whether a manifest names the skill's own folder. The skill then goes by its `name` alone.
    pub fn is_named_by_plugin(&self) -> bool {
        self.depth == 0 && self.is_in(Scope::Plugin)
    }

    /// Whether it is there for others to install: in no root, or in a plugin.
    pub fn is_offered(&self) -> bool {
        self.root.is_none() || self.is_in(Scope::Plugin)
    }

    pub fn is_in(&self, scope: Scope) -> bool {
        self.root.as_ref().is_some_and(|root| root.scope == scope)
    }
}

impl Skill {
    /// The most direct of its sites.
    pub fn site(&self) -> &Site {
        &self.sites[0]
    }

    pub fn has_text(&self) -> bool {
        matches!(self.site().shape, Shape::Skill { .. } | Shape::Loose)
    }

    pub fn is_in_root(&self) -> bool {
        self.sites.iter().any(|site| site.root.is_some())
    }

    pub fn is_in_plugin(&self) -> bool {
        self.sites.iter().any(|site| site.is_in(Scope::Plugin))
    }

    /// Whether its author means it as a skill.
    pub fn is_meant(&self) -> bool {
        self.has_text() && !self.site().is_nested
    }

    /// Whether the skill is meant for the target.
    pub fn is_judged_by(&self, target: &Target) -> bool {
        self.judges.iter().any(|judge| judge.target == target && judge.weight.is_full())
    }

    /// The search that meets it, if the judge is an installer.
    pub fn searched_by(&self, judge: &Judge) -> Option<&Searched> {
        self.searched.as_ref().filter(|searched| searched.root.reader(judge.target).is_some())
    }

    /// The runtimes that judge it in full.
    pub fn runtimes(&self) -> impl Iterator<Item = &'static Target> {
        Target::runtimes().filter(|target| self.is_judged_by(target))
    }

    /// Whether it is meant to be installed elsewhere.
    pub fn is_published(&self) -> bool {
        self.site().is_offered()
    }

    /// Whether it is a whole repository to this judge. It is then installed under its own name, not its folder's.
    pub fn is_repository_to(&self, judge: &Judge) -> bool {
        let site = &self.sites[judge.site];
        judge.pretends() && site.is_offered() && self.contents.get(".git").is_some()
    }

    /// The top of its repository, or of what seems to be its project.
    pub fn top(&self) -> &Path {
        if let Some(top) = self.context.top() {
            return top;
        }
        if let Some(root) = &self.site().root {
            return &root.project;
        }
        paths::parent_of(self.folder.ancestors().find(|above| above.ends_with("skills")).unwrap_or(&self.folder))
    }
}
