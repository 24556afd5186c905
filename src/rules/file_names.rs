//! `file-name-unportable`: names that another system cannot check out.

use std::collections::HashMap;

use crate::catalog::Rule;
use crate::diagnostic::Diagnostic;
use crate::discover::Skill;
use crate::text::code;

pub fn check(skill: &Skill) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    skill.listing.each_folder(&skill.folder, &mut |path, folder| {
        let mut folded = HashMap::new();
        for entry in &folder.entries {
            let name = entry.name.to_string_lossy();
            let lower = (folder.entries.len() > 1 && name.chars().any(char::is_uppercase)).then(|| name.to_lowercase());
            let twin = lower.filter(|lower| *lower != name).and_then(|lower| {
                folder.get(&lower).map(|twin| &twin.name).or_else(|| folded.insert(lower, &entry.name))
            });
            let fault = match twin {
                _ if entry.name.to_str().is_none() => Some("is not UTF-8, which macOS and Windows cannot hold".into()),
                Some(twin) => Some(format!(
                    "differs from {} only in case, so one is lost on macOS and Windows",
                    code(&twin.to_string_lossy())
                )),
                None => windows_fault(&name),
            };
            let file = || path.join(&entry.name);
            if let Some(fault) = fault.filter(|_| !skill.context.ignores_path(&file(), entry.is_folder())) {
                diagnostics.push(
                    Diagnostic::new(Rule::FileNameUnportable, format!("the name {} {fault}", code(&name)), "rename it")
                        .in_file(&file()),
                );
            }
        }
    });
    diagnostics
}

fn windows_fault(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or_default();
    let is_port = stem.len() == 4
        && stem.ends_with(|c| matches!(c, '1'..='9'))
        && ["com", "lpt"].iter().any(|port| stem.as_bytes()[..3].eq_ignore_ascii_case(port.as_bytes()));
    let why = match name.find(|c: char| c < ' ' || matches!(c, '<' | '>' | ':' | '"' | '\\' | '|' | '?' | '*')) {
        Some(at) => format!("has `{}`", &name[at..=at]),
        None if name.ends_with(['.', ' ']) => "ends in a dot or space".into(),
        None if is_port || ["con", "prn", "aux", "nul"].iter().any(|device| stem.eq_ignore_ascii_case(device)) => {
            "is a device's".into()
        }
        None => return None,
    };
    Some(format!("{why}, so Windows cannot check it out"))
}
