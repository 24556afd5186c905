//! `path-hardcoded`: a skill's own files, named by where it happens to be installed.

use std::collections::BTreeSet;

use crate::diagnostic::Diagnostic;
use crate::discover::Site;
use crate::paths;
use crate::rule::Rule;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::invocation::is_interpreter;
use crate::skill::reference::Form;
use crate::system::{Entry, SKILL_FILE};
use crate::targets::{Scope, Target, Weight};
use crate::text::{self, Span, code};

const HOMES: [&str; 7] = ["~/", "$HOME/", "${HOME}/", "/home/", "/Users/", "/root/", "/mnt/"];

/// Words that make a line one about installing the skill, or about where it may be.
const INSTALLING: &str = "cp mv ln install installed clone copy command example curl wget download if";

/// A path to one of the skill's own files, through the place where the skill is installed.
struct InstallPath<'a> {
    span: &'a Span,
    /// What stands before the skill's folder.
    root: &'a str,
    /// What follows the skill's folder.
    file: &'a str,
}

pub fn check(bundle: &Bundle) -> Vec<Diagnostic> {
    let own_folder = ["/", &paths::name_of(&bundle.skill.folder), "/"].concat();
    bundle.followed_pages().filter_map(|page| in_page(bundle, page, &own_folder)).collect()
}

fn in_page(bundle: &Bundle, page: &Page, own_folder: &str) -> Option<Diagnostic> {
    let words = page.spans_of(Form::Word);
    let found: Vec<_> = words.filter_map(|span| install_path(bundle, page, span, own_folder)).collect();
    let first = found.first()?;
    // With several roots, the text tells the model where to look on each runtime.
    if found.iter().any(|other| other.root.trim_start_matches("./") != first.root.trim_start_matches("./")) {
        return None;
    }
    if is_fallback(page, first.file) || names_several_homes(&bundle.pages[0]) {
        return None;
    }
    if bundle.skill.sites.iter().any(|site| is_installed_in(first.root, site, bundle)) {
        return None;
    }
    if is_mount(first.root, bundle) || text::has_word(text::around(&page.text, first.span).0, INSTALLING) {
        return None;
    }
    // A guide to installing the skill goes on to use it where it has put it.
    if page.path != bundle.skill.file && ["git clone", "cp -r", "ln -s"].iter().any(|command| page.has_phrase(command))
    {
        return None;
    }
    let message = if is_in_home(first.root) || is_project_root(first.root) {
        format!("this path works only where the skill is installed in {}", code(first.root))
    } else {
        "this path works only from the top of this repository, not where the skill is installed".into()
    };
    let help = format!("write {}", code(&portable_path(bundle, page, first.file)));
    let label = super::label::and_more("the skill's own file", found.len());
    let diagnostic =
        Diagnostic::new(Rule::PathHardcoded, message, help).in_file(&page.path).at(first.span.clone(), label);
    let is_meant = is_told_to_install_in(first.root, bundle)
        || is_for_host(first.root, bundle)
        || is_home_folder(first.root, bundle);
    Some(if is_meant { diagnostic.into_advice() } else { diagnostic })
}

/// Whether the page also gives the file by a variable.
fn is_fallback(page: &Page, file: &str) -> bool {
    let mut words = page.spans_of(Form::Word).map(|span| &page.text[span.clone()]);
    words.any(|word| word.starts_with('$') && !is_in_home(word) && word.ends_with(file))
}

/// Whether it names the folders of two runtimes in the home directory, as it does to map one to the other.
fn names_several_homes(page: &Page) -> bool {
    let roots = Target::runtimes().flat_map(|target| target.roots).filter(|rule| rule.scope == Scope::User);
    let homes: BTreeSet<_> = roots.filter_map(|rule| Some(rule.path.rsplit_once('/')?.0)).collect();
    homes.iter().filter(|home| page.has_phrase(&format!("~/{home}/"))).count() > 1
}

/// Whether the README has users put the skills just there. A plugin is installed where its runtime chooses.
fn is_told_to_install_in(root: &str, bundle: &Bundle) -> bool {
    let place = root.trim_start_matches("${HOME}").trim_start_matches("$HOME").trim_start_matches("./");
    let place = place.trim_start_matches('~');
    (is_in_home(root) || is_project_root(root))
        && !bundle.skill.is_in_plugin()
        && bundle.skill.context.guide(bundle.files).is_some_and(|guide| guide.contains(place))
}

