//! Which targets judge a skill, and how much each counts.

use super::{Judge, Site};
use crate::targets::spec::SPEC;
use crate::targets::{Target, Weight};

pub fn appoint(sites: &[Site], named: &[&'static Target]) -> Vec<Judge> {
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
