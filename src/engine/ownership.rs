//! Faults in a skill that is not its repository's own to mend are only advice, unless the skill is lost by them.

use crate::diagnostic::Diagnostic;
use crate::discover::{Origin, Skill};
use crate::model::Judged;
use crate::rule::{Group, Rule, Severity};
use crate::system::Files;

/// These are a danger or a break whoever wrote the text.
const ALWAYS_FAULTS: [Rule; 2] = [Rule::HiddenUnicode, Rule::ConflictMarker];

pub fn soften(found: &mut [Diagnostic], judged: &Judged, files: &Files) {
    if found.iter().all(|diagnostic| diagnostic.severity == Severity::Advice) {
        return;
    }
    let skill = &judged.skill;
    let name = judged.verdicts.iter().find_map(|verdict| verdict.reading.title.as_deref());
    let origin = skill.origin(&judged.opening, name, files);
    for diagnostic in found.iter_mut().filter(|diagnostic| is_for_another_to_mend(diagnostic, origin, skill)) {
        diagnostic.severity = Severity::Advice;
        let reason = match origin {
            Origin::Copy => "this skill is a copy, so mend its source",
            _ => "nothing offers this skill to an agent, so this can wait",
        };
        diagnostic.help = format!("{reason}: {}", diagnostic.help);
    }
}

fn is_for_another_to_mend(diagnostic: &Diagnostic, origin: Origin, skill: &Skill) -> bool {
    if ALWAYS_FAULTS.contains(&diagnostic.rule) {
        return false;
    }
    match (origin, diagnostic.rule.group()) {
        (Origin::Copy, Group::Layout) => skill.is_judged_by_guess(),
        (Origin::Own, _) | (_, Group::Layout | Group::Skillsure) => false,
        (Origin::Draft, _) | (Origin::Copy, Group::Content | Group::Scripts) => true,
        (Origin::Copy, Group::Frontmatter) => diagnostic.effects.is_empty() || skill.is_judged_by_guess(),
    }
}
