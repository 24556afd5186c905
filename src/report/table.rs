//! A table, for a terminal or for Markdown.

use unicode_width::UnicodeWidthStr;

use super::Style;
use super::style::DIM;
use crate::text;

/// A longer cell pushes its own row out rather than widening the column.
const WIDEST_COLUMN: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TableFormat {
    Table,
    Json,
    Markdown,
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
}

impl Table {
    pub fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        Self { rows: vec![headings.into_iter().map(|heading| cell(DIM, heading)).collect()] }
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

    pub fn render(&self, style: Style) -> String {
        let widest = |column: usize| {
            self.rows
                .iter()
                .map(|row| row[column].text.width())
                .filter(|&width| width <= WIDEST_COLUMN)
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.rows[0].len()).map(widest).collect();
        let mut text = String::new();
        for row in &self.rows {
            let mut gap = 0;
            for (cell, width) in row.iter().zip(&widths) {
                if !cell.text.is_empty() {
                    text.extend(std::iter::repeat_n(' ', std::mem::take(&mut gap) + 2));
                    text += &style.paint(cell.look, &cell.text);
                } else {
                    gap += 2;
                }
                gap += width.saturating_sub(cell.text.width());
            }
            text.push('\n');
        }
        text
    }

    pub fn markdown(&self) -> String {
        let line = |row: &Vec<Cell>| {
            format!("| {} |\n", row.iter().map(|cell| escape(&cell.text)).collect::<Vec<_>>().join(" | "))
        };
        let rule = format!("|{}\n", " --- |".repeat(self.rows[0].len()));
        [line(&self.rows[0]), rule].into_iter().chain(self.rows[1..].iter().map(line)).collect()
    }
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
