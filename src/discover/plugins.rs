//! What the walk leaves undone for plugins. It gives a folder one root, and a folder may serve several plugins.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::Context;
use super::discovery::Manifests;
use super::left_out;
use super::root::Root;
use super::shelved::{TEMPLATE_FOLDERS, is_shelf};
use super::skill::Skill;
use super::walk::Walk;
use crate::parallel::lock;
use crate::paths;
use crate::system::Files;
use crate::targets::manifest::{Harm, MARKETPLACE_FILE, PLUGIN_FILE};
use crate::targets::{Package, Scope, Target};

/// The package's folder, if `path` is one of its manifests or the folder that holds them.
pub fn package_of_manifest(path: &Path) -> Option<&Path> {
    let is_manifest = path.ends_with(PLUGIN_FILE) || path.ends_with(MARKETPLACE_FILE);
    let holder = if is_manifest { path.parent()? } else { path };
    let found = Target::manifest_folders().find(|folder| holder.ends_with(folder))?;
    holder.ancestors().nth(found.split('/').count())
}

/// The packages in and around the paths that the user named.
pub struct Packages<'a> {
    walk: &'a Walk<'a>,
    named: HashSet<&'a Path>,
    /// The folders that hold a named path.
    above_named: HashSet<&'a Path>,
    /// Each with the context in its folder.
    found: Vec<(&'static Target, Arc<Package>, Arc<Context>)>,
}

impl<'a> Packages<'a> {
    /// Those that the walk has met so far.
    pub fn new(walk: &'a Walk<'a>, paths: &'a [PathBuf]) -> Self {
        let mut found = Vec::new();
        let contexts: BTreeMap<_, _> = lock(&walk.package_contexts).drain(..).collect();
        for (folder, context) in contexts {
            let named = walk.request.named(&context);
            for (target, package) in context.packages.iter().filter(|(_, package)| package.folder == folder) {
                let is_empty = package.plugins().is_empty() && package.faults.is_empty();
                if !is_empty && (named.is_empty() || named.contains(target)) && is_installable(walk, target, &folder) {
                    found.push((*target, package.clone(), context.clone()));
                }
            }
        }
        let above_named = paths.iter().flat_map(|path| path.ancestors()).collect();
        Self { walk, named: paths.iter().map(PathBuf::as_path).collect(), above_named, found }
    }

