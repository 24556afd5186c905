//! Roots: the folders that runtimes read skills from.

use std::path::{Path, PathBuf};

use super::plugin::MANIFEST_FOLDER;
use super::{Context, Folder};
use crate::files;
use crate::targets::{Ancestors, Claim, RootRule, Scope, Target, bread};

#[derive(Debug)]
pub struct Root {
    pub path: PathBuf,
    /// The folder whose roots are resolved together.
    pub project: PathBuf,
    pub scope: Scope,
    pub readers: Vec<Reader>,
    /// The bread agent that owns it.
    pub agent: Option<String>,
    pub plugin: Option<String>,
}

/// A target that reads a root.
#[derive(Clone, Copy, Debug)]
pub struct Reader {
    pub target: &'static Target,
    pub weight: Weight,
    /// The root's place in the target's precedence; the lowest wins.
    pub rank: usize,
    pub hidden: bool,
}

/// How much a target's verdict counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Only to tell which copy wins.
    Silent,
    Warning,
    Full,
}

impl Reader {
    /// A reader of a root outside the target's fixed list, which comes after those.
    pub fn extra(target: &'static Target, weight: Weight) -> Self {
        Self { target, weight, rank: target.roots.len(), hidden: true }
    }
}

impl Root {
    pub fn new(path: PathBuf, project: &Path, scope: Scope) -> Self {
        Self { path, project: project.to_owned(), scope, readers: Vec::new(), agent: None, plugin: None }
    }

    pub fn reader(&self, target: &Target) -> Option<&Reader> {
        self.readers.iter().find(|reader| reader.target == target)
    }

    /// The root that `path` is, if any. Where targets are `named`, only they read it.
    pub(super) fn recognize(path: &Path, context: &Context, named: &[&'static Target]) -> Option<Self> {
        let listed = || context.plugin.as_ref()?.root_at(path);
        let fixed = || {
            let rule = fixed_rules().find(|rule| path.ends_with(rule.path))?;
            // `src/skills` is a common name for other things.
            let has_skill =
                |name: &String| Folder::list(&path.join(name)).is_ok_and(|folder| folder.skill_file().is_some());
            if rule.scope == Scope::Builtin && !Folder::names(path).iter().any(has_skill) {
                return None;
            }
            Some(Self::by_rule(rule, path.to_owned(), path.ancestors().nth(rule.path.split('/').count())?, named))
        };
        let agent = || {
            let root = bread::root_at(path).filter(|root| named == [&bread::BREAD] || bread::owns(root))?;
            Some(Self { readers: vec![Reader::extra(&bread::BREAD, Weight::Full)], ..root })
        };
        let mut root = context
            .config
            .root_at(path)
            .or_else(|| {
                path.file_name()
                    .filter(|name| name.as_encoded_bytes().starts_with(b"skill"))
                    .and_then(|_| fixed().or_else(agent))
            })
            .or_else(listed)?;
        root.readers.retain(|reader| named.is_empty() || named.contains(&reader.target));
        Some(root)
    }

    /// The root that `rule` names at `path`, with every target that reads there.
    pub(super) fn by_rule(rule: &RootRule, path: PathBuf, project: &Path, named: &[&'static Target]) -> Self {
        let reader = |target: &'static Target| {
            let rank = target.roots.iter().position(|own| own.path == rule.path && own.scope == rule.scope)?;

            let weight = match target.roots[rank].claim {
                _ if !named.is_empty() => named.contains(&target).then_some(Weight::Full)?,
                Claim::Own => Weight::Full,
                Claim::Shared if target.is_used_in(project) => Weight::Full,
                Claim::Shared => Weight::Warning,
                Claim::Guest => target.is_used_in(project).then_some(Weight::Silent)?,
            };
            Some(Reader { target, weight, rank, hidden: target.roots[rank].hidden })
        };
        Self { readers: Target::runtimes().filter_map(reader).collect(), ..Self::new(path, project, rule.scope) }
    }
}

/// Every fixed root that a project can have, once for each target that reads it.
pub(super) fn fixed_rules() -> impl Iterator<Item = &'static RootRule> {
    Target::runtimes().flat_map(|target| target.roots).filter(|rule| rule.scope != Scope::User)
}

