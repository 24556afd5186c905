//! `preload-missing`: a skill that a subagent names in `skills`, and starts without.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::discover::{Root, WholeRoot};
use crate::model::{Row, Snapshot};
use crate::paths;
use crate::rule::Rule;
use crate::syntax::json::Node;
use crate::system::Files;
use crate::targets::claude_code::CLAUDE_CODE;
use crate::targets::claude_code::settings::Settings;
use crate::targets::claude_code::subagents::{self, spellings};
use crate::targets::{Invoker, Scope};
use crate::text::{self, code};

/// What comes of preloading a name. Where several skills have it, the last of these counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    ManualOnly,
    Conditional,
    Found,
}

/// The names that the subagents of one project or plugin can use.
#[derive(Default)]
struct Names {
    own: HashMap<String, Outcome>,
    /// Of skill folders nearby that the run may not have seen.
    nearby: HashSet<String>,
    plugin: Option<String>,
    /// Whether it relies on plugins that are installed from elsewhere.
    has_unseen_plugins: bool,
}

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut roots_by_owner = BTreeMap::<_, Vec<&WholeRoot>>::new();
    for whole @ WholeRoot { root, .. } in &snapshot.roots {
        let is_read = root.reader(&CLAUDE_CODE).is_some_and(|reader| reader.weight.is_full());
        if is_read && matches!(root.scope, Scope::Project | Scope::Plugin) {
            roots_by_owner.entry((&root.project, root.plugin.is_some())).or_default().push(whole);
        }
    }
    let mut in_plugins = None;
    let mut diagnostics = Vec::new();
    for ((folder, is_plugin), whole_roots) in roots_by_owner {
        let find = if is_plugin { subagents::of_plugin } else { subagents::of_project };
        let subagents = find(folder, &snapshot.files);
        if subagents.is_empty() {
            continue;
        }
        let roots: Vec<_> = whole_roots.iter().map(|whole| &*whole.root).collect();
        let names = Names::of(&roots, snapshot);
        let in_plugins = in_plugins.get_or_insert_with(|| names_in_plugins(snapshot));
        for subagent in subagents {
            for (name, span) in subagent.preloads {
                let Some(found) = names.fault(&name, in_plugins) else { continue };
                if !names.own.contains_key(&name) && whole_roots.iter().any(|whole| is_made_later(&name, whole)) {
                    continue;
                }
                diagnostics.push(found.in_file(&subagent.path).at(span, "not preloaded"));
            }
        }
    }
    diagnostics
}

/// Whether git ignores the skill's folder, which a hook or an installer then fills.
fn is_made_later(name: &str, whole: &WholeRoot) -> bool {
    let folder = name.rsplit(':').next().unwrap_or(name);
    !folder.contains('/') && whole.context.ignores_entry(&whole.root.path.join(folder), true)
}

/// Any plugin in the run may be installed with the subagent, and so may those beside it in its repository.
fn names_in_plugins(snapshot: &Snapshot) -> HashSet<String> {
    let resolutions = snapshot.resolutions.iter().filter(|resolution| *resolution.target == CLAUDE_CODE);
    let rows = resolutions.flat_map(|resolution| &resolution.rows);
    let mut names: HashSet<_> = rows.filter(|row| row.root.plugin.is_some()).flat_map(names_of).collect();
    let files = &snapshot.files;
    let mut parents = HashSet::new();
    for root in snapshot.roots.iter().map(|whole| &whole.root).filter(|root| root.plugin.is_some()) {
        let parent = paths::parent_of(&root.project);
        if files.repository_of(&root.project).is_some_and(|top| top != root.project) && parents.insert(parent) {
            for plugin in files.names(parent) {
                names.extend(files.names(&parent.join(plugin).join("skills")));
            }
        }
    }
    names
}

fn names_of(row: &Row) -> Vec<String> {
    let mut names = vec![row.name.clone(), row.site().name.clone()];
    names.extend(row.verdict().reading.aliases.iter().cloned());
    names.iter().flat_map(|name| spellings(name)).map(str::to_owned).collect()
}

fn outcome_of(row: &Row) -> Outcome {
    let reading = &row.verdict().reading;
    if reading.invoker == Invoker::User {
        return Outcome::ManualOnly;
    }
    if reading.conditional { Outcome::Conditional } else { Outcome::Found }
}

