//! One skill, with what each of its judges makes of it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::layout::{self, LayoutFlaw};
use super::tools::{self, ToolScript};
use crate::diagnostic::{Diagnostic, Fix};
use crate::discover::{Judge, Shape, Site, Skill, link_text};
use crate::document::Document;
use crate::frontmatter::{self, Meaning, Question};
use crate::paths;
use crate::rule::Rule;
use crate::system::{Files, ReadError, SKILL_FILE};
use crate::targets::{Effect, Installed, Reading, Reserved, Scope, Target, Weight};
use crate::text::Span;

/// An excerpt shows at most this many bytes after the start of a span.
const EXCERPT_BYTES: usize = 400;

pub struct Judged {
    pub skill: Skill,
    /// For each of the skill's judges.
    pub layout: Vec<Vec<LayoutFlaw>>,
    /// Of the judges that count in full.
    pub verdicts: Vec<Verdict>,
    /// The judges that are only counted, and would not load it.
    pub dropped_by_others: Vec<&'static Target>,
    /// The faults in `SKILL.md` that explain what the judges read.
    pub faults: Vec<Diagnostic>,
    /// The start of `SKILL.md`, as far as those faults and the header reach. The rest is not kept.
    pub opening: String,
    pub name_span: Option<Span>,
    /// Why `SKILL.md` could not be read.
    pub unread: Option<ReadError>,
    /// Whether only a link leads to it from the tree being checked. Its text is then never quoted.
    pub is_outside: bool,
    tools: OnceLock<Vec<ToolScript>>,
}

/// What one judge does with a skill.
pub struct Verdict {
    pub judge: Judge,
    /// `None` if it loads as written.
    pub effect: Option<Effect>,
    /// The rules that name the cause, whether or not they are switched on.
    pub rules: Vec<Rule>,
    pub reading: Reading,
    /// What the judge has under the skill's name already.
    pub reserved: Option<Reserved>,
}

/// A `SKILL.md`, for as long as it is in memory.
#[derive(Clone, Copy)]
pub struct SkillText<'a> {
    pub document: &'a Document,
    pub meaning: &'a Meaning<'a>,
}

impl Judged {
    /// Reads a skill and asks its judges. `visit` is called before its text is dropped.
    pub(super) fn new<T>(skill: Skill, files: &Files, visit: impl FnOnce(&Self, Option<SkillText>) -> T) -> (Self, T) {
        let mut judged = Self {
            layout: skill.judges.iter().map(|judge| layout::flaws(&skill, judge, files)).collect(),
            verdicts: Vec::new(),
            dropped_by_others: Vec::new(),
            faults: Vec::new(),
            opening: String::new(),
            name_span: None,
            unread: None,
            is_outside: is_outside(&skill, files),
            tools: OnceLock::new(),
            skill,
        };
        let Some(document) = judged.read(files) else {
            judged.judge_without_text();
            let visited = visit(&judged, None);
            return (judged, visited);
        };
        let mut meaning = meaning_to_judges(&document, &judged.skill);
        if let Some(runtime) = runtime_written_for(&judged.skill, &meaning) {
            judged.skill.hand_to(runtime);
            meaning = meaning_to_judges(&document, &judged.skill);
        }
        let text = SkillText { document: &document, meaning: &meaning };
        judged.judge_text(text);
        let visited = visit(&judged, Some(text));
        (judged, visited)
    }

    fn read(&mut self, files: &Files) -> Option<Document> {
        if !self.skill.has_text() {
            return None;
        }
        match files.read_listed(&self.skill.file) {
            Ok(bytes) if self.is_link_as_text(&bytes, files) => {
                self.skill.sites.iter_mut().for_each(|site| site.shape = Shape::BrokenLink);
                self.layout = self.skill.judges.iter().map(|judge| layout::flaws(&self.skill, judge, files)).collect();
                None
            }
            Ok(bytes) => Some(Document::from_bytes(bytes)),
            Err(error) => {
                self.unread = Some(error);
                None
            }
        }
    }

    fn is_link_as_text(&self, bytes: &[u8], files: &Files) -> bool {
        !bytes.starts_with(b"---")
            && !self.is_outside
            && str::from_utf8(bytes).is_ok_and(|text| link_text::is_target(text, &self.skill.file, files))
    }

    fn judge_without_text(&mut self) {
        let rules: Vec<_> = self.unread.iter().map(|error| Diagnostic::unread(error).rule).collect();
        self.give_verdicts(self.skill.judges.iter().map(|_| (Reading::default(), rules.clone())).collect());
    }

    fn judge_text(&mut self, text: SkillText) {
        let (faults, answers) = ask_judges(&self.skill, text.meaning);
        self.give_verdicts(answers);
        self.name_span = text.meaning.name_span();
        // A template or sample is not held to a skill's rules.
        if !self.skill.site().is_nested {
            self.faults = faults;
        }
        self.opening = opening(text, &self.faults).to_owned();
    }

