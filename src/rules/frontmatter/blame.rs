//! Lays each target's trouble with a file at the door of the fault that causes it.

use super::entry::EntryLine;
use super::{Breach, Header, Meaning, fields, metadata};
use crate::diagnostic::{Diagnostic, Replacement, Severity};
use crate::discover::Weight;
use crate::rules::{self, Rule};
use crate::skill::document::{Document, FENCE};
use crate::targets::{Cause, Effect, Flaw, Installed, Reading, Target};
use crate::text::{self, Line, code};
use crate::yaml::{self, Style};

/// With more faults than this, each is not tried by itself: that would cost a parse apiece.
const MOST_TRIALS: usize = 12;

/// A target to ask, with where the skill is installed for it.
pub struct Question<'a> {
    pub target: &'static Target,
    pub weight: Weight,
    pub installed: Installed<'a>,
}

impl Question<'_> {
    fn ask(&self, document: &Document, meaning: &Meaning) -> Reading {
        meaning.read_by(self.target, document, &self.installed)
    }
}

/// A diagnostic that is reported if it hurts some target.
struct Suspect {
    diagnostic: Diagnostic,
    always: bool,
    /// The questions that it hurts, with how.
    hurts: Vec<(usize, Effect, Option<String>)>,
}

/// The diagnostics of a header, and for each question its reading and the rules that explain it.
pub fn judge(meaning: &Meaning, questions: &[Question]) -> (Vec<Diagnostic>, Vec<(Reading, Vec<Rule>)>) {
    let actual: Vec<_> = questions.iter().map(|question| question.ask(meaning.original, meaning)).collect();
    let suspect = |diagnostic, always| Suspect { diagnostic, always, hurts: Vec::new() };
    let mut suspects: Vec<_> =
        meaning.faults.iter().map(|fault| suspect(fault.diagnostic.clone(), fault.always)).collect();
    let troubled: Vec<_> = (0..questions.len()).filter(|&index| actual[index].effect().is_some()).collect();

    let trials: Vec<_> = match meaning.faults.len() {
        2..=MOST_TRIALS if meaning.is_whole && !troubled.is_empty() => {
            (0..meaning.faults.len()).map(|fault| meaning.with_only(fault)).collect()
        }
        _ => Vec::new(),
    };
    let mut breaches: Vec<(&str, usize, Vec<Vec<Cause>>)> = Vec::new();
    for &index in &troubled {
        let (question, actual) = (&questions[index], &actual[index]);
        let meant =
            meaning.repaired.as_ref().filter(|_| meaning.is_whole).map(|repaired| question.ask(repaired, meaning));
        let meant = meant.as_ref().unwrap_or(actual);
        // A fault cannot do more harm than the target really suffers.
        let hurt = |effect: Effect, reading: &Reading| {
            (index, actual.effect().map_or(effect, |most| effect.min(most)), detail(reading, effect))
        };
        let known_before = suspects.iter().map(|suspect| suspect.hurts.len()).sum::<usize>();

        for (fault, suspect) in suspects.iter_mut().enumerate().take(meaning.faults.len()) {
            let trial = trials.get(fault).map(|document| question.ask(document, meaning));
            let reading = trial.as_ref().unwrap_or(actual);
            let is_new = |flaw: &&Flaw| {
                !meaning.is_whole
                    || !meant.flaws.contains(flaw)
                    || (flaw.effect == Effect::Misread && reading.description != meant.description)
            };
            let is_candidate =
                meaning.is_whole || meaning.faults[fault].repair.is_none() || !meaning.faults[fault].always;
            suspect.hurts.extend(
                reading
                    .flaws
                    .iter()
                    .filter(is_new)
                    .map(|flaw| flaw.effect)
                    .max()
                    .filter(|_| is_candidate)
                    .map(|effect| hurt(effect, reading)),
            );
        }

        if meaning.is_whole {
            // What a value breaks depends on the folder's name, which links can vary.
            let folder = question.installed.folder;
            if breaches.iter().all(|(known, ..)| *known != folder) {
                let found = meaning
                    .with_header(|header| find_breaches(header, folder, questions, breaches.is_empty()))
                    .unwrap_or_default();
                let (diagnostics, causes): (Vec<_>, Vec<_>) =
                    found.into_iter().map(|breach| (breach.diagnostic, breach.causes)).unzip();
                breaches.push((folder, suspects.len(), causes));
                suspects
                    .extend(diagnostics.into_iter().map(|diagnostic| suspect(meaning.in_original(diagnostic), false)));
            }
            for flaw in &meant.flaws {
                let is_about_folder = matches!(flaw.cause, Cause::NameMismatch | Cause::NameFormat | Cause::NameLength);
                let batches = breaches.iter().filter(|(known, ..)| *known == folder || !is_about_folder);
                let mut guilty: Vec<_> = batches
                    .flat_map(|(_, first, causes)| (*first..).zip(causes))
                    .filter(|(_, causes)| causes.contains(&flaw.cause))
                    .map(|(at, _)| at)
                    .collect();
                let is_artefact = !actual.unread
                    && !actual.flaws.iter().any(|own| own.cause == flaw.cause)
                    && flaw.effect == Effect::Misread;
                if guilty.is_empty()
                    && !is_artefact
                    && let Some(diagnostic) = misreading(meaning, question.target, flaw.cause, meant)
                {
                    let known = suspects.iter().position(|suspect| {
                        suspect.diagnostic.rule == diagnostic.rule && suspect.diagnostic.span == diagnostic.span
                    });
                    guilty.push(known.unwrap_or(suspects.len()));
                    suspects.extend(known.is_none().then(|| suspect(diagnostic, false)));
                }
                guilty
                    .into_iter()
                    .filter(|_| !is_artefact)
                    .for_each(|at| suspects[at].hurts.push(hurt(flaw.effect, meant)));
            }
        }

        // Faults may hurt only together, or worse together: the first one then answers for it.
        let worst = suspects
            .iter()
            .flat_map(|suspect| &suspect.hurts)
            .filter(|(hurt, ..)| *hurt == index)
            .map(|(_, effect, _)| *effect)
            .max();
        let is_unblamed = suspects.iter().map(|suspect| suspect.hurts.len()).sum::<usize>() == known_before;
        if let Some(effect) =
            actual.effect().filter(|&effect| (is_unblamed || worst < Some(effect)) && !meaning.faults.is_empty())
        {
            suspects[0].hurts.push(hurt(effect, actual));
        }
    }

    let mut answers: Vec<_> = actual.into_iter().map(|reading| (reading, Vec::new())).collect();
    let mut diagnostics = Vec::new();
    for Suspect { diagnostic, always, hurts } in suspects {
        for (index, ..) in &hurts {
            let rules: &mut Vec<_> = &mut answers[*index].1;
            rules.extend((!rules.contains(&diagnostic.rule)).then_some(diagnostic.rule));
        }
        let hurts = hurts
            .into_iter()
            .map(|(index, effect, detail)| (questions[index].target, questions[index].weight, effect, detail));
        let floor =
            always.then_some(if diagnostic.rule == Rule::LimitExceeded { Severity::Error } else { Severity::Warning });
        // What a runtime does past skillsure's own limits is not known.
        let is_known = diagnostic.rule != Rule::LimitExceeded;
        diagnostics.extend(rules::by_effect(diagnostic, hurts.filter(|_| is_known), floor));
    }
    (diagnostics, answers)
}

