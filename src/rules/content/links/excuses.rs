//! Why a missing path may be no fault: first by its syntax, then by the disk, then by the words around it.

use std::path::Path;

use super::index::Index;
use super::pointer::{Pointer, is_project_file};
use super::ruling::Excuse;
use super::{cues, remedy, wording};
use crate::discover::TEMPLATE_FOLDERS;
use crate::skill::reference::Base;
use crate::system::submodules;
use crate::{paths, text};

const PATTERN_CHARACTERS: [char; 15] = ['{', '}', '<', '>', '*', '$', '[', ']', '|', '…', '\\', '%', '`', '^', '"'];
/// Whole names that stand for any name.
const PLACEHOLDER_NAMES: [&str; 11] =
    ["foo", "bar", "baz", "x", "file", "filename", "name", "example", "script", "script_name", "script-name"];
/// Parts of a name that stand for a number, a date or anything.
const PLACEHOLDER_PARTS: &str = "xx xxx xxxx nn nnn nnnn yyyy";
/// A skill with more pages than this has a manual that was written elsewhere.
const MANUAL_PAGES: usize = 150;
/// Folders of the project that a skill is used in.
const PROJECT_FOLDERS: &str = "docs doc src lib app apps packages test tests spec specs plans adr wiki notes";

pub fn of_link<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> Option<Excuse> {
    if is_placeholder(pointer) {
        return Some(Excuse::Placeholder);
    }
    if is_template_page(pointer, index) {
        return Some(Excuse::Template);
    }
    if is_beside_once_installed(pointer) {
        return Some(Excuse::OtherSkill);
    }
    if is_in_submodule(pointer) {
        return Some(Excuse::InSubmodule);
    }
    // Where the file lies nearby, its author meant a real file.
    let has_moved = !remedy::files_meant(pointer).is_empty();
    if has_moved && pointer.climbs() > 0 && pointer.is_page() {
        return None;
    }
    if let Some(excuse) = of_any(pointer, index) {
        return Some(excuse);
    }
    if has_moved || pointer.base != Base::Unstated {
        return None;
    }
    // A reference's pictures are for people, and are left out when it is copied into a skill.
    if is_image(pointer) && !pointer.is_in_skill_file() {
        return Some(Excuse::NoCue);
    }
    if index.page(pointer).is_copy || is_lost_attachment(pointer) || is_deep_in_manual(pointer) {
        return Some(Excuse::CopiedPage);
    }
    if wording::is_shown_as_example(pointer.around()) {
        return Some(Excuse::Illustration);
    }
    if pointer.is_in_skill_folder() || pointer.has_first_folder() {
        return None;
    }
    of_loose_link(pointer, index)
}

fn is_deep_in_manual(pointer: Pointer) -> bool {
    pointer.bundle.pages.len() > MANUAL_PAGES && !pointer.is_in_skill_file()
}

/// A manual is often copied into a skill without the folders of downloads that its pages link to.
fn is_lost_attachment(pointer: Pointer) -> bool {
    !pointer.is_in_skill_file()
        && !pointer.is_page()
        && !pointer.is_in_skill_folder()
        && pointer.is_in_skill()
        && !pointer.has_parent()
}

/// Its relative links are about where the copy goes.
fn is_template_page<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> bool {
    if pointer.is_in_skill_file() {
        return false;
    }
    pointer.page.folder.split('/').any(|name| TEMPLATE_FOLDERS.contains(&name)) || index.page(pointer).is_template
}

/// Skills that are published in categories are installed side by side, and may link to each other so.
fn is_beside_once_installed(pointer: Pointer) -> bool {
    let (bundle, target) = (pointer.bundle, pointer.target());
    let category = paths::parent_of(&bundle.skill.folder);
    let Some(below) = paths::rest_below(&target, category) else { return false };
    let collection = paths::parent_of(category);
    if paths::is_within(&target, &bundle.skill.folder)
        || category.ends_with("skills")
        || !collection.starts_with(bundle.skill.top())
    {
        return false;
    }
    let categories = bundle.files.shared_folder(collection);
    categories.entries.iter().any(|other| bundle.files.exists_exactly(&collection.join(&other.name), below))
}

fn is_image(pointer: Pointer) -> bool {
    matches!(pointer.extension(), Some("png" | "jpg" | "jpeg" | "gif" | "svg" | "webp"))
}

