//! Goes through a skill's references, and turns what they come to into diagnostics.

use std::collections::HashMap;

use super::faults::{self, Fault};
use super::index::Index;
use super::pointer::Pointer;
use super::ruling::{Cue, Excuse, MissingPath, Ruling};
use super::weigh::{self, Outcome};
use crate::diagnostic::Diagnostic;
use crate::rule::Rule;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::reference::{Base, Form, LONGEST_PATH};
use crate::skill::relative::path_part;
use crate::text::{Cursor, Span};

/// Where a path stands. A file that is named several times is reported at the first of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    Link,
    CodeSpan,
    Commands,
    Prose,
}

const IN_EXAMPLE: Outcome = Outcome::Missing(Ruling::Excused(Excuse::InBlock));

/// Which outcomes are worth parsing a page for.
type IsWanted = fn(&Outcome) -> bool;

pub fn check(bundle: &Bundle) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    visit(bundle, Outcome::is_fault, &mut |pointer, setting, outcome| match outcome {
        Outcome::Fragile(fault) => found.push((setting, *fault)),
        Outcome::Missing(_) => found.push((setting, faults::broken(pointer))),
    });
    found.sort_by_key(|(setting, _)| *setting);
    one_for_each_file(found.into_iter().map(|(_, fault)| fault))
}

/// Every path that leads nowhere, with what was made of it.
pub fn missing_paths(bundle: &Bundle) -> Vec<MissingPath> {
    let mut found = Vec::new();
    visit(bundle, |_| true, &mut |pointer, _, outcome| {
        if let Outcome::Missing(ruling) = outcome {
            found.push((pointer.page, pointer.span.clone(), ruling));
        }
    });
    let mut missing = Vec::new();
    for on_page in found.chunk_by_mut(|left, right| left.0.path == right.0.path) {
        on_page.sort_by_key(|(_, span, _)| span.start);
        let page = on_page[0].0;
        let mut cursor = Cursor::new(&page.text);
        for (_, span, ruling) in on_page {
            let (line, path) = (cursor.seek(span.start).line, page.text[span.clone()].to_owned());
            missing.push(MissingPath { page: page.path.clone(), line, path, ruling: *ruling });
        }
    }
    missing
}

fn visit<'a>(bundle: &'a Bundle<'a>, is_wanted: IsWanted, found: &mut impl FnMut(Pointer<'a, '_>, Setting, Outcome)) {
    let index = Index::default();
    for page in bundle.followed_pages() {
        if page.spans_of(Form::Link).any(|span| is_suspect_link(bundle, &index, page, span, is_wanted)) {
            for link in &page.markdown().links {
                let path = path_part(&link.destination);
                let pointer = Pointer::new(bundle, page, &link.span, Form::Link, &path);
                if let Some(outcome) = weigh::link(pointer, &index).filter(is_wanted) {
                    found(pointer, Setting::Link, outcome);
                }
            }
        }
        for span in page.spans_of(Form::Word) {
            let word = &page.text[span.clone()];
            // A bare name may be that of any project's file.
            if memchr::memchr(b'/', word.as_bytes()).is_none() {
                continue;
            }
            let path = word.split('#').next().unwrap_or_default();
            let pointer = Pointer::new(bundle, page, span, Form::Word, path);
            let Some(outcome) = weigh::word(pointer, &index).filter(is_wanted) else { continue };
            match setting_of_word(pointer, &outcome) {
                Some(setting) => found(pointer, setting, outcome),
                None if matches!(outcome, Outcome::Missing(_)) && is_wanted(&IN_EXAMPLE) => {
                    found(pointer, Setting::Prose, IN_EXAMPLE)
                }
                None => {}
            }
        }
    }
}

fn is_suspect_link<'a>(
    bundle: &'a Bundle<'a>,
    index: &Index<'a>,
    page: &'a Page<'a>,
    span: &Span,
    is_wanted: IsWanted,
) -> bool {
    if span.len() >= LONGEST_PATH {
        return true;
    }
    let path = path_part(&page.text[span.clone()]);
    weigh::link(Pointer::new(bundle, page, span, Form::Link, &path), index).is_some_and(|outcome| is_wanted(&outcome))
}

/// `None` where the word is not addressed to the model: in an example, a comment or a program.
fn setting_of_word(pointer: Pointer, outcome: &Outcome) -> Option<Setting> {
    let (markdown, at) = (pointer.page.markdown(), pointer.span.start);
    let is_command = pointer.base != Base::Unstated || matches!(outcome, Outcome::Missing(Ruling::Fault(Cue::Command)));
    match markdown.code_at(at) {
        Some(code) if code.is_span() => Some(Setting::CodeSpan),
        Some(code) if code.is_shell() && is_command => Some(Setting::Commands),
        Some(_) => None,
        None if markdown.is_in_html(at) => None,
        None => Some(Setting::Prose),
    }
}

/// One missing file is one fault, however often it is named. Its fix corrects every link to it on that page.
fn one_for_each_file(faults: impl Iterator<Item = Fault>) -> Vec<Diagnostic> {
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut positions = HashMap::new();
    for Fault { target, diagnostic } in faults {
        let position = *positions.entry((diagnostic.rule, target)).or_insert(diagnostics.len());
        // Each wrong case is reported, since `--fix` mends it without being asked.
        if position == diagnostics.len() || (diagnostic.rule == Rule::LinkCase && diagnostic.fix.is_some()) {
            diagnostics.push(diagnostic);
            continue;
        }
        let first = &mut diagnostics[position];
        if first.path == diagnostic.path
            && let (Some(fix), Some(further)) = (&mut first.fix, diagnostic.fix)
        {
            fix.edits.extend(further.edits);
        }
    }
    diagnostics
}
