//! Which skill of the base became which skill of the head.

use std::collections::{HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use crate::document::{Document, FENCE};
use crate::model::{Judged, Snapshot};
use crate::{parallel, paths};

/// A line that more skills than this have is boilerplate, and tells nothing of which became which.
const COMMON_LINE: usize = 32;

/// One skill of one snapshot.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub snapshot: &'a Snapshot,
    pub index: usize,
}

impl<'a> Version<'a> {
    pub fn judged(self) -> &'a Judged {
        &self.snapshot.skills[self.index]
    }

    pub fn folder(self) -> &'a Path {
        &self.judged().skill.folder
    }

    /// The name that its first judge gives it, or else its folder's.
    pub fn name(self) -> String {
        let judged = self.judged();
        let mut names = judged.verdicts.iter().map(|verdict| verdict.reading.name.trim());
        match names.find(|name| !name.is_empty()) {
            Some(name) if !judged.is_outside => name.to_owned(),
            _ => judged.skill.site().name.clone(),
        }
    }

    /// `None` if it cannot be read, or may not be quoted.
    pub fn document(self) -> Option<Document> {
        self.snapshot.files.read(&self.judged().skill.file).ok().map(Document::from_bytes)
    }
}

pub struct Pairs<'a> {
    pub kept: Vec<(Version<'a>, Version<'a>)>,
    pub removed: Vec<Version<'a>>,
    pub added: Vec<Version<'a>>,
}

impl<'a> Pairs<'a> {
    pub fn of(base: &'a Snapshot, head: &'a Snapshot) -> Self {
        let mut pairs = Self { kept: Vec::new(), removed: versions(base), added: versions(head) };
        pairs.match_by(|skill| skill.judged().skill.file.as_os_str());
        pairs.match_by(|skill| skill.folder().as_os_str());
        // A skill that is still there was copied, or was left out of this check. It has not moved.
        let (stayed, gone) = pairs.removed.into_iter().partition(|old| is_still_there(*old, head));
        pairs.removed = gone;
        if !pairs.removed.is_empty() && !pairs.added.is_empty() {
            pairs.match_by(|skill| (skill.name(), skill.document().map(|document| document.text)));
            pairs.match_by(Version::name);
            pairs.match_similar();
        }
        pairs.removed.extend::<Vec<_>>(stayed);
        pairs
    }

    /// The new folder of each skill that has moved, by its old one.
    pub fn moves(&self) -> HashMap<&'a Path, &'a Path> {
        self.kept.iter().map(|(old, new)| (old.folder(), new.folder())).filter(|(old, new)| old != new).collect()
    }

    /// Skills with one key are paired in path order.
    fn match_by<K: Eq + Hash>(&mut self, key: impl Fn(Version<'a>) -> K) {
        let mut waiting = HashMap::<K, VecDeque<usize>>::new();
        for (at, &old) in self.removed.iter().enumerate() {
            waiting.entry(key(old)).or_default().push_back(at);
        }
        let found = self.added.iter().enumerate();
        let matches = found.filter_map(|(at, &new)| Some((waiting.get_mut(&key(new))?.pop_front()?, at))).collect();
        self.keep(matches);
    }

    /// As in git, a file that keeps half of its text has been renamed. The most alike are paired first.
    fn match_similar(&mut self) {
        let (old_lines, new_lines) = (parallel::map(&self.removed, lines), parallel::map(&self.added, lines));
        let mut owners = HashMap::<&str, Vec<usize>>::new();
        for (old, lines) in old_lines.iter().enumerate() {
            lines.iter().for_each(|line| owners.entry(line).or_default().push(old));
        }
        owners.retain(|_, owners| owners.len() <= COMMON_LINE);
        let old_sizes: Vec<_> = old_lines.iter().map(size).collect();
        let mut candidates = Vec::new();
        for (new, lines) in new_lines.iter().enumerate() {
            let new_size = size(lines);
            for (old, shared) in shared_bytes(lines, &owners) {
                let percent = shared * 100 / old_sizes[old].max(new_size);
                let is_beside = self.removed[old].folder().parent() == self.added[new].folder().parent();
                if percent >= least_percent(self.removed[old], self.added[new]) {
                    candidates.push((100 - percent, !is_beside, old, new));
                }
            }
        }
        candidates.sort_unstable();
        let (mut old_taken, mut new_taken, mut matches) = (HashSet::new(), HashSet::new(), Vec::new());
        for (.., old, new) in candidates {
            if !old_taken.contains(&old) && new_taken.insert(new) {
                old_taken.insert(old);
                matches.push((old, new));
            }
        }
        self.keep(matches);
    }

    /// `matches` are indexes into `removed` and `added`.
    fn keep(&mut self, matches: Vec<(usize, usize)>) {
        self.kept.extend(matches.iter().map(|&(old, new)| (self.removed[old], self.added[new])));
        let (old, new) = matches.into_iter().unzip();
        self.removed = without(&self.removed, &old);
        self.added = without(&self.added, &new);
    }
}

fn versions(snapshot: &Snapshot) -> Vec<Version<'_>> {
    let all = (0..snapshot.skills.len()).map(|index| Version { snapshot, index });
    all.filter(|version| version.judged().skill.is_meant()).collect()
}

fn is_still_there(old: Version, head: &Snapshot) -> bool {
    let file = &old.judged().skill.file;
    head.files.is_file(file) && head.files.real(file) == *file
}

/// Less of the text need be left where a name has only gained or lost a prefix or a suffix.
fn least_percent(old: Version, new: Version) -> usize {
    let (old, new) = (paths::name_of(old.folder()), paths::name_of(new.folder()));
    if extends(&old, &new) || extends(&new, &old) { 15 } else { 50 }
}

fn extends(long: &str, short: &str) -> bool {
    long.strip_prefix(short).is_some_and(|rest| rest.starts_with(['-', '_']))
        || long.strip_suffix(short).is_some_and(|rest| rest.ends_with(['-', '_']))
}

fn without<'a>(versions: &[Version<'a>], taken: &HashSet<usize>) -> Vec<Version<'a>> {
    versions.iter().enumerate().filter(|(at, _)| !taken.contains(at)).map(|(_, version)| *version).collect()
}

/// Its distinct lines, without those that every skill has or that a rename changes.
fn lines(skill: &Version) -> HashSet<String> {
    let text = skill.document().map(|document| document.text).unwrap_or_default();
    let lines = text.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && *line != FENCE && !line.starts_with("name:")).map(str::to_owned).collect()
}

fn size(lines: &HashSet<String>) -> usize {
    lines.iter().map(String::len).sum()
}

fn shared_bytes(lines: &HashSet<String>, owners: &HashMap<&str, Vec<usize>>) -> HashMap<usize, usize> {
    let mut shared = HashMap::new();
    for line in lines {
        for &owner in owners.get(line.as_str()).into_iter().flatten() {
            *shared.entry(owner).or_default() += line.len();
        }
    }
    shared
}

/// Where a path of the base is in the head.
pub fn moved(path: &Path, moves: &HashMap<&Path, &Path>) -> PathBuf {
    for folder in path.ancestors() {
        if let (Some(new), Ok(rest)) = (moves.get(folder), path.strip_prefix(folder)) {
            return paths::normalize(&new.join(rest));
        }
    }
    path.to_owned()
}
