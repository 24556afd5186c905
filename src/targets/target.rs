//! What a target says of itself. A target's file starts from [`DEFAULTS`], and states only what differs.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use super::agents::Agents;
use super::key::KeyNote;
use super::power::Power;
use super::template::ArgumentSyntax;
use super::{
    Ancestors, BodyCut, Cause, ClashPolicy, Holds, Installed, Launch, Loaded, Offer, PackageFormat, Prompts, Proof,
    Reach, Reading, Reserved, Rewrite, RootPath, RootRule, Scope, Surroundings, Variable, Withheld,
};
use crate::document::Document;
use crate::rule::Rule;
use crate::syntax::yaml::Dialect;
use crate::system::{Files, Folder};
use crate::text::Span;

type Withholds = fn(&Loaded, &Files) -> Option<Withheld>;

pub struct Target {
    /// Its name on the command line, in the config and in output.
    pub id: &'static str,
    pub kind: Kind,
    pub evidence: Evidence,
    /// Files or folders that show a project to use it, such as `.cursor`.
    pub markers: &'static [&'static str],
    /// Finds a sign of it in the text of a folder's files, and says what it is.
    pub marker_in_text: fn(&Path, &Folder, &Files) -> Option<&'static str>,
    /// Keys under `metadata` that show a published skill to be written for it.
    pub metadata_markers: &'static [&'static str],

    /// Where it looks for skills, the winning root first.
    pub roots: &'static [RootRule],
    /// The roots that it would read if it were started here, and that no fixed path names.
    pub more_roots: fn(&Launch, &Files) -> Vec<RootPath>,
    /// Recognises such a root by its path.
    pub root_at: fn(&Path, Proof, &Files) -> Option<RootPath>,
    /// Whether it also reads the project roots of the folders above.
    pub ancestors: Ancestors,
    /// How deep it looks in a root, and what it passes over.
    pub reach: Reach,
    /// Set for an installer, which has no roots, and searches a repository from its top.
    pub search: Option<fn(&Path, &Files) -> Offer>,
    /// For an installer, the folder names of the skills that it has put in a project.
    pub installed: fn(&Path, &Files) -> HashSet<String>,
    /// What it does with two skills of one name.
    pub clash: ClashPolicy,
    /// Its plugins, if it has any.
    pub packages: Option<PackageFormat>,
    /// Set where each skill belongs to an agent and brings tools.
    pub agents: Option<Agents>,

    /// `None` where the frontmatter is not read as YAML.
    pub dialect: Option<Dialect>,
    /// The frontmatter keys that it acts on.
    pub keys: &'static [&'static str],
    /// Keys with the value that they have when they are left out.
    pub defaults: &'static [(&'static str, &'static str)],
    /// The keys under `metadata` that it obeys only as booleans, whatever the specification says.
    pub metadata_flags: &'static [&'static str],
    /// What its keys mean, where no other target says so.
    pub key_notes: &'static [KeyNote],
    /// What it makes of a `SKILL.md`.
    pub read: fn(&Document, &Installed) -> Reading,
    /// What it does to a description that it has read rightly.
    pub tidy: fn(String) -> String,
    /// Why it holds back a skill whose reading is conditional.
    pub why_conditional: &'static str,
    /// Whether a skill can answer to more than one name.
    pub has_aliases: bool,

    /// The variables that it fills in a body.
    pub variables: &'static [Variable],
    /// How the names of further variables start.
    pub variable_prefixes: &'static [&'static str],
    /// Set where a skill can be invoked with arguments.
    pub arguments: Option<ArgumentSyntax>,
    /// The other places in a body that it rewrites.
    pub rewrites: fn(&str) -> Vec<(Span, Rewrite)>,
    /// The folder of a skill whose every file it puts in the prompt.
    pub inlined_folder: Option<&'static str>,
    /// For a hosted runtime: its name in lower case, and the fixed folder that it puts skills below.
    pub hosted_in: Option<(&'static str, &'static str)>,
    /// What it has already under the name of a skill in a folder of this name.
    pub reserves: fn(&str, &Reading, Scope) -> Option<Reserved>,
    /// What beside `SKILL.md` keeps the model from a skill.
    pub withholds: Option<Withholds>,
    /// Where it stops sending the body of the skill with this name.
    pub cuts_body: fn(&str, &str, &Surroundings) -> Option<BodyCut>,
    /// Its exact prompt text, where that can be observed.
    pub prompts: Option<Prompts>,
    /// The grants, hooks and commands that it takes from a `SKILL.md`.
    pub powers: fn(&Document) -> Vec<Power>,
    /// The rules that state its own conventions. By default they run only on the skills that it judges.
    pub conventions: &'static [Rule],
}

