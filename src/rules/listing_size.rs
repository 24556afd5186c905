//! `catalog-too-large`: skills that lose their description or their place in the listing, and what a listing costs.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::diagnostic::Diagnostic;
use crate::model::{Resolution, Snapshot};
use crate::rule::{Rule, Severity};
use crate::targets::listing::{Budget, Entry, Listing, Reason, Source, State};
use crate::text::{code, count, number};

/// Skills that a message names. It counts the rest.
const NAMED: usize = 8;
const LARGEST: usize = 3;

/// A warning for each budget that is spent. Else, one piece of advice for a project, however many runtimes read it.
pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let mut told = HashSet::new();
    let (budgeted, others): (Vec<_>, Vec<_>) =
        snapshot.whole_resolutions().partition(|found| found.target.has_budget());
    for resolution in budgeted.into_iter().chain(others) {
        let Some(row) = resolution.leading_row() else { continue };
        let found = if resolution.target.has_budget() {
            resolution.listings().find_map(|(_, listing)| over_budget(resolution, listing))
        } else if told.contains(&row.root.project) {
            None
        } else {
            costly(resolution, row.skill().context.config.thresholds.catalog_tokens)
        };
        if let Some(diagnostic) = found {
            told.insert(&row.root.project);
            diagnostics.push(diagnostic);
        }
    }
    diagnostics
}

fn skills(listing: &Listing) -> impl Iterator<Item = &Entry> {
    listing.entries.iter().filter(|entry| matches!(entry.source, Source::Skill(_)))
}

fn over_budget(resolution: &Resolution, listing: &Listing) -> Option<Diagnostic> {
    let budget = listing.budget.as_ref()?;
    let mut losers: Vec<_> = skills(listing).filter(|entry| entry.reason == Some(Reason::Budget)).collect();
    // Where some are left out, that the rest have no description is the lesser loss.
    if losers.iter().any(|entry| entry.state == State::Omitted) {
        losers.retain(|entry| entry.state == State::Omitted);
    }
    let (first, amount) = (losers.first()?, count(losers.len(), "skill"));
    let loss = match first.state {
        State::Omitted => format!("leaves {amount} out of its listing"),
        _ if losers.iter().all(|entry| entry.state == State::NameOnly) => format!("lists {amount} with no description"),
        _ => format!("cuts short the description of {amount}"),
    };
    let message = format!(
        "{} {loss}, as the listing needs {} and its budget is {} ({}): {}",
        resolution.target.id,
        count(budget.needed, budget.unit),
        number(budget.limit),
        budget.origin,
        names(&losers)
    );
    let help = format!(
        "remove {} by shortening descriptions or dropping skills, the largest being {}; or {}",
        excess(budget),
        largest(listing.entries.iter().filter(|entry| entry.source != Source::Bundled), |entry| entry.cost),
        budget.remedy
    );
    Some(in_root_of(first, resolution, Diagnostic::new(Rule::CatalogTooLarge, message, help)))
}

fn excess(budget: &Budget) -> String {
    let units = budget.needed.saturating_sub(budget.limit);
    if budget.characters_per_unit == 1 {
        return count(units, budget.unit);
    }
    format!("{} (about {})", count(units, budget.unit), count(units * budget.characters_per_unit, "character"))
}

fn names(entries: &[&Entry]) -> String {
    let named: Vec<_> = entries.iter().take(NAMED).map(|entry| code(&entry.name)).collect();
    if entries.len() <= NAMED {
        return named.join(", ");
    }
    format!("{} and {} more (see `skillsure resolve`)", named.join(", "), number(entries.len() - NAMED))
}

fn largest<'a>(entries: impl Iterator<Item = &'a Entry>, size: fn(&Entry) -> usize) -> String {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_cached_key(|entry| Reverse(size(entry)));
    let named = entries.iter().take(LARGEST).map(|entry| format!("{} ({})", code(&entry.name), number(size(entry))));
    named.collect::<Vec<_>>().join(", ")
}

/// Each agent has a listing of its own, and the largest is judged.
fn costly(resolution: &Resolution, most_tokens: usize) -> Option<Diagnostic> {
    let sized = resolution
        .listings()
        .map(|(_, listing)| (skills(listing).map(Entry::estimated_tokens).sum::<usize>(), listing));
    let (total, listing) = sized.max_by_key(|(total, _)| *total)?;
    if total <= most_tokens {
        return None;
    }
    let message = format!(
        "the names and descriptions of {} take about {} tokens (estimated) of every prompt",
        count(skills(listing).filter(|entry| entry.is_sent()).count(), "skill"),
        number(total)
    );
    let help = format!(
        "aim for {}: remove skills or shorten descriptions, the longest being {}",
        number(most_tokens),
        largest(skills(listing), Entry::estimated_tokens)
    );
    let advice = Diagnostic { severity: Severity::Advice, ..Diagnostic::new(Rule::CatalogTooLarge, message, help) };
    Some(in_root_of(skills(listing).min_by_key(|entry| Reverse(entry.estimated_tokens()))?, resolution, advice))
}

fn in_root_of(entry: &Entry, resolution: &Resolution, diagnostic: Diagnostic) -> Diagnostic {
    let Source::Skill(row) = entry.source else { return diagnostic };
    diagnostic.in_file(&resolution.rows[row].root.path)
}
