//! Paths that lead into a submodule which is not checked out, as most are not in CI.

use std::path::Path;

use super::files::Files;
use crate::paths;

/// Whether the absent `path` may exist once a submodule is checked out. Until then, git leaves its folder empty.
pub fn may_hold(path: &Path, files: &Files) -> bool {
    let Some(nearest) = path.ancestors().skip(1).find(|above| files.exists(above)) else { return false };
    let Some(top) = files.repository_of(paths::parent_of(nearest)) else { return false };
    let list = top.join(".gitmodules");
    if !files.exists(&list) || !files.is_inside(nearest) || !files.shared_folder(nearest).entries.is_empty() {
        return false;
    }
    let (text, folder) = (files.text(&list).unwrap_or_default(), paths::relative(nearest, top));
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    settings.any(|(key, value)| key.trim() == "path" && value.trim().trim_matches('"') == folder)
}
