//! Gives each name to its first taker, in the way that the runtime settles a clash.

use std::collections::HashMap;

use super::{Row, Status};
use crate::targets::Clash;

/// `rows` are in order of precedence.
pub fn settle(rows: &mut [Row], clash: Clash) {
    let (mut names, mut folders, mut real_files) = (HashMap::new(), HashMap::new(), HashMap::new());
    let loading: Vec<_> = (0..rows.len()).filter(|&at| rows[at].status == Status::Active).collect();
    for &at in loading.iter().filter(|_| clash == Clash::FirstFolderWins) {
        folders.entry((rows[at].root.plugin.as_deref(), rows[at].site.name())).or_insert(at);
    }
    let mut racing = Vec::new();
    for at in loading {
        let Row { root, site, verdict, index, .. } = rows[at];
        let folder_called = |name| folders.get(&(root.plugin.as_deref(), name)).copied();
        // Codex and Claude Code read a file once, however many links lead to it.
        let reads_once = matches!(clash, Clash::AllListed | Clash::FirstFolderWins);
        let same_file = reads_once.then(|| *real_files.entry(index).or_insert(at));
        if let Some(winner) = same_file.into_iter().chain(folder_called(site.name())).find(|&winner| winner != at) {
            (rows[at].status, rows[at].rival) = (Status::Shadowed, Some(winner));
            continue;
        }
        let name = &*verdict.reading.name;
        let first =
            folder_called(name.into()).unwrap_or_else(|| *names.entry((root.agent.as_deref(), name)).or_insert(at));
        if first == at {
            continue;
        }
        rows[at].rival = Some(first);
        match clash {
            Clash::AllListed => {}
            Clash::FirstFolderWins => rows[at].name = verdict.reading.aliases.last().map_or(site.name(), Into::into),
            Clash::Race if rows[first].index != index => racing.extend([first, at]),
            Clash::FirstWins | Clash::Race => rows[at].status = Status::Shadowed,
        }
    }
    for at in racing {
        rows[at].status = Status::Contested;
    }
    for at in 0..rows.len() {
        let Row { root, site, index, status: Status::Dropped, .. } = rows[at] else { continue };
        let heir = names
            .get(&(root.agent.as_deref(), &*site.name()))
            .copied()
            .or(folders.get(&(root.plugin.as_deref(), site.name())).copied());
        // A copy that would have lost anyway, or that only a broken link hides, changes nothing.
        rows[at].fallback = heir.filter(|&heir| heir > at && rows[heir].index != index);
    }
}
