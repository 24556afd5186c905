//! Faults around the header: its encoding, its place and its fences.

use super::Fault;
use super::entry::EntryLine;
use crate::diagnostic::{Diagnostic, Replacement};
use crate::limits;
use crate::rules::{self, Rule};
use crate::skill::document::{Document, FENCE};
use crate::text::{self, BOM, Line, Span};

/// How far down a misplaced header is looked for.
const BANNER_LINES: usize = 60;

pub fn encoding(document: &Document) -> Option<Fault> {
    let is_wide = document.text.bytes().take(8).filter(|&byte| byte == 0).count() >= 1
        && document.text.bytes().take(64).filter(|&byte| byte == 0).count() >= 4;
    let help = "save the file as UTF-8";
    if is_wide {
        return Some(Fault::fatal(Diagnostic::new(
            Rule::EncodingInvalid,
            "the file is UTF-16, but runtimes read UTF-8",
            help,
        )));
    }
    let at = document.invalid_at?;
    let diagnostic = Diagnostic::new(Rule::EncodingInvalid, "the file has bytes that are not UTF-8", help);
    Some(Fault::unfixed(diagnostic.at(at..at + '\u{fffd}'.len_utf8(), "the first of them"), []).always())
}

/// The lines between the fences, or the first fault in the way.
pub fn find(document: &Document) -> Result<Span, Box<Fault>> {
    let text = &*document.text;
    let first = Line::at(text, 0);
    let fault = if text.starts_with(BOM) {
        let diagnostic = Diagnostic::new(
            Rule::ByteOrderMark,
            "the file starts with a byte order mark, so `---` is not the first thing in it",
            "save it as UTF-8 without a BOM",
        );
        Some(Fault::fixed(
            diagnostic.at(0..BOM.len_utf8(), "invisible in most editors"),
            true,
            [Replacement::delete(0..BOM.len_utf8())],
        ))
    } else if first.text.starts_with("---\r") {
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterFence,
            "lines end in a bare carriage return, so the fences are not seen",
            "save the file with LF or CRLF line ends",
        );
        let ends = text::find_all(first.text, "\r").map(|at| Replacement::new(at..at + 1, "\n"));
        Some(Fault::fixed(
            diagnostic.at(3..4, "no line feed follows"),
            false,
            ends.chain(text.ends_with('\r').then(|| Replacement::new(text.len() - 1..text.len(), "\n"))),
        ))
    } else if first.text == FENCE {
        closing_fault(text, first)
    } else {
        Some(opening_fault(text, first))
    };
    match (fault, &document.header) {
        (Some(fault), _) => Err(fault.into()),
        (None, Some(header)) if header.yaml.len() <= limits::HEADER_BYTES => Ok(header.yaml.clone()),
        (None, _) => Err(Fault::fatal(
            rules::limit_exceeded("the frontmatter is larger than 256 KiB").at(0..3, "it starts here"),
        )
        .always()
        .into()),
    }
}

/// Whether an author could mean the line as a fence.
fn is_fence_like(line: &str) -> bool {
    let content = line.trim();
    let rest = content.trim_start_matches(['-', '\u{2013}', '\u{2014}']);
    let is_dashes = content.len() - rest.len() >= 2 && rest.is_empty();
    is_dashes
        || matches!(content, "..." | "+++")
        || (content.starts_with(FENCE) && (matches!(rest.trim(), "yaml" | "yml") || rest.trim_start().starts_with('#')))
}

fn is_skill_key(line: Line) -> bool {
    let key = line.text.split_once(':').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
    key.is_some_and(|key| key.eq_ignore_ascii_case("name") || key.eq_ignore_ascii_case("description"))
}

/// Where the lines that look like a header end, from the offset `from`.
fn natural_end(text: &str, from: usize) -> usize {
    let mut end = from;
    let mut after_gap = false;
    for line in text::lines(text, from) {
        let is_entry = EntryLine::of(line).is_some_and(|entry| !after_gap || entry.key.starts_with(char::is_lowercase));
        if line.is_blank() || line.text.starts_with('#') {
            after_gap = true;
        } else if line.indent() == 0 && is_fence_like(line.text) {
            break;
        } else if is_entry || line.indent() > 0 || !after_gap {
            (end, after_gap) = (line.next, false);
        } else {
            break;
        }
    }
    end
}

