//! A quick scan for what may be a path. It finds too much; the parser has the last word.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::text::Span;

/// The folders that the specification gives a skill.
pub const OWN_FOLDERS: [&str; 3] = ["scripts", "references", "assets"];
const LONGEST_PATH: usize = 300;

/// What a path starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    /// No variable: the page's folder, the skill's, or the user's project.
    Unstated,
    Skill,
    Plugin,
    /// A URL, an absolute path, a placeholder or a variable that is not known.
    Elsewhere,
}

#[derive(Default)]
pub struct Mentions {
    /// What follows `](` or `]:`, but for anchors and the commonest URLs.
    pub destinations: Vec<Span>,
    /// Words that end in `.md`, climb, or pass through a skill's own folders or a root, in order.
    pub paths: Vec<Span>,
}

pub fn scan(text: &str, from: usize) -> Mentions {
    static OPENERS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["](", "]:"].map(Finder::new));
    static PLURAL: LazyLock<Finder> = LazyLock::new(|| Finder::new("s/"));
    static ENDS: LazyLock<[Finder; 2]> = LazyLock::new(|| [".md", "../"].map(Finder::new));
    let bytes = &text.as_bytes()[from..];
    let mut mentions = Mentions::default();
    for at in OPENERS.iter().flat_map(|opener| opener.find_iter(bytes)) {
        let rest = text[from + at + 2..].trim_start_matches(' ');
        if rest.starts_with("https:") || rest.starts_with('#') {
            continue;
        }
        let (rest, ends): (_, &[u8]) = rest.strip_prefix('<').map_or((rest, b") \r\n"), |rest| (rest, b">\n"));
        let length = rest
            .bytes()
            .take(LONGEST_PATH)
            .position(|byte| ends.contains(&byte))
            .or((rest.len() < LONGEST_PATH).then_some(rest.len()));
        mentions.destinations.extend(length.map(|length| crate::text::span_of(text, &rest[..length])));
    }
    let is_known =
        |&at: &usize| OWN_FOLDERS.iter().chain(&["skills"]).any(|folder| bytes[..=at].ends_with(folder.as_bytes()));
    let hits = PLURAL.find_iter(bytes).filter(is_known).chain(ENDS.iter().flat_map(|finder| finder.find_iter(bytes)));
    mentions.paths = hits.filter_map(|at| word_at(text, from + at)).collect();
    mentions.paths.sort_unstable_by_key(|span| span.start);
    mentions.paths.dedup();
    mentions
}

/// The path-like word around `at`, without the punctuation that ends a sentence.
pub fn word_at(text: &str, at: usize) -> Option<Span> {
    let ends = |byte: &u8| {
        matches!(
            byte,
            0..=b' ' | b'"' | b'\'' | b'`' | b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'|' | b',' | b';' | b'='
        )
    };
    let bytes = text.as_bytes();
    let start = at - bytes[..at].iter().rev().take(LONGEST_PATH).take_while(|byte| !ends(byte)).count();
    let end = at + bytes[at..].iter().take(LONGEST_PATH).take_while(|byte| !ends(byte)).count();
    let word = (end - start < LONGEST_PATH).then(|| &text[start..end])?;
    let word =
        word.strip_prefix("**").and_then(|word| word.trim_end_matches([':', '.']).strip_suffix("**")).unwrap_or(word);
    Some(crate::text::span_of(text, word.trim_start_matches('@').trim_end_matches(['.', ':', '!', '?'])))
}

/// Splits a known variable off the front of a path.
pub fn split_base(path: &str) -> (Base, &str) {
    if !path.starts_with(['$', '{']) {
        let is_elsewhere =
            path.starts_with(['/', '~', '#', '\\']) || path.split('/').next().is_some_and(|first| first.contains(':'));
        return (if is_elsewhere { Base::Elsewhere } else { Base::Unstated }, path);
    }
    let (variable, rest) = path.split_once('/').unwrap_or((path, ""));
    match variable.trim_matches(['$', '{', '}']) {
        "SKILL_DIR" | "CLAUDE_SKILL_DIR" | "baseDir" => (Base::Skill, rest),
        "CLAUDE_PLUGIN_ROOT" => (Base::Plugin, rest),
        _ => (Base::Elsewhere, path),
    }
}
