//! What can be wrong with the place that a path leads to, and the remedy for each.

use std::path::Path;

use super::intent;
use crate::catalog::Rule;
use crate::diagnostic::{Diagnostic, Replacement};
use crate::files;
use crate::files::SKILL_FILE;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::mention::{Base, OWN_FOLDERS};
use crate::text::{Span, code};

/// The path from `page` to the skill's only file of the same name.
pub fn namesake(bundle: &Bundle, page: &Page, path: &str) -> Option<String> {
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
    Some(only.strip_prefix(&page.folder).map_or_else(|| "../".repeat(page.depth()) + &only, str::to_owned))
}

/// The path to another skill's file, where skills have been moved out of their categories to lie side by side.
pub fn fewer_climbs(bundle: &Bundle, page: &Page, path: &str) -> Option<String> {
    let mut tails = path.match_indices('/').map(|(at, _)| &path[at + 1..]).filter(|tail| tail.contains('/'));
    let parent = Some(files::parent_of(&bundle.skill.folder)).filter(|_| path.starts_with("../"))?;
    let tail = tails.find(|tail| !tail.starts_with('.') && parent.join(tail).is_file())?;
    Some("../".repeat(page.depth() + 1) + tail)
}

pub fn broken(bundle: &Bundle, page: &Page, base: Base, path: &str, namesake: Option<String>) -> Diagnostic {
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

pub fn other_case(page: &Page, span: &Span, path: &str, spelling: &str) -> Diagnostic {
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

pub fn escapes(bundle: &Bundle, page: &Page, target: &Path) -> Option<Diagnostic> {
    let (skill, name) = (bundle.skill, files::name_of(target));
    // `.cursor/skills` and the like are some other runtime's root: the skill stays with its project.
    let in_project = skill.sites.iter().any(|site| site.root.as_ref().is_some_and(|root| root.plugin.is_none()))
        || skill.folder.ancestors().nth(2).is_some_and(|folder| {
            files::name_of(folder).starts_with('.') && files::parent_of(&skill.folder).ends_with("skills")
        });
    let in_package = skill.context.package.as_ref().is_some_and(|package| target.starts_with(package));
    let is_other_skills_page = || {
        name.ends_with(".md")
            && target
                .ancestors()
                .take(4)
                .any(|above| above.join(SKILL_FILE).exists() && !skill.folder.starts_with(above))
    };
    // Another skill, a folder or the project's README is further reading, not a need. So is what a reference cites.
    let is_aside = || {
        name == SKILL_FILE
            || intent::is_project_file(&name)
            || target.is_dir()
            || (page.path != skill.file && is_other_skills_page())
    };
    (!in_project && !in_package && !is_aside()).then(|| {
        let message = format!(
            "{} is outside the skill's folder, so it is missing wherever the skill is installed",
            code(&files::display(target))
        );
        Diagnostic::new(Rule::LinkEscapes, message, "move it into the skill, or link to it by URL")
    })
}

pub fn gitignored(bundle: &Bundle, inside: &str) -> Option<Diagnostic> {
    let (skill, context) = (bundle.skill, &bundle.skill.context);
    let path = context.has_ignores().then(|| skill.folder.join(inside))?;
    let is_ignored = context.ignores_below(&path, &skill.folder)
        && path.is_file()
        && !context.ignores_path(&skill.folder, true)
        && !context.repository.as_ref().is_some_and(|repository| repository.may_track(&path));
    let message =
        is_ignored.then(|| format!("git ignores {}, so it is missing from every other clone", code(inside)))?;
    Some(Diagnostic::new(Rule::LinkGitignored, message, "exempt it in `.gitignore`, or add it with `git add --force`"))
}
