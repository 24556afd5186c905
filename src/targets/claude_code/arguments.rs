//! The places in a body that Claude Code 2.1.358 fills with arguments or runs as commands.

use crate::targets::Rewrite;
use crate::text::{self, Span};

pub fn rewrites(body: &str) -> Vec<(Span, Rewrite)> {
    let arguments = text::find_all(body, "$").filter_map(|at| Some((argument(body, at)?, Rewrite::Argument)));
    let commands = text::find_all(body, "!`").filter_map(|at| Some((command(body, at)?, Rewrite::Command)));
    arguments.chain(commands).collect()
}

/// `$1`, unless it is escaped, a price like `$2.40`, `$1,000` or `US$1`, or in awk's simplest form.
fn argument(body: &str, at: usize) -> Option<Span> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let length = digits(&body[at + 1..]);
    let span = (length > 0).then_some(at..at + 1 + length)?;
    let (before, after) = text::around(body, &span);
    let is_kept = (length > 1 && body[at..].starts_with("$0"))
        || (before.ends_with('\\') && !before.ends_with("\\\\"))
        || before.ends_with(|c: char| c.is_ascii_alphabetic())
        || after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        || after.strip_prefix('.').is_some_and(|rest| digits(rest) > 0)
        || after.strip_prefix(',').is_some_and(|rest| digits(rest) == 3)
        || is_in_awk_print(before, after);
    (!is_kept).then_some(span)
}

/// `awk '{print $1, $2}'`, with no option but `-F`.
fn is_in_awk_print(before: &str, after: &str) -> bool {
    let (Some((command, head)), Some((tail, _))) = (before.rsplit_once("'{"), after.split_once("}'")) else {
        return false;
    };
    let options = command.rsplit_once("awk ").map(|(_, options)| options.trim());
    options.is_some_and(|options| options.is_empty() || (options.starts_with("-F") && !options.contains(" -")))
        && head.trim_start().starts_with("print ")
        && !tail.contains(['{', '}'])
}

fn command(body: &str, at: usize) -> Option<Span> {
    let starts_word = at == 0 || body[..at].ends_with(char::is_whitespace);
    let length = body[at + 2..].find('`').filter(|&length| starts_word && length > 0)?;
    Some(at..at + length + 3)
}