fn opens_header(text: &str, from: usize) -> bool {
    let mut lines =
        text::lines(text, from).take(BANNER_LINES).filter(|line| !line.is_blank() && !line.text.starts_with('#'));
    lines.clone().next().is_some_and(|line| line.text.contains(':'))
        && lines.by_ref().take_while(|line| !is_fence_like(line.text)).any(is_skill_key)
}

fn bad_fence(line: Line, which: &str) -> Fault {
    let label = match line.text.trim() {
        FENCE if line.indent() > 0 => "indented",
        FENCE => "white space follows the dashes",
        _ => "not three plain dashes",
    };
    let diagnostic = Diagnostic::new(
        Rule::FrontmatterFence,
        format!("the {which} fence is not exactly `---`"),
        "write three dashes alone on the line",
    );
    let mend = [Replacement::new(line.span(), FENCE)];
    let diagnostic = diagnostic.at(line.span(), label);
    // A comment on the fence's line is the author's text.
    if line.text.contains('#') { Fault::unfixed(diagnostic, mend) } else { Fault::fixed(diagnostic, true, mend) }
}

fn opening_fault(text: &str, first: Line) -> Fault {
    let line_end = text::line_end(text);
    if is_fence_like(first.text) && (first.text.trim() == FENCE || opens_header(text, first.next)) {
        return bad_fence(first, "opening");
    }
    if let Some(rest) = first.text.strip_prefix(FENCE).filter(|rest| rest.trim_start().starts_with("name:")) {
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterFence,
            "the opening fence shares its line with a key",
            "put the key on the next line",
        );
        let gap = FENCE.len()..first.text.len() - rest.trim_start().len();
        return Fault::fixed(
            diagnostic.at(first.span(), "the fence must stand alone"),
            true,
            [Replacement::new(gap, line_end)],
        );
    }
    let closes = || {
        text::lines(text, natural_end(text, 0))
            .find(|line| !line.is_blank())
            .is_some_and(|line| is_fence_like(line.text))
    };
    if is_skill_key(first) && closes() {
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterFence,
            "the frontmatter has no opening fence",
            "add `---` as the first line",
        );
        return Fault::fixed(
            diagnostic.at(first.span(), "read as body text"),
            true,
            [Replacement::insert(0, format!("{FENCE}{line_end}"))],
        );
    }
    misplaced(text).unwrap_or_else(|| {
        let message = if text.trim().is_empty() { "the file is empty" } else { "the file has no frontmatter" };
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterMissing,
            message,
            "start it with `name:` and `description:` between two `---` lines",
        );
        Fault::fatal(diagnostic.at(first.span(), "expected `---`"))
    })
}

fn misplaced(text: &str) -> Option<Fault> {
    let is_code_fence =
        |line: &Line| line.text.trim_start().starts_with("```") || line.text.trim_start().starts_with("~~~");
    let mut above = text::lines(text, 0).take(BANNER_LINES).take_while(|line| line.start == 0 || !is_code_fence(line));
    let open = above.find(|line| line.text.trim() == FENCE && opens_header(text, line.next))?;
    let banner = &text[..open.start];
    let top = text::lines(text, 0).find(|line| !line.is_blank()).filter(|line| line.start < open.start);
    let Some(top) = top else {
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterMisplaced,
            "a blank line stands above the frontmatter",
            "make `---` the first line",
        );
        return Some(Fault::fixed(
            diagnostic.at(open.span(), "not on line 1"),
            true,
            [Replacement::delete(0..open.start)],
        ));
    };
    let diagnostic = Diagnostic::new(
        Rule::FrontmatterMisplaced,
        "text stands above the frontmatter, so it is not seen",
        "move this below the closing `---`",
    );
    let diagnostic =
        diagnostic.at(top.span(), format!("`---` must come first, but is on line {}", banner.lines().count() + 1));
    let close =
        text::lines(text, open.next).find(|line| line.text.trim_end() == FENCE).filter(|_| !is_code_fence(&top));
    Some(match close {
        Some(close) => {
            let lead = if close.next == close.span().end { text::line_end(text) } else { "" };
            Fault::fixed(
                diagnostic,
                true,
                [Replacement::delete(0..open.start), Replacement::insert(close.next, format!("{lead}{banner}"))],
            )
        }
        None => Fault::unfixed(diagnostic, [Replacement::delete(0..open.start)]),
    })
}

