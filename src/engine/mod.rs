//! The one engine behind the command line, the language server and fix verification.

mod machine;
mod outside;
mod project;
mod shared_folders;
mod skill;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use machine::{Resolution, ToolAccess};
pub use project::{Agent, Contest, Report};
use rayon::prelude::*;
pub use skill::{Checked, Verdict, check_skill};

use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::discover::{self, Discovery, Request};
use crate::files::{self, Files};
use crate::rules::{Rule, RuleSet};
use crate::targets::Target;

/// The skills checked so far, and those to check, for whoever shows progress.
pub static PROGRESS: [AtomicUsize; 2] = [AtomicUsize::new(0), AtomicUsize::new(0)];

#[derive(Clone, Default)]
pub struct Options {
    pub targets: Vec<&'static Target>,
    /// The rules and groups to run; all if empty.
    pub select: Vec<RuleSet>,
    pub ignore: RuleSet,
    pub config: Option<Arc<Config>>,
    pub home: Option<PathBuf>,
    /// The real folders that the user named. What links lead to outside them is not quoted.
    pub trees: Vec<PathBuf>,
}

impl Options {
    pub fn request<'a>(&'a self, files: &'a Files) -> Request<'a> {
        Request {
            targets: &self.targets,
            config: self.config.clone(),
            home: self.home.as_deref(),
            excludes: true,
            files,
        }
    }

    /// Whether `--select` names the rule itself, which outranks the config.
    fn insists_on(&self, rule: Rule) -> bool {
        self.select.contains(&RuleSet::of(&[rule]))
    }

    fn enabled(&self, config: &Config) -> RuleSet {
        // A skill that could not be checked must not pass for one that was.
        let always = RuleSet::of(&[Rule::LimitExceeded, Rule::FileUnreadable]);
        let selected = if self.select.is_empty() {
            RuleSet::ALL
        } else {
            self.select.iter().fold(always, |all, &more| all.with(more))
        };
        let off = config.switched_off();
        let off = if off.is_empty() {
            off
        } else {
            Rule::ALL.iter().copied().filter(|&rule| off.has(rule) && !self.insists_on(rule)).collect()
        };
        selected.without(off).without(self.ignore)
    }

    /// Gives a diagnostic the severity that the config asks for. False if it is switched off.
    fn admit(&self, diagnostic: &mut Diagnostic, config: &Config, enabled: RuleSet) -> bool {
        let level = config.level(diagnostic.rule, &diagnostic.path).map(config::Level::severity);
        diagnostic.severity = level.flatten().unwrap_or(diagnostic.severity);
        let is_excluded =
            config.excludes(&diagnostic.path) && !diagnostic.skill.as_ref().is_some_and(|skill| config.excludes(skill));
        enabled.has(diagnostic.rule) && (level != Some(None) || self.insists_on(diagnostic.rule)) && !is_excluded
    }
}

/// What was discovered, with what each skill's check found.
pub struct Run {
    pub discovery: Discovery,
    /// One for each skill.
    pub checked: Vec<Checked>,
}

impl Run {
    pub fn new(discovery: Discovery, options: &Options, files: &Files) -> Self {
        PROGRESS[0].store(0, Ordering::Relaxed);
        PROGRESS[1].store(discovery.skills.len(), Ordering::Relaxed);
        let checked = in_parallel(&discovery.skills, |skill| {
            PROGRESS[0].fetch_add(1, Ordering::Relaxed);
            check_skill(skill, options, files)
        });
        Self { discovery, checked }
    }

    /// Checks the skills at or around absolute `paths`.
    pub fn of_paths(paths: &[PathBuf], options: &Options, files: &Files) -> Result<Self, config::Error> {
        Ok(Self::new(discover::from_paths(paths, &options.request(files))?, options, files))
    }
}

/// The real folders that `paths` name or lie in.
pub fn trees_of(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut trees: Vec<_> =
        paths.iter().map(|path| files::real(if path.is_dir() { path } else { files::parent_of(path) })).collect();
    trees.dedup();
    trees
}

/// Maps in order. A few items are done before threads could start.
pub fn in_parallel<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Sync + Send) -> Vec<U> {
    if items.len() < 8 {
        items.iter().map(work).collect()
    } else {
        items.par_iter().with_max_len(64).map(work).collect()
    }
}