    /// `answers` has each judge's reading, and the rules that explain it.
    fn give_verdicts(&mut self, answers: Vec<(Reading, Vec<Rule>)>) {
        self.verdicts.reserve_exact(self.skill.judges.iter().filter(|judge| judge.weight.is_full()).count());
        for ((judge, flaws), (reading, header_rules)) in self.skill.judges.iter().zip(&self.layout).zip(answers) {
            let is_nested = self.skill.sites[judge.site].is_nested;
            // A sample that the target never reaches, or a folder that is not meant as a skill.
            let is_no_skill = if self.skill.has_text() { is_nested && !flaws.is_empty() } else { flaws.is_empty() };
            if is_no_skill {
                continue;
            }
            // A file that a runtime never opens cannot make it abort.
            let by_layout = flaws.iter().map(|flaw| flaw.effect()).max();
            let effect = by_layout.or(self.unread.as_ref().map(|_| Effect::Dropped)).or(reading.effect());
            let reserved = if effect < Some(Effect::Dropped) { reserved(&self.skill, judge, &reading) } else { None };
            let is_refused = matches!(reserved, Some(Reserved::NeverLoaded(_)));
            let effect = if is_refused { Some(Effect::Dropped) } else { effect };
            // An installer's verdicts settle which of two skills with one name it offers.
            if !judge.weight.is_full() && self.skill.searched_by(judge).is_none() {
                let is_known = self.dropped_by_others.contains(&judge.target) || self.skill.is_judged_by(judge.target);
                if judge.weight == Weight::Counted && effect >= Some(Effect::Dropped) && !is_known {
                    self.dropped_by_others.push(judge.target);
                }
                continue;
            }
            let rules = match effect {
                Some(_) if is_nested => vec![Rule::NestedSkill],
                _ if is_refused => vec![Rule::NameReserved],
                _ => flaws.iter().map(|flaw| flaw.rule()).chain(header_rules).collect(),
            };
            self.verdicts.push(Verdict { judge: *judge, effect, rules, reading, reserved });
        }
    }

    /// Whether every runtime that judges it in full loads it.
    pub fn loads(&self) -> bool {
        let mut full = self.verdicts.iter().filter(|verdict| verdict.judge.weight.is_full());
        full.all(|verdict| verdict.effect < Some(Effect::Dropped))
    }

    /// The scripts that a judge imports as tools. They are read when first asked for.
    pub fn tools(&self, files: &Files) -> &[ToolScript] {
        self.tools.get_or_init(|| tools::of(&self.skill, files))
    }
}

/// A skill that is judged as if installed is taken to be the user's, where the fewest names are kept.
fn reserved(skill: &Skill, judge: &Judge, reading: &Reading) -> Option<Reserved> {
    let site = &skill.sites[judge.site];
    let scope = match &site.root {
        Some(root) if !judge.pretends() => root.scope,
        _ => Scope::User,
    };
    (judge.target.reserves)(&site.name, reading, scope)
}

fn is_outside(skill: &Skill, files: &Files) -> bool {
    let mut roots = skill.sites.iter().filter_map(|site| site.root.as_deref());
    let is_trusted = roots.any(|root| root.is_trusted) && skill.file.ends_with(SKILL_FILE);
    !is_trusted && !files.is_inside(&skill.file)
}

/// Keys and parsers that only the counted runtimes have would raise faults that no judge has.
fn meaning_to_judges<'a>(document: &'a Document, skill: &Skill) -> Meaning<'a> {
    let judges = skill.judges.iter().filter(|judge| judge.weight != Weight::Counted);
    Meaning::of(document, &judges.map(|judge| judge.target).collect::<Vec<_>>())
}

fn runtime_written_for(skill: &Skill, meaning: &Meaning) -> Option<&'static Target> {
    if !skill.is_unclaimed() {
        return None;
    }
    Target::runtimes().find(|target| target.metadata_markers.iter().any(|key| meaning.has_metadata_key(key)))
}

fn ask_judges(skill: &Skill, meaning: &Meaning) -> (Vec<Diagnostic>, Vec<(Reading, Vec<Rule>)>) {
    let folder_names: Vec<_> = skill.judges.iter().map(|judge| folder_name(&skill.sites[judge.site], judge)).collect();
    let real_folder = paths::name_of(&skill.folder);
    let mut questions = Vec::with_capacity(skill.judges.len());
    for (judge, folder_name) in skill.judges.iter().zip(&folder_names) {
        let folder = match &meaning.name {
            Some(name) if skill.is_repository_to(judge) => name.trim(),
            Some(name) if !judge.pretends() && skill.sites[judge.site].is_named_by_plugin() => name.trim(),
            _ => folder_name,
        };
        // A judge that pretends has the folder by itself, with no plugin around it and no link to it.
        let mut installed = Installed { folder, real_folder: folder, plugin: None, through_plugin: false };
        if !judge.pretends() {
            let site = &skill.sites[judge.site];
            let root_plugin = site.root.as_ref().and_then(|root| root.plugin.as_deref());
            installed.through_plugin = root_plugin.is_some();
            installed.plugin = root_plugin.or(skill.context.prefix(judge.target));
            if site.is_behind_link {
                installed.real_folder = &real_folder;
            }
        }
        questions.push(Question { target: judge.target, weight: judge.weight, installed });
    }
    frontmatter::judge(meaning, &questions)
}

/// A runtime that reads a loose file takes the folder around it for the skill's.
fn folder_name<'a>(site: &'a Site, judge: &Judge) -> Cow<'a, str> {
    if site.shape == Shape::Loose && site.is_loose_file_of(judge.target) {
        return paths::name_of(paths::parent_of(&site.folder));
    }
    Cow::from(&site.name)
}

fn opening<'a>(text: SkillText<'a>, faults: &[Diagnostic]) -> &'a str {
    let whole = &text.document.text;
    // Whether a fix may be offered depends on a bad byte anywhere in the file.
    if text.document.invalid_at.is_some() {
        return whole;
    }
    let marked = faults.iter().filter_map(|fault| fault.span.as_ref());
    let replaced = faults.iter().flat_map(|fault| &fault.fix).flat_map(Fix::replacements).map(|edit| &edit.span);
    let end = marked.chain(replaced).map(|span| span.end).fold(text.meaning.body_start(), usize::max);
    &whole[..whole.ceil_char_boundary(end + EXCERPT_BYTES)]
}
