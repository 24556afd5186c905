//! Whether a skill's text is its repository's own to mend.

use std::ffi::OsStr;
use std::path::Path;

use super::recognize::fixed_rules;
use super::shape::is_workspace;
use super::skill::{Placement, Skill};
use crate::system::Files;
use crate::targets::Scope;
use crate::{paths, text};

/// Folders that hold other people's work, or a build's output. docs/commands.md lists these and the next.
const COPY_FOLDERS: [&str; 7] = ["vendor", "vendored", "third_party", "third-party", "external", "upstream", "dist"];
/// What an installer or a script leaves in a skill to record where it came from.
const COPY_RECORDS: [&str; 5] = ["SYNC.md", "UPSTREAM.md", "VENDORED.md", ".openskills.json", ".clawhub"];
/// What `gh skill install` adds to `metadata`.
const COPY_KEY: &str = " github-tree-sha:";
const LICENSES: [&str; 3] = ["LICENSE", "LICENSE.txt", "LICENSE.md"];
const README: &str = "README.md";
/// A longer README is no notice, and would be read again for each skill below it.
const NOTICE_BYTES: u64 = 16 << 10;
/// How much of a README's start may say that its folder is a copy.
const README_OPENING: usize = 400;
/// The root of an agent that is not modelled, which installers fill as they do the others.
const AGENT_ROOT: &str = "agent/skills";
const TEMPLATE_NAMES: [&str; 4] = ["template", "templates", "skill-template", "template-skill"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Own,
    /// It is installed, synced or built from elsewhere, so the next update would undo an edit.
    Copy,
    /// It is offered to nobody: a form from which the repository's skills are started, or one that is set aside.
    Draft,
}

impl Skill {
    /// `name` is the one in its `header`.
    pub fn origin(&self, header: &str, name: Option<&str>, files: &Files) -> Origin {
        if !self.is_in_root() && self.is_draft(files) {
            return Origin::Draft;
        }
        if self.is_copy(header, name, files) { Origin::Copy } else { Origin::Own }
    }

    fn is_draft(&self, files: &Files) -> bool {
        self.is_template()
            || self.is_snapshot(files)
            || self.is_unannounced(files)
            || self.is_variant_for_unknown_agent(files)
    }

    fn is_copy(&self, header: &str, name: Option<&str>, files: &Files) -> bool {
        let mut above = self.below_top().parent().into_iter().flatten();
        above.any(|name| COPY_FOLDERS.iter().any(|folder| name == *folder))
            || COPY_RECORDS.iter().any(|name| self.contents.get(name).is_some())
            || self.is_installed(&self.site().name, files)
            || name.is_some_and(|name| self.is_installed(name, files))
            || header.contains(COPY_KEY)
            || self.has_own_license()
            || self.is_said_to_be_vendored(files)
    }

    fn is_template(&self) -> bool {
        !self.is_in_skills_folder() && self.below_top().iter().rev().take(2).any(is_template_name)
    }

    /// Whether it is an old copy, kept with another skill's evaluations.
    pub fn is_snapshot(&self, files: &Files) -> bool {
        !self.is_in_root() && is_workspace(paths::parent_of(&self.folder), files)
    }

    fn below_top(&self) -> &Path {
        paths::rest_below(&self.folder, self.top()).unwrap_or(&self.folder)
    }

    /// Whether the installer offers other skills and misses this one, and the README does not name it either.
    fn is_unannounced(&self, files: &Files) -> bool {
        let placement = self.searched.as_ref().map(|searched| searched.placement);
        let path = paths::relative(&self.folder, self.top());
        // A variant of an offered skill has that skill's name, so only its path announces it.
        let has_own_name = placement == Some(Placement::NotReached);
        let name = format!("`{}`", self.site().name);
        let is_named = |readme: &str| readme.contains(&*path) || (has_own_name && readme.contains(&name));
        matches!(placement, Some(Placement::NotReached | Placement::Incidental))
            && !path.starts_with("skills/")
            && self.context.guide(files).is_some()
            && !is_named(self.context.readme(files))
    }

    /// Whether a folder called `skills` holds it, as installers and their users expect.
    pub fn is_in_skills_folder(&self) -> bool {
        let mut above = self.folder.ancestors().skip(1).take_while(|folder| paths::is_within(folder, self.top()));
        above.any(|folder| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("skills")))
    }

    /// Whether an installer's lock file has it. A link from a root to the repository's own source is no copy.
    fn is_installed(&self, name: &str, files: &Files) -> bool {
        let site = self.site();
        match &site.root {
            Some(root) if !site.is_offered() => root.has_installed(name, files),
            _ => self.searched.as_ref().is_some_and(|searched| {
                let is_in_agent_root = paths::parent_of(&self.folder) == searched.root.path.join(AGENT_ROOT);
                searched.placement == Placement::Dependency
                    || (is_in_agent_root && searched.root.has_installed(name, files))
            }),
        }
    }

    /// A project's own skills are under the project's license, so one with a license of its own came from elsewhere.
    fn has_own_license(&self) -> bool {
        let is_in_project = self.sites.iter().all(|site| site.is_in(Scope::Project) && site.depth > 0);
        is_in_project && LICENSES.iter().any(|name| self.contents.get(name).is_some())
    }

    /// Whether it lies in a folder such as `.kiro/skills`, and a root that is modelled has a skill of its name.
    fn is_variant_for_unknown_agent(&self, files: &Files) -> bool {
        let root = paths::parent_of(&self.folder);
        let agent = paths::parent_of(root);
        if !root.ends_with("skills") || !paths::name_of(agent).starts_with('.') {
            return false;
        }
        let mut known = fixed_rules().filter(|(_, rule)| rule.path.starts_with('.'));
        known.any(|(_, rule)| files.is_folder(&agent.with_file_name(rule.path).join(&self.site().name)))
    }

    /// Whether the README of its folder, or of one above it that is not the repository's top, opens by saying so.
    fn is_said_to_be_vendored(&self, files: &Files) -> bool {
        let top = self.top();
        let mut folders =
            self.folder.ancestors().take_while(|folder| folder.as_os_str() != top && paths::is_within(folder, top));
        let has_readme = |folder: &Path| folder != self.folder || self.contents.get(README).is_some();
        folders.any(|folder| has_readme(folder) && says_vendored(&folder.join(README), files))
    }
}

fn says_vendored(readme: &Path, files: &Files) -> bool {
    if !files.metadata(readme).is_ok_and(|found| found.size <= NOTICE_BYTES) {
        return false;
    }
    let text = files.text(readme).unwrap_or_default();
    text::has_word(&text[..text.floor_char_boundary(README_OPENING)], "vendored")
}

fn is_template_name(name: &OsStr) -> bool {
    TEMPLATE_NAMES.contains(&name.to_string_lossy().to_lowercase().trim_matches(['.', '_']))
}