/// A link into no folder that the skill has, or that skills commonly have.
fn of_loose_link<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> Option<Excuse> {
    let (before, after) = pointer.around();
    let label = before.rfind('[').unwrap_or(before.len());
    if wording::has_placeholder(&before[..label]) || wording::has_placeholder(after) || index.page(pointer).is_template
    {
        return Some(Excuse::Template);
    }
    if index.page(pointer).is_sample_output(pointer) || index.page(pointer).is_in_tree_of_output(pointer) {
        return Some(Excuse::Template);
    }
    if is_in_users_project(pointer) {
        return Some(Excuse::UsersProject);
    }
    // `url`, a website's route, a screenshot, or a file that the skill writes.
    let is_neighbour = pointer.climbs() > 0 && pointer.is_in_skill_file() && pointer.path.ends_with('/');
    let is_project_source = pointer.climbs() > pointer.page.depth() + 1 && pointer.extension().is_some();
    let is_beside = pointer.path.starts_with("./") && pointer.extension().is_some();
    if pointer.is_page() || (!is_image(pointer) && (is_neighbour || is_project_source || is_beside)) {
        return None;
    }
    Some(Excuse::NoCue)
}

fn is_in_users_project(pointer: Pointer) -> bool {
    let skill = pointer.bundle.skill;
    let is_every_projects = is_project_file(pointer.file_name());
    match pointer.first_folder() {
        None => is_every_projects,
        Some("..") => {
            // A published skill's far ancestors are those of the project that installs it.
            let is_far = pointer.climbs() > pointer.page.depth() + 1;
            let is_in_repository =
                skill.context.repository.is_some() && paths::is_within(&pointer.target(), skill.top());
            is_far && skill.is_published() && (is_every_projects || !is_in_repository)
        }
        Some(first) => first.starts_with('.') || text::has_word(first, PROJECT_FOLDERS),
    }
}

pub fn of_word<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> Option<Excuse> {
    let around = pointer.around();
    if is_placeholder(pointer) || around.0.ends_with(['>', ']', ')']) || around.1.starts_with(['<', '[']) {
        return Some(Excuse::Placeholder);
    }
    if let Some(excuse) = of_any(pointer, index) {
        return Some(excuse);
    }
    if is_in_submodule(pointer) {
        return Some(Excuse::InSubmodule);
    }
    if wording::is_denied(around) {
        return Some(Excuse::Optional);
    }
    if wording::is_shown_as_example(around) || wording::is_supposed(around) {
        return Some(Excuse::Illustration);
    }
    let introduction = wording::introduction(&pointer.page.text, pointer.span);
    if wording::allows_absence((introduction, "")) {
        return Some(Excuse::Optional);
    }
    // Chinese and Japanese write "example" with this character.
    if (text::has_word(introduction, "example examples") || introduction.contains('例')) && is_only_shown(pointer) {
        return Some(Excuse::Illustration);
    }
    if is_template_page(pointer, index) {
        return Some(Excuse::Template);
    }
    if is_lesson(pointer, index) {
        return Some(Excuse::Lesson);
    }
    if pointer.base != Base::Unstated {
        return None;
    }
    let is_sent_to_page = pointer.is_page() && wording::sends_to_read(around);
    let is_said_to_be =
        wording::is_said_to_be_a_projects(around) || wording::is_said_to_be_a_projects((introduction, ""));
    if has_template(pointer) || (is_said_to_be && !is_sent_to_page) {
        return Some(Excuse::UsersProject);
    }
    if wording::is_said_to_be_another_skills(around) || follows_other_name(pointer) || is_in_neighbour(pointer, index) {
        return Some(Excuse::OtherSkill);
    }
    None
}

/// Under "Examples:", a skill also lists the examples that it has, and shows how to run its own scripts.
fn is_only_shown(pointer: Pointer) -> bool {
    let is_own_command = pointer.base != Base::Unstated && wording::is_run(pointer.around());
    pointer.first_folder() != Some("examples") && !is_own_command && !wording::sends_to_read(pointer.around())
}

/// The excuses that links and words share.
fn of_any<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> Option<Excuse> {
    if is_found_above(pointer) {
        return Some(Excuse::FoundAbove);
    }
    if is_ignored(pointer) {
        return Some(Excuse::Ignored);
    }
    if is_made(pointer, index) {
        return Some(Excuse::Made);
    }
    if wording::allows_absence(pointer.around()) { Some(Excuse::Optional) } else { None }
}

