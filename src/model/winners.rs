//! Gives each name to its first taker, in the way that the runtime settles a clash.

use foldhash::HashMap;

use super::row::{Row, Status};
use crate::targets::ClashPolicy;

/// A name, with the agent or plugin within which it must be unique.
type Name = (Option<String>, String);

/// Who has taken what. Each value is the index of a row.
#[derive(Default)]
struct Takers {
    names: HashMap<Name, usize>,
    /// Only where folders' names come first.
    folders: HashMap<Name, usize>,
    /// By the marketplace's entry and the skill's index.
    files: HashMap<(Option<String>, usize), usize>,
}

/// `rows` are in order of precedence.
pub fn settle(rows: &mut [Row], policy: ClashPolicy) {
    let mut takers = Takers::default();
    let loading: Vec<_> = (0..rows.len()).filter(|&at| rows[at].status == Status::Active).collect();
    if policy == ClashPolicy::FirstFolderWins {
        for &at in &loading {
            takers.folders.entry(folder_name(&rows[at])).or_insert(at);
        }
    }
    for at in loading {
        if let Some(winner) = takers.earlier_copy(&rows[at], at, policy) {
            (rows[at].status, rows[at].clashes_with) = (Status::Shadowed, Some(winner));
            continue;
        }
        let first = takers.take_name(&rows[at], at);
        if first != at {
            lose_name(rows, at, first, policy);
        }
    }
    for at in 0..rows.len() {
        if rows[at].status == Status::Dropped {
            // A copy that would have lost anyway, or that only a broken link hides, changes nothing.
            let replacement = takers.replacement(&rows[at]);
            rows[at].replacement = replacement.filter(|&other| other > at && rows[other].index != rows[at].index);
        }
    }
}

fn folder_name(row: &Row) -> Name {
    if row.site().is_named_by_plugin() {
        return (plugin_of(row), without_prefix(row).to_owned());
    }
    (plugin_of(row), row.site().name.clone())
}

fn without_prefix(row: &Row) -> &str {
    let rest = row.root.plugin.as_ref().and_then(|plugin| row.name.strip_prefix(plugin)?.strip_prefix(':'));
    rest.unwrap_or(&row.name)
}

/// Each entry of a marketplace is installed by itself, whatever its plugin is called.
fn plugin_of(row: &Row) -> Option<String> {
    row.root.entry.clone().or_else(|| row.root.plugin.clone())
}

fn own_name(row: &Row) -> Name {
    (row.root.listing_name().map(Into::into), row.name.clone())
}

impl Takers {
    /// The row that has this one's file or folder name already.
    fn earlier_copy(&mut self, row: &Row, at: usize, policy: ClashPolicy) -> Option<usize> {
        // These runtimes read a file once, however many links lead to it.
        if matches!(policy, ClashPolicy::AllListed | ClashPolicy::FirstFolderWins) {
            let first = *self.files.entry((row.root.entry.clone(), row.index)).or_insert(at);
            if first != at {
                return Some(first);
            }
        }
        if self.folders.is_empty() {
            return None;
        }
        self.folders.get(&folder_name(row)).copied().filter(|&first| first != at)
    }

    /// The row that has this one's name: itself, if the name was free.
    fn take_name(&mut self, row: &Row, at: usize) -> usize {
        if !self.folders.is_empty()
            && let Some(&first) = self.folders.get(&(plugin_of(row), without_prefix(row).to_owned()))
        {
            return first;
        }
        *self.names.entry(own_name(row)).or_insert(at)
    }

    /// The row that has the name of a dropped one.
    fn replacement(&self, row: &Row) -> Option<usize> {
        let by_name = self.names.get(&own_name(row));
        by_name.or_else(|| self.folders.get(&folder_name(row))).copied()
    }
}

fn lose_name(rows: &mut [Row], at: usize, first: usize, policy: ClashPolicy) {
    rows[at].clashes_with = Some(first);
    match policy {
        ClashPolicy::AllListed => {}
        ClashPolicy::FirstFolderWins => {
            let alias = rows[at].verdict().reading.aliases.last().cloned();
            rows[at].name = alias.unwrap_or_else(|| rows[at].site().name.clone());
        }
        ClashPolicy::Race if rows[first].index != rows[at].index => {
            rows[first].status = Status::Contested;
            rows[at].status = Status::Contested;
        }
        ClashPolicy::FirstWins | ClashPolicy::LastInRootWins | ClashPolicy::Race => rows[at].status = Status::Shadowed,
    }
}
