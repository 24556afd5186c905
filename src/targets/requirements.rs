//! What targets ask of the frontmatter's fields. Each check gives the cause of a flaw, which the rules explain.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::cause::{Cause, Limit, Pattern};
use crate::document::Document;
use crate::syntax::yaml::{Dialect, Node, Tree, Type};

/// The specification's limits.
pub const NAME_LENGTH: Limit = Limit::Characters(64);
pub const DESCRIPTION_LENGTH: Limit = Limit::Characters(1024);
pub const COMPATIBILITY_LENGTH: Limit = Limit::Characters(500);

/// The specification's optional fields that hold one string.
pub const OPTIONAL_STRINGS: [&str; 3] = ["license", "compatibility", "allowed-tools"];

/// The frontmatter as the specification draws it, in a file that is UTF-8.
pub fn strict_header(dialect: Dialect, document: &Document) -> Result<Arc<Tree>, Cause> {
    if document.invalid_at.is_some() {
        return Err(Cause::Encoding);
    }
    let header = document.header.as_ref().ok_or(Cause::NoHeader)?;
    document.yaml(dialect, &document.text[header.yaml.clone()]).map_err(|error| Cause::Yaml(error.problem))
}

/// Lower-case letters, digits and single inner hyphens.
pub fn is_name(name: &str) -> bool {
    let has_empty_word = name.is_empty() || name.starts_with('-') || name.ends_with('-') || name.contains("--");
    !has_empty_word && name.chars().all(|c| c == '-' || (c.is_alphanumeric() && !c.is_uppercase()))
}

/// A name that every runtime which follows the specification accepts.
pub fn is_portable_name(name: &str) -> bool {
    name.is_ascii() && is_name(name) && !NAME_LENGTH.is_exceeded_by(name)
}

/// The value, if the dialect reads it as a string.
pub fn string<'a>(dialect: Dialect, value: Option<Node<'a>>) -> Option<&'a str> {
    let value = value?;
    if dialect.type_of(value) != Type::Text {
        return None;
    }
    value.text()
}

/// A key that is present must have one of the `wanted` types. An empty value is [`Type::Null`].
pub fn field_type(dialect: Dialect, key: &'static str, value: Option<Node>, wanted: &'static [Type]) -> Option<Cause> {
    if wanted.contains(&dialect.type_of(value?)) {
        return None;
    }
    Some(Cause::FieldType { key, wanted })
}

pub fn length(key: &'static str, text: &str, limit: Limit) -> Option<Cause> {
    limit.is_exceeded_by(text).then_some(Cause::TooLong { key, limit })
}

pub fn without(key: &'static str, text: &str, pattern: Pattern) -> Option<Cause> {
    pattern.find(text).is_some().then_some(Cause::Forbidden { key, pattern })
}

/// `root` is the frontmatter's mapping.
pub fn only_keys(root: Node, allowed: &'static [&'static str]) -> Option<Cause> {
    let is_met = root.entries().all(|(key, _)| key.text().is_some_and(|key| allowed.contains(&key)));
    (!is_met).then_some(Cause::KeyNotAllowed { allowed })
}

pub fn file_size(document: &Document, bytes: usize) -> Option<Cause> {
    (document.text.len() > bytes).then_some(Cause::FileTooLarge { bytes })
}

/// The cause for a required value that is no string.
pub fn missing_or_mistyped(value: Option<Node>, missing: Cause, mistyped: Cause) -> Cause {
    if value.is_none_or(Node::is_absent) { missing } else { mistyped }
}

/// A required string, trimmed; else `missing` or `mistyped`.
pub fn required<'a>(
    dialect: Dialect,
    value: Option<Node<'a>>,
    missing: Cause,
    mistyped: Cause,
) -> Result<&'a str, Cause> {
    let value = value.ok_or(missing)?;
    match (dialect.type_of(value), value.text().unwrap_or_default().trim()) {
        (Type::Null | Type::Text, "") => Err(missing),
        (Type::Text, text) => Ok(text),
        _ => Err(mistyped),
    }
}

pub fn name(dialect: Dialect, value: Option<Node>, folder: &str, is_valid: fn(&str) -> bool) -> Option<Cause> {
    match required(dialect, value, Cause::NameMissing, Cause::NAME_TYPE) {
        Err(cause) => Some(cause),
        Ok(name) => name_text(name, folder, is_valid),
    }
}

/// As the specification's reference validator checks a name: it and its folder's are first put in Unicode's NFKC.
pub fn normalized_name(dialect: Dialect, value: Option<Node>, folder: &str) -> Option<Cause> {
    match required(dialect, value, Cause::NameMissing, Cause::NAME_TYPE) {
        Err(cause) => Some(cause),
        Ok(name) if name.is_ascii() && folder.is_ascii() => name_text(name, folder, is_name),
        Ok(name) => name_text(&name.nfkc().collect::<String>(), &folder.nfkc().collect::<String>(), is_name),
    }
}

fn name_text(name: &str, folder: &str, is_valid: fn(&str) -> bool) -> Option<Cause> {
    if NAME_LENGTH.is_exceeded_by(name) {
        return Some(Cause::TooLong { key: "name", limit: NAME_LENGTH });
    }
    if !is_valid(name) {
        return Some(Cause::NameFormat);
    }
    (name != folder).then_some(Cause::NameMismatch)
}

pub fn description(dialect: Dialect, value: Option<Node>) -> Option<Cause> {
    match required(dialect, value, Cause::DescriptionMissing, Cause::DESCRIPTION_TYPE) {
        Err(cause) => Some(cause),
        Ok(text) => length("description", text, DESCRIPTION_LENGTH),
    }
}

/// Absent, null, or a mapping of strings to strings.
pub fn metadata(dialect: Dialect, value: Option<Node>) -> Option<Cause> {
    let metadata = value?;
    match dialect.type_of(metadata) {
        Type::Null => return None,
        Type::Map => {}
        _ => return Some(Cause::MetadataShape),
    }
    for (key, value) in metadata.effective_entries() {
        if dialect.type_of(key) != Type::Text || dialect.type_of(value) != Type::Text {
            return Some(Cause::MetadataValue(dialect));
        }
    }
    None
}
