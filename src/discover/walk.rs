//! The parallel walk, which lists each folder once and notes what could be a skill.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::context::{Context, context_files};
use super::discovery::{SkipReason, Skipped, WholeRoot};
use super::installer::Searches;
use super::link_text;
use super::place::{Nesting, Place};
use super::recognize::Recognizer;
use super::request::Request;
use super::root::Root;
use super::skill::{Shape, Site};
use super::usage::Markers;
use super::{recognize, shape};
use crate::parallel::lock;
use crate::system::{ENVIRONMENT_FILE, Entry, EntryKind, Files, Folder, SKILL_FILE};
use crate::targets::Scope;
use crate::{config, limits, paths};

/// The usual name of a root. A file of this name may be a link to one that has become text.
const ROOT_NAME: &str = "skills";

/// A skill, seen by one path.
pub struct Sighting {
    pub site: Site,
    pub real_folder: PathBuf,
    pub real_file: PathBuf,
    pub contents: Arc<Folder>,
    pub context: Arc<Context>,
}

pub struct Walk<'a> {
    pub request: &'a Request<'a>,
    pub files: &'a Files,
    pub sightings: Mutex<Vec<Sighting>>,
    pub whole_roots: Mutex<Vec<WholeRoot>>,
    pub skipped: Mutex<Vec<Skipped>>,
    pub bad_configs: Mutex<Vec<config::Error>>,
    /// The folders that are packages, each with the context in it.
    pub package_contexts: Mutex<Vec<(PathBuf, Arc<Context>)>>,
    pub markers: Markers,
    pub searches: Searches,
    contexts: Mutex<HashMap<PathBuf, Arc<Context>>>,
}

