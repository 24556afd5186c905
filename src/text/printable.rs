//! Keeping a file's control characters from a terminal.

use std::borrow::Cow;
use std::fmt::Write;

use super::BOM;

/// Whether a character could move the cursor, reorder text or hide it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | BOM | '\u{e0000}'..='\u{e007f}')
}

/// Whether the text is all visible ASCII and spaces. With no early exit, the loop is vectorised.
pub fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte))
}

/// As [`is_plain_ascii`], but for line feeds.
pub fn is_plain_lines(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & ((b' '..=b'~').contains(&byte) | (byte == b'\n')))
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
