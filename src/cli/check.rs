//! The `check` command.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::CheckArgs;
use super::{Console, Failure, Outcome, existing, existing_or_here, mend, progress};
use crate::baseline::{self, Baseline};
use crate::config::Config;
use crate::diagnostic::Severity;
use crate::engine::{self, Options, Report, Run};
use crate::files::{self, Files};
use crate::report::{self, Format, Style};
use crate::rules::RuleSet;
use crate::{fix, limits, text};

/// What to check, and how.
pub struct Job {
    pub paths: Vec<PathBuf>,
    pub options: Options,
    pub files: Files,
    shows_progress: bool,
}

impl Job {
    fn new(arguments: &CheckArgs) -> Result<Self, Failure> {
        let mut files = Files::default();
        let paths = match &arguments.stdin_filename {
            None => existing_or_here(&arguments.paths)?,
            Some(name) => {
                let mut bytes = Vec::new();
                // Text that goes back out must be read whole, even past the limit.
                let most = if arguments.fix { u64::MAX } else { limits::FILE_BYTES + 1 };
                io::stdin()
                    .take(most)
                    .read_to_end(&mut bytes)
                    .map_err(|error| Failure::Message(format!("cannot read standard input: {error}")))?;
                files.unsaved.insert(files::real(&files::absolute(name)), bytes);
                vec![files::absolute(name)]
            }
        };
        let config = arguments
            .config
            .as_deref()
            .map(|path| Ok::<_, Failure>(Config::read(&files::real(&existing(path)?))?.unwrap_or_default()));
        let options = Options {
            targets: arguments.targets.list(),
            select: arguments.select.clone(),
            ignore: arguments.ignore.iter().copied().fold(RuleSet::default(), RuleSet::with),
            config: config.transpose()?.map(Arc::new),
            home: arguments.user.then(std::env::home_dir).flatten(),
            trees: engine::trees_of(&paths),
        };
        Ok(Self { paths, options, files, shows_progress: !arguments.quiet })
    }

    pub fn run(&self) -> Result<(Run, Report), Failure> {
        progress::during(self.shows_progress, || {
            let mut run = Run::of_paths(&self.paths, &self.options, &self.files)?;
            let report = run.report(&self.options, &self.files);
            Ok((run, report))
        })
    }
}

pub fn run(arguments: &CheckArgs, console: &mut Console) -> Outcome {
    if arguments.unsafe_fixes && !arguments.fix && !arguments.diff && !arguments.quiet {
        console.note("--unsafe-fixes changes nothing without --fix.\n");
    }
    let mut job = Job::new(arguments)?;
    let baseline = find_baseline(arguments, &job.paths[0])?;
    let (run, mut report) = job.run()?;
    if arguments.diff {
        return mend::preview(&job, &run, &report, arguments, console);
    }
    let mut outcome = report::Outcome::default();
    let mut is_written = true;
    if arguments.fix {
        let mended = mend::apply(&mut job, run, report, arguments, console)?;
        (report, outcome.fixed, is_written) =
            (mended.report, Some((mended.fixed, mended.loaded_before)), mended.is_written);
    } else {
        // The process is about to end, and freeing a large run takes as long as printing it.
        std::mem::forget(run);
    }
    if let Some(mut baseline) = baseline {
        if arguments.write_baseline {
            record(&mut baseline, &report, &job.paths, console)?;
        }
        report.baselined = baseline.filter(&mut report.diagnostics);
    }
    let passed =
        is_written && report.count(Severity::Error) == 0 && !(arguments.strict && report.count(Severity::Warning) > 0);
    for (format, path) in &arguments.output {
        let write = || {
            let mut file = io::BufWriter::new(std::fs::File::create(path)?);
            report::write(&mut file, *format, &report, &outcome, Style::default()).and_then(|()| file.flush())
        };
        write().map_err(|error| Failure::Message(format!("cannot write {}: {}", path.display(), error.kind())))?;
    }
    print(&mut report, &outcome, arguments, console)?;
    std::mem::forget(report);
    Ok(passed)
}

fn print(
    report: &mut Report,
    outcome: &report::Outcome,
    arguments: &CheckArgs,
    console: &mut Console,
) -> io::Result<()> {
    let is_for_people = matches!(arguments.format, Format::Pretty | Format::Concise | Format::Github);
    if arguments.quiet && is_for_people {
        report.diagnostics.retain(|diagnostic| diagnostic.severity != Severity::Advice);
        report.contests.clear();
    }
    // Standard output then carries the mended text.
    let is_filter = arguments.fix && arguments.stdin_filename.is_some();
    let (style, error_style) = (console.style, console.error_style);
    if is_filter {
        let mut text = Vec::new();
        report::write(&mut text, arguments.format, report, outcome, error_style)?;
        console.note(&String::from_utf8_lossy(&text));
    } else {
        report::write(console, arguments.format, report, outcome, style)?;
    }
    match arguments.format {
        _ if arguments.quiet || !is_for_people => {}
        Format::Pretty if !is_filter => console.write_all(report::summary(report, outcome, style).as_bytes())?,
        _ => console.note(&report::summary(report, outcome, error_style)),
    }
    Ok(())
}

fn find_baseline(arguments: &CheckArgs, first_path: &Path) -> Result<Option<Baseline>, Failure> {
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

fn record(baseline: &mut Baseline, report: &Report, paths: &[PathBuf], console: &mut Console) -> Result<(), Failure> {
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