pub(crate) const DEFAULTS: Target = Target {
    id: "",
    kind: Kind::Runtime,
    evidence: Evidence::Observed,
    markers: &[],
    marker_in_text: |_, _, _| None,
    metadata_markers: &[],
    roots: &[],
    more_roots: |_, _| Vec::new(),
    root_at: |_, _, _| None,
    ancestors: Ancestors::None,
    reach: Reach::ONE_LEVEL,
    search: None,
    installed: |_, _| HashSet::new(),
    clash: ClashPolicy::FirstWins,
    packages: None,
    agents: None,
    dialect: None,
    keys: &["name", "description"],
    defaults: &[],
    metadata_flags: &[],
    key_notes: &[],
    read: |_, _| Reading::dropped(Cause::NoHeader),
    tidy: |description| description,
    why_conditional: "",
    has_aliases: false,
    variables: &[],
    variable_prefixes: &[],
    arguments: None,
    rewrites: |_| Vec::new(),
    inlined_folder: None,
    hosted_in: None,
    reserves: |_, _, _| None,
    withholds: None,
    cuts_body: |_, _, _| None,
    prompts: None,
    powers: |_| Vec::new(),
    conventions: &[],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It loads skills and gives them to a model.
    Runtime,
    /// It copies skills from a repository to where runtimes read them.
    Installer,
    Specification,
}

/// How much a target's verdict on a skill counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// What it loses is only counted.
    Counted,
    /// What it loses is advice.
    Advice,
    /// What it loses is a warning.
    Warning,
    /// What it loses is an error if an observed runtime loses it too, and else a warning.
    FromDocs,
    /// What it loses is an error.
    Full,
}

impl Weight {
    /// Whether the skill is meant for this target.
    pub fn is_full(self) -> bool {
        self >= Self::FromDocs
    }
}

/// How skillsure knows what a target does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Its loader has been asked.
    Observed,
    Docs,
}

impl Target {
    pub fn is_runtime(&self) -> bool {
        self.kind == Kind::Runtime
    }

    /// Whether it takes each line of the frontmatter for a key and a value, and knows no YAML.
    pub fn reads_line_by_line(&self) -> bool {
        self.dialect.is_none()
    }

    pub fn is_observed(&self) -> bool {
        self.evidence == Evidence::Observed
    }

    /// Whether it is a runtime that anyone might take any skill to, and whose verdict can be relied on.
    pub fn is_widely_used(&self) -> bool {
        self.is_runtime() && self.is_observed() && !self.reads_line_by_line()
    }

    /// Whether it reads skills from folders, and is not only given them.
    pub fn has_roots(&self) -> bool {
        self.is_runtime() && (!self.roots.is_empty() || self.agents.is_some())
    }

    /// Its id as people are shown it.
    pub fn label(&self) -> Cow<'static, str> {
        if self.is_observed() { self.id.into() } else { format!("{} (from its docs)", self.id).into() }
    }

    /// The first of its markers that a folder with these `contents` has.
    pub fn marker_in(&self, folder: &Path, contents: &Folder, files: &Files) -> Option<&'static str> {
        let found = self.markers.iter().copied().find(|marker| match marker.split_once('/') {
            Some((first, _)) => contents.get(first).is_some() && files.exists(&folder.join(marker)),
            None => contents.get(marker).is_some(),
        });
        found.or_else(|| (self.marker_in_text)(folder, contents, files))
    }

    /// Whether its listing must fit a budget.
    pub fn has_budget(&self) -> bool {
        self.prompts.as_ref().is_some_and(|prompts| prompts.has_budget)
    }

    /// The variable that it fills with the skill's folder.
    pub fn folder_variable(&self) -> Option<&'static str> {
        self.variables.iter().find(|variable| variable.holds == Holds::SkillFolder).map(|variable| variable.name)
    }
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Target {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.id)
    }
}
