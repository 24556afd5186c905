//! Finds which fault causes which of a target's flaws.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::fault::Fault;
use super::meaning::Meaning;
use super::{causes, misreading};
use crate::diagnostic::{Detail, Diagnostic, by_effect};
use crate::document::Document;
use crate::rule::Rule;
use crate::targets::requirements::OPTIONAL_STRINGS;
use crate::targets::spec::SPEC;
use crate::targets::{Cause, Effect, Installed, Reading, Target, Weight, plain};
use crate::text::Span;

/// A target to ask, with where the skill is installed for it.
pub struct Question<'a> {
    pub target: &'static Target,
    pub weight: Weight,
    pub installed: Installed<'a>,
}

impl Question<'_> {
    /// Whether all that is asked is if the target loses the skill.
    fn is_only_on_loss(&self) -> bool {
        !self.weight.is_full() && self.target.is_widely_used()
    }

    /// Whether a plain header with this name answers it.
    fn is_settled_by(&self, plain_name: &str) -> bool {
        self.is_only_on_loss() && self.installed.plugin.is_none() && self.installed.folder == plain_name
    }
}

/// What one fault does to one target.
struct Harm {
    /// An index into [`Blame::faults`].
    fault: usize,
    effect: Effect,
    detail: Option<Detail>,
}

impl Harm {
    fn new(fault: usize, effect: Effect, reading: &Reading) -> Self {
        Self { fault, effect, detail: detail(reading, effect) }
    }
}

/// The diagnostics of a header, and for each question its reading and the rules that explain it.
pub fn judge(meaning: &Meaning, questions: &[Question]) -> (Vec<Diagnostic>, Vec<(Reading, Vec<Rule>)>) {
    let mut blame =
        Blame { meaning, questions, faults: meaning.faults.clone(), known: HashMap::new(), trials: OnceCell::new() };
    let mut answers = Vec::with_capacity(questions.len());
    let mut hurts_by_fault = HashMap::<usize, Vec<_>>::new();
    let may_be_settled = meaning.is_faultless() && questions.iter().any(Question::is_only_on_loss);
    let plain_name = if may_be_settled { plain::name(meaning.original()) } else { None };
    for question in questions {
        if let Some(name) = plain_name.filter(|name| question.is_settled_by(name)) {
            answers.push((Reading { name: name.to_owned(), ..Reading::default() }, Vec::new()));
            continue;
        }
        let actual = blame.read(question, meaning.original());
        let mut rules = Vec::new();
        for harm in blame.harms(question, &actual) {
            let rule = blame.faults[harm.fault].diagnostic.rule;
            if !rules.contains(&rule) {
                rules.push(rule);
            }
            let hurt = (question.target, question.weight, harm.effect, harm.detail);
            hurts_by_fault.entry(harm.fault).or_default().push(hurt);
        }
        answers.push((actual, rules));
    }

    let mut diagnostics = Vec::new();
    for (index, fault) in blame.faults.into_iter().enumerate() {
        // What a runtime does past skillsure's own limits is not known.
        if fault.diagnostic.rule == Rule::LimitExceeded {
            diagnostics.push(fault.diagnostic);
            continue;
        }
        let hurts = hurts_by_fault.remove(&index).unwrap_or_default();
        diagnostics.extend(by_effect(fault.diagnostic, hurts, fault.floor));
    }
    (diagnostics, answers)
}

struct Blame<'a> {
    meaning: &'a Meaning<'a>,
    questions: &'a [Question<'a>],
    /// The faults of form, then the faults in values, which are added as targets object to them.
    faults: Vec<Fault>,
    /// The index of each added fault, so that targets which object to the same thing share one diagnostic.
    known: HashMap<(Rule, Option<Span>, String, String), usize>,
    /// For each fault of form, the file with only that one left in.
    trials: OnceCell<Vec<Document>>,
}

