//! The link rules: where the paths in a skill's pages lead.

use std::collections::HashSet;
use std::path::Path;

use super::intent;
use crate::catalog::Rule;
use crate::diagnostic::{Diagnostic, Replacement};
use crate::files;
use crate::files::SKILL_FILE;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::lookup::{Lookup, path_part};
use crate::skill::mention::{
    Base, OWN_FOLDERS, {self},
};
use crate::text::{
    Span, code, {self},
};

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
    for page in pages() {
        for span in &page.mentions().paths {
            code_span(bundle, page, span).into_iter().for_each(|diagnostic| report(page, span, diagnostic));
        }
    }
    diagnostics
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
    let (base, path) = mention::split_base(&decoded);
    // `file.rs:12` points at a line.
    let path = path
        .rsplit_once(':')
        .filter(|(_, line)| line.starts_with(|c: char| c.is_ascii_digit()))
        .map_or(path, |(path, _)| path);
    match follow(bundle, page, base, path).filter(|_| !path.is_empty())? {
        Lookup::Inside(inside) => gitignored(bundle, &inside),
        Lookup::Outside(target) => escapes(bundle, &target),
        Lookup::OtherCase(spelling) => Some(other_case(page, span, path, &spelling)),
        Lookup::Missing => {
            let namesake = namesake(bundle, page, path);
            let is_meant =
                base != Base::Unstated || namesake.is_some() || intent::names_bundled_file(bundle, page, span, path);

            (is_meant && !intent::is_expected_later(page, span, path) && !intent::is_excused(bundle, page, path))
                .then(|| broken(bundle, page, base, path, namesake))
        }
    }
}

/// A path in backticks counts only if it plainly names a file in one of the skill's own folders.
fn code_span(bundle: &Bundle, page: &Page, span: &Span) -> Option<Diagnostic> {
    let (base, path) = mention::split_base(page.text[span.clone()].split(['#']).next()?);
    if path.starts_with("../") && bundle.skill.is_published() && intent::has_ending(path) {
        let Lookup::Outside(target) = follow(bundle, page, base, path)? else { return None };
        return escapes(bundle, &target)
            .filter(|_| page.markdown().code_at(span.start).is_some_and(|code| code.language.is_none()));
    }
    let below =
        |folder| Some((folder, path.strip_prefix("./").unwrap_or(path).strip_prefix(folder)?.strip_prefix('/')?));
    let (first, rest) = OWN_FOLDERS.into_iter().find_map(below)?;
    // Projects have `scripts/` and `assets/` too; `references/` is a skill's word.
    let is_own = matches!(base, Base::Skill | Base::Plugin)
        || (base == Base::Unstated
            && (bundle.skill.listing.folder(first).is_some() || (first == "references" && page.folder.is_empty())));
    if !is_own || !intent::has_ending(rest) || page.text[..span.start].ends_with("](") {
        return None;
    }
    let diagnostic = match follow(bundle, page, base, path)? {
        Lookup::Inside(inside) => gitignored(bundle, &inside)?,
        Lookup::OtherCase(spelling) => other_case(page, span, path, &spelling),
        Lookup::Missing
            if text::around(&page.text, span).0.contains('`')
                && intent::is_stated_as_fact(bundle, page, span, first)
                && !intent::is_excused(bundle, page, path)
                && !intent::is_a_neighbours(bundle, page, span, path) =>
        {
            broken(bundle, page, base, path, namesake(bundle, page, path)).warning_if(true)
        }
        _ => return None,
    };
    let is_link_text = page.text[span.end..].starts_with("`](");
    (!is_link_text && page.markdown().code_at(span.start).is_some_and(|code| code.language.is_none()))
        .then_some(diagnostic)
}

