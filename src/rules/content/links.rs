//! The link rules: where the paths in a skill's pages lead.

use std::collections::HashSet;

use super::intent;
use super::link_faults::{broken, escapes, fewer_climbs, gitignored, namesake, other_case};
use crate::catalog::Rule;
use crate::diagnostic::Diagnostic;
use crate::discover::Site;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::lookup::{Lookup, path_part};
use crate::skill::markdown::Code;
use crate::skill::mention::{self, Base, OWN_FOLDERS};
use crate::text::{self, Span, code};

pub fn check(bundle: &Bundle) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    // One missing file is one fault, however often it is named.
    let mut reported = HashSet::new();
    let mut report = |page: &Page, span: &Span, diagnostic: Diagnostic| {
        if diagnostic.fix.is_some() || reported.insert(diagnostic.message.clone()) {
            diagnostics.push(diagnostic.in_file(&page.path).at(span.clone(), ""));
        }
    };
    let pages = || bundle.pages.iter().filter(|page| !page.is_sample);
    // Parsing costs more than all other rules together, so only a page with a suspect link is parsed.
    for page in pages().filter(|page| {
        page.mentions().destinations.iter().any(|span| link(bundle, page, &page.text[span.clone()], span).is_some())
    }) {
        for found in &page.markdown().links {
            link(bundle, page, &found.destination, &found.span)
                .into_iter()
                .for_each(|diagnostic| report(page, &found.span, diagnostic));
        }
    }
    let paths = pages().flat_map(|page| page.mentions().paths.iter().map(move |span| (page, span)));
    let mut faulty: Vec<_> =
        paths.filter_map(|(page, span)| Some((page, span, code_span(bundle, page, span)?))).collect();
    // A file is reported where the prose names it, rather than in a block.
    faulty.sort_by_key(|(page, span, _)| !page.code_at(span.start).is_some_and(Code::is_span));
    faulty.into_iter().for_each(|(page, span, diagnostic)| report(page, span, diagnostic));
    diagnostics
}

/// As [`mention::split_base`], but a path through the skill's own place in its project starts from the skill too.
fn split_base<'a>(bundle: &Bundle, path: &'a str) -> (Base, &'a str) {
    let below = |site: &Site| {
        let place = site.folder.strip_prefix(&site.root.as_ref()?.project).ok()?.to_str()?;
        path.trim_start_matches("./").strip_prefix(place)?.strip_prefix('/')
    };
    let is_hidden =
        path.strip_prefix("./").unwrap_or(path).strip_prefix('.').is_some_and(|rest| !rest.starts_with('.'));
    let own = is_hidden.then(|| bundle.skill.sites.iter().find_map(below)).flatten();
    own.map_or_else(|| mention::split_base(path), |rest| (Base::Skill, rest))
}

/// Follows a path from each place that its author could have meant, the likeliest first.
fn follow(bundle: &Bundle, page: &Page, base: Base, path: &str) -> Option<Lookup> {
    let found = match base {
        Base::Elsewhere => return None,
        Base::Plugin => bundle.look_up_from(&bundle.skill.context.plugin.as_ref()?.folder, path),
        Base::Skill => bundle.look_up("", path),
        Base::Unstated => bundle.look_up(&page.folder, path),
    };
    match found {
        Lookup::Missing if base == Base::Unstated && !page.folder.is_empty() => {
            Some(bundle.look_up("", path)).filter(|found| !matches!(found, Lookup::Outside(_)))
        }
        found => Some(found),
    }
}

fn link(bundle: &Bundle, page: &Page, destination: &str, span: &Span) -> Option<Diagnostic> {
    let decoded = path_part(destination);
    let (base, path) = split_base(bundle, &decoded);
    // `file.rs:12` points at a line.
    let path = path
        .rsplit_once(':')
        .filter(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()))
        .map_or(path, |(path, _)| path);
    match follow(bundle, page, base, path).filter(|_| !path.is_empty())? {
        Lookup::Inside(inside) => gitignored(bundle, &inside),
        Lookup::Outside(target) => escapes(bundle, page, &target),
        Lookup::OtherCase(spelling) => Some(other_case(page, span, path, &spelling)),
        Lookup::Missing if path.contains('\\') => backslashed(bundle, page, base, path),
        Lookup::Missing => {
            let namesake = namesake(bundle, page, path);
            let is_meant =
                base != Base::Unstated || namesake.is_some() || intent::names_bundled_file(bundle, page, span, path);

            (is_meant && !intent::is_expected_later(page, span, path) && !intent::is_excused(bundle, page, path))
                .then(|| broken(bundle, page, base, path, fewer_climbs(bundle, page, path).or(namesake)))
        }
    }
}

