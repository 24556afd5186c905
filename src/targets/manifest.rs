//! Reading a plugin's or a marketplace's JSON file, and what can be wrong in one.

use std::path::{Path, PathBuf};

use crate::syntax::json::{self, Dialect, Node};
use crate::system::{Files, submodules};
use crate::text::{self, Span, code};

pub const PLUGIN_FILE: &str = "plugin.json";
pub const MARKETPLACE_FILE: &str = "marketplace.json";

#[derive(Clone, Debug)]
pub struct ManifestFault {
    pub file: PathBuf,
    pub harm: Harm,
    /// The fault matters only if this folder has skills.
    pub concerns: PathBuf,
    pub problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    PluginRefused,
    MarketplaceRefused,
    /// A `source` leads nowhere, so the plugin cannot be installed.
    SourceMissing,
    /// A `skills` path leads nowhere, and is passed over.
    PathSkipped,
    /// The same, for the file of a skill that is loaded anyway.
    PathNeedless,
    /// A plugin lies among those that the marketplace lists, and has no entry.
    PluginUnlisted,
    /// skillsure did not read the file, so what it says is unknown.
    Unread,
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// `None` where the file was not read.
    pub span: Option<Span>,
    pub what: String,
    pub remedy: String,
    /// Whether it is about a path that a submodule may have, which is not checked out here.
    pub is_in_submodule: bool,
}

impl Problem {
    pub fn new(span: &Span, what: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { span: Some(span.clone()), what: what.into(), remedy: remedy.into(), is_in_submodule: false }
    }

    /// `object` lacks `key`. `example` is a value for it.
    pub fn missing(object: &Node, key: &str, example: &str) -> Self {
        let brace = object.span.start..object.span.start + 1;
        Self::new(&brace, format!("`{key}` is missing"), format!("add `\"{key}\": {example}`"))
    }

    pub fn mistyped(value: &Node, key: &str, wanted: &str) -> Self {
        Self::new(&value.span, format!("`{key}` is not {wanted}"), format!("make it {wanted}"))
    }

    /// `written` is a relative path that does not start with `./`.
    pub fn no_dot_slash(value: &Node, key: &str, written: &str) -> Self {
        let what = format!("the `{key}` path {} does not start with `./`", code(written));
        if written.starts_with(['/', '~', '$']) || written.starts_with("..") || written.contains([':', '\\']) {
            return Self::new(&value.span, what, "write a path like `./folder`, which stays inside this folder");
        }
        Self::new(&value.span, what, format!("write {}", code(&format!("./{written}"))))
    }

    /// `written` names `path`, which is no folder.
    pub fn no_folder(value: &Node, key: &str, written: &str, path: &Path, files: &Files) -> Self {
        let shown = code(written);
        let (what, remedy) = if written.contains('*') {
            (format!("the `{key}` path {shown} is a glob, which is not expanded"), "name the folder".into())
        } else if files.is_file(path) {
            (format!("the `{key}` path {shown} is a file"), "name the folder that holds it".into())
        } else {
            (format!("the `{key}` path {shown} does not exist"), remedy_for_missing(path, files))
        };
        Self { is_in_submodule: submodules::may_hold(path, files), ..Self::new(&value.span, what, remedy) }
    }

    pub fn in_file(self, file: &Path, harm: Harm, concerns: &Path) -> ManifestFault {
        ManifestFault { file: file.to_owned(), harm, concerns: concerns.to_owned(), problem: self }
    }
}

fn remedy_for_missing(path: &Path, files: &Files) -> String {
    format!("correct it, or remove it: nothing is at {}", files.display(path))
}

/// The object in a manifest; `None` where there is no such file. A fault has this `harm`, and concerns `folder`.
pub fn read(file: &Path, harm: Harm, folder: &Path, files: &Files) -> Option<Result<Node, ManifestFault>> {
    if !files.is_taken(file) {
        return None;
    }
    Some(match files.read(file) {
        Ok(bytes) => parse(&text::decode(bytes).0).map_err(|problem| problem.in_file(file, harm, folder)),
        Err(error) => {
            let remedy = "make it a regular file of at most 8 MiB, inside the repository".into();
            Err(Problem { span: None, what: error.to_string(), remedy, is_in_submodule: false }.in_file(
                file,
                Harm::Unread,
                folder,
            ))
        }
    })
}

fn parse(text: &str) -> Result<Node, Problem> {
    match json::parse(text, Dialect::Strict) {
        Ok(root) if root.is_object() => Ok(root),
        Ok(root) => Err(Problem::new(&root.span, "the file holds no object", "write `{\"name\": …}`")),
        Err(error) => {
            Err(Problem::new(&error.span, format!("this is not JSON ({})", error.problem), "correct it at this place"))
        }
    }
}

/// The items of a list, or else the value itself.
pub fn one_or_many(value: &Node) -> &[Node] {
    if value.is_array() { value.items() } else { std::slice::from_ref(value) }
}

/// The string under `key`, which must be there.
pub fn required_text<'a>(object: &'a Node, key: &str) -> Result<(&'a Node, &'a str), Problem> {
    let value = object.get(key).ok_or_else(|| Problem::missing(object, key, "\"…\""))?;
    Ok((value, value.as_str().ok_or_else(|| Problem::mistyped(value, key, "a string"))?))
}

/// Each of `keys` that the object has must pass `fits`. `wanted` says what does.
pub fn check_types(object: &Node, keys: &[&str], wanted: &str, fits: fn(&Node) -> bool) -> Result<(), Problem> {
    for key in keys {
        if let Some(value) = object.get(key).filter(|value| !fits(value)) {
            return Err(Problem::mistyped(value, key, wanted));
        }
    }
    Ok(())
}

pub fn is_text(value: &Node) -> bool {
    value.as_str().is_some()
}

pub fn is_list_of_texts(value: &Node) -> bool {
    value.is_array() && value.items().iter().all(is_text)
}
