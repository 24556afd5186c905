//! A skill's files beside `SKILL.md`: the pages that it leads to, and its scripts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::cache::Cache;
use super::page::{Page, Role};
use super::reference::{self, Base};
use super::relative::{self, path_part};
use super::script::Script;
use crate::discover::Skill;
use crate::frontmatter::Meaning;
use crate::model::{Judged, SkillText};
use crate::rule::{Rule, RuleSet};
use crate::system::{Entry, EntryKind, Files, ReadError, SKILL_FILE};
use crate::{parallel, paths, text};

const SCRIPT_EXTENSIONS: [&str; 10] = ["py", "sh", "bash", "zsh", "js", "mjs", "cjs", "ts", "rb", "pl"];
/// Fewer files than this are read before threads could share them out.
const WORTH_THREADS: usize = 24;

/// How much of a skill is read. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    SkillFile,
    /// The pages that `SKILL.md` leads to, however many steps away, and the scripts.
    Pages,
    /// The pages that nothing leads to.
    Texts,
}

pub struct Bundle<'a> {
    pub skill: &'a Skill,
    pub judged: &'a Judged,
    pub meaning: &'a Meaning<'a>,
    pub files: &'a Files,
    /// The rules that are running. A function that serves several rules may skip the work of the others.
    pub running: RuleSet,
    /// `SKILL.md` first.
    pub pages: Vec<Page<'a>>,
    pub scripts: Vec<Script>,
    pub unread: Vec<(PathBuf, ReadError)>,
    pub cache: Cache<'a>,
}

/// A file that the walk has seen, by its path.
type Listed<'a> = (PathBuf, &'a Entry);

impl<'a> Bundle<'a> {
    pub fn read(judged: &'a Judged, text: SkillText<'a>, running: RuleSet, extent: Extent, files: &'a Files) -> Self {
        let skill = &judged.skill;
        let mut bundle = Self {
            skill,
            judged,
            meaning: text.meaning,
            files,
            running,
            pages: vec![skill_page(judged, text)],
            scripts: Vec::new(),
            unread: Vec::new(),
            cache: Cache::new(&skill.contents),
        };
        if extent == Extent::SkillFile {
            return bundle;
        }
        // Most skills are a `SKILL.md` alone, which then need not be searched for pages.
        if skill.contents.entries.iter().any(|entry| entry.is_folder() || is_page(entry)) {
            let reached = bundle.read_reached_pages();
            if extent == Extent::Texts {
                bundle.read_other_pages(&reached);
            }
        }
        bundle.read_scripts();
        bundle
    }

