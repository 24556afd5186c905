//! The `show` command. The model's text goes to standard output, and all remarks to standard error.

use std::io::{self, Write};

use super::args::ShowArgs;
use super::{Console, Failure, Outcome, describe};
use crate::document::Document;
use crate::engine::Resolution;
use crate::files::{Files, display};
use crate::report::overrides;
use crate::report::style::{BOLD, DIM};
use crate::resolve::{Row, Status};
use crate::targets::Loaded;
use crate::targets::bub::BUB;
use crate::text::{self, code, count};

pub fn run(arguments: &ShowArgs, console: &mut Console) -> Outcome {
    let (run, targets) = describe::read_machine(None, &arguments.roots)?;
    let mut resolutions = run.resolutions(&targets);
    if let Some(agent) = &arguments.agent {
        let agents: Vec<_> = resolutions
            .iter()
            .flat_map(|resolution| &resolution.roots)
            .filter_map(|root| root.agent.as_deref())
            .collect();
        if !agents.contains(&agent.as_str()) {
            return Err(Failure::Message(text::unknown("bread agent", agent, agents)));
        }
        resolutions.retain(|resolution| resolution.roots.iter().any(|root| root.agent.is_some()));
    }
    let mut show =
        Show { console, is_first: true, agent: arguments.agent.as_deref(), names_targets: resolutions.len() > 1 };
    let Some(name) = &arguments.name else {
        resolutions.iter().try_for_each(|resolution| show.catalog(resolution))?;
        return Ok(resolutions.iter().all(|resolution| resolution.table.aborts.is_none()));
    };
    let mut absent = Vec::new();
    for resolution in &resolutions {
        if !show.skill(resolution, name)? {
            absent.push(resolution);
        }
    }
    let is_found = absent.len() < resolutions.len();
    if !is_found {
        writeln!(show.console, "(no such skill)")?;
    }
    for resolution in absent {
        let reason = text::printable(&show.reason(resolution, name)).into_owned();
        if is_found { show.remark(&reason) } else { writeln!(show.console, "{reason}")? }
    }
    Ok(is_found)
}

struct Show<'a> {
    console: &'a mut Console,
    is_first: bool,
    agent: Option<&'a str>,
    names_targets: bool,
}

fn is_loaded(row: &Row) -> bool {
    matches!(row.status, Status::Active | Status::Conditional | Status::Contested)
}

fn answers_to(row: &Row, name: &str) -> bool {
    row.name.eq_ignore_ascii_case(name) || row.verdict.reading.aliases.iter().any(|alias| alias == name)
}

