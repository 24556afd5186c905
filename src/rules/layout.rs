//! The layout rules for one skill: whether a target finds it at all.

use std::path::Path;

use super::{header, link_text, mistyped_root};
use crate::diagnostic::{self, Diagnostic, Edit, Safety};
use crate::discover::{self, Judge, Shape, Site, Skill};
use crate::model::{Judged, LayoutFlaw, Row, Snapshot};
use crate::paths;
use crate::rule::{Rule, Severity};
use crate::system::{Files, ReadError, SKILL_FILE, submodules};
use crate::targets::{Effect, Loss};
use crate::text::code;

/// A README that means its skills for the installer gives this command.
const INSTALL_COMMAND: &str = "skills add";

/// One diagnostic for each flaw at each site, however many targets it stops.
pub fn check(snapshot: &Snapshot, index: usize) -> Vec<Diagnostic> {
    let judged = &snapshot.skills[index];
    let skill = &judged.skill;
    if skill.site().is_nested && skill.has_text() {
        return Vec::new();
    }
    let mut reported = Vec::new();
    let mut diagnostics = Vec::new();
    for (judge, flaws) in skill.judges.iter().zip(&judged.layout) {
        let site = &skill.sites[judge.site];
        for &flaw in flaws.iter().filter(|flaw| flaw.is_fault()) {
            if reported.contains(&(flaw, place(flaw, site))) {
                continue;
            }
            if flaw == LayoutFlaw::NotSearched && mistyped_root::speaks_for(judged, &snapshot.files) {
                continue;
            }
            reported.push((flaw, place(flaw, site)));
            let hurts = stopped_by(flaw, site, judged).into_iter();
            let hurts = hurts.map(|judge| (judge.target, judge.weight, flaw.effect(), None));
            let found = describe(skill, site, flaw, &snapshot.files);
            // A link that only this checkout lacks is no fault in any other.
            let is_local = found.rule == Rule::SymlinkBroken && found.severity == Severity::Warning;
            let Some(mut found) = (if is_local { Some(found) } else { diagnostic::by_effect(found, hurts, None) })
            else {
                continue;
            };
            if seems_intended(flaw, found.severity, skill, site, &snapshot.files) {
                found.severity = Severity::Advice;
            }
            diagnostics.push(found);
        }
    }
    diagnostics.extend(snapshot.rows_of(index).filter_map(|(_, row)| past_limit(row, &snapshot.files)));
    header::name_replacements(&mut diagnostics, snapshot, index);
    diagnostics
}

/// Whether the skill is put aside on purpose, or reaches the model in some other way.
fn seems_intended(flaw: LayoutFlaw, severity: Severity, skill: &Skill, site: &Site, files: &Files) -> bool {
    let above = paths::parent_of(&site.folder);
    match (flaw, &site.root) {
        (LayoutFlaw::TooDeep | LayoutFlaw::Plugin(Loss::TooDeep), Some(root)) => {
            above.strip_prefix(&root.path).is_ok_and(|groups| groups.iter().any(discover::is_shelf))
                || root.leads_to(&site.folder, files)
        }
        (LayoutFlaw::BrokenLink, _) => leads_into_submodule(&site.folder, files),
        // One who names the installer wants every skill offered.
        (LayoutFlaw::NotSearched, _) if severity < Severity::Error => {
            let has_other_way = skill.context.guide(files).is_some_and(|guide| !guide.contains(INSTALL_COMMAND));
            skill.is_in_plugin() || !skill.is_in_skills_folder() || has_other_way
        }
        _ => false,
    }
}

fn past_limit(row: &Row, files: &Files) -> Option<Diagnostic> {
    if !row.is_past_limit {
        return None;
    }
    let Judge { target, weight, .. } = row.verdict().judge;
    let (most, root) = (target.reach.most_skills?, files.display(&row.root.path));
    let message = format!("{} loads only the first {most} skills in {root}", target.id);
    let diagnostic = Diagnostic::new(Rule::SkillNotDiscovered, message, "remove some, or move them to another root");
    diagnostic::by_effect(diagnostic.in_file(&row.site().file()), [(target, weight, Effect::Dropped, None)], None)
}

/// A fault of the real folder is the same through every link, so it has no place. A misplaced link is its own.
fn place(flaw: LayoutFlaw, site: &Site) -> Option<&Path> {
    if matches!(flaw, LayoutFlaw::FileCase | LayoutFlaw::NoFile) { None } else { Some(&site.folder) }
}

