//! The files of a repository that name `.agent/skills`, and would be left pointing at nothing by a move.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::discover::Context;
use crate::discover::Root;
use crate::system::{Entry, EntryKind, Files};
use crate::text::count;
use crate::{parallel, paths};

/// Each tree is searched once, however many legacy roots it has.
#[derive(Default)]
pub struct Mentions {
    by_tree: HashMap<PathBuf, Vec<Mention>>,
}

struct Mention {
    file: PathBuf,
    /// Its text, or a link's target.
    content: Vec<u8>,
}

impl Mentions {
    /// Says which files name `root`, if any do.
    pub fn describe(&mut self, root: &Root, context: &Context, files: &Files) -> Option<String> {
        let top = context.repository.as_ref().map_or(&root.project, |repository| &repository.top);
        // A home directory is no project: it is too large to search, and its files are not ours to read.
        if !files.is_inside(top) || files.home_directory().as_ref() == Some(top) {
            return None;
        }
        let mentions = self.by_tree.entry(top.clone()).or_insert_with(|| search(top, context, files));
        // From outside the project, a file names this root only by a path through the project's folder.
        let project = format!("{}/.agent", paths::name_of(&root.project));
        let mut naming = mentions.iter().filter(|mention| {
            mention.file.starts_with(&root.project)
                || memchr::memmem::find(&mention.content, project.as_bytes()).is_some()
        });
        let first = files.display(&naming.next()?.file);
        Some(match naming.count() {
            0 => format!("{first} names this folder"),
            more => format!("{first} and {} name this folder", count(more, "other file")),
        })
    }
}

/// Searches each file below `top` that git tracks or would track, in path order.
fn search(top: &Path, context: &Context, files: &Files) -> Vec<Mention> {
    let mut listed = Vec::new();
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in files.entries(&folder).unwrap_or_default().into_iter().filter(|entry| entry.name != ".git") {
            let path = folder.join(&entry.name);
            if !entry.is_folder() || entry.is_link {
                listed.push((path, entry));
            } else if !is_untracked(&path, true, context) {
                folders.push(path);
            }
        }
    }
    let found = parallel::map_owned(listed, |(path, entry)| mention_in(path, &entry, context, files));
    let mut mentions: Vec<_> = found.into_iter().flatten().collect();
    mentions.sort_by(|left, right| paths::compare(&left.file, &right.file));
    mentions
}

fn mention_in(file: PathBuf, entry: &Entry, context: &Context, files: &Files) -> Option<Mention> {
    if is_untracked(&file, false, context) {
        return None;
    }
    let content = match entry.kind {
        _ if entry.is_link => files.read_link(&file)?.into_os_string().into_encoded_bytes(),
        EntryKind::File if !is_media(&file) => files.read_listed(&file).ok()?,
        _ => return None,
    };
    if names_root(&file, &content) { Some(Mention { file, content }) } else { None }
}

/// Pictures, sound and fonts name no folder, and are often most of a repository's bytes.
fn is_media(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    "png jpg jpeg gif webp ico mp3 mp4 mov webm wav ttf otf woff woff2"
        .split(' ')
        .any(|media| extension.eq_ignore_ascii_case(media))
}

/// Git tracks an ignored file all the same once it has been added by force.
fn is_untracked(path: &Path, is_folder: bool, context: &Context) -> bool {
    context.ignores_path(path, is_folder)
        && !context.repository.as_ref().is_some_and(|repository| repository.may_track(path))
}

fn names_root(file: &Path, content: &[u8]) -> bool {
    // A path with either kind of slash, or one that a program joins from `".agent"` and `"skills"`.
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)\.agent["']?\)? ?[/\\,]+ ?["']?skills\b"#).expect("the pattern is valid"));
    if PATH.is_match(content) {
        return true;
    }
    // A rule or workflow beside the root may name it by a relative path.
    let mut below_agent = file.iter().skip_while(|name| *name != ".agent").skip(1);
    let is_beside_root = below_agent.next().is_some_and(|name| name != "skills");
    is_beside_root
        && [&b"../skills"[..], b"(skills/", b"./skills/"]
            .iter()
            .any(|path| memchr::memmem::find(content, path).is_some())
}
