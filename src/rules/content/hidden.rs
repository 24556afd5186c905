//! `hidden-unicode`: characters that show a reviewer one text and a model another.

use crate::catalog::Rule;
use crate::diagnostic::Diagnostic;
use crate::text::{
    code, {self},
};

const BLACK_FLAG: char = '\u{1f3f4}';
const CANCEL_TAG: char = '\u{e007f}';

fn is_tag(c: char) -> bool {
    ('\u{e0000}'..=CANCEL_TAG).contains(&c)
}

fn is_right_to_left(c: char) -> bool {
    matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// At most one diagnostic for a line.
pub fn check(text: &str) -> impl Iterator<Item = Diagnostic> {
    let mut done = 0;
    // In UTF-8, direction controls start with E2 80 or E2 81, and tags with F3.
    let starts = memchr::memchr2_iter(0xe2, 0xf3, text.as_bytes());
    starts
        .filter(|&at| {
            matches!(text.as_bytes()[at..], [0xf3, ..] | [_, 0x80, 0xaa..=0xae, ..] | [_, 0x81, 0xa6..=0xa8, ..])
        })
        .filter_map(move |at| {
            let first = text[at..].chars().next().filter(|_| at >= done)?;
            let diagnostic = if is_tag(first) {
                let run = &text[at..at + text[at..].find(|c| !is_tag(c)).unwrap_or(text.len() - at)];
                done = at + run.len();
                let spelt: String = run
                    .chars()
                    .filter_map(|c| char::from_u32(u32::from(c) - 0xe0000))
                    .filter(|c| !c.is_control())
                    .collect();
                let is_flag = text[..at].ends_with(BLACK_FLAG)
                    && run.ends_with(CANCEL_TAG)
                    && spelt.len() <= 6
                    && spelt.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
                let message = format!(
                    "invisible tag characters spell {}, which a model reads and a reviewer does not see",
                    code(&spelt)
                );
                (!is_flag)
                    .then(|| Diagnostic::new(Rule::HiddenUnicode, message, "remove them").at(at..done, "hidden text"))?
            } else {
                let span = at..at + first.len_utf8();
                let (before, after) = text::around(text, &span);
                let is_override = matches!(first, '\u{202d}' | '\u{202e}');
                let turns_text = matches!(first, '\u{202b}' | '\u{2067}')
                    && !before.contains(is_right_to_left)
                    && !after.contains(is_right_to_left);
                let message =
                    format!("U+{:04X} shows this line in another order than a model reads it", u32::from(first));
                (is_override || turns_text).then(|| {
                    Diagnostic::new(Rule::HiddenUnicode, message, "remove it").at(span, "a direction override")
                })?
            };
            done = text[at..].find('\n').map_or(text.len(), |end| at + end);
            Some(diagnostic)
        })
}