impl Names {
    /// `roots` are all of one project, or of one plugin.
    fn of(roots: &[&Root], snapshot: &Snapshot) -> Self {
        let (first, files) = (roots[0], &snapshot.files);
        let mut names = Self { plugin: first.plugin.clone(), ..Self::default() };
        for root in roots {
            for (resolution, row) in snapshot.indexes_in(&root.path).flat_map(|index| snapshot.rows_of(index)) {
                if *resolution.target == CLAUDE_CODE && row.root.path == root.path {
                    names_of(row).into_iter().for_each(|name| names.add(name, outcome_of(row)));
                }
            }
        }
        for command in subagents::command_names(&first.project, first.plugin.as_deref(), files) {
            spellings(&command).for_each(|name| names.add(name.to_owned(), Outcome::Found));
        }
        names.nearby = folders_of_skills(roots, files).iter().flat_map(|folder| files.names(folder)).collect();
        names.has_unseen_plugins = relies_on_plugins(first, files);
        names
    }

    fn add(&mut self, name: String, outcome: Outcome) {
        let best = self.own.entry(name).or_insert(outcome);
        *best = outcome.max(*best);
    }

    fn fault(&self, name: &str, in_plugins: &HashSet<String>) -> Option<Diagnostic> {
        let (why, help) = match self.own.get(name) {
            Some(Outcome::Found) => return None,
            Some(Outcome::ManualOnly) => {
                ("only the user may invoke it", "remove `disable-model-invocation` from the skill".into())
            }
            Some(Outcome::Conditional) => {
                ("it waits for a file that matches its `paths`", "remove `paths` from the skill".into())
            }
            None if in_plugins.contains(name) || self.may_be_elsewhere(name) => return None,
            None => ("no skill has that name", self.remedy(name)),
        };
        let message = format!("claude-code starts this subagent without {}, since {why}", code(name));
        let may_come_later = self.own.get(name) == Some(&Outcome::Conditional);
        Some(Diagnostic::new(Rule::PreloadMissing, message, help).warning_if(may_come_later))
    }

    fn may_be_elsewhere(&self, name: &str) -> bool {
        // No skill goes by a path.
        if name.contains('/') {
            return false;
        }
        match name.split_once(':') {
            Some((prefix, rest)) => Some(prefix) != self.plugin.as_deref() || self.nearby.contains(rest),
            None => self.has_unseen_plugins || self.nearby.contains(name) || subagents::is_built_in(name),
        }
    }

    fn remedy(&self, name: &str) -> String {
        let last = name.trim_end_matches("/SKILL.md").trim_end_matches('/').rsplit('/').next().unwrap_or(name);
        let lower = last.to_lowercase();
        if self.own.contains_key(&lower) {
            return format!("write {}", code(&lower));
        }
        if name.contains('/') {
            return "write the skill's name, not a path".into();
        }
        let sorted: BTreeSet<_> = self.own.keys().map(String::as_str).collect();
        match text::nearest(name, sorted) {
            Some(near) => format!("did you mean {}?", code(near)),
            None => "add the skill, or remove its name; write a skill of another plugin as `plugin:skill`".into(),
        }
    }
}

/// The roots themselves, and those above a project.
fn folders_of_skills(roots: &[&Root], files: &Files) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::new();
    for root in roots {
        let is_one_skill = root.plugin.is_some() && root.path != root.project && root.has_skill_file(files);
        folders.insert(if is_one_skill { paths::parent_of(&root.path).to_owned() } else { root.path.clone() });
    }
    if roots[0].plugin.is_none() {
        folders.extend(files.up_to_repository(&roots[0].project).map(|level| level.join(".claude/skills")));
    }
    folders
}

fn relies_on_plugins(root: &Root, files: &Files) -> bool {
    if root.plugin.is_some() {
        let manifest = files.json(&root.project.join(".claude-plugin/plugin.json")).unwrap_or_default();
        return manifest["dependencies"].as_array().is_some_and(|plugins| !plugins.is_empty());
    }
    let settings = Settings::read(&root.project, None, files);
    let plugins = settings.get(&["enabledPlugins"]).map(Node::members).unwrap_or_default();
    plugins.iter().any(|plugin| plugin.value.as_bool() == Some(true))
}
