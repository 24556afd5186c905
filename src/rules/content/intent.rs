//! Whether a path that does not exist was meant to. In public skills, most were not.

use std::path::Path;

use crate::files;
use crate::files::{Entry, Folder, SKILL_FILE};
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::invocation::is_interpreter;
use crate::skill::mention::{self, OWN_FOLDERS};
use crate::targets::requirements;
use crate::text::{self, Span};

/// Words that make a path a placeholder.
const PLACEHOLDERS: &str = "foo bar baz xxx xx nnn nnnn yyyy your my filename placeholder";
/// Words that, before it in its sentence, make a path an illustration or something yet to be made.
const HYPOTHETICAL: &str = "\
    example eg such like would could might optional optionally create creates created creating write writes \
    written generate generates generated save saves saved output outputs produce produces add store stored put \
    place move rename renamed removed deleted not no never instead project repo repository your their existing \
    planned future todo coming";
/// Words that send the model to the path that follows them.
const POINTING: &str =
    "use uses using read see consult open load check follow copy fill with in from to at is script helper template";
const RUNNING: &str = "run runs running execute invoke call";
/// Files that every project has, and that a skill links to in the user's.
const PROJECT_FILES: &str = "readme contributing agents claude changelog license security context architecture";

/// Folders that projects have.
const PROJECT_FOLDERS: &str = "docs doc src lib app apps packages test tests spec specs plans adr wiki notes";

fn file_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit(['/']).next().unwrap_or_default()
}

/// `README.md`, `LICENSE-MIT` and the like, but not `agents-guide.md`.
pub fn is_project_file(name: &str) -> bool {
    let is_shouted = name.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
    let stem = name.split(|c| c == '.' || (is_shouted && matches!(c, '-' | '_'))).next().unwrap_or_default();
    PROJECT_FILES.split(' ').any(|file| stem.eq_ignore_ascii_case(file))
}

pub fn has_ending(path: &str) -> bool {
    file_name(path)
        .rsplit_once(['.'])
        .is_some_and(|(_, ending)| (1..=5).contains(&ending.len()) && ending.chars().all(|c| c.is_ascii_alphanumeric()))
}

/// Whether the path stands for something else: a pattern, a file made at run time, or one in the project.
pub fn is_excused(bundle: &Bundle, page: &Page, path: &str) -> bool {
    let (skill, name) = (bundle.skill, file_name(path));
    let has_sign = path.contains(['{', '}', '<', '>', '*', '$', '[', ']', '|', '…', '\\', '%', '`'])
        || path.contains("...")
        || path.contains("path/to");
    // GitHub makes a workflow's badge on demand.
    let is_badge = name == "badge.svg" && path.starts_with("..");
    let is_placeholder = has_sign
        || text::has_word(path, PLACEHOLDERS)
        || matches!(
            name.split('.').next(),
            Some("file" | "name" | "x" | "X" | "example" | "script_name" | "script-name")
        );
    let is_data = ![".md", ".py", ".sh", ".js", ".ts"].iter().any(|ending| name.ends_with(ending));
    let is_made = || is_data && bundle.scripts.iter().take(200).any(|script| script.text.contains(name));
    let is_ignored = || {
        skill.context.ignores_below(&files::normalize(&skill.folder.join(&page.folder).join(path)), &skill.folder)
            && !skill.context.ignores_path(&skill.folder, true)
    };
    let projects = skill.sites.iter().filter_map(|site| Some(&*site.root.as_ref()?.project));
    let mut tops = projects.chain(skill.context.package.as_deref()).chain(skill.context.tree(&skill.folder));
    is_placeholder
        || is_badge
        || is_made()
        || (!path.starts_with("..") && tops.any(|top| top.join(path).exists()))
        || is_ignored()
}

/// Whether a link's path is one that only the skill or its neighbours could hold.
pub fn names_bundled_file(bundle: &Bundle, page: &Page, span: &Span, path: &str) -> bool {
    let before = text::around(&page.text, span).0;
    let plain = path.trim_start_matches("./");
    let name = file_name(plain);
    let is_project_file = is_project_file(name);
    match plain.split_once('/').map(|(first, _)| first) {
        Some("..") => {
            // A published skill's far ancestors are those of the project that installs it.
            let climbs = plain.split('/').take_while(|part| *part == "..").count().saturating_sub(page.depth());
            climbs <= 1
                || (has_ending(name)
                    && (!bundle.skill.is_published()
                        || (bundle.skill.context.repository.is_some() && !is_project_file)))
        }
        Some(first) => {
            // A page whose link text is its own path is listed as one of the skill's.
            let is_listed_page = name.ends_with(".md")
                && !is_project_file
                && !first.starts_with('.')
                && !text::has_word(first, PROJECT_FOLDERS)
                && [plain, name].iter().any(|text| before.ends_with(&format!("[{text}](")));
            is_listed_page
                || OWN_FOLDERS.contains(&first)
                || matches!(first, "reference" | "guides" | "resources" | "templates" | "examples")
                || bundle.listed(&page.folder, first).is_some()
        }
        None => {
            has_ending(name)
                && !is_project_file
                && !is_illustration(page, span)
                && (name.ends_with(".md") || path.starts_with("./"))
        }
    }
}

/// Whether a link only shows how to write one: it follows "like this", or stands in a quoted sentence.
fn is_illustration(page: &Page, span: &Span) -> bool {
    let (before, after) = text::around(&page.text, span);
    let lead = before.rsplit_once('[').map_or("", |(lead, _)| lead.trim_end_matches([' ', ':', ',', '(']));
    ["like this", "or example", "e.g.", "such as"].iter().any(|words| lead.ends_with(words))
        || (lead.matches('"').count() % 2 == 1 && after.contains('"'))
}

