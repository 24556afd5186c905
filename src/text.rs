//! Small operations on text: spans, lines, positions and safe display.

use std::borrow::Cow;
use std::fmt::Write;

/// A range of bytes in a text.
pub type Span = std::ops::Range<usize>;

pub const BOM: char = '\u{feff}';

/// A line without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
}

impl<'a> Line<'a> {
    /// The line that holds `offset`.
    pub fn at(text: &'a str, offset: usize) -> Self {
        let start = memchr::memrchr(b'\n', &text.as_bytes()[..offset]).map_or(0, |at| at + 1);
        Self::starting(text, start)
    }

    fn starting(text: &'a str, start: usize) -> Self {
        let rest = &text[start..];
        let (line, next) = match memchr::memchr(b'\n', rest.as_bytes()) {
            Some(end) => (&rest[..end], start + end + 1),
            None => (rest, text.len()),
        };
        Self { text: line.strip_suffix('\r').unwrap_or(line), start, next }
    }

    pub fn span(&self) -> Span {
        self.start..self.start + self.text.len()
    }

    /// The number of spaces and tabs that the line starts with.
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// The lines of `text` from the offset `from`, which end in LF or CRLF.
pub fn lines(text: &str, from: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    let line = move |start: usize| (start < text.len()).then(|| Line::starting(text, start));
    std::iter::successors(line(from), move |previous| line(previous.next))
}

/// The text on either side of `span` within its line, cut so that a huge line costs nothing more.
pub fn around<'a>(text: &'a str, span: &Span) -> (&'a str, &'a str) {
    const REACH: usize = 300;
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    (before.rsplit('\n').next().unwrap_or_default(), after.split(['\n', '\r']).next().unwrap_or_default())
}

/// What follows the last full stop.
pub fn last_sentence(text: &str) -> &str {
    text.rsplit(". ").next().unwrap_or_default()
}

/// Where `part`, a slice of `text`, lies in it.
pub fn span_of(text: &str, part: &str) -> Span {
    let start = part.as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.len()
}

/// The line end that the text's first line has.
pub fn line_end(text: &str) -> &'static str {
    let first = Line::starting(text, 0);
    if first.next - first.text.len() == 2 { "\r\n" } else { "\n" }
}

/// The offsets of `needle` in `text`.
pub fn find_all<'a>(text: &'a str, needle: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memmem::find_iter(text.as_bytes(), needle)
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Turns offsets into positions, at the cost of the distance from the last one.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    offset: usize,
    position: Position,
    width: fn(&str) -> usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::counting(text, |part| part.chars().count())
    }

    /// A cursor that measures columns with `width`.
    pub fn counting(text: &'a str, width: fn(&str) -> usize) -> Self {
        Self { text, offset: 0, position: Position { line: 1, column: 1 }, width }
    }

    pub fn seek(&mut self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let backwards = offset < self.offset;
        let passed = &self.text[offset.min(self.offset)..offset.max(self.offset)];
        let breaks = memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        let step = |from: usize, by: usize| if backwards { from - by } else { from + by };
        self.position.line = step(self.position.line, breaks);
        self.position.column = match breaks {
            0 => step(self.position.column, (self.width)(passed)),
            _ => 1 + (self.width)(self.text[..offset].rsplit('\n').next().unwrap_or_default()),
        };
        self.offset = offset;
        self.position
    }

    pub fn region(&mut self, span: &Span) -> (Position, Position) {
        (self.seek(span.start), self.clone().seek(span.end))
    }
}

/// Whether a character could move the cursor, reorder text or hide it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | BOM | '\u{e0000}'..='\u{e007f}')
}

/// Whether the text is all visible ASCII and spaces. With no early exit, the loop is vectorised.
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte))
}

/// The text on one line, with unprintable characters written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    printable_keeping(text, &[])
}

/// As [`printable`], leaving the characters in `kept` alone.
pub fn printable_keeping<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let escaped = |c: char| is_unprintable(c) && !kept.contains(&c);
    if is_plain_ascii(text) || !text.contains(escaped) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if escaped(c) {
            let _ = write!(shown, "{}", c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown.into()
}

/// At most `most` characters, with an ellipsis where more were cut.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// A user's text as a message quotes it.
pub fn code(text: &str) -> String {
    format!("`{}`", clip(text, 70))
}

/// The words of `text` with single spaces between.
pub fn single_line(text: &str) -> String {
    let tidy = is_plain_ascii(text) && !text.contains("  ");
    if tidy { text.trim().to_owned() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
}

/// Whether two texts differ only in their white space.
pub fn same_words(left: &str, right: &str) -> bool {
    left.trim() == right.trim() || left.split_whitespace().eq(right.split_whitespace())
}

/// Whether any word of `text` is in the space-separated, lower-case `list`.
pub fn has_word(text: &str, list: &str) -> bool {
    let list = list.as_bytes();
    let is_at = |word: &[u8], at: usize| {
        (at == 0 || list[at - 1] == b' ')
            && list.get(at + word.len()).is_none_or(|&next| next == b' ')
            && list[at..].get(..word.len()).is_some_and(|listed| listed.eq_ignore_ascii_case(word))
    };
    let mut words = text.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.any(|word| memchr::memchr_iter(word[0].to_ascii_lowercase(), list).any(|at| is_at(word, at)))
}

/// A rough token count: four bytes to a token, whatever the line ends.
pub fn estimate_tokens(text: &str) -> usize {
    (text.len() - memchr::memchr_iter(b'\r', text.as_bytes()).count()).div_ceil(4)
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

/// JavaScript's white space, which has the BOM and lacks U+0085.
pub fn is_js_space(c: char) -> bool {
    c == BOM || (c.is_whitespace() && c != '\u{85}')
}

pub fn js_trim(text: &str) -> &str {
    text.trim_matches(is_js_space)
}
