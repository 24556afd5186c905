//! The binary, end to end: this tree, this command, this output.

mod bad_input;
mod check;
mod config;
mod content;
mod describe;
mod fix;
mod formats;
mod lsp;
mod paths;
mod project;
mod properties;
mod scripts;
mod verdicts;
