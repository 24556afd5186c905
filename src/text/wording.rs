//! The pieces that messages are made of.

use std::borrow::Cow;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::printable::is_plain_ascii;

/// At most `most` characters, with an ellipsis where more were cut.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A path in at most `room` columns. It loses its middle, since its ends say most.
pub fn shorten_path(path: &str, room: usize) -> Cow<'_, str> {
    if width(path) <= room {
        return path.into();
    }
    let name = path.rsplit('/').next().unwrap_or(path);
    let end_room = (width(name) + 1).clamp(room / 2, room.saturating_sub(4).max(room / 2));
    let end: Vec<_> = within(path.chars().rev(), end_room).collect();
    let start = within(path.chars(), room.saturating_sub(end_room + 1));
    start.chain(['…']).chain(end.into_iter().rev()).collect::<String>().into()
}

/// How many columns of a terminal the text takes.
pub fn width(text: &str) -> usize {
    if is_plain_ascii(text) { text.len() } else { text.width() }
}

/// As many of the characters as fit in `room` columns.
fn within(characters: impl Iterator<Item = char>, room: usize) -> impl Iterator<Item = char> {
    let mut used = 0;
    characters.take_while(move |c| {
        used += c.width().unwrap_or(0);
        used <= room
    })
}

/// A user's text as a message quotes it.
pub fn code(text: &str) -> String {
    format!("`{}`", clip(text, 70))
}

/// `12345` as `12,345`.
pub fn number(value: usize) -> String {
    match value {
        ..1000 => value.to_string(),
        _ => format!("{},{:03}", number(value / 1000), value % 1000),
    }
}

/// `1 skill`, `2 skills`.
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

/// The candidate most like `word`, if any is like it at all.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(word, candidate), candidate));
    let best = scored.max_by(|left, right| left.0.total_cmp(&right.0));
    best.filter(|(score, _)| *score > 0.7).map(|(_, candidate)| candidate)
}

/// The complaint about a word that is none of `candidates`.
pub fn unknown<'a>(kind: &str, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    match nearest(word, candidates) {
        Some(near) => format!("unknown {kind} {}; did you mean `{near}`?", code(word)),
        None => format!("unknown {kind} {}", code(word)),
    }
}
