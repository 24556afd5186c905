//! One copy of a skill, as one runtime sees it.

use std::sync::Arc;

use super::judged::{Judged, Verdict};
use crate::discover::{Placement, Root, Site, Skill};
use crate::targets::{Effect, Loaded, Reading, Withheld};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Active,
    /// Held back on purpose, as until a file matches its `paths`.
    Conditional,
    /// Any of several copies may win.
    Contested,
    Shadowed,
    Dropped,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Conditional => "conditional",
            Self::Contested => "contested",
            Self::Shadowed => "shadowed",
            Self::Dropped => "dropped",
        }
    }
}

pub struct Row {
    pub judged: Arc<Judged>,
    /// The skill's index in the snapshot.
    pub index: usize,
    /// An index into the skill's verdicts.
    verdict: usize,
    pub root: Arc<Root>,
    /// The name that it goes by: its folder's if it is dropped, or if its text may not be quoted.
    pub name: String,
    pub status: Status,
    /// The row that it loses to, races, or shares its name with.
    pub clashes_with: Option<usize>,
    /// Whether that row is the same file, or has the same text.
    pub is_mirror: bool,
    /// Whether it is dropped because the runtime has loaded as many skills as it takes from the root.
    pub is_past_limit: bool,
    /// What beside its `SKILL.md` keeps the model from it.
    pub withheld: Option<Withheld>,
    /// The row that is used in place of this dropped one.
    pub replacement: Option<usize>,
}

impl Row {
    /// `None` where the judge does not read the skill's place.
    pub(super) fn new(judged: &Arc<Judged>, index: usize, verdict: usize) -> Option<Self> {
        let Verdict { judge, effect, reading, .. } = &judged.verdicts[verdict];
        let site = &judged.skill.sites[judge.site];
        let root = match judged.skill.searched_by(judge) {
            Some(searched) if searched.placement == Placement::Dependency => return None,
            Some(searched) => searched.root.clone(),
            None if judge.pretends() => return None,
            None => site.root.clone()?,
        };
        let (name, status) = match effect {
            Some(Effect::Dropped | Effect::Aborts) => (site.name.clone(), Status::Dropped),
            _ if reading.conditional => (reading.name.clone(), Status::Conditional),
            _ => (reading.name.clone(), Status::Active),
        };
        let judged = judged.clone();
        Some(Self {
            judged,
            index,
            verdict,
            root,
            name,
            status,
            clashes_with: None,
            is_mirror: false,
            is_past_limit: false,
            withheld: None,
            replacement: None,
        })
    }

    pub fn skill(&self) -> &Skill {
        &self.judged.skill
    }

    pub fn verdict(&self) -> &Verdict {
        &self.judged.verdicts[self.verdict]
    }

    pub fn site(&self) -> &Site {
        &self.skill().sites[self.verdict().judge.site]
    }

    /// Its root's place in the runtime's precedence; the lowest wins.
    pub fn rank(&self) -> usize {
        self.root.reader(self.verdict().judge.target).map_or(0, |reader| reader.rank)
    }

    /// The skill as a target's own functions take it.
    pub fn loaded(&self) -> Loaded<'_> {
        let (site, rank) = (self.site(), self.rank());
        Loaded {
            name: &self.name,
            folder: &site.folder,
            file: site.file(),
            contents: &self.skill().contents,
            reading: &self.verdict().reading,
            root: &self.root,
            rank,
            last_rank: rank,
            plugin_folder: self.root.plugin_folder.as_deref(),
        }
    }

    /// What the runtime read, unless the skill lies outside the tree being checked.
    pub fn quotable_reading(&self) -> Option<&Reading> {
        if self.judged.is_outside { None } else { Some(&self.verdict().reading) }
    }

    /// Whether the runtime has it, or may have it.
    pub fn is_loaded(&self) -> bool {
        matches!(self.status, Status::Active | Status::Conditional | Status::Contested)
    }
}
