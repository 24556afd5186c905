//! Which targets judge a skill, and how much each counts.

use super::reason::Reason;
use super::skill::{Judge, Site, Skill};
use crate::targets::{Kind, Scope, Target, Weight};

/// `named` are the targets that replace inference.
pub fn appoint(skill: &Skill, named: &[&'static Target]) -> Vec<Judge> {
    let mut judges = root_judges(&skill.sites);
    let published = published_sites(&skill.sites);
    if named.is_empty() {
        add_inferred(&mut judges, skill, &published);
    } else {
        add_named(&mut judges, named, &published);
    }
    add_specification(&mut judges, skill);
    judges.sort_by_key(|judge| judge.target.order());
    judges.shrink_to_fit();
    judges
}

impl Skill {
    /// Whether only the specification judges it in full, for want of a root or a named target.
    pub fn is_unclaimed(&self) -> bool {
        self.judges.iter().all(|judge| judge.reason == Reason::Published)
    }

    /// Whether only its root's owner judges it, in a project that shows signs of other runtimes and none of that one.
    pub fn is_judged_by_guess(&self) -> bool {
        let uses_others = self.site().root.as_ref().is_some_and(|root| root.usage.targets().next().is_some());
        let mut full = self.judges.iter().filter(|judge| judge.weight.is_full());
        uses_others && full.all(|judge| judge.reason == Reason::Owner && judge.target == Target::default_runtime())
    }

    /// Gives a published skill to the runtime that its header is written for. Other runtimes are then only counted.
    pub fn hand_to(&mut self, runtime: &'static Target) {
        for judge in &mut self.judges {
            (judge.weight, judge.reason) = match judge.target.kind {
                _ if judge.target == runtime => (Weight::Full, Reason::WrittenFor),
                Kind::Runtime => (Weight::Counted, Reason::Other),
                Kind::Specification => (Weight::Advice, Reason::Format),
                Kind::Installer => continue,
            };
        }
    }
}

fn root_judges(sites: &[Site]) -> Vec<Judge> {
    let mut judges = Vec::new();
    for (site, root) in sites.iter().enumerate().filter_map(|(index, site)| Some((index, site.root.as_ref()?))) {
        for reader in root.readers.iter().filter(|reader| !is_read_as_plugin(&sites[site], reader.target, sites)) {
            judges.push(Judge { target: reader.target, weight: reader.weight, site, reason: reader.reason });
        }
    }
    // A root's owner stands in only where no runtime that the project uses reaches the skill, even by a link.
    if judges.iter().any(|judge| judge.reason.shows_use()) {
        for judge in judges.iter_mut().filter(|judge| judge.reason == Reason::Owner) {
            (judge.weight, judge.reason) = (Weight::Counted, Reason::Unused);
        }
    }
    judges
}

/// Whether a site that lies too deep in the target's root is in a plugin that the target loads there.
fn is_read_as_plugin(site: &Site, target: &Target, sites: &[Site]) -> bool {
    let mut in_plugins = sites.iter().filter(|other| other.is_in(Scope::Plugin) && other.folder == site.folder);
    !site.is_in(Scope::Plugin)
        && site.depth > *target.reach.depth.end()
        && in_plugins.any(|other| other.root.as_ref().is_some_and(|root| root.reader(target).is_some()))
}

/// The indexes of the sites that are in no root.
fn published_sites(sites: &[Site]) -> Vec<usize> {
    (0..sites.len())
        .filter(|&index| sites[index].root.is_none() && !is_renamed_by_links(&sites[index], sites))
        .collect()
}

/// Whether links install the folder under another name. Nobody then takes it by its own name, so it is not published.
fn is_renamed_by_links(site: &Site, sites: &[Site]) -> bool {
    sites.iter().any(|link| link.is_behind_link && link.root.is_some() && link.name != site.name)
}

fn add_named(judges: &mut Vec<Judge>, named: &[&'static Target], published: &[usize]) {
    if let Some(&site) = published.first() {
        // No runtime reads a published skill where it lies, but the specification and installers are about just that.
        for &target in named.iter().filter(|target| !target.is_runtime()) {
            judges.push(Judge { target, weight: Weight::Full, site, reason: Reason::AsIfInstalled });
        }
    }
    if judges.is_empty() {
        for &target in named {
            judges.push(Judge { target, weight: Weight::Full, site: 0, reason: Reason::AsIfInstalled });
        }
    }
}

fn add_inferred(judges: &mut Vec<Judge>, skill: &Skill, published: &[usize]) {
    if let Some(&site) = published.first() {
        judges.push(Judge { target: Target::specification(), weight: Weight::Full, site, reason: Reason::Published });
        let runtimes = other_runtimes().filter(|runtime| !has_full_judge(judges, runtime));
        for target in runtimes.chain(Target::installers()).collect::<Vec<_>>() {
            judges.push(Judge { target, weight: Weight::Warning, site, reason: Reason::Published });
        }
        return;
    }
    if let Some(site) = skill.sites.iter().position(|site| site.is_in(Scope::Plugin)) {
        for target in Target::installers() {
            judges.push(Judge { target, weight: Weight::Warning, site, reason: Reason::Published });
        }
    }
    // A skill in a format of its own is not meant for other runtimes.
    if !skill.is_meant() || judges.iter().all(|judge| judge.target.reads_line_by_line()) {
        return;
    }
    for target in other_runtimes() {
        if judges.iter().all(|judge| judge.target != target) {
            judges.push(Judge { target, weight: Weight::Counted, site: 0, reason: Reason::Other });
        }
    }
}

/// The runtimes that are asked about a skill although nobody is known to use them.
fn other_runtimes() -> impl Iterator<Item = &'static Target> {
    Target::runtimes().filter(|target| target.is_widely_used())
}

fn has_full_judge(judges: &[Judge], target: &Target) -> bool {
    judges.iter().any(|judge| judge.target == target && judge.weight.is_full())
}

/// Where a judge follows the specification, what only the specification objects to is advice.
fn add_specification(judges: &mut Vec<Judge>, skill: &Skill) {
    let target = Target::specification();
    if judges.iter().any(|judge| judge.target == target) {
        return;
    }
    let follower = judges.iter().find(|judge| judge.weight.is_full() && !judge.target.reads_line_by_line());
    if let Some(&Judge { site, .. }) = follower {
        let weight = if skill.context.config.uses.contains(&target) { Weight::Warning } else { Weight::Advice };
        judges.push(Judge { target, weight, site, reason: Reason::Format });
    }
}
