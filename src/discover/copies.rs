//! The links to, and the rivals of, skills that were named by themselves.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::root;
use super::root::fixed_rules;
use super::start::{place_of, visit_in_root};
use super::walk::{Walk, lock};
use crate::files::{
    Folder, {self},
};
use crate::targets::{Root, Scope, Target, Weight};

/// Visits the links of the same name by which the project's roots reach a skill that was named by its real path.
pub fn visit_links(walk: &Walk, paths: &[PathBuf]) {
    let mut by_top = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
    let named: HashSet<_> = paths.iter().map(PathBuf::as_path).collect();
    let mut last_covered: Option<OsString> = None;
    for sighting in lock(&walk.sightings).iter() {
        let top =
            sighting.site.root.as_ref().map(|root| &*root.project).or(sighting.context.tree(&sighting.real_folder));
        match top.filter(|top| last_covered.as_deref() != Some(top.as_os_str())) {
            Some(top) if top.ancestors().any(|folder| named.contains(folder)) => {
                last_covered = Some(top.as_os_str().to_owned())
            }
            Some(top) => by_top.entry(top.to_owned()).or_default().push(sighting.real_folder.clone()),
            None => {}
        }
    }
    let places: BTreeSet<_> = fixed_rules().map(|rule| rule.path).collect();
    for (path, folders) in
        by_top.iter().flat_map(|(top, folders)| places.iter().map(move |place| (top.join(place), folders)))
    {
        let others = || folders.iter().filter(|folder| !folder.starts_with(&path));
        let is_wanted = others().next().is_some() && path.is_dir();
        let Some(root) = is_wanted.then(|| walk.root_at(&path, &walk.context_above(&path))).flatten() else { continue };
        for folder in others() {
            let link = path.join(folder.file_name().unwrap_or_default());
            if link.exists() && files::real(&link) == *folder {
                visit_in_root(walk, &root, &link);
            }
        }
    }
}

#[derive(Default)]
struct Project {
    targets: Vec<&'static Target>,
    /// The folder names seen in its roots.
    names: BTreeSet<OsString>,
    has_whole_root: bool,
}

/// Visits the copies that may win over, or lose to, the skills found so far.
pub fn visit_other_roots(walk: &Walk, paths: &[PathBuf]) {
    let mut projects = BTreeMap::<PathBuf, Project>::new();
    let mut walked = HashSet::new();
    let mut note = |root: &Root, name: Option<&std::ffi::OsStr>| {
        let project = projects.entry(root.project.clone()).or_default();
        let new = root.readers.iter().filter(|reader| reader.weight == Weight::Full).map(|reader| reader.target);
        project.targets.extend(new.filter(|target| !project.targets.contains(target)).collect::<Vec<_>>());
        project.has_whole_root |= name.is_none();
        project.names.extend(name.map(OsString::from));
    };
    for root in lock(&walk.whole_roots).iter().map(|whole| &whole.root).filter(|root| root.scope != Scope::Plugin) {
        note(root, None);
        walked.insert(root.path.clone());
    }
    for sighting in lock(&walk.sightings).iter() {
        // A project that was walked whole has no copies left to find.
        let root = sighting
            .site
            .root
            .as_ref()
            .filter(|root| root.scope != Scope::Plugin && !paths.iter().any(|path| root.project.starts_with(path)));
        if let Some(root) = root {
            note(root, sighting.site.folder.file_name());
        }
    }
    if let (true, Some(_), [first, ..]) = (projects.is_empty(), walk.request.home, paths) {
        projects.insert(
            first.clone(),
            Project { targets: Target::runtimes().collect(), has_whole_root: true, ..Project::default() },
        );
    }

    for (folder, project) in &projects {
        let context = walk.context_in(folder);
        let mut tried = HashSet::new();
        for rule in project.targets.iter().flat_map(|target| target.roots) {
            let base = if rule.scope == Scope::User { walk.request.home } else { Some(folder.as_path()) };
            let Some(path) = base
                .map(|base| base.join(rule.path))
                .filter(|path| !walked.contains(path) && tried.insert(path.clone()) && path.is_dir())
            else {
                continue;
            };
            let root = Arc::new(root::by_rule(rule, path, folder, walk.named(&context)));
            if rule.scope == Scope::User && project.has_whole_root {
                walk.visit_root(place_of(walk, &root.path), root);
                continue;
            }
            let is_seen = |copy: &Path| {
                project.names.len() == 1 && lock(&walk.sightings).iter().any(|sighting| sighting.site.folder == copy)
            };
            for copy in project.names.iter().map(|name| root.path.join(name)).filter(|copy| !is_seen(copy)) {
                if Folder::list(&copy).is_ok_and(|listing| listing.skill_file().is_some()) {
                    visit_in_root(walk, &root, &copy);
                }
            }
        }
    }
}
