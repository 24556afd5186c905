//! A skill's files beside `SKILL.md`: the pages that it leads to, and its scripts.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::lookup::path_part;
use super::markdown::Markdown;
use super::mention::{
    Base, Mentions, {self},
};
use crate::discover::Skill;
use crate::files::{
    Entry, Files, ReadError, {self},
};
use crate::targets::bread::BREAD;
use crate::text;

/// Folders and file names whose content is to be copied or imitated, not followed.
const SAMPLES: &str = "assets asset templates template examples example samples sample fixtures tests evals";
const SCRIPT_ENDINGS: [&str; 10] = ["py", "sh", "bash", "zsh", "js", "mjs", "cjs", "ts", "rb", "pl"];

pub struct Bundle<'a> {
    pub skill: &'a Skill,
    pub files: &'a Files,
    /// `SKILL.md` first.
    pub pages: Vec<Page<'a>>,
    pub scripts: Vec<Script>,
    pub unread: Vec<(PathBuf, ReadError)>,
}

pub struct Page<'a> {
    pub path: PathBuf,
    /// Its folder from the skill's, with a closing slash unless they are the same.
    pub folder: String,
    pub text: Cow<'a, str>,
    /// Where the Markdown starts.
    pub body: usize,
    /// Whether its paths are about some other place: it is a template or an example, or nothing leads to it.
    pub is_sample: bool,
    mentions: OnceCell<Mentions>,
    markdown: OnceCell<Markdown>,
}

pub struct Script {
    pub path: PathBuf,
    /// Its path from the skill's folder.
    pub name: String,
    pub text: String,
}

impl<'a> Page<'a> {
    fn new(path: PathBuf, name: &str, text: Cow<'a, str>, body: usize) -> Self {
        let folder = name[..name.rfind('/').map_or(0, |slash| slash + 1)].to_owned();
        Self {
            path,
            folder,
            text,
            body,
            is_sample: text::has_word(name, SAMPLES),
            mentions: OnceCell::new(),
            markdown: OnceCell::new(),
        }
    }

    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| mention::scan(&self.text, self.body))
    }

    pub fn markdown(&self) -> &Markdown {
        self.markdown.get_or_init(|| Markdown::parse(&self.text, self.body..self.text.len()))
    }
}

impl Script {
    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    pub fn ending(&self) -> &str {
        self.file_name().rsplit_once('.').map_or("", |(_, ending)| ending)
    }

    /// By the conventions of pytest and of JavaScript's test runners.
    pub fn is_test(&self) -> bool {
        let name = self.file_name();
        match self.ending() {
            _ if self.name.contains("/tests/") => true,
            "ts" | "js" => [".test.", ".spec.", "_test."].iter().any(|mark| name.contains(mark)),
            _ => name.starts_with("test_") || name == "conftest.py",
        }
    }

    /// Whether it lies directly in `scripts/`.
    pub fn is_top_level(&self) -> bool {
        self.name.strip_prefix("scripts/") == Some(self.file_name())
    }
}

impl<'a> Bundle<'a> {
    pub fn new(skill: &'a Skill, files: &'a Files, text: &'a str, body: usize) -> Self {
        let mut pages = vec![Page::new(skill.file.clone(), "", text.into(), body)];
        // Where `SKILL.md` links to some other document, that one's paths start from its own place.
        pages[0].is_sample =
            !skill.file.as_os_str().as_encoded_bytes().starts_with(skill.folder.as_os_str().as_encoded_bytes());
        Self { skill, files, pages, scripts: Vec::new(), unread: Vec::new() }
    }

    /// Whether a link's target lies in the tree being checked. No other is read, so none is printed.
    pub fn is_in_tree(&self, link: &Path) -> bool {
        let real = files::real(link);
        real.starts_with(&self.skill.folder)
            || self.skill.context.tree(&self.skill.folder).is_some_and(|tree| real.starts_with(tree))
    }

    /// The text of a listed file; `None` for a binary one.
    fn read(&mut self, path: &Path, entry: &Entry) -> Option<String> {
        if !entry.is_file() || (entry.is_link && !self.is_in_tree(path)) {
            return None;
        }
        match self.files.read_listed(path) {
            Ok(bytes) => (!bytes[..bytes.len().min(1024)].contains(&0)).then(|| files::decode(bytes).0),
            // A large file with no ending is a compiled program.
            Err(ReadError::TooLarge) if path.extension().is_none() => None,
            Err(error) => {
                self.unread.push((path.to_owned(), error));
                None
            }
        }
    }

