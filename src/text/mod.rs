//! Small operations on text.

mod collate;
mod decode;
mod lines;
mod position;
mod printable;
mod wording;
mod words;

pub use collate::locale_key;
pub use decode::decode;
pub use lines::{Line, Span, around, find_all, line_end, lines, span_of};
pub use position::{Cursor, Position};
pub use printable::{is_plain_ascii, is_plain_lines, is_unprintable, printable, printable_keeping};
pub use wording::{clip, code, count, nearest, number, shorten_path, unknown, width};
pub use words::{
    estimate_tokens, first_sentence, has_word, is_js_space, js_trim, last_sentence, same_words, single_line,
    word_before_code,
};

pub const BOM: char = '\u{feff}';