fn stopped_by<'a>(flaw: LayoutFlaw, site: &Site, judged: &'a Judged) -> Vec<&'a Judge> {
    let skill = &judged.skill;
    let mut stopped = Vec::new();
    for (judge, flaws) in skill.judges.iter().zip(&judged.layout) {
        let is_here = flaws.contains(&flaw) && place(flaw, &skill.sites[judge.site]) == place(flaw, site);
        if is_here && !(flaw.rule() == Rule::SkillNotDiscovered && finds_it_elsewhere(judge, judged)) {
            stopped.push(judge);
        }
    }
    stopped
}

fn finds_it_elsewhere(judge: &Judge, judged: &Judged) -> bool {
    judged
        .skill
        .judges
        .iter()
        .zip(&judged.layout)
        .any(|(other, flaws)| other.target == judge.target && flaws.is_empty())
}

fn describe(skill: &Skill, site: &Site, flaw: LayoutFlaw, files: &Files) -> Diagnostic {
    let name = &site.name;
    let root = files.display(site.root.as_ref().map_or(paths::parent_of(&site.folder), |root| &root.path));
    let (message, help) = match flaw {
        LayoutFlaw::BrokenLink if files.is_folder(&site.folder) => {
            return broken_link(&site.folder.join(SKILL_FILE), skill, files);
        }
        LayoutFlaw::BrokenLink => return broken_link(&site.folder, skill, files),
        LayoutFlaw::Unreadable => return unreadable(skill, site),
        LayoutFlaw::FileCase => return file_case(skill, site),
        LayoutFlaw::FolderName => {
            (format!("the folder name {} is not snake_case", code(name)), folder_name_help(skill, name, &root))
        }
        LayoutFlaw::NoFile => {
            (format!("the folder {} has no `SKILL.md`", code(name)), no_file_help(skill, name, &root, files))
        }
        LayoutFlaw::Loose => {
            ("a skill must be a folder, but this is a lone file".into(), format!("move it to {root}/{name}/SKILL.md"))
        }
        LayoutFlaw::InRootItself => (
            "this skill has no folder of its own".into(),
            format!("move it into a folder in {root} that has the skill's name"),
        ),
        LayoutFlaw::TooDeep => {
            (format!("this skill is {} folders below {root}", site.depth), format!("move it to {root}/{name}"))
        }
        LayoutFlaw::Hidden => {
            ("this skill is in a hidden folder".into(), "remove the dot from the folder's name".into())
        }
        LayoutFlaw::LinkedFolder | LayoutFlaw::LinkInPlugin => {
            ("this skill's folder is a link".into(), "copy the folder here instead".into())
        }
        LayoutFlaw::LinkedFile => ("this `SKILL.md` is a link".into(), "link the whole folder instead".into()),
        LayoutFlaw::FolderLeavesRoot => {
            (format!("this skill's folder is a link that leaves {root}"), "copy the folder here instead".into())
        }
        LayoutFlaw::FileLeavesSkill => {
            ("this `SKILL.md` is a link that leaves its folder".into(), "copy the file here instead".into())
        }
        LayoutFlaw::SkippedFolder(folder) => {
            (format!("this skill is in a folder called `{folder}`, which is not searched"), "rename that folder".into())
        }
        LayoutFlaw::Ignored => (
            format!("an ignore file in {root} hides this skill"),
            "if the skill is to load, move the pattern to the project's own `.gitignore`".into(),
        ),
        LayoutFlaw::BelowSkill => {
            ("this skill lies inside another, where the search stops".into(), "move it beside that skill".into())
        }
        LayoutFlaw::BelowTop => {
            let top = site.root.as_ref().map_or(skill.top(), |root| &root.path);
            let file = files.display(&top.join(SKILL_FILE)).into_owned();
            (
                format!("{file} hides this skill: the search stops there"),
                format!("move {file} into a folder of its own"),
            )
        }
        LayoutFlaw::Plugin(loss) => left_out(site, loss),
        LayoutFlaw::TooLarge { megabytes } => {
            (format!("this skill's files come to more than {megabytes} MB"), "leave out or shrink the largest".into())
        }
        LayoutFlaw::NotSearched | LayoutFlaw::Incidental => (
            "the installer does not look here, so it does not offer this skill".into(),
            format!("move it to skills/{name}, or list it under `skills` in a plugin's manifest"),
        ),
    };
    Diagnostic::new(flaw.rule(), message, help).in_file(&site.file())
}

