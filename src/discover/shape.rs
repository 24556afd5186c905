//! Whether a folder or file is a skill, or stands where one should.

use std::path::Path;

use super::context::Context;
use super::place::Place;
use super::skill::Shape;
use crate::document::FENCE;
use crate::system::{Entry, EntryKind, Files, Folder, SKILL_FILE};
use crate::{paths, text};

/// Names of folders that lie beside skills, and that no skill has.
const SHARED_FOLDERS: [&str; 4] = ["node_modules", "references", "scripts", "assets"];

/// The shape of a folder that has a skill file.
pub fn of_folder(place: &Place, folder: &Folder, files: &Files) -> Option<Shape> {
    let entry = folder.skill_file()?;
    if place.is_ignored || (entry.name != SKILL_FILE && !is_misspelt_skill_file(place, entry, files)) {
        return None;
    }
    Some(match entry.kind {
        EntryKind::File => Shape::Skill { file: entry.name.clone(), is_link: entry.is_link },
        EntryKind::BrokenLink => Shape::BrokenLink,
        _ => Shape::Unreadable("not a regular file".into()),
    })
}

/// Outside a root, `skill.md` is as often a page about skills.
fn is_misspelt_skill_file(place: &Place, entry: &Entry, files: &Files) -> bool {
    if place.is_in_skill() {
        return false;
    }
    if place.live_root().is_some() {
        return true;
    }
    let Some(name) = declared_name(&place.real().join(&entry.name), files) else { return false };
    name == paths::name_of(&place.path) || paths::parent_of(place.real()).ends_with("skills")
}

/// The shape of a folder that has no skill file, if it stands directly in a root.
pub fn without_skill_file(place: &Place, folder: &Folder, files: &Files) -> Option<Shape> {
    if place.root.is_none() || place.depth != 1 || place.is_in_skill() {
        return None;
    }
    let is_other = paths::name_of(&place.path).starts_with(['_', '.'])
        || SHARED_FOLDERS.iter().any(|name| place.path.ends_with(name))
        || has_only_leftovers(&place.context, place.real(), folder)
        || place.context.plugin().is_some_and(|plugin| plugin.folder == place.real())
        || is_workspace(&place.path, files)
        || has_variants(folder)
        || folder.holds_skill();
    Some(if is_other { Shape::OtherFolder } else { Shape::NoSkillFile })
}

/// Whether it has several files such as `SKILL.en.md`, from which some program makes the real one.
fn has_variants(folder: &Folder) -> bool {
    let names = folder.entries.iter().filter_map(|entry| entry.name.to_str());
    names.filter(|name| name.starts_with("SKILL.") && name.ends_with(".md")).count() > 1
}

/// Whether it is `NAME-workspace` beside the skill `NAME`, where a skill's evaluations and old copies are kept.
pub fn is_workspace(folder: &Path, files: &Files) -> bool {
    let name = paths::name_of(folder);
    name.strip_suffix("-workspace").is_some_and(|skill| files.has_exact_skill_file(&folder.with_file_name(skill)))
}

/// Whether a clone would lack the folder, as when git has removed a skill and left its caches.
fn has_only_leftovers(context: &Context, path: &Path, folder: &Folder) -> bool {
    folder.entries.iter().all(|entry| is_leftover(context, &path.join(&entry.name), entry))
}

fn is_leftover(context: &Context, path: &Path, entry: &Entry) -> bool {
    let is_cache = entry.name == "__pycache__" || entry.name == "node_modules";
    if is_cache || entry.name.as_encoded_bytes().starts_with(b".") || context.ignores_entry(path, entry.is_folder()) {
        return true;
    }
    match entry.contents() {
        Some(below) if !entry.is_link => !below.entries.is_empty() && has_only_leftovers(context, path, below),
        _ => false,
    }
}

/// Whether the file at `place`, in the folder at `parent`, is a skill or was meant as one.
pub fn is_loose_skill(place: &Place, parent: &Place, files: &Files) -> bool {
    let name = paths::name_of(&place.path);
    if name.starts_with('.') || name.eq_ignore_ascii_case(SKILL_FILE) {
        return false;
    }
    if parent.has_loose_files() && name.ends_with(".md") {
        return described_header(place.real(), files).is_some();
    }
    let name = name.to_lowercase();
    parent.depth == 0
        && name.ends_with(".md")
        && !["readme.md", "index.md"].contains(&&*name)
        && !name.starts_with('_')
        && declared_name(place.real(), files).is_some()
}

/// The name in a file that opens with a header which has a name and a description.
fn declared_name(path: &Path, files: &Files) -> Option<String> {
    let header = described_header(path, files)?;
    let name = header.iter().find_map(|line| line.strip_prefix("name:"))?;
    Some(name.trim().trim_matches(['"', '\'']).to_owned())
}

/// The lines of the header that a file opens with, if one of them gives a description. They are not parsed,
/// since a header that YAML refuses was still meant as a skill's.
fn described_header(path: &Path, files: &Files) -> Option<Vec<String>> {
    let text = files.without_edge().text(path)?;
    let mut lines = text.trim_start_matches(text::BOM).trim_start().lines();
    if lines.next()?.trim() != FENCE {
        return None;
    }
    let header: Vec<_> = lines.take_while(|line| line.trim() != FENCE).map(str::to_owned).collect();
    if header.iter().any(|line| line.starts_with("description:")) { Some(header) } else { None }
}
