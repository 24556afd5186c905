//! A diagnostic: one cause, where it is, what each target does about it, and the remedy.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::rules::Rule;
use crate::targets::{Effect, Target};
use crate::text::{self, Cursor, Position, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Advice,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Advice => "advice",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: Rule,
    pub severity: Severity,
    pub message: String,
    pub help: String,
    pub path: PathBuf,
    /// The skill's folder; `None` for a fault of a whole root.
    pub skill: Option<PathBuf>,
    pub span: Option<Span>,
    /// A few words under the span.
    pub label: String,
    pub effects: Vec<TargetEffect>,
    pub fix: Option<Fix>,
    /// Set by [`locate`].
    pub location: Option<Location>,
}

#[derive(Clone, Debug)]
pub struct TargetEffect {
    pub target: &'static Target,
    pub effect: Effect,
    /// What the target ends up with instead.
    pub detail: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub start: Position,
    pub end: Position,
    pub excerpt: Excerpt,
}

/// The start of a span within its line, cut to a window, with the line above.
#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub above: Option<String>,
    pub before: String,
    pub marked: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// Whether it keeps every name, path and shape.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// In the diagnostic's file.
    Replace(Replacement),
    Rename {
        from: PathBuf,
        to: PathBuf,
    },
    /// Of the diagnostic's file.
    MakeExecutable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub span: Span,
    pub text: String,
    /// Set by [`locate`].
    pub region: Option<(Position, Position)>,
}

impl Replacement {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into(), region: None }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    pub fn delete(span: Span) -> Self {
        Self::new(span, "")
    }
}

impl Fix {
    pub fn replacements(&self) -> impl Iterator<Item = &Replacement> {
        self.edits.iter().filter_map(|edit| match edit {
            Edit::Replace(replacement) => Some(replacement),
            _ => None,
        })
    }
}

impl Diagnostic {
    /// A diagnostic in the skill file, unless [`Self::in_file`] says otherwise.
    pub fn new(rule: Rule, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity(),
            message: message.into(),
            help: help.into(),
            path: PathBuf::new(),
            skill: None,
            span: None,
            label: String::new(),
            effects: Vec::new(),
            fix: None,
            location: None,
        }
    }

    pub fn in_file(self, path: &Path) -> Self {
        Self { path: path.to_owned(), ..self }
    }

    pub fn at(self, span: Span, label: impl Into<String>) -> Self {
        Self { span: Some(span), label: label.into(), ..self }
    }

    pub fn warning_if(self, is_lesser: bool) -> Self {
        Self { severity: if is_lesser { Severity::Warning } else { self.severity }, ..self }
    }

    pub fn with_effect(mut self, target: &'static Target, effect: Effect, detail: Option<String>) -> Self {
        self.effects.push(TargetEffect { target, effect, detail });
        self
    }

    pub fn with_edit(self, safe: bool, edit: Edit) -> Self {
        Self { fix: Some(Fix { safe, edits: vec![edit] }), ..self }
    }

    /// Adds a fix, unless there are no replacements.
    pub fn with_fix(self, safe: bool, replacements: impl IntoIterator<Item = Replacement>) -> Self {
        let edits: Vec<_> = replacements.into_iter().map(Edit::Replace).collect();
        Self { fix: (!edits.is_empty()).then_some(Fix { safe, edits }), ..self }
    }

    /// The same for one fault wherever its lines move, on every machine, and however its message is worded.
    ///
    /// Baselines store it, so it may change only with their version.
    pub fn fingerprint(&self) -> String {
        let excerpt = self
            .location
            .as_ref()
            .map(|location| &location.excerpt)
            .filter(|_| self.rule.severity() != Severity::Advice);
        // In the frontmatter a fault is known by its key and the start of its value; elsewhere, by what is underlined.
        let (key, most) = match excerpt {
            Some(excerpt) if self.rule.group() == "frontmatter" => {
                (excerpt.before.split(':').next().unwrap_or_default().trim(), 40)
            }
            _ => ("", 200),
        };
        let marked = excerpt.map_or("", |excerpt| excerpt.marked.trim());
        let bytes = self.rule.id().bytes().chain(key.bytes().take(most)).chain(marked.bytes().take(most));
        let fnv =
            bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        format!("{fnv:016x}")
    }
}

/// Gives positions and excerpts to diagnostics whose spans lie in `text`.
pub fn locate(diagnostics: &mut [Diagnostic], text: &str) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
    let mut cursor = Cursor::new(text);
    for diagnostic in diagnostics {
        if let Some(span) = &mut diagnostic.span {
            *span = text.floor_char_boundary(span.start)..text.floor_char_boundary(span.end.max(span.start));
            diagnostic.location = Some(Location::of(text, span, &mut cursor));
        }
        for edit in diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits) {
            if let Edit::Replace(replacement) = edit {
                replacement.region = Some(cursor.region(&replacement.span));
            }
        }
    }
}

impl Location {
    /// `cursor` is over `text`.
    pub fn of(text: &str, span: &Span, cursor: &mut Cursor) -> Self {
        let (start, end) = cursor.region(span);
        Self { start, end, excerpt: Excerpt::of(text, span) }
    }
}

impl Excerpt {
    fn of(text: &str, span: &Span) -> Self {
        let (before, rest) = text::around(text, &(span.start..span.start));
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        let line_start = span.start - before.len();
        let above =
            text[..line_start].strip_suffix('\n').map(|above| above.strip_suffix('\r').unwrap_or(above)).map(|above| {
                let end = above.len();
                text::around(above, &(end..end)).0.to_owned()
            });
        Self {
            above: above.filter(|above| above.len() < 290),
            before: before.into(),
            marked: marked.into(),
            after: after.into(),
        }
    }
}
