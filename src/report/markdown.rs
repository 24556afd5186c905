//! The `markdown` format of `check`, for a job summary or a comment.

use std::io::{self, Write};

use super::style::PLAIN;
use super::table::{self, Table};
use super::{Outcome, Style};
use crate::engine::Report;

pub fn write(out: &mut dyn Write, report: &Report, outcome: &Outcome) -> io::Result<()> {
    write!(out, "{}", super::summary(report, outcome, Style::default()))?;
    let mut diagnostics: Vec<_> = report.diagnostics.iter().collect();
    diagnostics.sort_by_key(|diagnostic| std::cmp::Reverse(diagnostic.severity));
    let mut findings = Table::new(["severity", "rule", "where", "what", "help"]);
    for diagnostic in diagnostics {
        let cells = [
            diagnostic.severity.name().into(),
            diagnostic.rule.id().into(),
            super::place(diagnostic),
            super::headline(diagnostic),
            super::remedy(diagnostic),
        ];
        findings.push(cells.map(|text| table::cell(PLAIN, text)));
    }
    if !report.diagnostics.is_empty() {
        write!(out, "\n{}", findings.markdown())?;
    }
    if !report.contests.is_empty() {
        write!(out, "\nContested names:\n\n{}", super::overrides::contests(&report.contests).markdown())?;
    }
    Ok(())
}