    /// Reads the skill's own Markdown that `SKILL.md` leads to, however many steps away; with `all`, the rest too.
    pub fn read_pages(&mut self, all: bool) {
        let is_page =
            |entry: &Entry| entry.name.as_encoded_bytes().ends_with(b".md") && entry.name != files::SKILL_FILE;
        if !self.skill.listing.entries.iter().any(|entry| entry.is_folder() || is_page(entry)) {
            return;
        }
        let mut seen = HashSet::new();
        let mut next = 0;
        while let Some(page) = self.pages.get(next) {
            let mentioned = page
                .mentions()
                .destinations
                .iter()
                .chain(&page.mentions().paths)
                .map(|span| &page.text[span.clone()])
                .filter(|path| !path.starts_with("http"))
                .map(path_part);
            let found = mentioned.filter(|path| path.ends_with(".md")).filter_map(|path| {
                let (base, path) = mention::split_base(&path);
                let from: &[&str] = match base {
                    Base::Unstated if !page.folder.is_empty() => &[&page.folder, ""],
                    Base::Unstated | Base::Skill => &[""],
                    _ => &[],
                };
                from.iter()
                    .find_map(|from| self.listed(from, path))
                    .filter(|(_, entry)| is_page(entry) && seen.insert(std::ptr::from_ref(*entry)))
            });
            for (name, entry) in found.collect::<Vec<_>>() {
                let path = self.skill.folder.join(&name);
                if let Some(text) = self.read(&path, entry) {
                    self.pages.push(Page::new(path, &name, text.into(), 0));
                }
            }
            next += 1;
        }
        let (skill, mut rest) = (self.skill, Vec::new());
        skill.listing.each_folder(&skill.folder, &mut |path, folder| {
            // bread inlines every file in `references/`.
            let is_inlined = || path.ends_with("references") && skill.is_judged_by(&BREAD);
            let unseen = folder
                .entries
                .iter()
                .filter(|entry| all && (is_page(entry) || is_inlined()) && !seen.contains(&std::ptr::from_ref(*entry)));
            rest.extend(unseen.map(|entry| (path.join(&entry.name), entry)));
        });
        let unread = self.unread.len();
        for (path, entry) in rest {
            let text = self.read(&path, entry).filter(|_| path != skill.file);
            self.pages.extend(text.map(|text| Page { is_sample: true, ..Page::new(path, "", text.into(), 0) }));
        }
        // Nothing tells the model to read those, so it is no fault if they cannot be read.
        self.unread.truncate(unread);
    }

    /// Reads what is in `scripts/`, and the Python and shell files beside `SKILL.md`.
    pub fn read_scripts(&mut self) {
        let skill = self.skill;
        let ending = |entry: &'a Entry| Path::new(&entry.name).extension().map(|ending| ending.to_str().unwrap_or("?"));
        let beside = skill.listing.entries.iter().filter(|entry| matches!(ending(entry), Some("py" | "sh")));
        let mut found: Vec<_> = beside.map(|entry| (skill.folder.join(&entry.name), entry)).collect();
        if let Some(scripts) = skill.listing.folder("scripts") {
            scripts.each_folder(&skill.folder.join("scripts"), &mut |path, folder| {
                let is_script = |entry: &&'a Entry| {
                    ending(entry).is_none_or(|ending| SCRIPT_ENDINGS.contains(&ending)) && entry.is_file()
                };
                found.extend(folder.entries.iter().filter(is_script).map(|entry| (path.join(&entry.name), entry)));
            });
        }
        for (path, entry) in found {
            if let Some(text) = self.read(&path, entry).filter(|text| !text.is_empty()) {
                self.scripts.push(Script { name: files::relative(&path, &skill.folder).into_owned(), path, text });
            }
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Path, &str)> {
        let pages = self.pages.iter().map(|page| (&*page.path, &*page.text));
        pages.chain(self.scripts.iter().map(|script| (&*script.path, &*script.text)))
    }
}
