//! The parallel walk, which lists each folder once and notes what could be a skill.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::root::fixed_rules;
use super::{Context, Entry, EntryKind, Folder, Request, Root, Shape, Site};
use crate::files::{self, Files};
use crate::skill::SKILL_FILE;
use crate::targets::{Scope, Target};
use crate::{config, limits, text};

/// Folder names under which a `SKILL.md` inside a published skill is only a sample.
const SAMPLE_FOLDERS: &str = "assets asset templates template examples example samples sample references reference fixtures tests test testdata evals scripts resources";
/// Deeper than any path that a system will open.
const MOST_DEPTH: usize = 256;

pub struct Sighting {
    pub site: Site,
    pub real_folder: PathBuf,
    pub real_file: PathBuf,
    pub listing: Arc<Folder>,
    pub context: Arc<Context>,
}

pub struct Walk<'a> {
    pub request: &'a Request<'a>,
    pub sightings: Mutex<Vec<Sighting>>,
    pub whole_roots: Mutex<Vec<Arc<Root>>>,
    pub bad_config: Mutex<Option<config::Error>>,
    contexts: Mutex<HashMap<PathBuf, Arc<Context>>>,
}

/// Where the walk stands.
#[derive(Clone)]
pub struct Place {
    pub path: PathBuf,
    /// The same folder with links resolved, where that differs.
    pub real: Option<PathBuf>,
    /// The context of the folder above.
    pub context: Arc<Context>,
    pub root: Option<Arc<Root>>,
    pub depth: usize,
    pub hidden: bool,
    pub behind_link: bool,
    in_skill: bool,
    in_sample: bool,
    /// Inside a folder that git ignores, entered only for the root that it may hold.
    ignored: bool,
    /// The folders that may still be listed behind a link.
    budget: Option<Arc<AtomicUsize>>,
}

impl Place {
    pub fn new(path: PathBuf, context: Arc<Context>) -> Self {
        let real = Some(files::real(&path)).filter(|real| *real != path);
        Self {
            path,
            real,
            context,
            root: None,
            depth: 0,
            hidden: false,
            behind_link: false,
            in_skill: false,
            in_sample: false,
            ignored: false,
            budget: None,
        }
    }

    fn real(&self) -> &Path {
        self.real.as_ref().unwrap_or(&self.path)
    }

    pub fn below(&self, name: &OsStr, is_link: bool) -> Self {
        let path = self.path.join(name);
        let real = if is_link { Some(files::real(&path)) } else { self.real.as_ref().map(|real| real.join(name)) };
        let is_limited = is_link || (self.depth == 0 && self.real.is_some() && self.root.is_some());
        Self {
            path,
            real,
            context: self.context.clone(),
            root: self.root.clone(),
            depth: self.depth + 1,
            hidden: self.hidden || name.as_encoded_bytes().starts_with(b"."),
            behind_link: self.behind_link || is_link,
            in_skill: self.in_skill,
            in_sample: self.in_sample || (self.in_skill && text::has_word(&name.to_string_lossy(), SAMPLE_FOLDERS)),
            ignored: self.ignored,
            budget: self.budget.clone().or_else(|| is_limited.then(|| Arc::new(limits::LINKED_FOLDERS.into()))),
        }
    }

    pub fn rooted(self, root: Arc<Root>) -> Self {
        Self {
            root: Some(root),
            depth: 0,
            hidden: false,
            behind_link: false,
            in_skill: false,
            in_sample: false,
            ignored: false,
            budget: None,
            ..self
        }
    }

    /// The runtime's root that this lies in. A plugin's root reaches one level only.
    fn live_root(&self) -> Option<&Arc<Root>> {
        self.root.as_ref().filter(|root| root.scope != Scope::Plugin || self.depth <= 1)
    }
}

