//! No judge may read the skill file worse after a fix than before it.

use crate::diagnostic::Safety;
use crate::discover::Skill;
use crate::frontmatter::Meaning;
use crate::targets::{Cause, Installed, Reading, Target};
use crate::text;

pub fn are_no_worse(skill: &Skill, was: &Meaning, is: &Meaning, safety: Safety) -> bool {
    if was.is_whole() && !is.is_whole() {
        return false;
    }
    if !keeps_words(was.description.as_deref(), is.description.as_deref()) {
        return false;
    }
    if safety == Safety::Safe && !keeps_words(was.name.as_deref(), is.name.as_deref()) {
        return false;
    }

    let folder = &skill.site().name;
    let installed = Installed { folder, real_folder: folder, ..Installed::default() };
    for target in Target::all() {
        let old = was.read_by(target, was.original(), &installed);
        let new = is.read_by(target, is.original(), &installed);
        // A skill that is held back on purpose must stay so.
        if old.conditional && !new.conditional && skill.judges.iter().any(|judge| judge.target == target) {
            return false;
        }
        if !skill.is_judged_by(target) {
            // Others may object to the value that the author meant, but must be able to read how it is written.
            if safety == Safety::Safe
                && target.is_widely_used()
                && new.effect() > old.effect()
                && has_flaw_of_form(&new)
            {
                return false;
            }
            continue;
        }
        if new.effect() > old.effect() {
            return false;
        }
        let (old_body, new_body) = (&was.original().text[old.body.clone()], &is.original().text[new.body]);
        if safety == Safety::Safe && old.effect().is_none() && !keeps_body(old_body, new_body) {
            return false;
        }
    }
    second_parser_agrees(is)
}

/// Whether a target's trouble lies in how the header is written, and not in what it says.
fn has_flaw_of_form(reading: &Reading) -> bool {
    reading.unread || reading.has(Cause::WrongName) || reading.has(Cause::WrongDescription)
}

/// A value that was missing or empty may become anything.
fn keeps_words(old: Option<&str>, new: Option<&str>) -> bool {
    let old = old.unwrap_or_default();
    old.trim().is_empty() || text::same_words(old, new.unwrap_or_default())
}

/// Case is ignored, since a fix may mend the case of a link. A lenient target may have read what is left of a
/// malformed fence as body.
fn keeps_body(old: &str, new: &str) -> bool {
    let old = match old.split_once('\n') {
        Some((first, rest)) if matches!(first.trim().trim_start_matches('-').trim(), "" | "yaml" | "yml") => rest,
        _ => old.trim_start_matches('-'),
    };
    new.trim_end().to_lowercase().ends_with(&old.trim().to_lowercase())
}

#[derive(serde::Deserialize)]
struct Fields {
    name: Option<serde_yaml::Value>,
    description: Option<serde_yaml::Value>,
}

/// serde_yaml must read the same name and description, once the header has no fault of form left.
fn second_parser_agrees(meaning: &Meaning) -> bool {
    let document = meaning.original();
    let Some(header) = &document.header else {
        return true;
    };
    if !meaning.is_faultless() {
        return true;
    }
    let Ok(fields) = serde_yaml::from_str::<Fields>(&document.text[header.yaml.clone()]) else {
        return false;
    };
    agrees(fields.name, meaning.name.as_deref()) && agrees(fields.description, meaning.description.as_deref())
}

fn agrees(value: Option<serde_yaml::Value>, meant: Option<&str>) -> bool {
    match value {
        Some(serde_yaml::Value::String(text)) => Some(&*text) == meant,
        _ => true,
    }
}
