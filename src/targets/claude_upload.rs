//! An upload to claude.ai or to the Claude API, from their docs: the specification's keys and no others.

use super::requirements::{self, string, without};
use super::{DEFAULTS, Effect, Evidence, Installed, Pattern, Reach, Reading, Target};
use crate::document::Document;
use crate::syntax::yaml::Dialect;

/// The server's parser is not known, so only what is no YAML to libyaml is taken to be refused.
const YAML: Dialect = Dialect::Libyaml;
const KEYS: &[&str] = &["name", "description", "license", "compatibility", "allowed-tools", "metadata"];

pub static CLAUDE_UPLOAD: Target = Target {
    id: "claude-upload",
    evidence: Evidence::Docs,
    reach: Reach { most_megabytes: Some(30), ..Reach::ONE_LEVEL },
    dialect: Some(YAML),
    keys: KEYS,
    hosted_in: Some(("claude.ai", "/mnt/skills/")),
    read,
    ..DEFAULTS
};

fn read(document: &Document, installed: &Installed) -> Reading {
    let tree = match requirements::strict_header(YAML, document) {
        Ok(tree) => tree,
        Err(cause) => return Reading::dropped(cause),
    };
    let (name, description) = (string(YAML, tree.get("name")), string(YAML, tree.get("description")));
    let unmet = [
        tree.root().and_then(|root| requirements::only_keys(root, KEYS)),
        // A name of this form can hold no XML tag.
        requirements::name(YAML, tree.get("name"), installed.folder, requirements::is_portable_name),
        without("name", name.unwrap_or_default(), Pattern::Word("claude")),
        without("name", name.unwrap_or_default(), Pattern::Word("anthropic")),
        requirements::description(YAML, tree.get("description")),
        without("description", description.unwrap_or_default(), Pattern::XmlTag),
    ];
    Reading::of(name, description, document, document.body_start()).with(Effect::Dropped, unmet.into_iter().flatten())
}
