//! What a folder inherits from those above it: config, ignore rules and packages.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::git::{IGNORE_FILE, Ignore, Repository};
use crate::config::{self, Config};
use crate::paths;
use crate::system::Files;
use crate::targets::{Package, Plugin, Target};

const GIT_FOLDER: &str = ".git";

#[derive(Clone, Default)]
pub struct Context {
    pub config: Arc<Config>,
    pub repository: Option<Arc<Repository>>,
    /// The packages around the folder, outermost first, each with the target whose format it has.
    pub packages: Vec<(&'static Target, Arc<Package>)>,
    /// The nearest plugin around the folder.
    plugin: Option<Arc<Plugin>>,
    /// The `.gitignore` files that apply, outermost first.
    ignores: Vec<Arc<Ignore>>,
    /// The outermost folder that has a project's files, below the home directory.
    project: Option<Arc<Path>>,
}

/// The names in a folder that change the context inside it.
pub fn context_files() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
        [GIT_FOLDER, IGNORE_FILE, config::FILE, config::PYPROJECT]
            .into_iter()
            .chain(Target::manifest_folders())
            .collect()
    });
    NAMES.iter().copied()
}

impl Context {
    /// The context above the file system's top.
    pub(super) fn new(config: Option<Arc<Config>>) -> Self {
        Self { config: config.unwrap_or_default(), ..Self::default() }
    }

    /// The context inside `folder`, where `has` tells which names it holds.
    pub(super) fn enter(
        self: &Arc<Self>,
        folder: &Path,
        has: impl Fn(&str) -> bool,
        files: &Files,
    ) -> Result<Arc<Self>, config::Error> {
        let present: Vec<_> = context_files().filter(|name| is_present(name, folder, &has, files)).collect();
        if present.is_empty() && self.plugin_at(folder).is_none() {
            return Ok(self.clone());
        }
        // What lies above the tree being checked is the user's own, and no link of the tree's has led there.
        let files = if files.is_above(folder) { &files.without_edge() } else { files };
        let mut inner = Self::clone(self);
        if present.contains(&GIT_FOLDER) {
            inner.repository = Some(Arc::new(Repository::new(folder, files)));
            inner.ignores.clear();
        }
        if present.contains(&IGNORE_FILE) {
            inner.ignores.push(Arc::new(Ignore::new(folder, files)));
        }
        if inner.top().is_none() && !files.home_directory().is_some_and(|home| home.starts_with(folder)) {
            inner.project = Some(folder.into());
        }
        if !files.is_inside(folder) {
            return Ok(Arc::new(inner));
        }
        inner.add_packages(folder, &present, files);
        if !self.config.is_named
            && let Some(config) = Config::in_folder(folder, &present, files)?
        {
            inner.config = Arc::new(config);
        }
        Ok(Arc::new(inner))
    }

    fn add_packages(&mut self, folder: &Path, present: &[&str], files: &Files) {
        for target in Target::all() {
            let Some(format) = &target.packages else { continue };
            if format.manifest_folders.iter().any(|name| present.contains(name)) {
                let package = (format.read)(folder, files);
                let is_listed = self.packages_of(target).any(|outer| outer.plugin_at(folder).is_some());
                self.packages.push((target, Arc::new(if is_listed { package.without_own_plugin() } else { package })));
            }
        }
        if let Some(plugin) = self.plugin_at(folder) {
            self.plugin = Some(plugin.clone());
        }
    }

    /// The packages around the folder that have the target's format, outermost first.
    pub(super) fn packages_of(&self, target: &Target) -> impl DoubleEndedIterator<Item = &Package> {
        self.packages.iter().filter(move |(own, _)| *own == target).map(|(_, package)| &**package)
    }

    fn plugin_at(&self, folder: &Path) -> Option<&Arc<Plugin>> {
        self.packages.iter().find_map(|(_, package)| package.plugin_at(folder))
    }

    /// The name that the target puts before that of any skill here.
    pub fn prefix(&self, target: &Target) -> Option<&str> {
        self.packages_of(target).rev().find_map(|package| package.prefix.as_deref())
    }

    /// The top of the repository, or else the outermost folder that has a project's files.
    pub(super) fn top(&self) -> Option<&Path> {
        self.repository.as_ref().map(|repository| &*repository.top).or(self.project.as_deref())
    }

    /// The nearest folder that is installed as a whole.
    pub fn package_folder(&self) -> Option<&Path> {
        self.packages.last().map(|(_, package)| &*package.folder)
    }

    /// The nearest plugin around the folder.
    pub fn plugin(&self) -> Option<&Plugin> {
        self.plugin.as_deref()
    }

    /// What the repository's top tells users and contributors, if anything.
    pub fn guide(&self, files: &Files) -> Option<&str> {
        Some(self.repository.as_ref()?.guide(files)).filter(|text| !text.is_empty())
    }

    /// The part of that which is for users, and not for agents. Empty if there is none.
    pub fn readme(&self, files: &Files) -> &str {
        self.repository.as_ref().map_or("", |repository| repository.readme(files))
    }

    pub fn has_ignores(&self) -> bool {
        !self.ignores.is_empty()
    }

    /// Whether the walk should pass over this folder. Outside a repository, a `.gitignore` above the tree being
    /// checked is some other project's.
    pub(super) fn ignores_in_walk(&self, folder: &Path, files: &Files) -> bool {
        let own = self.ignores.iter().filter(|ignore| self.repository.is_some() || !files.is_above(&ignore.folder));
        is_ignored_by(own, folder, true)
    }

    /// Whether a `.gitignore` names this very path. Machine-wide ignore files are not read.
    pub fn ignores_entry(&self, path: &Path, is_folder: bool) -> bool {
        is_ignored_by(self.ignores.iter(), path, is_folder)
    }

    /// Whether git ignores `path` or a folder above it.
    pub fn ignores_path(&self, path: &Path, is_folder: bool) -> bool {
        self.has_ignores()
            && (self.ignores_entry(path, is_folder) || path.ancestors().skip(1).any(|up| self.ignores_entry(up, true)))
    }

    /// Whether git ignores the file `path` or a folder between it and `top`.
    pub fn ignores_below(&self, path: &Path, top: &Path) -> bool {
        if !self.has_ignores() || path.as_os_str() == top {
            return false;
        }
        let mut folders = path.ancestors().skip(1).take_while(|folder| folder.as_os_str() != top);
        self.ignores_entry(path, false) || folders.any(|folder| self.ignores_entry(folder, true))
    }

    /// The `.gitignore` files that were needed here, and were too large to use.
    pub fn ignores_past_limit(&self) -> impl Iterator<Item = PathBuf> {
        self.ignores.iter().filter(|ignore| ignore.is_past_limit()).map(|ignore| ignore.folder.join(IGNORE_FILE))
    }
}

fn is_present(path: &str, folder: &Path, has: impl Fn(&str) -> bool, files: &Files) -> bool {
    match memchr::memchr(b'/', path.as_bytes()) {
        Some(slash) => has(&path[..slash]) && files.exists(&folder.join(path)),
        None => has(path),
    }
}

/// The innermost `.gitignore` that says anything of `path` decides.
fn is_ignored_by<'a>(ignores: impl DoubleEndedIterator<Item = &'a Arc<Ignore>>, path: &Path, is_folder: bool) -> bool {
    for ignore in ignores.rev() {
        if !paths::is_within(path, &ignore.folder) || path.as_os_str() == ignore.folder {
            continue;
        }
        let Some(rules) = ignore.rules() else { continue };
        let found = rules.matched(path, is_folder);
        if !found.is_none() {
            return found.is_ignore();
        }
    }
    false
}
