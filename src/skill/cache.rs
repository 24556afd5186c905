//! What rules ask of a skill once for each path in it. Each answer is worked out once, when first asked.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use foldhash::{HashMap, HashSet};

use super::script::Script;
use crate::parallel::lock;
use crate::system::Folder;

pub struct Cache<'a> {
    contents: &'a Folder,
    /// `None` for a name that several files have.
    files_by_name: OnceLock<HashMap<OsString, Option<PathBuf>>>,
    words_in_scripts: OnceLock<HashSet<String>>,
    /// For each folder, the positions of its entries by their names in lower case.
    lower_case_names: Mutex<HashMap<OsString, HashMap<String, usize>>>,
}

impl<'a> Cache<'a> {
    /// `contents` are those of the skill's folder.
    pub(super) fn new(contents: &'a Folder) -> Self {
        Self {
            contents,
            files_by_name: OnceLock::new(),
            words_in_scripts: OnceLock::new(),
            lower_case_names: Mutex::default(),
        }
    }

    /// The skill's only file called `name`, by its path from the skill's folder.
    pub fn only_file_called(&self, name: &str) -> Option<&Path> {
        self.files_by_name.get_or_init(|| files_by_name(self.contents)).get(OsStr::new(name))?.as_deref()
    }

    /// Whether one of the skill's scripts has the file name in its text.
    pub fn is_named_in(&self, scripts: &[Script], name: &str) -> bool {
        let words = self.words_in_scripts.get_or_init(|| words_in(scripts));
        name.split(ends_word).all(|word| words.contains(word))
    }

    /// The position of the first of a folder's entries that is called `name` if case is ignored.
    pub(super) fn position_in_any_case(&self, folder: &Path, contents: &Folder, name: &str) -> Option<usize> {
        let mut by_folder = lock(&self.lower_case_names);
        let positions = by_folder.entry(folder.into()).or_insert_with(|| {
            let entries = contents.entries.iter().enumerate().rev();
            entries.map(|(position, entry)| (entry.name.to_string_lossy().to_lowercase(), position)).collect()
        });
        positions.get(&name.to_lowercase()).copied()
    }
}

fn files_by_name(contents: &Folder) -> HashMap<OsString, Option<PathBuf>> {
    let mut by_name = HashMap::<_, Option<PathBuf>>::default();
    for (path, entry) in contents.own_entries(Path::new("")) {
        if entry.is_file() {
            by_name.entry(entry.name.clone()).and_modify(|known| *known = None).or_insert(Some(path));
        }
    }
    by_name
}

fn ends_word(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '.' | '_' | '-')
}

fn words_in(scripts: &[Script]) -> HashSet<String> {
    let words = scripts.iter().flat_map(|script| script.text.split(ends_word));
    let distinct: HashSet<_> = words.map(|word| word.trim_end_matches('.')).collect();
    distinct.into_iter().map(str::to_owned).collect()
}

/// Remembers the answer of a search through a long text, by what was sought.
#[derive(Default)]
pub struct Memo(Mutex<BTreeMap<String, bool>>);

impl Memo {
    pub fn answer(&self, sought: &str, search: impl FnOnce() -> bool) -> bool {
        *lock(&self.0).entry(sought.to_owned()).or_insert_with(search)
    }
}