/// Whether the README offers the skills for a hosted runtime, which has them just there.
fn is_for_host(root: &str, bundle: &Bundle) -> bool {
    let mut hosts = Target::all().filter_map(|target| target.hosted_in);
    let Some((host, _)) = hosts.find(|(_, folder)| root.starts_with(folder)) else { return false };
    let readme = bundle.skill.context.readme(bundle.files);
    bundle.skill.is_published()
        && readme.as_bytes().windows(host.len()).any(|it| it.eq_ignore_ascii_case(host.as_bytes()))
}

/// Whether the repository seems to be that very folder of its owner's: skills at its top, and no word to others.
fn is_home_folder(root: &str, bundle: &Bundle) -> bool {
    let skill = bundle.skill;
    let is_at_top = skill.context.repository.is_some() && paths::parent_of(&skill.folder) == skill.top();
    is_in_home(root) && is_at_top && !skill.is_in_root() && skill.context.readme(bundle.files).is_empty()
}

fn install_path<'a>(bundle: &Bundle, page: &'a Page, span: &'a Span, own_folder: &str) -> Option<InstallPath<'a>> {
    let path = &page.text[span.clone()];
    if !path.contains(own_folder) {
        return None;
    }
    let (root, file) = path.split_once(own_folder)?;
    let is_placeholder = root.contains("...") || root.contains('*');
    if is_placeholder
        || !(is_in_home(root) || is_project_root(root) || is_run_from_repository(bundle, page, span, root))
    {
        return None;
    }
    if file == SKILL_FILE || !bundle.listed("", file).is_some_and(Entry::is_file) {
        return None;
    }
    Some(InstallPath { span, root, file })
}

/// Whether a command starts a published skill's script from the top of the repository, which users do not have.
fn is_run_from_repository(bundle: &Bundle, page: &Page, span: &Span, root: &str) -> bool {
    let skill = bundle.skill;
    let is_in_project = skill.sites.iter().any(|site| !site.is_offered());
    if is_in_project || root.starts_with('.') || skill.top().join(root) != paths::parent_of(&skill.folder) {
        return false;
    }
    let command = text::around(&page.text, span).0.rsplit('`').next().unwrap_or_default();
    let is_run = command.split_whitespace().next().is_some_and(is_interpreter);
    // Tests are run by those who work on the repository.
    let is_test = text::has_word(&page.text[span.clone()], "test tests") || text::has_word(command, "pytest test");
    // A command in a block of YAML or the like is a sample for the user's own project.
    let is_sample = || page.code_at(span.start).is_some_and(|code| !code.is_span() && !code.is_shell());
    is_run && !is_test && page.path == skill.file && !page.sends_to_repository() && !is_sample()
}

/// Whether the path is the skill's own place in its repository, as a product mounts that in a sandbox.
fn is_mount(root: &str, bundle: &Bundle) -> bool {
    let skill = bundle.skill;
    root.strip_prefix("/mnt/").is_some_and(|below| skill.top().join(below) == paths::parent_of(&skill.folder))
}

fn is_in_home(root: &str) -> bool {
    HOMES.iter().any(|home| root.starts_with(home)) || root.get(1..9) == Some(":/Users/")
}

fn is_project_root(root: &str) -> bool {
    let mut rules = Target::runtimes().flat_map(|target| target.roots);
    rules.any(|rule| rule.path.starts_with('.') && root.trim_start_matches("./") == rule.path)
}

/// A path from the project's top is right where the skill is there, and so is `~` for a user's skill.
fn is_installed_in(root: &str, site: &Site, bundle: &Bundle) -> bool {
    let Some(own_root) = &site.root else { return false };
    if own_root.scope == Scope::User {
        return is_in_home(root) && root.starts_with(['~', '$']);
    }
    !is_in_home(root) && bundle.files.exists(&own_root.project.join(root).join(&site.name))
}

/// Runtimes fill variables only in `SKILL.md`.
fn portable_path(bundle: &Bundle, page: &Page, file: &str) -> String {
    match shared_variable(bundle) {
        Some(variable) if page.path == bundle.skill.file => format!("${{{variable}}}/{file}"),
        _ => file.to_owned(),
    }
}

/// The variable for the skill's folder, if every runtime that judges the skill fills the same one.
fn shared_variable(bundle: &Bundle) -> Option<&'static str> {
    let judges = bundle.skill.judges.iter().filter(|judge| judge.weight > Weight::Counted);
    let runtimes = judges.filter(|judge| Target::runtimes().any(|runtime| runtime == judge.target));
    let mut variables = runtimes.map(|judge| judge.target.folder_variable());
    let first = variables.next()??;
    if variables.all(|other| other == Some(first)) { Some(first) } else { None }
}
