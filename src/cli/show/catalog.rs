//! `show --catalog`: the listing that the model chooses skills from.

use std::io;

use super::{Show, is_loaded};
use crate::engine::Resolution;
use crate::resolve::{Row, Status};
use crate::targets::Loaded;

impl Show<'_> {
    pub(super) fn catalog(&mut self, resolution: &Resolution) -> io::Result<()> {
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
            self.section(target, &[agent.unwrap_or_default()], &text)?;
            if target.prompts.is_none() {
                self.remark(&format!(
                    "These are the names and descriptions that {} ends up with, not its exact prompt text.",
                    target.id
                ));
            }
        }
        Ok(())
    }
}
