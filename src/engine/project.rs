//! The second half of a check: the rules that need every skill's verdict, and the report.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Options, Run};
use crate::diagnostic::{self, Diagnostic, Severity};
use crate::discover::{Context, Root, Skill, Weight};
use crate::files::{self, Files};
use crate::resolve::{self, Status, Table};
use crate::rules::{self, Rule, roots, scripts};
use crate::skill::permissions::Permissions;
use crate::suppress;
use crate::targets::{Effect, Scope, TARGETS, Target, bread};

#[derive(Default)]
pub struct Report {
    /// In path order.
    pub diagnostics: Vec<Diagnostic>,
    pub skills: usize,
    /// The skills that every runtime which judges them loads.
    pub loading: usize,
    pub targets: Vec<&'static Target>,
    pub is_inferred: bool,
    pub contests: Vec<Contest>,
    /// The diagnostics that a baseline hid.
    pub baselined: usize,
}

/// One copy of a name that several differing copies have.
pub struct Contest {
    pub target: &'static Target,
    pub name: String,
    pub status: Status,
    pub folder: PathBuf,
    pub why: String,
}

/// A bread agent's `agent.ts`.
pub struct Agent {
    pub path: PathBuf,
    text: String,
    pub permissions: Result<Permissions, crate::skill::TooComplex>,
}

impl Agent {
    pub fn of(root: &Root, files: &Files) -> Option<Self> {
        let path = root.agent.as_ref().map(|_| root.path.with_file_name(bread::AGENT_FILE))?;
        let real = files::real(&path);
        let text = files.text(&real).filter(|_| real.starts_with(files::real(&root.project)))?;
        Some(Self { permissions: Permissions::read(&text), path, text })
    }
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }
}

impl Run {
    pub fn report(&mut self, options: &Options, files: &Files) -> Report {
        let tables = resolve::tables(self, files);
        let contests = tables.iter().flat_map(contests).collect();
        let (mut clashes, mut fallbacks) = (Vec::new(), Vec::new());
        for (table, row) in tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
            clashes.extend(roots::clash(table, row).map(|diagnostic| (row.index, diagnostic)));
            fallbacks
                .extend(row.fallback.map(|winner| (row.index, table.target, table.rows[winner].site.folder.clone())));
        }
        let mut diagnostics = self.root_diagnostics(&tables, options, files);

        clashes.sort_by_key(|(index, diagnostic)| (*index, diagnostic.rule));
        clashes.dedup_by_key(|(index, diagnostic)| (*index, diagnostic.rule));
        for (index, clash) in clashes {
            self.add_to_skill(index, clash, options, files);
        }
        for (index, target, winner) in fallbacks {
            let effects = self.checked[index].diagnostics.iter_mut().flat_map(|diagnostic| &mut diagnostic.effects);
            for effect in effects.filter(|effect| effect.target == target && effect.effect == Effect::Dropped) {
                effect.detail = Some(format!("drops this skill, and uses {} instead", files::display(&winner)));
            }
        }
        self.excuse_shared_folders(files);
        diagnostics.extend(self.checked.iter_mut().flat_map(|checked| std::mem::take(&mut checked.diagnostics)));
        let place = |diagnostic: &Diagnostic| (diagnostic.span.as_ref().map(|span| span.start), diagnostic.rule);
        diagnostics.sort_by(|left, right| {
            files::compare(&left.path, &right.path).then_with(|| place(left).cmp(&place(right)))
        });

