//! Hover and completion for the frontmatter's keys.

use serde_json::{Value, json};

use super::convert::Ranges;
use crate::document::FENCE;
use crate::targets::{TARGETS, Target};
use crate::text::{self, BOM, Line};

/// The protocol's `CompletionItemKind.Property`.
const PROPERTY_KIND: u8 = 10;
const MEANINGS: [(&str, &str); 20] = [
    (
        "name",
        "The skill's name: lower-case letters, digits and hyphens, equal to its folder's. For bread, only a title.",
    ),
    (
        "description",
        "What the skill does and when to use it, in at most 1,024 characters. The model chooses skills by it.",
    ),
    ("license", "The skill's licence, or the file that holds it."),
    ("compatibility", "What the skill needs of its environment, in at most 500 characters."),
    ("metadata", "Further facts for tools, as strings to strings."),
    ("allowed-tools", "The tools that the skill may use without asking."),
    ("disallowed-tools", "The tools that are withheld while the skill is in use."),
    ("when_to_use", "More on when to use the skill, listed after its description."),
    ("argument-hint", "The arguments that the slash menu shows."),
    ("arguments", "Names for the skill's positional arguments."),
    ("disable-model-invocation", "If true, only the user can invoke the skill."),
    ("user-invocable", "If false, only the model can invoke the skill."),
    ("model", "The model to use while the skill is in use."),
    ("effort", "The reasoning effort to use while the skill is in use."),
    ("context", "`fork` runs the skill in a subagent."),
    ("agent", "The kind of subagent for `context: fork`."),
    ("background", "Whether a forked skill runs in the background."),
    ("hooks", "Hooks that are registered when the skill is invoked."),
    ("paths", "Globs. The skill is held back until a file matches one."),
    ("shell", "The shell for commands in the body."),
];

fn describe(key: &str) -> Option<Value> {
    let (_, meaning) = MEANINGS.iter().find(|(known, _)| *known == key)?;
    let readers: Vec<_> =
        Target::runtimes().filter(|target| target.keys.contains(&key)).map(|target| target.id).collect();
    let readers = if readers.is_empty() { "no runtime".into() } else { readers.join(", ") };
    let in_spec = TARGETS.iter().any(|target| !target.is_runtime() && target.keys.contains(&key));
    let origin = if in_spec { "In the specification" } else { "Not in the specification" };
    Some(json!({ "kind": "markdown", "value": format!("{meaning}\n\n{origin}. Read by {readers}.") }))
}

/// The header's lines, if `offset` is among them. A header that is still being typed runs to the end.
fn header_lines(text: &str, offset: usize) -> Option<Vec<Line<'_>>> {
    let mut lines = text::lines(text, 0);
    let open = lines.next().filter(|line| line.text.trim_start_matches(BOM).trim() == FENCE)?;
    let end = lines.clone().find(|line| line.text.trim_end() == FENCE).map_or(text.len() + 1, |close| close.start);
    (open.next..end).contains(&offset).then(|| lines.take_while(|line| line.start < end).collect())
}

pub fn hover(text: &str, offset: usize) -> Option<Value> {
    header_lines(text, offset)?;
    let line = Line::at(text, offset);
    let (key, _) = line.text.split_once(':').filter(|(key, _)| offset <= line.start + key.len())?;
    Some(json!({ "contents": describe(key)?, "range": Ranges::new(text).of(&text::span_of(text, key)) }))
}

pub fn complete(text: &str, offset: usize) -> Option<Value> {
    let (lines, line) = (header_lines(text, offset)?, Line::at(text, offset));
    if text[line.start..offset].contains([':', ' ', '#']) {
        return None;
    }
    let (typed, colon) = line.text.split_once(':').map_or((line.text, ": "), |(key, _)| (key, ""));
    let range = Ranges::new(text).of(&text::span_of(text, typed));
    let is_given =
        |key: &str| lines.iter().any(|other| other.start != line.start && other.text.split(':').next() == Some(key));
    let item = |(order, (key, _)): (usize, &(&str, &str))| {
        json!({
            "label": key,
            "kind": PROPERTY_KIND,
            "sortText": format!("{order:02}"),
            "documentation": describe(key),
            "textEdit": { "range": range, "newText": format!("{key}{colon}") },
        })
    };
    Some(MEANINGS.iter().enumerate().filter(|(_, (key, _))| !is_given(key)).map(item).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_key_that_a_target_reads_is_described() {
        for key in crate::targets::TARGETS.iter().flat_map(|target| target.keys) {
            assert!(super::describe(key).is_some(), "{key}");
        }
    }
}
