//! What the words around a path say of it. Each function takes the rest of the path's line, on either side.

use crate::skill::invocation::{RUNNING, is_interpreter};
use crate::text::{self, Span};

type Around<'a> = (&'a str, &'a str);

const MAKING: &str = "\
    write writes generate generates create creates save saves produce produces output outputs download downloads";
const READING: &str = "read see consult open load refer follow";
/// Words that send the model to the path that follows them, if the skill has files like it.
const POINTING: &str = "use uses using check copy fill with in from to at is via script helper template";

/// The parts of the path's sentence or table cell.
fn sentence((before, after): Around<'_>) -> Around<'_> {
    let before = text::last_sentence(before.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
    (before.rsplit('|').next().unwrap_or_default(), text::first_sentence(after))
}

/// Whether a word outside backticks and outside paths is in the list.
fn has_word_in_prose(text: &str, list: &str) -> bool {
    if !text::has_word(text, list) {
        return false;
    }
    let words = text.split('`').step_by(2).flat_map(|prose| prose.split(' '));
    words.filter(|word| !word.trim_matches('-').contains(['/', '-'])).any(|word| text::has_word(word, list))
}

/// What follows the path and the code span that it is in.
fn after_code((before, after): Around<'_>) -> &str {
    match after.split_once('`') {
        Some((_, rest)) if before.matches('`').count() % 2 == 1 => rest,
        _ => after,
    }
}

/// What stands before the path and the code span or link that it is in, without emphasis.
fn lead(before: &str) -> &str {
    let start = if before.ends_with("](") {
        before.rfind('[')
    } else if before.matches('`').count() % 2 == 1 {
        before.rfind('`')
    } else {
        None
    };
    let lead = before[..start.unwrap_or(before.len())].trim_end_matches(['*', '_', ' ', '@']);
    lead.strip_suffix(" the").unwrap_or(lead)
}

fn last_word(text: &str) -> &str {
    text.rsplit([' ', '(']).next().unwrap_or_default()
}

/// Whether prose has `{name}`, `{{name}}` or `[Name]` in it, as a form that is to be filled in does.
pub fn has_placeholder(line: &str) -> bool {
    for prose in line.split('`').step_by(2) {
        if prose.contains('{') && prose.contains('}') && !prose.contains("}/") {
            return true;
        }
        for opened in prose.split('[').skip(1) {
            if let Some((inside, rest)) = opened.split_once(']')
                && inside.starts_with(char::is_alphabetic)
                && inside.len() > 1
                && !rest.starts_with(['(', ':'])
                && (!rest.is_empty() || prose.ends_with(opened))
            {
                return true;
            }
        }
    }
    false
}

/// Whether it follows "like this" or "e.g.", or stands in a quoted sentence.
pub fn is_shown_as_example((before, after): Around) -> bool {
    let lead = lead(before).trim_end_matches([' ', ':', ',', '(']);
    ["like this", "or example", "e.g.", "such as"].iter().any(|words| lead.ends_with(words))
        || (lead.matches('"').count() % 2 == 1 && !lead.ends_with('"') && after.contains('"'))
}

/// Whether its line calls it an example or a template. Only the words outside the link count.
pub fn presents_sample((before, after): Around) -> bool {
    let (before, after) = (before.split('[').next().unwrap_or_default(), after.rsplit(')').next().unwrap_or_default());
    [before, after].iter().any(|side| has_word_in_prose(side, "example sample template"))
}

/// Whether its sentence only supposes the file.
pub fn is_supposed(around: Around) -> bool {
    let (before, after) = (sentence(around).0, sentence(("", after_code(around))).1);
    let first_word = before.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty()).unwrap_or_default();
    let is_example =
        text::has_word(first_word, "example examples") || before.contains("or example") || follows_eg(around.0);
    (is_example && !has_word_in_prose(before, READING))
        || has_word_in_prose(before, "such like would could might may")
        || has_word_in_prose(after, "would")
}

/// Whether an "e.g." stands before it in its brackets or its table cell.
fn follows_eg(before: &str) -> bool {
    before.rsplit_once("e.g.").is_some_and(|(_, since)| !since.contains([')', '|']))
}

/// The line that leads up to the list or block that `span` is in, if it ends in a colon.
pub fn introduction<'a>(text: &'a str, span: &Span) -> &'a str {
    const REACH: usize = 600;
    let above = &text[text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let mut lines = above.rsplit('\n').map(str::trim);
    let is_item = lines.next().is_some_and(|own| own.starts_with(['-', '*']));
    let line = if is_item {
        lines.find(|line| !line.is_empty() && !line.starts_with("- ") && !line.starts_with("* "))
    } else {
        // The nearest fence above is the block's own if it names a language.
        let mut from_fence = lines.skip_while(|line| !line.starts_with("```"));
        if from_fence.next().is_none_or(|fence| fence == "```") {
            return "";
        }
        from_fence.find(|line| !line.is_empty())
    };
    line.filter(|line| line.trim_end_matches('*').ends_with([':', '：'])).unwrap_or_default()
}

/// Whether the text says that the file may be absent, is still to come, or is gone.
pub fn allows_absence(around: Around) -> bool {
    let (before, after) = sentence(around);
    let is_conditional = has_word_in_prose(before, "if whichever") || text::has_word(after, "if when");
    let asks_for_it =
        [before, after].iter().any(|side| text::has_word(side, "exist exists present absent available created"));
    (is_conditional && asks_for_it)
        || after_code(around).trim_start_matches([' ', '|', '(']).to_lowercase().starts_with("removed")
        || text::has_word(after, "planned coming todo tbd")
        || after.contains("待创建")
        || has_word_in_prose(before, "planned future todo removed deleted former formerly legacy renamed")
        || before.contains("test -f ")
        || before.contains("[ -f ")
}

