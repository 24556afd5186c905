//! The files that a broken path may have been meant for.

use std::path::{Path, PathBuf};

use super::pointer::{Pointer, is_project_file};
use crate::paths;
use crate::skill::reference::Base;
use crate::system::SKILL_FILE;

/// Two names at least this alike may be one name, mistyped or renamed.
const ALIKE: f64 = 0.9;

/// The files that have the longest end of the path, as after a move. Each is given from where the path starts.
pub fn files_meant(pointer: Pointer) -> Vec<String> {
    let names: Vec<_> = pointer.path.split('/').filter(|name| !matches!(*name, "" | "." | "..")).collect();
    let mut found = Vec::new();
    for dropped in 0..names.len() {
        found = with_end(pointer, &names[dropped..], dropped);
        if !found.is_empty() {
            break;
        }
    }
    if found.is_empty() {
        found.extend(namesake(pointer, &names));
    }
    let start = pointer.start();
    let slash = if pointer.path.ends_with('/') { "/" } else { "" };
    found.iter().map(|file| path_between(&start, file) + slash).collect()
}

/// The files at `end` from the page's folder or one above it. `dropped` names stood before `end` in the path.
fn with_end(pointer: Pointer, end: &[&str], dropped: usize) -> Vec<PathBuf> {
    let Pointer { bundle, .. } = pointer;
    let skill = bundle.skill;
    // Many folders have a file of one name, so a lone name is sought only where the path had no more.
    if end.len() == 1 && (dropped > 0 && pointer.extension().is_some() || is_project_file(end[0])) {
        return Vec::new();
    }
    // A path that stays in the skill is not looked for outside it.
    let may_leave = pointer.climbs() > 0 || pointer.base != Base::Unstated;
    let top = if may_leave { skill.top() } else { &skill.folder };
    let start = pointer.start();
    let folders = start.ancestors().take_while(|folder| paths::is_within(folder, top));
    let below = end.join("/");
    let holders = folders.filter(|folder| bundle.files.exists_exactly(folder, &below));
    let mut found: Vec<_> = holders.map(|folder| folder.join(&below)).collect();
    // With its first folders dropped, `../other/references/a.md` would be this skill's own page.
    if dropped > 0 && may_leave && pointer.base == Base::Unstated {
        found.retain(|file| !file.starts_with(&skill.folder) || skill.folder.ends_with(end[0]));
    }
    found.retain(|file| *file != pointer.page.path);
    found
}

/// The skill's only file of the path's name, unless the path is about some other folder.
fn namesake(pointer: Pointer, names: &[&str]) -> Option<PathBuf> {
    let (name, skill) = (pointer.file_name(), pointer.bundle.skill);
    if pointer.extension().is_none() || name == SKILL_FILE || is_project_file(name) {
        return None;
    }
    let file = skill.folder.join(pointer.bundle.cache.only_file_called(name)?);
    let is_about_skill = pointer.is_in_skill() || file.ends_with(names.join("/"));
    if is_about_skill && file != pointer.page.path { Some(file) } else { None }
}

fn path_between(folder: &Path, file: &Path) -> String {
    let mut path = String::new();
    for above in folder.ancestors() {
        if file.starts_with(above) {
            return path + &paths::relative(file, above);
        }
        path += "../";
    }
    path
}

/// The path with the name in the same folder of the skill that is most like its own.
pub fn nearest(pointer: Pointer) -> Option<String> {
    let (name, target) = (pointer.file_name(), pointer.target());
    let folder = pointer.bundle.listing_of(paths::parent_of(&target))?;
    // The names are in order, so those that start alike stand where this one would.
    let at = folder.entries.partition_point(|entry| entry.name.as_os_str() < name);
    let around = &folder.entries[at.saturating_sub(2)..folder.entries.len().min(at + 2)];
    let names = around.iter().filter_map(|entry| entry.name.to_str());
    let scored = names.map(|other| (strsim::jaro_winkler(stem(name), stem(other)), other));
    let (score, other) = scored.max_by(|left, right| left.0.total_cmp(&right.0))?;
    if score < ALIKE || target.with_file_name(other) == pointer.page.path {
        return None;
    }
    Some(pointer.path.strip_suffix(name)?.to_owned() + other)
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
