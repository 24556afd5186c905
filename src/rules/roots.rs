//! The rules over a whole root or a project's override table.

use std::path::Path;

use super::Rule;
use crate::config::Thresholds;
use crate::diagnostic::{Diagnostic, Edit, Fix};
use crate::discover::{Folder, Root};
use crate::files;
use crate::resolve::{Row, Status, Table};
use crate::targets::{Effect, bub};
use crate::text::{self, code, number};

/// `is_pinned` if a link or a skill's text names the root, so that moving it would break them.
pub fn legacy(root: &Root, is_pinned: bool) -> Diagnostic {
    let modern = root.project.join(bub::PROJECT_ROOT);
    let (old, new) = (files::display(&root.path), files::display(&modern));
    let is_free = modern.symlink_metadata().is_err();
    let command = match is_free {
        true => format!(
            "mkdir -p {} && mv {} {}",
            quoted(&files::display(files::parent_of(&modern))),
            quoted(&old),
            quoted(&new)
        ),
        false => format!("mv -n {}/* {}/ && rmdir {0}", quoted(&old), quoted(&new)),
    };
    let is_alias = !is_free && files::real(&modern) == files::real(&root.path);
    let help = if is_alias {
        format!("keep the skills in {new} alone: the two are one folder")
    } else {
        format!("run `{command}`")
    };
    let diagnostic = Diagnostic::new(
        Rule::LegacyRoot,
        "`.agent/skills` is deprecated: Bub warns of it, and no other runtime reads it",
        help,
    );
    let rename = |from: &Path, to: &Path| Edit::Rename { from: from.to_owned(), to: to.to_owned() };
    let names: Vec<_> =
        Folder::list(&root.path).unwrap_or_default().entries.into_iter().map(|entry| entry.name).collect();
    let edits = match is_free {
        true => vec![rename(&root.path, &modern)],
        false if names.iter().any(|name| modern.join(name).symlink_metadata().is_ok()) => Vec::new(),
        false => names.iter().map(|name| rename(&root.path.join(name), &modern.join(name))).collect(),
    };
    let is_unlinked = |path: &Path| {
        files::real(path) == files::real(&root.project).join(path.strip_prefix(&root.project).unwrap_or(path))
    };
    let is_movable = !is_pinned && !edits.is_empty() && is_unlinked(&modern) && is_unlinked(&root.path);
    Diagnostic { fix: is_movable.then_some(Fix { safe: false, edits }), ..diagnostic.in_file(&root.path) }
}

fn quoted(path: &str) -> String {
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || "./_-+".contains(c));
    if is_plain { path.into() } else { format!("'{}'", path.replace('\'', r"'\''")) }
}

/// `name-duplicate` or `skill-shadowed`, for a row that has a rival.
pub fn clash(table: &Table, row: &Row) -> Option<Diagnostic> {
    let rival = &table.rows[row.rival.filter(|_| !row.is_mirror && !row.site.nested)?];
    let (other, id) = (files::display(&rival.site.folder), table.target.id);
    if row.root.path == rival.root.path && !rival.site.nested {
        let message =
            format!("{other} has the name {} too", code(row.verdict.reading.title.as_deref().unwrap_or(&row.name)));
        let diagnostic = Diagnostic::new(Rule::NameDuplicate, message, "rename or remove one of them");
        return Some(match row.status {
            Status::Shadowed => diagnostic.with_effect(
                table.target,
                Effect::Dropped,
                Some(format!("drops this skill, and uses {other} instead")),
            ),
            Status::Contested => diagnostic.with_effect(
                table.target,
                Effect::Dropped,
                Some("drops one of the two, not always the same".into()),
            ),
            _ => diagnostic,
        });
    }
    let message = match row.status {
        Status::Shadowed => format!("{id} never uses this copy of {}: {other} wins, and differs", code(&row.name)),
        Status::Contested => {
            format!("{id} uses either this copy of {} or {other}, which differs, by chance", code(&row.name))
        }
        _ => return None,
    };
    Some(Diagnostic::new(Rule::SkillShadowed, message, "remove or rename one of them, or make one a link to the other"))
}

pub fn catalog_size(table: &Table, thresholds: &Thresholds) -> Option<Diagnostic> {
    let active = table.rows.iter().filter(|row| row.status == Status::Active);
    let size = |row: &Row| {
        text::estimate_tokens(&row.name)
            + text::estimate_tokens(row.verdict.reading.description.as_deref().unwrap_or_default())
    };
    let mut sizes: Vec<_> = active.map(|row| (size(row), row)).collect();
    // Each bread agent has a catalog of its own.
    sizes.sort_by(|left, right| (&left.1.root.agent, right.0).cmp(&(&right.1.root.agent, left.0)));
    let total = |catalog: &[(usize, &Row)]| catalog.iter().map(|(size, _)| size).sum::<usize>();
    let catalog =
        sizes.chunk_by(|left, right| left.1.root.agent == right.1.root.agent).max_by_key(|catalog| total(catalog))?;
    let largest: Vec<_> = catalog.iter().take(3).map(|(size, row)| format!("{} ({size})", code(&row.name))).collect();
    let message = format!(
        "the names and descriptions of {} take about {} tokens (estimated) of every prompt",
        text::count(catalog.len(), "skill"),
        number(total(catalog))
    );
    let help = format!(
        "aim for {}: remove skills or shorten descriptions, the longest being {}",
        number(thresholds.catalog_tokens),
        largest.join(", ")
    );
    (total(catalog) > thresholds.catalog_tokens)
        .then(|| Diagnostic::new(Rule::CatalogTooLarge, message, help).in_file(&catalog[0].1.root.path))
}
