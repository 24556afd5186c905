//! What the link rules ask of a whole page or folder for each missing path, worked out once.

use std::cell::{OnceCell, RefCell};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::pointer::Pointer;
use super::wording;
use crate::paths;
use crate::skill::Page;
use crate::skill::cache::Memo;
use crate::skill::reference::{self, Form, Reference};
use crate::system::{Entry, SKILL_FILE};
use crate::text::{self, Span};

/// How many lines at a page's top may say what it is.
const OPENING_LINES: usize = 12;
/// What stands before a name in a drawing of folders.
const BRANCH: &str = "── ";
/// No skill has a longer name.
const LONGEST_NAME: usize = 64;

#[derive(Default)]
pub struct Index<'a> {
    script_extensions: OnceCell<HashSet<&'a OsStr>>,
    /// By the page's path.
    pages: RefCell<HashMap<&'a OsStr, Rc<PageFacts<'a>>>>,
}

pub struct PageFacts<'a> {
    /// Whether its title has a placeholder.
    pub is_template: bool,
    /// Whether it starts with the URL of its source, or with a project's badges.
    pub is_copy: bool,
    // These search the whole page, so each waits until it is asked for.
    paths: OnceCell<PagePaths<'a>>,
    is_lesson: OnceCell<bool>,
    is_sample_output: OnceCell<bool>,
    works_elsewhere: OnceCell<bool>,
    drawn_names: OnceCell<HashSet<&'a str>>,
    /// The folders beside the skill's whose names it has.
    neighbours: OnceCell<Vec<PathBuf>>,
}

#[derive(Default)]
pub struct PagePaths<'a> {
    /// Where it names those that are no files of the skill.
    missing: HashMap<&'a str, Vec<&'a Span>>,
    /// Which of those it says are made when the skill is used.
    made: Memo,
    /// The first folders of those that lead to files that the skill has.
    pub own_folders: HashSet<&'a str>,
}

impl<'a> Index<'a> {
    /// Whether something in the skill's `scripts/` has the path's extension.
    pub fn has_script_like(&self, pointer: Pointer<'a, '_>) -> bool {
        let extensions = self.script_extensions.get_or_init(|| {
            let scripts = pointer.bundle.skill.contents.folder("scripts").into_iter();
            scripts.flat_map(|folder| &folder.entries).filter_map(|entry| Path::new(&entry.name).extension()).collect()
        });
        pointer.extension().is_some_and(|extension| extensions.contains(OsStr::new(extension)))
    }

    pub fn page(&self, pointer: Pointer<'a, '_>) -> Rc<PageFacts<'a>> {
        let mut pages = self.pages.borrow_mut();
        pages.entry(pointer.page.path.as_os_str()).or_insert_with(|| Rc::new(PageFacts::of(pointer))).clone()
    }
}

impl<'a> PageFacts<'a> {
    /// The skills beside this one that the page names, and the one that is called as their plugin is.
    pub fn neighbours(&self, pointer: Pointer) -> &[PathBuf] {
        self.neighbours.get_or_init(|| {
            let Pointer { bundle, page, .. } = pointer;
            let mut names = possible_skill_names(&page.text);
            names.extend(bundle.skill.context.plugin().map(|plugin| &*plugin.name));
            let parent = paths::parent_of(&bundle.skill.folder);
            let siblings = bundle.files.shared_folder(parent);
            names.retain(|name| siblings.get(name).is_some_and(Entry::is_folder));
            names.into_iter().map(|name| parent.join(name)).collect()
        })
    }

