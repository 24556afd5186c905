//! `mirror-drift`: two roots that hold copies of the same skills, and a skill whose copies have come apart.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;
use crate::discover::{Root, Skill};
use crate::model::Snapshot;
use crate::rule::Rule;
use crate::system::{Files, SKILL_FILE};
use crate::targets::{Scope, Target};
use crate::text::{self, code};
use crate::{parallel, paths};

/// Fewer copies than this that agree may be chance, or a skill that was forked on purpose.
const LEAST_IN_STEP: usize = 2;
/// More copies than this that differ, if they are over a quarter of all, were each adapted to a runtime.
const MOST_BY_MISTAKE: usize = 5;

/// A root's skills' indexes, by folder name.
type Side = BTreeMap<String, usize>;

pub fn check(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut by_project = BTreeMap::<&Path, Vec<&Root>>::new();
    for root in snapshot.roots.iter().map(|whole| &*whole.root) {
        if root.scope == Scope::Project && root.readers.iter().any(|reader| reader.rule.is_some()) {
            by_project.entry(&root.project).or_default().push(root);
        }
    }
    let mut diagnostics = Vec::new();
    // A copy that differs from two others is still one fault.
    let mut reported = BTreeSet::new();
    for roots in by_project.values().filter(|roots| roots.len() > 1) {
        let sides: Vec<_> = roots.iter().map(|root| side(snapshot, root)).collect();
        for (at, first) in sides.iter().enumerate() {
            for second in &sides[at + 1..] {
                let drifted = drifted(snapshot, first, second).into_iter();
                diagnostics.extend(
                    drifted
                        .filter(|(name, _)| reported.insert((&roots[0].project, name.to_string())))
                        .map(|(_, found)| found),
                );
            }
        }
    }
    diagnostics
}

fn side(snapshot: &Snapshot, root: &Root) -> Side {
    let mut skills = BTreeMap::new();
    for index in snapshot.indexes_in(&root.path) {
        let judged = &snapshot.skills[index];
        let sites = judged.skill.sites.iter().filter(|site| site.folder.parent() == Some(&root.path));
        if !judged.is_outside {
            skills.extend(sites.map(|site| (site.name.clone(), index)));
        }
    }
    skills
}

/// Nothing unless most of the smaller root's skills are in both, and most of those agree.
fn drifted<'a>(snapshot: &Snapshot, first: &'a Side, second: &Side) -> Vec<(&'a str, Diagnostic)> {
    let pairs: Vec<_> = first.iter().filter_map(|(name, &left)| Some((name, left, *second.get(name)?))).collect();
    if pairs.len() <= LEAST_IN_STEP || 2 * pairs.len() <= first.len().min(second.len()) {
        return Vec::new();
    }
    let differences = parallel::map(&pairs, |&(_, left, right)| {
        if left == right {
            return None;
        }
        difference(&snapshot.skills[left].skill, &snapshot.skills[right].skill, &snapshot.files)
    });
    let in_step = differences.iter().filter(|difference| difference.is_none()).count();
    if in_step < LEAST_IN_STEP || 2 * in_step <= pairs.len() {
        return Vec::new();
    }
    let apart = pairs.len() - in_step;
    let are_adapted = apart > MOST_BY_MISTAKE && 4 * apart > pairs.len();
    let mut diagnostics = Vec::new();
    for (&(name, left, right), difference) in pairs.iter().zip(differences) {
        if let Some(difference) = difference
            && !is_shadowing(snapshot, left, right)
        {
            let found = describe(snapshot, left, right, &difference);
            diagnostics.push((name.as_str(), if are_adapted { found.into_advice() } else { found }));
        }
    }
    diagnostics
}

/// Where one runtime reads both copies, `skill-shadowed` says which it uses.
fn is_shadowing(snapshot: &Snapshot, left: usize, right: usize) -> bool {
    let mut rows = snapshot.rows_of(left).chain(snapshot.rows_of(right));
    rows.any(|(_, row)| row.loses_to_other_text())
}

fn describe(snapshot: &Snapshot, left: usize, right: usize, difference: &str) -> Diagnostic {
    let (other, skill) = (&snapshot.skills[left].skill, &snapshot.skills[right].skill);
    let other = snapshot.files.display(&other.folder);
    let message = format!("this copy differs from {other}, so agents get different skills: {difference}");
    let help = "copy the newer over the older, or make one a link to the other";
    Diagnostic {
        skill: Some(skill.folder.clone()),
        ..Diagnostic::new(Rule::MirrorDrift, message, help).in_file(&skill.file)
    }
}