impl Blame<'_> {
    fn read(&self, question: &Question, document: &Document) -> Reading {
        self.meaning.read_by(question.target, document, &question.installed)
    }

    /// `actual` is the target's reading of the file as it is.
    fn harms(&mut self, question: &Question, actual: &Reading) -> Vec<Harm> {
        let Some(suffered) = actual.effect() else {
            return Vec::new();
        };
        let mut harms;
        if self.meaning.is_whole {
            let repaired = self.meaning.repaired.as_ref().map(|repaired| self.read(question, repaired));
            let meant = repaired.as_ref().unwrap_or(actual);
            harms = self.harms_of_form(question, actual, meant);
            harms.extend(self.harms_of_values(question, actual, meant));
        } else {
            harms = self.harms_of_unreadable_file(actual, suffered);
        }
        // No fault does more harm than the target really suffers.
        for harm in &mut harms {
            harm.effect = harm.effect.min(suffered);
        }
        // Faults may do more harm together than any does alone. The first is then blamed for it.
        if !self.meaning.faults.is_empty() && harms.iter().all(|harm| harm.effect < suffered) {
            harms.push(Harm::new(0, suffered, actual));
        }
        harms
    }

    /// Where a fault cannot be repaired, faults cannot be tried one by one. All are blamed, but for those that are
    /// reported even when harmless.
    fn harms_of_unreadable_file(&self, actual: &Reading, suffered: Effect) -> Vec<Harm> {
        let mut harms = Vec::new();
        for (index, fault) in self.meaning.faults.iter().enumerate() {
            if fault.repair.is_none() || fault.floor.is_none() {
                harms.push(Harm::new(index, suffered, actual));
            }
        }
        harms
    }

    /// A fault of form hurts a target that reads the file worse with it than with none.
    fn harms_of_form(&self, question: &Question, actual: &Reading, meant: &Reading) -> Vec<Harm> {
        let trials = self.trials.get_or_init(|| trials(self.meaning));
        let mut harms = Vec::new();
        for index in 0..self.meaning.faults.len() {
            let trial = trials.get(index).map(|document| self.read(question, document));
            let reading = trial.as_ref().unwrap_or(actual);
            if let Some(effect) = added_effect(reading, meant) {
                harms.push(Harm::new(index, effect, reading));
            }
        }
        // Where no fault hurts by itself but all do together, the first is blamed.
        if harms.is_empty()
            && let Some(effect) = added_effect(actual, meant)
            && !self.meaning.faults.is_empty()
        {
            harms.push(Harm::new(0, effect, actual));
        }
        harms
    }

    /// A flaw that the repaired file still has comes from its values, or from the target's way of reading.
    fn harms_of_values(&mut self, question: &Question, actual: &Reading, meant: &Reading) -> Vec<Harm> {
        let mut harms = Vec::new();
        for flaw in &meant.flaws {
            // A misreading that only the repaired file has comes from the repair's own quotes.
            if flaw.effect == Effect::Misread && !actual.unread && !actual.has(flaw.cause) {
                continue;
            }
            if self.is_widened_by_a_runtime(question, flaw.cause) {
                continue;
            }
            for diagnostic in self.explain(question, flaw.cause, meant) {
                let index = self.add(diagnostic);
                harms.push(Harm::new(index, flaw.effect, meant));
            }
        }
        harms
    }

    /// A runtime that judges the skill may give one of the specification's optional keys more types, such as a
    /// list for `allowed-tools`. The specification's objection is then not reported.
    fn is_widened_by_a_runtime(&self, question: &Question, cause: Cause) -> bool {
        let Cause::FieldType { key, .. } = cause else {
            return false;
        };
        if question.target != &SPEC || !OPTIONAL_STRINGS.contains(&key) {
            return false;
        }
        self.questions
            .iter()
            .any(|other| other.weight.is_full() && other.target.is_runtime() && other.target.keys.contains(&key))
    }

    fn explain(&self, question: &Question, cause: Cause, meant: &Reading) -> Vec<Diagnostic> {
        let explained = self.meaning.with_header(|header| {
            let diagnostics = causes::explain(header, cause, question.installed.folder);
            // A loader may fall back on a cruder reading for want of a name. The name then mends both.
            let is_for_want_of_name = cause == Cause::WrongDescription && meant.is_dropped_for(Cause::NameMissing);
            if diagnostics.is_empty() && !is_for_want_of_name {
                return vec![misreading::explain(header, question.target, cause, meant)];
            }
            diagnostics
        });
        explained.unwrap_or_default()
    }

    /// The index of the fault that `diagnostic` reports, which another target may have objected to already.
    fn add(&mut self, diagnostic: Diagnostic) -> usize {
        let diagnostic = self.meaning.in_original(diagnostic);
        // The catch-all's message names a target, but it is one fault for all of them.
        let message = if diagnostic.rule == Rule::YamlInvalid { String::new() } else { diagnostic.message.clone() };
        let identity = (diagnostic.rule, diagnostic.span.clone(), message, diagnostic.help.clone());
        let index = *self.known.entry(identity).or_insert(self.faults.len());
        if index == self.faults.len() {
            self.faults.push(Fault::without_repair(diagnostic));
        }
        index
    }
}

fn trials(meaning: &Meaning) -> Vec<Document> {
    // A single fault needs no trial: the file itself is one.
    if meaning.faults.len() < 2 {
        return Vec::new();
    }
    (0..meaning.faults.len()).map(|fault| meaning.with_only(fault)).collect()
}

/// The worst effect that `reading` has and the reading of the repaired file has not.
fn added_effect(reading: &Reading, meant: &Reading) -> Option<Effect> {
    let mut worst = None;
    for flaw in &reading.flaws {
        let is_misread_otherwise = flaw.effect == Effect::Misread && reading.description != meant.description;
        if is_misread_otherwise || !meant.flaws.contains(flaw) {
            worst = worst.max(Some(flaw.effect));
        }
    }
    worst
}

/// What a target that misreads the skill ends up with.
fn detail(reading: &Reading, effect: Effect) -> Option<Detail> {
    if effect != Effect::Misread {
        return None;
    }
    if reading.has(Cause::NameMissing) {
        return Some(Detail::EmptyName);
    }
    if reading.has(Cause::WrongName) && !reading.has(Cause::WrongDescription) {
        return Some(Detail::Name(reading.title.as_ref().unwrap_or(&reading.name).clone()));
    }
    let description = reading.description.as_deref().unwrap_or_default().trim();
    if description.is_empty() {
        return Some(Detail::NoDescription);
    }
    if reading.has(Cause::NoBody) {
        return Some(Detail::NoBody);
    }
    Some(Detail::Description(description.into()))
}
