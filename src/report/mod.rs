//! Output: one file for each format. Rules know nothing of any of them.

mod concise;
mod github;
mod json;
mod markdown;
pub mod matrix;
pub mod overrides;
mod pretty;
mod sarif;
pub mod snippet;
pub mod style;
mod summary;
pub mod table;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use style::Style;
pub use summary::{Outcome, summary};

use crate::diagnostic::Diagnostic;
use crate::engine::{self, Report};
use crate::files;
use crate::targets::Effect;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Pretty,
    Concise,
    Json,
    Sarif,
    Github,
    Markdown,
}

pub fn write(out: &mut dyn Write, format: Format, report: &Report, outcome: &Outcome, style: Style) -> io::Result<()> {
    match format {
        Format::Pretty => pretty::write(out, report, style),
        Format::Concise => write_each(out, &report.diagnostics, |diagnostic| concise::line(diagnostic, style)),
        Format::Json => json::write(out, report, outcome),
        Format::Sarif => sarif::write(out, report),
        Format::Github => github::write(out, report),
        Format::Markdown => markdown::write(out, report, outcome),
    }
}

/// Renders on every core, a batch at a time so that memory stays flat.
fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    render: impl Fn(&T) -> String + Sync + Send,
) -> io::Result<()> {
    for batch in items.chunks(4096) {
        let pieces: Vec<_> = batch.chunks(16).collect();
        for text in engine::in_parallel(&pieces, |piece| piece.iter().map(&render).collect::<String>()) {
            out.write_all(text.as_bytes())?;
        }
    }
    Ok(())
}

/// What the targets do, as `(targets, consequence)`, those that do the same together.
pub fn consequences(diagnostic: &Diagnostic) -> Vec<(String, String)> {
    let mut groups: Vec<(Vec<&str>, &str)> = Vec::new();
    for effect in &diagnostic.effects {
        let phrase = match (&effect.detail, effect.effect) {
            (Some(detail), _) => detail,
            _ if !effect.target.is_runtime() => "rejects this skill",
            (None, Effect::Aborts) => "stops, and loads no skill at all",
            (None, Effect::Dropped) => "drops this skill",
            (None, Effect::Misread) => "misreads this skill",
        };
        match groups.iter_mut().find(|(_, known)| *known == phrase) {
            Some((ids, _)) => ids.push(effect.target.id),
            None => groups.push((vec![effect.target.id], phrase)),
        }
    }
    let plural = |phrase: &str| {
        phrase
            .replacen("s ", " ", usize::from(!phrase.starts_with("stops")))
            .replacen("stops, and loads", "stop, and load", 1)
            .replacen(", and uses", ", and use", 1)
    };
    groups
        .into_iter()
        .map(|(ids, phrase)| (ids.join(", "), if ids.len() > 1 { plural(phrase) } else { phrase.into() }))
        .collect()
}

/// The message with its consequences, on one line.
pub fn headline(diagnostic: &Diagnostic) -> String {
    consequences(diagnostic)
        .iter()
        .fold(diagnostic.message.clone(), |line, (targets, consequence)| line + "; " + targets + " " + consequence)
}

/// The remedy, with the flag that applies it.
pub fn remedy(diagnostic: &Diagnostic) -> String {
    match &diagnostic.fix {
        Some(fix) => format!("{} (--fix{} does it)", diagnostic.help, if fix.safe { "" } else { " --unsafe-fixes" }),
        None => diagnostic.help.clone(),
    }
}

/// `path:line:column`, or the path alone.
pub fn place(diagnostic: &Diagnostic) -> String {
    let path = files::display(&diagnostic.path);
    diagnostic.location.as_ref().map_or_else(
        || path.to_string(),
        |location| format!("{path}:{}:{}", location.start.line, location.start.column),
    )
}

/// Where GitHub's paths start: its workspace, or else the repository's top.
fn checkout() -> PathBuf {
    let here = files::working_directory();
    let workspace = std::env::var_os("GITHUB_WORKSPACE")
        .map(|path| files::real(Path::new(&path)))
        .filter(|workspace| here.starts_with(workspace));
    workspace.unwrap_or_else(|| files::repository_of(here).unwrap_or(here).to_owned())
}