/// A working directory on this machine, as `resolve` and `show` see it.
pub struct Machine {
    pub project: PathBuf,
    pub home: Option<PathBuf>,
    /// Bub's builtin roots, where given.
    pub builtin: Vec<PathBuf>,
    pub targets_named: bool,
}

impl Machine {
    /// The working directory, or the nearest folder above it in the repository that has a root of its own.
    pub fn nearest_project() -> &'static Path {
        let (here, home) = (files::working_directory(), std::env::home_dir());
        let top = files::repository_of(here);
        let has_root = |folder: &&Path| {
            fixed_rules()
                .map(|rule| rule.path)
                .chain(["bread.config.ts", MANIFEST_FOLDER])
                .any(|path| folder.join(path).exists())
        };
        let mut above = here
            .ancestors()
            .take_while(|folder| top.is_none_or(|top| folder.starts_with(top)) && Some(*folder) != home.as_deref());
        above.find(has_root).unwrap_or(here)
    }

    /// The folders whose project roots `target` reads, nearest first.
    fn levels(&self, target: &Target) -> Vec<&Path> {
        let top = files::repository_of(&self.project);
        let homes = [self.home.clone(), std::env::home_dir()];
        let above =
            self.project.ancestors().skip(1).filter(|folder| !homes.iter().flatten().any(|home| home == folder));
        let read = above.filter(|folder| match (target.ancestors, top) {
            (Ancestors::None, _) | (Ancestors::InRepository, None) => false,
            (_, top) => top.is_none_or(|top| folder.starts_with(top)),
        });
        [self.project.as_path()].into_iter().chain(read).collect()
    }

    /// The roots that `target` reads here and that exist, the winning one first.
    pub fn roots(&self, target: &'static Target, context: &Context) -> Vec<Root> {
        let levels = self.levels(target);
        let mut roots = Vec::new();
        for rule in target.roots.iter().filter(|rule| rule.scope != Scope::Builtin || self.builtin.is_empty()) {
            let bases =
                if rule.scope == Scope::User { self.home.as_deref().into_iter().collect() } else { levels.clone() };
            roots.extend(
                bases.iter().map(|base| (Root::new(base.join(rule.path), &self.project, rule.scope), rule.hidden)),
            );
        }
        let configured = context.config.roots().filter(|root| root.reader(target).is_some());
        roots.extend((target.more_roots)(self).into_iter().chain(configured).map(|root| (root, true)));
        let mut seen = std::collections::HashSet::new();
        roots.retain(|(root, _)| root.path.symlink_metadata().is_ok() && seen.insert(root.path.clone()));
        let ranked = roots.into_iter().enumerate().map(|(rank, (root, hidden))| Root {
            readers: vec![Reader { target, weight: Weight::Full, rank, hidden }],
            project: self.project.clone(),
            ..root
        });
        ranked.collect()
    }

    /// The runtimes that the project's roots name.
    pub fn inferred_targets(&self, context: &Context) -> Vec<&'static Target> {
        let is_named = |target: &&'static Target| {
            let is_used = target.is_used_in(&self.project);
            let claims = |root: &Root| {
                let rule = target.roots.iter().find(|rule| rule.scope == root.scope && root.path.ends_with(rule.path));
                rule.is_none_or(|rule| rule.claim == Claim::Own || is_used)
            };
            let local = |root: &&Root| {
                root.scope != Scope::User && (root.scope != Scope::Plugin || root.path.starts_with(&self.project))
            };
            self.roots(target, context).iter().filter(local).any(claims)
        };
        Target::runtimes().filter(is_named).collect()
    }
}