fn is_placeholder(pointer: Pointer) -> bool {
    let path = pointer.path;
    let stem = pointer.file_name().split('.').next().unwrap_or_default();
    path.contains(PATTERN_CHARACTERS)
        || path.contains("...")
        || path.contains("path/to")
        || stem.strip_suffix(['N', 'X']).is_some_and(|lead| !lead.ends_with(char::is_uppercase))
        || PLACEHOLDER_NAMES.iter().any(|name| name.eq_ignore_ascii_case(stem))
        || stem.ends_with("xxx")
        || text::has_word(path, PLACEHOLDER_PARTS)
        || path.split('/').any(|name| ["my-", "my_", "your-", "your_"].iter().any(|start| name.starts_with(start)))
}

/// Whether the path is right from the project's top, the plugin's, or a folder between.
fn is_found_above(pointer: Pointer) -> bool {
    let Pointer { bundle, path, .. } = pointer;
    let skill = bundle.skill;
    // `.agents/skills/NAME/a.md` may be in another copy of the skill.
    let written = &pointer.page.text[pointer.span.clone()];
    if pointer.base == Base::Skill && !written.starts_with(['$', '{']) {
        return bundle.files.exists_exactly(skill.top(), written);
    }
    if pointer.base != Base::Unstated || pointer.climbs() > 0 {
        return false;
    }
    let projects = skill.sites.iter().filter_map(|site| Some(&*site.root.as_ref()?.project));
    let above = skill.folder.ancestors().skip(1).take_while(|folder| paths::is_within(folder, skill.top()));
    above.chain(projects).any(|folder| bundle.files.exists_exactly(folder, path))
}

fn is_in_submodule(pointer: Pointer) -> bool {
    let Pointer { bundle, .. } = pointer;
    bundle.skill.context.repository.is_some() && submodules::may_hold(&pointer.target(), bundle.files)
}

fn is_ignored(pointer: Pointer) -> bool {
    let skill = pointer.bundle.skill;
    let target = pointer.target();
    // Outside the skill, a page that git ignores is one that only its author has.
    let may_be_made = paths::is_within(&target, &skill.folder) || !pointer.is_page();
    may_be_made
        && skill.context.ignores_below(&target, &skill.folder)
        && !skill.context.ignores_path(&skill.folder, true)
}

fn is_made<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> bool {
    let Pointer { bundle, path, .. } = pointer;
    let is_data = !pointer.is_page() && !pointer.is_script() && pointer.extension().is_some();
    let from_skill_file = Pointer { page: &bundle.pages[0], ..pointer };
    wording::is_made(pointer.around(), path)
        || index.page(pointer).makes(pointer)
        || index.page(from_skill_file).makes(from_skill_file)
        || (is_data && bundle.cache.is_named_in(&bundle.scripts, pointer.file_name()))
}

/// A page on writing skills names many files that no skill has, but lists and sends the model to only its own.
fn is_lesson<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> bool {
    let around = pointer.around();
    let is_sent = pointer.has_first_folder() && wording::sends_to_read(around);
    let is_listed = wording::is_item(around) && cues::is_under_list_of_files(pointer);
    let is_own = pointer.is_in_skill_file() && (is_sent || is_listed);
    !is_own && index.page(pointer).is_lesson(pointer)
}

/// `assets/app/scripts/build.sh` is a template for the project's `scripts/build.sh`.
fn has_template(pointer: Pointer) -> bool {
    let Some(namesake) = pointer.bundle.cache.only_file_called(pointer.file_name()) else { return false };
    let path = Path::new(pointer.path.trim_start_matches("./"));
    namesake.ends_with(path) && TEMPLATE_FOLDERS.iter().any(|folder| namesake.starts_with(folder))
}

fn follows_other_name(pointer: Pointer) -> bool {
    let name = wording::name_before(&pointer.page.text[..pointer.span.start]);
    name.is_some_and(|name| !pointer.bundle.skill.folder.ends_with(name) && !pointer.path.contains(name))
}

fn is_in_neighbour<'a>(pointer: Pointer<'a, '_>, index: &Index<'a>) -> bool {
    index
        .page(pointer)
        .neighbours(pointer)
        .iter()
        .any(|folder| pointer.bundle.files.exists_exactly(folder, pointer.path))
}
