//! The only way to files, the working directory, the home directory and the environment.
//!
//! A [`System`] is the disk, unsaved text over it, a tree in memory or a git commit. Everything else uses one
//! through [`Files`], which also knows the edge of the tree being checked.

mod answers;
mod checkout;
mod disk;
mod edge;
mod files;
mod folder;
mod git;
mod hints;
mod interface;
mod links;
mod memory;
mod mounted;
mod overlay;
mod revision;
mod spelling;
pub mod submodules;
pub mod write;

pub use disk::Disk;
pub use files::Files;
pub use folder::{ENVIRONMENT_FILE, Entry, EntryKind, Folder, SKILL_FILE};
pub use git::{Commit, Git, GitError, Item, Tree};
pub use hints::Hints;
pub use interface::{FileType, Held, Metadata, ReadError, System};
pub use memory::Memory;
pub use overlay::Overlay;
pub use revision::Ignored;