/// Only the name's rules are run again for a further folder name.
fn find_breaches(header: Header, folder: &str, questions: &[Question], is_first: bool) -> Vec<Breach> {
    let mut breaches = fields::name(header, folder);
    if !is_first {
        breaches.retain(|breach| breach.causes.contains(&Cause::NameMismatch));
        return breaches;
    }
    let is_runtime = |question: &&Question| question.weight == Weight::Full && question.target.is_runtime();
    let runtimes: Vec<_> = questions.iter().filter(is_runtime).map(|question| question.target).collect();
    breaches.extend(
        fields::description(header)
            .into_iter()
            .chain(fields::optional(header, &runtimes))
            .chain(metadata::check(header)),
    );
    breaches
}

/// What a target that misreads the skill ends up with.
fn detail(reading: &Reading, effect: Effect) -> Option<String> {
    let has = |cause| reading.flaws.iter().any(|flaw| flaw.cause == cause);
    let description = reading.description.as_deref().unwrap_or_default().trim();
    Some(match effect {
        Effect::Dropped | Effect::Aborts => return None,
        _ if has(Cause::NameMissing) => "loads it with an empty name".into(),
        _ if has(Cause::WrongName) && !has(Cause::WrongDescription) => {
            format!("reads the name as {}", code(reading.title.as_deref().unwrap_or(&reading.name)))
        }
        _ if description.is_empty() => "gives the model no description of it".into(),
        _ if has(Cause::NoBody) => "loads it without its body".into(),
        _ if description.chars().count() > 70 => format!(
            "reads the description as `…{}`",
            description.chars().skip(description.chars().count() - 60).collect::<String>()
        ),
        _ => format!("reads the description as {}", code(description)),
    })
}

