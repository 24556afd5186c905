//! What keeps a target from a skill's text: its place, or its file's name.

use std::path::Path;

use crate::discover::{Judge, Placement, Root, Shape, Site, Skill};
use crate::rule::Rule;
use crate::system::{Files, SKILL_FILE};
use crate::targets::{BelowSkill, Effect, Links, Loss, Reach, Scope, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutFlaw {
    FolderName,
    NoFile,
    BrokenLink,
    Unreadable,
    FileCase,
    Loose,
    InRootItself,
    TooDeep,
    Hidden,
    LinkedFolder,
    LinkedFile,
    FolderLeavesRoot,
    FileLeavesSkill,
    /// A folder on the way to it has this name.
    SkippedFolder(&'static str),
    /// An ignore file inside the root names it.
    Ignored,
    /// The search stops at a `SKILL.md` in a folder above it.
    BelowSkill,
    /// The search stops at a `SKILL.md` in the root itself, or at the repository's top.
    BelowTop,
    /// An installer's search does not reach it.
    NotSearched,
    /// The same, for a copy or sample that is not meant to be offered.
    Incidental,
    /// Its plugin does not give it.
    Plugin(Loss),
    /// A link in its plugin leads to it, and an install copies no link.
    LinkInPlugin,
    /// Its files are larger than this together.
    TooLarge {
        megabytes: u64,
    },
}

impl LayoutFlaw {
    pub fn effect(self) -> Effect {
        if self == Self::FolderName { Effect::Aborts } else { Effect::Dropped }
    }

    /// Whether it is reported at the skill. A part of another skill is loaded or installed with that skill,
    /// and what a whole plugin does wrong is reported once.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::BelowSkill | Self::Incidental | Self::Plugin(Loss::Refused) | Self::LinkInPlugin)
    }

    pub fn rule(self) -> Rule {
        match self {
            Self::FolderName => Rule::SkillIdFormat,
            Self::NoFile => Rule::SkillFileMissing,
            Self::BrokenLink => Rule::SymlinkBroken,
            Self::Unreadable => Rule::FileUnreadable,
            Self::FileCase => Rule::SkillFileCase,
            Self::Plugin(Loss::Refused) => Rule::ManifestInvalid,
            _ => Rule::SkillNotDiscovered,
        }
    }
}

pub fn flaws(skill: &Skill, judge: &Judge, files: &Files) -> Vec<LayoutFlaw> {
    let site = &skill.sites[judge.site];
    if let Some(searched) = skill.searched_by(judge) {
        return of_search(searched.placement, site, judge).into_iter().collect();
    }
    let flaws = [
        of_folder_name(skill, site, judge),
        of_place(skill, site, judge, files),
        of_shape(skill, site, judge),
        of_size(skill, judge, files),
    ];
    flaws.into_iter().flatten().collect()
}

fn of_search(placement: Placement, site: &Site, judge: &Judge) -> Option<LayoutFlaw> {
    match placement {
        Placement::Found { .. } | Placement::Dependency => None,
        Placement::PartOfSkill => Some(LayoutFlaw::BelowSkill),
        Placement::Incidental => Some(LayoutFlaw::Incidental),
        Placement::HiddenByTop => Some(LayoutFlaw::BelowTop),
        Placement::NotReached => of_file_name(site, judge).or(Some(LayoutFlaw::NotSearched)),
    }
}

fn of_folder_name(skill: &Skill, site: &Site, judge: &Judge) -> Option<LayoutFlaw> {
    let is_file = matches!(site.shape, Shape::Loose | Shape::BrokenLink) && skill.contents.skill_file().is_none();
    let is_in_root = judge.pretends() || (site.depth == 1 && !site.is_behind_link);
    if is_file || !is_in_root || skill.is_repository_to(judge) || (judge.target.reach.folder_name)(&site.name) {
        return None;
    }
    Some(LayoutFlaw::FolderName)
}

fn of_place(skill: &Skill, site: &Site, judge: &Judge, files: &Files) -> Option<LayoutFlaw> {
    let is_read = matches!(site.shape, Shape::Skill { .. }) || site.is_loose_file_of(judge.target);
    // A judge that pretends has the skill's folder directly in its own root.
    if !is_read || judge.pretends() {
        return None;
    }
    let root = site.root.as_ref()?;
    let reader = root.reader(judge.target)?;
    let reach = &judge.target.reach;
    if let Some(flaw) = of_plugin(site, root, judge.target, files) {
        return Some(flaw);
    }
    if site.depth == 0 && !reach.depth.contains(&0) && root.plugin.is_none() {
        return Some(LayoutFlaw::InRootItself);
    }
    if site.depth > *reach.depth.end() {
        return Some(LayoutFlaw::TooDeep);
    }
    if site.is_hidden && !reader.reads_hidden_folders() {
        return Some(LayoutFlaw::Hidden);
    }
    let below_root = || site.folder.iter().rev().take(site.depth);
    if let Some(name) = reach.skipped_folders.iter().find(|name| below_root().any(|folder| folder == **name)) {
        return Some(LayoutFlaw::SkippedFolder(name));
    }
    if is_ignored(skill, site, root, judge.target, files) {
        return Some(LayoutFlaw::Ignored);
    }
    of_skill_above(site, root, judge.target, files).or_else(|| of_links(site, root, reach, files))
}

fn is_ignored(skill: &Skill, site: &Site, root: &Root, target: &Target, files: &Files) -> bool {
    let names = target.reach.ignore_files;
    if names.is_empty() {
        return false;
    }
    // Few skills have such a file above them, and the walk's listing tells that without opening any.
    let is_listed = site.depth == 1 && site.folder.as_os_str() == skill.folder;
    if is_listed && names.iter().all(|name| skill.contents.get(name).is_none()) && !root.has_ignore_file(files) {
        return false;
    }
    root.hides(&site.file(), target, files)
}

fn of_plugin(site: &Site, root: &Root, target: &Target, files: &Files) -> Option<LayoutFlaw> {
    if let Some(loss) = root.loss {
        return Some(LayoutFlaw::Plugin(loss));
    }
    if root.scope != Scope::Plugin || target.packages.as_ref()?.links != Links::Skipped {
        return None;
    }
    let file = site.file();
    let mut inside = file.ancestors().take_while(|path| Some(*path) != root.plugin_folder.as_deref());
    if inside.any(|path| files.is_link(path)) { Some(LayoutFlaw::LinkInPlugin) } else { None }
}

fn of_skill_above(site: &Site, root: &Root, target: &Target, files: &Files) -> Option<LayoutFlaw> {
    if target.reach.below_skill == BelowSkill::Searched || site.depth == 0 {
        return None;
    }
    if root.has_skill_file(files) && !root.hides(&root.path.join(SKILL_FILE), target, files) {
        return Some(LayoutFlaw::BelowTop);
    }
    if !site.is_nested {
        return None;
    }
    for folder in site.folder.ancestors().skip(1).take(site.depth - 1) {
        if files.has_exact_skill_file(folder) && !root.hides(&folder.join(SKILL_FILE), target, files) {
            return Some(LayoutFlaw::BelowSkill);
        }
    }
    None
}

fn of_links(site: &Site, root: &Root, reach: &Reach, files: &Files) -> Option<LayoutFlaw> {
    if site.is_behind_link {
        match reach.linked_folders {
            Links::Skipped => return Some(LayoutFlaw::LinkedFolder),
            Links::Contained if root.scope != Scope::User && leaves(&site.folder, &root.path, files) => {
                return Some(LayoutFlaw::FolderLeavesRoot);
            }
            Links::Contained | Links::Followed => {}
        }
    }
    let Shape::Skill { is_link: true, .. } = site.shape else { return None };
    match reach.linked_files {
        Links::Skipped => Some(LayoutFlaw::LinkedFile),
        Links::Contained if leaves(&site.file(), &site.folder, files) => Some(LayoutFlaw::FileLeavesSkill),
        Links::Contained | Links::Followed => None,
    }
}

fn leaves(path: &Path, folder: &Path, files: &Files) -> bool {
    !files.real(path).starts_with(files.real(folder))
}

fn of_size(skill: &Skill, judge: &Judge, files: &Files) -> Option<LayoutFlaw> {
    let megabytes = judge.target.reach.most_megabytes?;
    let own_files = skill.contents.own_entries(&skill.folder).into_iter().filter(|(_, entry)| entry.is_file());
    let bytes: u64 = own_files.filter_map(|(path, _)| files.metadata(&path).ok()).map(|found| found.size).sum();
    if bytes > megabytes << 20 { Some(LayoutFlaw::TooLarge { megabytes }) } else { None }
}

fn of_shape(skill: &Skill, site: &Site, judge: &Judge) -> Option<LayoutFlaw> {
    match &site.shape {
        Shape::Skill { .. } | Shape::Loose => of_file_name(site, judge),
        Shape::NoSkillFile if may_hold_loose_skills(skill, site, judge.target) => None,
        Shape::NoSkillFile => Some(LayoutFlaw::NoFile),
        Shape::OtherFolder => None,
        Shape::BrokenLink => Some(LayoutFlaw::BrokenLink),
        Shape::Unreadable(_) => Some(LayoutFlaw::Unreadable),
    }
}

fn of_file_name(site: &Site, judge: &Judge) -> Option<LayoutFlaw> {
    match &site.shape {
        _ if site.is_loose_file_of(judge.target) => None,
        Shape::Skill { file, .. } if !(judge.target.reach.is_skill_file)(file) => Some(LayoutFlaw::FileCase),
        Shape::Loose => Some(LayoutFlaw::Loose),
        _ => None,
    }
}

fn may_hold_loose_skills(skill: &Skill, site: &Site, target: &Target) -> bool {
    let reader = site.root.as_ref().and_then(|root| root.reader(target));
    reader.is_some_and(|reader| reader.reads_loose_files_at(site.depth))
        && skill.contents.entries.iter().any(|entry| entry.name.as_encoded_bytes().ends_with(b".md"))
}