/// The message and help for a skill that its plugin does not give.
fn left_out(site: &Site, loss: Loss) -> (String, String) {
    let plugin = site.root.as_ref().and_then(|root| root.plugin_folder.as_deref()).unwrap_or(&site.folder);
    let (path, parent) =
        (paths::relative(&site.folder, plugin), paths::relative(paths::parent_of(&site.folder), plugin));
    match loss {
        Loss::Unlisted | Loss::Refused => (
            "no plugin installs this skill: the manifest lists only the skills beside it".into(),
            format!("add `./{path}` to a `skills` list, or set `metadata.internal: true` if it is not to be offered"),
        ),
        Loss::TooDeep => (
            "the plugin does not install this skill, which lies in a folder that is not searched".into(),
            format!("add `./{parent}` to the manifest's `skills`, or move the skill up"),
        ),
        Loss::BelowSkill => (
            format!("{parent}/{SKILL_FILE} hides this skill: the plugin takes that whole folder for one skill"),
            format!("move {parent}/{SKILL_FILE} into a folder of its own"),
        ),
    }
}

fn folder_name_help(skill: &Skill, name: &str, root: &str) -> String {
    let id: String = name.to_lowercase().chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let id = id.trim_start_matches(|c: char| !c.is_ascii_lowercase());
    if !skill.has_text() || id.is_empty() {
        return format!("rename it, or move it out of {root}");
    }
    format!("rename it to `{id}`")
}

fn no_file_help(skill: &Skill, name: &str, root: &str, files: &Files) -> String {
    let quotable = if files.is_inside(&skill.folder) { &skill.contents.entries[..] } else { &[] };
    for file in quotable.iter().map(|entry| entry.name.to_string_lossy()) {
        if (file.to_lowercase().starts_with("skill") && file.contains('.')) || file == format!("{name}.md") {
            return format!("rename {} to `SKILL.md`, if that is the skill", code(&file));
        }
    }
    format!("add one, or move the folder out of {root}")
}

fn unreadable(skill: &Skill, site: &Site) -> Diagnostic {
    let why = if let Shape::Unreadable(why) = &site.shape { why.clone() } else { String::new() };
    Diagnostic::unread(&ReadError::Failed(why)).in_file(&skill.file)
}

fn file_case(skill: &Skill, site: &Site) -> Diagnostic {
    let message =
        format!("the file is called {}, but runtimes look for `SKILL.md`", code(&paths::name_of(&site.file())));
    let diagnostic = Diagnostic::new(Rule::SkillFileCase, message, "rename it to `SKILL.md`");
    // A rename would break a link to the file.
    let is_linked = skill.sites.iter().any(|site| matches!(site.shape, Shape::Skill { is_link: true, .. }));
    if is_linked || skill.contents.get(SKILL_FILE).is_some() {
        return diagnostic.in_file(&site.file());
    }
    let rename = Edit::Rename { from: skill.file.clone(), to: skill.file.with_file_name(SKILL_FILE) };
    diagnostic.in_file(&skill.file).with_edit(Safety::Unsafe, rename)
}

fn broken_link(link: &Path, skill: &Skill, files: &Files) -> Diagnostic {
    let Some(target) = files.read_link(link) else { return link_text::in_place_of_link(link, skill, files) };
    let message = format!("this link to {} leads nowhere", code(&target.to_string_lossy()));
    let help = match missing_climbs(link, &target, files) {
        _ if leads_into_submodule(link, files) => "check out the submodule, with `git submodule update --init`".into(),
        Some(climbs) => {
            let mended = "../".repeat(climbs) + &target.to_string_lossy();
            format!("a link is followed from its own folder: point it at {}", code(&mended))
        }
        None => "point it at something that exists, or remove it".into(),
    };
    Diagnostic::new(Rule::SymlinkBroken, message, help).in_file(link)
}

fn leads_into_submodule(link: &Path, files: &Files) -> bool {
    let Some(target) = files.read_link(link) else { return false };
    submodules::may_hold(&paths::follow(paths::parent_of(link), target), files)
}

/// `ln -s` is often given a path from the working directory. This is how far above the link that lay.
fn missing_climbs(link: &Path, target: &Path, files: &Files) -> Option<usize> {
    if target.starts_with("..") {
        return None;
    }
    let mut folders = link.ancestors().skip(1).take_while(|folder| files.is_inside(folder));
    folders.position(|folder| files.exists(&folder.join(target)))
}
