//! The rules on the selectors in a bread agent's `permissions`.

use crate::diagnostic::{Detail, Diagnostic};
use crate::discover::WholeRoot;
use crate::model::{Snapshot, ToolScript};
use crate::rule::Rule;
use crate::targets::Effect;
use crate::targets::agents::{Access, Export, Selector, ToolPattern};
use crate::targets::bread::BREAD;
use crate::targets::bread::permissions::matches;
use crate::text::{self, code};

/// One of the agent's skills.
struct AgentSkill<'a> {
    id: String,
    scripts: &'a [ToolScript],
}

pub fn check(snapshot: &Snapshot, whole: &WholeRoot) -> Vec<Diagnostic> {
    let Some(agent) = snapshot.agent_of(&whole.root) else { return Vec::new() };
    let permissions = match &agent.permissions {
        Ok(permissions) => permissions,
        Err(limit) => return vec![Diagnostic::limit_exceeded(limit.0).in_file(&agent.path)],
    };
    let skills = skills_of(snapshot, whole);
    let mut diagnostics = Vec::new();
    for selector in &permissions.selectors {
        let found = match &selector.pattern {
            Ok(pattern) if pattern.scope == "skill" => unmatched(selector, pattern, &skills),
            Ok(_) => None,
            Err(why) => Some(invalid(selector, why)),
        };
        diagnostics.extend(found.map(|found| found.in_file(&agent.path)));
    }
    diagnostics
}

fn skills_of<'a>(snapshot: &'a Snapshot, whole: &WholeRoot) -> Vec<AgentSkill<'a>> {
    let mut skills = Vec::new();
    for judged in snapshot.skills_in(&whole.root.path) {
        for site in judged.skill.sites.iter().filter(|site| site.folder.starts_with(&whole.root.path)) {
            skills.push(AgentSkill { id: site.name.clone(), scripts: judged.tools(&snapshot.files) });
        }
    }
    skills
}

fn invalid(selector: &Selector, why: &str) -> Diagnostic {
    let message = format!("the selector {} {why}", code(&selector.text));
    Diagnostic::new(Rule::PermissionInvalid, message, "write `skill:<id>/<tool>`, `skill:<id>/*` or `skill:*`")
        .at(selector.span.clone(), "malformed")
        .with_effect(&BREAD, Effect::Aborts, Some(Detail::Error("INVALID_PERMISSION")))
}

fn unmatched(selector: &Selector, pattern: &ToolPattern, skills: &[AgentSkill]) -> Option<Diagnostic> {
    // A hyphenated folder has a diagnostic of its own, whose remedy makes the selector match.
    let selected: Vec<_> = skills.iter().filter(|skill| matches(&pattern.owner, &skill.id.replace('-', "_"))).collect();
    // A blanket rule is right before there is any tool for it to match.
    if pattern.tool == "*" && (pattern.owner == "*" || !selected.is_empty()) {
        return None;
    }
    let scripts = selected.iter().flat_map(|skill| skill.scripts);
    if scripts.clone().any(|script| may_match(script, &pattern.tool)) {
        return None;
    }
    let (kind, near) = if selected.is_empty() {
        ("skill", text::nearest(&pattern.owner, skills.iter().map(|skill| skill.id.as_str())))
    } else {
        let names = scripts.filter_map(|script| Some(script.tool()?.name.as_ref()?.0.as_str()));
        ("tool", text::nearest(&pattern.tool, names))
    };
    let consequence = match selector.list {
        Access::Deny => "denies nothing",
        Access::Ask => "asks for no approval",
        _ => "allows nothing",
    };
    let message = format!("{} matches no {kind} of this agent, so it {consequence}", code(&selector.text));
    let help =
        near.map_or("correct it, or remove it".into(), |near| format!("did you mean the {kind} {}?", code(near)));
    Some(
        Diagnostic::new(Rule::PermissionUnmatched, message, help)
            .at(selector.span.clone(), "bread accepts this in silence"),
    )
}

/// A tool that is not exported has a diagnostic of its own, whose remedy may make the selector match.
fn may_match(script: &ToolScript, pattern: &str) -> bool {
    match &script.export {
        Ok(Export::Nothing) => false,
        Ok(Export::Tool(tool)) => {
            tool.stray.is_some() || tool.name.as_ref().is_none_or(|(name, _)| matches(pattern, name))
        }
        Ok(Export::Forgotten(_) | Export::Data(_) | Export::Function(_) | Export::Unknown) | Err(_) => true,
    }
}
