//! What can be wrong with the place that a path leads to, and the remedy for each.

use std::path::{Path, PathBuf};

use super::pointer::{Pointer, is_project_file};
use super::{cues, remedy, wording};
use crate::diagnostic::{Diagnostic, Replacement, Safety};
use crate::discover::Skill;
use crate::paths;
use crate::rule::Rule;
use crate::skill::lookup::Lookup;
use crate::skill::reference::{Base, Form};
use crate::system::SKILL_FILE;
use crate::text::{self, code};

pub struct Fault {
    /// The file that it is about.
    pub target: PathBuf,
    pub diagnostic: Diagnostic,
}

impl Fault {
    fn new(pointer: Pointer, target: PathBuf, diagnostic: Diagnostic) -> Self {
        Self { target, diagnostic: diagnostic.in_file(&pointer.page.path).at(pointer.span.clone(), "") }
    }
}

pub fn broken(pointer: Pointer) -> Fault {
    let (skill, target) = (pointer.bundle.skill, pointer.target());
    let shown = if paths::is_within(&target, &skill.folder) {
        paths::relative(&target, &skill.folder)
    } else {
        pointer.path.into()
    };
    let message = format!("{} does not exist, so the model cannot use it", code(&shown));
    let meant = remedy::files_meant(pointer);
    let diagnostic = Diagnostic::new(Rule::LinkBroken, message, help_for_broken(pointer, &meant));
    let diagnostic = match (pointer.form, &meant[..]) {
        (Form::Link, [only]) => diagnostic.with_fix(Safety::Unsafe, relink(pointer, only)),
        (Form::Link, _) => diagnostic,
        (Form::Word, []) if is_only_mentioned(pointer) => diagnostic.into_advice(),
        (Form::Word, _) => diagnostic.into_warning(),
    };
    Fault::new(pointer, target, diagnostic)
}

/// A reference that neither sends the model to a file nor lists it is as often about what some other skill has.
fn is_only_mentioned(pointer: Pointer) -> bool {
    !pointer.is_in_skill_file()
        && pointer.base == Base::Unstated
        && !wording::sends_to_read(pointer.around())
        && !wording::is_run(pointer.around())
        && !cues::is_under_list_of_files(pointer)
}

fn help_for_broken(pointer: Pointer, meant: &[String]) -> String {
    if !meant.is_empty() {
        let choices: Vec<_> = meant.iter().map(|path| code(path)).collect();
        return format!("point it at {}", choices.join(" or "));
    }
    match remedy::nearest(pointer) {
        Some(near) => format!("add the file, or point it at {} if that is meant", code(&near)),
        None => "add the file, or correct or remove the path".into(),
    }
}

/// Replaces the link's path, and the same path in its text.
fn relink(pointer: Pointer, path: &str) -> Vec<Replacement> {
    // These would need escapes in a link.
    if path.contains(['(', ')', '<', '>', '"', '#', '?', '%', '|']) {
        return Vec::new();
    }
    let Some(destination) = replace_path(pointer, path) else { return Vec::new() };
    let mut replacements = vec![destination];
    let label = pointer.around().0.strip_suffix("](").unwrap_or_default();
    let unquoted = label.trim_end_matches('`');
    if unquoted.strip_suffix(pointer.path).is_some_and(|lead| lead.ends_with(['[', '`'])) {
        let end = pointer.span.start - "](".len() - (label.len() - unquoted.len());
        replacements.insert(0, Replacement::new(end - pointer.path.len()..end, path));
    }
    replacements
}

/// `None` where the path is written with escapes other than `%20`.
fn replace_path(pointer: Pointer, path: &str) -> Option<Replacement> {
    let written = &pointer.page.text[pointer.span.clone()];
    let space = if pointer.path.contains(' ') && written.contains(pointer.path) { " " } else { "%20" };
    let (wrong, right) = (pointer.path.replace(' ', space), path.replace(' ', space));
    let before_anchor = written.split('#').next().unwrap_or_default();
    let start = pointer.span.start + before_anchor.rfind(&wrong)?;
    Some(Replacement::new(start..start + wrong.len(), right))
}

pub fn backslashed(pointer: Pointer) -> Option<Fault> {
    let meant = pointer.path.replace('\\', "/");
    let Lookup::Inside(_) = Pointer { path: &meant, ..pointer }.follow()? else { return None };
    let message = format!("{} has backslashes, so it is found only on Windows", code(pointer.path));
    let diagnostic = Diagnostic::new(Rule::LinkBroken, message, format!("write {}", code(&meant)));
    Some(Fault::new(pointer, pointer.target(), diagnostic))
}