fn closing_fault(text: &str, open: Line) -> Option<Fault> {
    let mut lines = text::lines(text, open.next);
    let Some(close) =
        lines.find(|line| line.text.starts_with(['-', '.', '+', '\u{2013}', '\u{2014}']) && is_fence_like(line.text))
    else {
        return Some(unclosed(text, open.next));
    };
    // `...` may end the YAML, if the fence follows it.
    let close = lines.next().filter(|next| close.text == "..." && next.text.trim_end() == FENCE).unwrap_or(close);
    (close.text != FENCE)
        .then(|| unclosed_before_rule(text, &(open.next..close.start)).unwrap_or_else(|| bad_fence(close, "closing")))
}

/// The fault where what looks like the closing fence is a rule further down the body.
pub fn unclosed_before_rule(text: &str, yaml: &Span) -> Option<Fault> {
    let end = natural_end(text, yaml.start);
    let mut rest = text::lines(&text[..yaml.end], end.min(yaml.end));
    let has_heading = rest.clone().any(|line| line.text.starts_with('#'));
    let is_prose = |line: Line| !line.is_blank() && !line.text.starts_with('#');
    let ends_in_fence = end > yaml.start && is_fence_like(Line::at(text, end - 1).text);
    (((has_heading || ends_in_gap(text, yaml)) && rest.any(is_prose)) || (ends_in_fence && end < yaml.end))
        .then(|| unclosed(text, yaml.start))
}

/// A rule in Markdown has a blank line above it, and a fence seldom does.
fn ends_in_gap(text: &str, yaml: &Span) -> bool {
    !yaml.is_empty() && Line::at(text, yaml.end - 1).is_blank()
}

/// The same fault where the swallowed text happens to be valid YAML: a heading and `Note: …`.
pub fn swallowed_body(text: &str, yaml: &Span) -> Option<Fault> {
    let mut fault = (ends_in_gap(text, yaml) && text[yaml.clone()].contains("\n# "))
        .then(|| unclosed_before_rule(text, yaml))??;
    fault.diagnostic.fix.iter_mut().for_each(|fix| fix.safe = false);
    Some(fault.always())
}

fn unclosed(text: &str, from: usize) -> Fault {
    let end = natural_end(text, from);
    let mut run = text::lines(&text[..end], from);
    let last = run.clone().last();
    let indented = last.filter(|line| is_fence_like(line.text)).or_else(|| run.find(|line| line.text.trim() == FENCE));
    if let Some(line) = indented {
        return bad_fence(line, "closing");
    }
    let line_end = text::line_end(text);
    if let Some(glued) = last.and_then(|line| line.text.trim_end().strip_suffix(FENCE)) {
        let gap = text::span_of(text, &glued[glued.trim_end().len()..]);
        let diagnostic = Diagnostic::new(
            Rule::FrontmatterFence,
            "the closing fence shares its line with a value",
            "put `---` on a line of its own",
        );
        return Fault::fixed(
            diagnostic.at(gap.end..gap.end + FENCE.len(), "the fence must stand alone"),
            true,
            [Replacement::new(gap, line_end)],
        );
    }
    let diagnostic = Diagnostic::new(
        Rule::FrontmatterUnclosed,
        "the frontmatter is never closed",
        "add a `---` line after the last key",
    )
    .at(0..3, "opened here");
    let lead = if text[..end].ends_with('\n') { "" } else { line_end };
    let fence = [Replacement::insert(end, format!("{lead}{FENCE}{line_end}"))];
    // Without a blank line or heading after the keys, where they end is a guess.
    let is_plain = last.is_some_and(|line| line.indent() > 0 || EntryLine::of(line).is_some());
    if is_plain { Fault::fixed(diagnostic, true, fence) } else { Fault::fatal(diagnostic) }
}
