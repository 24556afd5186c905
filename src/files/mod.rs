//! The disk: paths, folders' listings and files' bytes.

mod folder;
mod paths;
mod read;

pub use folder::{Entry, EntryKind, Folder};
pub use paths::{
    absolute, compare, display, is_within, join, name_of, normalize, parent_of, real, relative, repository_of, top_of,
    up_to_repository, working_directory,
};
pub use read::{Files, ReadError, decode};

pub const SKILL_FILE: &str = "SKILL.md";
/// Marks a Python virtual environment.
pub const ENVIRONMENT_FILE: &str = "pyvenv.cfg";