    fn is_named(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.named.contains(above))
    }

    /// Visits each plugin's roots, as far as they hold what was named.
    pub fn visit_roots(&self) {
        let walk = self.walk;
        let mut visited: HashSet<_> = lock(&walk.whole_roots).iter().map(|whole| identity(&whole.root)).collect();
        let mut partly_named = HashMap::<PathBuf, Vec<Arc<Root>>>::new();
        for (target, package, _) in &self.found {
            for root in self.roots_of(target, package).into_iter().filter(|root| visited.insert(identity(root))) {
                if !self.is_named(&root.path) {
                    partly_named.entry(walk.files.real(&root.path)).or_default().push(Arc::new(root));
                } else if !self.is_passed_over(&root.path) {
                    walk.visit_root(walk.place_of(&root.path), Arc::new(root));
                }
            }
        }
        if !partly_named.is_empty() {
            self.visit_seen_skills(&partly_named);
        }
    }

    fn roots_of(&self, target: &'static Target, package: &Package) -> Vec<Root> {
        // Entries that differ only in name would each cost a walk, and tell nothing new.
        let mut distinct = HashSet::new();
        let mut roots = Vec::new();
        for plugin in package.plugins().iter().filter(|plugin| distinct.insert((&plugin.skill_paths, plugin.loss))) {
            roots.extend(plugin.roots().enumerate().map(|(rank, place)| Root::of_plugin(place, target, rank)));
        }
        let is_wanted = |folder: &Path| self.above_named.contains(folder) || self.is_named(folder);
        let left_out = left_out::skills(target, package, &is_wanted, self.walk.files);
        roots.extend(left_out.into_iter().map(|place| Root::of_plugin(place, target, 0)));
        roots
    }

    fn is_passed_over(&self, root: &Path) -> bool {
        let context = self.walk.context_above(root);
        let is_excluded = self.walk.request.obeys_exclude && context.config.excludes(root);
        !self.named.contains(root) && (is_excluded || context.ignores_path(root, true))
    }

    /// `roots` are by their real paths.
    fn visit_seen_skills(&self, roots: &HashMap<PathBuf, Vec<Arc<Root>>>) {
        let mut visits = Vec::new();
        for sighting in lock(&self.walk.sightings).iter() {
            let own = sighting.site.root.as_deref().map(identity);
            for above in sighting.real_folder.ancestors() {
                let rest = sighting.real_folder.strip_prefix(above).unwrap_or(above);
                for root in roots.get(above).into_iter().flatten().filter(|root| Some(identity(root)) != own) {
                    visits.push((root.clone(), paths::normalize(&root.path.join(rest))));
                }
            }
        }
        for (root, folder) in visits {
            if folder == root.path {
                self.walk.visit_root(self.walk.place_of(&folder), root);
            } else if root.reaches(folder.strip_prefix(&root.path).map_or(0, |rest| rest.iter().count())) {
                self.walk.visit_in_root(&root, &folder);
            }
        }
    }

    /// The faults that cost one of these skills, or that lie in a manifest which was named.
    pub fn manifests(&self, skills: &[Skill]) -> Vec<Manifests> {
        if self.found.is_empty() {
            return Vec::new();
        }
        let sites = skills.iter().filter(|skill| skill.has_text()).flat_map(|skill| &skill.sites);
        let offered = sites.filter(|site| site.is_offered());
        let with_skills: HashSet<_> = offered.flat_map(|site| site.folder.ancestors()).collect();
        let mut seen = HashSet::new();
        let mut manifests = Vec::new();
        for (target, package, context) in &self.found {
            let mut faults = package.faults.clone();
            faults.extend(left_out::plugins(target, package, context, self.walk.files));
            faults.retain(|fault| {
                let is_about_path = matches!(fault.harm, Harm::SourceMissing | Harm::PathSkipped | Harm::PathNeedless);
                (!is_about_path || self.is_named(&fault.file))
                    && with_skills.contains(&*fault.concerns)
                    && seen.insert((fault.file.clone(), fault.problem.span.clone(), fault.problem.what.clone()))
            });
            if !faults.is_empty() {
                manifests.push(Manifests { target, context: context.clone(), faults });
            }
        }
        manifests
    }
}

/// A package inside a runtime's root is a copy that came with a skill, unless that runtime loads plugins there.
fn is_installable(walk: &Walk, target: &Target, folder: &Path) -> bool {
    if is_sample_in_skill(folder, walk.files) {
        return false;
    }
    let mut around = folder.ancestors().skip(1).filter_map(|above| walk.root_at(above, &walk.context_above(above)));
    match around.find(|root| root.scope != Scope::Plugin) {
        Some(root) => root.loads_plugin(target, folder),
        None => true,
    }
}

/// A skill that makes or tests plugins keeps skeletons and samples of them among its own files.
fn is_sample_in_skill(folder: &Path, files: &Files) -> bool {
    let holds_samples = |name: &OsStr| is_shelf(name) || TEMPLATE_FOLDERS.iter().any(|it| name == *it);
    let mut holders = folder.ancestors().filter(|above| above.file_name().is_some_and(holds_samples));
    holders.any(|holder| files.has_exact_skill_file(paths::parent_of(holder)))
}

fn identity(root: &Root) -> (PathBuf, Option<usize>, Option<String>, Option<String>) {
    let target = root.readers.first().map(|reader| reader.target.order());
    (root.path.clone(), target, root.plugin.clone(), root.entry.clone())
}
