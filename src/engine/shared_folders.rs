//! Folders in a root that hold what several skills share, and no skill.

use super::Run;
use crate::discover::{Shape, Skill};
use crate::files::{self, Files};
use crate::rules::Rule;
use crate::text;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

impl Run {
    /// A folder with no `SKILL.md` is no fault if skills beside it link into it.
    pub(super) fn excuse_shared_folders(&mut self, files: &Files) {
        let skills = &self.discovery.skills;
        let is_bare = |skill: &&Skill| skill.site().shape == Shape::NoSkillFile { idle: false };
        let parents: HashSet<_> = skills.iter().filter(is_bare).map(|skill| files::parent_of(&skill.folder)).collect();
        let siblings: Vec<_> = skills
            .iter()
            .filter(|skill| {
                !parents.is_empty() && skill.has_text() && parents.contains(files::parent_of(&skill.folder))
            })
            .collect();
        let reached: HashSet<_> =
            super::in_parallel(&siblings, |skill| neighbours(skill, files)).into_iter().flatten().collect();
        for (skill, checked) in skills.iter().zip(&mut self.checked).filter(|(skill, _)| is_bare(skill)) {
            checked
                .diagnostics
                .retain(|diagnostic| diagnostic.rule != Rule::SkillFileMissing || !reached.contains(&skill.folder));
        }
    }
}

/// The folders beside a skill that its text or its symbolic links lead into.
fn neighbours(skill: &Skill, files: &Files) -> Vec<PathBuf> {
    let parent = files::parent_of(&skill.folder);
    let mut texts = vec![files.text(&skill.file).unwrap_or_default()];
    let mut reached = Vec::new();
    skill.listing.each_folder(&skill.folder, &mut |folder: &Path, listing| {
        for entry in &listing.entries {
            let path = folder.join(&entry.name);
            reached.extend(
                entry
                    .is_link
                    .then(|| files::real(&path))
                    .and_then(|real| Some(parent.join(real.strip_prefix(parent).ok()?.iter().next()?))),
            );
            texts.extend(
                (folder != skill.folder && path.extension().is_some_and(|ending| ending == "md"))
                    .then(|| files.text(&path))
                    .flatten(),
            );
        }
    });
    for (text, lead) in texts.iter().flat_map(|text| [(text, "../"), (text, "skills/")]) {
        let names = text::find_all(text, lead)
            .filter_map(|at| text::around(text, &(at..at + lead.len())).1.split(['/', ')', '`', ' ']).next());
        reached.extend(names.map(|name| parent.join(name)));
    }
    reached
}
