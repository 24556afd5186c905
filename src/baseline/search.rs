//! Which baseline each diagnostic belongs to: the nearest above its skill.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::coverage::Coverage;
use super::entry::Allowance;
use super::file::Baseline;
use crate::diagnostic::Diagnostic;
use crate::paths;
use crate::system::Files;

pub const FILE: &str = "skillsure-baseline.json";

/// The baselines of one run. Each error is a whole message.
pub struct Baselines {
    files: Files,
    /// The real paths that were named, in path order so that their own order changes nothing.
    named: Vec<PathBuf>,
    /// The one file for every skill, where the user names it.
    only: Option<PathBuf>,
    /// The nearest baseline of each folder that has been asked about.
    nearest: HashMap<OsString, Option<PathBuf>>,
    opened: BTreeMap<PathBuf, Baseline>,
}

impl Baselines {
    /// Opens those of the named paths at once, so that a damaged one stops the run before it starts.
    pub fn nearest_to(named: &[PathBuf], files: &Files) -> Result<Self, String> {
        let mut baselines = Self::new(named, None, files);
        for path in baselines.named.clone() {
            if let Some(file) = baselines.find(&path) {
                baselines.open(&file)?;
            }
        }
        Ok(baselines)
    }

    /// One existing file for every skill.
    pub fn in_file(file: &Path, named: &[PathBuf], files: &Files) -> Result<Self, String> {
        let mut baselines = Self::new(named, Some(file), files);
        baselines.open(file)?;
        Ok(baselines)
    }

    /// One file for every skill, which does not exist yet.
    pub fn in_new_file(file: &Path, named: &[PathBuf], files: &Files) -> Self {
        let mut baselines = Self::new(named, Some(file), files);
        baselines.opened.insert(file.to_owned(), Baseline::empty(file, files));
        baselines
    }

    fn new(named: &[PathBuf], only: Option<&Path>, files: &Files) -> Self {
        let mut named: Vec<_> = named.iter().filter_map(|path| nearest_inside(path, files)).collect();
        named.sort();
        let only = only.map(Path::to_owned);
        Self { files: files.clone(), named, only, nearest: HashMap::default(), opened: BTreeMap::new() }
    }

    /// Removes the known faults, each as often as it is known, and counts them.
    pub fn filter(&mut self, diagnostics: &mut Vec<Diagnostic>) -> Result<usize, String> {
        let mut baseline_files = Vec::new();
        for diagnostic in diagnostics.iter() {
            let file = self.find(&self.place_of(diagnostic));
            if let Some(file) = &file {
                self.open(file)?;
            }
            baseline_files.push(file);
        }
        if self.opened.is_empty() {
            return Ok(0);
        }
        let mut baselines = baseline_files.iter().map(|file| self.opened.get(file.as_ref()?));
        let mut allowances = BTreeMap::new();
        let before = diagnostics.len();
        diagnostics.retain(|diagnostic| {
            let Some(baseline) = baselines.next().flatten() else { return true };
            let Some((key, counts)) = baseline.faults.get_key_value(&baseline.key(diagnostic)) else { return true };
            let allowance = allowances.entry((&baseline.path, key)).or_insert_with(|| Allowance::of(counts));
            !allowance.hides(diagnostic)
        });
        Ok(before - diagnostics.len())
    }

    /// Records each diagnostic in its baseline. Gives the baselines to write, each with the number that it got.
    pub fn record(
        &mut self,
        diagnostics: &[Diagnostic],
        skill_folders: &[&Path],
        coverage: &Coverage,
    ) -> Result<Vec<(&Baseline, usize)>, String> {
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for path in self.named.clone() {
            by_file.entry(self.find_or_choose(&path)).or_default();
        }
        // A skill with no fault left may still have entries.
        for folder in skill_folders {
            if self.files.is_inside(folder)
                && let Some(file) = self.find(folder)
            {
                by_file.entry(file).or_default();
            }
        }
        for diagnostic in diagnostics {
            by_file.entry(self.find_or_choose(&self.place_of(diagnostic))).or_default().push(diagnostic);
        }
        for (file, diagnostics) in &by_file {
            if !self.files.is_taken(file) {
                self.opened.insert(file.clone(), Baseline::empty(&self.allowed(file)?, &self.files));
            }
            self.open(file)?.record(diagnostics, coverage);
        }
        Ok(by_file.iter().map(|(file, diagnostics)| (&self.opened[file], diagnostics.len())).collect())
    }