impl<'a> Walk<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self {
            request,
            files: request.files,
            sightings: Mutex::default(),
            whole_roots: Mutex::default(),
            skipped: Mutex::default(),
            bad_configs: Mutex::default(),
            package_contexts: Mutex::default(),
            markers: Markers::default(),
            searches: Searches::default(),
            contexts: Mutex::default(),
        }
    }

    /// The context inside `folder`, from every folder above it.
    pub fn context_in(&self, folder: &Path) -> Arc<Context> {
        if let Some(known) = lock(&self.contexts).get(folder) {
            return known.clone();
        }
        let context = self.enter(&self.context_above(folder), folder, |name| self.files.exists(&folder.join(name)));
        lock(&self.contexts).insert(folder.to_owned(), context.clone());
        context
    }

    pub fn context_above(&self, folder: &Path) -> Arc<Context> {
        match folder.parent() {
            Some(parent) => self.context_in(parent),
            None => Arc::new(Context::new(self.request.config.clone())),
        }
    }

    fn enter(&self, outer: &Arc<Context>, folder: &Path, has: impl Fn(&str) -> bool) -> Arc<Context> {
        let inner = outer.enter(folder, has, self.files).unwrap_or_else(|error| {
            lock(&self.bad_configs).push(error);
            outer.clone()
        });
        if inner.packages.len() > outer.packages.len() {
            lock(&self.package_contexts).push((folder.to_owned(), inner.clone()));
            // Its manifests are then not read again when its roots are visited.
            lock(&self.contexts).insert(folder.to_owned(), inner.clone());
        }
        inner
    }

    pub fn place_of(&self, path: &Path) -> Place {
        Place::new(paths::with_native_separators(path.to_owned()), self.context_above(path), self.files)
    }

    /// `context` is that of the folder above.
    pub fn root_at(&self, path: &Path, context: &Context) -> Option<Arc<Root>> {
        self.recognizer(context).root_at(path).map(Arc::new)
    }

    pub fn recognizer<'b>(&'b self, context: &'b Context) -> Recognizer<'b> {
        Recognizer { context, named: self.request.named(context), markers: &self.markers, files: self.files }
    }

    /// Visits a whole root.
    pub fn visit_root(&self, place: Place, root: Arc<Root>) -> Option<Arc<Folder>> {
        lock(&self.whole_roots).push(WholeRoot { root: root.clone(), context: place.context.clone() });
        let place = place.rooted(root);
        if !self.files.is_folder(&place.path) {
            self.note_if_broken(&place);
            return None;
        }
        self.visit(place)
    }

    /// Visits one entry below a root, and not its siblings.
    pub fn visit_in_root(&self, root: &Arc<Root>, path: &Path) {
        let parent = paths::parent_of(path);
        let mut place = Place::new(root.path.clone(), self.context_in(parent), self.files).rooted(root.clone());
        for name in parent.strip_prefix(&root.path).into_iter().flatten() {
            place = place.below(name, self.files.is_link(&place.path.join(name)), self.files);
        }
        if let Some(mut entry) = self.files.entry(path) {
            self.visit_entry(&place, &mut entry);
        }
    }

    /// Lists a folder and those below it. Its contents are returned where a skill or root needs them.
    pub fn visit(&self, mut place: Place) -> Option<Arc<Folder>> {
        let mut folder = self.list(&place)?;
        if place.is_behind_link && !place.is_in_skill() {
            place.context = self.context_above(place.real());
        }
        place.context = self.enter(&place.context, place.real(), |name| folder.get(name).is_some());
        let Some(shape) = shape::of_folder(&place, &folder, self.files) else {
            self.visit_entries(&place, &mut folder);
            return self.keep_folder_without_skill(&place, folder);
        };

        let mut inside = place.clone();
        // A `SKILL.md` at the top of a runtime's root does not make the skills beside it a part of it.
        let is_top_of_root = place.depth == 0 && place.root.as_ref().is_some_and(|root| root.scope != Scope::Plugin);
        if !is_top_of_root && !inside.is_in_skill() {
            inside.nesting = Nesting::InSkill;
        }
        self.visit_entries(&inside, &mut folder);
        let folder = Arc::new(folder);
        self.note(&place, shape, folder.clone());
        Some(folder)
    }

    fn keep_folder_without_skill(&self, place: &Place, folder: Folder) -> Option<Arc<Folder>> {
        if !place.is_in_skill() && place.root.is_none() {
            return None;
        }
        let folder = Arc::new(folder);
        if let Some(shape) = shape::without_skill_file(place, &folder, self.files) {
            self.note(place, shape, folder.clone());
        }
        Some(folder)
    }

    /// `None` where the folder is not to be entered, or cannot be.
    fn list(&self, place: &Place) -> Option<Folder> {
        if place.depth > limits::FOLDER_DEPTH {
            self.skip(&place.path, SkipReason::TooDeep);
            return None;
        }
        if let Err(link) = place.spend_budget() {
            // Inside a skill this loses nothing: rules list a folder themselves if a path leads there.
            if !place.is_in_skill() {
                self.skip(link, SkipReason::TooManyFolders);
            }
            return None;
        }
        let mut entries = match self.files.entries(place.real()) {
            Ok(entries) => entries,
            Err(error) => {
                if place.root.is_some() && !place.is_in_skill() {
                    self.note(place, Shape::Unreadable(error.kind().to_string()), Arc::default());
                }
                return None;
            }
        };
        // Outside skills and roots only a few files matter, and a repository may have very many.
        let has_skill_file = entries.iter().any(|entry| entry.name.eq_ignore_ascii_case(SKILL_FILE));
        if !place.is_in_skill() && place.root.is_none() && !has_skill_file {
            let wanted: Vec<_> = context_files().chain([ENVIRONMENT_FILE, ROOT_NAME]).collect();
            entries.retain(|entry| !entry.is_file() || wanted.iter().any(|name| entry.name == *name));
        }
        let folder = Folder::new(entries);
        if folder.is_environment() && place.live_root().is_none() && place.depth > 0 {
            self.skip(&place.path, SkipReason::InstalledPackages);
            return None;
        }
        Some(folder)
    }

    fn visit_entries(&self, place: &Place, folder: &mut Folder) {
        let folders = folder.entries.iter().filter(|entry| entry.is_folder()).count();
        let is_worth_threads = folders > if place.is_in_skill() { 16 } else { 1 };
        // A budget must be spent in a fixed order, or two runs would differ.
        if is_worth_threads && !place.has_budget() {
            folder.entries.par_iter_mut().for_each(|entry| self.visit_unless_excluded(place, entry));
        } else {
            folder.entries.iter_mut().for_each(|entry| self.visit_unless_excluded(place, entry));
        }
    }

    fn visit_unless_excluded(&self, place: &Place, entry: &mut Entry) {
        let config = &place.context.config;
        if self.request.obeys_exclude && config.has_excludes() {
            let path = place.path.join(&entry.name);
            // The walk is inside an excluded folder only if that was named, and then it is checked whole.
            if config.excludes(&path) && !config.excludes(&place.path) {
                self.skip(&path, SkipReason::Excluded);
                return;
            }
        }
        self.visit_entry(place, entry);
    }

    /// Looks at an entry of the folder at `place`. A folder's contents are kept in the entry.
    fn visit_entry(&self, place: &Place, entry: &mut Entry) {
        let is_among_skills = place.is_searched() && !place.is_in_skill();
        let may_be_loose = is_among_skills && (place.depth == 0 || place.has_loose_files());
        if entry.name == ".git" || matches!(entry.kind, EntryKind::Special) {
            return;
        }
        if entry.is_file() && !may_be_loose && !self.is_root_as_text(place, entry) {
            return;
        }
        let below = place.below(&entry.name, entry.is_link, self.files);
        if !place.is_searched()
            && self.request.finds_roots
            && let Some(root) = self.root_at(&below.path, &place.context)
        {
            let contents = self.visit_root(below, root);
            if entry.is_folder() && place.root.is_some() {
                entry.kind = EntryKind::Folder(contents);
            }
            return;
        }
        match entry.kind {
            EntryKind::File if shape::is_loose_skill(&below, place, self.files) => {
                self.note(&below, Shape::Loose, Arc::default());
            }
            EntryKind::BrokenLink | EntryKind::File if is_among_skills && entry.name != SKILL_FILE => {
                self.note_if_broken(&below);
            }
            EntryKind::Folder(_) => entry.kind = EntryKind::Folder(self.visit_subfolder(place, entry, below)),
            _ => {}
        }
    }

    fn is_root_as_text(&self, place: &Place, entry: &Entry) -> bool {
        entry.name == ROOT_NAME && link_text::target_in_file(&place.path.join(ROOT_NAME), self.files).is_some()
    }

    fn visit_subfolder(&self, place: &Place, entry: &Entry, mut below: Place) -> Option<Arc<Folder>> {
        let is_among_skills = place.is_searched() && !place.is_in_skill();
        if entry.is_link && place.real().starts_with(below.real()) {
            // The link leads back up. If that is to a repository which is itself a skill, it is that skill.
            if is_among_skills {
                self.note_without_entering(&below);
            }
            return None;
        }
        if place.is_searched() {
            return if entry.is_link && !is_among_skills { None } else { self.visit(below) };
        }
        let reason = self.reason_to_skip(place, entry, &below);
        // People link or ignore a runtime's own folder, and the runtime reads the root in it all the same.
        if reason.is_some() && !place.is_ignored && recognize::is_runtime_folder(&entry.name) {
            below.is_ignored = true;
        } else if let Some(reason) = reason {
            self.skip(&below.path, reason);
            return None;
        }
        self.visit(below)
    }

    fn reason_to_skip(&self, place: &Place, entry: &Entry, below: &Place) -> Option<SkipReason> {
        if entry.name == "node_modules" {
            return Some(SkipReason::InstalledPackages);
        }
        if entry.is_link {
            return Some(SkipReason::Link);
        }
        if place.is_ignored || place.context.ignores_in_walk(&below.path, self.files) {
            return Some(SkipReason::GitIgnored);
        }
        None
    }

    fn skip(&self, path: &Path, reason: SkipReason) {
        lock(&self.skipped).push(Skipped { path: path.to_owned(), reason });
    }

    fn note_without_entering(&self, place: &Place) {
        if let Ok(folder) = self.files.folder(&place.path)
            && let Some(shape) = shape::of_folder(place, &folder, self.files)
        {
            self.note(place, shape, Arc::new(folder));
        }
    }

    fn note_if_broken(&self, place: &Place) {
        let dangles = self.files.is_link(&place.path) && !self.files.exists(&place.path);
        let is_hidden = paths::name_of(&place.path).starts_with('.');
        if dangles || (!is_hidden && link_text::target_in_file(&place.path, self.files).is_some()) {
            self.note(place, Shape::BrokenLink, Arc::default());
        }
    }

    fn note(&self, place: &Place, shape: Shape, contents: Arc<Folder>) {
        let root = place.live_root().cloned();
        // A root may be a link to anywhere, and even the names of what lies there are not to be shown.
        let is_trusted = root.as_ref().is_some_and(|root| root.is_trusted);
        if !matches!(shape, Shape::Skill { .. }) && !is_trusted && place.is_in_folder_outside(self.files) {
            return;
        }
        let real_folder = place.real().to_owned();
        let real_file = match (&shape, contents.skill_file()) {
            (Shape::Skill { file, is_link: true }, _) => self.files.real(&real_folder.join(file)),
            (_, Some(entry)) => paths::join(&real_folder, &entry.name),
            _ => real_folder.clone(),
        };
        let name = match shape {
            Shape::Loose => place.path.file_stem().unwrap_or_default().to_string_lossy(),
            _ => paths::name_of(&place.path),
        };
        let site = Site {
            folder: place.path.clone(),
            name: name.into_owned(),
            shape,
            root,
            depth: place.depth,
            is_hidden: place.is_hidden,
            is_behind_link: place.is_behind_link,
            is_nested: place.is_in_skill(),
        };
        lock(&self.sightings).push(Sighting { site, real_folder, real_file, contents, context: place.context.clone() });
    }
}