impl<'s> Show<'s> {
    fn rows<'a>(&self, resolution: &'a Resolution) -> impl Iterator<Item = &'a Row<'a>> + use<'a, 's> {
        let agent = self.agent;
        resolution.table.rows.iter().filter(move |row| agent.is_none() || row.root.agent.as_deref() == agent)
    }

    fn remark(&mut self, text: &str) {
        self.console.note(&(self.console.error_style.paint(DIM, text) + "\n"));
    }

    /// One text, under a heading if there are several, and then its size.
    fn section(&mut self, heading: &[&str], text: &str) -> io::Result<()> {
        let heading = heading.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ");
        if !std::mem::take(&mut self.is_first) {
            writeln!(self.console)?;
        }
        if !heading.is_empty() {
            writeln!(self.console, "{}", self.console.style.paint(BOLD, &format!("── {heading}")))?;
        }
        self.console.write_text(&format!("{text}\n"))?;
        self.remark(&format!(
            "({}, about {}, estimated)",
            count(text.chars().count(), "character"),
            count(text::estimate_tokens(text), "token")
        ));
        Ok(())
    }

    fn catalog(&mut self, resolution: &Resolution) -> io::Result<()> {
        let target = resolution.table.target;
        let is_listed = |row: &&Row| {
            is_loaded(row)
                && row.status != Status::Conditional
                && row.verdict.reading.description.is_some()
                && !resolution.is_withheld(row)
        };
        let rows: Vec<_> = self.rows(resolution).filter(is_listed).collect();
        let catalogs: Vec<_> = rows.chunk_by(|left, right| left.root.agent == right.root.agent).collect();
        if catalogs.is_empty() {
            let why = resolution
                .table
                .aborts
                .as_ref()
                .map_or("it loads none".into(), |reason| format!("it aborts on {reason}"));
            self.remark(&format!("{} lists no skills: {why}", target.id));
        }
        for rows in &catalogs {
            let files: Vec<_> = rows.iter().map(|row| row.site.file()).collect();
            let loaded: Vec<_> = rows
                .iter()
                .zip(&files)
                .map(|(row, file)| Loaded { folder: &row.site.folder, file, reading: &row.verdict.reading })
                .collect();
            let line = |row: &&Row| {
                format!("- {}: {}", row.name, row.verdict.reading.description.as_deref().unwrap_or_default().trim_end())
            };
            let text = target.prompts.as_ref().map_or_else(
                || rows.iter().map(line).collect::<Vec<_>>().join("\n"),
                |prompts| (prompts.catalog)(&loaded),
            );
            let agent = rows[0].root.agent.as_deref().filter(|_| catalogs.len() > 1);
            self.section(&[if self.names_targets { target.id } else { "" }, agent.unwrap_or_default()], &text)?;
            if target.prompts.is_none() {
                self.remark(&format!(
                    "These are the names and descriptions that {} ends up with, not its exact prompt text.",
                    target.id
                ));
            }
        }
        Ok(())
    }

    /// Prints every loaded copy of the name. False if there is none.
    fn skill(&mut self, resolution: &Resolution, name: &str) -> io::Result<bool> {
        let target = resolution.table.target;
        let rows: Vec<_> = self
            .rows(resolution)
            .filter(|row| is_loaded(row) && answers_to(row, name) && !resolution.is_withheld(row))
            .collect();
        for row in &rows {
            let (file, reading) = (row.site.file(), &row.verdict.reading);
            let document = Document::from_bytes(Files::default().read(&file).unwrap_or_default());
            let Some(body) = document.text.get(reading.body.clone()) else { continue };
            let plain = || {
                format!(
                    "name: {}\ndescription: {}\n\n{}",
                    row.name,
                    reading.description.as_deref().unwrap_or_default().trim_end(),
                    body.trim()
                )
            };
            let texts = target.prompts.as_ref().map_or_else(
                || vec![("", plain())],
                |prompts| (prompts.skill)(&Loaded { folder: &row.site.folder, file: &file, reading }, &document),
            );
            let copy = if rows.len() > 1 { display(&row.site.folder) } else { "".into() };
            for (heading, text) in texts {
                self.section(&[if self.names_targets { target.id } else { "" }, &copy, heading], &text)?;
            }
            let tools = overrides::tools(resolution, [*row]);
            if !tools.is_empty() {
                write!(
                    self.console,
                    "\n{}\n{}",
                    self.console
                        .style
                        .paint(BOLD, "── tools that caller-driven use registers, as skill_<skill>_<tool>"),
                    tools.render(self.console.style)
                )?;
            }
            if target.prompts.is_none() {
                self.remark(&format!(
                    "This is the name, description and body that {} ends up with, not its exact prompt text.",
                    target.id
                ));
            }
            if target == &BUB && (["${config.", "$PYTHON", "${PYTHON}"].iter().any(|name| body.contains(name))) {
                self.remark("`${config.KEY}` and `$PYTHON` stand as written: only a running Bub knows their values.");
            }
            if row.status != Status::Active || row.verdict.effect.is_some() {
                self.remark(&format!("{}: {}", row.status.name(), resolution.table.why(row)));
            }
            for lost in self.rows(resolution).filter(|other| other.fallback.is_some() && other.name == row.name) {
                self.remark(&format!(
                    "{} would win, but is dropped: {}",
                    display(&lost.site.folder),
                    resolution.table.why(lost)
                ));
            }
        }
        Ok(!rows.is_empty())
    }

    fn reason(&self, resolution: &Resolution, name: &str) -> String {
        let (table, id) = (&resolution.table, resolution.table.target.id);
        if let Some(reason) = &table.aborts {
            return format!("{id} aborts, and loads no skill at all: {reason}");
        }
        let is_meant = |row: &&Row| {
            answers_to(row, name) || row.site.name() == name || row.verdict.reading.title.as_deref() == Some(name)
        };
        match self.rows(resolution).find(is_meant) {
            Some(row) if resolution.is_withheld(row) => {
                format!("{} links to a file outside the project, which is not shown", display(&row.site.file()))
            }
            Some(row) if is_loaded(row) => format!("{id} calls it {}", code(&row.name)),
            Some(row) => format!(
                "{id}: {} is {}: {}. Run `skillsure {0}` for the remedy.",
                display(&row.site.folder),
                row.status.name(),
                table.why(row)
            ),
            None => match text::nearest(name, self.rows(resolution).map(|row| &*row.name)) {
                Some(near) => format!("{id} has no skill called {}; did you mean {}?", code(name), code(near)),
                None => format!("{id} has no skill called {}; `skillsure resolve` lists those that it has", code(name)),
            },
        }
    }
}
