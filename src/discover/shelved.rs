//! Skills that a repository keeps only as test data or for the record.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::Context;
use super::discovery::{Discovery, SkipReason, Skipped};
use super::installer::Search;
use super::root::Root;
use super::shape::is_workspace;
use super::skill::{Placement, Skill};
use super::walk::Walk;
use crate::paths;
use crate::targets::Target;

/// docs/commands.md lists these and the next. Case, and dots, underscores or `skills` around the name, do not count.
const TEST_DATA: [&str; 7] = ["fixture", "fixtures", "test-fixtures", "testdata", "test-data", "sandbox", "evals"];
/// A project or plugin below one of these may still be in use.
const OTHER_SHELVES: [&str; 11] = [
    "i18n",
    "translations",
    "locales",
    "test",
    "tests",
    "archive",
    "archived",
    "deprecated",
    "backup",
    "backups",
    "template",
];

/// These count only in a repository whose skills lie elsewhere.
const SAMPLES: [&str; 4] = ["example", "examples", "sample", "samples"];

/// A skill's folders whose files are copied or imitated.
pub const TEMPLATE_FOLDERS: [&str; 3] = ["assets", "templates", "examples"];

/// Moves the skills below such folders to the skipped ones, unless they were `named` or something reaches them.
pub fn skip(discovery: &mut Discovery, named: &[PathBuf], walk: &Walk) {
    // To name a file is to name the skill around it.
    let named: HashSet<_> =
        named.iter().map(|path| if walk.files.is_folder(path) { path } else { paths::parent_of(path) }).collect();
    let before = discovery.skipped.len();
    // Where a repository has no other skills, as a runtime's own may, its test projects are what there is to check.
    let has_others = discovery.skills.iter().any(|skill| skill.is_meant() && !is_shelved(skill, &named, walk));
    let is_skipped = |skill: &mut Skill| (has_others || !skill.is_in_root()) && is_shelved(skill, &named, walk);
    for skill in discovery.skills.extract_if(.., is_skipped) {
        if skill.is_meant() {
            discovery.skipped.push(Skipped { path: skill.folder, reason: SkipReason::Shelved });
        }
    }
    if has_others {
        discovery.whole_roots.retain(|whole| !is_test_project(&whole.root, &whole.context, &named));
    }
    if discovery.skipped.len() > before {
        discovery.skipped.sort_by(|left, right| paths::compare(&left.path, &right.path));
    }
}

fn is_shelved(skill: &Skill, named: &HashSet<&Path>, walk: &Walk) -> bool {
    let mut roots = skill.sites.iter().filter_map(|site| site.root.as_deref()).peekable();
    if roots.peek().is_some() {
        return roots.all(|root| is_test_project(root, &skill.context, named));
    }
    let between = || below_named(&skill.site().folder, named).skip(1);
    if between().any(|above| above.file_name().is_some_and(is_shelf) || is_workspace(above, walk.files)) {
        return !searches(skill, walk).any(|search| search.finds_in_usual_place(&skill.site().folder));
    }
    between().any(is_sample_or_translation)
        && skill.searched.as_ref().is_some_and(|searched| searched.placement == Placement::Incidental)
}

/// `folder` and those above it, short of the nearest named one. A skill that lies in no named folder was reached
/// from a file in it, or is a namesake that an installer finds.
fn below_named<'a>(folder: &'a Path, named: &HashSet<&Path>) -> impl Iterator<Item = &'a Path> + use<'a> {
    let count = folder.ancestors().position(|above| named.contains(above));
    folder.ancestors().take(count.unwrap_or(0))
}

/// Whether the root's whole project or plugin is test data. A marketplace further up may offer such a plugin.
fn is_test_project(root: &Root, context: &Context, named: &HashSet<&Path>) -> bool {
    let mut packages = context.packages.iter().map(|(_, package)| package);
    let project = match packages.find(|package| package.plugin_at(&root.project).is_some()) {
        Some(outermost) if root.entry.is_some() => &outermost.folder,
        _ => &root.project,
    };
    below_named(project, named).any(|above| above.file_name().is_some_and(|name| is_among(name, &TEST_DATA)))
}

pub fn is_shelf(name: &OsStr) -> bool {
    is_among(name, &TEST_DATA) || is_among(name, &OTHER_SHELVES)
}

fn is_among(name: &OsStr, folders: &[&str]) -> bool {
    let name = name.to_string_lossy().trim_matches(['.', '_']).replace('_', "-");
    let name = name.strip_suffix("-skills").or(name.strip_prefix("skills-")).unwrap_or(&name);
    folders.iter().any(|folder| folder.eq_ignore_ascii_case(name))
}

/// A translation's folder is called as `ja-JP` is.
fn is_sample_or_translation(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default();
    is_among(name, &SAMPLES)
        || matches!(name.as_encoded_bytes(), [b'a'..=b'z', b'a'..=b'z', b'-', b'A'..=b'Z', b'A'..=b'Z'])
}

fn searches<'a>(skill: &'a Skill, walk: &'a Walk) -> impl Iterator<Item = Arc<Search>> + 'a {
    Target::installers().filter_map(|target| walk.searches.get(target, skill.top(), walk.files))
}
