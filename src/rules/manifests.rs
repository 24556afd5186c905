//! `manifest-invalid` and `manifest-path-missing`: what a plugin's or a marketplace's file does to its skills.

use crate::diagnostic::Diagnostic;
use crate::discover::Manifests;
use crate::rule::Rule;
use crate::targets::Target;
use crate::targets::manifest::{Harm, ManifestFault, Problem};

pub fn check(manifests: &Manifests) -> Vec<Diagnostic> {
    manifests
        .faults
        .iter()
        .filter(|fault| !fault.problem.is_in_submodule)
        .map(|fault| describe(fault, manifests.target))
        .collect()
}

fn describe(fault: &ManifestFault, target: &Target) -> Diagnostic {
    let (Problem { span, what, remedy, .. }, id) = (&fault.problem, target.id);
    let (rule, message) = match fault.harm {
        Harm::PluginRefused => (Rule::ManifestInvalid, format!("{id} loads none of this plugin's skills: {what}")),
        Harm::MarketplaceRefused => {
            (Rule::ManifestInvalid, format!("{id} installs nothing from this marketplace: {what}"))
        }
        Harm::Unread => {
            (Rule::ManifestInvalid, format!("this file was not read, so the skills that it gives are unknown: {what}"))
        }
        Harm::SourceMissing => (Rule::ManifestPathMissing, format!("{id} cannot install this plugin: {what}")),
        Harm::PathSkipped => (Rule::ManifestPathMissing, format!("{id} loads no skill from here: {what}")),
        Harm::PathNeedless => (Rule::ManifestPathMissing, format!("{id} finds this skill only by default: {what}")),
        Harm::PluginUnlisted => (Rule::SkillNotDiscovered, format!("{what}, so {id} cannot install its skills")),
    };
    let diagnostic = Diagnostic::new(rule, message, remedy).in_file(&fault.file);
    let diagnostic = match fault.harm {
        // It may not be ready yet.
        Harm::PluginUnlisted => diagnostic.into_warning(),
        Harm::PathNeedless => diagnostic.into_advice(),
        _ => diagnostic,
    };
    match span {
        Some(span) => diagnostic.at(span.clone(), "here"),
        None => diagnostic,
    }
}
