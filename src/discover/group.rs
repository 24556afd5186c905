//! Joins the sightings of one real file into a skill.

use std::cmp::Ordering;
use std::path::Path;

use super::discovery::Discovery;
use super::nesting;
use super::root::Root;
use super::skill::{Shape, Site, Skill};
use super::walk::{Sighting, Walk};
use super::{judges, shared};
use crate::parallel::lock;
use crate::system::SKILL_FILE;
use crate::{config, limits, parallel, paths};

pub fn finish(walk: &Walk) -> Result<Discovery, config::Error> {
    let mut skills = join(std::mem::take(&mut *lock(&walk.sightings)));
    nesting::release_sets(&mut skills, walk.files);
    parallel::update(&mut skills, |skill| {
        move_to_linked_file(skill, walk);
        skill.judges = judges::appoint(skill, walk.request.named(&skill.context));
        dismiss_from_loose_pages(skill);
    });
    walk.searches.place_all(&mut skills, walk.files);
    let mut whole_roots = std::mem::take(&mut *lock(&walk.whole_roots));
    whole_roots.sort_by(|left, right| identity(&left.root).cmp(&identity(&right.root)));
    whole_roots.dedup_by(|left, right| identity(&left.root) == identity(&right.root));
    let mut skipped = std::mem::take(&mut *lock(&walk.skipped));
    skipped.sort_by(|left, right| paths::compare(&left.path, &right.path));
    skipped.dedup_by(|left, right| left.path == right.path);
    shared::mark_shared_folders(&mut skills, &whole_roots, walk);

    // Threads find bad configs in any order, and every run must name the same one.
    let bad_configs = std::mem::take(&mut *lock(&walk.bad_configs));
    if let Some(error) = bad_configs.into_iter().min_by(|left, right| left.path.cmp(&right.path)) {
        return Err(error);
    }
    Ok(Discovery { skills, whole_roots, skipped, home: walk.request.home.map(Into::into), ..Discovery::default() })
}

/// A Markdown file in a folder below a root is a skill only to the runtimes that read such files.
fn dismiss_from_loose_pages(skill: &mut Skill) {
    let sites = &skill.sites;
    skill.judges.retain(|judge| {
        let site = &sites[judge.site];
        site.shape != Shape::Loose || site.depth <= 1 || site.is_loose_file_of(judge.target)
    });
}

fn join(mut sightings: Vec<Sighting>) -> Vec<Skill> {
    sightings.sort_unstable_by(compare);
    let mut skills: Vec<Skill> = Vec::with_capacity(sightings.len());
    for Sighting { site, real_folder, real_file, contents, context } in sightings {
        match skills.last_mut() {
            Some(skill) if skill.file.as_os_str() == real_file.as_os_str() => add_site(skill, site),
            _ => skills.push(Skill {
                folder: real_folder,
                file: real_file,
                contents,
                context,
                sites: vec![site],
                has_more_sites: false,
                judges: Vec::new(),
                searched: None,
            }),
        }
    }
    skills
}

/// By real file, and then the most direct first.
fn compare(left: &Sighting, right: &Sighting) -> Ordering {
    paths::compare(&left.real_file, &right.real_file)
        .then_with(|| indirectness(left).cmp(&indirectness(right)))
        .then_with(|| paths::compare(&left.site.folder, &right.site.folder))
        .then_with(|| served(&left.site).cmp(&served(&right.site)))
}

fn indirectness(sighting: &Sighting) -> [bool; 4] {
    let has_link = !paths::is_within(&sighting.real_file, &sighting.site.folder);
    let has_linked_file = !sighting.real_file.starts_with(&sighting.real_folder);
    [has_link, has_linked_file, sighting.site.root.is_none(), sighting.site.is_nested]
}

fn add_site(skill: &mut Skill, site: Site) {
    if skill.has_more_sites || skill.sites.iter().any(|known| is_same_site(known, &site)) {
        return;
    }
    if skill.sites.len() == limits::SITES {
        skill.has_more_sites = true;
    } else {
        skill.sites.push(site);
    }
}

fn is_same_site(known: &Site, site: &Site) -> bool {
    known.folder == site.folder && (site.root.is_none() || served(known) == served(site))
}

/// A skill seen only through a link to its `SKILL.md` has its other files beside the real one.
fn move_to_linked_file(skill: &mut Skill, walk: &Walk) {
    let Shape::Skill { is_link: true, .. } = skill.site().shape else { return };
    let folder = paths::parent_of(&skill.file);
    if folder != skill.folder && skill.file.ends_with(SKILL_FILE) {
        skill.folder = folder.to_owned();
        skill.contents = walk.files.folder(folder).unwrap_or_default().into();
        skill.context = walk.context_in(folder);
    }
}

/// The project, target and plugin that a root serves. One folder may serve several.
type Served<'a> = (&'a Path, Option<usize>, [Option<&'a str>; 2]);

fn identity(root: &Root) -> (&Path, Served<'_>) {
    let target = root.readers.first().map(|reader| reader.target.order());
    (&root.path, (&root.project, target, [root.plugin.as_deref(), root.entry.as_deref()]))
}

fn served(site: &Site) -> Option<Served<'_>> {
    site.root.as_deref().map(|root| identity(root).1)
}
