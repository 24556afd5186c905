//! The closing line of a check.

use super::Style;
use super::style::{self, DIM, GREEN, PLAIN};
use crate::diagnostic::Severity;
use crate::engine::Report;
use crate::text::{count, number};

pub const NO_SKILLS: &str = "No skills found. A skill is a folder with a SKILL.md.\n";

/// What a run did beside checking.
#[derive(Default)]
pub struct Outcome {
    /// With `--fix`: the faults mended of each rule, and how many skills loaded before.
    pub fixed: Option<(Vec<(&'static str, usize)>, usize)>,
}

pub fn summary(report: &Report, outcome: &Outcome, style: Style) -> String {
    if report.skills == 0 && report.diagnostics.is_empty() {
        return NO_SKILLS.into();
    }
    let tally = |severity: Severity| {
        let found = report.count(severity);
        let words = if severity == Severity::Advice {
            format!("{} advice", number(found))
        } else {
            count(found, severity.name())
        };
        (found > 0).then(|| style.paint(style::of(severity), &words))
    };
    let mut findings: Vec<_> =
        [Severity::Error, Severity::Warning, Severity::Advice].into_iter().filter_map(tally).collect();
    if findings.is_empty() {
        findings.push(style.paint(GREEN, "no problems"));
    }
    let fixable = |safe: bool| {
        report
            .diagnostics
            .iter()
            .filter(|diagnostic| diagnostic.fix.as_ref().is_some_and(|fix| fix.safe == safe))
            .count()
    };
    let asides = [
        (if outcome.fixed.is_some() { 0 } else { fixable(true) }, "fixable with --fix"),
        (fixable(false), "fixable with --fix --unsafe-fixes"),
        (report.baselined, "more in the baseline"),
    ];
    let asides: Vec<_> = asides
        .iter()
        .filter(|(found, _)| *found > 0)
        .map(|(found, what)| format!("{} {what}", number(*found)))
        .collect();
    let asides = if asides.is_empty() { String::new() } else { format!(" ({})", asides.join(", ")) };

    let targets: Vec<_> = report.targets.iter().map(|target| target.id).collect();
    let judges = if targets.is_empty() { String::new() } else { format!(" for {}", targets.join(", ")) };
    let how = if report.is_inferred && !targets.is_empty() {
        style.paint(DIM, " (inferred; choose with --target)")
    } else {
        String::new()
    };
    let mended = outcome.fixed.as_ref().map_or(String::new(), |(fixed, before)| {
        let kinds: Vec<_> = fixed.iter().map(|(rule, times)| format!("{} {rule}", number(*times))).collect();
        let kinds = if kinds.is_empty() { String::new() } else { format!(" ({})", kinds.join(", ")) };
        let line = format!(
            "Fixed {}{kinds}. Skills that load: {} of {}, from {}.",
            count(fixed.iter().map(|(_, times)| times).sum(), "fault"),
            number(report.loading),
            number(report.skills),
            number(*before)
        );
        style.paint(PLAIN, &line) + "\n"
    });
    let left = if outcome.fixed.is_some() { " left" } else { "" };
    format!("{mended}Checked {}{judges}{how}: {}{left}{asides}.\n", count(report.skills, "skill"), findings.join(", "))
}
