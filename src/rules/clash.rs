//! `name-duplicate` and `skill-shadowed`: copies that compete for one name.

use std::path::Path;

use crate::diagnostic::{Detail, Diagnostic};
use crate::document::Document;
use crate::model::{Resolution, Row, Snapshot, Status};
use crate::paths;
use crate::rule::{Rule, Severity};
use crate::system::{Files, SKILL_FILE};
use crate::targets::{Cause, Effect, Kind, Weight, Withheld};
use crate::text::{self, code};

/// At most one diagnostic for each rule, with the effect on every target.
pub fn check(snapshot: &Snapshot, index: usize) -> Vec<Diagnostic> {
    let judged = &snapshot.skills[index];
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    for (resolution, row) in snapshot.rows_of(index) {
        let Some(mut found) = of_row(resolution, row, &snapshot.files) else { continue };
        if found.rule == Rule::SkillShadowed
            && row.withheld.is_none()
            && is_used_by_another(resolution, snapshot, index)
        {
            found.severity = Severity::Advice;
        }
        match diagnostics.iter_mut().find(|known| known.rule == found.rule) {
            Some(known) if known.effects.iter().any(|effect| effect.target == resolution.target) => {}
            Some(known) => known.effects.extend(found.effects),
            None => diagnostics.push(found),
        }
    }
    for diagnostic in &mut diagnostics {
        if !judged.is_outside && judged.name_span.is_some() {
            diagnostic.span = judged.name_span.clone();
            diagnostic.label = "another skill has this name".into();
        }
        if let Some(mismatch) = judged.faults.iter().find(|fault| has_same_cause(fault, diagnostic)) {
            diagnostic.help = mismatch.help.clone();
            diagnostic.fix = mismatch.fix.clone();
        }
    }
    diagnostics
}

/// A project may keep a variant of a skill for each runtime, though some read each other's roots. `mirror-drift`
/// speaks of copies that are meant to be the same.
fn is_used_by_another(loser: &Resolution, snapshot: &Snapshot, index: usize) -> bool {
    let mut others = snapshot.rows_of(index).filter(|(resolution, _)| resolution.target != loser.target);
    others.any(|(resolution, row)| resolution.target.is_runtime() && row.status == Status::Active)
}

/// Whether `name-duplicate` speaks for this fault of the skill at `index`.
pub fn is_part_of_duplicate(fault: &Diagnostic, snapshot: &Snapshot, index: usize) -> bool {
    fault.rule == Rule::NameMismatch && check(snapshot, index).iter().any(|clash| has_same_cause(fault, clash))
}

/// A copied skill that kept its name is one cause with one remedy, so the clash takes over the lesser mismatch.
fn has_same_cause(fault: &Diagnostic, clash: &Diagnostic) -> bool {
    fault.rule == Rule::NameMismatch && clash.rule == Rule::NameDuplicate && fault.severity < clash.severity
}

fn of_row(resolution: &Resolution, row: &Row, files: &Files) -> Option<Diagnostic> {
    if let Some(Withheld::ReplacedBy(command) | Withheld::AnsweredBy(command)) = &row.withheld {
        if gives_body(command, row, files) {
            return None;
        }
        let (id, command) = (resolution.target.id, files.display(command));
        let message = format!("{id} never uses this skill's body: the command {command} has its name, and wins");
        let help = "remove the command, since a skill is a slash command too, or rename one of them";
        return Some(Diagnostic::new(Rule::SkillShadowed, message, help));
    }
    let other = &resolution.rows[row.clashes_with?];
    if row.is_mirror || row.site().is_nested {
        return None;
    }
    // Skills that share a name for want of their own are reported as nameless.
    if row.verdict().reading.has(Cause::NameMissing) {
        return None;
    }
    // A copy in some agent's folder, such as `.kiro/skills`, is for that agent and is not published.
    let below_root = row.site().folder.strip_prefix(&row.root.path);
    if resolution.target.kind == Kind::Installer && below_root.is_ok_and(paths::starts_hidden) {
        return None;
    }
    if row.root.path == other.root.path && !other.site().is_nested {
        return Some(duplicate(resolution, row, other, files));
    }
    if is_pointer_to(other, row, files) {
        return None;
    }
    let (id, name, other) = (resolution.target.id, code(&row.name), files.display(&other.site().folder));
    let message = match row.status {
        Status::Shadowed => format!("{id} never uses this copy of {name}: {other} wins, and differs"),
        Status::Contested => format!("{id} uses either this copy of {name} or {other}, which differs, by chance"),
        _ => return None,
    };
    Some(Diagnostic::new(Rule::SkillShadowed, message, "remove or rename one of them, or make one a link to the other"))
}

/// A command gives the model the body after all if it has that body, or has the model read the skill's file.
fn gives_body(command: &Path, row: &Row, files: &Files) -> bool {
    let Some(command) = files.text(command) else { return false };
    if command.contains(&format!("{}/{SKILL_FILE}", row.site().name)) {
        return true;
    }
    let skill = files.text(&row.skill().file).unwrap_or_default();
    let body = skill.get(row.verdict().reading.body.clone()).unwrap_or_default();
    let command = Document::new(command, None);
    text::same_words(&command.text[command.body_start()..], body)
}

/// Whether the winning copy only has the model read the other, by its path in their project.
fn is_pointer_to(winner: &Row, row: &Row, files: &Files) -> bool {
    let file = row.site().file();
    files.text(&winner.skill().file).is_some_and(|text| text.contains(&*paths::relative(&file, &row.root.project)))
}

/// Skills of one name in two collections are variants, as for two runtimes or two editions.
fn is_in_one_collection(row: &Row, other: &Row) -> bool {
    let shared = row.site().folder.ancestors().skip_while(|above| !other.site().folder.starts_with(above));
    shared.take_while(|above| *above != row.root.path).any(|above| above.ends_with("skills"))
}

fn duplicate(resolution: &Resolution, row: &Row, other: &Row, files: &Files) -> Diagnostic {
    let name = row.quotable_reading().and_then(|reading| reading.title.as_deref()).unwrap_or(&row.name);
    let message = format!("{} has the name {} too", files.display(&other.site().folder), code(name));
    let diagnostic = Diagnostic::new(Rule::NameDuplicate, message, "rename or remove one of them");
    // A plugin's skills are installed with it, and there have its name before theirs.
    let is_in_plugin = row.skill().is_in_plugin() || other.skill().is_in_plugin();
    let diagnostic = match row.verdict().judge.weight {
        // The installer offers the right one.
        Weight::Warning if row.skill().is_snapshot(files) => diagnostic.into_advice(),
        Weight::Warning if is_in_plugin || !is_in_one_collection(row, other) => diagnostic.into_advice(),
        Weight::Warning => diagnostic.into_warning(),
        _ => diagnostic,
    };
    let detail = match row.status {
        Status::Shadowed => Detail::OtherCopy(other.site().folder.clone()),
        Status::Contested => Detail::EitherCopy,
        _ => return diagnostic,
    };
    diagnostic.with_effect(resolution.target, Effect::Dropped, Some(detail))
}
