//! `link-escapes`, for symbolic links that leave the repository.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::model::Snapshot;
use crate::rule::Rule;
use crate::skill::bundle::Bundle;
use crate::system::SKILL_FILE;

/// The links among a skill's own files.
pub fn inside_skill(bundle: &Bundle) -> Vec<Diagnostic> {
    let skill = bundle.skill;
    let mut diagnostics = Vec::new();
    skill.contents.each_folder(&skill.folder, &mut |folder, contents| {
        for entry in contents.entries.iter().filter(|entry| entry.is_link && entry.name != SKILL_FILE) {
            let link = folder.join(&entry.name);
            if !bundle.files.real(&link).starts_with(skill.top()) && !skill.context.ignores_path(&link, false) {
                diagnostics.push(leaving(&link));
            }
        }
    });
    diagnostics
}

/// The link by which a skill outside the tree is reached: the outermost one on the way.
pub fn to_skill(snapshot: &Snapshot, index: usize) -> Vec<Diagnostic> {
    let judged = &snapshot.skills[index];
    if !judged.is_outside {
        return Vec::new();
    }
    let (files, file) = (&snapshot.files, judged.skill.site().file());
    // A root that the config places outside the tree has no link to blame.
    if !files.is_inside(&file) {
        return Vec::new();
    }
    let link = file.ancestors().filter(|path| files.is_inside(path) && files.is_link(path)).last();
    vec![leaving(link.unwrap_or(&file))]
}

fn leaving(link: &Path) -> Diagnostic {
    let message = "this link leaves the repository, so it dangles in every other clone";
    Diagnostic::new(Rule::LinkEscapes, message, "copy what it leads to into the repository").in_file(link)
}