    /// The entry that `path` names from the skill's subfolder `from`, if the walk saw it.
    pub fn listed(&self, from: &str, path: &str) -> Option<&'a Entry> {
        self.entry(&relative::joined(from, path)?)
    }

    /// The entry at a path from the skill's folder that has no `.` or `..`.
    pub(super) fn entry(&self, path: &str) -> Option<&'a Entry> {
        let mut names = path.split(['/']);
        let last = names.next_back()?;
        let entry = names.try_fold(&*self.skill.contents, |folder, name| folder.folder(name))?.get(last)?;
        Some(entry).filter(|entry| !matches!(entry.kind, EntryKind::BrokenLink))
    }

    /// The pages whose paths and commands the model is meant to follow.
    pub fn followed_pages(&self) -> impl Iterator<Item = &Page<'a>> {
        self.pages.iter().filter(|page| page.role == Role::Followed)
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Path, &str)> {
        let pages = self.pages.iter().map(|page| (&*page.path, &*page.text));
        pages.chain(self.scripts.iter().map(|script| (&*script.path, &*script.text)))
    }

    /// Gives the paths of the pages that were reached.
    fn read_reached_pages(&mut self) -> HashSet<OsString> {
        let mut reached = HashSet::default();
        let mut done = 0;
        while done < self.pages.len() {
            let named = parallel::map_if_many(&self.pages[done..], WORTH_THREADS, |page| self.pages_named_by(page));
            let new: Vec<_> = named.into_iter().flatten().filter(|(path, _)| reached.insert(path.into())).collect();
            done = self.pages.len();
            for (path, text) in self.read_all(new) {
                let name = paths::relative(&path, &self.skill.folder).into_owned();
                let mut page = Page::new(path, &name, text.into(), 0);
                if self.entry(&name).is_some_and(|entry| entry.is_link) {
                    page.role = Role::Borrowed;
                }
                self.pages.push(page);
            }
        }
        reached
    }

    fn pages_named_by(&self, page: &Page) -> Vec<Listed<'a>> {
        let mut pages = Vec::new();
        for reference in page.references() {
            let written = &page.text[reference.span.clone()];
            let path = path_part(written);
            if path.ends_with(".md") {
                pages.extend(self.follow(page, &path).filter(|(_, entry)| is_page(entry)));
            }
        }
        pages
    }

    /// A path with no variable starts from its page's folder, or else from the skill's.
    fn follow(&self, page: &Page, path: &str) -> Option<Listed<'a>> {
        let (base, path) = reference::split_base(path);
        let starts: &[&str] = match base {
            Base::Unstated if !page.folder.is_empty() => &[&page.folder, ""],
            Base::Unstated | Base::Skill => &[""],
            Base::Plugin | Base::Elsewhere => &[],
        };
        let mut names = starts.iter().filter_map(|from| relative::joined(from, path));
        names.find_map(|name| self.entry(&name).map(|entry| (paths::join(&self.skill.folder, &*name), entry)))
    }

    fn read_other_pages(&mut self, reached: &HashSet<OsString>) {
        let skill = self.skill;
        let inlined = skill.runtimes().find_map(|target| target.inlined_folder);
        let mut others = Vec::new();
        skill.contents.each_folder(&skill.folder, &mut |folder, contents| {
            let is_inlined = inlined.is_some_and(|name| folder.ends_with(name));
            let pages = contents.entries.iter().filter(|entry| is_inlined || is_page(entry));
            others.extend(pages.map(|entry| (paths::join(folder, &entry.name), entry)));
        });
        others.retain(|(path, _)| !reached.contains(path.as_os_str()) && path.as_os_str() != skill.file);
        let unread_before = self.unread.len();
        let pages = self.read_all(others);
        self.pages.extend(pages.into_iter().map(|(path, text)| Page::unreached(path, text)));
        // Nothing tells the model to read those, so it is no fault if they cannot be read.
        self.unread.truncate(unread_before);
    }

    /// Reads what is in `scripts/`, and the Python and shell files beside `SKILL.md`.
    fn read_scripts(&mut self) {
        let skill = self.skill;
        let beside = skill.contents.entries.iter().filter(|entry| matches!(extension(entry), Some("py" | "sh")));
        let mut found: Vec<_> = beside.map(|entry| (skill.folder.join(&entry.name), entry)).collect();
        if let Some(scripts) = skill.contents.folder("scripts") {
            let entries = scripts.own_entries(&skill.folder.join("scripts")).into_iter();
            found.extend(
                entries.filter(|(_, entry)| extension(entry).is_none_or(|own| SCRIPT_EXTENSIONS.contains(&own))),
            );
        }
        for (path, text) in self.read_all(found) {
            if !text.is_empty() {
                self.scripts.push(Script { name: paths::relative(&path, &skill.folder).into_owned(), path, text });
            }
        }
    }

    /// The texts of those that are text files. Those that cannot be read are noted in `unread`.
    fn read_all(&mut self, listed: Vec<Listed>) -> Vec<(PathBuf, String)> {
        let results = parallel::map_if_many(&listed, WORTH_THREADS, |(path, entry)| self.read_text(path, entry));
        let mut texts = Vec::with_capacity(listed.len());
        for ((path, _), result) in listed.into_iter().zip(results) {
            match result {
                Ok(Some(text)) => texts.push((path, text)),
                Ok(None) => {}
                Err(error) => self.unread.push((path, error)),
            }
        }
        texts
    }

    /// `None` for what is no text file, or lies outside the tree being checked.
    fn read_text(&self, path: &Path, entry: &Entry) -> Result<Option<String>, ReadError> {
        if !entry.is_file() || (entry.is_link && !self.may_follow(path)) {
            return Ok(None);
        }
        match self.files.read_listed(path) {
            Ok(bytes) if is_binary(&bytes) => Ok(None),
            Ok(bytes) => Ok(Some(text::decode(bytes).0)),
            // A large file with no extension is a compiled program.
            Err(ReadError::TooLarge) if path.extension().is_none() => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn may_follow(&self, link: &Path) -> bool {
        let real = self.files.real(link);
        real.starts_with(&self.skill.folder) || self.files.is_inside(&real)
    }
}

fn skill_page<'a>(judged: &Judged, text: SkillText<'a>) -> Page<'a> {
    let skill = &judged.skill;
    // Text in another encoding is garbled, so whatever else a rule found in it would be false.
    if !text.meaning.is_whole() && judged.faults.iter().any(|fault| fault.rule == Rule::EncodingInvalid) {
        return Page::new(skill.file.clone(), "", "".into(), 0);
    }
    let mut page = Page::new(skill.file.clone(), "", text.document.text.as_str().into(), text.meaning.body_start());
    if !paths::is_within(&skill.file, &skill.folder) {
        page.role = Role::Borrowed;
    }
    page
}

fn is_page(entry: &Entry) -> bool {
    entry.name.as_encoded_bytes().ends_with(b".md") && entry.name != SKILL_FILE
}

fn is_binary(bytes: &[u8]) -> bool {
    memchr::memchr(0, &bytes[..bytes.len().min(1024)]).is_some()
}

fn extension(entry: &Entry) -> Option<&str> {
    Path::new(&entry.name).extension().map(|extension| extension.to_str().unwrap_or("?"))
}
