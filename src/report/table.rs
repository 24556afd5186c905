//! A table, for a terminal or for Markdown.

use super::style::{DIM, Style};
use crate::text;

/// The spaces before each column.
const GAP: usize = 2;
/// A wider cell gets a line of its own, rather than widening its column for every row.
const WIDEST_COLUMN: usize = 60;
/// A path is never shortened to less than this.
const NARROWEST_PATH: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Table,
    Json,
    Markdown,
}

/// What happens to a column when the table is too wide.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Keep,
    /// Its cells lose their middles.
    Path,
    /// Its cells move below their rows.
    Note,
}

pub struct Cell {
    look: anstyle::Style,
    text: String,
}

pub fn cell(look: anstyle::Style, text: impl AsRef<str>) -> Cell {
    Cell { look, text: text::printable(&text::clip(text.as_ref(), 400)).into_owned() }
}

pub struct Table {
    /// The headings first.
    rows: Vec<Vec<Cell>>,
    fits: Vec<Fit>,
}

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let headings: Vec<_> = headings.into_iter().map(|heading| cell(DIM, heading)).collect();
        Self { fits: vec![Fit::Keep; headings.len()], rows: vec![headings] }
    }

    /// Lets the column with this heading be shortened to fit.
    pub fn with_paths_in(self, heading: &str) -> Self {
        self.with_fit(heading, Fit::Path)
    }

    /// Lets the column with this heading move below each row to fit.
    pub fn with_notes_in(self, heading: &str) -> Self {
        self.with_fit(heading, Fit::Note)
    }

    fn with_fit(mut self, heading: &str, fit: Fit) -> Self {
        if let Some(column) = self.rows[0].iter().position(|cell| cell.text == heading) {
            self.fits[column] = fit;
        }
        self
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1
    }

    pub fn in_format(&self, format: TableFormat, style: Style) -> String {
        if format == TableFormat::Markdown { self.markdown() } else { self.render(style) }
    }

    /// No line is wider than the terminal, so that none wraps.
    pub fn render(&self, style: Style) -> String {
        let widths = self.widths(style.columns());
        let mut text = String::new();
        for (index, row) in self.rows.iter().enumerate() {
            self.render_row(row, &widths, style, &mut text);
            let notes = row.iter().zip(&widths).filter(|(cell, width)| width.is_none() && !cell.text.is_empty());
            for (note, _) in notes.filter(|_| index > 0) {
                text += &format!("    {}\n", style.fitted().wrap(note.look, &note.text, 4));
            }
        }
        text
    }

    /// Each column's width; `None` for one that has moved below its rows.
    fn widths(&self, room: usize) -> Vec<Option<usize>> {
        let mut widths: Vec<_> = (0..self.fits.len()).map(|column| Some(self.widest(column, usize::MAX))).collect();
        if excess(&widths, room) == 0 {
            return widths;
        }
        for column in self.columns(Fit::Note) {
            widths[column] = None;
        }
        for column in self.columns(Fit::Path) {
            let width = self.widest(column, usize::MAX);
            widths[column] = Some(width.saturating_sub(excess(&widths, room)).max(NARROWEST_PATH.min(width)));
        }
        // What is still too wide is a column of names, whose longest ones then get lines of their own.
        if let Some(column) = self.columns(Fit::Keep).max_by_key(|&column| widths[column]) {
            let most = widths[column].unwrap_or_default().saturating_sub(excess(&widths, room));
            widths[column] = Some(self.widest(column, most.min(WIDEST_COLUMN)));
        }
        widths
    }

    fn columns(&self, fit: Fit) -> impl Iterator<Item = usize> {
        (0..self.fits.len()).filter(move |&column| self.fits[column] == fit)
    }

    /// The width of a column's widest cell that is at most `most` wide.
    fn widest(&self, column: usize, most: usize) -> usize {
        self.rows.iter().map(|row| text::width(&row[column].text)).filter(|&width| width <= most).max().unwrap_or(0)
    }

    fn render_row(&self, row: &[Cell], widths: &[Option<usize>], style: Style, text: &mut String) {
        // Where the next cell should start, and how much of the line is filled.
        let (mut start, mut filled) = (GAP, 0);
        for ((cell, width), fit) in row.iter().zip(widths).zip(&self.fits) {
            let Some(width) = *width else { continue };
            if !cell.text.is_empty() {
                if filled + GAP > start {
                    text.push('\n');
                    filled = 0;
                }
                let room = if *fit == Fit::Path { width } else { style.columns().saturating_sub(start) };
                let shown = text::shorten_path(&cell.text, room.max(NARROWEST_PATH));
                text.extend(std::iter::repeat_n(' ', start - filled));
                *text += &style.paint(cell.look, &shown);
                filled = start + text::width(&shown);
            }
            start += width + GAP;
        }
        text.push('\n');
    }

    pub fn markdown(&self) -> String {
        let mut text = markdown_row(&self.rows[0]) + &format!("|{}\n", " --- |".repeat(self.fits.len()));
        text.extend(self.rows[1..].iter().map(|row| markdown_row(row)));
        text
    }
}

/// How many columns too wide a table with these `widths` is.
fn excess(widths: &[Option<usize>], room: usize) -> usize {
    widths.iter().flatten().map(|width| width + GAP).sum::<usize>().saturating_sub(room)
}

fn markdown_row(row: &[Cell]) -> String {
    format!("| {} |\n", row.iter().map(|cell| escape(&cell.text)).collect::<Vec<_>>().join(" | "))
}

/// Text that Markdown shows as it is, on one line.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text::printable(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '!' | '#' | '@' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