/// How the `own` copy differs from the `other`, in a few words.
fn difference(other: &Skill, own: &Skill, files: &Files) -> Option<String> {
    let (other_files, own_files) = (shared_files(other), shared_files(own));
    let mut parts = Vec::new();
    parts.extend(skill_file_difference(other, own, files));
    let changed = own_files.intersection(&other_files).filter(|name| *name != Path::new(SKILL_FILE));
    let changed = changed.filter(|name| !are_alike(&other.folder.join(name), &own.folder.join(name), files));
    parts.extend(some_files(changed).map(|names| format!("the text of {names}")));
    parts.extend(some_files(own_files.difference(&other_files)).map(|names| format!("only this one has {names}")));
    parts.extend(some_files(other_files.difference(&own_files)).map(|names| format!("this one lacks {names}")));
    if parts.is_empty() { None } else { Some(parts.join("; ")) }
}

/// The files that a copy would have, by their paths from the skill's folder.
fn shared_files(skill: &Skill) -> BTreeSet<PathBuf> {
    let mut names = BTreeSet::new();
    for (name, entry) in skill.contents.own_entries(Path::new("")) {
        // `agents/` holds one runtime's own settings for the skill.
        let is_aside = name.starts_with("agents")
            || name.iter().any(|part| part == "__pycache__" || part.as_encoded_bytes().starts_with(b"."));
        if entry.is_file() && !is_aside && !skill.context.ignores_below(&skill.folder.join(&name), &skill.folder) {
            names.insert(name);
        }
    }
    names
}

fn some_files<'a>(mut names: impl Iterator<Item = &'a PathBuf>) -> Option<String> {
    let first = code(&paths::relative(names.next()?, Path::new("")));
    Some(match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    })
}

/// Other keys are left out, since each runtime has its own.
fn skill_file_difference(other: &Skill, own: &Skill, files: &Files) -> Option<String> {
    let (other, own) = (files.read_listed(&other.file).ok()?, files.read_listed(&own.file).ok()?);
    if other == own {
        return None;
    }
    let [other, own] = [other, own].map(crate::document::Document::from_bytes);
    let [(other_description, other_body), (own_description, own_body)] = [&other, &own].map(|document| {
        let meaning = crate::frontmatter::Meaning::of(document, &[]);
        (meaning.description.clone().unwrap_or_default(), meaning.body_start())
    });
    let mut parts = Vec::new();
    if !neutral_words(&other_description).eq(neutral_words(&own_description)) {
        parts.push("the description".to_owned());
    }
    if let Some(at) = first_difference(&other.text[other_body..], &own.text[own_body..]) {
        parts.push(format!("the body from line {}", text::Cursor::new(&own.text).seek(own_body + at).line));
    }
    if parts.is_empty() { None } else { Some(parts.join(" and ")) }
}

fn are_alike(other: &Path, own: &Path, files: &Files) -> bool {
    let (Ok(other), Ok(own)) = (files.read(other), files.read(own)) else { return true };
    if other == own {
        return true;
    }
    match (str::from_utf8(&other), str::from_utf8(&own)) {
        (Ok(other), Ok(own)) => first_difference(other, own).is_none(),
        _ => false,
    }
}

/// The offset in `own` of the first word that the `other` text does not have there.
fn first_difference(other: &str, own: &str) -> Option<usize> {
    let mut other_words = neutral_words(other);
    match neutral_words(own).find(|word| other_words.next() != Some(word)) {
        Some(word) => Some(text::span_of(own, word).start),
        None => other_words.next().map(|_| own.trim_end().len()),
    }
}

/// The words that name no runtime. A mirror is often made with each runtime's name and paths put in.
fn neutral_words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|word| !word.split(|c: char| !c.is_ascii_alphabetic()).any(names_runtime))
}

fn names_runtime(word: &str) -> bool {
    let mut parts = Target::runtimes().flat_map(|target| target.id.split('-')).chain(["agent", "agents", "github"]);
    parts.any(|part| part.eq_ignore_ascii_case(word))
}
