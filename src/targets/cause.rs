//! Why a target does not load a `SKILL.md` as written.
//!
//! A cause carries its own key and limit, so a target can state a requirement that no other has, and the
//! frontmatter rules will explain it.

use std::sync::LazyLock;

use regex::Regex;

use crate::syntax::yaml::{self, Type};
use crate::text::{self, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Encoding,
    /// The file has more than this many bytes.
    FileTooLarge {
        bytes: usize,
    },
    NoHeader,
    NoBody,
    /// Dashes at this offset are taken for the closing fence.
    EarlyFence(usize),
    Yaml(yaml::Problem),
    /// A top-level key is none of these.
    KeyNotAllowed {
        allowed: &'static [&'static str],
    },
    /// The value of a top-level key has none of the wanted types. An empty value is [`Type::Null`].
    FieldType {
        key: &'static str,
        wanted: &'static [Type],
    },
    TooLong {
        key: &'static str,
        limit: Limit,
    },
    Forbidden {
        key: &'static str,
        pattern: Pattern,
    },
    NameMissing,
    NameFormat,
    NameMismatch,
    /// The name is read, but is not the one that the author wrote.
    WrongName,
    DescriptionMissing,
    /// The description is read, but is not the one that the author wrote.
    WrongDescription,
    /// `metadata` is not a mapping.
    MetadataShape,
    /// A key or value in `metadata` is no string in this dialect.
    MetadataValue(yaml::Dialect),
    /// The value of this key in `metadata` is a list or a mapping.
    MetadataCollection {
        key: &'static str,
    },
}

impl Cause {
    pub const NAME_TYPE: Self = Self::not_a_string("name");
    pub const DESCRIPTION_TYPE: Self = Self::not_a_string("description");

    pub const fn not_a_string(key: &'static str) -> Self {
        Self::FieldType { key, wanted: &[Type::Text] }
    }
}

/// The greatest length of a value, in the unit that the target counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Characters(usize),
    /// JavaScript's `length`, in which an emoji counts twice.
    Utf16Units(usize),
}

impl Limit {
    pub fn most(self) -> usize {
        match self {
            Self::Characters(most) | Self::Utf16Units(most) => most,
        }
    }

    pub fn length_of(self, text: &str) -> usize {
        match self {
            Self::Characters(_) => text.chars().count(),
            Self::Utf16Units(_) => text.encode_utf16().count(),
        }
    }

    /// The longest start of `text` that is within the limit.
    pub fn cut(self, text: &str) -> &str {
        if !self.is_exceeded_by(text) {
            return text;
        }
        let mut length = 0;
        for (at, character) in text.char_indices() {
            length += self.length_of(character.encode_utf8(&mut [0; 4]));
            if length > self.most() {
                return &text[..at];
            }
        }
        text
    }

    pub fn is_exceeded_by(self, text: &str) -> bool {
        // No text has more characters or units than bytes, so most need no counting.
        text.len() > self.most() && self.length_of(text) > self.most()
    }
}

/// Text that a value may not contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// This lower-case word, in any case, also as a part of a longer one.
    Word(&'static str),
    XmlTag,
}

impl Pattern {
    /// Where it first occurs in `value`.
    pub fn find(self, value: &str) -> Option<Span> {
        static TAG: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("</?[A-Za-z_][^<>]*>").expect("the pattern is valid"));
        match self {
            Self::Word(word) => {
                let start = text::find_all(&value.to_ascii_lowercase(), word).next()?;
                Some(start..start + word.len())
            }
            Self::XmlTag => Some(TAG.find(value)?.range()),
        }
    }
}
