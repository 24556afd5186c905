//! The output of `matrix`: skills by targets.

use std::borrow::Cow;
use std::io::{self, Write};

use super::matrix_json::{self, word};
use super::style::{BOLD, DIM, GREEN, PLAIN, RED, Style, YELLOW};
use super::summary::no_skills;
use super::table::{self, Table, TableFormat, cell};
use crate::model::{Judged, Snapshot};
use crate::targets::{Effect, Kind, Target};
use crate::text::{self, number};

const TOTALS: &str = "load as written";
const LEGEND: &str = "✓ loads  ~ misread  ✗ dropped  ! aborts";
/// Words are given up for marks if they would leave the skills' paths less room than this.
const LEAST_PATH_ROOM: usize = 24;

pub fn write(out: &mut dyn Write, snapshot: &Snapshot, format: TableFormat, style: Style) -> io::Result<()> {
    if format == TableFormat::Json {
        return matrix_json::write(out, snapshot);
    }
    if snapshot.skills.is_empty() {
        return out.write_all(no_skills(snapshot).as_bytes());
    }
    let all = 0..snapshot.described.len();
    let shown = all.filter(|&column| style.is_verbose || is_relevant(snapshot, column)).collect();
    let matrix = Matrix { snapshot, shown };
    let fits = matrix.width_of_words() + LEAST_PATH_ROOM <= style.columns();
    let mut text = match format {
        TableFormat::Markdown => matrix.in_words().markdown(),
        _ if fits => matrix.in_words().render(style),
        _ => matrix.in_marks(style),
    };
    for note in matrix.notes() {
        text += &match format {
            TableFormat::Markdown => format!("\n{}\n", table::escape(&note)),
            _ => style.fitted().wrap(DIM, &note, 0) + "\n",
        };
    }
    out.write_all(text.as_bytes())
}

/// Whether the target is named or used, or is a runtime that would lose a skill.
fn is_relevant(snapshot: &Snapshot, column: usize) -> bool {
    let target = snapshot.described[column];
    let mut lost = snapshot.skills.iter().filter(|judged| judged.verdicts[column].effect.is_some());
    match target.kind {
        _ if snapshot.featured.contains(&target) => true,
        Kind::Runtime => target.is_widely_used() && lost.next().is_some(),
        Kind::Installer => lost.any(|judged| judged.skill.is_published()),
        Kind::Specification => false,
    }
}

struct Matrix<'a> {
    snapshot: &'a Snapshot,
    /// Indexes into the described targets, and into each skill's verdicts.
    shown: Vec<usize>,
}