/// Whether the text says that a linked file is optional, still to come, or made when the skill is used.
pub fn is_expected_later(page: &Page, span: &Span, path: &str) -> bool {
    let sentence = |span: &Span| {
        let (before, after) = text::around(&page.text, span);
        (text::last_sentence(before), after.split(". ").next().unwrap_or_default())
    };
    let (before, after) = sentence(span);
    let is_optional = text::has_word(before, "if") && text::has_word(after, "exist exists present");
    // A page is followed when something else is written; only data is taken for the thing written.
    let is_made = |span: &Span| {
        let (before, after) = sentence(span);
        let verbs = "write writes generate generates create creates save saves produce produces output outputs";
        let is_object = before
            .strip_suffix(" `")
            .and_then(|lead| lead.rsplit(' ').next())
            .is_some_and(|word| word == "to" || text::has_word(word, verbs));
        (text::has_word(before, verbs) && (!path.ends_with(".md") || is_object))
            || after.contains("is generated")
            || after.contains("is created")
    };
    let mut mentions =
        page.mentions().paths.iter().take(500).filter(|other| page.text[(*other).clone()] == *path).take(3);
    text::has_word(after, "planned coming todo")
        || is_optional
        || is_made(span)
        || mentions.any(|other| other != span && is_made(other))
}

/// Whether another skill has the path: one around this one, one that the text has just named, or any in its plugin.
pub fn is_another_skills(bundle: &Bundle, page: &Page, span: &Span, path: &str) -> bool {
    let parent = files::parent_of(&bundle.skill.folder);
    let near = &page.text
        [page.text.ceil_char_boundary(span.start.saturating_sub(160))..page.text.floor_char_boundary(span.end + 60)];
    // A name has a hyphen, or stands in backticks.
    let words = near
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| word.trim_matches('-').contains('-'));
    let quoted = near.split('`').filter(|word| requirements::is_portable_name(word));
    let in_plugin = bundle.skill.context.plugin.as_ref().map(|_| Folder::names(parent)).unwrap_or_default();
    let mut beside = words.chain(quoted).chain(in_plugin.iter().take(30).map(String::as_str));
    let (before, after) = text::around(&page.text, span);
    before.contains("skill's")
        || after.contains(" skill.")
        || (after.starts_with("` in the ") && after.split(' ').take(6).any(|word| word == "skill"))
        || beside.any(|name| parent.join(name).join(path).exists())
        || parent.ancestors().take(2).any(|above| above.join(path).exists() && above.join(SKILL_FILE).exists())
}

/// Whether the text sends the model to a path in backticks, or lists it. In passing, it is as often another project's.
pub fn is_pointed_to(bundle: &Bundle, page: &Page, span: &Span, folder: &str) -> bool {
    let before = text::around(&page.text, span).0;
    let Some((lead, command)) = before.rsplit_once('`') else { return false };
    if let Some(program) = command.split_whitespace().next() {
        return is_interpreter(program) || text::has_word(program, "cat cp chmod");
    }
    let words = lead.trim_end_matches(['*', '_', ' ']);
    let words = words.strip_suffix(" the").unwrap_or(words);
    let is_item = !lead.trim().is_empty() && !lead.contains(char::is_alphabetic) && !lead.contains('(');
    let above = page.text[..span.start - before.len()].trim_end_matches(['\r', '\n']).len();
    let opens_paragraph =
        words.is_empty() && (above <= page.body || page.text[above..span.start].matches('\n').count() > 1);
    let last_word = words.rsplit([' ', '(']).next().unwrap_or_default();
    let is_run = words.ends_with('!') || text::has_word(last_word, RUNNING);
    let is_listed =
        is_item || opens_paragraph || words.ends_with([':', '|', '→']) || text::has_word(last_word, POINTING);
    // Where the skill's scripts are all in other languages, one that is only named is the project's.
    let ending = Path::new(&page.text[span.clone()]).extension();
    let is_akin = |scripts: &Folder| scripts.entries.iter().any(|entry| Path::new(&entry.name).extension() == ending);
    is_run || (is_listed && (folder != "scripts" || bundle.skill.listing.folder(folder).is_some_and(is_akin)))
}

/// Whether the words around a path in backticks present it as a file that is there.
pub fn is_stated_as_fact(bundle: &Bundle, page: &Page, span: &Span, folder: &str) -> bool {
    let (before, after) = text::around(&page.text, span);
    let sentence = before.replace("e.g.", "eg");
    let is_hypothetical =
        text::last_sentence(&sentence).split('`').step_by(2).any(|words| text::has_word(words, HYPOTHETICAL))
            || text::has_word(
                after.split(['.', '|']).next().unwrap_or_default(),
                "created generated written optional planned todo would exists present repo repository",
            );
    let is_written_to = before.trim_end().ends_with('>') || before.ends_with("-o ") || before.contains("--out");
    // A page about writing skills names many files and has few.
    let is_about_skills = text::has_word(&files::name_of(&bundle.skill.folder), "skill skills plugin plugins");
    let is_own_file = |path: &str| {
        path.contains(folder) && bundle.listed("", mention::split_base(path).1).is_some_and(Entry::is_file)
    };
    let has_parent = || {
        let path = mention::split_base(&page.text[span.clone()]).1;
        path.rsplit_once('/').is_some_and(|(parent, _)| bundle.listed("", parent).is_some())
    };
    let names_own_file = || page.mentions().paths.iter().take(500).any(|span| is_own_file(&page.text[span.clone()]));
    !is_hypothetical
        && !is_written_to
        && !is_about_skills
        && (page.folder.is_empty() || (has_parent() && (folder == "references" || names_own_file())))
}