        let skills = &self.discovery.skills;
        let counted = || skills.iter().zip(&self.checked).filter(|(skill, _)| skill.is_counted());
        let loads = |checked: &super::Checked| {
            checked
                .verdicts
                .iter()
                .all(|verdict| verdict.judge.weight != Weight::Full || verdict.effect < Some(Effect::Dropped))
        };
        Report {
            diagnostics,
            skills: counted().count(),
            loading: counted().filter(|(_, checked)| loads(checked)).count(),
            targets: TARGETS
                .iter()
                .copied()
                .filter(|target| skills.iter().any(|skill| skill.is_judged_by(target)))
                .collect(),
            is_inferred: options.targets.is_empty()
                && skills.iter().all(|skill| skill.context.config.targets.is_empty()),
            contests,
            baselined: 0,
        }
    }

    fn add_to_skill(&mut self, index: usize, diagnostic: Diagnostic, options: &Options, files: &Files) {
        let (skill, checked) = (&self.discovery.skills[index], &mut self.checked[index]);
        let span = checked.name_span.clone().filter(|_| !checked.is_outside);
        let mut found = [Diagnostic {
            skill: Some(skill.folder.clone()),
            span,
            label: "another skill has this name".into(),
            ..diagnostic.in_file(&skill.file)
        }];
        let config = &skill.context.config;
        if options.admit(&mut found[0], config, options.enabled(config))
            && !suppress::silences(&mut checked.suppressions, &found[0])
        {
            diagnostic::locate(&mut found, &files.text(&skill.file).unwrap_or_default());
            // A copied skill that kept its name is one cause, with one remedy.
            let is_same_cause =
                |other: &Diagnostic| other.rule == Rule::NameMismatch && other.severity < found[0].severity;
            let mismatch = checked.diagnostics.iter().position(is_same_cause).map(|at| checked.diagnostics.remove(at));
            if let Some(mismatch) = mismatch {
                found[0].help = mismatch.help;
            }
            checked.diagnostics.extend(found);
        }
    }

    /// The skills that lie in `root`, by index, with their folder names there.
    fn skills_in<'a>(&'a self, root: &'a Root) -> impl Iterator<Item = (usize, &'a Skill, String)> {
        self.discovery.skills.iter().enumerate().filter_map(move |(index, skill)| {
            let site = skill.sites.iter().find(|site| site.root.as_ref().is_some_and(|own| own.path == root.path))?;
            skill.has_text().then(|| (index, skill, site.name().into_owned()))
        })
    }

    fn root_diagnostics(&self, tables: &[Table], options: &Options, files: &Files) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        let mut admit = |found: Vec<Diagnostic>, context: &Context| {
            let enabled = options.enabled(&context.config);
            diagnostics.extend(
                found
                    .into_iter()
                    .filter_map(|mut found| options.admit(&mut found, &context.config, enabled).then_some(found)),
            );
        };
        let request = options.request(files);
        let context_of = |root: &Root| request.context(files::parent_of(&root.path)).unwrap_or_default();
        for root in self.discovery.whole_roots.iter().filter(|root| !root.readers.is_empty()) {
            if root.scope == Scope::Legacy && root.path.is_dir() {
                let names_root = |skill: &Skill| {
                    files
                        .text(&skill.file)
                        .is_some_and(|text| text.contains(&format!(".agent/skills/{}", files::name_of(&skill.folder))))
                };
                let is_pinned = self.skills_in(root).any(|(_, skill, _)| {
                    skill.sites.iter().any(|site| !site.folder.starts_with(&root.path))
                        && skill.folder.starts_with(&root.path)
                        || names_root(skill)
                });
                admit(vec![roots::legacy(root, is_pinned)], &context_of(root));
            }
            if let Some(agent) = Agent::of(root, files) {
                admit(self.permission_diagnostics(root, &agent), &context_of(root));
            }
        }
        let mut advised = HashSet::new();
        for table in tables {
            let Some(row) = table
                .rows
                .first()
                .filter(|row| self.discovery.whole_roots.iter().any(|root| root.path == row.root.path))
            else {
                continue;
            };
            let advice = roots::catalog_size(table, &row.skill.context.config.thresholds)
                .filter(|_| advised.insert(&row.root.project));
            admit(advice.into_iter().collect(), &row.skill.context);
        }
        diagnostics
    }

    fn permission_diagnostics(&self, root: &Root, agent: &Agent) -> Vec<Diagnostic> {
        let skills: Vec<_> = self.skills_in(root).map(|(index, _, id)| (id, &self.checked[index].tools)).collect();
        let found = match &agent.permissions {
            Ok(permissions) => scripts::permissions::check(permissions, &skills),
            Err(limit) => vec![rules::limit_exceeded(limit.0)],
        };
        let mut suppressions = suppress::in_script(&agent.path, &agent.text);
        let mut found: Vec<_> = found
            .into_iter()
            .map(|found| found.in_file(&agent.path))
            .filter(|found| !suppress::silences(&mut suppressions, found))
            .collect();
        found.extend(suppress::unused(&suppressions, rules::RuleSet::ALL));
        diagnostic::locate(&mut found, &agent.text);
        found
    }
}

/// The rows of the names that differing copies compete for.
fn contests(table: &Table) -> Vec<Contest> {
    let is_in_contest = |row: &&resolve::Row| {
        row.fallback.is_some() || (matches!(row.status, Status::Shadowed | Status::Contested) && !row.is_mirror)
    };
    let names: HashSet<_> = table.rows.iter().filter(is_in_contest).map(|row| &row.name).collect();
    let rows = table.rows.iter().filter(|row| names.contains(&row.name));
    rows.map(|row| Contest {
        target: table.target,
        name: row.name.clone(),
        status: row.status,
        folder: row.site.folder.clone(),
        why: table.why(row),
    })
    .collect()
}
