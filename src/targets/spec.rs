//! The Agent Skills specification, read as YAML 1.2.

use super::requirements::{self, COMPATIBILITY_LENGTH, OPTIONAL_STRINGS};
use super::{DEFAULTS, Effect, Installed, KeyNote, Kind, Reading, Target};
use crate::document::Document;
use crate::syntax::yaml::{Dialect, Node, Type};

const YAML: Dialect = Dialect::Libyaml;

pub static SPEC: Target = Target {
    id: "spec",
    kind: Kind::Specification,
    read,
    dialect: Some(YAML),
    keys: &["name", "description", "license", "compatibility", "allowed-tools", "metadata"],
    key_notes: &[
        KeyNote::new(
            "name",
            "The skill's name: lower-case letters, digits and hyphens, equal to its folder's. To some runtimes, only a title.",
        ),
        KeyNote::new(
            "description",
            "What the skill does and when to use it, in at most 1,024 characters. The model chooses skills by it.",
        ),
        KeyNote::new("license", "The skill's licence, or the file that holds it."),
        KeyNote::new("compatibility", "What the skill needs of its environment, in at most 500 characters."),
        KeyNote::new("metadata", "Further facts for tools, as strings to strings."),
        KeyNote::new(
            "allowed-tools",
            "The tools that the skill may use without asking: `Tool` or `Tool(pattern)`, parted by spaces.",
        ),
    ],
    ..DEFAULTS
};

fn read(document: &Document, installed: &Installed) -> Reading {
    let tree = match requirements::strict_header(YAML, document) {
        Ok(tree) => tree,
        Err(cause) => return Reading::dropped(cause),
    };
    let (name, description) = (tree.get("name"), tree.get("description"));
    let unmet = [
        requirements::normalized_name(YAML, name, installed.folder),
        requirements::description(YAML, description),
        requirements::metadata(YAML, tree.get("metadata")),
    ];
    let mistyped =
        OPTIONAL_STRINGS.map(|key| requirements::field_type(YAML, key, tree.get(key), &[Type::Text, Type::Null]));
    let compatibility = tree.get("compatibility").and_then(Node::text).unwrap_or_default();
    let too_long = requirements::length("compatibility", compatibility.trim(), COMPATIBILITY_LENGTH);
    Reading::of(name.and_then(Node::text), description.and_then(Node::text), document, document.body_start())
        .with(Effect::Dropped, unmet.into_iter().chain(mistyped).chain([too_long]).flatten())
}