impl Matrix<'_> {
    fn target(&self, column: usize) -> &'static Target {
        self.snapshot.described[column]
    }

    fn heading(&self, column: usize) -> String {
        let target = self.target(column);
        if target.is_observed() { target.id.into() } else { format!("{}*", target.id) }
    }

    fn name<'a>(&self, judged: &'a Judged) -> Cow<'a, str> {
        let files = &self.snapshot.files;
        if judged.is_outside {
            return files.display_briefly(&judged.skill.site().folder);
        }
        if judged.skill.folder == files.working_directory() {
            return Cow::from(&judged.skill.site().name);
        }
        files.display_briefly(&judged.skill.folder)
    }

    /// How many skills load as written, of how many.
    fn share(&self, column: usize) -> String {
        format!("{}/{}", number(matrix_json::total(self.snapshot, column, None)), number(self.snapshot.skills.len()))
    }

    /// Each rule that explains a loss, with the targets that it hurts unless it hurts all that lose the skill.
    fn why(&self, judged: &Judged) -> String {
        let losers: Vec<_> = self
            .shown
            .iter()
            .map(|&column| &judged.verdicts[column])
            .filter(|verdict| verdict.effect.is_some())
            .collect();
        let mut rules: Vec<_> = losers.iter().flat_map(|verdict| &verdict.rules).collect();
        rules.sort();
        rules.dedup();
        let mut reasons = Vec::new();
        for rule in rules {
            let hurt = losers.iter().filter(|verdict| verdict.rules.contains(rule));
            let ids: Vec<_> = hurt.map(|verdict| verdict.judge.target.id).collect();
            let whom = if ids.len() == losers.len() { String::new() } else { format!(" ({})", ids.join(", ")) };
            reasons.push(format!("{}{whom}", rule.id()));
        }
        reasons.join(", ")
    }

    fn width_of_words(&self) -> usize {
        let least = word(Some(Effect::Dropped)).len();
        2 + self
            .shown
            .iter()
            .map(|&column| 2 + self.heading(column).len().max(self.share(column).len()).max(least))
            .sum::<usize>()
    }

    fn in_words(&self) -> Table {
        let reasons: Vec<_> = self.snapshot.skills.iter().map(|judged| self.why(judged)).collect();
        let why = if reasons.iter().all(String::is_empty) { None } else { Some("why") };
        let headings: Vec<_> = self.shown.iter().map(|&column| self.heading(column)).collect();
        let headings = ["skill"].into_iter().chain(headings.iter().map(String::as_str)).chain(why);
        let mut table = Table::new(headings).with_paths_in("skill").with_notes_in("why");
        for (judged, reason) in self.snapshot.skills.iter().zip(reasons) {
            let mut row = vec![cell(PLAIN, self.name(judged))];
            for effect in self.shown.iter().map(|&column| judged.verdicts[column].effect) {
                row.push(cell(look(effect), word(effect)));
            }
            table.push(row.into_iter().chain(why.map(|_| cell(DIM, reason))));
        }
        let shares = self.shown.iter().map(|&column| cell(BOLD, self.share(column)));
        table.push([cell(BOLD, TOTALS)].into_iter().chain(shares).chain(why.map(|_| cell(DIM, ""))));
        table
    }

    /// One mark for each target, under a staircase of headings that also gives the totals.
    fn in_marks(&self, style: Style) -> String {
        let headings: Vec<_> =
            self.shown.iter().map(|&column| format!("{} {}", self.heading(column), self.share(column))).collect();
        let stairs_width =
            headings.iter().enumerate().map(|(step, heading)| 2 * step + heading.len()).max().unwrap_or(0);
        let room = style.columns().saturating_sub(stairs_width + 4).max(LEAST_PATH_ROOM);
        let width =
            self.snapshot.skills.iter().map(|judged| text::width(&self.name(judged))).max().unwrap_or(0).min(room);

        let mut text = String::new();
        for (step, heading) in headings.iter().enumerate() {
            text +=
                &format!("  {:width$}  {}{}\n", "", style.paint(DIM, &"│ ".repeat(step)), style.paint(BOLD, heading));
        }
        for judged in &self.snapshot.skills {
            let name = text::shorten_path(&text::printable(&self.name(judged)), width).into_owned();
            text += &format!("  {name}{} ", " ".repeat(width.saturating_sub(text::width(&name))));
            for effect in self.shown.iter().map(|&column| judged.verdicts[column].effect) {
                text += &format!(" {}", style.paint(look(effect), mark(effect)));
            }
            text.push('\n');
            let why = self.why(judged);
            if !why.is_empty() {
                text += &format!("    {}\n", style.fitted().wrap(DIM, &why, 4));
            }
        }
        text + &style.paint(DIM, &format!("{LEGEND}; the figures count the skills that load")) + "\n"
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.shown.iter().any(|&column| !self.target(column).is_observed()) {
            notes.push("* From its docs.".into());
        }
        let hidden = (0..self.snapshot.described.len()).filter(|column| !self.shown.contains(column));
        let content: Vec<_> = hidden
            .map(|column| self.target(column))
            .filter(|target| target.is_widely_used())
            .map(|target| target.id)
            .collect();
        if !content.is_empty() {
            notes.push(format!("Every skill also loads in {}.", content.join(", ")));
        }
        notes
    }
}

fn look(effect: Option<Effect>) -> anstyle::Style {
    match effect {
        None => GREEN,
        Some(Effect::Misread) => YELLOW,
        Some(Effect::Dropped | Effect::Aborts) => RED,
    }
}

fn mark(effect: Option<Effect>) -> &'static str {
    match effect {
        None => "✓",
        Some(Effect::Misread) => "~",
        Some(Effect::Dropped) => "✗",
        Some(Effect::Aborts) => "!",
    }
}
