//! YAML with positions: one parse by libyaml, read as each runtime's own parser would read it.

mod dialect;
mod parse;
mod quote;
mod scalar;
mod tolerate;
mod tree;

pub use dialect::{Dialect, Reader};
pub use parse::{Error, Problem};
pub use quote::{is_printable, quote, quote_source};
pub use scalar::{Type, js_number};
pub use tree::{Kind, Node, Style, Tree};
