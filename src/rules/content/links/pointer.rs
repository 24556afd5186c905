//! A path at one place in a page, and where it leads.

use std::path::PathBuf;

use crate::paths;
use crate::skill::Page;
use crate::skill::bundle::Bundle;
use crate::skill::lookup::Lookup;
use crate::skill::reference::{self, Base, Form, SKILL_FOLDERS};
use crate::text::{self, Span};

/// Files that every project has.
const PROJECT_FILES: &str = "README CONTRIBUTING AGENTS CLAUDE CHANGELOG LICENSE SECURITY CONTEXT ARCHITECTURE";

#[derive(Clone, Copy)]
pub struct Pointer<'a, 'p> {
    pub bundle: &'a Bundle<'a>,
    pub page: &'a Page<'a>,
    pub span: &'p Span,
    pub form: Form,
    pub base: Base,
    /// From the base, with no anchor or line number.
    pub path: &'p str,
}

impl<'a, 'p> Pointer<'a, 'p> {
    pub fn new(bundle: &'a Bundle<'a>, page: &'a Page<'a>, span: &'p Span, form: Form, written: &'p str) -> Self {
        let (base, path) = match below_own_folder(bundle, written) {
            Some(rest) => (Base::Skill, rest),
            None => reference::split_base(written),
        };
        Self { bundle, page, span, form, base, path: without_line_number(path) }
    }

    /// Tries each place that its author could have meant it to start from, the likeliest first.
    pub fn follow(self) -> Option<Lookup> {
        let Self { bundle, page, base, path, .. } = self;
        let found = match base {
            Base::Elsewhere => return None,
            Base::Plugin => bundle.look_up_from(paths::normalize(&bundle.skill.context.plugin()?.folder), path),
            Base::Skill => bundle.look_up("", path),
            Base::Unstated => {
                // Most paths are found in the walk's listing, from one place or the other.
                if !page.folder.is_empty() && self.is_in_skill_folder() && bundle.listed("", path).is_some() {
                    return Some(bundle.look_up("", path));
                }
                bundle.look_up(&page.folder, path)
            }
        };
        if found != Lookup::Missing || base != Base::Unstated || page.folder.is_empty() {
            return Some(found);
        }
        match bundle.look_up("", path) {
            // Only by chance does a path that climbs from the page reach a file from the skill's folder.
            Lookup::Outside(_) => Some(Lookup::Missing),
            found => Some(found),
        }
    }

    /// The folder that the path starts from.
    pub fn start(self) -> PathBuf {
        let skill = self.bundle.skill;
        match (self.base, skill.context.plugin()) {
            (Base::Plugin, Some(plugin)) => plugin.folder.to_path_buf(),
            (Base::Unstated, _) => paths::follow(&skill.folder, &self.page.folder),
            _ => skill.folder.clone(),
        }
    }

    /// Where the file would be. Pages write `references/a.md` from the skill's folder, wherever they lie.
    pub fn target(self) -> PathBuf {
        if self.base == Base::Unstated && self.is_in_skill_folder() {
            return paths::follow(&self.bundle.skill.folder, self.path);
        }
        paths::follow(&self.start(), self.path)
    }

    /// Whether the file would lie in the skill's folder.
    pub fn is_in_skill(self) -> bool {
        paths::is_within(&self.target(), &self.bundle.skill.folder)
    }

    /// The rest of its line, on either side.
    pub fn around(self) -> (&'a str, &'a str) {
        text::around(&self.page.text, self.span)
    }

    /// Whether it follows an open backtick on its line.
    pub fn is_in_backticks(self) -> bool {
        self.around().0.matches('`').count() % 2 == 1
    }

    pub fn is_in_skill_file(self) -> bool {
        self.page.path.as_os_str() == self.bundle.skill.file.as_os_str()
    }

    pub fn first_folder(self) -> Option<&'p str> {
        let path = self.path.strip_prefix("./").unwrap_or(self.path);
        Some(&path[..memchr::memchr(b'/', path.as_bytes())?])
    }

    /// Whether it starts with one of the folders that skills commonly have.
    pub fn is_in_skill_folder(self) -> bool {
        self.first_folder().is_some_and(|first| SKILL_FOLDERS.contains(&first))
    }

    /// Whether the skill has the folder that the path starts with.
    pub fn has_first_folder(self) -> bool {
        let Some(first) = self.first_folder() else { return false };
        first != ".."
            && (self.bundle.listed("", first).is_some() || self.bundle.listed(&self.page.folder, first).is_some())
    }

    /// Whether the folder that would hold the file is there.
    pub fn has_parent(self) -> bool {
        let Some((parent, _)) = self.path.rsplit_once('/') else { return true };
        Pointer { path: parent, ..self }.follow().is_some_and(|found| found != Lookup::Missing)
    }

    /// Whether it lies directly in its first folder.
    pub fn is_shallow(self) -> bool {
        self.path.trim_start_matches("./").matches('/').count() == 1
    }

    pub fn climbs(self) -> usize {
        self.path.split('/').skip_while(|name| *name == ".").take_while(|name| *name == "..").count()
    }

    pub fn file_name(self) -> &'p str {
        let path = self.path.trim_end_matches('/');
        &path[memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)..]
    }

    pub fn extension(self) -> Option<&'p str> {
        let path = self.path.trim_end_matches('/');
        let lead = path.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        let (stem, extension) = (lead.strip_suffix('.')?, &path[lead.len()..]);
        let is_word = extension.starts_with(|c: char| c.is_ascii_alphabetic()) && extension.len() <= "template".len();
        if is_word && !stem.is_empty() && !stem.ends_with('/') { Some(extension) } else { None }
    }

    pub fn is_page(self) -> bool {
        self.extension() == Some("md")
    }

    pub fn is_script(self) -> bool {
        matches!(self.extension(), Some("py" | "sh" | "js" | "mjs" | "cjs" | "ts" | "rb" | "ps1"))
    }
}

/// `README.md`, `LICENSE-MIT` and the like, but not `agents-guide.md`.
pub fn is_project_file(name: &str) -> bool {
    let is_upper_case = name.bytes().take(2).all(|byte| byte.is_ascii_uppercase());
    let stem = name.split(|c| c == '.' || (is_upper_case && matches!(c, '-' | '_'))).next().unwrap_or_default();
    PROJECT_FILES.split(' ').any(|file| stem.eq_ignore_ascii_case(file))
}

/// The rest of a path that leads through the skill's own place in a project, such as `.claude/skills/NAME/`.
fn below_own_folder<'p>(bundle: &Bundle, path: &'p str) -> Option<&'p str> {
    if !path.contains("skills/") || path.contains("..") || path.contains(':') || path.starts_with(['~', '/', '$']) {
        return None;
    }
    let below = path.strip_prefix("skills/").or_else(|| Some(path.split_once("/skills/")?.1))?;
    let (name, rest) = below.split_once('/')?;
    if bundle.skill.folder.ends_with(name) { Some(rest) } else { None }
}

/// `file.rs:12` points at a line.
fn without_line_number(path: &str) -> &str {
    match path.rsplit_once(':') {
        Some((file, line)) if line.starts_with(|c: char| c.is_ascii_digit()) => file,
        _ => path,
    }
}
