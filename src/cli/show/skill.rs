//! `show NAME`: a skill's text, or why the model gets none.

use std::io::{self, Write};

use super::printer::Printer;
use crate::model::{Resolution, Row, Status};
use crate::report::resolve;
use crate::report::style::BOLD;
use crate::text::{self, code};

/// Prints every loaded copy of the name. False if there is none.
pub fn print(printer: &mut Printer, resolution: &Resolution, name: &str) -> io::Result<bool> {
    let (target, files) = (resolution.target, &printer.snapshot.files);
    let mut rows = printer.rows(resolution);
    rows.retain(|row| row.is_loaded() && answers_to(row, name) && !row.judged.is_outside);
    for row in &rows {
        let Some(prompt) = resolution.prompt(row) else { continue };
        let copy = if rows.len() > 1 { files.display(&row.site().folder) } else { "".into() };
        for (heading, text) in &prompt.texts {
            printer.section(target, &[&copy, heading], text)?;
        }
        print_tools(printer, row)?;
        if target.prompts.is_none() {
            let id = target.id;
            printer.remark(&format!(
                "This is the name, description and body that {id} ends up with, not its exact prompt text."
            ));
        }
        if let Some(caveat) = prompt.caveat {
            printer.remark(caveat);
        }
        remark_on_status(printer, resolution, row);
    }
    Ok(!rows.is_empty())
}

fn print_tools(printer: &mut Printer, row: &Row) -> io::Result<()> {
    let tools = resolve::tools(printer.snapshot, [row]);
    if tools.is_empty() {
        return Ok(());
    }
    let style = printer.console.style;
    let heading = style.paint(BOLD, "── tools that caller-driven use registers, as skill_<skill>_<tool>");
    write!(printer.console, "\n{heading}\n{}", tools.render(style))
}

fn remark_on_status(printer: &mut Printer, resolution: &Resolution, row: &Row) {
    let files = &printer.snapshot.files;
    if let Some(entry) = resolution.entry(row)
        && let Some(reason) = entry.reason
    {
        printer.remark(&format!("In the listing it is {}: {}.", entry.state.name(), reason.phrase()));
    }
    if row.status != Status::Active || row.verdict().effect.is_some() || row.withheld.is_some() {
        printer.remark(&format!("{}: {}", row.status.name(), resolution.why(row, files)));
    }
    for lost in printer.rows(resolution) {
        if lost.replacement.is_some() && lost.name == row.name {
            let folder = files.display(&lost.site().folder);
            printer.remark(&format!("{folder} would win, but is dropped: {}", resolution.why(lost, files)));
        }
    }
}

/// Why the target has no skill of this name.
pub fn why_absent(printer: &Printer, resolution: &Resolution, name: &str) -> String {
    let (id, files) = (resolution.target.id, &printer.snapshot.files);
    if let Some(reason) = &resolution.aborts {
        return format!("{id} aborts, and loads no skill at all: {reason}");
    }
    let rows = printer.rows(resolution);
    let Some(row) = rows.iter().find(|row| may_be_meant(row, name)) else {
        return match text::nearest(name, rows.iter().map(|row| &*row.name)) {
            Some(near) => format!("{id} has no skill called {}; did you mean {}?", code(name), code(near)),
            None => format!("{id} has no skill called {}; `skillsure resolve` lists those that it has", code(name)),
        };
    };
    if row.judged.is_outside {
        return format!(
            "{} links to a file outside the project, which is not shown",
            files.display(&row.site().file())
        );
    }
    if row.is_loaded() {
        return format!("{id} calls it {}", code(&row.name));
    }
    let (folder, why) = (files.display(&row.site().folder), resolution.why(row, files));
    format!("{id}: {folder} is {}: {why}. Run `skillsure {folder}` for the remedy.", row.status.name())
}

fn answers_to(row: &Row, name: &str) -> bool {
    let mut aliases = row.quotable_reading().into_iter().flat_map(|reading| &reading.aliases);
    row.name.eq_ignore_ascii_case(name) || aliases.any(|alias| alias == name)
}

fn may_be_meant(row: &Row, name: &str) -> bool {
    let title = row.quotable_reading().and_then(|reading| reading.title.as_deref());
    answers_to(row, name) || row.site().name == name || title == Some(name)
}