/// A path in backticks counts only if it plainly names a file in one of the skill's own folders.
/// One that starts from the skill's variable counts in a block of commands too.
fn code_span(bundle: &Bundle, page: &Page, span: &Span) -> Option<Diagnostic> {
    let (base, path) = split_base(bundle, page.text[span.clone()].split(['#']).next()?);
    if path.starts_with("../") && bundle.skill.is_published() && intent::has_ending(path) {
        let Lookup::Outside(target) = follow(bundle, page, base, path)? else { return None };
        return escapes(bundle, page, &target).filter(|_| page.code_at(span.start).is_some_and(Code::is_span));
    }
    let below =
        |folder| Some((folder, path.strip_prefix("./").unwrap_or(path).strip_prefix(folder)?.strip_prefix('/')?));
    let (first, rest) = OWN_FOLDERS.into_iter().find_map(below)?;
    // Projects have `scripts/` and `assets/` too; `references/` is a skill's word.
    let is_own = matches!(base, Base::Skill | Base::Plugin)
        || (base == Base::Unstated
            && (bundle.skill.listing.folder(first).is_some() || (first == "references" && page.folder.is_empty())));
    if !is_own
        || !intent::has_ending(rest)
        || page.text[..span.start].ends_with("](")
        || page.text[span.end..].starts_with('(')
    {
        return None;
    }
    let diagnostic = match follow(bundle, page, base, path)? {
        Lookup::Inside(inside) => gitignored(bundle, &inside)?,
        Lookup::OtherCase(spelling) => other_case(page, span, path, &spelling),
        Lookup::Missing => missing_in_code(bundle, page, span, (base, path), first)?,
        Lookup::Outside(_) => return None,
    };
    let is_link_text = page.text[span.end..].starts_with("`](");
    (!is_link_text
        && page.code_at(span.start).is_some_and(|code| code.is_span() || (base == Base::Skill && code.is_shell())))
    .then_some(diagnostic)
}

/// A link that finds its file only on Windows.
fn backslashed(bundle: &Bundle, page: &Page, base: Base, path: &str) -> Option<Diagnostic> {
    let meant = path.replace('\\', "/");
    matches!(follow(bundle, page, base, &meant)?, Lookup::Inside(_)).then(|| {
        let message = format!("{} has backslashes, so it is found only on Windows", code(path));
        Diagnostic::new(Rule::LinkBroken, message, format!("write {}", code(&meant)))
    })
}

/// `folder` is the one of the skill's own that the path starts with.
fn missing_in_code(
    bundle: &Bundle,
    page: &Page,
    span: &Span,
    (base, path): (Base, &str),
    folder: &str,
) -> Option<Diagnostic> {
    let is_meant = match base {
        Base::Skill => true,
        _ if !text::around(&page.text, span).0.contains('`') => false,
        Base::Unstated if folder != "references" || !path.ends_with(".md") => {
            intent::is_pointed_to(bundle, page, span, folder)
        }
        _ => true,
    };
    let is_fault = is_meant
        && intent::is_stated_as_fact(bundle, page, span, folder)
        && !intent::is_excused(bundle, page, path)
        && !intent::is_another_skills(bundle, page, span, path);
    // `assets/app/scripts/build.sh` is a template for the project's `scripts/build.sh`.
    let is_template = |other: &String| {
        base == Base::Unstated
            && other.strip_suffix(path).is_some_and(|above| text::has_word(above, "assets templates"))
    };
    let namesake =
        is_fault.then(|| namesake(bundle, page, path)).filter(|found| !found.as_ref().is_some_and(is_template))?;
    Some(broken(bundle, page, base, path, namesake).warning_if(true))
}
