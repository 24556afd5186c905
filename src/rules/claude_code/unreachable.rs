//! `skill-unreachable`: a skill that neither the model nor the user may invoke.

use super::header;
use crate::diagnostic::Diagnostic;
use crate::frontmatter::Header;
use crate::rule::Rule;
use crate::skill::bundle::Bundle;
use crate::targets::claude_code::keys::{is_on, is_plainly_off};
use crate::text;

pub fn check(bundle: &Bundle) -> Vec<Diagnostic> {
    let found = header::checked(bundle, |header| unreachable(header).into_iter().collect());
    // A skill that others read as a file need not be invoked.
    if found.is_empty() || is_read_by_another(bundle) {
        return Vec::new();
    }
    if is_retired(bundle) { found.into_iter().map(Diagnostic::into_advice).collect() } else { found }
}

/// The two keys are also how authors switch a skill off. The README then speaks of skills, but not of this one.
fn is_retired(bundle: &Bundle) -> bool {
    let readme = bundle.skill.context.readme(bundle.files);
    !readme.contains(&bundle.skill.site().name) && text::has_word(readme, "skills")
}

fn is_read_by_another(bundle: &Bundle) -> bool {
    let site = bundle.skill.site();
    site.root.as_ref().is_some_and(|root| root.leads_to(&site.file(), bundle.files))
}

fn unreachable(header: Header) -> Option<Diagnostic> {
    let (key, value) = header.entry("user-invocable")?;
    let for_user = value.text()?;
    // Any other word is off too, and `key-ineffective` says so.
    let is_hidden_from_user = for_user.is_empty() || is_plainly_off(for_user);
    if !is_hidden_from_user || !is_on(header.tree.get("disable-model-invocation")?.text()?) {
        return None;
    }
    let message = "claude-code lets neither the model nor the user invoke this skill";
    let help =
        "remove `user-invocable` to keep it for the user, or `disable-model-invocation` to keep it for the model";
    Some(Diagnostic::new(Rule::SkillUnreachable, message, help).at(header.span(key), "and the model is shut out too"))
}