/// The path from `page` to the skill's only file of the same name.
fn namesake(bundle: &Bundle, page: &Page, path: &str) -> Option<String> {
    let name = path
        .rsplit('/')
        .next()
        .filter(|name| intent::has_ending(name) && *name != SKILL_FILE && !name.eq_ignore_ascii_case("readme.md"))?;
    let mut found = Vec::new();
    bundle.skill.listing.each_folder(Path::new(""), &mut |folder, listing| {
        found.extend(listing.get(name).filter(|entry| entry.is_file()).map(|_| folder.join(name)))
    });
    let [only] = &found[..] else { return None };
    let only = files::relative(only, Path::new(""));
    Some(
        only.strip_prefix(&page.folder)
            .map_or_else(|| "../".repeat(page.folder.matches('/').count()) + &only, str::to_owned),
    )
}

fn broken(bundle: &Bundle, page: &Page, base: Base, path: &str, namesake: Option<String>) -> Diagnostic {
    let from =
        if base == Base::Unstated && !OWN_FOLDERS.iter().any(|own| path.starts_with(own)) { &*page.folder } else { "" };
    let target = files::normalize(&bundle.skill.folder.join(from).join(path));
    let shown = if target.starts_with(&bundle.skill.folder) {
        files::relative(&target, &bundle.skill.folder)
    } else {
        path.into()
    };
    let help = namesake.map_or("add the file, or correct or remove the path".into(), |other| {
        format!("a file of that name is at {}", code(&other))
    });
    Diagnostic::new(Rule::LinkBroken, format!("{} does not exist, so the model cannot use it", code(&shown)), help)
}

fn other_case(page: &Page, span: &Span, path: &str, spelling: &str) -> Diagnostic {
    let diagnostic = Diagnostic::new(
        Rule::LinkCase,
        format!("{} is found only where case is ignored, so not on Linux", code(path)),
        format!("write {}", code(spelling)),
    );
    let forms = [(path.to_owned(), spelling.to_owned()), (path.replace(' ', "%20"), spelling.replace(' ', "%20"))];
    let fix = forms.into_iter().find_map(|(wrong, right)| {
        page.text[span.clone()]
            .find(&wrong)
            .map(|at| Replacement::new(span.start + at..span.start + at + wrong.len(), right))
    });
    diagnostic.with_fix(true, fix)
}

fn escapes(bundle: &Bundle, target: &Path) -> Option<Diagnostic> {
    let (skill, name) = (bundle.skill, files::name_of(target));
    // `.cursor/skills` and the like are some other runtime's root: the skill stays with its project.
    let in_project = skill.sites.iter().any(|site| site.root.as_ref().is_some_and(|root| root.plugin.is_none()))
        || skill.folder.ancestors().nth(2).is_some_and(|folder| {
            files::name_of(folder).starts_with('.') && files::parent_of(&skill.folder).ends_with("skills")
        });
    let in_package = skill.context.package.as_ref().is_some_and(|package| target.starts_with(package));
    // Another skill, a folder or the project's README is further reading, not a need.
    let is_aside = || name == SKILL_FILE || intent::is_project_file(&name) || target.is_dir();
    (!in_project && !in_package && !is_aside()).then(|| {
        let message = format!(
            "{} is outside the skill's folder, so it is missing wherever the skill is installed",
            code(&files::display(target))
        );
        Diagnostic::new(Rule::LinkEscapes, message, "move it into the skill, or link to it by URL")
    })
}

fn gitignored(bundle: &Bundle, inside: &str) -> Option<Diagnostic> {
    let (skill, context) = (bundle.skill, &bundle.skill.context);
    let path = context.has_ignores().then(|| skill.folder.join(inside))?;
    let is_ignored = context.ignores_below(&path, &skill.folder)
        && path.is_file()
        && !context.ignores_path(&skill.folder, true)
        && !context.tracks(&path);
    let message =
        is_ignored.then(|| format!("git ignores {}, so it is missing from every other clone", code(inside)))?;
    Some(Diagnostic::new(Rule::LinkGitignored, message, "exempt it in `.gitignore`, or add it with `git add --force`"))
}
