//! The sizes past which input is refused, all far above real use.

/// Bytes in a file that is parsed.
pub const FILE_BYTES: u64 = 8 * 1024 * 1024;
/// Bytes between the frontmatter's fences.
pub const HEADER_BYTES: usize = 256 * 1024;
/// Nested lists and mappings in YAML.
pub const YAML_DEPTH: usize = 64;
/// Nested brackets in a script that is parsed.
pub const SCRIPT_DEPTH: usize = 1_000;
/// Words and signs in a script that is parsed. Its parser's stack is sized by their number.
pub const SCRIPT_TOKENS: usize = 100_000;
/// Folders listed behind one symbolic link, which may lead to a whole disk.
pub const LINKED_FOLDERS: usize = 2_000;
