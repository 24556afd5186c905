//! Where the walk starts: from the paths that a user names, or from a machine's roots.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::place::Place;
use super::root::fixed_rules;
use super::walk::{Walk, lock};
use super::{Context, Discovery, Entry, Folder, Root, Weight, group};
use crate::config::{self, Config};
use crate::files::{self, Files};
use crate::skill::SKILL_FILE;
use crate::targets::{Scope, Target, bread};

pub struct Request<'a> {
    /// The targets that the command line names.
    pub targets: &'a [&'static Target],
    /// The config to use everywhere, in place of the nearest.
    pub config: Option<Arc<Config>>,
    /// The home directory, if its roots are to be read.
    pub home: Option<&'a Path>,
    /// Whether the config's `exclude` applies.
    pub excludes: bool,
    pub files: &'a Files,
}

impl Request<'_> {
    /// The context inside one folder.
    pub fn context(&self, folder: &Path) -> Result<Arc<Context>, config::Error> {
        let walk = Walk::new(self);
        let context = walk.context_in(folder);
        lock(&walk.bad_config).take().map_or(Ok(context), Err)
    }
}

/// The skills at or around absolute `paths`, with their copies in other roots.
pub fn from_paths(paths: &[PathBuf], request: &Request) -> Result<Discovery, config::Error> {
    let walk = Walk::new(request);
    let mut started = HashSet::new();
    for path in paths {
        start(&walk, path, &mut started);
    }
    visit_links(&walk, paths);
    visit_other_roots(&walk, paths);
    group::finish(&walk)
}

pub fn from_roots(roots: Vec<Root>, request: &Request) -> Result<Discovery, config::Error> {
    let walk = Walk::new(request);
    for root in roots {
        walk.visit_root(place_of(&walk, &root.path), Arc::new(root));
    }
    let mut discovery = group::finish(&walk)?;
    discovery.skills.retain(|skill| skill.sites.iter().any(|site| site.root.is_some()));
    Ok(discovery)
}

fn place_of(walk: &Walk, path: &Path) -> Place {
    Place::new(path.to_owned(), walk.context_above(path))
}

fn has_skill_file(folder: &Path, files: &Files) -> bool {
    let has = |name| folder.join(name).symlink_metadata().is_ok();
    [SKILL_FILE, "skill.md", "Skill.md"].into_iter().any(has) || files.unsaved.contains_key(&folder.join(SKILL_FILE))
}

fn start(walk: &Walk, path: &Path, started: &mut HashSet<PathBuf>) {
    // An agent's permissions are checked with its skills.
    let agent_root = path.ends_with(bread::AGENT_FILE).then(|| path.with_file_name("skills"));
    let path = agent_root.as_deref().filter(|root| bread::root_at(root).is_some()).unwrap_or(path);
    let is_skill = |folder: &&Path| has_skill_file(folder, walk.request.files);
    let above: Vec<_> = path.ancestors().collect();
    let root = above.iter().find_map(|folder| walk.root_at(folder, &walk.context_above(folder)));

    if let Some(root) = root {
        let inside: Vec<_> = above.iter().copied().take_while(|folder| *folder != root.path).collect();
        let skill =
            inside.iter().copied().rfind(is_skill).or_else(|| (path.is_dir() || inside.len() == 1).then_some(path));
        let is_root_skill = inside.iter().all(|folder| !is_skill(folder)) && is_skill(&root.path.as_path());
        let top = skill
            .filter(|_| !inside.is_empty() && !is_root_skill)
            .or((inside.is_empty() || is_root_skill).then_some(&root.path));
        return match top {
            Some(top) if !started.insert(top.to_owned()) => {}
            Some(top) if top == root.path => drop(walk.visit_root(place_of(walk, top), root.clone())),
            Some(top) => visit_in_root(walk, &root, top),
            None => {}
        };
    }
    let found_before = lock(&walk.sightings).len();
    if path.is_dir() {
        if !started.insert(path.to_owned()) {
            return;
        }
        walk.visit(place_of(walk, path));
    }
    if lock(&walk.sightings).len() == found_before {
        let top = walk.context_above(path).repository.clone().filter(|_| !path.join(".git").exists());
        let mut enclosing = above[1..]
            .iter()
            .copied()
            .take_while(|folder| top.as_ref().map_or(!path.join(".git").exists(), |top| folder.starts_with(top)));
        if let Some(skill) = enclosing.find(is_skill).filter(|skill| started.insert(skill.to_path_buf())) {
            walk.visit(place_of(walk, skill));
        }
    }
}

/// Visits one entry below a root, and not its siblings.
fn visit_in_root(walk: &Walk, root: &Arc<Root>, path: &Path) {
    let mut place = Place::new(root.path.clone(), walk.context_in(files::parent_of(path))).rooted(root.clone());
    for name in files::parent_of(path).strip_prefix(&root.path).into_iter().flatten() {
        place = place.below(name, place.path.join(name).is_symlink());
    }
    let unsaved = || Entry::unsaved(path, walk.request.files);
    if let Some(mut entry) = Entry::at(path).or_else(unsaved) {
        walk.visit_named_entry(&place, &mut entry);
    }
}

/// Visits the links of the same name by which the project's roots reach a skill that was named by its real path.
fn visit_links(walk: &Walk, paths: &[PathBuf]) {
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
fn visit_other_roots(walk: &Walk, paths: &[PathBuf]) {
    let mut projects = BTreeMap::<PathBuf, Project>::new();
    let mut walked = HashSet::new();
    let mut note = |root: &Root, name: Option<&std::ffi::OsStr>| {
        let project = projects.entry(root.project.clone()).or_default();
        let new = root.readers.iter().filter(|reader| reader.weight == Weight::Full).map(|reader| reader.target);
        project.targets.extend(new.filter(|target| !project.targets.contains(target)).collect::<Vec<_>>());
        project.has_whole_root |= name.is_none();
        project.names.extend(name.map(OsString::from));
    };
    for root in lock(&walk.whole_roots).iter().filter(|root| root.scope != Scope::Plugin) {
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
            let root = Arc::new(Root::by_rule(rule, path, folder, walk.named(&context)));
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