pub fn other_case(pointer: Pointer, spelling: &str) -> Fault {
    let message = format!("{} is found only where case is ignored, so not on Linux", code(pointer.path));
    let diagnostic = Diagnostic::new(Rule::LinkCase, message, format!("write {}", code(spelling)));
    Fault::new(pointer, pointer.target(), diagnostic.with_fix(Safety::Safe, replace_path(pointer, spelling)))
}

pub fn escapes(pointer: Pointer, target: PathBuf) -> Option<Fault> {
    let skill = pointer.bundle.skill;
    let is_in_package = skill.context.package_folder().is_some_and(|package| target.starts_with(package));
    if is_in_package || stays_with_project(skill) || is_further_reading(pointer, &target) {
        return None;
    }
    let shown = code(&pointer.bundle.files.display(&target));
    let message = format!("{shown} is outside the skill's folder, so it is missing wherever the skill is installed");
    let diagnostic = Diagnostic::new(Rule::LinkEscapes, message, "move it into the skill, or link to it by URL");
    // A collection with a layout of its own has its own way to install, which may bring the shared files.
    let has_own_layout = !skill.is_in_skills_folder() && paths::parent_of(&skill.folder) != skill.top();
    let is_advice = has_own_layout || is_in_required_skill(pointer, &target);
    Some(Fault::new(pointer, target, if is_advice { diagnostic.into_advice() } else { diagnostic }))
}

/// Whether the file is another skill's, which the page names as one that it builds on.
fn is_in_required_skill(pointer: Pointer, target: &Path) -> bool {
    let Pointer { bundle, page, .. } = pointer;
    let holders = target.ancestors().skip(1).take_while(|folder| !bundle.skill.folder.starts_with(folder));
    let mut skills = holders.filter(|folder| bundle.files.has_exact_skill_file(folder));
    skills.any(|folder| page.has_phrase(&format!("`{}`", paths::name_of(folder))))
}

fn stays_with_project(skill: &Skill) -> bool {
    // A folder such as `.kiro/skills` is the root of some runtime that is not modelled.
    let mut roots =
        skill.folder.ancestors().take_while(|folder| *folder != skill.top()).filter(|up| up.ends_with("skills"));
    skill.sites.iter().any(|site| site.root.as_ref().is_some_and(|root| root.plugin.is_none()))
        || roots.any(|root| paths::name_of(paths::parent_of(root)).starts_with('.'))
}

/// Whether the skill only cites the file, and works without it.
fn is_further_reading(pointer: Pointer, target: &Path) -> bool {
    let (bundle, name) = (pointer.bundle, paths::name_of(target));
    if name == SKILL_FILE || is_project_file(&name) || bundle.files.is_folder(target) {
        return true;
    }
    if wording::allows_absence(pointer.around()) {
        return true;
    }
    if wording::is_run(pointer.around()) || wording::orders_use(pointer.around()) {
        return !pointer.is_in_skill_file() && pointer.is_page();
    }
    if !pointer.is_in_skill_file() {
        return true;
    }
    // What is left is needed if it lies with files that skills share, and not in another skill or the project.
    let outermost = target.ancestors().skip(1).take_while(|folder| !bundle.skill.folder.starts_with(folder)).last();
    !outermost.is_some_and(|folder| text::has_word(&paths::name_of(folder), "shared common references templates"))
}

/// `inside` is the path from the skill's folder.
pub fn gitignored(pointer: Pointer, inside: &str) -> Option<Fault> {
    let (skill, context) = (pointer.bundle.skill, &pointer.bundle.skill.context);
    if !context.has_ignores() {
        return None;
    }
    let path = paths::join(&skill.folder, inside);
    let is_ignored = context.ignores_below(&path, &skill.folder)
        && pointer.bundle.files.is_file(&path)
        && !context.ignores_path(&skill.folder, true)
        && !context.repository.as_ref().is_some_and(|repository| repository.may_track(&path));
    if !is_ignored {
        return None;
    }
    let message = format!("git ignores {}, so it is missing from every other clone", code(inside));
    let help = "exempt it in `.gitignore`, or add it with `git add --force`";
    Some(Fault::new(pointer, path, Diagnostic::new(Rule::LinkGitignored, message, help)))
}