    pub fn paths(&self, pointer: Pointer<'a, '_>) -> &PagePaths<'a> {
        self.paths.get_or_init(|| {
            let Pointer { bundle, page, .. } = pointer;
            let mut paths = PagePaths::default();
            for Reference { span, form } in page.references() {
                let path = reference::split_base(&page.text[span.clone()]).1.trim_start_matches("./");
                if !bundle.listed("", path).is_some_and(|entry| entry.is_file()) {
                    paths.missing.entry(path).or_default().push(span);
                } else if *form == Form::Word {
                    paths.own_folders.extend(path.split_once('/').map(|(first, _)| first));
                }
            }
            paths
        })
    }

    /// Whether it says anywhere that the path is made when the skill is used.
    pub fn makes(&self, pointer: Pointer<'a, '_>) -> bool {
        let (paths, path) = (self.paths(pointer), pointer.path.trim_start_matches("./"));
        let Some(spans) = paths.missing.get(path) else { return false };
        paths
            .made
            .answer(path, || spans.iter().any(|span| wording::is_made(text::around(&pointer.page.text, span), path)))
    }

    /// Whether it shows or discusses the frontmatter of some other skill or command.
    pub fn is_lesson(&self, pointer: Pointer) -> bool {
        *self.is_lesson.get_or_init(|| is_lesson(pointer.page))
    }

    /// Whether `SKILL.md` presents it as a sample of what the model is to write.
    pub fn is_sample_output(&self, pointer: Pointer) -> bool {
        *self.is_sample_output.get_or_init(|| {
            let (skill_text, name) = (&pointer.bundle.pages[0].text, paths::name_of(&pointer.page.path));
            let mut mentions =
                text::find_all(skill_text, &name).map(|at| text::around(skill_text, &(at..at + name.len())));
            !pointer.is_in_skill_file() && mentions.any(wording::presents_sample)
        })
    }

    /// Whether it has the model work in some repository, whose paths it may then give.
    pub fn works_elsewhere(&self, pointer: Pointer) -> bool {
        *self.works_elsewhere.get_or_init(|| pointer.page.sends_to_repository())
    }

    /// Whether it draws the file in a tree of folders that is not the skill's own.
    pub fn is_in_tree_of_output(&self, pointer: Pointer<'a, '_>) -> bool {
        let names = self.drawn_names.get_or_init(|| {
            let text = &pointer.page.text;
            let branches = text::find_all(text, BRANCH).map(|at| text::around(text, &(at..at + BRANCH.len())).1);
            branches.filter_map(|rest| rest.split(' ').next()).collect()
        });
        names.contains(pointer.file_name()) && !names.contains(SKILL_FILE)
    }

    fn of(pointer: Pointer<'a, '_>) -> Self {
        let page = pointer.page;
        let title = text::lines(&page.text, page.body).take(OPENING_LINES).find(|line| line.text.starts_with("# "));
        Self {
            is_template: title.is_some_and(|title| wording::has_placeholder(title.text)),
            is_copy: !pointer.is_in_skill_file() && page.text.lines().take(OPENING_LINES).any(shows_origin),
            paths: OnceCell::new(),
            is_lesson: OnceCell::new(),
            is_sample_output: OnceCell::new(),
            works_elsewhere: OnceCell::new(),
            drawn_names: OnceCell::new(),
            neighbours: OnceCell::new(),
        }
    }
}

/// The words that have a hyphen, are marked as a name or command, or stand before "skill".
fn possible_skill_names(text: &str) -> HashSet<&str> {
    let bytes = text.as_bytes();
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
    let after_marks = memchr::memchr3_iter(b'`', b'/', b':', bytes).chain(memchr::memchr_iter(b'*', bytes));
    let in_words = memchr::memchr_iter(b'-', bytes).chain(text::find_all(text, " skill"));
    let mut names = HashSet::default();
    for at in after_marks.map(|mark| mark + 1).chain(in_words) {
        let start = at - bytes[..at].iter().rev().take(LONGEST_NAME).take_while(is_in_word).count();
        let end = at + bytes[at..].iter().take(LONGEST_NAME).take_while(is_in_word).count();
        if start < end && bytes[start].is_ascii_lowercase() {
            names.insert(&text[start..end]);
        }
    }
    names
}

fn shows_origin(line: &str) -> bool {
    if line.starts_with("[![") {
        return true;
    }
    line.split_once("http").is_some_and(|(lead, _)| lead.len() < 30 && text::has_word(lead, "source url"))
}

fn is_lesson(page: &Page) -> bool {
    let body = &page.text[page.body..];
    let shows_header = body.contains("\ndescription:") && body.contains("\n---");
    let mentions = text::find_all(body, "SKILL.md").filter(|&at| !body[..at].ends_with('/')).count();
    let names_header = body.contains("rontmatter") || body.contains("YAML");
    (shows_header && (mentions > 0 || body.contains("allowed-tools"))) || (mentions > 3 && names_header)
}
