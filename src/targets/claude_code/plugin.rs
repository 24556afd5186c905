//! A Claude Code plugin, and the skills that its own manifest gives.

use std::path::{Path, PathBuf};

use super::schema;
use crate::paths;
use crate::syntax::json::Node;
use crate::system::{Files, SKILL_FILE};
use crate::targets::manifest::{self, Harm, ManifestFault, PLUGIN_FILE, Problem};
use crate::targets::package::{self, SKILLS_FOLDER};
use crate::targets::{Loss, Plugin};
use crate::text::code;

pub const MANIFEST_FOLDER: &str = ".claude-plugin";

/// What a plugin's folder says of itself.
#[derive(Clone, Default)]
pub struct Own {
    pub has_manifest: bool,
    pub name: Option<String>,
    /// The folders under `skills`, if that key is there.
    pub stated: Option<Vec<PathBuf>>,
    pub loss: Option<Loss>,
}

impl Own {
    pub fn read(folder: &Path, faults: &mut Vec<ManifestFault>, files: &Files) -> Self {
        let file = folder.join(MANIFEST_FOLDER).join(PLUGIN_FILE);
        let mut own = Self { has_manifest: true, ..Self::default() };
        let object = match manifest::read(&file, Harm::PluginRefused, folder, files) {
            None => return Self::default(),
            Some(Ok(object)) => object,
            Some(Err(fault)) => {
                own.loss = if fault.harm == Harm::Unread { None } else { Some(Loss::Refused) };
                faults.push(fault);
                return own;
            }
        };
        let mut skipped = Vec::new();
        own.name = object.get("name").and_then(Node::as_str).map(str::to_owned);
        own.stated = stated_folders(&object, folder, &file, &mut skipped, files);
        match schema::check_plugin(&object) {
            Ok(()) => faults.extend(skipped),
            Err(problem) => {
                own.loss = Some(Loss::Refused);
                faults.push(problem.in_file(&file, Harm::PluginRefused, folder));
            }
        }
        own
    }

    /// The default folder, and then the stated ones. With neither, the plugin may itself be a skill.
    pub fn skill_paths(&self, folder: &Path, files: &Files) -> Vec<PathBuf> {
        let default = folder.join(SKILLS_FOLDER);
        if self.stated.is_none() && !files.exists(&default) && package::is_skill(folder, files) {
            return vec![folder.to_owned()];
        }
        [default].into_iter().chain(self.stated.iter().flatten().cloned()).collect()
    }

    /// The plugin as it is with no marketplace. `name` serves where the manifest gives none.
    pub fn plugin(&self, folder: &Path, name: &str, files: &Files) -> Plugin {
        let name = self.name.as_deref().unwrap_or(name);
        Plugin { loss: self.loss, ..Plugin::new(folder, name, self.skill_paths(folder, files), files) }
    }
}

/// The folders that the `skills` key of an object in `file` names. Paths that lead nowhere are added to `skipped`.
pub fn stated_folders(
    object: &Node,
    plugin: &Path,
    file: &Path,
    skipped: &mut Vec<ManifestFault>,
    files: &Files,
) -> Option<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for value in manifest::one_or_many(object.get("skills")?) {
        let Some(written) = value.as_str() else { continue };
        let path = paths::normalize(&plugin.join(written));
        if !path.starts_with(plugin) {
            let what = format!("the `skills` path {} leaves the plugin's folder", code(written));
            let problem = Problem::new(&value.span, what, "move the skills into the plugin, or link to them there");
            skipped.push(problem.in_file(file, Harm::PathSkipped, &path));
        } else if files.is_folder(&path) {
            folders.push(path);
        } else {
            // A template leaves the default path in a plugin that was never meant to have skills.
            let package = paths::parent_of(paths::parent_of(file));
            let concerns = if path == plugin.join(SKILLS_FOLDER) { plugin } else { package };
            let problem = Problem::no_folder(value, "skills", written, &path, files);
            let is_loaded = file.ends_with(PLUGIN_FILE) && is_file_of_default_skill(&path, plugin, files);
            let harm = if is_loaded { Harm::PathNeedless } else { Harm::PathSkipped };
            skipped.push(problem.in_file(file, harm, concerns));
        }
    }
    Some(folders)
}

/// A plugin's own manifest adds to the default folder, and does not replace it.
fn is_file_of_default_skill(path: &Path, plugin: &Path, files: &Files) -> bool {
    path.ends_with(SKILL_FILE)
        && paths::parent_of(paths::parent_of(path)) == plugin.join(SKILLS_FOLDER)
        && files.is_file(path)
}