impl<'a> Walk<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self {
            request,
            sightings: Mutex::default(),
            whole_roots: Mutex::default(),
            bad_config: Mutex::default(),
            contexts: Mutex::default(),
        }
    }

    /// The context inside `folder`, from every folder above it.
    pub fn context_in(&self, folder: &Path) -> Arc<Context> {
        if let Some(known) = lock(&self.contexts).get(folder) {
            return known.clone();
        }
        let context = self.enter(&self.context_above(folder), folder, |name| folder.join(name).exists());
        lock(&self.contexts).insert(folder.to_owned(), context.clone());
        context
    }

    pub fn context_above(&self, folder: &Path) -> Arc<Context> {
        folder
            .parent()
            .map_or_else(|| Arc::new(Context::new(self.request.config.clone())), |parent| self.context_in(parent))
    }

    fn enter(&self, outer: &Arc<Context>, folder: &Path, has: impl Fn(&str) -> bool) -> Arc<Context> {
        outer.enter(folder, has, self.request.config.is_none()).unwrap_or_else(|error| {
            let mut first = lock(&self.bad_config);
            *first = first.take().into_iter().chain([error]).min_by(|left, right| left.path.cmp(&right.path));
            outer.clone()
        })
    }

    /// The targets that replace inference here.
    pub fn named<'b>(&'b self, context: &'b Context) -> &'b [&'static Target] {
        if self.request.targets.is_empty() { &context.config.targets } else { self.request.targets }
    }

    pub fn root_at(&self, path: &Path, context: &Context) -> Option<Arc<Root>> {
        Root::recognize(path, context, self.named(context)).map(Arc::new)
    }

    /// Visits a whole root.
    pub fn visit_root(&self, place: Place, root: Arc<Root>) -> Option<Arc<Folder>> {
        lock(&self.whole_roots).push(root.clone());
        let place = place.rooted(root);
        if !place.path.is_dir() {
            self.note_link(&place);
            return None;
        }
        self.visit(place)
    }

    fn note_link(&self, place: &Place) {
        if place.path.is_symlink() && !place.path.exists() {
            self.note(place, Shape::BrokenLink, Arc::default());
        }
    }

    /// Lists a folder and those below it. The listing is returned where a skill or root needs it.
    pub fn visit(&self, mut place: Place) -> Option<Arc<Folder>> {
        let is_spent = |budget: &Arc<AtomicUsize>| {
            budget.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1)).is_err()
        };
        if place.depth > MOST_DEPTH || place.budget.as_ref().is_some_and(is_spent) {
            return None;
        }
        let is_kept = place.in_skill || place.root.is_some();
        let mut folder = match self.list(&place, is_kept) {
            Ok(folder) => folder,
            Err(error) => {
                if place.root.is_some() && !place.in_skill {
                    self.note(&place, Shape::Unreadable(error.kind().to_string()), Arc::default());
                }
                return None;
            }
        };
        if folder.is_environment() && place.live_root().is_none() && place.depth > 0 {
            return None;
        }
        if place.behind_link && !place.in_skill {
            place.context = self.context_above(place.real());
        }
        place.context = self.enter(&place.context, place.real(), |name| folder.get(name).is_some());
        let shape = self.skill_shape(&place, &folder);
        let here = place.clone();
        place.in_skill |= shape.is_some()
            && (place.root.is_none()
                || place.depth > 0
                || place.live_root().is_some_and(|root| root.scope == Scope::Plugin));

        // Threads pay off on many folders; a budget must be spent in a fixed order.
        let folders = folder.entries.iter().filter(|entry| entry.is_folder()).count();
        if place.budget.is_none() && folders > if place.in_skill { 16 } else { 1 } {
            folder.entries.par_iter_mut().for_each(|entry| self.visit_entry(&place, entry));
        } else {
            folder.entries.iter_mut().for_each(|entry| self.visit_entry(&place, entry));
        }

        if !is_kept && shape.is_none() {
            return None;
        }
        let folder = Arc::new(folder);
        if let Some(shape) = shape.or_else(|| bare_shape(&here, &folder)) {
            self.note(&here, shape, folder.clone());
        }
        Some(folder)
    }

    /// Outside skills and roots only a few names matter, and a repository may have very many.
    fn list(&self, place: &Place, is_kept: bool) -> std::io::Result<Folder> {
        let matters = |name: &OsStr| {
            name.eq_ignore_ascii_case(SKILL_FILE)
                || name == "pyvenv.cfg"
                || Context::MARKERS.iter().any(|marker| name == *marker)
        };
        let is_unsaved = || self.request.files.unsaved.contains_key(&place.real().join(SKILL_FILE));
        let listed = Folder::list_where(&place.path, |name| is_kept || matters(name));
        let mut folder = listed.or_else(|error| if is_unsaved() { Ok(Folder::default()) } else { Err(error) })?;
        if !is_kept && folder.skill_file().is_some() {
            folder = Folder::list(&place.path)?;
        }
        folder.add_unsaved(place.real(), self.request.files);
        Ok(folder)
    }

    fn skill_shape(&self, place: &Place, folder: &Folder) -> Option<Shape> {
        let entry = folder.skill_file().filter(|_| !place.ignored)?;
        if entry.name != SKILL_FILE {
            // Outside a root, `skill.md` is as often a page about skills.
            let is_skill = || {
                place.live_root().is_some()
                    || declares_name(
                        &place.real().join(&entry.name),
                        self.request.files,
                        Some(&files::name_of(&place.path)),
                    )
            };
            if place.in_skill || !is_skill() {
                return None;
            }
        }
        Some(match entry.kind {
            EntryKind::File => Shape::Skill { file: entry.name.clone(), linked: entry.is_link },
            EntryKind::BrokenLink => Shape::BrokenLink,
            _ => Shape::Unreadable("not a regular file".into()),
        })
    }

    /// Goes into an entry of the folder at `place` if it should, and keeps the listing.
    fn visit_entry(&self, place: &Place, entry: &mut Entry) {
        let config = &place.context.config;
        if !(self.request.excludes && config.has_excludes() && config.excludes(&place.path.join(&entry.name))) {
            self.visit_named_entry(place, entry);
        }
    }

    /// As [`Self::visit_entry`], whatever the config excludes.
    pub fn visit_named_entry(&self, place: &Place, entry: &mut Entry) {
        let in_root = place.live_root().is_some_and(|root| root.scope != Scope::Plugin || place.depth == 0);
        let among_skills = in_root && !place.in_skill;
        let may_be_loose = among_skills && place.depth == 0;
        if entry.name == ".git" || matches!(entry.kind, EntryKind::Special) || (entry.is_file() && !may_be_loose) {
            return;
        }
        let mut below = place.below(&entry.name, entry.is_link);
        if !in_root && let Some(root) = self.root_at(&below.path, &place.context) {
            let listing = self.visit_root(below, root);
            if entry.is_folder() && place.root.is_some() {
                entry.kind = EntryKind::Folder(listing);
            }
            return;
        }
        match entry.kind {
            EntryKind::File if is_loose_skill(&below, self.request.files) => {
                return self.note(&below, Shape::Loose, Arc::default());
            }
            EntryKind::BrokenLink if among_skills && entry.name != SKILL_FILE => return self.note_link(&below),
            EntryKind::Folder(_) => {}
            _ => return,
        }
        let leads_to_root = !in_root
            && fixed_rules().any(|rule| {
                rule.path.starts_with('.') && rule.path.split('/').next().is_some_and(|first| entry.name == first)
            });
        if entry.is_link && (!(among_skills || leads_to_root) || place.real().starts_with(below.real())) {
            // A link back to a repository that is itself a skill is that skill.
            if among_skills
                && let Ok(folder) = Folder::list(&below.path)
                && let Some(shape) = self.skill_shape(&below, &folder)
            {
                self.note(&below, shape, Arc::new(folder));
            }
            return;
        }
        if !in_root {
            below.ignored |= entry.is_link || place.context.ignores_entry(&below.path, true);
            if entry.name == "node_modules" || (below.ignored && (place.ignored || !leads_to_root)) {
                return;
            }
        }
        entry.kind = EntryKind::Folder(self.visit(below));
    }

    fn note(&self, place: &Place, shape: Shape, listing: Arc<Folder>) {
        let root = place.live_root().cloned();
        let nested = if root.is_some() { place.in_skill } else { place.in_sample };
        let real_folder = place.real().to_owned();
        let real_file = match (&shape, listing.skill_file()) {
            (Shape::Skill { file, linked: true }, _) => files::real(&real_folder.join(file)),
            (_, Some(entry)) => real_folder.join(&entry.name),
            _ => real_folder.clone(),
        };
        let site = Site {
            folder: place.path.clone(),
            shape,
            root,
            depth: place.depth,
            hidden: place.hidden,
            behind_link: place.behind_link,
            nested,
        };
        lock(&self.sightings).push(Sighting { site, real_folder, real_file, listing, context: place.context.clone() });
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn bare_shape(place: &Place, folder: &Folder) -> Option<Shape> {
    let is_aside = || files::name_of(&place.path).starts_with(['_', '.']) || place.path.ends_with("node_modules");
    let is_empty = || folder.entries.iter().all(|entry| entry.name.as_encoded_bytes().starts_with(b"."));
    let is_bare = place.root.is_some() && place.depth == 1 && !place.in_skill;
    is_bare.then(|| Shape::NoSkillFile { idle: is_aside() || is_empty() || folder.holds_skill() })
}

fn is_loose_skill(place: &Place, files: &Files) -> bool {
    let name = files::name_of(&place.path).to_lowercase();
    name.ends_with(".md")
        && !["skill.md", "readme.md", "index.md"].contains(&&*name)
        && !name.starts_with(['_', '.'])
        && declares_name(place.real(), files, None)
}

/// Whether a file opens with a header that has a description and a name, `wanted` if that is given.
fn declares_name(path: &Path, files: &Files, wanted: Option<&str>) -> bool {
    let Some(text) = files.text(path) else { return false };
    let mut lines = text.trim_start_matches(text::BOM).trim_start().lines();
    let opens = lines.next().is_some_and(|line| line.trim() == "---");
    let header: Vec<_> = lines.take_while(|line| line.trim() != "---").take(200).collect();
    let value =
        |key| header.iter().find_map(|line| line.strip_prefix(key)).map(|value| value.trim().trim_matches(['"', '\'']));
    let in_skills = || path.ancestors().nth(2).is_some_and(|folder| folder.ends_with("skills"));
    opens
        && value("description:").is_some()
        && value("name:").is_some_and(|name| wanted.is_none_or(|wanted| wanted == name || in_skills()))
}