    /// Makes the search start afresh, after new baselines have been written.
    pub fn forget_search(&mut self) {
        self.nearest.clear();
    }

    fn open(&mut self, file: &Path) -> Result<&mut Baseline, String> {
        if !self.opened.contains_key(file) {
            let baseline = Baseline::read(&self.allowed(file)?, &self.files.without_edge())
                .map_err(|why| format!("the baseline {} {why}", self.files.display(file)))?;
            self.opened.insert(file.to_owned(), baseline);
        }
        Ok(self.opened.get_mut(file).expect("it was just opened"))
    }

    /// The file's path, unless a link takes it out of the tree.
    fn allowed(&self, file: &Path) -> Result<PathBuf, String> {
        let shown = self.files.display(file);
        self.files.named(file).map_err(|why| format!("`{shown}` is not used: {why}. Make it a regular file"))
    }

    /// Where the search for a diagnostic's baseline starts.
    fn place_of(&self, diagnostic: &Diagnostic) -> PathBuf {
        if let Some(skill) = &diagnostic.skill
            && self.files.is_inside(skill)
        {
            return skill.clone();
        }
        // A fault outside the tree, such as one in the user's own skills, goes with the tree.
        nearest_inside(&diagnostic.path, &self.files).or_else(|| self.named.first().cloned()).unwrap_or_default()
    }

    /// The nearest baseline at or above `path`.
    fn find(&mut self, path: &Path) -> Option<PathBuf> {
        if self.only.is_some() {
            return self.only.clone();
        }
        if let Some(known) = self.nearest.get(path.as_os_str()) {
            return known.clone();
        }
        let file = path.join(FILE);
        let nearest =
            if self.files.is_file(&file) { Some(file) } else { self.above(path).and_then(|up| self.find(up)) };
        self.nearest.insert(path.into(), nearest.clone());
        nearest
    }

    /// The parent folder. The search leaves a repository only for one around it that is being checked.
    fn above<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let parent = path.parent()?;
        let leaves_tree = !self.files.is_inside(parent) && self.files.exists(&path.join(".git"));
        if leaves_tree { None } else { Some(parent) }
    }

    fn find_or_choose(&mut self, path: &Path) -> PathBuf {
        self.find(path).unwrap_or_else(|| self.top_of(path).join(FILE))
    }

    /// The folder for a new baseline.
    fn top_of<'a>(&'a self, path: &'a Path) -> &'a Path {
        if let Some(repository) = self.files.repository_of(path) {
            // What is written in a submodule cannot be committed with the repository around it.
            let is_submodule = self.files.is_file(&repository.join(".git"));
            return match self.above(repository) {
                Some(parent) if is_submodule => self.top_of(parent),
                _ => repository,
            };
        }
        let here = self.files.working_directory();
        if path.starts_with(here) {
            return here;
        }
        let named = self.named.iter().find(|named| path.starts_with(named) && self.files.is_folder(named));
        match named {
            Some(folder) => folder,
            None if self.files.is_folder(path) => path,
            None => paths::parent_of(path),
        }
    }
}

/// The real path of `path`, or of the nearest folder above it that no link takes out of the tree.
fn nearest_inside(path: &Path, files: &Files) -> Option<PathBuf> {
    path.ancestors().map(|above| files.real(above)).find(|real| files.is_inside(real))
}
