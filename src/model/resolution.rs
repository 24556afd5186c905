//! Which copy of each name one runtime ends up with in one project.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::row::{Row, Status};
use super::winners;
use crate::discover::Skill;
use crate::rule::Rule;
use crate::system::Files;
use crate::targets::listing::Listing;
use crate::targets::{ClashPolicy, Effect, Target, Withheld};
use crate::{parallel, text};

pub struct Resolution {
    pub target: &'static Target,
    /// Why the target loads nothing at all.
    pub aborts: Option<String>,
    /// By agent and name, the winning copy first.
    pub rows: Vec<Row>,
    pub(super) files: Files,
    /// `None` where the home directory is not read.
    pub(super) home: Option<PathBuf>,
    pub(super) listings: OnceLock<Listings>,
}

pub(super) struct Listings {
    pub by_agent: Vec<(Option<String>, Listing)>,
    /// For each row, the indexes of its listing and of its entry there.
    pub of_rows: Vec<Option<(usize, usize)>>,
}

impl Resolution {
    pub(super) fn new(target: &'static Target, mut rows: Vec<Row>, home: Option<&Path>, files: &Files) -> Self {
        rows.iter_mut().filter(|row| row.is_loaded()).for_each(|row| withhold(row, target, files));
        rows.sort_by(|left, right| precedence(target, left, right));
        if let Some(most) = target.reach.most_skills {
            drop_past_limit(&mut rows, most);
        }
        if target.clash == ClashPolicy::LastInRootWins {
            rows.chunk_by_mut(have_same_root).for_each(<[Row]>::reverse);
        }
        winners::settle(&mut rows, target.clash);
        mark_mirrors(&mut rows, files);
        for row in rows.iter_mut().filter(|row| row.judged.is_outside) {
            row.name = row.site().name.clone();
        }
        let fatal = rows.iter().find(|row| row.verdict().effect == Some(Effect::Aborts));
        let cause = fatal.map(|row| (row.verdict().rules.first().copied(), row.site().file()));
        let mut resolution = Self {
            target,
            aborts: None,
            rows: sorted_by_name(rows),
            files: files.clone(),
            home: home.map(Path::to_owned),
            listings: OnceLock::new(),
        };
        if let Some((rule, file)) = cause {
            resolution.abort(rule, &file, files);
        }
        resolution
    }

    /// `rule` names what is wrong in `file`.
    pub(super) fn abort(&mut self, rule: Option<Rule>, file: &Path, files: &Files) {
        self.aborts.get_or_insert_with(|| format!("{} in {}", rule.map_or("a fault", Rule::id), files.display(file)));
        for row in &mut self.rows {
            (row.status, row.replacement) = (Status::Dropped, None);
        }
    }

    /// The copy that a shadowed row loses to.
    pub fn shadowed_by(&self, row: &Row) -> Option<&Row> {
        if row.status != Status::Shadowed {
            return None;
        }
        row.clashes_with.map(|winner| &self.rows[winner])
    }

    /// Why a row is not simply active, in a few words.
    pub fn why(&self, row: &Row, files: &Files) -> String {
        if let Some(winner) = self.shadowed_by(row) {
            let sameness = if row.is_mirror { ", the same text" } else { "" };
            return format!("by {}{sameness}", files.display_briefly(&winner.site().folder));
        }
        match &row.withheld {
            Some(Withheld::ByChoice(phrase)) => return (*phrase).into(),
            Some(Withheld::ReplacedBy(command)) => return format!("by {}", files.display(command)),
            Some(Withheld::AnsweredBy(command)) => return format!("a call finds {}", files.display(command)),
            None => {}
        }
        let verdict = row.verdict();
        let rules = verdict.rules.iter().map(|rule| rule.id()).collect::<Vec<_>>().join(", ");
        match row.status {
            Status::Dropped if row.is_past_limit => "too many skills in this root".into(),
            Status::Dropped if verdict.effect < Some(Effect::Dropped) => format!("{} aborts", self.target.id),
            Status::Contested => "any copy may win".into(),
            Status::Conditional => self.target.why_conditional.into(),
            _ if verdict.effect == Some(Effect::Misread) => format!("misread: {rules}"),
            _ => rules,
        }
    }
}

fn withhold(row: &mut Row, target: &Target, files: &Files) {
    let Some(withholds) = target.withholds else { return };
    row.withheld = withholds(&row.loaded(), files);
    match row.withheld {
        Some(Withheld::ByChoice(_)) => row.status = Status::Dropped,
        Some(Withheld::ReplacedBy(_)) => row.status = Status::Shadowed,
        Some(Withheld::AnsweredBy(_)) | None => {}
    }
}

fn precedence(target: &Target, left: &Row, right: &Row) -> Ordering {
    let [left_rank, right_rank] = [left, right].map(|row| row.root.reader(target).map(|reader| reader.rank));
    let [left_place, right_place] =
        [left, right].map(|row| row.skill().searched_by(&row.verdict().judge).map(|searched| searched.placement));
    let by_rank = (left_rank, left_place).cmp(&(right_rank, right_place));
    by_rank.then_with(|| target.reach.order.compare(&left.site().folder, &right.site().folder))
}

fn have_same_root(left: &Row, right: &Row) -> bool {
    left.root.path == right.root.path
}

/// `rows` are in the order of loading. Those that fail to load do not count.
fn drop_past_limit(rows: &mut [Row], most: usize) {
    for in_root in rows.chunk_by_mut(have_same_root) {
        for row in in_root.iter_mut().filter(|row| row.is_loaded()).skip(most) {
            (row.status, row.is_past_limit) = (Status::Dropped, true);
        }
    }
}

fn mark_mirrors(rows: &mut [Row], files: &Files) {
    let clashing: Vec<_> = rows.iter().enumerate().filter_map(|(at, row)| Some((at, row.clashes_with?))).collect();
    let same = parallel::map(&clashing, |&(at, other)| have_same_text(rows[at].skill(), rows[other].skill(), files));
    for ((at, _), is_same) in clashing.into_iter().zip(same) {
        rows[at].is_mirror = is_same;
    }
}

/// Line ends, and white space at the file's end, make no difference.
fn have_same_text(left: &Skill, right: &Skill, files: &Files) -> bool {
    if std::ptr::eq(left, right) {
        return true;
    }
    let (Ok(left), Ok(right)) = (files.read_listed(&left.file), files.read_listed(&right.file)) else { return false };
    left == right || text::decode(left).0.trim_end().lines().eq(text::decode(right).0.trim_end().lines())
}

/// The rows in the order of output, with their references to each other kept true.
fn sorted_by_name(rows: Vec<Row>) -> Vec<Row> {
    let mut numbered: Vec<_> = rows.into_iter().enumerate().collect();
    numbered.sort_by(|(_, left), (_, right)| (&left.root.agent, &left.name).cmp(&(&right.root.agent, &right.name)));
    let mut new_index = vec![0; numbered.len()];
    for (new, (old, _)) in numbered.iter().enumerate() {
        new_index[*old] = new;
    }
    let mut rows: Vec<_> = numbered.into_iter().map(|(_, row)| row).collect();
    for row in &mut rows {
        row.clashes_with = row.clashes_with.map(|old| new_index[old]);
        row.replacement = row.replacement.map(|old| new_index[old]);
    }
    rows
}
