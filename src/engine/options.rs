//! What a check is asked to do, and which rules that switches on.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use crate::config::Config;
use crate::discover::{Request, Skill};
use crate::rule::{Group, Rule, RuleSet};
use crate::system::Files;
use crate::targets::Target;

/// A skill that could not be checked must not pass for one that was.
const ALWAYS_SELECTED: &[Rule] = &[Rule::LimitExceeded, Rule::FileUnreadable, Rule::ConflictMarker];

#[derive(Clone, Default)]
pub struct Options {
    pub targets: Vec<&'static Target>,
    /// The rules and groups to report; all if empty.
    pub select: Vec<RuleSet>,
    pub ignore: RuleSet,
    pub config: Option<Arc<Config>>,
    pub home: Option<PathBuf>,
}

impl Options {
    pub fn request<'a>(&'a self, files: &'a Files) -> Request<'a> {
        Request { config: self.config.clone(), home: self.home.as_deref(), ..Request::new(files, &self.targets) }
    }

    /// Whether `--select` names the rule itself, which outranks the config.
    pub(super) fn insists_on(&self, rule: Rule) -> bool {
        self.select.contains(&RuleSet::of(&[rule]))
    }

    /// The rules that are reported under a config.
    pub fn enabled(&self, config: &Config) -> RuleSet {
        if self.select.is_empty() {
            return self.allowed(config);
        }
        let selected = self.select.iter().fold(RuleSet::of(ALWAYS_SELECTED), |all, &more| all.with(more));
        selected.within(self.allowed(config))
    }

    /// The rules that are reported for a skill.
    pub fn enabled_for(&self, skill: &Skill) -> RuleSet {
        self.enabled(&skill.context.config).without(self.foreign_conventions(skill))
    }

    /// The rules that run under a config. Those of skillsure's own group report on how the other rules fared,
    /// so to select one of them is to run the rest, unreported.
    pub(super) fn running(&self, config: &Config) -> RuleSet {
        if self.select.is_empty() {
            return self.allowed(config);
        }
        static BY_PRODUCTS: LazyLock<RuleSet> =
            LazyLock::new(|| Group::Skillsure.rules().chain(ALWAYS_SELECTED.iter().copied()).collect());
        if self.select.iter().any(|selected| selected.overlaps(*BY_PRODUCTS)) {
            return self.allowed(config);
        }
        self.enabled(config)
    }

    pub(super) fn running_for(&self, skill: &Skill) -> RuleSet {
        self.running(&skill.context.config).without(self.foreign_conventions(skill))
    }

    /// All that neither the config nor `--ignore` switches off.
    fn allowed(&self, config: &Config) -> RuleSet {
        let off: RuleSet = config.switched_off.rules().filter(|&rule| !self.insists_on(rule)).collect();
        RuleSet::ALL.without(off).without(self.ignore)
    }

    /// The conventions of targets that do not judge the skill, unless the user asks for them by name.
    fn foreign_conventions(&self, skill: &Skill) -> RuleSet {
        let foreign = Target::all().filter(|target| !target.conventions.is_empty() && !skill.is_judged_by(target));
        let rules = foreign.flat_map(|target| target.conventions).copied();
        rules.filter(|&rule| !self.insists_on(rule) && !skill.context.config.switched_on.has(rule)).collect()
    }
}
