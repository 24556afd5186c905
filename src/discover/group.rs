//! Joins the sightings of one real file into a skill, and appoints its judges.

use super::walk::{Sighting, Walk, lock};
use super::{Discovery, Judge, Site, Skill, Weight};
use crate::config;
use crate::files;
use crate::skill::SKILL_FILE;
use crate::targets::Target;
use crate::targets::spec::SPEC;

pub fn finish(walk: &Walk) -> Result<Discovery, config::Error> {
    let mut sightings = std::mem::take(&mut *lock(&walk.sightings));
    let is_direct = |sighting: &Sighting| sighting.real_file.starts_with(&sighting.site.folder);
    sightings.sort_unstable_by(|left, right| {
        let rest = |sighting: &Sighting| {
            (!is_direct(sighting), !sighting.real_file.starts_with(&sighting.real_folder), sighting.site.root.is_none())
        };
        files::compare(&left.real_file, &right.real_file)
            .then_with(|| rest(left).cmp(&rest(right)))
            .then_with(|| files::compare(&left.site.folder, &right.site.folder))
            .then_with(|| reach(&left.site).cmp(&reach(&right.site)))
    });
    let mut skills: Vec<Skill> = Vec::with_capacity(sightings.len());
    for Sighting { site, real_folder, real_file, listing, context } in sightings {
        match skills.last_mut().filter(|skill| skill.file.as_os_str() == real_file.as_os_str()) {
            Some(skill)
                if skill.sites.iter().any(|known| {
                    known.folder == site.folder && (reach(known) == reach(&site) || site.root.is_none())
                }) => {}
            Some(skill) => skill.sites.push(site),
            None => skills.push(Skill {
                folder: real_folder,
                file: real_file,
                listing,
                context,
                sites: vec![site],
                judges: Vec::new(),
            }),
        }
    }
    for skill in &mut skills {
        settle_folder(skill, walk);
        skill.judges = judges(&skill.sites, walk.named(&skill.context));
    }
    let mut whole_roots = std::mem::take(&mut *lock(&walk.whole_roots));
    whole_roots.sort_by(|left, right| (&left.path, &left.project).cmp(&(&right.path, &right.project)));
    whole_roots.dedup_by(|left, right| {
        left.path == right.path
            && left.project == right.project
            && left.readers.first().map(|reader| reader.target) == right.readers.first().map(|reader| reader.target)
    });
    lock(&walk.bad_config).take().map_or(Ok(Discovery { skills, whole_roots }), Err)
}

/// What tells two sightings of one folder apart: the project and the target that they serve.
fn reach(site: &Site) -> Option<(&std::path::Path, Option<usize>)> {
    site.root.as_ref().map(|root| (root.project.as_path(), root.readers.first().map(|reader| reader.target.order())))
}

/// A skill seen only through a link to its `SKILL.md` has its other files beside the real one.
fn settle_folder(skill: &mut Skill, walk: &Walk) {
    let home = files::parent_of(&skill.file);
    let is_elsewhere = matches!(skill.site().shape, super::Shape::Skill { linked: true, .. }) && home != skill.folder;
    if is_elsewhere && skill.file.ends_with(SKILL_FILE) {
        skill.folder = home.to_owned();
        skill.listing = super::Folder::list(home).unwrap_or_default().into();
        skill.context = walk.context_in(home);
    }
}

fn judges(sites: &[Site], named: &[&'static Target]) -> Vec<Judge> {
    let mut judges = Vec::new();
    let pretend = |target, weight, site| Judge { target, weight, site, pretends: true };
    // A folder that links install under another name is a store, not a published skill.
    let is_store =
        |site: &Site| sites.iter().any(|link| link.behind_link && link.root.is_some() && link.name() != site.name());
    for (index, site) in sites.iter().enumerate() {
        match &site.root {
            Some(root) => judges.extend(root.readers.iter().map(|reader| Judge {
                target: reader.target,
                weight: reader.weight,
                site: index,
                pretends: false,
            })),
            None if (named.is_empty() || named.contains(&&SPEC)) && !is_store(site) => {
                judges.push(pretend(&SPEC, Weight::Full, index))
            }
            None => {}
        }
    }
    if judges.is_empty() {
        judges.extend(named.iter().map(|target| pretend(target, Weight::Full, 0)));
    }
    // The specification and the runtimes that follow it back each other up with warnings.
    let lead = judges
        .iter()
        .find(|judge| judge.target == &SPEC)
        .or(judges.iter().find(|judge| judge.target.follows_spec()))
        .copied();
    match lead {
        Some(lead) if lead.target != &SPEC => judges.push(pretend(&SPEC, Weight::Warning, lead.site)),
        Some(lead) if sites[lead.site].root.is_none() => {
            let others = Target::runtimes()
                .filter(|target| target.follows_spec() && judges.iter().all(|judge| judge.target != *target));
            judges.extend(others.map(|target| pretend(target, Weight::Warning, lead.site)).collect::<Vec<_>>());
        }
        _ => {}
    }
    judges.sort_by_key(|judge| judge.target.order());
    judges
}
