//! Choosing and writing `check`'s baseline.

use std::path::{Path, PathBuf};

use super::args::CheckArgs;
use super::{Console, Failure};
use crate::baseline::{self, Baseline};
use crate::engine::Report;
use crate::{files, fix, text};

pub fn find(arguments: &CheckArgs, first_path: &Path) -> Result<Option<Baseline>, Failure> {
    let named = arguments.baseline.as_deref().map(files::absolute);
    let path = named.or_else(|| Baseline::nearest(first_path)).filter(|_| !arguments.no_baseline);
    if arguments.write_baseline && !path.as_ref().is_some_and(|path| path.exists()) {
        let here = files::working_directory();
        let folder = if first_path.starts_with(here) || !first_path.is_dir() { here } else { first_path };
        let default = || files::repository_of(first_path).unwrap_or(folder).join(baseline::FILE);
        return Ok(Some(Baseline::empty(&path.unwrap_or_else(default))));
    }
    path.map(|path| Baseline::read(&path).map_err(Failure::Message)).transpose()
}

pub fn record(
    baseline: &mut Baseline,
    report: &Report,
    paths: &[PathBuf],
    console: &mut Console,
) -> Result<(), Failure> {
    baseline.record(&report.diagnostics, &paths.iter().map(|path| files::real(path)).collect::<Vec<_>>());
    let shown = text::printable(&files::display(&baseline.path)).into_owned();
    fix::write::replace(&baseline.path, &baseline.to_json(), || Ok(()))
        .map_err(|error| Failure::Message(format!("cannot write {shown}: {}", error.kind())))?;
    console.note(&format!(
        "Recorded {} in {shown}. Commit it, and only new faults will fail.\n",
        text::count(report.diagnostics.len(), "fault")
    ));
    Ok(())
}
