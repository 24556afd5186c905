//! The skills in a root that another skill, or the project's instructions, send the model to, by their path.

use std::collections::HashSet;
use std::path::Path;

use crate::system::{Files, SKILL_FILE};

/// The pages in which a project instructs its agents.
pub(super) const INSTRUCTIONS: [&str; 2] = ["AGENTS.md", "CLAUDE.md"];

/// Each two names in a row, such as `math/topology`, in the paths that those texts give.
pub struct Routes(HashSet<String>);

impl Routes {
    /// Only paths through a folder that groups skills, or to a skill file, are kept.
    pub fn of(root: &Path, project: &Path, files: &Files) -> Self {
        let mut texts = INSTRUCTIONS.map(|name| project.join(name)).to_vec();
        let mut groups = HashSet::new();
        for name in files.names(root) {
            let file = root.join(&name).join(SKILL_FILE);
            if files.is_file(&file) {
                texts.push(file);
            } else {
                groups.insert(name);
            }
        }
        let mut routes = HashSet::new();
        for text in texts.iter().filter_map(|file| files.text(file)) {
            for word in text.split(ends_path).filter(|word| word.contains('/')) {
                let names = word.trim_end_matches('.').split('/');
                for (folder, name) in names.clone().zip(names.skip(1)) {
                    if groups.contains(folder) || name == SKILL_FILE {
                        routes.insert(format!("{folder}/{name}"));
                    }
                }
            }
        }
        Self(routes)
    }

    pub fn lead_to(&self, below_root: &Path) -> bool {
        let names: Vec<_> = below_root.iter().take(2).map(|name| name.to_string_lossy()).collect();
        self.0.contains(&names.join("/"))
    }
}

fn ends_path(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '/' | '-' | '_' | '.')
}