/// Why a target misreads a header that has no fault of form and breaks no requirement.
fn misreading(meaning: &Meaning, target: &Target, cause: Cause, reading: &Reading) -> Option<Diagnostic> {
    let diagnostic = meaning.with_header(|header| match cause {
        Cause::OptionalFieldType => None,
        Cause::EarlyFence(at) => {
            let at = at + header.text[at..].find(FENCE).unwrap_or(0);
            let diagnostic = Diagnostic::new(
                Rule::FrontmatterFence,
                "three dashes inside the frontmatter are taken for its end",
                "use fewer dashes, or `—`",
            );
            Some(diagnostic.at(at..at + FENCE.len(), "the rest is read as body text"))
        }
        Cause::NoBody => {
            let diagnostic = Diagnostic::new(
                Rule::FrontmatterFence,
                "the closing fence counts only if a body follows it",
                "write the skill's instructions below it",
            );
            Some(diagnostic.at(header.yaml.end..header.yaml.end + FENCE.len(), "nothing follows"))
        }
        Cause::WrongName if target.misreading == Rule::FrontmatterNotFlat => {
            Some(not_flat(header, "name", reading.title.as_deref()))
        }
        Cause::WrongDescription if target.misreading == Rule::FrontmatterNotFlat => {
            Some(not_flat(header, "description", reading.description.as_deref()))
        }
        _ => {
            let message = format!("{} does not read this frontmatter as other YAML parsers do", target.id);
            Some(
                Diagnostic::new(
                    target.misreading,
                    message,
                    "write each value as one quoted string, without anchors, tags or merges",
                )
                .at(0..3, "in this frontmatter"),
            )
        }
    });
    Some(meaning.in_original(diagnostic??))
}

fn not_flat(header: Header, key: &str, read: Option<&str>) -> Diagnostic {
    let got = read.filter(|read| !read.is_empty()).map_or("nothing".into(), code);
    let message = format!("bread reads one line for each key, and gets {got} for `{key}`");
    let entries = text::lines(&header.text[..header.yaml.end], header.yaml.start).filter_map(EntryLine::of);
    let own = header.tree.root().and_then(|root| root.find(|text| text == key));
    let own_line = own.map(|(key, _)| Line::at(header.text, header.span(key).start));
    let last = entries
        .filter(|entry| entry.key == key)
        .last()
        .filter(|entry| own_line.is_none_or(|line| line.start < entry.line.start));
    if let Some(nested) = last {
        let diagnostic = Diagnostic::new(Rule::FrontmatterNotFlat, message, format!("rename or remove this `{key}`"));
        return diagnostic
            .at(nested.line.start + nested.line.indent()..nested.line.span().end, "the last one wins, at any depth");
    }
    let diagnostic = Diagnostic::new(
        Rule::FrontmatterNotFlat,
        message,
        format!("write `{key}` on one line, with no comment or escape"),
    );
    let Some(((key, value), line)) = own.zip(own_line) else { return diagnostic.at(0..3, "in this frontmatter") };
    let (span, after_colon) = (header.span(value), header.span(key).end + 1);
    let flat = value.text().filter(|_| {
        !value.in_flow
            && value.anchor.is_none()
            && key.style == Style::Plain
            && header.text[..after_colon].ends_with(':')
    });
    let fix = flat.and_then(|text| {
        let words = text::single_line(text);
        let quoted = if words.ends_with(['"', '\'']) { yaml::quote_source(&words) } else { yaml::quote(&words) };
        // A comment is kept, on a line of its own.
        let end = Line::at(header.text, span.end).span().end.max(span.end);
        let comments =
            [&header.text[after_colon..span.start.max(after_colon)], &header.text[span.end..end]].map(str::trim);
        let has_block_comment = value.style == Style::Block && Line::at(header.text, span.start).text.contains(" #");
        let kept: String = comments
            .iter()
            .filter(|comment| !comment.is_empty())
            .map(|comment| format!("{}{comment}", text::line_end(header.text)))
            .collect();
        (!has_block_comment && !quoted.contains("\\\""))
            .then(|| Replacement::new(after_colon..end, format!(" {quoted}{kept}")))
    });
    diagnostic
        .at(if span.start < line.next { span } else { header.span(key) }, "not one plain line")
        .with_fix(true, fix)
}