/// Whether the sentence denies the file or forbids its use.
pub fn is_denied(around: Around) -> bool {
    let clause = lead(around.0).rsplit([',', ';', '.', ':', '|', '—', '(']).next().unwrap_or_default();
    text::has_word(clause, "not no never don")
        || after_code(around).trim_start_matches([' ', '(']).starts_with("optional")
}

/// Whether the sentence says that `path` is written when the skill is used.
pub fn is_made(around: Around, path: &str) -> bool {
    let (before, after) = sentence(around);
    if is_written_by_command(before)
        || ["is generated", "is created", "is produced"].iter().any(|words| after.contains(words))
    {
        return true;
    }
    let word = last_word(lead(before));
    if text::has_word(word, "add") || (!word.contains('-') && text::has_word(word, MAKING)) {
        return true;
    }
    if has_word_in_prose(word, READING) || text::has_word(word, RUNNING) || lead(before).ends_with("efer to") {
        return false;
    }
    // A page or a script is followed when something else is written; only data is taken for the thing written.
    let is_data = ![".md", ".py", ".sh"].iter().any(|extension| path.ends_with(extension));
    let is_destination = matches!(word, "to" | "into" | "as" | "→");
    if is_destination && has_word_in_prose(before, "add move extract copy append written saved") {
        return true;
    }
    has_word_in_prose(before, MAKING) && (is_data || is_destination)
}

fn is_written_by_command(before: &str) -> bool {
    let redirected = before.trim_end_matches([' ', '"']).strip_suffix('>');
    redirected.is_some_and(|command| command.contains(char::is_alphanumeric) && !command.ends_with(['-', '=']))
        || ["-o ", "-O ", "touch ", "tee "].iter().any(|words| before.ends_with(words))
        || before.rsplit(" -").next().is_some_and(|option| option.starts_with("-out"))
}

pub fn is_said_to_be_a_projects(around: Around) -> bool {
    let (before, after) = (sentence(around).0, after_code(around));
    let clause = after.split(['.', '|', '—', ':']).next().unwrap_or_default();
    // A label in bold is the file's title.
    let label = before.trim_start_matches([' ', '-']).strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let before = label.map_or(before, |(_, rest)| rest);
    has_word_in_prose(before, "project repo repository your their upstream")
        || (!clause.starts_with(" -") && has_word_in_prose(clause, "repo repository"))
}

pub fn is_said_to_be_another_skills(around: Around) -> bool {
    let (before, after) = (sentence(around).0, after_code(around));
    let is_owned = (before.contains("skill's") && !before.contains("his skill's")) || ends_in_possessive(lead(before));
    let place = after.split(' ').take(7).take_while(|word| *word != "this");
    let is_placed = after.starts_with(" in ") || after.starts_with(" from ") || after.starts_with(" of ");
    is_owned || (is_placed && place.into_iter().any(|word| text::has_word(word, "skill")))
}

/// The skill's name that ends `before` in `` `seed-sort` (`PATH`) `` or `` `seed-sort` skill: `PATH` ``.
pub fn name_before(before: &str) -> Option<&str> {
    let lead = before.strip_suffix('`')?.trim_end().trim_end_matches(['(', ':', '→', ',']).trim_end();
    let (lead, is_called_skill) = lead.strip_suffix(" skill").map_or((lead, false), |rest| (rest, true));
    let quoted = lead.trim_end_matches('*').strip_suffix('`')?;
    let lead = quoted.trim_end_matches(|c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    let name = &quoted[lead.len()..];
    let is_bracketed = (before.ends_with("(`") || before.ends_with("→ `")) && name.contains('-');
    if lead.ends_with(['`', '/', '$', ':']) && (is_called_skill || is_bracketed) { Some(name) } else { None }
}

/// Japanese and Chinese mark an owner with a character after its name.
fn ends_in_possessive(lead: &str) -> bool {
    let is_own = ["skill's", "このスキルの", "本スキルの", "本技能的"].iter().any(|words| lead.ends_with(words));
    !is_own && [" its", "'s", "スキルの", "技能的"].iter().any(|words| lead.ends_with(words))
}

/// Whether the words before it tell the model to read it.
pub fn sends_to_read((before, _): Around) -> bool {
    let lead = lead(before);
    text::has_word(last_word(lead), READING) || lead.ends_with("efer to")
}

/// Whether its sentence gives an order about it, where "see" only offers it.
pub fn orders_use(around: Around) -> bool {
    has_word_in_prose(text::last_sentence(lead(around.0)), "read load follow open run use apply")
}

/// Whether the words before it tell the model to run or use it.
pub fn sends_to_use((before, _): Around) -> bool {
    let lead = lead(before);
    let word = last_word(lead);
    text::has_word(word, RUNNING) || text::has_word(word, POINTING) || lead.ends_with([':', '→', '!'])
}

/// Whether it is the first thing in a list item or a heading, or in a table's cell.
pub fn is_item((before, _): Around) -> bool {
    let lead = lead(before);
    lead.ends_with('|') || (!lead.trim().is_empty() && !lead.contains(char::is_alphabetic) && !lead.contains('('))
}

/// Whether it is the argument of an interpreter.
pub fn is_run((before, _): Around) -> bool {
    let command = before.rsplit(['`', '(']).next().unwrap_or_default().trim_end_matches('"');
    let mut words = command.split_whitespace().skip_while(|word| *word == "$");
    words.next().is_some_and(is_interpreter) && words.all(|word| word == "run" || word.starts_with('-'))
}
