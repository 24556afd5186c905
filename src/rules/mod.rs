//! The rules. Each looks at what was discovered and parsed, and returns diagnostics.

pub mod catalog_size;
pub mod clash;
pub mod content;
pub mod file_names;
pub mod frontmatter;
pub mod layout;
pub mod legacy_root;
pub mod obstacle;
pub mod scripts;

use crate::catalog::{Rule, Severity};
use crate::diagnostic::{Detail, Diagnostic};
use crate::files::ReadError;
use crate::targets::{Effect, Target, Weight};

/// Gives a diagnostic the severity of the harm that it does, or else `floor`; with neither, it is not reported.
pub fn by_effect(
    mut diagnostic: Diagnostic,
    hurts: impl IntoIterator<Item = (&'static Target, Weight, Effect, Option<Detail>)>,
    floor: Option<Severity>,
) -> Option<Diagnostic> {
    let mut severity = floor;
    for (target, weight, effect, detail) in hurts.into_iter().filter(|(_, weight, ..)| *weight != Weight::Silent) {
        severity = severity.max(Some(if weight == Weight::Full { Severity::Error } else { Severity::Warning }));
        match diagnostic.effects.iter_mut().find(|known| known.target == target) {
            Some(known) if effect > known.effect => (known.effect, known.detail) = (effect, detail),
            // The specification loads nothing: it is named only where it is the judge.
            None if target.is_runtime() || weight == Weight::Full => {
                diagnostic = diagnostic.with_effect(target, effect, detail)
            }
            _ => {}
        }
    }
    diagnostic.effects.sort_by_key(|effect| effect.target.order());
    Some(Diagnostic { severity: severity?, ..diagnostic })
}

pub fn limit_exceeded(limit: &str) -> Diagnostic {
    Diagnostic::new(Rule::LimitExceeded, format!("{limit}, so it was not checked"), "make it smaller or simpler")
}

pub fn unread(error: &ReadError) -> Diagnostic {
    match error {
        ReadError::TooLarge => limit_exceeded("the file is larger than 8 MiB"),
        ReadError::Failed(why) => Diagnostic::new(
            Rule::FileUnreadable,
            format!("this cannot be read: {why}"),
            "make it a regular file that you have permission to read",
        ),
    }
}
